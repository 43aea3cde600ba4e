"""Run the methods on degree sequences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from hubtail.analysis.settings import Settings
from hubtail.conclusion.rule import Conclusion, Judgement, judge, overruled
from hubtail.errors import InputError, NoEstimateError
from hubtail.methods.broido_clauset.taxonomy import MAX_ALPHA, Vote
from hubtail.methods.price import PriceTest, price_test
from hubtail.methods.tail_index import TailIndex, tail_index
from hubtail.networks import DegreeSequence
from hubtail.powerlaw import Fit, GoodnessOfFit, fit
from hubtail.powerlaw.comparison import Comparison
from hubtail.powerlaw.laws import ALTERNATIVES
from hubtail.replicates import ordered_map, resolve_workers, stream
from hubtail.results import Result


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class SequenceAnalysis(Result):
    """All the evidence on one degree sequence. A method that was not run leaves ``None``."""

    _exported = ("conclusion", "reason", "vote")

    name: str
    role: str
    whole: bool
    """Whether it describes the whole graph, and not a layer, component or other part."""
    votes: bool
    no_vote_reason: str | None
    n: int
    n_zeros: int
    mean: float
    largest: float
    judgement: Judgement
    fit: Fit | None = None
    """Broido and Clauset's fit, with alpha at most 6.5."""
    no_fit_reason: str | None = None
    goodness_of_fit: GoodnessOfFit | None = None
    comparisons: dict[str, Comparison] = field(default_factory=dict)
    price: PriceTest | None = None
    tail_index: TailIndex | None = None
    sample: DegreeSequence = field(repr=False)

    @property
    def conclusion(self) -> Conclusion:
        return self.judgement.conclusion

    @property
    def reason(self) -> str:
        return self.judgement.reason

    @property
    def beaten_by(self) -> tuple[str, ...]:
        """The alternatives that are favoured over the power law."""
        return tuple(name for name, test in self.comparisons.items() if test.favours == name)

    @property
    def vote(self) -> Vote | None:
        """The taxonomy's criteria that it meets, whether or not it ``votes``."""
        if self.fit is None or self.goodness_of_fit is None:
            return Vote() if self.no_fit_reason else None
        return Vote.of(
            pvalue=self.goodness_of_fit.pvalue,
            n_tail=self.fit.n_tail,
            alpha=self.fit.alpha,
            beaten=bool(self.beaten_by),
        )


def analyze_sequences(
    sequences: Sequence[DegreeSequence], settings: Settings, workers: int | None
) -> tuple[SequenceAnalysis, ...]:
    """Analyse each sequence, and equal ones once.

    A result depends on the settings and on its own histogram alone.
    """
    if settings.methods != ("tail-index",) and not all(s.is_integer for s in sequences):
        raise InputError(
            "Degrees are whole numbers, and these values are not. For weights, sizes or any other "
            "sample, use hubtail.analyze_sample (command line: hubtail fit)."
        )
    digests = [sequence.digest() for sequence in sequences]
    distinct = dict(zip(digests, sequences, strict=True))
    # Threads share each of the few large sequences, and take the many small ones whole.
    threads = resolve_workers(workers)
    share = sum(sequence.n for sequence in distinct.values()) / (4 * threads)
    large = [digest for digest, sequence in distinct.items() if sequence.n > share]
    small = [digest for digest, sequence in distinct.items() if sequence.n <= share]

    def run(digest: str, inner: int = 1) -> dict[str, Any]:
        seed = int(stream(settings.seed, digest).integers(2**32))
        return _evidence(distinct[digest], settings, seed, inner)

    evidence = {digest: run(digest, threads) for digest in large}
    batch = ordered_map(run, small, label="degree sequences", workers=threads)
    evidence.update(zip(small, batch, strict=True))
    return tuple(
        SequenceAnalysis(
            name=sequence.name,
            role=sequence.role,
            whole=sequence.whole,
            votes=sequence.votes,
            no_vote_reason=sequence.no_vote_reason,
            n=sequence.n,
            n_zeros=sequence.n_zeros,
            mean=sequence.mean,
            largest=sequence.values[-1].item(),
            sample=sequence,
            **evidence[digest],
        )
        for sequence, digest in zip(sequences, digests, strict=True)
    )


def _evidence(
    sample: DegreeSequence, settings: Settings, seed: int, workers: int
) -> dict[str, Any]:
    found: dict[str, Any] = {}
    rejections = 0
    if "broido-clauset" in settings.methods:
        try:
            found["fit"] = fitted = fit(sample, max_alpha=MAX_ALPHA)
        except NoEstimateError as error:
            found["no_fit_reason"] = str(error)
        else:
            test = fitted.goodness_of_fit(settings.replicates, seed, workers)
            found["goodness_of_fit"] = test
            found["comparisons"] = {name: fitted.compare(name) for name in ALTERNATIVES}
            rejections += not test.plausible
    if "price" in settings.methods:
        found["price"] = price = price_test(
            sample,
            cutoff=settings.price_cutoff,
            sensitivity=settings.sensitivity,
            rng=seed,
            workers=workers,
        )
        rejections += price.outcome == "rejected"
    if "tail-index" in settings.methods:
        index = tail_index(sample, seeds=settings.seeds, rng=seed, workers=workers)
        found["tail_index"] = index
        rejections += index.classification in ("not-power-law", "hardly-power-law")
    judgement = judge(sample, discrete=sample.is_integer)
    return {**found, "judgement": overruled(judgement) if rejections == 3 else judgement}
