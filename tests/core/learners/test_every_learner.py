"""What every learner in the registry must do, under every one of its options."""

from dataclasses import replace

import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.probe import explain
from learnlab.core.learners import LEARNERS, fit_path, name_of
from learnlab.core.losses import CostMatrix, Quantile, Squared, ZeroOne

WINE, SINE = catalogue.load("wine"), catalogue.generate("sine", 60)
COSTS = CostMatrix([[0, 9, 1], [1, 0, 1], [1, 9, 0]])
CLASSIFIERS = list(LEARNERS)
REGRESSORS = [name for name in LEARNERS if LEARNERS[name]().title(Squared())]
EXPERIMENTS = {
    **{f"{name}-classes": (name, WINE, WINE.pair, ZeroOne(), None) for name in CLASSIFIERS},
    **{f"{name}-curve": (name, SINE, ("x",), Squared(), "y") for name in REGRESSORS},
    **{f"{name}-surface": (name, WINE, WINE.pair, Quantile(0.8), "hue") for name in REGRESSORS},
}


@pytest.fixture(scope="module", params=EXPERIMENTS)
def experiment(request):
    name, *arguments = EXPERIMENTS[request.param]
    return Experiment(*arguments, learner=LEARNERS[name]())


def some_values(name, rows):
    values = LEARNERS[name]().values(rows)
    return [values[0], values[len(values) // 3]]


@pytest.mark.parametrize("learner", [kind() for kind in LEARNERS.values()], ids=name_of)
def test_a_learner_is_a_value_and_its_defaults_are_on_offer(learner):
    assert len({learner, replace(learner)}) == 1
    assert learner.slider.default in learner.values(50)
    for loss in (ZeroOne(), Squared()):
        for option in learner.options(loss):
            assert getattr(learner, option.field) in option.choices


def test_a_map_equals_the_predictions_at_its_cells(experiment):
    grid = Grid(experiment.spans, 24)
    pointwise = experiment.predict(grid.points()).reshape(len(experiment.values), *grid.shape)
    np.testing.assert_allclose(experiment.model.map(grid), pointwise, rtol=1e-4, atol=1e-5)


def test_a_draft_of_one_step_is_that_step_of_the_whole_path(experiment):
    step, held_out = len(experiment.values) // 3, experiment.parts[1].X
    draft = replace(experiment, only=experiment.values[step])
    np.testing.assert_allclose(draft.predict(held_out)[0], experiment.predict(held_out)[step], 1e-5)


def test_the_probe_explains_every_step(experiment):
    inputs = experiment.parts[1].X[0]
    found = explain(experiment, experiment.model, inputs)
    np.testing.assert_allclose(found.predictions, experiment.predict(inputs[None])[:, 0], 1e-5)
    assert len(found.reasons) == len(experiment.values)
    for reason in found.reasons:
        assert reason.text.endswith(".")
        assert all(len(row) == len(reason.head) for row in reason.rows)


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_costs_change_the_model_and_probabilities_explain_it(name):
    plain = Experiment(WINE, WINE.pair, ZeroOne(), learner=LEARNERS[name]())
    step = 15 if name == "knn" else plain.learner.slider.default
    plain, cells = replace(plain, only=step), Grid(plain.spans, 30).points()
    costly = replace(plain, loss=COSTS)
    assert (costly.predict(cells) == 1).sum() > (plain.predict(cells) == 1).sum()
    if plain.learner.has_probabilities:
        probabilities = costly.model.path.scores(costly.model.encode(cells))[0]
        np.testing.assert_allclose(probabilities.sum(axis=1), 1, 1e-5)
        expected = probabilities @ np.transpose(COSTS.costs)
        chosen = expected[np.arange(len(cells)), costly.predict(cells)[0]]
        np.testing.assert_allclose(chosen, expected.min(axis=1), atol=1e-5)


@pytest.mark.parametrize("name", REGRESSORS)
def test_a_high_quantile_raises_the_fit_or_the_learner_says_that_it_only_scores(name):
    plain = Experiment(SINE, ("x",), Squared(), "y", learner=LEARNERS[name]())
    plain = replace(plain, only=15 if name == "knn" else plain.learner.slider.default)
    tilted = replace(plain, loss=Quantile(0.9))
    rise = (tilted.predict_grid() - plain.predict_grid()).mean()
    if "scored under" in tilted.learner.use_of_loss(tilted.loss):
        assert rise == 0
    else:
        assert rise > 0.1


RNG = np.random.default_rng(0)
POINTS = RNG.normal(size=(40, 2))
AWKWARD = {
    "one class": (POINTS[:9], np.full(9, 2)),
    "an absent class": (POINTS[:10], [0, 2] * 5),
    "20 classes": (POINTS, np.arange(40) % 20),
    "two rows": (POINTS[:2], [0, 1]),
    "one row": (POINTS[:1], [1]),
    "a constant input": (POINTS[:12] * [1, 0], np.arange(12) % 2),
    "duplicate inputs": (np.ones((8, 2)), np.arange(8) % 2),
    "equal columns": (POINTS[:12, [0, 0]], np.arange(12) % 3),
}


@pytest.mark.parametrize("name", LEARNERS)
def test_awkward_training_sets_give_sound_predictions(name):
    queries = np.vstack([POINTS[:5], [[1e3, -1e3]]])
    for case, (X, y) in AWKWARD.items():
        values = some_values(name, len(X))
        path = fit_path(name, X, y, ZeroOne(), values)
        assert path.predict(queries).shape == (2, 6), case
        assert np.isin(path.predict(queries), y).all(), case
        assert path.scores(queries).shape == (2, 6, max(y) + 1), case
        assert np.isfinite(path.scores(queries)).all(), case
        if name in REGRESSORS:
            numbers = fit_path(name, X, 1e6 * np.array(y), Squared(), values).predict(queries)
            assert np.isfinite(numbers).all(), case
            if len(set(y)) == 1:
                np.testing.assert_allclose(numbers, 1e6 * y[0], 1e-3, err_msg=case)


@pytest.mark.parametrize("name", LEARNERS)
def test_fit_path_takes_lists_and_names_what_is_wrong(name):
    X, y = [[0, 1], [1, 0], [1, 2], [3, 1]], [0, 0, 1, 1]
    path = fit_path(name, X, y, ZeroOne(), some_values(name, 4))
    assert path.predict([[0, 0]]).shape == (2, 1)
    for wrong, cause in [
        (lambda: path.predict([[0, 0, 0]]), "2 variables"),
        (lambda: fit_path(name, X, y, ZeroOne(), colour=1), "no setting 'colour'"),
        (lambda: fit_path(name, X, y[1:], ZeroOne()), "4 inputs"),
        (lambda: fit_path(name, X, y, ZeroOne(), [-1]), None),
        (lambda: fit_path(name + "s", X, y, ZeroOne()), "no learner"),
    ]:
        with pytest.raises(InputError, match=cause):
            wrong()


def test_the_neighbours_shares_are_scikit_learns_probabilities():
    X, y, queries = POINTS[:30], np.arange(30) % 3, POINTS[30:]
    model = LEARNERS["knn"]().scikit_learn(7, ZeroOne(), 30, 2).fit(X, y)
    scores = fit_path("knn", X, y, ZeroOne(), [7]).scores(queries)[0]
    np.testing.assert_allclose(scores, model.predict_proba(queries))
