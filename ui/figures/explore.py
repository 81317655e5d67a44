"""A data set at a glance: two variables, and a ranking of all of them."""

import numpy as np

from core.arrays import Floats
from core.data import Dataset, Sample
from core.lab import PLOTTED

from . import marks
from .sheet import Axis, Card, Chart, Mark, Sheet, Table

_LISTED = 40


def overview(data: Dataset, x: str, y: str, sample: Sample, shares: Floats) -> Sheet:
    """`sample` is shuffled, and holds x and y; without classes, y is the target."""
    shown = sample.take(slice(2 * PLOTTED))
    size = marks.marker_size(len(shown))
    if data.classes:
        xy, measure = shown.X, "between classes"
        points = marks.class_points(xy, shown.y, data.classes, size=size)
    else:
        xy, measure = np.column_stack([shown.X, shown.y]), "of target explained"
        points = [Mark("points", xy[:, 0], xy[:, 1], "training", "examples", size=size)]
    across, up = (
        Axis(data.axis_name(name), data.span(name, xy[:, i])) for i, name in enumerate((x, y))
    )
    ranked = [i for i in np.argsort(-shares, kind="stable") if data.classes or data.columns[i] != y]
    ranked = ranked[:_LISTED]
    cells = [
        [
            *(marks.number(end(data.values[:, i]), 4) for end in (np.nanmin, np.nanmax)),
            f"{shares[i]:.0%}",
        ]
        for i in ranked
    ]
    table = Table(
        ["least", "greatest", f"variance {measure}"],
        [data.axis_name(data.columns[i]) for i in ranked],
        [cells],
        corner="variable",
        tint=[[[0, 0, shares[i]] for i in ranked]],
    )
    credit = [f"Source: {data.source}. Licence: {data.licence}."] if data.source else []
    size_text = (
        f"{marks.count(len(data), 'row')}, {marks.count(len(data.columns), 'numeric column')}."
    )
    return Sheet(
        {
            "points": Chart(data.title, across, up, points),
            "variables": Card("Variables, the most telling first", [table], credit),
        },
        ["points variables"],
        None,
        [(size_text, data.story)],
        {"notes": tuple(marks.left_out(len(data), len(sample), len(shown)))},
        columns=(1.25, 1),
    )
