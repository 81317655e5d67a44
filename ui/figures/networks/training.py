"""One training run, epoch by epoch: the network, its predictions and its risks."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.lessons.networks import Run, RunPath
from learnlab.ui.figures import model_panel, verdict
from learnlab.ui.figures.labs import shared
from learnlab.ui.figures.networks.diagram import diagram
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, marks

MAP_CELLS = 150  # half the labs', since there are more steps and every cell is shaded
_MOST_POINTS = 600  # on the curve of the loss


def sheet(experiment: Experiment, result: Evaluation, with_loss: bool) -> Sheet:
    run, path = experiment.learner, experiment.model.path
    assert isinstance(run, Run) and isinstance(path, RunPath)
    stop, losses = experiment.values[result.verdict.best], path.network.losses
    risk = shared.risk_chart(experiment, result, None, True, None)
    stopping = marks.vertical(stop, "good", "early stopping", dash="dash", pin=False)
    panels = {
        "network": diagram(experiment, run, path),
        "map": _with_examples_layer(_predictions(experiment, result, path)),
        "risk": replace(risk, marks=[*risk.marks, stopping]),
    }
    if with_loss:
        panels["loss"] = _loss_chart(experiment, losses, risk.x)
    return Sheet(
        panels,
        ["network map", "loss risk" if with_loss else "network risk"],
        shared.slider(experiment),
        _sentences(experiment, result),
        shared.facts(experiment, result, None, None)
        | {
            "n_parameters": path.network.parameters.shape[1],
            "n_steps": -(-result.training.size // (run.batch_size or result.training.size)),
            "inputs": marks.listed(experiment.variables),
            "first_loss": losses[0],
            "highest_loss": losses.max(),
            "minimised": losses.take(np.array(experiment.values)),
        },
        rows=(1.25, 1),
    )


def _sentences(experiment: Experiment, result: Evaluation) -> list[tuple[str, str]]:
    """That training diverges matters more than how an epoch compares with the others."""
    lines = shared.sentences(experiment, result, None, None)
    for step, warning in enumerate(result.warnings):
        if any(result.warnings[:step]) and "baseline" in result.verdict.words[step]:
            warning = (
                warning or "Training diverged, and has not recovered. Lower the learning rate."
            )
        if warning:
            name = experiment.learner.slider.label(experiment.values[step])
            risks = result.training.risk[step], result.validation.risk[step]
            lines[step] = warning, verdict.both_risks(name, *risks, experiment.loss)
    return lines


def _predictions(experiment: Experiment, result: Evaluation, path: RunPath) -> Chart:
    if experiment.target:
        curve = model_panel.curve(experiment, experiment.predict_grid(), "network")
        return model_panel.fit(experiment, result, "What the network predicts", [curve])
    grid = replace(experiment.grid, cells=MAP_CELLS)
    found = path.with_confidence(experiment.model.encode(grid.points()))
    maps, confidence = (each.reshape(-1, *grid.shape) for each in found)
    return model_panel.regions(
        experiment, result, "Its prediction (stronger colour is surer)", maps, confidence
    )


def _with_examples_layer(chart: Chart) -> Chart:
    """So that a scene can show the validation risk without the examples, which cover the map."""
    drawn = [
        replace(mark, layers=(*mark.layers, "validation examples"))
        if "validation" in (mark.name, *mark.layers)
        else mark
        for mark in chart.marks
    ]
    return replace(chart, marks=drawn)


def _loss_chart(experiment: Experiment, losses: Floats, epochs: Axis) -> Chart:
    kept, losses = np.array(experiment.values), losses.clip(1e-6)  # the axis is logarithmic
    drawn = np.unique(np.geomspace(1, len(losses) - 1, _MOST_POINTS).round().astype(int))
    name = "standardised loss" if experiment.target else "log loss"
    return Chart(
        "The loss that training tries to lower",
        epochs,
        Axis(name, (losses.min() / 1.5, 1.5 * losses.max()), log=True),
        [
            marks.horizontal(losses[0], "muted", "before training", dash="dot", pin=False),
            Mark("line", drawn, losses[drawn], "training", "after each epoch", width=2.5),
            marks.vertical(kept, width=1),
            marks.dot(kept, losses[kept], "training", size=10, layers=("after each epoch",)),
        ],
    )
