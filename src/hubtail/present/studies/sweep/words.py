"""What sweeps over thresholds and over powers both say."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath

from hubtail.analysis.inputs import Input
from hubtail.conclusion import Judgement

OUTCOMES = {
    ("power-law", "supported"): "scale-free",
    ("heavy-tailed", "possible"): "hubs, and perhaps scale-free",
    ("heavy-tailed", "rejected"): "hubs, but not scale-free",
    ("thin-tailed", "rejected"): "no heavy tail",
    ("undetermined", None): "cannot tell",
}
OWN_RULE = (
    "hubtail's own summary rule, which is not a published method, and which compares a shifted "
    "power law with tails that bend"
)


def outcome(judgement: Judgement) -> str:
    if not judgement.n_positive:
        return "no edges"
    return OUTCOMES[judgement.conclusion, judgement.power_law]


def stretches(steps: Sequence[float], judgements: Sequence[Judgement]) -> Iterator[tuple[str, str]]:
    """Each run of steps with one outcome, as in ("400 to 700", "no heavy tail")."""
    for said, run in groupby(zip(steps, judgements, strict=True), lambda row: outcome(row[1])):
        rows = list(run)
        exponents = [judgement.exponent.value for _, judgement in rows if judgement.exponent]
        figures = f" (exponent {_span(exponents, '.2f')})" if exponents else ""
        yield _span([step for step, _ in rows], ".12g"), said + figures


def subject(understood: Input) -> str:
    return PurePath(understood.path).name if understood.path else ""


def _span(values: Sequence[float], form: str) -> str:
    return " to ".join(dict.fromkeys(format(end, form) for end in (min(values), max(values))))
