"""Adjacency lists, and the formats that resemble them or tables but are not read."""

import igraph
import networkx as nx
import pytest

import hubtail as ht
from tests.formats.graph_files import read, refused
from tests.formats.tables import degrees, sequences


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n2 3\n4",
        "1\t2 3\n2\t1 3\n3\t1 2\n4",
        "# friends\n1: 2, 3\n2: 3\n4:",
        "a;b;c\nb;c;\nd;;",
        "New York: Los Angeles, Boston\nBoston: Los Angeles\nSan Jose:",
        '"New York" b c\nb c\nd',
        "http://a http://b http://c\nhttp://b http://c\nhttp://d",
    ],
)
def test_a_triangle_and_an_isolate(text):
    for network in (read(text, format="adjlist"), read(text, ".adjlist")):
        assert (degrees(network), network.directed) == ([0, 2, 2, 2], False)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("name", "delimiter"), [(str, " "), ("n,{}".format, " "), ("gene {}".format, "\t")]
)
def test_networkx_needs_no_options(tmp_path, directed, name, delimiter):
    graph = nx.relabel_nodes(nx.gnm_random_graph(30, 60, seed=2, directed=directed), name)
    graph.add_node(name(99))
    nx.write_adjlist(graph, path := tmp_path / "network.txt", delimiter=delimiter)
    assert sequences(ht.read(path)) == sequences(graph)
    refused("cut short", "".join(path.read_text().splitlines(keepends=True)[:-9]))


def test_names_that_networkx_ran_together_are_refused(tmp_path):
    nx.write_adjlist(nx.davis_southern_women_graph(), path := tmp_path / "network.txt")
    refused("hold spaces", path.read_text())


def test_senseless_lists():
    refused("--weight", "a b c", format="adjlist", weight=3)
    refused("line 2", "a,b\n ,c,d", format="adjlist")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_other_formats_are_named_and_refused(tmp_path):
    path, graph = tmp_path / "network.txt", nx.karate_club_graph()
    for write in (nx.write_multiline_adjlist, nx.write_graph6, nx.write_sparse6):
        write(graph, path)
        refused("does not read", path.read_text())
    for format in ("lgl", "dot", "leda"):
        igraph.Graph.Famous("Zachary").write(str(path), format)
        refused(f"(?i){format}, which", path.read_text())
    refused("GDF", "nodedef>name,label\n1,a\n2,b\nedgedef>node1,node2\n1,2\n")
    refused("Trivial", "1 a\n2 b\n#\n1 2\n")
    refused("Cytoscape", '"SUID","name","shared interaction"\n"9","a (pp) b","pp"\n')
