"""The text that the commands print. Every string passes through ``literal``, and so stays text."""

import io
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from hubtail.analysis import Analysis, SampleAnalysis
from hubtail.analysis.inputs import Input
from hubtail.conclusion import Judgement
from hubtail.networks import DegreeSequence
from hubtail.present import conclusion, differences, facts, powerlaw, tables
from hubtail.present.escaping import printable
from hubtail.present.methods.registry import outcomes_table, verdicts, views_of
from hubtail.present.methods.tail_index.view import VIEW as TAIL_INDEX

MOST_ROWS = 60
WIDTH = 100
"""Longer lines are hard to read, however wide the window."""

_UNBROKEN = 15
"""A narrow window wraps only the columns that are wider than this."""
_COLOURS = {"power-law": "green", "heavy-tailed": "yellow", "thin-tailed": "cyan"}


def as_text(result: Analysis | SampleAnalysis) -> str:
    return uncoloured(render(result))


def uncoloured(renderable: RenderableType) -> str:
    page = io.StringIO()
    Console(file=page, width=WIDTH, color_system=None, force_jupyter=False).print(renderable)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def render(result: Analysis | SampleAnalysis, *, all_rows: bool = False) -> RenderableType:
    parts = _analysis(result, all_rows) if isinstance(result, Analysis) else _sample(result)
    return Group(
        *parts, literal(f"Seed {result.seed}: pass it again to repeat this result.", "dim")
    )


def render_degrees(
    understood: Input, sequences: Sequence[DegreeSequence], *, all_rows: bool
) -> RenderableType:
    shown = sequences if all_rows else sequences[:MOST_ROWS]
    table = drawn_table(facts.degrees_table(shown), *_more_rows(len(sequences) - len(shown)))
    return Group(input_section(understood), table)


def render_overview(named: dict[str, Analysis]) -> RenderableType:
    """Several analyses side by side, a row each."""
    methods = [verdict.view.title for verdict in verdicts(next(iter(named.values())))]
    rows = [
        (name, analysis.conclusion, *(verdict.outcome for verdict in verdicts(analysis)))
        for name, analysis in named.items()
    ]
    return drawn_table(tables.Table("Side by side", ("Network", "Conclusion", *methods), rows, ()))


def _analysis(analysis: Analysis, all_rows: bool) -> Iterator[RenderableType]:
    others = differences.other_sides(analysis)
    about = f" ({analysis.about})" if others else ""
    yield _conclusion(
        analysis.main.judgement,
        about,
        *(literal(f"By {side.name}: {side.answer} {side.reason}") for side in others),
    )
    found = verdicts(analysis)
    readings = grid(
        (v.view.title, Text.assemble(literal(v.outcome, "bold"), "\n", literal(v.reading)))
        for v in found
    )
    remarks = [literal(remark) for remark in [differences.disagreement(analysis)] if remark]
    if len(analysis.sequences) > 1 and not all(v.view.pools_sequences for v in found):
        remarks.append(
            literal(
                f"Apart from the taxonomy, these are for the sequence {analysis.about!r}.", "dim"
            )
        )
    yield section("The published methods", readings, *[literal(""), *remarks] if remarks else [])
    yield input_section(analysis.input)

    shown = analysis.sequences if all_rows else analysis.sequences[:MOST_ROWS]
    more = _more_rows(len(analysis.sequences) - len(shown))
    views = views_of(analysis.main)
    for view, _ in views:
        if table := view.sequences_table(shown):
            yield drawn_table(table, *more)
    if len(shown) > 1:
        yield drawn_table(outcomes_table(shown), *more)
    for view, finding in views:
        if table := view.details_table(finding):
            yield drawn_table(table._replace(title=table.title + about))


def _sample(result: SampleAnalysis) -> Iterator[RenderableType]:
    if result.judgement:
        remark = differences.sample_disagreement(result)
        yield _conclusion(result.judgement, "", *[literal(remark)] if remark else [])
    cautions = [literal(caution, "yellow") for caution in result.fit.cautions]
    yield section("The power-law fit", grid(powerlaw.fit_facts(result)), *cautions)
    if result.goodness_of_fit:
        reading = powerlaw.goodness_reading(result.goodness_of_fit)
        yield section("Could a power law have produced the tail?", literal(reading))
    yield drawn_table(powerlaw.comparisons_table(result.comparisons))
    if index := result.tail_index:
        verdict = TAIL_INDEX.verdict(index)
        reading = f"Class: {verdict.outcome}. {verdict.reading}"
        yield drawn_table(TAIL_INDEX.estimators_table(index), literal(reading))
    yield input_section(result.input)


def _conclusion(judgement: Judgement, about: str, *more: RenderableType) -> RenderableType:
    name = judgement.conclusion
    title = Text.assemble(
        "Conclusion: ", (name, _COLOURS.get(name, "")), literal(f"{about}. {judgement.answer}")
    )
    return section(
        title, literal(judgement.reason), *more, literal(f"By {conclusion.OWN_RULE}.", "dim")
    )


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


def grid(rows: Iterable[tuple[str, str | Text]]) -> Table:
    drawn = Table.grid(padding=(0, 2))
    drawn.add_column(no_wrap=True)
    drawn.add_column(overflow="fold")
    for label, text in rows:
        drawn.add_row(literal(label), literal(text) if isinstance(text, str) else text)
    return drawn


def drawn_table(table: tables.Table, *notes: RenderableType) -> RenderableType:
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, heading in enumerate(table.header):
        numeric = position in table.numeric
        short = all(len(row[position]) <= _UNBROKEN for row in table.rows)
        drawn.add_column(
            literal(heading),
            justify="right" if numeric else "left",
            overflow="fold",
            no_wrap=short and len(heading) <= _UNBROKEN,
        )
    for row in table.rows:
        drawn.add_row(*map(literal, row))
    legend = [literal(text, "dim") for text in (table.legend, *table.footnotes) if text]
    return section(table.title, drawn, *legend, *notes)


def literal(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
