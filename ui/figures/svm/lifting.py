"""Examples lifted by one extra input, the flat cut between them, and its curve on the map."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data.grid import Grid, padded_range
from learnlab.core.learners.svm_path import STOPPED
from learnlab.core.lessons.lifting import FEATURES, Lift, seen_from
from learnlab.core.lessons.margins import Lines
from learnlab.core.lessons.perceptron import Problem, extended
from learnlab.ui.figures.svm import plane
from learnlab.ui.sheet import Axis, Chart, Mark, Raster, Sheet, Slider

_TILTS = range(0, 91, 3)  # degrees


def sheet(problem: Problem, lift: Lift, flat: Lines, lifted: Lines) -> Sheet:
    name, n = FEATURES[lift.feature][0], len(problem.points)
    before, after = (int(lines.is_wrong.sum()) for lines in (flat, lifted))
    said = (
        f"On the two inputs alone, a linear SVM gets {before:,} of the {n:,} examples wrong. "
        f"With {name} as a third input, it gets {after:,} wrong."
    )
    if not (flat.converged[0] and lifted.converged[0]):
        lead, said = "Not converged.", f"{STOPPED} Lower C."
    elif after == 0:
        lead = "Separable after the lift." if before else "Separable even without the lift."
    else:
        lead = "Fewer training mistakes." if after < before else "This lift does not help."
    return Sheet(
        {
            "space": _space(
                problem,
                lift,
                lifted.weights[0],
            ),
            "map": _map(problem, lift, flat, lifted),
        },
        ["space map"],
        Slider("tilt", "tilt", _TILTS, 75, [f"{tilt}°" for tilt in _TILTS], seconds=5),
        [(lead, said)],
        {"tilt": np.array(_TILTS), "n": n, "flat_mistakes": before, "lifted_mistakes": after},
    )


def _space(problem: Problem, lift: Lift, weights: Floats) -> Chart:
    tilts, points = np.array(_TILTS) / 90, lift(problem.points)
    heights, radius = seen_from(points, tilts), np.linalg.norm(problem.points, axis=1).max()
    # Circles and spokes on the surface that the examples are lifted onto.
    angles = np.linspace(0, 2 * np.pi, 49)
    net = np.multiply.outer(
        np.linspace(0, radius, 9), np.stack([np.cos(angles), np.sin(angles)], 1)
    )
    wires = [*net[2::2], *net[:, :-1:4].swapaxes(0, 1)]
    surface = lift(np.vstack([part for wire in wires for part in (wire, [[np.nan, np.nan]])]))
    cut = _cut(weights, points.mean(axis=0), 1.1 * radius)
    outline = cut[:, 0], seen_from(cut, tilts)
    placed = np.stack(np.broadcast_arrays(points[:, 0], heights), axis=-1)
    drawn = [
        Mark(
            "line",
            surface[:, 0],
            seen_from(surface, tilts),
            "muted",
            "surface",
            width=1,
            opacity=0.45,
        ),
        Mark("area", *outline, "good", "flat cut", opacity=0.2),
        Mark("line", *outline, "good", layers=("flat cut",)),
        *plane.examples(problem, placed),
    ]
    up = Axis(f"{problem.pair[1]} at 0°, height at 90°", padded_range(heights, 0.08), ticks={})
    across = plane.axis(problem, 0, (-1.15 * radius, 1.15 * radius))
    return Chart("With the extra input", across, up, drawn, equal=True, subject=problem.data.title)


def _cut(weights: Floats, centre: Floats, radius: float) -> Floats:
    """Shape (points, 3): a circle in the plane where the score is 0. NaN if there is none."""
    w = weights[1:]
    foot = centre - w * (weights[0] + w @ centre) / (w @ w or np.nan)
    within = np.linalg.svd(w[None])[2][1:]  # two directions that are perpendicular to w
    angles = np.linspace(0, 2 * np.pi, 61)
    return np.asarray(foot + radius * np.column_stack([np.cos(angles), np.sin(angles)]) @ within)


def _map(problem: Problem, lift: Lift, flat: Lines, lifted: Lines) -> Chart:
    # Equal scales widen one axis or the other, so the regions reach beyond both.
    spans = np.array(plane.ranges(problem))
    reach = 1.05 * np.ptp(spans, axis=1).max()
    grid = Grid(tuple((middle - reach, middle + reach) for middle in spans.mean(axis=1)), 500)
    regions = Raster.of(extended(lift(grid.points())) @ lifted.weights[0] > 0, grid)
    drawn = [
        *plane.examples(problem, problem.points),
        plane.line(flat.weights[0], "ink", "boundary without the lift", dash="dash"),
    ]
    return replace(plane.chart(problem, "The two inputs", drawn), raster=regions)
