from itertools import product

import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.learners import fit_path
from learnlab.core.learners.base import Training
from learnlab.core.learners.boosting import Boosting
from learnlab.core.learners.explanation import Terms
from learnlab.core.losses import Absolute, AbsolutePercentage, Expectile, Quantile, Squared, ZeroOne
from learnlab.core.splits import Scaling
from learnlab.core.wording import number

RNG = np.random.default_rng(4)
X, QUERIES = RNG.normal(size=(2, 151, 2))
Y = 9 + X[:, 0] * X[:, 1] + RNG.normal(size=151)
CLASSES = np.digitize(Y, [8.5, 9.5])
OPTIONS = list(product(*(option.choices for option in Boosting().options(Squared()))))


@pytest.mark.parametrize(("depth", "rate"), OPTIONS)
def test_every_option_fits_as_scikit_learn_does(depth, rate):
    """On the training rows, where it does not matter which input makes a given split."""
    path = fit_path("boosting", X, Y, Squared(), range(1, 9), depth=depth, learning_rate=rate)
    model = Boosting(depth, rate).scikit_learn(8, Squared(), *X.shape).fit(X, Y)
    np.testing.assert_allclose(path.predict(X), list(model.staged_predict(X)))


@pytest.mark.parametrize("loss", [Squared(), Absolute(), Quantile(0.8), AbsolutePercentage()])
def test_numbers_equal_scikit_learns(loss):
    model, weights = Boosting().scikit_learn(12, loss, *X.shape), None
    if isinstance(loss, AbsolutePercentage):
        weights = Y.min() / Y
    expected = list(model.fit(X, Y, sample_weight=weights).staged_predict(QUERIES))
    path = fit_path("boosting", X, Y, loss, range(1, 13))
    np.testing.assert_allclose(path.predict(QUERIES), expected)


@pytest.mark.parametrize("y", [CLASSES, CLASSES // 2, CLASSES // 2 * 2], ids=["3", "2", "absent"])
def test_probabilities_equal_scikit_learns(y):
    model = Boosting().scikit_learn(12, ZeroOne(), *X.shape).fit(X, y)
    scores = fit_path("boosting", X, y, ZeroOne(), range(1, 13)).scores(QUERIES)
    expected = list(model.staged_predict_proba(QUERIES))
    np.testing.assert_allclose(scores[..., model.classes_], expected)


def test_an_expectile_fit_reaches_each_groups_expectile():
    loss, group = Expectile(0.9), X[:, 0] > 0
    predicted = fit_path("boosting", group, Y, loss, [60]).predict([0, 1])[0]
    np.testing.assert_allclose(predicted, [loss.best_constant(Y[own]) for own in (~group, group)])


def test_the_median_is_learned_when_most_outputs_are_zero():
    y = 5.0 * (X[:, 0] > 0.6)
    predicted = fit_path("boosting", X, y, Absolute(), [40]).predict(X)[0]
    np.testing.assert_allclose(predicted, y, atol=1e-4)


def test_it_overfits_noisy_data_in_the_end():
    data = catalogue.generate("sine", 100)
    found = evaluate(Experiment(data, ("x",), Squared(), "y", learner=Boosting()))
    assert (np.diff(found.training.risk) < 0).all()
    assert found.validation.risk[-1] > 1.15 * found.validation.risk.min()


def test_it_says_when_its_steps_diverge():
    def warnings(rate):
        y = np.arange(151) % 20
        return fit_path("boosting", X, y, ZeroOne(), [10], learning_rate=rate).warnings[0]

    assert "diverged" in warnings(1)
    assert not warnings(0.1)


def test_the_probes_running_scores_are_scikit_learns():
    def probe(y, loss, names):
        path = Boosting().fit(Training(X, y, loss, classes=len(names)), [8, 20])
        rows = path.explain(QUERIES[0], Terms([], Scaling.fit(X, False), names))[0].rows
        model = Boosting().scikit_learn(8, loss, *X.shape).fit(X, y)
        return {row[0]: row[-1] for row in rows}, model

    table, model = probe(Y, Squared(), "")
    totals = [Y.mean(), *np.ravel(list(model.staged_predict(QUERIES[:1])))]
    rounds = {"start": 0, "1": 1, "2": 2, "3 to 5": 5, "6 to 7": 7, "8": 8}
    assert table == {name: number(totals[done], 4) for name, done in rounds.items()}
    for y, names, scored in [(CLASSES, "abc", "abc"), (CLASSES // 2, "ab", "b")]:
        table, model = probe(y, ZeroOne(), names)
        scores = model.decision_function(QUERIES[:1]).ravel()
        assert table == dict(zip(scored, map(number, scores), strict=True))
