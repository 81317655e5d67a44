"""The regression lab: the fit, risk curves, truth against prediction, and residuals."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data import Sample
from learnlab.core.data.grid import padded_range
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.evaluation.truth import Known
from learnlab.ui.figures.labs import knn
from learnlab.ui.sheet import Axis, Chart, Mark, Raster, Sheet, marks, style

LAYOUT = ["fit risk risk", "fit agreement residuals"]
COLUMNS = (1.7, 1, 1)


def lab(
    experiment: Experiment,
    result: Evaluation,
    fit: Array,
    repeats: Floats | None,
    log: bool,
    known: Known | None = None,
) -> Sheet:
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
            Mark(
                "points",
                predicted,
                held_out.y,
                "validation",
                "validation",
                **style.HELD_OUT,
                size=size,
            ),
        ],
        subject=subject,
        omitted=omitted,
    )
    residuals = residual_chart(predicted, held_out.y, "validation", subject, span, size)
    fitted = _curve if len(experiment.variables) == 1 else _surface
    return Sheet(
        {
            "fit": fitted(experiment, result, fit),
            "risk": knn.risk_chart(experiment, result, repeats, log, known),
            "agreement": agreement,
            "residuals": replace(residuals, omitted=omitted),
        },
        LAYOUT,
        knn.k_slider(experiment),
        knn.sentences(experiment, result, repeats, known),
        knn.facts(experiment, result, repeats, known)
        | {"underestimated": (held_out.y > predicted).mean(axis=1)},
        columns=COLUMNS,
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
    reach = 1.08 * float(np.abs(residuals).max()) or 1.0
    return Chart(
        "Residuals",
        Axis("prediction", span or padded_range(predicted)),
        Axis("truth − prediction", (-reach, reach)),
        [
            Mark(
                "points",
                predicted,
                residuals,
                part,
                part,
                **(style.HELD_OUT if part == "validation" else {}),
                size=size,
            ),
            marks.horizontal(0.0, "muted", width=1),
        ],
        subject=subject,
    )


def _examples(result: Evaluation) -> list[tuple[Sample, dict[str, Any]]]:
    """Each part's plotted examples, and how they look."""
    size = marks.marker_size(len(result.training.shown) + len(result.validation.shown))
    return [
        (result.training.shown, {"colour": "training", "name": "training", "size": size}),
        (
            result.validation.shown,
            {"colour": "validation", "name": "validation", "size": size} | style.HELD_OUT,
        ),
    ]


def _curve(experiment: Experiment, result: Evaluation, fit: Array) -> Chart:
    data, grid, target = experiment.data, experiment.grid, str(experiment.target)
    points = [
        Mark("points", marks.scattered(part)[:, 0], part.y, **look)
        for part, look in _examples(result)
    ]
    name = f"{experiment.loss.elicits} of the K nearest"
    return Chart(
        "The fit",
        marks.variable_axis(data, experiment.variables[0], grid.ranges[0]),
        Axis(data.axis_name(target), data.span(target, experiment.sample.y)),
        [*points, Mark("line", grid.centres(), fit, "model", name, width=2.5)],
        subject=data.title,
        omitted=result.omitted,
    )


def _surface(experiment: Experiment, result: Evaluation, fit: Array) -> Chart:
    data, grid, y = experiment.data, experiment.grid, experiment.sample.y
    points = []
    fits = result.training.predictions, result.validation.predictions
    for (part, look), symbol, fitted in zip(
        _examples(result), ("circle", "diamond"), fits, strict=True
    ):
        look["columns"] = {"truth": part.y, "fit": fitted}
        look |= {"colour": "ink", "hollow": False, "symbol": symbol, "shades": levels(part.y, y)}
        places = marks.scattered(part)
        look["text"] = [marks.number(value) for value in part.y]
        points.append(Mark("points", places[:, 0], places[:, 1], **look))
    return Chart(
        "The fit (background) and the truth (points)",
        *marks.map_axes(data, experiment.variables, grid),
        points,
        Raster.of(levels(fit, y), grid, scale_key(data.axis_name(str(experiment.target)), y)),
        subject=data.title,
        omitted=result.omitted,
    )


def levels(values: Floats, reference: Floats) -> Ints:
    """Places on the colour scale, which runs over the range of `reference`."""
    scaled = (values - reference.min()) * ((style.LEVELS - 1) / (np.ptp(reference) or 1))
    return np.asarray(np.clip(scaled + 0.5, 0, style.LEVELS - 1), dtype=np.uint8)


def scale_key(name: str, reference: Floats) -> tuple[str, str, str]:
    return name, marks.number(reference.min()), marks.number(reference.max())
