"""Everything that hubtail can say about any one sample: sizes, counts or degrees."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from hubtail.analysis.bins import conclude_from_bins
from hubtail.analysis.columns import analysis_frame
from hubtail.analysis.inputs import HINT_NAMES, Input, load_sample
from hubtail.analysis.network import Reportable
from hubtail.analysis.provenance import SCHEMA_VERSION, Provenance, command_for
from hubtail.conclusion import Conclusion, Exponent, Judgement, PowerLaw, conclude
from hubtail.errors import whole_number
from hubtail.methods.broido_clauset.method import FitAndTests
from hubtail.methods.tail_index import TailIndex, tail_index
from hubtail.options import DEFAULTS, FEWEST_REPLICATES, takes_options
from hubtail.powerlaw import Fit, GoodnessOfFit, Intervals, fit
from hubtail.powerlaw.comparison import Comparison
from hubtail.powerlaw.laws import ALTERNATIVES
from hubtail.replicates import Seed, resolve_seed
from hubtail.results import Result
from hubtail.sample import BinnedSample

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class SampleAnalysis(Reportable):
    """What ``analyze_sample`` found. ``print`` it for the command line's summary."""

    schema_version: int = SCHEMA_VERSION
    conclusion: Conclusion | None
    """By hubtail's own rule, for the whole sample. That rule has no meaning under an ``xmax``."""
    power_law: PowerLaw | None
    """Whether a power-law tail is "supported", "possible" or "rejected"; ``None`` if unknown."""
    exponent: Exponent | None
    """The one to quote, wherever a power law is supported or possible."""
    answer: str | None
    """Yes, no or cannot tell, in one sentence."""
    judgement: Judgement | None
    fit: Fit
    goodness_of_fit: GoodnessOfFit | None
    intervals: Intervals | None
    comparisons: dict[str, Comparison]
    tail_index: TailIndex | None
    input: Input
    provenance: Provenance

    @property
    def seed(self) -> int:
        return self.provenance.seed

    def to_dict(self) -> dict[str, Any]:
        """As for any result, but with the fit's own keys, such as ``alpha``, at the top level."""
        entries = Result.to_dict(self)
        return {"schema_version": self.schema_version, **entries.pop("fit"), **entries}

    def to_frame(self) -> "pl.DataFrame":
        """The result as one row, with the columns of a corpus's table of sequences.

        Returns
        -------
        polars.DataFrame
            The columns that only networks fill are empty.

        Examples
        --------
        >>> sizes = [1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25]
        >>> analyze_sample(sizes, rng=1).to_frame().select("n", "xmin", "n_tail").row(0)
        (100, 1.0, 100)
        """
        sample = self.fit.sample
        tests = FitAndTests(
            fit=self.fit, goodness_of_fit=self.goodness_of_fit, comparisons=self.comparisons
        )
        exact = not self.fit.binned
        sequence = SimpleNamespace(
            **dict.fromkeys(("role", "whole", "votes", "no_vote_reason")),
            name=sample.name,
            n=sample.n,
            n_zeros=sample.n_zeros if exact else None,
            mean=sample.mean if exact else None,
            largest=sample.values[-1] if exact else None,
            sample=sample,
            judgement=self.judgement,
            findings={"broido-clauset": tests, "tail-index": self.tail_index},
        )
        return analysis_frame(self.input, [sequence], sequence)

    def __repr__(self) -> str:
        return (
            f"SampleAnalysis(conclusion={self.conclusion!r}, alpha={self.fit.alpha:.4g}, "
            f"xmin={self.fit.xmin:g}, n_tail={self.fit.n_tail}, seed={self.seed})"
        )


@takes_options({}, hints=HINT_NAMES)
def analyze_sample(
    source: Any,
    *,
    discrete: bool | None = None,
    xmin: float | tuple[float | None, float | None] | None = None,
    xmax: float | None = None,
    max_alpha: float | None = None,
    replicates: int = DEFAULTS["replicates"],
    seeds: int = DEFAULTS["seeds"],
    rng: Seed = None,
    workers: int | None = None,
    **hints: Any,
) -> SampleAnalysis:
    """Fit a sample, test the fit, give its intervals, and compare it with every alternative.

    Parameters
    ----------
    source : numbers, Sample, path or data frame
    discrete, xmin, xmax, max_alpha
        As in ``hubtail.fit``.
    replicates : int
        For the goodness of fit and the intervals. 0 skips both.
    seeds : int
        As in ``hubtail.tail_index``. 0 skips the tail estimators, as do ``xmax`` and bins.
    rng, workers
        As in ``hubtail.analyze``.
    **hints
        The options of ``hubtail.read``.

    Returns
    -------
    SampleAnalysis

    Examples
    --------
    >>> analyze_sample([1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25], rng=1)
    SampleAnalysis(conclusion='undetermined', alpha=2.512, xmin=1, n_tail=100, seed=1)
    """
    seed, seeds = resolve_seed(rng), whole_number("seeds", seeds, minimum=0)
    if replicates := whole_number("replicates", replicates, minimum=0):
        whole_number("replicates", replicates, minimum=FEWEST_REPLICATES)
    understood, sample = load_sample(source, **hints)
    fitted = fit(sample, discrete=discrete, xmin=xmin, xmax=xmax, max_alpha=max_alpha)
    judgement = index = None
    if fitted.xmax is None and isinstance(sample, BinnedSample):
        judgement = conclude_from_bins(sample)
    elif fitted.xmax is None:
        judgement = conclude(sample, discrete=fitted.discrete, quantity="value")
        if seeds:
            index = tail_index(
                sample, discrete=fitted.discrete, seeds=seeds, rng=seed, workers=workers
            )
    options = {
        "discrete": fitted.discrete,
        "xmin": xmin,
        "xmax": fitted.xmax,
        "max_alpha": fitted.max_alpha,
        "replicates": replicates,
        "seeds": seeds,
    }
    alternatives = (*ALTERNATIVES, "poisson") if fitted.discrete else ALTERNATIVES
    return SampleAnalysis(
        conclusion=judgement.conclusion if judgement else None,
        power_law=judgement.power_law if judgement else None,
        exponent=judgement.exponent if judgement else None,
        answer=judgement.answer if judgement else None,
        judgement=judgement,
        fit=fitted,
        goodness_of_fit=fitted.goodness_of_fit(replicates, seed, workers) if replicates else None,
        intervals=fitted.bootstrap(replicates, seed, workers) if replicates else None,
        comparisons={name: fitted.compare(name) for name in alternatives},
        tail_index=index,
        input=understood,
        provenance=Provenance(
            seed=seed,
            options=options | {"reading": understood.hints},
            input_sha256=understood.sha256 or sample.digest(),
            command=command_for(
                "fit", source, seed, options | {"discrete": discrete}, understood.hints
            ),
        ),
    )
