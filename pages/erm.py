"""Empirical risk minimisation over polynomials."""

from functools import partial

from learnlab.core import catalogue
from learnlab.core.data.distributions import Curve
from learnlab.core.lessons import polynomials
from learnlab.ui.course.tasks import Task, least
from learnlab.ui.figures.erm import erm
from learnlab.ui.settings import Settings, choose_data
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View


def sheet(truth: Curve, n: int, ridge: float, seed: int) -> Sheet:
    return erm(truth, polynomials.study(truth, n, ridge, seed), ridge)


def view(ask: Settings) -> View:
    name = choose_data.generator(ask, "sine", with_classes=False)
    n = ask.stops("n", "Examples N", (25, 30, 50, 100, 200, 500, 1000), 30)
    truth = catalogue.GENERATORS[name].distribution(choose_data.noise(ask))
    ridge = ask.stops("ridge", "Ridge penalty λ", polynomials.PENALTIES, 0.0)
    seed = ask.seed("New sample")
    assert isinstance(truth, Curve)
    return View(partial(sheet, truth, n, ridge, seed))


def task(seed: int) -> Task:
    risks = polynomials.study(Curve("sine", 0.3), 50, 0, seed, others=0).true
    return Task({"seed": seed}, least(risks, 0), {"n": "50", "seed": str(seed)})


VIEWS = {"": view}
