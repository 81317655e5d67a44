"""What every learner in the registry must do."""

import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment, evaluate, repeat
from learnlab.core.learners import LEARNERS
from learnlab.core.learners.base import Training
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
every_experiment = pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=EXPERIMENTS)


@pytest.mark.parametrize("learner", LEARNERS.values())
def test_a_learner_is_a_value_and_its_default_is_on_its_slider(learner):
    assert len({learner(), learner()}) == 1
    assert learner().slider.default in learner().values(50)


@pytest.mark.parametrize("learner", LEARNERS.values())
def test_one_class_is_predicted_everywhere(learner):
    training = Training(MOONS.values[:9], np.full(9, 2), ZeroOne())
    assert (learner().fit(training, learner().values(9)).predict(MOONS.values) == 2).all()


@every_experiment
def test_a_map_equals_the_predictions_at_its_cells(experiment):
    grid = Grid(experiment.spans, 20)
    pointwise = experiment.predict(grid.points()).reshape(len(experiment.values), *grid.shape)
    np.testing.assert_array_equal(experiment.model.map(grid), pointwise)


@every_experiment
def test_fitting_some_values_gives_those_steps_of_the_whole_path(experiment):
    training, held_out = experiment.parts
    some = experiment.fit(training, experiment.values[::-2]).predict(held_out.X)
    np.testing.assert_allclose(some, experiment.predict(held_out.X)[::-2])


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
        assert said.startswith(f"At {setting.name} = {value},")
        assert "K" not in said


def test_the_true_risk_of_any_fitted_curve_is_its_risk_on_much_new_data():
    experiment = EXPERIMENTS["tree-numbers"]
    X, y = SINE.truth.draw(100_000, np.random.default_rng(1))
    risks = truth.known(experiment, experiment.predict_grid()).risks
    np.testing.assert_allclose(risks, ((experiment.predict(X) - y) ** 2).mean(axis=1), rtol=0.02)
