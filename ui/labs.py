"""How both K-nn labs show an experiment: as a picture to explore, or as a surface to draw on."""

from collections.abc import Callable
from typing import Any

from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.ui import board, scripts
from learnlab.ui.figures.labs import sketch
from learnlab.ui.hosts.app import lesson
from learnlab.ui.settings.sketching import Pen
from learnlab.ui.sheet import Overlay, Sheet

View = Callable[..., Sheet]


def show(
    view: View,
    experiment: Experiment,
    *options: object,
    pen: Pen | None,
    overlay: Callable[[], Overlay | None] | None = None,
    on_pointer: board.PointerHandler | None = None,
) -> None:
    """Draw `view(experiment, *options)`. A `pen` takes the place of the overlay and the pointer."""

    def script(facts: dict[str, Any]) -> str:
        return scripts.lab(experiment, facts["k"])

    if pen:
        view, options = _drawable, (view, pen.tool, *options)
        overlay, on_pointer = None, pen.handler(experiment.variables[0])
    lesson.show(view, experiment, *options, overlay=overlay, on_pointer=on_pointer, script=script)


def _drawable(experiment: Experiment, view: View, tool: str, *options: object) -> Sheet:
    """`view` as a surface for `tool`; until there are enough points, just the points."""
    try:
        experiment.parts  # noqa: B018 (raises if either part would be empty)
    except InputError:
        if len(experiment.data) > 20:
            raise
        return sketch.with_tool(sketch.blank(experiment), tool)
    return sketch.with_tool(view(experiment, *options), tool)
