from io import StringIO

import numpy as np
import pytest
from click.testing import CliRunner

import hubtail as ht
from hubtail.cli import main

SCORES = "protein1 protein2 combined_score\nA B 700\nB A 700\nB C 699\nC B 699\nC D 900\nD C 900\n"


def test_a_threshold_keeps_edges_of_that_weight_and_every_node():
    network = ht.read(StringIO(SCORES), min_weight=900)
    assert (network.n_nodes, network.n_edges, network.directed) == (4, 1, False)
    assert network.reading.dropped["edges lighter than 900"] == 2
    assert ht.read(StringIO(SCORES), min_weight="700").weights.tolist() == [700, 900]


def test_a_network_in_memory_takes_a_threshold():
    network = ht.Network.from_edges([(1, 2), (2, 3)], weights=[2, 5], times=[7, 8], layers="ab")
    heavy = ht.read(network, min_weight=3)
    assert (heavy.times.tolist(), heavy.layers.tolist(), network.n_edges) == ([8], [1], 2)


def test_correlations_count_by_their_absolute_values():
    matrix = np.array([[1, -0.9, 0.1], [-0.9, 1, 0.6], [0.1, 0.6, 1]])
    assert ht.read(matrix).signed
    assert sorted(ht.read(matrix, min_weight=0.5).weights) == [0.6, 0.9, 1, 1, 1]
    assert sorted(ht.read(matrix, min_weight=0.5, negative="drop").weights) == [0.6, 1, 1, 1]


def test_other_negative_weights_are_light_unless_asked():
    network = ht.Network.from_edges([(1, 2), (2, 3), (3, 4)], weights=[-9, 5, 1])
    literal = ht.read(network, min_weight=3)
    assert literal.weights.tolist() == [5]
    assert "--negative absolute" in literal.reading.notes[-1]
    assert ht.read(network, min_weight=3, negative="absolute").weights.tolist() == [9, 5]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a b\nb c\n", {"min_weight": 1}, "is unweighted"),
        (SCORES, {"min_weight": 901}, "run from 699 to 900"),
        (SCORES, {"min_weight": float("nan")}, "must be a number"),
        (SCORES, {"negative": "keep"}, "'absolute' or 'drop'"),
        ("1\n2\n3\n", {"min_weight": 1}, "values, not a network"),
    ],
)
def test_a_threshold_that_cannot_apply_is_refused(text, options, message):
    with pytest.raises(ht.HubtailError, match=message):
        ht.read(StringIO(text), **options)


def test_the_commands_take_a_threshold():
    result = CliRunner().invoke(main, ["degrees", "-", "--min-weight", "700"], input=SCORES)
    assert "edges lighter than 700: 1" in result.stdout
