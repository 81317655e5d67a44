"""The user's y: as it is for the estimator, and as class codes or numbers for the loss."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from learnlab.core.arrays import Array, Floats, Ints, as_numbers
from learnlab.core.errors import InputError
from learnlab.core.reading.limits import MAX_CLASSES, MAX_SIZE


@dataclass(frozen=True, eq=False)
class Outputs:
    name: str
    given: Any  # an array or a Series
    known: Ints  # the rows where it is not blank
    values: Array  # class codes (-1 where blank), or numbers (NaN where blank)
    classes: tuple[Any, ...] = ()  # sorted, as in an estimator's `classes_`

    @classmethod
    def of(cls, y: Any, classify: bool | None) -> "Outputs":
        """Unless told, it takes text and a few different whole numbers for classes."""
        given = _flat(y)
        cells = pd.Series(given).infer_objects()
        name, known = str(cells.name or "y"), np.flatnonzero(cells.notna())
        if len(known) < 2:
            raise InputError(f"Learning needs at least 2 examples, and y has {len(known)}.")
        if classify is None:
            classify = cells.dtype.kind not in "iuf" or (
                cells.nunique() <= MAX_CLASSES and not (cells.dropna() % 1).any()
            )
        if not classify:
            numbers = np.full(len(cells), np.nan)
            numbers[known] = _numbers(cells.iloc[known].to_numpy(), "outputs y of a regression")
            return cls(name, given, known, numbers)
        codes, classes = pd.factorize(cells.astype(object), sort=True)
        if len(classes) > MAX_CLASSES:
            raise InputError(
                f"y has {len(classes):,} different values, and the board can show at most "
                f"{MAX_CLASSES} classes. If y is a quantity, use a regressor."
            )
        return cls(name, given, known, codes, tuple(classes))

    def take(self, rows: Ints) -> Any:
        if isinstance(self.given, pd.Series):
            return self.given.iloc[rows].infer_objects()
        return self.given[rows]

    def coded(self, predictions: Any, n: int) -> Array:
        """An estimator's `n` predictions, in the form of `values`."""
        flat = np.asarray(predictions).ravel()
        if len(flat) != n:
            raise InputError(f"It gave {len(flat):,} predictions for {n:,} examples.")
        if not self.classes:
            return _numbers(flat, "predictions")
        codes = np.full(n, len(self.classes), dtype=np.uint8)
        for code, label in enumerate(self.classes):
            codes[flat == label] = code
        if len(strange := flat[codes == len(self.classes)]):
            raise InputError(f"It predicted {strange[0]}, which is not one of the classes in y.")
        return codes


def _numbers(values: Array, what: str) -> Floats:
    if np.abs(numbers := as_numbers(values, what)).max() > MAX_SIZE:
        raise InputError(f"The {what} are too large to score: some are beyond {MAX_SIZE:g}.")
    return numbers


def _flat(y: Any) -> Any:
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        return y.iloc[:, 0]
    if isinstance(y, pd.Series):
        return y
    if isinstance(y, list | tuple):
        y = pd.Series(y).to_numpy() if np.asarray(y, dtype=object).ndim == 1 else y
    if isinstance(y, str):
        raise InputError(f"y must be the outputs themselves, such as table[{y!r}], not a name.")
    values = np.asarray(y)
    if values.ndim == 0 or values.shape[1:] not in ((), (1,)):
        raise InputError(f"y must have one output for each example; its shape is {values.shape}.")
    return pd.Series(values.ravel()).infer_objects() if values.dtype == object else values.ravel()
