"""Tables as CSV that is safe to open."""

import io

import polars as pl

# A spreadsheet set to semicolons also starts a cell after one, whatever the quotes say.
_FORMULA = r"(^|[;\t\r\n])([\s\x22]*[=+\-@＝＋－＠])|^([\t\r\n])"
_DEFUSED = "${1}'${2}${3}"


def as_csv(table: pl.DataFrame) -> bytes:
    """The table for a spreadsheet: an apostrophe goes before any text that it might run."""
    file = io.BytesIO()
    safe = table.with_columns(pl.col(pl.String).str.replace_all(_FORMULA, _DEFUSED))
    header = pl.Series(table.columns, dtype=pl.String).str.replace_all(_FORMULA, _DEFUSED)
    safe.rename(dict(zip(table.columns, header, strict=True))).write_csv(file, include_bom=True)
    return file.getvalue()
