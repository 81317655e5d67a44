"""The margin and its support vectors, and what C trades: width against violations."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Bools, Floats
from learnlab.core.learners.svm_path import STOPPED
from learnlab.core.lessons.margins import COSTS, UNSEEN, Lines, hinge
from learnlab.core.lessons.perceptron import Problem, extended
from learnlab.ui.figures.svm import plane
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks

_COST_AXIS = Axis("C (log scale)", (0.8 * COSTS[0], 1.25 * COSTS[-1]), log=True)
_WIDEST = 12  # a wider margin covers every example, and leaves its chart


def sheet(problem: Problem, X: Floats, lines: Lines, before: Lines | None) -> Sheet:
    """`X` holds the points wherever they have been dragged, and `before` the SVMs without that."""
    change = (lines.weights - (before or lines).weights) @ extended(problem.points).T
    has_moved = np.abs(change).max(axis=1) > UNSEEN
    counts = {
        "support vectors": lines.is_support.sum(axis=1),
        "violations": lines.violates.sum(axis=1),
        "mistakes": lines.is_wrong.sum(axis=1),
    }
    sentences = [
        _sentence(lines, step, has_moved[step] if before else None) for step in range(len(COSTS))
    ]
    return Sheet(
        {
            "plane": _plane(problem, X, lines, before, has_moved),
            "width": _width(lines),
            "counts": _counts(counts),
        },
        ["plane width", "plane counts"],
        Slider("C", "C", COSTS, 1, [f"{C:g}" for C in COSTS], seconds=8),
        sentences,
        {name.replace(" ", "_"): values for name, values in counts.items()}
        | {
            "C": np.array(COSTS),
            "n": len(X),
            "width": [width if width < np.inf else None for width in lines.widths.tolist()],
            "total_hinge": hinge(lines.margins).sum(axis=1),
            "line_moved": has_moved,
        },
        columns=(1.7, 1),
    )


def _plane(
    problem: Problem, X: Floats, lines: Lines, before: Lines | None, has_moved: Bools
) -> Chart:
    (x_low, y_low), (x_high, y_high) = (plane.ends(lines.weights, score) for score in (-1, 1))
    band = np.hstack([x_low, x_high[:, ::-1]]), np.hstack([y_low, y_high[:, ::-1]])
    # From each violation to the edge of the margin on its own side, where its hinge loss would be 0.
    w, short = lines.weights[:, None, 1:], np.where(lines.violates, hinge(lines.margins), np.nan)
    lengths = np.where(w.any(axis=2), (w**2).sum(axis=2), np.nan)
    edge = X + (problem.sample.y * short / lengths)[..., None] * w
    whiskers = (marks.joined(X[:, axis], edge[..., axis]) for axis in (0, 1))
    ring: dict[str, Any] = {"ring": True, "size": plane.size(problem) + 9, "width": 1.8}
    drawn = [
        Mark("area", *band, "good", "margin", opacity=0.16),
        Mark("line", *band, "good", width=1.5, layers=("margin",)),
        Mark("line", next(whiskers), next(whiskers), "bad", "violation", width=1.5, pin=False),
        plane.line(lines.weights, "ink", "boundary", width=3),
        *plane.examples(problem, X),
        Mark("points", X[:, 0], X[:, 1], "ink", "support vector", show=lines.is_support, **ring),
    ]
    if before:
        # It has no legend entry, which would make the chart jump in the middle of a drag.
        old = plane.line(before.weights, "muted", "", dash="dash", show=has_moved[:, None])
        drawn.insert(0, replace(old, layers=("boundary",), series="boundary before the drag"))
    chart = plane.chart(problem, "The margin", drawn)
    return replace(chart, pointer="Drag a point to move it.", hint="Drag a point.")


def _width(lines: Lines) -> Chart:
    widths = np.minimum(lines.widths, plane.FAR)
    drawn = [
        Mark("line", COSTS, widths, "good", series="width", width=2.5),
        *marks.cursor(COSTS),
        marks.dot(COSTS, widths, "good", size=10),
    ]
    up = Axis("width 2/‖w‖", marks.from_zero(np.minimum(widths, _WIDEST)))
    return Chart("Width of the margin", _COST_AXIS, up, drawn)


def _counts(counts: dict[str, Any]) -> Chart:
    drawn, looks = marks.cursor(COSTS), (("ink", "dot"), ("bad", "solid"), ("training", "dash"))
    for (name, values), (colour, dash) in zip(counts.items(), looks, strict=True):
        look: dict[str, Any] = {"dash": dash}
        drawn.append(Mark("line", COSTS, values, colour, name, **look))
        drawn.append(marks.dot(COSTS, values, colour, size=10, layers=(name,)))
    up = Axis("examples", marks.from_zero(*counts.values()))
    return Chart("Violations of the margin", _COST_AXIS, up, drawn)


def _sentence(lines: Lines, step: int, has_moved: bool | None) -> tuple[str, str]:
    n, violations = lines.margins.shape[1], lines.violates[step].sum()
    said = [
        f"With C = {COSTS[step]:g}, the margin is {marks.number(lines.widths[step])} wide."
        if lines.widths[step] < np.inf
        else f"With C = {COSTS[step]:g}, the weights are 0, so every example gets the same score.",
        f"Of the {n:,} examples, {lines.is_support[step].sum():,} are support vectors.",
    ]
    if violations:
        mistakes = marks.count(lines.is_wrong[step].sum(), "mistake")
        said.append(f"The SVM accepts {marks.count(violations, 'violation')} and makes {mistakes}.")
    else:
        said.append("No example is inside the margin.")
    if not lines.converged[step]:
        return "Not converged.", f"{STOPPED} Lower C."
    if has_moved is None:
        return "A soft margin." if violations else "A hard margin.", " ".join(said)
    return "The boundary moved." if has_moved else "The boundary did not move.", " ".join(said)
