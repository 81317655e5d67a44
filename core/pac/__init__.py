"""Probably approximately correct learning: the bounds, and two arguments for why they are needed."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.errors import InputError
from learnlab.core.losses import ZeroOne
from learnlab.core.neighbors import knn_path

RUNS = 2000


def sample_size(n_models: int, epsilon: float, delta: float, realizable: bool = True) -> int:
    """Examples that suffice for any ERM over a finite class, with probability at least 1 - δ.

    With the target in the class and no noise, ln(|M|/δ)/ε gives risk at most ε. Otherwise,
    2 ln(2|M|/δ)/ε² gives risk within ε of the best in the class.
    """
    _require_shares(epsilon, delta)
    if not 1 <= n_models < math.inf:
        raise InputError(f"A finite class has at least one model; this has {n_models}.")
    surprise = math.log(n_models) - math.log(delta)  # |M| itself may be too large for a float
    return math.ceil(
        surprise / epsilon if realizable else 2 * (math.log(2) + surprise) / epsilon**2
    )


def rectangle_sample_size(epsilon: float, delta: float) -> int:
    """For the tightest rectangle around the positive points, without noise."""
    _require_shares(epsilon, delta)
    return math.ceil(4 / epsilon * math.log(4 / delta))


def _require_shares(epsilon: float, delta: float) -> None:
    if not (1e-100 < epsilon < 1 and 0 < delta < 1):
        raise InputError(
            f"ε and δ must lie strictly between 0 and 1; they are {epsilon} and {delta}."
        )


@dataclass(frozen=True, eq=False)
class RarePoint:
    sizes: Ints
    missed: Array  # (sizes, runs): whether the first N draws all avoided the rare point
    formula: Floats


def rare_point(p: float, rng: np.random.Generator) -> RarePoint:
    sizes = np.arange(1, math.ceil(6 / p) + 1)
    missed = np.logical_and.accumulate(rng.random((len(sizes), RUNS), dtype=np.float32) >= p)
    return RarePoint(sizes, missed, np.asarray((1 - p) ** sizes, dtype=float))


@dataclass(frozen=True, eq=False)
class NoFreeLunch:
    names: tuple[str, ...]
    seen: Array  # (points,): which inputs are in the learning set
    targets: Array  # (targets, points): every labeling
    predictions: Array  # (learners, targets, points)
    errors: Ints  # (learners, targets): on the unseen points


def no_free_lunch(n_seen: int, n_points: int = 8) -> NoFreeLunch:
    """The inputs are 0..n_points-1, and evenly spread ones are seen."""
    inputs = np.arange(n_points)
    seen = np.isin(inputs, np.linspace(0, n_points - 1, n_seen).round())
    labelings = np.array(list(product((0, 1), repeat=n_points)))
    # The simplest-looking targets first: by the number of changes of label.
    targets = labelings[np.argsort(np.abs(np.diff(labelings)).sum(axis=1), kind="stable")]
    # 1-nn whose outputs are row numbers says where each prediction is copied from.
    source = knn_path(inputs[seen], inputs[seen], inputs, 1, ZeroOne())[0]
    majority = ZeroOne().running_best(targets[:, seen].T)[-1]
    guesses = {
        "1-nn": targets[:, source],
        "majority": majority[:, None],
        "always +1": 1,
        "opposite of 1-nn": 1 - targets[:, source],
    }
    predictions = np.array([np.where(seen, targets, guess) for guess in guesses.values()])
    return NoFreeLunch(
        tuple(guesses), seen, targets, predictions, (predictions != targets).sum(axis=2)
    )
