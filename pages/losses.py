"""What a loss makes you predict."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons import elicitation
from learnlab.core.lessons import spam as costs
from learnlab.core.losses import AbsolutePercentage, Loss
from learnlab.ui.board import Gesture
from learnlab.ui.cache import cached
from learnlab.ui.figures.losses import constants, lines, tails
from learnlab.ui.figures.losses import spam as cost_figures
from learnlab.ui.hosts.app import lesson
from learnlab.ui.settings import choosers, controls, dragging, link
from learnlab.ui.sheet import Range, Sheet

Source = tuple[Dataset, str] | tuple[str, int]  # a column of a data set, or a shape and a seed


def values(source: Source) -> tuple[Floats, str, Range]:
    if isinstance(source[0], str):
        y = elicitation.draw_sample(source[0], np.random.default_rng(int(source[1])))
        return y, "value", elicitation.SAMPLE_RANGE
    data, column = source[0], str(source[1])
    y, span = elicitation.column_sample(data, column)
    return y, data.axis_name(column), span


def constant_view(source: Source, loss: Loss, moved: dragging.Moves) -> Sheet:
    y, name, span = values(source)
    y = dragging.applied(y[:, None], moved)[:, 0]
    return constants.best_constant(y, name, loss, span, elicitation.constants(y, loss, span))


def constant() -> None:
    with controls.panel():
        loss = choosers.regression_loss()
        shapes = {shape: shape.capitalize() for shape in elicitation.SAMPLES} | {
            "column": "A data column"
        }
        shape = controls.choice("sample", "Sample", shapes, resets=["moved", "p"])
        source: Source
        if shape == "column":
            data = choosers.dataset("either")
            if not data.numeric:
                raise InputError(f"This needs a column of numbers, and {data.title} has none.")
            source = data, controls.choice("column", "Column", data.numeric, resets=["moved", "p"])
        else:
            source = shape, controls.seed("New sample", resets=["moved"])
        y, _, span = values(source)
        moved = dragging.moves(len(y), [span])

    def on_pointer(gesture: Gesture) -> None:
        shown = dragging.applied(y[:, None], moved)[: constants.PLOTTED]
        row = dragging.held(gesture, np.column_stack([shown, np.zeros(len(shown))]))
        if row is None:
            link.current().set(
                {"p": link.place(gesture.path[-1][:1], gesture.pixel[:1])}, not gesture.done
            )
        else:
            dragging.move(gesture, row, moved, dimensions=1)

    lesson.show(constant_view, source, loss, moved, on_pointer=on_pointer)


def fitted_lines(data: Dataset, x: str, target: str) -> elicitation.Lines:
    return elicitation.lines(data.sample([x], target))


def lines_view(data: Dataset, x: str, target: str, chosen: str) -> Sheet:
    sample = data.sample([x], target).shuffled()
    if chosen == "ape":
        AbsolutePercentage().outputs(sample.y)
    found = cached(fitted_lines, data, x, target)
    return lines.swept(data, x, target, sample, found, chosen.replace("ape", "APE"))


def best_lines() -> None:
    with controls.panel():
        data = choosers.dataset("regression", "engel")
        target, x = choosers.target_and_input(data)
        data = choosers.two_valued(data, x)
        chosen = controls.choice("line", "Line to inspect", choosers.REGRESSION_LOSSES, "quantile")
    lesson.show(lines_view, data, x, target, chosen)


def costs_view(k: int, seed: int, weighted: bool) -> Sheet:
    return cost_figures.spam_filter(costs.filters(k, seed), k, weighted)


def unequal_costs() -> None:
    with controls.panel():
        k = controls.slider("k", "Neighbours K", 1, 50, 15, 1)
        rules = {"threshold": "Threshold", "weights": "Weighted votes"}
        weighted = controls.choice("rule", "Decide by", rules, buttons=True) == "weights"
        seed = controls.seed("New mail")
    lesson.show(costs_view, k, seed, weighted)


def tails_view(experiment: Experiment) -> Sheet:
    return tails.compared(experiment, elicitation.rivals(experiment), experiment.predict_grid())


def beyond_the_mean() -> None:
    with controls.panel():
        data = choosers.dataset("regression", "sine")
        target, x = choosers.target_and_input(data)
        experiment = Experiment(data, (x,), choosers.regression_loss(), target)
        experiment = replace(experiment, seed=controls.seed())
    lesson.show(tails_view, experiment)


{"constant": constant, "lines": best_lines, "costs": unequal_costs, "tails": beyond_the_mean}[
    lesson.tab()
]()
