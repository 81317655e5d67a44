"""From a table to a data set: which column is the target, and which are variables."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from .arrays import Ints
from .data import Dataset
from .drawing import ID_COLUMN, MAX_ID
from .errors import InputError
from .reading.cells import MISSING, is_number
from .reading.limits import MAX_CLASSES

_TARGET_NAME = re.compile(r"class|classe|label|target|outcome|response|species", re.IGNORECASE)
_COUNTER_NAME = re.compile(
    r"(.*[ _.])?(id|index|no|nr|row|obs|#)\.?|(?-i:.*[a-z]I[dD])|unnamed: 0", re.IGNORECASE
)
NO_SECOND = "(no second variable)"


def numeric_columns(frame: pd.DataFrame) -> list[str]:
    return [name for name in frame.select_dtypes("number") if frame[name].notna().any()]  # type: ignore[misc]


def counters(frame: pd.DataFrame) -> list[str]:
    """Columns that only number the rows."""
    found, numeric = [], numeric_columns(frame)
    for name in numeric:
        named = bool(_COUNTER_NAME.fullmatch(name))
        if not named and (name != frame.columns[0] or frame.shape[1] < 3):
            continue
        values = frame[name].to_numpy(float)
        counts_up = values[0] in (0, 1) and (np.diff(values) == 1).all()
        if counts_up or (named and frame[name].is_unique and not (values % 1).any()):
            found.append(name)
    return found


def looks_like_classes(column: pd.Series) -> bool:
    """Text, or a few whole numbers that repeat and leave few gaps."""
    values = column.dropna()
    if values.dtype.kind not in "iuf":
        return True
    if values.empty or (values % 1).any():
        return False
    kinds = values.nunique()
    return bool(
        kinds <= min(MAX_CLASSES, len(values) / 1.5) and values.max() - values.min() <= 2 * kinds
    )


def _is_words(column: pd.Series) -> bool:
    """Mostly words: neither a few remarks, nor numbers with a slip among them."""
    if column.dtype.kind in "iuf":
        return False
    first = column.head(100)
    return bool(2 * sum(not is_number(cell) for cell in first.dropna()) > len(first))


def guess_target(frame: pd.DataFrame) -> str:
    skipped = counters(frame)
    names = [name for name in frame.columns if name not in skipped] or list(frame.columns)
    numeric = [name for name in numeric_columns(frame) if name in names]
    texts = [
        name for name in names if _is_words(frame[name]) and frame[name].nunique() <= MAX_CLASSES
    ]
    # Class names recur; a column of distinct texts names the rows, unless it comes last.
    recurring = [name for name in texts if frame[name].duplicated().any() or name == names[-1]]
    named = [name for name in names if _TARGET_NAME.fullmatch(name)]
    ends = [name for name in (names[-1], names[0]) if name in numeric]
    coded = [
        name for name in ends if looks_like_classes(frame[name]) and 1 < frame[name].nunique() <= 10
    ]
    coded.sort(key=lambda name: frame[name].nunique())
    outer = [name for name in (names[-1], names[0]) if name in recurring]
    return str([*named, *outer, *coded[:1], *recurring[::-1], *numeric[::-1], names[-1]][0])


def doubtful_labels(column: pd.Series) -> list[str]:
    """Labels such as NA and None, which may be classes or may stand for blanks."""
    labels = column.dropna().unique()[: 2 * MAX_CLASSES]
    return [label for label in labels if isinstance(label, str) and label.lower() in MISSING]


def class_names(column: pd.Series) -> tuple[Ints, list[str]]:
    """Codes (-1 for a blank) and their names, in numeric or alphabetical order."""
    codes, values = pd.factorize(column, sort=True)
    return codes, [value if isinstance(value, str) else f"{value:.15g}" for value in values]


def to_dataset(
    frame: pd.DataFrame,
    title: str,
    target: str,
    classify: bool,
    ignored: Collection[str] = (),
    blank_labels: Collection[str] = (),
) -> Dataset:
    """The numeric columns become variables; other text columns are not used."""
    numeric = numeric_columns(frame)
    inputs = [name for name in numeric if name != target and name not in ignored]
    if not numeric:
        raise InputError("The table holds only text, and distances need columns of numbers.")
    if not inputs:
        raise InputError(
            f"Besides the target, “{target}”, there is no column of numbers to learn from."
        )
    if len(frame) < 2:
        raise InputError("Learning needs at least 2 rows, and the table has 1.")
    ids = _point_ids(frame)
    if not classify:
        if target not in numeric:
            raise InputError(f"Regression needs numbers as its target, and “{target}” is text.")
        columns = (*inputs, target)
        return Dataset(
            title,
            columns,
            frame[list(columns)].to_numpy(float),
            input=inputs[0],
            target=target,
            ids=ids,
        )
    labels = frame[target].mask(frame[target].isin(blank_labels))
    if not 2 <= (kinds := labels.nunique()) <= MAX_CLASSES:
        raise InputError(
            f"Classification needs from 2 to {MAX_CLASSES} classes, and “{target}” has "
            f"{'only one' if kinds == 1 else format(kinds, ',')}. Choose another target"
            f"{', or regression' if target in numeric else ''}."
        )
    codes, classes = class_names(labels)
    values = frame[inputs].to_numpy(float)
    if len(inputs) == 1:  # a constant changes no distance, and gives the map its second axis
        inputs, values = [*inputs, NO_SECOND], np.column_stack([values, np.zeros(len(values))])
    data = Dataset(title, tuple(inputs), values, target, tuple(classes), codes, ids=ids)
    return replace(data, pair=data.columns[:2], input=inputs[0], target=inputs[1])


def _point_ids(frame: pd.DataFrame) -> Ints | None:
    """A downloaded drawing carries its points' ids, and so gets its split back."""
    if ID_COLUMN not in frame or frame[ID_COLUMN].dtype.kind != "i":
        return None
    ids = frame[ID_COLUMN]
    return ids.to_numpy() if ids.is_unique and ids.between(0, MAX_ID).all() else None
