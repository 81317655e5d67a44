"""Points that the user has dragged. The link lists them under `moved`: row, then coordinates."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from learnlab.core.arrays import Floats
from learnlab.ui.board import Gesture
from learnlab.ui.settings import controls, link

Moves = tuple[tuple[float, ...], ...]


def moves(n_rows: int, ranges: Sequence[tuple[float, float]]) -> Moves:
    """The link's moves that fit these rows and axes, and a button that undoes them."""
    numbers, width = link.current().numbers("moved"), 1 + len(ranges)
    listed = [tuple(numbers[i : i + width]) for i in range(0, len(numbers) - width + 1, width)]
    valid = tuple(
        (row, *np.clip(place, *np.transpose(ranges)).tolist())
        for row, *place in listed
        if row.is_integer() and 0 <= row < n_rows
    )
    if valid:
        reset = link.current().set
        controls.place(
            "moved",
            lambda: st.button("Put the points back", on_click=reset, args=({"moved": None},)),
        )
    return valid


def applied(points: Floats, moved: Moves) -> Floats:
    points = points.copy()
    for row, *place in moved:
        points[int(row)] = place
    return points


def held(gesture: Gesture, points: Floats) -> int | None:
    """The point that this gesture picked up when it began, wherever that point is by now."""
    if st.session_state.get("held", (None,))[0] != gesture.id:
        st.session_state["held"] = gesture.id, gesture.grabs(points)
    row: int | None = st.session_state["held"][1]
    return row


def move(gesture: Gesture, row: int, moved: Moves, dimensions: int = 2) -> None:
    others = [",".join(f"{number:.15g}" for number in each) for each in moved if each[0] != row]
    place = link.place(gesture.path[-1][:dimensions], gesture.pixel[:dimensions])
    link.current().set({"moved": ",".join([*others, f"{row},{place}"])}, draft=not gesture.done)
