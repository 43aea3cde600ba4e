"""The first screen of a result: the same words for the terminal, the notebook and the report."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.analysis.inputs import Input
from hubtail.analysis.network import sides
from hubtail.conclusion import Finding, Judgement
from hubtail.present import conclusion, facts, hubs, powerlaw, prose, weighing
from hubtail.present.differences import Standing, differs
from hubtail.present.methods.broido_clauset import difference
from hubtail.present.methods.registry import VIEWS, brief, views_of
from hubtail.present.tables import Table

_TOP_HUBS = 3
_GROWTH = "The edges have times, so 'hubtail growth' can test for preferential attachment."
_MOST_SEQUENCES = 12
_ROUTINE = re.compile(r"as the input says\.$|^There are \d+ layers\.$|^The weights gave three")
"""Notes on the reading that hold no guess, and say nothing of the answer."""
_DIRECTIONS = {"in-degree": "edges that arrive", "out-degree": "edges that leave"}


class Opening(NamedTuple):
    """The three lines that a reader may publish, and what else needs no published method."""

    answer: str
    exponent: str
    read: str
    rows: list[tuple[str, str]]
    """Each a label and its text."""


def opening(result: Analysis | SampleAnalysis, *, names: bool = True) -> Opening:
    if isinstance(result, SampleAnalysis):
        return _sample_opening(result)
    main, both = result.main, sides(result.sequences)
    about = side_name(result, main) if both[1:] or result.weighing else ""
    read = f"Read {facts.size_text(result.input)}"
    if result.input.n_edges is None:
        read = f"Read the degrees of {prose.counted(result.input.n_nodes, 'node')}"
    rows = [("Why", grounds(main.judgement))]
    if result.weighing:
        said = weighing.sentences(result.weighing, result.about, main.judgement)
        rows.insert(0, ("Weights", " ".join(said)))
    rows += [("Other side", _other_side(result, side)) for side in both if side is not main]
    if names and result.nodes and main.largest:
        rows.append(("Largest", hubs.hubs_line(result.hubs(_TOP_HUBS), result.hubs_by)))
    rows += _remarks(result.input)
    if result.input.timed:
        rows.append(("Growth", _GROWTH))
    return Opening(
        answer_line(main.judgement, about),
        exponent_line(main.judgement),
        f"{read}; judged by {about}." if about else f"{read}.",
        rows,
    )


def _remarks(understood: Input) -> Iterator[tuple[str, str]]:
    notes = tuple(note for note in understood.notes if not _ROUTINE.search(note))
    return facts.reading_remarks(replace(understood, notes=notes))


def answer_line(judgement: Judgement, side: str = "") -> str:
    """The answer and, if it is yes or no, how firm. A yes must not be quoted without its side."""
    if judgement.power_law not in ("supported", "rejected"):
        return judgement.answer
    where = f", for {side}" if side and judgement.power_law == "supported" else ""
    return f"{judgement.answer} {_firmness(judgement)}{where}."


def _firmness(judgement: Judgement) -> str:
    if judgement.close:
        return "A close call"
    return "Clear evidence" if judgement.clear else "Moderate evidence"


def exponent_line(judgement: Judgement) -> str:
    """A yes has already given the range."""
    if (exponent := judgement.exponent) is None:
        return "There is no exponent to quote."
    quoted = f"exponent is {conclusion.exponent_text(exponent)}"
    if judgement.power_law == "supported":
        return f"The {quoted}, over {exponent.decades:.1f} decades."
    size = conclusion.NOUNS[judgement.quantity].size
    ends = f"{prose.size(exponent.xmin)} to {prose.size(exponent.xmax)}"
    return f"If so, the {quoted}, from {size} {ends}."


def grounds(judgement: Judgement) -> str:
    """Why that answer, and how many nodes its range holds."""
    sentences = [conclusion.why(judgement)]
    if (exponent := judgement.exponent) and judgement.finding is not Finding.SHORT:
        nouns = conclusion.NOUNS[judgement.quantity]
        sentences.append(
            f"The range holds {exponent.n_tail:,} of the "
            f"{prose.counted(judgement.n_positive, nouns.counted)}."
        )
    return " ".join([*sentences, *conclusion.remarks(judgement)])


def side_name(analysis: Analysis, sequence: SequenceAnalysis) -> str:
    """As in "in-degree", or "the “plants” side"."""
    name = sequence.name.removeprefix("all layers, ")
    side, only, measure = name.rpartition(" only, ")
    if not only or side not in analysis.input.sides:
        return name
    side = side if side.startswith("side ") else f"the “{side}” side"
    return side if measure == "degree" else f"{measure} on {side}"


def _other_side(analysis: Analysis, side: SequenceAnalysis) -> str:
    gloss = f" ({_DIRECTIONS[side.role]})" if side.role in _DIRECTIONS else ""
    exponent = f" Exponent {conclusion.exponent_text(side.exponent)}." if side.exponent else ""
    return f"By {side_name(analysis, side)}{gloss}: {answer_line(side.judgement)}{exponent}"


def _sample_opening(result: SampleAnalysis) -> Opening:
    read = f"Read {facts.size_text(result.input)}, {powerlaw.kind_text(result.fit)}."
    remarks = [("Caution", caution) for caution in result.fit.cautions]
    remarks += _remarks(result.input)
    if judgement := result.judgement:
        why = "Why", grounds(judgement)
        return Opening(answer_line(judgement), exponent_line(judgement), read, [why, *remarks])
    fit, test = result.fit, result.goodness_of_fit
    law = f"A power law from {prose.size(fit.xmin)} "
    law += "up" if fit.xmax is None else f"to {prose.size(fit.xmax)}"
    outcome = "was fitted, but not tested"
    if test:
        outcome = f"is {'not ' if test.plausible else ''}rejected ({prose.p_is(test.pvalue)})"
    obstacle = "A law that ends at an xmax has no far tail"
    if fit.xmax is None:
        obstacle = "These bins are too wide to show the shape of a tail"
    why = "Why", f"{obstacle}, so hubtail gives no yes or no of its own."
    exponent = f"Its exponent is {powerlaw.alpha_with_error(result)}, on {fit.n_tail:,} values."
    return Opening(f"{law} {outcome}.", exponent, read, [why, *remarks])


def standings(result: Analysis | SampleAnalysis) -> list[Standing]:
    """What each published method finds, and why if that is not the answer."""
    if isinstance(result, Analysis):
        return [view.network_standing(result) for view, _ in views_of(result.main)]
    return list(_sample_standings(result))


def _sample_standings(result: SampleAnalysis) -> Iterator[Standing]:
    fit, test, judgement = result.fit, result.goodness_of_fit, result.judgement
    if judgement:
        fitted = (
            f"a pure power law with alpha {powerlaw.alpha_with_error(result)}, from xmin "
            f"{prose.size(fit.xmin)}{' (fixed)' if fit.xmin_fixed else ''},"
        )
        found = Standing("Clauset's fit", f"{fitted} was not tested", "undecided")
        if test:
            outcome = f"is {'not ' if test.plausible else ''}rejected ({prose.p_is(test.pvalue)})"
            found = found._replace(gist=f"{fitted} {outcome}", relation="agrees")
            if differs("supports" if test.plausible else "rejects", judgement):
                why = difference.of_test(fit, test, judgement)
                found = found._replace(relation="differs", difference=why)
        yield found
    others = Standing("Other laws", powerlaw.comparisons_gist(result.comparisons), "undecided")
    if judgement and (aside := difference.of_comparisons(result.comparisons, judgement)):
        others = others._replace(relation="differs", difference=aside)
    yield others
    if judgement and result.tail_index:
        yield VIEWS["tail-index"].standing(result.tail_index, judgement)


def sequences_table(sequences: Sequence[SequenceAnalysis]) -> Table:
    """The first few, each with its position and its answer."""
    rows = [
        (str(position), each.name, f"{each.n:,}", each.conclusion, *brief(each))
        for position, each in enumerate(sequences[:_MOST_SEQUENCES])
    ]
    header = "", "Sequence", "Nodes", "Conclusion", "Scale-free?", "Exponent"
    more = len(sequences) - len(rows)
    legend = f"And {more:,} more: .to_frame() on the analysis has them all." if more else ""
    return Table(prose.counted(len(sequences), "degree sequence"), header, rows, (0, 2, 5), legend)
