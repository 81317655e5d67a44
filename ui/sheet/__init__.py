"""What a figure is made of. A `Sheet` holds panels, and all that changes along one slider.

An array with one more leading axis than it needs has a row for each step of the slider.
Panels may instead have sliders of their own. A chart's arrays then follow its own slider, and a
`Lookup` holds text that depends on one or several of them.
All text is plain text: the board never reads it as HTML or Markdown.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import Array, Floats
from learnlab.core.data.grid import Grid
from learnlab.core.loops import chunks

Dash = Literal["solid", "dash", "dot", "dashdot"]
Range = tuple[float, float]


class Prompt(str):
    """A card's note, or a part of a sentence, that asks for a gesture or for one of the app's
    controls. A host without Python leaves it out."""


@dataclass(frozen=True)
class Lookup:
    """A text or a fact for every combination of steps of some sliders."""

    keys: tuple[str, ...]  # of the sliders
    entries: Sequence[Any]
    index: ArrayLike | None = None  # into `entries`, with an axis for each key. One key needs none.
    tints: Sequence[float] = ()  # in a table: for each entry, from -1 for bad to 1 for good

    def at(self, steps: Mapping[str, int]) -> Any:
        place = tuple(steps[key] for key in self.keys)
        return self.entries[place[0] if self.index is None else np.asarray(self.index)[place]]


def looked_up(value: Any, steps: Mapping[str, int]) -> Any:
    return value.at(steps) if isinstance(value, Lookup) else value


@dataclass(frozen=True)
class Mark:
    """Points, a line, a filled polygon or labels. NaN breaks a line; ±inf is the chart's edge."""

    kind: Literal["points", "line", "area", "text"]
    x: ArrayLike
    y: ArrayLike
    colour: str = "ink"  # a name in `style.COLOURS`
    name: str = ""  # its legend entry
    _: KW_ONLY
    series: str = ""  # its name in a download, if it has none in the legend
    layers: Sequence[str] = ()  # more names by which a scene or a legend entry can hide it
    symbol: str = "circle"
    size: float = 8
    hollow: bool = False  # filled with the page's colour
    ring: bool = False  # not filled at all
    width: float = 2
    dash: Dash = "solid"
    opacity: float = 1
    show: ArrayLike | None = None  # (steps, n) or (steps, 1): which points exist at each step
    upto: ArrayLike | None = None  # (steps,): how many of the points exist at each step
    every: int = 1  # its arrays have a row for every so many steps
    follows: str = ""  # the key of the slider that moves it, if that is another panel's
    shades: ArrayLike | None = None  # each point's level on `style.SCALE`
    text: Sequence[str] = ()  # for points, what hovering says; for labels, the labels
    anchor: Literal["left", "center", "right"] = "center"
    # More columns for its download, such as {"truth": y, "fit": fits}: a number or a text for each
    # point, fixed or with a row for each step. They are never sent to the browser.
    columns: Mapping[str, ArrayLike] = field(default_factory=dict)
    # Pin keeps opaque lines that have a `name`, and clouds of points whose x or y moves with the
    # slider, unless they use `show` or `upto`. False exempts a mark, such as a reference line.
    pin: bool = True


@dataclass(frozen=True)
class Raster:
    """Class codes, or levels on `style.SCALE`, painted under a chart.

    Regions are long runs of one code, so a raster is kept as runs. The browser
    expands only the frame that it shows.
    """

    EMPTY: ClassVar = 255  # a code that is not painted
    SHADES: ClassVar = 12  # with 20 classes, as many as a byte has room for

    codes: Array
    lengths: Array  # less one
    first_runs: tuple[int, ...]  # where each frame starts; there is one frame, or one per step
    shape: tuple[int, ...]  # (rows, columns), bottom row first
    ranges: tuple[Range, ...]
    scale: tuple[str, str, str] | None = None  # for levels: the legend's name, low and high
    shaded: bool = False  # each code is a class plus 20 times its shade, from 0 for the palest

    @classmethod
    def of(cls, codes: Array, grid: Grid, scale: tuple[str, str, str] | None = None) -> "Raster":
        frames = np.asarray(codes, dtype=np.uint8).reshape(-1, grid.cells**2)
        size, values, lengths, first_runs = frames.shape[1], [], [], [0]
        # Several frames at a time: every call into NumPy may hand Python's lock to another visitor.
        for part in chunks(len(frames), 2**20 // size):
            flat = frames[part].ravel()
            starts_run = np.ones(len(flat) + 1, dtype=bool)
            np.not_equal(flat[1:], flat[:-1], out=starts_run[1:-1])
            starts_run[:-1].reshape(-1, size)[:, ::256] = True  # a length must fit in one byte
            starts = np.flatnonzero(starts_run)
            values.append(flat[starts[:-1]])
            lengths.append((np.diff(starts) - 1).astype(np.uint8))
            ends = starts.searchsorted(np.arange(size, len(flat) + 1, size))
            first_runs += (first_runs[-1] + ends).tolist()
        runs = np.concatenate(values), np.concatenate(lengths)
        return cls(*runs, tuple(first_runs), grid.shape, grid.ranges, scale)

    def only_at(self, step: int, steps: int) -> "Raster":
        """For a draft: its one frame at `step`, and frames without runs, which are still to come."""
        return replace(self, first_runs=(0,) * (step + 1) + (len(self.codes),) * (steps - step))


@dataclass(frozen=True)
class Axis:
    title: str
    range: Range
    log: bool = False
    percent: bool = False
    ticks: Mapping[float, str] | None = None
    levels: Sequence[str] = ()  # of a text variable: a place stands for the nearest one's name
    dates: bool = False  # places are days since 1970


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    raster: Raster | None = None
    _: KW_ONLY
    summary: str = ""  # for screen readers, where the title and the axes do not say enough
    pointer: str = ""  # what clicking and dragging do here; they are then reported to Python
    hint: str = ""  # the same in a few words, shown after the title
    equal: bool = False  # one unit is as long on both axes
    subject: str = ""  # zoom holds for as long as this and the axes' titles stay the same
    omitted: int = 0  # how many examples it does not draw; its download says so
    broad: bool = False  # on a phone it keeps its width, and scrolls sideways
    shares_legend: bool = False  # such charts have the same legend, which is shown once, above
    rivals: Sequence[str] = ()  # charts on the same grid: where any raster differs, this is striped


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    rows: Sequence[str]
    cells: Sequence[Sequence[Sequence[str | Lookup]]]  # [step or 0][row][column]
    _: KW_ONLY
    corner: str = ""
    over: str = ""  # a heading across all columns
    head_classes: Sequence[int] = ()  # class markers beside the headings
    row_classes: Sequence[int] = ()
    tint: ArrayLike | None = None  # (steps or 1, rows, columns) in -1..1: bad to good
    even: bool = False  # its columns share the width, and hold still while their texts change
    reveal: bool = False  # step i shows the first i + 1 rows
    # The plain numbers behind the cells, as (steps or 1, rows, columns): 94 for "94 TN", 0.124 for
    # "12.4%". A download holds these, and the cell's text where one is NaN. Never sent to the browser.
    values: ArrayLike | None = None
    # For each row, the name of a button that reports a click at (step, row) to Python; or "".
    buttons: Sequence[str] = ()
    pressed: Sequence[int] = ()  # for each step, the row whose button is down, or -1


@dataclass(frozen=True)
class Card:
    title: str
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()  # one for each step, or one for all


@dataclass(frozen=True)
class Slider:
    key: str  # in the link
    name: str
    values: Sequence[float]
    default: float
    labels: Sequence[str] = ()
    seconds: float = 12  # that playing it from end to end takes
    owner: str = ""  # among several sliders, what this one belongs to
    # In a draft, the steps that have arrived. The slider then waits, and arrays have one row.
    ready: Sequence[int] | None = None


@dataclass(frozen=True)
class Sheet:
    panels: Mapping[str, Chart | Card]
    layout: Sequence[str]  # rows of panel names, as in CSS grid areas
    slider: Slider | None
    sentences: Sequence[tuple[str, str]]  # a lead and its reasons, for each step
    facts: Mapping[str, Any] = field(default_factory=dict)  # an array or list has one per step
    columns: Sequence[float] = ()  # relative widths
    rows: Sequence[float] = ()
    sliders: Mapping[str, Slider] = field(default_factory=dict)  # charts' own, in place of `slider`
    endings: tuple[Sequence[Lookup], Sequence[Lookup]] = ((), ())  # of the lead and of the reasons

    @property
    def every_slider(self) -> list[Slider]:
        return [self.slider] if self.slider else list(self.sliders.values())

    @property
    def lacks_steps(self) -> bool:
        """Whether it is a draft with the numbers of one step only."""
        return any(slider.ready for slider in self.every_slider)

    @property
    def charts(self) -> dict[str, str]:
        """The charts' titles, by name."""
        return {name: each.title for name, each in self.panels.items() if isinstance(each, Chart)}


@dataclass(frozen=True)
class Overlay:
    """What the pointer adds to a sheet: marks on its charts, and cards in place of its cards."""

    marks: Mapping[str, Sequence[Mark]]
    cards: Mapping[str, Card]


def ragged(rows: Sequence[ArrayLike]) -> Floats:
    """Rows of unequal length as one array, padded with NaN."""
    table = np.full((len(rows), max(1, *(np.size(row) for row in rows))), np.nan)
    for padded, row in zip(table, rows, strict=True):
        padded[: np.size(row)] = row
    return table
