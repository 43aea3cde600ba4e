"""Networks that grow one node at a time, and so acquire power-law tails."""

import numpy as np
from numpy.typing import NDArray

from hubtail.compiled import kernel
from hubtail.errors import checks_option_names, whole_number
from hubtail.generate.options import check_edge_count, generated, node_count, number_between
from hubtail.networks import Network
from hubtail.replicates import Seed, resolve_seed, stream


@checks_option_names
def preferential_attachment(n: int, m: int = 3, *, p: float = 2 / 3, rng: Seed = None) -> Network:
    """The directed preferential attachment model of Broido and Clauset's appendix E.

    It starts from ``m + 1`` nodes that all point to each other. Each later node points to ``m``
    different older ones: with probability ``p`` an edge picks its target in proportion to
    in-degree, and otherwise uniformly. An edge that repeats a target is drawn again.
    In-degrees have a power-law tail with exponent ``1 + 1/p``.

    Parameters
    ----------
    n : int
        The number of nodes.
    m : int
        The edges that each new node brings.
    p : float
        The share of edges that are preferential.
    rng : int or numpy.random.Generator, optional
        The seed. Without one, a seed is drawn.

    Returns
    -------
    Network

    Examples
    --------
    >>> network = preferential_attachment(1000, rng=1)
    >>> network.n_nodes, network.sources.size, network.directed
    (1000, 3000, True)
    """
    n, m = checked_sizes(n, m)
    p = number_between("p", p, 0, 1)
    seed = resolve_seed(rng)
    targets = _complete_start(n, m)
    _attach(targets, np.full(n, p), 0, np.zeros(n, np.int32), stream(seed, "attachment"))
    model = f"preferential attachment with n = {n}, m = {m} and p = {p:g}"
    return generated(
        _senders(0, n, m), targets.ravel(), n, directed=True, model=model, seed=seed, grown=True
    )


@checks_option_names
def barabasi_albert(n: int, m: int = 3, *, rng: Seed = None) -> Network:
    """The undirected Barabási–Albert model, whose degrees have a tail with exponent 3.

    It starts from a complete graph on ``m + 1`` nodes. Each later node joins ``m`` different
    older ones, chosen in proportion to degree.

    Parameters
    ----------
    n : int
        The number of nodes.
    m : int
        The edges that each new node brings.
    rng : int or numpy.random.Generator, optional
        The seed. Without one, a seed is drawn.

    Returns
    -------
    Network

    Examples
    --------
    >>> barabasi_albert(1000, rng=1).sources.size
    2994
    """
    n, m = checked_sizes(n, m)
    seed = resolve_seed(rng)
    targets = _complete_start(n, m)
    # A degree is m plus the edges received since the start: a uniform part and a preferential one.
    newcomers = np.maximum(np.arange(n) - (m + 1), 0)
    preferential = newcomers / (2 * newcomers + m + 1)
    _attach(targets, preferential, m + 1, np.zeros(n, np.int32), stream(seed, "barabasi-albert"))
    sources, ends = _senders(0, n, m), targets.ravel()
    once = sources > ends  # The start holds each of its edges in both directions.
    model = f"the Barabási–Albert model with n = {n} and m = {m}"
    return generated(
        sources[once], ends[once], n, directed=False, model=model, seed=seed, grown=True
    )


@checks_option_names
def vertex_copying(n: int, m: int = 3, *, q: float = 0.6, rng: Seed = None) -> Network:
    """The directed vertex copying model of Broido and Clauset's appendix E.

    It starts from ``m + 1`` nodes that all point to each other. Each later node picks an older
    one uniformly, and copies each of its ``m`` targets with probability ``q``. Its other edges go
    to uniformly chosen older nodes to which it does not yet point. In-degrees have a power-law
    tail with exponent ``1 + 1/q``.

    Parameters
    ----------
    n : int
        The number of nodes.
    m : int
        The edges that each new node brings.
    q : float
        The share of edges that are copied.
    rng : int or numpy.random.Generator, optional
        The seed. Without one, a seed is drawn.

    Returns
    -------
    Network

    Examples
    --------
    >>> vertex_copying(1000, rng=1).sources.size
    3000
    """
    n, m = checked_sizes(n, m)
    q = number_between("q", q, 0, 1)
    seed = resolve_seed(rng)
    targets = _complete_start(n, m)
    _copy(targets, q, np.zeros(n, np.int32), stream(seed, "copying"))
    model = f"vertex copying with n = {n}, m = {m} and q = {q:g}"
    return generated(
        _senders(0, n, m), targets.ravel(), n, directed=True, model=model, seed=seed, grown=True
    )


@checks_option_names
def price_network(n: int, w: float, m: int, *, rng: Seed = None) -> Network:
    """The directed de Solla Price model, whose in-degrees have a tail with exponent ``2 + w/m``.

    One node starts alone. Each later node sends ``m`` edges in turn to older nodes, chosen in
    proportion to in-degree plus ``w``. A target may be chosen twice, and both edges are kept.

    Parameters
    ----------
    n : int
        The number of nodes.
    w : float
        What is added to each in-degree.
    m : int
        The edges that each new node brings.
    rng : int or numpy.random.Generator, optional
        The seed. Without one, a seed is drawn.

    Returns
    -------
    Network

    Examples
    --------
    >>> price_network(1000, 1.5, 3, rng=1).sources.size
    2997
    """
    n, m = node_count(n, minimum=2), whole_number("m", m)
    check_edge_count(n * m)
    w = number_between("w", w, 1e-9, 1e9)
    seed = resolve_seed(rng)
    sources = _senders(1, n, m)
    edges = np.arange(sources.size, dtype=np.int32)
    # Each edge lands on a line that holds a unit for every earlier edge, then w for every node.
    place = stream(seed, "price-network").random(edges.size) * (edges + w * sources)
    uniform = np.clip((place - edges) / w, 0, sources - 1).astype(np.int32)
    copied = np.minimum(place, edges).astype(np.int32)
    while not np.array_equal(further := copied[copied], copied):
        copied = further
    model = f"the de Solla Price model with n = {n}, w = {w:g} and m = {m}"
    return generated(sources, uniform[copied], n, directed=True, model=model, seed=seed, grown=True)


def checked_sizes(n: int, m: int) -> tuple[int, int]:
    m = whole_number("m", m)
    n = node_count(n, minimum=m + 1)
    check_edge_count(n * m)
    return n, m


def _senders(first: int, n: int, m: int) -> NDArray[np.int32]:
    return np.repeat(np.arange(first, n, dtype=np.int32), m)


def _complete_start(n: int, m: int) -> NDArray[np.int32]:
    """A row of targets for each node, filled in for the first ``m + 1``."""
    targets = np.empty((n, m), np.int32)
    targets[: m + 1] = (np.arange(m + 1)[:, None] + np.arange(1, m + 1)) % (m + 1)
    return targets


@kernel
def _attach(
    targets: NDArray[np.int32],
    preferential: NDArray[np.float64],
    first_counted: int,
    last_sender: NDArray[np.int32],
    generator: np.random.Generator,
) -> None:
    """The target of a random edge, sent by node ``first_counted`` or later, is preferential."""
    n, m = targets.shape
    for node in range(m + 1, n):
        sent = 0
        while sent < m:
            if generator.random() < preferential[node]:
                sender = first_counted + int(generator.random() * (node - first_counted))
                target = targets[sender, int(generator.random() * m)]
            else:
                target = int(generator.random() * node)
            if last_sender[target] != node:
                last_sender[target] = node
                targets[node, sent] = target
                sent += 1


@kernel
def _copy(
    targets: NDArray[np.int32],
    q: float,
    last_sender: NDArray[np.int32],
    generator: np.random.Generator,
) -> None:
    n, m = targets.shape
    for node in range(m + 1, n):
        model = int(generator.random() * node)
        sent = offered = 0
        while sent < m:
            if offered < m:
                target = targets[model, offered]
                offered += 1
                if generator.random() >= q:
                    continue
            else:
                target = int(generator.random() * node)
            if last_sender[target] != node:
                last_sender[target] = node
                targets[node, sent] = target
                sent += 1
