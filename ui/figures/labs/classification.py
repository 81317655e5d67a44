"""The classification lab: regions, risk curves, the confusion matrix and the probe."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.evaluation.truth import Known
from learnlab.core.learners.knn import Knn
from learnlab.core.reading.limits import MAX_CLASSES
from learnlab.ui.figures.labs import probe, shared
from learnlab.ui.sheet import Card, Chart, Mark, Prompt, Raster, Sheet, Table, marks

LAYOUT = ["map risk risk", "map matrix probe"]
COLUMNS = (2, 1.1, 1)


def lab(
    experiment: Experiment,
    result: Evaluation,
    regions: Raster | None,
    repeats: Floats | None,
    log: bool,
    part: str,
    known: Known | None = None,
) -> Sheet:
    confusion = getattr(result, part).confusion
    classes = experiment.data.classes
    hint = "Click or drag on the map to see why the model predicts what it does there."
    if isinstance(experiment.learner, Knn):
        hint = "Click or drag on the map to see the neighbours of a point and how they vote."
    return Sheet(
        {
            "map": replace(region_chart(experiment, result, regions, known), pointer=hint),
            "risk": shared.risk_chart(experiment, result, repeats, log, known),
            "matrix": Card(f"Confusion matrix ({part})", [confusion_table(confusion, classes)]),
            "probe": Card(probe.title(experiment), notes=[Prompt(hint)]),
        },
        LAYOUT if len(classes) <= 4 else ["map risk probe", "map matrix matrix"],
        shared.slider(experiment),
        shared.sentences(experiment, result, repeats, known),
        shared.facts(experiment, result, repeats, known) | {"confusion": confusion},
        columns=COLUMNS,
        rows=(1.25, 1 if len(classes) <= 6 else 1.8),
    )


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
        look["layers"] = (part, "errors")
        errors.append(Mark("points", places[:, 0], places[:, 1], part, f"{part} error", **look))
    keys = [
        marks.key("training", colour="muted"),
        marks.key("validation", colour="muted", hollow=True),
    ]
    if known and known.boundary is not None:
        keys.append(marks.bayes_boundary(known.boundary))
    title = "Decision regions"
    if regions and regions.shaded:
        title += f", shaded by probability ({1 / len(data.classes):.0%} to 100%)"
    if n_variables > 2:
        title = f"A projection: 2 of the {n_variables} variables in use, so no regions"
    return shared.data_chart(experiment, title, [*points, *keys, *errors], result.omitted, regions)


def confusion_table(confusion: Ints, classes: Sequence[str], positive: int = 1) -> Table:
    """For counts of shape (steps, C, C), rows predicted."""
    n = len(classes)
    head, cells = (
        list(classes),
        [[[f"{c:,}" for c in row] for row in m] for m in confusion.tolist()],
    )
    if n == 2:
        head = [f"{name} ({'+' if code == positive else '−'})" for code, name in enumerate(classes)]
        for matrix in cells:
            for p, t in np.ndindex(2, 2):
                matrix[p][t] += f" {'T' if p == t else 'F'}{'P' if p == positive else 'N'}"
    tint = np.sqrt(confusion / max(1, confusion.max())) * (2 * np.eye(n) - 1)
    return Table(
        head,
        head,
        cells,
        corner="predicted",
        over="true class",
        head_classes=range(n),
        row_classes=range(n),
        tint=tint,
        values=confusion,
    )
