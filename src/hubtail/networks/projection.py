"""Degrees in a one-mode projection, counted without building it.

Call the nodes of the projected side *members*, and those of the other side *groups*. A member's
degree is the size of the union of its groups, less itself. Visiting every pair in a group would
cost the square of the group's size, so two things are shared instead:

- Each member's groups, largest first, spell a path in a trie. A walk of the trie adds and removes
  one group at a time, so members that begin with the same large groups pay for them once.
- A group is held as the non-empty 64-bit words of its membership bitmap.

Memory is proportional to the number of edges.
"""

import numpy as np
from numpy.typing import NDArray

from hubtail.compiled import kernel
from hubtail.networks.simple_graph import sorted_pairs

WORDS_PER_CALL = 50_000_000
"""Work between returns to Python, where Ctrl-C is noticed."""
# The columns of the trie. Row 0 is the root, so 0 also stands for "no child" and "no sibling".
GROUP, PARENT, CHILD, SIBLING, COVERED = range(5)


def projected_degrees(
    members: NDArray[np.int32], groups: NDArray[np.int32], n_members: int
) -> NDArray[np.int32]:
    """For each member, how many others share a group with it. Edges may repeat."""
    pairs = sorted_pairs(groups, members)
    sizes = np.bincount(groups)
    ends = np.cumsum(sizes)
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)]
    capacity = int(sizes[order].sum())
    trie = np.zeros((capacity + 1, 5), dtype=np.int32)
    places = np.zeros(n_members, dtype=np.int32)
    offsets = np.zeros(order.size + 1, dtype=np.int64)
    words = np.empty(capacity, dtype=np.uint32)
    masks = np.empty(capacity, dtype=np.uint64)
    _index_groups(pairs, (ends - sizes)[order], ends[order], trie, places, offsets, words, masks)
    del pairs

    union = np.zeros(n_members // 64 + 1, dtype=np.uint64)
    added = np.empty(offsets[-1], dtype=np.uint64)
    node = int(trie[0, CHILD])
    while node:
        node = _walk(node, WORDS_PER_CALL, trie, offsets, words, masks, union, added)
    return np.maximum(trie[places, COVERED] - 1, 0)


@kernel
def _index_groups(
    pairs: NDArray[np.int64],
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    trie: NDArray[np.int32],
    places: NDArray[np.int32],
    offsets: NDArray[np.int64],
    words: NDArray[np.uint32],
    masks: NDArray[np.uint64],
) -> None:
    """Write each group's bitmap, and move each of its members one step down the trie."""
    n_rows = n_words = 0
    for group in range(starts.size):
        previous = -1
        for at in range(starts[group], ends[group]):
            member = pairs[at] & 0xFFFFFFFF
            if member == previous:
                continue
            if member >> 6 != previous >> 6:
                words[n_words] = member >> 6
                masks[n_words] = 0
                n_words += 1
            masks[n_words - 1] |= np.uint64(1 << (member & 63))
            previous = member

            parent = places[member]
            newest = trie[parent, CHILD]
            if newest == 0 or trie[newest, GROUP] != group:
                n_rows += 1
                trie[n_rows, GROUP] = group
                trie[n_rows, PARENT] = parent
                trie[n_rows, SIBLING] = newest
                trie[parent, CHILD] = n_rows
            places[member] = trie[parent, CHILD]
        offsets[group + 1] = n_words


@kernel
def _count_bits(word: np.uint64) -> np.int64:
    """The compiler turns this idiom into the processor's own instruction."""
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56))


@kernel
def _walk(
    node: int,
    budget: int,
    trie: NDArray[np.int32],
    offsets: NDArray[np.int64],
    words: NDArray[np.uint32],
    masks: NDArray[np.uint64],
    union: NDArray[np.uint64],
    added: NDArray[np.uint64],
) -> int:
    """Fill in how many members each path covers. Return the node to resume from, or 0 when done."""
    while node and budget > 0:
        group = trie[node, GROUP]
        budget -= offsets[group + 1] - offsets[group]
        # Unsigned positions spare the inner loops a test for negative indices.
        span = range(np.uint64(offsets[group]), np.uint64(offsets[group + 1]))
        covered = np.int64(trie[trie[node, PARENT], COVERED])
        if trie[node, CHILD]:
            for at in span:
                fresh = masks[at] & ~union[words[at]]
                union[words[at]] |= fresh
                added[at] = fresh
                covered += _count_bits(fresh)
            trie[node, COVERED] = covered
            node = trie[node, CHILD]
            continue
        for at in span:
            covered += _count_bits(masks[at] & ~union[words[at]])
        trie[node, COVERED] = covered
        while node and not trie[node, SIBLING]:
            node = trie[node, PARENT]
            if node:
                group = trie[node, GROUP]
                for at in range(np.uint64(offsets[group]), np.uint64(offsets[group + 1])):
                    union[words[at]] ^= added[at]
        node = trie[node, SIBLING]
    return node
