"""What the terminal, the report, the notebook and the methods paragraph ask of each method."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from hubtail.analysis import Analysis, SequenceAnalysis
from hubtail.conclusion import Judgement
from hubtail.methods.method import Finding, Method, Stance
from hubtail.present.differences import Standing, differs
from hubtail.present.references import Cite
from hubtail.present.tables import Table


class Verdict(NamedTuple):
    """What one published method says."""

    view: "View[Any]"
    outcome: str
    reading: str
    stance: Stance


class View(ABC, Generic[Finding]):
    """One method's findings as words and tables."""

    title: ClassVar[str]
    heading: ClassVar[str]
    """For a table's column."""
    headlines: ClassVar[Mapping[str, tuple[str, Mapping[str, str]]]] = {}
    """For each column that a corpus's report lists: a heading, and the labels of its values."""
    pools_sequences: ClassVar[bool] = False
    """Whether its verdict on a network counts every sequence, and not the main one alone."""

    def __init__(self, method: Method[Finding]) -> None:
        self.method = method

    @property
    def anchor(self) -> str:
        """The id of its section in a report."""
        return self.method.name

    @abstractmethod
    def outcome(self, finding: Finding, /) -> str:
        """A word or two."""

    @abstractmethod
    def reading(self, finding: Finding, /) -> str:
        """Why that outcome, with any caution."""

    @abstractmethod
    def gist(self, finding: Finding, /) -> str:
        """What it finds, for a reader who does not know it, as in "rejects a power law"."""

    @abstractmethod
    def difference(self, finding: Finding, judgement: Judgement, /) -> str:
        """One sentence, true of these data, on why it takes a side that the answer does not."""

    def asides(self, finding: Finding, judgement: Judgement, /) -> Iterable[str]:
        """On any figure of its own that seems to contradict the answer, such as its exponent."""
        return ()

    @abstractmethod
    def sentences(
        self, finding: Finding, /, options: Mapping[str, Any], cite: Cite
    ) -> Iterable[str]:
        """For a methods section, on the main sequence."""

    def verdict(self, finding: Finding, /) -> Verdict:
        stance = self.method.stance(finding)
        return Verdict(self, self.outcome(finding), self.reading(finding), stance)

    def network_verdict(self, analysis: Analysis) -> Verdict:
        return self.verdict(analysis.main.findings[self.method.name])

    def standing(self, finding: Finding, judgement: Judgement, /) -> Standing:
        stance = self.method.stance(finding)
        if differs(stance, judgement):
            why = self.difference(finding, judgement)
            return Standing(self.title, self.gist(finding), "differs", why)
        return Standing(self.title, self.gist(finding), "agrees" if stance else "undecided")

    def network_standing(self, analysis: Analysis) -> Standing:
        return self.standing(analysis.main.findings[self.method.name], analysis.main.judgement)

    def network_sentences(self, analysis: Analysis, cite: Cite) -> Iterable[str]:
        """For a methods section, on all the sequences together."""
        return ()

    def sequences_table(self, sequences: Sequence[SequenceAnalysis]) -> Table | None:
        """A row for each sequence, if the outcome alone says too little."""
        return None

    def details_table(self, finding: Finding, /) -> Table | None:
        """What the terminal shows of the main sequence, besides the verdict."""
        return None
