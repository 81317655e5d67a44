"""Where the table is in a text: its separator, its header, and the first line of data.

It is judged from the first lines, by where the numbers are.
"""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

from ..errors import InputError
from . import header as headers
from .cells import is_number
from .header import Row, usual_width
from .limits import MAX_COLUMNS, require_at_most
from .spreadsheets import unescape

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
_FOOTER = re.compile(
    r'(?i)[\s,;|"]*(?:(?P<total>(?:grand )?total|sum|summe|mean|average|moyenne)s?:?"?[\s,;|]+[-\d."$€]'
    r"|(?:source|note|quelle)s?\s*:|#\s)"
)
_LINES, _CHARACTERS = 80, 2**18


@dataclass(frozen=True)
class Layout:
    separator: str
    header_line: int  # 0 if there is no header
    names: list[str]  # as written, one for each field; "" where there is none
    width: int  # the fields that may hold data
    start: int  # of the data, in characters
    lines_before: int
    skipped: list[int]  # lines above the data that hold neither names nor data
    padded_quotes: bool  # whether spaces come between separators and quotes


def find(text: str, separator: str | None, header_line: int | None) -> Layout:
    """What is None is worked out."""
    head = text[:_CHARACTERS]
    tried = {each: _split(head, each) for each in ([separator] if separator else SEPARATORS)}
    separator = max(tried, key=lambda each: _fitness(tried[each]))
    rows = tried[separator]
    if not rows:
        raise InputError("The file is empty.")
    require_at_most(max(len(row.filled) for row in rows), MAX_COLUMNS, "columns", slack=1)
    header, first = headers.find(rows) if header_line is None else _given(rows, header_line)
    if first == len(rows):
        raise InputError("The table has column names, but no rows below them.")
    width = usual_width(rows[first:])
    names = [unescape(name) for name in header.cells] if header else []
    if header and len(names) == width - 1 and any(row.holds(width - 1) for row in rows[first:]):
        names.insert(0, "")  # R writes no name above its row names
        row_names = [row.cells[0] for row in rows[first:]]
        counted = row_names == [str(number + 1) for number in range(len(row_names))]
        split_number = separator == "," and all(
            cell.isdigit() for row in rows[first:] for cell in row.cells
        )
        if len(set(row_names)) < len(row_names) or (
            split_number and not counted and '"' not in head
        ):
            raise InputError(
                f"Line {header.line} has one name fewer than the rows have cells, yet the first "
                "cells do not look like row names. Look for a "
                "missing name or a decimal comma."
            )
    if header and len(names) < width - 1 and any(row.holds(width - 1) for row in rows[first:]):
        raise InputError(
            f"Line {header.line} names {len(names)} columns, but the rows below it have {width}. "
            "Check the separator, and that decimal commas are not being read as separators."
        )
    width = max(width, len(names))
    fields = max(width, *(len(row.cells) for row in rows[first:]))
    above = rows[first - 1] if first else Row([], 0, 0)
    return Layout(
        separator,
        header.line if header else 0,
        names + [""] * (fields - len(names)),
        width,
        above.end,
        above.line,
        [row.line for row in rows[:first] if row is not header],
        f'{separator} "' in head,
    )


def _split(head: str, separator: str) -> list[Row]:
    lines = list(islice(io.StringIO(head, newline=""), _LINES * 20))
    spaced = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(
        spaced if separator == " " else lines, delimiter=separator, skipinitialspace=True
    )
    rows: list[Row] = []
    try:
        for written in reader:
            cells = [cell.strip() for cell in written]
            if cells and re.match(r"#( |$)", cells[0]) and (separator == " " or cells[0] != "#"):
                cells = [
                    *filter(None, [cells[0][1:].strip()]),
                    *cells[1:],
                ]  # as NumPy writes a header
            if any(cells):
                rows.append(Row(cells, reader.line_num, sum(map(len, lines[: reader.line_num]))))
            if len(rows) == _LINES:
                break
    except csv.Error:
        return rows or [Row([head[:100]], 1, len(head))]  # a cell too long for a table
    return rows


def _fitness(rows: list[Row]) -> tuple[float, ...]:
    """The right separator frees the most numbers, in rows of equal width."""
    if not rows:
        return (0,)
    width = usual_width(rows)
    regular = [row for row in rows if len(row.cells) == width]
    numbers = sum(is_number(cell) for row in regular for cell in row.cells[:50])
    return numbers, width > 1, len(regular), numbers / width


def _given(rows: list[Row], header_line: int) -> tuple[Row | None, int]:
    for place, row in enumerate(rows):
        if row.line == header_line:
            return row, place + 1
    if header_line:
        raise InputError(f"Line {header_line} is empty or too far down to hold the column names.")
    return None, 0


def without_footer(text: str) -> tuple[str, list[str]]:
    """The text without its last lines of totals, sources and remarks, and those lines."""
    footer: list[str] = []
    while len(footer) < 10:
        body = text.rstrip(" \t\r\n,;|")
        start = max(body.rfind("\n"), body.rfind("\r")) + 1
        found = _FOOTER.match(body[start:])
        # A word that also starts other rows, such as "average", is a label.
        if (
            not start
            or not found
            or (found["total"] and re.search(rf"(?im)^\W*{found['total']}\b", body[:start]))
        ):
            break
        footer.insert(0, body[start:])
        text = body[:start]
    return text, footer
