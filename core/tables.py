"""Read a table as people save it: CSV, TSV, spaced text, ARFF or a workbook."""

from dataclasses import dataclass, replace

import pandas as pd

from learnlab.core.drawing import ID_COLUMN
from learnlab.core.errors import InputError
from learnlab.core.reading import files, layout, limits, rows, workbooks
from learnlab.core.reading.cells import Merge
from learnlab.core.reading.columns import Columns
from learnlab.core.reading.grid import Grid
from learnlab.core.reading.roles import guess_roles
from learnlab.core.reading.workbooks import sheet_names
from learnlab.core.uploads import WAS_TEXT

__all__ = ["Format", "Reading", "guess_roles", "read", "read_table", "sheet_names"]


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

    @property
    def is_first_version(self) -> bool:
        """Whether it is a format as used, from a script exported before `leave_out` existed."""
        settled = (self.separator, self.decimal, self.header_line, self.encoding or self.sheet)
        return None not in settled and self.leave_out is None


@dataclass(frozen=True, eq=False)
class Reading:
    frame: pd.DataFrame
    format: Format  # as it was used
    sheets: tuple[str, ...]
    merges: list[Merge]
    notes: list[str]  # whatever was left out or could not be read as numbers
    suspects: tuple[str, ...]  # values that probably mean "missing"
    last_rows: dict[int, str]  # the last rows and those left out, by number


def read_table(content: bytes, name: str) -> pd.DataFrame:
    """The file's table: numbers, text and dates, with blanks as NaN and row names as the index."""
    return read(content, name, Format()).frame


def read(content: bytes, name: str, form: Format) -> Reading:
    limits.require_small(len(content), limits.MAX_BYTES, "The file is")
    first_version, sheets, notes = form.is_first_version, sheet_names(content), []
    text, form = _as_text(content, name, form)
    if len(sheets) > 1:
        notes.append(f"The workbook has {len(sheets)} sheets, and “{form.sheet}” is read.")
    found = layout.find(text, form.separator, form.header_line)
    if found.skipped:
        notes.append(rows.left_out("Line", found.skipped, "above the column names"))
    if found.rival_line:
        notes.append(
            f"The column names are taken from line {found.header_line}. If that is a title, choose "
            f"line {found.rival_line} for them."
        )
    grid = Grid(text, found)

    def columns_without(left_out: dict[int, str]) -> Columns:
        columns = Columns(grid, list(left_out), form.missing)
        columns.read_numbers(form.decimal)
        columns.read_dates(form.day_first, ask=not first_version)
        columns.read_labels(form.keep)
        return columns

    if form.leave_out is None:
        left_out = rows.not_data(grid)
        columns = columns_without(left_out)
        summaries, doubts = rows.summaries(grid.cells, columns.frame)
        if summaries:
            columns = columns_without(left_out := left_out | summaries)
    else:
        left_out = {row: "" for row in form.leave_out if row in grid.cells.index}
        columns, doubts = columns_without(left_out), []
    notes += rows.notes(grid.cells, left_out) + doubts + columns.notes()
    frame = _finish(columns.frame, columns.unnamed_first, notes)
    if columns.recovered:
        frame.attrs[WAS_TEXT] = tuple(columns.recovered)
    used = replace(
        form,
        separator=found.separator,
        decimal=columns.decimal,
        header_line=found.header_line,
        leave_out=tuple(sorted(left_out)),
        day_first=columns.day_first,
    )
    listed = sorted({*left_out, *grid.cells.index[-rows.LAST :]})
    last_rows = rows.texts(grid.cells, listed)
    return Reading(frame, used, sheets, columns.merges, notes, columns.suspects(), last_rows)


def _as_text(content: bytes, name: str, form: Format) -> tuple[str, Format]:
    """The table as separated text, and whatever the kind of file settles about its format."""
    if content.startswith(workbooks.SIGNATURES):
        text, sheet = workbooks.sheet_text(content, form.sheet)
        return text, replace(form, sheet=sheet, separator="\t")
    text, encoding = files.decode(content, name, form.encoding)
    form = replace(form, encoding=encoding)
    if files.is_arff(text):
        text = files.arff_as_csv(text)
    elif not text.startswith(f"{ID_COLUMN},"):  # a drawing
        return text, form
    header_line = 1 if form.header_line is None else form.header_line
    return text, replace(form, separator=form.separator or ",", header_line=header_line)


def _finish(frame: pd.DataFrame, unnamed_first: bool, notes: list[str]) -> pd.DataFrame:
    if (empty := frame.isna().all(axis=1)).any():
        notes.append(rows.left_out("Row", list(frame.index[empty]), "blank in every column"))
    frame = frame[~empty].reset_index(drop=True)
    if frame.empty:
        raise InputError("The table has no rows of data.")
    first = frame.iloc[:, 0]
    is_measured = first.dtype.kind == "M" or (first.dtype.kind == "f" and (first % 1).any())
    if unnamed_first and frame.shape[1] > 1 and first.is_unique and not is_measured:
        frame = frame.set_index(frame.columns[0]).rename_axis(None)
        notes.append("The unnamed first column holds row names, and is not a variable.")
    limits.require_at_most(len(frame), limits.MAX_ROWS, "rows")
    limits.require_at_most(frame.shape[1], limits.MAX_COLUMNS, "columns")
    return frame
