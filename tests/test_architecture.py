"""Imports run in one direction, and the public names all exist."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import hubtail as ht

PACKAGE = Path(ht.__file__).parent
ENTRY_POINTS = {"__init__", "__main__", "cli"}
BASE = {path.stem for path in PACKAGE.glob("*.py")} - ENTRY_POINTS
STATISTICS = {"powerlaw", "price", "methods", "conclusion"}
ANALYSIS = {"networks", "formats", "generate", "analysis", *STATISTICS}
MAY_IMPORT = {
    "networks": set(),
    "formats": {"networks"},
    "generate": {"networks"},
    "powerlaw": set(),
    "price": {"generate", "powerlaw"},
    "methods": {"powerlaw", "price", "generate"},
    "conclusion": {"powerlaw", "price", "methods"},
    "analysis": ANALYSIS,
    "studies": ANALYSIS,
    "corpus": ANALYSIS,
    "present": {"studies", "corpus", *ANALYSIS} - {"formats"},
} | {name: set() for name in BASE}


def imported_names(nodes):
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "Imports must be absolute."
            for alias in node.names:
                name = ".".join(filter(None, (getattr(node, "module", ""), alias.name)))
                if name.split(".")[0] == "hubtail":
                    yield name


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def test_every_part_has_a_rule():
    parts = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {Path(part).stem for part in parts} <= {*MAY_IMPORT, *ENTRY_POINTS}


@pytest.mark.parametrize("part", sorted(MAY_IMPORT))
def test_imports_run_one_way(part):
    allowed = BASE | MAY_IMPORT[part] | {part}
    for path in [*PACKAGE.glob(f"{part}.py"), *(PACKAGE / part).rglob("*.py")]:
        names = imported_names(ast.walk(parsed(path)))
        assert {f"{name}.everything".split(".")[1] for name in names} <= allowed, path


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions, and those for annotations alone, count too."""
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in PACKAGE.rglob("*.py")
    }
    needs = {
        module: {
            name if name in paths else name.rpartition(".")[0]
            for name in imported_names(ast.walk(parsed(path)))
        }
        for module, path in paths.items()
    }
    TopologicalSorter(needs).prepare()


def test_every_public_name_loads():
    assert all(getattr(ht, name) is not None for name in ht.__all__)


def test_help_loads_no_heavy_library():
    script = "import sys, hubtail.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "polars", "rich", "matplotlib"} & set(loaded)
