"""Empirical risk minimisation over polynomials."""

from learnlab.core import catalogue
from learnlab.core.data.distributions import Curve
from learnlab.core.lessons import polynomials
from learnlab.ui.figures.erm import erm
from learnlab.ui.hosts.app import lesson
from learnlab.ui.settings import choosers, controls
from learnlab.ui.sheet import Sheet


def view(truth: Curve, n: int, ridge: float, seed: int) -> Sheet:
    return erm(truth, polynomials.study(truth, n, ridge, seed), ridge)


with controls.panel():
    name = choosers.generator("sine", with_classes=False)
    n = controls.stops("n", "Examples N", (25, 30, 50, 100, 200, 500, 1000), 30)
    truth = catalogue.GENERATORS[name].distribution(choosers.noise())
    ridge = controls.stops("ridge", "Ridge penalty λ", polynomials.PENALTIES, 0.0)
    seed = controls.seed("New sample")

assert isinstance(truth, Curve)
lesson.show(view, truth, n, ridge, seed)
