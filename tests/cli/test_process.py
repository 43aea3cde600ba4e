"""The command as a process, in the surroundings that scientists really give it."""

import os
import signal
import stat
import subprocess
import sys
import threading
import time

import pytest
from click.testing import CliRunner

import hubtail as ht
from hubtail.cli import main

HUBTAIL = [sys.executable, "-m", "hubtail"]
DEGREES = "".join(f"{degree}\n" for degree in [1, 2, 2, 3, 4] * 8)
pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses pipes, modes and signals")


@pytest.fixture(autouse=True)
def degrees(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "d.txt").write_text(DEGREES)
    return tmp_path / "d.txt"


def generate(*arguments):
    return CliRunner().invoke(main, ["generate", "erdos-renyi", "-n", "20", *arguments])


def shell(line, **environment):
    command = line.replace("hubtail", f'"{sys.executable}" -m hubtail')
    done = subprocess.run(
        command, shell=True, capture_output=True, env=os.environ | environment, timeout=300
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode(errors="replace")
    return done


@pytest.mark.parametrize(
    "line",
    [
        "generate configuration --degrees d.txt -o d.txt",
        "generate configuration --degrees d.txt -o link.txt",
        "analyze link.html --report link.html",
        "degrees d.txt --per-node link.csv",
        "compare other.txt d.txt --report link.html",
    ],
)
def test_no_output_replaces_an_input(line, degrees):
    for suffix in ".txt", ".html", ".csv":
        degrees.with_name(f"link{suffix}").symlink_to(degrees)
    result = CliRunner().invoke(main, line.split())
    assert (result.exit_code, degrees.read_text()) == (2, DEGREES)
    assert "is also the input" in result.output


def test_no_output_replaces_standard_input(degrees):
    assert shell("hubtail generate configuration --degrees - -o d.txt < d.txt").returncode == 2
    assert degrees.read_text() == DEGREES


def test_no_report_replaces_its_input(degrees):
    with pytest.raises(ht.OptionError, match="is also the input"):
        ht.analyze("d.txt", methods="tail-index").write_report(degrees)
    assert degrees.read_text() == DEGREES


def test_a_private_file_stays_private(degrees):
    degrees.chmod(0o600)
    assert generate("-o", "d.txt").exit_code == 0
    assert stat.S_IMODE(degrees.stat().st_mode) == 0o600
    assert "FromNodeId" in degrees.read_text()


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    pipe, received = tmp_path / "pipe", []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: received.append(pipe.read_text()), daemon=True)
    reader.start()
    assert generate("-o", "pipe").exit_code == 0
    assert pipe.is_fifo()
    reader.join(30)
    assert "FromNodeId" in received[0]


def test_a_dash_is_standard_output(tmp_path):
    assert "FromNodeId" in generate("-o", "-").stdout
    assert not (tmp_path / "-").exists()


def test_a_report_is_written_from_a_notebook_though_the_reader_has_left(tmp_path):
    line = "hubtail analyze d.txt --methods tail-index --report r.html --plot f.pdf | true"
    done = shell(line, MPLBACKEND="module://no_such_package.backend_inline")
    assert b"Wrote the report" in done.stderr
    assert (tmp_path / "r.html").read_text().rstrip().endswith("</html>")
    assert (tmp_path / "f.pdf").read_bytes().startswith(b"%PDF")


def test_a_script_that_a_notebook_starts_can_draw():
    environment = os.environ | {"MPLBACKEND": "module://matplotlib_inline_missing.backend_inline"}
    subprocess.run(
        [sys.executable, "-c", "import hubtail.present.plots"], env=environment, check=True
    )


def test_a_console_that_lacks_a_letter_gets_a_question_mark():
    done = shell("hubtail demo", PYTHONIOENCODING="cp932")
    assert (done.returncode, b"Barab?si" in done.stdout) == (0, True)


def test_a_closed_standard_output_is_no_error():
    assert shell("hubtail degrees d.txt >&-").returncode == 0


@pytest.mark.parametrize("delay", [0, 0.1, 0.3])
def test_ctrl_c_while_the_libraries_load(delay):
    # Python's own start is beyond our reach, so wait until it reports the command's first import.
    with subprocess.Popen(
        [sys.executable, "-X", "importtime", *HUBTAIL[1:], "analyze", "-"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any("click" in line for line in process.stderr)
        time.sleep(delay)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
        assert process.wait(30) == 130
