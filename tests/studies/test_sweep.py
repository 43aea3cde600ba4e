import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from click.testing import CliRunner

import hubtail as ht
from hubtail.cli import main
from hubtail.generate import barabasi_albert
from hubtail.networks.thresholds import levels
from hubtail.present import style
from hubtail.present.plots import kinds_of


def random_network(**options):
    rng = np.random.default_rng(1)
    weights = rng.integers(1, 10, 900)
    return ht.Network.from_edges(rng.integers(0, 40, (900, 2)), weights=weights, **options)


@pytest.fixture(scope="module")
def scores():
    """A grown network at scores of 700 and up, and random edges below."""
    rng, graph = np.random.default_rng(1), barabasi_albert(3000, 3, rng=1)
    edges = np.vstack([np.c_[graph.sources, graph.targets], rng.integers(0, 3000, (90_000, 2))])
    weights = np.r_[rng.integers(700, 1000, graph.n_edges), rng.integers(150, 400, 90_000)]
    return ht.Network.from_edges(edges, weights=weights)


@pytest.fixture(scope="module")
def expression():
    rng = np.random.default_rng(1)
    values = rng.normal(size=(450, 20)) + rng.normal(size=(450, 1)) * rng.normal(size=20) + 1000
    values[100:][rng.random((350, 20)) < 0.1] = np.nan
    return values


@pytest.mark.parametrize("options", [{}, {"directed": True}, {"bipartite": True}])
def test_each_level_is_the_network_at_that_threshold(options):
    network = random_network(**options)
    for level in levels(network, [9, 1, 4, 4.5]):
        heavy = ht.read(network, min_weight=level.threshold).node_table()
        assert level.nodes.table().equals(heavy)
        assert 2 * level.n_edges == heavy["degree"].sum()


def test_a_sweep_agrees_with_analyze_and_says_that_the_answer_depends(scores):
    result = ht.sweep(scores, thresholds=[700, 150, 1000])
    assert result.table["threshold"].to_list() == [150, 700, 1000]
    for row in result.table.head(2).iter_rows(named=True):
        alone = ht.analyze(scores, min_weight=row["threshold"], methods="tail-index", rng=1)
        assert (row["conclusion"], row["power_law"]) == (alone.conclusion, alone.power_law)
        assert row["exponent"] == (alone.exponent and alone.exponent.value)
    assert result.depends
    assert result.table.row(2, named=True)["reason"] == "No edge is this heavy."
    assert "no edges" in str(result)
    assert ht.sweep(scores, thresholds="500,700").depends is False


def test_chosen_thresholds_are_round_and_span_the_edges(scores):
    table = ht.sweep(scores).table
    assert 8 <= len(table) == table["n_edges"].n_unique()
    assert table["threshold"][0] <= 150
    assert table["n_edges"][-1] == pytest.approx(3000, rel=0.1)


@pytest.mark.parametrize("signed", [False, True])
def test_connectivities_match_the_whole_matrix(expression, signed):
    r = pd.DataFrame(expression.T).corr().to_numpy()
    similarity = (1 + r) / 2 if signed else abs(r)
    expected = [(similarity**power).sum(axis=1) - 1 for power in (1, 2.5, 6)]
    for source, workers in (expression, 1), (expression, 2), (r, 1):
        result = ht.sweep(source, powers=[6, 1, 2.5], signed=signed, workers=workers)
        np.testing.assert_allclose(result.connectivities, expected, rtol=1e-8)
    assert result.hubs(1, power=6)["node"].item() == np.argmax(expected[2])


def test_constant_genes_are_left_out_and_counted(expression):
    extra = np.array([[0.1] * 20, [0] * 20, [1, 2] + [np.nan] * 18])
    result = ht.sweep(np.vstack([extra, expression]), powers=3)
    assert result.input.dropped == {"constant genes": 2, "genes with under 3 values": 1}
    assert result.table.equals(ht.sweep(expression, powers=3).table)


def test_the_liver_table_is_wgcnas(data_dir):
    folder = data_dir / "expression"
    ours = ht.sweep(folder / "LiverMale3600.csv.gz", powers="wgcna")
    theirs = pl.read_csv(folder / "wgcna.csv").filter(type="unsigned").drop("type")
    np.testing.assert_allclose(ours.table[:, :7].to_numpy(), theirs.to_numpy(), rtol=1e-8)
    assert ours.power == 6


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (barabasi_albert(50, rng=1), {"thresholds": [1]}, "unweighted"),
        ([1, 2, 3], {}, "list of values"),
        (np.ones((9, 5)), {"powers": [1]}, "Only 0 of the 9 genes"),
        (np.eye(9), {"powers": [0, 1]}, "above 0"),
        (np.eye(9), {"powers": [1], "thresholds": [1]}, "not both"),
        (np.eye(9), {"powers": [1], "directed": True}, "no option"),
        (np.eye(9), {"signed": True}, "go with powers"),
        (np.eye(9), {"thresholds": "1,x"}, "must be a number"),
        (np.eye(9), {"thresholds": "0.3:0.9"}, "FIRST:LAST:STEP"),
        (np.eye(9), {"thresholds": "0:1:1e-300"}, "at most 200"),
        (np.eye(9), {"thresholds": []}, "at least one"),
    ],
)
def test_bad_input_is_refused(source, options, message):
    with pytest.raises(ht.HubtailError, match=message):
        ht.sweep(source, **options)


def test_every_picture_and_page_is_made(scores, expression, tmp_path):
    for result in ht.sweep(scores, thresholds=[150, 700, 2000]), ht.sweep(expression, powers="1:9"):
        for kind in kinds_of(result):
            assert result.plot(style.new_figure().add_subplot(), kind=kind).lines
        assert "hubtail's own" in result.methods_paragraph()
        assert "<table" in result._repr_html_()
    result.write_report(tmp_path / "sweep.html")
    assert "is no test" in (tmp_path / "sweep.html").read_text()


def test_the_command_prints_json(expression):
    text = pd.DataFrame(expression).add_prefix("s").to_csv()
    printed = CliRunner().invoke(main, ["sweep", "-", "--powers", "--json"], input=text).stdout
    assert [row["power"] for row in json.loads(printed)["table"]][-3:] == [16, 18, 20]


@pytest.mark.parametrize("across", [False, True])
def test_a_total_is_no_gene_and_no_sample(expression, across):
    genes = [f"g{row}" for row in range(len(expression))]
    samples = [f"mouse{column}" for column in range(expression.shape[1])]
    (samples if across else genes)[-1] = "Total"
    table = pl.DataFrame(expression, schema=samples).insert_column(0, pl.Series("gene", genes))
    with pytest.raises(ht.InputError, match="'Total' is a total"):
        ht.sweep(table, powers=3)
