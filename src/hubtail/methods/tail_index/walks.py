"""Kernels that walk down a sorted sample, or many sorted resamples side by side.

Two kinds of sum are carried, both over the spacings ``d_i = ln(X_i / X_{i+1})``:

- the *excess sums* ``k M_j(k)`` for j = 1, 2, 3. Lowering the threshold by a spacing only adds
  positive terms to them, so nothing cancels, however large the sample;
- the *spacing sums* of ``i^p d_i``, for p = 1, 3, 5, 7 and then ``DAMPING`` + 0, 2, 4, 6.

The innermost loops run across ``LANES`` resamples, so that they compile to vector instructions.
Their state is one flat array with fixed offsets, which shows the compiler that rows never overlap.
"""

import math

import numpy as np
from numpy.typing import NDArray

from hubtail.arrays import Floats, Ints
from hubtail.compiled import kernel

LANES = 64
LONGEST_BLOCK = 512
DAMPING = 0.6
"""The kernel estimator's lambda."""
DEGENERATE = 1e-10
"""A moments estimate is undefined when its denominator is relatively smaller than this."""

_DRAWN, _THRESHOLD, _SPACING, _S1, _S2, _S3, _ERROR, _START, _SCALE, _SUMS = range(
    0, 10 * LANES, LANES
)
STATE_SIZE = _SUMS + 8 * LANES
GENERATORS = LANES // 2
"""Each SFC64 generator feeds two lanes, with 32 bits each."""

_ROOT_HALF = int(np.float32(math.sqrt(0.5)).view(np.int32))


@kernel
def _lowered(s1: float, s2: float, s3: float, k: float, d: float) -> tuple[float, float, float]:
    """The excess sums of ``k`` values, after their threshold falls by ``d``."""
    gain = k * d
    return s1 + gain, s2 + d * (2 * s1 + gain), s3 + d * (3 * s2 + d * (3 * s1 + gain))


@kernel
def _weights(i: float, damped: float) -> tuple[float, ...]:
    i2 = i * i
    i4 = i2 * i2
    i6 = i4 * i2
    return i, i * i2, i * i4, i * i6, damped, damped * i2, damped * i4, damped * i6


@kernel
def walk_sample(logs: Floats, ks: Ints, out: Floats) -> None:
    """For each of the ascending ``ks``, a row of three excess sums and eight spacing sums."""
    s1 = s2 = s3 = 0.0
    k = 0
    for row in range(ks.size):
        for column in range(3, 11):
            out[row, column] = out[row - 1, column] if row else 0.0
        while k < ks[row]:
            k += 1
            d = logs[k - 1] - logs[k]
            s1, s2, s3 = _lowered(s1, s2, s3, float(k), d)
            weights = _weights(float(k), float(k) ** DAMPING)
            for column in range(8):
                out[row, 3 + column] += weights[column] * d
        out[row, 0], out[row, 1], out[row, 2] = s1, s2, s3


@kernel
def draw_edges(generator: np.random.Generator, gaps: Ints, n: int, edges: Floats) -> None:
    """Fill ``edges`` with order statistics of uniform numbers on (0, n), a row of lanes for each.

    ``gaps`` separate their ranks, which run from 0 to one more than the size of a resample.
    """
    for lane in range(LANES):
        edges[lane] = 0.0
    for row in range(gaps.size):
        # Marsaglia and Tsang's gamma sampler: twice as fast as a call for each draw.
        mode = gaps[row] - 1 / 3
        scale = 1 / math.sqrt(9 * mode)
        cell = row * LANES
        while cell < (row + 1) * LANES:
            x, u = generator.standard_normal(), generator.random()
            root, x2 = 1 + scale * x, x * x
            v = root * root * root
            if v > 0 and (
                u < 1 - 0.0331 * x2 * x2 or math.log(u) < x2 / 2 + mode * (1 - v + math.log(v))
            ):
                edges[cell + LANES] = edges[cell] + mode * v
                cell += 1
    for row in range(gaps.size):
        for lane in range(LANES):
            edges[row * LANES + lane] *= n / edges[gaps.size * LANES + lane]


@kernel
def draw_block(
    size: int,
    edges: Floats,
    generators: NDArray[np.uint64],
    state: Floats,
    scratch: NDArray[np.uint64],
) -> None:
    """Draw the next ``size`` order statistics of each lane, as uint32 indices in ``scratch``.

    ``edges`` holds the positions of the previous order statistic and of the last of these. Given
    those, the rest are sorted uniform numbers, which are normalised sums of exponential ones.
    """
    for row in range(size):
        count = generators[3 * GENERATORS]
        generators[3 * GENERATORS] = count + np.uint64(1)
        for g in range(GENERATORS):
            a, b, c = generators[g], generators[GENERATORS + g], generators[2 * GENERATORS + g]
            bits = a + b + count
            generators[g] = b ^ (b >> np.uint64(11))
            generators[GENERATORS + g] = c + (c << np.uint64(3))
            generators[2 * GENERATORS + g] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + bits
            scratch[row * GENERATORS + g] = bits

    words = scratch.view(np.int32)
    single = np.float32
    for cell in range(size * LANES):
        # -ln(u) / 2 from u's exponent and an atanh series: a call to log would not be vectorised.
        u = single(np.int32(words[cell] & 0x7FFFFFFF)) + single(0.5)
        shifted = np.int32(single(u).view(np.int32) - _ROOT_HALF)
        mantissa = np.int32((shifted & 0x7FFFFF) + _ROOT_HALF).view(np.float32)
        s = (mantissa - single(1)) / (mantissa + single(1))
        t = s * s
        atanh = s * (single(1) + t * (single(1 / 3) + t * (single(1 / 5) + t * single(1 / 7))))
        halvings = single(np.int32(31 - (shifted >> 23)))
        words[cell] = single(halvings * single(math.log(2) / 2) - atanh).view(np.int32)

    sums = scratch.view(np.float32)
    for cell in range((size - 1) * LANES):
        sums[cell + LANES] += sums[cell]
    for lane in range(LANES):
        total = sums[(size - 1) * LANES + lane] + 1e-30
        state[_START + lane] = edges[lane]
        state[_SCALE + lane] = (edges[LANES + lane] - edges[lane]) / total
    for row in range(size):
        for lane in range(LANES):
            cell = row * LANES + lane
            rise = np.int32(words[cell]).view(np.float32) * state[_SCALE + lane]
            words[cell] = np.int32(state[_START + lane] + rise)


@kernel
def _total_error(state: Floats, used: int) -> float:
    for lane in range(used, LANES):
        state[_ERROR + lane] = 0.0
    total = 0.0
    for at in range(_ERROR, _ERROR + LANES, 8):  # In eights, so that additions overlap.
        first = (state[at] + state[at + 1]) + (state[at + 2] + state[at + 3])
        total += first + ((state[at + 4] + state[at + 5]) + (state[at + 6] + state[at + 7]))
    return total


@kernel
def walk_resamples(
    logs: Floats,
    ranks: Ints,
    edges: Floats,
    drawn_blocks: int,
    used: int,
    generators: NDArray[np.uint64],
    hill: Floats,
    moments: Floats,
    damped: Floats,
    stops: Ints,
    spacing_sums: Floats,
) -> None:
    """Add up the squared errors of the first ``used`` lanes, at each k.

    ``edges`` has a row of lanes for each of ``ranks``: where in ``logs`` each resample's value of
    that rank lies. The first ``drawn_blocks`` blocks between ranks are drawn in full, and give one
    output for each k. Each later block is crossed in one stride, as if its values were evenly
    spread, and gives one output. An empty ``hill``, ``moments`` or ``stops`` is not computed.
    At each k in ``stops``, the lanes' spacing sums are copied to a row of ``spacing_sums``.
    """
    # Numba aligns its own arrays for vector loads, and NumPy does not.
    state = np.zeros(STATE_SIZE)
    scratch = np.empty(LONGEST_BLOCK * GENERATORS, np.uint64)
    indices = scratch.view(np.uint32)
    output = stop = 0
    for block in range(ranks.size - 1):
        size = ranks[block + 1] - ranks[block]
        stride = 1 if block < drawn_blocks else size
        if stride > 1:
            for lane in range(LANES):
                indices[lane] = np.uint32(edges[(block + 1) * LANES + lane])
        else:
            draw_block(size, edges[block * LANES :], generators, state, scratch)

        for row in range(size // stride):
            above = ranks[block] + row
            k = above + stride - 1
            for lane in range(LANES):
                state[_DRAWN + lane] = logs[indices[row * LANES + lane]]
            for lane in range(LANES):
                d = state[_THRESHOLD + lane] - state[_DRAWN + lane]
                state[_THRESHOLD + lane] = state[_DRAWN + lane]
                state[_SPACING + lane] = d
                state[_S1 + lane], state[_S2 + lane], state[_S3 + lane] = _lowered(
                    state[_S1 + lane], state[_S2 + lane], state[_S3 + lane], float(above), d
                )
            if stride > 1:
                for lane in range(LANES):
                    d = state[_SPACING + lane]
                    state[_S1 + lane] += (stride - 1) / 2 * d
                    state[_S2 + lane] += (stride - 1) / 3 * d * d
                    state[_S3 + lane] += (stride - 1) / 4 * d * d * d

            share = 1 / k
            if hill.size:
                for lane in range(LANES):
                    m1 = state[_S1 + lane] * share
                    error = state[_S2 + lane] * share - 2 * m1 * m1
                    state[_ERROR + lane] = error * error
                hill[output] += _total_error(state, used)
            if moments.size:
                for lane in range(LANES):
                    m1, s2, s3 = state[_S1 + lane] * share, state[_S2 + lane], state[_S3 + lane]
                    second, third = s2 - m1 * state[_S1 + lane], s3 - m1 * s2
                    # The moments estimate less the third-order one, over one denominator.
                    error = (2 / 3 * s3 * second - 0.5 * s2 * third) / (second * third)
                    error += m1 - np.sqrt(s2 * (0.5 * share))
                    defined = (second > DEGENERATE * s2) & (third > DEGENERATE * s3)
                    state[_ERROR + lane] = error * error if defined else np.nan
                moments[output] += _total_error(state, used)
            output += 1

            if stop < stops.size:
                weights = _weights(float(k), damped[k])
                for lane in range(LANES):
                    d = state[_SPACING + lane]
                    for column in range(8):
                        state[_SUMS + column * LANES + lane] += weights[column] * d
                while stop < stops.size and stops[stop] == k:
                    for cell in range(8 * LANES):
                        spacing_sums[stop, cell] = state[_SUMS + cell]
                    stop += 1
