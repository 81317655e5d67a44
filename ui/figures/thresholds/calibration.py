"""Calibration along a learner's path: the reliability diagram, log loss and the Brier score."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data.grid import padded_range
from learnlab.core.lessons.calibration import EDGES, Calibration
from learnlab.core.lessons.thresholds import Detection
from learnlab.ui.figures.thresholds import classes
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks

_SHARES = (-0.03, 1.03)
_SMALL_GROUP = 0.03  # of the examples
_LEADS = {
    "calibrated": "Close to calibrated.",
    "slightly off": "Nearly calibrated, with a small but clear fault.",
    "unclear": "Too few examples to tell.",
}
_SIGMOID = (
    "An SVM gives scores, not probabilities. Here a score s is turned into the probability "
    "1/(1 + exp(−s)), which nothing has fitted."
)


def sheet(detection: Detection, found: Calibration, default: float) -> Sheet:
    learner, stops = detection.original.learner, detection.stops
    setting, x = learner.slider, np.array(stops, dtype=float)
    along = _setting_axis(setting.name, x, setting.log or setting.flexible == "first")
    return Sheet(
        {
            "reliability": _reliability(detection, found),
            "groups": _groups(detection, found),
            "log-loss": _losses("Log loss", along, x, found.log_loss, found.baseline[0]),
            "brier": _losses("Brier score", along, x, found.brier, found.baseline[1]),
        },
        ["reliability log-loss", "reliability brier", "groups brier"],
        Slider(setting.key, setting.name, stops, default, [f"{value:g}" for value in stops]),
        [_sentence(detection, found, step) for step in range(len(stops))],
        _facts(detection, found),
        columns=(1.3, 1),
        rows=(1.5, 0.5, 1),
    )


def _setting_axis(name: str, x: Floats, log: bool) -> Axis:
    """The cursor moves the way the slider does."""
    low, high = float(x.min()), float(x.max())
    margin = 0.03 * (high - low) or 0.5
    span = (0.9 * low, 1.1 * high) if log else (low - margin, high + margin)
    title = f"{name} (log scale)" if log else name
    return Axis(title, span[::-1] if x[0] > x[-1] else span, log=log)


def _probability_axis(detection: Detection) -> Axis:
    return Axis(f"predicted probability of “{detection.classes[1]}”", _SHARES, percent=True)


def _reliability(detection: Detection, found: Calibration) -> Chart:
    x = np.array([each.predicted for each in found.groups])
    y = np.array([each.observed for each in found.groups])
    low, high = np.array([each.interval() for each in found.groups]).transpose(1, 0, 2)
    sizes = np.array([each.sizes for each in found.groups])
    large = sizes >= _SMALL_GROUP * sizes[0].sum()
    dots = Mark("points", x, y, "validation", "group", layers=["groups"], size=13, show=large)
    bars = marks.joined(x, x), marks.joined(low, high)
    return Chart(
        "Calibration curve",
        _probability_axis(detection),
        Axis(f"share that is “{detection.classes[1]}”", _SHARES, percent=True),
        [
            Mark("line", [0, 1], [0, 1], "muted", "perfect", dash="dot", pin=False),
            Mark("line", *bars, "validation", "95% interval", layers=["groups"], opacity=0.35),
            dots,
            replace(dots, name="small group", size=6, hollow=True, show=~large),
        ],
        subject=detection.original.data.title,
    )


def _groups(detection: Detection, found: Calibration) -> Chart:
    sizes = np.array([each.sizes for each in found.groups])
    positives = np.array([each.positives for each in found.groups])
    (negative, positive), looks = detection.classes, classes.codes(detection)
    # One group can hold a tenth of the examples or all of them, so the tallest bar sets the scale.
    tallest = sizes.max(axis=1, keepdims=True)
    x, lower = marks.staircase(EDGES, positives / tallest)
    upper = marks.staircase(EDGES, sizes / tallest)[1]
    counts = [f"{size}" if size else "" for size in sizes.ravel()]
    return Chart(
        "The ten groups",
        _probability_axis(detection),
        Axis("examples", (0, 1.25), ticks={}),
        [
            marks.band(x, lower, upper, f"class{looks[0]}", negative, opacity=0.6),
            marks.band(x, 0 * lower, lower, f"class{looks[1]}", positive, opacity=0.8),
            Mark("text", (EDGES[:-1] + EDGES[1:]) / 2, sizes / tallest + 0.1, text=counts),
        ],
    )


def _losses(title: str, along: Axis, x: Floats, losses: Floats, baseline: float) -> Chart:
    finite = np.isfinite(losses)
    top = max(baseline, min(losses[finite].max(initial=0), 4 * baseline))
    bottom, top = padded_range(np.array([top, min(losses.min(), baseline)]), margin=0.15)
    axis = Axis(title.replace("Log", "log"), (bottom, top))
    look: dict[str, Any] = {"dash": "dashdot", "width": 1.5, "pin": False}
    ceiling = top - 0.04 * (top - bottom)  # a loss that is off the chart is drawn here
    drawn = [
        marks.horizontal(baseline, "rival", "baseline", **look),
        marks.risk_line("validation", x, np.where(finite, losses, np.nan)),
        *marks.cursor(x, validation=np.minimum(losses, ceiling)),
    ]
    if finite.any():
        drawn.insert(2, marks.dot(x[losses.argmin()], losses.min(), name="best", **marks.BEST))
    if not finite.all():
        at_the_top = np.full(np.count_nonzero(~finite), ceiling)
        drawn.append(
            Mark("points", x[~finite], at_the_top, "bad", "infinite", symbol="triangle-up")
        )
    return Chart(title, along, axis, drawn)


def _log_loss_text(loss: float) -> str:
    return marks.number(loss) if np.isfinite(loss) else "infinite"


def _sentence(detection: Detection, found: Calibration, step: int) -> tuple[str, str]:
    groups = found.groups[step]
    word, group = groups.verdict()
    example = (
        f"In a group of {marks.count(int(groups.sizes[group]), 'example')}, it predicts "
        f"{groups.predicted[group]:.1%} “{detection.classes[1]}”, and the true share is "
        f"{groups.observed[group]:.1%}."
    )
    numbers = (
        f"Log loss is {_log_loss_text(found.log_loss[step])}, the Brier score "
        f"{marks.number(found.brier[step])} and the AUC {found.auc[step]:.2f}."
    )
    reasons = " ".join(filter(None, [found.warnings[step], example, numbers]))
    return _LEADS.get(word, f"{word.capitalize()}."), reasons


def _facts(detection: Detection, found: Calibration) -> dict[str, Any]:
    learner = detection.original.learner
    words, shown = zip(*(each.verdict() for each in found.groups), strict=True)
    examples = list(zip(found.groups, shown, strict=True))
    return {
        learner.slider.key: np.array(detection.stops),
        "positive": detection.classes[1],
        "verdict": list(words),
        "group_size": [int(groups.sizes[group]) for groups, group in examples],
        "group_predicted": [float(groups.predicted[group]) for groups, group in examples],
        "group_observed": [float(groups.observed[group]) for groups, group in examples],
        "mean_gap": [each.mean_gap for each in found.groups],
        "log_loss": [each if np.isfinite(each) else None for each in found.log_loss.tolist()],
        "log_loss_text": [_log_loss_text(each) for each in found.log_loss],
        "brier": found.brier,
        "auc": found.auc,
        "baseline_log_loss": found.baseline[0],
        "baseline_brier": found.baseline[1],
        "notes": (*classes.notes(detection), *[_SIGMOID] * (not learner.has_probabilities)),
    }
