import numpy as np
import pytest

import hubtail as ht
from tests.formats.tables import degrees, read_text


@pytest.mark.parametrize(
    "text",
    [
        "0 1 0\n1 0 1\n0 1 0",
        "0 0 0\n1 0 0\n0 1 0",
        "0.0;2,5;0.0\n2,5;0.0;1\n0.0;1;0.0",
        ",a,b,c\nb,1,0,1\na,0,1,0\nc,0,1,0",
        "name,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0",
        "a b c\na 0 1 0\nb 1 0 1\nc 0 1 0",
        "a,b,c\n0,1,0\n1,0,1\n0,1,0",
        "a,0,1,0\nb,1,0,1\nc,0,1,0",
        ",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0",
        "id,1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0",
        "0,1,2\n0,1,0\n1,0,1\n0,1,0",
        '"","X1","X2","a.b"\n"1",0,1,0\n"2",1,0,1\n"a b",0,1,0',
        ",a,b,c\na,-,1,\nb,1,NA,2\nc,,2,",
        ",a,b,c\na,FALSE,TRUE,FALSE\nb,TRUE,FALSE,TRUE\nc,FALSE,TRUE,FALSE",
        "Friendships\n\n,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0",
    ],
)
def test_adjacency(text):
    network = read_text(text)
    assert (network.reading.format, network.directed, network.n_edges) == ("adjacency", False, 2)
    assert degrees(network) == [1, 1, 2]


def test_direction_and_weights():
    network = read_text(",a,b,c\na,0,2,0\nb,0,0,0\nc,3,0,0")
    assert network.directed
    assert (network.sources.tolist(), network.targets.tolist()) == ([0, 2], [1, 0])
    assert network.weights.tolist() == [2, 3]


def test_the_first_row_of_a_symmetric_matrix_is_not_its_labels():
    assert degrees(read_text("0 2 3 4\n2 0 1 1\n3 1 0 5\n4 1 5 0")) == [3] * 4


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (",x,y,z\na,0,1,0\nb,1,0,4", {}),
        (",x,y,z\na,,x,\nb,x,,x", {}),
        ("0 1 0\n1 0 1", {"format": "incidence"}),
        (",1,2,3\n1,0,1,0\n2,1,0,1", {"bipartite": True}),
    ],
)
def test_incidence(text, options):
    network = read_text(text, **options)
    assert (network.sides.tolist(), degrees(network)) == ([0, 0, 1, 1, 1], [1, 1, 1, 1, 2])


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        (",a,b,c\na,0,1,0\nb,1,0,1", {}, "incidence.*cut short"),
        ("0 1 0 1\n1 0 1 1\n0 0 1 0", {}, "incidence.*cut short"),
        (",a,b,c\na,0,1,0\nb,1,0,1\nk,0,1,0", {}, "correct the labels"),
        (",a,b,c\na,0,NA,0\nb,1,0,1\nc,0,1,0", {}, "line 2.*'NA'"),
        (",x,y,Total\na,0,1,1\nb,1,0,1", {}, "total"),
        (",x,y,z\na,0,1,0\nb,1,0,1\nTotal,1,1,1", {}, "line 4.*total"),
        ("0 1 0\n1 0 1", {"format": "adjacency"}, "square"),
    ],
)
def test_refusals(text, options, says):
    with pytest.raises(ht.InputError, match=says):
        read_text(text, **options)


def test_a_matrix_that_takes_several_batches():
    matrix = np.random.default_rng(0).integers(0, 3, (300, 300))
    rows = [" ".join(map(str, row)) for row in matrix]
    network = read_text("\n".join(rows))
    found = np.zeros_like(matrix)
    found[network.sources, network.targets] = network.weights
    assert (found == matrix).all()
    rows[290] = rows[290][:-1] + "?"
    with pytest.raises(ht.InputError, match="line 291"):
        read_text("\n".join(rows))
