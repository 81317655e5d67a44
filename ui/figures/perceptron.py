"""The perceptron's updates: the line, the step's arithmetic, and two losses over time."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.lessons.perceptron import FINEST_MARGIN, Margin, Problem, Run, extended, predict
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Sheet, Slider, marks

PLOTTED = 300


def updates(
    problem: Problem,
    X: Floats,
    run: Run,
    margin: Margin | None,
    rate: float,
    bound_holds: bool,
) -> Sheet:
    """`X` holds the problem's points, wherever they have been dragged."""
    y = problem.sample.y
    steps, last = np.arange(run.updates + 1), max(run.updates, 1)
    time = Axis("updates", (-0.03 * last, 1.03 * last))

    def over_time(title: str, name: str, values: Array, *more: Mark) -> Chart:
        line = marks.risk_line(
            "training", steps, values, dash="solid", width=1.5 if last < 200 else 0.7
        )
        return Chart(
            title,
            time,
            Axis(name, marks.from_zero(values)),
            [replace(line, name="", series=name), *more, *marks.cursor(steps, training=values)],
        )

    fewest = run.errors[run.best_so_far]
    pocket = [] if margin else [Mark("line", steps, fewest, "good", "best so far", dash="dash")]
    return Sheet(
        {
            "plane": _plane(problem, X, run, margin),
            "formula": Card("This update", notes=_formulas(X, y, run, rate)),
            "shape": _shapes(),
            "errors": over_time("Mistakes on the training set", "mistakes", run.errors, *pocket),
            "descent": over_time("The perceptron loss", "mean loss", run.risks),
        },
        ["plane formula shape", "plane errors descent"],
        Slider("step", "update", range(run.updates + 1), 2, seconds=15),
        _sentences(run, margin, len(y), bound_holds),
        {
            "step": steps,
            "errors": run.errors,
            "updates": run.updates,
            "converged": run.converged,
            "separable": margin is not None,
            "bound": margin.bound if margin and bound_holds else None,
            "n": len(y),
            "fewest": run.errors.min(),
            "novikoff": _novikoff(margin, bound_holds),
            "notes": tuple(marks.left_out(_rows_of_both_classes(problem), len(y), PLOTTED)),
        },
        columns=(1.9, 1.1, 1),
    )


def _rows_of_both_classes(problem: Problem) -> int:
    data = problem.data
    codes = [data.classes.index(name) for name in problem.classes]
    return int(np.isin(np.asarray(data.codes), codes).sum())


def _axis(problem: Problem, axis: int) -> Axis:
    data, name, span = problem.data, problem.pair[axis], problem.grid.ranges[axis]
    if not problem.standardise:
        return marks.variable_axis(data, name, span)
    levels = data.levels.get(name, ())
    places = problem.scaling(np.arange(len(levels))[:, None] * np.ones(2))[:, axis].tolist()
    return Axis(f"{name}, standardised", span, ticks=dict(zip(places, levels, strict=True)) or None)


def _plane(problem: Problem, X: Floats, run: Run, margin: Margin | None) -> Chart:
    grid, y = problem.grid, problem.sample.y
    centre, size = np.mean(grid.ranges, axis=1), float(np.ptp(grid.ranges, axis=1).max())
    xs, ys = marks.half_plane(run.weights, centre, 3 * size)
    shown, labels = X[:PLOTTED], y[:PLOTTED]
    classes = [f"{problem.classes[0]} (−1)", f"{problem.classes[1]} (+1)"]
    drawn = marks.class_points(shown, labels > 0, classes, size=marks.marker_size(2 * len(shown)))
    if margin and margin.is_measured:
        sides = margin.weights + np.outer([1, -1], [margin.width, 0, 0])
        edge_x, edge_y = (along[:, :2] for along in marks.half_plane(sides, centre, 3 * size))
        x_around, y_around = (np.append(edge[0], edge[1, ::-1]) for edge in (edge_x, edge_y))
        drawn.insert(0, Mark("area", x_around, y_around, "good", "best margin", opacity=0.3))
    else:
        best = run.best_so_far
        ends = xs[best, :2], ys[best, :2]
        drawn.append(Mark("line", *ends, "good", "best so far", dash="dash", width=3.5))
    wrong: dict[str, Any] = {
        "ring": True,
        "size": 14,
        "width": 1,
        "show": predict(run.weights, shown) != labels,
    }
    everywhere = np.isnan(xs[:, :1]) & (run.weights[:, :1] >= 0)  # no direction, so no line
    drawn += [
        Mark("area", xs, ys, "class1", "predicts +1", opacity=0.13),
        Mark(
            "area",
            np.repeat(marks.EDGES, 2),
            np.roll(np.repeat(marks.EDGES, 2), 1),
            "class1",
            opacity=0.13,
            show=everywhere,
            layers=("predicts +1",),
        ),
        Mark("line", xs[:, :2], ys[:, :2], width=2.5, series="the line", layers=("line",)),
        Mark("points", shown[:, 0], shown[:, 1], "bad", "mistake", **wrong),
        _arrow(
            np.column_stack([xs[:, :2].mean(axis=1), ys[:, :2].mean(axis=1)]),
            run.weights[:, 1:],
            size,
        ),
    ]
    if (run.culprits >= 0).any():
        culprits = np.vstack([[np.nan, np.nan], X[run.culprits]])
        drawn.append(
            marks.dot(
                culprits[:, 0],
                culprits[:, 1],
                "ink",
                "caused this update",
                ring=True,
                size=22,
                width=3,
            )
        )
    return Chart(
        "The decision boundary",
        _axis(problem, 0),
        _axis(problem, 1),
        drawn,
        pointer="Drag a point to move it.",
        hint="Drag a point.",
        omitted=len(X) - len(shown),
        equal=bool(np.ptp(grid.ranges, axis=1).min() > size / 5),
    )


def _arrow(feet: Floats, weights: Floats, size: float) -> Mark:
    """From the line, in proportion to (β₁, β₂): the longest of the run spans 30% of the chart."""
    shaft = weights * 0.3 * size / (np.linalg.norm(weights, axis=1).max() or 1)
    length = np.linalg.norm(shaft, axis=1, keepdims=True)
    back = -0.025 * size * shaft / np.where(length == 0, 1, length)
    tip, barb = feet + shaft, 0.5 * back[:, ::-1] * [-1, 1]
    path = np.stack([feet, tip, tip + back + barb, tip, tip + back - barb], axis=-1)
    return Mark("line", path[:, 0], path[:, 1], "test", "weights", width=2.5)


def _shapes() -> Chart:
    return Chart(
        "Two losses of one example",
        Axis("y · score", (-2, 2)),
        Axis("loss", (-0.1, 2.1)),
        [
            Mark("line", [-2, 0, 0, 2], [1, 1, 0, 0], "muted", "0-1 loss", dash="dash"),
            Mark("line", [-2, 0, 2], [2, 0, 0], "model", "perceptron loss"),
        ],
    )


def _vector(values: list[float]) -> str:
    return f"({', '.join(map(marks.number, values))})"


def _formulas(X: Floats, y: Array, run: Run, rate: float) -> list[str]:
    weights, inputs = [_vector(row) for row in run.weights.tolist()], extended(X)
    lines = [
        f"The starting weights are\nβ = (β₀, β₁, β₂) = {weights[0]}.\n"
        "The model predicts +1 where β₀ + β₁x₁ + β₂x₂ ≥ 0."
    ]
    for t, row in enumerate(run.culprits.tolist()):
        if row < 0:
            total = _vector(((run.weights[t + 1] - run.weights[t]) / rate).tolist())
            cause, rule, step = (
                f"The sum is over {marks.count(run.errors[t], 'mistake')}.",
                "η Σ (y − ŷ) x",
                total,
            )
        else:
            truth, guess = ("+1", "−1") if y[row] > 0 else ("−1", "+1")
            cause, rule = (
                f"The class is y = {truth},\nbut the prediction was ŷ = {guess}.",
                "η (y − ŷ) x",
            )
            step = f"({truth[0]}2) · {_vector(inputs[row].tolist())}"
        lines.append(
            f"{cause}\nβ ← β + {rule}\n= {weights[t]}\n\u2003+ {rate:g} · {step}\n= {weights[t + 1]}"
        )
    return lines


def _novikoff(margin: Margin | None, bound_holds: bool) -> str:
    if margin is None:
        return "No line separates these classes, so there is no margin and no bound."
    if not margin.is_measured:
        return f"The best margin is too small to measure: under 1/{1 / FINEST_MARGIN:,.0f} of the radius."
    width = f"The best margin is γ = {marks.number(margin.width)}"
    if not bound_holds:
        return f"{width}, but the bound holds only for online updates that start from zero."
    radius, bound = marks.number(margin.radius), marks.number(margin.bound)
    return f"{width} and the radius is ρ = {radius}, so the bound is {bound} updates."


def _sentences(run: Run, margin: Margin | None, n: int, bound_holds: bool) -> list[tuple[str, str]]:
    best, sentences = run.best_so_far, []
    bound = ""
    if margin and margin.is_measured and bound_holds:
        bound = f" Novikoff's bound is {marks.number(margin.bound)} updates."
    for t, errors in enumerate(run.errors.tolist()):
        state = (
            f"After {marks.count(t, 'update')}, it makes {marks.count(errors, 'mistake')} "
            f"on {n:,} points."
        )
        if margin is None:
            lead = "Not separable: the perceptron will never finish."
            more = f"The best line so far, from update {best[t]:,}, makes {run.errors[best[t]]:,}."
        elif errors == 0:
            lead, more = "Done.", "The line separates the classes."
        elif run.converged:
            lead, more = "Still learning.", f"It needs {marks.count(run.updates, 'update')} in all."
        else:
            lead = "Separable, but not finished yet."
            more = f"We stop it after {run.updates:,} updates, but it would finish later."
        sentences.append((lead, f"{state} {more}{bound}"))
    return sentences
