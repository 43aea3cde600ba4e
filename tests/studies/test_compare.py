import json
import math

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import stats

import hubtail as ht
from hubtail.cli import main
from hubtail.present import style
from hubtail.studies.compare.differences import Interval, difference, equality_pvalue, holm


def interval(value, below, above):
    return Interval(value, value - below, value + above)


def degrees(gamma, seed, n=20_000):
    return stats.zipf(gamma).rvs(n, random_state=seed)


def test_symmetric_intervals_give_the_z_test():
    found = difference(interval(2.5, 0.196, 0.196), interval(2.2, 0.392, 0.392))
    assert found.pvalue == pytest.approx(2 * stats.norm.sf(0.3 / math.hypot(0.1, 0.2)), rel=1e-3)
    assert found.high - found.value == pytest.approx(1.96 * math.hypot(0.1, 0.2))


@pytest.mark.parametrize("seed", range(10))
def test_the_test_matches_a_naive_search(seed):
    rng = np.random.default_rng(seed)
    estimates = [interval(*row) for row in rng.uniform(0.1, 1, (2 + seed % 4, 3))]
    common = np.linspace(0, 1, 100_001)
    squares = sum(
        ((common - e.value) / np.where(common > e.value, e.high - e.value, e.value - e.low)) ** 2
        for e in estimates
    )
    expected = stats.chi2.sf(squares.min() * stats.norm.isf(0.025) ** 2, len(estimates) - 1)
    assert equality_pvalue(estimates) == pytest.approx(expected, rel=1e-6)
    pair = difference(*estimates[:2])
    assert (pair.low > 0 or pair.high < 0) == (pair.pvalue < 0.05)


def test_equal_values_and_open_intervals():
    assert equality_pvalue([interval(2, 0.1, 0.1)] * 3) == 1
    found = difference(interval(2, 0.1, math.inf), interval(3, 0.1, 0.1))
    assert (found.pvalue, found.high) == (pytest.approx(1), math.inf)


def test_holm():
    assert holm(np.array([0.04, 0.01, 0.03, 0.9])) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_sources_and_results_give_one_answer():
    a, b = degrees(2.1, 1), degrees(2.8, 2)
    found = ht.compare(a, b)
    first, second = (ht.analyze(x, methods="tail-index", rng=1) for x in (a, b))
    assert found.difference == first.exponent.value - second.exponent.value
    assert found.low < -0.7 < found.high < 0
    assert ht.compare(first, second.main).pvalue == found.pvalue < 0.01
    swapped = ht.compare({"b": b, "a": a})
    assert (swapped.low, swapped.pvalue) == (-found.high, found.pvalue)
    assert swapped.to_frame()["network"].to_list() == ["b", "a"]


def test_a_network_without_an_exponent_is_shown_and_not_tested():
    thin = ht.generate.erdos_renyi(2000, rng=1)
    pair = ht.compare(degrees(2.5, 1), thin)
    assert (pair.difference, pair.low, pair.high, pair.pvalue) == (None,) * 4
    assert "There is no exponent for B" in str(pair)
    assert pair.to_frame()["conclusion"][1] == "thin-tailed"
    three = ht.compare(degrees(2.5, 1), thin, degrees(2.5, 2, 200_000))
    assert three.difference is None
    assert three.pvalue == three.pairs["pvalue"].item() > 0.05


def test_like_is_compared_with_like():
    forward = ht.generate.price_network(5000, 1, 3, rng=1)
    ends = {"sources": forward.targets, "targets": forward.sources}
    backward = ht.Network(**ends, n_nodes=5000, directed=True)
    found = ht.compare(forward, backward)
    assert found.to_frame()["sequence"].to_list() == ["in-degree"] * 2
    assert "Alone, B would be judged by out-degree" in str(found)
    chosen = ht.compare(forward, forward, sequence="out-degree")
    assert chosen.networks[0].conclusion == "thin-tailed"
    with pytest.raises(ht.OptionError, match="Did you mean 'out-degree'"):
        ht.compare(forward, forward, sequence="outdegree")


def named(prefix, seed):
    network = ht.generate.barabasi_albert(3000, rng=seed)
    pairs = zip(network.sources, network.targets, strict=True)
    return ht.Network.from_edges([(f"{prefix}{u}", f"{prefix}{v}") for u, v in pairs])


def test_shared_nodes_are_pointed_out():
    assert "100% of the node names" in ht.compare(named("x", 1), named("x", 2)).cautions[-1]
    assert "names" not in " ".join(ht.compare(named("x", 1), named("y", 2)).cautions)


@pytest.mark.parametrize("names", [["a"], ["a", "a"]])
def test_bad_names(names):
    with pytest.raises(ht.OptionError, match="2 different names"):
        ht.compare([1, 2], [1, 3], names=names)


@pytest.mark.parametrize("count", [2, 8])
def test_pictures_of_any_number(count):
    found = ht.compare([[0, 0], *(degrees(2.5, seed, 3000) for seed in range(count - 1))])
    ax = found.plot(style.new_figure().add_subplot())
    assert ax.get_xscale() == "log"
    ax = found.plot(style.new_figure().add_subplot(), kind="exponents")
    assert len(ax.get_yticklabels()) == count


def test_the_command(tmp_path):
    paths = [tmp_path / name for name in ("one/net.txt", "two/net.txt", "one/_$x$<i>.txt")]
    for seed, path in enumerate(paths):
        path.parent.mkdir(exist_ok=True)
        np.savetxt(path, degrees(2.5, seed), "%d")
    report = tmp_path / "out.html"
    arguments = ["compare", *map(str, paths), "--json", "--cite", "--report", str(report)]
    found = json.loads(CliRunner().invoke(main, arguments).stdout)
    assert [one["name"] for one in found["networks"]] == ["one/net.txt", "two/net.txt", "_$x$<i>"]
    assert len(found["pairs"]) == 3
    assert "independent networks" in found["methods_paragraph"]
    assert "_$x$&lt;i&gt;" in report.read_text()
    assert str(tmp_path) not in report.read_text()
    assert CliRunner().invoke(main, arguments[:2]).exit_code == 2


def test_a_larger_network_of_one_bending_model_is_not_called_different():
    rng = np.random.default_rng(1)
    small, large = (np.ceil(rng.lognormal(0, 2, n)) for n in (2000, 20_000))
    found = ht.compare(small, large)
    plain = difference(
        *(Interval(e.value, e.low, e.high) for e in (n.exponent for n in found.networks))
    )
    assert found.difference == plain.value < 0
    assert found.high > plain.high + 0.05
    assert found.pvalue > max(plain.pvalue, 0.05)


def test_dense_weighted_networks_are_compared_by_strength():
    def dense(seed):
        pulls = 1 + np.random.default_rng(seed).pareto(1.2, 300)
        i, j = np.triu_indices(300, 1)
        return ht.Network(sources=i, targets=j, n_nodes=300, weights=pulls[i] * pulls[j])

    found = ht.compare(dense(1), dense(2)).networks[0]
    alone = ht.analyze(dense(1), methods="tail-index", rng=1)
    assert (found.sequence, found.answer) == (alone.about, alone.answer)
    assert "strength" in found.sequence
