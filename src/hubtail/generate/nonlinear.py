"""Growing networks in which degree, a fixed attractiveness, or both decide who gains links."""

import numpy as np
from numpy.typing import NDArray

from hubtail.compiled import allocating_kernel, kernel
from hubtail.errors import checks_option_names
from hubtail.generate.grown import checked_sizes
from hubtail.generate.options import generated, number_between
from hubtail.networks import Network
from hubtail.replicates import Seed, resolve_seed, stream


@checks_option_names
def nonlinear_attachment(
    n: int,
    m: int = 3,
    *,
    beta: float = 1.0,
    offset: float = 1.0,
    sigma: float = 0.0,
    directed: bool = True,
    rng: Seed = None,
) -> Network:
    """A network grown by attachment in proportion to ``(degree + offset) ** beta``.

    Node t arrives at time t and links to ``m`` different older nodes, or to all if there are fewer.

    Parameters
    ----------
    n, m
        The number of nodes, and of edges from each new one.
    beta
        From 0 to 5. Below 1 the tail is a stretched exponential, at 1 a power law, and above 1 a
        few nodes take nearly every link.
    offset
        What is added to each degree, so that a node with none can gain its first.
    sigma
        Above 0, each node's pull is multiplied by a fixed log-normal attractiveness, whose
        logarithm has this standard deviation.
    directed
        Whether in-degree attracts, or degree in an undirected network.
    rng
        A seed.

    Returns
    -------
    Network
        With a time on each edge.

    Examples
    --------
    >>> network = nonlinear_attachment(1000, beta=0.5, rng=1)
    >>> network.n_edges, float(network.times.max())
    (2994, 999.0)
    """
    n, m = checked_sizes(n, m)
    beta = number_between("beta", beta, 0, 5)
    offset = number_between("offset", offset, 1e-9, 1e9)
    sigma = number_between("sigma", sigma, 0, 10)
    seed = resolve_seed(rng)
    generator = stream(seed, "nonlinear-attachment")
    sources = np.repeat(np.arange(n, dtype=np.int32), np.minimum(np.arange(n), m))
    pulls = (np.arange(n + 1) + offset) ** beta
    targets = _attach(sources, generator.lognormal(0, sigma, n), pulls, bool(directed), generator)
    model = (
        f"nonlinear attachment with n = {n}, m = {m}, beta = {beta:g}, offset = {offset:g} and "
        f"sigma = {sigma:g}"
    )
    return generated(sources, targets, n, directed=directed, model=model, seed=seed, grown=True)


@checks_option_names
def fixed_attractiveness(
    n: int, m: int = 3, *, sigma: float = 1.0, directed: bool = True, rng: Seed = None
) -> Network:
    """A growing network whose hubs owe nothing to their degree.

    It is ``nonlinear_attachment`` with ``beta=0``: each node has a log-normal attractiveness
    for life, and new nodes pick their targets in proportion to that alone.

    Parameters
    ----------
    n, m, sigma, directed, rng
        As for ``nonlinear_attachment``.

    Returns
    -------
    Network
        With a time on each edge.

    Examples
    --------
    >>> fixed_attractiveness(1000, rng=1).n_edges
    2994
    """
    return nonlinear_attachment(n, m, beta=0, sigma=sigma, directed=directed, rng=rng)


@allocating_kernel
def _attach(
    sources: NDArray[np.int32],
    attractiveness: NDArray[np.float64],
    pulls: NDArray[np.float64],
    directed: bool,
    generator: np.random.Generator,
) -> NDArray[np.int32]:
    """Draw from a binary tree of sums, whose last half holds the nodes' weights."""
    n = attractiveness.size
    tree, degrees = np.zeros(2 * n), np.zeros(n, np.int32)
    targets = np.empty_like(sources)
    edge = 0
    for node in range(n):
        first = edge
        while edge < sources.size and sources[edge] == node:
            place, at = generator.random() * tree[1], 1
            while at < n:
                at *= 2
                if place >= tree[at] and tree[at + 1] > 0:
                    place -= tree[at]
                    at += 1
            targets[edge] = at - n
            _set_leaf(tree, at, 0.0)  # Until this node has picked all its targets.
            edge += 1
        for target in targets[first:edge]:
            degrees[target] += 1
            _set_leaf(tree, n + target, attractiveness[target] * pulls[degrees[target]])
        degrees[node] = 0 if directed else edge - first
        _set_leaf(tree, n + node, attractiveness[node] * pulls[degrees[node]])
    return targets


@kernel
def _set_leaf(tree: NDArray[np.float64], at: int, weight: float) -> None:
    tree[at] = weight
    while at > 1:
        at //= 2
        tree[at] = tree[2 * at] + tree[2 * at + 1]
