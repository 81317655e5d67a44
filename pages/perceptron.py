"""The perceptron, one update at a time."""

from dataclasses import dataclass

import numpy as np

from core import perceptron
from core.arrays import Array, Floats
from core.data import Dataset
from core.errors import InputError
from core.grid import Grid
from core.splits import Scaling
from ui import choosers, controls, dragging, lesson
from ui.board import Gesture
from ui.figures import perceptron as figures
from ui.figures.sheet import Sheet


@dataclass(frozen=True)
class Problem:
    data: Dataset
    pair: tuple[str, str]
    classes: tuple[str, str]  # -1, +1
    standardise: bool
    seed: int

    def examples(self) -> tuple[Floats, Array]:
        """The two classes' points in a random order, as the perceptron sees them."""
        sample = self.data.sample(self.pair).shuffled(self.seed)
        codes = [self.data.classes.index(name) for name in self.classes]
        if not np.isin(codes, sample.y).all():
            raise InputError("The perceptron needs at least one point of each of the two classes.")
        sample = sample.take(np.isin(sample.y, codes))
        return Scaling.fit(sample.X, self.standardise)(sample.X), np.where(
            sample.y == codes[1], 1, -1
        )


def view(problem: Problem, moved: dragging.Moves, rate: float, batch: bool, random: bool) -> Sheet:
    X, y = problem.examples()
    grid, X = Grid.around(X, 1), dragging.applied(X, moved)
    start = np.random.default_rng([problem.seed, 2]).standard_normal(3) if random else None
    run = perceptron.train(X, y, rate, batch, start)
    axes = [
        f"{name}, standardised" if problem.standardise else problem.data.axis_name(name)
        for name in problem.pair
    ]
    margin, bound_holds = perceptron.best_margin(X, y), not batch and not random
    return figures.updates(X, y, (*axes, *problem.classes), grid, run, margin, rate, bound_holds)


def separable() -> Dataset:
    gap = controls.slider("gap", "Gap between the classes", 0.01, 0.4, 0.1, 0.01, resets=["moved"])
    return perceptron.separable_set(gap, np.random.default_rng(controls.current_seed()))


def drag(gesture: Gesture) -> None:
    row = dragging.held(gesture, dragging.applied(points, moved)[: figures.PLOTTED])
    if row is not None:
        dragging.move(gesture, row, moved)


with controls.panel():
    data = choosers.dataset("classification", "separable", ("Separable points", separable))
    pair, (negative, positive) = (data.columns[0], data.columns[-1]), data.classes[:2]
    if len(data.columns) > 2:
        pair = choosers.pair(data)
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
    points = problem.examples()[0]
    moved = dragging.moves(len(points), Grid.around(points, 1).ranges)

lesson.show(view, problem, moved, rate, batch, random, on_pointer=drag)
