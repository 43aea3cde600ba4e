"""The attachment exponent's interval, and the error rates of the mechanism."""

from collections import Counter
from functools import partial

import numpy as np

from hubtail.studies.growth.contrasts import measure_contrasts
from hubtail.studies.growth.exponent import fit_beta
from hubtail.studies.growth.history import first_links, trace
from hubtail.studies.growth.mechanism import judge
from verification.harness import Measurement, check
from verification.naive_growth import AGEING_LAWS, grow, reveal

LOGNORMAL = "log-normal 1"
FITNESSES = LOGNORMAL, "log-normal 0.5", "log-normal 2", "uniform", "Pareto", "two kinds"


def trial(make, runs, *key, directed=True):
    """Each run's beta, and the share of runs with each mechanism."""
    rng = np.random.default_rng(list(repr(key).encode()))
    betas, mechanisms = [], Counter()
    for _ in range(runs):
        sources, targets, times = np.ascontiguousarray(make(rng).T, np.int32)
        n_nodes = max(sources.max(), targets.max()) + 1
        links = first_links(sources, targets, times, n_nodes, directed=directed)
        history = trace(links, directed=directed)
        betas.append(fit_beta(history, 1, history.born_before).beta)
        mechanisms[judge(measure_contrasts(history, 1), betas[-1].value).mechanism] += 1 / runs
    return betas, mechanisms


def grown(n, runs, **model):
    return trial(partial(grow, n=n, **model), runs, n, model, directed=model.get("directed", True))


def sizes(quick, small, large):
    return {2500: 10} if quick else {2500: small, 25_000: large}


def covered(betas, truth):
    return np.mean([beta.low <= truth <= beta.high for beta in betas])


def summary(betas, mechanisms):
    shares = ", ".join(f"{name} {share:.0%}" for name, share in mechanisms.most_common())
    return f"beta {np.mean([beta.value for beta in betas]):.2f}; {shares}"


@check
def growth_attachment(quick):
    """Under pure attachment, the interval holds beta, and the mechanism is found."""
    for n, runs in sizes(quick, 300, 100).items():
        for directed in True, False:
            for beta in 0, 0.5, 1, 1.2:
                betas, said = grown(n, runs, beta=beta, directed=directed)
                label = f"{n:,} nodes, {'directed' if directed else 'undirected'}, beta {beta}"
                least = 0.7 if quick else 0.92
                yield Measurement(f"{label}: covered", covered(betas, beta), low=least)
                right = "preferential" if beta else "neither"
                yield Measurement(f"{label}: {right}", said[right], 0.8, note=summary(betas, said))


@check
def growth_attractiveness(quick):
    """Pure attractiveness is called preferential or both in at most 10% of runs."""
    for n, runs in sizes(quick, 200, 25).items():
        trials = {name: grown(n, runs, beta=0, fitness=name) for name in FITNESSES}
        trials["undirected"] = grown(n, runs, beta=0, fitness=LOGNORMAL, directed=False)
        for present in 1, 0.6, 0.3, 0:
            make = partial(reveal, n=n, fitness=LOGNORMAL, present=present)
            trials[f"unseen until linked, {present:.0%} there at first"] = trial(
                make, runs, n, present, directed=False
            )
        for name, (betas, said) in trials.items():
            wrong = said["preferential"] + said["both"]
            yield Measurement(f"{n:,} nodes, {name}", wrong, high=0.1, note=summary(betas, said))


@check
def growth_disturbed(quick):
    """How often a wrong mechanism is named under ageing, bursts, mixtures and first movers."""
    truths = {
        "preferential": [{"beta": 1}, {"beta": 0.5}],
        "fitness": [{"beta": 0, "fitness": LOGNORMAL}],
        "both": [{"beta": 0.5, "fitness": LOGNORMAL}, {"beta": 1, "fitness": "uniform"}],
        "neither": [{"beta": 0}],
    }
    ageing = [{"ageing": name} for name in AGEING_LAWS if name != "none"]
    bursts = [{"bursts": 0.5}, {"clump": 5}]
    cases = [
        (truth, model | disturbance)
        for truth, models in truths.items()
        for model in models
        for disturbance in ([{}] if truth == "both" else ageing + bursts)
    ]
    # The two blind spots: what the rule assumes away, and ageing that just cancels attachment.
    cases.append(("fitness", {"beta": 0, "fitness": "first movers"}))
    cases.append(("preferential", {"beta": 0.25, "ageing": "slow exponential"}))
    for n, runs in sizes(quick, 100, 10).items():
        for truth, model in cases[:: 8 if quick else 1]:
            betas, said = grown(n, runs, **model)
            wrong = sum(
                share for name, share in said.items() if name not in (truth, "undetermined")
            )
            label = f"{n:,} nodes, " + ", ".join(f"{key} {value}" for key, value in model.items())
            note = f"covered {covered(betas, model['beta']):.0%}; {summary(betas, said)}"
            yield Measurement(label, wrong, note=note)
