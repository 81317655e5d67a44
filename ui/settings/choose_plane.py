"""Choosing a problem for a lesson that draws a learner's workings on the inputs' own axes."""

from dataclasses import replace

from learnlab.core.evaluation.experiment import Experiment
from learnlab.ui.settings import Settings, choose_data, choose_experiment, choose_task


def problem(ask: Settings, default: str) -> Experiment:
    """Classes on two inputs, or a number on one. Each input is one encoded column, also a text."""
    data = choose_data.dataset(ask, "either", default)
    with ask.group("Inputs, loss and split"):
        chosen = choose_task.problem(ask, data)
        data = choose_data.two_valued(ask, data, *chosen.variables)
        share = choose_experiment.training_share(ask)
    return replace(chosen, data=data, share=share, seed=ask.current_seed)
