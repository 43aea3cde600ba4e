"""What surrounds every command: exit status, progress and Ctrl-C."""

import copy
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from hubtail.cli.precompile import precompile
from hubtail.errors import HubtailError, OptionError
from hubtail.files import discard_drafts, refuse_to_replace
from hubtail.present.escaping import printable_lines

if TYPE_CHECKING:
    from rich.progress import Progress

Output = TypeVar("Output")

_STDIN, _STDERR = 0, 2
_QUIET_SECONDS = 1.0
_LOG_SECONDS = 10.0
_UNMEASURED = ("Working", 0, 0)


class Program(click.Group):
    """Turns a user's mistake into one message and an exit status."""

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command and command.callback:
            command = copy.copy(command)
            command.callback = _sparing_inputs(command.callback)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        # Our threads do the work in parallel; BLAS's own would only spin beside them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        try:
            return super().invoke(ctx)
        except OptionError as error:
            raise click.UsageError(printable_lines(str(error))) from None
        except HubtailError as error:
            raise click.ClickException(printable_lines(str(error))) from None
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(
                printable_lines(f"{where}{error.strerror or error}.")
            ) from None
        except MemoryError:
            raise click.ClickException("There is not enough memory for this input.") from None


def _sparing_inputs(callback: Any) -> Callable[..., Any]:
    """Outputs arrive as paths and inputs as text, in every command. No file may be both."""

    def checked(**given: Any) -> Any:
        values = [
            v for value in given.values() for v in (value if type(value) is tuple else [value])
        ]
        inputs = [_STDIN if value == "-" else value for value in values if isinstance(value, str)]
        refuse_to_replace(*(value for value in values if isinstance(value, Path)), inputs=inputs)
        return callback(**given)

    return checked


def stop() -> NoReturn:
    """Obey Ctrl-C. A compiled loop cannot be interrupted, and a normal exit would wait for it."""
    try:
        discard_drafts()
        if _Status.current:
            _Status.current.clear()
        os.write(_STDERR, b"Stopped.\n")
    finally:
        os._exit(130)


def run(
    job: Callable[[], Output], *, methods: tuple[str, ...] = (), workers: int | None = None
) -> Output:
    """Do ``job`` on another thread, so that this one can show progress and obey Ctrl-C at once.

    ``methods`` are those that the command will run, in order, on ``workers`` cores.
    """
    status = _Status.current = _Status()
    outcome: Future[Output] = Future()

    def work() -> None:
        try:
            outcome.set_result(status.watch(job))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    while not wait([outcome], timeout=0.1).done:
        status.show()
        if status.compiling and len(methods) > 1 and _can_compile_aside(workers):
            precompile(methods[1:])
    status.clear()
    return outcome.result()


def _can_compile_aside(workers: int | None) -> bool:
    from hubtail.compiled import unsaved
    from hubtail.replicates import resolve_workers

    return not unsaved and resolve_workers(workers) > 1


class _Status:
    """Progress on stderr: a bar on a terminal, and a line now and then in a log."""

    current: "_Status | None" = None
    _announced = False  # Shared, since one command may run several jobs.

    def __init__(self) -> None:
        self._step = _UNMEASURED
        self.compiling = False
        self._start = time.monotonic()
        self._terminal = sys.stderr.isatty()
        self._due = self._start + (_QUIET_SECONDS if self._terminal else _LOG_SECONDS / 2)
        self._bar: Progress | None = None

    def watch(self, job: Callable[[], Output]) -> Output:
        from numba.core import event

        from hubtail.powerlaw import SuspectInputWarning
        from hubtail.replicates import watching_progress

        status = self

        class Compilation(event.Listener):  # type: ignore[misc]
            def on_start(self, _: object) -> None:
                status.compiling = True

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
        # What follows a finished step may not report its progress.
        self._step = (label[0].upper() + label[1:], done, total) if done < total else _UNMEASURED

    def show(self) -> None:
        now = time.monotonic()
        if self.compiling and not self._announced:
            self.clear()
            click.echo(_compiling_notice(), err=True)
            _Status._announced = True
        if now < self._due:
            return
        label, done, total = self._step
        if total:
            label += f": {done / total:.0%} ({done:,} of {total:,})"
        line = f"{label}, {now - self._start:.0f} s"
        if self._terminal:
            self._bar = self._bar or _started_bar()
            (task,) = self._bar.tasks
            task.total = total or None  # Rich shows a pulse for None, which update() cannot set.
            self._bar.update(task.id, description=line, completed=done, refresh=True)
        else:
            click.echo(line, err=True)
            self._due = now + _LOG_SECONDS

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _compiling_notice() -> str:
    from hubtail.compiled import unsaved

    if unsaved:
        return (
            "Compiling for this machine, as every run will, since there is nowhere to keep the "
            "result. To keep it, set NUMBA_CACHE_DIR to a folder that you can write to."
        )
    return "Compiling for this machine. Later runs will start at once."


def _started_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    bar = Progress(
        BarColumn(20),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("")
    bar.start()
    return bar
