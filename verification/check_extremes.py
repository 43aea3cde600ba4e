"""The tail-index estimators: published networks, known exponents, and the skipping of ranks."""

from collections import Counter
from collections.abc import Iterator
from unittest import mock

import numpy as np
from scipy import stats

from hubtail import generate
from hubtail.methods.tail_index import resampling, tail_index
from hubtail.sample import Sample
from verification.harness import Measurement, check, data_dir

PUBLISHED_CLASSES = {"not-power-law": 7, "hardly-power-law": 11, "power-law": 17, "unavailable": 0}
# Voitalov et al.'s Hill, moments and kernel exponents for their 17 power-law networks, as listed in
# github.com/thobl/assortativity, input_data/power-law-networks/README.md.
PUBLISHED_GAMMAS = {
    "ASCAIDA07": (2.10, 2.11, 2.11),
    "ASSkitter": (2.38, 2.36, 2.43),
    "AmazonMDS": (3.99, 3.48, 3.44),
    "BibleNames": (3.09, 3.36, 2.88),
    "Brightkite": (3.51, 3.80, 2.96),
    "Catster": (2.09, 2.06, 1.98),
    "CatsterDogsterFriendships": (2.10, 2.11, 2.04),
    "Dogster": (2.15, 2.15, 2.12),
    "Gowalla": (2.80, 2.80, 2.86),
    "Hyves": (2.98, 2.23, 1.99),
    "LiveJournalLinks": (3.86, 4.04, 3.15),
    "OrkutLinks": (3.58, 2.65, 3.35),
    "ProteinYeast": (3.09, 3.31, 3.87),
    "RouteViews": (2.13, 2.16, 2.14),
    "WordNet": (2.86, 2.68, 2.61),
    "YoutubeFriendship": (2.48, 2.58, 2.17),
    "hPPIVidal": (3.04, 3.40, 3.03),
}


def konect_samples() -> dict[str, Sample]:
    paths = sorted((data_dir() / "voitalov").glob("*_degseq.dat"))
    return {path.stem.split("_")[0]: Sample.from_counts(*np.loadtxt(path).T) for path in paths}


def in_degrees(network) -> np.ndarray:
    return np.bincount(network.targets, minlength=network.n_nodes)


@check
def tail_index_published(quick: bool) -> Iterator[Measurement]:
    """Voitalov et al.'s 35 networks, beside their classes and exponents."""
    samples = {name: s for name, s in konect_samples().items() if not quick or s.n < 30_000}
    results = {name: tail_index(sample, rng=1) for name, sample in samples.items()}
    for estimate, gamma in zip(
        results["ASCAIDA07"].estimates, PUBLISHED_GAMMAS["ASCAIDA07"], strict=True
    ):
        yield Measurement(f"CAIDA, {estimate.name}", estimate.gamma, gamma - 0.05, gamma + 0.05)
    classes = Counter(found.classification for found in results.values())
    yield Measurement("networks without a class", classes["unavailable"], high=0)
    if quick:
        return
    gaps = []
    for name, found in results.items():
        gammas = [estimate.gamma or np.nan for estimate in found.estimates]
        note = f"{found.classification}; " + ", ".join(
            f"{gamma:.2f} (k = {e.k})" for gamma, e in zip(gammas, found.estimates, strict=True)
        )
        if name in PUBLISHED_GAMMAS:
            note += f"; published {PUBLISHED_GAMMAS[name]}"
            gaps.extend(np.abs(np.subtract(gammas, PUBLISHED_GAMMAS[name])))
        yield Measurement(f"{name}: attempts", max(e.attempts for e in found.estimates), note=note)
    for name, published in PUBLISHED_CLASSES.items():
        yield Measurement(name, classes[name], note=f"published {published}")
    divergent = sum(found.divergent_second_moment for found in results.values())
    yield Measurement("divergent second moment", divergent, note="published 10")
    yield Measurement("median distance from 51 published exponents", np.median(gaps), high=0.05)
    yield Measurement("of those, within 0.1", np.sum(np.less_equal(gaps, 0.1)))


@check
def tail_index_recovery(quick: bool) -> Iterator[Measurement]:
    """The error in gamma for Pareto, zeta and grown-network samples of 100,000."""
    n, runs = 100_000, 3 if quick else 20
    # Jittered whole numbers, and still more grown networks, reach their limiting exponent slowly.
    laws = [
        ("Pareto", 2.5, 0.1, lambda rng: 1 + rng.pareto(1.5, n)),
        ("zeta", 2.5, 0.2, lambda rng: rng.zipf(2.5, n)),
        ("Price", 2.5, 0.3, lambda rng: in_degrees(generate.price_network(n, 1.5, 3, rng=rng))),
        ("Pareto", 3.5, 0.1, lambda rng: 1 + rng.pareto(2.5, n)),
        ("zeta", 2.1, 0.2, lambda rng: rng.zipf(2.1, n)),
        ("zeta", 3, 0.2, lambda rng: rng.zipf(3, n)),
        ("attachment", 2.5, 0.3, lambda r: in_degrees(generate.preferential_attachment(n, rng=r))),
        ("copying", 8 / 3, 0.3, lambda rng: in_degrees(generate.vertex_copying(n, rng=rng))),
        ("Barabási–Albert", 3, 0.3, lambda r: generate.barabasi_albert(n, rng=r).simple_degrees()),
    ]
    for name, gamma, allowed, draw in laws[: 3 if quick else None]:
        results = [tail_index(draw(np.random.default_rng(run)), rng=run) for run in range(runs)]
        for estimates in zip(*(found.estimates for found in results), strict=True):
            errors = np.array([estimate.gamma or np.inf for estimate in estimates]) - gamma
            label = f"{name}, gamma {gamma:.3g}, {estimates[0].name}: median absolute error"
            note = f"largest {np.abs(errors).max():.2f}"
            yield Measurement(label, np.median(np.abs(errors)), high=allowed, note=note)
        called = np.mean([found.classification == "power-law" for found in results])
        yield Measurement(f"{name}, gamma {gamma:.3g}: share called power-law", called, low=0.85)


def two_slopes(n: int) -> np.ndarray:
    """Pareto quantiles with a slight bend, which gives the error curves two rival minima."""
    exponential = -np.log((np.arange(n) + 0.5) / n)
    return np.exp(0.5 * exponential + 0.01 * np.maximum(exponential - np.log(20), 0))


@check
def tail_index_shortcut(quick: bool) -> Iterator[Measurement]:
    """The estimates over many seeds, beside those from resamples whose every value is drawn."""
    n, rng, networks = 4000, np.random.default_rng(1), konect_samples()
    samples = {
        "Pareto": 1 + rng.pareto(1.5, n),
        "Poisson": rng.poisson(6, n),
        "log-normal": np.ceil(rng.lognormal(1, 1, n)),
        "two humps": rng.poisson(np.where(rng.random(n) < 0.05, 300, 5)),
        **{name: networks[name] for name in ("BibleNames", "PowerGrid", "RouteViews", "ASCAIDA07")},
        "zeta, 100,000": rng.zipf(2.5, 100_000),
    }
    for name, data in list(samples.items())[: 1 if quick else None]:
        sample = Sample(data) if isinstance(data, np.ndarray) else data
        runs = 20 if quick else 200 if sample.n < 10_000 else 50
        short = [tail_index(sample, rng=seed, workers=1) for seed in range(runs)]
        with mock.patch.object(resampling, "EXACT_RANKS", sample.n):
            full = [tail_index(sample, rng=runs + seed, workers=1) for seed in range(runs)]
        for estimator in "hill", "moments", "kernel":
            ours, exact = (
                [getattr(found, estimator).xi or -np.inf for found in each]
                for each in (short, full)
            )
            note = f"median xi {np.median(ours):.4f} and {np.median(exact):.4f}; {runs} seeds each"
            # With 27 comparisons, chance alone fails this limit once in 40 runs.
            pvalue = stats.ks_2samp(ours, exact, method="asymp").pvalue
            yield Measurement(f"{name}, {estimator}: p of equal laws", pvalue, low=0.001, note=note)
