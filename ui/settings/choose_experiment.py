"""Choosing the loss, the split and the distance."""

import numpy as np

from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import REPEATS, Experiment
from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    CostMatrix,
    Expectile,
    Loss,
    Quantile,
    Squared,
    ZeroOne,
)
from learnlab.ui.settings import Settings, choose_learner
from learnlab.ui.settings.controls import MAX_COST, CostGrid
from learnlab.ui.settings.link import FLIP, OF_THE_DATA, key

COSTS, _COST_ROW = (key(name, reset_by=OF_THE_DATA) for name in ("costs", "row"))
_FLIP_HELP = "Flips the confusion matrix, so that it looks as it does in scikit-learn."
REGRESSION_LOSSES = {
    "squared": "Squared",
    "absolute": "Absolute",
    "ape": "Absolute percentage (APE)",
    "quantile": "Quantile",
    "expectile": "Expectile",
}


def regression_loss(ask: Settings) -> Loss:
    name = ask.choice("loss", "Loss", REGRESSION_LOSSES)
    if name in ("quantile", "expectile"):
        tau = ask.slider("tau", "Level τ", 0.05, 0.95, 0.9, 0.05)
        return Quantile(tau) if name == "quantile" else Expectile(tau)
    return {"squared": Squared(), "absolute": Absolute(), "ape": AbsolutePercentage()}[name]


def class_loss(ask: Settings, classes: tuple[str, ...]) -> Loss:
    options = {"zero-one": "0-1", "costs": "Cost matrix"}
    if ask.choice("loss", "Loss", options, buttons=True) == "zero-one":
        return ZeroOne()
    n = len(classes)
    costs = 1 - np.eye(n)
    costs[:, 1] *= 5  # missing the second class is dear, so that the regions move at once
    given = np.array(ask.numbers(COSTS))
    if len(given) == n * n and ((given >= 0) & (given <= MAX_COST)).all():
        costs = given.reshape(n, n) * (1 - np.eye(n))
    row = None if n <= 3 else classes.index(ask.choice(_COST_ROW, "Costs of predicting", classes))
    ask.add(CostGrid(COSTS, classes, costs, row))
    return CostMatrix(costs)


def split(
    ask: Settings, data: Dataset, variables: tuple[str, ...], target: str | None
) -> Experiment:
    """The learner, the loss and the split."""

    def loss(ask: Settings) -> Loss:
        return regression_loss(ask) if target else class_loss(ask, data.classes)

    known = loss(Settings(ask.values))  # the learner's options depend on it, but are shown first
    learner = choose_learner.options(ask, choose_learner.menu(ask, known), known, folded=False)
    chosen, share = loss(ask), training_share(ask)
    return Experiment(data, variables, chosen, target, share, ask.seed(), learner=learner)


def training_share(ask: Settings) -> float:
    return ask.slider("share", "Training share", 10, 90, 50, 5, format="%d%%") / 100


def repeat(ask: Settings) -> bool:
    return ask.switch("repeat", f"Repeat over {REPEATS} splits")


def flipped(ask: Settings) -> bool:
    """Whether confusion matrices have scikit-learn's orientation."""
    return ask.switch(FLIP, "True classes in the rows", help=_FLIP_HELP)


def delta(ask: Settings) -> float:
    return ask.stops("delta", "Failure chance δ", (0.01, 0.02, 0.05, 0.1, 0.2), 0.05)
