"""The conclusion for a network as it accumulates."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.conclusion import conclude
from hubtail.errors import OptionError
from hubtail.formats import cut
from hubtail.sample import Sample
from hubtail.studies.columns import CONCLUSION_COLUMNS, conclusion_row
from hubtail.studies.growth.history import History, Links

SNAPSHOTS = 20
MOST_SNAPSHOTS = 1000
_SMALLEST_SHARE = 0.01
_FEWEST_LINKS = 100


def snapshot_steps(links: Links, window: Any) -> NDArray[np.intp]:
    """The step after each snapshot: at evenly multiplying sizes, or at the end of each window."""
    if window is None:
        total = len(links.ends)
        smallest = min(max(_SMALLEST_SHARE * total, _FEWEST_LINKS), total)
        sizes = np.geomspace(smallest, total, SNAPSHOTS).round().astype(np.int64)
        return np.unique(np.searchsorted(links.starts, sizes))
    windows, names, _ = cut(links.times, window)
    if len(names) > MOST_SNAPSHOTS:
        raise OptionError(
            f"The window {window} gives {len(names):,} snapshots, and the limit is "
            f"{MOST_SNAPSHOTS:,}. Pass a longer one."
        )
    return np.searchsorted(windows, np.arange(len(names)), side="right")


def take_snapshots(links: Links, history: History, steps: NDArray[np.intp]) -> pl.DataFrame:
    rows = []
    for degrees in history.degrees_before(steps):
        counts = np.bincount(degrees)
        values = np.flatnonzero(counts)
        rows.append(conclusion_row(conclude(Sample.from_counts(values, counts[values]))))
    sizes = {
        "time": links.times[steps - 1],
        "n_nodes": history.born_before[steps].astype(np.int64),
        "n_edges": links.starts[steps],
    }
    return pl.DataFrame(sizes).hstack(pl.DataFrame(rows, schema=CONCLUSION_COLUMNS))
