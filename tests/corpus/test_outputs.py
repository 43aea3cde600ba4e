import errno
import fcntl
import os
import subprocess
import sys

import pytest

import hubtail as ht
from hubtail.corpus import locking
from tests.corpus.helpers import Inline, everything, run, tables


@pytest.mark.parametrize("name", ["networks.csv", "sequences.parquet", "summary.json"])
def test_an_edited_output_is_kept_aside_each_time(source, out, name):
    expected = tables(run(source, out).folder)
    edits = [expected[name] + b" " * n for n in (1, 2)]
    for edit in edits:
        (out / name).write_bytes(edit)
        (note,) = run(source, out).notes
        assert name in note and str(out / "earlier") in note
        assert tables(out) == expected
    assert [path.read_bytes() for path in sorted(out.glob("earlier/*/*"))] == edits


def test_an_untouched_folder_gains_no_copies_and_an_edited_report_is_kept(source, out):
    before = everything(run(source, out, report=True).folder)
    assert run(source, out, report=True).notes == () and everything(out) == before
    (out / "report.html").write_text("mine")
    run(source, out, report=True)
    assert (out / "earlier" / "edited" / "report.html").read_text() == "mine"


def test_an_edit_that_was_set_aside_survives_a_return_to_its_options(source, out):
    run(source, out)
    (out / "networks.csv").write_text("mine")
    for seed in 2, 1, 2:
        run(source, out, rng=seed)
    assert b"mine" in [path.read_bytes() for path in out.glob("earlier/*/networks.csv")]


def test_no_output_replaces_an_input(source, out):
    corpus = run(source, out)
    (source / "row.csv").write_text(f"path\n{out / 'networks.csv'}\n")
    (source / "nodes.csv").write_text(f"path,nodes\ngraphs/grown.csv,{out / 'networks.csv'}\n")
    (out / "sequences.csv").write_text(f"path\n{source / 'net000.csv'}\n")
    (source / "graphs" / "link.csv").symlink_to(out / "networks.csv")
    before = everything(out)
    for given in source / "row.csv", source / "nodes.csv", out / "sequences.csv", source / "graphs":
        with pytest.raises(ht.OptionError, match="is also the input"):
            run(given, out)
    with pytest.raises(ht.OptionError, match="is also the input"):
        corpus.write_report(source / "net001.csv")
    assert everything(out) == before


def test_what_macos_and_windows_leave_in_a_folder_does_not_spoil_it(source, out):
    out.mkdir()
    for name in "._.hubtail-lock", "._networks.csv", ".DS_Store", "Thumbs.db", "desktop.ini":
        for folder in out, source:
            (folder / name).write_bytes(b"\0\5\26\7")
    assert run(source, out).n_failed == 0
    assert run(source, out).n_reused == 5


@pytest.fixture(params=[errno.ENOSYS, errno.ENOLCK])
def without_flock(request, monkeypatch):
    def refuse(*_):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.setattr(locking, "LEASE_SECONDS", 0.6)


_DIE_HOLDING = """
import errno, fcntl, os, pathlib, socket, sys
def refuse(*_):
    raise OSError(errno.ENOSYS, "")
fcntl.flock, socket.gethostname = refuse, lambda: "another-node"
from hubtail.corpus import locking
locking.LEASE_SECONDS = 0.6
with locking.locked(pathlib.Path(sys.argv[1])):
    os._exit(0)
"""


def test_without_flock_a_run_that_died_on_another_node_can_be_resumed(source, out, without_flock):
    run(source, out)
    subprocess.run([sys.executable, "-c", _DIE_HOLDING, out], check=True)
    assert "another-node" in (out / locking.LEASE).read_text()
    assert run(source, out).n_reused == 5


def test_without_flock_a_live_run_still_keeps_its_folder(source, out, without_flock):
    refusals = []

    def intrude(_):
        if not refusals:
            with pytest.raises(ht.InputError, match=f"another run.*{locking.LEASE}") as refusal:
                run(source, out)
            refusals.append(refusal)

    assert run(source, out, executor=Inline(intrude)).n_failed == 0 and refusals
