"""The main job: from a network to the evidence of three methods, and one conclusion."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from hubtail.analysis.columns import analysis_frame
from hubtail.analysis.inputs import HINT_NAMES, Input, Loaded, load, require_nodes
from hubtail.analysis.provenance import SCHEMA_VERSION, Provenance, command_for
from hubtail.analysis.sequence import SequenceAnalysis, Sequences, analyze_sequences
from hubtail.analysis.weighing import Weighing
from hubtail.conclusion import Conclusion, Exponent, PowerLaw
from hubtail.files import refuse_to_replace
from hubtail.methods.broido_clauset.taxonomy import Taxonomy, classify
from hubtail.networks.nodes import Nodes
from hubtail.options import DEFAULTS, Options, pop_options, takes_options
from hubtail.replicates import Seed, resolve_workers
from hubtail.results import Result, presenter
from hubtail.sample import Sample

if TYPE_CHECKING:
    import polars as pl


class Reportable(Result):
    """A whole analysis, which can be printed, cited and sent to a colleague."""

    __slots__ = ()
    input: Input

    def __str__(self) -> str:
        return presenter("text.terminal").as_text(self)

    def methods_paragraph(self) -> str:
        """A paragraph for a paper's methods section, with the settings, seed and references."""
        return presenter("citation").methods_paragraph(self)

    def write_report(self, path: str | os.PathLike[str], *, names: bool = True) -> None:
        """Write one HTML page, which needs no other file and no network.

        It names a network's largest nodes, unless ``names`` is False.
        """
        refuse_to_replace(path, inputs=[self.input.path])
        presenter("html.report").write_report(self, path, names=names)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Analysis(Reportable):
    """What ``analyze`` found. ``print`` it for the command line's summary."""

    schema_version: int = SCHEMA_VERSION
    conclusion: Conclusion
    """hubtail's own reading of the evidence. It never alters a published method's result."""
    power_law: PowerLaw | None
    """Whether a power-law tail is "supported", "possible" or "rejected"; ``None`` if unknown."""
    exponent: Exponent | None
    """The one to quote, wherever a power law is supported or possible."""
    answer: str
    """Yes, no or cannot tell, in one sentence."""
    about: str
    """The name of the sequence on which the conclusion rests."""
    reason: str
    weighing: Weighing | None
    """Why the conclusion rests on strengths, and what the cuts say. ``None`` for degrees."""
    category: str | None
    """Broido and Clauset's; ``None`` if no sequence votes, or their method was not run."""
    taxonomy: Taxonomy | None
    input: Input
    sequences: tuple[SequenceAnalysis, ...]
    provenance: Provenance
    main: SequenceAnalysis = field(repr=False)
    """The sequence that ``about`` names."""
    nodes: Nodes | None = field(repr=False)
    """``None`` if only a list of degrees was given."""

    @property
    def seed(self) -> int:
        return self.provenance.seed

    @property
    def hubs_by(self) -> str:
        """The column of the node table on which the conclusion rests."""
        measure = "degree" if self.main.sample.quantity == "degree" else "strength"
        ways = [way for way in ("in", "out") if self.about.endswith(f"{way}-{measure}")]
        return "_".join([*ways, measure])

    def hubs(self, n: int = 10, *, by: str | None = None) -> "pl.DataFrame":
        """The largest nodes, as the top rows of ``hubtail.Network.node_table``.

        Parameters
        ----------
        n : int
            How many.
        by : str, optional
            The column to rank by. By default, the one on which the conclusion rests.

        Returns
        -------
        polars.DataFrame

        Examples
        --------
        >>> from hubtail import Network
        >>> star = Network.from_edges([("sun", planet) for planet in ("Venus", "Mars")])
        >>> analyze(star).hubs(1).rows()
        [('sun', 2)]
        """
        return require_nodes(self.nodes).table(n, by=by or self.hubs_by)

    def to_frame(self) -> "pl.DataFrame":
        """A row for each sequence, with the columns of a corpus's table of sequences.

        Returns
        -------
        polars.DataFrame
            ``main`` marks the row on which the conclusion rests. The columns are always the same,
            so ``polars.concat`` joins the tables of many networks.

        Examples
        --------
        >>> analyze([2] * 100, rng=1).to_frame().select("main", "n", "power_law").rows()
        [(True, 100, 'rejected')]
        """
        return analysis_frame(self.input, self.sequences, self.main)

    def __repr__(self) -> str:
        return (
            f"Analysis(conclusion={self.conclusion!r}, power_law={self.power_law!r}, "
            f"about={self.about!r}, "
            f"category={self.category!r}, sequences={len(self.sequences)}, seed={self.seed})"
        )


@takes_options(DEFAULTS, hints=HINT_NAMES)
def analyze(source: Any, *, rng: Seed = None, workers: int | None = None, **given: Any) -> Analysis:
    """Ask whether a network is scale-free.

    Parameters
    ----------
    source : path, Network, graph, sparse matrix, data frame or degrees
        A graph is NetworkX's or igraph's, and a data frame holds edges.
    rng : int or numpy.random.Generator, optional
        One seed gives one answer for any number of workers. Without one, a seed is drawn and
        recorded.
    workers : int, optional
        Threads. By default, one for each core.
    methods : str or list of str, optional
        Any of "broido-clauset", "price" and "tail-index". By default, all.
    strength : bool, optional
        Whether to conclude from node strengths, the sums of their weights, and not from degrees.
        By default, if the degrees are saturated.
    replicates : int
        For Broido and Clauset's goodness-of-fit test.
    price_cutoff : int or "auto"
        The ``cutoff`` of ``hubtail.price_test``.
    sensitivity : float
        As in ``hubtail.price_test``.
    price_replicates : int
        The ``replicates`` of ``hubtail.price_test``.
    seeds : int
        As in ``hubtail.tail_index``.
    **hints
        The options of ``hubtail.read``. To name the source column, call that function first.

    Returns
    -------
    Analysis

    Examples
    --------
    >>> from hubtail.generate import barabasi_albert
    >>> analyze(barabasi_albert(5000, rng=1), rng=1).conclusion
    'power-law'
    """
    options = pop_options(given, rng)
    return run_analysis(source, given, options, workers)


def run_analysis(
    source: Any,
    hints: dict[str, Any],
    options: Options,
    workers: int | None,
    *,
    brief: bool = False,
) -> Analysis:
    """The work of ``analyze``, once its options are checked.

    With ``brief``, what the short answer does not show is left until it is asked for.
    """
    workers = resolve_workers(workers)
    return analyze_loaded(
        source, load(source, hints, options.strength), options, workers, brief=brief
    )


def analyze_loaded(
    source: Any, loaded: Loaded, options: Options, workers: int | None, *, brief: bool = False
) -> Analysis:
    """With no methods in ``options``, this gives the conclusion alone, at once."""
    understood, degrees, nodes, weighing = loaded
    sequences = analyze_sequences(degrees, options, workers, brief=brief)
    main = heaviest_side(sequences)
    reason = main.reason
    if weighing:
        as_judged, main = main, replace(main, overruled=weighing.overruled(main.judgement))
        sequences = Sequences(main if each is as_judged else each for each in sequences)
        reason = f"{main.reason} {weighing.explain(main.name, main.judgement)}"
    taxonomy = taxonomy_of(sequences)
    return Analysis(
        conclusion=main.conclusion,
        power_law=main.power_law,
        exponent=main.exponent,
        answer=main.answer,
        about=main.name,
        reason=reason,
        weighing=weighing,
        nodes=nodes,
        category=taxonomy.category if taxonomy else None,
        taxonomy=taxonomy,
        input=understood,
        sequences=sequences,
        provenance=Provenance(
            seed=options.seed,
            options=options.to_dict() | {"reading": understood.hints},
            input_sha256=understood.sha256 or _digest(degrees),
            command=command_for(
                "analyze", source, options.seed, options.to_dict(), understood.hints
            ),
        ),
        main=main,
    )


def _digest(degrees: Sequence[Sample]) -> str:
    return hashlib.sha256("".join(sample.digest() for sample in degrees).encode()).hexdigest()


def sides(sequences: Sequence[SequenceAnalysis]) -> list[SequenceAnalysis]:
    """The whole graph's sequences that a conclusion may rest on: its sides, if it has any."""
    whole = [sequence for sequence in sequences if sequence.whole]
    for roles in ("strength", "excess strength"), ("side",), ("in-degree", "out-degree"):
        if found := [sequence for sequence in whole if sequence.role in roles]:
            return found
    return whole


def heaviest_side(sequences: Sequence[SequenceAnalysis]) -> SequenceAnalysis:
    """The side with the heaviest tail, and of two alike the one with the larger hub."""
    return max(sides(sequences), key=lambda side: side.judgement.heaviness)


def taxonomy_of(sequences: Sequence[SequenceAnalysis]) -> Taxonomy | None:
    """``None`` if Broido and Clauset's method was not run."""
    if sequences[0].vote is None:
        return None
    return classify([vote for s in sequences if s.votes and (vote := s.vote)])
