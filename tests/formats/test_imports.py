"""Within the readers, too, imports run one way."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import hubtail.formats

ORDER = [
    *("registry", "hints", "refusals", "vocabulary", "numerals", "source", "table"),
    *("build", "inference", "tables", "graphs", "reader"),
]
FOLDER = Path(hubtail.formats.__file__).parent


def test_there_are_no_circles():
    needs = {}
    for path in set(FOLDER.rglob("*.py")) - {FOLDER / "__init__.py"}:
        module = ".".join(path.relative_to(FOLDER).with_suffix("").parts)
        needs[module] = re.findall(r"from hubtail\.formats\.(\S+) import", path.read_text("utf-8"))
        for other in needs[module]:
            assert ORDER.index(other.split(".")[0]) <= ORDER.index(module.split(".")[0]), module
    TopologicalSorter(needs).prepare()
