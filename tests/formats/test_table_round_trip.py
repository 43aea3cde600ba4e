"""One random network, written in every tabular format, gives the same degree sequences."""

import csv
import gzip
import io

import pandas as pd
import polars as pl
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

import hubtail as ht
from tests.formats.tables import read_text, sequences

NAMES = [str, "{:03}".format, "gene {}".format, 'Zoë, "{}"; x'.format]


@st.composite
def networks(draw, bipartite=False):
    """Distinct weighted arcs in any order. The arc 0 -> 1 has no reverse, so direction shows."""
    directed, weighted = not bipartite and draw(st.booleans()), draw(st.booleans())
    pairs = draw(st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=40))
    pairs = {(u, v) for u, v in pairs if bipartite or u < v or (directed and u > v)}
    pairs = sorted((pairs | {(0, 1), (0, 2)}) - {(1, 0)})
    weights = [1, 2.5] + [draw(st.sampled_from([0.5, 1, 2.5, 7])) for _ in pairs[2:]]
    edges = [(*pair, w if weighted else 1) for pair, w in zip(pairs, weights, strict=True)]
    return draw(st.permutations(edges)), directed


def delimited(rows, delimiter=",", end="\n"):
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue()


def xlsx(rows):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    return file.getvalue()


def expected(edges, **options):
    pairs, weights = [edge[:2] for edge in edges], [edge[2] for edge in edges]
    return sequences(ht.Network.from_edges(pairs, weights=weights, **options))


@given(networks(), st.sampled_from(NAMES))
def test_one_mode(network, name):
    edges, directed = network
    rows = [(name(u), name(v), w) for u, v, w in edges]
    nodes = sorted({end for edge in edges for end in edge[:2]})
    kind, head = "Directed" if directed else "Undirected", ("source", "target", "weight")
    arcs = edges if directed else edges + [(v, u, w) for u, v, w in edges]
    cells = {(u, v): w for u, v, w in arcs}
    matrix = [[cells.get((u, v), 0) for v in nodes] for u in nodes]
    labelled = [[name(u), *row] for u, row in zip(nodes, matrix, strict=True)]
    frame = pl.DataFrame(rows, dict(zip(head, (str, str, float), strict=True)), orient="row")
    frame.write_parquet(parquet := io.BytesIO())
    snap = f"# {kind} graph\n# Nodes: {len(nodes)} Edges: {len(edges)}\n"
    konect = f"% {'asym' if directed else 'sym'} posweighted\n"
    gephi = [("Source", "Target", "Type", "Weight")]
    gephi += [(u, v, kind, str(w).replace(".", ",")) for u, v, w in rows]
    told = {"directed": True} if directed else {}
    readings = [
        read_text(snap + delimited(edges, "\t")),
        read_text(konect + delimited(edges, " ")),
        read_text(delimited(gephi, ";", "\r\n").encode("utf-16")),
        read_text(delimited([head[::-1], *(row[::-1] for row in rows)]), **told),
        read_text(gzip.compress(delimited(arcs, " ").encode()), format="edgelist", **told),
        read_text(delimited([("#node1", "node2", "combined_score"), *rows], "\t"), **told),
        read_text(xlsx([head, *rows]), **told),
        read_text(parquet.getvalue(), **told),
        read_text(delimited(matrix, " "), format="adjacency", **told),
        read_text(delimited([["", *map(name, nodes)], *labelled[::-1]]), **told),
        ht.read(frame, **told),
        ht.read(pd.DataFrame(rows, columns=head), **told),
    ]
    truth = expected(edges, directed=directed)
    assert [sequences(reading) == truth for reading in readings] == [True] * len(readings)


@given(networks(bipartite=True))
def test_two_modes(network):
    edges, _ = network
    first, second = (sorted({edge[end] for edge in edges}) for end in (0, 1))
    cells = {(u, v): w for u, v, w in edges}
    matrix = [["", *(f"bee {v}" for v in second)]]
    matrix += [[f"plant {u}", *(cells.get((u, v), 0) for v in second)] for u in first]
    for reading in (
        read_text("% bip posweighted\n" + delimited(edges, " ")),
        read_text(delimited([("plant", "bee", "weight"), *edges]), bipartite=True),
        read_text(delimited(matrix), format="incidence"),
    ):
        assert sequences(reading) == expected(edges, bipartite=True)


@given(networks(), st.randoms(use_true_random=False))
def test_layers(network, random):
    edges, directed = network
    layers = [0, 1] + [random.randrange(3) for _ in edges[2:]]
    rows = [(layer, *edge) for layer, edge in zip(layers, edges, strict=True)]
    timed = [(1704067200 + 86400 * layer + u, u, v) for layer, u, v, _ in rows]
    for reading in (
        read_text(delimited(rows, " "), format="multiplex", directed=directed),
        read_text(delimited([("layer", "from", "to", "w"), *rows]), directed=directed),
        read_text(delimited(timed, "\t"), format="contacts", window="1d", directed=directed),
    ):
        assert sequences(reading) == expected(edges, directed=directed, layers=layers)


def test_text_in_a_workbook_stays_text_and_numbers_keep_their_digits():
    rows = [("from", "to", "weight"), ("1.10", "1.1", 1e-12), ("1.1", "x", 0.1234567890123)]
    network = read_text(xlsx(rows))
    assert (network.n_nodes, network.weights.tolist()) == (3, [1e-12, 0.1234567890123])
