"""One run at a time in an output folder."""

import errno
from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, SoftFileLease, Timeout

from hubtail.errors import InputError

LOCK, LEASE = ".hubtail-lock", ".hubtail-lease"
LEASE_SECONDS = 15.0
_NO_LOCKS = errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP


def locked(folder: Path) -> AbstractContextManager[object]:
    """Hold the folder. However and wherever the process ends, the next run may go on."""
    busy = f"{folder}: another run is writing to this folder. Wait for it, or name another."
    try:
        return FileLock(folder / LOCK, fallback_to_soft=False).acquire(blocking=False)
    except Timeout:
        raise InputError(busy) from None
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
    # Some cluster file systems have no locks. A lease lapses once its holder stops renewing it.
    try:
        lease = SoftFileLease(folder / LEASE, lease_duration=LEASE_SECONDS)
        return lease.acquire(timeout=1.5 * LEASE_SECONDS)
    except Timeout:
        raise InputError(f"{busy} If there is none, delete {folder / LEASE}.") from None
