"""Points that the user has dragged. The link lists them under `moved`: row, then coordinates."""

from collections.abc import Sequence

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.ui.settings import Settings, link
from learnlab.ui.settings.controls import Button
from learnlab.ui.view import Gesture

Moves = tuple[tuple[float, ...], ...]
# It names rows and places, so whatever gives other points resets it.
MOVED = link.key(
    "moved",
    reset_by=(
        *link.OF_THE_DATA,
        *("size", "noise", "seed", "x", "y", "xvalue", "yvalue"),
        *("sample", "column", "gap", "negative", "positive", "standardise"),
    ),
)


def moves(ask: Settings, n_rows: int, ranges: Sequence[tuple[float, float]]) -> Moves:
    """The link's moves that fit these rows and axes, and a button that undoes them."""
    numbers, width = ask.numbers(MOVED), 1 + len(ranges)
    listed = [tuple(numbers[i : i + width]) for i in range(0, len(numbers) - width + 1, width)]
    valid = tuple(
        (row, *np.clip(place, *np.transpose(ranges)).tolist())
        for row, *place in listed
        if row.is_integer() and 0 <= row < n_rows
    )
    if valid:
        ask.add(Button(MOVED, "Put the points back", {MOVED: None}))
    return valid


def applied(points: Floats, moved: Moves) -> Floats:
    points = points.copy()
    for row, *place in moved:
        points[int(row)] = place
    return points


def move(gesture: Gesture, row: int, moved: Moves, dimensions: int = 2) -> link.Changes:
    others = [",".join(f"{number:.15g}" for number in each) for each in moved if each[0] != row]
    place = link.place(gesture.path[-1][:dimensions], gesture.pixel[:dimensions])
    return {MOVED: ",".join([*others, f"{row},{place}"])}
