"""A neural network, opened up: every unit and every weight, epoch by epoch."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.learners import backpropagation
from learnlab.core.lessons.networks import FEATURES, LENGTHS, Run
from learnlab.core.loops import chunks
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.networks import training
from learnlab.ui.settings import Settings, choose_learner, choose_plane
from learnlab.ui.settings.controls import Button
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View

WIDTHS = (1, 2, 3, 4, 6, 8, 12, 16)


def sheet(experiment: Experiment, with_loss: bool) -> Sheet:
    return training.sheet(experiment, evaluate(experiment), with_loss)


def _layers(ask: Settings) -> tuple[int, ...]:
    count = int(ask.choice("hidden", "Hidden layers", list("01234"), "2", buttons=True))
    numbers, widths = range(1, count + 1), []
    for row in chunks(count, 2):
        with ask.group():
            widths += [
                ask.stops(f"units{n}", f"Units in layer {n}", WIDTHS, 4) for n in numbers[row]
            ]
    return tuple(widths)


def _features(ask: Settings, width: int) -> tuple[str, ...]:
    offered = [name for name in FEATURES if width == 2 or name != "product"]
    return tuple(name for name in offered if ask.switch(name, FEATURES[name].title))


def view(ask: Settings) -> View:
    experiment = choose_plane.problem(ask, "moons")
    run = choose_learner.options(ask, Run(_layers(ask)), experiment.loss, folded=False)
    with ask.group("Extra input features"):
        features = _features(ask, len(experiment.variables))
    with ask.group("Batches, penalty and length"):
        run = choose_learner.options(ask, run, experiment.loss, folded=True)
        length = ask.stops("length", "Epochs to train", LENGTHS, Run.length)
        with_loss = ask.switch("minimised", "Show the loss that training lowers")
    if longer := next((each for each in LENGTHS if each > length), None):
        changes = dict.fromkeys(("length", Run.slider.key), str(longer))
        ask.add(Button("length", f"Train on to epoch {longer:,}", changes))
    ask.seed()
    assert isinstance(run, Run)
    run = replace(run, features=features, length=length)
    return View(partial(sheet, replace(experiment, learner=run), with_loss))


def task(seed: int) -> Task:
    """A forward pass by hand. One of the two units is off, so ReLU cannot be ignored."""
    rng = np.random.default_rng(seed)
    x1, x2, on, off, v1, v2 = rng.integers(1, 5, 6).tolist()
    a, b = rng.integers(2, 5, 2).tolist()
    on, off = on + x2, off + b * x1 + x2
    hidden = np.array([[a, -1], [b, 1]]), np.array([[on], [-off]])
    layers = [hidden, (np.array([[v1 + 1, v2 + 1]]), np.array([[-1]]))]
    output = backpropagation.forward(layers, "relu", np.array([[x1], [x2]]))[-1].item()
    given = {"x1": x1, "x2": x2, "a": a, "b": b, "on": on, "off": off, "v1": v1 + 1, "v2": v2 + 1}
    return Task(given, near(output, 1e-9), {"hidden": "1", "units1": "2", "activation": "relu"})


VIEWS = {"": view}
