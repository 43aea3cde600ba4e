"""Survive a file that kills the process, as a library does when it cannot allocate memory.

A mark stands in the output folder while a file is worked on. One that is left over shows only that
the process ended meanwhile, perhaps through another file or Ctrl-C. So it blames nobody: that file
is next tried in a process of its own, and has an error only if that one dies too.
"""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import redirect_stdout

from hubtail.corpus.task import Record, Task, explained, perform


def perform_guarded(task: Task) -> Record | str:
    """As ``perform``, but apart if the file was being worked on when a process ended."""
    if task.mark is None:
        return perform(task)
    try:
        task.mark.touch(exist_ok=False)
    except FileExistsError:
        child = _perform_apart(task)
        if child.returncode:
            return _obituary(child)  # The mark stays, so later runs are safe from it too.
        task.mark.unlink(missing_ok=True)
        return pickle.loads(child.stdout)
    try:
        return perform(task)
    finally:
        task.mark.unlink(missing_ok=True)


def _perform_apart(task: Task) -> subprocess.CompletedProcess[bytes]:
    # Not by multiprocessing, whose children would run the user's script again.
    return subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps(task),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        check=False,
    )


def _obituary(child: subprocess.CompletedProcess[bytes]) -> str:
    names = {-number: number.name for number in signal.Signals}
    cause = names.get(child.returncode, f"status {child.returncode}")
    if said := child.stderr.decode(errors="replace").strip().splitlines():
        cause += f": {said[-1][:200]}"
    return (
        f"it killed the process that was analysing it ({cause}). The usual cause is too little "
        "memory. Each rerun tries it again, in a process of its own."
    )


def _serve() -> Record | str:
    try:
        with redirect_stdout(sys.stderr):
            return perform(pickle.load(sys.stdin.buffer))
    except Exception as error:
        return explained(error)


if __name__ == "__main__":
    pickle.dump(_serve(), sys.stdout.buffer)
