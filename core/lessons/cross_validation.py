"""Cross-validation along a learner's slider: fold by fold, and under many shuffles of the rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from learnlab.core.arrays import ROUNDING, Array, Floats, Ints
from learnlab.core.data import Sample
from learnlab.core.data.encoding import encoded_width
from learnlab.core.evaluation import budget, leave_one_out
from learnlab.core.evaluation.comparison import can_be_drawn, picture_grid
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.folds import hold_out, validate
from learnlab.core.evaluation.refits import first_warnings, refit_seconds
from learnlab.core.learners.base import Values
from learnlab.core.loops import each
from learnlab.core.risk import first_minimum, standard_error
from learnlab.core.splits import deal

MAX_DRAWN_FOLDS = 20  # with more, the folds' models are not drawn
SHUFFLES = (10, 30)  # the fewest and the most


@dataclass(frozen=True)
class Folded(Experiment):
    """An experiment whose rows are dealt into folds, in place of one split."""

    folds: int = 5

    @property
    def n_training(self) -> int:
        """In the smallest training set."""
        return len(self.sample) * (self.folds - 1) // self.folds

    @property
    def stops(self) -> Values:
        return self.learner.stops(self.n_training, encoded_width(self.sample))

    @property
    def baseline(self) -> float:
        """The risk of the best constant, on all rows."""
        return float(self.loss(self.loss.best_constant(self.sample.y), self.sample.y).mean())

    def dealt(self, shuffle: int = 0) -> Ints:
        """Each row's fold. Every class is spread evenly over the folds."""
        rng, sample = np.random.default_rng([self.seed, 2, shuffle]), self.sample
        if self.folds == len(sample):  # in the table's own order, one class might come first
            return rng.permutation(self.folds)
        return deal(len(sample), self.folds, rng, sample.y if self.target is None else None)

    def seconds(self, rows: int, queries: int, values: Values) -> float:
        """Of one refit."""
        return refit_seconds(self.learner, replace(self.job(rows), queries=queries), values)

    def require_affordable(self, seconds: float, first_remedies: Sequence[str] = ()) -> None:
        width = encoded_width(self.sample)
        ways = {
            "switch off “Use all inputs”": len(self.variables) > 2,
            "use a text input with fewer values": width > len(self.variables),
            "use a table with fewer rows": True,
        }
        remedies = [way for way, helps in ways.items() if helps]
        budget.require_room(len(self.sample), width, remedies)
        budget.require_quick(
            seconds,
            [*first_remedies, *self.learner.remedies(width), "choose another learner", *remedies],
        )


@dataclass(frozen=True, eq=False)
class Summary:
    """Of some folds. Arrays have an entry for each step, and whole numbers are steps."""

    mean: Floats
    error: Floats  # the standard error of the mean
    best: int  # the first step of least mean
    simplest: int  # the one-standard-error rule's choice

    @property
    def limit(self) -> float:
        return float(self.mean[self.best] + self.error[self.best])


def summarise(experiment: Folded, risks: Floats) -> Summary:
    """`risks` has shape (folds, steps). Where no end of the slider is the flexible one, as for a
    forest, the simplest model is the smallest."""
    learner, mean, error = experiment.learner, risks.mean(axis=0), standard_error(risks.T)
    best = first_minimum(mean)
    within = mean <= (mean[best] + error[best]) * (1 + ROUNDING)
    within &= learner.may_be_simplest(experiment.stops, experiment.sample.y, experiment.loss)
    steps = [best, *np.flatnonzero(within).tolist()]
    simplest = max(steps) if learner.slider.flexible == "first" else min(steps)
    return Summary(mean, error, best, simplest)


@dataclass(frozen=True, eq=False)
class Validated:
    fold_of: Ints  # for each row
    risks: Floats  # (folds, steps)
    summary: Summary
    warnings: tuple[str, ...]  # for each step


def _seconds_for_all_folds(experiment: Folded) -> float:
    sample, values, folds = experiment.sample, experiment.stops, experiment.folds
    n, recipe = len(sample), experiment.recipe(values)
    one_fold = experiment.seconds(experiment.n_training, n - experiment.n_training, values)
    if folds < n or not leave_one_out.has_shortcut(recipe, sample):
        return folds * one_fold
    job = replace(experiment.job(n), distinct=len(np.unique(sample.X, axis=0)))
    return (
        2 * experiment.seconds(n, n, values) + leave_one_out.likely_refits(recipe, job) * one_fold
    )


def _draws_models(experiment: Folded) -> bool:
    return can_be_drawn(experiment) and experiment.folds <= MAX_DRAWN_FOLDS


def cross_validated(experiment: Folded) -> Validated:
    fold_of, values = experiment.dealt(), experiment.stops
    seconds = _seconds_for_all_folds(experiment)
    if _draws_models(experiment):  # as if the dearest step were the best
        cells = int(np.prod(picture_grid(experiment).shape))
        seconds += experiment.folds * experiment.seconds(experiment.n_training, cells, values[-1:])
    experiment.require_affordable(seconds, ["use fewer folds"] * (experiment.folds > 2))
    runs = validate(experiment.recipe(values), experiment.sample, fold_of)
    return Validated(
        fold_of, runs.validation, summarise(experiment, runs.validation), runs.warnings
    )


def fold_models(experiment: Folded, found: Validated, shown: Sample) -> tuple[Array, Array] | None:
    """Each fold's model at the best step: its map, and its predictions for the `shown` rows."""
    if not _draws_models(experiment):
        return None
    recipe = experiment.recipe([experiment.stops[found.summary.best]])

    def draw(fold: int) -> tuple[Array, Array]:
        model = recipe.fit(hold_out(experiment.sample, found.fold_of, fold)[0])
        return model.map(picture_grid(experiment))[0].copy(), model.predict(shown.X)[0]

    maps, predictions = zip(*each(draw, range(experiment.folds)), strict=True)
    return np.array(maps), np.array(predictions)


def affordable_shuffles(experiment: Folded) -> int:
    return budget.affordable_runs(_seconds_for_all_folds(experiment), *SHUFFLES)


@dataclass(frozen=True, eq=False)
class Shuffled:
    """Validation risks, of shape (shuffles, steps)."""

    one_split: Floats  # of the first fold alone, so that the training sets are equally large
    folded: Floats  # the mean over the folds
    warnings: tuple[str, ...]  # for each step


def shuffled(experiment: Folded, shuffles: int) -> Shuffled:
    deals = [experiment.dealt(shuffle) for shuffle in range(shuffles)]
    seconds = shuffles * _seconds_for_all_folds(experiment)
    experiment.require_affordable(seconds, ["use fewer folds"] * (experiment.folds > 2))
    runs = each(partial(validate, experiment.recipe(experiment.stops), experiment.sample), deals)
    risks = np.array([run.validation for run in runs])
    return Shuffled(risks[:, 0], risks.mean(axis=1), first_warnings(run.warnings for run in runs))


def middle_range(choices: Floats) -> tuple[float, float]:
    """The least and the greatest choice, without the most extreme tenth at each end."""
    ordered, dropped = np.sort(choices), len(choices) // 10
    return float(ordered[dropped]), float(ordered[-1 - dropped])
