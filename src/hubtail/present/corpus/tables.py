"""A corpus's summary as rows of text, for the terminal and the report alike."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from hubtail.corpus.summary import MEMBERS, Summary
from hubtail.methods.broido_clauset.taxonomy import MAX_ALPHA
from hubtail.methods.price import SENSITIVITIES
from hubtail.options import DEFAULTS
from hubtail.present import prose
from hubtail.present.methods.broido_clauset.words import category_title
from hubtail.present.methods.registry import VIEWS
from hubtail.present.methods.tail_index.words import CLASS_TITLES
from hubtail.present.tables import Table

GROUP_TITLES = {name: category_title(name.replace("_", "-")) for name in MEMBERS}
LAW_TITLES = {
    "exponential": "Exponential",
    "lognormal": "Log-normal",
    "weibull": "Weibull",
    "cutoff": "Power law with cutoff",
}
VARIANT_TITLES = {
    "simple": "Simple networks",
    "without_cutoff": "No cutoff rival",
    "without_alpha_range": "Any alpha",
    "without_either": "No cutoff, any alpha",
}
MOST_DOMAINS = 20


class Count(str):
    """A cell about some networks, which the report's ``filters`` pick out."""

    __slots__ = ("filters", "number")
    number: int
    filters: dict[str, str]

    def __new__(cls, text: str, number: int, filters: dict[str, str]) -> Self:
        cell = super().__new__(cls, text)
        cell.number, cell.filters = number, filters
        return cell


def percent(share: float | None) -> str:
    """A share that is not quite none or all never reads as if it were.

    >>> percent(0.001), percent(0.5), percent(0.999), percent(None)
    ('<1%', '50%', '>99%', '–')
    """
    if share is None:
        return "–"
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def alpha_text(alpha: float | None) -> str:
    return "–" if alpha is None else f"over {MAX_ALPHA}" if alpha >= MAX_ALPHA else f"{alpha:.2f}"


def headline(summary: Summary) -> str:
    networks = prose.counted(summary["n_networks"], "network")
    failed = f" {summary['n_failed']:,} could not be analysed." if summary["n_failed"] else ""
    return f"{networks}, with {prose.counted(summary['n_sequences'], 'degree sequence')}.{failed}"


def largest_domains(part: Summary, most: int, size: str = "n") -> list[tuple[str, Any]]:
    return sorted(part["by_domain"].items(), key=lambda domain: -domain[1][size])[:most]


def number_table(title: str, header: list[str], rows: list[list[str]], legend: str = "") -> Table:
    """A table with a label, and then numbers, in each row."""
    numeric = tuple(range(1, len(header)))
    return Table(title, tuple(header), [tuple(row) for row in rows], numeric, legend)


def categories_table(taxonomy: Summary) -> Table:
    part = taxonomy["categories"]
    variants = [
        (title, part[name], {"simple": "true"} if name == "simple" else None)
        for name, title in VARIANT_TITLES.items()
        if part[name]["n"]
    ]
    legend = (
        "A network counts in every category whose criteria it meets. The last three rows drop the "
        "power law with a cutoff from the rivals, the need for 2 < alpha < 3, or both."
    )
    if left_out := taxonomy["n_without_votes"]:
        legend += f" Left out, with no voting sequence: {prose.counted(left_out, 'network')}."
    title = f"{VIEWS['broido-clauset'].title}'s categories"
    return shares_table(title, part, "category", GROUP_TITLES, variants, legend)


def alternatives_table(taxonomy: Summary) -> Table:
    rows = [
        [LAW_TITLES[law], *map(percent, shares.values())]
        for law, shares in taxonomy["alternatives"].items()
    ]
    header = ["Rival", "Power law is better", "Neither is", "Rival is better"]
    legend = "Each network has the same weight, split among its voting sequences."
    return number_table("The power law against its rivals", header, rows, legend)


def alpha_table(taxonomy: Summary) -> Table:
    part = taxonomy["median_alpha"]
    below, within, above, at_bound = map(percent, part["shares"].values())
    legend = (
        f"A network's own median is below 2 in {below}, from 2 to 3 in {within}, and 3 or more in "
        f"{above}. In {at_bound} it is at the bound of {MAX_ALPHA}."
    )
    if (r_squared := part["r_squared_with_log_n"]) is not None:
        legend += f" Among the others, r² between it and log n is {r_squared:.2f}."
    rows = [["Median", *map(alpha_text, part["by_category"].values())]]
    return number_table("The exponent alpha", ["", "All", *GROUP_TITLES.values()], rows, legend)


def price_table(price: Summary) -> Table:
    rows = [
        [f"{row['sensitivity']:g}", *_acceptance(row), percent(row["share_gamma_below_3"])]
        for row in price["all"]["by_sensitivity"]
    ]
    legend = (
        "A sequence is admissible if the test has 80% power at that sensitivity. A network is "
        "admissible if any of its sequences is, and not rejected if at least half of those are "
        "not. The last column is a share of the sequences that are not rejected."
    )
    return number_table(
        VIEWS["price"].title, ["Sensitivity", *_ACCEPTANCE, "gamma < 3"], rows, legend
    )


def price_domains_table(price: Summary, sensitivity: float) -> Table:
    rows = [
        [domain, *_acceptance(at_sensitivity(part, sensitivity))]
        for domain, part in largest_domains(price, MOST_DOMAINS, "n_networks")
    ]
    title = f"{VIEWS['price'].title}, by domain, at sensitivity {sensitivity:g}"
    return number_table(title, ["Domain", *_ACCEPTANCE], rows, _more_domains(price).strip())


def at_sensitivity(part: Summary, sensitivity: float) -> Summary:
    return next(row for row in part["by_sensitivity"] if row["sensitivity"] == sensitivity)


def tail_table(index: Summary) -> Table:
    legend = "A network has the class of the sequence on which its answer rests."
    return shares_table(VIEWS["tail-index"].title, index, "tail_class", CLASS_TITLES, [], legend)


def method_tables(summary: Summary) -> dict[str, list[Table]]:
    """For each method that was run, the tables that have something to show."""
    found: dict[str, list[Table]] = {}
    if taxonomy := summary["broido_clauset"]:
        found["broido_clauset"] = [categories_table(taxonomy)]
        if taxonomy["median_alpha"]["n"]:
            found["broido_clauset"] += [alternatives_table(taxonomy), alpha_table(taxonomy)]
    if price := summary["price"]:
        found["price"] = [price_table(price)]
        found["price"] += [
            price_domains_table(price, h)
            for h in (DEFAULTS["sensitivity"], SENSITIVITIES[-1])
            if price["by_domain"] and at_sensitivity(price["all"], h)["sequences"]["admissible"]
        ]
    if index := summary["tail_index"]:
        found["tail_index"] = [tail_table(index)]
    return found


_ACCEPTANCE = ("Admissible sequences", "Not rejected", "Admissible networks", "Not rejected")


def _acceptance(row: Summary) -> list[str]:
    cells = []
    for unit in row["sequences"], row["networks"]:
        share = f" ({percent(unit['share'])})" if unit["admissible"] else ""
        cells += [f"{unit['admissible']:,}", f"{unit['not_rejected']:,}{share}"]
    return cells


def shares_table(
    title: str,
    part: Summary,
    key: str,
    titles: Mapping[str, str],
    more: Iterable[tuple[str, Summary, dict[str, str] | None]] = (),
    legend: str = "",
) -> Table:
    """``key`` is the report's filter for the columns, and each of ``more`` may have one too."""
    domains = [(n, group, {"domain": n}) for n, group in largest_domains(part, MOST_DOMAINS)]
    rows = [
        [name, f"{group['n']:,}", *share_cells(group, key, filters)]
        for name, group, filters in [("All", part["all"], {}), *domains, *more]
    ]
    header = ["", "Networks", *(titles[name] for name in part["all"]["shares"])]
    return number_table(title, header, rows, legend + _more_domains(part))


def share_cells(
    group: Summary, key: str, filters: dict[str, str] | None, prefix: str = ""
) -> list[str]:
    """Each share, with its 95% interval if the group has those."""
    cells = []
    for name, share in group["shares"].items():
        text = percent(share)
        if ends := group.get("intervals", {}).get(name):
            text += f" ({100 * ends[0]:.0f}–{100 * ends[1]:.0f})"
        if filters is not None:
            text = Count(text, group["counts"][name], filters | {key: prefix + name})
        cells.append(text)
    return cells


def _more_domains(part: Summary) -> str:
    hidden = len(part["by_domain"]) - MOST_DOMAINS
    return (
        f" summary.json also has {prose.counted(hidden, 'smaller domain')}." if hidden > 0 else ""
    )
