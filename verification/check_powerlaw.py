"""The power-law fit against published results, and its calibration on simulated samples."""

import csv
import math
import warnings
from collections.abc import Iterator

import numpy as np
from scipy import stats

import hubtail as ht
from verification.harness import Measurement, check, data_dir


def published_sample(name: str) -> ht.Sample:
    path = data_dir() / "csn" / name
    if path.suffix == ".hist":
        return ht.Sample.from_counts(*np.loadtxt(path, skiprows=1).T)
    return ht.Sample(np.loadtxt(path))


def corpus_samples(every: int = 1) -> list[ht.Sample]:
    paths = sorted((data_dir() / "broido-clauset" / "degreesequences").iterdir())[::every]
    tables = (np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2) for path in paths)
    return [ht.Sample.from_counts(*table.T) for table in tables]


def rate_limits(rate: float, trials: int) -> tuple[float, float]:
    """Where a measured share lies, but for a chance of about one in a thousand."""
    margin = 3.3 * math.sqrt(rate * (1 - rate) / trials)
    return rate - margin, rate + margin


@check
def powerlaw_published(quick: bool) -> Iterator[Measurement]:
    """The nine data sets of Clauset, Shalizi and Newman, beside their published results."""
    with (data_dir() / "csn" / "published.csv").open() as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        name = row["file"].partition(".")[0]
        found = ht.fit(published_sample(row["file"]), discrete=row["kind"] == "discrete")
        ours = {"xmin": found.xmin / float(row["unit"]), "alpha": found.alpha}
        for column, value in {**ours, "n_tail": found.n_tail}.items():
            # Each must round to the published digits.
            half = 0.5 * 10 ** -len(row[column].partition(".")[2])
            printed = float(row[column])
            yield Measurement(f"{name}: {column}", value, printed - half, printed + half)
        if quick:
            continue
        pvalue = found.goodness_of_fit(5000, rng=1, workers=1).pvalue
        same_side = (0.1, 1) if float(row["p"]) >= 0.1 else (0, 0.1)
        yield Measurement(f"{name}: p", pvalue, *same_side, note=f"published {row['p']}")
        spread = found.bootstrap(rng=1, workers=1).alpha_stderr
        yield Measurement(f"{name}: error of alpha", spread, note=f"published {row['alpha_err']}")
        for law in "lognormal", "exponential", "weibull", "cutoff":
            test = found.compare(law)
            column = "stretched_exp" if law == "weibull" else law
            kind, ratio = "raw", test.ratio
            if law != "cutoff":
                kind, ratio = "normalised", test.normalized_ratio
            published = row[f"{column}_lr_{kind}"], row[f"{column}_p"]
            note = f"p {test.pvalue:.2f}; published {published[0]}, p {published[1]}"
            yield Measurement(f"{name}: {kind} ratio, {law}", ratio, note=note)


@check
def powerlaw_corpus(quick: bool) -> Iterator[Measurement]:
    """Every corpus sequence gets a finite fit and p-value, the same as with no shortcuts."""
    samples = corpus_samples(every=50 if quick else 1)
    yield Measurement("sequences", len(samples), 90 if quick else 4482)
    for max_alpha in None, 6.5:
        failures = other_xmin = other_pvalue = 0
        for sample in samples:
            try:
                with warnings.catch_warnings(action="error"):
                    found = ht.fit(sample, max_alpha=max_alpha)
                    test = found.goodness_of_fit(99, rng=1, workers=1)
            except (ht.HubtailError, Warning):
                failures += 1
                continue
            figures = found.alpha, found.alpha_stderr, found.ks, found.loglik, test.pvalue
            failures += not np.isfinite(figures).all()
            scan = found.scan(points=sample.values.size)
            other_xmin += scan.xmin[scan.ks.argmin()] != found.xmin
            as_far = np.sum(test.null_distribution >= found.ks * (1 - 1e-9) - 1e-12)
            other_pvalue += test.pvalue != (1 + as_far) / 100
        yield Measurement(f"max_alpha={max_alpha}: failures", failures, 0, 0)
        yield Measurement(f"max_alpha={max_alpha}: xmin unlike the full scan's", other_xmin, 0, 0)
        yield Measurement(f"max_alpha={max_alpha}: p unlike the full refits'", other_pvalue, 0, 0)


def power_law(rng: np.random.Generator, size: int, discrete: bool, body: bool) -> np.ndarray:
    """Exponent 2.5, from NumPy's samplers. With a ``body``, half are uniform below an xmin of 5."""
    if not body:
        return rng.zipf(2.5, size) if discrete else 1 + rng.pareto(1.5, size)
    n_tail = rng.binomial(size, 0.5)
    if not discrete:
        return np.r_[rng.uniform(1, 5, size - n_tail), 5 * (1 + rng.pareto(1.5, n_tail))]
    tail = np.empty(0, np.int64)
    while tail.size < n_tail:
        draws = rng.zipf(2.5, 12 * size)
        tail = np.r_[tail, draws[draws >= 5]]
    return np.r_[rng.integers(1, 5, size - n_tail), tail[:n_tail]]


def scenarios(quick: bool) -> Iterator[tuple[str, int, bool, bool]]:
    for discrete in True, False:
        for body in (False,) if quick else (False, True):
            for size in (200,) if quick else (200, 2000):
                kind = "discrete" if discrete else "continuous"
                yield f"{kind}, {'with a body' if body else 'pure'}, n={size}", size, discrete, body


@check
def powerlaw_coverage(quick: bool) -> Iterator[Measurement]:
    """How often the 95% interval holds the true alpha."""
    trials, replicates = (100, 199) if quick else (500, 399)
    least = rate_limits(0.95, trials)[0] if quick else 0.92
    rng = np.random.default_rng(1)
    for label, *shape in scenarios(quick):
        fits = (ht.fit(power_law(rng, *shape)) for _ in range(trials))
        ends = np.array([found.bootstrap(replicates, rng, workers=1).alpha for found in fits])
        covered = (ends[:, 0] <= 2.5) & (ends[:, 1] >= 2.5)
        note = f"median width {np.median(np.diff(ends)):.2f}"
        yield Measurement(f"coverage: {label}", covered.mean(), least, note=note)


@check
def powerlaw_calibration(quick: bool) -> Iterator[Measurement]:
    """How often the goodness-of-fit test rejects a true power law, and an exponential law."""
    trials = 200 if quick else 1000
    low, high = rate_limits(0.1, trials)
    rng = np.random.default_rng(2)

    def rejected(samples: Iterator[np.ndarray], **options) -> float:
        tests = (ht.fit(x, **options).goodness_of_fit(199, rng, workers=1) for x in samples)
        return float(np.mean([not test.plausible for test in tests]))

    for label, size, discrete, body in scenarios(quick):
        for xmin in 5 if body else 1, None:
            rate = rejected(
                (power_law(rng, size, discrete, body) for _ in range(trials)), xmin=xmin
            )
            # Only with xmin known is the test exact. A search makes it cautious.
            how, least = ("searched", 0) if xmin is None else ("fixed", low)
            yield Measurement(f"rejected: {label}, xmin {how}", rate, least, high)
    for kind, from_one in ("discrete", np.ceil), ("continuous", lambda x: 1 + x):
        rate = rejected((from_one(rng.exponential(3, 200)) for _ in range(trials // 10)), xmin=1)
        yield Measurement(f"rejected: {kind} exponential, n=200, xmin fixed", rate, 0.9)


@check
def powerlaw_bounded(quick: bool) -> Iterator[Measurement]:
    """With xmax and a search for xmin, the exponent of exact bounded samples is never far off."""
    rng = np.random.default_rng(3)
    laws = [
        (1.5, 60, 20_000),
        (1.0, 20, 2000),
        (2.0, 100, 5000),
        (2.5, 30, 20_000),
        (0.5, 500, 2000),
    ]
    for alpha, xmax, size in laws:
        for discrete in True, False:
            if discrete:
                k = np.arange(1, xmax + 1)
                shares = k**-alpha / (k**-alpha).sum()
                samples = [rng.choice(k, size, p=shares) for _ in range(10 if quick else 100)]
            else:
                law = (
                    stats.loguniform(1, xmax) if alpha == 1 else stats.truncpareto(alpha - 1, xmax)
                )
                samples = law.rvs((10 if quick else 100, size), random_state=rng)
            errors = [abs(ht.fit(x, xmax=xmax).alpha - alpha) for x in samples]
            kind = "discrete" if discrete else "continuous"
            label = f"largest error: {kind}, alpha {alpha}, xmax {xmax}, n={size}"
            yield Measurement(label, max(errors), high=0.3)
