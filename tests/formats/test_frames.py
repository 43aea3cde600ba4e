"""Data frames, Parquet files and workbooks."""

import datetime
import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xlsxwriter

import hubtail as ht
from tests.formats.tables import degrees, read_text, refusal

PATH = [1, 1, 2]


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pl.LazyFrame])
@pytest.mark.parametrize(
    "columns",
    [
        {"source": [1, 2], "target": [2, 3]},
        {"source": [1.0, 2.0], "target": [2, 3]},
        {"To": ["2", "3"], "note": [[1], [2]], "From": [1, 2]},
        {"a": ["NA", "nan"], "b": ["nan", "x"]},
        {"u": [2**62, 2**62 + 1], "v": [2**62 + 1, 2**62 + 2]},
    ],
)
def test_frames(kind, columns):
    assert degrees(ht.read(kind(columns))) == PATH


def test_pandas_as_it_comes():
    edges = pd.DataFrame({"source": list("aab"), "target": list("bbc")})
    assert degrees(ht.read(edges.astype("category"))) == PATH
    assert degrees(ht.read(edges.iloc[[2, 0]])) == PATH
    assert degrees(ht.read(pd.DataFrame([[1, 2], [2, 3]]))) == PATH
    counted = ht.read(edges.groupby(["source", "target"]).size().to_frame("weight"))
    assert counted.weights.tolist() == [2, 1]
    matrix = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
    assert degrees(ht.read(pd.DataFrame(matrix))) == PATH
    assert degrees(ht.read(pd.DataFrame(matrix, list("abc"), list("abc")))) == PATH
    assert degrees(ht.read(pd.DataFrame(matrix, [7, 8, 9], [7, 8, 9]))) == PATH
    assert degrees(ht.read(edges, nodes=pd.DataFrame({"id": list("abcd")}))) == [0, *PATH]


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_dates_values_and_gaps(kind):
    days = [datetime.datetime(2024, 1, day, 12, tzinfo=datetime.UTC) for day in (1, 1, 2)]
    frame = kind({"from": [1, 2, 3], "to": [2, 3, None], "time": days, "size": [4, 4, 6]})
    with pytest.raises(ht.InputError, match="row 3"):
        ht.read(frame)
    assert degrees(ht.read(frame, drop_invalid=True)) == PATH
    cut = ht.read(frame, target="size", window="1d")
    assert cut.layer_names == ("2024-01-01", "2024-01-02")
    assert ht.read(frame, column="size").to_array().tolist() == [4, 4, 6]


def test_other_objects_are_refused():
    with pytest.raises(ht.InputError, match="from_edges"):
        ht.read([(1, 2)])


def test_a_cut_parquet_file():
    pl.DataFrame({"source": [1, 2], "target": [2, 3]}).write_parquet(file := io.BytesIO())
    assert degrees(read_text(file.getvalue())) == PATH
    assert "cut short" in refusal(file.getvalue()[:-9])


def workbook(**sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in rows.items() if isinstance(rows, dict) else enumerate(rows, 1):
                sheet.write_row(at, 1, row)
    return file.getvalue()


EDGES = [["A title"], [], ["Source", "Target", "Weight"], [1, "2", 1.25e-12], [2, "03", 2]]


def test_the_sheet_of_edges_is_found():
    data = workbook(notes=[["Read me"]], nodes=[["id", "size"], [1, 5]], edges=EDGES, empty=[])
    network = read_text(data)
    assert (degrees(network), network.weights.tolist()) == (PATH, [1.25e-12, 2])
    assert read_text(data, sheet="Nodes", column="size").n == 1


def test_workbook_refusals():
    assert "--sheet" in refusal(workbook(one=EDGES, two=EDGES))
    assert read_text(workbook(one=EDGES, two=EDGES), sheet=2).n_nodes == 3
    assert "none of 'one'" in refusal(workbook(one=EDGES), sheet="two")
    assert "line 7" in refusal(workbook(one=[*EDGES, [3]]))
    assert "limit" in refusal(workbook(one={0: [1, 2], 10**6: [None] * 16_000 + [1]}))
    assert "cut short" in refusal(workbook(one=EDGES)[:-50])
