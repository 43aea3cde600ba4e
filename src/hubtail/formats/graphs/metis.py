"""METIS graphs: after the size, line i lists the neighbours of node i."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.nodes import check_node_count
from hubtail.formats.build.records import Records
from hubtail.formats.graphs.metis_header import Header, is_metis, read_header
from hubtail.formats.graphs.words import Words, numbered_blocks
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source

recognises = is_metis

_OTHER_FORMAT = Advice("If the file is not METIS, name its format with {}.", {"format": ...})


def parse(source: Source, hints: Hints) -> Records:
    if not (header := read_header(source.head)):
        raise source.error("expected the numbers of nodes and edges first.", advice=_OTHER_FORMAT)
    check_node_count(header.n_nodes, source.error)
    if header.has_sizes and header.n_leading + header.has_edge_weights == 1:
        # In the tenth DIMACS challenge, the code 100 only allows loops and repeated edges.
        n_words = sum(len(words) for words, _ in _blocks(source, header))
        header = header._replace(has_sizes=n_words == header.n_nodes + 2 * header.n_edges)
    blocks = [_rows(words, rows, header, hints) for words, rows in _blocks(source, header)]
    rows, counts, targets, weights = map(np.concatenate, zip(*blocks, strict=True))
    if rows.size == header.n_nodes:  # Then no blank line stands for a node without edges.
        rows = np.arange(rows.size)
    elif rows.size and rows[-1] >= header.n_nodes:
        raise source.error(
            f"it declares {header.n_nodes:,} nodes, but has lines for {rows[-1] + 1:,}.",
            header.line,
            advice=_OTHER_FORMAT,
        )
    sources = np.repeat(rows.astype(np.int32), counts)
    check_node_count(header.n_nodes, source.error, sources.size)
    return Records(
        format="metis",
        sources=sources,
        targets=targets,
        n_nodes=header.n_nodes,
        node_names=pl.int_range(1, header.n_nodes + 1, eager=True),
        directed=_direction(source, header, sources, targets),
        edge_attributes={"weight": weights.view} if header.has_edge_weights else {},
    )


def _blocks(source: Source, header: Header) -> Iterator[tuple[Words, NDArray[Any]]]:
    """Words, and for each line that has any, the number of lines above it that are no comment."""
    n_skipped = header.line + 1
    for line, text in numbered_blocks(source, header.line):
        words = Words.of(source, text, line)
        lines = words.lines[words.places == 0]
        is_comment = np.zeros(lines.size, np.bool_)
        if "%" in text:
            is_comment = words[words.places == 0].text.str.starts_with("%").to_numpy()
            words = words[~words.across_line(is_comment)]
        yield words, (lines - n_skipped - np.cumsum(is_comment))[~is_comment]
        n_skipped += int(is_comment.sum())


def _rows(
    words: Words, rows: NDArray[Any], header: Header, hints: Hints
) -> tuple[NDArray[Any], ...]:
    """The rows, the number of neighbours in each, the neighbours, and the edges' weights."""
    step, leading = 1 + header.has_edge_weights, header.n_leading
    counts, odd = np.divmod(words.widths() - leading, step)
    wanted = "pairs of a neighbour and a weight" if step > 1 else "neighbours"
    words.refuse_lines(
        (counts < 0) | (odd > 0), f"{leading} for the node, then {wanted}" if leading else wanted
    )
    if leading:
        words = replace(words, places=words.places - leading)[words.places >= leading]
    if step == 1:
        return rows, counts, words.positions(header.n_nodes, "node"), np.empty(0)
    is_weight = words.places % 2 == 1
    neighbours = words[~is_weight].positions(header.n_nodes, "node")
    return rows, counts, neighbours, words[is_weight].numbers(hints.decimal)


def _is_first_half(sources: NDArray[np.int32], targets: NDArray[np.int32]) -> bool:
    """Whether these could be the first lines of an undirected graph, with the last of them cut."""
    is_whole = np.maximum(sources, targets) < sources[-1]
    has_return = bool((targets < sources).any())
    return has_return and _is_mutual(sources[is_whole], targets[is_whole])


def _is_mutual(sources: NDArray[np.int32], targets: NDArray[np.int32]) -> bool:
    there, back = (
        np.sort(first.astype(np.int64) << 32 | second)
        for first, second in ((sources, targets), (targets, sources))
    )
    return np.array_equal(there, back)


def _direction(
    source: Source, header: Header, sources: NDArray[np.int32], targets: NDArray[np.int32]
) -> bool | None:
    """Each edge is listed from both its ends. Some programs list arcs instead, and count those."""
    n_entries, n_loops = sources.size, int(np.count_nonzero(sources == targets))
    is_counted = header.n_edges == n_entries or abs(2 * header.n_edges - n_entries) <= n_loops
    if is_counted and _is_mutual(sources, targets):
        return False
    if header.n_edges == n_entries and not _is_first_half(sources, targets):
        return None
    if n_entries != 2 * header.n_edges:
        raise source.error(
            f"it declares {header.n_edges:,} edges, so it should list {2 * header.n_edges:,} "
            f"neighbours, but it lists {n_entries:,}. If it is cut short, get it again.",
            header.line,
            advice=_OTHER_FORMAT,
        )
    raise source.error(
        "some nodes are not listed by their neighbours. Look for a blank line too many or too "
        "few: each stands for a node without edges.",
        advice=_OTHER_FORMAT,
    )
