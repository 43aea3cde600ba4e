"""The de Solla Price test in the terminal, a report and a methods section."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from hubtail.methods.price import PriceTest
from hubtail.methods.price.method import METHOD
from hubtail.present import prose, references
from hubtail.present.methods.view import View
from hubtail.present.references import Cite

_OUTCOMES = ("supported", "inconclusive", "rejected")


class PriceView(View[PriceTest]):
    title = "de Solla Price test"
    heading = "Price test"
    asks: ClassVar = {
        "supports": "the Price test lets the tail bend",
        "rejects": "the Price test asks for the exact shape that one model of growth gives",
    }
    headlines: ClassVar = {"price_outcome": (heading, {name: name for name in _OUTCOMES})}

    def outcome(self, test: PriceTest) -> str:
        return (
            "supported, but steep" if test.outcome == "supported" and test.steep else test.outcome
        )

    def reading(self, test: PriceTest) -> str:
        return " ".join((test.reason, *test.cautions))

    def sentences(self, test: PriceTest, options: Mapping[str, Any], cite: Cite) -> Iterator[str]:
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
        yield (
            f"{name}, gave the outcome “{test.outcome}” ({prose.p_is(test.pvalue)} from "
            f"{test.replicates:,} grown networks; exponent {prose.gamma_text(test.gamma)}; "
            f"{power})."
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
            for share in sorted({test.sensitivity, test.finest_sensitivity or test.sensitivity}):
                yield f"Power at {100 * share:g}%", f"{test.power[share]:.1%}"


VIEW = PriceView(METHOD)
