"""A small two-variable data set that can be edited point by point, and written into a link."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.data import Dataset, tokens
from learnlab.core.data.grid import padded_range
from learnlab.core.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

MAX_POINTS = 1000
MAX_ID = 1_000_000
ID_COLUMN = "point id"
_PALETTE = tuple("ABCDEF")

Range = tuple[float, float]
Point = tuple[int, float, float, int]  # id, x, y, class (0 in regression)


@dataclass(frozen=True)
class Drawing:
    """Without classes, the second column is a regression target."""

    columns: tuple[str, str]
    frame: tuple[Range, Range]
    classes: tuple[str, ...] = ()  # all that can be drawn
    points: tuple[Point, ...] = ()

    @classmethod
    def blank(cls, with_classes: bool) -> "Drawing":
        if with_classes:
            return cls(("x1", "x2"), ((0.0, 10.0), (0.0, 10.0)), _PALETTE)
        return cls(("x", "y"), ((0.0, 10.0), (0.0, 10.0)))

    @classmethod
    def copy_of(cls, data: Dataset, x: str, y: str, with_classes: bool) -> "Drawing":
        sample = data.sample([x, y]) if with_classes else data.sample([x], y)
        if len(sample) > MAX_POINTS:
            raise InputError(
                f"A drawing holds up to {MAX_POINTS:,} points; this has {len(sample):,}."
            )
        xy = sample.X if with_classes else np.column_stack([sample.X, sample.y])
        codes = sample.y.tolist() if with_classes else [0] * len(sample)
        # Shuffled, because neighbouring ids go to opposite parts of a split.
        ids = (
            np.random.default_rng(0).permutation(len(sample))
            if data.ids is None
            else data.ids[sample.rows]
        )
        rounded = [[float(f"{value:.15g}") for value in column] for column in xy.T]
        frame = padded_range(xy[:, 0], 0.1), padded_range(xy[:, 1], 0.1 if with_classes else 0.4)
        points = tuple(zip(ids.tolist(), rounded[0], rounded[1], codes, strict=True))
        return cls((x, y), frame, data.classes if with_classes else (), points)

    @cached_property
    def xy(self) -> Floats:
        return np.array([point[1:3] for point in self.points], dtype=float).reshape(-1, 2)

    def dataset(self) -> Dataset:
        ids, codes = (np.array([point[i] for point in self.points], dtype=int) for i in (0, 3))
        frame = dict(zip(self.columns, self.frame, strict=True))
        data = Dataset("Drawing", self.columns, self.xy, pair=self.columns, ids=ids, frame=frame)
        call = f"Drawing.decode({self.encode()!r}).dataset()"
        recipe = f"from learnlab.core.drawing import Drawing\n\ndata = {call}"
        data = replace(data, input=self.columns[0], target=self.columns[1], recipe=recipe)
        if not self.classes:
            return data
        in_use = max(2, codes.max(initial=0) + 1) if self.classes == _PALETTE else None
        return replace(data, label="class", classes=self.classes[:in_use], codes=codes)

    def _inside(self, xy: Floats) -> list[list[float]]:
        """Within the frame, and rounded to a thousandth of it or finer, to keep links short."""
        low, high = np.transpose(self.frame)
        digits = (3 - np.floor(np.log10(high - low))).astype(int).tolist()
        return [list(map(round, point, digits)) for point in np.clip(xy, low, high).tolist()]

    def added(self, xy: Floats, code: int) -> "Drawing":
        """With new points, as far as there is room."""
        taken = {point[0] for point in self.points}
        free = (i for i in range(MAX_POINTS) if i not in taken)
        new = self._inside(xy[: MAX_POINTS - len(self.points)])
        return replace(self, points=self.points + tuple((next(free), x, y, code) for x, y in new))

    def moved(self, index: int, to: Floats) -> "Drawing":
        points, (x, y) = list(self.points), self._inside(to[None])[0]
        points[index] = (points[index][0], x, y, points[index][3])
        return replace(self, points=tuple(points))

    def without(self, erased: Array) -> "Drawing":
        kept = (point for point, gone in zip(self.points, erased, strict=True) if not gone)
        return replace(self, points=tuple(kept))

    def encode(self) -> str:
        points = list(zip(*self.points, strict=True))
        return tokens.encode([self.columns, self.frame, self.classes, points])

    @classmethod
    def decode(cls, text: str) -> "Drawing":
        damaged = InputError(
            "The drawing in this link is damaged, perhaps because it was cut short."
        )
        try:
            (x, y), ((x0, x1), (y0, y1)), classes, columns = tokens.decode(text)
            points = tuple(
                (int(i), float(a), float(b), int(c)) for i, a, b, c in zip(*columns, strict=True)
            )
            frame = (float(x0), float(x1)), (float(y0), float(y1))
            drawing = cls((str(x), str(y)), frame, tuple(map(str, classes)), points)
        except (ValueError, TypeError, OverflowError):
            raise damaged from None
        if not drawing._is_sound():
            raise damaged
        return drawing

    def _is_sound(self) -> bool:
        ids = [point[0] for point in self.points]
        return bool(
            len(set(ids)) == len(ids) <= MAX_POINTS
            and all(
                0 <= i <= MAX_ID and 0 <= c < (len(self.classes) or 1) for i, _, _, c in self.points
            )
            and (np.abs(np.vstack([self.xy, self.frame])) < 1e100).all()
            and all(high - low > 1e-100 for low, high in self.frame)
            and len(set(self.columns)) == 2
            and len(set(self.classes)) == len(self.classes) in (0, *range(2, 21))
        )

    def rows(self) -> list[list[object]]:
        """A header and the points, for a CSV file.

        In version 2 of the file, rows with a class and no point follow, one for each class in
        order. They are written only if the points alone would give other classes or another order.
        """
        header = [ID_COLUMN, *self.columns, *["class"] * bool(self.classes)]
        named = [[i, x, y, *self.classes[code : code + 1]] for i, x, y, code in self.points]
        classes = self.dataset().classes
        implied = tuple(sorted({str(row[-1]) for row in named})) == classes
        # Numbers are read back in numeric order, which differs from that of text beyond one digit.
        plain = all(len(name) == 1 or name[-1:].isalpha() for name in classes)
        listed = () if implied and plain else classes
        named += [["", "", "", name] for name in listed]
        return [list(header), *named]


def is_download(frame: "pd.DataFrame") -> bool:
    """Whether a table has the columns that `Drawing.rows` writes."""
    if frame.shape[1] not in (3, 4) or frame.columns[0] != ID_COLUMN:
        return False
    numeric = all(kind.kind in "if" for kind in frame.dtypes.iloc[:3])
    return numeric and all(name.startswith("class") for name in frame.columns[3:])


def stroke(path: Floats, pixel: Floats, spacing: float) -> Floats:
    """Places every `spacing` pixels along a path. A longer path only adds to them."""
    travelled = np.append(0, np.cumsum(np.hypot(*(np.diff(path, axis=0) / pixel).T)))
    stops = np.arange(0, travelled[-1] + 1e-9, spacing)
    return np.column_stack([np.interp(stops, travelled, along) for along in path.T])


def spray(path: Floats, pixel: Floats, rng: np.random.Generator) -> Floats:
    """A puff of five points where the path starts, and then a scattered trail."""
    centres = np.vstack([np.repeat(path[:1], 4, axis=0), stroke(path, pixel, 10)])
    return centres + 14 * pixel * rng.standard_normal(centres.shape)


def touched(points: Floats, path: Floats, pixel: Floats) -> Array:
    """Which points an eraser of 12 pixels' radius passes over."""
    near = np.zeros(len(points), dtype=bool)
    for place in stroke(path, pixel, 5):
        near |= np.hypot(*((points - place) / pixel).T) <= 12
    return near
