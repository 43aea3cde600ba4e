"""What surrounds every command: exit status, progress and Ctrl-C."""

import os
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

import click

from hubtail.errors import HubtailError, OptionError
from hubtail.present.escaping import printable_lines

Output = TypeVar("Output")

_QUIET_SECONDS = 1.0
_LOG_SECONDS = 10.0


class Program(click.Group):
    """Turns a user's mistake into one message and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        # Our threads do the work in parallel; BLAS's own would only spin beside them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        try:
            return super().invoke(ctx)
        except OptionError as error:
            raise click.UsageError(printable_lines(str(error))) from None
        except HubtailError as error:
            raise click.ClickException(printable_lines(str(error))) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(
                printable_lines(f"{where}{error.strerror or error}.")
            ) from None
        except MemoryError:
            raise click.ClickException("There is not enough memory for this input.") from None


def run(job: Callable[[], Output]) -> Output:
    """Do ``job`` on another thread, so that this one can show progress and obey Ctrl-C at once."""
    status = _Status()
    outcome: Future[Output] = Future()

    def work() -> None:
        try:
            outcome.set_result(status.watch(job))
        except BaseException as error:
            outcome.set_exception(error)

    try:
        threading.Thread(target=work, daemon=True).start()
        while not wait([outcome], timeout=0.1).done:
            status.show()
    except KeyboardInterrupt:
        status.clear()
        click.echo("Stopped.", err=True)
        os._exit(130)  # A compiled loop cannot be interrupted, and a normal exit would wait for it.
    status.clear()
    return outcome.result()


class _Status:
    """One line on stderr: redrawn on a terminal, and written now and then to a log."""

    _announced = False  # Shared, since one command may run several jobs.

    def __init__(self) -> None:
        self._line = "Working"
        self._compiling = False
        self._start = time.monotonic()
        self._terminal = sys.stderr.isatty()
        self._due = self._start + (_QUIET_SECONDS if self._terminal else _LOG_SECONDS / 2)
        self._drawn = 0

    def watch(self, job: Callable[[], Output]) -> Output:
        from numba.core import event

        from hubtail.powerlaw import SuspectInputWarning
        from hubtail.replicates import watching_progress

        status = self

        class Compilation(event.Listener):  # type: ignore[misc]
            def on_start(self, _: object) -> None:
                status._compiling = True

            def on_end(self, _: object) -> None:
                pass

        with (
            event.install_listener("numba:compile", Compilation()),
            watching_progress(self._advance),
            warnings.catch_warnings(),
        ):
            warnings.filterwarnings("ignore", category=SuspectInputWarning)  # It is in the output.
            return job()

    def _advance(self, label: str, done: int, total: int) -> None:
        self._line = f"{label[0].upper()}{label[1:]}: {done / total:.0%} ({done:,} of {total:,})"
        if done == total:  # What follows may not report its progress.
            self._line = "Working"

    def show(self) -> None:
        now = time.monotonic()
        if self._compiling and not self._announced:
            self.clear()
            click.echo("Compiling for this machine. Later runs will start at once.", err=True)
            _Status._announced = True
        if now < self._due:
            return
        line = f"{self._line}, {now - self._start:.0f} s"
        if self._terminal:
            click.echo(f"\r{line:{self._drawn}}", err=True, nl=False)
            self._drawn = len(line)
        else:
            click.echo(line, err=True)
            self._due = now + _LOG_SECONDS

    def clear(self) -> None:
        if self._drawn:
            click.echo(f"\r{'':{self._drawn}}\r", err=True, nl=False)
            self._drawn = 0
