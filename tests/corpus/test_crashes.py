import json
import os
import signal
import subprocess
import sys

import pytest

from tests.corpus.helpers import run, tables, write_corpus

# Python runs this as it starts, in the command and in each process that the command starts.
_TRAP = """
import os, signal, sys, threading

beside, opened = threading.Event(), []

def trap(event, arguments):
    if event == "open" and threading.current_thread().name.startswith("hubtail") or (
        event == "open" and sys.orig_argv[-1].endswith("crashes")
    ):
        name = os.path.basename(str(arguments[0]))
        if name == "net001.csv" and threading.active_count() > 1 and "TOGETHER" in os.environ:
            beside.set()
            threading.Event().wait()
        if name == "net000.csv":
            if "TOGETHER" in os.environ:
                beside.wait()
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(trap)
"""


@pytest.fixture
def trapped(tmp_path, out):
    """Runs the command, with a process that dies whenever it starts to analyse net000.csv."""
    source = write_corpus(tmp_path / "source", 3)
    (tmp_path / "sitecustomize.py").write_text(_TRAP)
    script = "import sys, hubtail as ht; ht.run_corpus(*sys.argv[1:], **{})"
    options = {"methods": "broido-clauset", "replicates": 20, "rng": 1, "workers": 2}
    command = [sys.executable, "-c", script.format(options | {"report": False}), source, out]
    paths = os.pathsep.join([str(tmp_path), *sys.path])

    def trapped(**variables):
        environment = os.environ | {"PYTHONPATH": paths} | variables
        return subprocess.run(command, env=environment, timeout=300, check=False).returncode

    return trapped


def test_only_the_file_that_kills_the_process_is_blamed_and_only_while_it_does(trapped, out):
    assert trapped(TOGETHER="1") == -signal.SIGKILL
    assert len(list(out.glob(".hubtail-busy-*"))) == 2
    for _ in range(2):
        assert trapped() == 0
        (failure,) = json.loads((out / "summary.json").read_text())["failures"]
        assert failure["error"].startswith("net000.csv: it killed the process")
        assert "SIGKILL" in failure["error"]
    # To this run, which has no trap, it is as if the user had killed the last.
    source = out.with_name("source")
    assert run(source, out).n_failed == 0
    assert tables(out) == tables(run(source, out.with_name("undisturbed")).folder)
    assert not list(out.glob(".hubtail-busy-*"))
