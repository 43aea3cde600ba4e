"""The comparison's page, and its methods paragraph."""

import shlex
from collections.abc import Iterator

from hubtail.present import prose
from hubtail.present.references import Cite
from hubtail.present.studies.page import Figure, Page, Section
from hubtail.present.studies.rows import CONCLUSION_HEADER, conclusion_cells, with_interval
from hubtail.present.tables import Table
from hubtail.studies.compare import NetworkComparison
from hubtail.studies.compare.differences import LEVEL

LARGE_OVERLAP = 0.5
"""Of a network's node names."""
_MOST_PAIRS = 15
"""In the terminal."""
_MOST_NAMED = 3


def page(result: NetworkComparison) -> Page:
    figures = [
        Figure(
            "ccdf",
            "The degree distributions",
            "The share of nodes with degree x or more. A line marks the range of each exponent.",
        ),
        Figure("exponents", "The exponents", "With their 95% intervals."),
    ]
    sections = [Section("Side by side", table=_networks(result), figures=figures)]
    if result.pairs.height > 1:
        many = result.pairs.height > _MOST_PAIRS
        sections.append(Section("Pair by pair", table=_pairs(result), report_only=many))
    answers = [(one.name, one.answer) for one in result.networks]
    sections.append(Section("Is each scale-free?", facts=answers))
    names = [one.name for one in result.networks]
    return Page(
        question="Do the tail exponents differ?",
        subject=prose.listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} networks",
        headline=_headline(result),
        lines=[*_findings(result), *result.cautions],
        sections=sections,
        inputs={one.name: one.input for one in result.networks if one.input},
    )


def _headline(result: NetworkComparison) -> str:
    kind, *others = {one.sequence for one in result.networks}
    subject = "exponents" if others or kind in ("degree", "values") else f"exponents for {kind}"
    if result.pvalue is None:
        return f"The {subject} cannot be compared"
    verdict = "differ" if result.pvalue < LEVEL else "do not clearly differ"
    return f"The {subject} {verdict} ({prose.p_is(result.pvalue)})"


def _findings(result: NetworkComparison) -> Iterator[str]:
    if result.difference is not None:
        first, second = result.networks
        exponents = [conclusion_cells(row)[-1] for row in result.to_frame().to_dicts()]
        yield (
            f"The exponent of {first.name} is {exponents[0]}, and that of {second.name} is "
            f"{exponents[1]}. The difference is {_difference(result, result.difference)}."
        )
    elif result.pvalue is not None:
        tested = sum(one.exponent is not None for one in result.networks)
        yield f"The test is of whether {tested} networks share one exponent."
    if result.pvalue is not None and result.pvalue >= LEVEL:
        yield "That does not show them to be equal: the intervals say how far apart they may be."
    for about in dict.fromkeys(one.about for one in result.networks if one.about != one.sequence):
        alone = [one.name for one in result.networks if one.about == about]
        yield (
            f"Alone, {prose.listed(alone)} would be judged by {about}. To compare that, pass "
            f"--sequence {shlex.quote(about)}."
        )
    for verdict, why in ("rejected", "a power law is rejected"), (None, "the data cannot tell"):
        if names := [one.name for one in result.networks if one.power_law == verdict]:
            yield f"There is no exponent for {prose.listed(names)}: {why}."


def cautions(result: NetworkComparison) -> Iterator[str]:
    if result.pvalue is None:
        return
    tested = [one for one in result.networks if one.exponent]
    if unsure := [one.name for one in tested if one.power_law == "possible"]:
        yield (
            f"For {prose.listed(unsure)} a power law is only possible. If a tail bends, its "
            "exponent depends on the range, and so on the network's size."
        )
    if len(kinds := sorted({one.sequence for one in tested})) > 1:
        yield f"The sequences are of different kinds: {prose.listed(kinds)}."
    most = max(tested, key=lambda one: one.shared_names or 0)
    if most.shared_names and most.shared_names > LARGE_OVERLAP:
        yield (
            f"The test assumes independent networks, but {most.shared_names:.0%} of the node names "
            f"of {most.name} overlap with another's. If they name the same nodes, and are not "
            "just numbered alike, p is not reliable."
        )


def _networks(result: NetworkComparison) -> Table:
    rows = result.to_frame().to_dicts()
    kinds = {row["sequence"] for row in rows}
    cells = [
        (
            row["network"] if len(kinds) == 1 else f"{row['network']}, {row['sequence']}",
            f"{row['n']:,}",
            *conclusion_cells(row),
            "–" if row["xmin"] is None else prose.number(row["xmin"]),
        )
        for row in rows
    ]
    legend = "The last column is where the exponent's range starts."
    return Table(
        "Side by side", ("Network", "Nodes", *CONCLUSION_HEADER, "From"), cells, (1, 2, 6), legend
    )


def _pairs(result: NetworkComparison) -> Table:
    rows = [
        (first, second, with_interval(*gap), prose.pvalue_text(p), prose.pvalue_text(adjusted))
        for first, second, *gap, p, adjusted in result.pairs.rows()
    ]
    header = "First", "Second", "Difference (95%)", "p", "Adjusted p"
    legend = (
        "The adjusted p allows for the number of pairs, by Holm's method. The intervals do not."
    )
    return Table("Pair by pair", header, rows, (2, 3, 4), legend)


def sentences(result: NetworkComparison, cite: Cite) -> Iterator[str]:
    yield (
        f"We compared {len(result.networks)} networks with hubtail "
        f"{result.provenance.versions['hubtail']}. Each tail exponent and its 95% interval come "
        "from hubtail's own rule, which gives one only where a power law is supported or possible."
    )
    for row in result.to_frame().to_dicts():
        found = "there was no exponent"
        if row["exponent"] is not None:
            found = (
                f"a power law was {row['power_law']}, with exponent {conclusion_cells(row)[-1]} on "
                f"the {row['n_tail']:,} nodes from {prose.number(row['xmin'])} up"
            )
        yield f"For {row['network']} ({row['sequence']}, {row['n']:,} nodes), {found}."
    if result.pvalue is None:
        yield "With fewer than two exponents, no test was made."
        return
    yield (
        "Equality of the exponents was tested by a chi-squared test of their distances from a "
        "common value, with standard errors from the facing side of each interval and an allowance "
        f"for unequal sizes, assuming independent networks ({prose.p_is(result.pvalue)})."
    )
    if result.difference is not None:
        yield f"The difference was {_difference(result, result.difference)}."


def _difference(result: NetworkComparison, value: float) -> str:
    return with_interval(value, result.low, result.high, "95%")
