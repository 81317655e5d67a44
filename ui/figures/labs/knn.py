"""K-nn's probe: the neighbours of one point, and how they vote."""

import numpy as np

from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.losses import CostMatrix
from learnlab.core.neighbors.probe import Probe
from learnlab.ui.figures.labs.probe import cross, title
from learnlab.ui.sheet import Card, Mark, Overlay, Table, marks


def probe_overlay(experiment: Experiment, probe: Probe) -> Overlay:
    classes, near = experiment.data.classes, probe.neighbours
    (x, y), ks = probe.point[:2], np.arange(1, len(near) + 1)
    across, up = marks.scattered(near).T
    spokes = Mark(
        "line", marks.joined(x, across), marks.joined(y, up),
        width=1.2, opacity=0.6, upto=3 * ks, layers=("neighbours",),
    )  # fmt: skip
    ends = Mark(
        "points", across, up, ring=True, size=15, width=1.2, upto=ks, layers=("neighbours",)
    )
    scaled = experiment.standardise
    neighbours = Table(
        ["row", "scaled distance" if scaled else "distance"],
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
    return Overlay({"map": [spokes, ends, cross(x, y)]}, {"probe": card})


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
    name, tied = classes[winner], [classes[code] for code in np.flatnonzero(probe.tied[k - 1])]
    if len(tied) > 1:
        decider = "has the nearest member" if probe.votes[k - 1, winner] else "is listed first"
        said = f"There is a tie between {marks.listed(tied)}. {name} wins, because it {decider}."
    elif isinstance(experiment.loss, CostMatrix):
        said = f"{name} wins, because it has the lowest cost."
    else:
        said = f"{name} wins, because it has the most votes."
    if probe.tied_with_next[k - 1]:
        said += " The next example is equally near, but it comes later in the training set."
    return said
