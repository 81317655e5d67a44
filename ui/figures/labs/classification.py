"""The classification lab: regions, risk curves, the confusion matrix and the probe."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats, Ints
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.evaluation.truth import Known
from learnlab.core.losses import CostMatrix
from learnlab.core.neighbors.probe import Probe
from learnlab.ui.figures.labs import knn
from learnlab.ui.sheet import Card, Chart, Mark, Overlay, Prompt, Raster, Sheet, Table, marks

_PROBE_TITLE = "Why this class?"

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
    pointer = "Click or drag on the map to see the neighbours of a point and how they vote."
    return Sheet(
        {
            "map": replace(region_chart(experiment, result, regions, known), pointer=pointer),
            "risk": knn.risk_chart(experiment, result, repeats, log, known),
            "matrix": Card(f"Confusion matrix ({part})", [confusion_table(confusion, classes)]),
            "probe": Card(_PROBE_TITLE, notes=[Prompt(pointer)]),
        },
        LAYOUT if len(classes) <= 4 else ["map risk probe", "map matrix matrix"],
        knn.k_slider(experiment),
        knn.sentences(experiment, result, repeats, known),
        knn.facts(experiment, result, repeats, known) | {"confusion": confusion},
        columns=COLUMNS,
        rows=(1.25, 1 if len(classes) <= 6 else 1.8),
    )


def against_bayes(
    experiment: Experiment, result: Evaluation, regions: Raster, known: Known
) -> Sheet:
    return Sheet(
        {
            "map": region_chart(experiment, result, regions, known),
            "risk": knn.risk_chart(experiment, result, None, True, known),
        },
        ["map risk"],
        knn.k_slider(experiment, default=15),
        knn.sentences(experiment, result, None, known),
        knn.facts(experiment, result, None, known),
    )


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
        points += marks.class_points(
            places, shown.y, data.classes, not held_out, hollow=held_out, size=size, text=names
        )
        wrong = scores.predictions != shown.y
        look = {"ring": True, "size": 2 * size + 1, "width": 1.8, "show": wrong}
        if not held_out:
            look |= {"symbol": "square", "width": 1.2, "size": 2 * size - 1}
        errors.append(Mark("points", places[:, 0], places[:, 1], part, f"{part} error", **look))
    keys = [
        marks.key("training", colour="muted"),
        marks.key("validation", colour="muted", hollow=True),
    ]
    if known and known.boundary is not None:
        keys.append(marks.bayes_boundary(known.boundary))
    title = "Decision regions"
    if n_variables > 2:
        title = f"A projection: 2 of the {n_variables} variables in use, so no regions"
    return Chart(
        title,
        *marks.map_axes(data, experiment.variables, experiment.grid),
        [*points, *keys, *errors],
        regions,
        subject=data.title,
        omitted=result.omitted,
    )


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


def probe_overlay(experiment: Experiment, probe: Probe) -> Overlay:
    classes, near = experiment.data.classes, probe.neighbours
    (x, y), ks = probe.point[:2], np.arange(1, len(near) + 1)
    across, up = marks.scattered(near).T
    spokes = Mark(
        "line", marks.joined(x, across), marks.joined(y, up),
        width=1, opacity=0.6, upto=3 * ks,
    )  # fmt: skip
    ends = Mark("points", across, up, size=3.5, upto=ks)
    scaled = experiment.standardise
    neighbours = Table(
        ["row", "distance (s.d.)" if scaled else "distance"],
        [classes[code] for code in near.y],
        [[[str(r + 1), marks.number(d)] for r, d in zip(near.rows, probe.distances, strict=True)]],
        corner="neighbour",
        row_classes=near.y.tolist(),
        reveal=True,
    )
    card = Card(
        _PROBE_TITLE,
        [_votes(experiment, probe), neighbours],
        [_reason(experiment, probe, k) for k in ks.tolist()],
    )
    return Overlay({"map": [spokes, ends, marks.dot(x, y, symbol="x", size=13)]}, {"probe": card})


def _votes(experiment: Experiment, probe: Probe) -> Table:
    classes = experiment.data.classes
    rows = {"votes": probe.votes}
    if isinstance(experiment.loss, CostMatrix):
        rows["cost"] = probe.totals
    numbers = np.stack(list(rows.values()), axis=1).tolist()
    cells = [[[marks.number(each, 4) for each in row] for row in step] for step in numbers]
    wins = probe.winner[:, None, None] == np.tile(np.arange(len(classes)), (len(rows), 1))
    return Table(classes, list(rows), cells, head_classes=range(len(classes)), tint=0.7 * wins)


def _reason(experiment: Experiment, probe: Probe, k: int) -> str:
    classes, winner = experiment.data.classes, probe.winner[k - 1]
    why = "it costs least" if isinstance(experiment.loss, CostMatrix) else "it has most votes"
    if rivals := [classes[c] for c in np.flatnonzero(probe.tied[k - 1]) if c != winner]:
        decider = "has the nearest member" if probe.votes[k - 1, winner] else "is listed first"
        why = f"it ties with {marks.listed(rivals)}, and {decider}"
    said = f"{classes[winner]} wins: {why}."
    if probe.tied_with_next[k - 1]:
        said += " The next point is as near, but later in the shuffled training set."
    return said
