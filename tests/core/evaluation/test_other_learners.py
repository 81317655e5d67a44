"""The labs on learners other than K-nn."""

import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment, evaluate, repeat
from learnlab.core.learners import LEARNERS
from learnlab.core.losses import Squared, ZeroOne
from learnlab.ui.figures.labs import classification, regression
from learnlab.ui.sheet import Raster

MOONS, SINE = catalogue.generate("moons", 60), catalogue.generate("sine", 60)
EXPERIMENTS = {
    f"{name}-classes": Experiment(MOONS, MOONS.pair, ZeroOne(), learner=learner())
    for name, learner in LEARNERS.items()
} | {
    f"{name}-numbers": Experiment(SINE, ("x",), Squared(), "y", learner=learner())
    for name, learner in LEARNERS.items()
    if name != "discriminant"
}


@pytest.mark.parametrize("name", ["tree-classes", "linear-numbers"])
def test_the_labs_speak_of_the_learner_in_use(name):
    experiment = EXPERIMENTS[name]
    result, maps, repeats = evaluate(experiment), experiment.predict_grid(), repeat(experiment, 2)
    known = truth.known(experiment, maps)
    if experiment.target is None:
        regions = Raster.of(maps, experiment.grid)
        sheet = classification.lab(experiment, result, regions, repeats, False, "training", known)
    else:
        sheet = regression.lab(experiment, result, maps, repeats, False, known)
    setting = experiment.learner.slider
    assert sheet.slider.key == setting.key
    assert setting.name in sheet.panels["risk"].title
    for value, (_, said) in zip(experiment.values, sheet.sentences, strict=True):
        assert said.startswith(f"With {setting.name} = {value:g},")
        assert "K" not in said


def test_the_true_risk_of_any_fitted_curve_is_its_risk_on_much_new_data():
    experiment = EXPERIMENTS["tree-numbers"]
    X, y = SINE.truth.draw(100_000, np.random.default_rng(1))
    risks = truth.known(experiment, experiment.predict_grid()).risks
    np.testing.assert_allclose(risks, ((experiment.predict(X) - y) ** 2).mean(axis=1), rtol=0.02)
