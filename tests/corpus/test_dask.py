import os
import re
import signal
import subprocess
import sys
from concurrent.futures import Executor, Future
from pathlib import Path

import pytest
from click.testing import CliRunner
from dask_jobqueue.slurm import SLURMJob
from distributed import Client, LocalCluster

import hubtail as ht
from hubtail.cli import main
from hubtail.replicates import watching_progress
from tests.corpus.helpers import run, tables, write_corpus

# A worker that is killed leaves its sockets to the garbage collector.
pytestmark = pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 60}
    scheduler = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with LocalCluster(
        n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **options
    ) as cluster:
        yield cluster


def test_the_command_on_a_cluster_gives_the_tables_of_threads(cluster, source, out):
    (source / "bad.csv").write_text("")
    options = ["--methods", "broido-clauset", "--replicates", "20", "--seed", "1"]
    command = ["corpus", str(source), "--out", str(out), *options]
    result = CliRunner().invoke(main, [*command, "--scheduler", cluster.scheduler_address])
    assert "1 of 6 files failed" in result.stderr
    assert tables(out) == tables(run(source, out.with_name("threads"), workers=2).folder)
    assert cluster.scheduler.n_tasks == 7  # The first checks the versions.


def test_a_worker_that_dies_changes_nothing(cluster, tmp_path, out):
    source = write_corpus(tmp_path / "source", 60)
    victims = [next(iter(cluster.workers.values())).pid]

    def kill_part_way(label, done, _):
        if label == "files" and done >= 10 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    with Client(cluster, set_as_default=False) as client, watching_progress(kill_part_way):
        run(source, out, executor=client.get_executor(pure=False), workers=4)
    assert not victims
    assert tables(out) == tables(run(source, out.with_name("threads"), workers=2).folder)


def test_without_dask_the_command_says_how_to_get_it(source, out, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    command = ["corpus", str(source), "--out", str(out), "--scheduler", "unused"]
    result = CliRunner().invoke(main, command)
    assert result.exit_code == 1 and "dask[distributed]" in result.stderr


def test_the_manuals_slurm_job_gives_a_sound_script():
    manual = (Path(__file__).parents[2] / "docs" / "corpus.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"^job = .*?(?=^```)", manual, re.M | re.S)[0], names)
    script = SLURMJob("tcp://127.0.0.1:8786", name="hubtail", **names["job"]).job_script()
    for words in (
        "--cpus-per-task=4",
        "-t 01:00:00",
        "--nthreads 1",
        "--nworkers 4",
        "--lifetime 50m",
    ):
        assert words in script


_WITHOUT_HUBTAIL = """
import sys
sys.modules["hubtail"] = None
from distributed import LocalCluster
options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None, "silence_logs": 60}
scheduler = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
with LocalCluster(n_workers=1, processes=False, scheduler_kwargs=scheduler, **options) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""


def test_a_scheduler_without_hubtail_stops_the_run_at_once(source, out):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", _WITHOUT_HUBTAIL], **pipes) as scheduler:
        address = scheduler.stdout.readline().strip()
        command = ["corpus", str(source), "--out", str(out), "--scheduler", address]
        result = CliRunner().invoke(main, command)
    assert result.exit_code == 1 and "cannot run hubtail" in result.stderr
    assert "Install hubtail" in result.stderr and "reading options" not in result.stderr
    assert not (out / "networks.csv").exists()


def test_workers_with_other_versions_stop_the_run_at_once(source, out):
    class Older(Executor):
        def submit(self, _):
            (future := Future()).set_result({"hubtail": "0.0"})
            return future

    with pytest.raises(ht.HubtailError, match=r"The workers have hubtail 0\.0"):
        run(source, out, executor=Older())
