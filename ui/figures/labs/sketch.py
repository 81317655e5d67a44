"""The labs as drawing surfaces."""

from collections.abc import Callable
from dataclasses import replace

from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.ui.figures.labs import classification, regression
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Prompt, Sheet, Slider, marks

_HINTS = {
    "add": "Click to add a point.",
    "spray": "Drag to spray points.",
    "move": "Drag a point to move it.",
    "erase": "Drag over points to erase them.",
}


def drawable(lab: Callable[[], Sheet], experiment: Experiment, tool: str) -> Sheet:
    """The `lab` as a surface for `tool`; until there are enough points, just the points."""
    try:
        experiment.parts  # noqa: B018 (raises if either part would be empty)
    except InputError:
        if len(experiment.data) > 20:
            raise
        return _with_tool(_blank(experiment), tool)
    return _with_tool(lab(), tool)


def _blank(experiment: Experiment) -> Sheet:
    """The lab's own layout, so that the plane stays where it is when the model appears."""
    data, setting = experiment.data, experiment.learner.slider
    names = (
        experiment.variables
        if experiment.target is None
        else (*experiment.variables, experiment.target)
    )
    xy = data.select(names)
    if data.codes is not None and experiment.target is None:
        points = marks.class_points(xy, data.codes, data.classes)
    else:
        points = [Mark("points", xy[:, 0], xy[:, 1], "training", "points")]
    x, y = (Axis(name, data.frame[name]) for name in names)
    lab = classification if experiment.target is None else regression
    plane, beside = lab.LAYOUT[0].split()[:2]
    wanted = "The model appears once the training and validation sets each have a point."
    return Sheet(
        {plane: Chart("Your drawing", x, y, points, subject=data.title), beside: Card("")},
        lab.LAYOUT,
        Slider(setting.key, setting.name, [setting.default], setting.default),
        [(Prompt("Draw some points."), wanted)],
        columns=lab.COLUMNS,
    )


def _with_tool(sheet: Sheet, tool: str) -> Sheet:
    name, chart = next(iter(sheet.panels.items()))
    assert isinstance(chart, Chart)
    panels = dict(sheet.panels) | {name: replace(chart, hint=_HINTS[tool], pointer=_HINTS[tool])}
    if "probe" in panels:
        panels["probe"] = Card(
            panels["probe"].title, notes=[Prompt("Choose the Probe tool to see why.")]
        )
    return replace(sheet, panels=panels)
