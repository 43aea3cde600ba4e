"""The main job: from a network to the evidence of three methods, and one conclusion."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from hubtail.analysis.inputs import Input, load_network
from hubtail.analysis.provenance import SCHEMA_VERSION, Provenance
from hubtail.analysis.sequence import SequenceAnalysis, analyze_sequences
from hubtail.analysis.settings import Settings
from hubtail.conclusion.rule import CONCLUSIONS, Conclusion
from hubtail.methods.broido_clauset.taxonomy import Taxonomy, classify
from hubtail.replicates import Seed, resolve_workers
from hubtail.results import Result, presenter
from hubtail.sample import Sample


class Reportable(Result):
    """A whole analysis, which can be printed, cited and sent to a colleague."""

    __slots__ = ()

    def __str__(self) -> str:
        return presenter("text.terminal").as_text(self)

    def methods_paragraph(self) -> str:
        """A paragraph for a paper's methods section, with the settings, seed and references."""
        return presenter("citation").methods_paragraph(self)

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML page, which needs no other file and no network."""
        presenter("html.report").write_report(self, path)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Analysis(Reportable):
    """What :func:`analyze` found. ``print`` it for the command line's summary."""

    schema_version: int = SCHEMA_VERSION
    conclusion: Conclusion
    """hubtail's own reading of the evidence. It never alters a published method's result."""
    about: str
    """The name of the sequence on which the conclusion rests."""
    reason: str
    category: str | None
    """Broido and Clauset's; ``None`` if no sequence votes, or their method was not run."""
    taxonomy: Taxonomy | None
    input: Input
    sequences: tuple[SequenceAnalysis, ...]
    provenance: Provenance
    main: SequenceAnalysis = field(repr=False)
    """The sequence that ``about`` names."""

    @property
    def seed(self) -> int:
        return self.provenance.seed

    def __repr__(self) -> str:
        return (
            f"Analysis(conclusion={self.conclusion!r}, about={self.about!r}, "
            f"category={self.category!r}, sequences={len(self.sequences)}, seed={self.seed})"
        )


def analyze(
    source: Any,
    *,
    methods: str | Iterable[str] | None = None,
    replicates: int = 1000,
    rng: Seed = None,
    workers: int | None = None,
    price_cutoff: int | Literal["auto"] = "auto",
    sensitivity: float = 0.015,
    seeds: int = 1,
    **hints: Any,
) -> Analysis:
    """Ask whether a network is scale-free.

    ``source`` is a path, a Network, a NetworkX or igraph graph, a SciPy sparse matrix, a data frame
    of edges, or the degrees themselves. ``hints`` are the options of :func:`hubtail.read`; to name
    the source column, call that function first.

    ``methods`` picks among "broido-clauset", "price" and "tail-index". ``replicates`` is for the
    first one's goodness-of-fit test; ``price_cutoff`` and ``sensitivity`` go to
    :func:`hubtail.price_test`, and ``seeds`` to :func:`hubtail.tail_index`. One ``rng`` gives one
    answer for any number of ``workers``. Without one, a seed is drawn and recorded.

    >>> from hubtail.generate import barabasi_albert
    >>> analyze(barabasi_albert(5000, rng=1), rng=1).conclusion
    'power-law'
    """
    settings = Settings.of(
        methods=methods,
        replicates=replicates,
        price_cutoff=price_cutoff,
        sensitivity=sensitivity,
        seeds=seeds,
        rng=rng,
    )
    return run_analysis(source, hints, settings, workers)


def run_analysis(
    source: Any, hints: dict[str, Any], settings: Settings, workers: int | None
) -> Analysis:
    workers = resolve_workers(workers)
    understood, degrees = load_network(source, **hints)
    sequences = analyze_sequences(degrees, settings, workers)
    main = heaviest_side(sequences)
    taxonomy = taxonomy_of(sequences)
    options: dict[str, Any] = asdict(settings) | {"reading": understood.hints}
    return Analysis(
        conclusion=main.conclusion,
        about=main.name,
        reason=main.reason,
        category=taxonomy.category if taxonomy else None,
        taxonomy=taxonomy,
        input=understood,
        sequences=sequences,
        provenance=Provenance(
            seed=options.pop("seed"),
            options=options,
            input_sha256=understood.sha256 or _digest(degrees),
        ),
        main=main,
    )


def _digest(degrees: Sequence[Sample]) -> str:
    return hashlib.sha256("".join(sample.digest() for sample in degrees).encode()).hexdigest()


def sides(sequences: Sequence[SequenceAnalysis]) -> list[SequenceAnalysis]:
    """The whole graph's sequences that a conclusion may rest on: its sides, if it has any."""
    whole = [sequence for sequence in sequences if sequence.whole]
    for roles in ("side",), ("in-degree", "out-degree"):
        if found := [sequence for sequence in whole if sequence.role in roles]:
            return found
    return whole


def heaviest_side(sequences: Sequence[SequenceAnalysis]) -> SequenceAnalysis:
    """The side with the heaviest tail, and of two alike the one with the larger hub."""
    return min(sides(sequences), key=lambda s: (CONCLUSIONS.index(s.conclusion), -s.largest))


def taxonomy_of(sequences: Sequence[SequenceAnalysis]) -> Taxonomy | None:
    """``None`` if Broido and Clauset's method was not run."""
    if sequences[0].vote is None:
        return None
    return classify([vote for s in sequences if s.votes and (vote := s.vote)])
