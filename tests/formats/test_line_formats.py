"""DIMACS, METIS and GMT."""

import networkx as nx
import pytest

from hubtail.formats.graphs import words
from tests.formats.graph_files import edges, read, refused


@pytest.mark.parametrize(
    "text",
    [
        "c note\nc\np edge 4 2\ne 1 2\ne 2 3\n",
        "p col  4\t2 \nn 1 5\nn 2 5\ne 1 2\nc note\ne\t2  3",
        "p edge 4 4\ne 1 2\ne 2 3\n",
        "p edge 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p edge 4 2\ne 0 1\ne 1 2\n",
        "p tw 4 2\n1 2\n2 3\n",
        "3\n4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
    ],
)
def test_dimacs_as_it_is_found(text):
    network = read(text, ".txt")
    assert (network.n_nodes, edges(network), network.directed) == (4, [(0, 1), (1, 2)], False)


def test_dimacs_problems_with_arcs():
    assert edges(read("p sp 3 2\na 2 1 7\na 2 3 1\n")) == [(1, 0, 7), (1, 2, 1)]
    flow = "p min 3 2\nn 1 4\na 1 2 0 4 2\na 2 3 0 5 1\n"
    assert (read(flow).directed, edges(read(flow))) == (True, [(0, 1), (1, 2)])
    assert edges(read(flow, weight="capacity")) == [(0, 1, 4), (1, 2, 5)]
    assignment = read("p asn 3 2\nn 1\na 1 2 7\na 1 3 1\n")
    assert assignment.sides.tolist() == [False, True, True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p edge 3 3\ne 1 2\n", "cut short"),
        ("p edge 3 1\ne 1 9\n", "3 are declared"),
        ("p edge 3 2\ne 1 2\ne 1\n", "line 3"),
        ("p sp 3 2\na 1 2 5\na 1 3\n", "only some"),
        ("p cnf 3 1\n1 -2 0\n", "clauses"),
        ("p edge 199000000 1\ne 1 2\n", "limit"),
        ("e 1 2\ne 2 3\ne 3 2000000000\n", "limit"),
    ],
)
def test_dimacs_faults(text, message):
    refused(message, text)


@pytest.mark.parametrize(
    "text",
    [
        "% note\n 5 2\n2\n%\n1 4\n\n2\n\n",
        "5 2 0\n2\n1 4\n\n2",
        "5 2 10 2\n7 7 2\n7 7 1 4\n7 7\n7 7 2\n7 7\n",
        "5 2 100\n9 2\n9 1 4\n9\n9 2\n9\n",
        "5 4 100\n2\n1 4\n\n2\n\n",
        "5 2 011\n7 2 1\n7 1 1 4 1\n7\n7 2 1\n7\n",
    ],
)
def test_metis_as_it_is_found(text):
    network = read(text, ".graph")
    assert (network.n_nodes, edges(network), network.directed) == (5, [(0, 1), (1, 3)], False)


def test_metis_is_told_from_other_numbers():
    assert read("3 3\n2 3\n1 3\n1 2\n", ".graph").reading.format == "metis"
    assert read("5 1\n1 2\n1 3\n2 3\n3 4\n", ".graph").reading.format == "edgelist"
    assert edges(read("4 3\n2 3 4\n1\n1\n1\n", ".txt")) == [(0, 1), (0, 2), (0, 3)]
    assert edges(read("4 3\n2 3\n4\n", ".graph")) == [(0, 1), (0, 2), (1, 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 4\n2 3 4\n1\n1 4\n", "cut short"),
        ("4 4\n2 3 4\n1\n", "cut short"),
        ("5 2\n2\n\n1 4\n\n2\n", "blank line"),
        ("2 1\n2\n1 2\n1\n", "has lines for 3"),
        ("3 2 1\n2 5\n1 5 3\n2 5\n", "line 3: expected pairs"),
        ("3 2\n2\n1 9\n2\n", "line 3: there is no node '9'"),
        ("199000000 2\n2 3\n1\n1\n", "limit"),
    ],
)
def test_metis_faults(text, message):
    refused(message, text, ".metis")


@pytest.mark.parametrize("suffix", [".graph", ".txt"])
def test_the_first_node_of_a_metis_file_may_be_a_hub(suffix):
    hub = " ".join(map(str, range(2, 20_002)))
    assert read(f"20001 20000\n{hub}\n" + "1\n" * 20_000, suffix).n_edges == 20_000


def test_files_of_many_blocks(monkeypatch):
    monkeypatch.setattr(words, "BLOCK", 5000)
    graph = nx.gnm_random_graph(6000, 9000, seed=1)
    rows = "".join(" ".join(str(v + 1) for v in graph[u]) + "\n%\n" for u in graph)
    lines = "".join(f"e {u + 1} {v + 1}\n" for u, v in graph.edges)
    assert edges(read(f"6000 9000\n{rows}")) == sorted(graph.edges)
    assert edges(read(f"c\np edge 6000 9000\n{lines}")) == sorted(graph.edges)
    refused("line 9003", f"c\np edge 6000 9000\n{lines}e 1\n")


def test_gene_sets_and_genes_are_apart_even_if_they_share_a_name():
    network = read("TP53\tits targets\tMDM2\tTP53\t\t\nnone\tna\nTP53\t\tMDM2\n", ".gmt")
    assert network.node_names.to_list() == ["TP53", "none", "TP53", "MDM2", "TP53"]
    assert (edges(network), network.side_names) == ([(0, 3), (0, 4), (2, 3)], ("sets", "genes"))


def test_gene_sets_from_enrichr_need_no_suffix():
    network = read("a b\t\tx,1.0\t\nc\t\tx,0.5\ty,1.0\t\nd\t\tx,1.0\ty,1.0\tz,1.0\t\n", ".txt")
    assert (network.node_names[3:].to_list(), edges(network)[1]) == ([*"xyz"], (1, 3, 0.5))


def test_a_title_or_a_header_is_no_gene_set():
    network = read("My sets\t\t\nname\tdescription\tgenes\na\t\tx\ty\n", ".gmt")
    assert network.node_names.to_list() == ["a", "x", "y"]


def test_gene_sets_without_tabs():
    refused("--delimiter", "a na x y\nb na x\n", ".gmt")
    assert read("a na x y\nb na x\n", ".gmt", delimiter="space").n_edges == 3
    refused("line 2: .* spaces", "a\tna\tx\nb na x\n", ".gmt")
