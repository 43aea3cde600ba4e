import importlib.util
import sys

import pytest

from hubtail import compiled
from hubtail.cli import precompile
from hubtail.cli.running import _compiling_notice
from hubtail.methods.registry import METHODS


def test_a_kernel_that_cannot_be_cached_is_still_compiled_and_no_cache_is_promised(monkeypatch):
    monkeypatch.setattr(compiled, "unsaved", set())
    assert "Later runs will start at once" in _compiling_notice()
    # Code with no file leaves Numba no place for a cache, as a read-only system does.
    namespace = {}
    exec("def double(x): return 2 * x", namespace)
    double = compiled.kernel(namespace["double"])
    assert double(21) == 42
    assert double.signatures
    assert "NUMBA_CACHE_DIR" in _compiling_notice()


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_is_repaired(tmp_path, monkeypatch, suffix, kept):
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    (tmp_path / "doubling.py").write_text("def double(x):\n    return 2 * x\n")
    spec = importlib.util.spec_from_file_location("doubling", tmp_path / "doubling.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    monkeypatch.setitem(sys.modules, "doubling", module)
    compiled.kernel(module.double)(1)
    (damaged,) = tmp_path.rglob(f"*{suffix}")
    damaged.write_bytes(damaged.read_bytes()[:kept])
    assert compiled.kernel(module.double)(21) == 42
    repaired = compiled.kernel(module.double)
    assert (repaired(4), sum(repaired.stats.cache_hits.values())) == (8, 1)


def test_the_second_process_of_a_first_run_exercises_each_method(monkeypatch):
    ran = []
    for name, method in METHODS.items():
        monkeypatch.setattr(method, "run", lambda *_, name=name: ran.append(name))
    precompile._exercise(["price", "tail-index"])
    assert ran == ["price", "tail-index"]
