"""Imports run in one direction, and the public names all exist."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import hubtail as ht

PACKAGE = Path(ht.__file__).parent
BASE = {
    "arrays",
    "compiled",
    "errors",
    "files",
    "reading",
    "replicates",
    "results",
    "sample",
    "version",
}
METHODS = {"powerlaw", "price", "extremes"}
MAY_IMPORT = {
    "networks": set(),
    "formats": {"networks"},
    "generate": {"networks"},
    "powerlaw": set(),
    "price": {"generate"},
    "extremes": set(),
    "analysis": {"networks", "formats", *METHODS},
    "corpus": {"networks", "formats", "analysis", *METHODS},
    "present": {"networks", "analysis", "corpus", *METHODS},
} | {name: set() for name in BASE}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            for alias in node.names:
                name = ".".join(filter(None, (getattr(node, "module", ""), alias.name)))
                if name.split(".")[0] == "hubtail":
                    yield [*name.split("."), "everything"][1]


def test_every_part_has_a_rule():
    parts = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {Path(part).stem for part in parts} == {*MAY_IMPORT, "cli", "__init__", "__main__"}


@pytest.mark.parametrize("part", sorted(MAY_IMPORT))
def test_imports_run_one_way(part):
    allowed = BASE | MAY_IMPORT[part] | {part}
    for path in [*PACKAGE.glob(f"{part}.py"), *(PACKAGE / part).rglob("*.py")]:
        assert set(imported_parts(path)) <= allowed, path


def test_every_public_name_loads():
    assert all(getattr(ht, name) is not None for name in ht.__all__)


def test_help_loads_no_heavy_library():
    script = "import sys, hubtail.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "polars", "rich", "matplotlib"} & set(loaded)
