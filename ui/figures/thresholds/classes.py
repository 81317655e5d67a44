"""How the two classes of a detection look, and how many rows are behind them."""

from learnlab.core.lessons.thresholds import Detection
from learnlab.ui.sheet import marks

_GREY = 8  # the class whose colour stands for "all the others"


def codes(detection: Detection) -> tuple[int, int]:
    """The classes whose colours and shapes the negatives and the positives have."""
    positive = detection.positive
    if len(detection.original.data.classes) == 2:
        return 1 - positive, positive
    return _GREY * (positive != _GREY), positive


def notes(detection: Detection) -> list[str]:
    experiment = detection.experiment
    used = len(experiment.sample)
    said = marks.left_out(len(experiment.data), used, used)
    if experiment.unused:
        rows = len(detection.parts[0])
        said.append(f"To be quick, the model is trained on a random {rows:,} of the training rows.")
    return said
