"""The classification lab: regions, risk curves, the confusion matrix and the probe."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.evaluation.truth import Known
from learnlab.core.losses import CostMatrix
from learnlab.core.reading.limits import MAX_CLASSES
from learnlab.ui.figures.labs import probe, shared
from learnlab.ui.sheet import Card, Chart, Mark, Prompt, Raster, Sheet, Table, marks

LAYOUT = ["map risk risk", "map matrix probe"]
COLUMNS = (2, 1.1, 1.05)


def lab(
    experiment: Experiment,
    result: Evaluation,
    regions: Raster | None,
    repeats: Floats | None,
    log: bool,
    part: str,
    known: Known | None = None,
    probed: bool = False,
    flipped: bool = False,
) -> Sheet:
    """Until it is `probed`, a small cost matrix takes the place of the probe's card."""
    confusion, loss = getattr(result, part).confusion, experiment.loss
    classes, hint = experiment.data.classes, probe.hint(experiment)
    few = len(classes) <= 4
    last, card = "probe", Card(probe.title(experiment), notes=[Prompt(hint)])
    if few and isinstance(loss, CostMatrix) and not probed:
        last, card = "costs", Card("Cost matrix", [_cost_table(loss, classes, flipped)])
    counts = confusion_table(confusion, classes, flipped=flipped)
    return Sheet(
        {
            "map": replace(region_chart(experiment, result, regions, known), pointer=hint),
            "risk": shared.risk_chart(experiment, result, repeats, log, known),
            "matrix": Card(f"Confusion matrix ({part})", [counts]),
            last: card,
        },
        [LAYOUT[0], f"map matrix {last}"] if few else ["map risk probe", "map matrix matrix"],
        shared.slider(experiment),
        shared.sentences(experiment, result, repeats, known),
        shared.facts(experiment, result, repeats, known)
        | {"confusion": confusion, "mistakes": _mistakes(result)},
        columns=COLUMNS,
        rows=(1.45, 1 if len(classes) <= 3 else 1.2 if len(classes) <= 6 else 2.1),
    )


def _mistakes(result: Evaluation) -> Ints:
    """On the validation set, for each step."""
    right = np.trace(np.asarray(result.validation.confusion), axis1=1, axis2=2)
    return np.asarray(result.validation.size - right)


def against_bayes(
    experiment: Experiment, result: Evaluation, regions: Raster, known: Known
) -> Sheet:
    return Sheet(
        {
            "map": region_chart(experiment, result, regions, known),
            "risk": shared.risk_chart(experiment, result, None, True, known),
        },
        ["map risk"],
        replace(shared.slider(experiment), default=15),
        shared.sentences(experiment, result, None, known),
        shared.facts(experiment, result, None, known),
    )


def shaded(maps: Array, confidence: Floats, grid: Grid, n_classes: int) -> Raster:
    """The palest shade is no better than an even guess, and the darkest is certainty."""
    share = (confidence - 1 / n_classes) * (Raster.SHADES / (1 - 1 / n_classes))
    shades = np.clip(share, 0, Raster.SHADES - 1).astype(np.uint8)
    return replace(Raster.of(maps + MAX_CLASSES * shades, grid), shaded=True)


def region_chart(
    experiment: Experiment, result: Evaluation, regions: Raster | None, known: Known | None
) -> Chart:
    data, n_variables = experiment.data, len(experiment.variables)
    size = marks.marker_size(len(result.training.shown) + len(result.validation.shown))
    points, errors = [], []
    for part, scores in (("training", result.training), ("validation", result.validation)):
        shown, held_out = scores.shown, part == "validation"
        places = marks.scattered(shown)
        names = [f"row {shown.rows[i] + 1}: {data.classes[y]}" for i, y in enumerate(shown.y)]
        points += shared.examples(experiment, shown, part, size=size, text=names)
        wrong = scores.predictions != shown.y
        look = {"ring": True, "size": 2 * size + 1, "width": 1.8, "show": wrong}
        if not held_out:
            look |= {"symbol": "square", "width": 1.2, "size": 2 * size - 1}
        look["layers"] = (part, "mistakes")
        errors.append(Mark("points", places[:, 0], places[:, 1], part, f"{part} mistake", **look))
    keys = [
        # Filled points need a key only beside hollow ones.
        marks.key("training", colour="muted", layers=("validation",)),
        marks.key("validation", colour="muted", hollow=True),
    ]
    if known and known.boundary is not None:
        keys.append(marks.bayes_boundary(known.boundary))
    title = "Examples and decision regions"
    if regions and regions.shaded:
        title = f"Decision regions, shaded by probability ({1 / len(data.classes):.0%} to 100%)"
    if n_variables > 2:
        title = f"Only 2 of the {n_variables} inputs are shown, so there are no regions"
    return shared.data_chart(experiment, title, [*points, *keys, *errors], result.omitted, regions)


def confusion_table(confusion: Ints, classes: Sequence[str], flipped: bool = False) -> Table:
    """For counts of shape (steps, C, C), rows predicted. If `flipped`, the table's rows are the
    true classes, as in scikit-learn. Of two classes, the second is the positive one."""
    n, head = len(classes), list(classes)
    cells = [[[f"{count:,}" for count in row] for row in step] for step in confusion.tolist()]
    if n == 2:
        head = [f"{name} ({'−+'[code]})" for code, name in enumerate(classes)]
        for matrix in cells:
            for p, t in np.ndindex(2, 2):
                matrix[p][t] += f" {'T' if p == t else 'F'}{'NP'[p]}"
    tint = np.sqrt(confusion / max(1, confusion.max())) * (2 * np.eye(n) - 1)
    return _by_class(head, cells, tint, confusion, flipped)


def _cost_table(loss: CostMatrix, classes: Sequence[str], flipped: bool) -> Table:
    costs = np.array([loss.costs], dtype=float)
    cells = [[[marks.number(cost, 4) for cost in row] for row in costs[0]]]
    return _by_class(classes, cells, -costs / (costs.max() or 1), costs, flipped)


def _by_class(
    head: Sequence[str], cells: list[list[list[str]]], tint: Floats, values: Array, flipped: bool
) -> Table:
    """From arrays that are indexed by step, predicted class and true class."""
    corner, over = "predicted", "true class"
    if flipped:
        corner, over = "true", "predicted class"
        cells = np.swapaxes(np.array(cells), 1, 2).tolist()
        tint, values = tint.swapaxes(1, 2), values.swapaxes(1, 2)
    codes = range(len(head))
    return Table(
        head,
        head,
        cells,
        corner=corner,
        over=over,
        head_classes=codes,
        row_classes=codes,
        tint=tint,
        values=values,
    )
