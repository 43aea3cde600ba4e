"""Every command's --json is what docs/schema.json says."""

import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from hubtail.cli import main

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "schema.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("inputs"), np.random.default_rng(1)
    (folder / "many").mkdir()
    grown = ["generate", "nonlinear", "-n", "2000", "--seed", "1", "--times", "-o"]
    for name in "grown.tsv", "many/grown.tsv":
        assert CliRunner().invoke(main, [*grown, str(folder / name)]).exit_code == 0
    (folder / "tiny.csv").write_text("source,target\na,b\nb,c\n")
    np.savetxt(folder / "sizes.txt", 1 + rng.pareto(1.5, 800))
    expression = rng.normal(size=(120, 12)) + rng.normal(size=(120, 1)) * rng.normal(size=12)
    np.savetxt(folder / "dense.csv", np.corrcoef(expression), delimiter=",")
    return folder


def problems(definition, document):
    validator = Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{definition}"})
    return [
        f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(document)
    ]


@pytest.mark.parametrize(
    ("definition", "line"),
    [
        ("analyze", "analyze grown.tsv --replicates 100"),
        ("analyze", "analyze tiny.csv"),
        ("analyze", "analyze dense.csv --replicates 100"),
        ("fit", "fit sizes.txt --replicates 100"),
        ("fit", "fit sizes.txt --xmax 20 --replicates 0"),
        ("degrees", "degrees grown.tsv"),
        ("sweep_thresholds", "sweep dense.csv --thresholds 0.5,0.7,2"),
        ("sweep_powers", "sweep dense.csv --powers 1:3"),
        ("compare", "compare grown.tsv tiny.csv"),
        ("growth", "growth grown.tsv"),
        ("corpus", "corpus many --out results --replicates 100"),
    ],
)
def test_the_output_follows_the_schema(definition, line, folder, monkeypatch):
    monkeypatch.chdir(folder)
    result = CliRunner().invoke(main, [*line.split(), "--json"], catch_exceptions=False)
    document = json.loads(result.stdout)
    assert problems(definition, document) == []
    assert Draft202012Validator(SCHEMA).is_valid(document)
    assert problems(definition, document | {"provenance": None}) != []
    if definition in ("analyze", "fit"):
        assert document.keys() == SCHEMA["$defs"][definition]["properties"].keys()
