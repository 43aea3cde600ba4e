"""The level and the power of the de Solla Price test, on networks grown edge by edge."""

import math

import numpy as np

from hubtail import Sample
from hubtail.generate import erdos_renyi
from hubtail.methods.price.procedure import calibrate, price_test
from hubtail.price import PriceLaw
from hubtail.price.fitting import tail_of
from hubtail.replicates import stream
from tests.price.naive import grow_edge_by_edge
from verification.harness import Measurement, check

# Nodes, w, m, and whether the low degrees are altered.
FIXED_CUTOFF = [
    (20_000, 1, 1, False),
    (1_000, 134, 23, False),
    (1_000, 267, 44, False),
    (1_000, 400, 51, False),
    (5_000, 1, 5, False),
    (2_000, 4, 20, False),
    (5_000, 3, 3, True),
]
CHOSEN_CUTOFF = [
    (60_000, 1, 1, False),
    (2_000, 134, 23, False),
    (1_500, 267, 44, True),
    (1_500, 400, 51, False),
    (12_000, 1, 5, False),
]
# Nodes, w, m, sensitivity: chosen for a power well inside (0, 1), where errors would show.
POWER = [
    (5_000, 1, 1, 0.1),
    (5_000, 3, 3, 0.02),
    (600, 134, 23, 0.015),
    (2_000, 1, 5, 0.05),
    (8_000, 1, 5, 0.015),
]
# Settings of other shapes, on which the error is only reported.
FURTHER_POWER = [
    (1_000, 1, 5, 0.1),
    (3_000, 0.3, 2, 0.07),
    (25_000, 1, 1, 0.025),
    (400, 3, 30, 0.05),
    (1_500, 4, 20, 0.02),
    (700, 8, 8, 0.03),
    (1_200, 20, 4, 0.05),
    (400, 30, 10, 0.04),
    (250, 400, 51, 0.03),
]


def networks(n, w, m, runs, purpose):
    """Yield in-degrees, each with a seed for its test."""
    for seed in stream(0, purpose, n, w, m).integers(2**32, size=runs).tolist():
        yield grow_edge_by_edge(n, float(w), m, seed), seed


def with_altered_low_degrees(degrees, seed):
    """Drop half of the nodes below degree 10, and give the others uniform degrees."""
    low = np.random.default_rng(seed).integers(10, size=(degrees < 10).sum() // 2)
    return np.append(degrees[degrees >= 10], low)


def bootstrap_for(sample, cutoff, seed):
    return calibrate(sample, cutoff, sensitivity=0.015, replicates=200, seed=seed, workers=1)[1]


def pvalue_and_cutoff(degrees, cutoff, seed):
    """As price_test gives them, without the time that it spends on the other sensitivities."""
    sample = Sample(degrees)
    bootstrap = bootstrap_for(sample, cutoff, seed)
    _, residuals = bootstrap.standardised_residuals(tail_of(sample, bootstrap.law.cutoff))
    return bootstrap.pvalue(np.abs(residuals).max()), bootstrap.law.cutoff


def level(setting, cutoff, runs):
    n, w, m, altered = setting
    results = [
        pvalue_and_cutoff(with_altered_low_degrees(found, seed) if altered else found, cutoff, seed)
        for found, seed in networks(n, w, m, runs, "level")
    ]
    pvalues, cutoffs = np.transpose(results)
    name = f"n={n} w={w} m={m}{' altered' * altered}, cutoff {cutoff or 'auto'}"
    note = f"{runs} runs, cutoffs {cutoffs.min():.0f} to {cutoffs.max():.0f}"
    if runs >= 1000:
        note += f"; {np.sum(pvalues[:1000] <= 0.05)} of the first 1000" * (runs > 1000)
        yield Measurement(f"{name}: rejected", np.mean(pvalues <= 0.05), 0.03, 0.07, note)
        yield Measurement(f"{name}: mean p", pvalues.mean())
    else:
        # Too few runs to pin down a 5% rate, but a wrong null distribution also moves the mean.
        margin = 3.5 / math.sqrt(12 * runs)
        yield Measurement(f"{name}: mean p", pvalues.mean(), 0.5 - margin, 0.5 + margin, note)


@check
def price_level(quick):
    """How often the de Solla Price test rejects true Price networks, at cutoff 10."""
    if quick:
        yield from level((300, 134, 23, False), 10, 80)
        return
    for setting in FIXED_CUTOFF:
        # This one's level is the lowest, so it takes more runs to tell it from 3%.
        yield from level(setting, 10, 3000 if setting[1:3] == (1, 5) else 1000)


@check
def price_level_auto(quick):
    """How often the de Solla Price test rejects true Price networks, with the cutoff it chooses."""
    for setting in CHOSEN_CUTOFF[1:2] if quick else CHOSEN_CUTOFF:
        yield from level(setting, None, 20 if quick else 1000)


def power(setting, cut_runs, whole_runs):
    n, w, m, sensitivity = setting
    ceiling = PriceLaw(w, m, 10).ceiling(sensitivity)
    rejected = np.mean(
        [
            pvalue_and_cutoff(np.minimum(degrees, ceiling), 10, seed)[0] <= 0.05
            for degrees, seed in networks(n, w, m, cut_runs, "cut")
        ]
    )
    reported = [
        bootstrap_for(Sample(degrees), 10, seed).power(sensitivity)
        for degrees, seed in networks(n, w, m, whole_runs, "whole")
    ]
    error = math.sqrt(rejected * (1 - rejected) / cut_runs + np.var(reported) / whole_runs)
    return Measurement(
        f"n={n} w={w} m={m} h={sensitivity}: mean reported power",
        np.mean(reported),
        rejected - 3 * error,
        rejected + 3 * error,
        f"rejected {rejected:.3f}; one report has a spread of {np.std(reported):.2f}",
    )


@check
def price_power(quick):
    """The power that the de Solla Price test reports, beside rejections of fresh cut networks."""
    cut_runs, whole_runs = (60, 15) if quick else (400, 80)
    for setting in POWER[3:4] if quick else POWER:
        yield power(setting, cut_runs, whole_runs)


@check
def price_power_further(quick):
    """The same on other shapes, where the fit's own error moves the power. It sets no limit."""
    for setting in FURTHER_POWER[:1] if quick else FURTHER_POWER:
        found = power(setting, *((10, 3) if quick else (400, 80)))
        yield Measurement(found.label, found.value, note=found.note)


@check
def price_preference(quick):
    """How often the de Solla Price test supports networks that grew with no preference."""
    runs = 10 if quick else 200
    models = {
        "uniform attachment, 1,000 nodes": lambda s: grow_edge_by_edge(1000, 1e9, 12, s),
        "uniform attachment, 10,000 nodes": lambda s: grow_edge_by_edge(10_000, 1e9, 4, s),
        "Erdős–Rényi, 5,000 nodes": lambda s: erdos_renyi(5000, rng=s).simple_degrees(),
    }
    for name, draw in models.items():
        outcomes = [price_test(draw(seed), rng=seed, workers=1).outcome for seed in range(runs)]
        most = 0.05 + 3 * math.sqrt(0.05 * 0.95 / runs)
        note = f"{runs} runs, {outcomes.count('rejected')} rejected"
        yield Measurement(f"{name}: supported", outcomes.count("supported") / runs, 0, most, note)
