"""The error rates of the conclusion, and of each method alone, where the truth is known."""

from collections import Counter

import numpy as np

import hubtail as ht
from hubtail.analysis.inputs import load_network
from hubtail.analysis.network import heaviest_side, sides
from hubtail.analysis.sequence import analyze_sequences
from hubtail.methods.broido_clauset.taxonomy import FLAGS
from hubtail.options import Options
from hubtail.replicates import stream
from verification.harness import Measurement, check
from verification.zoo import DESIGN, HELD_OUT, IMPOSTOR, POWER_LAW, THIN, ZOO

SIZES = (1_000, 10_000, 100_000)
COLUMNS = (
    "power-law",
    "heavy-tailed",
    "thin-tailed",
    "undetermined",
    "plausible",
    "strong",
    "Price supported",
    "estimators",
)


def limits(truth, n):
    """The range that the share of each conclusion must lie in."""
    if truth == THIN:
        return {"power-law": (0, 0.01), "thin-tailed": (0.9, 1)}
    if truth == POWER_LAW and n >= 10_000:
        return {"power-law": (0.85, 1), "thin-tailed": (0, 0.01)}
    if truth == IMPOSTOR and n >= 100_000:
        return {"power-law": (0, 0.15)}
    return {}


def outcomes(generator, n, run):
    """What ``analyze`` says of one network. Sequences that cannot matter are skipped."""
    source = generator.draw(n, rng=stream(run, generator.name, n))
    sequences = sides(load_network(source)[1])
    main = heaviest_side(analyze_sequences(sequences, Options.of(rng=run), workers=1))
    found = {
        main.conclusion: True,
        "plausible": main.vote.plausible,
        "strong": main.vote.strong,
        "Price supported": main.price.outcome == "supported",
        "estimators": main.tail_index.classification == "power-law",
    }
    return [name for name, holds in found.items() if holds]


def shares(tally, runs):
    return ", ".join(f"{name} {100 * tally[name] / runs:.1f}" for name in COLUMNS)


def error_rates(half, quick):
    runs = 1 if quick else 100
    for truth in THIN, POWER_LAW, IMPOSTOR:
        generators = [g for g in ZOO if (g.half, g.truth) == (half, truth)]
        sizes = SIZES[:2] if truth == THIN else SIZES
        if quick:
            sizes = [next(n for n in sizes if limits(truth, n))]
        for n in sizes:
            pooled = Counter()
            for generator in generators:
                tally = Counter(o for run in range(runs) for o in outcomes(generator, n, run))
                pooled += tally
                label = f"{generator.name}, n = {n:,}: called power-law"
                yield Measurement(label, tally["power-law"] / runs, note=shares(tally, runs))
            total = runs * len(generators)
            yield Measurement(f"ALL {truth}, n = {n:,}: runs", total, note=shares(pooled, total))
            for conclusion, (low, high) in limits(truth, n).items():
                label = f"ALL {truth}, n = {n:,}: called {conclusion}"
                slack = quick / total  # A handful of runs cannot resolve a rate: allow one miss.
                yield Measurement(label, pooled[conclusion] / total, low - slack, high + slack)


@check
def conclusion_held_out(quick):
    """Error rates on the generators that had no part in choosing the rule."""
    return error_rates(HELD_OUT, quick)


@check
def conclusion_design(quick):
    """Error rates on the generators with which the rule was chosen."""
    return error_rates(DESIGN, quick)


@check
def appendix_e(quick):
    """Broido and Clauset's three synthetic models, beside the shares in their appendix E."""
    runs = 5 if quick else 100
    published = {
        ht.generate.preferential_attachment: (87, 62, 62, 60, 0, 98),
        ht.generate.vertex_copying: (88, 74, 74, 70, 0, 99),
        ht.generate.erdos_renyi: (16, 51, 50, 0, 0, 31),
    }
    for model, paper in published.items():
        analyses = [
            ht.analyze(model(5000, rng=run), methods="broido-clauset", rng=run, workers=1)
            for run in range(runs)
        ]
        found = [[getattr(a.taxonomy, flag) for a in analyses] for flag in FLAGS]
        found.append([super_weak_without_cutoff(a) for a in analyses])
        for name, flags, percent in zip(
            (*FLAGS, "super_weak without the cutoff law"), found, paper, strict=True
        ):
            # Out-degrees are constant and random graphs are thin, so these cannot be reached.
            impossible = name == "strongest" or (name, model) == ("strong", ht.generate.erdos_renyi)
            yield Measurement(
                f"{model.__name__}: % {name}",
                100 * np.mean(flags),
                *((0, 0) if impossible else ()),
                note=f"paper {percent}",
            )
    tests = [
        ht.fit(ht.generate.erdos_renyi(5000, rng=run).simple_degrees()).goodness_of_fit(
            rng=run, workers=1
        )
        for run in range(runs)
    ]
    share = 100 * np.mean([test.plausible for test in tests])
    yield Measurement("erdos_renyi: % plausible with no bound on alpha", share, note="paper 51")


def super_weak_without_cutoff(analysis):
    voters = [sequence for sequence in analysis.sequences if sequence.votes]
    unbeaten = [s.fit is not None and set(s.beaten_by) <= {"cutoff"} for s in voters]
    return 2 * sum(unbeaten) >= len(voters)
