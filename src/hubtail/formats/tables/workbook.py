"""Spreadsheets. A sheet is turned into text, so that titles and headers are found as in a CSV."""

from dataclasses import replace

import fastexcel
import polars as pl

from hubtail.errors import InputError
from hubtail.formats import vocabulary
from hubtail.formats.hints import Column, Hints, spell
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source
from hubtail.formats.tables.sheet_size import check_parts, check_sheets
from hubtail.formats.tables.text import TextTable


def from_workbook(source: Source, hints: Hints) -> TextTable:
    data = source.data
    try:
        check_parts(source, data)
        book = fastexcel.read_excel(data)
        names = book.sheet_names
        wanted = names if hints.sheet is None else [_named(source, names, hints.sheet)]
        check_sheets(source, data, wanted)
        texts = {name: text for name in wanted if (text := _as_text(book, name)).strip()}
    except InputError:
        raise
    except Exception as error:  # From the zip, XML and workbook layers alike.
        cause = str(error).partition("\n")[0]
        raise source.error(f"this workbook is damaged or has a password ({cause}).") from None
    if not texts:
        raise source.error("the workbook is empty.")
    options = replace(hints, delimiter="\t")
    tables = {name: TextTable(source, options, text) for name, text in texts.items()}
    best = max(map(_relevance, tables.values()))
    chosen = [name for name, table in tables.items() if _relevance(table) == best]
    if len(chosen) > 1:
        raise source.error(
            f"the sheets {', '.join(map(repr, chosen))} all hold data.",
            advice=Advice("Choose one with {}.", {"sheet": ...}),
        )
    if len(names) > 1:
        tables[chosen[0]].notes.append(f"Read from the sheet {chosen[0]!r}.")
    return tables[chosen[0]]


def _relevance(table: TextTable) -> int:
    """2 if a sheet has the columns that are looked for, 1 if it is a table, and 0 for notes."""
    names, wanted = table.names or [], table.hints.column or table.hints.source
    if wanted in names or vocabulary.find_ends(names) or vocabulary.find_histogram(names):
        return 2
    return int(len(table.filled) > 1 or any(map(table.is_numeric, table.filled)))


def _named(source: Source, names: list[str], sheet: Column) -> str:
    choices = {str(at): name for at, name in enumerate(names, 1)}
    choices |= {name.lower(): name for name in names if isinstance(sheet, str)}
    if str(sheet).lower() not in choices:
        raise source.error(f"{spell(sheet=sheet)} is none of {', '.join(map(repr, names))}.")
    return choices[str(sheet).lower()]


def _as_text(book: fastexcel.ExcelReader, name: str) -> str:
    text, numbers = (
        book.load_sheet(name, header_row=None, skip_rows=0, dtypes=kind).to_polars()
        for kind in ("string", "float")
    )
    columns = []
    for cells, exact in zip(text, numbers, strict=True):
        # As text, numbers come rounded to nine decimals. As numbers, the ids 1.1 and 1.10 are one.
        is_rounded = (cells.cast(pl.Float64, strict=False) != exact) & (exact % 1 != 0)
        columns.append(exact.cast(pl.String).zip_with(is_rounded.fill_null(False), cells))
    return pl.DataFrame(columns).write_csv(separator="\t", include_header=False) if columns else ""
