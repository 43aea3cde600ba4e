"""What every published method provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from hubtail.options import OPTIONS, Options
from hubtail.results import Result
from hubtail.sample import Sample

Finding = TypeVar("Finding", bound=Result)
"""What a method finds in one sample."""
Stance: TypeAlias = Literal["supports", "rejects"] | None
"""What a finding says of a power law. ``None`` is neither."""


class Column(NamedTuple):
    """A column of the table of sequences."""

    kind: type
    path: tuple[Any, ...]
    """The attributes and keys that lead to its value."""
    headline: bool = False
    """Whether a corpus's table of networks has it too, from each network's main sequence."""

    def value_in(self, record: Any) -> Any:
        for step in self.path:
            if record is None:
                break
            record = record.get(step) if isinstance(record, dict) else getattr(record, step)
        return record


class Method(ABC, Generic[Finding]):
    """One way to ask whether a degree sequence has a power-law tail."""

    name: ClassVar[str]
    """As in ``options.METHOD_NAMES``."""
    columns: ClassVar[Mapping[str, Column]]
    """Their paths start at a finding."""
    needs_whole_numbers: ClassVar[bool] = True

    @property
    def key(self) -> str:
        """The name of its package, of its view, and of its finding in JSON."""
        return self.name.replace("-", "_")

    @property
    def options(self) -> tuple[str, ...]:
        """The fields of ``Options`` that concern this method alone."""
        return tuple(name for name, option in OPTIONS.items() if option.method == self.name)

    @abstractmethod
    def run(self, sample: Sample, options: Options, seed: int, workers: int) -> Finding:
        """The finding must not depend on ``workers``, nor on another method's options."""

    @abstractmethod
    def stance(self, finding: Finding) -> Stance: ...

    def cautions(self, finding: Finding) -> tuple[str, ...]:
        return getattr(finding, "cautions", ())

    def entries(self, finding: Finding | None) -> dict[str, Any]:
        """Its part of a sequence's JSON. The finding is ``None`` if the method was not run."""
        return {self.key: finding}
