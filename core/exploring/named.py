"""One of our own learners on a user's table, as in the labs: it encodes and scales the inputs."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import fields
from numbers import Real
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.data.encoding import encoded_width
from learnlab.core.errors import InputError
from learnlab.core.evaluation.budget import require_room
from learnlab.core.evaluation.model import Recipe
from learnlab.core.exploring.plane import as_dataset
from learnlab.core.exploring.study import Answers, Problem, examples
from learnlab.core.learners import LEARNERS, scikit
from learnlab.core.learners.base import Learner, Values
from learnlab.core.loops import current_listener, listening
from learnlab.core.losses import Loss
from learnlab.core.reading.limits import MAX_LEVELS


def learner(name: str, loss: Loss, settings: Mapping[str, Any]) -> Learner:
    """`settings` may also hold a value for its slider, and `standardise`."""
    if name not in LEARNERS:
        raise InputError(f"There is no learner {name!r}: choose {', '.join(LEARNERS)}.")
    own = [field.name for field in fields(LEARNERS[name])]
    given = {key: settings[key] for key in own if key in settings}
    found = LEARNERS[name](**{k: tuple(v) if isinstance(v, list) else v for k, v in given.items()})
    known = dict.fromkeys([found.slider.key, *own, "standardise"])
    if unknown := [key for key in settings if key not in known]:
        raise InputError(f"{name} has no setting {unknown[0]!r}: choose {', '.join(known)}.")
    if not found.title(loss):
        raise InputError(f"{name} predicts only classes, and y is a quantity.")
    return found


def complete(problem: Problem) -> Problem:
    """Without the rows that have a blank, which our learners cannot use."""
    inputs, blank = problem.inputs, np.zeros(len(problem.inputs), dtype=bool)
    for place, name in enumerate(inputs.names):
        if len(inputs.column(place).levels) > MAX_LEVELS:
            raise InputError(
                f"The input {name!r} has more than {MAX_LEVELS} different texts. Leave it out of X."
            )
        blank |= np.isnan(inputs.column(place).places)
        if any(blank[part].all() for part in problem.parts):
            raise InputError(
                f"Without the rows that have a blank, as in {name!r}, the training set or the "
                "validation set is empty. Fill the blanks, or leave that input out of X."
            )
    return problem.with_rows(np.flatnonzero(~blank))


def answers(chosen: Learner, values: Any, problem: Problem, standardise: bool) -> Answers:
    """Without `values`, at all stops of the lab's slider."""
    inputs, plane, outputs = problem.inputs, problem.plane, problem.outputs
    order = list(dict.fromkeys([*problem.shown, *range(inputs.width)]))
    data = as_dataset(inputs, order, outputs)
    sample = examples(data, data.columns[:-1], outputs.values, problem.rows)
    training, width = sample.take(slice(len(problem.parts[0]))), encoded_width(sample)
    require_room(len(training), width, ["use fewer inputs"])
    steps = chosen.stops(len(training), width) if values is None else _in_order(values)
    classes = len(outputs.classes)
    with _stage(0, 0.6):
        scikit.load()
        model = Recipe(chosen, steps, problem.loss, classes, standardise).fit(training)
    with _stage(0.6, 0.7):
        predictions = model.predict(sample.X)
    typical = [each.places[each.typical(training.rows)] for each in map(inputs.column, order)]

    def predict(places: Mapping[int, Floats]) -> Array:
        varied = np.column_stack(list(places.values()))
        queries = np.tile(typical, (len(varied), 1))
        queries[:, : len(places)] = varied
        return model.predict(queries)

    with _stage(0.7, 1):
        if plane and inputs.width == len(problem.shown) == len(plane.grid.shape):
            maps: Array | None = model.map(plane.grid)  # each learner has a quick way
        else:
            maps = plane.map(predict, predictions) if plane else None
    return Answers(steps, problem.rows, predictions, maps, model.warnings())


def _stage(start: float, end: float) -> AbstractContextManager[None]:
    """Progress inside it counts as this part of the whole."""
    outer = current_listener()
    return listening(lambda share: outer(start + share * (end - start)))


def _in_order(values: Any) -> Values:
    is_numeric = all(isinstance(value, Real) and np.isfinite(float(value)) for value in values)
    if not is_numeric or set(np.sign(np.diff(values))) not in ({1}, {-1}, set()):
        raise InputError("The values must be different numbers, in rising or falling order.")
    return list(values)
