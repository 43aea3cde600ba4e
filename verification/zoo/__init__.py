"""Generators whose tails are known. No family of the held-out half had a part in the rule."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from hubtail import generate
from verification.zoo import graphs, held_out, laws

THIN, POWER_LAW, OTHER = "thin", "power law", "other heavy tail"
DESIGN, HELD_OUT = "design", "held out"


@dataclass(frozen=True)
class Generator:
    name: str
    truth: str
    half: str
    draw: Callable[..., object]
    """Called as ``draw(n, rng=generator)``; gives anything that ``analyze`` takes."""
    gamma: float | None = None
    """The true exponent of a power law."""


def _entry(half, truth, family, exponent=None, **parameters):
    shown = ", ".join(f"{k}={getattr(v, '__name__', v)}" for k, v in parameters.items())
    name, draw = f"{family.__name__}({shown})", partial(family, **parameters)
    return Generator(name, truth, half, draw, exponent or parameters.get("gamma"))


def _design():
    thin, power, other = (partial(_entry, DESIGN, truth) for truth in (THIN, POWER_LAW, OTHER))
    return [
        thin(generate.erdos_renyi, mean_degree=2),
        thin(generate.erdos_renyi, mean_degree=6),
        thin(graphs.small_world, neighbours=3, share=0.1, rewire=True),
        thin(graphs.two_blocks),
        thin(laws.exponential, mean=4),
        thin(laws.exponential, mean=20),
        thin(laws.with_giants, of=laws.poisson, mean=6, giants=(20, 40)),
        thin(laws.with_giants, of=laws.exponential, mean=5, giants=(5, 10, 20)),
        power(generate.barabasi_albert, 3, m=1),
        power(generate.barabasi_albert, 3, m=3),
        power(generate.barabasi_albert, 3, m=8),
        power(generate.price_degrees, 2.2, w=1, m=5),
        power(generate.price_degrees, 2.5, w=4, m=8),
        power(generate.price_degrees, 3, w=10, m=10),
        power(generate.preferential_attachment, 2.5),
        power(generate.vertex_copying, 1 + 1 / 0.6, q=0.6),
        power(generate.vertex_copying, 1 + 1 / 0.75, q=0.75),
        power(graphs.chung_lu, gamma=2.3, mean=8, ranked=True),
        power(graphs.chung_lu, gamma=2.7, mean=10, ranked=True),
        power(graphs.chung_lu, gamma=2.4, mean=6, ranked=False),
        power(graphs.chung_lu, gamma=2.8, mean=4, ranked=False),
        power(graphs.wired_zeta, gamma=2.5),
        power(graphs.thinned, 3, kept=0.5, m=4),
        power(laws.zeta, gamma=2.1),
        power(laws.zeta, gamma=3),
        power(laws.shifted_pareto, gamma=2.8, scale=10),
        power(laws.power_law_over_poisson, gamma=2.5, share=0.05),
        power(laws.power_law_over_lognormal, gamma=2.5, sigma=0.8, share=0.1),
        power(laws.double_pareto_lognormal, gamma=2.5, sigma=0.6),
        power(laws.rippled, gamma=2.4, depth=0.15, period=3),
        power(laws.rippled, gamma=2.2, depth=0.12, period=10),
        power(laws.heaped, gamma=2.4, share=0.4),
        power(laws.with_giants, of=laws.zeta, gamma=2.5, giants=(20,)),
        power(graphs.apollonian, 3),
        power(graphs.redirection, gamma=2.3),
        power(graphs.redirection, gamma=2.7),
        power(laws.frechet, gamma=2.2, scale=3),
        power(laws.frechet, gamma=2.9, scale=6),
        power(laws.burr, gamma=2.4, knee=1.4, scale=5),
        power(laws.burr, gamma=2.7, knee=3, scale=8),
        power(laws.student, gamma=2.1, scale=3),
        power(laws.student, gamma=2.6, scale=5),
        power(laws.poisson_inverse_gamma, gamma=2.3, scale=4),
        power(laws.poisson_inverse_gamma, gamma=2.8, scale=10),
        power(laws.waring, gamma=2.5, shape=3),
        power(graphs.triangle_growth, 3),
        power(laws.beta_prime, gamma=2.2, shape=0.8, scale=3),
        power(laws.beta_prime, gamma=2.8, shape=3, scale=2),
        power(laws.dagum, gamma=2.4, shape=0.4, scale=8),
        power(laws.dagum, gamma=2.9, shape=2, scale=3),
        power(laws.stable, gamma=2.2, scale=2),
        power(laws.stable, gamma=2.6, scale=3),
        power(laws.kesten, gamma=2.3, sigma=0.9),
        power(laws.kesten, gamma=2.8, sigma=0.7),
        power(laws.members_of_groups, gamma=2.3, groups=1),
        power(laws.members_of_groups, gamma=2.7, groups=2),
        other(laws.lognormal, mu=1, sigma=1),
        other(laws.lognormal, mu=1.5, sigma=1.5),
        other(laws.lognormal, mu=0, sigma=2),
        other(graphs.lognormal_graph, sigma=1.2, mean=8),
        other(laws.stretched, shape=0.25, scale=0.5),
        other(laws.stretched, shape=0.35, scale=2),
        other(laws.stretched, shape=0.5, scale=4),
        other(laws.stretched, shape=0.7, scale=6),
        other(laws.cut_off, alpha=1.5, scale=200),
        other(laws.cut_off, alpha=2.0, scale=100),
        other(laws.cut_off, alpha=2.2, scale=50),
        other(laws.cut_off, alpha=2.5, scale=30),
        other(laws.lognormal_mixture, mus=(1, 3), sigmas=(0.7, 0.8), shares=(0.9, 0.1)),
        other(laws.lognormal_mixture, mus=(0.5, 2), sigmas=(0.8, 1.1), shares=(0.8, 0.2)),
        other(laws.exponential_mixture, means=(3, 30), shares=(0.9, 0.1)),
        other(laws.exponential_mixture, means=(2, 10, 50), shares=(0.8, 0.17, 0.03)),
        other(laws.sublinear_attachment, beta=0.5, m=2),
        other(laws.sublinear_attachment, beta=0.8, m=3),
        other(laws.capped, alpha=2.0, cap=100, piled=False),
        other(laws.capped, alpha=2.1, cap=150, piled=True),
        other(laws.with_giants, of=laws.lognormal, mu=1, sigma=1, giants=(8, 15)),
        other(laws.with_giants, of=laws.lognormal, mu=1, sigma=1.4, giants=(3, 6)),
        other(graphs.shared_groups, groups_each=1.1, group_size=3),
        other(laws.broken, alpha=2.0, knee=60, beyond=6),
        other(laws.inverse_gaussian, mean=6, shape=1),
        other(laws.inverse_gaussian, mean=10, shape=5),
        other(laws.generalised_gamma, shape=2, power=3, scale=0.5),
        other(laws.negative_binomial, size=0.2, mean=8),
        other(laws.benini, alpha=0.8, beta=0.15),
        other(laws.benini, alpha=0.3, beta=0.3),
        other(laws.product_of_exponentials, factors=2, scale=6),
        other(laws.product_of_exponentials, factors=4, scale=6),
        other(laws.saturating, alpha=2.1, ceiling=200),
        other(graphs.tiring_hubs, m=3, stamina=60),
        other(laws.log_weibull, shape=1.6, scale=1.8),
        other(laws.log_weibull, shape=2.4, scale=2.2),
        other(laws.gibrat, drift=2, sigma=1.2),
        other(laws.gibrat, drift=1, sigma=1.8),
        other(laws.subcritical_branching, offspring=0.8),
        other(laws.subcritical_branching, offspring=0.93),
        other(laws.scaled_beta, shape=0.7, thinness=8, top=800),
        other(laws.gaussian_cutoff, alpha=1.8, scale=200),
        other(laws.geometric_sums, terms=3, shape=0.4),
        other(laws.log_uniform_rates, top=60),
    ]


def _held_out():
    thin, power, other = (partial(_entry, HELD_OUT, truth) for truth in (THIN, POWER_LAW, OTHER))
    return [
        thin(graphs.lattice, dimensions=3, kept=0.7),
        thin(graphs.geometric_graph, dimensions=2, mean=8),
        thin(graphs.geometric_graph, dimensions=3, mean=15),
        thin(graphs.uniform_attachment, m=1),
        thin(graphs.uniform_attachment, m=3),
        thin(graphs.triangulation),
        thin(laws.with_giants, of=graphs.triangulation, giants=(10, 30)),
        power(held_out.internal_edges, gamma=2.2),
        power(held_out.internal_edges, gamma=2.7),
        power(held_out.ranking, gamma=2.4, m=2),
        power(held_out.ranking, gamma=2.9, m=4),
        power(held_out.uneven_arrivals, 3, mean=3),
        power(held_out.additive_fitness, gamma=2.3, m=3),
        power(held_out.additive_fitness, gamma=2.7, m=2),
        power(held_out.lost_links, gamma=2.1, death=0.5),
        power(held_out.lost_links, gamma=2.6, death=0.7),
        power(held_out.ranges_on_a_circle, gamma=2.5, reach=0.5),
        power(held_out.activity_driven, gamma=2.3, m=1, rounds=1),
        power(held_out.activity_driven, gamma=2.7, m=2, rounds=0.5),
        power(held_out.two_layers, gamma=2.4, mean=4),
        power(held_out.sampled_edges, gamma=2.2, kept=0.1),
        power(held_out.sampled_edges, gamma=2.8, kept=0.3),
        power(held_out.kaniadakis, gamma=2.3, shape=1.5, scale=4),
        power(held_out.kaniadakis, gamma=2.7, shape=0.9, scale=5),
        power(held_out.two_exponents, gamma=2.3, steeper=3.5, share=0.4),
        power(held_out.product_of_paretos, gamma=2.4, steeper=3.5),
        power(held_out.cascades, gamma=2.5, offspring=0.5),
        power(held_out.linnik, gamma=2.4, scale=3),
        power(held_out.shares_of_a_pareto, gamma=2.6, scale=8),
        other(held_out.fading_fitness, m=3, spread=1),
        other(held_out.fading_fitness, m=1, spread=1.7),
        other(held_out.steady_turnover, lifetime=8),
        other(held_out.limited_view, m=3, view=6),
        other(held_out.limited_view, m=2, view=20),
        other(held_out.percolation_clusters, occupied=0.4),
        other(held_out.percolation_clusters, occupied=0.5),
        other(held_out.kronecker, bias=0.7, mean=8),
        other(held_out.birnbaum_saunders, shape=2, scale=4),
        other(held_out.log_series, ratio=0.99),
        other(held_out.fragments, breaks=6, whole=1000),
        other(held_out.log_skew_normal, skew=4, scale=1.4),
        other(held_out.log_skew_normal, skew=1, scale=1.7),
        other(held_out.benktander, a=0.3, b=0.3),
        other(held_out.benktander, a=0.15, b=0.6),
        other(held_out.logit_normal, centre=-5, sigma=1.6, top=600),
        other(held_out.finite_history, growth=1.1, oldest=4),
        other(held_out.finite_history, growth=0.8, oldest=5),
        other(held_out.sichel, order=-1, concentration=0.2, scale=15),
        other(held_out.lognormal_sums, terms=2, sigma=1.3),
        other(held_out.uneven_capacity, alpha=1.9, capacity=60, sigma=0.8),
    ]


ZOO = [*_design(), *_held_out()]
