"""The variables in a MAT-file.

SciPy reads them. It trusts each size and type that a file declares, and a false one can exhaust
memory or crash Python, so it is given a copy in which all have been checked.
"""

import io
import math
import struct
import warnings
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.io import loadmat

from hubtail.formats.source import Source, limits

_HEADER = 128
_MATRIX, _COMPRESSED = 14, 15
_PLAIN_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_CELL, _STRUCT, _TEXT, _SPARSE = 1, 2, 4, 5
_NUMERIC = range(6, 16)
_IS_COMPLEX = 0x800

Pieces = list[bytes | memoryview]


def load(source: Source) -> dict[str, Any]:
    """Each array by its name, which is ``Problem.A`` in a struct and ``nets{2}`` in a cell."""
    data = source.data
    if data[124:128] in (b"\0\2IM", b"\2\0MI"):
        raise source.error(
            "this is MATLAB's format 7.3, which hubtail does not read. In MATLAB, load it and save "
            "the matrix with save('network.mat', 'A', '-v7')."
        )
    if b"\0" not in data[:4]:
        data = _Checker(source, "<" if data[126:128] == b"IM" else ">").copy(data)
    with warnings.catch_warnings(action="ignore"):
        variables = loadmat(io.BytesIO(data), spmatrix=False)
    named = ((name, value) for name, value in variables.items() if not name.startswith("__"))
    return {path: array for name, value in named for path, array in _flattened(name, value)}


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, np.ndarray) or not value.dtype.hasobject:
        yield name, value
    elif value.dtype.names:
        for at, record in enumerate(value.ravel("F"), 1):
            for field in value.dtype.names:
                own = name if value.size == 1 else f"{name}({at})"
                yield from _flattened(f"{own}.{field}", record[field])
    elif all(map(_is_word, cells := value.ravel("F"))):
        words = [str(cell.item()).removesuffix(".0") if cell.size else "" for cell in cells]
        yield name, np.array(words, object).reshape(value.shape, order="F")
    else:
        for at, cell in enumerate(cells, 1):
            yield from _flattened(f"{name}{{{at}}}", cell)


def _is_word(cell: Any) -> bool:
    return isinstance(cell, np.ndarray) and cell.size < 2 and not cell.dtype.hasobject


class _Checker:
    """Follows the elements of version 5: each is a type, a size in bytes, and its content."""

    def __init__(self, source: Source, byte_order: str) -> None:
        self._source, self._order = source, byte_order
        self._tag = struct.Struct(f"{byte_order}II")

    def copy(self, data: bytes) -> bytes:
        """The file uncompressed, and without the objects and functions that only MATLAB reads."""
        pieces: Pieces = [data[:_HEADER]]
        room = limits.MAX_BYTES_AT_ONCE
        for kind, content in self._elements(memoryview(data)[_HEADER:]):
            if kind == _COMPRESSED:
                inflated = zlib.decompressobj().decompress(content, room)
                if (room := room - len(inflated)) <= 0:
                    raise self._source.error(
                        f"it holds more than the limit of {limits.MAX_BYTES_AT_ONCE // 2**30} GiB. "
                        "Save the network alone, as a sparse matrix."
                    )
                kind, content = next(self._elements(memoryview(inflated)))
            _require(kind == _MATRIX)
            if matrix := self._matrix(content, 0):
                pieces += self._element(_MATRIX, matrix)
        return b"".join(pieces)

    def _elements(self, data: memoryview) -> Iterator[tuple[int, memoryview]]:
        at = 0
        while at < len(data):
            kind, size = self._tag.unpack_from(data, at)
            if kind >> 16:  # Up to four bytes share the tag's eight.
                kind, size, start, at = kind & 0xFFFF, kind >> 16, at + 4, at + 8
            else:
                start, at = at + 8, at + 8 + size + (0 if kind == _COMPRESSED else -size % 8)
            slack = 7 if kind == _MATRIX else 0  # Octave overstates the size of a matrix of text.
            _require(start + size <= min(at, len(data)) + slack)
            yield kind, data[start : start + size]

    def _element(self, kind: int, content: Pieces) -> Pieces:
        size = sum(map(len, content))
        return [self._tag.pack(kind, size), *content, bytes(-size % 8)]

    def _integers(self, content: memoryview) -> tuple[int, ...]:
        return struct.unpack(f"{self._order}{len(content) // 4}I", content)

    def _matrix(self, content: memoryview, depth: int) -> Pieces:
        """Flags, shape and name, and then as many parts or inner matrices as those call for."""
        if not content:
            return []
        _require(depth < limits.MAX_DEPTH)
        parts = list(self._elements(content))
        flags, _ = self._integers(parts[0][1])
        kind = flags & 0xFF
        if kind not in (_CELL, _STRUCT, _TEXT, _SPARSE, *_NUMERIC):
            return []
        shape = self._integers(parts[1][1])
        _require(len(shape) >= 2)
        n_cells, n_inner = math.prod(shape), 0
        if kind == _CELL:
            n_plain, n_inner = 3, n_cells
        elif kind == _STRUCT:
            n_plain, n_inner = 5, n_cells * (len(parts[4][1]) // self._integers(parts[3][1])[0])
        else:
            is_complex = kind != _TEXT and bool(flags & _IS_COMPLEX)
            n_plain = (6 if kind == _SPARSE else 4) + is_complex
        _require(kind == _SPARSE or n_cells <= len(content))
        _require(len(parts) == n_plain + n_inner)
        if kind != _SPARSE and not n_cells and depth:
            return []
        pieces: Pieces = []
        for at, (part_kind, part) in enumerate(parts):
            _require(part_kind in _PLAIN_TYPES if at < n_plain else part_kind == _MATRIX)
            inner: Pieces = [part] if at < n_plain else self._matrix(part, depth + 1)
            pieces += self._element(part_kind, inner)
        return pieces


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("a variable is not as its header says")
