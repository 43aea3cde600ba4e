"""The de Solla Price test in the terminal, a report and a methods section."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from hubtail.conclusion import Judgement
from hubtail.methods.price import PriceTest
from hubtail.methods.price.method import METHOD
from hubtail.present import prose, references
from hubtail.present.differences import allowance, objection, other_exponent, tail_of
from hubtail.present.methods.view import View
from hubtail.present.references import Cite

_OUTCOMES = ("supported", "inconclusive", "rejected")


class PriceView(View[PriceTest]):
    title = "de Solla Price test"
    heading = "Price test"
    headlines: ClassVar = {"price_outcome": (heading, {name: name for name in _OUTCOMES})}

    def outcome(self, test: PriceTest) -> str:
        return (
            "supported, but steep" if test.outcome == "supported" and test.steep else test.outcome
        )

    def reading(self, test: PriceTest) -> str:
        return " ".join((test.reason, *test.cautions))

    def gist(self, test: PriceTest) -> str:
        if test.outcome == "inconclusive":
            return f"cannot tell, as {_obstacle(test)}"
        if test.outcome == "supported" and test.steep:
            return "fits its model of growth, but with a tail too steep for hubs"
        verb = "supports" if test.outcome == "supported" else "rejects"
        return f"{verb} its power-law model of growth"

    def difference(self, test: PriceTest, judgement: Judgement) -> str:
        tail = tail_of(test.n_tail, test.cutoff, judgement)
        if test.outcome == "supported":
            return f"It tries no log-normal or cutoff on {tail}, but {objection(judgement)}."
        if (exponent := judgement.exponent) and exponent.value < 2:
            return "That model's exponent is always above 2, and the answer's is below."
        allowed = allowance(judgement, test.cutoff)
        return f"It demands that model's exact shape on {tail}, but {allowed}."

    def asides(self, test: PriceTest, judgement: Judgement) -> Iterator[str]:
        source = f"its model of growth, on {tail_of(test.n_tail, test.cutoff, judgement)}"
        if test.outcome == "inconclusive" or test.gamma is None:
            return
        if sentence := other_exponent(test.gamma, source, judgement):
            yield sentence

    def sentences(self, test: PriceTest, options: Mapping[str, Any], cite: Cite) -> Iterator[str]:
        if not test.sample.is_integer:
            return
        name = f"The de Solla Price test {cite(references.ARTICO)}, on degrees from {test.cutoff}"
        if options["price_cutoff"] == "auto":
            name += f" (chosen by power at sensitivity {test.sensitivity:g})"
        if test.pvalue is None:
            nodes = prose.counted(test.n_tail, "node")
            yield f"{name}, could not be run on a tail of {nodes}."
            return
        power = "power below 80% at every sensitivity up to 0.1"
        if finest := test.finest_sensitivity:
            power = f"power {test.power[finest]:.0%} at sensitivity {finest:g}"
        exponent = f"exponent {prose.gamma_text(test.gamma)}; "
        caveat = ""
        if test.fits_without_preference:
            exponent, caveat = (
                "",
                ", because the tail cannot be told from growth with no preference",
            )
        elif test.outcome == "supported" and test.steep:
            caveat = ", though the fitted tail is too steep for hubs"
        yield (
            f"{name}, gave the outcome “{test.outcome}” ({prose.p_is(test.pvalue)} from "
            f"{test.replicates:,} grown networks; {exponent}{power}){caveat}."
        )

    def facts(self, test: PriceTest) -> Iterator[tuple[str, str]]:
        yield "Cutoff", f"degree {test.cutoff:,}"
        yield "Nodes in the tail", f"{test.n_tail:,}"
        if test.w is not None:
            yield "Fitted w and m", f"{test.w:,.5g} and {test.m:,}"
            yield "Exponent, 2 + w/m", prose.gamma_text(test.gamma)
        if test.statistic is not None:
            yield "Largest residual", f"{test.statistic:.2f}"
            yield "p", f"{prose.pvalue_text(test.pvalue)} ({test.replicates:,} grown networks)"
            yield "p of growth with no preference", prose.pvalue_text(test.preference_pvalue)
            for share in sorted({test.sensitivity, test.finest_sensitivity or test.sensitivity}):
                yield f"Power at {100 * share:g}%", f"{test.power[share]:.1%}"


def _obstacle(test: PriceTest) -> str:
    if not test.sample.is_integer:
        return "it needs whole numbers"
    if test.w is not None and test.pvalue is None:
        return "its model is too large to simulate"
    if test.finest_sensitivity and test.fits_without_preference:
        return "growth that gives no hubs fits too"
    return "the tail is too small"


VIEW = PriceView(METHOD)
