"""The support vector machine, against scikit-learn and a closed form."""

import unicodedata
import warnings

import numpy as np
import pytest
from sklearn.svm import SVC

from learnlab.core import catalogue
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment, seconds
from learnlab.core.learners import fit_path
from learnlab.core.learners.base import Job, Training
from learnlab.core.learners.explanation import Column, Terms
from learnlab.core.learners.svm import Svm
from learnlab.core.losses import CostMatrix, Squared, ZeroOne
from learnlab.core.splits import Scaling

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(3)
X, QUERIES = RNG.normal(size=(60, 2)), 1.5 * RNG.normal(size=(300, 2))
NUMBERS = np.sin(2 * X[:, 0]) + X[:, 1] + 0.2 * RNG.normal(size=60)
UNSCALED = Scaling(np.zeros(2), np.ones(2))
TERMS = Terms([Column("u"), Column("v")], UNSCALED, list("ABCDE"))
LEARNERS = [Svm("linear"), *(Svm(C=C) for C in Svm().options(ZeroOne())[1].choices)]
either_kernel = pytest.mark.parametrize("kernel", ["rbf", "linear"])


def classes(count):
    return np.argsort(np.argsort(NUMBERS)) * count // len(NUMBERS)


def read(text):
    plain = unicodedata.normalize("NFKC", text.replace("×10", "e"))
    return float(plain.replace("−", "-").replace(",", ""))


@pytest.mark.parametrize("learner", LEARNERS, ids=repr)
@pytest.mark.parametrize("count", [2, 5])
def test_classes_and_scores_are_scikit_learns(learner, count):
    y, values = classes(count), learner.values(60)[::3]
    path = learner.fit(Training(X, y, ZeroOne(), None, count), values)
    steps = zip(values, path.predict(QUERIES), path.scores(QUERIES), strict=True)
    for value, predicted, scores in steps:
        model = learner.scikit_learn(value, ZeroOne(), *X.shape).fit(X - X.mean(axis=0), y)
        asked = QUERIES - X.mean(axis=0)
        # Where rounding decides a contest, either answer is right.
        contests = model.set_params(decision_function_shape="ovo").decision_function(asked)
        clear = np.abs(contests.reshape(len(asked), -1)).min(axis=1) > 1e-9
        assert clear.any()
        np.testing.assert_array_equal(predicted[clear], model.predict(asked)[clear])
        theirs = model.set_params(decision_function_shape="ovr").decision_function(asked)
        ours = scores[:, 1] if count == 2 else scores
        np.testing.assert_allclose(ours[clear], theirs[clear], atol=1e-8)


def test_tied_votes_go_to_the_lowest_class_as_in_scikit_learn():
    y = np.arange(60) % 5
    path = fit_path("svm", X, y, ZeroOne(), [1])
    votes = np.sort(np.rint(path.scores(QUERIES)[0]), axis=1)
    assert (votes[:, -1] == votes[:, -2]).any()
    np.testing.assert_array_equal(path.predict(QUERIES)[0], SVC(gamma=1).fit(X, y).predict(QUERIES))


@either_kernel
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_numbers_are_scikit_learns_in_any_unit(kernel, unit):
    ours = fit_path("svm", X, unit * NUMBERS, Squared(), [2], kernel=kernel).predict(QUERIES)[0]
    model = Svm(kernel).scikit_learn(2, Squared(), *X.shape).fit(X, NUMBERS)
    np.testing.assert_allclose(ours / unit, model.predict(QUERIES), atol=0.01)


def test_two_points_have_the_closed_form_margin():
    path = fit_path("svm", [[0, 0], [2, 2]], [0, 1], ZeroOne(), [1000], kernel="linear")
    b, *at_units = path.scores([[0, 0], [1, 0], [0, 1]])[0, :, 1]
    w = np.array(at_units) - b
    np.testing.assert_allclose([*w, b, 2 / np.linalg.norm(w)], [0.5, 0.5, -1, 2 * np.sqrt(2)])


def test_costs_weight_the_classes_whatever_their_unit():
    y, costs = classes(2), np.array([[0, 3], [1, 0]])
    expected = SVC(gamma=1, class_weight={0: 0.5, 1: 1.5}).fit(X, y).decision_function(QUERIES)
    for loss in (CostMatrix(costs), CostMatrix(100 * costs)):
        scores = fit_path("svm", X, y, loss, [1]).scores(QUERIES)[0, :, 1]
        np.testing.assert_allclose(scores, expected, atol=0.01)
        script = Svm().scikit_learn(1, loss, *X.shape).fit(X, y)
        np.testing.assert_allclose(script.decision_function(QUERIES), expected)
    assert "approximate" not in Svm().use_of_loss(loss)
    assert "approximate" in Svm().use_of_loss(CostMatrix(1 - np.eye(3)))


def test_an_absent_class_and_free_mistakes_leave_the_other_weights_in_place():
    y = 2 * classes(2)
    only_last = CostMatrix([[0, 0, 1], [0, 0, 1], [0, 0, 0]])
    assert (fit_path("svm", X, y, only_last, [1]).predict(QUERIES) == 2).all()
    free, plain = (fit_path("svm", X, y, c, [1]) for c in (CostMatrix(np.zeros((3, 3))), ZeroOne()))
    np.testing.assert_array_equal(free.scores(QUERIES), plain.scores(QUERIES))
    assert (plain.scores(QUERIES).argmin(axis=2) == 1).all()


@either_kernel
@pytest.mark.parametrize(
    ("inputs", "y"), [(X, classes(5)), (X, classes(1)), (np.array([[0.0, 0], [1, 1]]), [0, 1])]
)
def test_the_factored_map_equals_the_predictions(kernel, inputs, y):
    learner, grid = Svm(kernel), Grid(((-2, 3), (-2, 3)), 20)
    path = learner.fit(Training(inputs, np.array(y), ZeroOne(), None, 5), learner.values(60))
    pointwise = path.predict(grid.points()).reshape(-1, *grid.shape)
    np.testing.assert_array_equal(path.map(grid, UNSCALED), pointwise)


def test_the_probe_lists_the_strongest_pulls():
    y, query = classes(2), QUERIES[0]
    (reason,) = Svm().fit(Training(X, y, ZeroOne(), None, 2), [1]).explain(query, TERMS)
    model = SVC(gamma=1).fit(X, y)
    pulls = model.dual_coef_[0] * np.exp(-((model.support_vectors_ - query) ** 2).sum(axis=1))
    winner, order = model.predict([query])[0], np.argsort(-np.abs(pulls))[:5]
    assert reason.text.startswith(f"The score for {'AB'[winner]} against {'BA'[winner]}")
    assert list(reason.examples) == list(model.support_[order])
    assert [row[0] for row in reason.rows] == ["AB"[code] for code in y[reason.examples]]
    listed = [read(row[3]) for row in reason.rows]
    np.testing.assert_allclose(listed, (2 * winner - 1) * pulls[order], atol=0.01)


@either_kernel
def test_the_probe_names_the_predicted_class_among_many(kernel):
    path = Svm(kernel).fit(Training(X, classes(5), ZeroOne(), None, 5), [1])
    for query, code in zip(QUERIES[:20], path.predict(QUERIES[:20])[0], strict=True):
        (reason,) = path.explain(query, TERMS)
        assert reason.text.startswith(f"The score for {TERMS.classes[code]} against")
        for name, weight, *_ in reason.rows:
            assert (read(weight) > 0) == (name == TERMS.classes[code])


@either_kernel
def test_the_probes_pulls_add_up_to_a_predicted_number(kernel):
    path = Svm(kernel).fit(Training(X[:5], 50 + 10 * NUMBERS[:5], Squared()), [1])
    (reason,) = path.explain(X[0], TERMS)
    constant, predicted = read(reason.text.split(", ")[1]), path.predict(X[:1])[0, 0]
    assert constant + sum(read(row[3]) for row in reason.rows) == pytest.approx(predicted, abs=0.2)


def test_a_solver_that_stops_early_says_so():
    path = fit_path("svm", 1e3 * X, np.arange(60) % 2, ZeroOne(), [1e-9, 100], kernel="linear")
    assert [bool(said) for said in path.warnings] == [False, True]


@either_kernel
def test_extreme_inputs_and_many_small_classes_stay_finite_and_quiet(kernel):
    # scikit-learn remarks on any target with more classes than half its rows.
    warnings.filterwarnings("ignore", "The number of unique classes")
    for inputs, y in [(1e200 * X[:6], np.arange(6) % 2), (X[:25], np.arange(25) % 20)]:
        path = fit_path("svm", inputs, y, ZeroOne(), [1], kernel=kernel)
        assert np.isfinite(path.scores([[0, 0], [1e300, -1e300]])).all()


@pytest.mark.parametrize("settings", [{"kernel": "poly"}, {"C": 0}, {"C": "1"}, {"C": np.nan}])
def test_senseless_settings_are_refused(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        fit_path("svm", X, classes(2), ZeroOne(), **settings)


def test_c_is_the_slider_or_an_option_but_never_both():
    for learner, slider, options in [(Svm(), "gamma", 2), (Svm("linear"), "C", 1)]:
        assert (learner.slider.key, len(learner.options(ZeroOne()))) == (slider, options)


def test_large_tables_are_sampled_and_small_ones_can_be_repeated():
    assert 200 <= Svm().max_rows(Job(50_000, 100_000, 50, 50, 100_000, 2, ZeroOne())) <= 3000
    wine = catalogue.load("wine")
    experiment = Experiment(wine, wine.pair, ZeroOne(), learner=Svm())
    assert experiment.unused == 0
    assert seconds(experiment, experiment.job(89), experiment.values, splits=201) < 60
