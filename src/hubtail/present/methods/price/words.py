"""The outcome of the test and its cautions, in plain words."""

import math
from collections.abc import Iterator

from hubtail.methods.price.result import LEVEL, SENSITIVITIES, PriceTest
from hubtail.powerlaw.laws.price import LARGEST_M, LARGEST_W, SMALLEST_W
from hubtail.price.fitting import FEWEST_DISTINCT, FEWEST_NODES
from hubtail.price.law import PriceLaw

_LIMITING_GAMMA = 2.05


def reason(test: PriceTest) -> str:
    if not test.sample.is_integer:
        return "The test counts edges, so it does not apply to strengths that are not whole."
    if test.w is None:
        n_distinct = int((test.sample.values >= test.cutoff).sum())
        return _too_small(test.cutoff, test.n_tail, n_distinct)
    if test.pvalue is None:
        return _too_big(test.cutoff, test.n_tail)
    return _tested(test)


def cautions(test: PriceTest) -> Iterator[str]:
    if law := test.law:
        yield from _bounds_reached(law)
    if test.pvalue is not None:
        yield from _near_the_level(test.pvalue, test.replicates)


def _too_small(cutoff: int, n_tail: int, n_distinct: int) -> str:
    if n_tail == 0:
        return f"No node has degree {cutoff:,} or more, so there is no tail to test."
    if n_tail < FEWEST_NODES:
        nodes = "1 node has" if n_tail == 1 else f"{n_tail} nodes have"
        return (
            f"Only {nodes} degree {cutoff:,} or more, and the test needs at least {FEWEST_NODES}."
        )
    degrees = "the same degree" if n_distinct == 1 else f"only {n_distinct} different degrees"
    return (
        f"The {_tail(cutoff, n_tail)} have {degrees}, and the test needs at least "
        f"{FEWEST_DISTINCT} different ones."
    )


def _too_big(cutoff: int, n_tail: int) -> str:
    return (
        f"The model would need a network too large to simulate to produce {_tail(cutoff, n_tail)}"
        " like these, so try a lower cutoff."
    )


def _tested(test: PriceTest) -> str:
    tail, p = _tail(test.cutoff, test.n_tail), f"p = {test.pvalue:.2g}"
    model = "networks grown by preferential attachment"
    if test.outcome == "rejected":
        return f"The {tail} differ from those of {model} by more than chance ({p})."
    unpreferred = "cannot be told from growth with no preference"
    if test.finest_sensitivity is None:
        also = f", and they {unpreferred}" if test.fits_without_preference else ""
        return (
            f"The {tail} are too few to tell: they fit {model} ({p}), but the test could easily "
            f"miss the loss of even the top {_percent(SENSITIVITIES[-1])} of that tail{also}."
        )
    if test.fits_without_preference:
        return f"The {tail} fit {model} ({p}), but {unpreferred}, which makes no hubs."
    steep = ", though the fitted tail is too steep for hubs" if test.steep else ""
    return (
        f"The {tail} look like those of {model} ({p}), in a test strong enough to notice a tail "
        f"that stops short of its top {_percent(test.finest_sensitivity)}{steep}."
    )


def _bounds_reached(law: PriceLaw) -> tuple[str, ...]:
    found = []
    if law.w == LARGEST_W:
        found.append(
            f"The fit stopped at the largest w, {LARGEST_W:,.0f}, where the law is nearly "
            "geometric over these degrees: gamma does not describe a power law here."
        )
    if law.w == SMALLEST_W:
        found.append(
            f"The fit stopped at the smallest w, {SMALLEST_W:g}, so w and m say little about how "
            "the network grew."
        )
    if law.m == LARGEST_M:
        found.append(
            f"The fit stopped at the largest m, {LARGEST_M:,}, so w and m describe the shape of "
            "the tail, not how the network grew."
        )
    if found and law.gamma < _LIMITING_GAMMA:
        found.append("The tail may be heavier than the model, whose gamma is always above 2.")
    return tuple(found)


def _near_the_level(pvalue: float, replicates: int) -> tuple[str, ...]:
    if abs(pvalue - LEVEL) > 2 * math.sqrt(LEVEL * (1 - LEVEL) / replicates):
        return ()
    return (
        f"With {replicates:,} replicates, p = {pvalue:.2g} is within simulation error of {LEVEL}, "
        "so another seed may change the outcome. Grow more networks, with price_replicates "
        "(command line: --price-replicates) or with replicates in price_test.",
    )


def _tail(cutoff: int, n_tail: int) -> str:
    return f"{n_tail:,} nodes of degree {cutoff:,} or more"


def _percent(share: float) -> str:
    return f"{100 * share:g}%"
