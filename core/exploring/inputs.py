"""The user's X. An estimator gets its rows as they are; a chart gets its columns as numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.errors import InputError

_FEW = 12  # different whole numbers, which may be the codes of categories
_DAY = pd.Timedelta(days=1)
_NUMBERS = ("floating", "integer", "mixed-integer-float", "decimal", "empty")


@dataclass(frozen=True, eq=False)
class Column:
    """One input, as `Dataset` holds it."""

    places: Floats  # a number, days since 1970, or a position in `levels`; NaN where blank
    levels: tuple[Any, ...] = ()  # its different values, if they are categories
    origin: pd.Timestamp | None = None  # for dates: day 0, in their time zone

    @classmethod
    def of(cls, cells: "pd.Series[Any]", codes_are_levels: bool) -> "Column":
        if pd.api.types.is_datetime64_any_dtype(cells):
            origin = pd.Timestamp(0, tz=cells.dt.tz)
            return cls(np.asarray((cells - origin) / _DAY, dtype=float), origin=origin)
        if pd.api.types.infer_dtype(cells) in _NUMBERS:
            numbers = cells.to_numpy(float, na_value=np.nan)
            numbers = np.where(np.isfinite(numbers), numbers, np.nan)
            seen = np.unique(numbers[~np.isnan(numbers)]) if codes_are_levels else numbers[:0]
            if not 0 < len(seen) <= _FEW or (seen % 1).any():
                return cls(numbers)
        try:
            codes, levels = pd.factorize(cells, sort=True)
        except TypeError:  # cells such as lists, which only the estimator understands
            return cls(np.full(len(cells), np.nan))
        return cls(np.where(codes < 0, np.nan, codes), tuple(levels))

    def cells(self, places: Floats) -> Any:
        """Places on its axis, as the user's table would have them."""
        if self.levels:
            return pd.Series(self.levels).array.take(places.astype(int))
        return places if self.origin is None else self.origin + pd.to_timedelta(places, unit="D")

    def typical(self, rows: Ints) -> int:
        """One of `rows` that has the most common category, or the median (the lower of two)."""
        known = rows[~np.isnan(self.places[rows])]
        if not len(known):
            return int(rows[0])
        places = self.places[known]
        if self.levels:
            return int(known[np.argmax(places == np.bincount(places.astype(int)).argmax())])
        return int(known[np.argsort(places)[(len(known) - 1) // 2]])


class Inputs:
    """A DataFrame, a Series, an array, a sparse matrix or a list of rows."""

    def __init__(self, X: Any, codes_are_levels: bool = False) -> None:
        """With `codes_are_levels`, a column of a few whole numbers has nothing between them."""
        self.table, self._codes_are_levels = _as_table(X), codes_are_levels
        self.is_sparse = bool(sparse.issparse(self.table))
        self.is_flat = self.table.ndim == 1
        self.width = 1 if self.is_flat else int(self.table.shape[1])
        self.names = [f"x{place}" for place in range(self.width)]
        if isinstance(self.table, pd.DataFrame | pd.Series):
            self.names = [str(name) for name in pd.DataFrame(self.table).columns]
        if len(set(self.names)) < self.width:
            twice = next(name for name in self.names if self.names.count(name) > 1)
            raise InputError(f"X has more than one column called {twice!r}.")
        self._columns: dict[int, Column] = {}

    def __len__(self) -> int:
        return int(self.table.shape[0])

    def take(self, rows: Ints) -> Any:
        """A copy, so an estimator that writes into its inputs cannot reach the user's."""
        return self.table.iloc[rows] if hasattr(self.table, "iloc") else self.table[rows]

    def place(self, wanted: Any) -> int:
        """Of a column, given by its name or its position."""
        if str(wanted) in self.names:
            return self.names.index(str(wanted))
        if isinstance(wanted, int | np.integer) and -self.width <= wanted < self.width:
            return int(wanted) % self.width
        listed = ", ".join(self.names[:20]) + ", …" * (self.width > 20)
        raise InputError(f"X has no input {wanted!r}. Its inputs are: {listed}.")

    def column(self, place: int) -> Column:
        if place not in self._columns:
            self._columns[place] = Column.of(self._cells(place), self._codes_are_levels)
        return self._columns[place]

    def _cells(self, place: int) -> "pd.Series[Any]":
        if isinstance(self.table, pd.DataFrame):
            return self.table.iloc[:, place]
        if self.is_sparse:
            return pd.Series(self.table[:, [place]].toarray().ravel())
        return pd.Series(self.table if self.is_flat else self.table[:, place])

    def typical(self, rows: Ints) -> Any:
        """A table of one row, with each column's typical value among `rows`."""
        if self.is_sparse:
            return _sparse_median(self.table[rows])
        if self.is_flat:
            return self.take(rows[:1])
        picks = [self.column(place).typical(rows) for place in range(self.width)]
        if not isinstance(self.table, pd.DataFrame):
            return self.table[picks, np.arange(self.width)][None]
        cells = [self._cells(place).array[[row]] for place, row in enumerate(picks)]
        return pd.DataFrame(dict(enumerate(cells))).set_axis(self.table.columns, axis=1)

    def varied(self, typical: Any, places: Mapping[int, Floats]) -> Any:
        """Copies of the `typical` row, in which some columns take these `places` instead."""
        changed = {place: self.column(place).cells(each) for place, each in places.items()}
        copies = np.zeros(len(next(iter(places.values()))), dtype=int)
        if isinstance(typical, pd.Series):
            return pd.Series(changed[0], name=typical.name)
        if isinstance(typical, pd.DataFrame):
            frame = typical.iloc[copies].reset_index(drop=True)
            for place, cells in changed.items():
                kind = typical.dtypes.iloc[place] if self.column(place).levels else None
                frame.isetitem(place, pd.Series(cells, dtype=kind).array)
            return frame
        if self.is_sparse:
            return _sparse_varied(typical, copies, changed)
        if self.is_flat:
            return np.asarray(changed[0])
        has_numbers = not all(self.column(place).levels for place in places)
        rows = typical[copies].astype(
            float if has_numbers and typical.dtype.kind in "iu" else typical.dtype
        )
        for place, cells in changed.items():
            rows[:, place] = cells
        return rows


def _as_table(X: Any) -> Any:
    if hasattr(X, "tocsr"):
        table = X.tocsr()
    elif isinstance(X, pd.DataFrame | pd.Series):
        table = X
    elif hasattr(X, "to_pandas"):  # the tables of Polars and Arrow
        table = X.to_pandas()
    else:
        try:
            table = np.asarray(X)
        except ValueError:
            raise InputError("The rows of X must all have the same length.") from None
        if table.dtype.kind == "U" and not isinstance(X, np.ndarray):
            table = np.asarray(X, dtype=object)  # the numbers beside the text stay numbers
    if table.ndim not in (1, 2) or 0 in table.shape:
        raise InputError(
            f"X must be a table with one row for each example, but its shape is {table.shape}."
        )
    # Estimators want numbers in a column. A flat list of texts is for a vectoriser, and stays flat.
    if table.ndim == 1 and table.dtype.kind in "biuf":
        return (
            table.to_frame(table.name or "x0") if isinstance(table, pd.Series) else table[:, None]
        )
    return table


def _sparse_median(table: Any) -> Any:
    """Only a column that is at least half full can have a median other than 0."""
    full = np.flatnonzero(2 * (table != 0).sum(axis=0) >= table.shape[0]) % table.shape[1]
    row = np.zeros((1, table.shape[1]))
    row[0, full] = np.nanquantile(table[:, full].toarray(), 0.5, axis=0, method="lower")
    return type(table)(row)


def _sparse_varied(typical: Any, copies: Ints, changed: Mapping[int, Sequence[float]]) -> Any:
    places: Array = np.array(list(changed), dtype=np.int32)
    kept = typical.toarray()
    kept[0, places] = 0
    cells = np.column_stack(list(changed.values())).ravel()
    rows = np.arange(len(copies), dtype=np.int32).repeat(len(places))
    shape = len(copies), typical.shape[1]
    kind = type(typical)
    return kind(kept)[copies] + kind((cells, (rows, np.tile(places, len(copies)))), shape=shape)
