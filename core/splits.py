"""Dividing examples into a training set and held-out ones, and scaling by the former alone."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import ROUNDING, Floats, Ints
from learnlab.core.errors import InputError


def split(
    n: int, share: float, rng: np.random.Generator, classes: Ints | None = None
) -> tuple[Ints, Ints]:
    """Shuffled positions of the training set and of the rest. `classes` stratifies."""
    if n < 2 or not 0 < share < 1:
        raise InputError("A split needs at least 2 examples, and a share between 0 and 1.")
    order = rng.permutation(n)
    size = min(max(int(share * n + 0.5), 1), n - 1)
    if classes is None:
        return order[:size], order[size:]
    shuffled = classes[order]
    counts = np.bincount(shuffled)
    # Largest remainders fill the training set; every class has at least one row in it.
    exact = counts * size / n
    quota = np.maximum(exact.astype(int), counts > 0)
    lots = rng.random(len(counts))
    quota[np.lexsort((lots, quota - exact))[: max(0, size - quota.sum())]] += 1
    if quota.sum() == n:
        raise InputError("Every class has a single example, so none is left for validation.")
    learns = np.zeros(n, dtype=bool)
    for code in np.flatnonzero(counts):
        learns[np.flatnonzero(shuffled == code)[: quota[code]]] = True
    return order[learns], order[~learns]


def deal(n: int, folds: int, rng: np.random.Generator, classes: Ints | None = None) -> Ints:
    """Each row's fold, from 0. The rows are shuffled and dealt like cards, so the folds' sizes
    differ by at most 1. Dealing `classes` one after another makes that true of each class too."""
    if not 2 <= folds <= n:
        raise InputError(
            f"Cross-validation needs at least 2 folds, and at least one row for each. There are "
            f"{n:,} rows, and the number of folds is {folds:,}."
        )
    if folds == n:
        return np.arange(n)
    order = rng.permutation(n)
    if classes is not None:
        order = order[np.argsort(classes[order], kind="stable")]
    return np.argsort(order) % folds


def as_folds(folds: int | ArrayLike, n: int, seed: int, classes: Ints | None) -> Ints:
    """Each row's fold, from 0, given either a number of folds or a label for each row."""
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"The seed must be a whole number from 0; it is {seed!r}.")
    if isinstance(folds, Integral):
        return deal(n, int(folds), np.random.default_rng(seed), classes)
    try:
        labels, fold_of = np.unique(np.asarray(folds), return_inverse=True)
        usable = np.shape(np.asarray(folds)) == (n,) and (labels == labels).all()  # NaN is not
    except (TypeError, ValueError):
        usable = False
    if not usable:
        raise InputError(
            f"The folds must be a whole number, or a flat list with the fold of each of the {n:,} "
            "rows and no blanks."
        )
    if len(labels) < 2:
        raise InputError("All rows are in one fold, which leaves none to train on.")
    return fold_of


@dataclass(frozen=True, eq=False)
class Scaling:
    """x ↦ (x - centre) / spread."""

    centre: Floats
    spread: Floats

    @classmethod
    def fit(cls, X: Floats, standardise: bool = True) -> "Scaling":
        """Z-scores from the rows of `X`. A constant variable is only centred."""
        if not standardise:
            return cls(np.zeros(X.shape[1]), np.ones(X.shape[1]))
        centre, low, high = X.mean(axis=0), X.min(axis=0), X.max(axis=0)
        constant = high - low <= ROUNDING**1.5 * np.abs(centre)
        # Dividing by `size` first keeps the squares of very large or small values in range.
        size = np.where(constant, 1, high - low)
        relative = X - centre
        relative /= size
        variance = np.einsum("ij,ij->j", relative, relative) / len(X) - relative.mean(axis=0) ** 2
        return cls(centre, np.where(constant, 1, size * np.sqrt(np.abs(variance))))

    def __call__(self, X: Floats) -> Floats:
        return (X - self.centre) / self.spread


def split_by_id(ids: Ints, share: float, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """As `split`, but each example's part and place depend on its own id alone, so that adding
    or removing one leaves the others where they are."""
    lots = rng.random((int(ids.max()) // 2 + 1, 3))[ids // 2]
    # Ids 2j and 2j + 1 draw opposite lots, which keeps the parts near their shares.
    learns = (lots[:, 0] + ids % 2 / 2) % 1 < share
    order = np.argsort(lots[np.arange(len(ids)), 1 + ids % 2])
    if learns.all() or not learns.any():
        raise InputError("Add a few more points: training and validation each need at least one.")
    return order[learns[order]], order[~learns[order]]
