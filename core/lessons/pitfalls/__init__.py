"""Ways to misjudge a learner. Each lesson changes the data step by step, keeps the learner's
settings fixed, and cross-validates at every step. This module holds what they share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from learnlab.core.arrays import Array, Bools, Floats, Ints
from learnlab.core.data import Sample
from learnlab.core.errors import InputError
from learnlab.core.evaluation.budget import require_quick
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.folds import hold_out
from learnlab.core.evaluation.model import Model, Recipe
from learnlab.core.evaluation.refits import Baseline, Fitted, refit
from learnlab.core.evaluation.verdict import LEVEL, paired_p
from learnlab.core.learners.base import Learner
from learnlab.core.loops import each
from learnlab.core.losses import ZeroOne
from learnlab.core.splits import as_folds, split

FOLDS, MIN_ROWS = 5, 10
Change = Callable[[Floats], Floats]  # of the inputs


@dataclass(frozen=True)
class Entry:
    """A learner at one value of its setting."""

    learner: Learner
    value: float


@dataclass(frozen=True)
class Trial:
    """At most so many `rows` of an experiment's data, dealt into folds."""

    experiment: Experiment  # of classes. Its learner and its split are not used.
    rows: int

    @cached_property
    def sample(self) -> Sample:
        """In a random order, and with the classes in their own shares."""
        whole, seed = self.experiment.sample, self.experiment.seed
        if len(whole) < MIN_ROWS:
            raise InputError(
                f"This lesson needs at least {MIN_ROWS} examples without a blank, and there are "
                f"{len(whole)}."
            )
        if len(whole) <= self.rows:
            return whole.shuffled(seed)
        chosen = split(len(whole), self.rows / len(whole), np.random.default_rng(seed), whole.y)[0]
        return whole.take(chosen)

    @cached_property
    def fold_of(self) -> Ints:
        return as_folds(FOLDS, len(self.sample), self.experiment.seed, self.sample.y)

    @property
    def training_rows(self) -> int:
        """In the smallest training set."""
        return len(self.sample) - int(np.bincount(self.fold_of).max())

    @property
    def width(self) -> int:
        """Of the encoded inputs, at most."""
        return self.experiment.job(self.rows).width

    def rng(self) -> np.random.Generator:
        """A stream apart from those that make the data and the folds."""
        return np.random.default_rng([self.experiment.seed, 2])

    def recipe(self, entry: Entry, standardise: bool = True) -> Recipe:
        chosen = replace(self.experiment, learner=entry.learner, standardise=standardise)
        return chosen.recipe([entry.value])

    def require_quick(self, entry: Entry, shapes: Sequence[tuple[int, int]]) -> None:
        """Refuse unless a table of each of these shapes can be cross-validated in time."""
        job, seconds = self.experiment.job(self.rows), 0.0
        for rows, width in shapes:
            held = rows // FOLDS
            fold = replace(job, rows=rows - held, queries=held, width=width, dimensions=width)
            seconds += FOLDS * entry.learner.seconds(fold, [entry.value])
        require_quick(seconds, ["use fewer rows", "choose another learner"])

    @cached_property
    def baseline(self) -> float:
        """The risk of predicting each training set's most common class."""
        return float(held_out(partial(Baseline.fit, ZeroOne()), self.sample, self.fold_of).risk[0])


@dataclass(frozen=True, eq=False)
class HeldOut:
    """What each row was predicted to be, by the models that were not trained on it."""

    predictions: Array  # (steps, rows)
    wrong: Bools
    warnings: Sequence[str]  # for each step

    @property
    def risk(self) -> Floats:
        return np.asarray(self.wrong.mean(axis=1))


def held_out(fit: Callable[[Sample], Fitted], sample: Sample, fold_of: Ints) -> HeldOut:
    folds, divide = range(int(fold_of.max()) + 1), partial(hold_out, sample, fold_of)
    runs = refit(fit, ZeroOne(), divide, folds, keep_predictions=True)
    # The predictions come fold by fold. This puts them back in the order of the rows.
    places = np.argsort(np.argsort(fold_of, kind="stable"))
    predictions = np.hstack(runs.predictions)[:, places]
    return HeldOut(predictions, predictions != sample.y, runs.warnings)


@dataclass(frozen=True, eq=False)
class Variants:
    """A path whose steps are one recipe, fitted on differently changed inputs."""

    changes: Sequence[Change]
    models: Sequence[Model]

    @classmethod
    def fit(cls, recipe: Recipe, changes: Sequence[Change], training: Sample) -> "Variants":
        def fit_one(change: Change) -> Model:
            return recipe.fit(replace(training, X=change(training.X)))

        return cls(changes, each(fit_one, changes))

    def predict(self, queries: Floats) -> Array:
        steps = zip(self.changes, self.models, strict=True)
        return np.vstack([model.predict(change(queries)) for change, model in steps])

    def warnings(self) -> Sequence[str]:
        return [model.warnings()[0] for model in self.models]


def columns(chosen: Ints | slice) -> Change:
    return lambda X: X[:, chosen]


def clear_difference(mistakes: Array, reference: Array) -> Ints:
    """For each step: 1 if it makes clearly more mistakes than the `reference` on the same rows, −1
    if clearly fewer, and 0 if the difference could be chance. Folds overlap, so this is a guide."""
    ours, theirs = np.broadcast_arrays(mistakes.astype(float), reference.astype(float))
    p_values = np.concatenate([paired_p(a[None], b) for a, b in zip(ours, theirs, strict=True)])
    return np.asarray(np.sign((ours - theirs).sum(axis=1)) * (p_values < LEVEL), dtype=int)
