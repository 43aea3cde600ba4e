"""The power-law fit and its replicates, beside plfit, powerlaw, powerlawrs and the release."""

import math
import os
import subprocess
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

import hubtail as ht
from benchmarks.harness import Timing, benchmark, cpu_seconds
from benchmarks.release import beside_release
from verification.check_powerlaw import corpus_samples, published_sample

REPLICATES = 1000


def warm_up() -> None:
    for values in [1, 1, 2, 5], [1.5, 2.5, 4.0]:
        fit_and_test(ht.Sample(values))


def fit_and_test(sample: ht.Sample, **options) -> None:
    ht.fit(sample, **options).goodness_of_fit(REPLICATES, rng=1, workers=1)


def plfit_seconds(sample: ht.Sample, *options: str, replicates: int = 0) -> float:
    """plfit's time for a fit. With ``replicates``, it runs that many, scaled up to 1,000."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "values.txt")
        np.savetxt(path, sample.to_array()[sample.n_zeros :], fmt="%.17g")

        def run(*more: str) -> float:
            command = ["plfit", "-b", "-s", "1", *options, *more, path]
            return cpu_seconds(lambda: subprocess.run(command, capture_output=True, check=True))

        fit_alone = run()
        if not replicates:
            return fit_alone
        # plfit runs 0.25 / e^2 replicates, rounded down. Start-up and the fit are not scaled.
        tested = run("-p", "exact", "-e", str(math.sqrt(0.25 / (replicates + 0.5))))
        return fit_alone + (tested - fit_alone) * REPLICATES / replicates


def mixture(size: int) -> np.ndarray:
    """A log-normal body that gives way to a Pareto tail."""
    rng = np.random.default_rng(size)
    body = rng.lognormal(0, 1, 2 * size)
    body = body[body < 3][: size * 3 // 4]
    return rng.permutation(np.r_[body, 3 * (1 + rng.pareto(1.5, size - body.size))])


@benchmark
def powerlaw_corpus() -> Iterator[Timing]:
    """Fit and 1,000 replicates on corpus degree sequences, beside plfit."""
    warm_up()
    samples = corpus_samples()
    # The ratio grows with the size of a network, so it depends on which few large ones are drawn.
    timed = []

    def total(label: str, rows: list[tuple[int, float, float]]) -> Timing:
        _, ours, theirs = np.sum(rows, axis=0)
        job = f"Fit and 1,000 replicates, {len(rows)} random corpus sequences, {label}"
        return Timing(job, ours, "plfit, scaled from 2 to 30 replicates", theirs, target=200)

    for seed in range(1, 6):
        for at in np.random.default_rng(seed).choice(len(samples), 100, replace=False):
            sample = samples[at]
            theirs = plfit_seconds(sample, replicates=int(np.clip(50_000 / sample.n, 2, 30)))
            timed.append((sample.n, cpu_seconds(partial(fit_and_test, sample)), theirs))
        yield total(f"draw {seed}", timed[-100:])
    for low, high in (0, 1000), (1000, 10_000), (10_000, max(timed)[0]):
        rows = [row for row in timed if low < row[0] <= high]
        yield total(f"those of {low + 1:,} to {high:,} nodes", rows)
    yield Timing(
        f"Fit and 1,000 replicates, all {len(samples):,} corpus sequences",
        cpu_seconds(lambda: [fit_and_test(sample) for sample in samples]),
    )


@benchmark
def powerlaw_large() -> Iterator[Timing]:
    """The fit of large samples, friendly or not, from the raw values."""
    warm_up()
    rng = np.random.default_rng(1)
    for alpha in 2.5, 1.5:
        job = partial(ht.fit, rng.zipf(alpha, 10**6))
        yield Timing(f"Discrete fit, a million values, alpha {alpha}", cpu_seconds(job), target=0.1)
    shapes = {
        "Pareto tail": mixture,
        "pure Pareto": lambda size: 1 + rng.pareto(1.5, size),
        "log-normal": lambda size: rng.lognormal(0, 2, size),
        "exponential": lambda size: rng.exponential(1e290, size),
    }
    for size, target in (10**6, 2), (10**7, 30):
        for name, draw in shapes.items():
            seconds = cpu_seconds(partial(ht.fit, draw(size)))
            yield Timing(f"Continuous fit, {size:,} values, {name}", seconds, target=target)
    links = published_sample("weblinks.hist")
    seconds = cpu_seconds(partial(fit_and_test, links, discrete=False))
    yield Timing("Continuous fit and 1,000 replicates, 241 million web pages", seconds)


@benchmark
def powerlaw_continuous() -> Iterator[Timing]:
    """The continuous fit, beside plfit -c."""
    warm_up()
    values = mixture(100_000)
    ours, theirs = cpu_seconds(partial(ht.fit, values)), plfit_seconds(ht.Sample(values), "-c")
    yield Timing("Continuous fit, 100,000 distinct values", ours, "plfit", theirs, target=100)


@benchmark
def powerlaw_continuous_replicates() -> Iterator[Timing]:
    """The continuous fit with its goodness of fit, beside plfit -c."""
    warm_up()
    sizes = 1000, 3000, 10_000, 50_000
    cases = [(f"{size:,} values", ht.Sample(mixture(size))) for size in sizes]
    cases += [(name, published_sample(f"{name}.txt")) for name in ("blackouts", "flares", "cities")]
    for name, sample in cases:
        replicates = min(200_000 // sample.n, REPLICATES)
        yield Timing(
            f"Continuous fit and 1,000 replicates, {name}",
            cpu_seconds(partial(fit_and_test, sample, discrete=False)),
            f"plfit, scaled from {replicates} replicates",
            plfit_seconds(sample, "-c", replicates=replicates),
            target=100,
        )


@benchmark
def powerlaw_package() -> Iterator[Timing]:
    """A fit with four comparisons, beside the powerlaw package."""
    import powerlaw

    names = {
        "exponential": "exponential",
        "lognormal": "lognormal",
        "weibull": "stretched_exponential",
        "cutoff": "truncated_power_law",
    }

    def ours(values: np.ndarray, discrete: bool) -> None:
        found = ht.fit(values, discrete=discrete)
        for name in names:
            found.compare(name)

    def theirs(values: np.ndarray, discrete: bool) -> None:
        with warnings.catch_warnings(action="ignore"):
            found = powerlaw.Fit(values, discrete=discrete, verbose=0)
            for name in names.values():
                found.distribution_compare("power_law", name)

    for name, values, discrete in [
        ("words", published_sample("words.txt").to_array(), True),
        ("flares", published_sample("flares.txt").to_array(), False),
        ("10,000 continuous values", mixture(10_000), False),
    ]:
        ours(values[::2], discrete)
        seconds = cpu_seconds(partial(ours, values, discrete))
        peer_seconds = cpu_seconds(partial(theirs, values, discrete))
        yield Timing(f"Fit and four comparisons, {name}", seconds, "powerlaw", peer_seconds, 200)


@contextmanager
def _silenced() -> Iterator[None]:
    """Discard what compiled code prints, which would break the table."""
    kept = os.dup(1)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)


@benchmark
def powerlaw_rust() -> Iterator[Timing]:
    """The continuous fit, alone and with its goodness of fit, beside powerlawrs."""
    import powerlawrs

    warm_up()
    for size in 1000, 10_000, 30_000:
        values = mixture(size)
        ours = cpu_seconds(partial(ht.fit, values))
        theirs = cpu_seconds(partial(powerlawrs.fit, values.tolist()))
        yield Timing(f"Continuous fit, {size:,} values", ours, "powerlawrs", theirs, target=2)
    for size, replicates in (200, 1000), (1000, 100), (5000, 10):
        values = mixture(size)
        best = powerlawrs.fit(values.tolist()).ParetoFit
        precision = math.sqrt(0.25 / (replicates - 0.5))  # It rounds 0.25 / precision^2 up.
        arguments = values.tolist(), precision, best.alpha, best.x_min, best.D
        with _silenced():
            theirs = cpu_seconds(partial(powerlawrs.hypothesis.hypothesis_test, *arguments))
        yield Timing(
            f"Continuous fit and 1,000 replicates, {size:,} values",
            cpu_seconds(partial(fit_and_test, ht.Sample(values))),
            f"powerlawrs, scaled from {replicates:,} replicates",
            theirs * REPLICATES / replicates,
            target=2,
        )


@benchmark
def fit_command() -> Iterator[Timing]:
    """The whole of ``hubtail fit`` on huge samples, with its defaults."""
    rng = np.random.default_rng(2)
    samples = {
        "small": mixture(60_000),
        "counts": rng.zipf(2.0, 1000),
        "million": mixture(10**6),
        "ten-million": mixture(10**7),
        "uniform": rng.integers(1, 10**6, 10**6),
    }
    with beside_release() as both:
        for name, values in samples.items():
            pl.DataFrame([values]).write_csv(both.folder / f"{name}.txt", include_header=False)
        for name in "small", "counts":
            both.warm(f"fit {name}.txt --replicates 10")
        cost = both.current.run("fit million.txt --seed 1", both.folder)
        few, none = (
            both.released.run(f"fit million.txt --seed 1 --replicates {count}", both.folder)
            for count in (100, 0)
        )
        for clock, label in ("wall", ""), ("cpu", ", in CPU time"):
            rest = getattr(none, clock)
            yield Timing(
                "`hubtail fit`, a million continuous values",
                getattr(cost, clock),
                f"the release, scaled from 100 replicates{label}",
                rest + (getattr(few, clock) - rest) * REPLICATES / 100,
                target=20,
                peak_bytes=cost.peak_bytes,
            )
        cost = both.current.run("fit ten-million.txt --seed 1", both.folder)
        job = "`hubtail fit`, ten million continuous values"
        yield Timing(job, cost.wall, target=30, peak_bytes=cost.peak_bytes)
        cost = both.current.run("fit uniform.txt --seed 1", both.folder)
        job = "`hubtail fit`, a million uniform integers, in CPU time"
        yield Timing(job, cost.cpu, target=10, peak_bytes=cost.peak_bytes)
