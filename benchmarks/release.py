"""Whole commands, timed beside the same command of the released version."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from benchmarks.harness import Timing

RELEASE = "afc4ac9"
_REPOSITORY = Path(__file__).parent.parent


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak_bytes: int


@dataclass(frozen=True)
class Version:
    """One version's source, and a folder of its own for what it writes."""

    source: Path
    out: Path

    def run(self, arguments: str, folder: Path, **environment: str) -> Cost:
        """Run ``hubtail ARGUMENTS`` in ``folder``. ``{out}`` stands for a new, empty folder."""
        words = arguments.format(out=tempfile.mkdtemp(dir=self.out)).split()
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "hubtail", *words],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(self.source)} | environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"hubtail {arguments} failed, with the source in {self.source}")
        cpu = usage.ru_utime + usage.ru_stime
        return Cost(time.perf_counter() - start, cpu, 1024 * usage.ru_maxrss)


@dataclass(frozen=True)
class SideBySide:
    """Today's version and the release. Commands run in ``folder``, so put their input there."""

    folder: Path
    current: Version
    released: Version

    def warm(self, arguments: str) -> None:
        """Run a small job in both versions, so that their kernels are compiled."""
        for version in self.current, self.released:
            version.run(arguments, self.folder)

    def time(
        self,
        job: str,
        arguments: str,
        *,
        target: float | None = None,
        clock: Literal["wall", "cpu"] = "wall",
        runs: int = 1,
    ) -> Timing:
        """The median of ``runs`` runs of each version, taken in turn."""
        pairs = [
            [version.run(arguments, self.folder) for version in (self.current, self.released)]
            for _ in range(runs)
        ]
        ours, theirs = (
            sorted(costs, key=lambda cost: getattr(cost, clock))[runs // 2]
            for costs in zip(*pairs, strict=True)
        )
        peer = "the release" if clock == "wall" else "the release, in CPU time"
        return Timing(
            job, getattr(ours, clock), peer, getattr(theirs, clock), target, ours.peak_bytes
        )


@contextmanager
def beside_release() -> Iterator[SideBySide]:
    """Unpack the release from git into a temporary folder.

    To save compiling it in every run, set ``HUBTAIL_RELEASE`` to a folder where it is unpacked.
    """
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        released = Path(os.environ.get("HUBTAIL_RELEASE", root))
        if released == root:
            archive = ["git", "-C", _REPOSITORY, "archive", RELEASE, "src"]
            packed = subprocess.run(archive, check=True, stdout=subprocess.PIPE).stdout
            subprocess.run(["tar", "-x", "-C", root], input=packed, check=True)
        (root / "data").mkdir()
        yield SideBySide(
            root / "data", Version(_REPOSITORY / "src", root), Version(released / "src", root)
        )
