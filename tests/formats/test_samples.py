import io

import numpy as np
import pandas as pd
import pytest

import hubtail as ht
from hubtail.formats import read_sample
from tests.formats.tables import read_text, refusal


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1\n1\n1\n2\n5", {}),
        ("# degrees\n1.0\n1e0\n\n1\n2\n5\n", {}),
        ("Degree of each node\n1\n1\n1\n2\n5", {}),
        ("degree,\n1,\n1,\n1,\n2,\n5,", {}),
        ("1, 1, 1, 2, 5", {}),
        (",0\n0,1\n1,1\n2,1\n3,2\n4,5", {}),
        ("degree,count\n1,3\n2,1\n3,0\n5,1", {}),
        ("Frequency;Value;Share\n3;1;0,6\n1;5;0,2\n1;2;0,2", {}),
        ("degree,count,remark\n1,3,most\n2,1,\n5,1,hub", {}),
        ("My degrees\ndegree\n1\n1\n1\n2\n5", {}),
        ("# k n\n1 3\n2 1\n5 1", {}),
        ("node,degree\n3,5\n8,2\n9,1\n14,1\n20,1", {}),
        ("node,degree\nBig Site 1,5\nBig Site 2,2\nOld Site 1,1\nOld Site 2,1\nOld Site 3,1", {}),
        ("Id,Label,Degree,PageRank\n1,a,1,0.1\n2,b,1,0.1\n3,c,1,0.1\n4,d,2,0.2\n5,e,5,0.5", {}),
        (",count\n1,3\n5,1\n2,1", {"format": "histogram"}),
        ("   3 1\n   1 2\n   1 5", {"format": "histogram"}),
        ("1.0 3\n2.0 1\n5.0 1", {}),
        ("1 2\n2 1\n5 1\n1 1", {"format": "histogram"}),
        ("node,Size\na,1\nb,1\nc,1\nd,2\ne,5", {"column": "size"}),
        ("9 1\n9 1\n9 1\n9 2\n9 5", {"column": 2}),
        ("1\n1\nNA\n1\n-4\n2\nabout 7\n5\n", {"drop_invalid": True}),
    ],
)
def test_one_sample_in_many_forms(text, options):
    for reader in (ht.read, read_sample):
        assert reader(io.StringIO(text), **options).to_array().tolist() == [1, 1, 1, 2, 5]


@pytest.mark.parametrize(
    ("text", "options"),
    [("size\n1,5\n2,25\n3,0", {}), ("1,5\n2,25\n3", {"decimal": ","}), ('"1,5"\n"2,25"\n3', {})],
)
def test_decimal_commas(text, options):
    assert read_text(text, **options).values.tolist() == [1.5, 2.25, 3]


@pytest.mark.parametrize("n", [30, 100, 1000, 100_000])
@pytest.mark.parametrize("law", ["zipf", "poisson", "geometric"])
def test_a_histogram_without_a_header_is_never_taken_for_edges(n, law):
    values = getattr(np.random.default_rng(n), law)({"zipf": 2, "poisson": 5}.get(law, 0.3), n)
    rows = zip(*np.unique(values, return_counts=True), strict=True)
    assert "--format histogram" in refusal("".join(f"{value} {count}\n" for value, count in rows))


@pytest.mark.parametrize(
    "text", ["1,2 2,1 3,2", "1,3 2,2 3,3", "1,3 2,5 3,2 4,3 5,1", "1,3 2,1 3,4 7,1"]
)
def test_a_short_histogram_that_would_be_no_ordinary_tree(text):
    assert "--format histogram" in refusal(text.replace(" ", "\n"))


def test_tallies_as_pandas_and_uniq_write_them():
    values = np.sort(np.random.default_rng(0).zipf(2.3, 500))
    uniq = "".join(
        f"{n:7} {k}\n" for k, n in zip(*np.unique(values, return_counts=True), strict=True)
    )
    for text in (pd.Series(values).value_counts().to_csv(), uniq):
        assert "--format histogram" in refusal(text)
        assert read_sample(io.StringIO(text)).to_array().tolist() == values.tolist()


def test_other_pairs_of_numbers_are_not_taken_for_a_histogram():
    values = np.random.default_rng(0).zipf(2.3, 500)
    by_node = "".join(f"{7 * node + 3} {value}\n" for node, value in enumerate(values))
    cumulative = "".join(f"{k} {(values >= k).sum()}\n" for k in np.unique(values))
    for text in (by_node, cumulative):
        assert "not clear" in refusal(text, read_sample)


def test_a_list_of_nodes_and_their_degrees_is_neither_edges_nor_a_histogram():
    values = np.random.default_rng(0).zipf(2.5, 200)
    for prefix in ("", "node"):
        text = "".join(f"{prefix}{node} {value}\n" for node, value in enumerate(values))
        assert "--column" in refusal(text)
    assert "--column" in refusal(text.replace("node", ""), read_sample)


def test_knowing_that_it_is_a_sample_settles_more():
    assert read_sample(io.StringIO("1 50\n2 20\n7 1")).n == 71
    assert read_sample(io.StringIO("word,count\nthe,50\nof,20")).values.tolist() == [20, 50]


@pytest.mark.parametrize(
    "text",
    [
        "source,target,weight\na,b,1\nb,c,2",
        "# Nodes: 3 Edges: 2\n0 1\n1 2",
        "graph [ node [ id 1 ] ]",
        "1 2\n2 3\n3 4",
        "1 2\n1 3\n2 3",
        "a b\nb c",
        "a b 1\nb c 2\na c 5",
    ],
)
def test_a_network_is_not_a_sample(text):
    assert "hubtail analyze" in refusal(text, read_sample)


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        ("1\n-2\n3\n-1", {}, "line 2.*2 negative.*--drop-invalid"),
        ("1\n2\ninf\n", {}, "line 3.*infinite"),
        ("1\n2\nmany\n3\n4\n5", {}, "line 3.*'many'"),
        ("degree,count\n1,5\n2,-3", {}, "line 3.*whole number"),
        ("degree,count\n1,0.75\n2,0.25", {}, "line 2.*share"),
        ("city,size\na,1\nb,\n", {"column": 2}, "line 3.*missing"),
        ("city,size\na,1\nb,2\nTotal,3", {"column": 2}, "line 4.*total"),
        ("3,05\n3,5\n2,75", {}, "--decimal"),
        ("size\nabout 7\n1\n2\n3\n4\n5", {}, "line 2.*'about 7'"),
        ("height\nabout 7\n1\n2\n3\n4\n5", {}, "line 2.*'about 7'"),
        ('size\n1\n""\n2', {}, "line 3.*missing"),
        ("size\n1\n#DIV/0!\n2", {}, "line 3.*missing"),
        ("1.0 2\n2.0 1e308", {"format": "histogram"}, "limit"),
        ("1.0 2\n2.0 1e308", {}, "--column"),
        ("a\nb\nc", {}, "--delimiter"),
        ("1 2 3\n2 3 4", {"format": "histogram"}, "two columns"),
        ("1\n2\n3", {"window": 5}, "--window"),
    ],
)
def test_refusals(text, options, says):
    with pytest.raises(ht.InputError, match=says):
        read_text(text, **options)
