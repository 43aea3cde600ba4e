import math

import numpy as np

from hubtail.powerlaw.laws import Tail


def tail_of(data, xmin=None, xmax=math.inf, *, discrete=True):
    """A tail from a list of values, or from a dict of value -> count."""
    if isinstance(data, dict):
        values, counts = np.array(list(data), float), np.array(list(data.values()))
    else:
        values, counts = np.unique(np.asarray(data, float), return_counts=True)
    return Tail(values, counts, float(xmin or values[0]), float(xmax), discrete)
