"""Losses l(prediction, truth), and the constant that each one makes you predict.

K-nn predicts the best constant over the K neighbours, so a loss defines a model as well as a
score. `running_best` gives that constant for the first 1, 2, ..., K outputs at once.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import ROUNDING, Array, Bools, Floats, as_codes, as_numbers
from learnlab.core.errors import InputError
from learnlab.core.loops import chunks
from learnlab.core.losses import running


class Loss(ABC):
    """What it costs to predict p when the truth is t."""

    name: ClassVar[str]
    elicits: ClassVar[str]

    def __call__(self, prediction: ArrayLike, truth: ArrayLike) -> Floats:
        """The loss of each prediction, elementwise."""
        p, t = self._values(prediction, "predictions"), self.outputs(truth)
        try:
            np.broadcast_shapes(p.shape, t.shape)
        except ValueError:
            raise InputError(
                f"The predictions have shape {p.shape}, but the true outputs {t.shape}."
            ) from None
        return self._loss(p, t)

    def best_constant(self, y: ArrayLike) -> float:
        """The single prediction with the least total loss on the outputs `y`."""
        outputs = self.outputs(y)
        if outputs.ndim != 1 or outputs.size == 0:
            raise InputError("A best constant needs a flat list of at least one output.")
        return self._best_constant(outputs)

    def outputs(self, y: ArrayLike) -> Array:
        """`y` as an array, checked to be true outputs that this loss can score."""
        return self._values(y, "outputs")

    @abstractmethod
    def running_best(self, y: Array) -> Array:
        """For checked outputs of shape (K, n): row k-1 is the best constant of the first k rows."""

    @abstractmethod
    def _loss(self, p: Array, t: Array) -> Floats: ...

    def _values(self, values: ArrayLike, what: str) -> Array:
        return as_numbers(values, what)

    def _best_constant(self, y: Array) -> float:
        best: float = self.running_best(y[:, None])[-1, 0].item()
        return best


class ClassLoss(Loss):
    """A loss on class codes. Among equally good classes, the one that appears first wins."""

    @abstractmethod
    def matrix(self, n_classes: int) -> Floats:
        """The table of costs, [predicted][true]."""

    @abstractmethod
    def cheapest(self, votes: Array) -> Bools:
        """For votes of shape (K, C, n): which classes have the least total loss."""

    def _values(self, values: ArrayLike, what: str) -> Array:
        return as_codes(values, what)


@dataclass(frozen=True)
class ZeroOne(ClassLoss):
    """Every mistake costs 1."""

    name = "0-1"
    elicits = "most frequent class"

    def _loss(self, p: Array, t: Array) -> Floats:
        return np.asarray(p != t, dtype=np.float64)

    def matrix(self, n_classes: int) -> Floats:
        return 1 - np.eye(n_classes)

    def cheapest(self, votes: Array) -> Bools:
        return np.asarray(votes == votes.max(axis=1, keepdims=True))

    def running_best(self, y: Array) -> Array:
        return running.vote(y, int(y.max()) + 1, self.cheapest)


@dataclass(frozen=True, init=False)
class CostMatrix(ClassLoss):
    """Each kind of mistake has its own price, costs[predicted][true]."""

    name = "cost matrix"
    elicits = "class of least total cost"
    costs: tuple[tuple[float, ...], ...]

    def __init__(self, costs: ArrayLike) -> None:
        table = as_numbers(costs, "costs")
        if table.ndim != 2 or table.shape[0] != table.shape[1] or table.size == 0:
            raise InputError("A cost matrix must be square: one row and one column per class.")
        if (table < 0).any():
            raise InputError("Costs cannot be negative.")
        if table.diagonal().any():
            raise InputError("A right answer costs nothing: the diagonal must be 0.")
        object.__setattr__(self, "costs", tuple(map(tuple, table.tolist())))

    def _values(self, values: ArrayLike, what: str) -> Array:
        return as_codes(values, what, len(self.costs))

    def _loss(self, p: Array, t: Array) -> Floats:
        return np.asarray(np.array(self.costs)[p, t])

    def matrix(self, n_classes: int) -> Floats:
        if n_classes != len(self.costs):
            raise InputError(f"The cost matrix has {len(self.costs)} classes, not {n_classes}.")
        return np.array(self.costs)

    def cheapest(self, votes: Array) -> Bools:
        costs = np.array(self.costs)
        largest = costs.max() * len(votes)
        exact = not (costs % 1).any() and largest < 2**24
        # Totals of whole costs are exact in narrow types, which are much faster.
        small = exact and largest < 2**16 and len(costs) <= 4
        costs = costs.astype(np.uint16 if small else np.float32 if exact else np.float64)
        tied = np.empty(votes.shape, dtype=bool)
        for part in chunks(len(votes), 200_000 // votes[0].nbytes // costs.itemsize * 2):
            counts = votes[part].astype(costs.dtype)
            total = np.einsum("pt,ktn->kpn", costs, counts) if small else costs @ counts
            least = total.min(axis=1, keepdims=True)
            np.less_equal(total, least if exact else least * (1 + ROUNDING), out=tied[part])
        return tied

    def running_best(self, y: Array) -> Array:
        return running.vote(y, len(self.costs), self.cheapest)


@dataclass(frozen=True)
class Squared(Loss):
    """(p - t)²."""

    name = "squared"
    elicits = "mean"

    def _loss(self, p: Array, t: Array) -> Floats:
        return np.asarray((p - t) ** 2)

    def running_best(self, y: Array) -> Array:
        # Summing differences from the first output keeps the mean of equal outputs exact.
        return np.asarray(y[0] + running.total(y - y[0]) / np.arange(1, len(y) + 1)[:, None])

    def _best_constant(self, y: Array) -> float:
        return float(y[0] + (y - y[0]).mean())


class OrderedLoss(Loss, running.Convex):
    """A convex loss whose best constant is found by walking along the sorted outputs."""

    def running_best(self, y: Array) -> Array:
        return running.minimisers(y, self)

    def _best_constant(self, y: Array) -> float:
        return running.minimiser(y, self)


class WeightedQuantileLoss(OrderedLoss):
    """Piecewise linear: the total loss falls until a share `level` of the weight lies below."""

    @property
    def level(self) -> float:
        return 0.5

    def terms(self, y: Floats) -> Floats:
        return np.ones((1, *y.shape))

    def stops_falling(self, value: Floats, below: Floats, total: Floats) -> Bools:
        return np.asarray(below[0] >= self.level * total[0] * (1 - ROUNDING))

    def solve(self, value: Floats, following: Floats, below: Floats, total: Floats) -> Floats:
        # With exactly that share below, the total loss is flat up to the following output.
        flat = below[0] <= self.level * total[0] * (1 + ROUNDING)
        return np.where(flat, (value + following) / 2, value)


@dataclass(frozen=True)
class Absolute(WeightedQuantileLoss):
    """|p - t|."""

    name = "absolute"
    elicits = "median"

    def _loss(self, p: Array, t: Array) -> Floats:
        return np.asarray(np.abs(p - t))


@dataclass(frozen=True)
class AbsolutePercentage(WeightedQuantileLoss):
    """|p - t| / |t|. Small targets weigh most, so it underestimates positive targets."""

    name = "APE"
    elicits = "median weighted by 1/|t|"

    def outputs(self, y: ArrayLike) -> Array:
        truth = super().outputs(y)
        if zeros := np.count_nonzero(truth == 0):
            raise InputError(
                f"APE divides by the true value, and the target is zero in {zeros} of "
                f"{truth.size} rows. Choose another loss or another target."
            )
        return truth

    def _loss(self, p: Array, t: Array) -> Floats:
        return np.asarray(np.abs(p - t) / np.abs(t))

    def terms(self, y: Floats) -> Floats:
        return 1 / np.abs(y)[None]


@dataclass(frozen=True)
class _Tilted:
    """Underestimates weigh τ, and overestimates 1 - τ."""

    tau: float

    def __post_init__(self) -> None:
        if not 0 < self.tau < 1:
            raise InputError(f"τ must lie strictly between 0 and 1; it is {self.tau}.")

    def _tilt(self, p: Array, t: Array) -> Floats:
        return np.where(t <= p, 1 - self.tau, self.tau)


@dataclass(frozen=True)
class Quantile(_Tilted, WeightedQuantileLoss):
    """(t - p)(τ - 1[t ≤ p]): half the absolute loss at τ = ½."""

    name = "quantile"
    elicits = "τ-quantile"

    @property
    def level(self) -> float:
        return self.tau

    def _loss(self, p: Array, t: Array) -> Floats:
        return np.asarray(np.abs(t - p) * self._tilt(p, t))


@dataclass(frozen=True)
class Expectile(_Tilted, OrderedLoss):
    """(t - p)² |τ - 1[t ≤ p]|: half the squared loss at τ = ½."""

    name = "expectile"
    elicits = "τ-expectile"

    def _loss(self, p: Array, t: Array) -> Floats:
        return np.asarray((t - p) ** 2 * self._tilt(p, t))

    def terms(self, y: Floats) -> Floats:
        return np.stack([np.ones_like(y), y])

    def _tilted_mean(self, below: Floats, total: Floats) -> Floats:
        """The mean with weight 1 - τ on the outputs below and τ on the others."""
        weight, weighted_sum = (1 - self.tau) * below + self.tau * (total - below)
        return np.asarray(weighted_sum / weight)

    def stops_falling(self, value: Floats, below: Floats, total: Floats) -> Bools:
        return value >= self._tilted_mean(below, total)

    def solve(self, value: Floats, following: Floats, below: Floats, total: Floats) -> Floats:
        # The minimum lies at or just before `value`, so `value` itself counts as above it.
        return np.minimum(self._tilted_mean(below - self.terms(value), total), value)
