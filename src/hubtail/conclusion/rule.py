"""hubtail's own conclusion: a short rule over the evidence, which docs/conclusion.md sets out."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from hubtail.conclusion.evidence import Contest, Dispersion, Tails
from hubtail.results import Result
from hubtail.sample import Sample

Conclusion: TypeAlias = Literal["power-law", "heavy-tailed", "undetermined", "thin-tailed"]
CONCLUSIONS: tuple[Conclusion, ...] = ("power-law", "heavy-tailed", "undetermined", "thin-tailed")

FEWEST_NODES = 50
HUB_FACTOR = 5
"""No value under this many medians is a hub."""
SMALLEST_HUB = 20
"""Nor is a whole number under this, whatever the median."""
NODES_TO_RULE_OUT_HUBS = 500
DECISIVE_LEAD = 2.0
"""In log-likelihood. A wrong law leads a right one by this much at most about 2% of the time."""
POWER_LAW_NODES = 300
POWER_LAW_SPAN = 10
STEEP_GAMMA = 4.0
"""From here on, log-normal degrees can pass for a shifted power law, even at 100,000 nodes."""
STEEPEST_GAMMA = 5.0
"""Voitalov and colleagues' line between a power law and hardly one."""

_RIVAL_LABELS = {
    "lognormal": "a log-normal",
    "weibull": "a stretched exponential",
    "cutoff": "a power law with a cutoff",
}


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Judgement(Result):
    """The conclusion for one sample, with every figure that the rule looked at."""

    conclusion: Conclusion
    reason: str
    n_positive: int
    median: float | None
    """Of the values above zero."""
    largest: float
    dispersions: tuple[Dispersion, ...] = ()
    """Of all positive values, of those from the median on, and of the top tenth."""
    contests: tuple[Contest, ...] = ()
    """The tails that were tried, longest first. The last one decides."""


@dataclass(frozen=True, slots=True)
class Nouns:
    """What to call the observations and their sizes."""

    items: str
    size: str
    giants: str
    start: str


DEGREES = Nouns("linked nodes", "degree", "hubs", "from degree")
VALUES = Nouns("positive values", "value", "extreme values", "from")


def judge(sample: Sample, *, discrete: bool, nouns: Nouns = DEGREES) -> Judgement:
    """Apply the rule to one sample. It draws no random numbers.

    >>> judge(Sample([4] * 100), discrete=True).conclusion
    'thin-tailed'
    """
    tails = Tails(*sample.positive(), discrete)
    middle, largest = tails.quantile(0.5), float(sample.values[-1])
    median = float(tails.values[middle]) if tails.n else 0.0
    dispersions: tuple[Dispersion, ...] = ()
    contests: tuple[Contest, ...] = ()
    typical = "the median, zeros aside," if sample.n_zeros else "the median"
    extent = f"the largest {nouns.size} is {_number(largest)} and {typical} is {_number(median)}"
    conclusion: Conclusion
    if tails.n < FEWEST_NODES:
        conclusion = "undetermined"
        reason = (
            f"There are too few {nouns.items} ({tails.n}) to show a tail. It takes {FEWEST_NODES} "
            f"to say anything, and about {2 * POWER_LAW_NODES} to support a power law."
        )
    elif largest / HUB_FACTOR <= median:
        conclusion, reason = "thin-tailed", f"There are no {nouns.giants}: {extent}."
    else:
        narrow = f"the largest {nouns.size} is only {_number(largest)}"
        if not discrete or largest >= SMALLEST_HUB:
            narrow = f"{extent}, a spread no wider than an exponential tail's"
            dispersions = tuple(map(tails.dispersion, (0, middle, tails.quantile(0.9))))
        if any(spread.ratio > spread.limit for spread in dispersions):
            contests = _contests(tails)
            conclusion, reason = _weigh(contests, nouns, extent)
        elif tails.n >= NODES_TO_RULE_OUT_HUBS:
            conclusion = "thin-tailed"
            reason = f"There are no {nouns.giants} to speak of: {narrow}."
        else:
            conclusion = "undetermined"
            reason = (
                f"No {nouns.giants} stand out: {narrow}. But {tails.n} {nouns.items} could hide a "
                f"heavy tail, and it takes {NODES_TO_RULE_OUT_HUBS} to rule one out."
            )
    return Judgement(
        conclusion=conclusion,
        reason=reason,
        n_positive=tails.n,
        median=median or None,
        largest=largest,
        dispersions=dispersions,
        contests=contests,
    )


def overruled(judgement: Judgement) -> Judgement:
    """The judgement of a sample whose power law all three published methods reject."""
    if judgement.conclusion != "power-law":
        return judgement
    reason = (
        "There are hubs, and no rival beats a shifted power law, but all three published methods "
        "reject a power law."
    )
    return replace(judgement, conclusion="heavy-tailed", reason=reason)


def _contests(tails: Tails) -> tuple[Contest, ...]:
    """Halve the tail until some law fits it: a comparison of misfits says nothing."""
    contests: list[Contest] = []
    for start in tails.halvings():
        fewest = POWER_LAW_NODES if contests else FEWEST_NODES
        if tails.size(start) < fewest or tails.values.size - start < 3:
            break
        contests.append(tails.contest(start))
        if contests[-1].ks <= contests[-1].ks_limit:
            break
    return tuple(contests)


def _weigh(contests: tuple[Contest, ...], nouns: Nouns, extent: str) -> tuple[Conclusion, str]:
    if not contests:
        return "undetermined", (
            f"There are {nouns.giants} ({extent}), but too little lies above the median to show "
            f"a shape. It takes {FEWEST_NODES} {nouns.items} there, with three different "
            f"{nouns.size}s."
        )
    last = contests[-1]
    tail = f"the {last.n_tail:,} {nouns.items} {nouns.start} {_number(last.xmin)} up"
    rival, lead = _RIVAL_LABELS[last.rival], last.leads[last.rival]
    if last.ks > last.ks_limit:
        return "heavy-tailed", (
            f"There are {nouns.giants} ({extent}), but a power law does not fit {tail}, nor does "
            "any of its rivals."
        )
    if lead > DECISIVE_LEAD:
        return "heavy-tailed", (
            f"There are {nouns.giants} ({extent}), but {rival} fits {tail} better than a power "
            f"law does, by {lead:,.1f} in log-likelihood."
        )
    if last.gamma >= STEEPEST_GAMMA and last.n_tail >= POWER_LAW_NODES:
        return "heavy-tailed", (
            f"There are {nouns.giants} ({extent}), but {tail} thin out too fast for a power law: "
            f"its exponent would be {STEEPEST_GAMMA:g} or more."
        )
    steep = last.gamma >= STEEP_GAMMA
    if len(contests) > 1 and (steep or last.span < POWER_LAW_SPAN):
        return "heavy-tailed", (
            f"There are {nouns.giants} ({extent}), but a power law fits only {tail}, a range too "
            "narrow or too steep to count, and is rejected on the longer tails."
        )
    unbeaten = f"There are {nouns.giants} ({extent}), and no rival beats a power law on {tail}"
    if last.n_tail < POWER_LAW_NODES:
        return "undetermined", (
            f"{unbeaten}. So short a tail cannot tell the laws apart: that takes at least "
            f"{POWER_LAW_NODES}."
        )
    if last.span < POWER_LAW_SPAN:
        return "undetermined", (
            f"{unbeaten}. But they span only a factor of {int(10 * last.span) / 10}: a power law "
            f"needs {nouns.size}s up to {_number(POWER_LAW_SPAN * last.xmin)} or more."
        )
    if steep:
        return "undetermined", (
            f"{unbeaten}. But it is steep (exponent {last.gamma:.3g}), and log-normal tails look "
            "the same. Only a far larger sample could show which way the tail bends."
        )
    standing = "No rival law fits clearly better, though a log-normal is not ruled out."
    if last.leads["lognormal"] < -DECISIVE_LEAD:
        standing = "No rival law fits clearly better, and a log-normal fits clearly worse."
    if len(contests) > 1:
        standing += " Longer tails fit none of these laws."
    return "power-law", (
        f"A power law with exponent {last.gamma:.2f} fits {tail}, as far as "
        f"{_number(last.span * last.xmin)}. {standing}"
    )


def _number(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= value < 1e12 else f"{value:.4g}"
