from collections import Counter

import pytest

from benchmarks.bench_many_sequences import write_layers
from hubtail.analysis.network import run_analysis
from hubtail.methods.registry import METHODS
from hubtail.options import Options


@pytest.fixture
def runs(monkeypatch):
    counted = Counter()
    for name, method in METHODS.items():

        def run(*arguments, name=name, run=method.run):
            counted[name] += 1
            return run(*arguments)

        monkeypatch.setattr(method, "run", run)
    return counted


def test_a_brief_analysis_defers_the_parts_and_gives_the_same_results(tmp_path, runs):
    write_layers(tmp_path / "layers.csv", 2)
    job = tmp_path / "layers.csv", {"directed": True}, Options.of(rng=1, replicates=50), 1
    full = run_analysis(*job)
    in_full = runs.copy()
    record = full.to_dict()
    assert runs == in_full

    runs.clear()
    brief = run_analysis(*job, brief=True)
    assert (str(brief), brief.methods_paragraph()) == (str(full), full.methods_paragraph())
    assert runs["price"] == runs["tail-index"] == 3
    assert 3 < runs["broido-clauset"] < in_full["broido-clauset"]
    assert brief.to_dict() == record
    assert runs == in_full
