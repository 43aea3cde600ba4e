"""Which array in a file of NumPy or MATLAB is the network, and which names its nodes."""

import re
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np
import polars as pl

from hubtail.errors import HubtailError
from hubtail.formats.build.attributes import attribute_text
from hubtail.formats.build.nodes import check_node_count
from hubtail.formats.build.records import Records
from hubtail.formats.graphs.objects import sparse_records
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice
from hubtail.formats.registry import CONTAINERS
from hubtail.formats.source import Source
from hubtail.formats.source.archives import listing, matching
from hubtail.formats.table import Table
from hubtail.formats.tables.arrays import array_records, array_table

_EDGES = re.compile(r"(?i)(?:^|\.)(?:edges?|links)_?(?:index|list)?$")
_NAMES = re.compile(r"(?i)name|label|node|gene|region|ids?$")
_NOTHING_TO_READ = {
    "mat": "it holds no matrix of numbers. Graph objects and tables are MATLAB's own: save "
    "A = adjacency(G) instead.",
    "numpy": "it holds no array of numbers. Python objects are never unpickled, since that can run "
    "any code. Save the matrix itself, with numpy.save or scipy.sparse.save_npz.",
}


def open_array(source: Source, hints: Hints) -> Table | Records:
    """A table if the array lists edges or values, and otherwise the records of its matrix."""
    format = str(source.array_format)
    hints = replace(hints, format=None) if hints.format in CONTAINERS else hints
    arrays = _load(source)
    name = _choose(source, arrays)
    array = arrays[name]
    notes = [f"Read from the array {name!r}."] if len(arrays) > 1 else []
    if isinstance(array, np.ndarray) and (table := array_table(_upright(array), source, hints)):
        table.notes += notes
        return table

    kind = arrays.get("Problem.kind") if name == "Problem.A" else None
    if hints.bipartite is None and "bipartite" in str(kind):  # As SuiteSparse describes it.
        hints = replace(hints, bipartite=True)
    if isinstance(array, np.ndarray):
        records = array_records(array, format, hints, source.error)
    else:
        check_node_count(max(array.shape), source.error, array.data.size)
        records = sparse_records(array, format, hints, source.error)
    records.notes += notes
    _name_nodes(records, arrays, first=int(format == "mat"))
    return records


def _load(source: Source) -> dict[str, Any]:
    module = "matlab" if source.array_format == "mat" else "numpy_files"
    try:
        arrays = import_module(f"hubtail.formats.graphs.{module}").load(source)
        for array in arrays.values():
            if hasattr(array, "check_format"):  # SciPy's kernels trust the positions of cells.
                array.check_format(full_check=True)
                if (np.diff(array.indptr) < 0).any():
                    raise ValueError("a sparse matrix is out of order")
    except HubtailError:
        raise
    except Exception as error:  # From the zip, NumPy and SciPy layers alike.
        cause = str(error).partition("\n")[0][:100] or type(error).__name__
        raise source.error(
            f"the file is cut short or damaged ({cause}). Copy or save it again."
        ) from None
    return arrays


def _choose(source: Source, arrays: dict[str, Any]) -> str:
    """The one square matrix or list of edges; else the one matrix; else the one list of values."""
    usable = {name: array for name, array in arrays.items() if _size(array) > 1}
    if not usable:
        raise source.error(_NOTHING_TO_READ["mat" if source.array_format == "mat" else "numpy"])
    if (asked := source.array_name) is not None:
        found = matching(usable, asked.removesuffix(".npy"), ".")
    elif "Problem.A" in usable:
        found = ["Problem.A"]
    else:
        numeric = [name for name, array in usable.items() if array.dtype.kind in "biufc"]
        matrices = [name for name in numeric if sum(n > 1 for n in usable[name].shape) > 1]
        networks = [name for name in matrices if _is_square(usable[name]) or _EDGES.search(name)]
        # A small square beside a large matrix is more likely to be a setting than the network.
        lengths = {length for name in networks for length in usable[name].shape}
        rivals = [
            name
            for name in matrices
            if name not in networks and min(usable[name].shape) > max(lengths, default=0)
        ]
        rivals = [] if any(map(_EDGES.search, networks)) else rivals
        found = (networks and networks + rivals) or matrices or numeric or list(usable)
    if len(found) == 1:
        return found[0]
    shown = [f"{name} ({' x '.join(map(str, usable[name].shape))})" for name in found or usable]
    problem = "several arrays could be meant:" if found else f"it has no array {asked!r}, only"
    raise source.error(
        f"{problem} {listing(shown)}.", advice=Advice("Choose one with {}.", {"member": ...})
    )


def _size(array: Any) -> float:
    return np.prod(array.shape, dtype=np.float64) if hasattr(array, "shape") else 0


def _is_square(array: Any) -> bool:
    return array.ndim in (2, 3) and array.shape[1] in (array.shape[0], *array.shape[2:])


def _upright(array: Any) -> Any:
    """With a row for each value or edge. PyTorch Geometric keeps an edge in each column."""
    if array.size == max(array.shape):
        return array.reshape(-1, 1)
    is_wide = array.ndim == 2 and array.shape[0] == 2 and array.shape[1] > 4
    return array.T if is_wide and array.dtype.kind in "iuf" and array.max() > 1 else array


def _name_nodes(records: Records, arrays: dict[str, Any], first: int) -> None:
    """Name the rows, and any other side, by a list of text of the same length, or by number."""
    lists = [
        name
        for name, array in arrays.items()
        if isinstance(array, np.ndarray)
        and array.dtype.kind in "USO"
        and array.size == max(array.shape, default=0) > 1
        and name != "Problem.notes"
    ]
    n_second = 0 if records.sides is None else int(records.sides.sum())
    axes = []
    for size, side in ((records.n_nodes - n_second, "row"), (n_second, "col")):
        fitting = [name for name in lists if arrays[name].size == size]
        fitting.sort(key=lambda name: (side not in name.lower(), not _NAMES.search(name)))
        names = pl.int_range(first, first + size, eager=True)
        for name in fitting:
            texts = attribute_text([_text(cell) for cell in arrays[name].ravel().tolist()])
            if 2 * texts.n_unique() > size:  # Or else they are classes.
                names = texts
                lists.remove(name)
                records.notes.append(f"The names of {size:,} nodes come from {name!r}.")
                break
        axes.append(names)
    is_text = any(names.dtype == pl.String for names in axes)
    records.node_names = pl.concat([names.cast(str) for names in axes] if is_text else axes)


def _text(cell: str | bytes) -> str:
    return (cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else cell).strip()
