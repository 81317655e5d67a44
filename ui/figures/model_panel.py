"""The examples with a model's regions or curve, for the lessons that open a learner up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from learnlab.core.arrays import Array, Floats
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.ui.figures.labs import classification, shared
from learnlab.ui.sheet import Chart, Mark, marks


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
    """A model of one input, on the experiment's grid."""
    line = Mark("line", experiment.grid.centres(), heights, "model", name, width=3)
    return replace(line, **look)


def fit(experiment: Experiment, result: Evaluation, title: str, curves: Sequence[Mark]) -> Chart:
    drawn = [*both_parts(experiment, result), *curves]
    return shared.data_chart(experiment, title, drawn, result.omitted)


def regions(
    experiment: Experiment, result: Evaluation, title: str, maps: Array, confidence: Floats
) -> Chart:
    """Shaded by the `confidence` in each cell's class. The `maps` may be coarser than the labs'."""
    grid = replace(experiment.grid, cells=maps.shape[-1])
    raster = classification.shaded(maps, confidence, grid, len(experiment.data.classes))
    return shared.data_chart(
        experiment, title, both_parts(experiment, result), result.omitted, raster
    )
