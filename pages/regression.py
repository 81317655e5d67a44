"""The regression lab: the loss decides the fit as well as the score."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import ROUNDING
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.losses import AbsolutePercentage
from learnlab.ui import labs
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task
from learnlab.ui.figures.labs import regression
from learnlab.ui.settings import Settings, choose_data, choose_experiment, sketching
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View

ALL = "(all)"


def sheet(repeated: bool, log: bool, probed: bool, experiment: Experiment) -> Sheet:
    result = cached(evaluate, experiment)
    fits = experiment.predict_grid() if len(experiment.variables) <= 2 else None
    known = None if fits is None else truth.known(experiment, fits)
    draw = partial(regression.lab, experiment, result, fits, log=log, known=known, probed=probed)
    return labs.with_repeats(draw, experiment, repeated)


def view(ask: Settings) -> View:
    data = choose_data.dataset(ask, "regression", drawable=True)
    pen = sketching.pen(ask, data, with_classes=False)
    target, first = choose_data.target_and_input(ask, data)
    variables: tuple[str, ...] = (first,)
    if others := {name: name for name in data.columns if name not in (target, first)}:
        options = {"": "(none)"} | ({ALL: "(all the others)"} if len(others) > 1 else {})
        second = ask.choice(choose_data.SECOND_INPUT, "Second input", options | others)
        variables += tuple(others) if second == ALL else (second,) if second else ()
    experiment = choose_experiment.split(ask, data, variables, target)
    with ask.group("More"):
        repeated, log = choose_experiment.repeat(ask), labs.log_scale(ask, experiment)
        experiment = labs.further_settings(ask, experiment)
        sketching.offer_copy(ask, data, first, target, with_classes=False)
    probed = labs.has_probe(ask) and not pen
    return labs.view(ask, partial(sheet, repeated, log, probed), experiment, pen)


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    outputs = rng.choice(np.arange(2, 30), 5, replace=False)
    totals = AbsolutePercentage()(outputs[:, None], outputs).sum(axis=1)

    def is_least(answer: ArrayLike) -> bool:
        return bool(AbsolutePercentage()(answer, outputs).sum() <= totals.min() * (1 + ROUNDING))

    return Task({"outputs": ", ".join(map(str, outputs))}, is_least)


VIEWS = {"": view}
