"""The perceptron, one update at a time."""

import numpy as np

from learnlab.core.data import Dataset
from learnlab.core.lessons import perceptron
from learnlab.core.lessons.perceptron import Problem
from learnlab.ui.board import Gesture
from learnlab.ui.figures import perceptron as figures
from learnlab.ui.hosts.app import lesson
from learnlab.ui.settings import choosers, controls, dragging
from learnlab.ui.sheet import Sheet


def view(problem: Problem, moved: dragging.Moves, rate: float, batch: bool, random: bool) -> Sheet:
    (X, original), y = problem.dragged_to(dragging.applied(problem.points, moved)), problem.sample.y
    margin = perceptron.best_margin(X, y, original)
    start = np.random.default_rng([problem.seed, 2]).standard_normal(3) if random else None
    run = perceptron.train(X, y, rate, batch, start)
    return figures.updates(problem, X, run, margin, rate, bound_holds=not batch and not random)


def separable() -> Dataset:
    gap = controls.slider("gap", "Gap between the classes", 0.01, 0.4, 0.1, 0.01, resets=["moved"])
    return perceptron.separable_set(gap, np.random.default_rng(controls.current_seed()))


def drag(gesture: Gesture) -> None:
    points = problem.dragged_to(dragging.applied(problem.points, moved))[0]
    row = dragging.held(gesture, points[: figures.PLOTTED])
    if row is not None:
        dragging.move(gesture, row, moved)


with controls.panel():
    data = choosers.dataset("classification", "separable", ("Separable points", separable))
    pair, (negative, positive) = (data.columns[0], data.columns[-1]), data.classes[:2]
    if len(data.columns) > 2:
        pair = choosers.pair(data)
    data = choosers.two_valued(data, *pair)
    if len(data.classes) > 2:
        negative = controls.choice("negative", "Class −1", data.classes, resets=["moved"])
        others = [name for name in data.classes if name != negative]
        positive = controls.choice("positive", "Class +1", others, resets=["moved"])
    batch = (
        controls.choice("mode", "Updates", {"online": "Online", "batch": "Batch"}, buttons=True)
        == "batch"
    )
    random = (
        controls.choice("start", "Start", {"zero": "Zero", "random": "Random"}, buttons=True)
        == "random"
    )
    rate = controls.stops(
        "rate", "Learning rate η", (0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0), 0.5
    )
    seed = controls.seed("Shuffle", resets=["moved"])
    standardise = data.title != "Separable points" and controls.switch(
        "standardise", "Standardise", True, resets=["moved"]
    )
    problem = Problem(data, pair, (negative, positive), standardise, seed)
    moved = dragging.moves(len(problem.points), problem.grid.ranges)

lesson.show(view, problem, moved, rate, batch, random, on_pointer=drag)
