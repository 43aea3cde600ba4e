"""The exponent beta of the attachment kernel (k + offset)^beta, by maximum likelihood."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from hubtail.compiled import kernel
from hubtail.studies.growth.estimate import DECIMALS, Estimate
from hubtail.studies.growth.history import History

LARGEST_BETA = 6.0
"""In size. Beyond it, the largest or the smallest degree takes practically every link."""
CROWDED_SHARE = 0.05
"""A node linked to more than this share of all nodes begins to run out of new partners."""
FEWEST_PERIODS = 3
"""For the scatter between periods to say anything."""
_TOLERANCE = 1e-7


@dataclass(frozen=True, kw_only=True)
class BetaFit:
    beta: Estimate
    stderr: float
    """From the likelihood's curvature, which takes every link to be independent."""
    settled: Estimate | None
    """Beta without newcomers, and without the hubs that are running out of partners."""


class _Root(NamedTuple):
    beta: float
    scores: NDArray[np.float64]
    informations: NDArray[np.float64]


class Likelihood:
    """The derivatives of the log-likelihood in each period.

    With ``caps``, they are among the nodes born before the period, up to its cap on degree.
    """

    def __init__(self, history: History, offset: float) -> None:
        self.history = history
        self.logs = np.log(np.arange(history.largest_degree + 1) + offset)
        self.histograms = [np.bincount(k) for k in history.degrees_before(history.periods)]

    def derivatives(self, beta: float, caps: NDArray[np.int64] | None) -> NDArray[np.float64]:
        """Two rows: the first derivative, and minus the second."""
        history, weights = self.history, np.exp(beta * self.logs)
        terms = np.column_stack([weights, weights * self.logs, weights * self.logs**2])
        found = np.empty((2, history.periods.size - 1))
        for period, (first, end) in enumerate(pairwise(history.periods)):
            cap, n_nodes = history.largest_degree, history.n_nodes
            if caps is not None:
                cap, n_nodes = int(caps[period]), int(history.born_before[first])
            counts = self.histograms[period][: cap + 1]
            found[:, period] = _derivatives(
                history.nodes,
                history.degrees,
                history.event_degrees,
                history.gains_before[first : end + 1],
                history.born_before[first : end + 1].clip(max=n_nodes),
                self.logs,
                terms,
                counts @ terms[: counts.size],
                cap,
            )
        return found

    def maximise(self, caps: NDArray[np.int64] | None, beta: float) -> _Root | None:
        """Newton's method inside a shrinking bracket. None if there is no maximum in range."""
        low, high = -LARGEST_BETA, LARGEST_BETA
        while high - low > _TOLERANCE:
            scores, informations = self.derivatives(beta, caps)
            score, information = scores.sum(), informations.sum()
            step = score / information if information > 1e-6 else np.copysign(np.inf, score)
            if abs(step) < _TOLERANCE:
                return _Root(beta + step, scores, informations)
            low, high = (beta, high) if step > 0 else (low, beta)
            beta += np.clip(step, -0.5, 0.5)
            if not low < beta < high:
                beta = (low + high) / 2
        return None


def fit_beta(history: History, offset: float, n_partners: NDArray[np.int32]) -> BetaFit | None:
    """``n_partners`` counts, before each step, the nodes that a node could be linked to.

    Two kinds of node distort beta. A pair is linked only once, so a hub that has met much of the
    network gains less than its degree would bring it. And a newcomer's own first links, if their
    times differ, look like gains at a tiny degree. The interval reaches to the fit without either.
    """
    likelihood = Likelihood(history, offset)
    if (root := likelihood.maximise(None, 0.8)) is None:
        return None
    beta, settled = _with_interval(root), None
    caps = (CROWDED_SHARE * n_partners[history.periods[:-1]]).astype(np.int64)
    if without := likelihood.maximise(caps, root.beta):
        settled = _with_interval(without)
        beta = Estimate(beta.value, min(beta.low, settled.low), max(beta.high, settled.high))
    stderr = round(float(root.informations.sum() ** -0.5), DECIMALS)
    return BetaFit(beta=beta, stderr=stderr, settled=settled)


def _with_interval(root: _Root) -> Estimate:
    """The wider of two 95% intervals: from the curvature, and from leaving out each period."""
    information = root.informations.sum()
    margin = ndtri(0.975) / np.sqrt(information)
    informative = root.informations > 1e-9 * information
    if (periods := informative.sum()) >= FEWEST_PERIODS:
        shifts = (root.scores / (information - root.informations))[informative]
        margin = max(margin, stdtrit(periods - 1, 0.975) * np.sqrt((periods - 1) * shifts.var()))
    return Estimate.around(root.beta, margin)


@kernel
def _derivatives(
    nodes: NDArray[np.int32],
    degrees: NDArray[np.int32],
    event_degrees: NDArray[np.int32],
    gains_before: NDArray[np.int32],
    born_before: NDArray[np.int32],
    logs: NDArray[np.float64],
    terms: NDArray[np.float64],
    sums: NDArray[np.float64],
    cap: int,
) -> tuple[float, float]:
    """``sums`` adds up ``terms`` over the nodes: the normaliser and its two derivatives."""
    score = information = 0.0
    for step in range(gains_before.size - 1):
        mean, mean_square = sums[1] / sums[0], sums[2] / sums[0]
        for gain in range(gains_before[step], gains_before[step + 1]):
            if nodes[gain] >= born_before[-1]:
                continue
            if 0 <= event_degrees[gain] <= cap:
                score += logs[event_degrees[gain]] - mean
                information += mean_square - mean * mean
            degree = degrees[gain]
            if degree <= cap:
                for order in range(3):
                    sums[order] -= terms[degree, order]
                    if degree < cap:
                        sums[order] += terms[degree + 1, order]
        for order in range(3):
            sums[order] += (born_before[step + 1] - born_before[step]) * terms[0, order]
    return score, information
