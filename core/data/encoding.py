"""Inputs as the numbers that a learner sees. Everything here is fitted on the training part."""

from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Sample
from learnlab.core.splits import Scaling


@dataclass(frozen=True, eq=False)
class Encoding:
    """Numbers and dates are scaled. A text variable is one-hot encoded: it becomes one 0/1 column
    for each value in the training part, or a single column if there are only two values. A value
    that the training part lacks is 0 in all of them.

    Standardising gives a text variable's columns a total variance of 1, so that it weighs as much
    as one numeric variable, and any two of its values stay equally far apart.
    """

    indicated: dict[int, Floats]  # for each text column, the codes that get a 0/1 column
    scaling: Scaling

    @classmethod
    def fit(cls, training: Sample, standardise: bool = True) -> "Encoding":
        seen = {column: np.unique(training.X[:, column]) for column in training.text}
        indicated = {c: codes[1:] if len(codes) == 2 else codes for c, codes in seen.items()}
        scaling = Scaling.fit(_one_hot(training.X, indicated), standardise)
        if standardise and indicated:
            widths = [len(indicated.get(column, [0])) for column in range(training.X.shape[1])]
            for column, spread in enumerate(np.split(scaling.spread, np.cumsum(widths)[:-1])):
                spread[:] = np.linalg.norm(spread) if column in indicated else spread
        return cls(indicated, scaling)

    def __call__(self, X: Floats) -> Floats:
        return self.scaling(_one_hot(X, self.indicated))


def _one_hot(X: Floats, indicated: dict[int, Floats]) -> Floats:
    """A place between two codes, such as a cell of a map, counts as the nearer one."""
    if not indicated:
        return X
    columns = (X[..., [column]] for column in range(X.shape[-1]))
    blocks = [
        np.rint(values) == indicated[column] if column in indicated else values
        for column, values in enumerate(columns)
    ]
    return np.concatenate(blocks, axis=-1, dtype=float)


def encoded_width(sample: Sample) -> int:
    """The columns that an `Encoding` of any part of `sample` can have, without building them."""
    values = (len(np.unique(sample.X[:, column])) for column in sample.text)
    return int(sample.X.shape[1]) + sum(count - 1 for count in values if count > 2)


def filled_dimensions(sample: Sample) -> float:
    """As a search tree sees the encoded inputs. One-hot columns do not fill their space: they only
    separate groups of rows, and a tree tells g groups apart as it does log2(g) dimensions."""
    groups = sum(np.log2(len(np.unique(sample.X[:, column]))) for column in sample.text)
    return max(1.0, float(sample.X.shape[1] - len(sample.text) + groups))
