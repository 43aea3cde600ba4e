"""One random graph gives the same network in every container and format."""

import gzip
import io
import zipfile

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import hubtail as ht
from tests.formats.graph_files import read
from tests.formats.tables import sequences
from tests.formats.test_graph_files import files
from tests.formats.test_table_round_trip import xlsx
from verification.graph_writers import draw


def zipped(text):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("data/edges.csv", text)
    return file.getvalue()


def as_networkx(drawn, weight):
    graph = nx.DiGraph() if drawn.directed else nx.Graph()
    graph.add_nodes_from(range(drawn.n))
    graph.add_weighted_edges_from([edge[:3] for edge in drawn.edges], weight=weight)
    return graph


def containers(drawn, weight):
    """Each way to hold the graph, and the options for what that way cannot say."""
    graph = as_networkx(drawn, weight)
    frame = nx.to_pandas_edgelist(graph)
    text, columns = frame.to_csv(index=False), pl.DataFrame(frame.to_dict("list"))
    columns.write_parquet(parquet := io.BytesIO())
    listed = {"nodes": range(drawn.n), "directed": drawn.directed}
    yield "NetworkX", graph, {}
    yield "igraph", igraph.Graph.from_networkx(graph), {}
    yield "pandas", frame, listed
    yield "Polars", columns, listed
    stored = {
        "CSV": text.encode(),
        "gzip": gzip.compress(text.encode()),
        "zip": zipped(text),
        "Parquet": parquet.getvalue(),
        "workbook": xlsx([frame.columns, *frame.itertuples(index=False)]),
    }
    for name, data in stored.items():
        yield name, io.BytesIO(data), listed
    full = drawn.matrix(0)
    for matrix in [full] if drawn.directed else [full, np.triu(full), np.tril(full)]:
        # Only both triangles can show that a matrix is directed.
        is_hidden = drawn.directed and not np.tril(full, -1).any()
        told = {"directed": True} if is_hidden else {}
        labels = [f"node {at}" for at in range(drawn.n)]
        labelled = pd.DataFrame(matrix, index=labels, columns=labels)
        rows = "\n".join(" ".join(map(str, row)) for row in matrix)
        yield "SciPy", sparse.csr_array(matrix), told
        yield "labelled frame", labelled, told
        yield "labelled CSV", io.StringIO(labelled.to_csv()), told
        yield "array", matrix, told
        yield "shuffled frame", pd.DataFrame(matrix)[::-1], told
        yield "stacked", labelled.stack(), told
        yield "melted", io.StringIO(labelled.melt(ignore_index=False).to_csv()), told
        yield "bare matrix", io.StringIO(rows), told
        yield "DL", io.StringIO(f"dl n={drawn.n}\ndata:\n{rows}\n"), told
        yield "Pajek", io.StringIO(f"*Vertices {drawn.n}\n*Matrix\n{rows}\n"), told


@settings(max_examples=12)
@given(st.integers(0, 2**32), st.booleans(), st.booleans(), st.sampled_from(["weight", "score"]))
def test_one_graph_gives_the_same_sequences_everywhere(seed, directed, weighted, weight):
    drawn = draw(np.random.default_rng(seed), directed=directed, weighted=weighted)
    expected = sequences(drawn.network())
    for name, container, options in containers(drawn, weight):
        assert sequences(ht.read(container, **options)) == expected, name
    for name, text, suffix, options in files(drawn):
        assert sequences(read(text, suffix, **options)) == expected, name


def named_edges(network):
    ends = (network.node_names.gather(end).to_list() for end in (network.sources, network.targets))
    return sorted(zip(*ends, strict=True))


def written(write):
    graph = nx.DiGraph([("ant", "bee"), ("fly", "bee")])
    write(graph, file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "from,to\nant,bee\nfly,bee\n",
        ",ant,bee,fly\nant,0,1,0\nbee,0,0,0\nfly,0,1,0\n",
        ",bee,moth\nant,1,0\nfly,1,0\n",
        "% bip\nant bee\nfly bee\n",
        "ant pp bee\nfly pp bee\n",
        "dl n=3 format=edgelist1 labels embedded\ndata:\nant bee\nfly bee\n",
        "dl n=3\nlabels:\nant,bee,fly\ndata:\n0 1 0\n0 0 0\n0 1 0\n",
        '{"nodes": [{"name": "ant"}, {"name": "bee"}, {"name": "fly"}], "links": [[0, 1], [2, 1]]}',
        *map(written, (nx.write_gml, nx.write_graphml, nx.write_gexf)),
        *map(written, (nx.write_pajek, nx.write_adjlist)),
    ],
)
def test_nodes_keep_their_names(text):
    assert named_edges(read(text)) == [("ant", "bee"), ("fly", "bee")]


def test_names_of_objects_isolates_and_two_sides():
    graph = nx.Graph([(7, 3)])
    nx.set_node_attributes(graph, {7: "x", 3: "y"}, "label")
    assert named_edges(ht.read(graph)) == [(7, 3)]
    assert named_edges(ht.Network.from_edges([((0, 1), "b")])) == [("(0, 1)", "b")]
    assert read("# Nodes: 3 Edges: 1\n5 6\n").node_names.to_list() == ["5", "6", None]
    assert read("from,to\na,b\n", nodes=["c", "b", "a"]).node_names.to_list() == ["a", "b", "c"]
    both = read("% bip\n% 2 3 2\n1 1\n2 1\n")
    assert both.node_names.to_list() == ["1", "2", None, "1", None]
    assert both.sides.tolist() == [False, False, False, True, True]


def test_names_survive_many_batches():
    pairs = np.random.default_rng(0).integers(90_000, size=(300_000, 2))
    network = ht.read(pl.DataFrame(pairs, ["source", "target"]))
    assert (network.node_names.cast(int).to_numpy()[network.targets] == pairs[:, 1]).all()


def test_edges_keep_their_times():
    assert read("from,to,t\na,b,5\nb,c,2.5\n").times.tolist() == [5, 2.5]
    assert read("from,to,t\na,b,5\nb,c,2\n", time="none").times is None
    assert read("from,to,t\na,b,5\nb,c,2\n", window=10).times.tolist() == [5, 2]
    dates = read("from,to,date\na,b,2024-01-31\nb,c,\nc,d,01/02/2024\n").times
    assert np.datetime_as_string(dates, "D").tolist() == ["2024-01-31", "NaT", "NaT"]
    assert ht.read(nx.Graph([(1, 2, {"time": 4}), (2, 3, {"time": 9})])).times.tolist() == [4, 9]
    assert read("*Vertices 3\n*Edges\n1 2 1 [7-9,3]\n2 3 1 [4-*]\n").times.tolist() == [3, 4]
    assert ht.Network.from_edges([(1, 2)], times=[3]).times.tolist() == [3]


def test_a_refusal_carries_the_options_that_it_names():
    with pytest.raises(ht.InputError, match="--bipartite") as caught:
        read("user_id,film_id\n1,1\n1,2\n2,1\n")
    assert caught.value.options == ({"bipartite": True}, {"bipartite": False})
    assert "bipartite" not in caught.value.problem


def test_an_unknown_option_gets_the_nearest_name():
    with pytest.raises(ht.OptionError, match="'weight'"):
        read("a,b\n", wieght=3)
