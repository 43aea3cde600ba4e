import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_tour_runs_and_writes_its_files(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples" / "tour.py"))
    printed = capsys.readouterr().out
    assert "Yes: it is scale-free" in printed and "favours: lognormal" in printed
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".html", ".pdf", ".pdf", ".svg"]


def test_the_readme_is_rewritten_between_its_markers_alone(tmp_path):
    make_assets = runpy.run_path(str(ROOT / "docs" / "make_readme_assets.py"))["main"]
    readme = tmp_path / "README.md"
    readme.write_text("No markers.\n")
    with pytest.raises(SystemExit, match="needs the lines"):
        make_assets(tmp_path)
    readme.write_text("Before.\n<!-- output -->\nstale\n<!-- /output -->\nAfter.\n")
    make_assets(tmp_path)
    text = readme.read_text(encoding="utf-8")
    assert text.startswith("Before.\n<!-- output -->\n```text\nYes: ")
    assert text.endswith("\n```\n<!-- /output -->\nAfter.\n")
    assert "Tail estimators" in text and "stale" not in text and "understood" not in text
    assert 0 < (tmp_path / "docs" / "images" / "analysis.png").stat().st_size < 200_000
