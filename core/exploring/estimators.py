"""Any scikit-learn estimator as a learner: a clone for each value of one parameter."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from sklearn import config_context, ensemble, get_config
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from learnlab.core.arrays import Array, Floats
from learnlab.core.errors import InputError
from learnlab.core.exploring.parameters import Parameter
from learnlab.core.exploring.processes import each_in_processes
from learnlab.core.exploring.study import Answers, Problem
from learnlab.core.learners.base import Job, Learner, Path, Training, Values
from learnlab.core.loops import each
from learnlab.core.losses import Loss, Squared, ZeroOne

_FORESTS = (
    *(ensemble.RandomForestClassifier, ensemble.RandomForestRegressor),
    *(ensemble.ExtraTreesClassifier, ensemble.ExtraTreesRegressor),
)
_NOT_CONVERGED = "The fit stopped before it converged."
_NO_MARGINS = (
    "The model cannot predict outside the range of the examples, so the margins of the chart "
    "repeat the prediction at the edge."
)


@dataclass(frozen=True)
class Estimator(Learner):
    """What the labs' figures need to know. The fitting is done by `answers`, on the user's table."""

    parameter: Parameter = field(kw_only=True)

    @property
    def slider(self) -> Parameter:
        return self.parameter

    def values(self, n_training: int) -> Values:
        return list(self.parameter.labels)

    def fit(self, training: Training, values: Values) -> Path:
        raise NotImplementedError

    def seconds(self, job: Job, values: Values) -> float:
        raise NotImplementedError

    def use_of_loss(self, loss: Loss) -> str:
        if isinstance(loss, ZeroOne | Squared):
            return ""
        return "The loss only scores the model. It does not change how the estimator is fitted."


def classifies(estimator: Any) -> bool | None:
    """None for an estimator that does not say."""
    if isinstance(estimator, type):
        raise InputError(f"Pass an estimator, not its class: write {estimator.__name__}().")
    kind = get_tags(estimator).estimator_type if hasattr(estimator, "__sklearn_tags__") else None
    can_learn = all(hasattr(estimator, method) for method in ("get_params", "fit"))
    # Some ensembles have no `predict` until they are fitted.
    if kind in ("classifier", "regressor") or (
        kind is None and can_learn and hasattr(estimator, "predict")
    ):
        return None if kind is None else kind == "classifier"
    raise InputError(
        f"{title(estimator)} is neither a classifier nor a regressor. The first argument must be "
        "one of those, a pipeline that ends in one, or the name of a learner, such as 'tree'."
    )


def title(estimator: Any) -> str:
    if isinstance(estimator, Pipeline) and estimator.steps:
        return f"{title(estimator.steps[-1][1])} in a pipeline"
    return type(estimator).__name__


def has_categories(estimator: Any) -> bool:
    """Whether some step may take numbers for the codes of categories."""
    return any(
        name.endswith("categories")
        or (name.endswith("categorical_features") and not isinstance(value, str | None))
        for name, value in estimator.get_params().items()
    )


@dataclass(frozen=True, eq=False)
class Step:
    """One model's answers."""

    predictions: Array
    map: Array | None
    note: str  # on its map
    converged: bool
    warnings: list[Warning]  # the estimator's others


def answers(
    estimator: Any,
    changes: Sequence[Mapping[str, Any]],
    slider: Parameter,
    problem: Problem,
    seed: int,
) -> Answers:
    """`changes` has the parameters to set at each place on the `slider`."""
    places = list(slider.labels)
    names = [slider.label(place) if changes[0] else "" for place in places]
    unfitted = [_cloned(estimator, change, seed) for change in changes]
    forest = _largest_forest(unfitted, changes, names, problem)
    may_share = forest is None and all(map(_is_plain, unfitted))
    steps = (each_in_processes if may_share else each)(
        partial(_step, problem, forest, get_config()), list(zip(unfitted, names, strict=True))
    )
    for warning in {str(one): one for step in steps for one in step.warnings}.values():
        warnings.warn(warning, stacklevel=4)
    maps = [step.map for step in steps if step.map is not None]
    notes = [step.note for step in steps if step.note and step.map is None]
    return Answers(
        places,
        problem.rows,
        np.vstack([step.predictions for step in steps]),
        np.concatenate(maps) if len(maps) == len(steps) else None,
        ["" if step.converged else _NOT_CONVERGED for step in steps],
        (notes or [step.note for step in steps if step.note])[:1],
    )


@contextmanager
def _blamed(doing: str, estimator: Any, name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        model = f"{title(estimator)} with {name}" if name else title(estimator)
        cause = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
        raise InputError(f"{model} failed to {doing}. {cause}") from error


def _cloned(estimator: Any, change: Mapping[str, Any], seed: int) -> Any:
    """Unset seeds are set, so that the models along the slider differ by their parameter alone."""
    with _blamed("be copied and given its parameters", estimator, ""):
        model = clone(estimator).set_params(**clone(dict(change), safe=False))
        unset = [
            name
            for name, value in model.get_params().items()
            if name.rpartition("__")[2] == "random_state" and value is None
        ]
        return model.set_params(**dict.fromkeys(unset, seed))


def _fitted(model: Any, name: str, problem: Problem) -> Any:
    training = problem.parts[0]
    with _blamed("fit", model, name):
        model.fit(problem.inputs.take(training), problem.outputs.take(training))
    return model


def _is_plain(value: Any) -> bool:
    """Whether it has none of the user's code, which could act differently in another process."""
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    home = getattr(value, "__module__", None) or type(value).__module__
    inner = value.get_params(deep=False).values() if isinstance(value, BaseEstimator) else ()
    return home.partition(".")[0] in ("builtins", "numpy", "sklearn") and all(map(_is_plain, inner))


def _step(problem: Problem, forest: Any, config: dict[str, Any], job: tuple[Any, str]) -> Step:
    """Another process needs to be told the user's `config` of scikit-learn."""
    with config_context(**config):
        return _answered(*job, problem, forest)


def _answered(model: Any, name: str, problem: Problem, forest: Any) -> Step:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        if forest is None:
            model = _fitted(model, name, problem)
        else:
            model = _first_trees(forest, _last(model).n_estimators)
        with _blamed("predict", model, name):
            found = model.predict(problem.inputs.take(problem.rows))
            predictions = problem.outputs.coded(found, len(problem.rows))[None]
    raised = [one.message for one in caught if isinstance(one.message, Warning)]
    others = [one for one in raised if not isinstance(one, ConvergenceWarning)]
    return Step(predictions, *_map(model, problem, predictions), others == raised, others)


def _map(model: Any, problem: Problem, at_examples: Array) -> tuple[Array | None, str]:
    """The risks stand even if the model refuses the made-up inputs of a map."""
    if problem.plane is None:
        return None, ""

    def predict(places: Mapping[int, Floats]) -> Array:
        queries = problem.inputs.varied(problem.typical, places)
        return problem.outputs.coded(model.predict(queries), queries.shape[0])[None]

    for plane, note in (problem.plane, ""), (problem.plane.without_margins(), _NO_MARGINS):
        try:
            with warnings.catch_warnings(action="ignore"):
                return plane.map(predict, at_examples), note
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
    return None, f"The model could not predict between the examples, so it is not drawn: {cause}"


def _last(model: Any) -> Any:
    return model.steps[-1][1] if type(model) is Pipeline else model


def _largest_forest(
    models: Sequence[Any],
    changes: Sequence[Mapping[str, Any]],
    names: Sequence[str],
    problem: Problem,
) -> Any:
    """If only a forest's size varies, one fit serves all: a forest's first trees are the smaller
    forest with the same seed. Otherwise None."""
    first = models[0]
    prefix = f"{first.steps[-1][0]}__" if type(first) is Pipeline else ""
    sizes = [change.get(f"{prefix}n_estimators") for change in changes]
    if type(_last(first)) not in _FORESTS or not all(type(n) is int and n > 0 for n in sizes):
        return None
    largest = int(np.argmax(np.array(sizes)))
    return _fitted(models[largest], names[largest], problem)


def _first_trees(model: Any, size: int) -> Any:
    smaller = copy(model)
    if type(model) is Pipeline:
        smaller.steps = [*model.steps[:-1], (model.steps[-1][0], _first_trees(_last(model), size))]
    else:
        smaller.n_estimators, smaller.estimators_ = size, model.estimators_[:size]
    return smaller
