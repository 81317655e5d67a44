"""Gradient descent on a line with two weights, and what a penalty does to the weights."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.learners.linear import KINDS
from learnlab.core.lessons import penalties
from learnlab.core.lessons.descent import Risk, descend
from learnlab.core.lessons.landscape import Landscape, Method, Problem, run
from learnlab.core.losses import Loss, Squared, ZeroOne
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.descent import methods, rates, steps
from learnlab.ui.figures.descent import penalties as penalty_figures
from learnlab.ui.settings import Settings, choose_classes, choose_data, choose_experiment, link
from learnlab.ui.settings.controls import Button
from learnlab.ui.sheet import Sheet, Slider, marks
from learnlab.ui.view import Gesture, View

_OF_THE_TARGET = (*link.OF_THE_DATA, "task", "target", "loss", "negative", "positive")
# These are in the units of the weights, so whatever gives another landscape resets them.
RATE, START = (
    link.key(name, reset_by=(*_OF_THE_TARGET, "input", "xvalue", "standardise"))
    for name in ("eta", "start_at")
)
link.key(penalties.KEY, reset_by=(*_OF_THE_TARGET, "kind"))
METHODS = {"full": "Full batch", "stochastic": "Stochastic", "momentum": "Momentum"}


def _what_to_fit(ask: Settings, default: str) -> tuple[Dataset, str, str | None]:
    """The data, an input and the target. Without a target, the data has two classes."""
    data = choose_data.dataset(ask, "either", default)
    tasks = {"number": "A number", "classes": "Classes"}
    has_no_target = data.truth or not data.numeric or len(data.columns) < 2
    if data.classes and (
        has_no_target or ask.choice("task", "Predict", tasks, buttons=True) == "classes"
    ):
        data = choose_classes.two_classes(ask, data)
        return data, ask.choice(choose_data.INPUT, "Input", data.columns, data.input), None
    target, x = choose_data.target_and_input(ask, data)
    return data, x, target


def _loss(ask: Settings, target: str | None) -> Loss:
    return ZeroOne() if target is None else choose_experiment.regression_loss(ask)


def _problem(ask: Settings, may_standardise: bool = True) -> Problem:
    data, x, target = _what_to_fit(ask, "wine")
    data, loss = choose_data.two_valued(ask, data, x), _loss(ask, target)
    standardise = may_standardise and ask.switch("standardise", "Standardise the input")
    return Problem(data, x, target, loss, standardise)


def _landscape(problem: Problem) -> Landscape:
    return Landscape.of(problem)


def _contours(problem: Problem) -> Floats:
    """Kept apart from the sheets, so that dragging the start does not compute them again."""
    return cached(_landscape, problem).contours()


def _start(ask: Settings) -> tuple[float, ...]:
    if len(start := ask.numbers(START)) != 2:
        return 0.0, 0.0
    ask.add(Button(START, "Start from zero", {START: None}))
    return tuple(start)


def _within_map(land: Landscape, start: tuple[float, ...]) -> Floats:
    """A wide screen shows more than the map's own square."""
    return np.clip(start, land.best - 4 * land.reach, land.best + 4 * land.reach)


def _drag_start(gesture: Gesture) -> link.Changes:
    return {START: link.place(gesture.path[-1], gesture.pixel)}


def _rate_slider(land: Landscape) -> Slider:
    default = min(land.rates, key=lambda rate: abs(rate - 0.3 * land.large_rate))
    labels = list(map(marks.number, land.rates))
    return Slider(RATE, "learning rate η", land.rates, default, labels)


def _stochastic(ask: Settings) -> Method:
    batch = ask.stops("batch", "Batch size", (1, 2, 4, 8, 16, 32, 64), 2)
    return Method(batch, ask.switch("shrink", "Shrink the steps"), seed=ask.seed("New batches"))


def _momentum(ask: Settings) -> Method:
    return Method(momentum=ask.slider("momentum", "Momentum", 0.1, 0.95, 0.7, 0.05))


def steps_sheet(problem: Problem, start: tuple[float, ...], rate: float, method: Method) -> Sheet:
    land = cached(_landscape, problem)
    found = run(land, _within_map(land, start), rate, method)
    return steps.sheet(problem, land, cached(_contours, problem), method, found)


def steps_view(ask: Settings) -> View:
    problem = _problem(ask)
    slider = _rate_slider(cached(_landscape, problem))
    rate = ask.stops(RATE, "Learning rate η", slider.values, slider.default)
    name, method = ask.choice("method", "Method", METHODS), Method()
    if name != "full":
        method = _stochastic(ask) if name == "stochastic" else _momentum(ask)
    elif problem.data.truth:
        ask.seed("New sample")
    return View(partial(steps_sheet, problem, _start(ask), rate, method), on_pointer=_drag_start)


def rate_sheet(problem: Problem, start: tuple[float, ...]) -> Sheet:
    land = cached(_landscape, problem)
    every_rate = np.array(land.rates)[:, None]
    found = run(land, _within_map(land, start), every_rate, Method(), rates.STEPS)
    return rates.sheet(problem, land, cached(_contours, problem), found, _rate_slider(land))


def rate_view(ask: Settings) -> View:
    problem = _problem(ask)
    if problem.data.truth:
        ask.seed("New sample")
    return View(partial(rate_sheet, problem, _start(ask)), on_pointer=_drag_start)


def methods_sheet(problem: Problem, share: float, stochastic: Method, momentum: Method) -> Sheet:
    chosen = {"full": Method(), "momentum": momentum, "stochastic": stochastic}

    def race(problem: Problem) -> methods.Race:
        land = cached(_landscape, problem)
        rate = share * land.large_rate
        runs = {name: run(land, np.zeros(2), rate, method) for name, method in chosen.items()}
        return methods.Race(problem, land, cached(_contours, problem), runs)

    return methods.sheet(race(problem), race(replace(problem, standardise=True)))


def methods_view(ask: Settings) -> View:
    problem = _problem(ask, may_standardise=False)
    share = ask.slider("pace", "η, in % of its limit", 5, 120, 30, 5, format="%d%%")
    momentum = _momentum(ask)
    return View(partial(methods_sheet, problem, share / 100, _stochastic(ask), momentum))


def penalty_sheet(two: Experiment, every: Experiment, kind: str) -> Sheet:
    every = penalties.with_penalties(every, kind)
    plane = penalties.plane(replace(two, learner=every.learner))
    weights, names = penalties.weights_of(every), penalties.names_of(every)
    return penalty_figures.sheet(
        two.variables, plane, every, evaluate(every), names, weights, kind == "lasso"
    )


def penalty_view(ask: Settings) -> View:
    data, first, target = _what_to_fit(ask, "diabetes")
    if others := [name for name in data.columns if name not in (target, first)]:
        second = ask.choice(choose_data.SECOND_INPUT, "Second input", others)
    else:
        data = penalties.with_square(data, first)
        second = data.columns[-1]
        ask.notes.append(f"There is only one input, so its square, {second}, is the second.")
    two_valued = choose_data.two_valued(ask, data, first, second)
    kind = ask.choice("kind", "Kind of penalty", KINDS, "lasso", buttons=True)
    loss, share = _loss(ask, target), choose_experiment.training_share(ask)
    inputs = tuple(name for name in data.columns if name != target)
    every = Experiment(data, inputs, loss, target, share, ask.seed())
    two = replace(every, data=two_valued, variables=(first, second))
    return View(partial(penalty_sheet, two, every, kind))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    x, y = np.sort(rng.choice(np.arange(1, 6), 2, replace=False)), rng.integers(1, 9, 2)
    risk = Risk(np.column_stack([np.ones(2), x]), y, Squared())
    w = descend(risk, np.array([1.0, 1.0]), [0.1])[-1, 1]
    return Task({"x1": x[0], "y1": y[0], "x2": x[1], "y2": y[1]}, near(w, 0.005))


VIEWS = {"steps": steps_view, "rate": rate_view, "methods": methods_view, "penalty": penalty_view}
