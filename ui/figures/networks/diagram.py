"""A network as a diagram: a small picture of every unit, and a line for every weight.

The chart is the unit square. All small maps are tiles of one raster, which has `_CELLS` each way.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons.networks import Run, RunPath, input_names
from learnlab.ui.sheet import Chart, Mark, Raster, marks, style

_CELLS, _SAMPLES = 240, 32  # a unit is computed at so many places along each input
_LEFT, _RIGHT, _BOTTOM, _TOP = 30, 228, 2, 224  # in cells; the margins hold the labels
_SHADES = 16  # fewer than the scale has, for longer runs of one colour
_BOUNDS = {"tanh": (-1, 1), "logistic": (0, 1)}
_SIZES, _WIDTHS = (0.3, 1, 2, 4), (0.9, 1.7, 2.7, 4, 5.5)  # of weights, and of their lines
_SIGNS = {"positive weight": ("good", 1), "negative weight": ("test", -1)}  # as on the scale


def diagram(experiment: Experiment, run: Run, path: RunPath) -> Chart:
    samples = replace(experiment.grid, cells=_SAMPLES)
    values = path.units(experiment.model.encode(samples.points()))
    activations = ["identity", *[run.activation] * len(run.layers), "identity"]
    heights = [_from_0_to_1(*each) for each in zip(values, activations, strict=True)]
    tiles = _tiles([layer.shape[1] for layer in values])
    boxes = [layer / _CELLS for layer in tiles]
    drawn = [
        *_weights(path.weights, boxes),
        Mark("line", *marks.outlines(np.vstack(boxes)), "muted", width=1),
        *_labels(experiment, run, path, boxes),
    ]
    if experiment.target:
        drawn.append(_curves(np.hstack(heights), np.vstack(boxes)))
    return Chart(
        "Inside the network: each box is one unit",
        marks.bare((0, 1)),
        marks.bare((0, 1)),
        drawn,
        None if experiment.target else _maps(heights, tiles),
        summary="Each box shows the value of one unit at every input. Larger weights are thicker.",
    )


def _from_0_to_1(values: Floats, activation: str) -> Floats:
    """Over the activation's range or, where that has no end, as far as the unit itself reaches."""
    reach = np.abs(values).max(axis=-1, keepdims=True).clip(1e-300)
    low, high = _BOUNDS.get(activation, (0 if activation == "relu" else -reach, reach))
    return np.asarray((values - low) / (high - low))


def _tiles(sizes: Sequence[int]) -> list[Ints]:
    """For each layer, a row of (left, right, bottom, top) for each unit, from the top down."""
    width = min(_SAMPLES + 6, (_RIGHT - _LEFT) // (2 * len(sizes) - 1) + 4)
    layers = []
    for left, units in zip(np.linspace(_LEFT, _RIGHT - width, len(sizes)), sizes, strict=True):
        pitch = min(54, (_TOP - _BOTTOM) // units)
        height = min(pitch - max(2, pitch // 5), width + 4)
        tops = (_TOP + _BOTTOM + (units - 1) * pitch + height) // 2 - pitch * np.arange(units)
        sides = np.broadcast_arrays(int(left), int(left) + width, tops - height, tops)
        layers.append(np.column_stack(sides))
    return layers


def _maps(heights: Sequence[Floats], tiles: Sequence[Ints]) -> Raster:
    def nearest(cells: int) -> Array:
        return ((np.arange(cells) + 0.5) * _SAMPLES / cells).astype(int)

    picture = np.full((len(heights[0]), _CELLS, _CELLS), Raster.EMPTY, np.uint8)
    levels = np.linspace(0, style.LEVELS - 1, _SHADES + 1).round().astype(np.uint8)
    for layer, boxes in zip(heights, tiles, strict=True):
        codes = levels[(layer * _SHADES + 0.5).astype(np.uint8)]
        codes = codes.reshape(*layer.shape[:2], _SAMPLES, _SAMPLES)
        for unit, (left, right, bottom, top) in enumerate(boxes.tolist()):
            tile = codes[:, unit, nearest(top - bottom)][..., nearest(right - left)]
            picture[:, bottom:top, left:right] = tile
    return Raster.of(picture, Grid(((0, 1), (0, 1)), _CELLS), ("value", "low", "high"))


def _curves(heights: Floats, boxes: Floats) -> Mark:
    """With one input, a unit is a curve."""
    left, right, bottom, top = boxes.T[..., None]
    along = np.append(np.linspace(0, 1, _SAMPLES), np.nan)
    up = np.pad(0.08 + 0.84 * heights, [(0, 0), (0, 0), (0, 1)], constant_values=np.nan)
    x, y = left + (right - left) * along, bottom + (top - bottom) * up
    return Mark("line", x.ravel(), y.reshape(len(y), -1), "ink", "unit's value", pin=False)


def _weights(weights: Sequence[Floats], boxes: Sequence[Floats]) -> list[Mark]:
    """A mark has one colour and width, so there is one for each sign and size. Each holds every
    line, and shows those that belong to it at each step."""
    ends = np.array(
        [
            (source[1], unit[0], source[2:].mean(), unit[2:].mean())
            for sources, units in pairwise(boxes)
            for unit in units
            for source in sources
        ]
    )
    x, y = marks.joined(ends[:, 0], ends[:, 1]), marks.joined(ends[:, 2], ends[:, 3])
    every = np.hstack([W.reshape(len(W), -1) for W in weights])
    sizes, thinning = np.digitize(np.abs(every), _SIZES), min(1, (60 / len(ends)) ** 0.5)
    drawn = []
    for name, (colour, sign) in _SIGNS.items():
        drawn.append(Mark("line", [], [], colour, name, layers=("weights",), width=3))
        for size, width in enumerate(_WIDTHS):
            show = np.repeat((sizes == size) & (np.sign(every) == sign), 3, axis=1)
            line = Mark("line", x, y, colour, series=name, layers=(name, "weights"), show=show)
            if show.any():
                drawn.append(replace(line, width=width * thinning, opacity=0.55 + 0.08 * size))
    return drawn


def _labels(experiment: Experiment, run: Run, path: RunPath, boxes: Sequence[Floats]) -> list[Mark]:
    headings = ["inputs", *(f"layer {n + 1}" for n in range(len(run.layers))), "output"]
    across = [layer[0, :2].mean() for layer in boxes]
    inputs, outputs = boxes[0], boxes[-1]
    names = input_names(len(experiment.variables), run.features)
    drawn = [
        Mark("text", across, np.full(len(across), 0.97), text=headings),
        Mark("text", inputs[:, 0] - 0.01, inputs[:, 2:].mean(axis=1), text=names, anchor="right"),
    ]
    if (present := path.network.present) is not None:  # each output is the score of one class
        for code, box in zip(present[-len(outputs) :].tolist(), outputs, strict=True):
            drawn.append(marks.dot(box[1] + 0.025, box[2:].mean(), **style.of_class(code), size=10))
    return drawn
