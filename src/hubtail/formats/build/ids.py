"""Numbering of node ids and layer names."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

_LOW = np.uint64(2**32 - 1)
_DENSE = 2**22  # Integers below this are worth a place each, however few of them occur.
_PIECE = 2**16  # Temporary arrays of this length stay in the processor's cache.


def as_text(ids: Any) -> pl.Series:
    """Ids as text, in which the number 7.0 is ``7``."""
    if isinstance(ids, np.ndarray) and ids.dtype.kind in "iuf":
        ids = pl.Series(ids)
    if not isinstance(ids, pl.Series):
        return pl.Series([str(name) for name in ids], dtype=pl.String)
    if ids.dtype.is_float():
        return ids.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return ids.cast(pl.String)


def n_digits(integers: NDArray[Any]) -> int:
    """In all. Any other way to write such a number, as 007 or +7, takes more letters."""
    powers = (10**power for power in range(1, len(str(integers.max(initial=0)))))
    return integers.size + sum(int(np.count_nonzero(integers >= power)) for power in powers)


def _small_integers(ids: Any, limit: int) -> NDArray[Any] | None:
    """The ids as numbers, if all are from 0 to below the limit and written in the usual way."""
    if not (isinstance(ids, pl.Series) and ids.dtype.is_integer()):
        ids = as_text(ids)
    if (cast := ids.cast(pl.UInt32, strict=False)).has_nulls():
        return None
    integers = cast.to_numpy()
    if ids.dtype == pl.String and ids.str.len_bytes().cast(int).sum() != n_digits(integers):
        return None
    return integers if integers.max(initial=0) < limit else None


class Numbering:
    """Numbers ids from 0 as they arrive, a column at a time.

    It is a hash table with linear probing, worked on whole arrays. It compares a 96-bit fingerprint
    of each id: among a billion ids, two share one with probability below 1e-11. But for as long as
    all ids are small whole numbers, each is simply a position in an array.

    >>> numbering = Numbering()
    >>> numbering.add(["b", "a", "b"]).tolist(), numbering.add(["007", "7", "a"]).tolist()
    ([0, 1, 0], [2, 3, 1])
    >>> numbering.ids.to_list()
    ['b', 'a', '007', '7']
    """

    def __init__(self) -> None:
        self.count = 0
        # A slot holds 64 bits of the fingerprint, then the other 32 above (number + 1).
        self._slots = np.zeros((16, 2), np.uint64)
        self._ids = [pl.Series(dtype=pl.String)]
        self._by_integer: NDArray[np.int32] | None = np.full(1, -1, np.int32)

    @property
    def ids(self) -> pl.Series:
        """The id that has each number."""
        if len(self._ids) > 1:
            self._ids = [pl.concat(self._ids, rechunk=True)]
        return self._ids[0]

    @property
    def is_plain(self) -> bool:
        """Whether every id is a small whole number, written in the usual way."""
        return self._by_integer is not None

    def add(self, ids: Any) -> NDArray[np.int32]:
        """The number of each id. New ids get the next free numbers."""
        if self._by_integer is not None:
            if (integers := _small_integers(ids, _DENSE + 8 * self.count)) is not None:
                return self._add_integers(integers, self._by_integer)
            self._start_hashing()
        text, known = as_text(ids), self.count
        numbers = self._look_up(text, insert=True)
        if self.count > known:
            new = np.flatnonzero(numbers >= known)
            mentions = np.empty(self.count - known, np.intp)
            mentions[numbers[new] - known] = new
            self._ids.append(text.gather(mentions))
        return numbers

    def find(self, ids: Any) -> NDArray[np.int32]:
        """The number of each id, or -1 if it has none."""
        if self._by_integer is None:
            return self._look_up(ids, insert=False)
        text = as_text(ids)
        integers = text.cast(pl.UInt32, strict=False)
        is_known = (integers.cast(pl.String) == text) & (integers < self._by_integer.size)
        numbers = self._by_integer.take(integers.fill_null(0).to_numpy(), mode="clip")
        return np.where(is_known.fill_null(False).to_numpy(), numbers, -1)

    def _add_integers(self, ids: NDArray[Any], table: NDArray[np.int32]) -> NDArray[np.int32]:
        if (lacking := int(ids.max(initial=0)) + 1 - table.size) > 0:
            self._by_integer = table = np.append(table, np.full(lacking, -1, np.int32))
        numbers = table.take(ids)
        if (new := np.flatnonzero(numbers < 0)).size:
            ids, tickets = ids[new].astype(np.intp), np.arange(new.size, dtype=np.int32)
            table[ids[::-1]] = tickets[::-1]
            firsts = ids[table.take(ids) == tickets]
            table[firsts] = np.arange(self.count, self.count + firsts.size)
            numbers[new] = table.take(ids)
            self.count += firsts.size
            self._ids.append(as_text(firsts))
        return numbers

    def _start_hashing(self) -> None:
        """Move the ids so far into the hash table, where each must keep its number."""
        self._by_integer, self.count = None, 0
        given = self._look_up(self.ids, insert=True)
        kept = np.zeros(given.size + 1, np.uint64)
        kept[given + 1] = np.arange(1, given.size + 1)
        held = self._slots[:, 1]
        self._slots[:, 1] = (held & ~_LOW) | kept[held & _LOW]

    def _look_up(self, ids: Any, *, insert: bool) -> NDArray[np.int32]:
        text = as_text(ids)
        first, second = text.hash(1).to_numpy(), text.hash(2).to_numpy()
        numbers = np.empty(first.size, np.int32)
        for start in range(0, first.size, _PIECE):
            at = slice(start, start + _PIECE)
            while insert and 3 * self.count + 2 * first[at].size > len(self._slots):
                self._grow()
            numbers[at] = self._probe(first[at], second[at] & ~_LOW, insert)
        return numbers

    def _probe(
        self, first: NDArray[np.uint64], second: NDArray[np.uint64], insert: bool
    ) -> NDArray[np.uint64]:
        mask = len(self._slots) - 1
        places = first.view(np.int64) & mask
        numbers = np.empty(first.size, np.uint64)
        waiting: Any = slice(None)
        while first.size:
            slots = self._slots.take(places, axis=0)
            empty = np.flatnonzero(slots[:, 1] == 0)
            if insert and empty.size:
                self._claim(places[empty], first[empty], second[empty])
                slots[empty] = self._slots.take(places[empty], axis=0)
            number = slots[:, 1] ^ second
            missed = (slots[:, 0] != first) | (number > _LOW)
            if not insert:
                number[empty], missed[empty] = 0, False
            numbers[waiting] = number
            again = np.flatnonzero(missed)
            waiting = again if isinstance(waiting, slice) else waiting[again]
            first, second, places = first[again], second[again], (places[again] + 1) & mask
        return numbers - np.uint64(1)

    def _claim(
        self, places: NDArray[np.int64], first: NDArray[np.uint64], second: NDArray[np.uint64]
    ) -> None:
        won = self._contest(places)
        numbers = np.arange(self.count + 1, self.count + 1 + won.size, dtype=np.uint64)
        self._slots[places[won], 0] = first[won]
        self._slots[places[won], 1] = second[won] | numbers
        self.count += won.size

    def _contest(self, places: NDArray[np.int64]) -> NDArray[np.intp]:
        """Of those who want the same empty slot, pick one."""
        tickets = np.arange(places.size, dtype=np.uint64)
        self._slots[places[::-1], 0] = tickets[::-1]
        return np.flatnonzero(self._slots[places, 0] == tickets)

    def _grow(self) -> None:
        entries = self._slots.compress(self._slots[:, 1] != 0, axis=0)
        self._slots = np.zeros((2 * len(self._slots), 2), np.uint64)
        places = entries[:, 0].view(np.int64)
        while len(entries):
            places = places & (len(self._slots) - 1)
            empty = np.flatnonzero(self._slots[places, 1] == 0)
            won = empty[self._contest(places[empty])]
            self._slots[places[won]] = entries[won]
            entries, places = np.delete(entries, won, axis=0), np.delete(places, won) + 1


def number(*columns: Any) -> tuple[list[NDArray[np.int32]], pl.Series]:
    """Number the ids of some columns by first appearance. Return their numbers, and the ids."""
    numbering = Numbering()
    numbers = [numbering.add(column) for column in columns]
    return by_first_appearance(numbers, numbering.ids)


def by_first_appearance(
    columns: list[NDArray[np.int32]], ids: pl.Series
) -> tuple[list[NDArray[np.int32]], pl.Series]:
    """Number again, in place, columns that hold positions among the ``ids``."""
    pieces = [c[start : start + _PIECE] for c in columns for start in range(0, c.size, _PIECE)]
    first, seen = np.full(len(ids), sum(map(len, columns))), 0
    for piece in pieces:
        np.minimum.at(first, piece, np.arange(seen, seen + piece.size))
        seen += piece.size
    order = np.argsort(first)
    rank = np.empty(order.size, np.int32)
    rank[order] = np.arange(order.size)
    for piece in pieces:
        piece[:] = rank[piece]
    return columns, ids.gather(order)


class LayerNumbering:
    """Numbers the layers that a long column names, a batch at a time."""

    def __init__(self) -> None:
        self._numbering = Numbering()
        self._pieces = [np.empty(0, np.int32)]

    def add(self, column: Any) -> None:
        self._pieces.append(self._numbering.add(column))

    def in_order(self) -> tuple[NDArray[np.int32], tuple[str, ...]]:
        """Each row's position among the names, sorted as numbers and then as text."""
        names = self._numbering.ids
        table = pl.DataFrame({"size": names.cast(pl.Float64, strict=False), "name": names})
        order = table.with_row_index().sort("size", "name", nulls_last=True)
        rank = np.argsort(order["index"].to_numpy()).astype(np.int32)
        return rank[np.concatenate(self._pieces)], tuple(order["name"])
