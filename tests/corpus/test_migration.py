import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from hubtail.corpus import load_corpus
from tests.corpus.helpers import everything, run


@pytest.fixture
def old(tmp_path):
    shutil.copytree(Path(__file__).parent / "format-1", tmp_path, dirs_exist_ok=True)
    return tmp_path / "out"


def test_a_folder_of_format_1_opens_whole_and_unchanged(old, source):
    before = everything(old)
    corpus, present = load_corpus(old), run(source, old.with_name("new"))
    for name in "networks", "sequences":
        stored = pl.read_parquet(old / f"{name}.parquet")
        assert_frame_equal(getattr(corpus, name).select(stored.columns), stored)
        assert getattr(corpus, name).columns == getattr(present, name).columns
    stored = json.loads((old / "summary.json").read_text())
    changed = {name for name in stored if corpus.summary[name] != stored[name]}
    assert changed == {"format_version", "notes"}
    assert corpus.summary.keys() == present.summary.keys()
    assert corpus.sequences["main"].sum() == corpus.networks.height
    assert everything(old) == before


def test_an_old_power_law_is_no_yes(old):
    corpus = load_corpus(old)
    row = corpus.networks.row(by_predicate=pl.col("conclusion") == "power-law", named=True)
    assert (row["power_law"], row["exponent"]) == (None, None)
    assert "earlier rule" in row["answer"] and corpus.summary["answers"] is None
    for text in str(corpus), corpus._repr_html_():
        assert "earlier rule" in text and "Yes" not in text


def test_a_run_into_an_old_folder_takes_up_its_seed_and_keeps_all_that_it_held(old):
    before = everything(old)
    corpus = run(old.with_name("manifest.csv"), old, methods=None, rng=None)
    assert (corpus.seed, corpus.n_reused) == (7, 0)
    assert load_corpus(old).networks["power_law"].count()
    (kept,) = (old / "earlier").iterdir()
    for name in "networks.parquet", "sequences.parquet", "summary.json":
        assert (kept / name).read_bytes() == before[old / name]
    assert load_corpus(kept).summary["migrated_from"] == 1
    assert (old / "results.jsonl").read_bytes().startswith(before[old / "results.jsonl"])
