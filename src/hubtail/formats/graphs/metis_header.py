"""Telling METIS from other lines of numbers, without loading what parses it."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

_HEADER = re.compile(
    r"(?:\s++|%.*+)*+(\d{1,18})[^\S\n]+(\d{1,18})"
    r"(?:[^\S\n]+([01]{1,3})(?:[^\S\n]+(\d{1,4}))?)?[^\S\n]*(?:%.*)?(?:\n|\Z)"
)
_SUFFIXES = (".graph", ".metis", ".chaco")
_FIRST_LINES, _ENOUGH_PAIRS = 2000, 10


class Header(NamedTuple):
    n_nodes: int
    n_edges: int
    has_sizes: bool
    n_node_weights: int
    has_edge_weights: bool
    line: int
    end: int

    @property
    def n_leading(self) -> int:
        """The numbers on each line that come before the neighbours."""
        return self.has_sizes + self.n_node_weights


def read_header(head: str) -> Header | None:
    if not (match := _HEADER.match(head)):
        return None
    sizes, node_weights, edge_weights = (digit == "1" for digit in (match[3] or "").zfill(3))
    return Header(
        n_nodes=int(match[1]),
        n_edges=int(match[2]),
        has_sizes=sizes,
        n_node_weights=int(match[4] or 1) if node_weights else 0,
        has_edge_weights=edge_weights,
        line=head.count("\n", 0, match.start(1)) + 1,
        end=match.end(),
    )


def is_metis(head: str, suffix: str) -> bool:
    """Edge lists share its suffix, and may start with their size. But their rows are alike."""
    if not (header := read_header(head)):
        return False
    if suffix == ".metis":
        return True
    *lines, rest = head[header.end :].split("\n", _FIRST_LINES)
    rows = (line.split() for line in lines if not line.startswith("%"))
    first = list(islice(rows, 20))  # Most files are tables, and should not be kept waiting.
    widths = {len(row) for row in first if row}
    has_hub = len(lines) < _FIRST_LINES and rest.count(" ") > 1000 and "%" not in rest
    if suffix in _SUFFIXES:
        listed = [*first, *rows]
        widths = {len(row) for row in listed if row}
        return has_hub or (len(widths) > 1 and widths != {2, 3}) or _is_mutual(header, listed, 1)
    if len(widths) < 2 and not has_hub:
        return False
    # The first nodes of a large graph need not be neighbours of each other.
    return _is_mutual(header, [*first, *rows], 0 if has_hub or len(widths) > 4 else _ENOUGH_PAIRS)


def _is_mutual(header: Header, rows: list[list[str]], enough: int) -> bool:
    """Whether, among these first nodes, each is listed by those that it lists."""
    pairs: Counter[tuple[int, int]] = Counter()
    for node, row in enumerate(rows, 1):
        for word in row[header.n_leading :: 1 + header.has_edge_weights]:
            if not (word.isdecimal() and len(word) < 19 and 0 < int(word) <= header.n_nodes):
                return False
            if node != int(word) <= len(rows):
                pairs[node, int(word)] += 1
    is_mutual = all(pairs.get((other, node)) == count for (node, other), count in pairs.items())
    return is_mutual and pairs.total() >= 2 * min(enough, max(1, header.n_edges))
