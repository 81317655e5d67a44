"""What the views of gradient descent share: the line, the contours and the risk's axis."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.lessons.landscape import Landscape, Problem
from learnlab.ui.sheet import Axis, Chart, Mark, marks

PLOTTED = 500
BEST = "least risk"
_OFF_THE_CHART = 30  # times its size. A canvas draws much longer lines slowly, or not at all.


def loss_name(problem: Problem) -> str:
    return "log loss" if problem.target is None else marks.loss_name(problem.loss)


def places(land: Landscape) -> Floats:
    """Of the examples on the line's chart."""
    return np.column_stack([marks.scattered(land.sample)[:, 0], land.sample.y])


def line_chart(
    problem: Problem, land: Landscape, weights: Floats, more: Sequence[Mark] = ()
) -> Chart:
    """The examples in their original units, and the model of each row of `weights`."""
    data, target, shown = problem.data, problem.target, places(land)[:PLOTTED]
    span, size = data.span(problem.input, land.sample.X[:, 0]), marks.marker_size(3 * len(shown))
    x = np.linspace(1.5 * span[0] - span[1] / 2, 1.5 * span[1] - span[0] / 2, 2 if target else 161)
    predicted = partial(land.predict, x)

    if target is None:
        up = Axis(f"probability of {data.classes[1]}", (-0.06, 1.06), percent=True)
        drawn = marks.class_points(shown, shown[:, 1], data.classes, size=size, opacity=0.7)
    else:
        # The line b = w = 0 is where descent starts, so it is in view unless that hides the data.
        y = land.sample.y
        with_zero = np.append(y, 0) if np.abs(y).min() < np.ptp(y) else y
        up = Axis(data.axis_name(target), data.span(target, with_zero))
        drawn = [Mark("points", shown[:, 0], shown[:, 1], "training", "training", size=size)]
    if land.has_minimum:
        drawn.append(Mark("line", x, predicted(land.best), "good", BEST, dash="dash", pin=False))
    drawn += [*more, Mark("line", x, predicted(weights), "ink", "model", width=3)]
    title = "The line b + w·x" if target else "The curve sigmoid(b + w·x)"
    if problem.standardise:  # b and w are not the intercept and slope on this chart's axis
        title += ", with x standardised"
    across = marks.variable_axis(data, problem.input, span)
    return Chart(title, across, up, drawn, subject=data.title, omitted=land.available - len(shown))


def contour_marks(rings: Floats) -> list[Mark]:
    """For rings of shape (levels, points, 2). Their tints add up, so lower ground has a stronger one."""
    x, y = (np.pad(rings[..., i], [(0, 0), (0, 1)], constant_values=np.nan).ravel() for i in (0, 1))
    name = "equal risk"
    tints = [Mark("area", r[:, 0], r[:, 1], "muted", opacity=0.045, layers=(name,)) for r in rings]
    return [*tints, Mark("line", x, y, "muted", name, width=1, opacity=0.8)]


def in_reach(land: Landscape, weights: Floats) -> tuple[Floats, Floats]:
    """b and w for drawing: a point far outside the map is pulled nearer, in the same direction."""
    away = weights - land.best
    times = np.abs(away / land.reach).max(axis=-1, keepdims=True)
    b, w = np.moveaxis(land.best + away / np.maximum(1, times / _OFF_THE_CHART), -1, 0)
    return b, w


def path_marks(land: Landscape, weights: Floats, colour: str, name: str, **look: Any) -> list[Mark]:
    """A line with a dot for each step."""
    b, w = in_reach(land, weights)
    line = Mark("line", b, w, colour, name, **look)
    # Small thick rings. A filled point has a pale edge, which would hide the line where steps are short.
    dots = replace(line, kind="points", name="", layers=(name,), ring=True, size=3, width=3)
    return [line, replace(dots, pin=False)]


def contour_chart(
    problem: Problem, land: Landscape, rings: Floats, drawn: Sequence[Mark], title: str
) -> Chart:
    star = (
        [marks.dot(land.best[0], land.best[1], "good", BEST, **marks.BEST)]
        if land.has_minimum
        else []
    )
    return Chart(
        title,
        Axis("intercept b", land.ranges[0]),
        Axis("weight w", land.ranges[1]),
        [*contour_marks(rings), *drawn, *star],
        equal=bool(land.reach[0] == land.reach[1]),
        subject=f"{problem.data.title} {problem.input} {problem.target} {problem.standardise}",
    )


def start_mark(start: Floats) -> Mark:
    return marks.dot(start[0], start[1], "ink", "start", ring=True, size=18, width=2.5)


def risk_axis(problem: Problem, land: Landscape, first: float, room: float = 1.5) -> Axis:
    """From the least risk to `room` times the `first`. It ignores the run, so it holds still."""
    first = max(first, 2 * land.least) or 1.0
    lowest = max(land.least, first / (1e4 if land.has_minimum else 300))
    span = (lowest * (lowest / first) ** 0.06, room * first)
    as_share = problem.target is not None and marks.is_share(problem.loss)
    return Axis("training risk (log scale)", span, log=True, percent=as_share)


def least_mark(land: Landscape) -> list[Mark]:
    rule = marks.horizontal(land.least, "good", BEST, dash="dash", pin=False)
    return [rule] if land.has_minimum else []


def risk_text(problem: Problem, risk: float) -> str:
    is_percentage = problem.target is not None and risk < 100
    return marks.risk_text(problem.loss, risk) if is_percentage else marks.number(risk)


def facts(problem: Problem, land: Landscape) -> dict[str, Any]:
    notes = marks.left_out(len(problem.data), land.available, land.available)
    if len(land.sample) < land.available:
        notes.append(
            f"To be quick, this uses a random {len(land.sample):,} of the {land.available:,} rows."
        )
    if len(land.sample) > PLOTTED:
        notes.append(f"A random {PLOTTED} examples are drawn.")
    return {
        "n": len(land.sample),
        "least_risk": land.least,
        "limit": land.limit,
        "elongation": land.elongation,
        "loss": loss_name(problem),
        "notes": tuple(notes),
    }
