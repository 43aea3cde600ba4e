"""Run the methods on degree sequences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from hubtail.analysis.findings import Findings, work_out
from hubtail.conclusion import Judged, Judgement
from hubtail.errors import InputError
from hubtail.methods.broido_clauset.method import BroidoClauset, FitAndTests
from hubtail.methods.broido_clauset.taxonomy import Vote
from hubtail.methods.method import Stance
from hubtail.methods.price import PriceTest
from hubtail.methods.registry import METHODS
from hubtail.methods.tail_index import TailIndex
from hubtail.networks import DegreeSequence
from hubtail.options import Options
from hubtail.powerlaw import Fit, GoodnessOfFit
from hubtail.powerlaw.comparison import Comparison
from hubtail.replicates import resolve_workers
from hubtail.results import presenter


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class SequenceAnalysis(Judged):
    """All the evidence on one degree sequence. A method that was not run leaves ``None``."""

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
    findings: Findings = field(repr=False)
    """What each method that was run found, by the method's name."""
    sample: DegreeSequence = field(repr=False)
    overruled: Judgement | None = field(repr=False, default=None)
    """The judgement, where more than this sequence's own histogram decides it."""

    def __repr__(self) -> str:
        return (
            f"SequenceAnalysis(name={self.name!r}, n={self.n}, conclusion={self.conclusion!r}, "
            f"power_law={self.power_law!r})"
        )

    @property
    def judgement(self) -> Judgement:
        return self.overruled or self.findings.judgement()

    @property
    def stances(self) -> dict[str, Stance]:
        """Whether each method that was run "supports" a power law, "rejects" it, or neither."""
        return {name: METHODS[name].stance(finding) for name, finding in self.findings.items()}

    @property
    def cautions(self) -> tuple[str, ...]:
        found = self.findings.items()
        return tuple(text for name, finding in found for text in METHODS[name].cautions(finding))

    @property
    def fit(self) -> Fit | None:
        """Broido and Clauset's fit, with alpha at most 6.5."""
        return self._broido_clauset.fit

    @property
    def no_fit_reason(self) -> str | None:
        return self._broido_clauset.no_fit_reason

    @property
    def goodness_of_fit(self) -> GoodnessOfFit | None:
        return self._broido_clauset.goodness_of_fit

    @property
    def comparisons(self) -> dict[str, Comparison]:
        return self._broido_clauset.comparisons

    @property
    def beaten_by(self) -> tuple[str, ...]:
        """The alternatives that are favoured over the power law."""
        return self._broido_clauset.beaten_by

    @property
    def vote(self) -> Vote | None:
        """The taxonomy's criteria that it meets, whether or not it ``votes``."""
        return self._broido_clauset.vote

    @property
    def price(self) -> PriceTest | None:
        return self.findings.get("price")

    @property
    def tail_index(self) -> TailIndex | None:
        return self.findings.get("tail-index")

    @property
    def _broido_clauset(self) -> FitAndTests:
        return self.findings.get("broido-clauset") or FitAndTests()

    def _more_entries(self) -> dict[str, Any]:
        entries: dict[str, Any] = {"judgement": self.judgement}
        for name, method in METHODS.items():
            entries |= method.entries(self.findings.get(name))
        headline = "conclusion", "power_law", "exponent", "answer", "reason"
        return entries | {name: getattr(self, name) for name in headline}


class Sequences(tuple[SequenceAnalysis, ...]):
    """A tuple that shows itself as a short table, however many sequences it holds."""

    __slots__ = ()

    def __repr__(self) -> str:
        return presenter("text.terminal").sequences_text(self)

    def _repr_html_(self) -> str:
        return presenter("html.notebook").sequences_html(self)


def analyze_sequences(
    sequences: Sequence[DegreeSequence],
    options: Options,
    workers: int | None,
    *,
    brief: bool = False,
) -> tuple[SequenceAnalysis, ...]:
    """Analyse each sequence, and equal ones once.

    A result depends on the options and on its own histogram alone. With ``brief``, only what the
    short answer shows is worked out now: the whole graph's sequences, and the votes of its parts.
    """
    whole_numbers = any(METHODS[name].needs_whole_numbers for name in options.methods)
    if whole_numbers and not all(s.is_integer or s.quantity != "degree" for s in sequences):
        raise InputError(
            "Degrees are whole numbers, and these values are not. For weights, sizes or any other "
            "sample, use hubtail.analyze_sample (command line: hubtail fit)."
        )
    # Strengths may equal degrees, but their conclusion is in other words.
    digests = [s.digest() + s.quantity.removesuffix("degree") for s in sequences]
    distinct = dict(zip(digests, sequences, strict=True))
    findings = {digest: Findings(sample, options, digest) for digest, sample in distinct.items()}
    threads = resolve_workers(workers)
    pairs = list(zip(sequences, digests, strict=True))
    in_full = dict.fromkeys(digest for s, digest in pairs if s.whole or not brief)
    work_out([findings[digest] for digest in in_full], Findings.complete, threads)
    if BroidoClauset.name in options.methods:
        voters = dict.fromkeys(digest for s, digest in pairs if s.votes and digest not in in_full)
        work_out([findings[digest] for digest in voters], _find_vote, threads)
    return Sequences(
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
            findings=findings[digest],
        )
        for sequence, digest in pairs
    )


def _find_vote(findings: Findings, workers: int) -> None:
    findings.find(BroidoClauset.name, workers)
