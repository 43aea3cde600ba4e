"""Files of NumPy and MATLAB."""

import io
import struct
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from scipy import sparse

import hubtail as ht
from hubtail.formats import read_sample
from tests.formats.graph_files import edges, read, refused
from tests.formats.test_source import archive

PATH = np.eye(6, k=1) + np.eye(6, k=-1)
PATH_EDGES = [(at, at + 1) for at in range(5)]
NAMES = ["ant", "bee", "fly", "moth", "wasp", "gnat"]


def saved(write, *arrays, **named):
    write(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


def npz(**arrays):
    return saved(np.savez_compressed, **arrays)


def mat(**variables):
    return saved(scipy.io.savemat, variables)


@pytest.mark.parametrize("dtype", [bool, ">i2", "f2", complex])
def test_any_type_of_number(dtype):
    assert edges(read(saved(np.save, PATH.astype(dtype)))) == PATH_EDGES


@pytest.mark.parametrize("save", [npz, mat])
def test_an_array_may_list_edges_or_values(save):
    pairs = np.array(PATH_EDGES) + 10
    for array in (pairs, pairs.T, pairs.astype(float)):
        network = read(save(edge_index=array, features=np.ones((6, 9))))
        assert (network.n_edges, sorted(network.node_names)) == (5, list(map(str, range(10, 16))))
    values = save(degrees=np.array([1, 1, 2, 9, 4]))
    assert read(values).n == read_sample(io.BytesIO(values)).n == 5
    with pytest.raises(ht.InputError, match="matrix"):
        read_sample(io.BytesIO(save(A=PATH)))


@pytest.mark.parametrize("save", [npz, mat])
def test_the_choice_among_arrays(save):
    assert edges(read(save(info=np.ones((6, 7)), A=PATH, n=6))) == PATH_EDGES
    two = save(before=PATH, after=np.eye(6, k=2))
    refused(r"before \(6 x 6\), after.*--member", two)
    assert read(two, member="After").n_edges == 4
    refused("no array 'x'", two, member="x")
    refused("several arrays", save(turn=np.eye(3), web=np.eye(8, 9)))
    packed = archive("zip", {"README": b"About", f"a/data.{save.__name__}": two})
    assert read(packed, member="after").n_edges == 4
    assert read(packed, member=f"data.{save.__name__}/before").n_edges == 5


@pytest.mark.parametrize("save", [npz, mat])
def test_names_come_from_a_list_of_the_same_length(save):
    assert read(save(A=PATH, kind=["x", "y"] * 3, ids=NAMES)).node_names.to_list() == NAMES
    web = read(save(B=np.eye(6, 5), colname=list("vwxyz"), rowname=NAMES))
    assert web.node_names.to_list() == [*NAMES, *"vwxyz"]
    assert read(save(A=PATH)).node_names[0] == (save is mat)


def test_collections_of_matlab_files():
    matrix = sparse.csc_array(PATH)
    assert edges(read(mat(A=matrix, local_info=np.ones((6, 7), np.uint16)))) == PATH_EDGES
    problem = {"A": matrix, "Zeros": matrix * 0, "kind": "undirected graph", "notes": NAMES[::-1]}
    network = read(mat(Problem=problem | {"aux": {"nodename": np.array(NAMES, object)}}))
    assert (edges(network), network.node_names.to_list()) == (PATH_EDGES, NAMES)
    assert read(mat(Problem=problem | {"kind": "bipartite graph"})).n_nodes == 12
    cells = np.array([None, None])
    cells[:] = [PATH, np.eye(6, k=2)]
    assert read(mat(nets=cells), member="nets{2}").n_edges == 4


@pytest.mark.parametrize("prefix", ["", "adj_", "adj_matrix."])
def test_the_parts_of_a_sparse_matrix_may_be_saved_by_hand(prefix):
    matrix = sparse.csr_array(PATH)
    parts = {
        prefix + part: getattr(matrix, part) for part in ("data", "indices", "indptr", "shape")
    }
    assert edges(read(npz(**parts, labels=np.arange(6), about={"a": 1}))) == PATH_EDGES
    for part, wrong in (("indices", matrix.indices + 10**6), ("indptr", [0, 10**6, *[0] * 5])):
        refused("damaged", npz(**parts | {prefix + part: wrong}))


class Touching:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_nothing_is_unpickled(tmp_path):
    objects = np.array([Touching(tmp_path / "ran")] * 2)
    for data in (saved(np.save, objects), npz(A=objects)):
        refused("never unpickled", data)
    assert not (tmp_path / "ran").exists()


def test_what_only_matlab_reads():
    refused("'-v7'", b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM" + bytes(400))
    graph = scipy.io.matlab.MatlabObject(np.zeros(1, [("a", object)]), "graph")
    refused(r"adjacency\(G\)", mat(G=graph))
    assert edges(read(mat(G=graph, A=PATH))) == PATH_EDGES


def enlarged(data, shape):
    dimensions = struct.pack("<4I", 5, 8, *shape)
    assert dimensions in data
    return data.replace(dimensions, struct.pack("<4I", 5, 8, 30_000, 30_000))


@pytest.mark.parametrize(
    "data",
    [
        saved(np.save, PATH).replace(b"(6, 6), }" + b" " * 8, b"(99999, 99999), }"),
        saved(np.save, np.empty((0, 10**9))),
        npz(data=[1], row=[0], col=[1], shape=[10**8] * 2),
        npz(data=[[1]], offsets=[0], shape=[10**8] * 2),
        enlarged(mat(A=PATH), (6, 6)),
        enlarged(mat(A=np.array(NAMES, object)), (1, 6)),
        enlarged(mat(A={"b": 1}), (1, 1)),
        mat(A=sparse.csc_array(([1.0], ([0], [1])), (10**8, 2))),
    ],
    ids=range(8),
)
def test_a_declared_size_costs_nothing(data):
    read(mat(A=sparse.csc_array(PATH)))
    tracemalloc.start()
    try:
        refused("damaged|limit|no array", data)
        assert tracemalloc.get_traced_memory()[1] < 2e7
    finally:
        tracemalloc.stop()


def test_text_with_no_shape_is_refused_before_it_can_crash_scipy():
    data = saved(scipy.io.savemat, {"A": PATH, "note": "ant"})
    shape = struct.pack("<4I", 5, 8, 1, 3)
    assert data.count(shape) == 1
    with pytest.raises(ht.InputError, match="damaged"):
        ht.read(io.BytesIO(data.replace(shape, struct.pack("<4I", 5, 0, 1, 3))), format="mat")
