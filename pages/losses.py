"""What a loss makes you predict."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons import elicitation
from learnlab.core.losses import AbsolutePercentage, Loss, Quantile
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.losses import constants, lines, tails
from learnlab.ui.settings import Settings, choose_data, choose_experiment, dragging, link
from learnlab.ui.sheet import Range, Sheet
from learnlab.ui.view import Gesture, View

COLUMN = link.key("column", reset_by=link.OF_THE_DATA)
PREDICTION = link.key("p", reset_by=(*link.OF_THE_DATA, "sample", COLUMN))

Source = tuple[Dataset, str] | tuple[str, int]  # a column of a data set, or a shape and a seed


def values(source: Source) -> tuple[Floats, str, Range]:
    if isinstance(source[0], str):
        y = elicitation.draw_sample(source[0], np.random.default_rng(int(source[1])))
        return y, "value", elicitation.SAMPLE_RANGE
    data, column = source[0], str(source[1])
    y, span = elicitation.column_sample(data, column)
    return y, data.axis_name(column), span


def constant_sheet(source: Source, loss: Loss, moved: dragging.Moves) -> Sheet:
    y, name, span = values(source)
    y = dragging.applied(y[:, None], moved)[:, 0]
    return constants.best_constant(y, name, loss, span, elicitation.constants(y, loss, span))


def constant(ask: Settings) -> View:
    loss = choose_experiment.regression_loss(ask)
    shapes = {shape: shape.capitalize() for shape in elicitation.SAMPLES} | {
        "column": "A data column"
    }
    shape = ask.choice("sample", "Sample", shapes)
    source: Source
    if shape == "column":
        data = choose_data.dataset(ask, "either")
        if not data.numeric:
            raise InputError(f"This needs a column of numbers, and {data.title} has none.")
        source = data, ask.choice(COLUMN, "Column", data.numeric)
    else:
        source = shape, ask.seed("New sample")
    y, _, span = values(source)
    moved = dragging.moves(ask, len(y), [span])

    def on_pointer(gesture: Gesture) -> link.Changes:
        shown = dragging.applied(y[:, None], moved)[: constants.PLOTTED]
        row = gesture.grabs(np.column_stack([shown, np.zeros(len(shown))]))
        if row is None or gesture.panel == "risk":
            return {PREDICTION: link.place(gesture.path[-1][:1], gesture.pixel[:1])}
        return dragging.move(gesture, row, moved, dimensions=1)

    return View(partial(constant_sheet, source, loss, moved), on_pointer=on_pointer)


def fitted_lines(data: Dataset, x: str, target: str) -> elicitation.Lines:
    return elicitation.lines(data.sample([x], target))


def lines_sheet(data: Dataset, x: str, target: str, chosen: str) -> Sheet:
    sample = data.sample([x], target).shuffled()
    if chosen == "ape":
        AbsolutePercentage().outputs(sample.y)
    found = cached(fitted_lines, data, x, target)
    return lines.swept(data, x, target, sample, found, chosen.replace("ape", "APE"))


def best_lines(ask: Settings) -> View:
    data = choose_data.dataset(ask, "regression", "engel")
    target, x = choose_data.target_and_input(ask, data)
    data = choose_data.two_valued(ask, data, x)
    chosen = ask.choice("line", "Line to inspect", choose_experiment.REGRESSION_LOSSES, "quantile")
    return View(partial(lines_sheet, data, x, target, chosen))


def tails_sheet(experiment: Experiment) -> Sheet:
    return tails.compared(experiment, elicitation.rivals(experiment), experiment.predict_grid())


def beyond_the_mean(ask: Settings) -> View:
    data = choose_data.dataset(ask, "regression", "sine")
    target, x = choose_data.target_and_input(ask, data)
    experiment = Experiment(data, (x,), choose_experiment.regression_loss(ask), target)
    experiment = replace(experiment, seed=ask.seed())
    return View(partial(tails_sheet, experiment))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    y, tau = rng.choice(np.arange(1, 30), 7, replace=False), float(rng.choice([0.2, 0.3, 0.7, 0.8]))
    given = {"values": ", ".join(map(str, y)), "tau": tau, "rest": 1 - tau}
    return Task(given, near(Quantile(tau).best_constant(y), 1e-9))


VIEWS = {
    "constant": constant,
    "lines": best_lines,
    "tails": beyond_the_mean,
}
