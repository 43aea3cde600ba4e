"""DIMACS: a ``p`` line gives the size, and a letter starts each other line."""

import re
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.nodes import check_node_count
from hubtail.formats.build.records import Attributes, Records
from hubtail.formats.graphs.words import Words, numbered_blocks, plain_table
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source

_COMMENTS = r"(?:\s++|[c%#].*+)*+"
_PROBLEM = re.compile(
    rf"{_COMMENTS}(?P<line>p[^\S\n]+([A-Za-z][\w-]*+)([\d\s]*?\d)[^\S\n]*$)", re.M
)
# Some collections put bare counts in place of the `p` line, or nothing.
_COUNTS = re.compile(rf"{_COMMENTS}(?P<line>(?:\d++\s++){{0,4}})(?=[ea]\s+\d+\s+\d)")
_ONLY_EDGES = re.compile(r"(?:e[ \t]++\d++[ \t]++\d[\d. \t]*+\s*+){3,}+(?:e[\d \t]*)?")
_SUFFIXES = (".col", ".clq", ".gr", ".dimacs")
_ARC_PROBLEMS = ("sp", "max", "min", "asn")
_VALUES = {"max": ("capacity",), "min": ("lower", "capacity", "cost")}
_OTHER_LINES = ["n", "v", "d", "x"]
"""These describe nodes, or how the graph was generated."""


class _Header(NamedTuple):
    problem: str
    n_nodes: int | None
    n_edges: int | None
    line: int
    """The last line that belongs to it."""


def recognises(head: str, suffix: str) -> bool:
    if problem := _PROBLEM.match(head):
        # An edge list may start with the nodes p and q, and a weight.
        return len(problem[3].split()) > 1 and bool(
            re.match(rf"{_COMMENTS}(?:[eanvdx]\s+\d|\d+\s+-?\d|$)", head[problem.end() :])
        )
    counts = _COUNTS.match(head)
    return bool(counts and (suffix in _SUFFIXES or _ONLY_EDGES.fullmatch(head, counts.end())))


def parse(source: Source, hints: Hints) -> Records:
    header = _header(source)
    names = _VALUES.get(header.problem, ("weight",))
    blocks = [
        _edges(source, hints, text, line, len(names))
        for line, text in numbered_blocks(source, header.line)
    ]
    arcs, sources, targets, *values = map(np.concatenate, zip(*blocks, strict=True))
    notes = _check_count(source, header, arcs)
    largest = int(max(sources.max(initial=0), targets.max(initial=0)))
    first = int(sources.all() and targets.all())
    n_nodes = largest + 1 - first if header.n_nodes is None else header.n_nodes
    if largest - first >= n_nodes:
        raise source.error(
            f"edges name the nodes {first} to {largest:,}, but {n_nodes:,} are declared. Correct "
            "the 'p' line or the edges."
        )
    check_node_count(n_nodes, source.error, sources.size)
    attributes: Attributes = {
        name: column.view for name, column in zip(names, values, strict=True) if column.size
    }
    if any(0 < column.size < sources.size for column in values):
        raise source.error("only some edges have a value after their two nodes. Give each one.")
    records = Records(
        format="dimacs",
        sources=(sources - first).astype(np.int32),
        targets=(targets - first).astype(np.int32),
        n_nodes=n_nodes,
        node_names=pl.int_range(first, first + n_nodes, eager=True),
        directed=arcs,
        edge_attributes=attributes,
        notes=notes if first else [*notes, "Nodes are numbered from 0."],
    )
    if header.problem == "asn" and hints.bipartite is not False:  # Workers, and their tasks.
        records.sides, records.directed = np.ones(n_nodes, np.bool_), False
        records.sides[records.sources] = False
    return records


def _header(source: Source) -> _Header:
    head = source.head
    if match := _PROBLEM.match(head):
        problem, sizes = match[2].lower(), match[3].split()
    elif match := _COUNTS.match(head):
        problem, sizes = "", match["line"].rstrip().rpartition("\n")[2].split()
    else:
        raise source.error("expected a line such as 'p edge 20 36', after any comments.")
    line = head.count("\n", 0, match.end("line")) + bool(problem)
    if problem in ("cnf", "wcnf", "sat", "hs"):
        raise source.error(f"'p {problem}' starts a list of clauses or sets, not a graph.", line)
    if any(len(size) > 18 for size in sizes) or (problem and len(sizes) < 2):
        raise source.error("expected the numbers of nodes and of edges. Correct the line.", line)
    if not problem and len(sizes) != 2:
        return _Header(problem, None, None, line)
    if problem == "ocr" and len(sizes) > 2:  # The two sides are counted apart.
        return _Header(problem, int(sizes[0]) + int(sizes[1]), int(sizes[2]), line)
    return _Header(problem, int(sizes[0]), int(sizes[1]), line)


def _edges(
    source: Source, hints: Hints, text: str, line: int, n_values: int
) -> tuple[NDArray[Any], ...]:
    """For each edge in some lines: whether it is an arc, its two ends, and any values."""
    none = [np.empty(0)] * n_values
    width = text.count(" ", 0, text.find("\n")) + 1
    kinds = [pl.Enum(["e", "a"]), pl.UInt32, pl.UInt32, *[pl.Float64] * (width - 3)]
    if width in (3, 3 + n_values) and (table := plain_table(text, kinds)):
        ends = [column.to_numpy() for column in table[1:3]]
        return (table[0] == "a").to_numpy(), *ends, *([c.to_numpy() for c in table[3:]] or none)

    words = Words.of(source, text, line, comments="c%#")
    words = words[~words.across_line(words[words.places == 0].text.is_in(_OTHER_LINES).to_numpy())]
    letters = words[words.places == 0].text
    is_lettered = letters.is_in(["e", "a"]).to_numpy()
    is_bare = letters.str.contains(r"^\d").to_numpy()  # As in the PACE challenges.
    n_fields = words.widths() - is_lettered
    words.refuse_lines(
        ~(is_lettered | is_bare) | (n_fields < 2), "'e' or 'a', and the numbers of two nodes"
    )
    places = words.places - words.across_line(is_lettered)
    nodes = [words[places == at].positions(2**31 - 1, "node", 0) for at in (0, 1)]
    values = [words[places == 2 + at].numbers(hints.decimal) for at in range(n_values)]
    return (letters == "a").to_numpy(), *nodes, *values


def _check_count(source: Source, header: _Header, arcs: NDArray[np.bool_]) -> list[str]:
    declared, found = header.n_edges, arcs.size
    if declared is None or declared == found:
        return []
    # Many files of the colouring challenge count each edge once from either end.
    counts_both_ways = declared == 2 * found and header.problem not in _ARC_PROBLEMS
    if found < declared and not counts_both_ways:
        raise source.error(
            f"it declares {declared:,} edges, but holds {found:,}. If it is cut short, get it "
            "again. If not, correct the number.",
            header.line,
        )
    return [f"The header declares {declared:,} edges, and the file holds {found:,}."]
