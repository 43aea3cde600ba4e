import numpy as np
import pytest
import scipy.io
from scipy import sparse

import hubtail as ht
from hubtail.formats.source import Source
from tests.formats.graph_files import edges, read, refused

BANNER = "%%MatrixMarket matrix "


@pytest.mark.parametrize("form", [np.asarray, sparse.coo_array])
@pytest.mark.parametrize("symmetry", ["general", "symmetric", "skew-symmetric", "hermitian"])
def test_every_symmetry_gives_the_cells_that_scipy_wrote(tmp_path, form, symmetry):
    lower = np.array([[0, 0, 0], [3 + 4j, 0, 0], [0, 2, 0]])
    upper = {"general": 0, "symmetric": lower.T, "skew-symmetric": -lower.T}
    matrix = lower + upper.get(symmetry, lower.T.conj())
    scipy.io.mmwrite(tmp_path / "a.mtx", form(matrix), symmetry=symmetry)
    network = ht.read(tmp_path / "a.mtx")
    assert (edges(network), network.directed) == ([(1, 0, 5), (2, 1, 2)], False)


def test_zeros_are_no_edges_and_fortran_exponents_are_numbers():
    network = read(BANNER + "coordinate real general\n3 3 3\n1 2 0\n2 3 1.5D+01\n  3\t1 -2\n")
    assert edges(network) == [(1, 2, 15), (2, 0, -2)]
    assert network.reading.dropped == {"entries of zero": 1}


def test_a_symmetric_matrix_read_as_directed_has_both_arcs():
    text = "%MatrixMarket MATRIX coordinate integer Symmetric\n2 2 2\n2 1 4\n1 1 3\n"
    assert edges(read(text, directed=True)) == [(0, 0, 3), (0, 1, 4), (1, 0, 4)]


def test_a_square_matrix_may_have_two_modes():
    rest = "2 2 2\n1 1\n1 2\n"
    banner = BANNER + "coordinate pattern general\n"
    assert edges(read(banner + rest, bipartite=True)) == [(0, 2), (0, 3)]
    assert edges(read(banner + "% kind: bipartite graph\n" + rest)) == [(0, 2), (0, 3)]


@pytest.mark.parametrize("size", ["4 2", "% note\n4 4 2"])
def test_without_a_banner_the_first_line_is_the_size(size):
    network = read(f"{size}\n2 1\n3 1\n", ".mtx")
    assert (network.n_nodes, edges(network)) == (4, [(1, 0), (2, 0)])


@pytest.mark.parametrize("text", ["9 3\n3 1\n", "9 1\n0 1\n"])
def test_an_edge_is_not_taken_for_the_size(text):
    refused("--format", text, ".mtx")


@pytest.mark.parametrize("text", ["2 1\n3 1\n", "from to\n2 1\n3 1\n", "% note\na,b\nb,c\n"])
def test_an_edge_list_may_have_the_suffix(text):
    network = read(text, ".mtx")
    assert (network.reading.format, network.n_nodes, network.n_edges) == ("edgelist", 3, 2)


@pytest.mark.parametrize("size", ["% 4 4 3", "%4 4 3", "% 3 4 4"])
@pytest.mark.parametrize(("field", "value"), [("pattern", ""), ("integer", " 2"), ("real", " 0.5")])
def test_the_size_line_may_be_a_comment(size, field, value):
    text = f"{BANNER}coordinate {field} symmetric\n% note\n{size}\n2 1{value}\n3 1{value}\n"
    network = read(f"{text}3 2{value}\n")
    assert (network.n_nodes, edges(network)) == (4, [(1, 0), (2, 0), (2, 1)])
    refused("cut short", text)


def test_a_size_line_that_a_comment_repeats_is_no_entry():
    refused("cut short", BANNER + "coordinate integer general\n% 3 3 2\n3 3 2\n1 2 5\n")


def test_a_file_of_many_blocks(monkeypatch):
    monkeypatch.setattr(Source, "blocks", lambda self, size: iter(self.text.splitlines(True)))
    text = BANNER + "coordinate real general\n% note\n3 3 4\n1 2 1\n2 3 2\n\n3  1 3\n"
    assert edges(read(text + "1 3 4")) == [(0, 1, 1), (0, 2, 4), (1, 2, 2), (2, 0, 3)]
    refused("line 8: there is no column '4'", text + "1 4 4\n")
    refused("line 8: expected 3 numbers", text + "1 3\n")
    refused("line 8: expected 3 numbers", text + "1 3 4 5\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("coordinate pattern general\n% note\n", "ends before the size"),
        ("coordinate pattern general\n3 3 2\n1 2\n", "declares 2 entries.*cut short"),
        ("coordinate pattern general\n3 3 1\n1 2\n2 3\n", "holds 2"),
        ("coordinate pattern general\n3 3\n1 2\n", "rows, columns and entries"),
        ("coordinate pattern general\n3 3 1\n0 2\n", "line 3: there is no row '0'"),
        ("coordinate pattern symmetric\n3 4 0\n", "must be square"),
        ("coordinate pattern general\n99999999999 3 0\n", "limit"),
        ("coordinate real general\n3 3 1\n1 2 x\n", "no number"),
        ("array real general\n100000000 100000000\n1\n", "cut short"),
        ("banded real general\n", "expected a banner"),
    ],
)
def test_faults_are_named(text, message):
    refused(message, BANNER + text)
