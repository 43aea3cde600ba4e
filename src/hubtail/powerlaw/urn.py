"""Multinomial draws, at a cost that follows the number of cells however many balls there are."""

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.compiled import kernel

HEAVY = 30.0
"""A cell that expects this many balls is cheaper to fill with one binomial than ball by ball."""
_BALLS_AT_ONCE = 30_000
"""Their random numbers stay in the cache, and their memory is reused rather than mapped afresh."""


class Urn:
    """Throws ``n`` balls into cells, with chances in proportion to ``weights``."""

    def __init__(self, n: int, weights: Floats) -> None:
        expected = weights * (n / weights.sum())
        heavy = np.flatnonzero(expected >= HEAVY)
        # NumPy gives each cell its share of what is left, which is precise if the largest is last.
        self._heavy = heavy[expected[heavy].argsort(kind="stable")]
        self._light = np.flatnonzero((expected > 0) & (expected < HEAVY))
        edges = expected[self._light].cumsum()
        in_light = edges[-1] if edges.size else 0.0
        self._n, self._n_cells = n, weights.size
        self._shares = np.append(in_light, expected[self._heavy]) / n
        self._shares /= self._shares.sum()
        # A light cell owns a stretch of a line. The guide names the cell at each whole position.
        length = max(edges.size, min(4 * edges.size + 256, 2**15))
        self._edges = edges / (in_light or 1.0) * length
        self._guide = self._edges.searchsorted(np.arange(length), "right")
        self._throws_at_once = 1 + int(_BALLS_AT_ONCE / (in_light + 1))
        self.cost = weights.size + float(in_light)
        """About how many numbers one throw writes."""

    def draw(self, rng: np.random.Generator, size: int) -> Ints:
        """The counts in each cell, for ``size`` independent throws."""
        groups = rng.multinomial(self._n, self._shares, size)
        counts = np.zeros((size, self._n_cells), np.int64)
        for first in range(0, size, self._throws_at_once):
            part = slice(first, first + self._throws_at_once)
            uniforms = rng.random(groups[part, 0].sum())
            cells = self._guide, self._edges, self._light
            _fill(groups[part], self._heavy, uniforms, *cells, counts[part])
        return counts


@kernel
def _fill(
    groups: Ints,
    heavy: Ints,
    uniforms: Floats,
    guide: Ints,
    edges: Floats,
    light: Ints,
    counts: Ints,
) -> None:
    # Unsigned indices spare a check for negative ones, which would double the time.
    used, one = np.uint64(0), np.uint64(1)
    for throw in range(counts.shape[0]):
        for j in range(heavy.size):
            counts[throw, heavy[j]] = groups[throw, j + 1]
        for _ in range(groups[throw, 0]):
            position = uniforms[used] * guide.size
            used += one
            cell = np.uint64(guide[np.uint64(int(position))])
            cell += np.uint64(edges[cell] <= position)
            while edges[cell] <= position:
                cell += one
            counts[throw, np.uint64(light[cell])] += 1
