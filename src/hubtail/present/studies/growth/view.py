"""The growth study's page, and its methods paragraph."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import PurePath

from hubtail.present import prose
from hubtail.present.references import Cite
from hubtail.present.studies.growth import words
from hubtail.present.studies.page import Figure, Page, Section
from hubtail.present.studies.rows import CONCLUSION_HEADER, conclusion_cells, with_interval
from hubtail.present.tables import Table
from hubtail.studies.growth import Attachment, Growth
from hubtail.studies.growth.contrasts import LEVEL
from hubtail.studies.growth.history import PERIODS
from hubtail.studies.growth.mechanism import NEGLIGIBLE, NEGLIGIBLE_MOMENTUM

_UNIX_SECONDS = (3e8, 4e9)
"""From 1979 to 2096."""


def page(result: Growth) -> Page:
    other = result.other_side
    why = f"{result.reason} {words.ASSUMPTIONS.get(result.mechanism, '')}".strip()
    lines = [why, words.beta_sentence(result), words.tail_sentence(result)]
    sections = list(_sections(result, f", for {result.name}" if result.input.sides else ""))
    if other:
        lines.append(
            f"For {other.name}, the mechanism is {other.mechanism}, and beta = "
            f"{words.beta_text(other)}. {other.reason}"
        )
        sections += _sections(other, f", for {other.name}")
    return Page(
        question="Did this network grow by preferential attachment?",
        subject=PurePath(result.input.path or "").name,
        headline=words.headline(result) + (f", for {result.name}" if result.input.sides else ""),
        lines=lines,
        sections=sections,
        inputs={"": result.input},
    )


def _sections(side: Attachment, about: str) -> Iterator[Section]:
    def figure(kind: str, title: str, caption: str) -> Figure:
        return Figure(kind, title, caption, {"side": side.name})

    kernel = figure(
        "kernel",
        "The attachment kernel",
        "How often a node of each degree gains a link, estimated with no assumed form. The band is "
        f"95% for each bin. It rests on {prose.counted(side.n_events, 'link')} to earlier nodes.",
    )
    ages = figure(
        "age",
        "Old nodes against young",
        f"Links gained, relative to all nodes at the same time, with {LEVEL:.0%} intervals. Points "
        "on the curve mean attachment, points on the flat line attractiveness, and a rise among "
        "the youngest means ageing.",
    )
    yield Section(f"The evidence{about}", table=_evidence(side), figures=[kernel, ages])
    exponents = figure(
        "exponent",
        "The tail exponent",
        "With its 95% interval, wherever a power law is supported or possible. Snapshots share "
        "their edges, so they are not independent.",
    )
    largest = figure(
        "largest", "The largest degree", "Under linear attachment it grows as a power of the size."
    )
    yield Section(f"As it grew{about}", table=_snapshots(side), figures=[exponents, largest])
    yield Section(f"The kernel{about}", table=_kernel(side), report_only=True)


def _evidence(side: Attachment) -> Table:
    found = side.contrasts
    rows = [
        ("Old nodes gain faster (as a beta)", found.beta_from_age, "+", "0", "+", "−"),
        ("At equal age, degree helps", found.degree_at_equal_age, "+", "+", "+", "any"),
        ("At equal degree, youth helps", found.youth_at_equal_degree, "0", "+", "+", "+"),
        ("With both equal, a late rise helps", found.momentum, "0", "0", "+", "any"),
    ]
    if found.age_groups and (youngest := found.age_groups[-1]).last == 1:
        rows.append(("Rate of the youngest, against all", youngest.rate, "< 1", "1", "< 1", "> 1"))
    return Table(
        "The evidence",
        ("Comparison", f"Found ({LEVEL:.0%})", "Preferential", "Fitness", "Both", "Ageing"),
        [
            (name, with_interval(x.value, x.low, x.high) if x else "–", *signs)
            for name, x, *signs in rows
        ],
        (1,),
        f"The signs are what each mechanism predicts. An effect counts if its interval excludes 0 "
        f"and its size is at least {NEGLIGIBLE} ({NEGLIGIBLE_MOMENTUM} for a late rise).",
    )


def _snapshots(side: Attachment) -> Table:
    times = side.snapshots["time"].to_list()
    legend = ""
    if (
        not isinstance(times[0], datetime)
        and _UNIX_SECONDS[0] < times[0] <= times[-1] < _UNIX_SECONDS[1]
    ):
        times = [datetime.fromtimestamp(time, UTC) for time in times]
        legend = "Times are shown as if they were Unix seconds."
    if isinstance(times[0], datetime):
        layout = "%Y-%m-%d" if (times[-1] - times[0]).days > 2 * len(times) else "%Y-%m-%d %H:%M"
        shown = [f"{time:{layout}}" for time in times]
    else:
        shown = [f"{time:.15g}" for time in times]
    rows = [
        (time, f"{row['n_nodes']:,}", f"{row['n_edges']:,}", *conclusion_cells(row))
        for time, row in zip(shown, side.snapshots.to_dicts(), strict=True)
    ]
    return Table(
        "As it grew", ("Until", "Nodes", "Links", *CONCLUSION_HEADER), rows, (1, 2, 3), legend
    )


def _kernel(side: Attachment) -> Table:
    rows = [
        (
            f"{first:,}" if first == last else f"{first:,} to {last:,}",
            f"{events:,}",
            *(prose.number(float(f"{rate:.3g}")) for rate in rates),
        )
        for first, last, _, events, *rates in side.kernel.rows()
    ]
    header = "Degrees", "Links gained", "Rate", "Low", "High", "Fitted"
    return Table("The kernel", header, rows, (1, 2, 3, 4, 5))


def sentences(result: Growth, cite: Cite) -> Iterator[str]:
    yield (
        f"We measured attachment with hubtail {result.provenance.versions['hubtail']}, keeping the "
        "first edge of each pair of nodes and taking a node to be born with its first edge."
    )
    yield (
        "A link to an earlier node was modelled as choosing it in proportion to "
        f"(k + {result.offset:g})^β, where k is its {words.degree_name(result)} just before, and β "
        "was estimated by maximum likelihood. Its interval is the wider of those from the "
        f"curvature and from a jackknife over up to {PERIODS} periods, extended to cover a fit "
        "without nodes born in the same period or linked to over 5% of the others."
    )
    yield (
        "Since fixed differences in attractiveness also give a positive β, the mechanism was "
        "judged by hubtail's own rule, which compares the gains of old and young nodes within each "
        "period and assumes that attractiveness neither favours early nodes nor rises with age."
    )
    for side in filter(None, (result, result.other_side)):
        opening = f"For the side “{side.name}”, from" if result.input.sides else "From"
        yield (
            f"{opening} {side.n_events:,} such links, β was {words.beta_text(side)}, and the "
            f"mechanism was “{side.mechanism}”. {side.reason}"
        )
