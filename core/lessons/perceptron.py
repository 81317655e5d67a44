"""Rosenblatt's perceptron, update by update. Outputs are ±1, and β = (β₀, β₁, ...)."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy  # `optimize`, which the first page does not need, loads on first use
from numpy.typing import ArrayLike

from learnlab.core.arrays import Array, Floats, Ints, as_numbers, as_points, require_one_each
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.grid import Grid, padded_range
from learnlab.core.errors import InputError
from learnlab.core.evaluation import budget
from learnlab.core.risk import leaders
from learnlab.core.shattering import geometry
from learnlab.core.splits import Scaling

MAX_UPDATES = 1000
FINEST_MARGIN = 1e-7  # as a share of the radius
_SECONDS_PER_PAIR = 1.5e-7


@dataclass(frozen=True)
class Problem:
    """Two classes of a data set, on two variables. A text variable has at most two values."""

    data: Dataset
    pair: tuple[str, str]
    classes: tuple[str, str]  # -1, +1
    standardise: bool
    seed: int

    @cached_property
    def sample(self) -> Sample:
        """In a random order and in the original units, with outputs ±1."""
        sample = self.data.sample(self.pair).shuffled(self.seed)
        codes = [self.data.classes.index(name) for name in self.classes]
        if not np.isin(codes, sample.y).all():
            raise InputError("The perceptron needs at least one point of each of the two classes.")
        sample = sample.take(np.isin(sample.y, codes))
        return replace(sample, y=np.where(sample.y == codes[1], 1, -1))

    @cached_property
    def scaling(self) -> Scaling:
        return Scaling.fit(self.sample.X, self.standardise)

    @cached_property
    def points(self) -> Floats:
        """As the perceptron sees them."""
        return self.scaling(self.sample.X)

    @property
    def grid(self) -> Grid:
        bands = self.scaling(np.array([[-0.5, -0.5], [1.5, 1.5]])).T.tolist()
        ranges = [
            tuple(bands[axis]) if axis in self.sample.text else padded_range(self.points[:, axis])
            for axis in (0, 1)
        ]
        return Grid(tuple(ranges), 1)

    def random_start(self) -> Floats:
        """Weights drawn independently of the order of the points."""
        return np.random.default_rng([self.seed, 2]).standard_normal(3)

    def order(self, shuffles: int) -> Ints:
        """The rows of `sample`, as the perceptron visits them after so many shuffles."""
        rows = np.arange(len(self.sample))
        return (
            np.random.default_rng([self.seed, 3, shuffles]).permutation(rows) if shuffles else rows
        )

    def dragged_to(self, places: Floats) -> tuple[Floats, Floats]:
        """`points` after some have been dragged, and the same in the original units. Along a text
        axis a point goes to the nearer of the two values."""
        original, text = self.sample.X.copy(), list(self.sample.text)
        moved = (places != self.points).any(axis=1)
        original[moved] = places[moved] * self.scaling.spread + self.scaling.centre
        original[:, text] = original[:, text] > 0.5
        return self.scaling(original), original


@dataclass(frozen=True, eq=False)
class Run:
    """Row t of each array is the state after t updates."""

    weights: Floats  # (updates + 1, d + 1)
    errors: Ints
    risks: Floats  # the mean of max(0, -y·score), which the updates descend
    culprits: Ints  # (updates,): the example behind each online update; -1 in batch mode

    @property
    def updates(self) -> int:
        return len(self.culprits)

    @property
    def converged(self) -> bool:
        return bool(self.errors[-1] == 0)

    @property
    def best_so_far(self) -> Ints:
        """For each step, the first step until then with the fewest errors."""
        return leaders(self.errors)


def extended(X: Floats) -> Floats:
    """With a constant input 1 in front, whose weight is the offset β₀."""
    return np.column_stack([np.ones(len(X)), X])


def predict(weights: Floats, X: Floats) -> Array:
    return np.where(weights @ extended(X).T >= 0, 1, -1)


def train(
    X: ArrayLike,
    y: ArrayLike,
    rate: float = 1.0,
    batch: bool = False,
    start: ArrayLike | None = None,
    max_updates: int = MAX_UPDATES,
    max_epochs: float = np.inf,
) -> Run:
    """β ← β + η(y - ŷ)x: online, for each example in turn; in batch, summed over all."""
    inputs, labels = extended(as_points(X, "inputs")), as_numbers(y, "outputs")
    require_one_each(inputs, labels)
    if not (np.abs(labels) == 1).all() or not rate > 0:
        raise InputError("The perceptron needs outputs of +1 or -1, and a positive learning rate.")
    # Counting in units of η keeps the rate from changing any rounding when the start is zero.
    beta = np.zeros(inputs.shape[1]) if start is None else as_numbers(start, "weights") / rate
    weights, errors, risks, culprits = [], [], [], list[int]()
    n, seen = len(labels), 0
    while True:
        scores = inputs @ beta
        wrong = np.flatnonzero((scores >= 0) != (labels > 0))
        weights.append(rate * beta)
        errors.append(len(wrong))
        risks.append(rate * np.abs(scores[wrong]).sum() / n)
        if not len(wrong) or len(culprits) == max_updates:
            break
        if batch:
            seen += n
        else:  # right answers change nothing, so go straight to the next mistake
            wrong = wrong[[np.searchsorted(wrong, seen % n) % len(wrong)]]
            seen += (int(wrong[0]) - seen) % n + 1
        if seen > max_epochs * n:
            break
        culprits.append(-1 if batch else int(wrong[0]))
        beta = beta + 2 * labels[wrong] @ inputs[wrong]  # on a mistake, y - ŷ = 2y
    return Run(np.array(weights), np.array(errors), np.array(risks), np.array(culprits, dtype=int))


def train_in_order(
    X: Floats, y: Array, order: Ints, rate: float, batch: bool, start: Floats | None
) -> Run:
    """Visits the examples in `order`. The run's culprits are still rows of `X`."""
    run = train(X[order], y[order], rate, batch, start)
    return run if batch else replace(run, culprits=order[run.culprits])


@dataclass(frozen=True, eq=False)
class Margin:
    """Measured, as Novikoff's theorem requires, on inputs extended by the constant 1."""

    weights: Floats  # of length 1
    width: float  # γ
    radius: float  # ρ

    @property
    def bound(self) -> float:
        """The most updates that the online perceptron can make from zero."""
        return (self.radius / self.width) ** 2

    @property
    def is_measured(self) -> bool:
        """Otherwise the margin is lost in rounding, and is only known to be below this share."""
        return self.width > FINEST_MARGIN * self.radius


def best_margin(X: Floats, y: Array, original: Floats | None = None) -> Margin | None:
    """For two variables. None if no line separates the classes, which is decided exactly.

    If `X` has been standardised, give the `original` values too: scaling rounds, and so can move
    a point off the line that it lay on.
    """
    points = geometry.exact(X if original is None else original)
    classes = [np.flatnonzero(y == sign) for sign in (1, -1)]
    corners = [rows[geometry.hull([points[i] for i in rows])] for rows in classes]
    # Each edge of the two hulls is tried against each corner. Points along a curve are all corners.
    budget.require_quick(_SECONDS_PER_PAIR * sum(map(len, corners)) ** 2, ["use fewer rows"])
    if not geometry.hulls_are_apart(*([points[i] for i in rows] for rows in corners)):
        return None
    # γ is the distance from the origin to the convex hull of the vectors y·x, and non-negative
    # least squares finds the nearest point of that hull.
    rows = np.concatenate(corners)
    signed = y[rows, None] * extended(X[rows])
    radius = float(np.linalg.norm(signed, axis=1).max())
    shares = scipy.optimize.nnls(
        np.vstack([signed.T / radius, np.ones(len(rows))]), np.array([0, 0, 0, 1.0])
    )[0]
    nearest = shares @ signed / shares.sum()
    width = max(float(np.linalg.norm(nearest)), 1e-16 * radius)
    return Margin(nearest / width, width, radius)


def separable_set(gap: float, rng: np.random.Generator, n: int = 60) -> Dataset:
    """Points in a disc, none nearer than `gap` to a random line, and three on each edge of it."""
    angle, offset = rng.uniform(0, 2 * np.pi), rng.uniform(0.15, 0.3)
    codes = np.arange(n) % 2
    depth = rng.random(n) * (np.arange(n) >= 6)
    across = (2 * codes - 1) * (gap + depth * (0.9 - gap))
    along = rng.uniform(-1, 1, n) * np.sqrt(1 - across**2)
    along[:6] = np.repeat([-0.7, 0, 0.7], 2) + np.tile([-0.1, 0.1], 3)
    normal = np.array([np.cos(angle), np.sin(angle)])
    X = np.outer(across + offset, normal) + np.outer(along, [-normal[1], normal[0]])
    return Dataset("Separable points", ("x1", "x2"), X, "class", ("A", "B"), codes)
