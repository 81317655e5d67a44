"""One run of gradient descent, step by step: the line, the path, the risk and the arithmetic."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.lessons.landscape import CLOSE, Landscape, Method, Problem, Run
from learnlab.ui.figures.descent import charts
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Sheet, Slider, Table, marks, ragged

_THIN = 10  # contours that are so many times longer than wide make descent slow


def slider(steps: int, default: int) -> Slider:
    return Slider("step", "step", range(steps + 1), default, seconds=15)


def draggable(chart: Chart) -> Chart:
    return replace(chart, pointer="Click or drag to move the start.", hint="Drag the start.")


def risk_chart(problem: Problem, land: Landscape, run: Run, drawn: list[Mark], title: str) -> Chart:
    last = len(run.risks) - 1
    return Chart(
        title,
        Axis("step", (-0.03 * last, 1.03 * last)),
        charts.risk_axis(problem, land, run.risks[0]),
        [*charts.least_mark(land), *drawn],
    )


def sheet(problem: Problem, land: Landscape, rings: Floats, method: Method, run: Run) -> Sheet:
    steps = np.arange(len(run.risks))
    path = [
        *charts.path_marks(land, run.weights, "model", "path", upto=steps + 1),
        charts.start_mark(run.weights[0]),
        marks.dot(*charts.in_reach(land, run.weights), "ink", "model", size=12),
    ]
    batch = []
    if run.batches:
        x, y = (ragged([along[rows] for rows in run.batches]) for along in charts.places(land).T)
        batch = [Mark("points", x, y, "rival", "next batch", ring=True, size=15, pin=False)]
    curve = [
        marks.risk_line("training", steps, run.risks, dash="solid"),
        *marks.cursor(steps, training=run.risks),
    ]
    title = f"Risk against the step ({charts.loss_name(problem)})"
    return Sheet(
        {
            "line": charts.line_chart(problem, land, run.weights, batch),
            "contours": draggable(
                charts.contour_chart(problem, land, rings, path, "Risk contours")
            ),
            "risk": risk_chart(problem, land, run, curve, title),
            "update": _update(land, method, run),
        },
        ["line contours", "risk contours", "risk update"],
        slider(len(steps) - 1, 10),
        [_sentence(problem, land, method, run, step) for step in steps.tolist()],
        charts.facts(problem, land)
        | {
            "step": steps,
            "eta": float(run.rates[0]),
            "b": run.weights[:, 0],
            "w": run.weights[:, 1],
            "training_risk": run.risks,
            "converged": run.converged,
            "steps_needed": run.steps_needed,
            "rises": int((np.diff(run.risks) > 1e-9 * run.risks[1:]).sum()),
            "late_excess": float(run.risks[-30:].mean() - land.least),
        },
        rows=(1.6, 0.6, 0.8),
    )


def _update(land: Landscape, method: Method, run: Run) -> Card:
    """The arithmetic of the step that comes next."""
    if run.batches:
        gradients = np.array(list(map(land.risk.gradient, run.weights, run.batches)))
    else:
        gradients = land.risk.gradient(run.weights)
    last_steps = np.diff(run.weights, axis=0, prepend=run.weights[:1])
    steps = method.momentum * last_steps - run.rates[:, None] * gradients
    values = np.stack([run.weights, gradients, steps, run.weights + steps], axis=-1)
    cells = [[list(map(marks.number, row)) for row in step] for step in values.tolist()]
    table = Table(["now", "gradient", "step", "next"], ["b", "w"], cells, even=True, values=values)
    rule = f"{method.momentum:g} · last step − η · gradient" if method.momentum else "−η · gradient"
    return Card(f"Step = {rule}", [table])


def _sentence(
    problem: Problem, land: Landscape, method: Method, run: Run, step: int
) -> tuple[str, str]:
    risk, limit = run.risks[step], land.limit and land.limit * (1 + method.momentum)
    if run.stopped[step]:
        return "Diverged.", "The weights grew so large that we stopped. Lower the learning rate."
    state = (
        f"After {marks.count(step, 'step')}, training risk is {charts.risk_text(problem, risk)}."
    )
    if land.has_minimum:
        state += f" The least possible is {charts.risk_text(problem, land.least)}."
    rose = step > 0 and risk > run.risks[step - 1] * (1 + 1e-9)
    is_full = run.batches is None or len(run.batches[0]) == len(land.sample)
    if limit and is_full and not method.shrinks and run.rates[0] > limit * (1 + 1e-9):
        outlook = f"η is above the limit {marks.number(limit)}, so the path cannot settle."
        if land.is_quadratic and rose and risk > run.risks[0]:
            return "Diverging.", f"{state} {outlook}"
    else:
        outlook = _outlook(problem, land, run, is_full)
    return _lead(run, step, rose), f"{state} {outlook}"


def _lead(run: Run, step: int, rose: bool) -> str:
    if step == 0:
        return "The start."
    if run.steps_needed is not None and step >= run.steps_needed:
        return "Converged."
    if rose:
        return "The risk went up."
    moves = np.diff(run.weights[max(0, step - 2) : step + 1], axis=0)
    if len(moves) == 2 and moves[0] @ moves[1] < 0:
        return "Zigzagging."
    return "Going downhill." if run.risks[step] < run.risks[step - 1] else "No progress."


def _outlook(problem: Problem, land: Landscape, run: Run, is_full: bool) -> str:
    if not land.has_minimum:
        return (
            "The classes do not overlap, so larger weights always do better. There is no minimum."
        )
    if run.steps_needed is not None:
        return f"From step {run.steps_needed} on, the risk stays within {CLOSE:.0%} of that."
    if run.stopped[-1]:
        return "Later in this run, the path diverges."
    if not is_full:
        return "Each batch has its own gradient, so the path jitters."
    if not problem.standardise and land.elongation > _THIN:
        return "The valley is very thin, so descent is slow. Try standardising the input."
    return f"It has not converged by step {len(run.risks) - 1}."
