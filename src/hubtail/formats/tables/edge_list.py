"""Tables with one edge in each row."""

from itertools import compress
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats import numerals, vocabulary
from hubtail.formats.build.ids import LayerNumbering, Numbering, as_text
from hubtail.formats.build.records import Records
from hubtail.formats.build.times import as_times, join_times
from hubtail.formats.hints import spell
from hubtail.formats.inference.banner import Banner, read_banner
from hubtail.formats.inference.doubts import Ends, check_first_row, check_modes, check_third_column
from hubtail.formats.inference.roles import find_roles
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Batch, Table
from hubtail.formats.vocabulary import DIRECTIONS, FLAGS
from hubtail.networks.network import DEFAULT_SIDE_NAMES


def read_edges(table: Table) -> Records:
    hints, banner = table.hints, read_banner(table.comments)
    roles, by_position = find_roles(table, banner) if table.width else ({}, False)
    used = {
        role: column
        for role, column in roles.items()
        if role == "direction" or not hints.ignores(role)
    }
    columns = _Columns(table, used)
    for batch in table.batches(list(used.values())):
        columns.add(batch)
    _check_complete(table, banner, columns)
    dropped = dict(table.dropped)
    ends = Ends(columns.numbering, columns.join("source"), columns.join("target"))
    two_mode = banner.two_mode if hints.bipartite is None else hints.bipartite
    if banner.format == "edgelist" and ends.sources.size:
        check_first_row(table, roles, ends)
        if by_position and hints.format is None:
            check_third_column(table, roles, ends)
    if hints.bipartite is None and not two_mode and ends.sources.size:
        check_modes(table, roles, ends, by_position)
    _note_columns(table, roles, banner)
    marks = sorted(numerals.MISSING | {"-"})
    if named := list(compress(marks, ends.numbering.find(marks) >= 0)):
        table.notes.append(
            f"{' and '.join(map(repr, named))} counts as a node. If it marks a missing id, delete "
            "its rows."
        )

    layers, layer_names = columns.layers.in_order() if "layer" in used else (None, ())
    stated = False if hints.format == "contacts" else banner.directed
    names = table.header
    return Records(
        format=hints.format or banner.format,
        sources=ends.sources,
        targets=ends.targets,
        numbering=ends.numbering,
        declared=banner.n_nodes,
        two_mode=two_mode,
        directed=columns.join("direction") if "direction" in used else stated,
        weights=columns.join("weight") if "weight" in used else None,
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


class _Columns:
    """Turns batches of cells into compact arrays, and stops at invalid rows."""

    def __init__(self, table: Table, roles: dict[str, int]) -> None:
        self.table, self.roles = table, roles
        self.numbering, self.layers = Numbering(), LayerNumbering()
        self.pieces: dict[str, list[Any]] = {role: [] for role in roles}
        self.n_rows = 0
        self.bad_time = None if table.hints.window is None else table.error
        """Only windows need every time, so without them a bad one is kept as unknown."""
        self.outer_rows: list[tuple[int, str, str]] = []
        """The line, source and target of the first row and of the last."""
        ends = [roles[role] for role in ("source", "target") if role in roles]
        self._numbered = {column for column in ends if table.is_numeric(column)}
        self._with_point = {column for column in ends if _is_written_as_floats(table.cells(column))}

    def add(self, batch: Batch) -> None:
        values = {role: self._convert(role, batch, column) for role, column in self.roles.items()}
        self.n_rows += len(batch.lines)
        if (valid := self._valid(values, batch)) is not None:
            values = {
                role: column.filter(valid) if isinstance(column, pl.Series) else column[valid]
                for role, column in values.items()
            }
        for role, column in values.items():
            if role == "layer":
                self.layers.add(column)
            elif role in ("source", "target"):
                self.pieces[role].append(self.numbering.add(column))
            elif role == "time":
                self.pieces[role].append(as_times(column, self.bad_time))
            else:
                self.pieces[role].append(column.to_numpy() if role == "direction" else column)
        if values and len(values["source"]):
            first, last = (
                (batch.lines[at], values["source"][at], values["target"][at]) for at in (0, -1)
            )
            self.outer_rows = [*(self.outer_rows or [first])[:1], last]

    def join(self, role: str) -> NDArray[Any]:
        pieces = self.pieces.pop(role, None)
        return np.concatenate(pieces) if pieces else np.empty(0, np.int32)

    def _convert(self, role: str, batch: Batch, column: int) -> Any:
        if role == "weight":
            return self.table.numbers(
                batch, column, Advice("Correct it, pass {}", {"weight": "none"})
            )
        cells = batch.columns[column]
        if isinstance(cells, list):
            cells = pl.Series([cell or None for cell in cells], dtype=pl.String)
        if role == "time":
            return cells
        text = as_text(cells)
        if role == "direction":
            return text.str.to_lowercase().replace_strict(DIRECTIONS | FLAGS, default=None)
        # Among numbers, NA is no name. The least and greatest id show cheaply if there can be one.
        if column in self._numbered and str(text.max()) > ":":
            text = text.replace(list(numerals.MISSING), None)
        if str(text.min()) < ".":
            # Databases write a dash for a missing id. In a network of words it may be one.
            is_gap = column in self._numbered or self.table.hints.format != "edgelist"
            text = text.replace([*numerals.ERRORS, "-"] if is_gap else numerals.ERRORS, None)
        if column in self._with_point:
            whole = text.str.replace(",", ".").cast(pl.Float64, strict=False)
            exact = (whole % 1 == 0) & (whole.abs() < 2**53)
            text = (
                whole.cast(pl.Int64, strict=False)
                .cast(pl.String)
                .zip_with(exact.fill_null(False), text)
            )
        return text

    def _valid(self, values: dict[str, Any], batch: Batch) -> NDArray[np.bool_] | None:
        """Which rows have all their entries, or None if all do."""
        valid = None
        for role, column in values.items():
            if (role == "time" and not self.bad_time) or (
                role != "weight" and not column.has_nulls()
            ):
                continue
            present = np.isfinite(column) if role == "weight" else column.is_not_null().to_numpy()
            if not present.all():
                at, place, advice = int(present.argmin()), self.roles[role], Advice("Fill it in")
                if role in ("weight", "layer", "time"):
                    advice += Advice(", pass {}", {role: "none"})
                elif batch.columns[place][at] == "-" and place not in self._numbered:
                    advice += Advice(", pass {} if '-' is a name", {"format": "edgelist"})
                problem = f"this row has no valid {role} in {self.table.label(place)}"
                self.table.reject(problem, batch.lines[at], advice)
                valid = present if valid is None else valid & present
        if valid is not None:
            self.table.dropped["rows with an invalid entry"] += int((~valid).sum())
        return valid


def _is_written_as_floats(cells: list[str]) -> bool:
    """Whether whole ids were saved as 7.0 or 7e+00, which must match a 7 in another column."""
    cells = [cell for cell in cells if cell not in numerals.MISSING]
    return all(map(numerals.is_whole, cells)) and not all(c.lstrip("-").isdigit() for c in cells)


def _check_complete(table: Table, banner: Banner, columns: _Columns) -> None:
    n_rows = columns.n_rows + table.dropped["rows of the wrong length"]
    if banner.n_edges is not None and n_rows < banner.n_edges:
        raise table.error(
            f"the header declares {banner.n_edges:,} edges, but there are only {n_rows:,}, so the "
            "file is cut short. Copy it again. If you removed edges yourself, correct the header."
        )
    if banner.n_edges is not None and n_rows > banner.n_edges:
        table.notes.append(f"The header declares {banner.n_edges:,} edges, but there are more.")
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


def _note_columns(table: Table, roles: dict[str, int], banner: Banner) -> None:
    notes, hints = table.notes, table.hints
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
