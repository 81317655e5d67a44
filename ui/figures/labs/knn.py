"""K-nn's probe: the neighbours of one point, and how they vote."""

import numpy as np

from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.losses import CostMatrix
from learnlab.core.neighbors.probe import Probe
from learnlab.ui.figures.labs.probe import title
from learnlab.ui.sheet import Card, Mark, Overlay, Table, marks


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
        title(experiment),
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
