"""A stretch of plain nodes and edges in XML, as columns."""

import re
import string
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Positions = NDArray[np.integer[Any]]

_FIRST_LETTERS = list((string.ascii_letters + "_:").encode())
_NO_CHARACTERS = frozenset([*range(0xD800, 0xE000), 0xFFFE, 0xFFFF])
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot|apos);|#([0-9]{1,7});|#x([0-9a-fA-F]{1,6});)?")


class IrregularError(Exception):
    """The stretch must be left to the XML parser."""


def require(holds: Any) -> None:
    if not holds:
        raise IrregularError


@dataclass(frozen=True)
class Grammar:
    """What a stretch may hold. Below the last of its levels, any element may stand."""

    levels: tuple[tuple[str, ...], ...]
    """The names of elements at each depth."""
    wanted: tuple[str, ...]
    refused: tuple[str, ...] = ()
    """Attributes that only the handlers of single elements understand."""


class Tags:
    """The plain elements that stand side by side from ``start`` to ``end``."""

    def __init__(self, xml: bytes, start: int, grammar: Grammar, deepest: int) -> None:
        from hubtail.formats.graphs.xml_scan import scan  # Small files need not wait for Numba.

        self._states, names, meanings = _tree_of_names(grammar)
        self._xml = np.frombuffer(xml, np.uint8)
        self.end, self._elements, self._attributes, self._text = scan(
            self._xml, start, names, meanings, len(grammar.levels), deepest
        )
        self._text.flags.writeable = False  # Like the XML, so that one signature serves both.
        self.n_line_ends = int(np.count_nonzero(self._xml[start : self.end] == ord("\n")))
        self._referring = xml[start : self.end] if xml.find(b"&", start, self.end) >= 0 else b""

    def check_references(self) -> None:
        for reference in {m[0]: m for m in _REFERENCE.finditer(self._referring.decode())}.values():
            _referent(reference)

    def named(self, name: str) -> "Elements":
        return Elements(self, self._elements[:, 0] == self._states[name])

    def _strings(self, ranges: NDArray[np.int32], *, of_attributes: bool) -> pl.Series:
        from hubtail.formats.graphs.xml_scan import joined

        if not len(ranges):
            return pl.Series(dtype=pl.String)
        data = self._xml if of_attributes else self._text
        text = str(joined(data, ranges, of_attributes)[:-1].data, "utf-8")
        if "&" in text:
            text = _REFERENCE.sub(_referent, text)
        return pl.Series([text], dtype=pl.String).str.split("\0")[0]


class Elements:
    """Those of one name."""

    def __init__(self, tags: Tags, is_one: NDArray[np.bool_]) -> None:
        self._tags, self._rows = tags, tags._elements.compress(is_one, axis=0)
        self._places = np.where(is_one, np.cumsum(is_one, dtype=np.int32) - 1, -1)
        self._attributes = tags._attributes.compress(is_one[tags._attributes[:, 0]], axis=0)

    def __len__(self) -> int:
        return len(self._rows)

    def optional(self, name: str) -> tuple[Positions, pl.Series]:
        """The elements that have this attribute, and its values."""
        is_named = self._attributes[:, 1] == self._tags._states[name]
        found = self._attributes.compress(is_named, axis=0)
        require(np.diff(found[:, 0]).all())
        return self._places[found[:, 0]], self._tags._strings(found, of_attributes=True)

    def required(self, name: str) -> pl.Series:
        owners, values = self.optional(name)
        require(owners.size == len(self))
        return values

    def texts(self) -> pl.Series:
        """All the text inside each element, without the space around it."""
        texts = self._tags._strings(self._rows, of_attributes=False)
        return texts.str.strip_chars() if len(self) else texts

    def are_children_of(self, parents: "Elements") -> bool:
        """For elements of the last level: whether each run of them starts in one of ``parents``."""
        before = np.flatnonzero(self._places >= 0) - 1
        return bool(((self._places[before] >= 0) | (parents._places[before] >= 0)).all())

    def owners(self, outermost: "Elements") -> Positions:
        """For each, the one of the ``outermost`` elements that it lies in, or -1."""
        return outermost._places[self._rows[:, 1]]


@cache
def _tree_of_names(grammar: Grammar) -> tuple[dict[str, int], Any, Any]:
    """The state that each name leads to, the steps from state to state, and what each means."""
    from hubtail.formats.graphs.xml_scan import NO_NAME, OTHER, REFUSED, START, UNUSED, WANTED

    depths = {name: depth for depth, names in enumerate(grammar.levels) for name in names}
    uses = dict.fromkeys(grammar.wanted, WANTED) | dict.fromkeys(grammar.refused, REFUSED)
    beginnings = sorted({name[: at + 1] for name in [*depths, *uses] for at in range(len(name))})
    states = {"": START} | {beginning: at for at, beginning in enumerate(beginnings, START + 1)}
    steps = np.full((len(states) + 1, 256), NO_NAME, np.int32)
    steps[:, _FIRST_LETTERS + list(b"0123456789.-")] = OTHER
    steps[START, list(b"0123456789.-")] = NO_NAME
    meanings = np.full((len(steps), 2), UNUSED, np.int32)
    for name in beginnings:
        steps[states[name[:-1]], ord(name[-1])] = states[name]
        meanings[states[name]] = depths.get(name, UNUSED), uses.get(name, UNUSED)
    return states, steps, meanings


def _referent(reference: re.Match[str]) -> str:
    entity, decimal, hexadecimal = reference.groups()
    if entity:
        return _ENTITIES[entity]
    code = int(decimal) if decimal else int(hexadecimal or "0", 16)
    require(code in b"\t\n\r" if code < 32 else code < 0x110000 and code not in _NO_CHARACTERS)
    return chr(code)
