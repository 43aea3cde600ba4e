"""Degrees in a one-mode projection, counted without building it.

Call the nodes of the projected side *members*, and those of the other side *groups*. A member's
degree is the size of the union of its groups, less itself. Visiting every pair in a group would
cost the square of the group's size, so bits stand for members, 64 to a word:

- Groups are taken from the largest down. Within one, each earlier group gets a bitmap of the
  members that the two share. A member's new neighbours are those in none of its earlier groups'
  bitmaps. Members with the same earlier groups share that work.
- This costs the square of a member's number of groups, so the *busy* members are set apart. Each
  group gets a bitmap of those, and one pass over the edges finds all neighbours of 512 of them.

Memory is proportional to the number of edges.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.arrays import Ints
from hubtail.compiled import inner_kernel, kernel
from hubtail.networks.simple_graph import sorted_pairs

Positions = NDArray[np.uint32]
"""Unsigned, which spares the inner loops a test for negative indices."""
Words = NDArray[np.uint64]

WORDS_PER_CALL = 200_000_000
"""Work between returns to Python, where Ctrl-C is noticed."""
_WIDTH = 8
"""Words for each group in a pass for busy members: one line of the processor's cache."""
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")


def projected_degrees(
    members: NDArray[np.int32], groups: NDArray[np.int32], n_members: int
) -> NDArray[np.int32]:
    """For each member, how many others share a group with it. Edges may repeat."""
    sizes = np.bincount(groups)
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)]
    ranks = np.full(sizes.size, order.size, np.int32)
    ranks[order] = np.arange(order.size)
    pairs = sorted_pairs(ranks[groups], members)[: sizes[order].sum()]
    room = np.bincount(members, minlength=n_members)
    # Here a member's own cost passes its share of a pass over the edges.
    is_busy = room > max(math.isqrt(pairs.size // 120), 8)

    # Each member's groups, largest first, lie in `lists` from its start to its end.
    spans = np.repeat((np.cumsum(room) - room).astype(np.uint32)[:, None], 2, axis=1)
    lists = np.empty(members.size, np.uint32)
    entries = np.empty((pairs.size, 3), np.uint32)
    offsets = np.zeros(order.size + 1, np.int64)
    _index(pairs, is_busy, spans, lists, entries, offsets)
    del pairs

    degrees = np.zeros(n_members, np.int32)
    largest = int(sizes.max(initial=0))
    # A group of rank r has at most edges / r members, so its r bitmaps fit in this.
    table = np.zeros(members.size // 64 + order.size + 1, np.uint64)
    union, marks = np.zeros(largest // 64 + 1, np.uint64), np.zeros(order.size, np.uint64)
    fresh = np.empty(offsets[-1], np.int32)
    twins = _twins(entries, offsets[: np.count_nonzero(sizes > 256) + 1], n_members)
    group = 0
    while group < order.size:
        group = _count_fresh(
            group, WORDS_PER_CALL, offsets, entries, twins, lists, table, union, marks, fresh
        )
    np.add.at(degrees, entries[: fresh.size, 0], fresh)
    del entries, fresh
    _add_busy(degrees, is_busy, spans, lists, order.size)
    return degrees


def _add_busy(
    degrees: NDArray[np.int32],
    is_busy: NDArray[np.bool_],
    spans: Positions,
    lists: Positions,
    n: int,
) -> None:
    """Count every pair that has a busy member, among ``n`` groups."""
    busy = np.flatnonzero(is_busy & (spans[:, 0] < spans[:, 1]))
    words = np.zeros((n + 1) * _WIDTH, np.uint64)
    table = words[-words.ctypes.data % 64 // 8 :][: n * _WIDTH].reshape(n, _WIDTH)  # Aligned.
    for start in range(0, busy.size, 64 * _WIDTH):
        chosen = busy[start : start + 64 * _WIDTH]
        tally = np.zeros((_WIDTH, 8, 256), np.int32)
        _meet_busy(chosen, is_busy, spans, lists, table, degrees, tally)
        degrees[chosen] = (tally @ _BITS).ravel()[: chosen.size] - 1


@kernel
def _index(
    pairs: Ints,
    is_busy: NDArray[np.bool_],
    spans: Positions,
    lists: Positions,
    entries: Positions,
    offsets: Ints,
) -> None:
    """List each member's groups, and each group's members that are not busy.

    An entry is such a member, and the start and end in ``lists`` of its earlier groups.
    """
    n_entries, previous = 0, -1
    for pair in pairs:
        if pair == previous:
            continue
        group, member, previous = pair >> 32, np.uint32(pair), pair
        end = spans[member, 1]
        lists[end], spans[member, 1] = group, end + 1
        entries[n_entries, 0], entries[n_entries, 1] = member, spans[member, 0]
        entries[n_entries, 2] = end
        n_entries += not is_busy[member]
        offsets[group + 1] = n_entries


def _twins(entries: Positions, offsets: Ints, n_members: int) -> Ints:
    """For each entry of these groups, the first in its group with the same earlier groups."""
    twins = np.empty(offsets[-1], np.int64)
    _match(entries, offsets, np.zeros(n_members, np.int64), np.full(twins.size + 1, -1), twins)
    return twins


@kernel
def _match(entries: Positions, offsets: Ints, histories: Ints, firsts: Ints, twins: Ints) -> None:
    """Members have one history if their last entries were twins."""
    for group in range(offsets.size - 1):
        for at in range(offsets[group], offsets[group + 1]):
            history = histories[entries[at, 0]]
            if firsts[history] < offsets[group]:
                firsts[history] = at
            twins[at] = firsts[history]
            histories[entries[at, 0]] = twins[at] + 1


@inner_kernel
def _count_bits(word: np.uint64) -> int:
    """The compiler turns this idiom into the processor's own instruction."""
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    total: Any = np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56))
    return total


@kernel
def _count_fresh(
    group: int,
    budget: int,
    offsets: Ints,
    entries: Positions,
    twins: Ints,
    lists: Positions,
    table: Words,
    union: Words,
    marks: Words,
    fresh: NDArray[np.int32],
) -> int:
    """For each entry, the members that it meets first in this group. Return the next group."""
    fetched = offsets[group]
    while group < offsets.size - 1 and budget > 0:
        first, last = offsets[group], offsets[group + 1]
        if fetched < last:  # A loop with no branches waits for many reads from memory at once.
            for at in range(fetched, min(last + 256, fresh.size)):
                fresh[at] = lists[entries[at, 1]] ^ lists[entries[at, 2]]
            fetched = min(last + 256, fresh.size)
        if last - first <= 32:
            _in_small_group(first, last, np.uint64(group << 32), entries, lists, marks, fresh)
        else:
            _in_large_group(first, last, entries, twins, lists, table, union, fresh)
        budget -= (last - first) * (100 + (last - first) // 16)
        group += 1
    return group


@inner_kernel
def _in_small_group(
    first: int,
    last: int,
    stamp: np.uint64,
    entries: Positions,
    lists: Positions,
    marks: Words,
    fresh: NDArray[np.int32],
) -> None:
    """A bitmap is half a word. The other half is a rising ``stamp``, which saves clearing it."""
    for at in range(first, last):
        met, bit = stamp, np.uint64(1 << (at - first))
        for place in range(np.uint64(entries[at, 1]), np.uint64(entries[at, 2])):
            shared = max(marks[lists[place]], stamp)
            marks[lists[place]] = shared | bit
            met |= shared
        met ^= stamp
        fresh[at] = last - first - 1 - _count_bits(met)
        while met:
            rest = met & (met - np.uint64(1))
            fresh[first + _count_bits((met ^ rest) - np.uint64(1))] -= 1
            met = rest


@inner_kernel
def _in_large_group(
    first: int,
    last: int,
    entries: Positions,
    twins: Ints,
    lists: Positions,
    table: Words,
    union: Words,
    fresh: NDArray[np.int32],
) -> None:
    size, width = last - first, np.uint64((last - first + 63) // 64)
    for at in range(first, last):
        own, bit = np.uint64((at - first) >> 6), np.uint64(1 << ((at - first) & 63))
        for place in range(np.uint64(entries[at, 1]), np.uint64(entries[at, 2])):
            table[lists[place] * width + own] |= bit
    for at in range(first, last):
        start, end, known = np.uint64(entries[at, 1]), np.uint64(entries[at, 2]), 0
        if start == end:
            known = 1
        elif at < twins.size and twins[at] != at:
            known = size - fresh[twins[at]]
        elif width < 8:
            for word in range(width):
                met = np.uint64(0)
                for place in range(start, end):
                    met |= table[lists[place] * width + word]
                known += _count_bits(met)
        else:  # The same, in the order that suits vector instructions.
            for place in range(start, end):
                row = lists[place] * width
                for word in range(width):
                    union[word] |= table[row + word]
            for word in range(width):
                known += _count_bits(union[word])
                union[word] = 0
        fresh[at] = size - known
    for at in range(first, last):
        own = np.uint64((at - first) >> 6)
        for place in range(np.uint64(entries[at, 1]), np.uint64(entries[at, 2])):
            table[lists[place] * width + own] = 0


@kernel
def _meet_busy(
    chosen: Ints,
    is_busy: NDArray[np.bool_],
    spans: Positions,
    lists: Positions,
    table: Words,
    degrees: NDArray[np.int32],
    tally: NDArray[np.int32],
) -> None:
    """Add the ``chosen`` to their neighbours' degrees, and tally each byte of who met them."""
    for at, member in enumerate(chosen):
        for place in range(spans[member, 0], spans[member, 1]):
            table[lists[place], at >> 6] |= np.uint64(1 << (at & 63))
    for member in range(degrees.size):
        n_met = 0
        a = b = c = d = e = f = g = h = np.uint64(0)  # Named, they stay in registers.
        start, end = np.uint64(spans[member, 0]), np.uint64(spans[member, 1])
        for place in range(start, end):  # So short a loop waits for many rows at once.
            a |= table[lists[place], 0]
        for place in range(start, end):
            row = table[lists[place]]
            b, c, d = b | row[1], c | row[2], d | row[3]
            e, f, g, h = e | row[4], f | row[5], g | row[6], h | row[7]
        union = a, b, c, d, e, f, g, h
        for word in range(np.uint64((chosen.size + 63) // 64)):
            met = union[word]
            n_met += _count_bits(met)
            for byte in range(np.uint64(8)):
                tally[word, byte, np.uint8(met >> (np.uint64(8) * byte))] += 1
        if not is_busy[member]:
            degrees[member] += n_met
    for at, member in enumerate(chosen):
        for place in range(spans[member, 0], spans[member, 1]):
            table[lists[place], at >> 6] = 0
