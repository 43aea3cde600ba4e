"""Every example in the README and the manual runs, and every link between pages leads somewhere.

The ``python`` and ``sh`` blocks of a page run in order, in one scratch folder. Commands that cannot
run here, such as installation, are in ``text`` blocks.
"""

import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pytest

import hubtail as ht

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page):
    return re.findall(r"^```(python|sh)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    matplotlib.use("agg")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    namespace = {"__name__": "example"}
    for language, code in blocks(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), namespace)
        else:
            done = subprocess.run(["sh", "-ec", code], capture_output=True, text=True)
            assert done.returncode == 0, f"{code}\n{done.stderr}"
    plt.close("all")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("module", [ht, ht.generate], ids=lambda module: module.__name__)
def test_every_public_function_has_its_parameters_result_and_example(module):
    for function in filter(inspect.isfunction, (getattr(module, name) for name in module.__all__)):
        headings = re.findall(r"(\w+)\n *---", function.__doc__)
        assert {"Parameters", "Returns", "Examples"} <= set(headings), function.__name__
