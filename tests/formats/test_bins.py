"""Counts in bins, as people write them down."""

import math
from io import StringIO

import pandas as pd
import pytest
from click.testing import CliRunner

import hubtail as ht
from hubtail.cli import main
from hubtail.formats import read_sample
from hubtail.powerlaw import SuspectInputWarning

EDGES, COUNTS = [1, 2, 4, 8, 16, 32, 64], [528, 228, 113, 75, 33, 14]
ROWS = list(zip(EDGES, EDGES[1:], COUNTS, strict=False))


def table(header, row, rows=ROWS):
    return StringIO(header + "".join(row.format(*cells) + "\n" for cells in rows))


def content(sample):
    return sample.edges.tolist(), sample.bin_counts.tolist(), sample.is_integer


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("lower,upper,count\n", "{},{},{}"),
        ("Count\tBin min (g)\tBin max (g)\n", "{2}\t{0}\t{1}"),
        ("binMin;binMax;fish\n", "{},0;{},0;{}"),
        ("from,to,n\n", "{},{},{}"),
        ("lower,upper,count,note\n", "{},{},{},x"),
        ("", "{} {} {}"),
        ("size,count\n", '"[{}, {})",{}'),
        ("class,freq\n", "{}-{},{}"),
    ],
)
def test_every_spelling_gives_the_same_bins(header, row):
    assert content(read_sample(table(header, row))) == (EDGES, COUNTS, False)


def test_rows_may_come_in_any_order_and_from_a_data_frame():
    frame = pd.DataFrame(ROWS[::-1], columns=["lower", "upper", "count"])
    assert content(ht.read(frame)) == (EDGES, COUNTS, False)


@pytest.mark.parametrize("top", ["", "inf", "Inf", "NA"])
def test_the_top_bin_may_be_open_and_empty_bins_left_out(top):
    sample = read_sample(StringIO(f"lower,upper,count\n0,1,9\n1,2,5\n4,8,2\n8,{top},1\n"))
    assert content(sample) == ([0, 1, 2, 4, 8, math.inf], [9, 5, 0, 2, 1], False)


@pytest.mark.parametrize(
    "text",
    ["min,max,count\n1,1,9\n2,3,5\n4,7,2\n8,,1\n", "degree,nodes\n1,9\n2-3,5\n4–7,2\n8+,1\n"],
)
def test_classes_of_whole_numbers_include_their_upper_limit(text):
    assert content(ht.read(StringIO(text))) == ([1, 2, 4, 8, math.inf], [9, 5, 2, 1], True)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,3,9\n2,4,5\n", "start at 1 and 2 overlap"),
        ("1,2,9\n4,2,5\n", "runs from 4 to 2"),
        ("1,2,0.7\n2,4,0.3\n", "line 2.*not its share"),
        ("1,2,9\n", "at least two bins"),
    ],
)
def test_faulty_bins_are_explained(rows, message):
    with pytest.raises(ht.InputError, match=message):
        read_sample(StringIO("lower,upper,count\n" + rows))


@pytest.mark.parametrize("header", ["value,count\n", ""])
@pytest.mark.parametrize(
    "labels",
    [
        [1, 2, 4, 8, 16, 64],
        [1.41, 2.83, 5.66, 11.3, 22.6, 45.3],
        [1, 2, 5, 10, 20, 50],
        [10, 32, 100, 316, 1000, 3162],
        [0, 10, 20, 30, 40, 90],
        [0.5, 1.5, 2.5, 3.5, 4.5, 5.5],
    ],
)
def test_labels_of_bins_raise_a_question_that_an_option_answers(header, labels):
    rows = list(zip(labels, COUNTS, strict=True))
    with pytest.raises(ht.InputError, match="labels of bins"):
        read_sample(table(header, "{},{}", rows))
    as_bins = read_sample(table(header, "{},{}", rows), format="bins")
    assert content(as_bins) == ([*labels, math.inf], COUNTS, False)
    assert ht.fit(read_sample(table(header, "{},{}", rows), format="histogram")).n == sum(COUNTS)


@pytest.mark.parametrize("values", [[1, 2, 3, 4, 5, 6], [2, 4, 6, 8, 10, 12], [1, 2, 3, 5, 9, 17]])
def test_ordinary_histograms_raise_no_question(values):
    sample = read_sample(table("degree,count\n", "{},{}", zip(values, COUNTS, strict=True)))
    assert sample.values.tolist() == values


def test_labels_of_bins_in_memory_draw_a_warning():
    with pytest.warns(SuspectInputWarning, match="from_bins"):
        ht.fit(ht.Sample.from_counts(EDGES[:-1], COUNTS))


def test_a_weighted_path_is_still_a_network():
    assert ht.read(table("from,to,count\n", "{},{},{}")).n_edges == 6


def test_a_network_analysis_sends_bins_to_the_fit():
    with pytest.raises(ht.InputError, match="hubtail fit"):
        ht.analyze(table("lower,upper,count\n", "{},{},{}"))


def test_the_command_fits_cites_and_reports_bins(tmp_path):
    path, report = tmp_path / "bins.csv", tmp_path / "report.html"
    path.write_text(table("lower,upper,count\n", "{},{},{}").read())
    arguments = ["fit", str(path), "--seed", "1", "--cite", "--report", str(report)]
    said = CliRunner().invoke(main, arguments, catch_exceptions=False).output
    assert f"{ht.fit(ht.Sample.from_bins(EDGES, COUNTS)).alpha:.2f}" in said
    assert "counted in bins" in said and "Virkar" in said
    assert "the lower edge of a bin" in report.read_text(encoding="utf-8")
