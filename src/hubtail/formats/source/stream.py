"""An opened input: its bytes, its text, and errors that say where in it they are."""

import codecs
import copy
import hashlib
import io
import os
import re
import sys
import tarfile
import zipfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

import webencodings  # type: ignore[import-untyped]
from xopen import xopen

from hubtail.errors import HubtailError, InputError
from hubtail.formats.refusals import Advice, refusal
from hubtail.formats.source import limits
from hubtail.formats.source.archives import array_format, choose_member

HEAD = 2**16
"""How much of an input is looked at to recognise it."""

_FIRST_CHUNK, _CHUNK = 2**20, 2**22
_PACKED = re.compile(r"(\.(gz|bz2|xz|zst))+$")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


class Source:
    """A file, a pipe, an open file or ``-`` (standard input), decompressed as it is read.

    A regular file is read in pieces, as often as needed. Anything else is held in memory.
    """

    name: str
    """For messages."""
    path: str | None
    suffix: str
    """In lower case, with its dot and without that of compression: ``.csv`` for ``A.CSV.gz``."""
    array_name: str | None
    """What the option ``member`` names inside a file of NumPy or MATLAB."""

    def __init__(
        self, origin: Any, *, encoding: str | None = None, member: str | None = None
    ) -> None:
        self._encoding = webencodings.Encoding("given", codecs.lookup(encoding or "utf-8"))
        self._stored: bytes | None = None
        self._member: zipfile.ZipInfo | tarfile.TarInfo | None = None
        is_path = isinstance(origin, str | os.PathLike)
        self.name = os.fsdecode(origin) if is_path else str(getattr(origin, "name", "the input"))
        self.path = self.name if is_path and origin != "-" else None
        with self._translating_errors():
            if self.path is None:
                self.name = "standard input" if is_path else self.name
                self._hold(sys.stdin.buffer if is_path else getattr(origin, "buffer", origin))
            else:
                self._file = Path(self.path).expanduser()
                self._size = self._file.stat().st_size
                if self._size <= HEAD:  # A pipe, or a file so small that one read is quickest.
                    with self._file.open("rb") as file:
                        self._hold(file)
        expansion = max(limits.FREE_EXPANSION, limits.MAX_EXPANSION * self._size)
        self._limit = min(limits.MAX_BYTES, expansion)
        self._start = next(self.chunks(HEAD), b"")
        self.suffix, self.array_name = _suffix(self.name), member
        self._outer_name, self._members = self.name, self._list_archive()
        if self._members is not None and not self._is_one_document(self._members):
            name, self.array_name = choose_member(self._members, member, self.error)
            self._enter(name)
        if self.array_name is not None and self.array_format not in ("npz", "mat"):
            raise self.error(
                "this is no archive, so it has no members.",
                advice=Advice("Correct or leave out {}.", {"member": member}),
            )

    @property
    def array_format(self) -> str | None:
        """``"npy"``, ``"npz"`` or ``"mat"``, if this is such a file."""
        return array_format(self._start, self.suffix)

    def beside(self, name: str) -> "Source | None":
        """The file of this name in the same folder of the same archive, if there is one."""
        if self._member is None or self._members is None:
            return None
        folder, slash, _ = self._member_name.rpartition("/")
        if (path := folder + slash + name) not in self._members:
            return None
        other = copy.copy(self)
        vars(other).pop("head", None)
        other._enter(path)
        return other

    def error(
        self, problem: str, line: int | None = None, *, advice: Advice | None = None
    ) -> InputError:
        """The error to raise for a fault in this input, at a line counted from 1."""
        return refusal(self.name if line is None else f"{self.name}, line {line}", problem, advice)

    def starts_with(self, *signatures: bytes) -> bool:
        return self._start.startswith(signatures)

    @cached_property
    def sha256(self) -> str:
        """Of the bytes as stored."""
        if self._stored is not None:
            return hashlib.sha256(self._stored).hexdigest()
        with self._translating_errors(), self._open_stored() as file:
            return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]

    @cached_property
    def head(self) -> str:
        """The start of ``text``. Its last line may be cut, unless ``is_short``."""
        head = self._decoder().decode(self._start, self.is_short)
        if "\0" in head or len(_CONTROL.findall(head, 0, 1000)) > 3:
            raise self.error(
                "this is binary data, not text in a format that hubtail reads. If it is a saved "
                "object of Python or R, load it there and write its edges as CSV.",
                advice=Advice(
                    "If it is UTF-16 without a byte-order mark, pass {}.", {"encoding": "utf-16-le"}
                ),
            )
        return head

    @property
    def is_short(self) -> bool:
        return len(self._start) < HEAD

    @property
    def data(self) -> bytes:
        """All the bytes, decompressed. Each use reads them again."""
        return b"".join(self.chunks(limit=limits.MAX_BYTES_AT_ONCE))

    @property
    def text(self) -> str:
        """All the text, with no byte-order mark and with ``\\n`` for every kind of line end.

        A byte that is not valid in the encoding becomes an escape such as ``\\xe9``, so names in
        any legacy encoding stay distinct. Each use reads the input again.
        """
        return self.head if self.is_short else self._decoder().decode(self.data, True)

    def chunks(self, size: int = _CHUNK, *, limit: int | None = None) -> Iterator[bytes]:
        """The decompressed bytes, in pieces."""
        limit, total = min(limit or self._limit, self._limit), 0
        with self._translating_errors(), ExitStack() as stack:
            stream = self._open(stack)
            # Those who only look at the first piece should not wait for a large one.
            while chunk := stream.read(size if total else min(size, _FIRST_CHUNK)):
                total += len(chunk)
                if total > limit:
                    raise self._too_large(limit)
                yield chunk

    def pieces(self, size: int) -> Iterator[str]:
        """``text`` in pieces that may end anywhere."""
        decoder = self._decoder()
        for chunk in self.chunks(size):
            yield decoder.decode(chunk)
        yield decoder.decode(b"", True)

    def blocks(self, size: int | None = None) -> Iterator[str]:
        """``text`` in pieces of whole lines."""
        if self.is_short:
            yield self.head
            return
        rest = ""
        for piece in self.pieces(size or _CHUNK):
            text = rest + piece
            end = text.rfind("\n") + 1
            rest = text[end:]
            if len(rest) > limits.MAX_LINE:
                raise self.error(f"a line is longer than the limit of {limits.MAX_LINE:,} letters.")
            if end:
                yield text[:end]
        if rest:
            yield rest

    def _decoder(self) -> io.IncrementalNewlineDecoder:
        decoder = webencodings.IncrementalDecoder(self._encoding, "backslashreplace")
        return io.IncrementalNewlineDecoder(decoder, translate=True)

    def _hold(self, file: IO[Any]) -> None:
        held = io.BytesIO()
        while piece := file.read(HEAD):
            held.write(piece.encode(errors="backslashreplace") if isinstance(piece, str) else piece)
            if held.tell() > limits.MAX_BYTES_AT_ONCE:
                raise self._too_large(limits.MAX_BYTES_AT_ONCE)
        self._stored, self._size = held.getvalue(), held.tell()

    def _open_stored(self) -> IO[bytes]:
        # Opened by descriptor, a file has no name, so its content decides how it is decompressed.
        if self._stored is None:
            return os.fdopen(os.open(self._file, os.O_RDONLY | getattr(os, "O_BINARY", 0)), "rb")
        return io.BytesIO(self._stored)

    def _open(self, stack: ExitStack) -> IO[bytes]:
        stream = _decompress(stack.enter_context(self._open_stored()), stack)
        if self._member is None:
            return stream
        if isinstance(self._member, zipfile.ZipInfo):
            member = stack.enter_context(zipfile.ZipFile(stream)).open(self._member)
        else:
            tar = stack.enter_context(tarfile.TarFile(fileobj=stream))
            member = cast(IO[bytes], tar.extractfile(self._member))
        return _decompress(stack.enter_context(member), stack)

    def _list_archive(self) -> dict[str, zipfile.ZipInfo | tarfile.TarInfo] | None:
        """The files in a zip or tar archive, or None if the input is neither."""
        is_zip = self.starts_with(b"PK\x03\x04")
        if not is_zip and self._start[257:263] not in (b"ustar\0", b"ustar "):
            return None
        with self._translating_errors(), ExitStack() as stack:
            stream = self._open(stack)
            if is_zip:
                archive = stack.enter_context(zipfile.ZipFile(stream))
                return {member.filename: member for member in archive.filelist if member.file_size}
            members: dict[str, zipfile.ZipInfo | tarfile.TarInfo] = {}
            for member in stack.enter_context(tarfile.TarFile(fileobj=stream)):
                if member.offset_data + member.size > self._limit:
                    raise self._too_large(self._limit)
                if member.isfile():
                    members[member.name] = member
            stream.read(HEAD)  # The checksum of a compressed archive is at its very end.
            return members

    def _is_one_document(self, names: Collection[str]) -> bool:
        """Workbooks and NumPy's .npz are zip archives too."""
        is_npz = self.array_format == "npz" and all(name.endswith(".npy") for name in names)
        return is_npz or "[Content_Types].xml" in names or "mimetype" in names

    def _enter(self, name: str) -> None:
        """Go on with this file of the archive."""
        assert self._members is not None
        self._member, self._member_name = self._members[name], name
        self.name, self.suffix = f"{self._outer_name} ({name})", _suffix(name)
        self._start = next(self.chunks(HEAD), b"")

    def _too_large(self, limit: int) -> InputError:
        return self.error(
            f"the content is larger than the limit of {limit / 2**20:,.0f} MiB for such an input. "
            "If it really is a network, save it as an uncompressed edge list and pass its path."
        )

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except HubtailError:
            raise
        except FileNotFoundError:
            raise self.error("there is no such file. Check the path.") from None
        except IsADirectoryError:
            raise self.error("this is a folder. Pass one file, or use `hubtail corpus`.") from None
        except Exception as error:  # Each decompressor has exceptions of its own.
            if isinstance(error, OSError) and error.strerror:
                raise self.error(f"it cannot be read: {error.strerror}.") from None
            raise self.error(
                f"the data are cut short or damaged ({error}). Download or copy the file again."
            ) from None


def _decompress(stream: IO[bytes], stack: ExitStack) -> IO[bytes]:
    return stack.enter_context(xopen(stream, "rb", threads=0))


def _suffix(name: str) -> str:
    return PurePosixPath(_PACKED.sub("", name.lower())).suffix
