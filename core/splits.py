"""Dividing examples into a training set and held-out ones, and scaling by the former alone."""

from dataclasses import dataclass

import numpy as np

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
        raise InputError("Add a few more points: learning and validation each need at least one.")
    return order[learns[order]], order[~learns[order]]
