"""A corpus's plain answers, exponents and groups as rows of text."""

from typing import NamedTuple

from hubtail.corpus.summary import NEAR_TIE, Summary
from hubtail.present import prose
from hubtail.present.conclusion import OWN_RULE
from hubtail.present.corpus.tables import number_table, percent, share_cells, shares_table
from hubtail.present.tables import Table

ANSWER_TITLES = {"yes": "Yes", "no": "No", "cannot-tell": "Cannot tell"}
BEST_LAW_TITLES = {
    "exponential": "Exponential",
    "power-law": "Power law",
    "cutoff": "Power law with cutoff",
}
EARLIER_TITLES = {
    "power-law": "Power law possible",
    "heavy-tailed": "Heavy-tailed",
    "undetermined": "Undetermined",
    "thin-tailed": "Thin-tailed",
}
"""What the conclusions of hubtail 0.1 amount to."""
_SIGNIFICANT = 0.05


class Outcome(NamedTuple):
    """One pair of ``conclusion`` and ``power_law`` that a network can have."""

    conclusion: str
    power_law: str | None
    answer: str
    key: str
    """Its name in the report's filter."""
    title: str
    meaning: str


OUTCOMES = (
    Outcome("power-law", "supported", "yes", "yes", "Yes", "a power law fits the hubs best"),
    Outcome(
        "heavy-tailed", "rejected", "no", "no-heavy", "No, but has hubs", "hubs, but no power law"
    ),
    Outcome("thin-tailed", "rejected", "no", "no-thin", "No, and no hubs", "no hubs to speak of"),
    Outcome(
        "heavy-tailed",
        "possible",
        "cannot-tell",
        "cannot-tell-heavy",
        "Cannot tell: has hubs",
        "hubs, and a power law may fit",
    ),
    Outcome(
        "undetermined",
        None,
        "cannot-tell",
        "cannot-tell-small",
        "Cannot tell: little data",
        "too little data",
    ),
)
OUTCOME_OF = {(outcome.conclusion, outcome.power_law): outcome for outcome in OUTCOMES}


def exponent_cell(value: float | None, low: float | None, high: float | None) -> str:
    interval = f" ({prose.gamma_text(low)}–{prose.gamma_text(high)})" if low and high else ""
    return prose.gamma_text(value) + interval


def best_law_key(side: str, law: str) -> str:
    return f"{side}:{law}"


def outcome_counts(summary: Summary) -> list[int]:
    """The number of networks with each of ``OUTCOMES``."""
    stances = summary["power_law"]["all"]["counts"]
    thin = summary["conclusions"]["all"]["counts"]["thin-tailed"]
    hubs = stances["rejected"] - thin
    return [stances["supported"], hubs, thin, stances["possible"], stances["unknown"]]


def opening(summary: Summary) -> list[str]:
    """The sentences that a reader may quote."""
    return list(filter(None, (_answer_sentence(summary), exponents_sentence(summary))))


def _answer_sentence(summary: Summary) -> str | None:
    if not summary["answers"] or not (found := summary["answers"]["all"])["n"]:
        return None
    yes, no, unsure = (
        f"{found['counts'][name]:,} ({percent(found['shares'][name])})" for name in ANSWER_TITLES
    )
    return f"Scale-free? Yes for {yes}, no for {no}, and the data cannot tell for {unsure}."


def exponents_sentence(summary: Summary) -> str | None:
    if not summary["exponents"] or not (found := summary["exponents"]["all"]["supported"])["n"]:
        return None
    median, low, high = (
        prose.gamma_text(found[name]) for name in ("median", "lower_quartile", "upper_quartile")
    )
    if found["n"] == 1:
        return f"The scale-free one has an exponent of {median}."
    middle = f", and half lie from {low} to {high}" if found["n"] >= 8 else ""
    return f"The scale-free ones have a median exponent of {median}{middle}."


def answer_tables(summary: Summary) -> list[Table]:
    """Why the networks have their answers, and the answers by domain."""
    if not summary["answers"]:
        title = "Conclusions by the earlier rule"
        return [shares_table(title, summary["conclusions"], "answer", EARLIER_TITLES)]
    total, exponents = summary["answers"]["all"]["n"], summary["exponents"]["all"]
    rows = [
        (
            ANSWER_TITLES[outcome.answer],
            outcome.meaning,
            f"{count:,}",
            percent(count / total if total else None),
            prose.gamma_text(exponents.get(outcome.power_law, {}).get("median")),
        )
        for outcome, count in zip(OUTCOMES, outcome_counts(summary), strict=True)
    ]
    header = "Answer", "Why", "Networks", "Share", "Median exponent"
    tables = [Table("Answers", header, rows, (2, 3, 4), f"By {OWN_RULE}.")]
    if summary["answers"]["by_domain"]:
        tables.append(
            shares_table("Answers by domain", summary["answers"], "answer", ANSWER_TITLES)
        )
    return tables


def best_law_tables(summary: Summary) -> list[Table]:
    if not (sides := summary["best_law"]):
        return []
    rows = [
        [side, f"{part['n']:,}", *_law_cells(part, side, {}), f"{part['n_near_ties']:,}"]
        for side, part in sides.items()
    ]
    legend = (
        "Which of three laws fits all the degrees best, by AICc, a score that charges for each "
        "parameter. This is no test: the best may fit badly. In a near tie, the next law scores "
        f"within {NEAR_TIE}."
    )
    header = ["Side", "Networks", *BEST_LAW_TITLES.values(), "Near ties"]
    return [number_table("The best law for the whole range", header, rows, legend)]


def group_tables(summary: Summary) -> list[Table]:
    """Nothing, unless the run had ``group_by``."""
    if not (found := summary["groups"]):
        return []
    by, groups = found["by"], found["groups"]
    legend = "In brackets are 95% intervals."
    if left_out := found["n_without_group"]:
        legend += f" Left out, with no {by}: {prose.counted(left_out, 'network')}."
    key = "domain" if by == "domain" else "group"
    rows = [
        [name, f"{group['n']:,}", *share_cells(group["answers"], "answer", {key: name})]
        for name, group in groups.items()
    ]
    tables = [
        number_table(f"Answers by {by}", [by, "Networks", *ANSWER_TITLES.values()], rows, legend)
    ]
    rows = [[name, *_sizes_and_exponents(group)] for name, group in groups.items()]
    header = [by, "Median nodes", "With an exponent", "Median exponent"]
    legend = (
        "A network has an exponent if a power law is supported or possible. Size matters too: the "
        "smaller a network, the likelier it is that its data cannot tell."
    )
    tables.append(number_table(f"Sizes and exponents by {by}", header, rows, legend))
    for side in next(iter(groups.values()))["best_law"] if groups else ():
        laws = {name: group["best_law"][side] for name, group in groups.items()}
        rows = [
            [n, f"{part['n']:,}", *_law_cells(part, side, {key: n})] for n, part in laws.items()
        ]
        header = [by, "Networks", *BEST_LAW_TITLES.values()]
        tables.append(number_table(f"The best law by {by}: {side}", header, rows))
    return [*tables, _tests_table(found)]


def _law_cells(part: Summary, side: str, filters: dict[str, str]) -> list[str]:
    return share_cells(part, "best_law", filters, prefix=best_law_key(side, ""))


def _sizes_and_exponents(group: Summary) -> list[str]:
    found = group["exponent"]
    median = exponent_cell(found["median"], found["low"], found["high"])
    return [f"{group['median_nodes']:,.0f}", f"{found['n']:,}", median]


def _tests_table(found: Summary) -> Table:
    rows = [
        (
            f"Best law: {test['side']}" if test["side"] else test["measure"].capitalize(),
            _differs(test["adjusted_pvalue"]),
            f"{test['n']:,}",
            prose.pvalue_text(test["pvalue"]),
            prose.pvalue_text(test["adjusted_pvalue"]),
        )
        for test in found["tests"]
    ]
    legend = (
        f"p is the share of {found['permutations']:,} shuffles of the labels that part the groups "
        "as much. Holm's adjusted p allows for there being several tests. Networks are taken to be "
        "independent, which snapshots of one system are not."
    )
    header = "In", "Do they differ?", "Networks", "p", "Adjusted p"
    return Table(f"Differences by {found['by']}", header, rows, (2, 3, 4), legend)


def _differs(pvalue: float | None) -> str:
    if pvalue is None:
        return "nothing to compare"
    return "yes" if pvalue <= _SIGNIFICANT else "no clear difference"
