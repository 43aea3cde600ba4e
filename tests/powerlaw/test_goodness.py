import numpy as np
import pytest
from pytest import approx

import hubtail as ht

RNG = np.random.default_rng(1)
SAMPLES = {
    "few degrees": [1] * 9 + [2, 2, 3, 7],
    "degrees": RNG.zipf(2.0, 3000),
    "degrees with a body": np.ceil(RNG.lognormal(3, 1, 1000)),
    "sizes": 1 + RNG.pareto(1.2, 300),
    "sizes with a body": RNG.lognormal(1, 1, 500),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    "options", [{}, {"xmin": 2}, {"xmin": (2, 9)}, {"xmax": 60}, {"max_alpha": 2.1}]
)
def test_stopping_early_gives_the_pvalue_of_the_full_search(name, options):
    test = ht.fit(SAMPLES[name], **options).goodness_of_fit(200, rng=1)
    distances = test.null_distribution
    assert test.pvalue == (1 + np.sum(distances >= test.statistic - 1e-11)) / 201
    assert test.plausible == (test.pvalue >= 0.1)
    assert (distances.size, distances.flags.writeable) == (200, False)


def test_a_fixed_xmin_is_held_and_alpha_refitted_in_every_replicate():
    data = [1, 1.3, 1.5, 1.6, 1.7, 1.8, 1.9, 2, 2.1, 2.2, 2.3, 2.5, 2.7, 2.9, 3.2, 3.6, 4.2, 5.1, 7]
    found = ht.fit([*data, 12], xmin=1)
    assert (found.alpha, found.ks) == approx((2.059994, 0.249355), abs=1e-6)
    test = found.goodness_of_fit(50_000, rng=1)
    assert test.pvalue == approx(0.019, abs=0.0005 + 3 * test.pvalue_stderr)


def test_constant_replicates_are_counted_with_a_distance_of_zero():
    found = ht.fit([1] * 18 + [2, 3], xmin=1)
    assert found.alpha == approx(3.621664, abs=1e-6)
    test = found.goodness_of_fit(20_000, rng=1)
    assert test.n_degenerate / 20_000 == approx(0.116, abs=0.008)
    assert np.sum(test.null_distribution == 0) == test.n_degenerate


def test_a_narrow_range_for_xmin_leaves_no_replicate_unfitted():
    start = np.sort(SAMPLES["sizes"])[100]
    found = ht.fit(SAMPLES["sizes"], xmin=(start, start * 1.0001))
    test, held = (
        found.goodness_of_fit(rng=1),
        ht.fit(found.sample, xmin=start).goodness_of_fit(rng=1),
    )
    assert (test.n_degenerate, test.pvalue) == (0, approx(held.pvalue, abs=0.07))


def test_one_seed_gives_one_answer_for_any_number_of_workers():
    found = ht.fit(SAMPLES["sizes with a body"])
    first = found.goodness_of_fit(workers=1)
    assert found.goodness_of_fit(rng=first.seed, workers=3).to_dict() == first.to_dict()


def test_a_wrong_law_gets_the_least_possible_pvalue():
    test = ht.fit(np.random.default_rng(1).poisson(5, 1000), xmin=1).goodness_of_fit(99, rng=1)
    assert (test.pvalue, test.plausible) == (0.01, False)


def test_a_vast_body_is_never_expanded():
    tail = np.sort(SAMPLES["sizes"]) * 10
    sample = ht.Sample.from_counts(np.r_[1.5, 2.5, tail], [10**13, 10**12] + [1] * 300)
    found = ht.fit(sample)
    assert found.xmin >= 10
    assert found.goodness_of_fit(50, rng=1).n_degenerate == 0
    assert found.bootstrap(50, rng=1).n_tail[1] < 400


def test_replicates_too_large_to_hold_are_refused():
    found = ht.fit(ht.Sample.from_counts([1, 10**3, 10**6], [10**13] * 3))
    with pytest.raises(ht.InputError, match="above the limit of 50,000,000"):
        found.goodness_of_fit()


@pytest.mark.parametrize("options", [{"replicates": 9}, {"workers": 0}, {"rng": -1}])
def test_senseless_options(options):
    with pytest.raises(ht.OptionError, match=next(iter(options))):
        ht.fit(SAMPLES["few degrees"]).goodness_of_fit(**options)
