"""Ridge and the lasso: the shape that touches the contours, every weight's path, and the risks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data.grid import padded_range
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.lessons.penalties import Plane
from learnlab.ui.figures import verdict
from learnlab.ui.figures.descent import charts
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, marks, style

_NAMED = 10  # inputs that get a colour of their own
_TRAIL = "path of the fit"


def sheet(
    pair: Sequence[str],
    plane: Plane,
    experiment: Experiment,
    result: Evaluation,
    names: Sequence[str],
    weights: Floats,
    lasso: bool,
) -> Sheet:
    """The `plane` belongs to a model of one `pair` of inputs, and the rest to a model of all."""
    risk = shared.risk_chart(experiment, result, None, True, None)
    zeros = (weights == 0).sum(axis=1)
    sentences = []
    for step, penalty in enumerate(experiment.values):
        risks = result.training.risk[step], result.validation.risk[step]
        said = [
            result.warnings[step],
            verdict.both_risks(f"penalty {marks.number(penalty)}", *risks, experiment.loss),
            _touch(pair, plane.weights[step], lasso),
        ]
        lead = f"The model uses {len(names) - zeros[step]:,} of {marks.count(len(names), 'input')}."
        sentences.append((lead, " ".join(filter(None, said))))
    return Sheet(
        {
            "plane": _plane(pair, plane, lasso, experiment.data.title),
            "paths": _paths(np.array(experiment.values), names, weights, risk.x),
            "risk": replace(risk, title=f"All inputs: risk ({marks.loss_name(experiment.loss)})"),
        },
        ["plane paths", "plane risk"],
        replace(shared.slider(experiment), labels=list(map(marks.number, experiment.values))),
        sentences,
        shared.facts(experiment, result, None, None)
        | {
            "zeros": zeros,
            "n_weights": len(names),
            "size": np.linalg.norm(weights, axis=1),
            "w1": plane.weights[:, 0],
            "w2": plane.weights[:, 1],
        },
        columns=(1, 1.25),
        rows=(1.15, 1),
    )


def _touch(pair: Sequence[str], weights: Floats, lasso: bool) -> str:
    if not weights.any():
        return "With two inputs, both weights are 0."
    if not lasso:
        return "A circle has no corners, so ridge only shrinks the weights."
    if weights.all():
        return "With two inputs, the contour touches a side, so both weights are in use."
    dropped = pair[int(np.abs(weights).argmin())]
    return f"With two inputs, the contour touches a corner, so {dropped} has weight 0."


def _plane(pair: Sequence[str], plane: Plane, lasso: bool, subject: str) -> Chart:
    shape, (w1, w2) = plane.shapes.transpose(2, 0, 1), plane.weights.T
    drawn = [
        *charts.contour_marks(plane.background),
        marks.horizontal(0.0, width=1),
        marks.vertical(0.0, width=1),
        Mark("area", shape[0], shape[1], "model", opacity=0.2, layers=("equal penalty",)),
        Mark("line", shape[0], shape[1], "model", "equal penalty", width=2.5),
        Mark("line", plane.touched[..., 0], plane.touched[..., 1], "rival", "the fit's risk"),
        Mark("line", w1, w2, width=1.5, dash="dot", layers=("fit", _TRAIL), series=_TRAIL),
        marks.dot(w1, w2, "ink", "fit", size=12),
    ]
    if (best := plane.unpenalised) is not None:
        drawn.append(marks.dot(best[0], best[1], "good", "no penalty", **marks.BEST))
    end = plane.weights[-1]
    reach = float(np.abs(end).max()) or 1.0
    across, up = (
        Axis(f"weight of {name}", (0.45 * w - reach, 0.45 * w + reach))
        for name, w in zip(pair, end.tolist(), strict=True)
    )
    title = f"Two inputs: {'the lasso' if lasso else 'ridge'}"
    return Chart(title, across, up, drawn, equal=True, subject=subject)


def _paths(penalties: Floats, names: Sequence[str], weights: Floats, axis: Axis) -> Chart:
    # The inputs that matter under a heavy penalty come first.
    order = np.argsort(-np.abs(weights / (np.abs(weights).max(axis=1)[:, None] + 1e-300)).sum(0))
    drawn = [marks.horizontal(0.0, width=1), *marks.cursor(penalties)]
    if len(others := order[_NAMED:]):
        lines = marks.strands(penalties, weights.T[others])
        drawn.append(Mark("line", *lines, "muted", f"{len(others):,} more", width=1, opacity=0.6))
    for code, column in enumerate(np.sort(order[:_NAMED]).tolist()):
        name, look, path = names[column], style.of_class(code), weights[:, column]
        drawn.append(Mark("line", penalties, path, look["colour"], series=name, layers=(name,)))
        drawn.append(marks.dot(penalties, path, name=name, size=9, **look))
    return Chart("All inputs: weights", axis, Axis("weight", padded_range(weights)), drawn)
