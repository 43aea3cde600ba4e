"""The alternatives against a slow optimiser, against theory, and against the corpus's authors."""

import csv
import math
import warnings
from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize_scalar

import hubtail as ht
from hubtail.powerlaw.comparison import Comparison, compare_laws
from hubtail.powerlaw.laws import (
    ALTERNATIVES,
    Cutoff,
    Exponential,
    Law,
    Lognormal,
    Poisson,
    PowerLaw,
    Tail,
    Weibull,
    fit_law,
)
from tests.powerlaw.laws import twins
from verification.check_powerlaw import corpus_samples, published_sample, rate_limits
from verification.harness import Measurement, check, data_dir

AUTHORS_COLUMNS = dict(zip(ALTERNATIVES, ("dexp", "dln", "dstrexp", "dplwc"), strict=True))
LEAST_SCALE = 0.01


@check
def alternatives_corpus(quick: bool) -> Iterator[Measurement]:
    """Every corpus sequence gets finite tests and standard errors, with no error or warning."""
    samples = corpus_samples(every=50 if quick else 1)
    for max_alpha in 6.5, None:
        with warnings.catch_warnings(action="error"):
            fits = [ht.fit(sample, max_alpha=max_alpha) for sample in samples]
            tests = {name: [f.compare(name) for f in fits] for name in (*ALTERNATIVES, "poisson")}
        for name, results in tests.items():
            numbers = [
                number
                for test in results
                for number in (
                    test.normalized_ratio,
                    test.pvalue,
                    *test.alternative.stderr.values(),
                )
                if number is not None
            ]
            limits = Counter(test.alternative.limit for test in results)
            note = (
                f"of {len(results)}: {limits['pareto']} at the Pareto limit, "
                f"{limits['two-point']} at two points, "
                f"{sum(bool(test.cautions) for test in results)} favoured as a pure power law"
            )
            broken = sum(not math.isfinite(number) for number in numbers)
            yield Measurement(f"max_alpha {max_alpha}, {name}: not finite", broken, 0, 0, note)
        largest = max(test.ratio for test in tests["cutoff"])
        yield Measurement(f"max_alpha {max_alpha}: largest nested ratio", largest, high=0)


@check
def alternatives_optima(quick: bool) -> Iterator[Measurement]:
    """No slow search beats a fit, and mpmath gives the fit's likelihood at its parameters."""
    samples = corpus_samples(every=900 if quick else 15)
    groups = {"corpus": [ht.fit(sample, max_alpha=6.5).tail for sample in samples]}
    if not quick:
        with (data_dir() / "csn" / "published.csv").open() as file:
            groups["published"] = [
                ht.fit(published_sample(row["file"]), discrete=row["kind"] == "discrete").tail
                for row in csv.DictReader(file)
            ]
    for group, tails in groups.items():
        for name in ALTERNATIVES:
            errors, gains, reached = [], [], []
            for tail in tails:
                law = fit_law(name, tail)
                ours = tail.counts @ law.logpdf(tail.values)
                errors.append(abs(ours - twins.loglik_of(law, tail)))
                gains.append(twins.slow_maximum(name, tail) - ours)
                if not law.at_limit:
                    reached.append(gains[-1] > -1e-3)
            label = f"{len(tails)} {group} tails, {name}"
            yield Measurement(f"{label}: error of the log-likelihood", max(errors), high=1e-6)
            note = f"it comes within 0.001 of {sum(reached)} of {len(reached)} inner maxima"
            yield Measurement(f"{label}: slow search's gain", max(gains), high=1e-6, note=note)


@check
def alternatives_calibration(quick: bool) -> Iterator[Measurement]:
    """Standard errors cover the truth, and the nested test has the size that theory gives."""
    trials = 60 if quick else 2000
    rng = np.random.default_rng(1)
    laws = [Poisson(mu=6, xmin=4)]
    for discrete in True, False:
        laws += [
            Exponential(rate=0.1, xmin=3, xmax=30, discrete=discrete),
            Lognormal(mu=2, sigma=1, xmin=3, discrete=discrete),
            Weibull(shape=0.8, scale=10, xmin=3, discrete=discrete),
            Cutoff(alpha=1.2, rate=0.02, xmin=3, discrete=discrete),
        ]
    for law in laws:
        covered = Counter()
        for draws in law.rvs((trials, 1000), rng=rng):
            values, counts = np.unique(draws.astype(float), return_counts=True)
            found = fit_law(law.name, Tail(values, counts, law.xmin, law.xmax, law.discrete))
            for name, truth in law.parameters.items():
                covered[name] += abs(found.parameters[name] - truth) < 1.96 * found.stderr[name]
        for name in law.parameters:
            label = f"{law!r}: 95% intervals that cover {name}"
            yield Measurement(label, covered[name] / trials, *rate_limits(0.95, trials))

    # The rate cannot be negative, so under the null half the ratios are 0. With alpha at its
    # bound as well, 2|R| is a 1:2:1 mixture of chi-squared laws with 0, 1 and 2 degrees of freedom.
    samples = PowerLaw(alpha=6.5, xmin=10, discrete=True).rvs((trials, 2000), rng=rng)
    for max_alpha, size in (None, 0.05), (6.5, 0.115):
        tests = [ht.fit(s, xmin=10, max_alpha=max_alpha).compare("cutoff") for s in samples]
        rate = np.mean([test.favours == "cutoff" for test in tests])
        label = f"Power law with alpha 6.5, max_alpha {max_alpha}: cutoff favoured"
        yield Measurement(label, rate, *rate_limits(size, trials))


@check
def alternatives_authors(quick: bool) -> Iterator[Measurement]:
    """Our four decisions beside Broido and Clauset's, on the sequences where xmin agrees."""
    folder = data_dir() / "broido-clauset"
    with (folder / "analysis" / "analysis.csv").open() as file:
        rows = {row[""]: row for row in csv.DictReader(file)}
    every = 20 if quick else 1
    paths = sorted((folder / "degreesequences").iterdir())[::every]
    tallies = {name: Counter() for name in ALTERNATIVES}
    for path, sample in zip(paths, corpus_samples(every), strict=True):
        row, found = rows.get(path.name), ht.fit(sample, max_alpha=6.5)
        if row is None or float(row["xmin"] or "nan") != found.xmin:
            continue
        for name, column in AUTHORS_COLUMNS.items():
            decisions = {"1.0": "power-law", "0.0": None, "-1.0": name}
            tally, test = tallies[name], found.compare(name)
            if row[column] not in decisions:
                tally["unfitted"] += 1
                continue
            theirs = decisions[row[column]]
            inside = within_authors_bounds(test.alternative, found.n_tail)
            tally["fitted"] += 1
            tally["same"] += theirs == test.favours
            tally["same winner"] += (theirs == name) == (test.favours == name)
            tally["inside"] += inside
            tally["same inside"] += inside and theirs == test.favours
            if name == "weibull" and not inside:
                tally["same bounded"] += theirs == bounded_weibull_test(found).favours
    for name, tally in tallies.items():
        fitted, inside = tally["fitted"], tally["inside"]
        note = f"of {fitted}; {tally['unfitted']} more have no fit of theirs"
        yield Measurement(f"{name}: same decision", tally["same"] / fitted, note=note)
        share = tally["same winner"] / fitted
        yield Measurement(f"{name}: same answer to 'is it favoured?'", share, low=0.9)
        label = f"{name}: same decision, maximum within their bounds"
        yield Measurement(label, tally["same inside"] / inside, note=f"of {inside}")
        if name == "weibull":
            label = f"{name}: same decision on the rest, refitted within their bounds"
            share = tally["same bounded"] / (fitted - inside)
            yield Measurement(label, share, note=f"of {fitted - inside}")


def within_authors_bounds(law: Law, n_tail: int) -> bool:
    """Whether a fit lies in the box that code/fit.py of github.com/adbroido/SFAnalysis searches."""
    if isinstance(law, Lognormal):
        return law.mu > -n_tail / 5 and law.sigma > 0.1
    if isinstance(law, Weibull):
        return law.shape < 1 and law.scale > LEAST_SCALE
    return not isinstance(law, Cutoff) or (law.alpha > -1 and law.rate > 1e-5)


def bounded_weibull_test(found: ht.Fit) -> Comparison:
    """The test against the best Weibull on the sides of that box: shape 1, or the least scale."""
    tail, support = found.tail, {"xmin": found.xmin, "discrete": True}

    def cost(law: Law) -> float:
        return -tail.counts @ law.logpdf(tail.values)

    def narrowest(shape: float) -> Law:
        return Weibull(shape=shape, scale=LEAST_SCALE, **support)

    shape = minimize_scalar(lambda shape: cost(narrowest(shape)), bounds=(1e-5, 1)).x
    exponential = Weibull(shape=1, scale=1 / found.model("exponential").rate, **support)
    return compare_laws(found.law, min(narrowest(shape), exponential, key=cost), tail)
