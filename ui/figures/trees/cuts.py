"""The impurity of every candidate cut. The inputs lie side by side, each on a stretch of its own."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import Floats
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons.tree_growth import Growth
from learnlab.ui.figures.trees.diagram import labels
from learnlab.ui.sheet import Axis, Chart, Mark, marks, ragged

Cut = tuple[int, float]  # an input's column, and a threshold
YOURS, BEST = "your cut", "best cut"
FINISHED = "No leaf can be split any further."
_STRIDE = 1.1  # from one input's stretch to the next; each is 1 long
_MOST_DRAWN = 300  # candidates of one input


def impurity_name(experiment: Experiment) -> str:
    return "variance" if experiment.target else "Gini impurity"


def place(experiment: Experiment, column: int, thresholds: ArrayLike) -> Floats:
    low, high = experiment.grid.ranges[column]
    return np.asarray(_STRIDE * column + (np.asarray(thresholds) - low) / (high - low))


def cut_at(experiment: Experiment, across: float) -> Cut:
    """The reverse of `place`."""
    column = int(across > (1 + _STRIDE) / 2 and len(experiment.variables) == 2)
    return column, float(
        np.interp(across - _STRIDE * column, (0, 1), experiment.grid.ranges[column])
    )


def chart(
    experiment: Experiment, growth: Growth, min_leaf: int, own: Cut | None, scores: Sequence[float]
) -> Chart:
    """`scores` are those of the student's `own` cut, at the steps that have a next split."""
    splits, steps, inputs = growth.splits, len(growth.values), range(len(experiment.variables))

    def by_step(rows: Sequence[ArrayLike]) -> Floats:
        return ragged([*rows, *[[]] * (steps - len(rows))])

    before = by_step([[split.before] * 2 for split in splits])
    level = np.broadcast_to(marks.EDGES[: before.shape[1]], before.shape)
    drawn = [Mark("line", level, before, "muted", "no cut", dash="dash", width=1.5, pin=False)]
    for column in inputs:
        cuts = [_thinned(*growth.candidates(split, column, min_leaf)) for split in splits]
        x = by_step([place(experiment, column, thresholds) for thresholds, _ in cuts])
        y = by_step([impurities for _, impurities in cuts])
        name = experiment.variables[column]
        drawn += [
            Mark("line", x, y, "training", width=1, layers=("candidates",), series=name),
            Mark("points", x, y, "training", size=5, layers=("candidates",), series=name),
        ]
    best = by_step([[place(experiment, split.column, split.threshold)] for split in splits])
    after = by_step([[split.after] for split in splits])
    between = np.where(np.arange(steps) < len(splits), (1 + _STRIDE) / 2, np.nan)
    drawn += [
        *(marks.vertical(between, "muted", width=1) for _ in inputs[1:]),
        marks.key("candidates", colour="training"),
        Mark("points", best, after, "good", BEST, pin=False, **marks.BEST),
    ]
    if own:
        across, up = np.full((steps, 1), place(experiment, *own)), by_step([[s] for s in scores])
        drawn.append(Mark("points", across, up, "ink", YOURS, symbol="x", size=12, pin=False))
    names = " and on ".join(
        f"{name} ({side})" if len(inputs) == 2 else name
        for name, side in zip(experiment.variables, ("left", "right"), strict=False)
    )
    span = (0, _STRIDE * len(inputs) - 0.1)
    heights = marks.from_zero([0, *(each.before for each in splits)])
    if steps > len(splits):
        said = (span[1] / 2, heights[1] / 2, FINISHED)
        drawn.append(labels([[said] * (step >= len(splits)) for step in range(steps)], "muted"))
    return Chart(
        "Impurity after each possible cut",
        Axis(f"cut on {names}", span, ticks=_ticks(experiment)),
        Axis(impurity_name(experiment), heights),
        drawn,
        pointer="Click to place your own cut, and see how it scores.",
    )


def _thinned(thresholds: Floats, impurities: Floats) -> tuple[Floats, Floats]:
    if len(thresholds) <= _MOST_DRAWN:
        return thresholds, impurities
    evenly = np.linspace(0, len(thresholds) - 1, _MOST_DRAWN).astype(int)
    kept = np.union1d(evenly, [impurities.argmin()])
    return thresholds[kept], impurities[kept]


def _round_numbers(low: float, high: float, most: int) -> Floats:
    """They keep away from the ends, where the next input's begin."""
    low, high = np.interp((0.05, 0.95), (0, 1), (low, high))
    unit = 10 ** np.floor(np.log10((high - low) / most))
    step = next(size * unit for size in (1, 2, 5, 10, 20) if most * size * unit > high - low)
    return np.asarray(step * np.arange(np.ceil(low / step), np.floor(high / step) + 1))


def _ticks(experiment: Experiment) -> dict[float, str]:
    ticks: dict[float, str] = {}
    data = experiment.data
    for column, name in enumerate(experiment.variables):
        values = _round_numbers(*experiment.grid.ranges[column], 8 // len(experiment.variables))
        texts = [marks.number(value, 5) for value in values]
        if name in data.levels:
            values, texts = np.arange(len(data.levels[name]), dtype=float), list(data.levels[name])
        elif name in data.dates:
            values = values[[len(values) // 2]]
            texts = [str(np.datetime64(int(value), "D")) for value in values]
        ticks |= dict(zip(place(experiment, column, values).tolist(), texts, strict=True))
    return ticks
