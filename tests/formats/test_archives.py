"""Members of archives, and Netzschleuder's downloads."""

import pytest

from tests.formats.graph_files import edges, read, refused
from tests.formats.test_source import archive

FILES = {
    "a/x.csv": b"from,to\n1,2\n",
    "b/x.csv": b"from,to\n1,2\n2,3\n",
    "b/y.sif": b"u to v w z\n",
}


@pytest.mark.parametrize("kind", ["zip", "gz"])
def test_a_member_is_named_by_the_end_of_its_path(kind):
    data = archive(kind, FILES)
    refused("a/x.csv, b/x.csv, b/y.sif.*--member", data)
    for member, n_edges in (("a/x.csv", 1), ("b\\x.csv", 2), ("Y.sif", 3)):
        assert read(data, member=member).n_edges == n_edges
    refused("several files", data, member="x.csv")
    refused("no file 'z.csv'", data, member="z.csv")
    refused("no archive", FILES["a/x.csv"], member="x.csv")


def test_citations_are_data():
    assert (
        read(archive("zip", {"citation.csv": FILES["b/x.csv"], "CITATION.cff": b"a"})).n_edges == 2
    )


def download(description="", listed="0,2,5\n1,2,1\n", folder=""):
    files = {
        "edges.csv": f"# source, target, weight\n{listed}",
        "nodes.csv": '# index, name, _pos\n0,a\\"b,"[1, 2]"\n1,"c, \\"d\\"",\n2,e\\\\,\n3,NA,\n',
        "gprops.csv": f'# prop_name, value\ndescription,"{description}"\n',
    }
    return archive("zip", {folder + name: text.encode() for name, text in files.items()})


@pytest.mark.parametrize("options", [{}, {"member": "edges.csv"}])
def test_netzschleuder_names_and_isolates(options):
    network = read(download(folder="toy/"), **options)
    assert network.node_names.to_list() == ['a"b', 'c, "d"', "e\\", "NA"]
    assert (edges(network), network.directed) == ([(0, 2, 5), (1, 2, 1)], False)


def test_netzschleuder_descriptions():
    assert read(download("A directed edge (i,j) means that i hired j.")).directed
    assert not read(download("Films directed by women.")).directed
    assert not read(download("An undirected network, from a directed network.")).directed
    assert read(download("A bipartite network.")).sides.tolist() == [False, False, True, True]
    assert read(download("From a bipartite network.", "0,1,1\n1,2,1\n")).sides is None


def test_netzschleuder_faults():
    refused("not among the 4", download(listed="0,9,1\n"))
    refused("lacks the number", download(listed="0,1,1\n2\n"))
