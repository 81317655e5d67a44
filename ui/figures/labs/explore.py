"""A data set at a glance: two variables, and a ranking of all of them."""

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Dataset, Sample
from learnlab.core.evaluation.experiment import PLOTTED
from learnlab.ui.sheet import Card, Chart, Mark, Sheet, Table, marks

_LISTED = 40


def overview(data: Dataset, x: str, y: str, sample: Sample, shares: Floats) -> Sheet:
    """`sample` is shuffled, and holds x and y; without classes, y is the target."""
    shown = sample.take(slice(2 * PLOTTED))
    size, xy = marks.marker_size(len(shown)), marks.scattered(shown)
    if data.classes:
        points = marks.class_points(xy, shown.y, data.classes, size=size)
    else:
        xy = np.column_stack([xy, shown.y])
        points = [Mark("points", xy[:, 0], xy[:, 1], "training", "examples", size=size)]
    across, up = (
        marks.variable_axis(data, name, data.span(name, xy[:, i])) for i, name in enumerate((x, y))
    )
    chart = Chart(data.title, across, up, points, omitted=len(sample) - len(shown))
    return Sheet(
        {"points": chart, "variables": _ranking(data, None if data.classes else y, shares)},
        ["points variables"],
        None,
        [(_contents(data), data.story)],
        {"notes": tuple(marks.left_out(len(data), len(sample), len(shown)))},
        columns=(1.25, 1),
    )


def _contents(data: Dataset) -> str:
    kinds = {"numeric": data.numeric, "text": data.levels, "date": data.dates}
    parts = [marks.count(len(names), f"{kind} variable") for kind, names in kinds.items() if names]
    return f"{marks.count(len(data), 'row')}, with {marks.listed(parts)}."


def _ranking(data: Dataset, target: str | None, shares: Floats) -> Card:
    inputs = [i for i in np.argsort(-shares, kind="stable") if data.columns[i] != target]
    ranked = inputs[:_LISTED]
    names, ends, numbers = zip(*(_described(data, i) for i in ranked), strict=True)
    table = Table(
        ["least", "greatest", "share"],
        names,
        [[[*pair, f"{shares[i]:.0%}"] for pair, i in zip(ends, ranked, strict=True)]],
        corner="variable",
        tint=[[[0, 0, shares[i]] for i in ranked]],
        values=np.column_stack([numbers, shares[ranked]])[None],
    )
    meaning = (
        "The share says how much of the target's variance a straight line on this variable "
        "explains. A text variable gets one mean for each value in place of a line."
        if target
        else "The share says how much of a variable's variance lies between the class means."
    )
    said = [meaning, "A variable with 0% can still help a model."]
    if len(ranked) < len(inputs):
        said.append(f"These are the top {len(ranked)} of {len(inputs):,}.")
    if data.source:
        said.append(f"Source: {data.source}. Licence: {data.licence}.")
    return Card("Variables, the highest share first", [table], [" ".join(said)])


def _described(data: Dataset, column: int) -> tuple[str, list[str], list[float]]:
    """A variable's name, and its least and greatest value as text and, if they are, as numbers."""
    name, values = data.columns[column], data.values[:, column]
    values, no_numbers = values[~np.isnan(values)], [np.nan, np.nan]
    if name in data.levels:  # its values have no order
        return (
            f"{name} (text, {marks.count(len(np.unique(values)), 'value')})",
            ["–"] * 2,
            no_numbers,
        )
    if not len(values):
        return f"{name} (all blank)", ["–"] * 2, no_numbers
    ends = [values.min(), values.max()]
    if name in data.dates:
        return name, [str(np.datetime64(int(end // 1), "D")) for end in ends], no_numbers
    return data.axis_name(name), [marks.number(end, 4) for end in ends], ends
