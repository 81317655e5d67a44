"""Where the table is in a text: its separator, its header, and the first line of data.

It is judged from the first lines, by where the numbers are.
"""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

from learnlab.core.errors import InputError
from learnlab.core.reading import header as headers
from learnlab.core.reading.cells import as_shown, is_measure, is_word
from learnlab.core.reading.header import Row, usual_width
from learnlab.core.reading.limits import MAX_COLUMNS, require_at_most
from learnlab.core.reading.spreadsheets import unescape

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
_POINT = re.compile(r"-?[0-9]*\.([0-9]{1,2}|[0-9]{4,}|[0-9]{3}e0)|-?0\.[0-9]+")
_LINES, _CHARACTERS = 80, 2**18


@dataclass(frozen=True)
class Layout:
    separator: str
    header_line: int  # 0 if there is no header
    names: list[str]  # as written, one for each field; "" where there is none
    width: int  # the fields that may hold data
    start: int  # of the rows below the header, in characters
    data_start: int  # of the first row that is neither a title nor a row of units
    skipped: list[int]  # lines above the header
    padded_quotes: bool  # whether spaces come between separators and quotes
    shows_point: bool  # whether the first rows hold a number such as 2.5
    rival_line: int  # a line below the header that may hold the names instead, or 0


def find(text: str, separator: str | None, header_line: int | None) -> Layout:
    """What is None is worked out."""
    head = text[:_CHARACTERS]
    tried = {each: _split(head, each) for each in ([separator] if separator else SEPARATORS)}
    if " " in tried and not _is_table(tried[" "]) and any(map(_is_table, tried.values())):
        del tried[" "]  # spaces also stand inside cells, as in "12 May"
    separator = max(tried, key=lambda each: _fitness(tried[each]))
    rows = tried[separator]
    if not rows:
        raise InputError("The file is empty.")
    require_at_most(max(len(row.filled) for row in rows), MAX_COLUMNS, "columns", slack=1)
    header, first = headers.find(rows, header_line)
    if first == len(rows):
        raise InputError("The table has column names, but no rows below them.")
    width = usual_width(rows[first:])
    above = rows[: rows.index(header)] if header else []
    names = header.cells if header else []
    if header and above and (grouped := headers.with_groups(header, above[-1])) != names:
        names, above = grouped, above[:-1]
    names = [as_shown(unescape(name)) for name in names]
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
    # Titles and remarks may have any number of cells.
    last_lines = "\n".join(text[-2000:].splitlines()[-12:][1:])
    others = rows[len(above) :] + _split(last_lines, separator)
    fields = max(width, *(len(row.cells) for row in others))
    return Layout(
        separator,
        header.line if header else 0,
        names + [""] * (fields - len(names)),
        width,
        header.end if header else 0,
        rows[first - 1].end if first else 0,
        [row.line for row in above],
        f'{separator} "' in head,
        any(_POINT.fullmatch(cell) for row in rows[first:] for cell in row.cells),
        headers.rival_line(rows, header, first) if header and header_line is None else 0,
    )


def _split(head: str, separator: str) -> list[Row]:
    lines = list(islice(io.StringIO(head, newline=""), _LINES * 20))
    spaced = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(
        spaced if separator == " " else lines, delimiter=separator, skipinitialspace=True
    )
    rows: list[Row] = []
    try:
        for count, written in enumerate(reader):
            cells = [cell.strip() for cell in written]
            if cells and re.match(r"#( |$)", cells[0]) and (separator == " " or cells[0] != "#"):
                cells = [
                    *filter(None, [cells[0][1:].strip()]),
                    *cells[1:],
                ]  # as NumPy writes a header
            if any(cells):
                read = lines[: reader.line_num]
                is_prose = _is_spaced(read[-1], separator, len(cells))
                is_prose |= separator == " " or cells[0].endswith(":")
                gaps = count - len(rows)
                rows.append(Row(cells, len(read), sum(map(len, read)), is_prose, gaps))
            if len(rows) == _LINES:
                break
    except csv.Error:
        return rows or [Row([head[:100]], 1, len(head))]  # a cell too long for a table
    return rows


def _is_spaced(line: str, separator: str, cells: int) -> bool:
    return '"' not in line and line.count(f"{separator} ") >= cells - 1 > 0


def _fitness(rows: list[Row]) -> tuple[float, ...]:
    """The right separator frees the most numbers, in rows of equal width."""
    if not rows:
        return (0,)
    width = usual_width(rows)
    regular = [row for row in rows if len(row.cells) == width]
    numbers = sum(is_measure(cell) for row in regular for cell in row.cells[:50])
    return numbers, width > 1, len(regular), numbers / width


def _is_table(rows: list[Row]) -> bool:
    """Whether the rows are a line of names, and lines with just as many cells."""
    widths = {len(row.cells) for row in rows}
    return len(widths) == 1 and widths != {1} and all(map(is_word, rows[0].filled))
