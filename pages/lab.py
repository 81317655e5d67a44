"""K-nn classification: regions, risks and the confusion matrix for every K."""

from dataclasses import replace

import numpy as np

from learnlab.core.evaluation import experiment as lab
from learnlab.core.evaluation import truth
from learnlab.core.neighbors.probe import probe
from learnlab.ui import labs
from learnlab.ui.board import Gesture
from learnlab.ui.cache import cached
from learnlab.ui.figures.labs import classification
from learnlab.ui.settings import choosers, controls, link, sketching
from learnlab.ui.sheet import Overlay, Raster, Sheet, marks


def regions(experiment: lab.Experiment) -> tuple[Raster, truth.Known | None]:
    maps = experiment.predict_grid()
    return Raster.of(maps, experiment.grid), truth.known(experiment, maps)


def view(experiment: lab.Experiment, repeated: bool, log: bool, part: str) -> Sheet:
    repeats = cached(lab.repeat, lab.without_seed(experiment)) if repeated else None
    result = cached(lab.evaluate, experiment)
    raster, known = cached(regions, experiment) if len(experiment.variables) == 2 else (None, None)
    return classification.lab(experiment, result, raster, repeats, log, part, known)


def move_probe(gesture: Gesture) -> None:
    link.current().set({"probe": link.place(gesture.path[-1], gesture.pixel)}, not gesture.done)


def probed() -> Overlay | None:
    if len(at := link.current().numbers("probe")) != 2:
        return None
    x, y = np.clip(at, *np.transpose(experiment.grid.ranges))
    return classification.probe_overlay(experiment, probe(experiment, (x, y), marks.scattered))


with controls.panel():
    data = choosers.dataset("classification", drawable=True)
    pen = sketching.pen(data, with_classes=True)
    pair = choosers.pair(data)
    experiment = choosers.split(data, pair, choosers.class_loss(data.classes), None)
    repeated = choosers.repeat()
    log = controls.switch("logk", "K on a log scale")
    parts = {"validation": "Validation", "training": "Training"}
    part = controls.choice("matrix", "Confusion matrix of", parts, buttons=True)
    with controls.folded():
        experiment = choosers.distance(experiment)
        stratify = data.ids is None and controls.switch(
            "stratify", "Stratify", help="Split each class in the same shares."
        )
        if controls.switch("all", "Use all variables"):
            experiment = replace(experiment, variables=tuple(dict.fromkeys(pair + data.columns)))
        sketching.offer_copy(data, *pair, with_classes=True)
    experiment = replace(experiment, stratify=stratify)


labs.show(view, experiment, repeated, log, part, pen=pen, overlay=probed, on_pointer=move_probe)
