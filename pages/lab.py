"""The classification lab: regions, risks and the confusion matrix, along any learner's path."""

from dataclasses import replace
from functools import partial

from learnlab.core import catalogue
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import ZeroOne
from learnlab.ui import labs
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, least
from learnlab.ui.figures.labs import classification
from learnlab.ui.settings import Settings, choose_data, choose_experiment, sketching
from learnlab.ui.sheet import Raster, Sheet
from learnlab.ui.view import View


def regions(experiment: Experiment, shade: bool) -> tuple[Raster, truth.Known | None]:
    maps, grid = experiment.predict_grid(), experiment.grid
    known = truth.known(experiment, maps)
    if not shade:
        return Raster.of(maps, grid), known
    confidence = experiment.model.confidence(grid, maps)
    return classification.shaded(maps, confidence, grid, len(experiment.data.classes)), known


def sheet(repeated: bool, log: bool, part: str, shade: bool, experiment: Experiment) -> Sheet:
    result, repeats = cached(evaluate, experiment), labs.repeats(experiment, repeated)
    has_map = len(experiment.variables) == 2
    raster, known = cached(regions, experiment, shade) if has_map else (None, None)
    return classification.lab(experiment, result, raster, repeats, log, part, known)


def view(ask: Settings) -> View:
    data = choose_data.dataset(ask, "classification", drawable=True)
    pen = sketching.pen(ask, data, with_classes=True)
    pair = choose_data.pair(ask, data)
    experiment = choose_experiment.split(ask, data, pair, None)
    repeated, log = choose_experiment.repeat(ask), labs.log_scale(ask, experiment)
    # K-nn's screen is the first that a student sees, and stays as plain as it can be.
    may_shade = experiment.learner.has_probabilities and not isinstance(experiment.learner, Knn)
    shade = may_shade and ask.switch("shade", "Shade by probability")
    parts = {"validation": "Validation", "training": "Training"}
    part = ask.choice("matrix", "Confusion matrix of", parts, buttons=True)
    with ask.group("More"):
        experiment = labs.further_settings(ask, experiment)
        stratify = data.ids is None and ask.switch(
            "stratify", "Stratify", help="Split each class in the same shares."
        )
        if ask.switch("all", "Use all variables"):
            experiment = replace(experiment, variables=tuple(dict.fromkeys(pair + data.columns)))
        sketching.offer_copy(ask, data, *pair, with_classes=True)
    experiment = replace(experiment, stratify=stratify)
    return labs.view(ask, partial(sheet, repeated, log, part, shade), experiment, pen)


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
