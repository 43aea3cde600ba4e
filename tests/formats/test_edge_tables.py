import networkx as nx
import numpy as np
import pytest

import hubtail as ht
from tests.formats.tables import degrees, read_text, refusal

PATH = [1, 1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3",
        "a,b\nb,c\n",
        "u v\nv w\n",
        "u v\n1 2\n2 3\n",
        "n1 n2\nn2 n3",
        "node1 node2\nnode2 node3",
        "BRCA1 BRCA2\nBRCA2 TP53",
        "root 1\n1 2",
        "10 20\n20 30",
        "1 100\n2 100",
        "007 7\n7 07",
        "NAN NA\nNA null",
        "a#1 b\nb c%",
        "New York\tLos Angeles\nBoston\tNew York",
        "New York,Los Angeles\nSan Jose,New York",
        '"Smith, J",Doe\nDoe,"Roe, ""R"""',
        '"two\nlines",b\nb,c',
        '"New York" Boston\nBoston "San Jose"',
        '5" nail\tb\nb\tc',
        "a, b\nb , c",
        "a\t\tb\nlonger\tb",
        "  1   2\n 10   2 \n",
        "a|b\nb|c",
        "a,b,\nb,c,\n,,\n",
        "a,b\n\n  \nb,c\n\n",
        "caf\u00e9,b\ncafe\u0301,c",
        "1,2\n２,3",
        "a b {}\nb c {}",
        "1.0,2\n2.0,3",
        "1.0e+00 2.0e+00\n1.0e+00 3.0e+00",
        "sep=;\nsource;target\na;b\nb;c",
        "SOURCE ,TARGET \na,b\nb,c",
        "source,target\nsource,a\na,target",
        "source,target\na,b\nsource,target\nb,c",
        "id,target,source\n1,a,b\n2,b,c",
        "node1,node2\nTP53,MDM2\nMDM2,ATM",
        "Official Symbol Interactor A\tOfficial Symbol Interactor B\nx\ty\ny\tz",
        "source_label,target_label,source_id,target_id\nx,x,1,2\nx,x,2,3",
        "#node1\tnode2\na\tb\nb\tc",
        "# my net\n% by me\na b\n# more\nb c",
        "1 2\n#3 4\n2 3",
        ",source,target\n0,a,b\n1,b,c",
        ",0,1\n0,5,6\n1,6,7\n2,6,7",
        '"from" "to"\n"1" "a" "b"\n"2" "b" "c"',
        "V1,V2\n1,2\n2,3",
        "0,1\na,b\nb,c",
        "0,1\n1,2",
        " source target\n0 5 6\n1 6 7",
        "boss\tworker\n1\ta\tb\n2\tb\tc",
        '"V1" "V2"\n"1" "Doe, J" "Roe, R"\n"2" "Roe, R" "Poe, E"',
        '"from","to"\n"NA","b"\n"b","c"',
        "#ID(s) interactor A\tID(s) interactor B\tAlias(es)\tHow\np:1\tp:2\t-\tx\np:2\tp:3\t-\tx",
        "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\t"
        "BioGRID ID Interactor A\tBioGRID ID Interactor B\n1\t-\t7\t11\t12\n2\t7\t-\t12\t13",
        "My network\n\nsource,target\na,b\nb,c",
        "My big network\n1 2\n2 3",
        "Exported,today\nBy,me\n\nfrom,to\na,b\nb,c",
        "a b likes\nb c hates",
    ],
)
def test_a_path_as_people_write_it(text):
    assert degrees(read_text(text)) == PATH


@pytest.mark.parametrize("text", ["1 2", "a b", "alice,bob\n", "1 2 0.5", "source,target\n1,2"])
def test_a_single_edge(text):
    assert degrees(read_text(text)) == [1, 1]


def ordinary_graphs():
    for n in (3, 4, 5, 8, 12, 30, 400):
        yield nx.path_graph(n)
        yield nx.cycle_graph(n)
        yield nx.star_graph(n)
        yield nx.barabasi_albert_graph(n, 1, seed=n)
        yield nx.barabasi_albert_graph(n, 2, seed=n)
        yield nx.random_labeled_tree(n, seed=n)


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("weighted", [False, True])
def test_ordinary_graphs_need_no_options(start, step, weighted):
    rng = np.random.default_rng(0)
    for graph in ordinary_graphs():
        rows = [[u + start, v + start][::step] for u, v in graph.edges]
        rows = [[*row, rng.integers(1, 10)] for row in rows] if weighted else rows
        network = read_text("".join(" ".join(map(str, row)) + "\n" for row in rows))
        assert degrees(network) == sorted(degree for _, degree in graph.degree)


@pytest.mark.parametrize(
    ("text", "options", "weights"),
    [
        ("1 2 0.5\n2 3 -2", {}, [0.5, -2]),
        ("a b 0,5\nb c 1,5", {}, [0.5, 1.5]),
        ("a;b;1.234,5\nb;c;7", {}, [1234.5, 7]),
        ('a,b,"1,234.5"\nb,c,7', {}, [1234.5, 7]),
        ("a\tb\t1,234\nb\tc\t7", {"decimal": ","}, [1.234, 7]),
        ("a\tb\t1,234\nb\tc\t7", {"decimal": "."}, [1234, 7]),
        ("1 2\t0.5\n2 3\t1", {}, [0.5, 1]),
        ("a b {'weight': 3}\nb c {'c': 'r, g', 'weight': np.float64(1.5)}", {}, [3, 1.5]),
        ("a b {'km': 3}\nb c {'km': 4}", {"weight": "km"}, [3, 4]),
        ("Weight (kg),to,from\n1,a,b\n2,b,c", {}, [1, 2]),
        ("from,to,km\na,b,1\nb,c,2", {"weight": "KM"}, [1, 2]),
        ("from,to,km\na,b,1\nb,c,2", {"weight": "3"}, [1, 2]),
        ("from,to,km\na,b,1\nb,c,2", {}, None),
        ("1 2 1\n2 3 1", {}, None),
        ("1 2 5\n2 3\n", {"weight": False}, None),
        ("1 2\n2 3 5\n1 2\n", {"weight": False}, None),
        ("1 2 5\n2 3 x", {"weight": False}, None),
        ("1 2 1348016679\n2 3 1348016680", {}, None),
        ("1 2 1999\n2 3 2004", {}, None),
        ("% sym positive\n1 2 3\n2 3 1", {}, None),
        ("% sym posweighted\n1 2 3\n2 3 1", {}, [3, 1]),
    ],
)
def test_weights(text, options, weights):
    network = read_text(text, **options)
    assert degrees(network) == PATH
    assert (network.weights if weights is None else network.weights.tolist()) == weights


@pytest.mark.parametrize(
    ("text", "options", "directed", "n_edges"),
    [
        ("1 2\n3 1\n2 3", {}, False, 3),
        ("1 2\n2 1\n2 3", {}, True, 3),
        ("1 2\n2 1\n2 3\n3 2\n3 3", {}, False, 3),
        ("1 2\n2 1\n2 3\n3 2", {"directed": True}, True, 4),
        ("1 2\n2 1\n2 3", {"directed": False}, False, 3),
        ("1 2 5\n2 1 6", {}, True, 2),
        ("1 2 0.3\n2 1 0.30000000000000004", {}, False, 1),
        ("# Directed graph\n1 2\n2 3", {}, True, 2),
        ("# Directed graph\n1 2\n2 1", {}, False, 1),
        ("# directed: false\n1 2\n2 1\n2 3", {}, False, 3),
        ("% asym unweighted\n1 2\n2 3", {}, True, 2),
        ("from,to,layer\na,b,x\nb,a,y", {}, False, 2),
        ("Source,Target,Type\na,b,Directed\nb,c,directed", {}, True, 2),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected", {}, True, 3),
        ("Source,Target,directed\na,b,TRUE\nb,c,TRUE", {}, True, 2),
    ],
)
def test_direction(text, options, directed, n_edges):
    network = read_text(text, **options)
    assert (network.directed, network.n_edges) == (directed, n_edges)
    word = "Directed" if directed else "Undirected"
    assert any(note.startswith(word) for note in network.reading.notes)


def contacts(n_times, step):
    rng = np.random.default_rng(1)
    times = np.sort(rng.integers(1, n_times + 1, 200)) * step
    return "".join(f"{t} {rng.integers(30)} {rng.integers(30)}\n" for t in times)


RING = "".join(f"{a} {b}\n" for a, b in zip("cdefghijklmn", "defghijklmnc", strict=True))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (contacts(3, 1), "--source"),
        (contacts(500, 20), "--source"),
        ("1240913019 5 6\n1240913039 6 7", "--source"),
        ("1 1 2 1\n1 2 3 1\n2 1 3 1", "--source"),
        ("a likes b\nb hates c\nc likes a", "--source"),
        ("0.5 1.2\n0.7 3.1", "--source"),
        ("1.5e+00 2.5e+00\n1.5e+00 3.5e+00", "--source"),
        ("action,user,item,time\n0,0,0,0\n1,0,1,6\n2,1,2,41", "numbers the rows.*--source"),
        ("1 -> 2\n2 -> 3", "arrow.*--source"),
        ("(1, 2)\n(2, 3)", "punctuation"),
        ("1 2;\n2 3;", "punctuation"),
        ("1: 2\n2: 3", "punctuation.*adjlist"),
        ("1 2 3 4\n2 3\n3 4\n", "--format adjlist"),
        ("9\n1 2\n2 3\n3 4\n", "do not count its 3 rows"),
        ("from,to\n1,2\n2,-", "line 3.*target"),
        ("from,to\na,b\nb,-", "line 3.*target.*--format edgelist"),
        ('"from","to"\n"a","b"\n"b",NA', "line 3.*target"),
        ("user_id,film_id\n1,1\n1,2", "--bipartite"),
        ("held heft\n" + RING, "--no-header"),
        ("5 4\n1 2\n2 3\n3 4\n1 5", "--header"),
        ("a b\n#c d\nb c", "line 2.*--no-comments"),
        ("#a,#b\n#b,#c", "--no-comments"),
        ("a\tb\t1,234\nb\tc\t7", "--decimal"),
        ("a;b;1.234\nb;c;7", "--decimal"),
        ("1 2\n2 3\n3", "line 3.*cut short"),
        ("a,b,x\nb,c,y\nc,d", "line 3.*cut short"),
        ("1 2\n2 3 4\n3 4\n", "line 2.*found 3.*--weight none"),
        ("1,2\n2,NA\n1,3\n", "line 2.*target"),
        ("from,to,weight\na,b,1\nb,c,heavy\n", "line 3.*'heavy'.*--weight none"),
        ("from,to,weight\na,b,1\nb,c,\n", "line 3.*--weight none"),
        ("from,to\n1,2\n1,3\n1,4\n1,5\nTotal,4", "line 6.*total"),
        ('a,"b\nb,c\nc,d"\ne,f', "line 1.*quotation"),
        ('a,b\nb,c\nc,"d\ne,f', "line 3.*quotation"),
        ("# Nodes: 5 Edges: 3\n0 1\n1 2\n", "cut short"),
        ("% sym unweighted\n% 3 4 4\n1 2\n2 3\n", "cut short"),
        ("# Nodes: 99999999999 Edges: 1\n0 1\n", "limit"),
        ("source,target\n", "no rows"),
        ("gene_a,gene_b\n", "no rows"),
        ("ant bee ?\nant fly 2\nbee fly 3\n", "line 1.*'\\?'"),
        ("# user\tfilm\n1\t1\n1\t2\n", "--bipartite"),
        ("from,to\nid,id\n1,2\n1,3\n1,4\n1,5", "line 2.*units"),
        ("from,to\n#DIV/0!,2\n1,3\n", "line 2.*source"),
        ("from,to\na,b\nb,#N/A\n", "line 3.*target"),
        ("# Nodes: 3 Edges: 2\n0\n1\n", "not two columns"),
        ("# only this\n", "no rows"),
        ("<!DOCTYPE html>\n<html lang='en'>", "web page"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "LFS"),
    ],
)
def test_refusals_name_the_cause(text, says):
    with pytest.raises(ht.InputError, match=says):
        read_text(text)


def test_the_named_options_settle_a_refusal():
    assert read_text(contacts(3, 1), format="multiplex").layer_names == ("1", "2", "3")
    assert read_text(contacts(500, 20), time=1).n_nodes == 30
    assert read_text(contacts(500, 20), source=2, target=3).weights is None
    assert read_text("held heft\n" + RING, header=True).n_nodes == 12
    assert read_text("held heft\n" + RING, header=False).n_nodes == 14
    assert read_text("user_id,film_id\n1,1\n1,2", bipartite=False).n_nodes == 2
    assert read_text("a b\n#c d\nb c", comments=True).n_nodes == 3
    assert read_text("#a,#b\n#b,#c", comments=False).n_nodes == 3
    assert read_text("a::b\nb::c", delimiter="::").n_nodes == 3


HUBS = [nx.barabasi_albert_graph(200, 2, seed=1), nx.DiGraph(nx.scale_free_graph(300, seed=2))]


@pytest.mark.parametrize("graph", HUBS)
@pytest.mark.parametrize(
    "first",
    [lambda at: at, lambda at: at // 3, lambda at: at // 100, lambda at: 9000 + at // 3 * 20],
)
def test_a_row_number_time_or_layer_is_not_taken_for_a_node(graph, first):
    text = "".join(f"{first(at)} {u} {v}\n" for at, (u, v) in enumerate(graph.edges))
    assert "--source" in refusal(text)
    assert degrees(read_text(text, source=2, target=3)) == degrees(ht.read(graph))


def test_a_relation_between_two_numbers_is_not_taken_for_a_node():
    assert "--source" in refusal("".join(f"{u} likes {v}\n" for u, v in HUBS[0].edges))


@pytest.mark.parametrize(
    ("top", "row"), [("200 396", "{} {}"), ("200 200 396", "{} {} 0.5"), ("0,1,2", "{},{},0.5")]
)
def test_numbers_above_the_edges_are_not_taken_for_one(top, row):
    text = "\n".join([top, *(row.format(*edge) for edge in HUBS[0].edges)])
    assert "--header" in refusal(text)
    network = read_text(text, header=True)
    assert (network.n_nodes, network.n_edges) == (200, 396)


def test_two_sides_that_are_each_numbered_from_one():
    cells = np.argwhere(np.random.default_rng(0).random((30, 50)) < 0.2) + 1
    text = "".join(f"{user} {film}\n" for user, film in cells)
    assert "--bipartite" in refusal(text)
    assert np.bincount(read_text(text, bipartite=True).sides).tolist() == [30, 50]
    loopless = read_text("".join(f"{u} {v}\n" for u, v in cells if u != v))
    assert any("--bipartite" in note for note in loopless.reading.notes)


def test_marks_for_a_missing_id():
    assert degrees(read_text("a,b\nb,c\nc,-", drop_invalid=True)) == PATH
    for network in (read_text("a,b\nb,-", format="edgelist"), read_text("a,b\nb,NA")):
        assert degrees(network) == PATH
        assert any("counts as a node" in note for note in network.reading.notes)


def test_invalid_rows_can_be_dropped_and_are_counted():
    network = read_text("from,to,w\na,b,1\nb,,2\nb,c,x\nb,c,3\nq,r,4,5\n", drop_invalid=True)
    assert degrees(network) == PATH
    assert sum(network.reading.dropped.values()) == 3


def test_ids_that_nearly_match_are_pointed_out():
    network = read_text("Anna,Boris\nANNA,Clara")
    assert network.n_nodes == 4
    assert any("'Anna' and 'ANNA'" in note for note in network.reading.notes)


def test_two_modes():
    network = read_text("user,film\n1,1\n1,2\n2,1", bipartite=True)
    assert (network.sides.tolist(), network.side_names) == ([0, 0, 1, 1], ("user", "film"))
    declared = read_text("% bip unweighted\n% 2 3 4\n1 1\n1 2")
    assert np.bincount(declared.sides).tolist() == [3, 4]


def test_declared_isolates():
    assert degrees(read_text("# Nodes: 5 Edges: 2\n0\t1\n1\t2\n")) == [0, 0, *PATH]
    assert degrees(read_text("# Undirected graph\n# Nodes: 2 Edges: 0\n# From\tTo\n")) == [0, 0]


@pytest.mark.parametrize(
    "table",
    [
        "a\nb\nc\nd\ne\n",
        "name\na\nb\nc\nd\ne\ne\n",
        "d\ne\n",
        "Label,Id\nAnt,a\nBee,b\nCat,c\nDog,d\nDog,e\n",
        "Schlüssel;Größe\na;1\nb;1\nc;2\nd;2\ne;3\n",
    ],
)
def test_node_table(table, tmp_path):
    (tmp_path / "nodes.csv").write_text(table, encoding="utf-8")
    assert degrees(read_text("a b\nb c", nodes=tmp_path / "nodes.csv")) == [0, 0, *PATH]


def test_node_table_with_sides_or_other_ids(tmp_path):
    (path := tmp_path / "nodes.csv").write_text("id,kind\na,p\nb,p\nx,q\ny,q\nz,q\n")
    assert np.bincount(read_text("a x\na y", nodes=path, bipartite=True).sides).tolist() == [2, 3]
    assert "which side" in refusal("a x\na y", nodes=list("abxy"), bipartite=True)
    assert "same ids" in refusal("1 2\n2 3", nodes=path)
    assert read_text("1 2\n2 3", nodes=range(1, 7)).n_nodes == 6


@pytest.mark.parametrize(
    ("times", "window", "names"),
    [
        ([5, 14, 15, 40], 10, ("5", "15", "35")),
        ([0, 0.1, 0.2, 0.3], "0.1", ("0", "0.1", "0.2", "0.3")),
        ([1704067200, 1704153599, 1704153600], "1d", ("2024-01-01", "2024-01-02")),
        ([1704067200000, 1704153600000], "day", ("2024-01-01", "2024-01-02")),
        (["2024-01-31", "2024/2/1", "2024-02-29 10:00"], "1mo", ("2024-01-01", "2024-02-01")),
        (["2024-01-02T01:00+02:00", "2024-01-01T10:00:00Z"], "1d", ()),
        (["2024-01-01T23:00-0130", "2024-01-01"], "1 day", ("2024-01-01", "2024-01-02")),
    ],
)
def test_windows(times, window, names):
    text = "from,to,time\n" + "".join(f"a,b{at},{time}\n" for at, time in enumerate(times))
    assert read_text(text, window=window).layer_names == names
    assert not read_text(text).layered


def test_windows_within_layers():
    network = read_text("from,to,layer,t\na,b,x,0\nb,c,x,5\nc,d,y,1", window=5)
    assert network.layer_names == ("x 0", "x 5", "y 0")


def test_windows_that_cannot_be_cut():
    assert "starts with the year" in refusal("from,to,date\na,b,01/02/2024", window="1d")
    assert "starts with the year" in refusal("from,to,date\na,b,01/02/03", window="1d")
    assert "unit" in refusal("from,to,date\na,b,2024-01-02", window=7)
    assert "--time" in refusal("a,b\nb,c", window=7)
    assert "positive" in refusal("from,to,t\na,b,1", window=0)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"source": 0}, "position from 1"),
        ({"source": 9}, "matches no columns.*'from', 'to'"),
        ({"source": 1, "target": "from"}, "two roles"),
        ({"format": "excel"}, "no format"),
        ({"directed": "yes"}, "True or False"),
        ({"delimiter": '"'}, "cannot be a delimiter"),
        ({"encoding": "rot13"}, "encoding"),
    ],
)
def test_senseless_options(options, says):
    with pytest.raises(ht.HubtailError, match=says):
        read_text("from,to\na,b", **options)


def test_a_huge_cell_is_only_a_name():
    assert read_text("1" * 100_000 + "x 2\n").n_nodes == 2


# Long files are read in bulk, by other code than short ones.
ROWS = [(f"n{at}", f"n{at // 3}") for at in range(1, 12_000)]


@pytest.mark.parametrize(
    "row",
    ["{} {}", " {}   {} ", "{}\t{}", "{} \t{}", "{}, {} ", '"{}","{}"', '"{}", "{}"', "{};{};"],
)
@pytest.mark.parametrize("oddity", [None, "", "# note", "header"])
def test_long_files(row, oddity):
    header = row.format("from", "to")
    lines = [header, *(row.format(*ends) for ends in ROWS)]
    lines[9000:9000] = [] if oddity is None else [header if oddity == "header" else oddity]
    network = read_text("\n".join(lines) + "\n")
    assert degrees(network) == sorted(degree for _, degree in nx.Graph(ROWS).degree)


def test_a_long_file_that_starts_like_compressed_data():
    assert read_text("".join(f"x^{u} x^{v}\n" for u, v in ROWS)).n_nodes == 12_000


def test_a_long_file_without_its_last_line_end_has_a_note():
    network = read_text("\n".join(map(" ".join, ROWS))[:-1])
    assert any("cut short" in note for note in network.reading.notes)


def test_a_long_file_with_decimal_commas():
    rows = [f"{u};{v};{at},5\n" for at, (u, v) in enumerate(ROWS)]
    assert read_text("".join(rows)).weights.tolist() == [at + 0.5 for at in range(len(ROWS))]
    assert read_text("".join(rows) + "a;b;1.234\n").weights[-1] == 1234


@pytest.mark.parametrize("separator", [" ", ","])
@pytest.mark.parametrize("fault", [["x"], ["x", "y", "1", "2"], ["x", "y", "z"], ["x", "y", "inf"]])
def test_a_fault_deep_in_a_long_file_has_its_line(separator, fault):
    rows = [[*ends, "1.5"] for ends in ROWS]
    rows[5], rows[8999] = [], fault
    assert "line 9002:" in refusal("#\n#\n" + "".join(separator.join(row) + "\n" for row in rows))


@pytest.mark.parametrize("space", ["\xa0", "\u202f", " \u200b", "\ufeff "])
def test_spaces_that_look_alike_do_not_split_a_node(space):
    network = read_text(f"from,to\nRome,New York\nOslo,New{space}York\n")
    assert (network.n_nodes, len(network.reading.notes)) == (3, 1)
