"""Choosing what to predict, on pages that take both classes and numbers."""

from dataclasses import replace

from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import Experiment
from learnlab.ui.settings import Settings, choose_data, choose_experiment


def predicts_classes(ask: Settings) -> bool:
    tasks = {"classes": "Classes", "number": "A number"}
    return ask.choice("task", "Predict", tasks, buttons=True) == "classes"


def problem(ask: Settings, data: Dataset) -> Experiment:
    """The variables, the target and the loss; the rest is left at its defaults."""
    if data.classes and (data.truth or not data.numeric or predicts_classes(ask)):
        pair = choose_data.pair(ask, data)
        return Experiment(data, pair, choose_experiment.class_loss(ask, data.classes))
    target, x = choose_data.target_and_input(ask, data)
    return Experiment(data, (x,), choose_experiment.regression_loss(ask), target)


def all_variables(ask: Settings, experiment: Experiment) -> Experiment:
    if not ask.switch("all", "Use all inputs"):
        return experiment
    used = *experiment.variables, experiment.target
    rest = tuple(name for name in experiment.data.columns if name not in used)
    return replace(experiment, variables=experiment.variables + rest)
