"""The tags in a stretch of XML, found all at once instead of one by one.

This serves the plain XML that programs write, and raises :class:`IrregularError` at anything else.
It does not look for faults: the XML parser is given the same bytes afterwards.
"""

import re
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
import polars as pl
from numpy.typing import NDArray

Positions = NDArray[np.intp]

_LESS, _GREATER, _SLASH, _QUOTE, _EQUALS, _SPACE = b'<>/"= '
_NOT_MARKUP = re.compile(rb"(?s)<!\[CDATA\[(.*?)(\]\]>|\Z)|<!--.*?(-->|\Z)|<\?.*?(\?>|\Z)")
_SINGLE_QUOTES = re.compile(rb"=\s*'")
_REFERENCE = re.compile(r"&([^;]*);?")
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}


class IrregularError(Exception):
    """The stretch must be left to the XML parser."""


def require(holds: Any) -> None:
    if not holds:
        raise IrregularError


class Tags:
    """Some whole elements, side by side. A tag is known by its position among all of them."""

    def __init__(self, xml: bytes) -> None:
        if b"!" in xml or b"?" in xml:
            xml = _NOT_MARKUP.sub(_as_text, xml)
        require(b"'" not in xml or not _SINGLE_QUOTES.search(xml))
        self._bytes = data = np.frombuffer(xml, np.uint8)
        brackets = np.flatnonzero(data | 2 == _GREATER)  # The two differ in that bit alone.
        self._starts, self._ends = brackets[::2].copy(), brackets[1::2].copy()
        require(brackets.size and brackets.size % 2 == 0)
        require((data[self._starts] == _LESS).all() and (data[self._ends] == _GREATER).all())
        self._opens = data[self._starts + 1] != _SLASH
        closes = ~self._opens | (data[self._ends - 1] == _SLASH)
        after = np.cumsum(self._opens.view(np.int8) - closes.view(np.int8), dtype=np.int32)
        require(after.min() == after[-1] == 0)
        self._closes, self._depths = closes, after + closes - 1
        self.deepest = int(self._depths.max()) + 1
        self._quotes = np.flatnonzero(data == _QUOTE)

    def only(self, depth: int, *names: str) -> list["Elements"]:
        """For each name, its elements at this depth, where there must be no others."""
        rest, groups = np.flatnonzero(self._opens & (self._depths == depth)), []
        for name in names:
            found = _spelling(self._bytes, self._starts[rest] + 1, name)
            after = self._bytes[self._starts[rest[found]] + 1 + len(name)]
            found = found[(after <= _SPACE) | (after == _GREATER) | (after == _SLASH)]
            groups.append(Elements(self, rest[found], depth))
            rest = np.delete(rest, found)
        require(not rest.size)
        return groups

    def _strings(self, starts: Positions, ends: Positions, lasts: Any = slice(None)) -> pl.Series:
        """The text of some ranges of bytes. Each joins the next, unless it is among ``lasts``."""
        if not starts.size:
            return pl.Series(dtype=pl.String)
        lengths = ends - starts
        lengths[lasts] += 1
        picked = self._bytes[_ranges(starts, lengths)]
        picked[np.cumsum(lengths)[lasts] - 1] = _LESS  # Which no text can hold.
        return pl.Series([picked[:-1].tobytes().decode()]).str.split("<").explode()


class Elements:
    """Those of one name and depth."""

    def __init__(self, tags: Tags, positions: Positions, depth: int) -> None:
        self._tags, self._positions, self._depth = tags, positions, depth
        data, quotes = tags._bytes, tags._quotes
        first, last = (np.searchsorted(quotes, at[positions]) for at in (tags._starts, tags._ends))
        counts, odd = np.divmod(last - first, 2)
        require(not odd.any())
        self._owners = np.repeat(np.arange(positions.size), counts)
        openings = _ranges(first, counts, step=2)
        self._openings, self._closings = quotes[openings], quotes[openings + 1]
        require((data[self._openings - 1] == _EQUALS).all())
        require((data[self._openings - 2] > _SPACE).all())

    def __len__(self) -> int:
        return self._positions.size

    def optional(self, name: str) -> tuple[Positions, pl.Series]:
        """The elements that have this attribute, and its values."""
        data, starts = self._tags._bytes, self._openings - len(name) - 1
        found = _spelling(data, starts, name)
        found = found[data.take(starts[found] - 1, mode="clip") <= _SPACE]
        values = self._tags._strings(self._openings[found] + 1, self._closings[found])
        if values.str.contains_any(["\t", "\n"]).any():
            values = values.str.replace_all("[\t\n]", " ")
        return self._owners[found], _resolved(values)

    def required(self, name: str) -> pl.Series:
        owners, values = self.optional(name)
        require(np.array_equal(owners, np.arange(len(self))))
        return values

    def texts(self) -> pl.Series:
        """All the text inside each element, without the space around it."""
        tags, firsts = self._tags, self._positions
        closers = np.flatnonzero(tags._closes & (tags._depths == self._depth))
        n_gaps = closers[np.searchsorted(closers, firsts)] - firsts
        counts = np.maximum(n_gaps, 1)  # An empty element gets one gap, of no length.
        before = _ranges(firsts, counts)
        starts = tags._ends[before] + 1
        ends = tags._starts.take(before + 1, mode="clip")
        lasts = np.cumsum(counts) - 1
        empty = lasts[n_gaps == 0]
        starts[empty] = ends[empty] = 0
        return _resolved(tags._strings(starts, ends, lasts)).str.strip_chars()

    def within(self, outer: "Elements") -> tuple[NDArray[np.bool_], Positions]:
        """Which of these lie in one of the ``outer`` elements, and for those, in which."""
        tags = self._tags
        places = np.full(tags._opens.size, -1)
        places[outer._positions] = np.arange(len(outer))
        is_level = tags._opens & (tags._depths == outer._depth)
        owners = places[is_level][np.cumsum(is_level)[self._positions] - 1]
        return owners >= 0, owners[owners >= 0]


def _as_text(match: re.Match[bytes]) -> bytes:
    """A CDATA section as ordinary text, and nothing for a comment or an instruction."""
    require(match[2] or match[3] or match[4])
    return escape(match[1].decode()).encode() if match[1] else b""


def _spelling(data: NDArray[np.uint8], starts: Positions, word: str) -> Positions:
    """Which of the ``starts`` are followed by the word."""
    found = np.arange(starts.size)
    for at, letter in enumerate(word.encode()):
        if not (same := data.take(starts + at, mode="clip") == letter).all():
            found, starts = found[same], starts[same]
    return found


def _ranges(starts: Positions, lengths: Positions, step: int = 1) -> Positions:
    """``lengths[i]`` numbers from each ``starts[i]``, one run after another."""
    offsets = step * (np.cumsum(lengths) - lengths)
    return np.repeat(starts - offsets, lengths) + np.arange(0, step * lengths.sum(), step)


def _resolved(texts: pl.Series) -> pl.Series:
    if not (at := texts.str.contains("&", literal=True).arg_true()).len():
        return texts
    return texts.scatter(at, [_REFERENCE.sub(_referent, text) for text in texts.gather(at)])


def _referent(reference: re.Match[str]) -> str:
    if (name := reference[1]) in _ENTITIES:
        return _ENTITIES[name]
    require(re.fullmatch("#[0-9]{1,7}|#x[0-9a-fA-F]{1,6}", name))
    code = int(name[2:], 16) if name[1] == "x" else int(name[1:])
    require(code < 0xD800 or 0xE000 <= code < 0x110000)
    return chr(code)
