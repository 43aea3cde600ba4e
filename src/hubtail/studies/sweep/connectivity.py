"""Each gene's sum of similarity^power over the other genes, a tile of pairs at a time."""

from collections.abc import Callable, Sequence

import numpy as np

from hubtail.arrays import Floats
from hubtail.replicates import ordered_map

Correlations = Callable[[slice, slice], Floats]
"""Gives a new tile of the matrix, with NaN where r is not known."""

FEWEST_SHARED = 3
"""Any two points lie on a line."""
_TILE = 192
"""Genes. A few tiles fit in the processor's cache."""


def connectivities(
    correlations: Correlations, n_genes: int, powers: Sequence[float], signed: bool, workers: int
) -> Floats:
    """A row for each of the ascending ``powers``. A pair whose r is not known adds nothing."""
    steps = np.diff(powers, prepend=0).tolist()
    blocks = [slice(start, start + _TILE) for start in range(0, n_genes, _TILE)]

    def strip(index: int) -> Floats:
        """What the pairs of one block with itself and the later ones add to each gene."""
        rows, sums = blocks[index], np.zeros((len(steps), n_genes))
        for columns in blocks[index:]:
            tile = correlations(rows, columns)
            similarity = (1 + tile) / 2 if signed else np.abs(tile)
            np.fmax(similarity, 0, out=similarity)  # NaN becomes 0.
            if columns is rows:
                similarity = np.triu(similarity, 1)
            factors = {step: similarity**step for step in set(steps)}
            adjacency = np.ones_like(similarity)
            down, across = np.ones(len(tile)), np.ones(tile.shape[1])
            for at, step in enumerate(steps):
                adjacency *= factors[step]
                sums[at, rows] += adjacency @ across
                sums[at, columns] += down @ adjacency
        return sums

    strips = ordered_map(strip, range(len(blocks)), label="blocks of genes", workers=workers)
    return sum(strips, np.zeros((len(steps), n_genes)))


def pearson(expression: Floats) -> Correlations:
    """Pearson's r between rows, each pair over the samples that both have.

    It is quickest if the rows with gaps come last.
    """
    gaps = np.isnan(expression)
    scores = expression / np.nanmax(np.abs(expression), axis=1, keepdims=True)  # Cannot overflow.
    scores = np.where(gaps, 0, scores - np.nanmean(scores, axis=1, keepdims=True))
    scores /= np.linalg.norm(scores, axis=1, keepdims=True)
    holes, n_known = gaps.astype(np.float64), (~gaps).sum(axis=1)

    def lost(genes: slice, others: slice) -> tuple[Floats, Floats]:
        """The sum and the sum of squares of each gene's scores in each other gene's gaps."""
        where = gaps[others].any(axis=0)
        own, theirs = scores[genes, where], holes[others, where].T
        return own @ theirs, own**2 @ theirs

    def tile(rows: slice, columns: slice) -> Floats:
        products = scores[rows] @ scores[columns].T
        if not (gaps[rows].any() or gaps[columns].any()):
            return products
        both = gaps[rows].any(axis=0) & gaps[columns].any(axis=0)
        shared = holes[rows, both] @ holes[columns, both].T
        shared += n_known[rows, None] + (n_known[columns] - gaps.shape[1])
        shared[shared < FEWEST_SHARED] = np.nan
        (x, xx), (y, yy) = lost(rows, columns), (each.T for each in lost(columns, rows))
        spreads = 1 - xx - x * x / shared, 1 - yy - y * y / shared
        for spread in spreads:
            spread[spread < 1e-12] = np.nan  # Constant over the samples that they share.
        return (products - x * y / shared) / np.sqrt(spreads[0] * spreads[1])

    return tile
