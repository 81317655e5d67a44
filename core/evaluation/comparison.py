"""Several learners on one split, and which of two models is better by more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.budget import require_quick
from learnlab.core.evaluation.experiment import PLOTTED, Experiment, evaluate, seconds
from learnlab.core.evaluation.refits import predict_both
from learnlab.core.evaluation.verdict import LEVEL, far_above, paired_p
from learnlab.core.learners.base import Values
from learnlab.core.loops import chunks, each
from learnlab.core.losses import ClassLoss, Loss
from learnlab.core.risk import risk_path

TOO_CLOSE, BETTER, WORSE, POSSIBLY_MUCH_BETTER, POSSIBLY_MUCH_WORSE = range(5)
_LOSSES_AT_A_TIME = 200_000  # bounds memory
_SECONDS_PER_DIFFERENCE = 1e-8  # of two losses on one row, with its share of the test


@dataclass(frozen=True, eq=False)
class Entrant:
    """One learner's path. Arrays have a row for each of `values`."""

    values: Values
    training: Floats
    validation: Floats
    predictions: Array  # on every validation row
    maps: Array | None  # on `picture_grid`, if the model can be drawn
    warnings: Sequence[str]

    @property
    def drawn(self) -> Array:
        return self.predictions[:, :PLOTTED]


def stops(experiment: Experiment) -> Values:
    """The slider's stops. Every pair of steps is tested, so a long slider is thinned: it keeps its
    first stops, where a step matters most, its last one and its default."""
    every, most = experiment.stops, 100 if len(experiment.parts[1]) <= 2000 else 40
    if len(every) <= most:
        return every
    places = set(np.geomspace(1, len(every), most).round().astype(int).tolist())
    default = experiment.learner.slider.default
    return [value for place, value in enumerate(every, 1) if place in places or value == default]


def can_be_drawn(experiment: Experiment) -> bool:
    return len(experiment.variables) == (1 if experiment.target else 2)


def picture_grid(experiment: Experiment) -> Grid:
    """Half as fine as the lab's, unless its cells must fit the bands of a text variable."""
    grid = experiment.grid
    return grid if experiment.sample.text else replace(grid, cells=grid.cells // 2)


def enter(experiment: Experiment) -> Entrant:
    (training, held_out), values, loss = experiment.parts, stops(experiment), experiment.loss
    model = experiment.fit(training, values)
    fitted, predicted = predict_both(model, training, held_out)
    return Entrant(
        values,
        risk_path(loss, fitted, training.y),
        risk_path(loss, predicted, held_out.y),
        predicted.copy(),
        model.map(picture_grid(experiment)) if can_be_drawn(experiment) else None,
        model.warnings(),
    )


def baseline(experiments: Sequence[Experiment]) -> tuple[float, float]:
    """The best constant's training and validation risk, on the largest training set in use."""
    parts, loss = max((e.parts for e in experiments), key=lambda p: len(p[0])), experiments[0].loss
    constant = loss.best_constant(parts[0].y)
    training, validation = (float(loss(constant, part.y).mean()) for part in parts)
    return training, validation


def level(n_learners: int) -> float:
    """Of each pair's test, so that all pairs together err with a chance of at most `LEVEL`."""
    return LEVEL / comb(n_learners, 2)


def outcomes(first: Array, second: Array, truth: Array, loss: Loss, alpha: float) -> Array:
    """For two paths' predictions of `truth`: whether each step of the first is `BETTER` or `WORSE`
    than each step of the second, by the paired test at level `alpha`, or `TOO_CLOSE`. In
    regression, a large difference that the test cannot confirm is not called close."""
    references = loss(second, truth)

    def of_block(block: slice) -> Array:
        losses = loss(first[block], truth)
        clear = np.column_stack([paired_p(losses, other) < alpha for other in references])
        own, other = losses.mean(axis=1)[:, None], references.mean(axis=1)
        unbounded = not isinstance(loss, ClassLoss)
        cases = {
            BETTER: clear & (own < other),
            WORSE: clear,
            POSSIBLY_MUCH_BETTER: unbounded & far_above(other, own),
            POSSIBLY_MUCH_WORSE: unbounded & far_above(own, other),
        }
        return np.select(list(cases.values()), list(cases), TOO_CLOSE).astype(np.uint8)

    return np.vstack(each(of_block, chunks(len(first), _LOSSES_AT_A_TIME // len(truth))))


def require_feasible(experiments: Sequence[Experiment]) -> None:
    """The limit of one minute holds for all learners and all their tests together."""
    distinct = len(np.unique(experiments[0].sample.X, axis=0))  # copies of an input cost little
    jobs = [replace(e.job(len(e.parts[0])), distinct=distinct) for e in experiments]
    fits = [seconds(e, job, stops(e)) for e, job in zip(experiments, jobs, strict=True)]
    pairs = sum(len(stops(a)) * len(stops(b)) for a, b in combinations(experiments, 2))
    tests = _SECONDS_PER_DIFFERENCE * pairs * len(experiments[0].parts[1])
    slowest = experiments[int(np.argmax(fits))]
    remedies = ["compare fewer learners"] * (len(experiments) > 2)
    remedies += [f"replace {slowest.learner.title(slowest.loss)}", "use a table with fewer rows"]
    require_quick(sum(fits) + tests, remedies)


@dataclass(frozen=True, eq=False)
class Best:
    """A learner at the stop of least validation risk, as the lab finds it."""

    value: float
    risk: float
    picture: Array
    warning: str


def best(experiment: Experiment, cells: int) -> Best:
    result = evaluate(experiment)
    step = result.verdict.best
    value, grid = experiment.values[step], replace(experiment.grid, cells=cells)
    if experiment.learner.slider.is_time:  # fitting this step again would repeat the training run
        picture = experiment.model.map(grid)[step].copy()
    else:
        picture = experiment.fit(experiment.parts[0], [value]).map(grid)[0]
    return Best(value, float(result.validation.risk[step]), picture, result.warnings[step])
