"""Cross-validation: each fold of rows is predicted once, by a model fitted on all other rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import Array, Floats, Ints, as_points, require_one_each
from learnlab.core.data import Sample
from learnlab.core.errors import InputError
from learnlab.core.evaluation import leave_one_out
from learnlab.core.evaluation.model import Model, Recipe
from learnlab.core.evaluation.refits import Refits, refit
from learnlab.core.learners import checked_call
from learnlab.core.losses import Loss
from learnlab.core.splits import as_folds

Transform = Callable[[Floats], ArrayLike]
Prepare = Callable[[Floats, Array], Transform]


def cross_validate(
    name: str,
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss,
    folds: int | ArrayLike,
    values: ArrayLike | None = None,
    *,
    standardise: bool = False,
    prepare: Prepare | None = None,
    seed: int = 0,
    **settings: Any,
) -> Floats:
    """The validation risks of the learner `name`, of shape (folds, steps).

    `folds` is each row's fold, or a number of folds into which `seed` deals the rows. `values` are
    by default the slider's stops for the smallest training set. In each fold, `prepare(X, y)` is
    given the training rows and returns a function that transforms inputs; `standardise` follows it.
    """
    learner, whole, steps = checked_call(name, X, y, loss, values, settings)
    sample = Sample(whole.X, whole.y, np.arange(len(whole.y)))
    fold_of = as_folds(folds, len(sample), seed, whole.y if whole.classify else None)
    if steps is None:
        smallest = hold_out(sample, fold_of, int(np.bincount(fold_of).argmax()))[0]
        inputs = _prepared(prepare, smallest)[1].X if prepare else smallest.X
        steps = learner.stops(*inputs.shape)
    recipe = Recipe(learner, steps, loss, whole.classes, standardise)
    if prepare is None:
        return validate(recipe, sample, fold_of).validation
    fit, divide = partial(_Prepared.fit, prepare, recipe), partial(hold_out, sample, fold_of)
    return refit(fit, loss, divide, range(fold_of.max() + 1)).validation


def hold_out(sample: Sample, fold_of: Ints, fold: int) -> tuple[Sample, Sample]:
    """The training set and the validation set of one fold."""
    held = fold_of == fold
    return sample.take(~held), sample.take(held)


def validate(recipe: Recipe, sample: Sample, fold_of: Ints) -> Refits:
    """Every fold, without training risks. `fold_of` numbers each row's fold from 0."""
    count, divide = int(fold_of.max()) + 1, partial(hold_out, sample, fold_of)
    if count < len(sample) or not leave_one_out.has_shortcut(recipe, sample):
        return refit(recipe.fit, recipe.loss, divide, range(count))
    risks = np.empty((count, len(recipe.values)))
    risks[fold_of] = leave_one_out.losses(recipe, sample).T
    if undecided := np.flatnonzero(np.isnan(risks).any(axis=1)).tolist():
        risks[undecided] = refit(recipe.fit, recipe.loss, divide, undecided).validation
    return Refits(np.full_like(risks, np.nan), risks, [], ("",) * len(recipe.values))


@dataclass(frozen=True, eq=False)
class _Prepared:
    """A model behind a transformation that was learned from the same training set."""

    transform: Transform
    model: Model

    @classmethod
    def fit(cls, prepare: Prepare, recipe: Recipe, training: Sample) -> "_Prepared":
        transform, transformed = _prepared(prepare, training)
        return cls(transform, recipe.fit(transformed))

    def predict(self, queries: Floats) -> Array:
        inputs = as_points(self.transform(queries), "prepared inputs")
        if inputs.shape != (expected := (len(queries), len(self.model.encode.scaling.centre))):
            raise InputError(
                f"The prepared validation inputs must have shape {expected}, not {inputs.shape}."
            )
        return self.model.predict(inputs)

    def warnings(self) -> Sequence[str]:
        return self.model.warnings()


def _prepared(prepare: Prepare, training: Sample) -> tuple[Transform, Sample]:
    transform = prepare(training.X, training.y) if callable(prepare) else None
    if not callable(transform):
        raise InputError("prepare(X, y) must return a function that transforms inputs.")
    inputs = as_points(transform(training.X), "prepared inputs")
    require_one_each(inputs, training.y)
    return transform, replace(training, X=inputs)
