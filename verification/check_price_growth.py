"""The samplers of de Solla Price degrees, against networks grown edge by edge."""

import math

import numpy as np

from hubtail.generate.price_growth import grow_tails
from hubtail.price import PriceLaw
from hubtail.replicates import stream
from verification.check_price import networks
from verification.harness import Measurement, check

# Nodes, w, m.
SETTINGS = [
    (20_000, 0.05, 1),
    (20_000, 1, 1),
    (10_000, 1, 5),
    (10_000, 8, 8),
    (20_000, 10_000, 1),
    (4_000, 400, 51),
    (1_000, 0.05, 1000),
    (3_000, 10_000, 1000),
]
SHARES = (0.5, 0.2, 0.05, 0.01, 0.002)


def thresholds_for(w, m, cutoff, shares=SHARES):
    law = PriceLaw(w, m, cutoff)
    return np.unique([law.ceiling(share) + 1 for share in shares])


def sampled_counts(n, w, m, runs, thresholds, *, cutoff=0, exact=False):
    """For each of ``runs`` networks, how many nodes reach each threshold."""
    n_tail = math.ceil(n * math.exp(PriceLaw(w, m, cutoff).log_tail_share))
    generator = stream(0, "sampler", n, w, m, cutoff, exact)
    starts, degrees, counts = grow_tails(
        generator, runs, n, float(w), m, cutoff=cutoff, n_tail=n_tail, exact=exact
    )
    owners = np.repeat(np.arange(runs), np.diff(starts))
    return np.transpose([np.bincount(owners, counts * (degrees >= at), runs) for at in thresholds])


def twin_counts(n, w, m, runs, thresholds):
    grown = networks(n, w, m, runs, "twin")
    return np.array([(degrees >= thresholds[:, None]).sum(axis=1) for degrees, _ in grown])


def largest_gaps(ours, theirs):
    """The largest difference in means, and in variances, in standard errors."""

    def gap(first, second):
        error = np.sqrt(first.var(axis=0) / len(first) + second.var(axis=0) / len(second))
        return np.max(np.abs(first.mean(axis=0) - second.mean(axis=0)) / error)

    return gap(ours, theirs), gap(*((x - x.mean(axis=0)) ** 2 for x in (ours, theirs)))


def comparison(name, ours, theirs):
    means, variances = largest_gaps(ours, theirs)
    ratios = ours.std(axis=0) / theirs.std(axis=0)
    note = f"ratio of spreads {ratios.min():.3f} to {ratios.max():.3f}"
    yield Measurement(f"{name}: means, in standard errors", means, 0, 4)
    yield Measurement(f"{name}: variances, in standard errors", variances, 0, 4, note)


@check
def price_samplers(quick):
    """Counts of nodes above several degrees, from both Price samplers and edge by edge."""
    for n, w, m in SETTINGS[2:3] if quick else SETTINGS:
        runs = 300 if quick or n * m > 500_000 else 1500
        thresholds = np.union1d(thresholds_for(w, m, 0), thresholds_for(w, m, 10, (0.5,)))
        twin = twin_counts(n, w, m, runs, thresholds)
        high = thresholds >= 10
        name = f"n={n} w={w} m={m}"
        exact = sampled_counts(n, w, m, runs, thresholds, exact=True)
        yield from comparison(f"{name}, exact", exact, twin)
        yield from comparison(f"{name}, blocks", sampled_counts(n, w, m, runs, thresholds), twin)
        tails = sampled_counts(n, w, m, runs, thresholds[high], cutoff=10)
        yield from comparison(f"{name}, tail only", tails, twin[:, high])


@check
def price_huge_networks(quick):
    """The block sampler beside the limiting law, at sizes that no other sampler reaches."""
    settings = [
        (10**12, 1, 1, 30_000),
        (10**9, 0.001, 1000, 1_000),
        (10**12, 10_000, 1, 30),
        (10**8, 8, 8, 0),
        (10**10, 1, 1, 0),
        (10**8, 400, 51, 10),
    ]
    for n, w, m, cutoff in settings[:1] if quick else settings:
        law, runs = PriceLaw(w, m, cutoff), 200
        thresholds = thresholds_for(w, m, cutoff, SHARES[:3])
        counts = sampled_counts(n, w, m, runs, thresholds, cutoff=cutoff)
        expected = n * math.exp(law.log_tail_share) * law.at_least(thresholds)
        # The limiting law leaves out the first node, which is a hub in any finite network.
        gaps = np.maximum(np.abs(counts.mean(axis=0) - expected) - 1, 0)
        bias = np.max(gaps / counts.std(axis=0))
        name = f"n={n:.0e} w={w} m={m} cutoff {cutoff}: bias, in spreads of one network"
        yield Measurement(name, bias, 0, 4 / math.sqrt(runs))


@check
def price_variance(quick):
    """Figure 2 of Artico et al.: grown networks vary less than independent degrees, u(1 - u)."""
    n, runs = (2_000, 100) if quick else (10_000, 500)
    for w, m in (1, 1), (134, 23), (267, 44), (400, 51):
        thresholds = thresholds_for(w, m, 0, np.linspace(0.05, 0.95, 19))
        u = 1 - PriceLaw(w, m, 0).at_least(thresholds)
        variances = sampled_counts(n, w, m, runs, thresholds, exact=True).var(axis=0, ddof=1) / n
        ratios = variances / (u * (1 - u))
        name = f"w={w} m={m}: largest variance, as a share of u(1 - u)"
        yield Measurement(name, ratios.max(), 0, 1, f"smallest {ratios.min():.2f}")
