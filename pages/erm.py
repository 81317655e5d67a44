"""Empirical risk minimisation over polynomials."""

from functools import partial

import numpy as np

from learnlab.core import catalogue
from learnlab.core.data.distributions import Curve
from learnlab.core.lessons import polynomials
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.erm import erm
from learnlab.ui.settings import Settings, choose_data
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View


def sheet(truth: Curve, n: int, ridge: float, seed: int) -> Sheet:
    return erm(truth, polynomials.study(truth, n, ridge, seed), ridge)


def view(ask: Settings) -> View:
    name = choose_data.generator(ask, "sine", with_classes=False)
    n = ask.stops("n", "Training set size N", (25, 30, 50, 100, 200, 500, 1000), 30)
    truth = catalogue.GENERATORS[name].distribution(choose_data.noise(ask))
    ridge = ask.stops("ridge", "Ridge penalty λ", polynomials.PENALTIES, 0.0)
    seed = ask.seed("New training set")
    assert isinstance(truth, Curve)
    return View(partial(sheet, truth, n, ridge, seed))


def task(seed: int) -> Task:
    noise = float(np.random.default_rng(seed).choice([0.5, 0.6, 0.7, 0.8, 0.9, 1.1, 1.2, 1.3]))
    truth = catalogue.GENERATORS["sine"].distribution(noise)
    assert isinstance(truth, Curve)
    oracle = polynomials.study(truth, 30, 0, seed, others=0).oracle[2]
    # The answer has three decimals, and is made from two of the board's rounded numbers.
    return Task({}, near(oracle, 0.0006), {"degree": "2", "noise": f"{noise:g}", "seed": str(seed)})


VIEWS = {"": view}
