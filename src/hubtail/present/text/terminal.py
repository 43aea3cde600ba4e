"""The text that the commands print. Every string passes through ``literal``, and so stays text."""

import io
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.analysis.inputs import Input
from hubtail.conclusion import Judgement
from hubtail.networks import DegreeSequence
from hubtail.present import conclusion, facts, hubs, powerlaw, summary, tables, weighing
from hubtail.present.escaping import printable
from hubtail.present.methods.broido_clauset import difference
from hubtail.present.methods.registry import (
    answers_table,
    brief,
    outcomes_table,
    verdicts,
    views_of,
)
from hubtail.present.methods.tail_index.view import VIEW as TAIL_INDEX
from hubtail.present.text.tables import Unwrapped

MOST_ROWS = 60
WIDTH = 100
"""Longer lines are hard to read, however wide the window."""

_COLOURS = {"supported": "green", "possible": "yellow", "rejected": "cyan"}
_BLANK = Text()


def as_text(result: Analysis | SampleAnalysis, *, details: bool = False) -> str:
    return uncoloured(render(result, details=details))


def sequences_text(sequences: Sequence[SequenceAnalysis]) -> str:
    return uncoloured(drawn_table(summary.sequences_table(sequences))).rstrip()


def uncoloured(renderable: RenderableType) -> str:
    page = io.StringIO()
    Console(file=page, width=WIDTH, color_system=None, force_jupyter=False).print(renderable)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def render(
    result: Analysis | SampleAnalysis, *, details: bool = False, names: bool = True
) -> RenderableType:
    """One screen or, with ``details``, everything."""
    return Group(
        render_answer(result, names=names), render_evidence(result, details=details, names=names)
    )


def render_answer(result: Analysis | SampleAnalysis, *, names: bool = True) -> RenderableType:
    """The part that needs no published method, and so can be shown before they have run."""
    opening = summary.opening(result, names=names)
    return Group(
        literal(opening.answer, f"bold {_COLOURS.get(result.power_law or '', '')}"),
        literal(opening.exponent),
        literal(opening.read),
        _BLANK,
        grid(opening.rows),
    )


def render_evidence(
    result: Analysis | SampleAnalysis, *, details: bool = False, names: bool = True
) -> RenderableType:
    """What follows ``render_answer``."""
    heading = "The published methods:"
    if result.conclusion:
        heading = f"That is “{result.conclusion}” by hubtail's own rule. {heading}"
    found = grid(
        (
            ("-", Text.assemble(literal(f"{each.title}: ", "bold"), literal(each.text)))
            for each in summary.standings(result)
        ),
        gap=1,
    )
    parts: list[RenderableType] = [_BLANK, literal(heading), found, _BLANK]
    closing = f"Seed {result.seed}."
    if details:
        parts += _network(result, names) if isinstance(result, Analysis) else _sample(result)
    else:
        closing += " For more, add --all, --report OUT.html or --cite."
    return Group(*parts, literal(closing, "dim"))


def render_degrees(
    understood: Input, sequences: Sequence[DegreeSequence], *, all_rows: bool
) -> RenderableType:
    shown = sequences if all_rows else sequences[:MOST_ROWS]
    table = drawn_table(facts.degrees_table(shown), *_more_rows(len(sequences) - len(shown)))
    return Group(input_section(understood), table)


def render_overview(named: dict[str, Analysis]) -> RenderableType:
    """Several analyses side by side, a row each."""
    rows = [(name, each.conclusion, *brief(each.main)) for name, each in named.items()]
    header = "Network", "Conclusion", "Scale-free?", "Exponent"
    return drawn_table(tables.Table("Side by side", header, rows, (3,)))


def _network(analysis: Analysis, names: bool) -> Iterator[RenderableType]:
    main, sequences = analysis.main, analysis.sequences
    about = f" ({main.name})" if sequences[1:] else ""
    yield input_section(analysis.input)
    if names and analysis.nodes and main.largest:
        yield drawn_table(hubs.hubs_table(analysis.hubs(), analysis.hubs_by))
    if analysis.weighing and (cuts := weighing.cuts_table(analysis.weighing)):
        yield drawn_table(cuts)
    yield drawn_table(_checks_table(main.judgement, about))
    for verdict in verdicts(analysis):
        view = verdict.view
        asides = view.asides(main.findings[view.method.name], main.judgement)
        title = f"{view.title}{'' if view.pools_sequences else about}: {verdict.outcome}"
        yield section(title, literal(" ".join([verdict.reading, *asides])))
    for view, finding in views_of(main):
        if table := view.sequences_table(sequences):
            yield drawn_table(table)
        if table := view.details_table(finding):
            yield drawn_table(table._replace(title=table.title + about))
    if sequences[1:]:
        yield from map(
            drawn_table, filter(None, [outcomes_table(sequences), answers_table(sequences)])
        )


def _sample(result: SampleAnalysis) -> Iterator[RenderableType]:
    yield input_section(result.input)
    asides = []
    if judgement := result.judgement:
        yield drawn_table(_checks_table(judgement, ""))
        asides = [*map(literal, difference.asides(result.fit, result.comparisons, judgement))]
    yield section("The power-law fit", grid(powerlaw.fit_facts(result)), *asides)
    if result.goodness_of_fit:
        reading = powerlaw.goodness_reading(result.goodness_of_fit)
        yield section("Could a power law have produced the tail?", literal(reading))
    yield drawn_table(powerlaw.comparisons_table(result.comparisons))
    if index := result.tail_index:
        verdict = TAIL_INDEX.verdict(index)
        reading = f"Class: {verdict.outcome}. {verdict.reading}"
        yield drawn_table(TAIL_INDEX.estimators_table(index), literal(reading))


def _checks_table(judgement: Judgement, about: str) -> tables.Table:
    rows = [
        (check.subject, check.needed, check.found, "ok" if check.met else "no")
        for check in conclusion.rule_checks(judgement)
    ]
    header = "Measurement", "Needs", "Found", ""
    return tables.Table(f"Behind the answer{about}", header, rows, (2,))


def input_section(understood: Input, name: str = "") -> RenderableType:
    file = [("File", understood.path)] if understood.path else []
    title = f"How {name or 'the input'} was understood"
    return section(title, grid([*file, *facts.input_facts(understood)]))


def _more_rows(hidden: int) -> list[Text]:
    note = f"{hidden:,} more sequences: pass --all or --json to see them."
    return [literal(note)] if hidden else []


def section(title: str | Text, *parts: RenderableType) -> RenderableType:
    heading = literal(title) if isinstance(title, str) else title
    heading.style = "bold"
    return Group(heading, Padding(Group(*parts), (0, 0, 1, 2), expand=False))


def grid(rows: Iterable[tuple[str, str | Text]], gap: int = 2) -> Table:
    drawn = Table.grid(padding=(0, gap))
    drawn.add_column(no_wrap=True)
    drawn.add_column(overflow="fold")
    for label, text in rows:
        drawn.add_row(literal(label), literal(text) if isinstance(text, str) else text)
    return drawn


def drawn_table(table: tables.Table, *notes: RenderableType) -> RenderableType:
    legend = [literal(text, "dim") for text in (table.legend, *table.footnotes) if text]
    return section(table.title, Unwrapped(table), *legend, *notes)


def literal(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
