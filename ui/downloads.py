"""Files to take home."""

import csv
import io
from collections.abc import Iterable, Sequence

import numpy as np

from core.arrays import Array
from core.reading.spreadsheets import escape

from .figures.sheet import Card, Chart, Mark


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark by which Excel recognises UTF-8."""
    text = io.StringIO()
    cells = ([escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


def panel_rows(panel: Chart | Card, step: int) -> list[Sequence[object]]:
    """What a panel shows at one step: a card's tables, or a chart's points and curves."""
    if isinstance(panel, Card):
        rows: list[Sequence[object]] = []
        for table in panel.tables:
            cells = table.cells[min(step, len(table.cells) - 1)]
            rows += [
                [table.corner, *table.head],
                *([name, *row] for name, row in zip(table.rows, cells, strict=True)),
            ]
        return rows
    rows = [["series", panel.x.title or "x", panel.y.title or "y"]]
    for mark in panel.marks:
        if name := mark.series or mark.name:
            rows += (
                [name, *(value if np.isfinite(value) else "" for value in point)]
                for point in _points(mark, step)
            )
    return rows


def _points(mark: Mark, step: int) -> list[list[float]]:
    def now(values: object, rank: int = 1) -> Array:
        array = np.asarray(values)
        return (
            array
            if array.ndim <= rank
            else np.asarray(array[min(step // mark.every, len(array) - 1)])
        )

    points = np.column_stack([now(mark.x), now(mark.y)]).astype(float)
    exists = ~np.isnan(points).any(axis=1)
    if mark.show is not None:
        exists &= now(mark.show)
    if mark.upto is not None:
        exists[int(now(mark.upto, 0)) :] = False
    found: list[list[float]] = points[exists].tolist()
    return found
