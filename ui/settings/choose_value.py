"""Choosing one model from a learner's path, on pages whose big slider moves something else."""

from learnlab.core.learners.base import Learner, Values
from learnlab.ui.settings import Settings


def nearest(stops: Values, wanted: float) -> float:
    return min(stops, key=lambda stop: abs(stop - wanted))


def among(ask: Settings, learner: Learner, stops: Values, default: float) -> float:
    if len(stops) == 1:
        return stops[0]
    setting = learner.slider
    return ask.stops(setting.key, f"The learner's {setting.name}", list(stops), default)
