"""Inputs that look like one network and mean another. Each is read rightly, or gets a question."""

import io
from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

import hubtail as ht
from hubtail.formats import read_sample
from tests.formats.tables import degrees, read_text, refusal

GRAPH = nx.barabasi_albert_graph(30, 2, seed=1)
EDGES = list(GRAPH.edges)
DEGREES = sorted(degree for _, degree in GRAPH.degree)
MATRIX = nx.to_numpy_array(GRAPH, dtype=int)


def lines(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def suggestions(text, **options):
    with pytest.raises(ht.InputError) as caught:
        read_text(text, **options)
    return caught.value.options


@pytest.mark.parametrize("name", ["g{}".format, str])
@pytest.mark.parametrize(
    "header", ["", "Var1,Var2,value", "Var1,Var2,Freq", "from,to,linked", "level_0,level_1,0"]
)
@pytest.mark.parametrize("marks", [(0, 1), ("0.0", "0.7"), ("FALSE", "TRUE"), ("NA", 1), ("", 2)])
def test_a_melted_matrix(name, header, marks):
    for wanted in (lambda u, v: True, int.__ne__, int.__lt__, int.__ge__):
        pairs = [(u, v) for v, u in product(range(30), repeat=2) if wanted(u, v)]
        rows = [(name(u), name(v), marks[MATRIX[u, v]]) for u, v in pairs]
        network = read_text(f"{header}\n{lines(rows)}")
        assert (degrees(network), network.directed) == (DEGREES, False)


@pytest.mark.parametrize("labels", [range(30), range(130, 100, -1), [f"g{u}" for u in range(30)]])
def test_a_matrix_as_pandas_reshapes_it(labels):
    frame = pd.DataFrame(MATRIX, index=labels, columns=labels)
    shapes = [
        frame,
        frame.sort_index(),
        frame.sort_index(axis=1),
        frame.sample(frac=1, random_state=1),
        frame.astype(bool),
        frame.rename(columns=str).sample(frac=1, random_state=1),
        frame.reset_index(),
        frame.rename_axis("gene").reset_index(),
        pd.read_csv(io.StringIO(frame.to_csv())),
        frame.stack(),
        frame.unstack(),
        frame.stack().reset_index(),
        frame.where(np.triu(np.ones((30, 30), bool), 1)).stack(),
        frame.reset_index().melt("index"),
        frame.melt(ignore_index=False),
    ]
    for at, shape in enumerate(shapes):
        has_row_numbers = isinstance(shape.index, pd.RangeIndex) and at > 5 and at < 14
        for form in (shape, io.StringIO(shape.to_csv(index=not has_row_numbers))):
            network = ht.read(form)
            assert (degrees(network), network.directed) == (DEGREES, False), (at, type(form))
    assert degrees(read_text(frame.iloc[::-1, ::-1].to_csv(index=False))) == DEGREES
    assert ht.degree_sequences(frame.stack())[0].to_array().tolist() == DEGREES


@pytest.mark.parametrize("n", [40, 200, 3000])
def test_a_series_of_value_counts(n):
    graph = nx.barabasi_albert_graph(n, 2, seed=1)
    values = pd.Series(dict(graph.degree))
    edges = nx.to_pandas_edgelist(graph)
    counted = values.value_counts()
    for series in (
        counted,
        counted.sort_index(),
        values.rename("degree").value_counts(sort=False),
        values.to_frame("degree").groupby("degree").size(),
        # In these, the counts are the degrees.
        values,
        values.rename("count").sort_values(ascending=False),
        pd.concat([edges.source, edges.target]).value_counts(),
        pd.concat([edges.source, edges.target]).rename("node").value_counts(),
    ):
        assert ht.Sample(series).to_array().tolist() == sorted(values)
    assert ht.read(values.rename("degree").value_counts().to_frame()).n == n
    assert read_sample(counted.to_frame()).n == n
    with pytest.raises(ht.InputError, match="whole"):
        ht.Sample(values.value_counts(normalize=True))


def test_other_melted_matrices():
    cells = np.random.default_rng(0).poisson(0.3, (12, 20))
    rows = [(f"site {u}", f"bee {v}", cells[u, v]) for u, v in np.ndindex(cells.shape)]
    for header in ("site,species,abundance", "plot,taxon,seen"):
        network = read_text(f"{header}\n{lines(rows)}")
        assert (network.n_nodes, network.n_edges) == (32, np.count_nonzero(cells))
    for row, column in (("{}", "X{}"), ("sp {}", "sp.{}")):  # As R respells the names of columns.
        respelt = [(row.format(u), column.format(v), MATRIX[u, v]) for u, v in np.ndindex(30, 30)]
        assert degrees(read_text("id,variable,value\n" + lines(respelt))) == DEGREES
    spoilt = lines((u, v, MATRIX[u, v]) for u, v in np.ndindex(30, 30)) + "3,3,about 0\n"
    assert suggestions(spoilt) == ({"drop_invalid": True},)
    in_words = [(u, v, ("none", "friend")[MATRIX[u, v]]) for u, v in np.ndindex(30, 30)]
    assert "complete graph" in refusal("from,to,relation\n" + lines(in_words))
    # Each class was asked about its own pupils.
    classes = [(f"{c}{u}", f"{c}{v}", MATRIX[u, v]) for c in "abcd" for u, v in np.ndindex(30, 30)]
    assert degrees(read_text("ego,alter,friend\n" + lines(classes))) == sorted(DEGREES * 4)
    complete = nx.complete_graph(30)
    nx.set_edge_attributes(complete, {(u, v): MATRIX[u, v] for u, v in complete.edges}, "weight")
    assert degrees(ht.read(complete)) == DEGREES
    two = "a,b,km,trade\n" + lines((u, v, u + v, MATRIX[u, v]) for u, v in complete.edges)
    assert suggestions(two, source=1, target=2) == ({"weight": ...},)
    assert degrees(read_text(two, source=1, target=2, weight="trade")) == DEGREES


def test_a_dense_weighted_network_keeps_every_pair():
    similar = np.corrcoef(np.random.default_rng(0).normal(size=(20, 9)))
    rows = [(f"g{u}", f"g{v}", similar[u, v]) for u, v in zip(*np.triu_indices(20, 1), strict=True)]
    for header in ("", "gene1,gene2,correlation", "gene1,gene2,rho"):
        network = read_text(f"{header}\n{lines(rows)}")
        assert (network.n_edges, network.weighted) == (190, True)


@pytest.mark.parametrize("kinds", [(-1, 0), (0, 0, 0, -1), (-1, 0, 1, 2)])
@pytest.mark.parametrize(("delimiter", "more"), [("|", ()), ("\t", ()), ("|", ("bgp",))])
def test_a_zero_that_is_a_kind_of_link(kinds, delimiter, more):
    rows = [(*edge, kinds[at % len(kinds)], *more) for at, edge in enumerate(EDGES)]
    network = read_text("# source:topology|BGP\n" + lines(rows, delimiter))
    assert (degrees(network), network.weighted) == (DEGREES, False)


def test_zeros_among_few_of_the_pairs():
    some = [(*edge, at % 5) for at, edge in enumerate(EDGES)]
    assert degrees(read_text("from,to,rating\n" + lines(some))) == DEGREES
    sampled = [(*e, 1) for e in EDGES] + [(*e, 0) for e in list(nx.non_edges(GRAPH))[::6]]
    assert degrees(read_text("from,to,weight\n" + lines(sampled))) == DEGREES
    assert suggestions(lines(sampled)) == ({"weight": 3}, {"weight": "none"})
    assert degrees(read_text(lines(sampled), weight=3)) == DEGREES


@pytest.mark.parametrize("shape", [(40, 400), (400, 40), (200, 300)])
@pytest.mark.parametrize("start", [0, 1])
def test_sides_that_are_numbered_apart(shape, start):
    rng = np.random.default_rng(start)
    chances = np.outer(*(rng.pareto(2, size) + 0.2 for size in shape))
    cells = np.argwhere(rng.random(shape) < 900 * chances / chances.sum()) + start
    rated = [(*cell, rng.integers(1, 6), 10**9 + at) for at, cell in enumerate(cells)]
    lists = [[user, *cells[cells[:, 0] == user, 1]] for user in np.unique(cells[:, 0])]
    for text, options in [
        (lines(cells, "\t"), {}),
        (lines(rated, " "), {}),
        ("source,target\n" + lines(cells), {}),
        ("user,item,rating,when\n" + lines(rated), {"source": "user", "target": "item"}),
        (lines(lists, " "), {"format": "adjlist"}),
    ]:
        assert {"bipartite": True} in suggestions(text, **options)
        sides = read_text(text, bipartite=True, **options).sides
        assert np.bincount(sides).tolist() == [np.unique(side).size for side in cells.T]


@pytest.mark.parametrize("text", ["Knoten Nachbarn\n1 2 3\n2 3\n", "node,neighbors\na,b,c\nb,c\n"])
def test_the_header_of_an_adjacency_list(text):
    assert degrees(read_text(text, format="adjlist")) == [2, 2, 2]


def test_a_user_without_items_stays_a_user():
    network = read_text("1 1 2\n2\n3 2\n", format="adjlist", bipartite=True)
    assert np.bincount(network.sides).tolist() == [3, 2]


@pytest.mark.parametrize(
    "header",
    [
        "citing,cited",
        "Citing Paper,Cited Paper",
        "citing_doi,cited_doi",
        "CITING,CITED",
        "paper_id,reference_id",
        "patent_id,citation_id",
        "follower,followee",
        "followerId,followedId",
        "user,follows",
        "sender,recipient",
        "Sender ID,Receiver ID",
        "TF,Target gene",
        "predator,prey",
        "lender,borrower",
        "package,dependency",
    ],
)
@pytest.mark.parametrize("name", [str, "n{}".format])
def test_a_header_that_names_a_direction(header, name):
    rows = [(name(v), name(u)) for u, v in EDGES]
    backwards = lines([header.split(",")[::-1], *(row[::-1] for row in rows)])
    for text in (f"{header}\n{lines(rows)}", backwards):
        network = read_text(text)
        assert (network.directed, network.n_edges) == (True, len(EDGES))
        assert np.bincount(network.sources).max() == 2
    assert not read_text(text, directed=False).directed


@pytest.mark.parametrize(
    "header",
    [
        "#ID(s) interactor A\tID(s) interactor B",
        "Official Symbol Interactor A\tOfficial Symbol Interactor B",
        "OFFICIAL_SYMBOL_A\tOFFICIAL_SYMBOL_B",
        "protein1\tprotein2",
        "GeneA\tGeneB",
        "Bait\tPrey",
    ],
)
def test_a_few_reversed_pairs_do_not_direct_interactions(header):
    rows = [(f"P{u}", f"P{v}") for u, v in EDGES + [edge[::-1] for edge in EDGES[:3]]]
    network = read_text(header + "\n" + lines(rows, "\t"))
    assert (degrees(network), network.directed) == (DEGREES, False)
    assert read_text(header + "\n" + lines(rows, "\t"), directed=True).directed


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("user,film", "x{}".format),
        ("Kunde,Ware", "K{}".format),
        ("from_url,to_url", lambda at: f"{chr(97 + at % 26) * (1 + at // 26)}.html"),
        ("who,whom", lambda at: f"{chr(97 + at % 26) * (1 + at // 26)}@example.org"),
        ("airline,hub", lambda at: chr(65 + at % 26) * (2 + at // 26)),
        ("author,paper", lambda at: chr(97 + at % 26) * (2 + at // 26)),
        ("boss,worker", lambda at: "A" + chr(97 + at % 26) * (2 + at // 26)),
    ],
)
def test_a_plain_header_is_no_edge(header, name):
    assert degrees(read_text(f"{header}\n" + lines(map(name, edge) for edge in EDGES))) == DEGREES


@pytest.mark.parametrize("name", [str, "n{}".format])
@pytest.mark.parametrize(("odd", "usual"), [("  ", "\t"), (" ", ","), ("\t", ";"), (",", "\t")])
@pytest.mark.parametrize("at", [0, 9])
def test_a_row_with_another_delimiter_is_no_title(name, odd, usual, at):
    rows = [usual.join(map(name, edge)) for edge in EDGES]
    rows[at] = rows[at].replace(usual, odd)
    assert degrees(read_text("\n".join(rows))) == DEGREES
    assert degrees(read_text("My network\n" + "\n".join(rows))) == DEGREES


def test_a_title_with_a_number_is_no_edge():
    assert degrees(read_text("Table 1\n" + lines(EDGES))) == DEGREES
    assert {"header": True} in suggestions("Table 1\n" + lines(EDGES, " "))


def test_a_column_of_numbered_rows_is_no_hub():
    rows = [[100 + at, *row] for at, row in enumerate(MATRIX)]
    assert degrees(read_text(lines(rows))) == DEGREES
    header = [["user_id", *(f"film {at}" for at in range(30))]]
    assert degrees(read_text(lines(header + rows))) == sorted(DEGREES * 2)


def test_a_cross_table_of_sources_and_targets():
    table = pd.crosstab(*np.array(EDGES).T)
    assert {"format": "adjacency"} in suggestions(table.rename_axis(None).to_csv())
    assert degrees(ht.read(table, format="adjacency")) == DEGREES


def test_a_first_edge_that_lacks_an_end_is_no_title():
    assert "line 1" in refusal("a,\na,b\nb,c\n")


@pytest.mark.parametrize("top", ["30", "56", "30\n56", "30 56"])
def test_counts_above_the_edges(top):
    rows = [(*edge, 0.5) for edge in EDGES]
    assert degrees(read_text(f"{top}\n{lines(rows, ' ')}")) == DEGREES
    if "56" in top:
        assert "cut short" in refusal(f"{top}\n{lines(rows[:-9], ' ')}")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Id,Label", "{0},name{0}"),
        ("Id,Label", "{0},{0}"),
        ("Id,Label,modularity_class", "n{0},name{0},{1}"),
        ("Id,Label,timeset,betweenness,closeness,pagerank,eccentricity", "{0},n{0},,0,0.{0},0,{1}"),
        ("name,group", "n{0},g{1}"),
        ("id,group", "{0},{1}"),
        ("name,age,smoker,children", "n{0},2{0},0,{1}"),
        ("gene,description", "G{0},does thing {0}"),
        ("name,height", "n{0},1{0}"),
        ("", "{0},name{0}"),
        ("", "n{0},kind{1}"),
    ],
)
def test_a_table_of_nodes_gets_no_verdict(header, row):
    refusal("\n".join([header, *(row.format(at, at % 3) for at in range(40))]))


@pytest.mark.parametrize("header", ["id,group", "gene,pathway_colour"])
def test_nor_does_one_that_repeats_a_node(header):
    rows = [(f"n{at}", f"kind{at % 3}") for at in [*range(40), 5]]
    assert "nearly every id" in refusal(f"{header}\n{lines(rows)}")


@pytest.mark.parametrize("header", ["", "id,parent", "child,parent", "source,target"])
def test_a_tree_is_no_table_of_nodes(header):
    rows = [(f"n{at}", f"n{at // 3}") for at in range(1, 40)]
    assert read_text(f"{header}\n{lines(rows)}").n_edges == 39


LONG_IDS = np.random.default_rng(0).integers(10**18, 2 * 10**18, 30).tolist()


@pytest.mark.parametrize(
    "write",
    [
        "{:.5E}".format,
        "{:.2E}".format,
        lambda n: f"{n:.5E}".replace(".", ","),
        lambda n: f"{n // 10**11:g}",
        lambda n: f"{n // 10**4}0000",
        lambda n: repr(float(n)),
        lambda n: f"{float(n):.1f}",
        lambda n: f"{n:.5E}" if n % 3 else n % 1000,
    ],
)
def test_rounded_ids_are_refused(write):
    rows = [(write(LONG_IDS[u]), write(LONG_IDS[v])) for u, v in EDGES]
    for header in ("source;target\n", ""):
        assert "rounded" in refusal(header + lines(rows, ";"))


def test_long_ids_that_are_whole_are_read():
    rows = [(LONG_IDS[u], LONG_IDS[v]) for u, v in EDGES]
    frame = pl.DataFrame(rows, ["source", "target"], orient="row")
    assert degrees(ht.read(frame)) == degrees(read_text(lines(rows))) == DEGREES
    for rounded in (frame.cast(pl.Float64), frame.select(pl.all() // 10**9).cast(pl.Float32)):
        with pytest.raises(ht.InputError, match="rounded"):
            ht.read(rounded)


def test_an_id_that_r_wrote_in_two_ways(tmp_path):
    path = [(at, at + 1) for at in range(99_000, 100_500)]
    text = "from,to\n" + lines(path).replace("100000,", "1e+05,")
    assert read_text(text).n_nodes == 1501
    (tmp_path / "nodes.csv").write_text(
        "id\n" + lines(zip(range(99_000, 100_502))).replace("100000", "1e+05")
    )
    assert read_text(text, nodes=tmp_path / "nodes.csv").n_nodes == 1502


@pytest.mark.parametrize("decimals", [3, 6, 12])
def test_a_matrix_that_is_symmetric_but_for_rounding(decimals):
    rng = np.random.default_rng(0)
    exact = np.corrcoef(rng.normal(size=(80, 20)))
    matrix = (exact + rng.normal(0, 3e-8, exact.shape)).astype(np.float32).round(decimals)
    frame = pd.DataFrame(matrix)
    for form in (matrix, frame, frame.stack(), io.StringIO(frame.to_csv())):
        assert not ht.read(form).directed
    assert ht.read(exact + rng.normal(0, 0.01, exact.shape)).directed


@pytest.mark.parametrize("corner", [["", ""], ["id", "name"], ["", "", ""]])
@pytest.mark.parametrize("named_by", [0, 1])
def test_a_matrix_with_several_columns_of_labels(corner, named_by):
    labels = [[at + 1, f"species {at}", f"family {at % 3}"][: len(corner)] for at in range(30)]
    rows = [[*corner, *(label[named_by] for label in labels)]]
    rows += [[*label, *row] for label, row in zip(labels, MATRIX, strict=True)]
    assert degrees(read_text(lines(rows, "\t"))) == DEGREES


def test_matrices_one_above_another():
    stack = np.array([MATRIX, np.eye(30, k=1, dtype=int) + np.eye(30, k=-1, dtype=int)])
    labels = [f"g{at}" for at in range(30)]
    texts = [pd.DataFrame(matrix, labels, labels).to_csv() for matrix in stack]
    for network in (
        ht.read(stack),
        ht.read(np.moveaxis(stack, 0, 2)),
        read_text("\n".join(texts)),
        read_text(lines(np.vstack(stack)), format="adjacency"),
    ):
        assert (network.n_nodes, np.bincount(network.layers).tolist()) == (30, [56, 29])


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_arrays():
    edges = np.array(EDGES)
    for array in (
        *(MATRIX.astype(kind) for kind in (bool, np.uint8, np.float16, complex, ">f8")),
        np.asmatrix(MATRIX),
        np.ma.masked_equal(MATRIX - 1, -1) + 1,
        np.where(np.eye(30), np.nan, MATRIX),
        edges,
        edges.astype(float),
        edges.astype(str),
        edges.astype(object),
        np.column_stack([edges, np.linspace(1, 2, len(edges))]),
    ):
        assert degrees(ht.read(array)) == DEGREES
        assert ht.degree_sequences(array)[0].to_array().tolist() == DEGREES
    assert ht.read(MATRIX[:9]).bipartite
    assert ht.degree_sequences(np.array(DEGREES)[:, None])[0].to_array().tolist() == DEGREES
    for array in (edges.T, np.random.default_rng(0).random((40, 9)), np.zeros((2, 3, 4))):
        with pytest.raises(ht.InputError):
            ht.read(array)


def test_the_nodes_of_a_grid():
    grid = nx.grid_2d_graph(3, 4)
    for delimiter, data in product(" ,\t", (True, False)):
        text = "\n".join(nx.generate_edgelist(grid, delimiter, data))
        assert degrees(read_text(text)) == sorted(degree for _, degree in grid.degree)


def test_the_column_after_a_far_target_is_no_weight():
    rows = [("X", 4, f"A{u}", u + 100, f"A{v}", v + 100, "") for u, v in EDGES]
    network = read_text(lines(rows), source=3, target=5)
    assert (degrees(network), network.weighted) == (DEGREES, False)


def test_short_lists_that_are_not_what_they_spell():
    assert {"format": "histogram"} in suggestions("0,6\n5,1\n6,2\n7,5\n")
    assert "--column" in refusal("1 3\n2 1\n3 2\n4 1\n5 1\n", read_sample)


NEIGHBOURS = lines(([node, *GRAPH[node]] for node in GRAPH), " ")
NAMES = [f"van {at}" if at % 2 else f"n{at}" for at in range(30)]


@pytest.mark.parametrize(
    "text",
    [
        NEIGHBOURS,
        lines([("v", node) for node in GRAPH] + [("e", *edge) for edge in EDGES], " "),
        lines(((NAMES[u], NAMES[v]) for u, v in EDGES), " "),
        lines(([*edge, 0.5, 7][: 2 + at % 3] for at, edge in enumerate(EDGES)), " "),
        lines(([node, *(f"{other}:0.5" for other in GRAPH[node])] for node in GRAPH), " "),
        "from,to,weight\n" + lines((*edge, "" if at else 1) for at, edge in enumerate(EDGES)),
        "from,to,weight\n"
        + lines((*edge, "high" if at > 5 else 1) for at, edge in enumerate(EDGES * 9)),
        "from,to,weight\n"
        + lines((*edge, "high" if at > 300 else 1) for at, edge in enumerate(EDGES * 20)),
    ],
    ids=range(8),
)
def test_no_advice_leads_to_another_network(text):
    try:
        outcomes = [read_text(text)]
    except ht.InputError as error:
        outcomes = []
        for options in [*error.options, {"drop_invalid": True}, {"format": "adjlist"}]:
            if ... not in options.values():
                try:
                    outcomes.append(read_text(text, **options))
                except ht.InputError:
                    continue
    assert all(degrees(network) == DEGREES for network in outcomes)
