"""Write a file whole, or not at all, and never over an input."""

import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hubtail.errors import OptionError

_drafts: set[Path] = set()


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Replace ``path`` in one step, so that a failure leaves the old file as it was.

    The new file has the old one's permissions. A pipe or a device is written to, not replaced.
    """
    try:
        old = _status(path)
        if old and (not stat.S_ISREG(old.st_mode) or _names_a_stream(path)):
            with Path(path).open("ab") as file:
                yield file
        else:
            with _draft_of(Path(path).resolve(), old) as file:
                yield file
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


@contextmanager
def _draft_of(target: Path, old: os.stat_result | None) -> Iterator[BinaryIO]:
    draft = target.parent / f".hubtail-{secrets.token_hex(8)}.part"
    _drafts.add(draft)
    try:
        draft.touch(0o600 if old else 0o666)  # A private file's draft is never open to others.
        with draft.open("wb") as file:
            yield file
        if old:
            # Only root may give a file away, and some disks have no owners or modes.
            for owner in (old.st_uid, -1):
                with suppress(OSError, AttributeError):
                    os.chown(draft, owner, old.st_gid)
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(old.st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
        _drafts.discard(draft)


def discard_drafts() -> None:
    """For a process that is about to end without unwinding."""
    for draft in list(_drafts):
        with suppress(OSError):
            draft.unlink()


def refuse_to_replace(
    *outputs: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str] | int | None]
) -> None:
    """Raise if any of ``outputs`` is one of ``inputs`` (paths or descriptors), under any name."""
    targets = {
        (target.st_dev, target.st_ino): output
        for output in outputs
        if (target := _status(output)) and stat.S_ISREG(target.st_mode)
    }
    for source in inputs if targets else ():
        found = None if source is None else _status(source)
        if found and (output := targets.get((found.st_dev, found.st_ino))):
            raise OptionError(
                f"{os.fspath(output)} is also the input, which writing would destroy. "
                "Choose another name for the output."
            )


def _status(path: str | os.PathLike[str] | int) -> os.stat_result | None:
    try:
        return os.stat(path)  # noqa: PTH116 (it may be a descriptor)
    except (OSError, ValueError):
        return None


def _names_a_stream(path: str | os.PathLike[str]) -> bool:
    """/dev/stdout leads to a plain file when the shell redirects it."""
    return os.fspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
