"""Files to take home."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Array
from learnlab.core.reading.spreadsheets import escape
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Sheet, Table, looked_up
from learnlab.ui.sheet.marks import count

_DAY = 86_400  # seconds


@dataclass(frozen=True)
class Offer:
    """A panel's numbers as a file."""

    label: str
    file_name: str


def offers(sheet: Sheet) -> dict[str, Offer]:
    """By panel, for those that hold numbers."""
    found = {}
    for name, panel in sheet.panels.items():
        if isinstance(panel, Chart) and panel.omitted:
            label = f"{panel.title} (a sample: {count(panel.omitted, 'example')} left out)"
            found[name] = Offer(label, f"{name}-sample.csv")
        elif isinstance(panel, Chart) or panel.tables:
            found[name] = Offer(panel.title, f"{name}.csv")
    return found


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark by which Excel recognises UTF-8."""
    text = io.StringIO()
    cells = ([escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


def panel_rows(
    panel: Chart | Card, step: int, steps: Mapping[str, int] | None = None
) -> list[Sequence[object]]:
    """What a panel shows at one step: a card's tables, or a chart's points and curves. `steps` are
    those of the other panels' sliders."""
    steps = steps or {}
    if isinstance(panel, Card):
        return [row for table in panel.tables for row in _table_rows(table, step, steps)]
    marks = [mark for mark in panel.marks if mark.series or mark.name or mark.columns]
    further = list(dict.fromkeys(column for mark in marks for column in mark.columns))
    head = [
        "series",
        panel.x.title.removesuffix(" (log scale)") or "x",
        panel.y.title or "y",
        *further,
    ]
    rows = [
        row
        for mark in marks
        for row in _mark_rows(panel, mark, further, steps.get(mark.follows, step))
    ]
    if not panel.omitted:
        return [head, *rows]
    # In a column of its own, the note stays with the file, and the file stays one table.
    note = (
        f"This is the sample that the chart draws. It leaves out {count(panel.omitted, 'example')}."
    )
    return [[*head, "note"], *([*row, "" if i else note] for i, row in enumerate(rows))]


def _table_rows(table: Table, step: int, steps: Mapping[str, int]) -> list[Sequence[object]]:
    texts = table.cells[min(step, len(table.cells) - 1)]
    rows: list[list[object]] = [
        [name, *(looked_up(cell, steps) for cell in row)]
        for name, row in zip(table.rows, texts, strict=True)
    ]
    if table.values is not None:
        values = _at(table.values, step, 2).astype(float)
        for row, column in np.argwhere(~np.isnan(values)):
            value = float(values[row, column])
            rows[row][1 + column] = (
                int(value) if value.is_integer() and abs(value) < 2**53 else value
            )
    return [[table.corner, *table.head], *(rows[: step + 1] if table.reveal else rows)]


def _mark_rows(chart: Chart, mark: Mark, further: Sequence[str], step: int) -> list[list[object]]:
    step //= mark.every
    x, y = (_at(values, step).astype(float) for values in (mark.x, mark.y))
    exists = ~(np.isnan(x) | np.isnan(y))
    if mark.kind == "area" and np.isinf(y).any():  # shading from edge to edge has no values
        return []
    if mark.show is not None:
        exists &= _at(mark.show, step).astype(bool)
    if mark.upto is not None:
        exists[int(_at(mark.upto, step, 0)) :] = False
    columns = [
        [_place(axis, place) for place in places[exists].tolist()]
        for axis, places in ((chart.x, x), (chart.y, y))
    ]
    for name in further:
        values = np.broadcast_to(_at(mark.columns.get(name, ""), step), x.shape)[exists].tolist()
        columns.append(["" if isinstance(v, float) and np.isnan(v) else v for v in values])
    return [[mark.series or mark.name, *row] for row in zip(*columns, strict=True)]


def _at(values: object, step: int, rank: int = 1) -> Array:
    """With only `rank` axes, the values are the same at every step."""
    array = np.asarray(values)
    return array if array.ndim <= rank else np.asarray(array[min(step, len(array) - 1)])


def _place(axis: Axis, place: float) -> object:
    """A number, a level's name or an ISO date; nothing for the chart's edge."""
    if np.isinf(place):
        return ""
    if axis.levels:
        return axis.levels[min(max(round(place), 0), len(axis.levels) - 1)]
    if axis.dates:
        return str(np.datetime64(round(place * _DAY), "s")).removesuffix("T00:00:00")
    return place
