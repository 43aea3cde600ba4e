"""The error rates of the conclusion where the truth is known, and its answers on real networks."""

import math
from collections import Counter, defaultdict

import numpy as np

import hubtail as ht
from hubtail.analysis.inputs import load
from hubtail.analysis.network import sides
from hubtail.conclusion import Finding, conclude
from hubtail.conclusion.thresholds import LEAD_TO_SUPPORT
from hubtail.replicates import stream
from verification.harness import Measurement, check, data_dir
from verification.zoo import DESIGN, HELD_OUT, OTHER, POWER_LAW, THIN, ZOO

SIZES = (1_000, 10_000, 100_000)
ANY = (-math.inf, math.inf)
# The range that each share, or the mean width, must lie in at each size.
TARGETS = {
    (THIN, "supported"): [(0, 0)] * 3,
    (POWER_LAW, "supported"): [(0.4, 1), (0.8, 1), (0.95, 1)],
    (POWER_LAW, "rejected"): [(0, 0.05)] * 3,
    (POWER_LAW, "covered"): [(0.9, 1)] * 3,
    (POWER_LAW, "width"): [ANY, (0, 0.5), (0, 0.3)],
    (OTHER, "supported"): [(0, 0.08), (0, 0.03), (0, 0.01)],
    (OTHER, "rejected"): [ANY, (0.3, 1), (0.7, 1)],
}
OTHER_LINES = (0.3, 1, 2)
ANSWERS = ("supported", "possible", "rejected", None)

# Model-labelled, from the plots. The exponents are those on which the published methods agree.
STRAIGHT = {"ASCAIDA07": 2.1, "RouteViews": 2.1, "ASSkitter": 2.35, "Gowalla": 2.8}
BENT = "ActorCollaborations DBLPCoAuthorship AstroPh FlickrLinks Livemocha Reactome".split()  # noqa: SIM905


def judged(generator, n, run):
    """What ``analyze`` concludes of one network."""
    source = generator.draw(n, rng=stream(run, generator.name, n))
    return max(
        map(conclude, sides(load(source, {}, False).sequences)), key=lambda side: side.heaviness
    )


def passes(judgement, line):
    """Whether it would be supported if the lead that is needed were ``line``."""
    if judgement.finding not in (Finding.STRAIGHT, Finding.RIVAL_FITS):
        return False
    lead = judgement.checks[-1]
    return lead.value - lead.limit > line - LEAD_TO_SUPPORT


def figures(generator, n, runs):
    found = [judged(generator, n, run) for run in range(runs)]
    shares = {str(answer): np.mean([j.power_law == answer for j in found]) for answer in ANSWERS}
    for answer in "supported", "rejected":
        shares[f"clearly {answer}"] = np.mean([j.power_law == answer and j.clear for j in found])
        shares[f"narrowly {answer}"] = np.mean([j.power_law == answer and j.close for j in found])
    for line in OTHER_LINES:
        shares[f"supported at {line:g}"] = np.mean([passes(j, line) for j in found])
    if generator.gamma and (exponents := [j.exponent for j in found if j.exponent]):
        shares["covered"] = np.mean([e.low <= generator.gamma <= e.high for e in exponents])
        shares["width"] = np.mean([e.high - e.low for e in exponents])
    return shares


def error_rates(half, quick):
    runs = 2 if quick else {HELD_OUT: 100, DESIGN: 40}[half]
    for truth in OTHER, POWER_LAW, THIN:
        generators = [g for g in ZOO if (g.half, g.truth) == (half, truth)]
        for column, n in enumerate(SIZES):
            # Thin tails only get easier with size, and large triangulations are slow to draw.
            if n != 10_000 and (quick or (truth, n) == (THIN, 100_000)):
                continue
            pooled = defaultdict(list)
            for generator in generators:
                shares = figures(generator, n, runs)
                for name, share in shares.items():
                    pooled[name].append(share)
                limit = (0, 0.25) if (truth, n, quick) == (OTHER, 10_000, False) else ANY
                note = ", ".join(f"{name} {share:.2f}" for name, share in shares.items())
                label = f"{generator.name}, n = {n:,}: supported"
                yield Measurement(label, shares["supported"], *limit, note=note)
            for name, values in pooled.items():
                low, high = TARGETS.get((truth, name), [ANY] * 3)[column]
                # A handful of runs cannot resolve a rate: allow it one standard error at most.
                slack = 0.5 / math.sqrt(runs * len(generators)) if quick and high else 0
                label = f"ALL {truth}, n = {n:,}: {name}"
                yield Measurement(label, np.mean(values), low - slack, high + slack)


@check
def conclusion_held_out(quick):
    """Error rates on the families that had no part in choosing the rule."""
    return error_rates(HELD_OUT, quick)


@check
def conclusion_design(quick):
    """Error rates on the generators with which the rule was chosen."""
    return error_rates(DESIGN, quick)


def real_histograms():
    for path in sorted(data_dir().glob("voitalov*/*.dat")):
        yield path.stem.replace("_degseq", ""), ht.Sample.from_counts(*np.loadtxt(path, ndmin=2).T)


@check
def conclusion_real(quick):
    """Answers on 115 real histograms, and how often they change without a tenth of the nodes."""
    changed, reversed_ = [], []
    for name, sample in real_histograms():
        if quick and name not in (*STRAIGHT, *BENT):
            continue
        whole = conclude(sample)
        if name in (*STRAIGHT, *BENT):
            wanted = float(name in STRAIGHT)
            yield Measurement(f"{name}: supported", whole.power_law == "supported", wanted, wanted)
        if name in STRAIGHT and (e := whole.exponent):
            miss = max(e.low - STRAIGHT[name], STRAIGHT[name] - e.high, 0)
            note = f"{e.value:.2f}, {e.low:.2f} to {e.high:.2f}"
            yield Measurement(
                f"{name}: the interval misses {STRAIGHT[name]} by", miss, 0, 0.05, note
            )
        tries = (2 if quick else 100, sample.counts.size)
        for counts in stream(0, name).binomial(sample.counts, 0.9, tries):
            part = conclude(ht.Sample.from_counts(sample.values, counts)).power_law
            changed.append(part != whole.power_law)
            reversed_.append({part, whole.power_law} == {"supported", "rejected"})
    yield Measurement("share of subsamples with another answer", np.mean(changed), 0, 0.05)
    yield Measurement("share with the opposite answer", np.mean(reversed_), 0, 0.005)


@check
def conclusion_against_methods(quick):
    """No real histogram is rejected where all three methods support a power law on 300 nodes."""
    denied = []
    for name, sample in real_histograms():
        if (quick and sample.n > 5000) or conclude(sample).power_law != "rejected":
            continue
        for method in "broido-clauset", "price", "tail-index":
            found = ht.analyze(sample, methods=method, rng=1).main
            if found.stances[method] != "supports" or (found.fit and found.fit.n_tail < 300):
                break
        else:
            denied.append(name)
    yield Measurement("histograms denied", len(denied), 0, 0, ", ".join(denied))


def sampled_degrees(network, rng):
    """The degrees that four ways of sampling a network would record."""
    n, ends = network.n_nodes, np.stack([network.sources, network.targets])
    degrees = np.bincount(ends.ravel(), minlength=n)
    inside = rng.random(n) < 0.3
    return {
        "the whole network": degrees,
        "a tenth of the nodes, with all their links": degrees[rng.random(n) < 0.1],
        "30% of the nodes, with links among them": np.bincount(
            ends[:, inside[ends].all(0)].ravel()
        ),
        "a tenth of the edges": np.bincount(ends[:, rng.random(ends.shape[1]) < 0.1].ravel()),
        "nodes met by following 5,000 random edges": degrees[
            np.unique(rng.choice(ends.ravel(), 5000))
        ],
    }


@check
def conclusion_sampling(quick):
    """What sampling does to the answer for a network of 100,000 nodes with exponent 2.5."""
    found = defaultdict(list)
    for run in range(1 if quick else 40):
        rng = stream(run, "sampling")
        network = ht.generate.price_network(100_000, w=2.5, m=5, rng=rng)
        for way, degrees in sampled_degrees(network, rng).items():
            found[way].append(conclude(degrees))
    for way, judgements in found.items():
        exponents = [j.exponent.value for j in judgements if j.exponent]
        answers = Counter(j.power_law for j in judgements)
        median = np.median(exponents) if exponents else math.nan
        limits = (2.3, 2.7) if way == "the whole network" else ANY
        yield Measurement(f"{way}: median exponent", median, *limits, note=str(dict(answers)))
