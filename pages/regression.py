"""K-nn regression: the loss decides the fit as well as the score."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import ROUNDING
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment, evaluate, repeat, without_seed
from learnlab.core.losses import AbsolutePercentage
from learnlab.ui import scripts
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task
from learnlab.ui.figures.labs import regression
from learnlab.ui.settings import Settings, choose_data, choose_experiment, sketching
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View


def sheet(experiment: Experiment, repeated: bool, log: bool) -> Sheet:
    repeats = cached(repeat, without_seed(experiment)) if repeated else None
    result = cached(evaluate, experiment)
    fits = experiment.predict_grid()
    return regression.lab(experiment, result, fits, repeats, log, truth.known(experiment, fits))


def view(ask: Settings) -> View:
    data = choose_data.dataset(ask, "regression", drawable=True)
    pen = sketching.pen(ask, data, with_classes=False)
    target, first = choose_data.target_and_input(ask, data)
    variables: tuple[str, ...] = (first,)
    if others := {name: name for name in data.columns if name not in (target, first)}:
        second = ask.choice(
            choose_data.SECOND_INPUT, "Second input", {"": "(none: a curve)"} | others
        )
        variables += (second,) if second else ()
    experiment = choose_experiment.split(
        ask, data, variables, choose_experiment.regression_loss(ask), target
    )
    repeated = choose_experiment.repeat(ask)
    log = ask.switch("logk", "K on a log scale")
    with ask.group("More"):
        experiment = choose_experiment.distance(ask, experiment)
        sketching.offer_copy(ask, data, first, target, with_classes=False)
    plain = View(
        partial(sheet, experiment, repeated, log),
        script=lambda facts: scripts.lab(experiment, facts["k"]),
    )
    return pen.over(plain, experiment) if pen else plain


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    outputs = rng.choice(np.arange(2, 30), 5, replace=False)
    totals = AbsolutePercentage()(outputs[:, None], outputs).sum(axis=1)

    def is_least(answer: ArrayLike) -> bool:
        return bool(AbsolutePercentage()(answer, outputs).sum() <= totals.min() * (1 + ROUNDING))

    return Task({"outputs": ", ".join(map(str, outputs))}, is_least)


VIEWS = {"": view}
