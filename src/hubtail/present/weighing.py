"""Words for a conclusion that rests on strengths."""

from collections.abc import Iterator

from hubtail.analysis.weighing import Cut, Weighing, has_hubs
from hubtail.conclusion import Judgement
from hubtail.present import prose
from hubtail.present.tables import Table


def sentences(weighing: Weighing, sequence: str, judgement: Judgement) -> Iterator[str]:
    """Why strengths were used, any floor under them, and whether the cuts agree."""
    yield _why(weighing)
    if floor := weighing.floors.get(sequence):
        yield (
            f"Faint edges give every node a strength of about {prose.size(floor)}, which would "
            "hide the tail, so excess strength is what lies above that."
        )
    if dissenters := weighing.dissenters(judgement):
        cut = max(dissenters, key=lambda cut: cut.judgement.heaviness[0])
        yield (
            f"The answer depends on the threshold: the edges of weight {cut.threshold:g} or more "
            f"{_outcome(cut)}. To see how, run hubtail sweep."
        )
    elif any(cut.judgement.conclusion != "undetermined" for cut in weighing.cuts):
        yield "The degrees of the heaviest edges alone do not contradict this."


def methods_sentences(weighing: Weighing, sequence: str, judgement: Judgement) -> Iterator[str]:
    because = {
        "saturated": ", because the degrees were saturated",
        "crowded": ", because many faint edges hid the hubs in the degrees",
    }.get(weighing.why, "")
    yield f"The conclusion rests on node strengths, the sums of edge weights{because}."
    if floor := weighing.floors.get(sequence):
        yield (
            f"A common floor of {prose.size(floor)}, the lower quartile less the interquartile "
            "range, was subtracted from them."
        )
    if weighing.dissenters(judgement):
        yield "The degrees of the heaviest edges alone gave a different answer."


def cuts_table(weighing: Weighing) -> Table | None:
    if not weighing.cuts:
        return None
    rows = [
        (
            cut.name,
            f"{cut.threshold:g}",
            f"{cut.n_edges:,}",
            prose.number(cut.judgement.largest),
            cut.judgement.conclusion,
            cut.judgement.power_law or "–",
            _exponent(cut.judgement),
        )
        for cut in weighing.cuts
    ]
    header = "Cut", "Threshold", "Edges", "Largest", "Conclusion", "Power law", "Exponent (95%)"
    return Table("The degrees of the heaviest edges alone", header, rows, (1, 2, 3))


def _why(weighing: Weighing) -> str:
    uses = "This rests on strengths, the sums of each node's weights"
    typical = f"the median node is joined to {weighing.median_degree:,.0f}"
    match weighing.why:
        case "asked":
            return f"{uses}, as you asked."
        case "unweighted":
            return "No weights were read, so the strengths are just the degrees."
        case "saturated":
            return (
                f"{uses}, because the degrees are saturated: {typical} of the "
                f"{weighing.partners:,} that it could be."
            )
    return f"{uses}, because faint edges hide the hubs in the degrees: {typical} others."


def _outcome(cut: Cut) -> str:
    judgement = cut.judgement
    if judgement.exponent:
        power_law = "a power law" if judgement.power_law == "supported" else "a possible power law"
        return f"form hubs, with {power_law} of exponent {_exponent(judgement)}"
    return "form hubs, but no power law" if has_hubs(judgement) else "form no hubs"


def _exponent(judgement: Judgement) -> str:
    if (exponent := judgement.exponent) is None:
        return "–"
    value, low, high = map(prose.gamma_text, (exponent.value, exponent.low, exponent.high))
    return f"{value} ({low} to {high})"
