"""From a grid's cells to columns of numbers, dates and labels, with a record of each blank made."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

import numpy as np
import pandas as pd

from learnlab.core.arrays import Array
from learnlab.core.errors import InputError
from learnlab.core.reading import dates, rows
from learnlab.core.reading.cells import MISSING, OTHER_MARK, Merge, TextColumn, as_shown
from learnlab.core.reading.grid import Grid
from learnlab.core.reading.limits import MAX_LEVELS, MAX_SIZE

_MARK_NAMES = {".": "point", ",": "comma"}
_NO_DATA_CODE = re.compile(r"-?(9{2,}(\.9+)?|9{2,}[78]|7{3,}|8{3,})|-[19]")
_NOTED = 8  # columns, after which the notes only count


class Columns:
    """`frame` is complete after `read_numbers`, `read_dates` and `read_labels`, in that order."""

    def __init__(self, grid: Grid, left_out: list[int], missing: Collection[str]) -> None:
        self._grid, self._missing = grid, [value.strip() for value in missing]
        self.frame, self._fields, self._aside = grid.table(left_out)
        layout = grid.layout
        self.unnamed_first = (
            bool(layout.header_line) and not layout.names[min(self._fields.values())]
        )
        self.decimal = "."
        self.day_first: bool | None = None
        self.merges: list[Merge] = []
        self.recovered: list[str] = []  # numeric only once words or units are removed
        self._texts: dict[str, TextColumn] = {}
        self._blanked: dict[str, pd.Index] = {}
        self._remarks: list[str] = []
        self._labels_like_blanks: list[str] = []
        for name in self.frame.select_dtypes(exclude="number"):
            if left_out:  # its only words may have been in those rows
                with suppress(ValueError, TypeError):
                    numbers = pd.to_numeric(self.frame[name])
                    self.frame[name] = numbers if numbers.dtype.kind in "if" else self.frame[name]
            if self.frame[name].dtype.kind not in "iuf":
                self._texts[str(name)] = TextColumn(self.frame[name], self._missing)

    def read_numbers(self, decimal: str | None) -> None:
        numeric = [column for column in self._texts.values() if column.is_numeric]
        floats = self.frame.select_dtypes("float")
        points = self._grid.layout.shows_point or bool(_surely_decimal(floats).any())
        commas = any(column.shows(",", True) or column.shows(".", False) for column in numeric)
        is_usual = points or self._grid.layout.separator in ", "
        if decimal == "," or (decimal is None and (commas or not is_usual)):
            for name in floats.columns[~_surely_decimal(floats)]:
                written = self._grid.written[self._fields[name]].loc[self.frame.index]
                if written.str.contains(".", regex=False).any():
                    numeric.append(TextColumn(written.rename(name), self._missing))
        self.decimal = decimal or _decimal_mark(numeric, points, self._grid.layout.separator)
        for column in numeric:
            values, remarks = column.numbers(self.decimal)
            self._remarks += remarks
            if column.doubt(mark := OTHER_MARK[self.decimal]):
                self._remarks.append(
                    f"The {_MARK_NAMES[mark]}s in “{column.name}” are read as separating thousands."
                )
            self.recovered += [column.name] * (not column.is_plain)
            self._replace(column, values)
        self._blank_numbers()

    def _blank_numbers(self) -> None:
        """Those that the user says are missing, and those too large to compute with."""
        codes = [TextColumn(pd.Series([v])).numbers(self.decimal)[0][0] for v in self._missing]
        numbers = self.frame.select_dtypes("number")
        values = numbers.to_numpy(float)
        unusable = (np.abs(values) > MAX_SIZE) | np.isin(values, codes)
        for place in np.flatnonzero(unusable.any(axis=0)):
            name = numbers.columns[int(place)]
            self.frame[name] = numbers[name].mask(unusable[:, place])
            blanked = self.frame.index[unusable[:, place]]
            self._blanked[name] = blanked.union(self._blanked.get(name, blanked))
        if (np.abs(values) > MAX_SIZE).any():
            self._remarks.append(f"Numbers beyond ±{MAX_SIZE:g} are too large to compute with.")

    def read_dates(self, day_first: bool | None, ask: bool) -> None:
        """Without `ask`, dates that could be read in two ways stay text."""
        found = [(column, dates.readings(column)) for column in self._texts.values()]
        shown = {order for _, readings in found if len(readings) == 1 for order in readings}
        if day_first is None and len(shown) == 1:
            day_first = shown.pop()
        for column, readings in found:
            if len(readings) == 2 and not readings[True].equals(readings[False]):
                if day_first is None and ask:
                    cell = column.text[(readings[True] != readings[False]) & readings[True].notna()]
                    raise InputError(
                        f"In column “{column.name}”, the date {cell.iloc[0]} could start with the "
                        "day or with the month. Choose the order of dates."
                    )
                self.day_first = day_first
                readings = {} if day_first is None else {day_first: readings[day_first]}
            for values in list(readings.values())[:1]:
                self._replace(column, values.to_numpy()[column.codes])

    def read_labels(self, keep: frozenset[Merge]) -> None:
        for column in list(self._texts.values()):
            labels, merges = column.labels(keep)
            self.merges += merges
            self._remarks += column.remarks()
            self._replace(column, labels)
            if len(column.text) <= 2 * MAX_LEVELS:
                self._labels_like_blanks += [
                    label
                    for label in labels.dropna().unique()
                    if label.lower() in MISSING
                    or (column.mostly_numbers and not re.search("[0-9]", label))
                ]

    def _replace(self, column: TextColumn, values: Array | pd.Series) -> None:
        self.frame[column.name] = values
        self._texts.pop(column.name, None)
        blanked = np.asarray(pd.isna(values)) & column.text.ne("").to_numpy()[column.codes]
        if blanked.any():
            self._blanked[column.name] = self.frame.index[blanked]

    def suspects(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self._no_data_codes, *self._labels_like_blanks]))

    @cached_property
    def _no_data_codes(self) -> dict[str, str]:
        """Values such as -999 that lie far from the rest of a column, each with such a column."""
        found: dict[str, str] = {}
        numbers = self.frame.select_dtypes("number")
        for name, column in zip(numbers.columns, numbers.to_numpy(float).T, strict=True):
            values = column[~np.isnan(column)]
            for end in (values.min(), values.max()) if len(values) else ():
                if _NO_DATA_CODE.fullmatch(code := f"{end:.10g}"):
                    rest = values[(values != end) & (np.abs(values) != abs(end))]
                    if len(np.unique(rest)) < 2 + (code == "-1"):
                        continue
                    if end < 0 <= rest.min() or np.abs(rest - end).min() > np.ptp(rest) / 2:
                        found.setdefault(code, name)
        return found

    def notes(self) -> list[str]:
        said = self._remarks[:_NOTED]
        if len(self._remarks) > _NOTED:
            said.append(f"There are {len(self._remarks) - _NOTED:,} more remarks like these.")
        if self._aside:
            numbers = [field + 1 for field in self._aside]
            said.append(rows.left_out("Column", numbers, "notes beside the table"))
        for name, blanked in list(self._blanked.items())[:_NOTED]:
            written = self._grid.cells[self._fields[name]].loc[blanked[:5]]
            cells = [f"“{as_shown(str(c)).strip()[:30]}” in row {r}" for r, c in written.items()]
            count = "1 cell is" if len(blanked) == 1 else f"{len(blanked):,} cells are"
            said.append(
                f"In “{name}”, {count} read as blank: {rows.listed([*cells, *blanked[5:]])}."
            )
        if others := list(self._blanked)[_NOTED:]:
            count = f"{sum(len(self._blanked[name]) for name in others):,}"
            names = rows.listed([f"“{name}”" for name in others])
            said.append(f"Further cells are read as blank, {count} in all, in {names}.")
        return said + [
            f"In “{name}”, {code} lies far from the other values, and may mean “missing”."
            for code, name in self._no_data_codes.items()
        ]


def _surely_decimal(floats: pd.DataFrame) -> Array:
    """By column. Below 1, from 1000 or with four decimals, a point cannot separate thousands."""
    size = np.abs(floats.to_numpy())
    with np.errstate(all="ignore"):
        sure = ((size < 1) | (size >= 1000) | (size.round(3) != size)) & (size != np.floor(size))
    return np.asarray((sure & np.isfinite(size)).any(axis=0))


def _decimal_mark(columns: list[TextColumn], points: bool, separator: str) -> str:
    """The mark for cells such as 1.234, from the rest of the file; or else a question."""
    decimals = {mark for mark in ".," if any(column.shows(mark, True) for column in columns)}
    decimals |= {"."} if points else set()
    groups = {mark for mark in ".," if any(column.shows(mark, False) for column in columns)}
    shown = decimals | {OTHER_MARK[mark] for mark in groups}
    decimal = min(shown, default=".")
    for column in columns:
        for mark in filter(column.doubt, ".,"):
            if decimal == mark:
                is_clear = shown == {mark} or (not shown and separator in ", ")
            else:
                is_grouped = mark in groups or mark == separator or column.looks_grouped()
                is_clear = shown == {decimal} and is_grouped
            if not is_clear:
                raise InputError(
                    f"In column “{column.name}”, the {_MARK_NAMES[mark]} in {column.doubt(mark)} "
                    "could be a decimal mark or could separate thousands. Choose the decimal mark."
                )
    return decimal
