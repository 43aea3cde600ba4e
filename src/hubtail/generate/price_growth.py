"""The in-degrees of de Solla Price's growing network, drawn without its edges.

Both samplers visit the nodes from newest to oldest. They carry one number, ``pending``: how many
edges of the nodes already visited point at the nodes still to come. Those edges fall as in a
Pólya urn, so the newest remaining node takes a beta-binomial share of them.
"""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubtail.compiled import inner_kernel, kernel
from hubtail.errors import OptionError, whole_number
from hubtail.generate.options import number_between
from hubtail.replicates import Seed, resolve_seed, stream
from hubtail.sample import LARGEST_INTEGER, Sample

MOST_EDGES = LARGEST_INTEGER
_MOST_EXACT_NODES = 10**9
_EXACT_BY_DEFAULT = 10**6

_SMALLEST_BLOCK = 8

# Costs, in steps along a probability table. They choose between equivalent ways to draw.
_EXACT_NODE_COST = 80.0
_LEAP_COST = 200.0
_LONGEST_SEARCH = 25.0
_LONGEST_PRODUCT = 25
_NODES_WORTH_A_BINOMIAL = 12.0
_LONGEST_STRETCH = 256
"""The most degrees, and the most nodes, that ``_scatter`` takes at once."""


_NUMBER, _BEYOND = range(2)


class Histograms(NamedTuple):
    """Histograms end to end: number ``k`` is ``starts[k]:starts[k + 1]``, ascending in degree."""

    starts: NDArray[np.int64]
    degrees: NDArray[np.int64]
    counts: NDArray[np.int64]


def price_degrees(
    n: int,
    w: float,
    m: int,
    *,
    rng: Seed = None,
    sampler: Literal["auto", "exact", "blocks"] = "auto",
) -> Sample:
    """The in-degrees of a de Solla Price network of ``n`` nodes.

    The first node is alone. Every later one sends ``m`` edges, one at a time, each to an older
    node picked in proportion to its in-degree plus ``w``; edges may repeat. The tail of the
    degrees has the exponent ``2 + w / m``.

    ``sampler="exact"`` has exactly the model's distribution, and takes time in proportion to
    ``n`` (at most 10**9) whatever ``m`` is. ``"blocks"`` draws whole histograms for nodes of
    similar age: a close approximation that reaches 2**53 edges. ``"auto"`` is exact up to a
    million nodes. ``w`` may lie between 1e-6 and 1e6.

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
    sampler : {"auto", "exact", "blocks"}
        How the degrees are drawn.

    Returns
    -------
    Sample

    Examples
    --------
    >>> degrees = price_degrees(1000, w=2.0, m=3, rng=1)
    >>> degrees.n, int(degrees.values @ degrees.counts)
    (1000, 2997)
    """
    n, m = whole_number("n", n), whole_number("m", m)
    w = number_between("w", w, 1e-6, 1e6)
    if sampler not in ("auto", "exact", "blocks"):
        raise OptionError(f"sampler must be 'auto', 'exact' or 'blocks', not {sampler!r}.")
    if n * m > MOST_EDGES:
        raise OptionError(f"n * m is above the limit of {MOST_EDGES:,} edges. Lower n or m.")
    if sampler == "exact" and n > _MOST_EXACT_NODES:
        raise OptionError(
            f"The exact sampler stops at {_MOST_EXACT_NODES:,} nodes, and n is {n:,}. "
            "Use sampler='blocks'."
        )
    exact = sampler == "exact" or (sampler == "auto" and n <= _EXACT_BY_DEFAULT)
    generator = stream(resolve_seed(rng), "price degrees")
    grown = grow_tails(generator, 1, n, w, m, cutoff=0, n_tail=n, exact=exact)
    return Sample.from_counts(grown.degrees, grown.counts, name="in-degree")


def grow_tails(
    generator: np.random.Generator,
    networks: int,
    n: int,
    w: float,
    m: int,
    *,
    cutoff: int,
    n_tail: int,
    exact: bool = False,
) -> Histograms:
    """Grow networks, and keep the degrees from ``cutoff`` up: about ``n_tail`` nodes of each."""
    # On average, fewer than reach / d nodes have a degree above d.
    reach = n * min(w, m)
    most_nodes = min(n, 2 * n_tail + 1000)
    table = np.zeros(min(int(4 * math.sqrt(reach)), 8 * n_tail) + 2 * _LONGEST_STRETCH, np.int64)
    hubs = np.empty(min(most_nodes, int(2 * reach / table.size) + 1000), np.int64)
    room = networks * min(table.size + hubs.size, most_nodes)
    starts = np.zeros(networks + 1, np.int64)
    degrees, counts = np.empty(room, np.int64), np.empty(room, np.int64)
    share, drift = (0.0, 0.0) if exact else _block_limits(w, m, n_tail)
    work, places = np.empty((2, _LONGEST_STRETCH)), np.empty(_LONGEST_STRETCH, np.uint64)
    model = n, w, m, cutoff, share, drift
    if not _grow(generator, *model, table, hubs, work, places, starts, degrees, counts):
        raise RuntimeError("A grown network has far more hubs than its law allows.")
    return Histograms(starts, degrees[: starts[-1]].copy(), counts[: starts[-1]].copy())


def _block_limits(w: float, m: int, n_tail: int) -> tuple[float, float]:
    """A block's largest share of the nodes to come, and its largest drift.

    The drift is how far the mean degree moves across the block, in standard deviations.
    """
    # A block ignores that its nodes compete for edges, which matters less when w is far below m.
    share = min(max((w + m) / (32 * w), 1 / 16), 1 / 8)
    # A larger tail has less noise for a block's error to hide in.
    coarseness = min(1.0, (1e6 / n_tail) ** (1 / 6))
    return share * coarseness, coarseness / 4


@kernel
def _grow(
    generator: np.random.Generator,
    n: int,
    w: float,
    m: int,
    cutoff: int,
    block_share: float,
    drift: float,
    table: NDArray[np.int64],
    hubs: NDArray[np.int64],
    work: NDArray[np.float64],
    places: NDArray[np.uint64],
    starts: NDArray[np.int64],
    degrees: NDArray[np.int64],
    counts: NDArray[np.int64],
) -> bool:
    """Fill the histograms, and say whether they had room.

    A network's degrees are tallied in ``table``, which starts at the cutoff; those past its end
    are listed in ``hubs``.
    """
    for network in range(starts.size - 1):
        node = n
        # With a literal 0, Numba would compile the functions that these are passed to twice.
        pending = n_hubs = exact_steps = left = degree = int(np.int64(0))
        shape = odds = level = beyond = mass = stale = 0.0
        while node > 0:
            if left > 0:
                # The `left` nodes of the block hold uniform numbers below `level`, and each has
                # the first degree for which `beyond`, P(D > degree), is less than its number.
                if beyond == level:
                    degree += 1
                    mass *= odds * (degree - 1 + shape) / ((1.0 + odds) * degree)
                    beyond -= mass
                if beyond < stale:  # Subtraction has used up too many digits.
                    mass, beyond = _negative_binomial(degree, shape, odds)
                    stale = 1e-5 * beyond
                if left * (level - beyond) > _NODES_WORTH_A_BINOMIAL * level:
                    count = _binomial(generator, left, 1.0 - beyond / level)
                    level = beyond
                elif (
                    left <= _LONGEST_STRETCH
                    and left * mass * _LEAP_COST > level
                    and degree - cutoff + _LONGEST_STRETCH < table.size
                ):
                    first = degree
                    degree, mass, beyond = _stretch(
                        generator, left, level, degree, mass, beyond, stale, shape, odds, work
                    )
                    placed, edges = _scatter(
                        work, places, left, degree - first + 1, table, first - cutoff
                    )
                    level = beyond
                    left -= placed
                    node -= placed
                    pending += placed * (m - first) - edges
                    continue
                else:
                    count = 1
                    level *= math.exp(math.log(1.0 - generator.random()) / left)
                    if beyond > level:
                        degree, mass, beyond = _descend(degree, mass, beyond, level, shape, odds)
                left -= count
            elif exact_steps > 0:
                exact_steps -= 1
                count, degree = 1, pending
                if node > 1:
                    chance = _beta(generator, w, (node - 1) * (w + m))
                    degree = _binomial(generator, pending, chance)
            elif block_share * node < _SMALLEST_BLOCK:
                exact_steps = node
                continue
            else:
                size, shape, odds = _next_block(node, pending, w, m, block_share, drift)
                exact_steps = size
                if size < _SMALLEST_BLOCK:
                    continue
                spread = math.sqrt(shape * odds * (1.0 + odds))
                degree = max(cutoff, int(shape * odds - 8.0 * spread))
                mass, beyond = _negative_binomial(degree, shape, odds)
                level = min(1.0, mass + beyond)
                if level > 0.1 and 8.0 * spread > _EXACT_NODE_COST * size:
                    continue
                exact_steps, left, stale = 0, size, 1e-5 * beyond
                if degree == cutoff and cutoff > 0:
                    # The nodes below the cutoff matter only through the sum of their degrees.
                    left = _binomial(generator, size, level)
                    mean, variance = _moments_below(cutoff, mass, level, shape, odds)
                    below = size - left
                    noise = math.sqrt(below * variance) * generator.standard_normal()
                    pending += below * m - int(below * mean + noise + 0.5)
                    node -= below
                continue

            node -= count
            pending += count * (m - degree)
            if degree - cutoff >= table.size:
                if n_hubs + count > hubs.size:
                    return False
                for _ in range(count):
                    hubs[n_hubs] = degree
                    n_hubs += 1
            elif degree >= cutoff:
                table[degree - cutoff] += count

        end = _collect(table, hubs, n_hubs, cutoff, degrees, counts, starts[network])
        if end < 0:
            return False
        starts[network + 1] = end
    return True


@inner_kernel
def _stretch(
    generator: np.random.Generator,
    nodes: int,
    level: float,
    degree: int,
    mass: float,
    beyond: float,
    stale: float,
    shape: float,
    odds: float,
    work: NDArray[np.float64],
) -> tuple[int, float, float]:
    """Draw the nodes' numbers, and list P(D > d) from ``degree`` on until it is below them all.

    The list may end sooner. Return its last degree, with that degree's chances.
    """
    lowest = level
    for at in range(nodes):
        work[_NUMBER, at] = number = level * (1.0 - generator.random())
        lowest = number if number < lowest else lowest
    ratio, floor, size = odds / (1.0 + odds), max(lowest, stale), 1
    work[_BEYOND, 0] = beyond
    while beyond >= floor and size < _LONGEST_STRETCH:
        mass *= ratio * (degree + shape) / (degree + 1.0)
        beyond -= mass
        degree += 1
        work[_BEYOND, size] = beyond
        size += 1
    return degree, mass, max(beyond, 0.0)


@inner_kernel
def _scatter(
    work: NDArray[np.float64],
    places: NDArray[np.uint64],
    nodes: int,
    size: int,
    table: NDArray[np.int64],
    offset: int,
) -> tuple[int, int]:
    """Tally the nodes whose degrees are in the list, which starts at ``offset`` in the table.

    Return how many they are, and the sum of their places in the list.
    """
    for at in range(nodes):
        places[at] = 0
    while size > 1:  # All search by halves in step, which leaves no branch to mispredict.
        half = size >> 1
        for at in range(nodes):
            beyond = work[_BEYOND, places[at] + np.uint64(half - 1)]
            places[at] += np.uint64(half * (beyond >= work[_NUMBER, at]))
        size -= half
    placed = total = 0
    for at in range(nodes):
        place = places[at]
        inside = int(work[_BEYOND, place] < work[_NUMBER, at])
        table[np.uint64(offset) + place] += inside
        placed += inside
        total += inside * int(place)
    return placed, total


# Numba's own beta and binomial samplers take two seconds longer to compile than these.
@inner_kernel
def _gamma(generator: np.random.Generator, shape: float) -> float:
    """By Marsaglia and Tsang's method."""
    boost = 1.0
    if shape < 1.0:
        boost = math.exp(math.log(1.0 - generator.random()) / shape)
        shape += 1.0
    mode = shape - 1 / 3
    scale = 1.0 / math.sqrt(9.0 * mode)
    while True:
        x, u = generator.standard_normal(), generator.random()
        root, x2 = 1.0 + scale * x, x * x
        v = root * root * root
        if v > 0.0 and (
            u < 1.0 - 0.0331 * x2 * x2 or math.log(u) < 0.5 * x2 + mode * (1.0 - v + math.log(v))
        ):
            return boost * mode * v


@inner_kernel
def _beta(generator: np.random.Generator, a: float, b: float) -> float:
    part = _gamma(generator, a)
    return part / (part + _gamma(generator, b))


@inner_kernel
def _binomial(generator: np.random.Generator, trials: int, chance: float) -> int:
    """How many of ``trials`` uniform numbers lie below ``chance``."""
    known, sign = 0, 1
    while True:
        if chance > 0.5:  # Count those above it instead.
            known, sign, chance = known + sign * trials, -sign, 1.0 - chance
        if trials * chance < _LONGEST_SEARCH:
            break
        # Draw the number whose rank is the mean. That leaves about the mean's root in doubt.
        rank = int(trials * chance)
        split = _beta(generator, float(rank), float(trials + 1 - rank))
        if split < chance:
            known += sign * rank
            trials, chance = trials - rank, (chance - split) / (1.0 - split)
        else:
            trials, chance = rank - 1, chance / split
    left = generator.random()
    if left <= 1.0 - trials * chance:  # That is less than the chance of none.
        return known
    mass, odds = math.exp(trials * math.log1p(-chance)), chance / (1.0 - chance)
    count, left = 0, left - mass
    while left > 0.0 and mass > 1e-30 and count < trials:
        mass *= odds * (trials - count) / (count + 1.0)
        left -= mass
        count += 1
    return known + sign * count


@inner_kernel
def _next_block(
    node: int, pending: int, w: float, m: int, block_share: float, drift: float
) -> tuple[int, float, float]:
    """The size of the block that starts at ``node``, and its negative binomial's shape and odds.

    One node's degree is nearly negative binomial with shape w, and 1 + odds grows as a power of
    the node's position. The block's law has the mean and the variance of that mixture.
    """
    power = m / (w + m)
    position = node - 0.5 * (1.0 + power)
    odds = pending / ((node - 1) * (w + m) + w)
    spread = max(math.sqrt(w * odds * (1.0 + odds)), drift)
    drift_per_node = w * (1.0 + odds) * power / position
    size = max(1, int(min(block_share * node, drift * spread / drift_per_node)))
    if size < _SMALLEST_BLOCK:
        return size, w, odds
    half = 0.5 * (size - 1)
    middle = position - half
    odds += (1.0 + odds) * math.expm1(power * math.log1p(half / middle))
    scatter = half * (half + 1.0) / (3.0 * middle * middle)
    slope = (1.0 + odds) * power
    odds += 0.5 * slope * (1.0 + power) * scatter
    widening = 1.0 + (w + 1.0) * scatter * (slope / odds) * (slope / odds)
    return size, w / widening, odds * widening


@inner_kernel
def _negative_binomial(degree: int, shape: float, odds: float) -> tuple[float, float]:
    """P(D = degree) and P(D > degree), where D has the mean ``shape * odds``."""
    x, log_none = odds / (1.0 + odds), -shape * math.log1p(odds)
    if degree <= _LONGEST_PRODUCT and log_none > -700.0:
        mass = math.exp(log_none)
        for lower in range(degree):
            mass *= x * (lower + shape) / (lower + 1.0)
    else:
        if degree > 1e4 * (shape + 1.0):  # The two log-gammas would cancel.
            log_ways = (shape - 1.0) * math.log(degree + 0.5 * shape)
        else:
            log_ways = math.lgamma(degree + shape) - math.lgamma(degree + 1.0)
        log_chance = log_none - degree * math.log1p(1.0 / odds)
        mass = math.exp(log_ways - math.lgamma(shape) + log_chance)

    # The tail is an incomplete beta function. Its continued fraction converges on one side.
    a, b = degree + 1.0, shape
    front = mass * x * (degree + shape)
    upper = x * (a + b + 2.0) < a + 1.0
    if not upper:
        a, b, x = b, a, 1.0 / (1.0 + odds)
    fraction = older = older_scale = change = 1.0 / (1.0 - (a + b) * x / (a + 1.0))
    step = 0.0
    while change > 1e-9 * fraction:
        step += 1.0
        twice = a + 2.0 * step
        even = step * (b - step) * x / ((twice - 1.0) * twice)
        odd = -(a + step) * (a + b + step) * x / (twice * (twice + 1.0))
        top, bottom = fraction + even * older, 1.0 + even * older_scale
        scale = 1.0 / (bottom + odd)
        newer = (top + odd * fraction) * scale
        change = abs(newer - fraction)
        older, older_scale, fraction = top * scale, bottom * scale, newer
    side = front * fraction / a
    return mass, side if upper else 1.0 - side


@inner_kernel
def _moments_below(
    cutoff: int, mass: float, share: float, shape: float, odds: float
) -> tuple[float, float]:
    """Mean and variance given D < cutoff, from ``mass`` = P(D = cutoff), ``share`` = P(D >= it)."""
    if share > 1.0 - 1e-9:
        return float(cutoff), 0.0
    edge = (1.0 + odds) * cutoff * mass / (1.0 - share)
    mean = shape * odds - edge
    square = odds * ((shape + 1.0) * mean + shape) - cutoff * edge
    return mean, max(square - mean * mean, 0.0)


@inner_kernel
def _descend(
    degree: int, mass: float, beyond: float, level: float, shape: float, odds: float
) -> tuple[int, float, float]:
    """Raise ``degree`` until ``beyond`` is at most ``level``, and return it with its chances."""
    ratio = odds / (1.0 + odds)
    while beyond > level:
        # Past the mode no later degree has more mass than this one, so a leap cannot overshoot.
        if beyond - level > _LEAP_COST * mass and degree > (shape - 1.0) * odds:
            degree += int(min((beyond - level) / mass, degree + odds + 1.0))
            mass, beyond = _negative_binomial(degree, shape, odds)
        else:
            mass *= ratio * (degree + shape) / (degree + 1.0)
            beyond -= mass
            degree += 1
    return degree, mass, max(beyond, 0.0)


@inner_kernel
def _collect(
    table: NDArray[np.int64],
    hubs: NDArray[np.int64],
    n_hubs: int,
    cutoff: int,
    degrees: NDArray[np.int64],
    counts: NDArray[np.int64],
    end: int,
) -> int:
    """Move one network's tally to the histograms. Return their new end, or -1 if they are full."""
    gap = n_hubs
    while gap > 1:  # Shell's sort, which compiles in a fraction of the time of np.sort.
        gap = gap // 3 + 1
        for unsorted in range(gap, n_hubs):
            hub, place = hubs[unsorted], unsorted
            while place >= gap and hubs[place - gap] > hub:
                hubs[place] = hubs[place - gap]
                place -= gap
            hubs[place] = hub
    for offset in range(table.size):
        if table[offset] > 0:
            if end == degrees.size:
                return -1
            degrees[end], counts[end] = cutoff + offset, table[offset]
            table[offset] = 0
            end += 1
    for place in range(n_hubs):
        if place > 0 and hubs[place] == hubs[place - 1]:
            counts[end - 1] += 1
        elif end == degrees.size:
            return -1
        else:
            degrees[end], counts[end] = hubs[place], 1
            end += 1
    return end
