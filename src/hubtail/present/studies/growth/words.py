"""The mechanism, beta and the implied tail, in sentences."""

from hubtail.present import prose
from hubtail.present.studies.rows import with_interval
from hubtail.studies.growth import Attachment
from hubtail.studies.growth.mechanism import FEWEST_EVENTS, NEGLIGIBLE, Finding

ANSWERS = {
    "preferential": "Yes: links appear to attract more links",
    "fitness": "No: some nodes appear to have been more attractive all along",
    "both": "Partly: links appear to attract links, and nodes to differ in attractiveness",
    "neither": "No: links went to nodes about evenly",
    "undetermined": "These data cannot tell whether links attract more links",
}
_EARLY_IS_NOT_BETTER = (
    "This assumes that early nodes were not more attractive to begin with, and that age by itself "
    "does not attract links. No record of links can test either."
)
ASSUMPTIONS = {
    "preferential": _EARLY_IS_NOT_BETTER,
    "both": _EARLY_IS_NOT_BETTER,
    "fitness": "Attachment that is just cancelled by ageing would look the same.",
}
_OLD_GAIN_FASTER = "Old nodes, which have had time to gather links, gain new ones faster than young"
_TAILS = {
    "uniform": "a thin tail, with no hubs",
    "sublinear": "a stretched-exponential tail, which bends and is not a power law",
    "linear": "a power-law tail",
    "superlinear": "a few nodes that take nearly every link, and no power law",
}


def reason(side: Attachment) -> str:
    match side.finding:
        case Finding.PREFERENTIAL:
            return f"{_OLD_GAIN_FASTER} ones, and their degrees account for the difference."
        case Finding.FITNESS:
            return (
                "Nodes with more links do gain more, but old nodes gain no faster than young ones, "
                "though they have had time to gather links. So degree reflects a node's "
                "attractiveness and does not add to it."
            )
        case Finding.BOTH:
            return (
                f"{_OLD_GAIN_FASTER} ones. And among nodes of one age and degree, those that were "
                "rising faster go on doing so."
            )
        case Finding.NEITHER:
            return "Neither age nor degree makes a lasting difference to what a node gains."
        case Finding.ATTACHMENT_AND_MORE:
            return (
                f"{_OLD_GAIN_FASTER} ones, as under preferential attachment. But at equal degree "
                "the young gain more, so nodes also differ in attractiveness or fade with age."
            )
        case Finding.AGEING:
            return (
                "The youngest nodes gain links faster than most, so degree is not the whole story. "
                "When nodes fade with age, preferential attachment and differences in "
                "attractiveness leave the same record."
            )
        case Finding.SENIORITY:
            return (
                "Old nodes gain links faster than young ones even at equal degree. Early nodes may "
                "simply be more attractive."
            )
        case Finding.ARRIVALS_SLOW:
            return (
                "Old nodes gain links faster than young ones, but newcomers grow scarce. That "
                "also happens in a fixed population, where attractive nodes are simply seen first."
            )
        case Finding.NO_ARRIVALS:
            return (
                f"{side.contrasts.share_at_start:.0%} of the nodes are there from early on. With "
                "few newcomers to compare, preferential attachment and differences in "
                "attractiveness leave the same record."
            )
        case Finding.FEW_EVENTS:
            return (
                f"There are only {prose.counted(side.n_events, 'link')} to nodes that were already "
                f"there, and it takes at least {FEWEST_EVENTS}."
            )
        case Finding.FEW_TIMES:
            return "The links fall at too few different times to compare old nodes with young ones."
        case Finding.WEAK_EVIDENCE:
            return "The comparisons of old nodes with young ones are too uncertain, or disagree."


def headline(side: Attachment) -> str:
    return f"{ANSWERS[side.mechanism]} (mechanism: {side.mechanism})"


def beta_text(side: Attachment) -> str:
    return with_interval(side.beta, side.low, side.high, "95%")


def degree_name(side: Attachment) -> str:
    return "in-degree" if side.name == "in-degree" else "degree"


def beta_sentence(side: Attachment) -> str:
    sentence = (
        f"A node's chance of the next link goes as ({degree_name(side)} + {side.offset:g})^beta, "
        f"with beta = {beta_text(side)}."
    )
    if (settled := side.settled_beta) and abs(settled.value - side.beta) >= NEGLIGIBLE:
        sentence += (
            " Newcomers, or hubs that are running out of partners, distort it: without them it is "
            f"{with_interval(settled.value, settled.low, settled.high)}."
        )
    if side.mechanism == "preferential":
        return sentence
    return f"{sentence} Beta says how well degree predicts links, not that it causes them."


def tail_sentence(side: Attachment) -> str:
    if side.mechanism == "fitness":
        return "The tail then follows from how attractiveness is spread, and beta does not give it."
    if side.mechanism == "neither":
        return f"Such growth gives {_TAILS['uniform']}."
    regime, free = side.implied_tail.regime, side.implied_tail.beta
    if regime == "unclear":
        return "The kernel is too uncertain to imply any one kind of tail."
    shape: str = "flat or falling" if regime == "uniform" else regime
    if free and regime != "uniform":
        shape += f" (beta about {free.value:.2f} when the offset is fitted too)"
    return f"The kernel is {shape}. If degree alone decided, it would lead to {_TAILS[regime]}."
