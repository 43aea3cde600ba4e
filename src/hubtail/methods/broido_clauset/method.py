"""Broido and Clauset's work on one sequence: a fit, its test, and four comparisons."""

from dataclasses import dataclass, field
from typing import Any

from hubtail.errors import NoEstimateError
from hubtail.methods.broido_clauset.taxonomy import MAX_ALPHA, Vote
from hubtail.methods.method import Column, Method, Stance
from hubtail.options import Options
from hubtail.powerlaw import Fit, GoodnessOfFit, fit
from hubtail.powerlaw.comparison import Comparison
from hubtail.powerlaw.laws import ALTERNATIVES
from hubtail.results import Result, entries_of
from hubtail.sample import Sample


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class FitAndTests(Result):
    """A power law with its tests, or the reason that none could be fitted."""

    _exported = ("vote",)
    _pictured_in = "methods.broido_clauset.plots"

    fit: Fit | None = None
    no_fit_reason: str | None = None
    goodness_of_fit: GoodnessOfFit | None = None
    comparisons: dict[str, Comparison] = field(default_factory=dict)

    @property
    def beaten_by(self) -> tuple[str, ...]:
        """The alternatives that are favoured over the power law."""
        return tuple(name for name, test in self.comparisons.items() if test.favours == name)

    @property
    def vote(self) -> Vote | None:
        """The taxonomy's criteria that the sequence meets."""
        if self.fit is None or self.goodness_of_fit is None:
            return Vote() if self.no_fit_reason else None
        return Vote.of(
            pvalue=self.goodness_of_fit.pvalue,
            n_tail=self.fit.n_tail,
            alpha=self.fit.alpha,
            beaten=bool(self.beaten_by),
        )


_COLUMNS = {
    "alpha": Column(float, ("fit", "alpha")),
    "alpha_at_bound": Column(bool, ("fit", "at_bound")),
    "xmin": Column(float, ("fit", "xmin")),
    "n_tail": Column(int, ("fit", "n_tail")),
    "ks": Column(float, ("fit", "ks")),
    "loglik": Column(float, ("fit", "loglik")),
    "pvalue": Column(float, ("goodness_of_fit", "pvalue")),
    **{
        f"{law}_{name}": Column(kind, ("comparisons", law, name))
        for law in ALTERNATIVES
        for name, kind in (("ratio", float), ("pvalue", float), ("favours", str))
    },
}


class BroidoClauset(Method[FitAndTests]):
    name = "broido-clauset"
    columns = _COLUMNS

    def run(self, sample: Sample, options: Options, seed: int, workers: int) -> FitAndTests:
        try:
            fitted = fit(sample, max_alpha=MAX_ALPHA)
        except NoEstimateError as error:
            return FitAndTests(no_fit_reason=str(error))
        return FitAndTests(
            fit=fitted,
            goodness_of_fit=fitted.goodness_of_fit(options.replicates, seed, workers),
            comparisons={name: fitted.compare(name) for name in ALTERNATIVES},
        )

    def stance(self, finding: FitAndTests) -> Stance:
        if finding.goodness_of_fit is None:
            return None
        return "supports" if finding.goodness_of_fit.plausible else "rejects"

    def cautions(self, finding: FitAndTests) -> tuple[str, ...]:
        return finding.fit.cautions if finding.fit else ()

    def entries(self, finding: FitAndTests | None) -> dict[str, Any]:
        return entries_of(finding or FitAndTests())


METHOD = BroidoClauset()
