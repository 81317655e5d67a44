"""The labs' SVM with the RBF kernel, with its support vectors and the kernel's reach."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.learners.svm_path import RbfPath
from learnlab.ui.figures.labs import probe, shared
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Prompt, Raster, Sheet, marks

_REACH = "reach"


def sheet(experiment: Experiment, result: Evaluation, regions: Raster) -> Sheet:
    path, shown, hint = experiment.model.path, result.training.shown, probe.hint(experiment)
    assert isinstance(path, RbfPath)
    gammas = np.array(experiment.values, dtype=float)
    reach = np.sqrt(np.log(2) / gammas)  # the distance at which the kernel is ½
    is_support = np.array([np.isin(np.arange(len(shown)), step.support) for step in path.steps])
    places, size = marks.scattered(shown), marks.marker_size(len(shown))
    look: dict[str, Any] = {"ring": True, "size": size + 7, "width": 1, "show": is_support}
    drawn = [
        *shared.examples(experiment, shown, "training", size=size),
        Mark("points", places[:, 0], places[:, 1], "ink", "support vector", **look),
        *_reach_on_map(experiment, shown.X, reach),
    ]
    chart = shared.data_chart(experiment, "Training set and decision regions", drawn, 0, regions)
    return Sheet(
        {
            "map": replace(chart, pointer=hint),
            "risk": shared.risk_chart(experiment, result, None, True, None),
            "kernel": _bell(gammas, reach),
            "probe": Card(probe.title(experiment), notes=[Prompt(hint)]),
        },
        ["map risk risk", "map kernel probe"],
        shared.slider(experiment),
        shared.sentences(experiment, result, None, None),
        shared.facts(experiment, result, None, None)
        | {"reach": reach, "support_vectors": [len(step.support) for step in path.steps]},
        columns=(2, 1, 1.2),
    )


def _reach_on_map(experiment: Experiment, X: Floats, reach: Floats) -> list[Mark]:
    """Around the most central example. The kernel sees standardised inputs, so on the map's own
    axes its circle is an ellipse. Text values have no distances that the map could show."""
    encode = experiment.model.encode
    if encode.indicated:
        return []
    x, y = X[np.linalg.norm(encode(X), axis=1).argmin()]
    angles, (wide, high) = np.linspace(0, 2 * np.pi, 73), encode.scaling.spread
    around = x + wide * np.outer(reach, np.cos(angles)), y + high * np.outer(reach, np.sin(angles))
    centre = marks.dot(x, y, "test", size=7, layers=(_REACH,))
    return [Mark("line", *around, "test", _REACH, width=3), centre]


def _bell(gammas: Floats, reach: Floats) -> Chart:
    distances = 10 * np.linspace(0, 1, 150) ** 2
    kernel = np.exp(-np.minimum(np.outer(gammas, distances**2), 50))
    drawn = [
        Mark("line", distances, kernel, "ink", "exp(−γ·distance²)", width=2.5),
        marks.vertical(reach, "test", _REACH, width=3, pin=False),
    ]
    return Chart("The kernel", Axis("distance", (0, 4)), Axis("similarity", (-0.04, 1.04)), drawn)
