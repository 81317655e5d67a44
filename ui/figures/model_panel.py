"""The examples with a model's regions or curve, for the lessons that open a learner up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from learnlab.core.arrays import Floats
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.ui.figures.labs import classification, shared
from learnlab.ui.sheet import Chart, Mark, marks

_MAP_CELLS, _CURVE_CELLS = 150, 400


def grid(experiment: Experiment) -> Grid:
    """Coarser than the labs', because these panels are smaller."""
    return replace(experiment.grid, cells=_CURVE_CELLS if experiment.target else _MAP_CELLS)


def point_size(result: Evaluation) -> float:
    return marks.marker_size(len(result.training.shown) + len(result.validation.shown)) - 1


def examples(experiment: Experiment, result: Evaluation, part: str, **look: Any) -> list[Mark]:
    """A scene can hide them by the name of their `part`."""
    shown, look = getattr(result, part).shown, {"size": point_size(result)} | look
    drawn = shared.examples(experiment, shown, part, **look)
    return [replace(each, layers=(*each.layers, part)) for each in drawn]


def both_parts(experiment: Experiment, result: Evaluation) -> list[Mark]:
    drawn = [*examples(experiment, result, "training"), *examples(experiment, result, "validation")]
    return drawn + [marks.key("validation", colour="muted", hollow=True)] * (not experiment.target)


def curve(experiment: Experiment, heights: Floats, name: str, **look: Any) -> Mark:
    """A model of one input, on `grid`."""
    line = Mark("line", grid(experiment).centres(), heights, "model", name, width=3)
    return replace(line, **look)


def predictions(
    experiment: Experiment, result: Evaluation, title: str, name: str, more: Sequence[Mark] = ()
) -> Chart:
    """All examples, over regions that are shaded by probability or under a curve of this `name`."""
    cells, model = grid(experiment), experiment.model
    drawn, maps = [*both_parts(experiment, result), *more], model.map(cells)
    if experiment.target:
        drawn.append(curve(experiment, maps, name))
        return shared.data_chart(experiment, title, drawn, result.omitted)
    confidence, classes = model.confidence(cells, maps), len(experiment.data.classes)
    regions = classification.shaded(maps, confidence, cells, classes)
    return shared.data_chart(experiment, title, drawn, result.omitted, regions)
