"""Undirected networks whose edges are all placed at once, at random."""

from collections.abc import Iterator, ValuesView
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.errors import InputError, OptionError, checks_option_names
from hubtail.generate.options import check_edge_count, generated, node_count, number_between
from hubtail.networks import Network
from hubtail.replicates import Seed, resolve_seed, stream
from hubtail.sample import Sample, as_sample

_DENSE = 0.04
_PAIRS_IN_A_BLOCK = 2**22


@checks_option_names
def erdos_renyi(n: int, mean_degree: float = 6, *, rng: Seed = None) -> Network:
    """The Erdős–Rényi random graph, whose degrees are binomial and so have a thin tail.

    Each pair of nodes is joined independently, with probability ``mean_degree / (n - 1)``.

    Parameters
    ----------
    n : int
        The number of nodes.
    mean_degree : float
        The expected degree of a node.
    rng : int or numpy.random.Generator, optional
        The seed. Without one, a seed is drawn.

    Returns
    -------
    Network

    Examples
    --------
    >>> erdos_renyi(5, mean_degree=4, rng=1).sources.size
    10
    """
    n = node_count(n, minimum=2)
    mean_degree = number_between("mean_degree", mean_degree, 0, n - 1)
    check_edge_count(n * mean_degree / 2)
    seed = resolve_seed(rng)
    generator = stream(seed, "erdos-renyi")
    pairs = n * (n - 1) // 2
    chance = mean_degree / (n - 1)
    # To choose over a twentieth of a range, NumPy lists all of it: so split a dense graph's.
    block = _PAIRS_IN_A_BLOCK if chance > _DENSE else pairs
    chosen = []
    for first in range(0, pairs, block):
        size = min(block, pairs - first)
        edges = generator.binomial(size, chance)
        chosen.append(first + generator.choice(size, edges, replace=False, shuffle=False))
    # With the nodes on a circle, pairs are numbered by their distance and then their first node.
    gaps, sources = np.divmod(np.concatenate(chosen), n)
    model = f"the Erdős–Rényi model with n = {n} and mean degree {mean_degree:g}"
    return generated(sources, (sources + gaps + 1) % n, n, directed=False, model=model, seed=seed)


@checks_option_names
def configuration_model(degrees: Any, *, n: int | None = None, rng: Seed = None) -> Network:
    """A network with the given degrees, whose edge ends are paired uniformly at random.

    ``degrees`` is an array with one degree for each node, a ``Sample``, or a law with a
    SciPy-style ``rvs`` method. A law needs ``n``, and its draws are rounded to whole numbers.
    With an array or a sample, ``n`` draws that many degrees from it, with replacement.

    If the degrees add up to an odd number, one random edge end is left out. Loops and repeated
    edges are kept, so the largest hubs have somewhat fewer distinct neighbours than edges.

    Parameters
    ----------
    degrees : array_like, Sample or law
        The degrees, or what to draw them from.
    n : int, optional
        How many degrees to draw.
    rng : int or numpy.random.Generator, optional
        The seed. Without one, a seed is drawn.

    Returns
    -------
    Network

    Examples
    --------
    >>> network = configuration_model([3, 1, 1, 1], rng=1)
    >>> np.bincount([*network.sources, *network.targets]).tolist()
    [3, 1, 1, 1]
    """
    seed = resolve_seed(rng)
    generator = stream(seed, "configuration")
    wanted, origin = _node_degrees(degrees, None if n is None else node_count(n), generator)
    check_edge_count(wanted.sum(dtype=np.float64) / 2)
    ends = np.repeat(np.arange(wanted.size, dtype=np.int32), wanted)
    generator.shuffle(ends)
    edges, odd = divmod(ends.size, 2)
    return generated(
        ends[:edges],
        ends[edges : 2 * edges],
        wanted.size,
        directed=False,
        model=f"the configuration model with n = {wanted.size} and {origin}",
        seed=seed,
        notes=("The degrees add up to an odd number, so one edge end was left out.",)
        if odd
        else (),
    )


def _node_degrees(
    degrees: Any, n: int | None, generator: np.random.Generator
) -> tuple[NDArray[np.int64], str]:
    if hasattr(degrees, "rvs"):
        if n is None:
            raise OptionError("Give n, the number of degrees to draw from the law.")
        try:
            drawn = np.rint(degrees.rvs(size=n, random_state=generator))
        except TypeError as error:
            raise OptionError(
                f"The law cannot draw degrees: {error}. Give it its parameters, as in zipf(2.5)."
            ) from error
        if not drawn.min() >= 0:
            raise InputError(f"The law drew {drawn.min():g}. Use one with no negative values.")
        _whole_degrees(drawn)
        return drawn.astype(np.int64), f"degrees drawn from {_describe_law(degrees)}"
    if isinstance(degrees, Iterator | ValuesView):  # Such as a dictionary's values, in order.
        degrees = list(degrees)
    sample = _whole_degrees(degrees)
    if n is not None:
        drawn = generator.choice(sample.values, n, p=sample.counts / sample.n)
        return drawn, f"degrees drawn from {sample.n} given ones"
    node_count(sample.n)
    ordered = hasattr(degrees, "__array__") or isinstance(degrees, list | tuple | range)
    given = np.asarray(degrees, np.float64).ravel() if ordered else sample.to_array()
    return given.astype(np.int64), "given degrees"


def _whole_degrees(degrees: Any) -> Sample:
    sample = as_sample(degrees)
    check_edge_count(float(sample.values[-1]) / 2)
    if not sample.is_integer:
        example = sample.values[sample.values % 1 != 0][0]
        raise InputError(f"Degrees must be whole numbers, but one is {example:g}. Round them.")
    return sample


def _describe_law(law: Any) -> str:
    if not all(hasattr(law, part) for part in ("dist", "args", "kwds")):
        return str(getattr(law, "name", type(law).__name__))
    arguments = [*map(str, law.args), *(f"{key}={value}" for key, value in law.kwds.items())]
    return f"{law.dist.name}({', '.join(arguments)})"
