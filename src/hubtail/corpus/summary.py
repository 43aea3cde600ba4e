"""A corpus's answers, and the summaries that the two papers give of one, as JSON data."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import polars as pl

from hubtail.analysis.columns import Row
from hubtail.conclusion import CONCLUSIONS
from hubtail.corpus.tables import taxonomy
from hubtail.methods.broido_clauset.taxonomy import FLAGS, MAX_ALPHA
from hubtail.methods.price.method import POWER_COLUMNS
from hubtail.methods.price.result import ENOUGH_POWER
from hubtail.powerlaw.laws import ALTERNATIVES
from hubtail.powerlaw.whole_range import WHOLE_RANGE_LAWS

Summary = dict[str, Any]

POWER_LAWS = ("supported", "possible", "rejected", "unknown")
POWER_LAW = pl.col("power_law").fill_null("unknown")
ANSWERS = ("yes", "no", "cannot-tell")
ANSWER = POWER_LAW.replace_strict({"supported": "yes", "rejected": "no"}, default="cannot-tell")
"""Is it scale-free? The first words of a network's ``answer``."""
MEMBERS = {
    "not_scale_free": pl.col("category") == "not-scale-free",
    **{flag: pl.col(flag) for flag in FLAGS},
}
"""Who belongs to each of the paper's six groups. They overlap."""
TAIL_CLASSES = ("power-law", "hardly-power-law", "not-power-law", "unavailable")
ACCEPTED = pl.col("price_outcome") != "rejected"

NEAR_TIE = 2
"""Two laws whose AICc differ by less are about as good."""

_FAVOURS = [f"{law}_favours" for law in ALTERNATIVES]


def summarise(networks: pl.DataFrame, sequences: pl.DataFrame, methods: Sequence[str]) -> Summary:
    """A network with a failed file is counted as failed, and in nothing else."""
    counts = {
        "n_networks": networks.height,
        "n_failed": networks["error"].count(),
        "n_files": networks["n_files"].sum(),
        "n_sequences": sequences.height,
    }
    networks, sequences = analysed(networks, sequences)
    parts = {
        "broido-clauset": lambda: summarise_taxonomy(networks, sequences),
        "price": lambda: _by_domain(sequences, _price),
        "tail-index": lambda: {
            **_by_domain(networks, lambda part: tally(part["tail_class"], TAIL_CLASSES)),
            "sequences": tally(sequences["tail_class"], TAIL_CLASSES),
        },
    }
    return {
        **counts,
        "answers": _by_domain(networks, lambda part: tally(_column(part, ANSWER), ANSWERS)),
        "power_law": _by_domain(networks, lambda part: tally(_column(part, POWER_LAW), POWER_LAWS)),
        "exponents": _by_domain(networks, _quartiles),
        "best_law": {
            side: tally(part["best_law"], WHOLE_RANGE_LAWS)
            | {"n_near_ties": int((part["best_law_margin"] < NEAR_TIE).sum())}
            for side, part in best_laws(networks, sequences).items()
        },
        "conclusions": _by_domain(networks, lambda part: tally(part["conclusion"], CONCLUSIONS)),
        **{m.replace("-", "_"): part() if m in methods else None for m, part in parts.items()},
    }


def analysed(networks: pl.DataFrame, sequences: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The two tables without the networks that failed."""
    networks = networks.filter(pl.col("error").is_null())
    return networks, sequences.filter(pl.col("network").is_in(networks["network"].implode()))


def best_laws(networks: pl.DataFrame, sequences: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """For each side that whole networks have, the best whole-range law of each network."""
    main_files = networks.select("network", "bipartite", path="about")
    whole = sequences.filter("whole").join(
        main_files, on=["network", "path"], maintain_order="left"
    )
    role = pl.col("role")
    sides = whole.filter(role == "side").with_columns(at=pl.int_range(pl.len()).over("network"))
    parts = {
        "degree": whole.filter(role == "degree", ~pl.col("bipartite").fill_null(False)),
        **{name: whole.filter(role=name) for name in ("in-degree", "out-degree")},
    }
    for at, position in enumerate(("first side", "second side")):
        names = (part := sides.filter(at=at))["sequence"].str.replace(" only, .*", "").unique()
        parts[names.item() if len(names) == 1 and names.item() not in parts else position] = part
    return {
        side: part.select("network", "best_law", "best_law_margin").drop_nulls()
        for side, part in parts.items()
        if part["best_law"].count()
    }


def _column(table: pl.DataFrame, expression: pl.Expr) -> pl.Series:
    return table.select(expression).to_series()


def _quartiles(networks: pl.DataFrame) -> Summary:
    """Of the exponents, apart for the networks whose power law is supported and only possible."""
    exponent = pl.col("exponent")
    measures = {
        "n": exponent.count(),
        "lower_quartile": exponent.quantile(0.25, "linear"),
        "median": exponent.median(),
        "upper_quartile": exponent.quantile(0.75, "linear"),
    }
    return {
        stance: networks.filter(power_law=stance).select(**measures).row(0, named=True)
        for stance in POWER_LAWS[:2]
    }


def admissible(sensitivity: float) -> pl.Expr:
    return (pl.col(POWER_COLUMNS[sensitivity]) >= ENOUGH_POWER).fill_null(False)


def summarise_taxonomy(networks: pl.DataFrame, sequences: pl.DataFrame) -> Summary:
    """Shares are of the networks that have a category, which takes one voting sequence."""
    classified = networks.filter(pl.col("category").is_not_null())
    voters = sequences.filter("votes")
    rivals = [law for law in ALTERNATIVES if law != "cutoff"]
    return {
        "n_without_votes": networks.height - classified.height,
        "categories": {
            **_by_domain(classified, _categories),
            "simple": _categories(classified.filter("simple")),
            "without_cutoff": _categories(_reclassified(voters, rivals, any_alpha=False)),
            "without_alpha_range": _categories(_reclassified(voters, ALTERNATIVES, any_alpha=True)),
            "without_either": _categories(_reclassified(voters, rivals, any_alpha=True)),
        },
        "alternatives": {law: _comparisons(voters, law) for law in ALTERNATIVES},
        "median_alpha": _exponents(classified.filter(pl.col("median_alpha").is_not_null())),
    }


def voting_rows(sequences: pl.DataFrame) -> Iterator[tuple[str, list[Row]]]:
    """Each network's name, and what the taxonomy needs of its sequences."""
    needed = sequences.select("network", "votes", "alpha", "pvalue", "n_tail", *_FAVOURS)
    rows = needed.sort("network", maintain_order=True).iter_rows(named=True)
    return ((name, list(group)) for name, group in groupby(rows, itemgetter("network")))


def _by_domain(table: pl.DataFrame, measure: Callable[[pl.DataFrame], Any]) -> Summary:
    domains = table.drop_nulls("domain").partition_by("domain", as_dict=True)
    return {
        "all": measure(table),
        "by_domain": {domain: measure(part) for (domain,), part in sorted(domains.items())},
    }


def _share(count: float, total: int) -> float | None:
    return count / total if total else None


def _counted(counts: dict[str, int], total: int) -> Summary:
    shares = {name: _share(count, total) for name, count in counts.items()}
    return {"n": total, "counts": counts, "shares": shares}


def tally(column: pl.Series, values: Sequence[str]) -> Summary:
    return _counted({value: int((column == value).sum()) for value in values}, column.len())


def _categories(networks: pl.DataFrame) -> Summary:
    counts = networks.select(**{name: member.sum() for name, member in MEMBERS.items()})
    return _counted(counts.row(0, named=True), networks.height)


def _reclassified(voters: pl.DataFrame, rivals: Sequence[str], *, any_alpha: bool) -> pl.DataFrame:
    schema = {"category": str, **dict.fromkeys(FLAGS, bool)}
    found = [taxonomy(rows, rivals, any_alpha=any_alpha) for _, rows in voting_rows(voters)]
    return pl.DataFrame({name: [getattr(t, name) for t in found] for name in schema}, schema)


def _comparisons(voters: pl.DataFrame, law: str) -> Summary:
    """The paper's table II: each network has one unit of weight, split among its sequences."""
    favours = pl.col(f"{law}_favours").fill_null("neither")
    outcomes = {"power_law": "power-law", "inconclusive": "neither", "alternative": law}
    shares = (
        voters.drop_nulls("alpha")
        .group_by("network", maintain_order=True)
        .agg(**{name: (favours == winner).mean() for name, winner in outcomes.items()})
    )
    return {name: _share(sum(shares[name]), shares.height) for name in outcomes}


def _exponents(networks: pl.DataFrame) -> Summary:
    alpha = pl.col("median_alpha")
    ranges = {
        "below_2": alpha < 2,
        "from_2_to_3": alpha.is_between(2, 3, "left"),
        "from_3": alpha >= 3,
        "at_bound": alpha >= MAX_ALPHA,
    }
    counts = networks.select(**{name: within.sum() for name, within in ranges.items()})
    medians = {name: alpha.filter(member).median() for name, member in MEMBERS.items()}
    estimated = networks.filter(alpha < MAX_ALPHA)
    size = pl.col("n_nodes")
    decades = networks.group_by(start=10 ** (size.cast(str).str.len_chars().cast(int) - 1))
    varied = estimated["median_alpha"].n_unique() > 2 and estimated["n_nodes"].n_unique() > 2
    r_squared = estimated.select(pl.corr(alpha, size.log()) ** 2).item() if varied else None
    return {
        **_counted(counts.row(0, named=True), networks.height),
        "by_category": networks.select(all=alpha.median(), **medians).row(0, named=True),
        "by_size": decades.agg(n=pl.len(), median=alpha.median()).sort("start").to_dicts(),
        "r_squared_with_log_n": None if r_squared is None else round(r_squared, 9),
    }


def _price(sequences: pl.DataFrame) -> Summary:
    """A network is admissible if any sequence is, and not rejected if half of those are not."""
    rows = []
    for h in POWER_COLUMNS:
        tested = sequences.select(
            "network", "price_gamma", accepted=ACCEPTED, admissible=admissible(h)
        ).filter("admissible")
        by_network = tested.group_by("network").agg(pl.col("accepted").mean() >= 0.5)
        scale_free = tested.filter("accepted", pl.col("price_gamma") < 3).height
        by_sequence = _acceptance(tested["accepted"])
        rows.append(
            {
                "sensitivity": h,
                "sequences": by_sequence,
                "networks": _acceptance(by_network["accepted"]),
                "share_gamma_below_3": _share(scale_free, by_sequence["not_rejected"]),
            }
        )
    n_networks = sequences["network"].n_unique()
    return {"n_sequences": sequences.height, "n_networks": n_networks, "by_sensitivity": rows}


def _acceptance(accepted: pl.Series) -> Summary:
    count = int(accepted.sum())
    return {
        "admissible": len(accepted),
        "not_rejected": count,
        "share": _share(count, len(accepted)),
    }
