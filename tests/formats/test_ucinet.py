import pytest

from tests.formats.graph_files import edges, read, refused


@pytest.mark.parametrize(
    "text",
    [
        "DL N = 4 Data: 0 1 1 0 1 0\n0 0 1 0 0 0 0 0 0 0",
        "dl n 4, diagonal absent\ndata\n1,1,0\n1,0,0\n1,0,0\n0,0,0",
        "dl n=4 format=lowerhalf\ndata:\n0\n1 0\n1 0 0\n0 0 0 0",
        "dl n=4 format=lh diagonal=absent\ndata:\n1\n1 0\n0 0 0",
        "dl n=4 format=upperhalf diagonal absent\ndata:\n1 1 0\n0 0\n0",
        "dl n=4 format=lowerhalf labels embedded\ndata:\na b c d\na 0\nb 1 0\nc 1 0 0\nd 0 0 0 0",
        "dl n=4 labels embedded\ndata:\nd c b A\na 0 1 1 0\nb 0 0 0 1\nc 0 0 0 1\nd 0 0 0 0",
        "dl n=4 row labels embedded\ndata:\na . 1 1 0\nb 1 . 0 0\nc 1 0 . 0\nd 0 0 0 .",
        "dl n=4\nlabels:\nn, format, x, y\nformat = nodelist1\ndata:\n1 2 3\n2 1\n3 1\n4",
        "dl n=4 format=nodelist1b\ndata:\n2 2 3\n1 1\n1 1\n0",
        "dl n=4 format=edgelist1\ndata:\n1 2\n2 1\n1 3 1\n3 1 1\n3 4 0",
        'dl n=4 format=el1\nlabels embedded:\ndata:\nAl "B o"\nal Cy\n"b o" AL\ncy al',
        "dl format=nodelist1 labels embedded data:\na b c\nb a\nc a\nd",
        "dl n=4 format=nodelist1 labels embedded data:\na A b\nA a\nb a\nB",
    ],
)
def test_layouts_of_one_small_network(text):
    network = read(text)
    assert (network.n_nodes, network.directed, network.bipartite) == (4, False, False)
    assert sorted(map(sorted, edges(network))) == [[0, 1], [0, 2]]


@pytest.mark.parametrize("heading", ["a b\n", ""])
def test_stacked_matrices_with_embedded_labels(heading):
    text = f"dl n=2 nm=2 labels embedded\nmatrix labels:\nx y\ndata:\na b\na 0 1\nb 0 0\n{heading}"
    assert edges(read(text + "a 0 0\nb 2 0\n")) == [(0, 1, 1, "x"), (1, 0, 2, "y")]


def test_a_square_matrix_has_two_modes_if_labels_or_the_user_say_so():
    data = "data:\n0 1\n0 1\n"
    assert read(f"dl nr=2 nc=2\nrow labels:\na b\ncolumn labels:\nx y\n{data}").n_nodes == 4
    assert read(f"dl nr=2 nc=2\nrow labels:\na b\ncol labels:\na b\n{data}").n_nodes == 2
    refused("--one-mode", f"dl nr=2 nc=2\n{data}")
    assert read(f"dl nr=2 nc=2\n{data}", bipartite=True).n_nodes == 4
    assert read(f"dl nr=2 nc=2\n{data}", bipartite=False).n_nodes == 2


def test_missing_values_are_never_edges():
    text = "dl n=3 data:\n0 1 1E38\n0 0 NA\n0 0 0\n"
    refused("row 1, column 3 is missing", text, weight="none")
    assert edges(read(text, drop_invalid=True)) == [(0, 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n=2\nlabels:\na b", "expected 'DATA:'"),
        ("n=2 data:\n0 1\n1", "calls for 4 entries.*are 3"),
        ("n=100000000 data:\n0 1", "calls for"),
        ("n=99999999999 format=el1 data:\n1 2", "limit"),
        ("n=2 nm=999999 data:\n", "limit"),
        ("n=2 format=blockmatrix data:\n", "'blockmatrix' in the header"),
        ("n=2 format=el1 data:\n1 2\n1", "line 3: expected two nodes"),
        ("n=2 format=el1 data:\n1 2 5\n1 1 5\n2 1", "as many fields"),
        ("n=2 format=el1 data:\n1 3", "no node '3'"),
        ("n=2 format=el1 data:\na b", "LABELS EMBEDDED"),
        ("n=2 format=el1 labels embedded data:\na b\nb c", "there are 3 labels"),
        ("n=2 nm=2 format=el1 data:\n1 2\n", "declares 2 matrices"),
        ("n=2 format=nodelist1b data:\n2 1\n0", "a count"),
        ("nr=2 nc=3 format=lowerhalf data:\n", "square"),
        ("format=el1 data:\n1 2", "no size"),
    ],
)
def test_faults_are_named(text, message):
    refused(message, f"DL {text}")
