"""A line with two weights, fitted to a data set by gradient descent: its risk as a landscape, and
runs across it. `descent.py` has the algorithm itself."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from scipy.special import expit

from learnlab.core.arrays import ROUNDING, Bools, Floats, Ints
from learnlab.core.data import Dataset, Sample
from learnlab.core.errors import InputError
from learnlab.core.learners.penalised import fit_weights
from learnlab.core.lessons.contours import contours, rays
from learnlab.core.lessons.descent import Risk, descend, random_batches, rate_limit
from learnlab.core.lessons.perceptron import extended
from learnlab.core.losses import ClassLoss, Loss, Squared, WeightedQuantileLoss
from learnlab.core.splits import Scaling

MAX_ROWS = 2000
STEPS = 100
CLOSE = 0.01  # a risk that exceeds the least by a smaller share has converged
FARTHEST = 1e6  # times the size of the map: a run that gets so far is stopped


@dataclass(frozen=True)
class Problem:
    """Without a `target`, logistic regression on a data set of two classes."""

    data: Dataset
    input: str
    target: str | None
    loss: Loss
    standardise: bool


@dataclass(frozen=True, eq=False)
class Landscape:
    sample: Sample  # in the original units
    available: int  # rows, of which the sample may be a part
    scaling: Scaling
    risk: Risk
    best: Floats  # (b, w) of least risk. If there is none, a good model to centre the map on.
    has_minimum: bool  # False if the classes are separable: larger weights then always do better

    @classmethod
    def of(cls, problem: Problem) -> "Landscape":
        whole = problem.data.sample([problem.input], problem.target)
        sample, loss = whole.shuffled().take(slice(MAX_ROWS)), problem.loss
        x, y = sample.X, loss.outputs(sample.y)
        for name, values in ((problem.input, x), (problem.target or "The class", y)):
            if np.ptp(values) <= ROUNDING * np.abs(values).max():
                raise InputError(f"{name} is the same in every row, so there is no line to fit.")
        scaling = Scaling.fit(x, problem.standardise)
        x = scaling(x)
        has_minimum = problem.target is not None or bool(
            x[y == 0].max() > x[y == 1].min() and x[y == 1].max() > x[y == 0].min()
        )
        fit = fit_weights(x, y, loss, [0 if has_minimum else float(x.var())], lasso=False)
        w = fit.slopes[-1, 0, 0]
        best = np.array([fit.intercepts[-1, 0] - w * fit.centre[0], w])
        return cls(sample, len(whole), scaling, Risk(extended(x), y, loss), best, has_minimum)

    def predict(self, x: Floats, weights: Floats) -> Floats:
        """At inputs in the original units: a number, or the probability of the second class."""
        scores = weights[..., :1] + weights[..., 1:] * self.scaling(x)
        return np.asarray(expit(scores)) if isinstance(self.risk.loss, ClassLoss) else scores

    @cached_property
    def least(self) -> float:
        """The risk that no weights can beat."""
        return float(self.risk(self.best)) if self.has_minimum else 0.0

    @cached_property
    def _gram(self) -> Floats:
        return self.risk.inputs.T @ self.risk.inputs / len(self.sample)

    @property
    def _score_unit(self) -> float:
        """A change in the scores that matters."""
        return 1.0 if isinstance(self.risk.loss, ClassLoss) else float(self.risk.y.std())

    @property
    def is_quadratic(self) -> bool:
        return isinstance(self.risk.loss, Squared)

    @cached_property
    def limit(self) -> float | None:
        """2/L at the minimum: with a larger learning rate, plain descent cannot settle there. On a
        quadratic risk, every smaller rate converges. A loss with a corner has no such limit."""
        if isinstance(self.risk.loss, WeightedQuantileLoss) or not self.has_minimum:
            return None
        return rate_limit(self.risk.hessian(self.best))

    @cached_property
    def large_rate(self) -> float:
        """The limit or, failing that, the limit of a quadratic risk that is about as steep."""
        if self.limit:
            return self.limit
        unit = np.array([self._score_unit, 0])
        steepness = self.risk.gradient(self.best + unit) - self.risk.gradient(self.best - unit)
        return rate_limit(self._gram * max(steepness[0], ROUNDING**10) / unit[0])

    @cached_property
    def rates(self) -> list[float]:
        """Evenly spaced round learning rates, to a little beyond `large_rate`."""
        wanted = self.large_rate / 40
        power = 10 ** np.floor(np.log10(wanted))
        unit = power * max(n for n in (1, 2, 5) if n * power <= wanted * (1 + ROUNDING))
        return [
            float(f"{n * unit:.3g}") for n in range(1, round(1.25 * self.large_rate / unit) + 1)
        ]

    @cached_property
    def elongation(self) -> float:
        """How many times longer than wide the contours of the squared loss are."""
        # The determinant is the input's variance, which keeps its digits where eigenvalues do not.
        return float(np.linalg.eigvalsh(self._gram)[-1] / self.risk.inputs[:, 1].std())

    @cached_property
    def reach(self) -> Floats:
        """Half the width and half the height of a map around `best` that holds the origin."""
        x = self.risk.inputs[:, 1]
        noticeable = self._score_unit * np.array([np.sqrt(self._gram[1, 1]), 1]) / x.std()
        reach: Floats = np.maximum(1.25 * np.abs(self.best), noticeable / 2)
        # Only with equal scales does a step look perpendicular to its contour.
        return np.full(2, reach.max()) if reach.max() < 8 * reach.min() else reach

    @property
    def ranges(self) -> list[tuple[float, float]]:
        return list(zip(self.best - self.reach, self.best + self.reach, strict=True))

    def contours(self) -> Floats:
        """Shape (levels, points, 2), from the innermost to one through a corner of the map."""
        corners = self.reach * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
        highest = corners[self.risk(self.best + corners).argmax()]
        levels = self.risk(self.best + np.geomspace(1 / 60, 1, 11)[:, None] * highest)
        distances = np.sqrt(highest @ self._gram @ highest) * np.geomspace(1 / 200, 50, 32)
        return contours(self.risk, self.best, rays(self._gram, 97), distances, levels)


@dataclass(frozen=True)
class Method:
    batch: int | None = None  # examples in each step; None is all of them
    shrinks: bool = False  # step t has the learning rate η / (1 + t/10)
    momentum: float = 0
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Run:
    """Row t of each array belongs to the model after t steps. With several learning rates, the
    second axis has one entry for each."""

    weights: Floats
    risks: Floats
    stopped: Bools  # it has gone too far to follow, and stays where it was
    converged: Bools
    rates: Floats  # of the step that comes next
    batches: list[Ints] | None  # likewise

    @property
    def steps_needed(self) -> int | None:
        """After which it stays converged, if the run shows that. For one learning rate."""
        unsettled = np.flatnonzero(~self.converged)
        needed = int(unsettled[-1]) + 1 if len(unsettled) else 0
        # A path that jitters can end with a few lucky steps.
        is_steady = self.converged[-1] and (np.diff(self.risks[-10:]) <= 0).all()
        return needed if is_steady or self.converged[-10:].all() else None


def run(
    land: Landscape, start: Floats, rate: float | Floats, method: Method, steps: int = STEPS
) -> Run:
    """`rate` is one learning rate, or an array of shape (rates, 1)."""
    shrinking = 1 / (1 + method.shrinks * np.arange(steps + 1) / 10)
    rates, batches = np.multiply.outer(shrinking, rate), None
    if method.batch is not None:
        dealt = random_batches(len(land.sample), method.batch, np.random.default_rng(method.seed))
        batches = list(islice(dealt, steps + 1))
    with np.errstate(over="ignore", invalid="ignore"):
        starts = start + np.zeros_like(rate)
        weights = descend(land.risk, starts, rates[:-1], batches, method.momentum)
    is_near = (np.abs(weights - land.best) <= FARTHEST * land.reach.max()).all(axis=-1)
    stopped = np.logical_or.accumulate(~is_near)
    last_near = np.cumsum(~stopped, axis=0) - 1
    weights = np.take_along_axis(weights, last_near[..., None], axis=0)
    risks = land.risk(weights)
    # If the line can fit every example, the least risk is 0 and no share of it is of any use.
    enough = max((1 + CLOSE) * land.least, 1e-6 * float(land.risk(np.zeros(2))))
    return Run(weights, risks, stopped, (risks <= enough) & land.has_minimum, rates, batches)
