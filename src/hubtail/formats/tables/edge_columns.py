"""One pass over the columns of an edge table, into compact arrays."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats import numerals
from hubtail.formats.build.float_ids import merge_float_ids, rounded
from hubtail.formats.build.ids import LayerNumbering, Numbering, as_text
from hubtail.formats.build.times import as_times
from hubtail.formats.inference.doubts import Ends
from hubtail.formats.inference.weights import holds_truths, is_often_empty
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Batch, Table
from hubtail.formats.vocabulary import DIRECTIONS, FLAGS, TRUTHS


class Columns:
    """Reads the columns that have a role, and stops at invalid rows.

    With ``keeps_gaps``, a missing weight is kept as NaN, since in a melted matrix it is no fault.
    """

    def __init__(self, table: Table, roles: dict[str, int], *, keeps_gaps: bool) -> None:
        self.table, self.roles, self._keeps_gaps = table, roles, keeps_gaps
        self.numbering, self.layers = Numbering(), LayerNumbering()
        self.pieces: dict[str, list[Any]] = {role: [] for role in roles}
        self.n_rows = 0
        self.bad_time = None if table.hints.window is None else table.error
        """Only windows need every time, so without them a bad one is kept as unknown."""
        self.outer_rows: list[tuple[int, str, str]] = []
        """The line, source and target of the first row and of the last."""
        ends = [roles[role] for role in ("source", "target") if role in roles]
        self._numbered = {column for column in ends if table.is_numeric(column)}
        self._has_truths = "weight" in roles and holds_truths(table, roles["weight"])
        # Where zeros mark the pairs that are no edge, the weights cannot be done without.
        marks_edges = "weight" in roles and is_often_empty(table, roles["weight"], blanks=False)
        self._or_no_weights = Advice("") if marks_edges else Advice(", pass {}", {"weight": "none"})
        table.dropped.pop("rows with an invalid entry", None)
        others = {column for role, column in roles.items() if role not in ("source", "target")}
        if all(len(cell) < 8 and cell.isdigit() for end in ends for cell in table.cells(end)):
            table.may_be_integers = {*ends} - others
        for batch in table.batches(list(roles.values())):
            self._add(batch)
        table.may_be_integers = ()
        sources, targets = self.join("source"), self.join("target")
        if merged := merge_float_ids(self.numbering, table.error):
            self.numbering, numbers = merged
            sources, targets = numbers[sources], numbers[targets]
        self.ends = Ends(self.numbering, sources, targets)
        self.weights = self.join("weight") if "weight" in roles else None

    def _add(self, batch: Batch) -> None:
        values = {role: self._convert(role, batch, column) for role, column in self.roles.items()}
        self.n_rows += len(batch.lines)
        if (valid := self._valid(values, batch)) is not None:
            values = {
                role: column.filter(valid) if isinstance(column, pl.Series) else column[valid]
                for role, column in values.items()
            }
        for role, column in values.items():
            if role == "layer":
                self.layers.add(column)
            elif role in ("source", "target"):
                self.pieces[role].append(self.numbering.add(column))
            elif role == "time":
                self.pieces[role].append(as_times(column, self.bad_time))
            else:
                self.pieces[role].append(column.to_numpy() if role == "direction" else column)
        if values and len(values["source"]):
            first, last = (
                (batch.lines[at], str(values["source"][at]), str(values["target"][at]))
                for at in (0, -1)
            )
            self.outer_rows = [*(self.outer_rows or [first])[:1], last]

    def join(self, role: str) -> NDArray[Any]:
        pieces = self.pieces.pop(role, None)
        return np.concatenate(pieces) if pieces else np.empty(0, np.int32)

    def _convert(self, role: str, batch: Batch, column: int) -> Any:
        if role == "weight" and not self._has_truths:
            return self.table.numbers(batch, column, Advice("Correct it") + self._or_no_weights)
        cells = batch.columns[column]
        if isinstance(cells, list):
            cells = pl.Series([cell or None for cell in cells], dtype=pl.String)
        if role == "time" or (role in ("source", "target") and cells.dtype.is_integer()):
            return cells
        text = as_text(cells)
        if role == "weight":
            truths = text.str.to_lowercase().replace_strict(
                TRUTHS, default=None, return_dtype=pl.Float64
            )
            return truths.to_numpy()
        if role == "direction":
            return text.str.to_lowercase().replace_strict(DIRECTIONS | FLAGS, default=None)
        if cells.dtype == pl.Float32 and (cells.abs() > 2**24).any():
            raise rounded(text[cells.abs().arg_max() or 0], self.table.error)
        # Among numbers, NA is no name. The least and greatest id show cheaply if there can be one.
        if column in self._numbered and str(text.max()) > ":":
            text = text.replace(list(numerals.MISSING), None)
        if str(text.min()) < ".":
            # Databases write a dash for a missing id. In a network of words it may be one.
            is_gap = column in self._numbered or self.table.hints.format != "edgelist"
            text = text.replace([*numerals.ERRORS, "-"] if is_gap else numerals.ERRORS, None)
        return text

    def _valid(self, values: dict[str, Any], batch: Batch) -> NDArray[np.bool_] | None:
        """Which rows have all their entries, or None if all do."""
        valid = None
        for role, column in values.items():
            may_lack = {"time": not self.bad_time, "weight": self._keeps_gaps}.get(role)
            if may_lack or (role != "weight" and not column.has_nulls()):
                continue
            present = np.isfinite(column) if role == "weight" else column.is_not_null().to_numpy()
            if not present.all():
                at, place, advice = int(present.argmin()), self.roles[role], Advice("Fill it in")
                if role == "weight":
                    advice += self._or_no_weights
                elif role in ("layer", "time"):
                    advice += Advice(", pass {}", {role: "none"})
                elif batch.columns[place][at] == "-" and place not in self._numbered:
                    advice += Advice(", pass {} if '-' is a name", {"format": "edgelist"})
                problem = f"this row has no valid {role} in {self.table.label(place)}"
                is_rare = self.table.hints.drop_invalid or (~present).sum() <= max(
                    present.size / 2, 5
                )
                self.table.reject(problem, batch.lines[at], advice, may_drop=is_rare)
                valid = present if valid is None else valid & present
        if valid is not None:
            self.table.dropped["rows with an invalid entry"] += int((~valid).sum())
        return valid
