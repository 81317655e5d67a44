"""Bias and variance along any learner's slider, and double descent."""

from functools import partial

import numpy as np

from learnlab.core import catalogue
from learnlab.core.data.distributions import Curve
from learnlab.core.lessons import bias_variance, double_descent
from learnlab.core.lessons.bias_variance import Resampled
from learnlab.core.losses import Squared
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.bias_variance import double_descent as descent_figures
from learnlab.ui.figures.bias_variance import parts
from learnlab.ui.settings import Settings, choose_data, choose_learner, link
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Gesture, View

CHOSEN_X = "chosen"


def parts_sheet(experiment: Resampled, samples: int, x: float) -> Sheet:
    found = cached(bias_variance.fits, experiment, samples)  # choosing another x refits nothing
    return parts.sheet(experiment, found, int(np.abs(bias_variance.X - x).argmin()))


def _choose_x(gesture: Gesture) -> link.Changes:
    return {CHOSEN_X: f"{round(float(np.clip(gesture.path[-1, 0], 0, 1)), 2):g}"}


def three_parts(ask: Settings) -> View:
    name, loss = choose_data.generator(ask, "sine", with_classes=False), Squared()
    learner = choose_learner.menu(ask, loss)
    n, noise = (
        ask.stops("n", "Training set size N", (20, 30, 40, 60, 100, 200, 400), 40),
        choose_data.noise(ask),
    )
    x, seed = ask.slider(CHOSEN_X, "Chosen input x", 0.0, 1.0, 0.25, 0.01), ask.seed("New samples")
    with ask.group("More"):
        even = ask.switch("even", "Same inputs in every sample", help="Only the noise is new.")
        learner = choose_learner.options(ask, learner, loss, folded=False)
    data = catalogue.generate(name, n, noise)
    experiment = Resampled(data, ("x",), loss, "y", seed=seed, learner=learner, evenly_spaced=even)
    samples = bias_variance.affordable_samples(experiment)
    return View(partial(parts_sheet, experiment, samples, x), on_pointer=_choose_x)


def descent_sheet(truth: Curve, n: int, penalty: float, seed: int) -> Sheet:
    return descent_figures.sheet(truth, double_descent.descent(truth, n, penalty, seed), penalty)


def descent(ask: Settings) -> View:
    name = choose_data.generator(ask, "sine", with_classes=False)
    n = ask.stops("n", "Training set size N", (10, 15, 20, 30, 40), 20)
    truth = catalogue.GENERATORS[name].distribution(choose_data.noise(ask))
    penalty = ask.stops("ridge", "Ridge penalty λ", double_descent.PENALTIES, 0.0)
    assert isinstance(truth, Curve)
    return View(partial(descent_sheet, truth, n, penalty, ask.seed("New samples")))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    truth, noise = int(rng.integers(8, 15)), int(rng.integers(1, 5))
    bias, (inner, outer) = int(rng.choice([-3, -2, 2, 3])), 1 + np.sort(rng.choice(4, 2, False))
    predictions = rng.permutation(truth + bias + np.array([-outer, -inner, inner, outer]))
    given = {"truth": truth, "noise": noise, "predictions": ", ".join(map(str, predictions))}
    return Task(given, near(noise + bias**2 + (inner**2 + outer**2) / 2, 0.01))


VIEWS = {"parts": three_parts, "descent": descent}
