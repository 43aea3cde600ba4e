"""Generators whose tails are known, in two halves: one to choose a rule, one to judge it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.spatial import Delaunay, KDTree

import hubtail as ht
from hubtail import generate

THIN, POWER_LAW, IMPOSTOR = "thin", "power law", "other heavy tail"
DESIGN, HELD_OUT = "design", "held out"


@dataclass(frozen=True)
class Generator:
    name: str
    truth: str
    half: str
    draw: Callable[..., object]
    """Called as ``draw(n, rng=generator)``; gives anything that ``analyze`` takes."""


def graph(n, sources, targets):
    return ht.Network(
        sources=np.asarray(sources, np.int32), targets=np.asarray(targets, np.int32), n_nodes=n
    )


def lattice(n, *, dimensions, kept, rng):
    side = round(n ** (1 / dimensions))
    nodes = np.arange(side**dimensions).reshape((side,) * dimensions)
    ends = [
        np.concatenate([np.delete(nodes, end, axis).ravel() for axis in range(dimensions)])
        for end in (0, -1)
    ]
    present = rng.random(ends[0].size) < kept
    return graph(nodes.size, ends[0][present], ends[1][present])


def small_world(n, *, neighbours, share, rewire, rng):
    sources = np.repeat(np.arange(n), neighbours)
    targets = (sources + np.tile(np.arange(1, neighbours + 1), n)) % n
    chosen = rng.random(sources.size) < share
    far = rng.integers(n, size=chosen.sum())
    if rewire:
        targets[chosen] = far
        return graph(n, sources, targets)
    return graph(n, np.r_[sources, sources[chosen]], np.r_[targets, far])


def geometric_graph(n, *, dimensions, mean, rng):
    unit_ball = np.pi if dimensions == 2 else 4 * np.pi / 3
    radius = (mean / (n * unit_ball)) ** (1 / dimensions)
    return graph(
        n, *KDTree(rng.random((n, dimensions))).query_pairs(radius, output_type="ndarray").T
    )


def triangulation(n, *, rng):
    return np.diff(Delaunay(rng.random((n, 2))).vertex_neighbor_vertices[0])


def uniform_attachment(n, *, m, rng):
    sources = np.repeat(np.arange(1, n), m)
    return graph(n, sources, rng.integers(sources))


def weighted_graph(weights, mean, rng):
    """Chung and Lu's model: both ends of each edge are drawn by weight, and repeats merge."""
    ends = rng.choice(weights.size, (2, round(mean * weights.size / 2)), p=weights / weights.sum())
    return graph(weights.size, *ends)


def two_blocks(n, *, rng):
    return weighted_graph(np.where(np.arange(n) < n // 4, 3.0, 1.0), 6, rng)


def chung_lu(n, *, gamma, mean, ranked, rng):
    quantiles = np.arange(1, n + 1) / n if ranked else 1 - rng.random(n)
    return weighted_graph(quantiles ** (-1 / (gamma - 1)), mean, rng)


def exponential(n, *, mean, rng):
    return rng.geometric(1 / mean, n)


def zeta(n, *, gamma, rng):
    return rng.zipf(gamma, n)


def wired_zeta(n, *, gamma, rng):
    return generate.configuration_model(np.minimum(rng.zipf(gamma, n), n - 1), rng=rng)


def shifted_pareto(n, *, gamma, scale, rng):
    return np.ceil(scale * rng.pareto(gamma - 1, n))


def power_law_over_poisson(n, *, gamma, share, rng):
    tail = np.floor(10 * (1 + rng.pareto(gamma - 1, n)))
    return np.where(rng.random(n) < share, tail, rng.poisson(6, n))


def lognormal(n, *, mu, sigma, rng):
    return np.ceil(rng.lognormal(mu, sigma, n))


def lognormal_graph(n, *, sigma, mean, rng):
    return weighted_graph(rng.lognormal(0, sigma, n), mean, rng)


def stretched(n, *, shape, scale, rng):
    return np.ceil(scale * rng.weibull(shape, n))


def cut_off(n, *, alpha, scale, rng):
    degrees = np.arange(1, 40 * scale)
    mass = degrees**-alpha * np.exp(-degrees / scale)
    return ht.Sample.from_counts(degrees, rng.multinomial(n, mass / mass.sum()))


def _half(half, truth, *entries):
    return [Generator(name, truth, half, partial(draw, **rest)) for name, draw, rest in entries]


# fmt: off
ZOO = [
    *_half(DESIGN, THIN,
        ("Erdős–Rényi, mean 6", generate.erdos_renyi, {"mean_degree": 6}),
        ("square lattice", lattice, {"dimensions": 2, "kept": 1}),
        ("Watts–Strogatz, 10% rewired", small_world,
            {"neighbours": 3, "share": 0.1, "rewire": True}),
        ("geometric graph, 2D", geometric_graph, {"dimensions": 2, "mean": 8}),
        ("exponential, mean 4", exponential, {"mean": 4}),
        ("uniform attachment, m = 3", uniform_attachment, {"m": 3}),
        ("two blocks", two_blocks, {}),
    ),
    *_half(HELD_OUT, THIN,
        ("Erdős–Rényi, mean 2", generate.erdos_renyi, {"mean_degree": 2}),
        ("cubic lattice, 70% of bonds", lattice, {"dimensions": 3, "kept": 0.7}),
        ("Newman–Watts, 5% added", small_world, {"neighbours": 2, "share": 0.05, "rewire": False}),
        ("geometric graph, 3D", geometric_graph, {"dimensions": 3, "mean": 15}),
        ("exponential, mean 20", exponential, {"mean": 20}),
        ("random recursive tree", uniform_attachment, {"m": 1}),
        ("Delaunay triangulation", triangulation, {}),
    ),
    *_half(DESIGN, POWER_LAW,
        ("Barabási–Albert, m = 3", generate.barabasi_albert, {"m": 3}),
        ("Price, γ = 2.2", generate.price_degrees, {"w": 1, "m": 5}),
        ("Price, γ = 3, m = 10", generate.price_degrees, {"w": 10, "m": 10}),
        ("vertex copying, γ = 2.67", generate.vertex_copying, {"q": 0.6}),
        ("Chung–Lu, ranked, γ = 2.3", chung_lu, {"gamma": 2.3, "mean": 8, "ranked": True}),
        ("Chung–Lu, random, γ = 2.8", chung_lu, {"gamma": 2.8, "mean": 4, "ranked": False}),
        ("zeta, γ = 2.1", zeta, {"gamma": 2.1}),
        ("zeta, γ = 3", zeta, {"gamma": 3}),
        ("Poisson with a 5% tail, γ = 2.5", power_law_over_poisson, {"gamma": 2.5, "share": 0.05}),
    ),
    *_half(HELD_OUT, POWER_LAW,
        ("Barabási–Albert, m = 1", generate.barabasi_albert, {"m": 1}),
        ("Barabási–Albert, m = 8", generate.barabasi_albert, {"m": 8}),
        ("Price, γ = 2.5", generate.price_degrees, {"w": 4, "m": 8}),
        ("preferential attachment, γ = 2.5", generate.preferential_attachment, {}),
        ("vertex copying, γ = 2.33", generate.vertex_copying, {"q": 0.75}),
        ("Chung–Lu, ranked, γ = 2.7", chung_lu, {"gamma": 2.7, "mean": 10, "ranked": True}),
        ("Chung–Lu, random, γ = 2.4", chung_lu, {"gamma": 2.4, "mean": 6, "ranked": False}),
        ("zeta, wired, γ = 2.5", wired_zeta, {"gamma": 2.5}),
        ("shifted Pareto, γ = 2.8", shifted_pareto, {"gamma": 2.8, "scale": 10}),
    ),
    *_half(DESIGN, IMPOSTOR,
        ("log-normal, σ = 1", lognormal, {"mu": 1, "sigma": 1}),
        ("log-normal, σ = 2", lognormal, {"mu": 0, "sigma": 2}),
        ("stretched exponential, β = 0.5", stretched, {"shape": 0.5, "scale": 4}),
        ("stretched exponential, β = 0.25", stretched, {"shape": 0.25, "scale": 0.5}),
        ("α = 2 cut off at 100", cut_off, {"alpha": 2.0, "scale": 100}),
        ("α = 2.5 cut off at 30", cut_off, {"alpha": 2.5, "scale": 30}),
    ),
    *_half(HELD_OUT, IMPOSTOR,
        ("log-normal, σ = 1.5", lognormal, {"mu": 1.5, "sigma": 1.5}),
        ("log-normal weights, σ = 1.2", lognormal_graph, {"sigma": 1.2, "mean": 8}),
        ("stretched exponential, β = 0.35", stretched, {"shape": 0.35, "scale": 2}),
        ("stretched exponential, β = 0.7", stretched, {"shape": 0.7, "scale": 6}),
        ("α = 1.5 cut off at 200", cut_off, {"alpha": 1.5, "scale": 200}),
        ("α = 2.2 cut off at 50", cut_off, {"alpha": 2.2, "scale": 50}),
    ),
]
# fmt: on
