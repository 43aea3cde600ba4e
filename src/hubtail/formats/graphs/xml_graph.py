"""What GraphML and GEXF share: one streaming pass over the XML, within limits."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from xml.parsers import expat

import numpy as np

from hubtail.errors import InputError
from hubtail.formats.build.nodes import listed_nodes
from hubtail.formats.build.records import Attributes, Records
from hubtail.formats.source import Source, limits

Handler = Callable[[dict[str, str]], "Handlers | None"]
Handlers = dict[str, Handler]
"""By local name, what to do with an element's children. Each returns the same for its own."""

_ROOT = re.compile(
    r"(?s)(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*+)?>)*+<(?:[\w.-]++:)?([\w.-]+)"
)
_PIECE = 2**22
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


@dataclass
class Items:
    """The attribute values of nodes or of edges, filed under the keys that the file uses."""

    declared: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each key, its ``"title"`` and perhaps its ``"default"``."""
    values: defaultdict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))

    def attributes(self, count: int) -> Attributes:
        # NetworkX declares a key for each type of value, all with the same title.
        keys = defaultdict(list)
        for key in sorted({*self.values, *self.declared}):
            declared = self.declared.setdefault(key, {"title": key})
            if key in self.values or "default" in declared:
                keys[declared["title"]].append(key)
        return {title: partial(self._column, alike, count) for title, alike in keys.items()}

    def _column(self, keys: list[str], count: int) -> list[str | None]:
        defaults = (self.declared[key].get("default") for key in keys)
        column = [next(filter(None, defaults), None)] * count
        for key in keys:
            for at, value in self.values.get(key, {}).items():
                column[at] = value
        return column


class XmlGraph:
    """Collects nodes and edges. Elements that have no handler are skipped with all they hold."""

    def __init__(self, source: Source, format: str) -> None:
        self.source, self.format = source, format
        self.ids: list[str] = []
        self.sources: list[str] = []
        self.targets: list[str] = []
        self.arcs: list[bool | None] = []
        self.nodes, self.edges = Items(), Items()
        self.n_graphs = self.n_groups = 0
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._blank_lines = 0
        self._wanted: tuple[dict[Any, str], Any, int] | None = None
        self._pieces: list[str] = []
        self._stack: list[Handlers | None] = []

    def error(self, message: str) -> InputError:
        return self.source.error(message, self._parser.CurrentLineNumber + self._blank_lines)

    def keep_text(self, store: dict[Any, str], key: Any) -> None:
        """Put the text of the element that has just begun in ``store[key]``, when it ends."""
        self._wanted = store, key, len(self._stack)
        self._parser.CharacterDataHandler = self._pieces.append

    def choice(self, value: str, name: str, meanings: dict[str, bool]) -> bool:
        if (meaning := meanings.get(value.strip().lower())) is None:
            raise self.error(f"{name} must be {' or '.join(meanings)}, not {value[:40]!r}.")
        return meaning

    def count_graph(self) -> None:
        self.n_graphs += 1
        if self.n_graphs > 1:
            raise self.error("a second graph starts here. Save each network in a file of its own.")

    def read(self, top: Handlers) -> Records:
        """Pass over the document, whose outermost element has children that ``top`` handles."""
        self._walk({self.format: lambda _: top})
        if not self.n_graphs:
            raise self.source.error(f"there is no <graph> inside a <{self.format}> element.")
        stated = set(self.arcs)
        if None in stated and len(stated) > 1:
            raise self.source.error(
                "only some edges say whether they are directed. Give the graph a default."
            )
        records = Records(
            format=self.format,
            **listed_nodes(self.ids, self.sources, self.targets, self.source.error),
            directed=np.array(self.arcs) if len(stated) > 1 else next(iter(stated), False),
            edge_attributes=self.edges.attributes(len(self.sources)),
            node_attributes=self.nodes.attributes(len(self.ids)),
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
        text = self.source.text
        first = len(text) - len(text.lstrip())
        self._blank_lines = text.count("\n", 0, first)
        try:
            for at in range(first, len(text), _PIECE):
                parser.Parse(text[at : at + _PIECE], False)
            parser.Parse("", True)
        except expat.ExpatError as error:
            fault = f"this is not valid XML ({expat.ErrorString(error.code)}). Correct it"
            if error.code in _CUT_SHORT:
                fault = "the XML ends early, so the file is cut short. Copy it"
            raise self.error(f"{fault}, or export the network again.") from None
        finally:
            parser.StartElementHandler = parser.EndElementHandler = parser.EntityDeclHandler = None


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()
