"""The plane of two inputs, with equal scales, on which the linear SVM's views draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data.grid import padded_range
from learnlab.core.lessons.perceptron import Problem
from learnlab.ui.sheet import Axis, Chart, Mark, marks

FAR = 100  # much larger than any chart of standardised inputs


def ranges(problem: Problem, more: Floats | None = None) -> list[tuple[float, float]]:
    """With room around the examples, and around any `more` points."""
    points = problem.points if more is None else np.vstack([problem.points, more])
    return [padded_range(column, 0.12) for column in points.T]


def axis(problem: Problem, place: int, span: tuple[float, float]) -> Axis:
    name = problem.pair[place]
    ticks = {
        float(problem.scaling(np.full(2, code))[place]): level
        for code, level in enumerate(problem.data.levels.get(name, ()))
    }
    return Axis(f"{name}, standardised" if problem.standardise else name, span, ticks=ticks or None)


def size(problem: Problem) -> float:
    return 11 if len(problem.points) <= 60 else 8


def examples(problem: Problem, X: Floats) -> list[Mark]:
    return marks.class_points(X, problem.sample.y > 0, problem.classes, size=size(problem))


def ends(weights: Floats, score: float = 0) -> tuple[Floats, Floats]:
    """The x and y of two far points on the line where b + w·x is `score`."""
    x, y = marks.half_plane(weights - [score, 0, 0], np.zeros(2), FAR)
    return x[..., :2], y[..., :2]


def line(weights: Floats, colour: str, name: str, **look: Any) -> Mark:
    return Mark("line", *ends(weights), colour, name, **look)


def chart(problem: Problem, title: str, drawn: Sequence[Mark], more: Floats | None = None) -> Chart:
    x, y = (axis(problem, place, span) for place, span in enumerate(ranges(problem, more)))
    return Chart(title, x, y, drawn, equal=True, subject=problem.data.title)
