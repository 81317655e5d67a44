"""How much each variable, taken alone, says about the target."""

import numpy as np

from .arrays import Floats
from .data import Dataset


def explained_share(data: Dataset, target: str | None) -> Floats:
    """With classes: the share of each variable's variance that lies between them (η²).
    With a numeric target: the share of its variance that a line on each variable explains (r²).
    """
    y = data.codes if target is None else data.select([target])[:, 0]
    assert y is not None
    known = y >= 0 if target is None else ~np.isnan(y)
    shares = np.zeros(len(data.columns))
    for column, values in enumerate(data.values.T):
        rows = known & ~np.isnan(values)
        if not rows.any() or np.ptp(values[rows]) == 0 or np.ptp(y[rows]) == 0:
            continue
        x = (values[rows] - values[rows].mean()) / np.ptp(values[rows])
        if target is None:
            sums, sizes = np.bincount(y[rows].astype(int), x), np.bincount(y[rows].astype(int))
            shares[column] = (sums**2 / np.maximum(sizes, 1)).sum() / (x @ x)
        else:
            shares[column] = np.corrcoef(x, y[rows] / np.ptp(y[rows]))[0, 1] ** 2
    return shares
