"""Tables with one edge in each row."""

from itertools import compress

import numpy as np

from hubtail.formats import numerals, vocabulary
from hubtail.formats.build.records import Records
from hubtail.formats.build.times import join_times
from hubtail.formats.hints import spell
from hubtail.formats.inference.banner import Banner, read_banner
from hubtail.formats.inference.direction import named_direction
from hubtail.formats.inference.doubts import (
    Ends,
    check_first_row,
    check_not_nodes,
    check_sizes,
    check_third_column,
)
from hubtail.formats.inference.roles import find_roles
from hubtail.formats.inference.sides import check_modes, check_numbering
from hubtail.formats.inference.weights import (
    are_kinds_of_link,
    find_cells,
    is_melted,
    match_labels,
    zero_is_no_edge,
)
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Table
from hubtail.formats.tables.edge_columns import Columns
from hubtail.networks.network import DEFAULT_SIDE_NAMES


def read_edges(table: Table) -> Records:
    hints, banner = table.hints, read_banner(table.comments)
    roles, by_position = find_roles(table, banner) if table.width else ({}, False)
    used = {
        role: at for role, at in roles.items() if role == "direction" or not hints.ignores(role)
    }
    columns = Columns(table, used, keeps_gaps=True)
    ends, is_plain = columns.ends, banner.format == "edgelist" and columns.ends.sources.size > 0
    if is_plain and "weight" not in used and (cells := find_cells(table, roles, ends)) is not None:
        roles["weight"] = used["weight"] = cells
        columns = Columns(table, used, keeps_gaps=True)
        table.notes.append(f"Nearly every pair has a row, so {table.label(cells)} is the weight.")
    weights = columns.weights
    has_gaps = weights is not None and not np.isfinite(weights).all()
    has_zeros = weights is not None and not weights.all()
    melted = (has_gaps or has_zeros) and is_melted(columns.ends)
    if weights is not None and has_gaps and (not melted or np.isinf(weights).any()):
        columns = Columns(table, used, keeps_gaps=False)
    ends, weights, dropped = columns.ends, columns.weights, dict(table.dropped)
    _check_complete(table, banner, columns)
    if melted and not hints.bipartite:
        ends = match_labels(ends)

    two_mode = banner.two_mode if hints.bipartite is None else hints.bipartite
    if is_plain:
        check_first_row(table, roles, ends)
        if by_position and hints.format is None:
            check_not_nodes(table, roles, ends)
            if not melted or ends.repeat():
                check_third_column(table, roles, ends)
    if hints.bipartite is None and not two_mode and ends.sources.size:
        check_modes(table, roles, ends, by_position)
        if is_plain and banner.directed is None:
            check_numbering(ends, table.notes, table.error)
    drops_zeros = melted
    if weights is not None and has_zeros and is_plain and not melted:
        is_named = bool(table.header) or hints.weight is not None
        if hints.weight is None and not table.header and are_kinds_of_link(weights):
            weights = None
            del roles["weight"], used["weight"]
        else:
            drops_zeros = zero_is_no_edge(table, used["weight"], weights, is_named)
    _note_columns(table, roles, banner, ends)

    layers, layer_names = columns.layers.in_order() if "layer" in used else (None, ())
    names = table.header
    records = Records(
        format=hints.format or banner.format,
        sources=ends.sources,
        targets=ends.targets,
        numbering=ends.numbering,
        declared=banner.n_nodes,
        two_mode=two_mode,
        directed=columns.join("direction") if "direction" in used else banner.directed,
        weights=weights,
        zero_is_no_edge=drops_zeros,
        layers=layers,
        layer_names=layer_names,
        times=join_times(columns.pieces["time"], columns.bad_time) if "time" in used else None,
        side_names=(names[roles["source"]], names[roles["target"]])
        if names
        else DEFAULT_SIDE_NAMES,
        columns={role: table.label(column) for role, column in used.items()},
        notes=table.notes,
        dropped=dropped,
    )
    if hints.format == "contacts" and "direction" not in used:
        records.directed = False
    elif records.directed is None and roles and not two_mode:
        records.directed = named_direction(table, roles)
        if records.directed is not None:
            records.direction_basis = "the columns show"
    return records


def _check_complete(table: Table, banner: Banner, columns: Columns) -> None:
    n_rows = columns.n_rows + table.dropped["rows of the wrong length"]
    if banner.n_edges is not None and n_rows < banner.n_edges:
        raise table.error(
            f"the header declares {banner.n_edges:,} edges, but there are only {n_rows:,}, so the "
            "file is cut short. Copy it again. If you removed edges yourself, correct the header."
        )
    if banner.n_edges is not None and n_rows > banner.n_edges:
        table.notes.append(f"The header declares {banner.n_edges:,} edges, but there are more.")
    check_sizes(table, columns.ends, n_rows)
    if (n_dropped := n_rows - columns.ends.sources.size) and (
        n_dropped == n_rows or n_dropped > max(n_rows / 2, 5)
    ):
        raise table.error(
            f"{n_dropped:,} of its {n_rows:,} rows are invalid, so the rest would be another "
            f"network. The columns may have been mistaken: {table.describe()}.",
            advice=Advice(
                "Name the ends with {}, or pass {}.",
                {"source": ..., "target": ...},
                {"weight": "none"},
            ),
        )
    if not columns.numbering.count and not banner.n_nodes:
        raise table.error("there are no rows of data in it.")
    for line, source, target in columns.outer_rows:
        is_text = not numerals.is_number(source) and not numerals.is_number(target)
        are_numbers = all(table.is_numeric(columns.roles[end]) for end in ("source", "target"))
        if are_numbers and (is_text or vocabulary.is_total(source)) and table.hints.format is None:
            raise table.error(
                f"among rows of numbers, {source!r} and {target!r} look like a total, units or a "
                "remark.",
                line,
                advice=Advice(
                    "Delete the row, or pass {} if it is an edge.", {"format": "edgelist"}
                ),
            )


def _note_columns(table: Table, roles: dict[str, int], banner: Banner, ends: Ends) -> None:
    notes, hints = table.notes, table.hints
    marks = sorted(numerals.MISSING | {"-"})
    if named := list(compress(marks, ends.numbering.find(marks) >= 0)):
        notes.append(
            f"{' and '.join(map(repr, named))} counts as a node. If it marks a missing id, delete "
            "its rows."
        )
    if "weight" in roles and hints.weight is None and not table.header and not banner.weight_kind:
        notes.append(
            f"The numbers in {table.label(roles['weight'])} are taken for weights. If they are "
            f"something else, name their role or pass {spell(weight='none')}."
        )
    spellings: dict[str, str] = {}
    for name in (cell for end in ("source", "target") if roles for cell in table.cells(roles[end])):
        if (other := spellings.setdefault(name.casefold().rstrip("."), name)) != name:
            notes.append(f"Ids must match exactly, so {other!r} and {name!r} are two nodes.")
            break
    if banner.weight_kind == "dynamic":
        notes.append("Edges come and go in this file; every edge that was ever present is counted.")
    if unused := [table.label(c) for c in table.data_columns if c not in roles.values()]:
        more = f" and {len(unused) - 5} more" if len(unused) > 5 else ""
        notes.append(
            f"Not used: {', '.join(unused[:5])}{more}. To use one, pass {spell(weight=...)} or "
            f"{spell(layer=...)}."
        )
