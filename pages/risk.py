"""True risk, Bayes risk and consistency, on distributions that we know."""

from functools import partial
from statistics import NormalDist

import numpy as np

from learnlab.core import catalogue
from learnlab.core.data.distributions import Mixture
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.lessons import consistency
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.risk import consistency as figures
from learnlab.ui.figures.risk.bayes import above_bayes
from learnlab.ui.figures.risk.large_numbers import large_numbers
from learnlab.ui.settings import Settings, choose_data, choose_experiment
from learnlab.ui.sheet import Raster, Sheet
from learnlab.ui.view import View


def numbers_sheet(mixture: Mixture, shifted: bool, seed: int) -> Sheet:
    return large_numbers(consistency.large_numbers(mixture, 0.8 * shifted, seed), shifted)


def numbers(ask: Settings) -> View:
    mixture = choose_data.mixture(ask, "moons")
    shifted = ask.switch("shift", "Shift the new data")
    seed = ask.seed("New samples")
    return View(partial(numbers_sheet, mixture, shifted, seed))


def bayes_sheet(experiment: Experiment) -> Sheet:
    maps = experiment.predict_grid()
    known = truth.known(experiment, maps)
    assert known is not None
    return above_bayes(experiment, evaluate(experiment), Raster.of(maps, experiment.grid), known)


def bayes(ask: Settings) -> View:
    name = choose_data.generator(ask, "moons", with_classes=True)
    size, noise = choose_data.size(ask), choose_data.noise(ask)
    loss, seed = choose_experiment.class_loss(ask, ("A", "B")), ask.seed("New sample")
    data = catalogue.generate(name, size, noise, seed)
    return View(partial(bayes_sheet, Experiment(data, data.pair, loss, seed=seed)))


def consistency_sheet(mixture: Mixture, seed: int, draft: bool) -> Sheet:
    runs, cells = (1, 32) if draft else (8, 72)
    found = consistency.grow(mixture, consistency.FOUR_RULES, consistency.SIZES, runs, cells, seed)
    return figures.consistency(found, truth.one_nn_limit(mixture))


def growing_samples(ask: Settings) -> View:
    mixture, seed = choose_data.mixture(ask, "rings"), ask.seed("New samples")
    compute = partial(consistency_sheet, mixture, seed)
    return View(partial(compute, False), draft=partial(compute, True), is_long=True)


def duel_sheet(title: str, mixtures: tuple[Mixture, Mixture], seed: int, draft: bool) -> Sheet:
    runs, cells = (1, 40) if draft else (16, 64)
    learners, sizes = consistency.LDA_AND_KNN, consistency.SIZES[:8]
    studies = [consistency.grow(each, learners, sizes, runs, cells, seed) for each in mixtures]
    return figures.duel(["Gaussians", title], studies)


def duel(ask: Settings) -> View:
    others = {name: catalogue.GENERATORS[name].title for name in ("moons", "rings", "xor")}
    name = ask.choice("against", "Data that is not Gaussian", others)
    noise = choose_data.noise(ask)
    seed = ask.seed("New samples")
    mixtures = catalogue.mixture("gaussians", noise), catalogue.mixture(name, noise)
    compute = partial(duel_sheet, others[name], mixtures, seed)
    return View(partial(compute, False), draft=partial(compute, True), is_long=True)


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    noise = int(rng.integers(10, 21)) / 10
    # The boundary passes through the mean of A: it errs on half of A, and on the far tail of B.
    risk = (0.5 + NormalDist(2, noise).cdf(0)) / 2
    board = {"tab": "bayes", "data": "gaussians", "noise": f"{noise:g}"}
    return Task({"noise": noise}, near(100 * risk, 0.11), board)


VIEWS = {"numbers": numbers, "bayes": bayes, "consistency": growing_samples, "lda": duel}
