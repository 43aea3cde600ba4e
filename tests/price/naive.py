"""Slow and obvious twins, written from the definitions. They import nothing from hubtail."""

import numpy as np
from numba import njit
from scipy.optimize import minimize_scalar
from scipy.special import gammaln


@njit(cache=True)
def grow_edge_by_edge(n, w, m, seed):
    """Every node's in-degree. Copying a random edge's target picks a node by its in-degree."""
    np.random.seed(seed)  # noqa: NPY002 (Numba's own generator, not NumPy's global one)
    targets = np.empty((n - 1) * m, np.int32)
    for edge in range(targets.size):
        older_nodes = edge // m + 1
        ticket = np.random.random() * (edge + w * older_nodes)  # noqa: NPY002
        if ticket < edge:
            targets[edge] = targets[int(ticket)]
        else:
            targets[edge] = min(int((ticket - edge) / w), older_nodes - 1)
    degrees = np.zeros(n, np.int64)
    for target in targets:
        degrees[target] += 1
    return degrees


def log_weight(degrees, w, m):
    """The paper's formula for P(D = d), with its normalising constant."""
    constant = np.log(1 + w / m) + gammaln(1 + w + w / m) - gammaln(w)
    return constant + gammaln(degrees + w) - gammaln(degrees + 2 + w + w / m)


def survival(degrees, w, m, cutoff):
    """P(D >= d | D >= cutoff), as the product of the chances of passing each degree."""
    passed = np.arange(cutoff, np.max(degrees))
    chances = np.append(1.0, (passed + w) / (passed + w + 1 + w / m))
    return np.cumprod(chances)[np.asarray(degrees) - cutoff]


def loglik(values, counts, w, m, cutoff):
    log_first = np.log((1 + w / m) / (cutoff + w + 1 + w / m))
    return counts @ (log_weight(values, w, m) - log_weight(cutoff, w, m) + log_first)


def best_loglik(values, counts, cutoff, ms):
    """The paper's profile search: the best w for each m in turn."""

    def best_for(m):
        def loss(log_w):
            return -loglik(values, counts, np.exp(log_w), m, cutoff)

        bounds = np.log([1e-3, 1e4])
        return -min(minimize_scalar(loss, bounds=bounds).fun, *map(loss, bounds))

    return max(map(best_for, ms))


def residuals(tail, at, w, m, cutoff):
    observed = (tail[:, None] >= at).mean(axis=0)
    return np.sqrt(tail.size) * (observed - survival(at, w, m, cutoff))
