"""Likelihood-ratio tests between two laws on one tail."""

import math
from dataclasses import dataclass, field

from hubtail.arrays import Floats
from hubtail.errors import OptionError
from hubtail.powerlaw.cautions import Caution, SteeperPowerLaw, sentences
from hubtail.powerlaw.laws import Law, Tail
from hubtail.results import Result

SIGNIFICANCE = 0.1
"""A law is favoured when the p-value is below this."""

_SAME_LAW = 1e-8  # Log-probabilities that differ by less do so through rounding in the two fits.


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Comparison(Result):
    """Which of two laws describes a tail better. It does not say that either describes it well."""

    ratio: float
    """The log-likelihood of ``model`` less that of ``alternative``: positive favours ``model``."""
    normalized_ratio: float
    """The ratio in units of its standard error: Vuong's statistic."""
    pvalue: float
    """The chance of a ratio this far from 0 if neither law were better."""
    nested: bool
    """Whether one family contains the other, so that the p-value is from chi-squared."""
    favours: str | None
    """The name of the better law, or ``None`` if the p-value is 0.1 or more."""
    model: Law
    alternative: Law
    caution_records: tuple[Caution, ...] = field(repr=False)

    _exported = ("cautions",)

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on how the result could mislead."""
        return sentences(self.caution_records)


def compare_laws(first: Law, second: Law, tail: Tail) -> Comparison:
    """Test whether one of two laws, each fitted to ``tail``, is closer to the truth.

    With d the difference between their log-probabilities at each of the n observations, the ratio
    is R = sum(d). Vuong's test refers R / (sd(d) sqrt(n)) to the normal law, two-sided, with
    n - 1 as the variance's divisor. The cutoff law contains the power law and the exponential,
    and the Weibull contains the exponential: for those pairs, 2|R| is referred to chi-squared with
    one degree of freedom, and only the larger family can be favoured. Two fits that are the same
    distribution have R = 0 and p = 1.

    A bound on the power law's alpha does not bind the other law, which can therefore win just by
    being a steeper power law. ``cautions`` says when it did.

    >>> import numpy as np
    >>> from hubtail.powerlaw.laws import fit_law
    >>> tail = Tail(np.arange(1.0, 7.0), np.array([10, 40, 60, 40, 10, 2]), 1.0, discrete=True)
    >>> result = compare_laws(fit_law("exponential", tail), fit_law("weibull", tail), tail)
    >>> result.nested, result.favours
    (True, 'weibull')
    """
    differences = _log_probabilities(first, tail) - _log_probabilities(second, tail)
    n = tail.n
    ratio = float(tail.counts @ differences)
    differences -= ratio / n
    deviation = math.sqrt(float(tail.counts @ (differences * differences)) / max(n - 1, 1))
    if math.hypot(deviation, ratio / n) < _SAME_LAW:
        ratio = normalized = 0.0
    elif deviation > 0:
        normalized = ratio / deviation / math.sqrt(n)
    else:
        normalized = math.copysign(math.inf, ratio)

    second_is_larger = second.contains(first)
    nested = second_is_larger or first.contains(second)
    if nested:
        gain = -ratio if second_is_larger else ratio
        pvalue = math.erfc(math.sqrt(max(gain, 0.0)))
    else:
        pvalue = math.erfc(abs(normalized) / math.sqrt(2))
    better, worse = (first, second) if ratio > 0 else (second, first)
    decided = pvalue < SIGNIFICANCE
    return Comparison(
        ratio=ratio,
        normalized_ratio=normalized,
        pvalue=pvalue,
        nested=nested,
        favours=better.name if decided else None,
        caution_records=_cautions(better, worse) if decided else (),
        model=first,
        alternative=second,
    )


def _cautions(better: Law, worse: Law) -> tuple[Caution, ...]:
    if better.limit_alpha is None or worse.name != "power-law":
        return ()
    return (SteeperPowerLaw(better.label, better.limit_alpha, worse.parameters["alpha"]),)


def _log_probabilities(law: Law, tail: Tail) -> Floats:
    if (law.xmin, law.xmax, law.discrete) != (tail.xmin, tail.xmax, tail.discrete):
        raise OptionError(
            f"{law!r} cannot be compared on a tail with xmin={tail.xmin:g}, xmax={tail.xmax:g} and "
            f"discrete={tail.discrete}. Give both laws the tail's xmin, xmax and discrete."
        )
    # A limit on two points may leave out some of the tail, which logpdf checks for.
    partial = law.limit == "two-point"
    logs = law.logpdf(tail.values) if partial else tail.log_probabilities(law._numerics)
    if not logs.min() > -1e150:  # The square would overflow.
        raise OptionError(
            f"{law!r} gives no probability to the value {tail.values[logs.argmin()]:g}, so the "
            "ratio is infinite. Compare laws that were fitted to this tail."
        )
    return logs
