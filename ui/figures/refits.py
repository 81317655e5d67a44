"""What the lessons that refit a learner share: the learner's slider as an axis, and notes."""

from collections.abc import Sequence
from dataclasses import replace

from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons.cross_validation import Folded
from learnlab.ui.figures.labs.shared import slider_axis
from learnlab.ui.sheet import Axis, marks


def setting_axis(experiment: Experiment) -> Axis:
    """K is on a log scale, because its small values differ most."""
    return slider_axis(experiment, log=experiment.learner.slider.up_to_n)


def names(experiment: Experiment) -> list[str]:
    """For each step, such as "K = 3"."""
    return [experiment.learner.slider.label(value) for value in experiment.stops]


def risk_axis(experiment: Experiment, title: str, top: float) -> Axis:
    return replace(marks.risk_axis(experiment.loss, top), title=title)


def subject(experiment: Experiment) -> str:
    return f"{experiment.data.title} {experiment.target} {experiment.loss.name}"


def inputs(experiment: Experiment) -> str:
    """For the summary of a chart whose axes do not name them."""
    return f"a model of {experiment.data.title} from {marks.listed(experiment.variables)}"


def notes(experiment: Folded, drawn: int | None = None, warnings: Sequence[str] = ()) -> list[str]:
    """What was left out, and why. `warnings` has one for each step."""
    learner, used = experiment.learner, len(experiment.sample)
    said = marks.left_out(len(experiment.data), used, drawn or used)
    warned = (
        f"With {name}, at least one fit had a problem. {warning}"
        for name, warning in zip(names(experiment), warnings, strict=False)
        if warning
    )
    further = learner.use_of_loss(experiment.loss), next(warned, "")
    return [*said, *learner.notes(experiment.n_training), *filter(None, further)]
