"""Whether sources and targets are two kinds of node, whose ids only look alike."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.formats import numerals, vocabulary
from hubtail.formats.build.nodes import occurs
from hubtail.formats.hints import spell
from hubtail.formats.inference.doubts import FEW_ROWS, Ends
from hubtail.formats.refusals import Advice, Fail
from hubtail.formats.table import Table
from hubtail.networks.simple_graph import sorted_pairs

_GLUED = re.compile(r"[(\[{][^)\]}]*|.*[:;,]")
_MANY_LOOPS = 5
"""Where chance would give this many loops, it gives none less than once in a hundred times."""
_WHICH = Advice(
    "If they are two kinds of node, pass {}. If a number is the same node in both, pass {}.",
    {"bipartite": True},
    {"bipartite": False},
)


def check_modes(table: Table, roles: dict[str, int], ends: Ends, by_position: bool) -> None:
    """Columns named for different things may number two kinds of node, each from the start."""
    columns = [roles["source"], roles["target"]]
    names = [table.label(column) for column in columns]
    are_named = bool(table.header) and not all(map(numerals.is_number, names))
    may_differ = are_named and not (vocabulary.find_ends(names) or vocabulary.find_arrow(*names))
    if ends.overlap == 0:
        for column in columns:
            if len(table.preview) > 1 and all(map(_GLUED.fullmatch, table.cells(column))):
                raise table.error(
                    f"every id in {table.label(column)} has punctuation stuck to it, as in "
                    f"{table.cells(column)[0][:40]!r}, so it would not match the same id in the "
                    "other column.",
                    advice=Advice(
                        "Remove the punctuation, or pass {} for 'node: neighbours'. To keep such "
                        "ids, pass {}.",
                        {"format": "adjlist"},
                        {"bipartite": False},
                    ),
                )
        if may_differ or min(ends.is_source.sum(), ends.is_target.sum()) >= FEW_ROWS:
            table.notes.append(
                f"One-mode, though no id is in both {names[0]} and {names[1]}. If they are two "
                f"kinds of node, pass {spell(bipartite=True)}."
            )
        return
    if not all(map(table.is_numeric, columns)):
        return
    # A square matrix that was melted has every id in both columns, and every pair.
    is_square = ends.overlap == 1 and ends.sources.size >= ends.numbering.count**2
    if may_differ and (vocabulary.are_two_kinds(names) or (by_position and not is_square)):
        raise table.error(
            f"{names[0]!r} and {names[1]!r} use some of the same numbers.", advice=_WHICH
        )


def check_numbering(ends: Ends, notes: list[str], fail: Fail) -> None:
    """Users and items are often each numbered from the start, and so up to different limits."""
    ids = ends.numbering.ids
    if not ends.overlap or not ids.head(1).str.contains("^[0-9]+$").all():
        return
    if (numbers := ids.cast(int, strict=False)).has_nulls():
        return
    number = numbers.to_numpy()
    low, high = sorted((number[ends.is_source], number[ends.is_target]), key=np.max)
    # Were they the same nodes, the ids of `low` would hardly all fall in so short a range.
    below = np.mean(high <= low.max())
    counts_up = low.size >= max(FEW_ROWS, low.max() / 50)
    if not (counts_up and 0 < below < 0.95 and below**low.size < 1e-4):
        return
    if not _are_strangers(ends, number):
        if below < 0.8:
            notes.append(
                "One-mode, though sources and targets are numbered up to different limits. If they "
                f"are two kinds of node, pass {spell(bipartite=True)}."
            )
        return
    raise fail(
        f"the sources are numbered up to {number[ends.is_source].max()} and the targets up to "
        f"{number[ends.is_target].max()}, as if each kind were counted by itself.",
        advice=_WHICH,
    )


def _are_strangers(ends: Ends, number: NDArray[np.int64]) -> bool:
    """Whether source 7 and target 7 have no more to do with each other than chance would give.

    With one kind of node there are no loops or many, or edges are returned, or they run from
    newer nodes to older ones, or each node was found from an earlier one.
    """
    sources, targets, n_rows = ends.sources, ends.targets, ends.sources.size
    starts, stops = (np.bincount(end, minlength=number.size) for end in (sources, targets))

    def chances(rows: Any, columns: Any) -> float:
        return -np.expm1(-(starts[rows] * stops[columns]) / n_rows).sum()

    is_loop, is_up = sources == targets, number[sources] < number[targets]
    n_loops, expected_loops = np.unique(sources[is_loop]).size, chances(..., ...)
    was_found = occurs(targets[is_up], number.size)[ends.is_source]
    is_small = was_found.size < 2 * FEW_ROWS  # Too few sources for any of these signs to show.
    if not n_loops and (expected_loops > _MANY_LOOPS or was_found.mean() > 0.75 or is_small):
        return False
    if n_loops > 5 * (expected_loops + 2):
        return False
    order = np.argsort(number)
    expected_up = stops[order] @ (np.cumsum(starts[order]) - starts[order]) / n_rows
    if is_up.sum() < expected_up / 10 or (~is_up & ~is_loop).sum() < (n_rows - expected_up) / 10:
        return False
    ups = np.unique(sorted_pairs(sources[is_up], targets[is_up]))
    downs = np.unique(sorted_pairs(targets[~is_up], sources[~is_up]))
    n_returned = np.intersect1d(ups, downs, assume_unique=True).size
    expected_returned = chances(ups & 0xFFFFFFFF, ups >> 32)
    return bool(n_returned < 2 * expected_returned + 3 * np.sqrt(expected_returned) + 2)
