"""The probe: why the model predicts what it does at one point, in the learner's own terms."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import Floats
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.model import Model
from learnlab.core.evaluation.probe import Explained, explain, locate
from learnlab.core.learners.explanation import Reason
from learnlab.core.losses import CostMatrix
from learnlab.ui.sheet import Card, Mark, Overlay, Table, marks, ragged

_ACROSS = 5  # classes that fit side by side in the card


def title(experiment: Experiment) -> str:
    return "Why this class?" if experiment.target is None else "Why this prediction?"


def hint(experiment: Experiment) -> str:
    if experiment.target is not None:
        asks = "Click on the chart to see how the model predicts there."
    elif experiment.learner.by_vote:
        asks = "Click on the map to place a new example, and see how its neighbours vote."
    else:
        asks = "Click on the map to place a new example, and see how the model decides."
    return f"{asks} Click on the cross to remove it."


def cross(x: ArrayLike, y: ArrayLike) -> Mark:
    return marks.dot(x, y, symbol="x", size=15, layers=("probe",))


def overlay(experiment: Experiment, model: Model, at: tuple[float, float]) -> Overlay:
    place, inputs = locate(experiment, at, marks.scattered)
    found = explain(experiment, model, inputs)
    up = place[1] if len(place) > 1 else found.predictions  # on a curve, the probe rides the fit
    across = np.broadcast_to(place[0], np.shape(up))
    drawn = [
        *_outlines(experiment, model, found.reasons),
        _examples(experiment, found.reasons),
        cross(across, up),
    ]
    notes = [
        f"{_prediction(experiment, predicted)} {reason.text}"
        for predicted, reason in zip(found.predictions.tolist(), found.reasons, strict=True)
    ]
    tables = [*_scores(experiment, found), *_details(found.reasons)]
    chart = "map" if experiment.target is None else "fit"
    return Overlay({chart: drawn}, {"probe": Card(title(experiment), tables, notes)})


def _prediction(experiment: Experiment, predicted: float) -> str:
    if experiment.target is not None:
        return f"The model predicts {marks.number(predicted, 4)}."
    by_cost = isinstance(experiment.loss, CostMatrix) and experiment.learner.has_probabilities
    name = experiment.data.classes[int(predicted)]
    if by_cost:
        return f"The model predicts {name}, which has the least expected cost."
    return f"The model predicts {name}."


def _scores(experiment: Experiment, found: Explained) -> list[Table]:
    if found.scores is None or not experiment.learner.has_probabilities:
        return []
    if len(experiment.data.classes) > _ACROSS:
        return [_likeliest(experiment.data.classes, found.scores)]
    classes, rows = experiment.data.classes, ["prob."]
    cells = [[[f"{share:.0%}" for share in step]] for step in found.scores.tolist()]
    if isinstance(experiment.loss, CostMatrix):
        rows.append("cost")
        for step, costs in zip(
            cells, found.scores @ np.transpose(experiment.loss.costs), strict=True
        ):
            step.append([marks.number(cost, 2) for cost in costs])
    wins = found.predictions[:, None, None] == np.tile(np.arange(len(classes)), (len(rows), 1))
    return [Table(classes, rows, cells, head_classes=range(len(classes)), tint=0.7 * wins)]


def _likeliest(classes: Sequence[str], probabilities: Floats) -> Table:
    cells = [
        [[classes[code], f"{step[code]:.0%}"] for code in np.argsort(-step, kind="stable")[:3]]
        for step in probabilities
    ]
    return Table(["likeliest classes", "prob."], [""] * 3, cells)


def _details(reasons: Sequence[Reason]) -> list[Table]:
    """One table for all steps, so shorter ones end in empty rows."""
    if not (height := max(len(reason.rows) for reason in reasons)):
        return []
    head = next(reason.head for reason in reasons if reason.rows)
    blank = [""] * len(head)
    cells = [[*reason.rows, *[blank] * (height - len(reason.rows))] for reason in reasons]
    return [Table(head, [""] * height, cells)]


def _examples(experiment: Experiment, reasons: Sequence[Reason]) -> Mark:
    training = experiment.parts[0]
    places = marks.scattered(training)
    across, up = places[:, 0], places[:, 1] if places.shape[1] > 1 else training.y
    rows = [np.array([] if each.examples is None else each.examples, int) for each in reasons]
    x, y = (ragged([along[each] for each in rows]) for along in (across, up))
    return Mark("points", x, y, ring=True, size=15, width=2, layers=("neighbours",))


def _outlines(experiment: Experiment, model: Model, reasons: Sequence[Reason]) -> list[Mark]:
    """One line for each colour. They have a place only where the inputs are the chart's axes."""
    encode = model.encode
    if len(experiment.variables) > 2 or any(len(codes) > 1 for codes in encode.indicated.values()):
        return []

    def joined(reason: Reason, code: int | None) -> Floats:
        lines = [each.points for each in reason.outlines if each.code == code]
        gap = np.full((1, len(experiment.variables)), np.nan)
        points = np.vstack([part for line in lines for part in (line, gap)] or [gap])
        return np.asarray(encode.scaling.centre + encode.scaling.spread * points)

    drawn = []
    for code in dict.fromkeys(each.code for reason in reasons for each in reason.outlines):
        steps, colour = [joined(reason, code) for reason in reasons], f"class{code}"
        if len(experiment.variables) == 1:  # on a curve, each place is a vertical rule
            across = [marks.joined(step[:, 0], step[:, 0]) for step in steps]
            up = [np.tile([-np.inf, np.inf, np.nan], len(step)) for step in steps]
        else:
            across, up = ([step[:, axis] for step in steps] for axis in (0, 1))
        drawn.append(Mark("line", ragged(across), ragged(up), "ink" if code is None else colour))
    return drawn
