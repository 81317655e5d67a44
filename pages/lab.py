"""The classification lab: regions, risks and the confusion matrix, along any learner's path."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core import catalogue
from learnlab.core.arrays import Floats
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.losses import CostMatrix, ZeroOne
from learnlab.ui import labs
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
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


def draft_regions(experiment: Experiment, step: int) -> Raster:
    model, grid = experiment.fit(experiment.parts[0], [experiment.stops[step]]), experiment.grid
    return Raster.of(model.draft_map(grid), grid).only_at(step, len(experiment.stops))


def sheet(
    experiment: Experiment,
    only_map: int | None = None,
    *,
    repeated: bool,
    log: bool,
    part: str,
    shade: bool,
    probed: bool,
    flipped: bool,
) -> Sheet:
    """With `only_map`, a draft that has all its numbers, but regions at that one step."""
    result, raster, known = cached(evaluate, experiment), None, None
    if only_map is not None:
        raster = draft_regions(experiment, only_map)
    elif len(experiment.variables) == 2:
        raster, known = cached(regions, experiment, shade)

    def draw(repeats: Floats | None) -> Sheet:
        return classification.lab(
            experiment, result, raster, repeats, log, part, known, probed, flipped
        )

    return labs.with_repeats(draw, experiment, repeated)


def view(ask: Settings) -> View:
    data = choose_data.dataset(ask, "classification", drawable=True)
    pen = sketching.pen(ask, data, with_classes=True)
    pair = choose_data.pair(ask, data)
    experiment = choose_experiment.split(ask, data, pair, None)
    # K-nn's screen is the first that a student sees, and stays as plain as it can be.
    may_shade = experiment.learner.has_probabilities and not experiment.learner.by_vote
    shade = may_shade and ask.switch("shade", "Shade by probability")
    with ask.group("More"):
        repeated, log = choose_experiment.repeat(ask), labs.log_scale(ask, experiment)
        parts = {"validation": "Validation", "training": "Training"}
        part = ask.choice("matrix", "Confusion matrix of", parts, buttons=True)
        flipped = choose_experiment.flipped(ask)
        experiment = labs.further_settings(ask, experiment)
        stratify = data.ids is None and ask.switch("stratify", "Stratify")
        if ask.switch("all", "Use all inputs"):
            experiment = replace(experiment, variables=tuple(dict.fromkeys(pair + data.columns)))
        sketching.offer_copy(ask, data, *pair, with_classes=True)
    # The probe changes the sheet only where it takes the place of the cost matrix.
    probed = isinstance(experiment.loss, CostMatrix) and labs.has_probe(ask) and not pen
    chosen = partial(
        sheet, repeated=repeated, log=log, part=part, shade=shade, probed=probed, flipped=flipped
    )
    experiment = replace(experiment, stratify=stratify)
    whole = labs.view(ask, chosen, experiment, pen)
    # Nearly all of K-nn's time goes into its maps, and only a true risk is computed from those.
    if pen or experiment.truth or not experiment.learner.by_vote or len(experiment.variables) > 2:
        return whole
    step = labs.current_step(ask, whole, experiment)
    return replace(whole, draft=partial(chosen, experiment, step), draft_looks_final=True)


def task(seed: int) -> Task:
    x, y, k, cost = "alcohol", "proanthocyanins", 9, 3 + seed % 5
    result = evaluate(Experiment(catalogue.load("wine"), (x, y), ZeroOne(), seed=seed))
    costs = (1 - np.eye(3)) * [1, 1, cost]
    total = (np.asarray(result.validation.confusion)[k - 1] * costs).sum()
    settings = {"x": x, "y": y, "k": str(k), "seed": str(seed)}
    return Task({"k": k, "seed": seed, "cost": cost}, near(total, 1e-9), settings)


VIEWS = {"": view}
