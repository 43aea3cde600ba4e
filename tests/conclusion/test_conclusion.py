import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hubtail as ht
from hubtail.conclusion import Finding, conclude
from hubtail.conclusion.findings import ANSWERS


def quantiles(n):
    return (np.arange(n) + 0.5) / n


def pareto(n, gamma):
    return quantiles(n) ** (-1 / (gamma - 1))


def lognormal(n, sigma):
    return np.ceil(np.random.default_rng(1).lognormal(1, sigma, n))


def geometric(n):
    return np.ceil(-20 * np.log(quantiles(n)))


@pytest.mark.parametrize(
    ("values", "finding", "words"),
    [
        ([1, 1], "too-few", "It takes 50"),
        ([0] * 1000, "too-few", "there are 0"),
        ([4] * 1000, "no-hubs", "No: it is not scale-free, and it has no heavy tail"),
        (geometric(5000), "no-hubs", "thin tail"),
        (geometric(200), "hubs-unsure", "could also hide"),
        ([1] * 999 + [999], "only-outliers", "The top node (degree 999) stands apart"),
        ([1] * 99 + [99], "no-shape", "It has a hub"),
        (np.floor(3 * pareto(5000, 2.5)), "straight", "Yes: it is scale-free from degree"),
        (np.floor(3 * pareto(150, 2.5)), "rival-fits", "If it is a power law"),
        (np.floor(9 * pareto(500, 3.5)), "short", "short stretch"),
        (np.floor(9 * pareto(50000, 4.5)), "steep", "so steep"),
        (np.ceil(4 * np.log(quantiles(50000)) ** 2), "bends", "close to a stretched exponential"),
        (np.floor(9 * pareto(50000, 6)), "too-steep", "too fast"),
        (np.minimum(np.floor(3 * pareto(5000, 2)), 40), "capped", "cap near degree 40"),
        (np.minimum(np.floor(3 * pareto(5000, 2.2)), 900), "cut-short", "ends abruptly"),
    ],
)
def test_each_finding_and_its_words(values, finding, words):
    judgement = conclude(values)
    assert judgement.finding == finding
    assert words in f"{judgement.answer} {judgement.reason}"


def test_every_finding_has_an_answer():
    assert set(ANSWERS) == set(Finding)


def test_poisson_degrees_that_pass_the_bootstrap_are_not_called_a_power_law():
    degrees = np.random.RandomState(5).poisson(8, 1000)
    result = ht.analyze_sample(degrees, rng=1)
    assert result.goodness_of_fit.plausible
    assert result.fit.n_tail > 50
    assert result.conclusion == ht.analyze(degrees, rng=1).conclusion == "thin-tailed"


def test_the_answer_is_the_same_for_any_seed_and_methods():
    degrees = np.random.default_rng(1).zipf(2.4, 4000)
    first = ht.analyze(degrees, rng=1, methods="tail-index")
    second = ht.analyze(degrees, rng=2, methods="broido-clauset", replicates=100)
    assert first.main.judgement.to_dict() == second.main.judgement.to_dict()
    assert first.to_dict()["exponent"] == first.main.to_dict()["exponent"] is not None


def test_two_huge_nodes_do_not_make_a_power_law():
    degrees = lognormal(1000, 1)
    judgement = conclude([*degrees, 900, 2000])
    assert judgement.outliers[:2] == (2000, 900)
    assert judgement.power_law == conclude(degrees).power_law != "supported"


def test_the_size_of_a_super_hub_changes_neither_the_answer_nor_the_exponent():
    degrees = np.floor(3 * pareto(5000, 2.5))
    plain, topped = conclude(degrees), conclude([*degrees, 10**6])
    assert topped.power_law == "supported"
    assert topped.exponent.to_dict() == conclude([*degrees, 10**9]).exponent.to_dict()
    assert topped.exponent.value == pytest.approx(plain.exponent.value, abs=0.02)
    assert topped.exponent.xmax == degrees.max()


def test_true_hubs_that_stand_apart_by_chance_do_not_bend_the_tail():
    degrees = np.floor(3 * pareto(5000, 2.5))
    apart = conclude([*(4 * degrees[:6]), *degrees[6:]])
    assert (len(apart.outliers), apart.power_law) == (6, "supported")
    assert conclude(degrees[6:]).power_law != "supported"


def test_how_firm_a_verdict_is():
    clear = conclude(geometric(5000)), conclude(np.floor(3 * pareto(50_000, 2.5)))
    assert all(judgement.clear and not judgement.close for judgement in clear)
    nearly_steep = conclude(np.floor(30 * pareto(10**6, 3.45)))
    assert (nearly_steep.power_law, nearly_steep.clear) == ("supported", False)
    # A no that rests on a spread just under its limit is not clear, though no lead decided it.
    nearly_heavy = conclude(np.ceil(20 * (-np.log(quantiles(5000))) ** 1.07))
    assert (nearly_heavy.conclusion, nearly_heavy.clear) == ("thin-tailed", False)


def test_a_sum_of_parts_has_the_exponent_of_its_largest_part():
    rng = np.random.default_rng(1)
    found = [conclude(np.floor(2 * (1 + rng.pareto(1.5, 10_000))) + 6) for _ in range(20)]
    assert sum(j.exponent.low < 2.5 < j.exponent.high for j in found if j.exponent) >= 17


def test_the_exponent_is_the_tails_and_not_the_bodys():
    rng = np.random.default_rng(1)
    exponent = conclude([*rng.poisson(6, 95_000), *np.floor(10 * pareto(5000, 2.5))]).exponent
    assert exponent.low < 2.5 < exponent.high < exponent.low + 0.5
    assert exponent.xmin > 10
    assert exponent.share == exponent.n_tail / np.count_nonzero(
        [*np.random.default_rng(1).poisson(6, 95_000), *[1] * 5000]
    )


def test_ripples_do_not_deny_a_million_node_power_law():
    degrees = np.arange(1.0, 100_000)
    mass = degrees**-2.3 * (1 + 0.15 * np.sin(5 * np.log(degrees)))
    counts = np.random.default_rng(1).multinomial(10**6, mass / mass.sum())
    assert conclude(ht.Sample.from_counts(degrees, counts)).power_law == "supported"


def test_a_pile_up_and_a_hard_cap_are_named():
    degrees = np.floor(3 * pareto(20_000, 2.2))
    assert conclude([*degrees, *[151] * 400]).pile_up.at == 151
    cap = conclude(degrees[degrees <= 200]).cap
    assert (cap.at, cap.n_above) == (pytest.approx(200, abs=3), 0)
    assert conclude(10 ** np.log10(pareto(20_000, 2)).round(1)).pile_up is None
    assert conclude(degrees).cap is conclude(degrees).pile_up is None


def test_nodes_with_no_link_count_towards_what_a_hub_is():
    assert conclude([*geometric(2400), *[0] * 4800]).conclusion == "heavy-tailed"


def test_binned_values_are_judged_on_their_own_bins():
    edges = 2.0 ** np.arange(15)
    counts = np.histogram(pareto(50_000, 2.5), edges)[0]
    middles = ht.Sample.from_counts(1.5 * edges[:-1], counts)
    judgement = conclude(middles, discrete=False, edges=edges)
    assert judgement.power_law == "supported"
    assert judgement.exponent.value == pytest.approx(2.5, abs=0.03)


@pytest.mark.parametrize("unit", [1e-200, 1e-3, 1e250])
def test_the_unit_of_measurement_does_not_matter(unit):
    values = pareto(3000, 2.5)
    plain, scaled = conclude(values), conclude(values * unit, discrete=False)
    assert scaled.conclusion == plain.conclusion == "power-law"
    assert scaled.exponent.value == pytest.approx(plain.exponent.value, rel=1e-3)
    assert scaled.deciding.leads == pytest.approx(plain.deciding.leads, abs=1e-3)


@pytest.mark.parametrize("unit", [2, 10, 0.5, 0.1, 1e-30, 1e40])
def test_counts_in_another_unit_get_the_same_conclusion(unit):
    counts = np.floor(pareto(8000, 2.3))
    plain, scaled = conclude(counts), conclude(counts * unit)
    assert scaled.conclusion == plain.conclusion == "power-law"
    assert scaled.deciding.leads == pytest.approx(plain.deciding.leads, abs=1e-3)
    assert scaled.exponent.xmin == pytest.approx(unit * plain.exponent.xmin)


def test_dispersion_is_the_variance_over_a_geometric_laws():
    degrees = np.floor(pareto(2000, 2.5))
    for spread in conclude(degrees).dispersions:
        excess = degrees[degrees >= spread.xmin] - spread.xmin
        assert spread.n_tail == excess.size
        assert spread.ratio == pytest.approx(excess.var() / (excess.mean() * (1 + excess.mean())))


@given(
    st.dictionaries(st.integers(0, 50) | st.integers(0, 10**12), st.integers(1, 10**6), min_size=1)
    | st.dictionaries(st.floats(0, 1e300), st.integers(1, 300), min_size=1)
)
def test_any_histogram_gets_a_coherent_answer(histogram):
    judgement = conclude(ht.Sample.from_counts(histogram.keys(), histogram.values()))
    json.dumps(judgement.to_dict(), allow_nan=False)
    assert all(c.met for c in judgement.checks) == (judgement.power_law == "supported")
    assert (judgement.exponent is None) == (judgement.power_law in (None, "rejected"))
    if exponent := judgement.exponent:
        assert exponent.low <= exponent.value <= exponent.high < np.inf
        assert exponent.xmin <= exponent.xmax


def test_a_power_law_that_ends_in_a_cap_is_described_as_just_that():
    judgement = conclude(np.minimum(np.floor(pareto(200_000, 2)), 500))
    assert (judgement.power_law, judgement.cap.at) == ("rejected", 500)
    assert judgement.stretch.slope == pytest.approx(2, abs=0.05)
    assert "it does follow a power law, with an exponent near 2.0" in judgement.reason
    assert conclude(lognormal(100_000, 1)).stretch is None


def test_a_lead_won_on_the_body_does_not_outvote_a_top_that_bends(data_dir):
    # Clauset, Shalizi and Newman found a cutoff in the solar flares.
    assert conclude(np.loadtxt(data_dir / "csn" / "flares.txt")).finding == "top-bends"
