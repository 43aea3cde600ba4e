"""Kernels that walk down a sorted sample, or many sorted resamples side by side.

Two kinds of sum are carried, both over the spacings ``d_i = ln(X_i / X_{i+1})``:

- the *excess sums* ``k M_j(k)`` for j = 1, 2, 3. Lowering the threshold by a spacing only adds
  positive terms to them, so nothing cancels, however large the sample;
- the *spacing sums* of ``i^p d_i``, for each p of ``SPACING_POWERS``.

The innermost loops run across ``LANES`` resamples, so that they compile to vector instructions.
Their state is one flat array with fixed offsets, which shows the compiler that rows never overlap.
"""

import numpy as np
from numpy.typing import NDArray

from hubtail.arrays import Floats, Ints
from hubtail.compiled import inner_kernel, kernel

LANES = 128
DAMPING = 0.6
"""The kernel estimator's lambda."""
SPACING_POWERS = np.array([1, 3, 5, 7, DAMPING, DAMPING + 2, DAMPING + 4, DAMPING + 6])
BIWEIGHT = (15 / 8, -15 / 4, 15 / 8, 0.0)
TRIWEIGHT = (35 / 16, -105 / 16, 105 / 16, -35 / 16)
"""Each kernel's coefficients of 1, v^2, v^4 and v^6."""
DEGENERATE = 1e-10
"""A moments estimate is undefined when its denominator is relatively smaller than this."""

_PLACE, _SCALE, _THRESHOLD, _SPACING, _S1, _S2, _S3, _ERRORS, _MORE_ERRORS, _SUMS = range(
    0, 10 * LANES, LANES
)
STATE_SIZE = _SUMS + 8 * LANES

Singles = NDArray[np.float32]
Four = tuple[float, float, float, float]


@inner_kernel
def _lowered(s1: float, s2: float, s3: float, k: float, d: float) -> tuple[float, float, float]:
    """The excess sums of ``k`` values, after their threshold falls by ``d``."""
    gain = k * d
    return s1 + gain, s2 + d * (2.0 * s1 + gain), s3 + d * (3.0 * s2 + d * (3.0 * s1 + gain))


@inner_kernel
def _kernel_estimate(plain: Four, damped: Four, per_width: float, shape: Four) -> float:
    """The estimate from the two halves of the spacing sums, and one over the width."""
    v2 = per_width * per_width
    c0, c1, c2, c3 = shape[0], shape[1] * v2, shape[2] * v2 * v2, shape[3] * v2 * v2 * v2
    positive_part = (c0 * plain[0] + c1 * plain[1] + c2 * plain[2] + c3 * plain[3]) * per_width
    q = c0 * damped[0] + c1 * damped[1] + c2 * damped[2] + c3 * damped[3]
    slope = 2.0 * c1 * damped[1] + 4.0 * c2 * damped[2] + 6.0 * c3 * damped[3]
    return positive_part + DAMPING + slope / q if q > 0.0 else np.nan


@kernel
def walk_sample(logs: Floats, ks: Ints, widths: Floats, shape: Four, out: Floats) -> None:
    """For each of the ascending ``ks``: two excess sums, and the kernel estimate of that width."""
    s1 = s2 = s3 = p1 = p3 = p5 = p7 = q0 = q2 = q4 = q6 = damped = 0.0
    done = 0
    for row in range(ks.size):
        for k in range(done + 1, ks[row] + 1):
            i, d = float(k), logs[k - 1] - logs[k]
            s1, s2, s3 = _lowered(s1, s2, s3, i, d)
            if k < 1024 or k % 1024 == 0:
                damped = i**DAMPING
            else:  # The binomial series is exact to rounding here, and five times as fast.
                x = 1.0 / (i - 1.0)
                damped *= 1.0 + DAMPING * x * (
                    1.0 + (DAMPING - 1) / 2 * x * (1.0 + (DAMPING - 2) / 3 * x)
                )
            i2, p, q = i * i, i * d, damped * d
            i4 = i2 * i2
            p1, p3, p5, p7 = p1 + p, p3 + p * i2, p5 + p * i4, p7 + p * i4 * i2
            q0, q2, q4, q6 = q0 + q, q2 + q * i2, q4 + q * i4, q6 + q * i4 * i2
        done = ks[row]
        out[row, 0], out[row, 1] = s1, s2
        out[row, 2] = _kernel_estimate((p1, p3, p5, p7), (q0, q2, q4, q6), 1.0 / widths[row], shape)


@kernel
def spread_evenly(bits: NDArray[np.uint32], starts: Singles, widths: Singles) -> None:
    """Overwrite each row of random bits with floats that are uniform on that row's range."""
    for row in range(starts.size):
        start, width = starts[row], widths[row] * np.float32(2**-24)
        for lane in range(LANES):
            number = np.float32(np.int32(bits[row, lane] >> 8)) * width + start
            bits[row, lane] = np.float32(number).view(np.uint32)


@inner_kernel
def _total(state: Floats, start: int, count: int) -> float:
    first = second = third = fourth = 0.0  # Four sums, so that additions overlap.
    at, end = np.uint64(start), np.uint64(start + count)
    one, two, three, four = np.uint64(1), np.uint64(2), np.uint64(3), np.uint64(4)
    while at + three < end:
        first, second = first + state[at], second + state[at + one]
        third, fourth = third + state[at + two], fourth + state[at + three]
        at += four
    while at < end:
        first += state[at]
        at += one
    return (first + second) + (third + fourth)


@kernel
def walk_resamples(
    logs: Floats,
    ranks: Ints,
    gaps: Singles,
    used: int,
    weights: Floats,
    widths: Floats,
    state: Floats,
    errors: Floats,
) -> None:
    """Add up the squared errors of the first ``used`` lanes, at k = rank - 1 for each of ``ranks``.

    ``gaps`` has a row of lanes for each rank, and one more: cumulated and scaled, they are the
    places in ``logs`` of each resample's values of those ranks. The values between two ranks count
    as evenly spread, and ``weights`` has the mean of each power of i over their spacings.
    The rows of ``errors`` are Hill's and the moments' by rank, and the kernel's by width.
    """
    for row in range(ranks.size + 1):
        for lane in range(LANES):
            state[_SCALE + lane] += gaps[row, lane]
    for lane in range(LANES):
        state[_SCALE + lane] = (logs.size - 1) / state[_SCALE + lane]

    above, width = 0.0, 0
    for row in range(ranks.size):
        for lane in range(LANES):
            state[_PLACE + lane] += gaps[row, lane]
            drawn = logs[np.uint32(state[_PLACE + lane] * state[_SCALE + lane])]
            state[_SPACING + lane] = state[_THRESHOLD + lane] - drawn
            state[_THRESHOLD + lane] = drawn
        k = ranks[row] - 1.0
        between, share = k - above, 1.0 / k
        for lane in range(LANES):
            d = state[_SPACING + lane]
            s1, s2, s3 = _lowered(state[_S1 + lane], state[_S2 + lane], state[_S3 + lane], above, d)
            s1 += between * 0.5 * d
            s2 += between * (1 / 3) * d * d
            s3 += between * 0.25 * d * d * d
            state[_S1 + lane], state[_S2 + lane], state[_S3 + lane] = s1, s2, s3

            m1 = s1 * share
            error = s2 * share - 2.0 * m1 * m1
            state[_ERRORS + lane] = error * error
            # The moments estimate less the third-order one, over one denominator.
            second, third = s2 - m1 * s1, s3 - m1 * s2
            error = (2 / 3 * s3 * second - 0.5 * s2 * third) / (second * third)
            error += m1 - np.sqrt(s2 * (0.5 * share))
            defined = (second > DEGENERATE * s2) & (third > DEGENERATE * s3)
            state[_MORE_ERRORS + lane] = error * error if defined else np.nan
        above = k + 1.0
        errors[0, row] += _total(state, int(np.int64(_ERRORS)), used)
        errors[1, row] += _total(state, int(np.int64(_MORE_ERRORS)), used)

        if width < widths.size:
            for column in range(8):
                weight = weights[row, column]
                for lane in range(LANES):
                    state[_SUMS + column * LANES + lane] += weight * state[_SPACING + lane]
        while width < widths.size and int(widths[width]) == ranks[row]:
            per_width = 1.0 / widths[width]
            for lane in range(LANES):
                a, b = _SUMS + lane, _SUMS + 4 * LANES + lane
                plain = state[a], state[a + LANES], state[a + 2 * LANES], state[a + 3 * LANES]
                damped = state[b], state[b + LANES], state[b + 2 * LANES], state[b + 3 * LANES]
                error = _kernel_estimate(plain, damped, per_width, BIWEIGHT)
                error -= _kernel_estimate(plain, damped, per_width, TRIWEIGHT)
                state[_ERRORS + lane] = error * error
            errors[2, width] += _total(state, int(np.int64(_ERRORS)), used)
            width += 1
