"""Drawing on a lab's map: the tools, and what a gesture does to the points."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from learnlab.core.data import Dataset
from learnlab.core.drawing import MAX_POINTS, Drawing, spray, touched
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.ui.figures.labs import sketch
from learnlab.ui.settings import Settings, link
from learnlab.ui.settings.choose_data import DATA, POINTS
from learnlab.ui.settings.controls import Button, Download
from learnlab.ui.sheet import downloads
from learnlab.ui.view import Gesture, View
from learnlab.ui.work import drawings
from learnlab.ui.work.store import Store

TOOL, PEN = "tool", link.key("pen", reset_by=link.OF_THE_DATA)
TOOLS = {"add": "Add", "spray": "Spray", "move": "Move", "erase": "Erase"}


@dataclass(frozen=True)
class Pen:
    store: Store
    drawing: Drawing
    tool: str
    code: int  # of the class to draw

    def over(self, view: View, experiment: Experiment) -> View:
        """The lab's `view` as a surface to draw on. The pen takes the place of the probe."""
        order = [0, 1] if experiment.variables[0] == self.drawing.columns[0] else [1, 0]

        def draw(gesture: Gesture) -> link.Changes:
            along_columns = replace(
                gesture, path=gesture.path[:, order], pixel=gesture.pixel[order]
            )
            return self.change_to(self._edited(along_columns), save=gesture.done)

        compute = partial(sketch.drawable, view.compute, experiment, self.tool)
        return replace(view, compute=compute, on_pointer=draw)

    def change_to(self, edited: Drawing, save: bool = True) -> link.Changes:
        if save and edited != self.drawing:
            drawings.save(self.store, edited, self.drawing)
        return {POINTS: drawings.show(self.store, edited)}

    def undo(self) -> link.Changes:
        return self.change_to(drawings.undo(self.store, self.drawing), save=False)

    def _edited(self, gesture: Gesture) -> Drawing:
        drawing, path, pixel = self.drawing, gesture.path, gesture.pixel
        if self.tool == "add":
            return drawing.added(path[-1:], self.code)
        if self.tool == "spray":
            rng = np.random.default_rng(int(gesture.id))
            return drawing.added(spray(path, pixel, rng), self.code)
        if self.tool == "erase":
            return drawing.without(touched(drawing.xy, path, pixel))
        if (held := gesture.grabs(drawing.xy)) is None:
            return drawing
        return drawing.moved(held, drawing.xy[held] + path[-1] - path[0])


def pen(ask: Settings, data: Dataset, with_classes: bool) -> Pen | None:
    """The drawing tools, if `data` is a drawing. None also while the probe is the tool."""
    if not data.frame:
        return None
    try:
        drawing = drawings.linked(ask.store, ask.values.get(POINTS), with_classes)
    except InputError:  # the data menu has said so
        drawing = Drawing.blank(with_classes)
    tools = TOOLS | ({"probe": "Probe"} if with_classes else {})
    tool, code = ask.choice(TOOL, "Tool", tools, buttons=True), 0
    if drawing.classes:
        code = drawing.classes.index(ask.choice(PEN, "Class to draw", drawing.classes))
    chosen = Pen(ask.store, drawing, tool, code)
    with ask.group():
        ask.add(Button(TOOL, "Undo", chosen.undo, enabled=drawings.can_undo(ask.store, drawing)))
        ask.add(Button(TOOL, "Clear", partial(chosen.change_to, replace(drawing, points=()))))
        ask.add(Download(TOOL, "CSV", "drawing.csv", lambda: downloads.as_csv(drawing.rows())))
    if len(drawing.points) == MAX_POINTS:
        ask.notes.append(f"The drawing is full, at {MAX_POINTS:,} points.")
    return None if tool == "probe" else chosen


def start(store: Store, drawing: Drawing) -> link.Changes:
    """Undo brings the previous drawing of its kind back."""
    drawings.save(store, drawing)
    return resume(store, drawing)


def resume(store: Store, drawing: Drawing) -> link.Changes:
    return {DATA: drawings.DRAWN, POINTS: drawings.show(store, drawing)}


def offer_copy(ask: Settings, data: Dataset, x: str, y: str, with_classes: bool) -> None:
    def copy() -> link.Changes:
        return start(ask.store, Drawing.copy_of(data, x, y, with_classes))

    if not data.frame:
        fits = len(data) <= MAX_POINTS and np.isfinite(data.select([x, y])).all(axis=1).sum() >= 2
        possible = bool(fits) and x in data.numeric and y in data.numeric
        hint = (
            f"Add, move and erase points, on two numeric variables and up to {MAX_POINTS:,} rows."
        )
        ask.add(Button(TOOL, "Draw on a copy", copy, help=hint, enabled=possible))
