"""A sample as points on logarithmic axes. Shares are of all its values, zeros included."""

import math

import numpy as np

from hubtail.arrays import Floats
from hubtail.sample import BinnedSample, Sample

MOST_POINTS = 400
_BINS_PER_DECADE, _FEWEST_BINS, _MOST_BINS = 6, 12, 60


def ccdf(sample: Sample, most: int = MOST_POINTS) -> tuple[Floats, Floats]:
    """P(X >= x) at each positive value or, if there are too many, at ``most`` of them.

    Those are spread evenly along the curve as it is drawn, so that the extremes all remain.
    """
    values, counts = sample.positive()
    shares = np.cumsum(counts[::-1])[::-1] / sample.n
    if values.size <= most:
        return values, shares
    way = _progress(values) + _progress(1 / shares)
    kept = np.unique(way.searchsorted(np.linspace(0, way[-1], most)))
    return values[kept], shares[kept]


def log_binned(
    sample: Sample, discrete: bool, start: float | None = None, stop: float = math.inf
) -> tuple[Floats, Floats]:
    """The centre and the density of each bin that is not empty.

    No bin straddles an end of the tail. A discrete bin's width is the number of integers in it.
    A binned sample keeps its own bins, but for any that starts at zero or has no end.
    """
    if isinstance(sample, BinnedSample):
        starts, ends = sample.edges[:-1], sample.edges[1:]
        shown = (starts > 0) & (ends < math.inf) & (sample.bin_counts > 0)
        starts, ends, shares = starts[shown], ends[shown], sample.bin_counts[shown] / sample.n
        return np.sqrt(starts) * np.sqrt(ends - discrete), shares / (ends - starts)
    values, counts = sample.positive()
    anchor = math.log10(start or values[0])
    low, high = math.log10(values[0]) - anchor, math.log10(values[-1]) - anchor
    decades = (high - low) or 1.0
    step = decades / min(max(_BINS_PER_DECADE * decades, _FEWEST_BINS), _MOST_BINS)
    # The last edge is half a bin or more past the largest value.
    steps = np.arange(math.floor(low / step) + 1, math.floor(high / step + 0.5) + 2)
    edges = np.where(steps == 0, start or values[0], 10 ** (anchor + step * steps))
    if stop < values[-1]:
        edges = edges[np.abs(np.log10(edges / stop)) > step / 2]
    if stop < math.inf:
        end = stop + 1 if discrete else np.nextafter(stop, math.inf)
        edges = np.append(edges, [end, start or values[0]])
    edges = np.append(edges[edges > values[0]], values[0])
    edges = np.unique(np.ceil(edges) if discrete else edges)
    tally = np.diff(np.append(0, np.cumsum(counts))[values.searchsorted(edges)])
    centres = np.sqrt(edges[:-1]) * np.sqrt(edges[1:] - discrete)
    if discrete:
        centres = np.where(np.diff(edges) == 1, edges[:-1], centres)
    return centres[tally > 0], (tally / sample.n / np.diff(edges))[tally > 0]


def _progress(ascending: Floats) -> Floats:
    logs = np.log(ascending) - math.log(ascending[0])
    return logs / (logs[-1] or 1.0)
