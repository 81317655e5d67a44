"""Drawing on a lab's map: the tools, and what a gesture does to the points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st

from core.data import Dataset
from core.drawing import MAX_POINTS, Drawing, spray, touched

from . import choosers, controls, downloads, lesson, link, own_data
from .board import Gesture

TOOLS = {"add": "Add", "spray": "Spray", "move": "Move", "erase": "Erase"}


@dataclass(frozen=True)
class Pen:
    drawing: Drawing
    tool: str
    code: int

    def handler(self, across: str) -> Callable[[Gesture], None]:
        """For a chart with the column `across` on its horizontal axis."""
        order = [0, 1] if across == self.drawing.columns[0] else [1, 0]
        return lambda gesture: self._apply(
            replace(gesture, path=gesture.path[:, order], pixel=gesture.pixel[order])
        )

    def _apply(self, gesture: Gesture) -> None:
        """A gesture is reported whole each time, so it applies to the drawing as it began."""
        began, before, recorded = st.session_state.get("stroke", (None, None, False))
        if began != gesture.id:
            before, recorded = own_data.linked_drawing(bool(self.drawing.classes)), False
        after = self._edited(before, gesture)
        if after != before and not recorded:
            own_data.checkpoint()
            recorded = True
        st.session_state["stroke"] = gesture.id, before, recorded
        if recorded:
            link.current().set(own_data.drawing_settings(after), draft=not gesture.done)

    def _edited(self, drawing: Drawing, gesture: Gesture) -> Drawing:
        path, pixel = gesture.path, gesture.pixel
        if self.tool == "add":
            return drawing.added(path[-1:], self.code)
        if self.tool == "spray":
            return drawing.added(
                spray(path, pixel, np.random.default_rng(int(gesture.id))), self.code
            )
        if self.tool == "erase":
            return drawing.without(touched(drawing.xy, path, pixel))
        held = gesture.grabs(drawing.xy)
        return (
            drawing if held is None else drawing.moved(held, drawing.xy[held] + path[-1] - path[0])
        )


def pen(data: Dataset, with_classes: bool) -> Pen | None:
    """The drawing tools, if `data` is a drawing. None also while the probe is the tool."""
    if not data.frame:
        return None
    drawing = own_data.linked_drawing(with_classes)
    tools = TOOLS | ({"probe": "Probe"} if with_classes else {})
    tool, code = controls.choice("tool", "Tool", tools, buttons=True), 0
    if drawing.classes:
        code = drawing.classes.index(controls.choice("pen", "Class to draw", drawing.classes))

    def buttons() -> None:
        st.button("Undo", key="undo-edit", on_click=own_data.undo, disabled=not own_data.can_undo())
        st.button("Clear", key="clear", on_click=start, args=(replace(drawing, points=()), False))
        content = partial(downloads.as_csv, drawing.rows())
        st.download_button(
            "CSV", content, "drawing.csv", "text/csv", on_click="ignore", icon=":material/download:"
        )

    with controls.row():
        controls.place("tool", buttons)
    if len(drawing.points) == MAX_POINTS:
        lesson.note(f"The drawing is full, at {MAX_POINTS:,} points.")
    if not own_data.fits_in_link(link.current().values):
        lesson.note("This drawing is too large for the link: download its CSV to keep or share it.")
    return None if tool == "probe" else Pen(drawing, tool, code)


def start(drawing: Drawing, afresh: bool = True) -> None:
    """From a callback. Undo brings the previous drawing back."""
    own_data.checkpoint()
    stale = dict.fromkeys(choosers.OF_THE_DATA if afresh else ())
    link.current().set(stale | own_data.drawing_settings(drawing))


def offer_copy(data: Dataset, x: str, y: str, with_classes: bool) -> None:
    def copy() -> None:
        start(Drawing.copy_of(data, x, y, with_classes))

    if not data.frame:
        too_large = len(data) > MAX_POINTS or np.isfinite(data.select([x, y])).all(axis=1).sum() < 2
        hint = f"Add, move and erase points, on sets of up to {MAX_POINTS:,}."
        button = partial(st.button, "Draw on a copy", "copy", hint, copy, disabled=bool(too_large))
        controls.place("tool", button)
