"""Every learner at its best on several data sets: one chart, with a tile for each."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.comparison import Best
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.risk import first_minimum
from learnlab.ui.sheet import Axis, Chart, Mark, Prompt, Raster, Sheet, marks

CELLS = 80  # along each side of a tile's map
_SIDE = 720  # cells along each side of the raster that holds all tiles
_LEFT, _WIDTH, _BOTTOM, _HEIGHT = 0.04, 0.92, 0.3, 0.66  # of a map, within its tile of 1 by 1
_HEADINGS = 0.2  # their height, in tiles
_LONGEST = 15  # letters under a map
_DRAWN = 60  # training examples in a tile

Tiles = Sequence[Sequence[Experiment]]  # a row for each data set, from the top
Results = Sequence[Sequence[Best | None]]  # None is still to come


def tile_at(place: Floats, tiles: Tiles) -> tuple[int, int] | None:
    """The row and column under a point of the chart."""
    row, column = len(tiles) - 1 - int(np.floor(place[1])), int(np.floor(place[0]))
    return (row, column) if 0 <= row < len(tiles) and 0 <= column < len(tiles[0]) else None


def sheet(tiles: Tiles, results: Results) -> Sheet:
    rows, columns, first = len(tiles), len(tiles[0]), tiles[0][0]
    titles = [each.learner.title(first.loss) for each in tiles[0]]
    done = [
        (row, column, found)
        for row, line in enumerate(results)
        for column, found in enumerate(line)
        if found
    ]
    is_whole = len(done) == rows * columns
    heads = np.full(columns, rows + _HEADINGS / 2)
    drawn = [Mark("text", np.arange(columns) + 0.5, heads, text=titles, size=7)]
    for row, line in enumerate(tiles):
        drawn += _examples(line[0], rows - 1 - row, columns)
    said, facts = [], dict[str, object](tiles=len(done))
    for row, column, found in done:
        experiment, bottom = tiles[row][column], rows - 1 - row
        risk = marks.risk_text(first.loss, found.risk)
        setting = experiment.learner.slider.label(found.value)
        brief = setting if len(setting) <= _LONGEST else f"at {found.value:g}"
        where = f"{titles[column]} on {experiment.data.title}"
        numbers: dict[str, str | float] = {
            "learner": titles[column],
            "setting": setting,
            "validation risk": found.risk,
        }
        x = [column + 0.5]
        drawn += [
            Mark("text", x, [bottom + 0.21], text=[risk], series=where, columns=numbers),
            Mark("text", x, [bottom + 0.08], "training", text=[brief], size=6.5),
        ]
        if first.target:
            across = column + _LEFT + _WIDTH * (np.arange(CELLS) + 0.5) / CELLS
            drawn.append(Mark("line", across, bottom + _up(experiment, found.picture), "model"))
        said.append(f"{where}: {risk} at {setting}.")
    if is_whole:
        risks = np.array([found.risk for *_, found in done]).reshape(rows, columns)
        least = risks == np.array([line[first_minimum(line)] for line in risks])[:, None]
        at_row, left = np.nonzero(least)
        low = rows - 1 - at_row
        frames = marks.outlines(np.column_stack([left + 0.01, left + 0.99, low + 0.01, low + 0.99]))
        drawn.append(Mark("line", *frames, "good", "least validation risk in its row", pin=False))
        facts |= {
            "risks": tuple(map(tuple, risks.tolist())),
            "notes": tuple(
                f"{titles[column]} on {tiles[row][0].data.title}: {found.warning}"
                for row, column, found in done
                if found.warning
            ),
        }
    # The margin has room for one word of a title, such as "Engel".
    first_words = (re.split(r"\W", line[0].data.title)[0] for line in tiles)
    names = {rows - 1 - row + 0.6: word for row, word in enumerate(first_words)}
    chart = Chart(
        f"Validation risk at each learner's best setting ({marks.loss_name(first.loss)})",
        marks.bare((0, columns)),
        Axis("", (0, rows + _HEADINGS), ticks=names),
        drawn,
        None if first.target else _maps(results),
        summary=" ".join(said),
        pointer="Click a tile to open it in the lab.",
        broad=True,
        hint="Click a tile to open it in the lab",
    )
    sentence = (
        "Each setting was chosen on the validation set, so these risks tend to be too low.",
        "Small differences may be chance.",
    )
    waiting = "Computing…", Prompt(f"{len(done)} of {rows * columns} tiles are ready.")
    return Sheet({"gallery": chart}, ["gallery"], None, [sentence if is_whole else waiting], facts)


def _share(values: Floats, span: tuple[float, float]) -> Floats:
    """From 0 to 1 along `span`; NaN, which is not drawn, outside it."""
    share = (values - span[0]) / (span[1] - span[0])
    return np.where((share >= 0) & (share <= 1), share, np.nan)


def _up(experiment: Experiment, targets: Floats) -> Floats:
    span = experiment.data.span(str(experiment.target), experiment.sample.y)
    return _BOTTOM + _HEIGHT * _share(targets, span)


def _examples(experiment: Experiment, bottom: int, columns: int) -> list[Mark]:
    """Some training examples, in every tile of one row."""
    shown, spans = experiment.parts[0].take(slice(_DRAWN)), experiment.grid.ranges
    x = np.add.outer(np.arange(columns), _LEFT + _WIDTH * _share(shown.X[:, 0], spans[0])).ravel()
    if experiment.target:
        y = np.tile(bottom + _up(experiment, shown.y), columns)
        return [Mark("points", x, y, "training", size=3)]
    y = np.tile(bottom + _BOTTOM + _HEIGHT * _share(shown.X[:, 1], spans[1]), columns)
    places, codes = np.column_stack([x, y]), np.tile(shown.y, columns)
    points = marks.class_points(places, codes, experiment.data.classes, named=False, size=3.2)
    return [replace(each, series="") for each in points]  # their places mean nothing in a download


def _maps(results: Results) -> Raster:
    rows, columns = len(results), len(results[0])
    maps = np.full((rows, columns, CELLS + 1, CELLS + 1), Raster.EMPTY, dtype=np.uint8)
    for row, column in np.ndindex(rows, columns):
        if found := results[row][column]:
            maps[rows - 1 - row, column, :-1, :-1] = found.picture
    grid = Grid(((0, columns), (0, rows)), _SIDE)

    def cells(axis: int, start: float, length: float) -> tuple[np.ndarray, np.ndarray]:
        """For each cell of the raster, its tile and its cell there; the extra one is the margin."""
        tile, within = np.divmod(grid.centres(axis), 1)
        cell = np.floor(CELLS * (within - start) / length)
        return tile.astype(int), np.where((cell >= 0) & (cell < CELLS), cell, CELLS).astype(int)

    (column_of, across), (row_of, up) = cells(0, _LEFT, _WIDTH), cells(1, _BOTTOM, _HEIGHT)
    return Raster.of(maps[row_of[:, None], column_of, up[:, None], across], grid)
