"""A forked process lacks its parent's threads, and Polars would wait for them for ever."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from hubtail.errors import HubtailError

_POLARS_WORKER = re.compile(r"polars-\d|async-executor|tokio|rayon")
_polars_had_threads = _threads_lost = False


def require_threads() -> None:
    """Fail at once where work with tables would hang."""
    if _threads_lost:
        raise HubtailError(
            "This process was forked after its parent had read data with Polars, which hubtail "
            "uses, and reading here would hang. Start the workers afresh: use "
            'multiprocessing.get_context("spawn").Pool(), or joblib.Parallel. For many files, '
            "hubtail.run_corpus uses every core by itself."
        )


def _before_fork() -> None:
    global _polars_had_threads
    if "polars" not in sys.modules or _polars_had_threads:
        return
    threads = Path("/proc/self/task")
    _polars_had_threads = not threads.exists()  # Only Linux can tell us that it had none.
    for name in threads.glob("*/comm"):
        with suppress(OSError):
            _polars_had_threads |= bool(_POLARS_WORKER.match(name.read_text(errors="replace")))


def _in_child() -> None:
    global _threads_lost
    _threads_lost = _polars_had_threads


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_in_child)
