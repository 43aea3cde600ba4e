"""On a first run, a second process compiles the later methods while this one compiles the first."""

import atexit
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache


@cache
def precompile(methods: Sequence[str]) -> None:
    """The kernels meet in Numba's cache. Whatever is not there in time is compiled as usual."""
    command = [sys.executable, "-P", "-m", __name__, *methods]
    silence = subprocess.DEVNULL
    with suppress(OSError):
        helper = subprocess.Popen(command, stdin=silence, stdout=silence, stderr=silence)
        atexit.register(helper.wait)
        atexit.register(helper.terminate)


def _exercise(methods: Sequence[str]) -> None:
    import numpy as np

    from hubtail.methods.registry import METHODS
    from hubtail.networks import DegreeSequence
    from hubtail.options import Options

    degrees = DegreeSequence(np.random.default_rng(1).zipf(2, 1000))
    for name in methods:
        METHODS[name].run(degrees, Options.of(rng=1), 1, 1)


if __name__ == "__main__":
    import gc

    gc.disable()  # It slows compiling, and this process is short.
    _exercise(sys.argv[1:])
