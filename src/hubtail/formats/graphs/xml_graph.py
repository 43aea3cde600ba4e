"""What the XML formats share: one streaming pass, within limits.

Expat reads any XML, but calling Python for each element is slow. So in a large file, wherever it
stands among plain nodes and edges, a whole stretch of them is read in bulk and left out for expat.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any
from xml.parsers import expat

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.errors import InputError
from hubtail.formats.build.ids import Numbering
from hubtail.formats.build.nodes import numbered_nodes
from hubtail.formats.build.records import Records
from hubtail.formats.graphs.xml_items import Items, Stretch
from hubtail.formats.graphs.xml_tags import Elements, Grammar, IrregularError, Tags, require
from hubtail.formats.source import Source, limits

Handler = Callable[[dict[str, str]], "Handlers | None"]
Handlers = dict[str, Handler]
"""By local name, what to do with an element's children. Each returns the same for its own."""

_ROOT = re.compile(
    r"(?s)(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*+)?>)*+<(?:[\w.-]++:)?([\w.-]+)"
)
_ITEM = re.compile(rb"<(?:node|edge) ")
_PIECE = 2**21
_SMALL_FILE = 10**6
_SHORTEST_STRETCH = 2**15
"""Both in bytes. Fewer are read sooner one element at a time."""
_CUT_SHORT = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def root_of(head: str) -> str | None:
    """The local name of an XML document's outermost element."""
    match = _ROOT.match(head)
    return match[1].lower() if match else None


class Level(dict[str, Handler]):
    """The handlers of an element whose children are nodes or edges, and a way to read many."""

    def __init__(
        self, handlers: Handlers, grammar: Grammar, in_bulk: Callable[[Tags], Stretch]
    ) -> None:
        super().__init__(handlers)
        self.grammar, self.in_bulk = grammar, in_bulk


class XmlGraph:
    """Collects nodes and edges. Elements that have no handler are skipped with all they hold."""

    def __init__(self, source: Source, format: str) -> None:
        self.source, self.format = source, format
        self.nodes, self.edges = Items(), Items()
        self.n_graphs = self.n_groups = 0
        self._ids: list[str] = []
        self._sources: list[str] = []
        self._targets: list[str] = []
        self._arcs: list[bool | None] = []
        self._numbering = Numbering()
        self._numbers: list[list[NDArray[np.int32]]] = [[], [], []]
        """Of the ids, sources and targets that are packed."""
        self._packed_arcs = [pl.Series(dtype=pl.Boolean)]
        self._parser = expat.ParserCreate("utf-8")
        self._parser.buffer_text = True
        self._skipped_lines = self._n_bytes = 0
        self._is_in_cdata = self._declares_attributes = False
        self._wanted: tuple[dict[Any, str], Any, int] | None = None
        self._pieces: list[str] = []
        self._stack: list[Handlers | None] = []

    def error(self, message: str) -> InputError:
        return self.source.error(message, self._parser.CurrentLineNumber + self._skipped_lines)

    def keep_text(self, store: dict[Any, str], key: Any) -> None:
        """Put the text of the element that has just begun in ``store[key]``, when it ends."""
        self._wanted = store, key, len(self._stack)
        self._parser.CharacterDataHandler = self._pieces.append

    def choice(self, value: str, name: str, meanings: dict[str, bool]) -> bool:
        if (meaning := meanings.get(value.strip().lower())) is None:
            raise self.error(f"{name} must be {' or '.join(meanings)}, not {value[:40]!r}.")
        return meaning

    def choices(
        self, edges: Elements, name: str, meanings: dict[str, bool], default: bool | None
    ) -> pl.Series:
        """What an attribute means on each of many edges."""
        owners, values = edges.optional(name)
        arcs = pl.Series([default], dtype=pl.Boolean).new_from_index(0, len(edges))
        if not owners.size:
            return arcs
        own = values.replace_strict(meanings, default=None, return_dtype=pl.Boolean)
        require(not own.has_nulls())
        return arcs.scatter(owners, own)

    def add_node(self, id: str) -> int:
        self._ids.append(id)
        self.nodes.count += 1
        return self.nodes.count - 1

    def add_edge(self, source: str, target: str, is_arc: bool | None) -> int:
        self._sources.append(source)
        self._targets.append(target)
        self._arcs.append(is_arc)
        self.edges.count += 1
        return self.edges.count - 1

    def count_graph(self) -> None:
        self.n_graphs += 1
        if self.n_graphs > 1:
            raise self.error("a second graph starts here. Save each network in a file of its own.")

    def read(self, document: Handlers) -> Records:
        """Pass over the document, given the handler of its outermost element."""
        self._walk(document)
        if not self.n_graphs:
            raise self.source.error(f"there is no <graph> in it, as {self.format} has.")
        arcs = pl.concat(self._packed_arcs)
        if 0 < arcs.null_count() < len(arcs):
            raise self.source.error(
                "only some edges say whether they are directed. Give the graph a default."
            )
        numbers = [np.concatenate(self._numbers.pop(0)) for _ in range(3)]
        records = Records(
            format=self.format,
            **numbered_nodes(numbers, self._numbering.ids, self.source.error),
            directed=None if arcs.has_nulls() else arcs.to_numpy(),
            edge_attributes=self.edges.attributes(),
            node_attributes=self.nodes.attributes(),
        )
        if self.n_groups:
            records.notes.append(f"{self.n_groups:,} nodes hold others. All count as nodes.")
        return records

    def _walk(self, document: Handlers) -> None:
        parser, stack, pieces, deepest = self._parser, self._stack, self._pieces, limits.MAX_DEPTH
        stack.append(document)

        def start(name: str, attributes: dict[str, str]) -> None:
            handlers = stack[-1]
            if len(stack) > deepest:
                raise self.error(f"elements are nested deeper than the limit of {deepest}.")
            handler = handlers and (handlers.get(name) or handlers.get(_local(name)))
            try:
                stack.append(handler(attributes) if handler else None)
            except KeyError as missing:
                raise self.error(f"this <{name}> has no {missing}. Give it one.") from None

        def end(_: str) -> None:
            stack.pop()
            if (wanted := self._wanted) and wanted[2] == len(stack):
                wanted[0][wanted[1]] = "".join(pieces).strip()
                pieces.clear()
                self._wanted = parser.CharacterDataHandler = None

        def refuse_entity(name: str, *_: object) -> None:
            raise self.error(
                f"it defines the XML entity {name[:40]!r}, and none is allowed, since entities can "
                "expand without bound. Replace it by its text, and remove the DOCTYPE."
            )

        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.EntityDeclHandler = refuse_entity
        parser.StartCdataSectionHandler = lambda: setattr(self, "_is_in_cdata", True)
        parser.EndCdataSectionHandler = lambda: setattr(self, "_is_in_cdata", False)
        parser.AttlistDeclHandler = lambda *_: setattr(self, "_declares_attributes", True)
        is_large = False
        try:
            for piece in self._bytes():
                is_large = is_large or len(piece) > _SMALL_FILE
                (self._take if is_large else self._feed)(piece)
            parser.Parse(b"", True)
            self._pack()
        except expat.ExpatError as error:
            fault = f"this is not valid XML ({expat.ErrorString(error.code)}). Correct it"
            if error.code in _CUT_SHORT:
                fault = "the XML ends early, so the file is cut short. Copy it"
            raise self.error(f"{fault}, or export the network again.") from None
        finally:
            del self._parser  # Its handlers refer to this object, and would keep it alive.

    def _bytes(self) -> Iterator[bytes]:
        has_begun = False
        for text in self.source.pieces(_PIECE):
            if not has_begun:
                rest = text.lstrip()
                self._skipped_lines += text.count("\n", 0, len(text) - len(rest))
                text, has_begun = rest, bool(rest)
            yield self.repaired(text).encode(errors="backslashreplace")

    def repaired(self, text: str) -> str:
        return text

    def _take(self, xml: bytes) -> None:
        """Try to read in bulk at a node or an edge, and after a failure, somewhat further on."""
        fed = tried = 0
        ended = xml + b"\0"
        while (item := _ITEM.search(xml, tried)) and item.start() < len(xml) - _SHORTEST_STRETCH:
            self._feed(xml[fed : item.start()])
            fed, tried = self._read_in_bulk(ended, item.start())
        self._feed(xml[fed:])
        if len(self._ids) + len(self._sources) > 2**13:
            self._pack()

    def _feed(self, xml: bytes) -> None:
        self._parser.Parse(xml, False)
        self._n_bytes += len(xml)

    def _read_in_bulk(self, xml: bytes, start: int) -> tuple[int, int]:
        """Return how far the XML is now read, and from where it is worth trying again."""
        level, later = self._stack[-1], start + _SHORTEST_STRETCH
        # Inside a comment, the parser has stopped at its start.
        is_between_tags = self._parser.CurrentByteIndex == self._n_bytes and not self._is_in_cdata
        if not isinstance(level, Level) or not is_between_tags or self._declares_attributes:
            return start, later
        tags = Tags(xml, start, level.grammar, max(0, limits.MAX_DEPTH - len(self._stack)))
        try:
            require(tags.end >= later)
            tags.check_references()
            stretch = level.in_bulk(tags)
        except IrregularError:
            return start, max(later, tags.end)
        self._skipped_lines += tags.n_line_ends
        self._pack([stretch.ids, stretch.sources, stretch.targets, stretch.arcs])
        self.nodes.extend(len(stretch.ids), stretch.node_values)
        self.edges.extend(len(stretch.sources), stretch.edge_values)
        return tags.end, tags.end

    def _pack(self, following: list[pl.Series] | None = None) -> None:
        """Turn the Python objects so far, and any columns that follow them, into arrays."""
        lists: list[list[Any]] = [self._ids, self._sources, self._targets, self._arcs]
        columns = [pl.Series(ids, dtype=pl.String) for ids in lists[:3]]
        columns.append(pl.Series(self._arcs, dtype=pl.Boolean))
        if following:
            columns = [pl.concat(pair) for pair in zip(columns, following, strict=True)]
        self._packed_arcs.append(columns.pop())
        together = self._numbering.add(pl.concat(columns))
        apart = np.split(together, np.cumsum([len(ids) for ids in columns[:-1]]))
        for numbers, more in zip(self._numbers, apart, strict=True):
            numbers.append(more)
        for own in lists:
            own.clear()
        self.nodes.pack()
        self.edges.pack()


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()
