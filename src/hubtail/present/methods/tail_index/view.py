"""The tail estimators in the terminal, a report and a methods section."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from hubtail.conclusion import Judgement
from hubtail.methods.tail_index import TailIndex
from hubtail.methods.tail_index.classes import HARDLY_XI, at_most
from hubtail.methods.tail_index.method import METHOD
from hubtail.present import prose, references
from hubtail.present.conclusion import NOUNS
from hubtail.present.differences import objection, other_exponent
from hubtail.present.methods.tail_index.words import CLASS_TITLES
from hubtail.present.methods.view import View
from hubtail.present.references import Cite
from hubtail.present.tables import Table

_GISTS = {
    "power-law": "find the far tail heavy enough for a power law",
    "hardly-power-law": "find the far tail too steep for a power law",
    "not-power-law": "find the far tail too thin for a power law",
    "unavailable": "cannot tell on these data",
}


class TailIndexView(View[TailIndex]):
    title = heading = "Tail estimators"
    headlines: ClassVar = {"tail_class": ("Tail class", CLASS_TITLES)}

    def outcome(self, index: TailIndex) -> str:
        return CLASS_TITLES[index.classification]

    def reading(self, index: TailIndex) -> str:
        return " ".join((index.reason, *index.cautions))

    def gist(self, index: TailIndex) -> str:
        return _GISTS[index.classification]

    def difference(self, index: TailIndex, judgement: Judgement) -> str:
        if index.classification == "power-law":
            return f"They measure its slope and do not test its shape, but {objection(judgement)}."
        nouns, exponent = NOUNS[judgement.quantity], judgement.exponent
        if exponent is None:
            linked = prose.counted(judgement.n_positive, nouns.counted)
            return f"They allow no margin of error, and {linked} are too few to settle it."
        if exponent.high >= 1 + 1 / HARDLY_XI:
            return "They draw their line at an exponent of 5, which the answer's interval reaches."
        deciding = at_most(
            index.estimates, 0 if index.classification == "not-power-law" else HARDLY_XI
        )
        who = ("One of the three says", "Two of the three say", "All three say")[len(deciding) - 1]
        tops = prose.listed([f"{k:,}" for k in sorted({estimate.k or 0 for estimate in deciding})])
        return (
            f"{who} so, from the top {tops} {nouns.item}s; the answer rests on the top "
            f"{exponent.n_tail:,}."
        )

    def asides(self, index: TailIndex, judgement: Judgement) -> Iterator[str]:
        item = NOUNS[judgement.quantity].item
        for estimate in index.estimates:
            source = f"the slope of the top {estimate.k or 0:,} {item}s alone"
            whose = f"The {'Hill' if estimate is index.hill else estimate.name} estimator's"
            if estimate.gamma and (
                sentence := other_exponent(estimate.gamma, source, judgement, whose)
            ):
                yield sentence
                return

    def sentences(self, index: TailIndex, options: Mapping[str, Any], cite: Cite) -> Iterator[str]:
        name = f"The Hill, moments and kernel estimators {cite(references.VOITALOV)}"
        if not any(estimate.available for estimate in index.estimates):
            yield f"{name} gave no estimate."
            return
        gammas = [prose.gamma_text(e.gamma) if e.available else "none" for e in index.estimates]
        yield (
            f"{name}, each tuned by a double bootstrap of {index.resamples:,} resamples, gave "
            f"exponents {prose.listed(gammas)}, and the class "
            f"“{self.outcome(index)}”."
        )

    def details_table(self, index: TailIndex) -> Table | None:
        return self.estimators_table(index) if any(e.available for e in index.estimates) else None

    def estimators_table(self, index: TailIndex) -> Table:
        header = ["Estimator", "gamma", "xi", "k"]
        rows = []
        for estimate in index.estimates:
            row = [estimate.name.capitalize(), prose.gamma_text(estimate.gamma), "–", "–"]
            if estimate.xi is not None:
                few = " (few)" if estimate.few_points else ""
                row[2:] = f"{estimate.xi:.3f}", f"{estimate.k:,}{few}"
            if index.spread:
                found = [xi for xi in getattr(index.spread, estimate.name) if xi is not None]
                row.append(f"{min(found):.3f} to {max(found):.3f}" if found else "–")
            rows.append(tuple(row))
        if index.spread:
            header.append(f"xi over {len(index.spread.seeds)} seeds")
        legend = "gamma = 1 + 1/xi is the exponent, estimated from the k largest values."
        return Table(self.title, tuple(header), rows, (1, 2, 3), legend)


VIEW = TailIndexView(METHOD)
