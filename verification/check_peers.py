"""The calls of docs/migrating.md, run in the other packages. It needs them installed."""

import subprocess
import warnings
from collections.abc import Iterator

import numpy as np

import hubtail as ht
from hubtail.powerlaw.laws import Cutoff
from verification.harness import Measurement, check

_IN_R = """
suppressMessages(library(poweRlaw))
x <- scan("stdin", quiet = TRUE)
m <- displ$new(x); m$setXmin(estimate_xmin(m)); cat(m$xmin, m$pars, "")
m$setXmin(5); m$setPars(estimate_pars(m)); cat(m$pars, "")
other <- disexp$new(x); other$setXmin(5); other$setPars(estimate_pars(other))
cat(compare_distributions(m, other)$test_statistic, dist_cdf(m, 9, lower_tail = FALSE), "")
cat(bootstrap_p(m, no_of_sims = 2)$gof, bootstrap_p(m, xmins = 5, no_of_sims = 2)$gof)
"""


def _agree(label: str, theirs: float, ours: float, tolerance: float = 1e-4) -> Measurement:
    return Measurement(label, theirs, ours - tolerance, ours + tolerance)


@check
def peers(quick: bool) -> Iterator[Measurement]:
    """igraph, powerlaw and poweRlaw give our numbers, or differ as the migration page says."""
    counts = Cutoff(alpha=1.8, rate=0.004, xmin=1, discrete=True).rvs(2000, rng=1)
    sizes = np.random.default_rng(1).lognormal(0, 1.5, 1000)
    yield from _igraph(counts, sizes)
    if not quick:
        with warnings.catch_warnings(action="ignore"):
            yield from list(_powerlaw(counts, sizes))
        yield from _r(counts)


def _igraph(counts: np.ndarray, sizes: np.ndarray) -> Iterator[Measurement]:
    import igraph

    for kind, values in ("discrete", counts), ("continuous", sizes):
        theirs = igraph.power_law_fit(values.tolist(), p_precision=0.3)
        yield _agree(f"igraph: {kind} alpha", theirs.alpha, ht.fit(values).alpha)
    for n in 49, 50:
        theirs = igraph.power_law_fit(counts[:n].tolist(), xmin=1, p_precision=0.3)
        alpha = ht.fit(counts[:n], xmin=1).alpha
        yield _agree(
            f"igraph: {n} values", theirs.alpha, alpha - (alpha - 1) / n if n < 50 else alpha
        )


def _powerlaw(counts: np.ndarray, sizes: np.ndarray) -> Iterator[Measurement]:
    import powerlaw

    theirs, ours = powerlaw.Fit(sizes, verbose=0), ht.fit(sizes)
    yield _agree("powerlaw: xmin", theirs.xmin, ours.xmin)
    yield _agree("powerlaw: alpha", theirs.power_law.alpha, ours.alpha)
    yield _agree("powerlaw: D", theirs.power_law.D, ours.ks)
    ratio = theirs.distribution_compare("power_law", "truncated_power_law")[0]
    yield _agree("powerlaw: cutoff ratio", ratio, ours.compare("cutoff").ratio)
    bounded = powerlaw.Fit(sizes, xmin=2, xmax=20, verbose=0).power_law.alpha
    trimmed = ht.fit(sizes[sizes <= 20], xmin=2).alpha
    yield _agree("powerlaw: a continuous xmax only trims", bounded, trimmed)

    def discrete(**options: object) -> powerlaw.Fit:
        return powerlaw.Fit(counts, discrete=True, verbose=0, **options)

    yield _agree("powerlaw: from 9", discrete(xmin=9).power_law.alpha, ht.fit(counts, xmin=9).alpha)
    rough = 1 + 1 / np.log(counts[counts >= 10] / 9.5).mean()
    yield _agree("powerlaw: approximate from 10", discrete(xmin=10).power_law.alpha, rough)
    tried = discrete(xmin=(5, 20)).xmin_fitting_results["xmins"]
    yield _agree(
        "powerlaw: the top of xmin=(5, 20)", tried.max(), np.unique(counts[counts < 20])[-2]
    )
    at_18 = discrete(xmin=18, estimate_discrete=False).power_law.D
    found = ht.fit(counts, xmin=18)
    tail = found.tail
    below = np.abs((tail.counts.cumsum() - tail.counts) / tail.n - found.law.cdf(tail.values - 1))
    yield _agree("powerlaw: D only below each value", at_18, below.max())


def _r(counts: np.ndarray) -> Iterator[Measurement]:
    given = " ".join(map(str, counts))
    run = subprocess.run(
        ["Rscript", "-e", _IN_R], input=given, capture_output=True, text=True, check=True
    )
    searched, fixed = ht.fit(counts), ht.fit(counts, xmin=5)
    ours = {
        "xmin": searched.xmin,
        "alpha": searched.alpha,
        "alpha from 5": fixed.alpha,
        "Vuong's statistic": fixed.compare("exponential").normalized_ratio,
        "the upper tail includes x": fixed.law.sf(8),
        "bootstrap_p searches again": searched.ks,
        "bootstrap_p with xmins = 5": fixed.ks,
    }
    for (label, value), theirs in zip(ours.items(), run.stdout.split(), strict=True):
        yield _agree(f"poweRlaw: {label}", float(theirs), value, 1e-3)
