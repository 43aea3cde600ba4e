"""The arrays in .npy and .npz files. Nothing is unpickled, and no declared size is trusted."""

import io
import math
import warnings
import zipfile
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from hubtail.formats.source import Source, limits

_PARTS = ("data", "indices", "indptr", "row", "col", "coords", "offsets", "shape", "format")


def load(source: Source) -> dict[str, Any]:
    """Each array by its name, or None in its place if it holds Python objects."""
    if source.array_format == "npy":
        return {"array": _array(source.data)}
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if sum(member.file_size for member in archive.filelist) > limits.MAX_BYTES_AT_ONCE:
            raise source.error(
                f"its arrays are larger than the limit of {limits.MAX_BYTES_AT_ONCE // 2**30} GiB. "
                "Save the network as a sparse matrix or an edge list."
            )
        arrays = {
            name.removesuffix(".npy"): _array(archive.read(name)) for name in archive.namelist()
        }
    # SciPy saves the parts of one matrix. Collections for machine learning give each a prefix.
    for prefix in [name.removesuffix("data") for name in arrays if name.endswith("data")]:
        parts = {part: arrays[prefix + part] for part in _PARTS if prefix + part in arrays}
        if (matrix := _sparse(parts)) is not None:
            for part in parts:
                del arrays[prefix + part]
            arrays[prefix.rstrip("._") or "matrix"] = matrix
    return arrays


def _array(data: bytes) -> NDArray[Any] | None:
    file = io.BytesIO(data)
    is_first_version = npy.read_magic(file) == (1, 0)
    with warnings.catch_warnings(action="ignore"):  # Of headers that Python 2 wrote.
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, by_column, dtype = read_header(file)
    if dtype.hasobject:
        return None
    if min(shape, default=0) < 0:
        raise ValueError("a length is negative")
    cells = np.frombuffer(data, dtype, math.prod(shape), file.tell()) if dtype.itemsize else None
    return None if cells is None else cells.reshape(shape, order="F" if by_column else "C")


def _sparse(parts: dict[str, Any]) -> Any:
    """The matrix that these parts make up, or None if they are something else."""
    from scipy import sparse

    if parts.get("shape") is None or parts["shape"].shape != (2,):
        return None
    data, shape = parts["data"], tuple(parts["shape"].tolist())
    if "indptr" in parts:
        by_row = "csr" if parts["indptr"].size == shape[0] + 1 else "csc"
        layout = parts["format"].astype(str).item() if "format" in parts else by_row
        make = {"csr": sparse.csr_array, "csc": sparse.csc_array, "bsr": sparse.bsr_array}[layout]
        return make((data, parts["indices"], parts["indptr"]), shape)
    if "offsets" in parts:
        return sparse.dia_array((data, parts["offsets"]), shape)
    if "row" in parts or "coords" in parts:
        ends = parts["coords"] if "coords" in parts else (parts["row"], parts["col"])
        return sparse.coo_array((data, tuple(ends)), shape)
    return None
