"""Boosting, round by round: what is left over, the tree that is fitted to it, and the new sum."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.learners.boosting import Boosting
from learnlab.core.lessons import ensembles
from learnlab.ui.figures import model_panel
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet import Axis, Chart, Mark, Raster, Sheet, marks

_RESIDUALS, _SIZES = (0.1, 0.25, 0.45, 0.65), (0.45, 0.75, 1.05, 1.5, 2)  # and their dots' sizes


def sheet(experiment: Experiment, result: Evaluation) -> Sheet:
    assert isinstance(experiment.learner, Boosting)
    shown, rate = result.training.shown, experiment.learner.learning_rate
    before, _ = ensembles.around_each_round(experiment, shown.X)
    if experiment.target:
        residuals = shown.y - before[..., 0]
        left, total = _numbers(experiment, result, residuals, rate)
    else:
        residuals = 1 - before[:, np.arange(len(shown)), shown.y]
        left = _classes(experiment, result, residuals)
        found = ensembles.confident_map(experiment)
        total = model_panel.regions(
            experiment, result, "All rounds (stronger colour is surer)", *found
        )
    return Sheet(
        {
            "residuals": replace(left, omitted=result.training.size - len(shown)),
            "map": total,
            "risk": shared.risk_chart(experiment, result, None, True, None),
        },
        ["residuals map", "risk risk"],
        shared.slider(experiment),
        shared.sentences(experiment, result, None, None),
        shared.facts(experiment, result, None, None)
        | {"learning_rate": rate, "residual": np.abs(residuals).mean(axis=1)},
        rows=(1.5, 1),
    )


def _numbers(
    experiment: Experiment, result: Evaluation, residuals: Floats, rate: float
) -> tuple[Chart, Chart]:
    before, after = ensembles.around_each_round(experiment, experiment.grid.points())
    earlier = model_panel.curve(
        experiment, before[..., 0], "before this round", colour="ink", width=1.5
    )
    now = model_panel.curve(experiment, after[..., 0], "after this round")
    total = model_panel.fit(experiment, result, "The sum of the trees", [earlier, now])
    tree = (after - before)[..., 0] / rate
    x, size = marks.scattered(result.training.shown)[:, 0], model_panel.point_size(result)
    reach = 1.08 * float(np.abs(residuals).max()) or 1.0
    left = Chart(
        "What is left over before this round",
        total.x,
        Axis("residual: output − prediction", (-reach, reach)),
        [
            marks.horizontal(0.0, "muted", width=1),
            Mark("points", x, residuals, "training", "residuals", size=size),
            model_panel.curve(experiment, tree, "new tree", colour="good"),
        ],
        subject=total.subject,
    )
    return left, total


def _classes(experiment: Experiment, result: Evaluation, residuals: Floats) -> Chart:
    """An example's residual is the probability that its own class still lacks."""
    bins, drawn = np.digitize(residuals, _RESIDUALS), []
    for place, scale in enumerate(_SIZES):
        size = scale * model_panel.point_size(result)
        dots = model_panel.examples(experiment, result, "training", size=size, show=bins == place)
        drawn += [replace(each, name="", layers=(each.name,)) if place else each for each in dots]
    favoured = Raster.of(ensembles.favoured_classes(experiment), experiment.grid)
    title = "This round's tree (large dot: large residual)"
    return shared.data_chart(experiment, title, drawn, 0, favoured)
