"""The lab's experiment for a user's own estimator and table: the mathematics of `learnlab.explore`.

A `Problem` holds the table, its split and the loss. `estimators.py` or `named.py` fits the models
and gives their `Answers`. With those, a `Study` is an experiment like any in the labs.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from learnlab.core.arrays import Ints
from learnlab.core.errors import InputError
from learnlab.core.exploring import estimators, named, parameters, plane
from learnlab.core.exploring.inputs import Inputs
from learnlab.core.exploring.outputs import Outputs
from learnlab.core.exploring.study import Problem, Study
from learnlab.core.learners.base import Flexible
from learnlab.core.losses import Absolute, AbsolutePercentage, ClassLoss, Loss, Squared, ZeroOne
from learnlab.core.splits import split

_LOSSES: dict[str, Loss] = {
    "zero-one": ZeroOne(),
    "squared": Squared(),
    "absolute": Absolute(),
    "ape": AbsolutePercentage(),
}


@dataclass(frozen=True)
class Split:
    share: float
    seed: int
    stratify: bool
    parts: Any  # the user's own row numbers, in place of a random split

    def of(self, outputs: Outputs) -> tuple[Ints, Ints]:
        if not isinstance(self.seed, Integral) or not 0 <= self.seed < 2**32:
            raise InputError(f"seed must be a whole number from 0, not {self.seed!r}.")
        if self.parts is not None:
            return _checked_parts(self.parts, outputs)
        if not isinstance(self.share, Real) or not 0 < self.share < 1:
            raise InputError(f"share must lie between 0 and 1, such as 0.7, not {self.share!r}.")
        if not isinstance(self.stratify, bool) or (self.stratify and not outputs.classes):
            raise InputError("stratify is True or False, and it can be True only for classes.")
        known, rng = outputs.known, np.random.default_rng(self.seed)
        classes = outputs.values[known] if self.stratify else None
        training, validation = split(len(known), self.share, rng, classes)
        return known[training], known[validation]


@dataclass(frozen=True, eq=False)
class Explored:
    title: str
    problem: Problem
    study: Study
    values: list[Any]  # of the parameter, as given; [None] for an estimator as it is


def problem_of(
    estimator: Any, X: Any, y: Any, loss: Loss | str | None, how: Split, shown: Any
) -> Problem:
    scored = _LOSSES.get(loss, loss) if isinstance(loss, str) else loss
    if not isinstance(scored, Loss | None):
        raise InputError(
            f"loss must be {', '.join(map(repr, _LOSSES))}, or one from learnlab.core.losses such "
            f"as Quantile(0.9). It cannot be {loss!r}."
        )
    is_ours = isinstance(estimator, str)
    classify = None if is_ours else estimators.classifies(estimator)
    if scored is not None:
        if classify not in (None, isinstance(scored, ClassLoss)):
            raise InputError(
                f"{estimators.title(estimator)} predicts {'classes' if classify else 'numbers'}, "
                f"which the {scored.name} loss cannot score."
            )
        classify = isinstance(scored, ClassLoss)
    inputs = Inputs(X, codes_are_levels=not is_ours and estimators.has_categories(estimator))
    outputs = Outputs.of(y, classify)
    if len(inputs) != len(outputs.values):
        raise InputError(f"X has {len(inputs):,} rows, but y has {len(outputs.values):,}.")
    scored = scored or (ZeroOne() if outputs.classes else Squared())
    if isinstance(scored, ClassLoss):
        scored.matrix(len(outputs.classes))  # refuses a cost matrix of another size
    scored.outputs(outputs.values[outputs.known])
    return Problem(inputs, outputs, scored, how.of(outputs), plane.chosen(inputs, outputs, shown))


def of_estimator(
    estimator: Any, problem: Problem, param: str | None, values: Any, flexible: Flexible, seed: int
) -> Explored:
    if param is not None:
        parameters.require_known(estimator, param)
    if (param is None) != (values is None):
        raise InputError(
            "param and values go together, as in param='max_depth', values=range(1, 13)."
        )
    if flexible not in ("first", "last", None):
        raise InputError(f"flexible must be 'first' or 'last', not {flexible!r}.")
    given = [None] if param is None else parameters.listed(values)
    end, is_time = parameters.flexibility(estimator, param, given) if param else (None, False)
    slider = parameters.as_slider(param or "", given, flexible or end, is_time)
    changes = [{param: value} if param else {} for value in given]
    answers = estimators.answers(estimator, changes, slider, problem, seed)
    study = replace(problem.study, learner=estimators.Estimator(parameter=slider), answers=answers)
    return Explored(estimators.title(estimator), problem, study, given)


def of_learner(
    name: str, problem: Problem, param: str | None, values: Any, settings: Mapping[str, Any]
) -> Explored:
    learner = named.learner(name, problem.loss, settings)
    key = learner.slider.key
    if param not in (None, key):
        raise InputError(
            f"The slider of {name} is {key!r}, not {param!r}. Give its other settings as keywords."
        )
    if values is not None:
        values = parameters.listed(values)
    elif param is None:
        values = [settings.get(key, learner.slider.default)]
    problem = named.complete(problem)
    answers = named.answers(learner, values, problem, settings.get("standardise", True))
    study = replace(problem.study, learner=learner, answers=answers)
    return Explored(learner.title(problem.loss), problem, study, list(answers.values))


def _checked_parts(parts: Any, outputs: Outputs) -> tuple[Ints, Ints]:
    n = len(outputs.values)
    found = [np.array(part) for part in parts] if np.iterable(parts) else []
    if len(found) != 2 or not all(
        part.ndim == 1 and part.dtype.kind in "iu" and ((part >= 0) & (part < n)).all()
        for part in found
    ):
        raise InputError(
            f"parts must be two lists of row numbers from 0 to {n - 1:,}: those of the training "
            "set, and those of the validation set."
        )
    if len(shared := np.intersect1d(found[0], found[1])):
        raise InputError(f"Row {shared[0]} is in both the training set and the validation set.")
    training, validation = (part[np.isin(part, outputs.known)] for part in found)
    if not (len(training) and len(validation)):
        raise InputError("Each of the two parts needs at least one row whose y is not blank.")
    return training, validation
