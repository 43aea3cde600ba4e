"""Growing networks made the slow, obvious way. Only ``network_of`` uses hubtail."""

import numpy as np
from numba import njit

from hubtail import Network

BLOCK = 256
"""A draw picks a block of nodes and then a node, since one long running sum is slow."""
FITNESS_LAWS = {
    "equal": lambda rng, n: np.ones(n),
    "log-normal 0.5": lambda rng, n: rng.lognormal(0, 0.5, n),
    "log-normal 1": lambda rng, n: rng.lognormal(0, 1, n),
    "log-normal 2": lambda rng, n: rng.lognormal(0, 2, n),
    "exponential": lambda rng, n: rng.exponential(1, n),
    "uniform": lambda rng, n: rng.random(n),
    "Pareto": lambda rng, n: 1 + rng.pareto(1.5, n),
    "two kinds": lambda rng, n: np.where(rng.random(n) < 0.1, 10.0, 1.0),
    "order alone": lambda rng, n: 1 / np.sqrt(np.arange(1, n + 1)),
    "first movers": lambda rng, n: rng.lognormal(0, 1, n) / np.sqrt(np.arange(1, n + 1)),
}
AGEING_LAWS = {
    "none": lambda age, n: np.ones(n),
    "slow exponential": lambda age, n: np.exp(-age / n),
    "exponential": lambda age, n: np.exp(-4 * age / n),
    "fast exponential": lambda age, n: np.exp(-30 * age / n),
    "slow power": lambda age, n: (1 + age) ** -0.4,
    "power": lambda age, n: 1 / (1 + age),
}


def grow(
    rng,
    n,
    *,
    beta,
    m=3,
    offset=1.0,
    directed=True,
    fitness="equal",
    ageing="none",
    bursts=0.0,
    clump=1,
):
    """Rows of source, target and time. Node t arrives at time t, and picks m different elders.

    It weighs each by fitness * ageing * (degree + offset)^beta. With probability ``bursts`` a link
    goes instead to the target of one of the last 30 links. Nodes arrive ``clump`` at a time, and
    those of one clump all pick the same targets.
    """
    by_degree = (np.arange(n + m) + offset) ** beta
    by_age = AGEING_LAWS[ageing](np.arange(n), n)
    return _grow(rng, m, directed, FITNESS_LAWS[fitness](rng, n), by_degree, by_age, bursts, clump)


@njit(cache=True)
def _grow(rng, m, directed, fitness, by_degree, by_age, bursts, clump):
    n = fitness.size
    rows, count = np.empty((n * m, 3), np.int64), 0
    degrees, pulls, youth = np.zeros(n, np.int64), fitness * by_degree[0], by_age[::-1].copy()
    for new in range(1, n - clump + 1, clump):
        elders, fading = pulls[:new], youth[n - 1 - new : n - 1]
        running = np.cumsum(_block_sums(elders, fading))
        first = count
        while count - first < clump * min(m, new):
            if first >= 30 and rng.random() < bursts:
                target = rows[first - 1 - rng.integers(0, 30), 1]
            else:
                start = BLOCK * _pick(rng, running)
                weights = elders[start : start + BLOCK] * fading[start : start + BLOCK]
                target = start + _pick(rng, np.cumsum(weights))
            if target not in rows[first:count, 1]:
                for source in range(new, new + clump):
                    rows[count] = source, target, new
                    degrees[target] += 1
                    degrees[source] += not directed
                    count += 1
        for node in rows[first:count, :2].ravel():
            pulls[node] = fitness[node] * by_degree[degrees[node]]
    return rows[:count]


@njit(cache=True, fastmath=True)
def _block_sums(first, second):
    sums = np.empty((first.size + BLOCK - 1) // BLOCK)
    for block in range(sums.size):
        x, y, total = first[BLOCK * block :], second[BLOCK * block :], 0.0
        for i in range(min(BLOCK, x.size)):
            total += x[i] * y[i]
        sums[block] = total
    return sums


@njit(cache=True)
def _pick(rng, running):
    return np.searchsorted(running, rng.random() * running[-1])


def network_of(rows, directed=True):
    return Network.from_edges(rows[:, :2], directed=directed, times=rows[:, 2])


def reveal(rng, n, *, fitness, m=3, present=1.0):
    """Both ends of each link are picked by fitness alone, so a node is unseen until it is picked.

    The share ``present`` of the nodes exists from the start, and the rest arrive at a steady rate.
    """
    running = np.cumsum(FITNESS_LAWS[fitness](rng, n))
    existing = np.linspace(max(present * n, 5), n, n * m).astype(int)
    ends = np.searchsorted(running, rng.random((2, n * m)) * running[existing - 1])
    return np.column_stack([*ends, np.arange(n * m)])
