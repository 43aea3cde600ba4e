"""The de Solla Price test from end to end, with the choice of its cutoff."""

from dataclasses import replace
from itertools import count, takewhile
from typing import Any, Literal

import numpy as np

from hubtail.errors import checks_option_names, whole_number
from hubtail.methods.price.bootstrap import Bootstrap, implied_nodes
from hubtail.methods.price.result import ENOUGH_POWER, LEVEL, SENSITIVITIES, Outcome, PriceTest
from hubtail.options import DEFAULTS, FEWEST_NETWORKS, checked_cutoff, checked_sensitivity
from hubtail.powerlaw.laws.price import LARGEST_M, LARGEST_W, SMALLEST_W
from hubtail.price.fitting import as_degrees, fit_price_law, preference_pvalue, tail_of
from hubtail.replicates import Seed, resolve_seed, resolve_workers
from hubtail.sample import Sample

LOWEST_CUTOFF = 10
_FEWEST_LOST_NODES = 4
"""The power cannot approach 80% when the alternative lowers fewer nodes than this."""


@checks_option_names
def price_test(
    data: Any,
    *,
    cutoff: int | Literal["auto"] = DEFAULTS["price_cutoff"],
    sensitivity: float = DEFAULTS["sensitivity"],
    replicates: int = DEFAULTS["price_replicates"],
    rng: Seed = None,
    workers: int | None = None,
) -> PriceTest:
    """Test whether the degrees from ``cutoff`` up could come from a de Solla Price network.

    This is the test of Artico, Smolyarenko, Vinciotti and Wit, "How rare are power-law networks
    really?". It fits (w, m) to the tail, grows ``replicates`` networks from the fit and refits
    each. The statistic is the largest gap between the observed and fitted P(D >= d), in units of
    that gap's simulated standard deviation, and p = (1 + exceedances) / (1 + replicates).

    The power at a sensitivity h is the chance of rejecting such a network after the top share h
    of its tail has been lowered to one degree. The outcome is "rejected" if p <= 0.05;
    "supported" if not, the power is 80% or more at some h <= 0.1, and the tail can be told from
    that of growth with no preference; and otherwise "inconclusive". ``cutoff="auto"`` takes the
    largest of 10, 14, 20, 28, 40, ... that has 80% power at ``sensitivity``, or else 10. Nodes
    below the cutoff have no effect.

    Price networks are one family among those with power-law tails, so a rejection does not rule
    out the others.

    Parameters
    ----------
    data : degrees or Sample
    cutoff : int or "auto"
        The least degree in the tail.
    sensitivity : float
        The share of the tail whose loss an automatic cutoff must be able to detect.
    replicates : int
        The number of networks to grow, 19 or more.
    rng, workers
        As in ``hubtail.analyze``.

    Returns
    -------
    PriceTest

    Examples
    --------
    >>> result = price_test([10, 11, 12] * 500 + [13], cutoff=10, rng=1)
    >>> result.outcome, result.n_tail
    ('rejected', 1501)
    """
    cutoff = checked_cutoff("cutoff", cutoff)
    sensitivity = checked_sensitivity("sensitivity", sensitivity)
    untested, bootstrap = calibrate(
        as_degrees(data),
        None if cutoff == "auto" else cutoff,
        sensitivity=sensitivity,
        replicates=whole_number("replicates", replicates, minimum=FEWEST_NETWORKS),
        seed=resolve_seed(rng),
        workers=resolve_workers(workers),
    )
    return _tested(untested, bootstrap) if bootstrap else untested


def calibrate(
    sample: Sample,
    cutoff: int | None,
    *,
    sensitivity: float,
    replicates: int,
    seed: int,
    workers: int,
) -> tuple[PriceTest, Bootstrap | None]:
    """The result as it stands before any test, and the networks to test with, if there are any.

    With no cutoff, one is chosen by power. The data's own statistic plays no part in that.
    """

    def begin(cutoff: int) -> tuple[PriceTest, Bootstrap | None]:
        n_tail = int(tail_of(sample, cutoff).counts.sum())
        untested = PriceTest(
            outcome="inconclusive",
            cutoff=cutoff,
            n_tail=n_tail,
            sensitivity=sensitivity,
            replicates=replicates,
            seed=seed,
            sample=sample,
        )
        law = fit_price_law(sample, cutoff)
        if law is None:
            return untested, None
        at_bound = law.w in (SMALLEST_W, LARGEST_W) or law.m == LARGEST_M
        untested = replace(untested, w=law.w, m=law.m, gamma=law.gamma, at_bound=at_bound)
        nodes = implied_nodes(law, n_tail)
        if nodes is None:
            return untested, None
        return untested, Bootstrap(
            law, n_tail, nodes, replicates=replicates, seed=seed, key=str(cutoff), workers=workers
        )

    if cutoff is None:
        for rung in _higher_cutoffs(sample, sensitivity):
            untested, bootstrap = begin(rung)
            if bootstrap and bootstrap.power(sensitivity) >= ENOUGH_POWER:
                return untested, bootstrap
    return begin(LOWEST_CUTOFF if cutoff is None else cutoff)


def _higher_cutoffs(sample: Sample, sensitivity: float) -> list[int]:
    """The rungs above the lowest whose tails could give enough power, from the top down."""

    def large_enough(cutoff: int) -> bool:
        return sample.counts[sample.values >= cutoff].sum() * sensitivity >= _FEWEST_LOST_NODES

    ladder = (round(LOWEST_CUTOFF * 2 ** (rung / 2)) for rung in count(1))
    return list(takewhile(large_enough, ladder))[::-1]


def _tested(untested: PriceTest, bootstrap: Bootstrap) -> PriceTest:
    tail = tail_of(untested.sample, untested.cutoff)
    degrees, residuals = bootstrap.standardised_residuals(tail)
    preference = preference_pvalue(tail, bootstrap.law)
    statistic = float(np.abs(residuals).max())
    pvalue = bootstrap.pvalue(statistic)
    sensitivities = sorted({*SENSITIVITIES, untested.sensitivity})
    alternatives = {h: bootstrap.alternative_statistics(h) for h in sensitivities}
    power = {h: bootstrap.power(h) for h in sensitivities}
    finest = next((h for h in power if h <= SENSITIVITIES[-1] and power[h] >= ENOUGH_POWER), None)
    return replace(
        untested,
        outcome=_outcome(pvalue, finest, preference),
        statistic=statistic,
        pvalue=pvalue,
        preference_pvalue=preference,
        power=power,
        finest_sensitivity=finest,
        residual_degrees=degrees,
        residuals=residuals,
        critical_value=bootstrap.critical_value,
        null_statistics=bootstrap.null_statistics,
        alternative_statistics=alternatives,
    )


def _outcome(pvalue: float, finest_sensitivity: float | None, preference: float) -> Outcome:
    if pvalue <= LEVEL:
        return "rejected"
    return "inconclusive" if finest_sensitivity is None or preference > LEVEL else "supported"
