"""One point of a map, and what any learner's models make of it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.data import Sample
from learnlab.core.evaluation.experiment import PLOTTED, Experiment
from learnlab.core.evaluation.model import Model
from learnlab.core.learners.explanation import Column, Reason, Terms

Places = Callable[[Sample], Floats]  # where a sample's examples are drawn


def locate(
    experiment: Experiment, at: tuple[float, float], drawn_at: Places
) -> tuple[Floats, Floats]:
    """The probe's place on the chart, and the inputs that it asks about. On more than two
    variables, these belong to the example that is drawn nearest to `at`."""
    place = np.array(at[: len(experiment.variables)], dtype=float)
    inputs = place.copy()
    if len(experiment.variables) > 2:
        plotted = [part.take(slice(PLOTTED)) for part in experiment.parts]
        places = np.vstack([drawn_at(part) for part in plotted])
        away = (places - place) / np.ptp(experiment.grid.ranges, axis=1)
        nearest = np.hypot(*away.T).argmin()
        place, inputs = places[nearest], np.vstack([part.X for part in plotted])[nearest]
    for column in experiment.sample.text:  # the very edge of the map belongs to the last band
        last = len(experiment.data.levels[experiment.variables[column]]) - 1
        inputs[column] = np.clip(inputs[column], 0, last)
    return place, inputs


@dataclass(frozen=True, eq=False)
class Explained:
    """Each has one entry for each step."""

    predictions: Array
    scores: Floats | None
    reasons: list[Reason]


def explain(experiment: Experiment, model: Model, inputs: Floats) -> Explained:
    data, query, columns = experiment.data, model.encode(inputs), []
    for place, name in enumerate(experiment.variables):
        if place in model.encode.indicated:
            codes = model.encode.indicated[place].astype(int)
            columns += [Column(name, data.levels[name][code]) for code in codes]
        else:
            columns.append(Column(name, is_date=name in data.dates))
    terms = Terms(columns, model.encode.scaling, data.classes if experiment.target is None else ())
    scores = model.path.scores(query[None])
    return Explained(
        model.path.predict(query[None])[:, 0],
        None if scores is None else scores[:, 0],
        model.path.explain(query, terms),
    )
