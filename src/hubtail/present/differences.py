"""How a published method stands to the answer, and the parts of the sentence that says why."""

from typing import Literal, NamedTuple

from hubtail.conclusion import Finding, Judgement, thresholds
from hubtail.methods.method import Stance
from hubtail.present import prose
from hubtail.present.conclusion import NOUNS

_AGREEING: dict[str | None, Stance] = {"supported": "supports", "rejected": "rejects"}


class Standing(NamedTuple):
    """What one published method finds, in words that need no knowledge of it."""

    title: str
    gist: str
    relation: Literal["agrees", "differs", "undecided"]
    difference: str = ""
    """One sentence, just if it differs."""

    @property
    def text(self) -> str:
        agrees = ", which agrees" if self.relation == "agrees" else ""
        return f"{self.gist}{agrees}. {self.difference}".rstrip()


def differs(stance: Stance, judgement: Judgement) -> bool:
    """Whether a method takes a side that the answer does not."""
    return stance is not None and stance != _AGREEING.get(judgement.power_law)


def tail_of(n_tail: int, xmin: float, judgement: Judgement) -> str:
    """As in "the 491 nodes from degree 6 up"."""
    nouns = NOUNS[judgement.quantity]
    return f"the {prose.counted(n_tail, nouns.item)} from {nouns.size} {prose.size(xmin)} up"


def objection(judgement: Judgement) -> str:
    """A clause on what keeps the answer from a yes."""
    nouns, tail = NOUNS[judgement.quantity], judgement.deciding
    largest = f"the largest {nouns.size} is {prose.size(judgement.largest)}"
    match judgement.finding:
        case Finding.TOO_FEW:
            return (
                f"{prose.counted(judgement.n_positive, nouns.counted)} are too few to show a tail"
            )
        case Finding.NO_HUBS | Finding.HUBS_UNSURE:
            return f"a thin tail could give this spread ({largest})"
        case Finding.DEPENDS_ON_THRESHOLD:
            return "the heaviest edges alone give another answer than the strengths"
        case Finding.FLOOR_UNSURE:
            return "a log-normal on a floor of faint edges would look the same"
        case Finding.NO_SHAPE:
            return f"too few {nouns.item}s lie in the tail to show its shape"
        case Finding.ONLY_OUTLIERS:
            return f"the tail is thin apart from the top few {nouns.item}s"
        case Finding.RIVAL_FITS if tail and tail.lead <= thresholds.LEAD_TO_SUPPORT:
            return "a curve that bends down fits too"
        case Finding.RIVAL_FITS:
            return "a curve that bends down is not ruled out"
        case Finding.TOP_BENDS:
            return "the top of the tail bends down"
        case Finding.SHORT:
            return "the straight stretch is too short to rule out a bend"
        case Finding.STEEP | Finding.TOO_STEEP:
            return "the tail is too steep to be told from a log-normal one"
        case Finding.ROUGH | Finding.BREAKS:
            return "the tail is too uneven for a power law"
        case Finding.CUT_SHORT | Finding.CAPPED if judgement.cap:
            return f"the tail breaks off near {nouns.size} {prose.size(judgement.cap.at)}"
    assert tail is not None
    return f"a curve that bends fits {tail_of(tail.n_tail, tail.xmin, judgement)} better"


def allowance(judgement: Judgement, xmin: float) -> str:
    """A clause on why the answer does not reject what an exact test from ``xmin`` up does."""
    nouns, exponent = NOUNS[judgement.quantity], judgement.exponent
    if exponent is None:
        return "that does not settle whether the far tail is a power law"
    if exponent.xmin >= 2 * xmin:
        return f"the answer's range starts higher, at {nouns.size} {prose.size(exponent.xmin)}"
    if judgement.outliers:
        top = prose.counted(len(judgement.outliers), f"outlying {nouns.giant}")
        return f"the answer allows ripples and a curved start, and leaves out {top}"
    return "the answer allows ripples and a curved start"


def other_exponent(
    value: float, source: str, judgement: Judgement, whose: str = "Its"
) -> str | None:
    """A sentence on a method's own exponent, if it lies outside the answer's interval."""
    exponent = judgement.exponent
    if exponent is None or round(exponent.low, 2) <= round(value, 2) <= round(exponent.high, 2):
        return None
    return (
        f"{whose} exponent, {prose.gamma_text(value)}, comes from {source}. The one to quote, "
        f"{prose.gamma_text(exponent.value)}, is the slope far out in the tail, from a law that "
        f"may curve at its start, fitted to {tail_of(exponent.n_tail, exponent.xmin, judgement)}."
    )
