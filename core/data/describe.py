"""How much each variable, taken alone, says about the target."""

import numpy as np

from learnlab.core.arrays import ROUNDING, Array, Floats
from learnlab.core.data import Dataset


def explained_share(data: Dataset, target: str | None) -> Floats:
    """With classes: the share of each variable's variance that lies between them (η²). A text
    variable's variance is the total over its one-hot columns.

    With a numeric target: the share of its variance that a line on each variable explains (r²),
    or that lies between the values of a text variable (η²).
    """
    y = data.codes if target is None else data.select([target])[:, 0]
    assert y is not None
    known = y >= 0 if target is None else ~np.isnan(y)
    shares = np.zeros(len(data.columns))
    for column, (name, values) in enumerate(zip(data.columns, data.values.T, strict=True)):
        rows = known & ~np.isnan(values)
        x, outputs = values[rows], y[rows]
        if not (_varies(x) and _varies(outputs)):
            continue
        if target is None:
            measure = _text_between_groups if name in data.levels else _between_groups
            shares[column] = measure(x, outputs)
        elif name in data.levels:
            shares[column] = _between_groups(outputs, x)
        else:
            shares[column] = np.corrcoef(_centred(x), _centred(outputs))[0, 1] ** 2
    return shares


def _varies(values: Array) -> bool:
    return bool(len(values) and np.ptp(values) > ROUNDING**1.5 * np.abs(values).max())


def _centred(values: Array) -> Floats:
    """In units of their range, so that squares neither overflow nor vanish."""
    scaled = (values - values.min()) / np.ptp(values)
    return np.asarray(scaled - scaled.mean())


def _between_groups(values: Array, groups: Array) -> float:
    x, codes = _centred(values), groups.astype(int)
    return float((np.bincount(codes, x) ** 2 / np.bincount(codes).clip(1)).sum() / (x @ x))


def _text_between_groups(levels: Array, groups: Array) -> float:
    """From the table of counts, without building the one-hot columns."""
    counts = np.zeros((int(groups.max()) + 1, int(levels.max()) + 1))
    np.add.at(counts, (groups.astype(int), levels.astype(int)), 1)
    by_mean = (counts.sum(axis=0) ** 2).sum() / len(levels)
    by_groups = ((counts**2).sum(axis=1) / counts.sum(axis=1).clip(1)).sum()
    return max(0.0, float((by_groups - by_mean) / (len(levels) - by_mean)))
