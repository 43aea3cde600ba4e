import numpy as np
import pytest
from click.testing import CliRunner
from scipy import stats

import hubtail as ht
from hubtail.cli import main
from hubtail.generate import fixed_attractiveness, nonlinear_attachment
from verification import naive_growth


def summaries(targets):
    counts = np.bincount(targets)
    return counts.max(), counts[:5].sum(), np.count_nonzero(counts)


@pytest.mark.parametrize(
    ("ours", "naive"),
    [
        ({"beta": 1.5, "offset": 0.5}, {"beta": 1.5, "offset": 0.5}),
        ({"beta": 0.5, "directed": False}, {"beta": 0.5, "directed": False}),
        ({"beta": 0, "sigma": 1}, {"beta": 0, "fitness": "log-normal 1"}),
    ],
)
def test_networks_are_like_those_of_the_naive_model(ours, naive):
    rng = np.random.default_rng(1)
    found = [summaries(nonlinear_attachment(75, rng=rng, **ours).targets) for _ in range(400)]
    expected = [summaries(naive_growth.grow(rng, 75, **naive)[:, 1]) for _ in range(400)]
    assert stats.ttest_ind(found, expected).pvalue.min() > 0.001


def test_targets_are_older_and_distinct_even_when_one_takes_all():
    network = nonlinear_attachment(3000, 4, beta=5, sigma=10, rng=1)
    assert (network.targets < network.sources).all()
    assert len({*zip(network.sources, network.targets, strict=True)}) == network.n_edges
    assert (network.times == network.sources).all()


@pytest.mark.parametrize("options", [{"beta": -1}, {"offset": 0}, {"sigma": "1"}, {"bta": 1}])
def test_bad_options(options):
    with pytest.raises(ht.OptionError):
        nonlinear_attachment(100, **options)


def test_times_survive_a_file(tmp_path):
    path = tmp_path / "grown.tsv"
    CliRunner().invoke(main, f"generate fitness -n 50 --seed 1 --times -o {path}".split())
    network = ht.read(path)
    assert network.directed
    assert not network.weighted
    assert (network.times == fixed_attractiveness(50, rng=1).times).all()


def test_a_model_that_does_not_grow_has_no_times():
    result = CliRunner().invoke(main, ["generate", "erdos-renyi", "--times"])
    assert result.exit_code == 2
    assert "does not grow" in result.output
