"""K-nn classification: regions, risks and the confusion matrix for every K."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core import catalogue
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment, evaluate, repeat, without_seed
from learnlab.core.losses import ZeroOne
from learnlab.core.neighbors.probe import probe
from learnlab.ui import scripts
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, least
from learnlab.ui.figures.labs import classification, knn
from learnlab.ui.settings import Settings, choose_data, choose_experiment, link, sketching
from learnlab.ui.sheet import Overlay, Raster, Sheet, marks
from learnlab.ui.view import Gesture, View

PROBE = link.key("probe", reset_by=(*link.OF_THE_DATA, "x", "y"))


def regions(experiment: Experiment) -> tuple[Raster, truth.Known | None]:
    maps = experiment.predict_grid()
    return Raster.of(maps, experiment.grid), truth.known(experiment, maps)


def sheet(experiment: Experiment, repeated: bool, log: bool, part: str) -> Sheet:
    repeats = cached(repeat, without_seed(experiment)) if repeated else None
    result = cached(evaluate, experiment)
    raster, known = cached(regions, experiment) if len(experiment.variables) == 2 else (None, None)
    return classification.lab(experiment, result, raster, repeats, log, part, known)


def move_probe(gesture: Gesture) -> link.Changes:
    return {PROBE: link.place(gesture.path[-1], gesture.pixel)}


def probed(experiment: Experiment, at: list[float]) -> Overlay:
    x, y = np.clip(at, *np.transpose(experiment.grid.ranges))
    return knn.probe_overlay(experiment, probe(experiment, (x, y), marks.scattered))


def view(ask: Settings) -> View:
    data = choose_data.dataset(ask, "classification", drawable=True)
    pen = sketching.pen(ask, data, with_classes=True)
    pair = choose_data.pair(ask, data)
    experiment = choose_experiment.split(
        ask, data, pair, choose_experiment.class_loss(ask, data.classes), None
    )
    repeated = choose_experiment.repeat(ask)
    log = ask.switch("logk", "K on a log scale")
    parts = {"validation": "Validation", "training": "Training"}
    part = ask.choice("matrix", "Confusion matrix of", parts, buttons=True)
    with ask.group("More"):
        experiment = choose_experiment.distance(ask, experiment)
        stratify = data.ids is None and ask.switch(
            "stratify", "Stratify", help="Split each class in the same shares."
        )
        if ask.switch("all", "Use all variables"):
            experiment = replace(experiment, variables=tuple(dict.fromkeys(pair + data.columns)))
        sketching.offer_copy(ask, data, *pair, with_classes=True)
    experiment = replace(experiment, stratify=stratify)
    at = ask.numbers(PROBE)
    plain = View(
        partial(sheet, experiment, repeated, log, part),
        overlay=partial(probed, experiment, at) if len(at) == 2 else None,
        on_pointer=move_probe,
        script=lambda facts: scripts.lab(experiment, facts["k"]),
    )
    return pen.over(plain, experiment) if pen else plain


def task(seed: int) -> Task:
    wine = catalogue.load("wine")
    risks = evaluate(
        Experiment(wine, ("colour intensity", "proline"), ZeroOne(), seed=seed)
    ).validation.risk
    return Task(
        {"seed": seed},
        least(risks, 1),
        {"x": "colour intensity", "y": "proline", "seed": str(seed)},
    )


VIEWS = {"": view}
