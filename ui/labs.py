"""What the views of the two labs share: the learner's controls, drafts, the probe and scripts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment, repeat, without_seed
from learnlab.core.evaluation.model import Model
from learnlab.core.learners import name_of
from learnlab.core.neighbors.probe import probe as vote
from learnlab.ui import scikit_scripts, scripts
from learnlab.ui.cache import cached
from learnlab.ui.figures.labs import knn, probe, shared
from learnlab.ui.settings import Settings, choose_learner, link
from learnlab.ui.settings.controls import Button
from learnlab.ui.settings.sketching import Pen
from learnlab.ui.sheet import Overlay, Sheet, marks
from learnlab.ui.view import Gesture, Shown, View

PROBE = link.key("probe", reset_by=(*link.OF_THE_DATA, "x", "y", "input", "input2"))
_CROSS_PIXELS = 10  # from its centre
_QUICK = 0.15  # estimated seconds to fit and score the whole path


def log_scale(ask: Settings, experiment: Experiment) -> bool:
    """A slider with a fixed list of stops already has the scale that suits it."""
    setting = experiment.learner.slider
    return setting.up_to_n and ask.switch("logk", f"{setting.name} on a log scale")


def further_settings(ask: Settings, experiment: Experiment) -> Experiment:
    standardise = ask.switch("standardise", "Standardise", True)
    learner = choose_learner.options(ask, experiment.learner, experiment.loss, folded=True)
    return replace(experiment, standardise=standardise, learner=learner)


def with_repeats(
    draw: Callable[[Floats | None], Sheet], experiment: Experiment, wanted: bool
) -> Sheet:
    """The sheet that `draw` makes from the risks under other splits. A draft does without them,
    and so does an experiment that is too large to repeat."""
    if not wanted or experiment.only is not None:
        return draw(None)
    try:
        risks = cached(repeat, without_seed(experiment))
    except InputError as refusal:
        sheet = draw(None)
        notes = (*sheet.facts["notes"], f"Only one split is shown. {refusal}")
        return replace(sheet, facts={**sheet.facts, "notes": notes})
    return draw(risks)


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
    cross = ask.numbers(PROBE)[: len(experiment.grid.ranges)] if has_probe(ask) else []
    whole = replace(whole, on_pointer=partial(_move_probe, cross))
    return _with_draft(ask, whole, sheet, experiment) if experiment.learner.has_drafts else whole


def current_step(ask: Settings, view: View, experiment: Experiment) -> int:
    return Shown(ask, view, Sheet({}, [], shared.slider(experiment), [])).step


def _with_draft(
    ask: Settings, view: View, sheet: Callable[[Experiment], Sheet], experiment: Experiment
) -> View:
    """The slider's current step alone, if that is much quicker than the whole path."""
    stops, job = experiment.stops, experiment.job(len(experiment.parts[0]))
    value = stops[current_step(ask, view, experiment)]
    whole, one = (experiment.learner.seconds(job, values) for values in (stops, [value]))
    if one > whole / 2:
        return view
    draft = partial(_one_step, sheet, replace(experiment, only=value))
    return replace(view, draft=draft, is_quick=whole < _QUICK)


def _one_step(sheet: Callable[[Experiment], Sheet], experiment: Experiment) -> Sheet:
    return shared.as_draft(sheet(experiment), experiment)


def _move_probe(cross: list[float], gesture: Gesture) -> link.Changes:
    """A click on the `cross` removes it. On a curve, only its first coordinate is given."""
    pixels_away = (gesture.path[0, : len(cross)] - cross) / gesture.pixel[: len(cross)]
    if cross and gesture.done and gesture.is_click and np.abs(pixels_away).max() <= _CROSS_PIXELS:
        return {PROBE: None}
    return {PROBE: link.place(gesture.path[-1], gesture.pixel)}


def _model(experiment: Experiment) -> Model:
    return experiment.model


def _probed(experiment: Experiment, at: list[float]) -> Overlay:
    for axis, (low, high) in enumerate(experiment.grid.ranges):
        at[axis] = float(np.clip(at[axis], low, high))
    if experiment.learner.by_vote and experiment.target is None:
        return knn.probe_overlay(experiment, vote(experiment, (at[0], at[1]), marks.scattered))
    # Dragging the probe must not fit the path again.
    return probe.overlay(experiment, cached(_model, experiment), (at[0], at[1]))
