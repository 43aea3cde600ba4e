import json
from collections import Counter

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner

import hubtail as ht
from hubtail.cli import main


@pytest.mark.parametrize("directed", [False, True])
def test_the_node_table_matches_counting_by_hand(directed):
    rng = np.random.default_rng(1)
    edges = [(f"n{u}", f"n{v}") for u, v in rng.integers(0, 30, (300, 2))]
    weights = rng.random(300)
    network = ht.Network.from_edges(edges, directed=directed, weights=weights, nodes=["alone"])
    pairs = {edge if directed else tuple(sorted(edge)) for edge in edges if edge[0] != edge[1]}
    sent, received = Counter(), Counter()
    for (u, v), weight in zip(edges, weights, strict=True):
        if u != v:
            sent[u] += weight
            received[v] += weight
    table = network.node_table()
    assert len(table) == 31
    assert table["degree"].is_sorted(descending=True)
    for row in table.iter_rows(named=True):
        node = row["node"]
        assert row["degree"] == sum(node in pair for pair in pairs)
        assert row["strength"] == pytest.approx(sent[node] + received[node])
        if directed:
            assert row["in_degree"] == sum(node == v for _, v in pairs)
            assert row["out_strength"] == pytest.approx(sent[node])


def test_columns_appear_only_where_they_apply():
    def columns(edges=((1, 2), (2, 3), (4, 5)), **options):
        return ht.Network.from_edges(edges, **options).node_table().columns

    assert columns() == ["node", "degree"]
    assert columns([(1, 2), (2, 1)]) == ["node", "degree", "strength"]
    assert columns(directed=True) == ["node", "degree", "in_degree", "out_degree"]
    assert columns(bipartite=True) == ["node", "degree", "side"]
    assert columns(weights=[2, -3, 1]) == ["node", "degree"]


def test_correlations_count_by_their_absolute_values():
    network = ht.Network.from_edges([(1, 2), (1, 3), (2, 3)], weights=[0.5, -0.25, 0.1])
    assert network.node_table()["strength"].to_list() == [0.75, 0.6, 0.35]


def test_strengths_do_not_depend_on_the_order_of_the_edges():
    edges = [(0, 1), (0, 2), (0, 3), (4, 3), (4, 2), (4, 1)]
    table = ht.Network.from_edges(edges, weights=[0.1, 0.2, 0.3, 0.3, 0.2, 0.1]).node_table()
    assert table["strength"][:2].to_list() == [0.6, 0.6]


def degrees(*arguments):
    return CliRunner().invoke(main, ["degrees", *map(str, arguments)])


@pytest.fixture
def edges(tmp_path):
    path = tmp_path / "edges.csv"
    path.write_text("from,to,weight\n=1+1,[bold]b,1\n=1+1,007,2\n=1+1,@d,3\n007,@d,9\n")
    return path


def test_the_command_names_the_hubs(edges):
    assert "[bold]b" in degrees(edges, "--top", 9).stdout
    hubs = json.loads(degrees(edges, "--top", 2, "--by", "strength", "--json").stdout)["hubs"]
    assert [(hub["node"], hub["strength"]) for hub in hubs] == [("@d", 12), ("007", 11)]
    assert "no column 'in_degree'" in degrees(edges, "--top", 2, "--by", "in-degree").stderr


def test_saved_names_are_no_formulas(edges, tmp_path):
    assert degrees(edges, "--per-node", tmp_path / "nodes.csv").exit_code == 0
    assert set(pl.read_csv(tmp_path / "nodes.csv")["node"]) == {"'=1+1", "007", "'@d", "[bold]b"}


def test_the_input_is_not_overwritten(edges):
    before = edges.read_bytes()
    assert degrees(edges, "--per-node", edges).exit_code == 2
    assert edges.read_bytes() == before


def test_a_list_of_degrees_has_no_hubs(tmp_path):
    (tmp_path / "k.txt").write_text("1\n2\n3\n")
    assert "names no nodes" in degrees(tmp_path / "k.txt", "--top", 1).stderr
