"""The compiled search for xmin, shared by discrete and continuous data and by every replicate.

Throughout, ``u`` is ln(x / xmin), ``room`` is ln(xmax / x) and ``width`` is their sum. In ``u`` a
continuous power law is an exponential law of rate alpha - 1. Every weight is relative to the law's
heavier end, so that nothing overflows or underflows however steep the law is. For the same
precision at both ends, a mean or sum of ``u`` is *signed*: if negative, it is that of -``room``.

The search returns what an exhaustive scan would. It is fast because a candidate for xmin is
dropped as soon as one point proves it worse than the best so far, and the point that did so for
its neighbour, the *witness*, is tried first.

The sections run from the law up to ``search`` and ``search_bins``, and each calls only
those before it. They share a file because Numba would not notice that a cached kernel's callee had
changed in another.
"""

import math
from typing import NamedTuple

import numpy as np

from hubtail.arrays import Floats, Ints
from hubtail.compiled import allocating_kernel, inner_kernel, kernel
from hubtail.sample import LARGEST_INTEGER


class Family(NamedTuple):
    """The power laws among which to choose. A missing limit is infinite."""

    discrete: bool
    xmax: float
    log_xmax: float
    max_alpha: float
    overshoot: float
    """What a gap at a pool's start misses, over the root of the pool's size. 0 without pools."""


class Candidates(NamedTuple):
    """Where xmin may lie."""

    fixed: bool
    """Whether it is held at the first value."""
    highest: float
    """Its highest value or, for continuous data, that value's log."""
    hint: float
    """The log of the one to try first."""


class Draws(NamedTuple):
    """Values to draw singly from a power law that starts above all the other values."""

    sizes: Ints
    """How many, for each sample."""
    spacings: Floats
    """A standard exponential for each."""
    alpha: float
    start: float
    origin: float
    """The value whose log is 0."""


class Batch(NamedTuple):
    """Samples to fit: each is a row of ``counts`` over ``values``, joined by its ``draws``."""

    values: Floats
    logs: Floats
    insets: Floats
    counts: Ints
    draws: Draws


class Witness(NamedTuple):
    """A point of a sample's survival curve."""

    log: float
    beyond: float
    """The number of observations beyond it."""


class Probe(NamedTuple):
    """A value at which to check a law early, with the three shares that ``_gap`` takes."""

    value: float
    u: float
    room: float
    at: float
    past: float
    share: float


VALUE, LOG, ABOVE, LOG_SUM, INSET = range(5)
"""A table has a row for each distinct value: the value, its log (from any origin), the number of
observations at or above it, and the signed sum of their ``u``. A last row is empty. A row with an
inset is a pool of values from its own on, whose mean log is that much higher."""
KS, XMIN, ALPHA, N_TAIL, LOGLIK, STDERR = range(6)
"""The columns of an estimate."""

# B(2j) / (2j)!, the coefficients of the Euler-Maclaurin formula.
_BERNOULLI = np.array(
    [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510, 43867 / 798]
) / [math.factorial(2 * j) for j in range(1, 10)]
_REACH = 6.0
"""From |alpha| + _REACH on, those coefficients give a sum to about 13 digits."""
_N_LOGS = 64
_LOGS = np.log(np.maximum(np.arange(_N_LOGS), 1))
FINENESS = 1000
"""A pool holds this many times fewer values than lie above it."""
_ROUNDING = 1e-12
"""Distances this close are a tie, and no shortcut drops a candidate that loses by less."""


# The law: its sums, moments and survival function.


@inner_kernel
def _log_ratio(x: float, origin: float) -> float:
    """ln(x / origin), precise for close values and finite for any two positive floats."""
    ratio = x / origin
    if 0.9 < ratio < 1.1:
        return math.log1p((x - origin) / origin)
    if 1e-300 < ratio < 1e300:
        return math.log(ratio)
    return math.log(x) - math.log(origin)


@kernel
def log_ratios(values: Floats, origin: float, out: Floats) -> None:
    """Put ln(value / origin) in ``out``, which may be ``values`` itself."""
    for j in range(values.size):
        out[j] = _log_ratio(values[j], origin)


@inner_kernel
def _integral(rate: float, width: float) -> tuple[float, float, float]:
    """The mass of exp(-rate u) on [0, width], and the signed mean and variance of ``u``."""
    if width == math.inf:
        mean = 1 / rate
        return mean, mean, mean * mean
    z = abs(rate) * width
    if z < 0.02:
        mass = 1.0 if z == 0 else -math.expm1(-z) / z
        mean = 0.5 - z / 12 + z * z * z * (1 / 720 - z * z / 30240)
        variance = 1 / 12 - z * z * (1 / 240 - z * z / 6048)
    else:
        kept = -math.expm1(-z)
        odds = (1 - kept) / kept
        mass, mean, variance = kept / z, 1 / z - odds, 1 / (z * z) - odds / kept
    return width * mass, width * (mean if rate >= 0 else -mean), width * width * variance


@inner_kernel
def _end_correction(alpha: float, k: float) -> tuple[float, float, float]:
    """The Euler-Maclaurin series at ``k`` over k^-alpha, and two derivatives in alpha."""
    inverse = 1 / k
    square = inverse * inverse
    rising, slope, bend = alpha * inverse, inverse, 0.0
    c0 = c1 = c2 = 0.0
    for j in range(9):
        coefficient = _BERNOULLI[j]
        c0 += coefficient * rising
        c1 += coefficient * slope
        c2 += coefficient * bend
        factor = (alpha + (2 * j + 1)) * (alpha + (2 * j + 2)) * square
        factor_slope = (2 * alpha + (4 * j + 3)) * square
        bend = bend * factor + 2 * (slope * factor_slope + rising * square)
        slope = slope * factor + rising * factor_slope
        rising *= factor
        if abs(coefficient) * (abs(rising) + abs(slope)) < 1e-13:
            break
    return c0, c1, c2


@kernel
def power_sums(alpha: float, start: float, stop: float) -> tuple[float, float, float]:
    """Sum w, w v and w v^2 over the integers k from ``start`` to ``stop``, which may be inf.

    Here v = ln(k / pivot) and w = exp(-alpha v). The pivot is ``start``, or ``stop`` if alpha is
    negative. So with no upper end, the first sum is start^alpha zeta(alpha, start).

    >>> round(power_sums(2.0, 1.0, math.inf)[0] * 6 / math.pi**2, 12)
    1.0
    """
    pivot = start if alpha >= 0 else stop
    reach = max(start, np.ceil(abs(alpha) + _REACH))
    s0 = s1 = s2 = 0.0
    # Terms below the reach are added one by one, from the largest until they no longer count.
    last = min(reach - 1, stop)
    for step in range(int(min(last - start + 1, 1e4))):
        k = start + step if alpha >= 0 else last - step
        if k < _N_LOGS and pivot < _N_LOGS:
            v = _LOGS[int(k)] - _LOGS[int(pivot)]
        else:
            v = _log_ratio(k, pivot)
        w = math.exp(-alpha * v)
        s0, s1, s2 = s0 + w, s1 + w * v, s2 + w * v * v
        if step > 1 and w * abs(v) <= 1e-17 * abs(s1):
            break
    if reach > stop:
        return s0, s1, s2

    v = 0.0 if reach == pivot else _log_ratio(reach, pivot)
    w = 1.0 if reach == pivot else math.exp(-alpha * v)
    width = math.inf if stop == math.inf else _log_ratio(stop, reach)
    v_stop = v + width if alpha >= 0 else 0.0
    mass, mean, variance = _integral(alpha - 1, width)
    mass *= reach * w if alpha >= 1 else stop * math.exp(-alpha * v_stop)
    mean += v if alpha >= 1 else v_stop
    s0, s1, s2 = s0 + mass, s1 + mass * mean, s2 + mass * (variance + mean * mean)
    k, sign = reach, 1.0
    while True:
        c0, c1, c2 = _end_correction(alpha, k)
        c0, c1, c2 = 0.5 + sign * c0, sign * c1, sign * c2
        s0, s1, s2 = s0 + w * c0, s1 + w * (v * c0 - c1), s2 + w * (v * (v * c0 - 2 * c1) + c2)
        if sign < 0 or stop == math.inf:
            return s0, s1, s2
        k, sign, v = stop, -1.0, v_stop
        w = math.exp(-alpha * v)


@inner_kernel
def _moments(alpha: float, xmin: float, width: float, family: Family) -> tuple[float, float, float]:
    """The law's normalising constant, and the signed mean and variance of ``u`` under it."""
    discrete, xmax = family.discrete, family.xmax
    if not discrete:
        return _integral(alpha - 1, width)
    s0, s1, s2 = power_sums(alpha, xmin, xmax)
    mean = s1 / s0
    return s0, mean, s2 / s0 - mean * mean


@inner_kernel
def _general_survival(
    alpha: float, norm: float, value: float, u: float, room: float, family: Family
) -> tuple[float, float]:
    """``_survival`` where the sum or integral above ``value`` has no short form."""
    discrete, xmax = family.discrete, family.xmax
    if not discrete:
        weight = math.exp(-max(alpha - 1, 0.0) * u)
        return weight * _integral(alpha - 1, max(room, 0.0))[0] / norm, 0.0
    mass = math.exp(-alpha * (u if alpha >= 0 else -room)) / norm
    return power_sums(alpha, value, xmax)[0] * (mass if alpha >= 0 else 1 / norm), mass


@inner_kernel
def _survival(
    alpha: float, norm: float, value: float, u: float, room: float, family: Family
) -> tuple[float, float]:
    """P(X >= value) and P(X = value)."""
    if room < math.inf or (family.discrete and value < alpha + _REACH):
        return _general_survival(alpha, norm, value, u, room, family)
    if not family.discrete:
        return math.exp((1 - alpha) * u), 0.0
    mass = math.exp(-alpha * u) / norm
    return mass * (value / (alpha - 1) + 0.5 + _end_correction(alpha, value)[0]), mass


# One candidate for xmin: its alpha and its distance.


@inner_kernel
def _gap(survival: float, mass: float, at: float, past: float, share: float) -> float:
    """The larger gap at one value: positive if the data lie above the law, and negative if below.

    A share ``at`` of the tail is at or above the value, and ``past`` above it: NaN for a pool,
    of which only the start is known. For the rank distance ``share`` is one observation's, and for
    integers it is zero.
    """
    before, after = at - survival, past + share + mass - survival
    return after if abs(after) > abs(before) else before


@inner_kernel
def _missed(above: float, family: Family) -> float:
    """By how many values the gap inside a pool exceeds that at its start, on average."""
    if family.overshoot == 0:
        return 0.0
    return family.overshoot * max(math.sqrt(above / FINENESS) - 1, 0.0)


@inner_kernel
def _first_guess(target: float, xmin: float, width: float, discrete: bool) -> float:
    """Nearly the alpha at which the signed mean of ``u`` is ``target``."""
    cell = 1 / (xmin + 0.5) if discrete else 0.0
    if width < math.inf:
        # An approximate inverse of the Langevin function.
        near = (2 * abs(target) + cell) / (width + cell)
        tilt = math.copysign(1 - near, target)
        return 1 + 2 * tilt * (3 - tilt * tilt) / (near * (2 - near)) / (width + cell)
    if cell < 0.5 * target and (xmin > 4 or not discrete):
        return 1 + 1 / (target + 0.5 * cell)
    # A steep law on the integers is close to geometric.
    cell = math.log1p(1 / xmin)
    steepness = cell / (cell + target)
    return 1 + math.log1p(cell / target) / cell - 0.85 * steepness * steepness * steepness


@inner_kernel
def _solve(
    target: float,
    xmin: float,
    width: float,
    family: Family,
    limit: float,
    past_first: float,
    probe: Probe,
) -> tuple[float, float]:
    """The maximum-likelihood alpha and its normalising constant, by Newton's method.

    Give up, and return a constant of zero, once the gap at the first value or at the ``probe``
    shows that the distance exceeds ``limit``. That needs no exact alpha: a survival probability
    moves by at most half the change in the mean of ``u``, counted in standard deviations.
    """
    discrete, max_alpha = family.discrete, family.max_alpha
    alpha = min(_first_guess(target, xmin, width, discrete), max_alpha)
    low, high = 1.0 if width == math.inf else -math.inf, math.inf
    scale = abs(target)
    value, u, room, at, past, share = probe
    settled = False
    for _ in range(200):
        norm, mean, variance = _moments(alpha, xmin, width, family)
        excess = mean - target
        if (mean < 0) != (target < 0):
            excess += math.copysign(width, target)
        if settled or abs(excess) <= 1e-12 * scale or (alpha == max_alpha and excess > 0):
            settled, excess = True, 0.0
        if abs(excess) < 0.25 * scale:
            allowed = limit + abs(excess) / math.sqrt(variance) + _ROUNDING
            if discrete and alpha >= 0 and abs(1 - past_first - 1 / norm) > allowed:
                return alpha, 0.0
            if u > 0:
                survival, mass = _survival(alpha, norm, value, u, room, family)
                if abs(_gap(survival, mass, at, past, share)) > allowed:
                    return alpha, 0.0
        if settled:
            break
        low, high = (alpha, high) if excess > 0 else (low, alpha)
        settled = abs(excess) <= 1e-7 * scale
        alpha += excess / variance
        if not (settled or low < alpha < high):
            alpha = 0.5 * (low + high)
        alpha = min(alpha, max_alpha)
    return alpha, norm


@inner_kernel
def _distance(
    table: Floats,
    blocks: Floats,
    first: int,
    size: int,
    alpha: float,
    norm: float,
    family: Family,
    floor: float,
    limit: float,
) -> tuple[float, int, float, bool]:
    """The distance between the law and the rows from ``first``, and where it is reached.

    That is a row, the sign of the gap, and whether the gap lies just before the row's value. The
    distance is exact between ``floor`` and ``limit``, and otherwise on the correct side of them.
    Both survival curves fall, so a block's two ends bound every gap inside it. Blocks are halved,
    breadth first, while that bound exceeds the largest gap found.
    """
    discrete, log_xmax = family.discrete, family.log_xmax
    origin, unit = table[first, LOG], 1 / table[first, ABOVE]
    share = 0.0 if discrete else unit
    largest, where, sign, before = 0.0, first, 1.0, True
    # A fixed xmin need not be an observed value.
    row = first + (table[first + 1, ABOVE] == table[first, ABOVE])
    left, right, upper, lower = row - 1, size, 1.0, 0.0
    head = tail = 0
    while True:
        u, room = table[row, LOG] - origin, log_xmax - table[row, LOG]
        survival, mass = _survival(alpha, norm, table[row, VALUE], u, room, family)
        at = table[row, ABOVE] * unit
        past = math.nan if table[row, INSET] > 0 else table[row + 1, ABOVE] * unit
        gap = _gap(survival, mass, at, past, share)
        size_of_gap = abs(gap)
        if table[row, INSET] > 0:
            size_of_gap += _missed(table[row, ABOVE], family) * unit
        if size_of_gap > largest:
            largest, where, sign = size_of_gap, row, math.copysign(1.0, gap)
            before = gap == at - survival
        if largest > limit:
            return largest, where, sign, before
        if row - left > 1:
            blocks[tail, 0], blocks[tail, 1] = left, row
            blocks[tail, 2], blocks[tail, 3] = upper, survival
            tail += 1
        if right - row > 1:
            blocks[tail, 0], blocks[tail, 1] = row, right
            blocks[tail, 2], blocks[tail, 3] = survival - mass, lower
            tail += 1
        while True:
            if head == tail:
                return largest, where, sign, before
            left, right = int(blocks[head, 0]), int(blocks[head, 1])
            upper, lower = blocks[head, 2], blocks[head, 3]
            head += 1
            bound = max(table[left + 1, ABOVE] * unit - lower, upper - table[right, ABOVE] * unit)
            if bound + _missed(table[left + 1, ABOVE], family) * unit > max(largest, floor):
                break
        row = (left + right) >> 1


# All candidates.


@inner_kernel
def _skip(
    table: Floats,
    row: int,
    stop: int,
    stride: int,
    over: Witness,
    under: Witness,
    family: Family,
    limit: float,
) -> int:
    """Step on from ``row`` to the first candidate that two witnesses cannot rule out cheaply.

    With no xmax, the continuous law's survival is exp(-t), where t is ``u`` over its mean. Near a
    known point, exp(-d) lies between 1 - d and 1 - d + d^2, so most candidates need no exponential.
    A law on the integers from k is within (alpha / k)^2 / 16 of the continuous law fitted from
    k - 1/2, as long as alpha is below k.
    """
    discrete, max_alpha = family.discrete, family.max_alpha
    known_row = -1
    t_over = t_under = exp_over = exp_under = math.nan
    while row < stop:
        above, log = table[row, ABOVE], table[row, LOG]
        half_cell = 1 / (2 * table[row, VALUE] - 0.5) if discrete else 0.0
        rate = min(above / (table[row, LOG_SUM] + above * half_cell), max_alpha - 1)
        steepness = 2 * (rate + 1) * half_cell
        allowed = limit + 0.0625 * steepness * steepness + _ROUNDING
        t, s = rate * (over.log - log + half_cell), rate * (under.log - log + half_cell)
        d, e = t - t_over, s - t_under
        too_many = over.beyond > above * (exp_over * (1 - d + d * d) + allowed)
        too_few = under.beyond < above * (exp_under * (1 - e) - allowed)
        ruled_out = (too_many & (over.log > log) & (d > -1)) | (too_few & (under.log > log))
        if ruled_out & (steepness < 1):
            row += stride
        elif row == known_row or steepness >= 1:
            break
        else:
            known_row, t_over, t_under = row, max(t, 0.0), max(s, 0.0)
            exp_over, exp_under = math.exp(-t_over), math.exp(-t_under)
    return row


@inner_kernel
def _best_candidate(
    table: Floats,
    blocks: Floats,
    size: int,
    n_candidates: int,
    hint: int,
    family: Family,
    threshold: float,
) -> tuple[float, int, float]:
    """The least distance among the first rows, with its row and alpha.

    With a finite ``threshold``, only decide whether the least distance is below it. Candidates
    are visited from ``hint`` on, in ever finer passes, so that the best so far is soon good.
    """
    discrete, xmax, log_xmax, max_alpha, _ = family
    # A candidate must beat the best by more than rounding, or tie with it at a smaller xmin.
    best, best_row, best_alpha = threshold + _ROUNDING, -1, math.nan
    floor = threshold if threshold < math.inf else 0.0
    stride = 1
    while threshold == math.inf and 32 * stride < n_candidates:
        stride *= 8
    over = under = Witness(-math.inf, 0.0)  # The last points found above a law, and below one.
    where, row, stop = 0, hint, n_candidates
    while True:
        if xmax == math.inf:
            row = _skip(table, row, stop, stride, over, under, family, best)
        if row >= stop:
            if stop == n_candidates:
                row, stop = 0, hint
            elif stride > 1:
                row, stop, stride = hint, n_candidates, stride >> 3
            else:
                return best, best_row, best_alpha
            continue
        candidate, row = row, row + stride
        if candidate == best_row:
            continue

        limit = best + (_ROUNDING if candidate < best_row else -_ROUNDING)
        unit, origin = 1 / table[candidate, ABOVE], table[candidate, LOG]
        target = table[candidate, LOG_SUM] * unit
        if discrete or xmax < math.inf:
            at = table[where, ABOVE] * unit
            past = math.nan if table[where, INSET] > 0 else table[where + 1, ABOVE] * unit
            share, log = 0.0 if discrete else unit, table[where, LOG]
            probe = Probe(table[where, VALUE], log - origin, log_xmax - log, at, past, share)
            xmin, past_first = table[candidate, VALUE], table[candidate + 1, ABOVE] * unit
            past_first = math.nan if table[candidate, INSET] > 0 else past_first
            alpha, norm = _solve(target, xmin, log_xmax - origin, family, limit, past_first, probe)
            if norm == 0:
                continue
        else:
            alpha, norm = min(1 + 1 / target, max_alpha), 1.0
        distance, where, sign, before = _distance(
            table, blocks, candidate, size, alpha, norm, family, floor, limit
        )
        if distance <= limit:
            best, best_row, best_alpha = distance, candidate, alpha
            if threshold < math.inf:
                return best, best_row, best_alpha
        log, beyond = table[where, LOG], table[where + (not before), ABOVE]
        if discrete:
            log += math.log1p((-0.5 if before else 0.5) / table[where, VALUE])
        witness = Witness(log, beyond + (not (before or discrete)))
        over, under = (witness, under) if sign > 0 else (over, witness)


# Samples: drawing their far tails, and building their tables.


@inner_kernel
def _inverse_survival(rate: float, width: float, depth: float) -> float:
    """How far from its heavier end, in ``u``, a continuous law's survival is exp(-depth)."""
    if width == math.inf:
        return depth / rate
    # The share of the law between its heavier end and the point.
    share = -math.expm1(-depth) if rate > 0 else math.exp(-depth)
    inset = share * width
    if rate != 0:
        inset = -math.log1p(max(share * math.expm1(-abs(rate) * width), -1.0)) / abs(rate)
    return min(inset, width)


@inner_kernel
def _append_draws(
    table: Floats,
    size: int,
    spacings: Floats,
    draws: Draws,
    norm: float,
    excess: float,
    family: Family,
) -> int:
    """Add a sorted draw from a power law for each standard exponential of ``spacings``.

    ``norm`` is a discrete law's normalising sum, and ``excess`` the log of the ratio of the
    integral over the same unit cells to that sum. The counts go in ABOVE.
    """
    alpha, start, origin = draws.alpha, draws.start, draws.origin
    discrete, xmax, log_xmax = family.discrete, family.xmax, family.log_xmax
    log_start = _log_ratio(start, origin)
    width = _log_ratio(xmax + 0.5, start - 0.5) if discrete else log_xmax - log_start
    # Renyi's form of sorted exponentials: each spacing is divided by the number still to come.
    if not discrete and xmax == math.inf:
        log = log_start
        for j in range(spacings.size):
            log += spacings[j] / ((alpha - 1) * (spacings.size - j))
            table[size + j, VALUE], table[size + j, LOG], table[size + j, ABOVE] = start, log, 1.0
            table[size + j, INSET] = 0.0
        return size + spacings.size
    depth = 0.0
    for j in range(spacings.size):
        depth += spacings[j] / (spacings.size - j)
        inset = _inverse_survival(alpha - 1, width, depth + excess)
        value, log = start, log_start + inset if alpha > 1 else log_xmax - inset
        if discrete:
            # Round the continuous law, which is out by about alpha / (24 k) at most, and correct
            # the draws that fall so close to a boundary between two integers.
            offset = (start - 0.5) * math.expm1(min(inset if alpha > 1 else width - inset, 650.0))
            value = min(start + max(np.floor(offset), 0.0), xmax)
            doubt = (abs(alpha) + 1) / value
            clear = abs(offset - (value - start) - 0.5) < 0.5 - doubt / 8 and xmax == math.inf
            heading = 0.0
            while not clear and doubt > 1e-9 and value < LARGEST_INTEGER:
                u, level = _log_ratio(value, start), math.exp(-depth)
                room = math.inf if xmax == math.inf else _log_ratio(xmax, value)
                survival, mass = _survival(alpha, norm, value, u, room, family)
                if survival < level and value > start and heading <= 0:
                    heading = -1.0
                elif survival - mass >= level and value < xmax and heading >= 0:
                    heading = 1.0
                else:
                    break
                value += heading
            if size > 0 and value <= table[size - 1, VALUE]:
                table[size - 1, ABOVE] += 1
                continue
            log = _log_ratio(value, origin)
        table[size, VALUE], table[size, LOG], table[size, ABOVE] = value, log, 1.0
        table[size, INSET] = 0.0
        size += 1
    return size


@kernel
def search(
    batch: Batch,
    family: Family,
    candidates: Candidates,
    threshold: float,
    table: Floats,
    blocks: Floats,
    out: Floats,
) -> None:
    """Put an estimate for each sample in ``out``. ``table`` and ``blocks`` are working space.

    A sample with no estimate gets a distance of zero and an empty tail. With a finite
    ``threshold``, a distance is only right about being below the threshold or not, and nothing
    else is estimated.
    """
    fixed, highest, hint_log = candidates
    discrete, xmax, log_xmax = family.discrete, family.xmax, family.log_xmax
    values, logs, insets, counts, draws = batch
    alpha, start = draws.alpha, draws.start
    draws_norm, excess = 1.0, 0.0
    if discrete and draws.spacings.size > 0:
        draws_norm = power_sums(alpha, start, xmax)[0]
        edge = start - 0.5 if alpha >= 1 else xmax + 0.5
        cells = edge * _integral(alpha - 1, _log_ratio(xmax + 0.5, start - 0.5))[0]
        pivot = start if alpha >= 0 else xmax
        excess = math.log(cells / draws_norm) - alpha * _log_ratio(edge, pivot)
        if alpha < -1:  # Only rounding can make it negative, which would send draws far astray.
            excess = max(excess, 0.0)
    drawn = 0
    for sample in range(out.shape[0]):
        size = int(np.int64(0))  # A literal would compile _append_draws twice.
        for j in range(values.size):
            count = counts[sample, j]
            table[size, VALUE], table[size, LOG], table[size, ABOVE] = values[j], logs[j], count
            table[size, INSET] = insets[j]
            size += (count > 0) | (fixed & (j == 0))
        spacings = draws.spacings[drawn : drawn + draws.sizes[sample]]
        size = _append_draws(table, size, spacings, draws, draws_norm, excess, family)
        drawn += spacings.size

        unobserved = size > 0 and table[0, ABOVE] == 0
        above = log_sum = previous = table[size, ABOVE] = 0.0
        n_candidates = hint = 0
        for j in range(size - 1, -1, -1):
            log = table[j, LOG]
            log_sum += above * (previous - log) + table[j, ABOVE] * table[j, INSET]
            above, previous = above + table[j, ABOVE], log
            table[j, ABOVE], table[j, LOG_SUM] = above, log_sum
            n_candidates += (log_sum > 0) & ((table[j, VALUE] if discrete else log) <= highest)
            hint += log < hint_log
        if xmax < math.inf:
            room_sum = 0.0
            for j in range(size - 1, -1, -1):
                room = log_xmax - table[j, LOG] - table[j, INSET]
                room_sum += (table[j, ABOVE] - table[j + 1, ABOVE]) * room
                if 0 < room_sum < table[j, LOG_SUM]:
                    table[j, LOG_SUM] = -room_sum
        # A replicate that happens to have no value in the range for xmin starts at the next one.
        n_candidates = 1 if fixed else max(n_candidates, 1)
        if size - unobserved < 2 or log_sum == 0:
            out[sample, KS] = out[sample, N_TAIL] = 0.0
            continue

        hint = min(hint, n_candidates - 1)
        ks, row, alpha = _best_candidate(table, blocks, size, n_candidates, hint, family, threshold)
        n_tail = table[max(row, 0), ABOVE]
        out[sample, KS], out[sample, N_TAIL] = ks, n_tail
        if threshold == math.inf:
            xmin, width = table[row, VALUE], log_xmax - table[row, LOG]
            norm, _, variance = _moments(alpha, xmin, width, family)
            rate = alpha if discrete else alpha - 1
            mean = table[row, LOG_SUM] / n_tail
            mean_u, mean_room = (mean, width - mean) if mean > 0 else (width + mean, -mean)
            loglik = (rate * mean_room if rate < 0 else -rate * mean_u) - math.log(norm)
            loglik -= 0.0 if discrete else math.log(xmin) + mean_u
            out[sample, XMIN], out[sample, ALPHA] = xmin, alpha
            out[sample, LOGLIK] = n_tail * loglik
            out[sample, STDERR] = 1 / math.sqrt(n_tail * variance)


@kernel
def profile(
    table: Floats, blocks: Floats, size: int, rows: Ints, family: Family, out: Floats
) -> None:
    """The distance and alpha of each of ``rows``, in a table that ``search`` has filled."""
    for j in range(rows.size):
        row = rows[j]
        target, width = table[row, LOG_SUM] / table[row, ABOVE], family.log_xmax - table[row, LOG]
        nowhere = Probe(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
        alpha, norm = _solve(target, table[row, VALUE], width, family, math.inf, 0.0, nowhere)
        out[j, ALPHA] = alpha
        out[j, KS] = _distance(table, blocks, row, size, alpha, norm, family, 0.0, math.inf)[0]


# Counts in bins.


class Bins(NamedTuple):
    """Bins from the least xmin to the end of the law, and where among them xmin may lie."""

    edges: Floats
    n_candidates: int
    """How many of the first edges may be xmin. With 0, it is held at the first."""
    hint: int
    """The edge to try first."""
    alpha: float
    """A likely exponent."""


@kernel
def bin_moments(
    alpha: float, low: float, high: float, discrete: bool
) -> tuple[float, float, float]:
    """The log of the mass of x^-alpha on [low, high), and the mean and variance of ln x there."""
    if discrete:
        s0, s1, s2 = power_sums(alpha, low, high - 1)
        pivot, mean = math.log(low if alpha >= 0 else high - 1), s1 / s0
        return math.log(s0) - alpha * pivot, pivot + mean, s2 / s0 - mean * mean
    mass, mean, variance = _integral(alpha - 1, _log_ratio(high, low))
    pivot = math.log(low if alpha >= 1 else high)
    return math.log(mass) + (1 - alpha) * pivot, pivot + mean, variance


@inner_kernel
def _solve_bins(
    edges: Floats, counts: Ints, first: int, n: float, known: float, alpha: float, family: Family
) -> tuple[float, float, float]:
    """The likeliest alpha from edge ``first``, the information in one value, and ln x's variance.

    ``counts`` are those of the last bins. The rest of the ``n`` values have logs that add up to
    ``known``.
    """
    low, high = 1.0 if edges[-1] == math.inf else -math.inf, math.inf
    offset = edges.size - 1 - counts.size
    for _ in range(200):
        _, score, variance = bin_moments(alpha, edges[first], edges[-1], family.discrete)
        score, information = score - known / n, variance
        for j in range(counts.size):
            if counts[j] > 0:
                at = offset + j
                _, mean, within = bin_moments(alpha, edges[at], edges[at + 1], family.discrete)
                score -= counts[j] / n * mean
                information -= counts[j] / n * within
        low, high = (alpha, high) if score > 0 else (low, alpha)
        reach = 1 + abs(alpha)  # Far from the answer, the information can vanish.
        step = math.copysign(min(abs(score / max(information, 1e-300)), reach), score)
        settled = abs(step) < 1e-6 * reach or (alpha == family.max_alpha and score > 0)
        alpha += step
        if not (settled or low < alpha < high):
            alpha = 0.5 * (low + high)
        alpha = min(alpha, family.max_alpha)
        if settled:
            break
    return alpha, information, variance


@allocating_kernel
def search_bins(bins: Bins, samples: Ints, family: Family, out: Floats) -> None:
    """Put an estimate for each row of counts in ``out``, as ``search`` does for exact values.

    Most candidates are dropped without a pass over their bins: with each bin's mean log held at
    its value under ``bins.alpha``, they already miss a witness by more than that can explain.
    """
    edges, discrete, size = bins.edges, family.discrete, bins.edges.size - 1
    above, log_sum, doubt = np.empty(size + 1), np.empty(size + 1), np.empty(size + 1)
    for sample in range(samples.shape[0]):
        counts = samples[sample]
        above[size] = log_sum[size] = doubt[size] = 0.0
        last = n_filled = n_candidates = 0
        for j in range(size - 1, -1, -1):
            above[j], log_sum[j], doubt[j] = above[j + 1] + counts[j], log_sum[j + 1], doubt[j + 1]
            if counts[j] > 0:
                last, n_filled = max(last, j), n_filled + 1
                if j < bins.n_candidates and j + 2 <= last:
                    n_candidates = max(n_candidates, j + 1)
                if j < size - 1:  # The last bin may be endless, so it is never held.
                    mean = bin_moments(bins.alpha, edges[j], edges[j + 1], discrete)[1]
                    width = math.log(edges[j + 1] / edges[j])
                    log_sum[j] += counts[j] * mean
                    doubt[j] += counts[j] * width * width / 4  # The most that its variance can be.
        out[sample, KS] = out[sample, N_TAIL] = 0.0
        best, best_edge, witness = math.inf, 0, 0
        for turn in range(max(n_candidates, 1) if n_filled > 1 else 0):
            first = (bins.hint + turn) % max(n_candidates, 1)
            if n_candidates > 0 and counts[first] == 0:
                continue
            n, alpha = above[first], bins.alpha
            limit = best + (_ROUNDING if first < best_edge else -_ROUNDING)
            if witness > first:
                alpha, information, variance = _solve_bins(
                    edges, counts[size - 1 :], first, n, log_sum[first], alpha, family
                )
                drift = doubt[first] / n / information
                whole = bin_moments(alpha, edges[first], edges[-1], discrete)[0]
                beyond = bin_moments(alpha, edges[witness], edges[-1], discrete)[0] - whole
                slack = drift * abs(alpha - bins.alpha) * math.sqrt(variance) + 1e-7
                if drift < 0.25 and abs(above[witness] / n - math.exp(beyond)) > limit + slack:
                    continue
            alpha, information, _ = _solve_bins(edges, counts[first:], first, n, 0.0, alpha, family)
            whole = bin_moments(alpha, edges[first], edges[-1], discrete)[0]
            distance = 0.0
            for j in range(first + 1, min(last + 2, size)):
                if counts[j - 1] + counts[j] > 0:  # Between empty bins, the gap is at no extreme.
                    beyond = bin_moments(alpha, edges[j], edges[-1], discrete)[0] - whole
                    gap = abs(above[j] / n - math.exp(beyond))
                    if gap > distance:
                        distance, witness = gap, j
            if distance <= limit:
                best, best_edge = distance, first
                out[sample, KS], out[sample, XMIN] = distance, edges[first]
                out[sample, ALPHA], out[sample, N_TAIL] = alpha, n
                out[sample, STDERR] = 1 / math.sqrt(n * information)
