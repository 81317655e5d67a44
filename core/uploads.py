"""From a table and the roles of its columns to a data set."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from learnlab.core.arrays import Floats, Ints
from learnlab.core.data import Dataset
from learnlab.core.drawing import ID_COLUMN, MAX_ID, is_download
from learnlab.core.errors import InputError
from learnlab.core.reading.limits import MAX_CLASSES, MAX_LEVELS
from learnlab.core.reading.roles import Roles

NO_SECOND = "(no second variable)"
# In a frame's `attrs`: numeric columns that version 0.1.0 read as text.
WAS_TEXT = "was text"


def numeric_columns(frame: pd.DataFrame) -> list[str]:
    return [name for name in frame.select_dtypes("number") if frame[name].notna().any()]  # type: ignore[misc]


def from_roles(frame: pd.DataFrame, title: str, roles: Roles) -> Dataset:
    """Text inputs become codes of their sorted values, and dates become days since 1970."""
    target = roles.target
    inputs = [name for name in roles.inputs if name != target]
    if absent := [name for name in (target, *inputs) if name not in frame]:
        raise InputError(f"The table has no column called “{absent[0]}”.")
    if not inputs:
        raise InputError(f"Besides the target, “{target}”, there is no column to learn from.")
    frame, listed = _without_class_rows(frame)
    if len(frame) < 2:
        raise InputError(f"Learning needs at least 2 rows, and the table has {len(frame)}.")
    kinds = {name: dtype.kind for name, dtype in frame.dtypes.items()}
    if kinds[target] == "M":
        raise InputError(f"“{target}” holds dates, which can be an input but not the target.")
    if not roles.classify and kinds[target] not in "iuf":
        raise InputError(f"Regression needs numbers as its target, and “{target}” is text.")
    columns = inputs if roles.classify else [*inputs, target]
    values, levels = _as_numbers(frame, columns)
    dates = tuple(name for name in inputs if kinds[name] == "M")
    # A first picture shows most on axes with many values, so text comes last.
    shown = sorted(inputs, key=lambda name: name in levels)
    data = Dataset(title, tuple(columns), values, ids=_point_ids(frame), levels=levels, dates=dates)
    if not roles.classify:
        return replace(data, input=shown[0], target=target)
    if len(inputs) == 1:  # a constant changes no distance, and gives the map its second axis
        shown.append(NO_SECOND)
        data = replace(
            data, columns=tuple(shown), values=np.column_stack([values, np.zeros(len(values))])
        )
    codes, classes = _classes(frame[target], listed.get(target))
    # Regression on this data set predicts its second numeric variable, or else its only one.
    predicted = data.numeric[:2][-1] if data.numeric else ""
    return replace(
        data,
        label=target,
        classes=classes,
        codes=codes,
        pair=tuple(shown[:2]),
        input=next(name for name in shown if name != predicted),
        target=predicted,
    )


def to_dataset(
    frame: pd.DataFrame,
    title: str,
    target: str,
    classify: bool,
    ignored: Collection[str] = (),
    blank_labels: Collection[str] = (),
) -> Dataset:
    """With only the columns of plain numbers as inputs. Exported scripts call this."""
    if classify and blank_labels:
        frame = frame.assign(**{target: frame[target].mask(frame[target].isin(blank_labels))})
    unused = {*ignored, *frame.attrs.get(WAS_TEXT, ())}
    inputs = tuple(name for name in numeric_columns(frame) if name not in unused)
    return from_roles(frame, title, Roles(target, inputs, classify))


def _as_numbers(
    frame: pd.DataFrame, columns: list[str]
) -> tuple[Floats, dict[str, tuple[str, ...]]]:
    values, levels = np.empty((len(frame), len(columns)), order="F"), {}
    for place, name in enumerate(columns):
        column = frame[name]
        if column.isna().all():
            raise InputError(f"Column “{name}” is empty, so it cannot be used.")
        if column.dtype.kind in "iuf":
            values[:, place] = column.to_numpy(float)
        elif column.dtype.kind == "M":
            values[:, place] = (column.to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "D")
        else:
            codes, levels[name] = _coded(column)
            if len(levels[name]) > MAX_LEVELS:
                raise InputError(
                    f"A text input may have up to {MAX_LEVELS} different values, and “{name}” has "
                    f"{len(levels[name]):,}. Leave that column unused."
                )
            values[:, place] = np.where(codes < 0, np.nan, codes)
    return values, levels


def _coded(column: pd.Series, sort: bool = True) -> tuple[Ints, tuple[str, ...]]:
    """Codes (-1 for a blank) and their names, in numeric or alphabetical order."""
    codes, values = pd.factorize(column, sort=sort)
    return codes, tuple(value if isinstance(value, str) else f"{value:.15g}" for value in values)


def _classes(labels: pd.Series, listed: pd.Series | None) -> tuple[Ints, tuple[str, ...]]:
    if listed is None or listed.isna().all():
        codes, classes = _coded(labels)
    else:
        codes, classes = _coded(pd.concat([listed, labels]), sort=False)
        codes = codes[len(listed) :]
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise InputError(
            f"Classification needs from 2 to {MAX_CLASSES} classes, and “{labels.name}” has "
            f"{'only one' if len(classes) == 1 else format(len(classes), ',')}. Choose another "
            f"target{', or regression' if labels.dtype.kind in 'iuf' else ''}."
        )
    return codes, classes


def _without_class_rows(frame: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A downloaded drawing's points, and its rows that only name a class."""
    if not is_download(frame):
        return frame, pd.DataFrame()
    no_point = frame.iloc[:, :3].isna().all(axis=1)
    return frame[~no_point], frame[no_point]


def _point_ids(frame: pd.DataFrame) -> Ints | None:
    """A downloaded drawing carries its points' ids, and so gets its split back."""
    if ID_COLUMN not in frame or frame[ID_COLUMN].dtype.kind not in "if":
        return None
    ids = frame[ID_COLUMN]
    sound = ids.is_unique and ids.between(0, MAX_ID).all() and not (ids % 1).any()
    return ids.to_numpy(int) if sound else None
