"""The default answer for dense weighted networks, and WGCNA's table."""

from collections import Counter

import numpy as np
import polars as pl

import hubtail as ht
from hubtail.analysis.inputs import load
from hubtail.analysis.weighing import common_floor, degrees_of, doubting_floor, heaviest
from hubtail.conclusion import conclude
from hubtail.generate import barabasi_albert
from hubtail.studies.sweep.fit_index import fit_index
from verification.harness import Measurement, check, data_dir

NOISES = {
    "uniform": lambda rng, size: rng.random(size),
    "half-normal": lambda rng, size: np.abs(rng.normal(size=size)),
    "exponential": lambda rng, size: rng.exponential(size=size),
}


def all_pairs(n, weights):
    """The network of the pairs, in the order of ``triu_indices``, whose weight is not 0."""
    first, second = np.triu_indices(n, 1)
    kept = weights != 0
    return ht.Network(sources=first[kept], targets=second[kept], n_nodes=n, weights=weights[kept])


def grown(n, rng):
    """For each pair, whether a Barabási-Albert graph joins it."""
    graph, matrix = barabasi_albert(n, 3, rng=rng), np.zeros((n, n))
    matrix[graph.sources, graph.targets] = matrix[graph.targets, graph.sources] = 1
    return matrix[np.triu_indices(n, 1)]


def products(sizes):
    return np.outer(sizes, sizes)[np.triu_indices(sizes.size, 1)]


def default_answer(network):
    """What ``analyze`` concludes, without the published methods' bootstraps."""
    _, _, nodes, weighing = load(network, {})
    if weighing is None:
        return heaviest(degrees_of(nodes))[1]
    return weighing.overruled(heaviest(weighing.sequences)[1])


def tally(judgements):
    answers = Counter(f"{j.conclusion}/{j.power_law}" for j in judgements)
    exponents = [j.exponent.value for j in judgements if j.exponent]
    mean = f"; mean exponent {np.mean(exponents):.2f}" if exponents else ""
    return ", ".join(f"{count} {answer}" for answer, count in answers.most_common()) + mean


def share(label, judgements, holds, **limits):
    value = np.mean([holds(judgement) for judgement in judgements])
    return Measurement(label, value, note=tally(judgements), **limits)


def is_thin(judgement):
    return judgement.conclusion == "thin-tailed"


@check
def hubs_under_noise(quick):
    """Barabási-Albert graphs and Pareto strengths, with noise on some or all pairs."""
    rng = np.random.default_rng(16)
    sizes = (600,) if quick else (300, 1000, 2500)
    for level in (0.05,) if quick else (0.001, 0.01, 0.05, 0.2, 0.5):
        found = {"grown, all pairs": [], "grown, a tenth of the pairs": [], "Pareto strengths": []}
        for n in sizes:
            for noise in NOISES.values():
                graph = grown(n, rng)
                faint = level * noise(rng, graph.size)
                planted = products(1 + rng.pareto(1.5, n))
                weights = (
                    graph + faint,
                    graph + faint * (rng.random(graph.size) < 0.1),
                    planted * graph.sum() / planted.sum() + faint,
                )
                for answers, each in zip(found.values(), weights, strict=True):
                    answers.append(default_answer(all_pairs(n, each)))
        for name, answers in found.items():
            limit = {"high": 0} if level <= 0.05 else {}
            yield share(f"Noise {level:g}, {name}: thin-tailed", answers, is_thin, **limit)


@check
def noise_alone(quick):
    """Matrices with no structure are thin-tailed."""
    rng = np.random.default_rng(17)
    kinds = NOISES | {
        "log-normal": lambda rng, size: rng.lognormal(size=size),
        "whole scores": lambda rng, size: rng.integers(150, 1000, size).astype(float),
        "counts": lambda rng, size: rng.poisson(2, size).astype(float),
    }
    sizes = (300,) if quick else (60, 100, 300, 300, 1000, 1000, 2000)
    for name, noise in kinds.items():
        answers = [default_answer(all_pairs(n, noise(rng, n * (n - 1) // 2))) for n in sizes]
        yield share(f"{name}: thin-tailed", answers, is_thin, low=0.85)
    for samples in 8, 100:
        answers = [default_answer(np.corrcoef(rng.normal(size=(n, samples)))) for n in sizes]
        yield share(f"Correlations of {samples} samples: thin-tailed", answers, is_thin, low=0.85)


@check
def floors_under_other_laws(quick):
    """Taking away the floor does not make a power law of log-normal or exponential strengths."""
    rng = np.random.default_rng(18)
    laws = {
        f"log-normal, sigma {sigma}": lambda n, sigma=sigma: 4 * rng.lognormal(0, sigma, n)
        for sigma in (0.5, 1, 1.5)
    } | {"exponential": lambda n: rng.exponential(6, n)}
    for name, law in laws.items():
        clean, floored = [], []
        for n in (1500,) if quick else (500, 1500, 5000):
            for level in (0.01, 0.05, 0.2) * (1 if quick else 20):
                sizes = law(n)
                noisy = sizes + rng.normal(n * level / 2, level * (n / 12) ** 0.5, n)
                clean.append(conclude(sizes))
                excess = np.maximum(noisy - common_floor(noisy), 0)
                floored.append(doubting_floor(conclude(excess)))
        for how, answers in ("alone", clean), ("over a floor", floored):
            limit = {} if quick else {"high": 0.1}
            label = f"{name}, {how}: supported"
            yield share(label, answers, lambda j: j.power_law == "supported", **limit)


@check
def wgcna_table(quick):
    """The mouse liver data against the output of WGCNA's pickSoftThreshold."""
    folder = data_dir() / "expression"
    theirs = pl.read_csv(folder / "wgcna.csv")
    for kind, power in (("unsigned", 6), ("signed", 14))[: 1 if quick else 2]:
        ours = ht.sweep(folder / "LiverMale3600.csv.gz", powers="wgcna", signed=kind == "signed")
        rows = theirs.filter(type=kind)
        for our, their in ("r2", "SFT.R.sq"), ("slope", "slope"), ("mean_strength", "mean.k."):
            error = (ours.table[our] - rows[their]).abs().max()
            yield Measurement(f"{kind}, largest error of {our}", error, high=1e-3)
        yield Measurement(f"{kind}, chosen power", ours.power, power, power)


@check
def wgcna_r2(quick):
    """How often WGCNA's R² passes 0.8 on 10,000 independent values."""
    rng = np.random.default_rng(19)
    laws = {
        f"Power law, exponent {gamma}": (lambda g=gamma: 1 + rng.pareto(g - 1, 10_000), 0, 0.1)
        for gamma in (2, 2.5, 3)
    } | {"Exponential": (lambda: rng.exponential(size=10_000), 0.5, 1)}
    for name, (draw, low, high) in laws.items():
        r2 = np.array([fit_index(draw()).r2 for _ in range(200 if quick else 2000)])
        note = f"above 0.85: {np.mean(r2 > 0.85):.1%}; median {np.median(r2):.2f}"
        yield Measurement(f"{name}: above 0.8", np.mean(r2 > 0.8), low, high + quick / 20, note)
