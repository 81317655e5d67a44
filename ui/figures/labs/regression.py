"""The regression lab: the fit, risk curves, truth against prediction, and residuals."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import padded_range
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.evaluation.truth import Known
from learnlab.ui.figures.labs import probe, shared
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Prompt, Raster, Sheet, marks, style

LAYOUT = ["fit risk risk", "fit agreement residuals"]
COLUMNS = (1.7, 1, 1)


def lab(
    experiment: Experiment,
    result: Evaluation,
    fit: Array | None,
    repeats: Floats | None,
    log: bool,
    known: Known | None = None,
    probed: bool = False,
) -> Sheet:
    """While it is `probed`, the probe's card takes the place of the two lower charts."""
    held_out, predicted = result.validation.shown, result.validation.predictions
    span = experiment.data.span(str(experiment.target), experiment.sample.y)
    subject = f"{experiment.data.title} {experiment.target}"
    size = marks.marker_size(2 * len(held_out)) - 2
    omitted = result.validation.size - len(held_out)
    agreement = Chart(
        "Truth against prediction",
        Axis("prediction", span),
        Axis("truth", span),
        [
            Mark("line", span, span, "muted", "perfect", width=1, pin=False),
            _points(predicted, held_out.y, "validation", size),
        ],
        subject=subject,
        omitted=omitted,
    )
    residuals = residual_chart(predicted, held_out.y, "validation", subject, span, size)
    if fit is not None and len(experiment.variables) == 1:
        fitted = _curve(experiment, result, fit)
    else:
        fitted = _surface(experiment, result, fit)
    hint = probe.hint(experiment)
    below: dict[str, Chart | Card] = {
        "agreement": agreement,
        "residuals": replace(residuals, omitted=omitted),
    }
    if probed:
        below = {"probe": Card(probe.title(experiment), notes=[Prompt(hint)])}
    return Sheet(
        {
            "fit": replace(fitted, pointer=hint),
            "risk": shared.risk_chart(experiment, result, repeats, log, known),
            **below,
        },
        [LAYOUT[0], "fit probe probe"] if probed else LAYOUT,
        shared.slider(experiment),
        shared.sentences(experiment, result, repeats, known),
        shared.facts(experiment, result, repeats, known)
        | {"underestimated": (held_out.y > predicted).mean(axis=1)},
        columns=COLUMNS,
        rows=(1.2, 1),
    )


def residual_chart(
    predicted: Floats,
    truth: Floats,
    part: str,
    subject: str,
    span: tuple[float, float] | None = None,
    size: float = 6,
) -> Chart:
    residuals = truth - predicted
    # A prediction far outside the `span` is off the chart, and must not flatten the others.
    reach = 1.08 * min(float(np.abs(residuals).max()), np.ptp(span) if span else np.inf) or 1.0
    return Chart(
        "Residuals",
        Axis("prediction", span or padded_range(predicted)),
        Axis("truth − prediction", (-reach, reach)),
        [_points(predicted, residuals, part, size), marks.horizontal(0.0, "muted", width=1)],
        subject=subject,
    )


def _points(x: Floats, y: Floats, part: str, size: float) -> Mark:
    look = style.HELD_OUT if part == "validation" else {}
    return Mark("points", x, y, part, part, size=size, **look)


def _curve(experiment: Experiment, result: Evaluation, fit: Array) -> Chart:
    size = marks.marker_size(len(result.training.shown) + len(result.validation.shown))
    name = experiment.learner.fit_name(experiment.loss)
    drawn = [
        *shared.examples(experiment, result.training.shown, "training", size=size),
        *shared.examples(experiment, result.validation.shown, "validation", size=size),
        Mark("line", experiment.grid.centres(), fit, "model", name, width=2.5, layers=("fit",)),
    ]
    return shared.data_chart(experiment, "The fitted curve", drawn, result.omitted)


def _surface(experiment: Experiment, result: Evaluation, fit: Array | None) -> Chart:
    size = marks.marker_size(len(result.training.shown) + len(result.validation.shown))
    y, points = experiment.sample.y, []
    parts = ("training", result.training, "circle"), ("validation", result.validation, "diamond")
    for name, scores, symbol in parts:
        places, truth = marks.scattered(scores.shown), scores.shown.y
        look: dict[str, Any] = {"symbol": symbol, "size": size, "shades": levels(truth, y)}
        look["layers"] = ("points",)
        look["columns"] = {"truth": truth, "fit": scores.predictions}
        look["text"] = [marks.number(value) for value in truth]
        points.append(Mark("points", places[:, 0], places[:, 1], "ink", name, **look))
    key = scale_key(experiment.data.axis_name(str(experiment.target)), y)
    title, grid = "Prediction (background) and truth (points)", experiment.grid
    if fit is None:  # an empty background still gives the points their colour key
        title = f"Only 2 of the {len(experiment.variables)} inputs are shown, so there is no fit"
    raster = Raster.of(
        np.full(grid.shape, Raster.EMPTY) if fit is None else levels(fit, y), grid, key
    )
    return shared.data_chart(experiment, title, points, result.omitted, raster)


def levels(values: Floats, reference: Floats) -> Ints:
    """Places on the colour scale, which runs over the range of `reference`."""
    scaled = (values - reference.min()) * ((style.LEVELS - 1) / (np.ptp(reference) or 1))
    return np.asarray(np.clip(scaled + 0.5, 0, style.LEVELS - 1), dtype=np.uint8)


def scale_key(name: str, reference: Floats) -> tuple[str, str, str]:
    return name, marks.number(reference.min()), marks.number(reference.max())
