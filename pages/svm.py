"""Support vector machines: the margin, the hinge loss, lifting, and the RBF kernel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import PLOTTED, Experiment, evaluate
from learnlab.core.learners.svm import Svm
from learnlab.core.lessons import lifting, margin_losses, margins
from learnlab.core.lessons.margins import COSTS, Lines
from learnlab.core.lessons.perceptron import Problem
from learnlab.core.losses import Loss, ZeroOne
from learnlab.ui import labs
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.svm import kernel, losses, plane
from learnlab.ui.figures.svm import lifting as lifting_figures
from learnlab.ui.figures.svm import margins as margin_figures
from learnlab.ui.settings import (
    Settings,
    choose_classes,
    choose_data,
    choose_experiment,
    dragging,
    link,
)
from learnlab.ui.sheet import Raster, Sheet, marks
from learnlab.ui.view import Gesture, View

_OWN: dict[str, tuple[str, Callable[[int], Dataset]]] = {
    "groups": (margins.GROUPS, margins.two_groups),
    "clean": ("Clean rings", lambda seed: catalogue.generate("rings", 150, 0.3, seed)),
}


def _at_most(ask: Settings, data: Dataset, pair: tuple[str, str], most: int, seed: int) -> Dataset:
    used = len(data.sample(pair))
    ask.notes += marks.left_out(len(data), used, used)
    if used > most:
        ask.notes.append(f"To be quick, this uses a random {most:,} of the {used:,} examples.")
    return margins.at_most(data, pair, most, seed)


def _problem(ask: Settings, default: str, most: int) -> Problem:
    """Two classes on two inputs, with at `most` so many examples. All are used for training."""
    title, make = _OWN[default]
    own = title, partial(make, ask.current_seed)
    data = choose_classes.two_classes(ask, choose_data.dataset(ask, "classification", default, own))
    pair = (data.columns[0], data.columns[1]) if len(data.columns) == 2 else None
    pair = pair or choose_data.pair(ask, data)
    data = choose_data.two_valued(ask, data, *pair)
    is_made_up = data.truth is not None or data.title == margins.GROUPS
    seed = ask.seed("New sample") if is_made_up or len(data) > most else 0
    few = _at_most(ask, data, pair, most, seed)
    return Problem(few, pair, (data.classes[0], data.classes[1]), not is_made_up, seed)


def _cost(ask: Settings) -> float:
    return ask.stops("C", "Cost of errors C", COSTS, 1)


def _undragged(problem: Problem, loss: Loss) -> Lines:
    return margins.fit_lines(problem.points, problem.sample.y, loss, COSTS)


def margin_sheet(problem: Problem, loss: Loss, moved: dragging.Moves) -> Sheet:
    before = cached(_undragged, problem, loss)
    if not moved:
        return margin_figures.sheet(problem, problem.points, before, None)
    X = problem.dragged_to(dragging.applied(problem.points, moved))[0]
    return margin_figures.sheet(
        problem, X, margins.fit_lines(X, problem.sample.y, loss, COSTS), before
    )


def margin_view(ask: Settings) -> View:
    problem = _problem(ask, "groups", most=300)
    loss = choose_experiment.class_loss(ask, problem.classes)
    # Equal scales widen one axis, so a point may be dropped well outside the examples' own range.
    reach = 3 * float(np.abs(plane.ranges(problem)).max())
    moved = dragging.moves(ask, len(problem.points), [(-reach, reach)] * 2)

    def drag(gesture: Gesture) -> link.Changes:
        row = gesture.grabs(problem.dragged_to(dragging.applied(problem.points, moved))[0])
        return {} if row is None else dragging.move(gesture, row, moved)

    return View(partial(margin_sheet, problem, loss, moved), on_pointer=drag)


def loss_sheet(problem: Problem, C: float) -> Sheet:
    return losses.sheet(problem, margin_losses.journey(problem.points, problem.sample.y, C))


def loss_view(ask: Settings) -> View:
    return View(partial(loss_sheet, _problem(ask, "groups", most=60), _cost(ask)))


def lift_sheet(problem: Problem, feature: str, loss: Loss, C: float) -> Sheet:
    X, y, lift = problem.points, problem.sample.y, lifting.Lift.of(problem.points, feature)
    flat, lifted = (
        margins.fit_lines(inputs, y, loss, [C], precise=False) for inputs in (X, lift(X))
    )
    return lifting_figures.sheet(problem, lift, flat, lifted)


def lift_view(ask: Settings) -> View:
    problem = _problem(ask, "clean", most=600)
    names = {feature: name for feature, (name, _) in lifting.FEATURES.items()}
    feature = ask.choice("extra", "Extra input", names)
    loss = choose_experiment.class_loss(ask, problem.classes)
    return View(partial(lift_sheet, problem, feature, loss, _cost(ask)))


def kernel_sheet(experiment: Experiment) -> Sheet:
    regions = Raster.of(experiment.predict_grid(), experiment.grid)
    return kernel.sheet(experiment, evaluate(experiment), regions)


def kernel_view(ask: Settings) -> View:
    data = choose_data.dataset(ask, "classification", "moons")
    pair, learner = choose_data.pair(ask, data), Svm("rbf", _cost(ask))
    loss, share = (
        choose_experiment.class_loss(ask, data.classes),
        choose_experiment.training_share(ask),
    )
    seed = ask.seed()
    if len(data) > PLOTTED:  # so that every support vector is drawn
        data = _at_most(ask, data, pair, PLOTTED, seed)
    experiment = Experiment(data, pair, loss, None, share, seed, learner=learner)
    view = labs.view(ask, kernel_sheet, experiment, None)
    ask.topic = ""  # this page has its own words
    return replace(view, script=None, scikit_script=None)


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    first = rng.integers(0, 4, 2)
    second = first + rng.choice([[2, 2], [4, 2], [1, 3], [2, 4], [3, 1], [1, 2], [2, 1]])
    lines = margins.fit_lines(np.array([first, second], float), np.array([-1, 1]), ZeroOne(), [100])
    given = {"first": str(tuple(first.tolist())), "second": str(tuple(second.tolist()))}
    return Task(given, near(lines.weights[0, 1], 0.006))


VIEWS = {"margin": margin_view, "losses": loss_view, "lift": lift_view, "kernel": kernel_view}
