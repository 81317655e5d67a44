"""Choosing two classes, for lessons whose model separates only two."""

from dataclasses import replace

import numpy as np

from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.ui.settings import Settings, link

NEGATIVE, POSITIVE = (
    link.key(name, reset_by=link.OF_THE_DATA) for name in ("negative", "positive")
)


def two_classes(ask: Settings, data: Dataset) -> Dataset:
    """Only the rows of two classes, which get the codes 0 and 1."""
    names = data.classes
    if len(names) > 2:
        first = ask.choice(NEGATIVE, "First class", names)
        names = first, ask.choice(POSITIVE, "Second class", [n for n in names if n != first])
    is_class = np.array([data.codes == data.classes.index(name) for name in names])
    if len(names) < 2 or not is_class.any(axis=1).all():
        raise InputError("This lesson needs two classes, with at least one example of each.")
    if len(data.classes) == 2:
        return data
    rows = is_class.any(axis=0)
    ids = None if data.ids is None else data.ids[rows]
    codes = is_class[1, rows].astype(int)
    return replace(data, values=data.values[rows], classes=names, codes=codes, ids=ids, recipe="")
