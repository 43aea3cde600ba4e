import gc
import json
import weakref

import numpy as np
import pytest
from click.testing import CliRunner

import hubtail as ht
from hubtail.analysis.weighing import common_floor
from hubtail.cli import main
from hubtail.generate import barabasi_albert
from verification.check_weighted import all_pairs, default_answer, grown, products

N = 600
N_PAIRS = N * (N - 1) // 2
QUICK = {"rng": 1, "replicates": 20}


def noisy(level, share=1.0):
    rng = np.random.default_rng(1)
    noise = level * rng.random(N_PAIRS) * (rng.random(N_PAIRS) < share)
    return all_pairs(N, grown(N, rng) + noise)


@pytest.mark.parametrize("level", [0.001, 0.01, 0.1, 0.3])
@pytest.mark.parametrize("share", [1, 0.1])
def test_faint_noise_does_not_hide_hubs(level, share):
    judgement = default_answer(noisy(level, share))
    assert judgement.quantity != "degree"
    assert judgement.exponent.low < 3 < judgement.exponent.high + 0.2


def test_planted_strengths_are_found():
    sizes = 1 + np.random.default_rng(1).pareto(1.5, N)
    exponent = default_answer(all_pairs(N, products(sizes))).exponent
    assert exponent.low < 2.5 < exponent.high


def test_noise_alone_is_thin_tailed():
    result = ht.analyze(all_pairs(N, np.random.default_rng(1).random(N_PAIRS)), **QUICK)
    assert (result.conclusion, result.about) == ("thin-tailed", "strength")
    assert "saturated" in result.reason
    assert {cut.judgement.conclusion for cut in result.weighing.cuts} == {"thin-tailed"}


def test_strengths_have_no_vote_and_can_be_turned_off(tmp_path):
    default, plain = (ht.analyze(noisy(0.1), strength=each, **QUICK) for each in (None, False))
    assert (default.about, plain.about, plain.weighing) == ("excess strength", "degree", None)
    assert not default.main.votes
    assert default.taxonomy.to_dict() == plain.taxonomy.to_dict()
    assert default.hubs(3)["strength"].is_sorted(descending=True)
    assert "strength" in str(default)
    json.dumps(default.to_dict(), allow_nan=False)
    default.write_report(tmp_path / "report.html")


def test_level_strengths_with_hubs_among_the_heaviest_edges_depend_on_the_threshold():
    rng = np.random.default_rng(1)
    matrix = np.zeros((N, N))
    matrix[np.triu_indices(N, 1)] = 3 * grown(N, rng) + 1 + rng.random(N_PAIRS)
    matrix += matrix.T
    for _ in range(20):  # Balanced, as contact maps of chromosomes are.
        matrix /= np.sqrt(np.outer(*2 * [matrix.sum(axis=1)]))
    result = ht.analyze(matrix, methods="tail-index", rng=1)
    assert (result.conclusion, result.power_law) == ("undetermined", None)
    assert "depends on the threshold" in result.answer
    assert "hubtail sweep" in result.reason


def test_a_floor_does_not_make_a_power_law_of_log_normal_strengths():
    rng = np.random.default_rng(1)
    for _ in range(3):
        planted = products(rng.lognormal(0, 1.5, 1000))
        weights = planted / planted.mean() + 2 * rng.random(planted.size)
        assert default_answer(all_pairs(1000, weights)).power_law != "supported"


def test_only_a_high_floor_under_a_tail_is_removed():
    rng = np.random.default_rng(1)
    sizes = 1 + rng.pareto(1.5, 5000)
    assert common_floor(sizes) == common_floor(rng.normal(100, 1, 5000)) == 0
    assert common_floor(1 + 1e-7 * sizes) == 0
    assert common_floor(100 + sizes) == pytest.approx(100, abs=0.3)


def test_a_sparse_weighted_network_keeps_its_degrees():
    graph = barabasi_albert(2000, rng=1)
    weights = np.random.default_rng(1).pareto(1, graph.n_edges)
    network = ht.Network(
        sources=graph.sources, targets=graph.targets, n_nodes=2000, weights=weights
    )
    assert default_answer(network).quantity == "degree"
    asked = ht.analyze(network, strength=True, methods="tail-index", rng=1)
    assert asked.main.largest == network.node_table()["strength"].max()


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, {"strength": [1, 3, 4]}),
        ({"directed": True}, {"in-strength": [0, 1, 3], "out-strength": [0, 0, 4]}),
        ({"bipartite": True}, {"side A only, strength": [4], "side B only, strength": [1, 3]}),
    ],
)
def test_repeated_messages_have_strengths(options, names):
    network = ht.Network.from_edges([("a", "b")] * 3 + [("a", "c")], **options)
    sequences = ht.degree_sequences(network, strength=True)
    assert {s.name: s.to_array().tolist() for s in sequences if s.role == "strength"} == names


def test_negative_weights_need_a_rule_unless_they_are_correlations():
    weights = np.random.default_rng(1).normal(size=100 * 99 // 2)
    with pytest.raises(ht.InputError, match="--negative absolute"):
        ht.analyze(all_pairs(100, weights))
    asked = ht.analyze(all_pairs(100, weights), negative="absolute", methods="price")
    assumed = ht.analyze(all_pairs(100, weights / 10), methods="price")
    assert assumed.main.largest == pytest.approx(asked.main.largest / 10)
    assert "look like correlations" in " ".join(assumed.input.notes)


def test_hubs_are_ranked_by_the_side_that_decides_and_the_edges_are_let_go():
    edges = [(f"fan {at}", "star") for at in range(60)] + [("star", "idol"), ("fan 0", "idol")]
    network = ht.Network.from_edges(edges, directed=True)
    result, sources = ht.analyze(network, methods="price"), weakref.ref(network.sources)
    del network
    gc.collect()
    assert sources() is None
    assert result.hubs(2)["node", "in_degree"].rows() == [("star", 60), ("idol", 2)]
    assert result.hubs(1, by="out_degree")["node"].item() == "fan 0"
    with pytest.raises(ht.InputError, match="names no nodes"):
        ht.analyze([1, 2, 3], methods="price").hubs()


def test_the_command_takes_strength():
    arguments = ["analyze", "-", "--strength", "--json", "--replicates", "20"]
    result = CliRunner().invoke(main, arguments, input="u,v,weight\na,b,0.5\nb,c,2\n")
    assert json.loads(result.stdout)["about"] == "strength"
