"""The level and the power of the test that two exponents are equal."""

from functools import partial
from itertools import combinations

import numpy as np

import hubtail as ht
from hubtail.conclusion import conclude
from hubtail.studies.compare.differences import LEVEL, equality_pvalue
from hubtail.studies.compare.sizes import allowing_for_size
from verification.harness import Measurement, check
from verification.zoo import graphs, laws

POWER_LAWS = {
    "zeta": lambda gamma: partial(laws.zeta, gamma=gamma),
    "shifted Pareto": lambda gamma: partial(laws.shifted_pareto, gamma=gamma, scale=5),
    "Chung-Lu": lambda gamma: partial(graphs.chung_lu, gamma=gamma, mean=6, ranked=False),
    "Price": lambda gamma: partial(ht.generate.price_degrees, w=5 * (gamma - 2), m=5),
}
MODELS = {
    **{f"{name}, 2.5": family(2.5) for name, family in POWER_LAWS.items()},
    "Barabási-Albert": ht.generate.barabasi_albert,
    "log-normal, sigma 1": partial(laws.lognormal, mu=1, sigma=1),
    "log-normal, sigma 2": partial(laws.lognormal, mu=0, sigma=2),
    "power law with a cutoff": partial(laws.cut_off, alpha=2.0, scale=100),
    "stretched exponential": partial(laws.stretched, shape=0.25, scale=0.5),
}


def judged(draw, n, runs, rng):
    drawn = (draw(n, rng=rng) for _ in range(runs))
    return [conclude(x.simple_degrees() if isinstance(x, ht.Network) else x) for x in drawn]


def rejected(groups):
    """The share of groups called different. One with a single exponent is not."""
    tested = (allowing_for_size(group) for group in groups)
    return np.mean([len(found) > 1 and equality_pvalue(found) < LEVEL for found in tested])


def some_pairs(first, second):
    """Each network meets three others, which costs less than drawing three times as many."""
    return [pair for turn in range(3) for pair in zip(first, np.roll(second, turn), strict=True)]


@check
def compare_level(quick):
    """Networks of one model are called different in at most 7% of pairs."""
    runs, rng = 20 if quick else 200, np.random.default_rng(1)
    for name, draw in list(MODELS.items())[: 1 if quick else None]:
        small, medium, large = (judged(draw, n, runs, rng) for n in (1000, 10_000, 100_000))
        groups = {
            "10,000 and 10,000": combinations(medium, 2),
            "1,000 and 10,000": some_pairs(small, medium),
            "10,000 and 100,000": some_pairs(medium, large),
            "all three sizes": zip(small, medium, large, strict=True),
        }
        for sizes, found in groups.items():
            yield Measurement(f"{name}: {sizes}", rejected(found), high=0.25 if quick else 0.07)


@check
def compare_power(quick):
    """A difference of 0.5 between networks of 10,000 nodes is found at least 70% of the time."""
    runs, rng = 10 if quick else 100, np.random.default_rng(2)
    for name, family in list(POWER_LAWS.items())[: 1 if quick else None]:
        for low in 2.02, 2.15, 2.3:
            first, second = (judged(family(gamma), 10_000, runs, rng) for gamma in (low, low + 0.5))
            found = rejected(some_pairs(first, second))
            label = f"{name}: {low:g} and {low + 0.5:g}"
            yield Measurement(label, found, low=0.5 if quick else 0.7)
