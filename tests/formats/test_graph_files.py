"""What holds for every graph format."""

import re

import igraph
import networkx as nx
import numpy as np
import pytest
import scipy.io
from hypothesis import given
from hypothesis import strategies as st

import hubtail as ht
from tests.formats.graph_files import read, refused
from verification.graph_writers import BINARY_WRITERS, WRITERS, draw


def sequences(network):
    # Matrices and gene sets have their own names for the sides.
    return {
        re.sub("rows|sets", "side A", re.sub("columns|genes", "side B", s.name)): (
            s.digest(),
            s.votes,
        )
        for s in ht.degree_sequences(network)
    }


def files(drawn, formats=WRITERS):
    for suffix, writers in formats.items():
        options = {"directed": drawn.directed, "layer": "interaction"} if suffix == ".sif" else {}
        for write in writers:
            if text := write(drawn):
                yield write.__name__, text, suffix, options


@given(st.integers(0, 2**32), st.booleans(), st.booleans(), st.booleans(), st.booleans())
def test_one_network_gives_the_same_sequences_in_every_format_and_order(
    seed, directed, weighted, bipartite, layered
):
    traits = {"directed": directed, "weighted": weighted, "bipartite": bipartite}
    drawn = draw(np.random.default_rng(seed), layered=layered, **traits)
    expected = sequences(drawn.network())
    for name, text, suffix, options in files(drawn, WRITERS | BINARY_WRITERS):
        needed = suffix if suffix in (".sif", ".gmt", ".graph", ".mat") else ""
        assert sequences(read(text, needed, **options)) == expected, name


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: ("\n\n" + text.replace("\n", " \t\n\n")).encode(),
        lambda text: text.strip().encode(),
        lambda text: (text if text[0] in "<{[" else text.replace(" ", "\xa0")).encode(),
    ],
    ids=["windows", "utf-16", "blank lines", "no last line end", "no-break spaces"],
)
@pytest.mark.parametrize("trait", ["directed", "weighted", "bipartite"])
def test_the_way_that_a_file_is_saved_changes_nothing(save, trait):
    drawn = draw(np.random.default_rng(1), **{trait: True})
    for name, text, suffix, options in files(drawn):
        assert sequences(read(save(text), suffix, **options)) == sequences(drawn.network()), name


@pytest.mark.parametrize("directed", [False, True])
def test_files_that_other_programs_wrote(tmp_path, directed):
    graph = nx.gnm_random_graph(30, 50, seed=2, directed=directed)
    for at, edge in enumerate(graph.edges.values()):
        edge["weight"] = at % 5 + 1 if at % 2 else at / 4 + 0.1
    other = igraph.Graph.from_networkx(graph)
    del other.vs["_nx_name"]
    path = str(tmp_path / "network.txt")

    def write_matrix():
        with (tmp_path / "network.txt").open("wb") as file:
            scipy.io.mmwrite(file, nx.to_scipy_sparse_array(graph))

    for write in (
        *(lambda w=w: w(graph, path) for w in (nx.write_gml, nx.write_graphml, nx.write_gexf)),
        *(lambda w=w: w(path) for w in (other.write_gml, other.write_graphml, other.write_pajek)),
        lambda: nx.write_pajek(graph, path),
        write_matrix,
    ):
        write()
        assert sequences(ht.read(path)) == sequences(graph)


def test_options_that_a_file_cannot_honour_are_refused():
    for _, text, suffix, _ in files(draw(np.random.default_rng(1))):
        for role in ("source", "weight", "layer", "time"):
            refused("size", text, suffix, **{role: "size"})
        refused("no times", text, suffix, window=5)
