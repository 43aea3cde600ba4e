import runpy
import shutil
from pathlib import Path

from click.testing import CliRunner

from hubtail.cli import main

ROOT = Path(__file__).parents[2]


def test_the_tour_runs_and_writes_its_files(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples" / "tour.py"))
    printed = capsys.readouterr().out
    assert "Yes: it is scale-free" in printed and "favours: lognormal" in printed
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".html", ".pdf", ".pdf", ".svg"]


def test_the_readme_and_the_tutorial_show_what_the_command_prints(tmp_path, monkeypatch):
    script = runpy.run_path(str(ROOT / "docs" / "make_assets.py"))
    (tmp_path / "docs" / "images").mkdir(parents=True)
    for page in script["PAGES"]:
        shutil.copy(ROOT / page, tmp_path / page)
    script["main"](tmp_path)
    assert 0 < (tmp_path / "docs" / "images" / "analysis.png").stat().st_size < 200_000
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    CliRunner().invoke(main, "generate barabasi-albert --nodes 20000 --seed 1 --out network.tsv")
    printed = CliRunner().invoke(main, "analyze network.tsv --seed 1").stdout
    headline = "```text\n" + "\n".join(printed.splitlines()[:3])
    for page in script["PAGES"]:
        assert headline in (tmp_path / page).read_text("utf-8")
        assert headline in (ROOT / page).read_text("utf-8"), "Run python docs/make_assets.py."
