"""Text that holds nothing but rows of small whole numbers, as most long edge lists do."""

import numpy as np
from numpy.typing import NDArray

from hubtail.compiled import kernel

_MOST_DIGITS = 9
_ZERO, _LINE_END = ord("0"), ord("\n")


def integer_columns(text: str, delimiter: str, width: int) -> list[NDArray[np.uint32]] | None:
    r"""The columns, unless a line has another width or a cell is written in another way.

    >>> [column.tolist() for column in integer_columns("7,0\n12,3\n", ",", 2)]
    [[7, 12], [0, 3]]
    >>> integer_columns("007,0\n", ",", 2) is None
    True
    """
    if not text.endswith("\n"):
        return None
    letters = np.frombuffer(text.encode(), np.uint8)
    columns = np.empty((width, np.count_nonzero(letters == _LINE_END)), np.uint32)
    return list(columns) if _parse(letters, ord(delimiter), columns) else None


@kernel
def _parse(letters: NDArray[np.uint8], delimiter: int, columns: NDArray[np.uint32]) -> bool:
    at, one = np.uint64(0), np.uint64(1)
    for row in range(columns.shape[1]):
        for column in range(columns.shape[0]):
            first, number = at, 0
            while np.uint8(letters[at] - _ZERO) < 10:
                number = 10 * number + (letters[at] - _ZERO)
                at += one
            size = np.int64(at - first)
            end = delimiter if column + 1 < columns.shape[0] else _LINE_END
            is_usual = size == 1 or (1 < size <= _MOST_DIGITS and letters[first] != _ZERO)
            if letters[at] != end or not is_usual:
                return False
            columns[column, row] = number
            at += one
    return True
