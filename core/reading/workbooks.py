"""A sheet of an Excel workbook as tab-separated text, so that one reader serves both."""

import csv
import io
import re
import zipfile
import zlib
from decimal import Decimal

from python_calamine import CalamineError, CalamineWorkbook

from ..errors import InputError
from . import limits

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of .xlsx and .xls, whatever a file is called


def sheet_text(content: bytes, sheet: str | None) -> tuple[str, str, tuple[str, ...]]:
    """The text and name of `sheet` (by default the first with a table), and all sheets' names."""
    try:
        if content.startswith(b"PK"):
            _check_size(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = tuple(book.sheet_names)
        for name in [sheet] if sheet else names:
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            if cells.height > 2 and cells.width > 1:
                break
        rows = cells.to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(
            "The workbook cannot be opened: it is cut off, damaged or protected by a password."
        ) from error
    # Excel keeps every number as a float; a heading of 2019 should not become 2019.0.
    rows[:30] = [
        [f"{c:.0f}" if isinstance(c, float) and c.is_integer() else c for c in row]
        for row in rows[:30]
    ]
    if any(isinstance(cell, str) and "," in cell for row in rows for cell in row):
        # Text cells may have decimal commas. As 1234e-3, a number cell means the same either way.
        rows = [
            [_without_point(c) if isinstance(c, float) and c % 1 else c for c in row]
            for row in rows
        ]
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(rows)
    return text.getvalue(), name, names


def _without_point(number: float) -> str:
    sign, digits, exponent = Decimal(repr(number)).as_tuple()
    return f"{'-' * sign}{''.join(map(str, digits))}e{exponent}"


def _check_size(archive: zipfile.ZipFile) -> None:
    """A small file can unpack to a huge one, and two far-apart cells span a huge sheet."""
    unpacked = sum(member.file_size for member in archive.infolist())
    limits.require_small(unpacked, limits.MAX_UNPACKED_BYTES, "The workbook unpacks to")
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError("This is not an Excel workbook. Save it as .xlsx or as CSV.")
    for member in archive.namelist():
        if "worksheets/" in member and member.endswith(".xml"):
            xml = archive.read(member)
            # Cells with a value: those that only carry a format close themselves, with "/>".
            rows = max(map(int, set(re.findall(rb' r="[A-Z]+(\d+)"[^>/]*>', xml))), default=0)
            limits.require_at_most(rows, limits.MAX_ROWS, "rows", slack=100)
            letters = set(re.findall(rb' r="([A-Z]+)\d+"[^>/]*>', xml))
            columns = max(map(_column_number, letters), default=0)
            limits.require_at_most(columns, limits.MAX_COLUMNS, "columns", slack=10)
            limits.require_at_most(rows * columns, limits.MAX_CELLS, "cells, counting empty ones")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
