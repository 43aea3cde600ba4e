"""From users' names for nodes and layers to positions."""

from collections.abc import Collection, Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from hubtail.errors import InputError

if TYPE_CHECKING:
    import polars as pl


def edge_ends(edges: Any) -> tuple[Collection[Hashable], Collection[Hashable]]:
    """Split pairs, or an array with two columns, into sources and targets."""
    if hasattr(edges, "__array__"):
        table = np.asarray(edges)
        if table.ndim == 2 and table.shape[1] == 2:
            return table[:, 0], table[:, 1]
        found = f"an array of shape {table.shape}"
    elif isinstance(edges, Iterable):
        pairs = list(edges)
        wrong = [pair for pair in pairs if not _is_pair(pair)]
        if not wrong:
            return [source for source, _ in pairs], [target for _, target in pairs]
        found = f"the edge {wrong[0]!r:.60}"
    else:
        found = type(edges).__name__
    raise InputError(
        f"Expected (source, target) pairs, found {found}. "
        "Pass weights and layers separately, as weights= and layers=."
    )


def _is_pair(edge: Any) -> bool:
    return isinstance(edge, Collection) and not isinstance(edge, str | bytes) and len(edge) == 2


def number_labels(
    role: str, *groups: Iterable[Hashable]
) -> tuple[list[NDArray[np.int32]], Collection[Any]]:
    """Number the labels of all groups together. Return each group's numbers, and the labels."""
    arrays = [group for group in groups if isinstance(group, np.ndarray) and group.ndim == 1]
    labels: Collection[Any]
    if len(arrays) == len(groups) and {a.dtype.kind for a in arrays} in ({"i"}, {"u"}):
        labels, codes = np.unique(np.concatenate(arrays), return_inverse=True)
        ends = np.cumsum([array.size for array in arrays])
        return np.split(codes.astype(np.int32), ends[:-1]), labels
    known: dict[Hashable, int] = {}
    try:
        numbered = [
            np.array([known.setdefault(label, len(known)) for label in group], dtype=np.int32)
            for group in groups
        ]
        missing = any(label is None or label != label for label in known)
    except TypeError as error:
        raise InputError(f"A {role} must be named by text, a number or a tuple: {error}.") from None
    if missing:
        raise InputError(f"A {role} is missing (None or NaN). Give it a name, or drop its edges.")
    return numbered, known


def as_names(*groups: Any) -> "pl.Series":
    """The labels of some groups of nodes as one column: integers if all are, and else text."""
    import polars as pl

    columns = []
    for labels in groups:
        if not isinstance(labels, pl.Series | np.ndarray) or labels.dtype is np.dtype(object):
            labels = list(labels)
            are_integers = all(
                issubclass(kind, int | np.integer) for kind in set(map(type, labels))
            )
            if are_integers and (numbers := np.array(labels)).dtype.kind in "iu":
                labels = numbers
            else:
                labels = [None if label is None else _text(label) for label in labels]
        columns.append(pl.Series("node", labels))
    if len({column.dtype for column in columns}) > 1 or not columns[0].dtype.is_integer():
        columns = [column.cast(pl.String) for column in columns]
    return pl.concat(columns)


def _text(label: Any) -> str:
    return str(label).encode(errors="backslashreplace").decode()
