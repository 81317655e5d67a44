"""Cross-validation against scikit-learn, and its shortcuts against plain refitting."""

from functools import partial

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from learnlab.core import catalogue
from learnlab.core.data import Sample
from learnlab.core.errors import InputError
from learnlab.core.evaluation import cross_validate
from learnlab.core.evaluation.folds import hold_out, validate
from learnlab.core.evaluation.model import Recipe
from learnlab.core.evaluation.refits import refit
from learnlab.core.learners import LEARNERS, fit_path
from learnlab.core.learners.polynomial import Polynomial
from learnlab.core.losses import Absolute, Squared, ZeroOne
from learnlab.core.splits import deal

RNG = np.random.default_rng(15)
X = RNG.normal(size=(30, 3)) * [1, 30, 0.1]
NUMBERS = X[:, 0] ** 2 + RNG.normal(size=30)
CLASSES = (X[:, 0] + RNG.normal(size=30) > 0).astype(int)
FOLDS = RNG.permutation(30) % 4


def unchanged(X, y):
    """With any `prepare`, every fold is refitted."""
    return lambda inputs: inputs


@pytest.mark.parametrize("standardise", [False, True])
def test_knn_matches_scikit_learn(standardise):
    ours = cross_validate("knn", X, CLASSES, ZeroOne(), FOLDS, standardise=standardise)
    assert ours.shape == (4, 22)
    for k in (1, 5, 21):
        model = make_pipeline(*[StandardScaler()] * standardise, KNeighborsClassifier(k))
        theirs = cross_val_score(model, X, CLASSES, cv=PredefinedSplit(FOLDS))
        assert ours[:, k - 1] == pytest.approx(1 - theirs)


def test_prepare_is_learned_inside_each_fold():
    noise = np.random.default_rng(1).normal(size=(30, 300))

    def choose(X, y):
        return SelectKBest(k=10).fit(X, y).transform

    ours = cross_validate("knn", noise, CLASSES, ZeroOne(), FOLDS, prepare=choose)[:, 0]
    model = make_pipeline(SelectKBest(k=10), KNeighborsClassifier(1))
    assert ours == pytest.approx(
        1 - cross_val_score(model, noise, CLASSES, cv=PredefinedSplit(FOLDS))
    )


@pytest.mark.parametrize("name", LEARNERS)
def test_every_learner_is_refitted_even_without_a_rare_class(name):
    y, folds = np.append(CLASSES[:-1], 2), np.where(FOLDS % 2, "odd", "even")
    values = list(LEARNERS[name]().stops(14, 3))[:2]
    ours = cross_validate(name, X.tolist(), y.tolist(), ZeroOne(), folds.tolist(), values)
    for risks, held in zip(ours, (folds == "even", folds == "odd"), strict=True):
        predicted = fit_path(name, X[~held], y[~held], ZeroOne(), values).predict(X[held])
        assert risks == pytest.approx((predicted != y[held]).mean(axis=1))


@pytest.mark.parametrize(
    ("name", "value", "model"),
    [
        ("polynomial", 2, make_pipeline(PolynomialFeatures(2), LinearRegression())),
        ("linear", 0, LinearRegression()),
        ("linear", 3, Ridge(3)),
    ],
)
def test_least_squares_leaves_one_out_with_a_single_fit(name, value, model, monkeypatch):
    fits, fit = [], Recipe.fit
    monkeypatch.setattr(Recipe, "fit", lambda *given: fits.append(1) or fit(*given))
    ours = cross_validate(name, X, NUMBERS, Squared(), 30, [value])[:, 0]
    theirs = cross_val_score(model, X, NUMBERS, cv=LeaveOneOut(), scoring="neg_mean_squared_error")
    assert ours == pytest.approx(-theirs, rel=1e-6)
    assert len(fits) == 1


AWKWARD = {
    "plain": X,
    "ties and copies": np.sign(X[:, :2]),
    "one row decides a weight": np.column_stack([X[:, 0], np.arange(30) == 4]),
    "collinear and constant": np.column_stack([X[:, 0], 2 * X[:, 0], np.full(30, 0.1)]),
    "huge units": X * [1e12, 1, 1],
}


@pytest.mark.parametrize("inputs", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize(
    ("name", "y", "loss", "values"),
    [
        ("knn", CLASSES, ZeroOne(), [1, 2, 4]),
        ("knn", NUMBERS, Absolute(), [2, 29]),
        ("linear", NUMBERS, Squared(), [10, 0.01, 0]),
        ("polynomial", NUMBERS, Squared(), [1, 3]),
    ],
)
def test_shortcuts_equal_refitting(name, y, loss, values, inputs, standardise):
    folds = np.random.default_rng(0).permutation(30)
    run = partial(cross_validate, name, inputs, y, loss, folds, values, standardise=standardise)
    assert run() == pytest.approx(run(prepare=unchanged), rel=1e-6)


def test_the_closed_form_holds_with_a_text_value_that_occurs_once():
    text = np.append(np.arange(29) % 3, 3)
    sample = Sample(np.column_stack([X[:, 0], text]), NUMBERS, np.arange(30), text=(1,))
    recipe, folds = Recipe(Polynomial(), [1, 2], Squared()), np.arange(30)
    plain = refit(recipe.fit, Squared(), partial(hold_out, sample, folds), range(30))
    assert validate(recipe, sample, folds).validation == pytest.approx(plain.validation)


@pytest.mark.parametrize("folds", [2, 7, 177])
def test_dealt_folds_are_even_in_size_and_in_every_class(folds):
    y = catalogue.load("wine").codes
    dealt = deal(len(y), folds, np.random.default_rng(0), y)
    for rows in (y >= 0, y == 0, y == 1, y == 2):
        assert np.ptp(np.bincount(dealt[rows], minlength=folds)) <= 1
    assert (dealt != deal(len(y), folds, np.random.default_rng(1), y)).any()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"folds": 1}, "at least 2 folds"),
        ({"folds": 31}, "30 rows"),
        ({"folds": 2.5}, "whole number"),
        ({"folds": [0, 1]}, "each of the 30"),
        ({"folds": [0, 1, np.nan] * 10}, "no blanks"),
        ({"folds": [0, 1, None] * 10}, "no blanks"),
        ({"folds": [0] * 30}, "one fold"),
        ({"seed": -1}, "seed"),
        ({"values": [25]}, "K must lie between"),
        ({"folds": 30, "values": [30]}, "K must lie between"),
        ({"folds": 30, "values": [1.5]}, "whole number"),
        ({"depth": 3}, "no setting"),
        ({"prepare": lambda X, y: X}, "must return a function"),
        ({"prepare": lambda X, y: lambda inputs: X}, "must have shape"),
    ],
)
def test_bad_arguments_are_named(given, message):
    with pytest.raises(InputError, match=message):
        cross_validate("knn", X, CLASSES, ZeroOne(), **{"folds": 5, **given})
