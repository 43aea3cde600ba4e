"""What the methods find in one histogram, each worked out once, and many histograms on threads."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from hubtail.conclusion import Judgement, conclude
from hubtail.methods.registry import METHODS
from hubtail.networks import DegreeSequence
from hubtail.options import Options
from hubtail.replicates import ordered_map, stream


class Findings(Mapping[str, Any]):
    """Each method's finding, by its name. One that is not yet known is worked out when asked for.

    It depends on the options and the histogram alone, so it is the same whenever that happens.
    """

    def __init__(self, sample: DegreeSequence, options: Options, digest: str) -> None:
        self.sample, self._options, self._digest = sample, options, digest
        self._found: dict[str, Any] = {}
        self._judgement: Judgement | None = None

    def __getitem__(self, name: str) -> Any:
        return self.find(name, workers=1)

    def __contains__(self, name: object) -> bool:
        return name in self._options.methods

    def __iter__(self) -> Iterator[str]:
        return iter(self._options.methods)

    def __len__(self) -> int:
        return len(self._options.methods)

    def get(self, name: str, default: Any = None) -> Any:
        """Unlike a mapping's own, this does not hide a KeyError from within a method."""
        if name not in self:
            return default
        return self[name]

    def find(self, name: str, workers: int) -> Any:
        if name in self and name not in self._found:
            seed = int(stream(self._options.seed, self._digest).integers(2**32))
            self._found[name] = METHODS[name].run(self.sample, self._options, seed, workers)
        return self._found[name]

    def judgement(self) -> Judgement:
        if self._judgement is None:
            self._judgement = conclude(self.sample, quantity=self.sample.quantity)
        return self._judgement

    def complete(self, workers: int) -> None:
        self.judgement()  # On a first run, another process is compiling the later methods.
        for name in self:
            self.find(name, workers)


def work_out(many: list[Findings], job: Callable[[Findings, int], object], threads: int) -> None:
    """Call ``job(findings, workers)``. Threads share large ones, and take small ones whole."""
    share = sum(findings.sample.n for findings in many) / (4 * threads)
    for findings in many:
        if findings.sample.n > share:
            job(findings, threads)
    small = [findings for findings in many if findings.sample.n <= share]
    list(ordered_map(lambda each: job(each, 1), small, label="degree sequences", workers=threads))
