"""What the labs share, whatever the learner: the examples, slider, risk curves and sentences."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Sample
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.evaluation.truth import Known
from learnlab.core.losses import ZeroOne
from learnlab.ui.figures import verdict
from learnlab.ui.sheet import Axis, Chart, Mark, Raster, Sheet, Slider, marks, style

_SUMMARIES: dict[str, Any] = {"mean": np.mean, "lowest": np.min, "highest": np.max, "range": np.ptp}
# Dotted, because a pinned curve is thick and faint.
_MEAN: dict[str, Any] = {"dash": "dot", "width": 3.5, "pin": False}


def examples(experiment: Experiment, shown: Sample, part: str, **look: Any) -> list[Mark]:
    """One part's examples: classes on the map, or the target against the first variable."""
    places, held_out = marks.scattered(shown), part == "validation"
    if experiment.target is None:
        classes = experiment.data.classes
        return marks.class_points(places, shown.y, classes, not held_out, hollow=held_out, **look)
    look |= style.HELD_OUT if held_out else {}
    return [Mark("points", places[:, 0], shown.y, part, part, layers=("points",), **look)]


def data_chart(
    experiment: Experiment,
    title: str,
    drawn: list[Mark],
    omitted: int,
    raster: Raster | None = None,
    grid: Grid | None = None,
) -> Chart:
    """On the axes of `examples`, or on the map that a `raster` covers."""
    data, target, grid = experiment.data, experiment.target, grid or experiment.grid
    if target is None or raster:
        x, y = marks.map_axes(data, experiment.variables, grid)
    else:
        x = marks.variable_axis(data, experiment.variables[0], grid.ranges[0])
        y = Axis(data.axis_name(target), data.span(target, experiment.sample.y))
    return Chart(title, x, y, drawn, raster, subject=data.title, omitted=omitted)


def slider(experiment: Experiment) -> Slider:
    setting, stops = experiment.learner.slider, experiment.stops
    labels = () if isinstance(stops, range) else [f"{value:g}" for value in stops]
    return Slider(setting.key, setting.name, stops, setting.default, labels)


def _names(experiment: Experiment) -> list[str]:
    return [experiment.learner.slider.label(value) for value in experiment.values]


def slider_axis(experiment: Experiment, log: bool) -> Axis:
    setting, values = experiment.learner.slider, experiment.stops
    low = min(values)
    high = max(values) if len(values) > 1 else low + 1
    if experiment.data.frame and setting.up_to_n:
        high += -high % (10 if high < 60 else 25)  # the axis should not move with each drawn point
    axis = Axis(setting.name, (low - 0.02 * high, 1.02 * high))
    if (setting.log or log) and low > 0:
        axis = Axis(f"{setting.name} (log scale)", (0.92 * low, 1.08 * high), log=True)
    # The cursor moves the way the slider does.
    return replace(axis, range=axis.range[::-1]) if values[0] > values[-1] else axis


def risk_chart(
    experiment: Experiment,
    result: Evaluation,
    repeats: Floats | None,
    log: bool,
    known: Known | None,
) -> Chart:
    x = np.array(experiment.values, dtype=float)
    risks = {"training": result.training.risk, "validation": result.validation.risk}
    drawn, extent = [], list(risks.values())
    if repeats is not None:
        spread = f"range of {len(repeats)} splits"
        for kind, runs in zip(risks, repeats.transpose(1, 0, 2), strict=True):
            band = marks.band(x, runs.min(axis=0), runs.max(axis=0), kind, layers=(spread,))
            drawn.append(replace(band, series=f"{kind}, range"))
            mean = Mark("line", x, runs.mean(axis=0), kind, **_MEAN)
            drawn.append(replace(mean, series=f"{kind}, mean", layers=(kind, "mean")))
        drawn.append(Mark("line", [], [], "validation", "mean", **_MEAN))
        drawn.append(marks.band(x[:0], x[:0], x[:0], "validation", spread))
        # The worst split at one end of the slider must not flatten the curves.
        extent += [repeats.mean(axis=0), np.median(repeats[:, 1].max(axis=0), keepdims=True)]
    if known and known.risks is not None:
        risks["true"] = known.risks
        drawn.append(marks.bayes_level(known.bayes))
        extent.append(known.risks)
    axis = verdict.risk_axis(result.verdict, experiment.loss, *extent)
    if isinstance(experiment.loss, ZeroOne):
        axis = replace(axis, title="risk (share of mistakes)")
    drawn = [
        verdict.stretch_mark(result.verdict, x),
        *(marks.risk_line(kind, x, risk) for kind, risk in risks.items()),
        *drawn,
        *verdict.landmarks(result.verdict, x, _names(experiment), experiment.loss, axis),
        *marks.cursor(x, **risks),
    ]
    if experiment.only is not None:  # one step has no curves, and nothing to be the best of
        drawn = [
            *(marks.risk_line(kind, x, risk) for kind, risk in risks.items()),
            *marks.cursor(x, **risks),
        ]
    return Chart(
        f"Risk against {experiment.learner.slider.name} ({marks.loss_name(experiment.loss)})",
        slider_axis(experiment, log),
        axis,
        drawn,
        subject=f"{experiment.data.title} {experiment.target} {experiment.loss.name}",
    )


def sentences(
    experiment: Experiment, result: Evaluation, repeats: Floats | None, known: Known | None
) -> list[tuple[str, str]]:
    """For each step: the verdict, the numbers behind it, and whatever would surprise a student."""

    def text(risk: float) -> str:
        return marks.risk_text(experiment.loss, risk)

    names, is_time, lines = _names(experiment), experiment.learner.slider.is_time, []
    # A fit that went wrong may be poor for that reason, rather than for being too rigid.
    words = zip(result.verdict.words, result.warnings, strict=True)
    judged = replace(
        result.verdict,
        words=tuple(
            "worse" if warned and word == "underfitting" else word for word, warned in words
        ),
    )
    for step in range(len(names)):
        lead, reasons = verdict.sentence(judged, step, names, experiment.loss, is_time)
        parts = [result.warnings[step], reasons, _surprise(experiment, result, step)]
        if (confusion := result.validation.confusion) is not None:
            parts.append(verdict.never_predicted(confusion[step], experiment.data.classes))
        if known:
            parts.append(_true_risk(experiment, known, step))
        if repeats is not None:
            runs = repeats[:, 1, step]
            parts.append(
                f"Over {len(runs)} splits, validation risk runs from {text(runs.min())} to "
                f"{text(runs.max())}."
            )
        lines.append((lead, " ".join(filter(None, parts))))
    return lines


def as_draft(sheet: Sheet, experiment: Experiment) -> Sheet:
    """A lab's sheet for `only` one step. Its numbers are final, but there can be no verdict yet."""
    assert sheet.slider is not None and experiment.only is not None
    facts = {
        name: fact[0] if isinstance(fact, np.ndarray | list) else fact
        for name, fact in sheet.facts.items()
    }
    risks = facts["training_risk"], facts["validation_risk"]
    said = verdict.both_risks(_names(experiment)[0], *risks, experiment.loss)
    said += " The slider's other steps are still being computed."
    slider = replace(sheet.slider, ready=[list(experiment.stops).index(experiment.only)])
    # A fact that is still an array, such as a matrix, must not be read as one value for each step.
    fixed = {name: fact for name, fact in facts.items() if not isinstance(fact, np.ndarray)}
    return replace(sheet, slider=slider, sentences=[("Computing…", said)], facts=fixed)


def _true_risk(experiment: Experiment, known: Known, step: int) -> str:
    if known.risks is None:
        return "The true APE risk is infinite, because the target can come arbitrarily near 0."

    def text(risk: float) -> str:
        if experiment.target is not None:
            return marks.risk_text(experiment.loss, risk)
        if marks.is_share(experiment.loss):
            return f"{risk:.{known.digits - 2}%}"
        return marks.number(risk, 2)

    return f"True risk is {text(known.risks[step])}; Bayes risk is {text(known.bayes)}."


def _surprise(experiment: Experiment, result: Evaluation, step: int) -> str:
    y, value = experiment.parts[0].y, experiment.values[step]
    if experiment.target is None and y.min() == y.max():
        return "The training set has only one class."
    return experiment.learner.remark(value, y, experiment.loss, result.training.risk[step])


def sampled(experiment: Experiment) -> str:
    """A sentence if the learner leaves out training rows."""
    if not experiment.unused:
        return ""
    size = len(experiment.parts[0])
    return (
        f"To be quick, the model is trained on a random {size:,} of the "
        f"{size + experiment.unused:,} training rows."
    )


def notes(experiment: Experiment, result: Evaluation) -> list[str]:
    """What was left out, and why."""
    used, learner = len(experiment.sample), experiment.learner
    said = marks.left_out(
        len(experiment.data), used, used - result.omitted * (not experiment.unused)
    )
    if len(experiment.stops) < len(learner.values(result.training.size)):
        last = learner.slider.label(experiment.stops[-1])
        said.append(f"With this many inputs, the slider stops at {last}.")
    if experiment.unused:
        drawn = len(result.training.shown) + len(result.validation.shown)
        said += [
            sampled(experiment),
            f"All validation rows are scored, and {drawn:,} rows are drawn.",
        ]
    return [
        *said,
        *learner.notes(result.training.size),
        *filter(None, [learner.use_of_loss(experiment.loss)]),
    ]


def facts(
    experiment: Experiment, result: Evaluation, repeats: Floats | None, known: Known | None
) -> dict[str, Any]:
    key, best = experiment.learner.slider.key, result.verdict.best
    return {
        key: np.array(experiment.values),
        "training_risk": result.training.risk,
        "validation_risk": result.validation.risk,
        "validation_total": result.validation.risk * result.validation.size,
        "verdict": list(result.verdict.words),
        "n_tied": int(result.verdict.stretch.sum()),
        "baseline_risk": result.verdict.baseline,
        **{
            f"{name}_over_splits": None if repeats is None else summary(repeats[:, 1], axis=0)
            for name, summary in _SUMMARIES.items()
        },
        "true_risk": known and known.risks,
        "bayes": known and known.bayes,
        f"best_{key}": experiment.values[best],
        "best_risk": result.validation.risk[best],
        "n_learning": result.training.size,
        "n_validation": result.validation.size,
        "in_percent": marks.is_share(experiment.loss),
        "loss": marks.loss_name(experiment.loss),
        "elicits": experiment.loss.elicits,
        "notes": tuple(notes(experiment, result)),
    }
