"""What the views of the two labs share: the learner's controls, drafts, the probe and scripts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.evaluation.experiment import Experiment, repeat, without_seed
from learnlab.core.evaluation.model import Model
from learnlab.core.learners import name_of
from learnlab.core.learners.knn import Knn
from learnlab.core.neighbors.probe import probe as vote
from learnlab.ui import scikit_scripts, scripts
from learnlab.ui.cache import cached
from learnlab.ui.figures.labs import knn, probe, shared
from learnlab.ui.settings import Settings, choose_learner, link
from learnlab.ui.settings.controls import Button
from learnlab.ui.settings.sketching import Pen
from learnlab.ui.sheet import Overlay, Sheet, marks
from learnlab.ui.view import Gesture, View

PROBE = link.key("probe", reset_by=(*link.OF_THE_DATA, "x", "y", "input", "input2"))
_WORTH_A_DRAFT = 0.15  # estimated seconds to fit and score the whole path


def log_scale(ask: Settings, experiment: Experiment) -> bool:
    """The other learners' sliders have the scale that suits them."""
    return isinstance(experiment.learner, Knn) and ask.switch("logk", "K on a log scale")


def further_settings(ask: Settings, experiment: Experiment) -> Experiment:
    hint = "Scale each variable by its spread in the training set."
    standardise = ask.switch("standardise", "Standardise", True, hint)
    learner = choose_learner.options(ask, experiment.learner, experiment.loss, folded=True)
    return replace(experiment, standardise=standardise, learner=learner)


def repeats(experiment: Experiment, wanted: bool) -> Floats | None:
    """A draft does without them."""
    return cached(repeat, without_seed(experiment)) if wanted and experiment.only is None else None


def has_probe(ask: Settings) -> bool:
    return len(ask.numbers(PROBE)) == 2


def view(
    ask: Settings, sheet: Callable[[Experiment], Sheet], experiment: Experiment, pen: Pen | None
) -> View:
    key = experiment.learner.slider.key
    ask.topic = name_of(experiment.learner)
    whole = View(
        partial(sheet, experiment),
        script=lambda facts: scripts.lab(experiment, facts[key]),
        scikit_script=lambda facts: scikit_scripts.lab(experiment, facts[key]),
    )
    if pen:
        return pen.over(whole, experiment)
    if has_probe(ask):
        ask.add(Button(PROBE, "Remove the probe", {PROBE: None}))
        whole = replace(whole, overlay=partial(_probed, experiment, ask.numbers(PROBE)))
    return replace(whole, draft=_draft(ask, sheet, experiment), on_pointer=_move_probe)


def _draft(
    ask: Settings, sheet: Callable[[Experiment], Sheet], experiment: Experiment
) -> Callable[[], Sheet] | None:
    """The slider's current step alone, if that is much quicker than a slow path."""
    if isinstance(experiment.learner, Knn):  # its one search gives every K
        return None
    slider, job = shared.slider(experiment), experiment.job(len(experiment.parts[0]))
    wanted = ask.number(slider.key, slider.default)
    value = min(slider.values, key=lambda stop: abs(stop - wanted))
    whole, one = (experiment.learner.seconds(job, values) for values in (slider.values, [value]))
    if whole < _WORTH_A_DRAFT or one > whole / 2:
        return None
    return partial(_one_step, sheet, replace(experiment, only=value))


def _one_step(sheet: Callable[[Experiment], Sheet], experiment: Experiment) -> Sheet:
    return shared.as_draft(sheet(experiment), experiment)


def _move_probe(gesture: Gesture) -> link.Changes:
    return {PROBE: link.place(gesture.path[-1], gesture.pixel)}


def _model(experiment: Experiment) -> Model:
    return experiment.model


def _probed(experiment: Experiment, at: list[float]) -> Overlay:
    for axis, (low, high) in enumerate(experiment.grid.ranges):
        at[axis] = float(np.clip(at[axis], low, high))
    if isinstance(experiment.learner, Knn) and experiment.target is None:
        return knn.probe_overlay(experiment, vote(experiment, (at[0], at[1]), marks.scattered))
    # Dragging the probe must not fit the path again.
    return probe.overlay(experiment, cached(_model, experiment), (at[0], at[1]))
