import json
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

import hubtail as ht
from hubtail.analysis import findings


@pytest.fixture(scope="module")
def grown():
    return ht.generate.preferential_attachment(3000, rng=1)


@pytest.fixture(scope="module")
def analysis(grown):
    return ht.analyze(grown, rng=1, workers=1)


def test_a_directed_network_is_judged_by_its_heavier_side(analysis, grown):
    assert analysis.about == "in-degree"
    assert analysis.exponent is analysis.main.exponent
    assert analysis.exponent.low < 2.5 < analysis.exponent.high
    assert {s.name: s.conclusion for s in analysis.sequences}["out-degree"] == "thin-tailed"
    flipped = ht.Network(sources=grown.targets, targets=grown.sources, n_nodes=3000, directed=True)
    assert ht.analyze(flipped, methods="broido-clauset", rng=1).about == "out-degree"


def test_a_bipartite_network_is_judged_by_a_side_and_not_by_a_projection():
    rng = np.random.default_rng(1)
    plants = np.repeat(np.arange(2000), np.minimum(rng.zipf(2.5, 2000), 3000))
    edges = np.c_[plants, rng.integers(3000, size=plants.size)]
    result = ht.analyze(ht.Network.from_edges(edges, bipartite=True), methods="price", rng=1)
    assert (result.main.role, result.main.n) == ("side", 2000)
    assert result.exponent.low < 2.5 < result.exponent.high


def test_one_seed_gives_one_answer_for_any_workers(analysis, grown):
    assert ht.analyze(grown, rng=1, workers=3).to_dict() == analysis.to_dict()


def test_a_drawn_seed_is_reported_and_repeats_the_run():
    degrees = np.random.default_rng(1).zipf(2.5, 500)
    first = ht.analyze(degrees)
    assert ht.analyze(degrees, rng=first.seed).to_dict() == first.to_dict()


def test_each_method_can_be_repeated_alone_from_its_recorded_seed(analysis):
    main = analysis.main
    test = ht.fit(main.sample, max_alpha=6.5).goodness_of_fit(rng=main.goodness_of_fit.seed)
    assert test.pvalue == main.goodness_of_fit.pvalue
    assert ht.price_test(main.sample, rng=main.price.seed).to_dict() == main.price.to_dict()
    assert ht.tail_index(main.sample, rng=main.tail_index.seed).hill.xi == main.tail_index.hill.xi


def test_leaving_out_methods_changes_none_of_the_others(analysis, grown):
    alone = ht.analyze(grown, methods=["price"], rng=1)
    assert alone.main.price.to_dict() == analysis.main.price.to_dict()
    assert alone.category is alone.main.fit is alone.main.tail_index is None


def test_the_dictionary_is_strict_json_with_provenance(analysis):
    record = json.loads(json.dumps(analysis.to_dict(), allow_nan=False))
    assert record["schema_version"] == 2
    assert record["provenance"]["seed"] == 1
    assert record["sequences"][0]["fit"]["alpha"] == analysis.sequences[0].fit.alpha
    assert pickle.loads(pickle.dumps(analysis)).to_dict() == record


def test_equal_sequences_vote_twice_and_are_computed_once(monkeypatch):
    calls = []
    conclude = findings.conclude
    monkeypatch.setattr(findings, "conclude", lambda s, **k: calls.append(s) or conclude(s, **k))
    result = ht.analyze(nx.cycle_graph(60, nx.DiGraph), rng=1)
    assert (len(result.sequences), len(calls)) == (3, 2)


@pytest.mark.parametrize(
    ("graph", "conclusion", "category"),
    [
        (nx.random_regular_graph(4, 100, seed=1), "thin-tailed", "not-scale-free"),
        (nx.star_graph(200), "undetermined", None),
        (nx.balanced_tree(3, 5), "thin-tailed", None),
        (nx.path_graph(2), "undetermined", None),
        (nx.empty_graph(5), "undetermined", None),
    ],
)
def test_degenerate_graphs_get_a_sensible_answer(graph, conclusion, category):
    result = ht.analyze(graph, rng=1)
    assert (result.conclusion, result.category) == (conclusion, category)
    assert conclusion in str(result)
    assert "hubtail" in result.methods_paragraph()


def test_a_tree_has_no_vote_but_still_has_its_fit():
    result = ht.analyze(ht.generate.barabasi_albert(2000, 1, rng=1), rng=1)
    assert result.category is None
    assert "below 2" in result.main.no_vote_reason
    assert 2 < result.main.fit.alpha < 3.5


def test_every_kind_of_source_gives_the_same_evidence(tmp_path):
    graph = nx.barabasi_albert_graph(300, 2, seed=1)
    frame = nx.to_pandas_edgelist(graph)
    frame.to_csv(tmp_path / "edges.csv", index=False)
    degrees = [degree for _, degree in graph.degree]
    sources = [
        graph,
        nx.to_scipy_sparse_array(graph),
        frame,
        pl.DataFrame(frame.to_dict("list")),
        tmp_path / "edges.csv",
        degrees,
        pd.Series(degrees),
        ht.Sample(degrees),
    ]
    results = [ht.analyze(source, methods="broido-clauset", rng=1).main for source in sources]
    assert len({(s.n, s.fit.alpha, s.goodness_of_fit.pvalue) for s in results}) == 1


@pytest.mark.parametrize(
    "options",
    [
        {"methods": ["hill"]},
        {"methods": []},
        {"replicates": 0},
        {"workers": 0},
        {"sensitivity": 2},
        {"price_cutoff": "big"},
        {"directed": True},
        {"seed": 1},
        {"drop_invalid": "no"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(ht.OptionError):
        ht.analyze([1, 2, 3], **options)


def test_fractional_degrees_are_sent_to_the_fit():
    with pytest.raises(ht.InputError, match="hubtail fit"):
        ht.analyze([1.5, 2, 3])
