"""A workbook costs what its filled cells need."""

import io
import re
import zipfile

import pytest
import xlsxwriter

from hubtail.formats.source import limits
from hubtail.formats.tables import sheet_size
from tests.formats.graph_files import read, refused


def workbook(*far_cells, value="x", rewrite=lambda xml: xml, sheet="edges"):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheets = {name: book.add_worksheet(name) for name in dict.fromkeys(["edges", sheet])}
        for at, row in enumerate([("from", "to"), "ab", "bc"]):
            sheets["edges"].write_row(at, 0, row)
        for row, column in far_cells:
            sheets[sheet].write(row, column, value, book.add_format({"bold": True}))
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(changed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            new.writestr(name, rewrite(xml) if "worksheets/" in name else xml)
    return changed.getvalue()


@pytest.mark.parametrize(
    "rewrite", [str, lambda xml: re.sub(r"(<c [^>]*)/>", r"\1></c>", xml)], ids=["/>", "></c>"]
)
def test_empty_cells_with_formatting_do_not_count(rewrite):
    assert read(workbook((0, 16_000), (10**6, 25), value=None, rewrite=rewrite)).n_edges == 2


@pytest.mark.parametrize("piece", [700, 2**22])
@pytest.mark.parametrize(
    "rewrite",
    [
        str,
        lambda xml: re.sub(r'<dimension ref="[^"]*"', '<dimension ref="A1:B3"', xml),
        lambda xml: xml.replace('"', "'"),
        lambda xml: xml.replace('<c r="CA1000001"', "<c/>" * 78 + "<c"),
    ],
    ids=["plain", "false extent", "single quotes", "cells that count on"],
)
def test_a_far_cell_is_named(rewrite, piece, monkeypatch):
    monkeypatch.setattr(sheet_size, "_PIECE", piece)
    refused("7 filled.*row 1,000,001 and column 79,", workbook((10**6, 78), rewrite=rewrite))


def test_a_far_cell_in_another_sheet_can_be_avoided():
    data = workbook((10**6, 78), sheet="notes")
    refused("'notes'.*--sheet", data)
    assert read(data, sheet="edges").n_edges == 2


def test_open_documents():
    def row(*cells, repeats=1):
        start = f'<table:table-row table:number-rows-repeated="{repeats}">'
        return "".join([start, *cells, "</table:table-row>"])

    def cell(text):
        start = '<table:table-cell office:value-type="string">'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    def document(*more):
        rows = [row(cell(u), cell(v), gap) for u, v in [("from", "to"), "ab", "bc"]]
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
            table = f'<table:table table:name="s">{"".join([*rows, *more])}</table:table>'
            archive.writestr("content.xml", f"<office:document>{table}</office:document>")
        return file.getvalue()

    gap = '<table:table-cell table:number-columns-repeated="78"/>'
    assert read(document(row(gap, repeats=10**6))).n_edges == 2
    far = document(row(gap, repeats=10**6), row(gap, cell("x")))
    refused("7 filled.*row 1,000,004 and column 79,", far)


def test_a_diagonal_and_a_full_sheet(monkeypatch):
    refused("past the limit for so few", workbook(*((at, at) for at in range(3, 3000))))
    monkeypatch.setattr(limits, "FREE_CELLS", 2)
    monkeypatch.setattr(limits, "MAX_CELLS", 5)
    refused("limit of 5 cells", workbook(*((1, at) for at in range(2, 30))))
