"""Write a file whole, or not at all."""

import os
import secrets
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace ``path`` in one step, so that a failure leaves the old file as it was."""
    target = Path(path).resolve()
    draft = target.parent / f".hubtail-{secrets.token_hex(8)}.part"
    try:
        draft.write_bytes(content)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
