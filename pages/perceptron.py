"""The perceptron, one update at a time."""

from functools import partial

import numpy as np

from learnlab.core.data import Dataset
from learnlab.core.lessons import perceptron
from learnlab.core.lessons.perceptron import Problem
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures import perceptron as figures
from learnlab.ui.settings import Settings, choose_classes, choose_data, dragging, link
from learnlab.ui.settings.controls import Button
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Gesture, View
from learnlab.ui.work.record import MAX_SEED

ORDER = link.key("order", reset_by=link.OF_THE_DATA)


def sheet(
    problem: Problem, moved: dragging.Moves, shuffles: int, rate: float, batch: bool, random: bool
) -> Sheet:
    (X, original), y = problem.dragged_to(dragging.applied(problem.points, moved)), problem.sample.y
    margin = perceptron.best_margin(X, y, original)
    start = problem.random_start() if random else None
    run = perceptron.train_in_order(X, y, problem.order(shuffles), rate, batch, start)
    return figures.updates(problem, X, run, margin, rate, bound_holds=not batch and not random)


def separable(ask: Settings) -> Dataset:
    gap = ask.slider("gap", "Gap between the classes", 0.01, 0.4, 0.1, 0.01)
    return perceptron.separable_set(gap, np.random.default_rng(ask.current_seed))


def shuffle(ask: Settings, enabled: bool) -> int:
    """How often the same points have been put in a new order."""
    shuffles = int(np.clip(ask.number(ORDER, 0), 0, MAX_SEED))
    ask.add(Button(ORDER, "Shuffle", {ORDER: str((shuffles + 1) % MAX_SEED)}, enabled=enabled))
    return shuffles


def view(ask: Settings) -> View:
    data = choose_data.dataset(
        ask, "classification", "separable", ("Separable points", partial(separable, ask))
    )
    pair = data.columns[0], data.columns[-1]
    if len(data.columns) > 2:
        pair = choose_data.pair(ask, data)
    data = choose_data.two_valued(ask, data, *pair)
    negative, positive = choose_classes.two_classes(ask, data).classes
    mode = ask.choice("mode", "Updates", {"online": "Online", "batch": "Batch"}, buttons=True)
    start = ask.choice(
        "start", "Starting weights", {"zero": "Zero", "random": "Random"}, buttons=True
    )
    rate = ask.stops("rate", "Learning rate η", (0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0), 0.5)
    is_own = data.title == "Separable points"
    if is_own or data.truth:  # the seed draws these points, so their order needs a key of its own
        seed, shuffles = ask.seed("New points"), shuffle(ask, enabled=mode == "online")
    else:
        seed, shuffles = ask.seed("Shuffle"), 0
    standardise = not is_own and ask.switch("standardise", "Standardise", True)
    problem = Problem(data, pair, (negative, positive), standardise, seed)
    moved = dragging.moves(ask, len(problem.points), problem.grid.ranges)

    def drag(gesture: Gesture) -> link.Changes:
        points = problem.dragged_to(dragging.applied(problem.points, moved))[0]
        row = gesture.grabs(points[: figures.PLOTTED])
        return {} if row is None else dragging.move(gesture, row, moved)

    compute = partial(sheet, problem, moved, shuffles, rate, mode == "batch", start == "random")
    return View(compute, on_pointer=drag)


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    beta, x = rng.integers(1, 5, 3), rng.integers(1, 5, 2)  # all positive, so it predicts +1
    after = perceptron.train([x], [-1], 0.5, start=beta, max_updates=1).weights[-1]
    return Task(
        {"beta": str(tuple(beta.tolist())), "x": str(tuple(x.tolist()))}, near(after[1], 1e-9)
    )


VIEWS = {"": view}
