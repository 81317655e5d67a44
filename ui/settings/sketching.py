"""Drawing on a lab's map: the tools, and what a gesture does to the points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st

from learnlab.core.data import Dataset
from learnlab.core.drawing import MAX_POINTS, Drawing, spray, touched
from learnlab.core.errors import InputError
from learnlab.ui.board import Gesture
from learnlab.ui.hosts.app import keeper, lesson
from learnlab.ui.settings import choosers, controls, link
from learnlab.ui.sheet import downloads
from learnlab.ui.work import drawings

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
        began, before = st.session_state.get("stroke", (None, None))
        if began != gesture.id:
            before = _shown(bool(self.drawing.classes))
        st.session_state["stroke"] = gesture.id, before
        after = self._edited(before, gesture)
        if gesture.done and after != before:
            drawings.save(keeper.store(), after, before)
        _show(after, draft=not gesture.done)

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


def _shown(with_classes: bool) -> Drawing:
    """The drawing as the link has it now, which a quick second stroke may not have seen."""
    try:
        return drawings.linked(keeper.store(), link.current().values.get("points"), with_classes)
    except InputError:
        return Drawing.blank(with_classes)


def _show(drawing: Drawing, draft: bool = False) -> None:
    points = drawings.show(keeper.store(), drawing)
    link.current().set({"data": drawings.DRAWN, "points": points}, draft)


def pen(data: Dataset, with_classes: bool) -> Pen | None:
    """The drawing tools, if `data` is a drawing. None also while the probe is the tool."""
    if not data.frame:
        return None
    drawing, store = _shown(with_classes), keeper.store()
    tools = TOOLS | ({"probe": "Probe"} if with_classes else {})
    tool, code = controls.choice("tool", "Tool", tools, buttons=True), 0
    if drawing.classes:
        code = drawing.classes.index(controls.choice("pen", "Class to draw", drawing.classes))

    def undo() -> None:
        _show(drawings.undo(store, _shown(with_classes)))

    def clear() -> None:
        before = _shown(with_classes)
        drawings.save(store, cleared := replace(before, points=()), before)
        _show(cleared)

    def buttons() -> None:
        st.button(
            "Undo", "undo-edit", on_click=undo, disabled=not drawings.can_undo(store, drawing)
        )
        st.button("Clear", "clear", on_click=clear)
        content = partial(downloads.as_csv, drawing.rows())
        st.download_button(
            "CSV", content, "drawing.csv", "text/csv", on_click="ignore", icon=":material/download:"
        )

    with controls.row():
        controls.place("tool", buttons)
    if len(drawing.points) == MAX_POINTS:
        lesson.note(f"The drawing is full, at {MAX_POINTS:,} points.")
    return None if tool == "probe" else Pen(drawing, tool, code)


def start(drawing: Drawing) -> None:
    """From a callback. Undo brings the previous drawing of its kind back."""
    drawings.save(keeper.store(), drawing)
    resume(drawing)


def resume(drawing: Drawing) -> None:
    link.current().set(dict.fromkeys(choosers.OF_THE_DATA))
    _show(drawing)


def offer_copy(data: Dataset, x: str, y: str, with_classes: bool) -> None:
    def copy() -> None:
        start(Drawing.copy_of(data, x, y, with_classes))

    if not data.frame:
        fits = len(data) <= MAX_POINTS and np.isfinite(data.select([x, y])).all(axis=1).sum() >= 2
        possible = bool(fits) and x in data.numeric and y in data.numeric
        hint = (
            f"Add, move and erase points, on two numeric variables and up to {MAX_POINTS:,} rows."
        )
        button = partial(st.button, "Draw on a copy", "copy", hint, copy, disabled=not possible)
        controls.place("tool", button)
