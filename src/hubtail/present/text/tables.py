"""Tables for a terminal, in which no cell is ever broken across lines."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.text import Text

from hubtail.present.escaping import printable
from hubtail.present.tables import Table

_GAP = 2
_LONG = 20
"""Text that is wider than this may leave its column for a line of its own."""


class Unwrapped:
    """A table that fits any window.

    If it is too wide, long text gets a line of its own: the name above its row, and anything
    else below. If that is not enough, the columns are dealt into blocks that each repeat the first.
    """

    def __init__(self, table: Table) -> None:
        self._lines = [[printable(cell) for cell in row] for row in (table.header, *table.rows)]
        self._numeric = table.numeric
        self._widths = [max(map(cell_len, column)) for column in zip(*self._lines, strict=True)]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        room, kept = options.max_width, list(range(len(self._widths)))
        long = [at for at in kept if at not in self._numeric and self._widths[at] > _LONG]
        for column in sorted(long, key=lambda at: -self._widths[at]):
            if self._width(kept) > room and len(kept) > 1:
                kept.remove(column)
        blocks = [kept[:1]]
        for column in kept[1:]:
            if len(blocks[-1]) > 1 and self._width([*blocks[-1], column]) > room:
                blocks.append([0] if 0 in kept else [])
            blocks[-1].append(column)
        below = [at for at in long if at and at not in kept]
        for block in blocks:
            yield Text("\n".join(self._block(block, below if block is blocks[-1] else [])))

    def _width(self, columns: Sequence[int]) -> int:
        indent = 0 if 0 in columns else _GAP
        return indent + sum(self._widths[at] + _GAP for at in columns) - _GAP

    def _block(self, columns: Sequence[int], below: Sequence[int]) -> Iterator[str]:
        header, *rows = self._lines
        if 0 not in columns:
            yield header[0]
        yield self._line(header, columns)
        yield "─" * self._width(columns)
        for row in rows:
            if 0 not in columns:
                yield row[0]
            yield self._line(row, columns)
            yield from (f"{' ' * _GAP}{header[at]}: {row[at]}" for at in below if row[at])

    def _line(self, row: Sequence[str], columns: Sequence[int]) -> str:
        cells = [] if 0 in columns else [""]
        for at in columns:
            spare = " " * (self._widths[at] - cell_len(row[at]))
            cells.append(spare + row[at] if at in self._numeric else row[at] + spare)
        return (" " * _GAP).join(cells).rstrip()
