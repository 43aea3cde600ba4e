"""What the two papers report for Broido and Clauset's corpus, in tables beside our results.

The figures are from section III and table II of Broido and Clauset, "Scale-free networks are rare"
(the version with 927 networks), and section 4 of Artico, Smolyarenko, Vinciotti and Wit, "How rare
are power-law networks really?". ``None`` stands where the text gives no number.
"""

from hubtail.corpus.summary import Summary
from hubtail.present.corpus.tables import (
    GROUP_TITLES,
    LAW_TITLES,
    VARIANT_TITLES,
    at_sensitivity,
    number_table,
    percent,
)
from hubtail.present.tables import Table

CATEGORY_PERCENTS = {
    "all": (43, 52, 33, 24, 11, 4),
    "Biological": (61, 35, 22, None, None, 6),
    "Social": (19, 71, 70, 55, 0, 0),
    "Technological": (7, 92, 43, None, 28, 1),
    "simple": (24, 66, None, None, None, None),
    "without_cutoff": (None, None, None, None, 11, 4),
    "without_either": (None, None, None, None, 23, None),
}
ALTERNATIVE_PERCENTS = {
    "exponential": (37, 27, 36),
    "lognormal": (12, 43, 45),
    "weibull": (33, 25, 42),
    "cutoff": (None, 49, 51),
}
_PRICE = {
    0.015: ("500", "64%", "100%"),
    0.02: ("–", "about 2/3", "–"),
    0.03: ("–", "about 2/3", "–"),
    0.05: ("–", "about 2/3", "–"),
    0.1: ("under 2,241", "about 2/3", "99%"),
}
_SOURCES = "Each cell is: the paper / the authors' own results, summed up by hubtail / hubtail."


def category_group(taxonomy: Summary, name: str) -> Summary | None:
    categories = taxonomy["categories"]
    return categories.get(name) or categories["by_domain"].get(name)


def paper_tables(summary: Summary) -> list[Table]:
    """Nothing, unless the corpus was the authors' repository."""
    if not (authors := summary["authors"]):
        return []
    tables = []
    if ours := summary["broido_clauset"]:
        theirs = authors["broido_clauset"]
        tables += [_categories(theirs, ours, authors["agreement"]), _alternatives(theirs, ours)]
    if price := summary["price"]:
        tables.append(_price(price["all"], summary["provenance"]["options"]["price_cutoff"]))
    return tables


def _cells(paper: tuple[int | None, ...], theirs: Summary, ours: Summary) -> list[str]:
    return [
        " / ".join(percent(share).rstrip("%") for share in (None if p is None else p / 100, *found))
        for p, *found in zip(paper, theirs.values(), ours.values(), strict=True)
    ]


def _categories(theirs: Summary, ours: Summary, agreement: Summary) -> Table:
    rows = []
    for name, paper in CATEGORY_PERCENTS.items():
        first, second = category_group(theirs, name), category_group(ours, name)
        if first and second:
            title = VARIANT_TITLES.get(name, name.capitalize())
            rows.append([title, *_cells(paper, first["shares"], second["shares"])])
    xmin, alpha, plausible, category = map(percent, agreement.values())
    legend = (
        f"{_SOURCES} The category is the authors' for {category} of the networks, and xmin for "
        f"{xmin} of the sequences. Where xmin agrees, so does alpha in {alpha}, and the decision "
        f"on p in {plausible}. hubtail's docs/reproduction.md explains the differences."
    )
    title = "Beside Broido and Clauset: categories, in % of networks"
    return number_table(title, ["", *GROUP_TITLES.values()], rows, legend)


def _alternatives(theirs: Summary, ours: Summary) -> Table:
    rows = [
        [LAW_TITLES[law], *_cells(paper, theirs["alternatives"][law], ours["alternatives"][law])]
        for law, paper in ALTERNATIVE_PERCENTS.items()
    ]
    header = ["Rival", "Power law is better", "Neither is", "Rival is better"]
    title = "Beside Broido and Clauset: table II, in % of networks"
    return number_table(title, header, rows, _SOURCES)


def _price(price: Summary, cutoff: int | str) -> Table:
    rows = []
    for sensitivity, paper in _PRICE.items():
        row = at_sensitivity(price, sensitivity)
        found = row["sequences"]
        shares = percent(found["share"]), percent(row["share_gamma_below_3"])
        pairs = zip(paper, (f"{found['admissible']:,}", *shares), strict=True)
        rows.append([f"{sensitivity:g}", *(f"{stated}  /  {ours}" for stated, ours in pairs)])
    legend = "Each cell is: the paper / hubtail."
    if cutoff != 10:
        legend += f" The paper's cutoff is 10, but this run's was {cutoff}."
    header = ["Sensitivity", "Admissible", "Not rejected", "Of those, gamma < 3"]
    return number_table("Beside Artico et al.: the Price test, by sequence", header, rows, legend)
