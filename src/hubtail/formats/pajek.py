"""Pajek networks and projects: pairs, lists and matrices; two modes; relations; times."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats.assemble import check_node_count
from hubtail.formats.graph import Graph
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source
from hubtail.formats.spells import Spells
from hubtail.formats.words import Words
from hubtail.networks import Network

_START = re.compile(r"(?i)(?:\s++|[%#][^\n]*+)*+\*[ \t]*(?:vertices|network|description)\b")
_HEADER = re.compile(r"\*[ \t]*([A-Za-z]*)([^\n]*)")
_RELATION = re.compile(r"\s*:\s*([0-9]{1,9})\s*(.*)")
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
    return bool(_START.match(head)) or suffix == ".paj"


def parse(source: Source, hints: Hints) -> Network:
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
    return reader.graph().build(source, hints)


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
    """The edges of one section, with their ends as written."""

    sources: NDArray[np.int64]
    targets: NDArray[np.int64]
    weights: NDArray[np.float64] | None = None
    relations: NDArray[np.int64] | None = None
    ends: Words | None = None
    """The words that name nodes. None for a matrix, whose ends are positions from 0."""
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
        self.spells = Spells()
        self.n_edges = 0

        listed = self._words(vertices)
        listed = listed[listed.places == 0]
        numbers = listed.integers("the number of a node")
        self.first = int(numbers.min() != 0) if numbers.size else None
        positions = listed.positions(self.n_nodes, "node", self.first or 0)
        order = np.argsort(positions, kind="stable")
        again = np.zeros(positions.size, np.bool_)
        again[order[1:]] = np.diff(positions[order]) == 0
        if again.any():
            raise listed.error(again, "node {} is listed twice. Is *Edges or *Arcs missing above?")

    def _words(self, section: _Section) -> Words:
        return Words.of(
            self.source, section.body, section.line, comments="%#", enclosures=('""', "[]")
        )

    def read(self, section: _Section) -> None:
        relation = 0
        if numbered := _RELATION.match(section.arguments):
            relation = int(numbered[1])
            if name := numbered[2].strip('" \t'):
                self.names[relation] = name
        words = self._words(section)
        if section.kind == "matrix":
            part = self._matrix(words, section)
        else:
            words, relations = self._without_prefixes(words, relation, section)
            if section.kind in _LISTS:
                part, relations = self._lists(words), np.repeat(relations, words.widths() - 1)
            else:
                part = self._pairs(words, section)
            part.relations = relations
        if part.relations is None:
            part.relations = np.full(part.sources.size, relation)
        part.arcs = section.kind.startswith("arcs") or (part.ends is None and not self.two_mode)
        self.parts.append(part)
        self.n_edges += part.sources.size

    def _without_prefixes(
        self, words: Words, relation: int, section: _Section
    ) -> tuple[Words, NDArray[np.int64]]:
        """Take off the ``k:`` with which a line may name its relation. Return each line's."""
        starts = words.places == 0
        relations = np.full(np.count_nonzero(starts), relation)
        if ":" not in section.body:
            return words, relations
        is_prefix = starts & words.text.str.contains(r"^[0-9]{1,9}:$").to_numpy()
        prefixed = is_prefix[starts]
        words.refuse_lines(prefixed & (words.widths() == 1), "nodes after the relation")
        relations[prefixed] = words[is_prefix].text.str.strip_chars(":").cast(pl.Int64).to_numpy()
        places = words.places - words.across_line(prefixed)
        return Words(words.source, words.text, words.lines, places)[~is_prefix], relations

    def _pairs(self, words: Words, section: _Section) -> _Part:
        widths = words.widths()
        words.refuse_lines(widths < 2, "two nodes")
        if widths.size > 2 and widths[-1] < widths[:-1].min() and section.body[-1] != "\n":
            words.refuse_lines(widths == widths[-1], "as many fields as on the lines above")
        # Some programs count the section's lines in its header, and others repeat the node count.
        claimed = int(section.arguments) if re.fullmatch("[0-9]{1,18}", section.arguments) else 0
        if claimed > widths.size and claimed != self.n_nodes:
            raise self.source.error(
                f"this section declares {claimed:,} lines but holds {widths.size:,}. If the file "
                "is cut short, get it again.",
                section.line,
            )
        ends = words[words.places < 2]
        numbers = ends.integers("the number of a node (not its label)")
        part = _Part(numbers[::2], numbers[1::2], ends=ends)
        if (widths > 2).any() and not self.hints.ignores("weight"):
            third = words[words.places == 2]
            weights = third.numbers(self.hints.decimal)
            if np.isnan(weights).any():
                drawing = third.text.str.to_lowercase().is_in(_DRAWING.split())
                absent = (drawing | third.text.str.contains(r"^[\[%#]")).to_numpy()
                weights = np.where(absent, 1, weights)
            part.weights = np.ones(widths.size)
            part.weights[widths > 2] = weights
        if "[" in section.body and not self.hints.ignores("time"):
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
        numbers = words.integers("the number of a node")
        starts = words.places == 0
        return _Part(words.across_line(numbers[starts])[~starts], numbers[~starts], ends=words)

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
        return _Part(rows, columns + offset, values[cells])

    def graph(self) -> Graph:
        written = [part for part in self.parts if part.ends is not None and part.sources.size]
        first = self.first
        if first is None:
            first = int(all(p.sources.all() and p.targets.all() for p in written))
        for part in written:
            assert part.ends is not None
            part.sources, part.targets = part.sources - first, part.targets - first
            if not all(
                0 <= e.min() <= e.max() < self.n_nodes for e in (part.sources, part.targets)
            ):
                part.ends.positions(self.n_nodes, "node", first)

        def joined(column: Any) -> NDArray[Any]:
            return np.concatenate([column(part) for part in self.parts])

        graph = Graph(
            format="pajek",
            sources=joined(lambda part: part.sources).astype(np.int32),
            targets=joined(lambda part: part.targets).astype(np.int32),
            n_nodes=self.n_nodes,
            directed=joined(lambda part: np.full(part.sources.size, part.arcs)),
            aliases={"3": "weight", "value": "weight", "relation": "layer"},
            sides=np.arange(self.n_nodes) >= self.n_first if self.two_mode else None,
            spells=self.spells,
            notes=["Nodes are numbered from 0."] * (first == 0),
        )
        if any(part.weights is not None for part in self.parts):
            weights = joined(lambda p: np.ones(p.sources.size) if p.weights is None else p.weights)
            graph.edge_attributes["weight"] = lambda: weights
        relations = pl.Series(joined(lambda part: part.relations))
        if relations.n_unique() > 1:
            names = {k: self.names.get(k, str(k)) for k in relations.unique()}
            if len(set(names.values())) < len(names):
                names = {k: f"{k} {self.names.get(k, '')}".strip() for k in names}
            graph.edge_attributes["layer"] = lambda: relations.replace_strict(names)
        return graph
