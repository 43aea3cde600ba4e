"""A power-law fit, its test and its comparisons, in words and tables."""

from collections.abc import Iterator

from hubtail.analysis import SampleAnalysis
from hubtail.powerlaw import Fit, GoodnessOfFit
from hubtail.powerlaw.comparison import Comparison
from hubtail.present import prose
from hubtail.present.tables import Table


def fit_facts(result: SampleAnalysis) -> Iterator[tuple[str, str]]:
    """A sample's fit, as (label, text) rows."""
    fit, intervals = result.fit, result.intervals
    alpha, xmin, n_tail = alpha_text(fit, digits=3), prose.number(fit.xmin), f"{fit.n_tail:,}"
    if intervals:
        share = f"{intervals.confidence:.0%} interval"
        alpha += f"  ({share} {intervals.alpha[0]:.3f} to {intervals.alpha[1]:.3f})"
        n_tail += f"  ({intervals.n_tail[0]:,} to {intervals.n_tail[1]:,})"
        if not fit.xmin_fixed:
            xmin += f"  ({prose.number(intervals.xmin[0])} to {prose.number(intervals.xmin[1])})"
    elif not fit.at_bound:
        alpha += f"  (standard error {fit.alpha_stderr:.2g}, given xmin)"
    yield "Exponent, alpha", alpha
    yield "Start of tail, xmin", f"{xmin}  (fixed)" if fit.xmin_fixed else xmin
    if fit.xmax is not None:
        yield (
            "End of tail, xmax",
            f"{prose.number(fit.xmax)}  ({fit.n_above_xmax:,} above it left out)",
        )
    yield "Values in the tail", n_tail
    yield "Values in all", f"{fit.n:,}, {kind_text(fit)}"
    yield "KS distance", f"{fit.ks:.4f}"


def kind_text(fit: Fit) -> str:
    kind = "discrete" if fit.discrete else "continuous"
    if fit.binned:
        return f"{kind}, counted in bins"
    zeros = prose.counted(fit.n_zeros, "zero")
    return f"{kind}, with {zeros} left out of the fit" if fit.n_zeros else kind


def alpha_with_error(result: SampleAnalysis) -> str:
    fit, intervals = result.fit, result.intervals
    if fit.at_bound:
        return alpha_text(fit)
    if intervals is None:
        return f"{alpha_text(fit)} (standard error {fit.alpha_stderr:.2g})"
    low, high = intervals.alpha
    return f"{alpha_text(fit)} ({intervals.confidence:.0%} interval {low:.2f} to {high:.2f})"


def comparisons_gist(comparisons: dict[str, Comparison]) -> str:
    """The alternatives in three groups: better than the power law, level with it, and worse."""
    better = [test for name, test in comparisons.items() if test.favours == name]
    level = [test for test in comparisons.values() if test.favours is None]
    worse = [test for test in comparisons.values() if test not in (*better, *level)]
    clauses = [
        f"the {prose.listed([test.alternative.label for test in tests])} "
        f"{'fit' if tests[1:] else 'fits'} {how}"
        for how, tests in (("better", better), ("about as well", level), ("worse", worse))
        if tests
    ]
    return f"beside that pure power law, {'; '.join(clauses)}"


def goodness_reading(test: GoodnessOfFit) -> str:
    if test.plausible:
        meaning = (
            "so the power law is not rejected. A high p means that a true power law often fits "
            "no better than this; it does not rule out other laws."
        )
    else:
        meaning = (
            "so the power law is rejected. A p below 0.1 means that a true power law seldom fits "
            "as badly as this."
        )
    degenerate = f", {test.n_degenerate:,} of them constant" if test.n_degenerate else ""
    replicates = f"{test.replicates:,} replicates{degenerate}"
    return f"p = {prose.pvalue_text(test.pvalue)} ({replicates}), {meaning}"


def comparison_reading(test: Comparison) -> str:
    if test.favours is None:
        limit = test.alternative.limit == "pareto"
        return "its best fit is a power law" if limit else "cannot be told apart"
    return "fits better" if test.favours == test.alternative.name else "fits worse"


def alpha_text(fit: Fit, digits: int = 2) -> str:
    return f"steeper than {fit.alpha:g}" if fit.at_bound else f"{fit.alpha:.{digits}f}"


def comparisons_table(comparisons: dict[str, Comparison]) -> Table:
    rows = [
        (
            test.alternative.label,
            f"{test.ratio:z,.2f}",
            prose.pvalue_text(test.pvalue),
            comparison_reading(test),
        )
        for test in comparisons.values()
    ]
    legend = (
        "R is the log-likelihood ratio, and a positive one favours the power law. Here a low p "
        "(below 0.1) picks a winner: it means that the sign of R is unlikely to be chance."
    )
    legend = " ".join([legend, *(note for test in comparisons.values() for note in test.cautions)])
    header = "Alternative", "R", "p", "Beside the power law, it"
    return Table("Does another law fit the tail better?", header, rows, (1, 2), legend)


def fit_sentence(fit: Fit, test: GoodnessOfFit | None) -> str:
    sentence = (
        f"The pure power law had alpha {alpha_text(fit)} (xmin = {prose.number(fit.xmin)}, "
        f"{fit.n_tail:,} values in the tail)"
    )
    if test:
        outcome = "not rejected" if test.plausible else "rejected"
        sentence += (
            f", and the power law was {outcome} at the 0.1 level ({prose.p_is(test.pvalue)})"
        )
    return sentence + "."
