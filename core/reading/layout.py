"""Where the table is in a text: its separator, its header, and the first line of data.

It is judged from the first lines, by where the numbers are.
"""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from ..errors import InputError
from .cells import is_number, is_word
from .limits import MAX_COLUMNS, require_at_most
from .spreadsheets import unescape

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
_LINES, _CHARACTERS = 80, 2**18


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    line: int  # from 1
    end: int  # in characters

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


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
    require_at_most(max(row.filled for row in rows), MAX_COLUMNS, "columns", slack=1)
    header, first = _header_and_data(rows) if header_line is None else _given(rows, header_line)
    if first == len(rows):
        raise InputError("The table has column names, but no rows below them.")
    width = _usual_width(rows[first:])
    names = [unescape(name.strip()) for name in header.cells] if header else []
    if header and len(names) == width - 1 and any(_holds(row, width - 1) for row in rows[first:]):
        names.insert(0, "")  # R writes no name above its row names
        if len({row.cells[0] for row in rows[first:]}) < len(rows) - first:
            raise InputError(
                f"Line {header.line} has one name fewer than the rows have cells, yet the first "
                "cells repeat, so they are not row names. Look for a "
                "missing name or a decimal comma."
            )
    if header and len(names) < width - 1 and any(_holds(row, width - 1) for row in rows[first:]):
        raise InputError(
            f"Line {header.line} names {len(names)} columns, but the rows below it have {width}. "
            "Check the separator, and that decimal commas are not being read as separators."
        )
    width = max(width, len(names))
    fields = max(width, *(len(row.cells) for row in rows[first:]))
    above = rows[first - 1] if first else _Row([], 0, 0)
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


def _split(head: str, separator: str) -> list[_Row]:
    lines = list(islice(io.StringIO(head, newline=""), _LINES * 20))
    spaced = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(
        spaced if separator == " " else lines, delimiter=separator, skipinitialspace=True
    )
    rows: list[_Row] = []
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells) and len(rows) < _LINES:
                rows.append(_Row(cells, reader.line_num, sum(map(len, lines[: reader.line_num]))))
            if len(rows) == _LINES:
                break
    except csv.Error:
        return rows or [_Row([head[:100]], 1, len(head))]  # a cell too long for a table
    return rows


def _holds(row: _Row, field: int) -> bool:
    return field < len(row.cells) and bool(row.cells[field].strip())


def _usual_width(rows: list[_Row]) -> int:
    return max(Counter(len(row.cells) for row in rows).items(), key=lambda kind: kind[::-1])[0]


def _fitness(rows: list[_Row]) -> tuple[float, ...]:
    """The right separator frees the most numbers, in rows of equal width."""
    if not rows:
        return (0,)
    width = _usual_width(rows)
    regular = [row for row in rows if len(row.cells) == width]
    numbers = sum(is_number(cell) for row in regular for cell in row.cells[:50])
    return numbers, width > 1, len(regular), numbers / width


def _given(rows: list[_Row], header_line: int) -> tuple[_Row | None, int]:
    for place, row in enumerate(rows):
        if row.line == header_line:
            return row, place + 1
    if header_line:
        raise InputError(f"Line {header_line} is empty or too far down to hold the column names.")
    return None, 0


def _header_and_data(rows: list[_Row]) -> tuple[_Row | None, int]:
    """The row of names, if any, and the place of the first row of data."""
    later = rows[len(rows) // 2 :]
    width, full = _usual_width(later), max(row.filled for row in later)
    numeric = [
        field
        for field in range(width)
        if sum(
            is_number(row.cells[field]) - is_word(row.cells[field])
            for row in later
            if _holds(row, field)
        )
        > 0
    ]

    labels = {
        cell
        for row in later
        if any(_holds(row, field) and is_number(row.cells[field]) for field in numeric)
        for cell in row.cells
        if is_word(cell)
    }

    def measured(row: _Row) -> list[str]:
        return [row.cells[field] for field in numeric if _holds(row, field)]

    def is_wide(row: _Row) -> bool:
        return 2 * row.filled > full or (
            row.filled == 1 and len(row.cells) == full == 2 and not _holds(row, 0)
        )

    def has_names(row: _Row) -> bool:
        if len(row.cells) == width - 1 and all(map(is_word, row.cells)):
            return True
        labels_recur = any(cell.strip() and cell in labels for cell in row.cells)
        words, numbers = (sum(map(test, measured(row))) for test in (is_word, is_number))
        return words > numbers and not labels_recur

    def is_data(row: _Row) -> bool:
        return any(map(is_number, measured(row))) and not has_names(row)

    narrowest = min(width, *(len(row.cells) for row in later if is_wide(row)))
    if not numeric:
        first = next(place for place, row in enumerate(rows) if is_wide(row))
        return rows[first], first + 1
    first = next(
        (
            place
            for place, row in enumerate(rows)
            if is_wide(row) and is_data(row) and len(row.cells) >= narrowest
        ),
        0,
    )
    named = [place for place in range(first) if is_wide(rows[place]) and has_names(rows[place])]
    if not named:
        top, below = measured(rows[first]), [measured(row) for row in rows[first + 1 :]]
        if any(map(is_word, top)) or _numbers_are_names(top, below):
            return rows[first], first + 1
        if first and rows[first - 1].filled > 1 and all(map(is_word, rows[first - 1].cells)):
            return rows[first - 1], first  # too few names: `find` says so
        return None, next((place for place, row in enumerate(rows) if is_data(row)), 0)
    # Above a header there may be a title, and below it a row of units.
    header = max(
        (rows[place] for place in named),
        key=lambda row: (
            not row.cells[0].startswith("#"),
            len(row.cells) in (width, width - 1),
            len({cell.strip() for cell in row.cells} - {""}) + (not _holds(row, 0)),
            rows[named[-1]].line - row.line <= 1,
        ),
    )
    return header, named[-1] + 1


def _numbers_are_names(first: list[str], others: list[list[str]]) -> bool:
    """0, 1, 2 or 2019, 2020 above values that are nothing like them."""
    if (
        len(first) < 2
        or not others
        or not all(re.fullmatch(r"\s*[0-9]+\s*", cell) for cell in first)
    ):
        return False
    counts_up = [int(cell) - place for place, cell in enumerate(first)] == [int(first[0])] * len(
        first
    )
    whole_below = all(re.fullmatch(r"\s*-?[0-9]+\s*", cell) for row in others for cell in row)
    is_year = 1800 < int(first[0]) < 2200
    return counts_up and (is_year or (int(first[0]) <= 1 and len(first) > 2 and not whole_below))
