"""A corpus by the groups of one column: shares with intervals, exponents, and permutation tests.

The network is the unit, since the sequences of one network are not independent.
"""

from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np
import polars as pl

from hubtail.arrays import Floats, Ints
from hubtail.corpus.columns import carried_name
from hubtail.corpus.entries import Listing
from hubtail.corpus.manifest import folded
from hubtail.corpus.summary import ANSWER, ANSWERS, Summary, analysed, best_laws, tally
from hubtail.errors import OptionError
from hubtail.formats import column_key
from hubtail.powerlaw.whole_range import WHOLE_RANGE_LAWS
from hubtail.replicates import stream

PERMUTATIONS = 9999
MOST_GROUPS = 100
_LABELS = ("domain", "subdomain", "simple")
_FROM_THE_FILES = ("simple", "directed", "bipartite")
_MOST_CELLS = 2**22


def grouping_column(wanted: Any, listing: Listing) -> str:
    """The column of the tables that ``group_by`` means, checked before any work is done."""
    labelled = [n for n in _LABELS if any(getattr(e, n) is not None for e in listing.entries)]
    choices = list(dict.fromkeys([*listing.carried, *labelled, *_FROM_THE_FILES]))
    by_key = {column_key(name): name for name in choices}
    spellings = carried_name(str(wanted)), str(wanted)
    column = next((s for s in spellings if s in choices), by_key.get(column_key(str(wanted))))
    if not isinstance(wanted, str) or column is None:
        near = get_close_matches(str(wanted), choices, n=1)
        guess = f" Did you mean {near[0]!r}?" if near else ""
        raise OptionError(
            f"There is no column {wanted!r} to group by.{guess} The choices are "
            f"{', '.join(choices)}. For others, pass a manifest that has them."
        )
    groups: dict[str, Any] = {}
    for entry in listing.entries:
        found = getattr(entry, column) if column in _LABELS else entry.carried.get(column)
        if found is not None and groups.setdefault(entry.network, found) != found:
            raise OptionError(
                f"The network {entry.network!r} has {column} {groups[entry.network]!r} in one row "
                f"of the manifest, and {found!r} in another. It can be in only one group."
            )
    _check_names(column, sorted(set(map(str, groups.values()))))
    return column


def _check_names(column: str, names: list[str]) -> None:
    if len(names) > MOST_GROUPS:
        raise OptionError(
            f"The column {column!r} has {len(names):,} different values, and the limit is "
            f"{MOST_GROUPS} groups. Add a column with broader classes."
        )
    seen: dict[str, str] = {}
    for name in names:
        if (first := seen.setdefault(folded(name), name)) != name:
            raise OptionError(
                f"In the column {column!r}, {first!r} and {name!r} may be one group or two. Spell "
                "them alike, or let them differ by more than case, spaces and a full stop."
            )


def compare_groups(
    networks: pl.DataFrame, sequences: pl.DataFrame, column: str, seed: int
) -> Summary:
    """Each group's summary, and for each measure a test of whether the groups differ."""
    networks, sequences = analysed(networks, sequences)
    grouped = networks.drop_nulls(column).sort(column, maintain_order=True)
    group = pl.col(column).cast(str)
    rows = grouped.select("network", "n_nodes", "exponent", group=group, answer=ANSWER)
    sides = {
        side: part.join(rows, on="network", maintain_order="left")
        for side, part in best_laws(grouped, sequences).items()
    }
    measures = [
        ("answer", None, rows.select("group", "answer")),
        ("exponent", None, rows.select("group", "exponent")),
        *(("best_law", side, part.select("group", "best_law")) for side, part in sides.items()),
    ]
    return {
        "by": column,
        "n_without_group": networks.height - grouped.height,
        "groups": {
            name: {
                "n": part.height,
                "median_nodes": part["n_nodes"].median(),
                "answers": _shares(part["answer"], ANSWERS),
                "exponent": _median(part["exponent"].drop_nulls()),
                "best_law": {
                    side: _shares(laws.filter(group=name)["best_law"], WHOLE_RANGE_LAWS)
                    for side, laws in sides.items()
                },
            }
            for (name,), part in rows.partition_by("group", as_dict=True).items()
        },
        "tests": _with_holm(list(_tests(measures, seed))),
        "permutations": PERMUTATIONS,
    }


def _shares(column: pl.Series, values: Sequence[str]) -> Summary:
    """With Wilson's 95% intervals, which hold up for a dozen networks."""
    from scipy.stats import binomtest

    found = tally(column, values)
    intervals = {
        value: list(map(float, binomtest(count, n).proportion_ci(method="wilson"))) if n else None
        for value, count in found["counts"].items()
        for n in [found["n"]]
    }
    return found | {"intervals": intervals}


def _median(values: pl.Series) -> Summary:
    """With a 95% interval from the order statistics, which takes six values or more."""
    from scipy.stats import quantile_test

    ends = quantile_test(values.to_numpy()).confidence_interval() if len(values) else [np.nan] * 2
    low, high = (float(end) if np.isfinite(end) else None for end in ends)
    return {"n": len(values), "median": values.median(), "low": low, "high": high}


def _tests(measures: list[tuple[str, str | None, pl.DataFrame]], seed: int) -> Iterator[Summary]:
    for measure, side, table in measures:
        groups, values = table.drop_nulls().get_columns()
        pvalue = None
        if groups.n_unique() > 1 and values.n_unique() > 1:
            rng, codes = stream(seed, "groups", measure, side or ""), _codes(groups)
            pvalue = (
                rank_test(codes, values.rank().to_numpy(), rng)
                if values.dtype.is_numeric()
                else share_test(codes, _codes(values), rng)
            )
        yield {"measure": measure, "side": side, "n": len(values), "pvalue": pvalue}


def _codes(labels: pl.Series) -> Ints:
    return labels.rank("dense").to_numpy().astype(np.int64) - 1


def share_test(groups: Ints, classes: Ints, rng: np.random.Generator) -> float:
    """The p-value of Pearson's chi-squared statistic, among shuffles of the groups' labels."""
    from scipy.stats import random_table
    from scipy.stats.contingency import crosstab, expected_freq

    observed = crosstab(groups, classes).count
    expected = expected_freq(observed)

    def statistic(tables: Any) -> Floats:
        return ((tables - expected) ** 2 / expected).sum(axis=(-2, -1))

    # The tables that shuffles give are drawn directly, at a cost that ignores the networks' number.
    shuffled = random_table(observed.sum(axis=1), observed.sum(axis=0), seed=rng)
    return _pvalue(statistic(observed), lambda n: statistic(shuffled.rvs(n)), observed.size)


def rank_test(groups: Ints, ranks: Floats, rng: np.random.Generator) -> float:
    """The p-value of Kruskal and Wallis's statistic, among shuffles of the groups' labels."""
    sizes = np.bincount(groups)
    ranks = ranks[np.argsort(groups, kind="stable")] - ranks.mean()

    def statistic(rows: Floats) -> Floats:
        return (np.add.reduceat(rows, np.cumsum(sizes) - sizes, axis=-1) ** 2 / sizes).sum(axis=-1)

    def simulate(n: int) -> Floats:
        return statistic(rng.permuted(np.tile(ranks, (n, 1)), axis=1))

    return _pvalue(statistic(ranks), simulate, ranks.size)


def _pvalue(observed: Floats, simulate: Callable[[int], Floats], cells: int) -> float:
    """The observed value counts as one of the shuffles, and so does a tie, to rounding."""
    step = max(1, _MOST_CELLS // cells)
    batches = (simulate(min(step, PERMUTATIONS - done)) for done in range(0, PERMUTATIONS, step))
    as_large = sum(int((batch >= observed * (1 - 1e-9)).sum()) for batch in batches)
    return (as_large + 1) / (PERMUTATIONS + 1)


def _with_holm(tests: list[Summary]) -> list[Summary]:
    """Add Holm's p-values, which allow for there being several tests."""
    made = sorted(test["pvalue"] for test in tests if test["pvalue"] is not None)
    adjusted = np.minimum(np.maximum.accumulate(made * np.arange(len(made), 0, -1)), 1)
    holm = dict(zip(made, adjusted.tolist(), strict=True))
    return [test | {"adjusted_pvalue": holm.get(test["pvalue"])} for test in tests]
