"""The ``hubtail`` command, and ``python -m hubtail``: the process around ``hubtail.cli``."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Any, TextIO


def start() -> None:
    # Libraries load a great many lasting objects. To search them for garbage as they load, and
    # again at exit, took a fifth of a small analysis's time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # Until the command line is loaded there is nothing to tidy, and Ctrl-C may end us in silence.
    interruptible = signal.getsignal(signal.SIGINT) is not signal.SIG_IGN
    if interruptible:
        signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    os.environ["MPLBACKEND"] = "agg"  # No window is opened, and a notebook's backend may be absent.
    sys.stdout, sys.stderr = _sturdy(sys.stdout), _sturdy(sys.stderr)
    from hubtail.cli import main
    from hubtail.cli.running import stop

    if interruptible:
        signal.signal(signal.SIGINT, lambda *_: stop())
    main(prog_name="hubtail")


class _Pipe(io.FileIO):
    """When the reader leaves, as ``head`` does, the files that were asked for are still written."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def _sturdy(stream: TextIO | Any) -> TextIO:
    """A stream that may be closed, or may lack a letter, as old Windows consoles do."""
    if stream is None:
        return open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123
    if stream.isatty():
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding, errors="replace", line_buffering=True)


if __name__ == "__main__":
    start()
