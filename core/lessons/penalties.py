"""Ridge and the lasso on two inputs, as a picture.

Among all weights with the same penalty, the penalised fit has the least risk. Those weights lie on a
circle (ridge) or a diamond (lasso), so the fit is where that shape touches a contour of the risk.
"""

from dataclasses import dataclass, replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners.base import Job, Setting, Values
from learnlab.core.learners.explanation import Column
from learnlab.core.learners.linear import Linear
from learnlab.core.learners.penalised import fit_weights
from learnlab.core.learners.weighted_sum import WeightedSum
from learnlab.core.lessons.contours import contours, rays
from learnlab.core.lessons.descent import Risk, slope
from learnlab.core.lessons.landscape import MAX_ROWS
from learnlab.core.lessons.perceptron import extended
from learnlab.core.losses import ClassLoss, Squared, WeightedQuantileLoss

KEY = "strength"
_DECADE = (10, 8, 6, 5, 4, 3, 2.5, 2, 1.5, 1.2)
_HALVINGS = 12


@dataclass(frozen=True)
class FineLinear(Linear):
    """The labs' linear learner, with close stops over the range in which its weights change."""

    penalties: tuple[float, ...] = (1,)

    @property
    def slider(self) -> Setting:
        default = self.penalties[len(self.penalties) // 3]
        return replace(super().slider, key=KEY, default=default)

    def values(self, n_training: int) -> Values:
        return self.penalties

    def max_rows(self, job: Job) -> int:
        return min(MAX_ROWS, super().max_rows(job))


def with_penalties(experiment: Experiment, kind: str) -> Experiment:
    """The stops ignore the split, so that the slider holds still when the seed changes."""
    y, loss = experiment.sample.y, experiment.loss
    n = min(MAX_ROWS, experiment.share * len(y))
    if kind == "ridge":
        heaviest, decades = n * (10 if isinstance(loss, ClassLoss) else 50), 4
    elif isinstance(loss, ClassLoss):  # on standardised inputs, these bound the risk's slope at 0
        heaviest, decades = n / 2, 3
    else:
        heaviest, decades = 0.5 if isinstance(loss, WeightedQuantileLoss) else y.std() or 1, 3
    top = int(np.floor(np.log10(heaviest)))
    stops = [float(f"{m}e{power}") for power in range(top, top - 6, -1) for m in _DECADE]
    first = sum(stop >= heaviest for stop in stops) - 1
    penalties = tuple(stops[first : first + decades * len(_DECADE) + 1])
    return replace(experiment, learner=FineLinear(kind, penalties))


def with_square(data: Dataset, name: str) -> Dataset:
    """A second input, for a data set that has only one."""
    if name in data.levels:
        raise InputError(f"This picture needs two inputs, and {data.title} has only {name}.")
    square = f"{name}²" if f"{name}²" not in data.columns else f"({name})²"
    values = np.hstack([data.values, data.select([name]) ** 2])
    return replace(data, columns=(*data.columns, square), values=values, truth=None)


def weights_of(experiment: Experiment) -> Floats:
    """Shape (steps, encoded inputs). With two classes, the weights of the second one's score."""
    if experiment.target is None and np.ptp(experiment.parts[0].y) == 0:
        raise InputError("The training set has only one class. Try another split.")
    path = experiment.model.path
    assert isinstance(path, WeightedSum)
    return np.asarray(path.weights.slopes[-1] - path.weights.slopes[:-1].sum(axis=0))


def names_of(experiment: Experiment) -> list[str]:
    """Of the encoded inputs."""
    levels, indicated, names = experiment.data.levels, experiment.model.encode.indicated, []
    for place, name in enumerate(experiment.variables):
        values = [levels[name][int(code)] for code in indicated.get(place, ())]
        names += [Column(name, value).name for value in values] or [name]
    return names


@dataclass(frozen=True, eq=False)
class Plane:
    """The plane of the two weights. The intercept is always the best one for them."""

    weights: Floats  # (steps, 2)
    unpenalised: Floats | None  # None if no weights have the least risk
    shapes: Floats  # (steps, points, 2): the circle or diamond through the weights
    touched: Floats  # (steps, points, 2): the contour through them
    background: Floats  # (levels, points, 2): more contours


def plane(experiment: Experiment) -> Plane:
    assert isinstance(experiment.learner, Linear)
    weights, training, loss = weights_of(experiment), experiment.parts[0], experiment.loss
    lasso = experiment.learner.kind == "lasso"
    if isinstance(loss, WeightedQuantileLoss) and not lasso:
        loss = Squared()  # as the learner does
    X = experiment.model.encode(training.X)
    if X.shape[1] != 2 or np.linalg.eigvalsh(X.T @ X / len(X))[0] < 1e-9:
        raise InputError(
            f"On the training set, {' or '.join(experiment.variables)} is constant, or one follows "
            "from the other. Choose other inputs, or add more rows."
        )
    risk, gram = Risk(extended(X), training.y, loss), X.T @ X / len(X)

    def risk_of(w: Floats) -> Floats:
        return risk(np.column_stack([best_intercepts(risk, w @ X.T), w]))

    fit = fit_weights(X, training.y, loss, [0], lasso=False)
    unpenalised = None if fit.warnings[0] else fit.slopes[-1, 0]
    centre = weights[-1] if unpenalised is None else unpenalised
    levels = risk_of(np.vstack([weights, np.linspace(0.8, -0.4, 7)[:, None] * centre]))
    distances = np.sqrt(centre @ gram @ centre) * np.geomspace(0.01, 8, 20)
    found = contours(risk_of, centre, rays(gram, 73), distances, levels)
    angles = np.linspace(0, 2 * np.pi, 5 if lasso else 97)
    sizes = np.linalg.norm(weights, 1 if lasso else 2, axis=1)
    shapes = sizes[:, None, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return Plane(weights, unpenalised, shapes, found[: len(weights)], found[len(weights) :])


def best_intercepts(risk: Risk, sums: Floats) -> Floats:
    """For each row of w·x. The risk's slope rises with the intercept, so halving finds its zero."""
    y = risk.y
    wanted = np.log(y.mean() / (1 - y.mean())) if isinstance(risk.loss, ClassLoss) else y
    gaps = wanted - sums
    if isinstance(risk.loss, Squared):
        return np.asarray(gaps.mean(axis=1))
    low, high = gaps.min(axis=1), gaps.max(axis=1)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        rises = slope(risk.loss, sums + middle[:, None], y).sum(axis=1) > 0
        low, high = np.where(rises, low, middle), np.where(rises, middle, high)
    return np.asarray((low + high) / 2)
