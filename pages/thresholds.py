"""From scores to decisions: thresholds, ROC and precision-recall curves, and calibration."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons import spam, thresholds
from learnlab.core.lessons.calibration import calibration
from learnlab.core.lessons.thresholds import PATIENTS, Detection
from learnlab.core.losses import ZeroOne
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.thresholds import calibration as calibration_figure
from learnlab.ui.figures.thresholds import threshold as threshold_figure
from learnlab.ui.figures.thresholds.spam import spam_filter
from learnlab.ui.settings import (
    Settings,
    choose_data,
    choose_experiment,
    choose_learner,
    choose_task,
    choose_value,
    link,
)
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Gesture, View

POSITIVE, RARE = (link.key(name, reset_by=link.OF_THE_DATA) for name in ("detect", "prevalence"))
PERCENTAGES = (20, 6, 2)
COSTS = (0.1, 0.2, 0.5, 1.0, 2.0, 4.0, 9.0, 19.0, 49.0)
NEIGHBOURS = 25  # the labs open on K = 1, whose only scores are 0 and 1


def _detection(ask: Settings) -> Detection:
    own = PATIENTS, partial(thresholds.patients, ask.current_seed)
    data = choose_data.dataset(ask, "classification", "patients", own)
    share = thresholds.PATIENTS_TRAINING_SHARE if data.title == PATIENTS else 0.5
    with ask.group("Inputs and positive class" if len(data.columns) > 2 else ""):
        experiment = Experiment(data, data.columns, ZeroOne(), share=share)
        if len(data.columns) > 2:
            experiment = replace(experiment, variables=choose_data.pair(ask, data))
            experiment = choose_task.all_variables(ask, experiment)
        default = data.classes[min(1, len(data.classes) - 1)]
        positive = data.classes.index(ask.choice(POSITIVE, "Positive class", data.classes, default))
    present = float(np.mean(experiment.sample.y == positive))
    shares = {"all": f"As in the data ({present:.0%})"}
    shares |= {str(each): f"{each}%" for each in PERCENTAGES if each < round(100 * present)}
    rare = ask.choice(RARE, "Share of positives", shares)
    learner = choose_learner.menu(ask, experiment.loss, "linear")
    experiment = replace(experiment, learner=learner, seed=ask.current_seed)
    return Detection(experiment, positive, None if rare == "all" else int(rare) / 100)


def _default_value(detection: Detection) -> float:
    learner = detection.original.learner
    wanted = learner.slider.default
    if learner.by_vote:
        wanted = min(NEIGHBOURS, len(detection.parts[0]) // 4)
    return choose_value.nearest(detection.stops, wanted)


def threshold_sheet(detection: Detection, value: float, miss: float, flipped: bool) -> Sheet:
    scored = cached(thresholds.score, detection, value)
    return threshold_figure.sheet(detection, scored, miss, flipped)


def one_threshold(ask: Settings) -> View:
    detection = _detection(ask)
    learner = detection.original.learner
    value = choose_value.among(ask, learner, detection.stops, _default_value(detection))
    miss = ask.stops("miss", "Cost of a false negative", COSTS, 1.0)
    ask.seed()
    with ask.group("More"):
        flipped = choose_experiment.flipped(ask)

    def drag(gesture: Gesture) -> link.Changes:
        places = cached(thresholds.score, detection, value).thresholds.tolist()
        nearest = choose_value.nearest(places, gesture.path[-1, 0])
        return {threshold_figure.KEY: f"{nearest + 0.0:.12g}"}

    return View(partial(threshold_sheet, detection, value, miss, flipped), on_pointer=drag)


def costs_sheet(k: int, seed: int, weighted: bool, flipped: bool) -> Sheet:
    return spam_filter(spam.filters(k, seed), k, weighted, flipped)


def unequal_costs(ask: Settings) -> View:
    k = ask.slider("k", "Neighbours K", 1, 50, 15, 1)
    rules = {"threshold": "Threshold", "weights": "Weighted votes"}
    weighted = ask.choice("rule", "Decide by", rules, buttons=True) == "weights"
    seed = ask.seed("New mail")
    with ask.group("More"):
        flipped = choose_experiment.flipped(ask)
    return View(partial(costs_sheet, k, seed, weighted, flipped))


def calibration_sheet(detection: Detection) -> Sheet:
    return calibration_figure.sheet(detection, calibration(detection), _default_value(detection))


def probabilities(ask: Settings) -> View:
    detection = _detection(ask)
    ask.seed()
    return View(partial(calibration_sheet, detection))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    ill, recall, fpr = (int(rng.choice(each)) for each in ((1, 2, 4, 5), (70, 80, 90), (5, 10, 15)))
    found, alarms = ill * recall, (100 - ill) * fpr
    given = {"ill": ill, "recall": recall, "fpr": fpr}
    return Task(given, near(100 * found / (found + alarms), 0.51), {RARE: "6", "threshold": "0.1"})


VIEWS = {"threshold": one_threshold, "costs": unequal_costs, "calibration": probabilities}
