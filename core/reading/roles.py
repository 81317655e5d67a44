"""Which column of a table is the target, and which are inputs."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from learnlab.core.drawing import is_download
from learnlab.core.reading.limits import MAX_CLASSES, MAX_LEVELS

_CLASS_NAME = re.compile(r"class|classe|clase|klasse|label|species|diagnosis", re.IGNORECASE)
_TARGET_NAME = re.compile(rf"{_CLASS_NAME.pattern}|target|outcome|response", re.IGNORECASE)
_IDENTIFIER_NAME = re.compile(
    r"(.*[ _.-])?(id|index|no|nr|row|obs|#)\.?|id[ _.].*|(?-i:.*[a-z]I[dD])|row.?names?|unnamed: 0",
    re.IGNORECASE,
)
# Quantities that are often recorded at 1, 2, 3 and so on. R calls a column of row names "X".
_QUANTITY_NAME = re.compile(
    r"((?-i:[a-z])\d?|time|(second|minute|hour|day|week|month|year)s?|age|dose|size)( ?[(\[].*)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Roles:
    target: str
    inputs: tuple[str, ...]
    classify: bool


def guess_roles(frame: pd.DataFrame, target: str | None = None) -> Roles:
    """The target is a column named like one, or else the last that can be learned.

    Every other column is an input, unless `why_unused` gives a reason.
    """
    if is_download(frame) and target in (None, frame.columns[-1]):
        return Roles(frame.columns[-1], tuple(frame.columns[1:-1]), frame.shape[1] == 4)
    usable = [name for name in frame.columns if not why_unused(frame, name)]
    target = target or _guess_target(frame, usable)
    inputs = tuple(name for name in usable if name != target)
    return Roles(target, inputs, _holds_classes(frame[target]))


def why_unused(frame: pd.DataFrame, column: str) -> str:
    """Why the guess does not use a column, or "" if nothing speaks against it."""
    if is_download(frame):
        return "it numbers the rows" if column == frame.columns[0] else ""
    values = frame[column].to_numpy() if _is_numeric(frame[column]) else frame[column].array
    values = values[~pd.isna(values)]
    if not len(values):
        return "it is empty"
    if (values == values[0]).all():
        return "it has only one value"
    if 2 * len(values) < len(frame):
        return "it is blank in most rows"
    if values.dtype.kind in "iuf":
        return "it numbers the rows" if _numbers_rows(frame, column, np.asarray(values)) else ""
    if values.dtype.kind == "M":
        return ""
    kinds = frame[column].nunique()
    if kinds == len(values):
        return "it has a different text in every row"
    return f"it has more than {MAX_LEVELS} different texts" if kinds > MAX_LEVELS else ""


def _is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def _numbers_rows(frame: pd.DataFrame, name: str, values: np.ndarray) -> bool:
    if _IDENTIFIER_NAME.fullmatch(name):
        return not (values % 1).any() and len(np.unique(values)) > 0.9 * len(values)
    is_quantity = _QUANTITY_NAME.fullmatch(name) or (name == "X" and "Y" in frame)
    if name != frame.columns[0] or frame.shape[1] < 3 or is_quantity or (values % 1).any():
        return False
    steps = np.diff(values)  # a deleted row leaves a gap
    return bool(values[0] < 10 and (steps > 0).all() and np.mean(steps == 1) > 0.7)


def _holds_classes(column: pd.Series) -> bool:
    """Text, or a few numbers that repeat and look like codes."""
    if not _is_numeric(column):
        return True
    values = column.dropna()
    kinds = values.nunique()
    if not 0 < kinds <= min(MAX_CLASSES, len(values) / 1.5):
        return False
    if _CLASS_NAME.fullmatch(str(column.name)):
        return True
    few_gaps = float(values.max()) - float(values.min()) <= 2 * kinds
    return not (values % 1).any() and (few_gaps or kinds <= min(5, len(values) / 3))


def _guess_target(frame: pd.DataFrame, usable: list[str]) -> str:
    def can_be_learned(name: str) -> bool:
        column = frame[name]
        is_date = column.dtype.kind == "M"
        return _is_numeric(column) or (not is_date and 1 < column.nunique() <= MAX_CLASSES)

    names = list(filter(can_be_learned, usable))
    if len(usable) < 2 or not names:  # a tiny table, in which no label has had room to repeat
        names = [name for name in frame.columns if frame[name].nunique() > 1]
        names = list(filter(can_be_learned, names)) or list(frame.columns)
    first, last = names[0], names[-1]
    if named := list(filter(_TARGET_NAME.fullmatch, names)):
        return named[-1]
    lower = {name.lower(): name for name in names}
    ends_in_classes = _holds_classes(frame[last])
    if "y" in lower and not ("x" in lower and (ends_in_classes or "z" in lower)):  # coordinates
        return lower["y"]
    unnamed = all(re.fullmatch(r"column \d+", name) for name in names)
    return first if unnamed and not ends_in_classes and _holds_classes(frame[first]) else last
