import pytest

from hubtail.formats.graphs import words
from tests.formats.graph_files import edges, read, refused


def test_arcs_and_edges_together_make_a_directed_network():
    network = read("*Vertices 4\n*Arcs\n1 2\n*Edgeslist\n2 3 2\n4\n")
    assert (network.n_nodes, network.directed) == (4, True)
    assert edges(network) == [(0, 1), (1, 1), (1, 2), (2, 1)]


def test_weights_drawing_options_and_comments():
    text = '% note\n*vertices 3\n1 "*Arcs"\n*EDGES\n1 2 0,5 c Blue\n % 3 3\n2 3 l "a b"\n1 3\n'
    assert edges(read(text)) == [(0, 1, 0.5), (0, 2, 1), (1, 2, 1)]


def test_a_comma_that_may_group_thousands_is_not_guessed():
    text = "*Vertices 3\n*Edges\n1 2 1,500\n2 3 20\n"
    refused("decimal", text)
    assert edges(read(text, decimal=",")) == [(0, 1, 1.5), (1, 2, 20)]


def test_relations_by_section_and_by_line():
    text = '*Vertices 3\n*Arcs :1 "likes"\n1 2\n*Arcs :2 "fears"\n*Arcs\n2: 2 3\n1: 3 1\n7: 1 3\n'
    assert edges(read(text)) == [(0, 1, "likes"), (0, 2, "7"), (1, 2, "fears"), (2, 0, "likes")]
    assert not read(text, layer="none").layered


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [(":1", ":2", "12"), ("1: a", '2: "b"', "ab"), ('"a"', '"b"', "ab"), ("", "% note", "12")],
)
def test_each_matrix_is_a_relation(first, second, names):
    text = f"*Vertices 2\n*Matrix {first}\n0 1\n0 0\n*Matrix {second}\n0 0\n1 0\n"
    assert edges(read(text)) == [(0, 1, names[0]), (1, 0, names[1])]


def test_a_section_of_many_blocks(monkeypatch):
    monkeypatch.setattr(words, "BLOCK", 3)
    text = "A title\n*Vertices 3\n*Arcs 4\n1 2 5\n\n2 3\n3 1 2 [7]\n"
    assert edges(read(text + "1 3 4\n")) == [(0, 1, 5), (0, 2, 4), (1, 2, 1), (2, 0, 2)]
    refused("line 8: there is no node '4'", text + "1 4\n")
    refused("both node 0 and node 3", text + "0 1\n")


def test_times_become_layers_in_windows():
    text = "*Vertices 3\n1 a [1-*]\n*Edges\n1 2 1 [1, 3-4]\n2 3 [2-*]\n"
    assert edges(read(text)) == [(0, 1), (1, 2)]
    assert edges(read(text, window=1)) == [(0, 1, t) for t in "134"] + [(1, 2, t) for t in "234"]


def test_a_project_gives_its_one_network():
    text = "*Partition p\n*Vertices 3\n1\n1\n2\n*Network n\n*Vertices 3\n*Edges\n1 2\n*Vector v\n"
    assert edges(read(text + "*Vertices 3\n.1\n.2\n.3\n", ".paj")) == [(0, 1)]


def test_nodes_may_be_numbered_from_zero():
    assert edges(read("*Vertices 3\n0 a\n1 b\n2 c\n*Edges\n1 2\n")) == [(1, 2)]
    assert edges(read("*Vertices 3\n*Edges\n0 2\n")) == [(0, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3\n1 a\n2 b", "file ends first"),
        ("3\n*Edges\n1 2\n2", "line 4: expected two nodes"),
        ("3\n*Edges\n1 2 5\n1 3 5\n2 3", "line 5: expected as many fields"),
        ("3\n*Edges 5\n1 2\n", "declares 5 lines"),
        ("3\n*Edges\n1 2\n1 4\n", "line 4: there is no node '4'"),
        ("3\n1 a\n*Edges\n0 2\n", "no node '0'"),
        ("3\n*Edges\na b\n", "not its label"),
        ("3\n*Edges\n1 2 heavy\n", "weight"),
        ("3\n*Edges\n1 2 1 [1--2]\n", "expected times"),
        ("3\n1 a\n2 b\n1 2\n*Edges\n", "line 4: node '1' is listed twice"),
        ("2\n*Matrix\n0 1\n1\n", "needs 2 x 2"),
        ("2\n*Matrix\n0 1\n1 x\n", "line 4: expected a number"),
        ("2\n*Edges\n*Network b\n*Vertices 2\n", "second network"),
        ("2\n*Events\nAE 1 2\n", r"\*events is not"),
        ("2 3\n*Edges\n", "needs the number of nodes"),
        ("99999999999\n*Edges\n", "limit"),
    ],
)
def test_faults_are_named(text, message):
    refused(message, f"*Vertices {text}")


@pytest.mark.parametrize("section", ["*Arcslist", "*Edgeslist"])
def test_lists_ignore_the_sign_of_a_number(section):
    assert edges(read(f"*Vertices 3\n{section}\n1 -2 3\n-2 3\n")) == [(0, 1), (0, 2), (1, 2)]
