"""Pajek networks and projects: pairs, lists and matrices; two modes; relations; times."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.build.matrix import matrix_direction
from hubtail.formats.build.nodes import check_node_count
from hubtail.formats.build.records import Attributes, Records
from hubtail.formats.build.spells import Spells
from hubtail.formats.graphs.words import Words, blocks_of
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source

_START = re.compile(r"(?im)^[ \t]*\*[ \t]*(?:vertices\s+[0-9]|network\b)")
_HEADER = re.compile(r"\*[ \t]*([A-Za-z]*)([^\n]*)")
# After a section's name: a relation as `:2` or `2:` or else a count of lines, and then a title.
_ARGUMENTS = re.compile(r"(?::\s*([0-9]{1,9})|([0-9]{1,9})\s*:|([0-9]{1,18})\b)?\s*(?:%.*|(.*))")
_SPELL = re.compile(r"([0-9]+)(?:-([0-9]+|\*))?")
_PAIRS, _LISTS = ("arcs", "edges"), ("arcslist", "edgeslist")
_OTHER_OBJECTS = ("partition", "vector", "permutation", "cluster", "hierarchy")
_DRAWING = "w c p s a ap l lp lr lphi lc la fos font h1 h2 a1 a2 k1 k2"


class _Section(NamedTuple):
    kind: str
    arguments: str
    line: int
    body: str


def recognises(head: str, suffix: str) -> bool:
    return bool("*" in head and _START.search(head)) or suffix == ".paj"


def parse(source: Source, hints: Hints) -> Records:
    reader, in_network = None, True
    for section in _sections(source):
        if section.kind in ("network", *_OTHER_OBJECTS):
            in_network = section.kind == "network"
        elif not in_network or section.kind == "description":
            continue
        elif section.kind == "vertices":
            if reader is not None:
                raise source.error(
                    "a second network starts here. Save each in a .net file of its own.",
                    section.line,
                )
            reader = _Reader(source, hints, section)
        elif section.kind not in (*_PAIRS, *_LISTS, "matrix"):
            raise source.error(
                f"*{section.kind[:40]} is not a section that hubtail reads. Use *Vertices, *Arcs, "
                "*Edges, *Arcslist, *Edgeslist or *Matrix.",
                section.line,
            )
        elif reader is None:
            raise source.error("expected *Vertices, with their number, before this.", section.line)
        else:
            reader.read(section)
    if reader is None or not reader.parts:
        raise source.error(
            "expected *Vertices and then *Arcs, *Edges or *Matrix, but the file ends first. "
            "If it is cut short, get it again."
        )
    return reader.records()


def _sections(source: Source) -> Iterator[_Section]:
    text = source.text
    headers = [
        header
        for header in _HEADER.finditer(text)
        if not text[text.rfind("\n", 0, header.start()) + 1 : header.start()].strip()
    ]
    line, previous = 1, 0
    ends = [header.start() for header in headers[1:]] + [len(text)]
    for header, end in zip(headers, ends, strict=False):
        line += text.count("\n", previous, header.start())
        previous = header.start()
        yield _Section(header[1].lower(), header[2].strip(), line, text[header.end() : end])


@dataclass
class _Part:
    """The edges of a block of lines."""

    sources: NDArray[np.int32]
    targets: NDArray[np.int32]
    first: int | None
    """The number of the first node, or None if the ends are as written and that is not known."""
    weights: NDArray[np.float64] | None = None
    relations: NDArray[np.int32] = field(init=False)
    arcs: bool = field(init=False)


class _Reader:
    def __init__(self, source: Source, hints: Hints, vertices: _Section) -> None:
        self.source, self.hints = source, hints
        sizes = re.match(r"([0-9]{1,18})(?:\s+([0-9]{1,18}))?\s*(?:[%#].*)?$", vertices.arguments)
        if not sizes or int(sizes[2] or 0) > int(sizes[1]):
            raise source.error(
                "*Vertices needs the number of nodes and, for two modes, how many are in the "
                f"first. Found {vertices.arguments[:40]!r}.",
                vertices.line,
            )
        self.n_nodes, self.n_first = int(sizes[1]), int(sizes[2] or 0)
        check_node_count(self.n_nodes, source.error)
        self.two_mode = 0 < self.n_first < self.n_nodes
        self.parts: list[_Part] = []
        self.names: dict[int, str] = {}
        self.titled: dict[str, int] = {}
        self.spells = Spells()
        self.n_edges = self.n_matrices = 0

        listed = self._words(vertices.body, vertices.line)
        labels, has_label = (
            listed[listed.places == 1].text.str.strip_chars('"'),
            listed.widths() > 1,
        )
        listed = listed[listed.places == 0]
        numbers = listed.integers("the number of a node")
        self.first = int(numbers.min() != 0) if numbers.size else None
        positions = listed.positions(self.n_nodes, "node", self.first or 0)
        self.labelled, self.labels = positions[has_label], labels
        order = np.argsort(positions, kind="stable")
        again = np.zeros(positions.size, np.bool_)
        again[order[1:]] = np.diff(positions[order]) == 0
        if again.any():
            raise listed.error(again, "node {} is listed twice. Is *Edges or *Arcs missing above?")

    def _words(self, text: str, line: int) -> Words:
        return Words.of(self.source, text, line, comments="%#", enclosures=('""', "[]"))

    def read(self, section: _Section) -> None:
        arguments = _ARGUMENTS.match(section.arguments)
        assert arguments is not None
        self.n_matrices += section.kind == "matrix"
        relation = self._relation(arguments[1] or arguments[2], arguments[4] or "", section)
        if section.kind == "matrix":
            part = self._matrix(self._words(section.body, section.line), section)
            self._add(part, np.full(part.sources.size, relation, np.int32), not self.two_mode)
            return
        n_lines = 0
        for line, block in blocks_of(section.body, section.line):
            words = self._words(block, line)
            relations = np.full(np.count_nonzero(words.places == 0), relation, np.int32)
            n_lines += relations.size
            if ":" in block:
                words = _without_prefixes(words, relations)
            if section.kind in _LISTS:
                part, relations = self._lists(words), np.repeat(relations, words.widths() - 1)
            else:
                part = self._pairs(words, block)
            self._add(part, relations, section.kind.startswith("arcs"))
        # Some programs count the section's lines in its header, and others repeat the node count.
        claimed = int(arguments[3] or 0)
        if section.kind in _PAIRS and claimed > n_lines and claimed != self.n_nodes:
            raise self.source.error(
                f"this section declares {claimed:,} lines but holds {n_lines:,}. If the file is "
                "cut short, get it again.",
                section.line,
            )

    def _relation(self, number: str | None, title: str, section: _Section) -> int:
        """The number of a section's relation. A title alone, or another matrix, makes one."""
        title = title.strip('" \t')
        if number is None and not title:
            return self.n_matrices if section.kind == "matrix" else 0
        relation = int(number) if number else self.titled.setdefault(title, -1 - len(self.titled))
        if title:
            self.names[relation] = title
        return relation

    def _add(self, part: _Part, relations: NDArray[np.int32], arcs: bool) -> None:
        part.relations, part.arcs = relations, arcs
        self.parts.append(part)
        self.n_edges += relations.size

    def _nodes(self, words: Words) -> NDArray[np.int32]:
        """Positions from 0 or, if no list of nodes has shown how they count, numbers as written."""
        numbers = words.integers("the number of a node (not its label)")
        first = self.first or 0
        if ((numbers < first) | (numbers >= self.n_nodes + (self.first != 0))).any():
            words.positions(self.n_nodes, "node", int(self.first != 0))
        return (numbers - first).astype(np.int32)

    def _pairs(self, words: Words, text: str) -> _Part:
        widths = words.widths()
        words.refuse_lines(widths < 2, "two nodes")
        words.refuse_cut_last_line(text)
        ends = self._nodes(words[words.places < 2])
        part = _Part(ends[::2], ends[1::2], self.first)
        if (widths > 2).any() and not self.hints.ignores("weight"):
            third = words[words.places == 2]
            weights = third.numbers(self.hints.decimal)
            if np.isnan(weights).any():
                drawing = third.text.str.to_lowercase().is_in(_DRAWING.split())
                absent = (drawing | third.text.str.contains(r"^[\[%#]")).to_numpy()
                weights = np.where(absent, 1, weights)
            part.weights = np.ones(widths.size)
            part.weights[widths > 2] = weights
        if "[" in text and not self.hints.ignores("time"):
            self._read_times(words)
        return part

    def _read_times(self, words: Words) -> None:
        """Read times such as ``[1-3,5,7-*]``."""
        is_time = words.text.str.contains(r"^\[[0-9*, -]+\]$").to_numpy()
        edges = self.n_edges - 1 + np.cumsum(words.places == 0)[is_time]
        times = words[is_time]
        for at, (edge, text) in enumerate(zip(edges.tolist(), times.text, strict=True)):
            for piece in text.replace(" ", "")[1:-1].split(","):
                if not (span := _SPELL.fullmatch(piece)):
                    wrong = np.arange(len(times)) == at
                    raise times.error(wrong, "expected times such as [1-3,5,7-*], found {}.")
                self.spells.add(edge, span[1], None if span[2] == "*" else span[2] or span[1])

    def _lists(self, words: Words) -> _Part:
        words = replace(words, text=words.text.str.strip_prefix("-"))  # Pajek ignores the sign.
        nodes, starts = self._nodes(words), words.places == 0
        return _Part(words.across_line(nodes[starts])[~starts], nodes[~starts], self.first)

    def _matrix(self, words: Words, section: _Section) -> _Part:
        offset = self.n_first * self.two_mode
        n_rows, n_columns = offset or self.n_nodes, self.n_nodes - offset
        if len(words) != n_rows * n_columns:
            raise self.source.error(
                f"this matrix needs {n_rows:,} x {n_columns:,} numbers but holds {len(words):,}. "
                "Correct it or, if the file is cut short, get it again.",
                section.line,
            )
        values = words.numbers(self.hints.decimal)
        if (wrong := np.isnan(values)).any():
            raise words.error(wrong, "expected a number in the matrix, found {}. Correct it.")
        cells = np.flatnonzero(values)
        rows, columns = np.divmod(cells, max(n_columns, 1))
        return _Part(rows.astype(np.int32), (columns + offset).astype(np.int32), 0, values[cells])

    def records(self) -> Records:
        unsettled = [part for part in self.parts if part.first is None]
        first = self.first
        if first is None:
            first = int(all(part.sources.all() and part.targets.all() for part in unsettled))
        for part in unsettled:
            part.sources, part.targets = part.sources - first, part.targets - first
            if self.n_nodes in part.sources or self.n_nodes in part.targets:
                raise self.source.error(
                    f"edges name both node 0 and node {self.n_nodes:,}, but there are only "
                    f"{self.n_nodes:,} nodes. Number them from 1."
                )

        def joined(column: Any) -> NDArray[Any]:
            return np.concatenate([column(part) for part in self.parts])

        check_node_count(self.n_nodes, self.source.error, self.n_edges + self.labelled.size)
        numbers = pl.int_range(first, first + self.n_nodes, eager=True)
        attributes: Attributes = {}
        records = Records(
            format="pajek",
            sources=joined(lambda part: part.sources),
            targets=joined(lambda part: part.targets),
            n_nodes=self.n_nodes,
            node_names=numbers.cast(str).scatter(self.labelled, self.labels)
            if self.labelled.size
            else numbers,
            directed=joined(lambda part: np.full(part.sources.size, part.arcs)),
            edge_attributes=attributes,
            aliases={"3": "weight", "value": "weight", "relation": "layer"},
            sides=np.arange(self.n_nodes) >= self.n_first if self.two_mode else None,
            spells=self.spells,
            notes=[] if first else ["Nodes are numbered from 0."],
        )
        if any(part.weights is not None for part in self.parts):
            weights = joined(lambda p: np.ones(p.sources.size) if p.weights is None else p.weights)
            attributes["weight"] = lambda: weights
        relations = pl.Series(joined(lambda part: part.relations))
        if relations.n_unique() > 1:
            names = {k: self.names.get(k, str(k)) for k in relations.unique()}
            if len(set(names.values())) < len(names):
                names = {k: f"{k} {self.names.get(k, '')}".strip() for k in names}
            attributes["layer"] = lambda: relations.replace_strict(names)
        if self.n_matrices == len(self.parts) and not self.two_mode:
            records.directed = matrix_direction(records.sources, records.targets)
        return records


def _without_prefixes(words: Words, relations: NDArray[np.int32]) -> Words:
    """Take off the ``k:`` with which a line may name its relation, and put it in ``relations``."""
    starts = words.places == 0
    is_prefix = starts & words.text.str.contains(r"^[0-9]{1,9}:$").to_numpy()
    prefixed = is_prefix[starts]
    words.refuse_lines(prefixed & (words.widths() == 1), "nodes after the relation")
    relations[prefixed] = words[is_prefix].text.str.strip_chars(":").cast(pl.Int32).to_numpy()
    return replace(words, places=words.places - words.across_line(prefixed))[~is_prefix]
