"""Which file of an archive holds the network, and which inputs hold arrays under names."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from hubtail.formats.refusals import Advice, Fail
from hubtail.formats.source.companions import companions

_NETZSCHLEUDER = {"edges.csv", "nodes.csv", "gprops.csv"}


def array_format(start: bytes, suffix: str) -> str | None:
    """The format of a file of NumPy or MATLAB, from its first bytes."""
    if start.startswith(b"\x93NUMPY"):
        return "npy"
    first_member = start[30 : 30 + int.from_bytes(start[26:28], "little")]
    if start.startswith(b"PK\x03\x04") and first_member.endswith(b".npy"):
        return "npz"
    has_header = start[124:128] in (b"\0\1IM", b"\1\0MI") or re.match(rb"MATLAB [57]", start)
    is_version_4 = suffix == ".mat" and b"\0\0" in start[:4]  # It has no signature.
    return "mat" if is_version_4 or has_header else None


def choose_member(names: Collection[str], asked: str | None, fail: Fail) -> tuple[str, str | None]:
    """The file to read, and what is left of ``asked`` to name an array inside that file."""
    files = {name: PurePosixPath(name).name for name in names}
    others = companions(files.values()) if len(files) > 1 else {}
    data = [name for name, file in files.items() if file not in others]
    # In Mark Newman's archives, x.txt beside x.gml describes the network.
    graphs = {name[:-4] for name in data if name.lower().endswith(".gml")}
    data = [name for name in data if name.removesuffix(".txt") not in graphs]
    if asked is None:
        if len(data) == 3 and {files[name] for name in data} == _NETZSCHLEUDER:
            return min(data, key=files.__getitem__), None
        if len(data) == 1:
            return data[0], None
        raise fail(
            f"this archive holds {len(data)} data files ({listing(data)}).",
            advice=Advice("Name the one that holds the network with {}.", {"member": ...}),
        )
    whole = asked.replace("\\", "/")
    outer, _, inner = whole.rpartition("/")
    for path, rest in ((whole, None), (outer, inner)):
        if found := matching(names, path, "/"):
            if len(found) == 1:
                return found[0], rest
            raise fail(
                f"several files are called {path!r} ({listing(found)}).",
                advice=Advice("Give the folder too, with {}.", {"member": ...}),
            )
    if len(data) == 1 and data[0].lower().endswith((".mat", ".npz")):
        return data[0], asked
    raise fail(
        f"this archive has no file {asked!r}. It holds {listing(data or names)}.",
        advice=Advice("Name one with {}.", {"member": ...}),
    )


def matching(names: Collection[str], asked: str, separator: str) -> list[str]:
    """The name as it was asked for or, failing that, those that end so in any letter case."""
    if asked in names:
        return [asked]
    end = separator + asked.lower()
    return [name for name in names if asked and (separator + name.lower()).endswith(end)]


def listing(names: Collection[str]) -> str:
    shown = [name[:80] for name in list(names)[:12]]
    return ", ".join([*shown, "..."] if len(names) > len(shown) else shown) or "none"
