"""A sheet of a workbook as tab-separated text, so that one reader serves both."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from learnlab.core.errors import InputError
from learnlab.core.reading import limits
from learnlab.core.reading.cells import is_number
from learnlab.core.reading.files import not_a_table

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of .xlsx or .ods, and of .xls
_DAMAGE = CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError
_SHEET_XML = re.compile(r"xl/worksheets/[^/]+\.xml")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Cells = list[list[Any]]
Span = tuple[tuple[int, int], tuple[int, int]]  # the first and the last (row, column)


def sheet_names(content: bytes) -> tuple[str, ...]:
    """A workbook's visible sheets; none for any other file."""
    if content.startswith(SIGNATURES):
        with suppress(InputError), _opened(content) as book:
            return _visible(book)
    return ()


def sheet_text(content: bytes, sheet: str | None) -> tuple[str, str]:
    """The text and the name of `sheet`, or of the sheet that holds the data."""
    with _opened(content) as book:
        if sheet and sheet not in book.sheet_names:
            raise InputError(f"The workbook has no sheet called “{sheet}”.")
        sheet, cells = (sheet, _cells(content, book, sheet)) if sheet else _choose(content, book)
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(
        [_written(cell) if type(cell) is float else cell for cell in row] for row in cells
    )
    return text.getvalue(), sheet


def _written(number: float) -> str:
    """Every number is kept as a float, but a label 2 is not 2.0, and 1.234 is never 1234."""
    text = repr(number)
    return f"{text}e0" if text[-4:-3] == "." else text.removesuffix(".0")


@contextmanager
def _opened(content: bytes) -> Iterator[CalamineWorkbook]:
    try:
        if content.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            _require_small(archive, sheet_member=None)
            names = archive.namelist()
            is_ods = "mimetype" in names and b"spreadsheet" in archive.read("mimetype")
            if "xl/workbook.xml" not in names and not is_ods:
                raise not_a_table("a ZIP archive or a document")
        yield CalamineWorkbook.from_filelike(io.BytesIO(content))
    except (*_DAMAGE, ElementTree.ParseError) as error:
        raise InputError(
            "The workbook cannot be opened: it is cut off, damaged or protected by a password."
        ) from error


def _visible(book: CalamineWorkbook) -> tuple[str, ...]:
    wanted = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
    return tuple(each.name for each in book.sheets_metadata if (each.typ, each.visible) == wanted)


def _choose(content: bytes, book: CalamineWorkbook) -> tuple[str, Cells]:
    """The first visible sheet with a table of numbers, or else the one with the most cells."""
    largest: tuple[int, str, Cells] | None = None
    for name in _visible(book):
        try:
            cells = _cells(content, book, name)
        except InputError as error:
            if largest and len(largest[2]) > 20:
                break
            raise InputError(f"Sheet “{name}”: {error}") from error
        head = [[str(cell) for cell in row[:50] if cell != ""] for row in cells[:100]]
        numbers = [sum(map(is_number, row)) for row in head if len(row) > 1]
        if sum(map(bool, numbers)) > 3 and sum(numbers) > 0.4 * sum(map(len, head[1:])):
            return name, cells
        size = sum(len(row) - row.count("") for row in cells)
        if largest is None or size > largest[0]:
            largest = size, name, cells
    if largest is None:
        raise InputError("The workbook has no visible sheet of cells.")
    return largest[1:]


def _cells(content: bytes, book: CalamineWorkbook, name: str) -> Cells:
    """A cell that is merged over several rows gives its value to each of them."""
    archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    merges: list[Span] = []
    if archive and "xl/workbook.xml" not in archive.namelist():
        merges, load = list(_ods_merges(archive.read("content.xml"), name)), False
    else:
        load = archive is None or b"mergeCell" in _checked_xml(archive, name)
    sheet = book.get_sheet_by_name(name, load_merged_cells=load)
    last_row, last_column = sheet.end or (0, 0)
    _require_fits(last_row + 1, last_column + 1)
    cells: Cells = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in (sheet.merged_cell_ranges or ()) if load else merges:
        for row in cells[top + 1 : bottom + 1] if left <= last_column else ():
            row[left] = cells[top][left]
    return cells


def _ods_merges(xml: bytes, name: str) -> Iterator[Span]:
    """The cells merged over several rows, which calamine does not give for this format."""

    def count(element: ElementTree.Element, what: str) -> int:
        text = element.get(f"{_ODS}number-{what}", "")
        return int(text) if text.isdecimal() else 1

    tables = ElementTree.fromstring(xml).iter(f"{_ODS}table") if b"rows-spanned" in xml else ()
    for table in (each for each in tables if each.get(f"{_ODS}name") == name):
        top = 0
        for row in table.iter(f"{_ODS}table-row"):
            left = 0
            for cell in row:
                if (rows := count(cell, "rows-spanned")) > 1:
                    yield (top, left), (top + rows - 1, left)
                left += count(cell, "columns-repeated")
            top += count(row, "rows-repeated")


def _checked_xml(archive: zipfile.ZipFile, name: str) -> bytes:
    """A small file can unpack to a huge one, and two far-apart cells span a huge sheet."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    ids = {s.get("name"): value for s in sheets for key, value in s.items() if key.endswith("}id")}
    member = "xl/" + targets[ids[name]].removeprefix("/").removeprefix("xl/")
    _require_small(archive, member)
    xml = archive.read(member)
    # Cells with a value: those that only carry a format close themselves, with "/>".
    rows = max(map(int, set(re.findall(rb' r="[A-Z]+(\d+)"[^>/]*>', xml))), default=0)
    letters = set(re.findall(rb' r="([A-Z]+)\d+"[^>/]*>', xml))
    _require_fits(rows, max(map(_column_number, letters), default=0))
    return xml


def _require_small(archive: zipfile.ZipFile, sheet_member: str | None) -> None:
    """Of the sheets, only the one that is read counts."""
    unpacked = sum(
        member.file_size
        for member in archive.infolist()
        if member.filename == sheet_member or not _SHEET_XML.fullmatch(member.filename)
    )
    limits.require_small(unpacked, limits.MAX_UNPACKED_BYTES, "The workbook unpacks to")


def _require_fits(rows: int, columns: int) -> None:
    limits.require_at_most(rows, limits.MAX_ROWS, "rows", slack=100)
    limits.require_at_most(columns, limits.MAX_COLUMNS, "columns", slack=10)
    limits.require_at_most(rows * columns, limits.MAX_CELLS, "cells, counting empty ones")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
