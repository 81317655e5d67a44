"""Read a table as people save it: CSV, TSV, spaced text or an Excel workbook."""

import io
import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from charset_normalizer import from_bytes

from .errors import InputError
from .reading import layout, limits, workbooks
from .reading.cells import Merge, TextColumn, is_word
from .roles import guess_roles

__all__ = ["Format", "Reading", "guess_roles", "read", "read_table", "sheet_names"]

_SHEET_ROWS = 2**20  # Excel may write out a whole sheet of empty rows


@dataclass(frozen=True)
class Format:
    """How to read a file. What is None is worked out."""

    separator: str | None = None
    decimal: str | None = None
    header_line: int | None = None  # from 1; 0 if there are no column names
    encoding: str | None = None
    sheet: str | None = None
    keep: frozenset[Merge] = frozenset()  # merges of labels to undo
    leave_out: tuple[int, ...] | None = None  # rows of the data, from 1
    missing: tuple[str, ...] = ()  # further values that mean a blank
    day_first: bool | None = None  # whether 01/02/2024 is in February


@dataclass(frozen=True, eq=False)
class Reading:
    frame: pd.DataFrame
    format: Format  # as it was used
    sheets: tuple[str, ...]
    merges: list[Merge]
    notes: list[str]  # whatever was left out or could not be read as numbers
    suspects: tuple[str, ...]  # values that probably mean "missing"
    last_rows: dict[int, str]  # the last rows and those left out, by number


def sheet_names(content: bytes) -> tuple[str, ...]:
    try:
        return workbooks.sheet_text(content, None)[2]
    except InputError:
        return ()


def read_table(content: bytes, name: str) -> pd.DataFrame:
    """The file's table: numbers as numbers, blanks as NaN, and row names as the index."""
    return read(content, name, Format()).frame


def read(content: bytes, name: str, form: Format) -> Reading:
    limits.require_small(len(content), limits.MAX_BYTES, "The file is")
    sheets: tuple[str, ...] = ()
    if content.startswith(workbooks.SIGNATURES):
        text, sheet, sheets = workbooks.sheet_text(content, form.sheet)
        form = replace(form, sheet=sheet, separator="\t")
    else:
        text, encoding = _decode(content, name, form.encoding)
        form = replace(form, encoding=encoding)
    text, footer = layout.without_footer(text)
    found = layout.find(text, form.separator, form.header_line)
    notes = [f"Line {line} is above the data, and is left out." for line in found.skipped]
    notes += [f"The line “{line[:60]}” is a total or a remark, and is left out." for line in footer]
    frame = _tidy(_parse(text, found, form.decimal == ","), found, notes)
    words = _text_columns(frame)
    decimal = form.decimal or _decimal_mark(frame, words)
    if decimal == "," and form.decimal is None and not sheets and _has_fractions(frame):
        frame = _tidy(_parse(text, found, True), found, [])  # 1.234 may then be a thousand
        words = _text_columns(frame)
    merges: list[Merge] = []
    for column in words:
        if column.marks:
            frame[column.name] = column.numbers(decimal)
            if column.ambiguity() and form.decimal is None and decimal == ".":
                notes.append(f"Commas in column “{column.name}” are read as separating thousands.")
        else:
            frame[column.name], merged = column.labels(form.keep)
            merges += merged
            notes += filter(None, [column.obstacle()])
    used = replace(form, separator=found.separator, decimal=decimal, header_line=found.header_line)
    used = replace(used, leave_out=form.leave_out or ())
    return Reading(_finish(frame, notes), used, sheets, merges, notes, (), {})


def _decode(content: bytes, name: str, encoding: str | None) -> tuple[str, str]:
    encodings = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    readings = from_bytes(content, cp_isolation=encodings, threshold=10, enable_fallback=False)
    best = min(
        readings, key=lambda each: each.encoding == "cp1252", default=None
    )  # it fits anything
    if best is None or "\0" in (text := str(best)):
        raise InputError(
            f"{name} is not text in {' or '.join(encodings)}. Choose another encoding, or save "
            "it as CSV or as an Excel workbook."
        )
    return text, best.encoding


def _parse(text: str, found: layout.Layout, as_text: bool) -> pd.DataFrame:
    lines = max(text.count("\n"), text.count("\r"))
    limits.require_at_most(lines * len(found.names), limits.MAX_CELLS, "cells, counting empty ones")
    try:
        return pd.read_csv(
            io.BytesIO(text[found.start :].encode()),
            sep=r"\s+" if found.separator == " " else found.separator,
            names=list(range(len(found.names))),
            dtype="str" if as_text else None,
            keep_default_na=False,
            na_values=[""],
            skipinitialspace=found.padded_quotes,
            low_memory=False,
            nrows=_SHEET_ROWS + 1,
        )
    except pd.errors.ParserError as error:
        if long := re.search(r"in line (\d+)", str(error)):
            raise _uneven(f"Line {int(long[1]) + found.lines_before}", "more") from error
        raise InputError("A quotation mark opens a cell that never closes.") from error


def _uneven(where: str, how: str) -> InputError:
    return InputError(
        f"{where} has {how} cells than the other rows, so it is unclear which column each belongs "
        "to. Look there for a stray separator or a missing value."
    )


def _tidy(frame: pd.DataFrame, found: layout.Layout, notes: list[str]) -> pd.DataFrame:
    """Without empty rows, empty columns and footnotes, and with one name for each column."""
    limits.require_at_most(len(frame), limits.MAX_ROWS, "rows", slack=_SHEET_ROWS - limits.MAX_ROWS)
    filled = frame.notna().to_numpy(copy=True)
    if (repeats := _repeats_of_the_header(frame, found.names)).any():
        notes.append(f"Rows that repeat the column names are left out: {repeats.sum():,}.")
        filled[repeats] = False
    counts = filled.sum(axis=1)
    limits.require_at_most(int(np.count_nonzero(counts)), limits.MAX_ROWS, "rows", slack=10)
    for row in np.flatnonzero(counts)[::-1][:10]:
        cell = frame.iloc[row, int(filled[row].argmax())]
        is_first = filled[row].argmax() == filled.any(axis=0).argmax()
        if counts[row] > 1 or counts.max() == 1 or not is_first or not isinstance(cell, str):
            break
        if not is_word(cell) or (frame.iloc[:row, int(filled[row].argmax())] == cell).any():
            break
        notes.append(f"The last line, “{cell[:60]}”, holds no values, and is left out.")
        filled[row] = False
    kept = np.flatnonzero(filled.any(axis=1))
    frame, filled = frame.take(kept), filled[kept]
    if (surplus := filled[:, found.width :].any(axis=1)).any():
        raise _uneven(f"Row {surplus.argmax() + 1} of the data", "more")
    if found.separator == " " and not (last := filled[:, found.width - 1]).all():
        raise _uneven(f"Row {last.argmin() + 1} of the data", "fewer")
    used = [f for f, name in enumerate(found.names) if name or filled[:, f].any()]
    names: dict[str, None] = {}
    for place, field in enumerate(used):
        name = base = " ".join(found.names[field].split()) or f"column {place + 1}"
        copies = 1
        while name in names:
            name = f"{base} ({(copies := copies + 1)})"
        names[name] = None
    tidy = frame[used].set_axis(list(names), axis=1).reset_index(drop=True)
    tidy.attrs["unnamed first"] = bool(found.header_line and used and not found.names[used[0]])
    return tidy


def _repeats_of_the_header(frame: pd.DataFrame, names: list[str]) -> np.ndarray:
    """Files that were joined end to end each bring their own."""
    repeats = np.full(len(frame), any(names))
    for field, name in enumerate(names):
        if name and repeats.any():
            cells = frame[field][repeats]
            is_text = cells.dtype.kind not in "iufb"
            repeats[repeats] = is_text and cells.astype("str").str.strip("\ufeff ") == name
    return repeats


def _text_columns(frame: pd.DataFrame) -> list[TextColumn]:
    kinds = frame.dtypes.items()
    return [TextColumn(str(name), frame[name]) for name, kind in kinds if kind.kind not in "iuf"]


def _has_fractions(frame: pd.DataFrame) -> bool:
    return any(kind.kind == "f" for kind in frame.dtypes)


def _decimal_mark(frame: pd.DataFrame, words: list[TextColumn]) -> str:
    certain = {column.marks[0] for column in words if len(column.marks) == 1}
    if certain:
        return min(certain)  # a comma, if any column needs one
    for doubt in filter(None, (column.ambiguity() for column in words)):
        values = frame.select_dtypes("float").to_numpy()
        if not (values[np.isfinite(values)] % 1).any():
            raise doubt
    return "."


def _finish(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    unnamed_first = frame.attrs.pop("unnamed first")
    frame = frame.dropna(how="all").reset_index(drop=True)
    if frame.empty:
        raise InputError("The table has no rows of data.")
    first = frame.iloc[:, 0]
    if unnamed_first and first.is_unique and (first.dtype.kind not in "f" or not (first % 1).any()):
        frame = frame.set_index(frame.columns[0]).rename_axis(None)
        notes.append("The unnamed first column holds row names, and is not a variable.")
    limits.require_at_most(len(frame), limits.MAX_ROWS, "rows")
    limits.require_at_most(frame.shape[1], limits.MAX_COLUMNS, "columns")
    numbers = frame.select_dtypes("number")
    for row, column in np.argwhere(np.isinf(numbers.to_numpy(float)))[:1]:
        raise InputError(
            f"Column “{numbers.columns[column]}” holds an infinity in row {row + 1}, and distances "
            "need finite numbers. Empty that cell, or correct it."
        )
    return frame
