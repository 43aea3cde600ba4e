"""Every word and table about hubtail's own conclusion. Its pictures are in plots/judgement.py."""

from collections.abc import Iterator
from typing import NamedTuple

from hubtail.conclusion import Exponent, Finding, Judgement, thresholds
from hubtail.conclusion.contests import Contest
from hubtail.present import prose
from hubtail.present.tables import Check, Table

OWN_RULE = "hubtail's own rule, not a published method"

RIVAL_LABELS = {
    "lognormal": "log-normal",
    "weibull": "stretched exponential",
    "cutoff": "power law with a cutoff",
}


class Nouns(NamedTuple):
    """What to call the observations and their sizes."""

    item: str
    counted: str
    """The items above zero."""
    size: str
    giant: str
    claim: str


NOUNS = {
    "degree": Nouns("node", "linked node", "degree", "hub", "scale-free"),
    "strength": Nouns("node", "linked node", "strength", "hub", "scale-free"),
    "excess strength": Nouns("node", "linked node", "excess strength", "hub", "scale-free"),
    "value": Nouns("value", "positive value", "size", "extreme value", "a power law"),
}


def answer(judgement: Judgement) -> str:
    """Yes, no or cannot tell, in one sentence."""
    nouns = NOUNS[judgement.quantity]
    if exponent := judgement.exponent:
        if judgement.power_law == "supported":
            return f"Yes: it is {nouns.claim} {_from_to(exponent, nouns)}."
        return f"It has {nouns.giant}s, but these data cannot tell whether it is {nouns.claim}."
    if judgement.conclusion == "heavy-tailed":
        return f"No: it is not {nouns.claim}, though it has {nouns.giant}s."
    if judgement.conclusion == "thin-tailed":
        return f"No: it is not {nouns.claim}, and it has no heavy tail."
    if judgement.finding is Finding.DEPENDS_ON_THRESHOLD:
        return "It depends on the threshold: the heaviest edges alone form hubs."
    if _has_hub(judgement):
        giant = f"{'an' if nouns.giant[0] in 'aeiou' else 'a'} {nouns.giant}"
        return f"It has {giant}, but too little data to tell whether it is {nouns.claim}."
    return f"There is too little data to tell whether it is {nouns.claim}."


def reason(judgement: Judgement) -> str:
    """The exponent if there is one, why the answer is what it is, and any oddities."""
    sentences = [exponent_sentence(judgement), why(judgement), *remarks(judgement)]
    return " ".join(filter(None, sentences))


def exponent_text(exponent: Exponent) -> str:
    """As in "2.10 (95% interval 2.00 to 2.22)"."""
    value, low, high = map(prose.gamma_text, (exponent.value, exponent.low, exponent.high))
    return f"{value} (95% interval {low} to {high})"


def range_text(judgement: Judgement, exponent: Exponent) -> str:
    """As in "from degree 6 to 2,628: 2.6 decades, and 7.6% of the linked nodes"."""
    nouns = NOUNS[judgement.quantity]
    return (
        f"{_from_to(exponent, nouns)}: {exponent.decades:.1f} decades, and "
        f"{100 * exponent.share:.2g}% of the {nouns.counted}s"
    )


def exponent_sentence(judgement: Judgement) -> str | None:
    if (exponent := judgement.exponent) is None:
        return None
    opening = "The" if judgement.power_law == "supported" else "If it is a power law, the"
    return f"{opening} exponent is {exponent_text(exponent)}, {range_text(judgement, exponent)}."


def why(judgement: Judgement) -> str:
    """What decided the answer."""
    nouns = NOUNS[judgement.quantity]
    if judgement.finding is Finding.DEPENDS_ON_THRESHOLD:
        return f"{_extent(judgement, nouns)} The {nouns.size}s alone show no power law."
    if judgement.deciding:
        return _why_by_tail(judgement, judgement.deciding, nouns)
    counted, extent = prose.counted(judgement.n_positive, nouns.counted), _extent(judgement, nouns)
    match judgement.finding:
        case Finding.TOO_FEW:
            held = "is 1" if judgement.n_positive == 1 else f"are {judgement.n_positive}"
            needed = prose.counted(thresholds.FEWEST_NODES, nouns.counted)
            few = f"It takes {needed} to show a tail, and there {held}."
            return f"{few} {extent}" if judgement.n_positive else few
        case Finding.NO_HUBS:
            return f"{extent} That is no more spread than a thin tail gives."
        case Finding.ONLY_OUTLIERS:
            return f"{extent} Apart from the very top, the {nouns.size}s have a thin tail."
        case Finding.NO_SHAPE:
            return f"{extent} But too few {nouns.item}s lie between them to show a shape."
    return f"{extent} A thin tail could give that, but {counted} could also hide a heavy one."


def _why_by_tail(judgement: Judgement, tail: Contest, nouns: Nouns) -> str:
    start = f"from {nouns.size} {prose.size(tail.xmin)} up"
    rival = f"a {RIVAL_LABELS[tail.rival]}".replace("a power law", "one")
    match judgement.finding:
        case Finding.STRAIGHT:
            return "A power law fits the tail better than any curve that bends noticeably."
        case Finding.RIVAL_FITS if tail.lead > thresholds.LEAD_TO_SUPPORT:
            return (
                f"A power law fits best {start}, but the tail as a whole does not rule out a curve "
                "that bends down."
            )
        case Finding.RIVAL_FITS:
            return f"A power law fits the tail, but so does {rival}, which bends down."
        case Finding.TOP_BENDS:
            return "A power law fits most of the tail, but the top bends down, as at a cutoff."
        case Finding.SHORT:
            return (
                f"A power law fits only a short stretch ({tail.decades:.1f} decades and "
                f"{prose.counted(tail.n_tail, nouns.item)}, {start}), too little to rule out a "
                "curve that bends down."
            )
        case Finding.STEEP:
            return "A power law fits, but it is so steep that a log-normal would look the same."
        case Finding.ROUGH:
            return "The tail does not clearly bend, but it is too uneven for any simple law to fit."
        case Finding.CUT_SHORT:
            return f"A power law fits the tail, but it ends abruptly among the top {nouns.item}s."
        case Finding.FLOOR_UNSURE:
            return (
                "A power law fits the tail, but so would a log-normal on a floor of faint edges, "
                "whose height is not known."
            )
        case Finding.CAPPED:
            return f"{_extent(judgement, nouns)} The tail breaks off, which a power law does not."
        case Finding.TOO_STEEP:
            return (
                f"{_extent(judgement, nouns)} The tail falls too fast for a power law: the "
                f"exponent would be {thresholds.STEEPEST:g} or more."
            )
        case Finding.BREAKS:
            return (
                f"{_extent(judgement, nouns)} The tail has bumps or steps far larger than a power "
                "law allows, wherever it is taken to start."
            )
    bends = "The tail bends down: wherever it is taken to start, a curve beats a power law."
    if (outline := judgement.outline) and outline.lead < -thresholds.LEAD_TO_REJECT:
        bends += (
            f" From {nouns.size} {prose.size(outline.xmin)} up it is close to a "
            f"{RIVAL_LABELS[outline.rival]}."
        )
    return f"{_extent(judgement, nouns)} {bends}"


def remarks(judgement: Judgement) -> Iterator[str]:
    """A sentence each for a straight stretch, a close verdict, a cap, a pile-up and outliers."""
    nouns = NOUNS[judgement.quantity]
    if stretch := judgement.stretch:
        low, high = (prose.size(float(f"{end:.1g}")) for end in (stretch.xmin, stretch.xmax))
        yield (
            f"Further down, from {nouns.size} {low} to {high} or so, it does follow a power law, "
            f"with an exponent near {stretch.slope:.1f}."
        )
    if judgement.close:
        yield "This verdict is close to its line: slightly different data could change it."
    if cap := judgement.cap:
        passing = prose.counted(cap.n_above + len(judgement.outliers), nouns.item)
        beyond = (
            f"only {passing} above it" if cap.n_above or judgement.outliers else "none above it"
        )
        yield (
            f"There is a cap near {nouns.size} {prose.size(cap.at)}, with {beyond}. "
            "Check whether the "
            "data were collected with a limit."
        )
    if pile := judgement.pile_up:
        piled = prose.counted(pile.count, nouns.item)
        yield f"There is a pile-up of {piled} at or near {nouns.size} {prose.size(pile.at)}."
    doubtful = judgement.finding in (Finding.NO_HUBS, Finding.HUBS_UNSURE)
    if (outliers := judgement.outliers) and not doubtful:
        unit = "" if judgement.quantity == "value" else f"{nouns.size} "
        top = f"The top {nouns.item} ({unit}{prose.size(outliers[0])}) stands"
        if len(outliers) > 1:
            sizes = f"{prose.size(outliers[-1])} to {prose.size(outliers[0])}"
            top = f"The top {len(outliers)} {nouns.item}s ({unit}{sizes}) stand"
        are = "are outliers" if len(outliers) > 1 else "is an outlier"
        yield f"{top} apart from the rest and {are}, on which the answer does not rest."


def methods_sentences(judgement: Judgement) -> Iterator[str]:
    """For a paper's methods section."""
    nouns = NOUNS[judgement.quantity]
    yield (
        "hubtail's own summary rule, which is not a published method, first looks for a tail wider "
        "than an exponential one. It then compares a shifted power law with log-normal, "
        "stretched-exponential and cut-off tails that bend noticeably, by their likelihood on "
        "logarithmic bins."
    )
    outcome = f"Its outcome was “{judgement.conclusion}”"
    match judgement.power_law:
        case "supported":
            outcome += ": a power-law tail is supported"
        case "possible":
            outcome += (
                f": there are {nouns.giant}s, and a power law is possible but not established"
            )
        case "rejected":
            outcome += ": a power-law tail is rejected"
    yield f"{outcome}{', though narrowly' if judgement.close else ''}."
    if sentence := exponent_sentence(judgement):
        yield sentence
    if judgement.outliers and judgement.deciding:
        outliers = prose.counted(len(judgement.outliers), f"outlying {nouns.giant}")
        yield f"No fit used the {nouns.size} of {outliers}."


def _has_hub(judgement: Judgement) -> bool:
    return judgement.finding is not Finding.HUBS_UNSURE and judgement.hub_sized


def _extent(judgement: Judgement, nouns: Nouns) -> str:
    median = "the median, zeros aside," if judgement.sample.n_zeros else "the median"
    largest, middle = prose.size(judgement.largest), prose.size(judgement.median or 0)
    return f"The largest {nouns.size} is {largest} and {median} is {middle}."


def _from_to(exponent: Exponent, nouns: Nouns) -> str:
    return f"from {nouns.size} {prose.size(exponent.xmin)} to {prose.size(exponent.xmax)}"


def rule_checks(judgement: Judgement) -> Iterator[Check]:
    """The rule's measurements beside their limits, as far as it went before it decided."""
    for check in judgement.checks:
        subject, needed, form = _MEASURES[check.measure]
        shown = prose.pvalue_text if check.measure == "fit" else form.format
        if judgement.deciding and check.measure == "fit":
            subject += f", from {prose.size(judgement.deciding.xmin)} up"
        limit = f"{check.limit:z,.2f}".rstrip("0").rstrip(".")
        yield Check(subject, needed.format(limit), shown(check.value), check.met)


_MEASURES = {
    "positive": ("Values above zero", "{} or more", "{:,.0f}"),
    "largest": ("Largest value", "over {}", "{:,.6g}"),
    "spread": ("Spread, against the most that an exponential tail gives", "over {}", "{:,.2f}"),
    "tails": ("Tails with enough values to fit", "{} or more", "{:.0f}"),
    "cap": ("Values held back by a cap", "under {}", "{:,.0f}"),
    "fit": ("Fit of the power law, ripples allowed (p)", "over {}", ""),
    "nodes": ("Values in the tail", "{} or more", "{:,.0f}"),
    "decades": ("Decades to the third largest", "{} or more", "{:.2f}"),
    "exponent": ("Steepness of the best fit", "under {}", "{:,.2f}"),
    "least exponent": ("Lowest exponent in the 95% interval", "under {}", "{:,.2f}"),
    "floor": ("Power laws left with the highest floor taken off", "{} or more", "{:.0f}"),
    "top": ("Greatest lead of a bending curve further up", "under {}", "{:z,.2f}"),
    "lead": ("Lead over the best bending curve, in log-likelihood", "over {}", "{:z,.2f}"),
}


def contests_table(judgement: Judgement) -> Table:
    rows = [
        (
            prose.size(tail.xmin) + (" (decides)" if tail is judgement.deciding else ""),
            f"{tail.n_tail:,}",
            f"{tail.decades:.1f}",
            f"{tail.bend:.2f}",
            *(f"{-lead:z,.1f}" for lead in tail.leads.values()),
            prose.pvalue_text(tail.fit_pvalue),
        )
        for tail in judgement.contests
    ]
    leads = (
        f"Lead over {label.removeprefix('power law with a ')}" for label in RIVAL_LABELS.values()
    )
    header = "From", "Values", "Decades", "Bend", *leads, "Fit (p)"
    legend = (
        "A lead is the power law's log-likelihood less that of a curve whose local exponent rises "
        "by at least “Bend” in a decade."
    )
    return Table("The tails that were tried", header, rows, tuple(range(len(header))), legend)
