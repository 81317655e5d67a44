"""The first steps of gradient descent at every learning rate, and the limit 2/L."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.lessons.landscape import CLOSE, Landscape, Problem, Run
from learnlab.ui.figures.descent import charts, steps
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks

STEPS = 20


def sheet(problem: Problem, land: Landscape, rings: Floats, run: Run, slider: Slider) -> Sheet:
    """`run` has a column for each value of the `slider`."""
    rates, ends = np.array(slider.values), run.risks[-1]
    path = [
        *charts.path_marks(land, run.weights.swapaxes(0, 1), "model", "path"),
        charts.start_mark(run.weights[0, 0]),
        marks.dot(*charts.in_reach(land, run.weights[-1]), "ink", "model", size=12),
    ]
    contours = charts.contour_chart(problem, land, rings, path, f"The first {STEPS} steps")
    line = charts.line_chart(problem, land, run.weights[-1])
    said = [_sentence(problem, land, run, rate, place) for place, rate in enumerate(slider.values)]
    return Sheet(
        {
            "contours": steps.draggable(contours),
            "risk": _risk_chart(problem, land, rates, run),
            "line": replace(line, title=f"The model after {STEPS} steps"),
        },
        ["contours risk", "contours line"],
        slider,
        said,
        charts.facts(problem, land)
        | {
            "eta": rates,
            "training_risk": ends,
            "starting_risk": float(run.risks[0, 0]),
            "verdict": [lead for lead, _ in said],
            "best_eta": float(rates[ends.argmin()]),
        },
    )


def _risk_chart(problem: Problem, land: Landscape, rates: Floats, run: Run) -> Chart:
    ends, first, top = run.risks[-1], run.risks[0, 0], 1.03 * rates[-1]
    drawn = [
        *charts.least_mark(land),
        marks.horizontal(first, "muted", "at the start", dash="dot", pin=False),
        marks.risk_line("training", rates, ends, dash="solid"),
        *marks.cursor(rates, training=ends),
    ]
    if land.limit:
        beyond = marks.outlines([[land.limit, np.inf, *marks.EDGES]])
        name = f"limit 2/L = {marks.number(land.limit)}"
        drawn += [
            Mark("area", *beyond, "bad", opacity=0.1, layers=(name, "limit")),
            marks.vertical(land.limit, "bad", name, layers=("limit",), pin=False),
        ]
    return Chart(
        f"Risk after {STEPS} steps ({charts.loss_name(problem)})",
        Axis("learning rate η", (0, top)),
        charts.risk_axis(problem, land, first, room=10),
        drawn,
    )


def _sentence(
    problem: Problem, land: Landscape, run: Run, rate: float, place: int
) -> tuple[str, str]:
    first, last = (charts.risk_text(problem, run.risks[step, place]) for step in (0, -1))
    state = f"With η = {marks.number(rate)}, the risk goes from {first} to {last} in {STEPS} steps."
    if run.stopped[-1, place]:
        state = f"With η = {marks.number(rate)}, the weights grow so large that we stop."
    moves = np.diff(run.weights[:, place], axis=0)
    if not land.is_quadratic or land.limit is None:
        return _observed(run, place, moves), f"{state} {_other_limit(land)}"
    limit, share = marks.number(land.limit), round(rate / land.limit, 9)
    if np.abs(moves / land.reach).max() < 1e-12:
        return "At the minimum.", f"{state} The gradient is 0, so nothing moves."
    if share > 1:
        return "It diverges.", f"{state} Above {limit}, each step jumps further across the valley."
    if share == 1:
        return "At the limit.", f"{state} The path jumps across the valley for ever."
    if share > 0.5:
        return (
            "It zigzags.",
            f"{state} Steps cross the valley, but below {limit} it still converges.",
        )
    if run.converged[-1, place]:
        return "It converges.", f"{state} That is within {CLOSE:.0%} of the least risk."
    return "Steady, but not there yet.", f"{state} No step crosses the valley."


def _observed(run: Run, place: int, moves: Floats) -> str:
    """Without a quadratic risk, only the run itself says what happens."""
    if run.stopped[-1, place] or run.risks[-1, place] > run.risks[0, place]:
        return "Worse than the start."
    if run.converged[-3:, place].all():
        return "Close to the minimum."
    turns = (moves[1:] * moves[:-1]).sum(axis=1) < 0
    return "It zigzags." if turns.sum() >= 3 else "Not there yet."


def _other_limit(land: Landscape) -> str:
    if land.limit:
        return f"Above {marks.number(land.limit)}, the path cannot settle at the minimum."
    if not land.has_minimum:
        return "The classes do not overlap, so the risk has no minimum."
    return "This loss has a corner, so there is no limit 2/L."
