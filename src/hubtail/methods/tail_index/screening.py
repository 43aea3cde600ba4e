"""Telling cheaply that a retry of the double bootstrap will fail.

A sketch follows an attempt's own resamples at about the square root of the cost. It only ever
skips an attempt. The k that is reported always comes from a full search.
"""

import numpy as np

from hubtail.methods.tail_index.estimators import ByTailSize
from hubtail.methods.tail_index.resampling import FIRST_BLOCK, Resampler

SKETCH_ERROR = 0.005
"""The relative error allowed for between edges, besides 1/sqrt(k) for the curve's own roughness."""


def sure_to_fail(
    larger: Resampler, smaller: Resampler, attempt: int, name: str, lowest: int
) -> bool:
    """Whether this attempt's best k is clearly higher in the smaller resamples than the larger."""
    exact_to = 0
    for _ in range(2):
        if 2 * max(exact_to, FIRST_BLOCK) > smaller.highest_k:
            break  # The full search costs little more.
        first = plausible_range(larger.sketch(attempt, name, exact_to), lowest)
        second = plausible_range(smaller.sketch(attempt, name, exact_to), lowest)
        if first is None or second is None or second[1] <= first[0]:
            break
        if second[0] > first[1]:
            return True
        # The doubt lies where the ranges overlap: look there, and a little beyond, in full.
        exact_to = min(max(first[1], second[1]), first[1] * 3 // 2)
    return False


def plausible_range(sketch: ByTailSize, lowest: int) -> tuple[int, int] | None:
    """Bounds on the k, from ``lowest`` up, at which the full error curve is least."""
    start = max(int(np.searchsorted(sketch.k, lowest, side="right")) - 1, 0)
    k, error = sketch.k[start:], sketch.value[start:]
    if not np.isfinite(error[k >= lowest]).any():
        return None
    rough = np.diff(k, append=k[-1] + 2) > 1
    # A valley's floor lies between edges: a parabola through three of them finds it.
    valleys = 1 + np.flatnonzero(rough[:-2] & (error[1:-1] < np.minimum(error[:-2], error[2:])))
    left, right = error[valleys - 1] - error[valleys], error[valleys + 1] - error[valleys]
    dip = np.zeros(k.size)
    dip[valleys] = (left - right) * ((left - right) / (8 * (left + right)))
    doubt = rough * (SKETCH_ERROR + 1 / np.sqrt(k)) * error
    best = np.nanmin((error + doubt)[k >= lowest])
    rivals = np.flatnonzero(error - doubt - 1.5 * dip <= best)
    first, last = rivals[0], rivals[-1]
    below, above = max(first - rough[first], 0), min(last + rough[last], k.size - 1)
    return max(int(k[below]), lowest), int(k[above])
