from io import StringIO

import numpy as np
import pandas as pd
import pytest

import hubtail as ht
from hubtail.formats import read_expression

RNG = np.random.default_rng(1)
GENES = [f"g{at}" for at in range(320)]
SAMPLES = [f"mouse_{at}" for at in range(12)]
RATIOS = pd.DataFrame(RNG.normal(size=(320, 12)).round(4), GENES, SAMPLES)
COUNTS = pd.DataFrame(RNG.poisson(RNG.lognormal(3, 3, (320, 1)), (320, 12)), GENES, SAMPLES)


def text(frame, **options):
    return StringIO(frame.to_csv(**options))


def annotated(frame, **columns):
    return pd.concat([pd.DataFrame(columns, index=frame.index), frame], axis=1)


@pytest.mark.parametrize(
    "source",
    [
        lambda: text(RATIOS),
        lambda: text(RATIOS.mask(RATIOS > 2), na_rep="NA", index_label="ID"),
        lambda: text(RATIOS, index=False, header=False),
        lambda: text(RATIOS.T),
        lambda: text(COUNTS, sep="\t"),
        lambda: text(annotated(COUNTS, Chr="X", Strand="+", Length=7), index_label="Geneid"),
        lambda: RATIOS,
        lambda: RATIOS.to_numpy(),
    ],
)
def test_an_expression_table_is_not_taken_for_a_network(source):
    with pytest.raises(ht.InputError, match="sweep"):
        ht.analyze(source())


def test_a_full_matrix_is_still_a_network_if_square_or_asked_for():
    assert ht.read(text(COUNTS), format="incidence").bipartite
    for options in {"index_label": "gene"}, {"index": False}, {"index": False, "header": False}:
        assert ht.read(text(RATIOS.T.corr().round(3), **options)).n_nodes == 320


@pytest.mark.parametrize(
    ("frame", "table"),
    [
        (RATIOS, annotated(RATIOS, symbol="abc", where=RNG.integers(1, 20, 320))),
        (RATIOS, RATIOS.assign(logFC=RNG.normal(size=320), padj=RNG.random(320))),
        (COUNTS, annotated(COUNTS, Start=RNG.integers(1, 10**8, 320), Length=900)),
        (COUNTS, COUNTS.reset_index(drop=True)),
    ],
)
def test_annotations_are_left_out_and_named(frame, table):
    for source in text(table), text(table, sep=";", decimal=","), table:
        expression = read_expression(source)
        np.testing.assert_array_equal(expression.values, frame)
        for name in table.columns.difference(SAMPLES):
            assert repr(name) in expression.reading.notes[-1]


def test_a_column_that_may_be_an_annotation_gets_a_question():
    table = annotated(COUNTS, size=RNG.integers(100, 5000, 320))
    with pytest.raises(ht.InputError, match=r"'size' is unlike the others.*--samples"):
        read_expression(table)
    for samples in "mouse_0:mouse_11", "3:", SAMPLES:
        np.testing.assert_array_equal(read_expression(table, samples=samples).values, COUNTS)


def test_genes_in_columns_get_a_question():
    wide = pd.DataFrame(RNG.normal(size=(12, 600)), SAMPLES).add_prefix("g")
    with pytest.raises(ht.InputError, match="--genes"):
        read_expression(wide)
    expression = read_expression(wide, genes="columns")
    assert (expression.values.shape, expression.genes[0]) == ((600, 12), "g0")


def test_correlations_are_known_in_any_usual_layout():
    matrix = RATIOS[:30].T.corr()
    numbered = pd.DataFrame(matrix.to_numpy())
    triangle = matrix.where(np.tri(30, dtype=bool))
    for source in matrix, text(matrix), text(numbered), matrix[matrix.columns[::-1]], triangle:
        expression = read_expression(source)
        assert expression.are_correlations
        np.testing.assert_allclose(np.nan_to_num(expression.values, nan=1), matrix, atol=1e-12)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (RATIOS[SAMPLES[:3]], "at least 4 samples, and it has 3"),
        (pd.DataFrame({"a": ["x", "y"], "b": ["z", "w"]}), "no matrix of numbers"),
        (9 * RATIOS[:30].T.cov(), "does not hold correlations"),
        ([1, 2, 3], "This is a list"),
    ],
)
def test_what_has_no_correlations_is_refused(source, message):
    with pytest.raises(ht.InputError, match=message):
        read_expression(source)


def test_the_liver_table(data_dir):
    path = data_dir / "expression" / "LiverMale3600.csv.gz"
    assert read_expression(path).values.shape == (3600, 124)
    with pytest.raises(ht.InputError, match="hubtail sweep FILE --powers"):
        ht.analyze(path)
