"""A sheet is held as a full rectangle, however few cells are filled. This measures it first."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO
from xml.etree import ElementTree

import polars as pl

from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source, limits

# A row, or a cell with the start of whatever follows its tag.
_ROW_OR_CELL = r"<(?:\w+:)?(?:row\b[^>]*>|c\b[^>]*/>|c\b[^>]*>\s*(?:</)?)"
# Any cell but those that plainly lie within A1:Z99999, and so within the free area.
_MAY_BE_FAR = (
    r'<(?:\w+:)?c(?:[\t\r\n/>]| [^r]| r[^=]| r=[^"]| r="(?:[^A-Z]|[A-Z][^0-9]|[A-Z][0-9]{6}))'
)
_OPEN_TAG = r"<table:(?:table\s|table-row[\s>]|(?:covered-)?table-cell[\s/>])[^<]*"
_TO_LAST_START_TAG = re.compile(rb"(?s).*(?=<[^/])")
_PIECE = _LONGEST_TAG = 2**22


def check_parts(source: Source, data: bytes) -> None:
    if source.starts_with(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.filelist) > limits.MAX_BYTES_AT_ONCE:
                raise source.error(
                    f"this workbook is past the limit of {limits.MAX_BYTES_AT_ONCE // 2**30} GiB. "
                    "Save the sheet as CSV."
                )


def check_sheets(source: Source, data: bytes, wanted: list[str]) -> None:
    """Refuse a rectangle that is too large, or that a few stray cells make large."""
    if not source.starts_with(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():  # OpenDocument, whose sheets are all loaded.
            with archive.open("content.xml") as file:
                for cells in _filled_open_cells(file).partition_by("sheet", include_key=False):
                    _check(source, cells, None, has_others=False)
        for names, part in _sheets(archive):
            if names is None or names & {*wanted}:
                with archive.open(part) as file:
                    if any(xml.str.contains(_MAY_BE_FAR).item() for xml in _pieces(file)):
                        file.seek(0)
                        _check(source, pl.concat(_filled_cells(file)), names, len(wanted) > 1)


def _sheets(archive: zipfile.ZipFile) -> Iterator[tuple[set[str] | None, str]]:
    """Each part that may be a sheet of an .xlsx file, with its names if they are known."""
    parts = {name.lower(): name for name in archive.namelist()}

    def elements(part: str) -> list[dict[str, str]]:
        tree = ElementTree.fromstring(archive.read(parts[part]) if part in parts else "<none/>")
        return [{k.rpartition("}")[2]: v for k, v in e.attrib.items()} for e in tree.iter()]

    titles = {e["id"]: e["name"] for e in elements("xl/workbook.xml") if {"id", "name"} <= {*e}}
    names: dict[str, set[str]] = {}
    for link in elements("xl/_rels/workbook.xml.rels"):
        if link.get("Id") in titles:
            file = PurePosixPath(link.get("Target", "")).name.lower()
            names.setdefault(file, set()).add(titles[link["Id"]])
    for lowered, part in parts.items():
        if (file := PurePosixPath(lowered).name) in names or "/worksheets/sheet" in lowered:
            yield names.get(file), part


def _pieces(file: IO[bytes]) -> Iterator[pl.Series]:
    """The XML, cut before a tag, but never before an end tag: that shows a cell to be empty."""
    rest = b""
    while piece := file.read(_PIECE):
        xml = rest + piece
        end = match.end() if (match := _TO_LAST_START_TAG.match(xml)) else 0
        xml, rest = xml[:end], xml[end:][:_LONGEST_TAG]
        yield pl.Series([xml.decode(errors="replace")])
    yield pl.Series([rest.decode(errors="replace")])


def _filled_cells(file: IO[bytes]) -> Iterator[pl.DataFrame]:
    """Rows and columns, from 1. A tag that does not give its place follows the one before."""
    last = pl.DataFrame({"is_row": True, "row": 0, "column": 0, "is_filled": False})
    last = last.cast({"row": pl.Int64, "column": pl.Int64})
    yield last.select("row", "column").clear()
    for xml in _pieces(file):
        tags = xml.str.extract_all(_ROW_OR_CELL).explode()
        tag, place = pl.col("tag"), pl.col("place")
        letters = place.str.strip_chars_end("0123456789").str.to_uppercase()
        cells = (
            pl.DataFrame({"tag": tags.drop_nulls()})
            .with_columns(place=tag.str.extract(r"""\sr\s*=\s*["']([A-Za-z]{0,6}\d{1,10})"""))
            .select(
                is_row=tag.str.contains(r"^<(?:\w+:)?row"),
                row=place.str.extract(r"\d+", 0).cast(pl.Int64),
                column=letters.map_batches(_column_numbers, pl.Int64),
                is_filled=~tag.str.ends_with("/>") & ~tag.str.ends_with("</"),
            )
            .with_columns(column=pl.when("is_row").then(0).otherwise("column"))
        )
        cells = pl.concat([last, cells]).with_columns(
            _counted_on("row", pl.col("is_row").cum_sum()),
            _counted_on("column", pl.int_range(pl.len())),
        )
        last = cells.tail(1).with_columns(is_filled=False)
        yield cells.filter(pl.col("is_filled") & ~pl.col("is_row")).select("row", "column")


def _filled_open_cells(file: IO[bytes]) -> pl.DataFrame:
    """The same for each sheet of an .ods file, where a row or cell says how often it repeats."""
    tag = pl.col("tag")
    repeats = tag.str.extract(r"""number-(?:rows|columns)-repeated\s*=\s*["'](\d{1,12})""")
    tags = pl.concat(
        pl.DataFrame({"tag": xml.str.extract_all(_OPEN_TAG).explode().drop_nulls()}).select(
            is_sheet=tag.str.contains(r"^<table:table\s"),
            is_row=tag.str.starts_with("<table:table-row"),
            is_filled=tag.str.contains("office:value-type", literal=True),
            repeats=repeats.cast(pl.Int64).fill_null(1),
        )
        for xml in _pieces(file)
    )
    is_row, count = pl.col("is_row"), pl.col("repeats")
    return (
        tags.with_columns(sheet=pl.col("is_sheet").cum_sum(), line=is_row.cum_sum())
        .with_columns(
            row=(count * is_row).cum_sum().over("sheet"),
            column=(count * ~is_row).cum_sum().over("line"),
        )
        .filter("is_filled")
        .select("row", "column", "sheet")
    )


def _counted_on(name: str, steps: pl.Expr) -> pl.Expr:
    """A column whose gaps are filled by counting on from the last known number."""
    return ((pl.col(name) - steps).forward_fill() + steps).cast(pl.Int64)


def _column_numbers(letters: pl.Series) -> pl.Series:
    numbers = {
        name: sum((ord(letter) - 64) * 26**power for power, letter in enumerate(name[::-1]))
        for name in letters.drop_nulls().unique()
    }
    return letters.replace_strict(numbers, default=None, return_dtype=pl.Int64)


def _check(source: Source, cells: pl.DataFrame, names: set[str] | None, has_others: bool) -> None:
    if cells.is_empty():
        return
    n_rows, n_columns = cells.max().row(0)
    if (area := n_rows * n_columns) <= limits.FREE_CELLS:
        return
    sheet = f"the sheet {min(names)!r}" if names else "a sheet"
    advice = Advice("Or choose another with {}.", {"sheet": ...}) if has_others else None
    n_used = cells["row"].n_unique() * cells["column"].n_unique()
    if area > 10 * n_used or area > limits.MAX_EMPTINESS * cells.height:
        raise source.error(
            f"{sheet} has {cells.height:,} filled cells, but they reach to row {n_rows:,} and "
            f"column {n_columns:,}, which is past the limit for so few. Delete any stray cells "
            "(Ctrl+End goes to the last), or save the network as a list of edges.",
            advice=advice,
        )
    if area > limits.MAX_CELLS:
        raise source.error(
            f"{sheet} is past the limit of {limits.MAX_CELLS:,} cells. Save it as CSV.",
            advice=advice,
        )
