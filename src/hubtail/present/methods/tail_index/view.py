"""The tail estimators in the terminal, a report and a methods section."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from hubtail.methods.tail_index import TailIndex
from hubtail.methods.tail_index.method import METHOD
from hubtail.present import prose, references
from hubtail.present.methods.tail_index.words import CLASS_TITLES
from hubtail.present.methods.view import View
from hubtail.present.references import Cite
from hubtail.present.tables import Table


class TailIndexView(View[TailIndex]):
    title = heading = "Tail estimators"
    asks: ClassVar = {
        "supports": "the estimators ask only that the far tail is heavy",
        "rejects": "the estimators find the far tail too steep",
    }
    headlines: ClassVar = {"tail_class": ("Tail class", CLASS_TITLES)}

    def outcome(self, index: TailIndex) -> str:
        return CLASS_TITLES[index.classification]

    def reading(self, index: TailIndex) -> str:
        return " ".join((index.reason, *index.cautions))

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
