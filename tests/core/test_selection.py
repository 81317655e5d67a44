from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import linear_model, neighbors, svm, tree
from sklearn.compose import TransformedTargetRegressor
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import NearestNeighbors
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from learnlab.core import catalogue, selection
from learnlab.core.errors import InputError
from learnlab.core.loops import listening
from learnlab.core.losses import Squared, ZeroOne

MOONS, SINE = catalogue.generate("moons", 120, 1.3), catalogue.generate("sine", 120)
PLANS = [
    selection.Plan(MOONS, MOONS.pair, ZeroOne()),
    selection.Plan(SINE, ("x",), Squared(), "y"),
]


def reference(candidate, classify):
    value = candidate.value
    scaled_svr = TransformedTargetRegressor(svm.SVR(C=value), transformer=StandardScaler())
    return {
        "knn": (neighbors.KNeighborsRegressor(value), neighbors.KNeighborsClassifier(value)),
        "linear": (linear_model.Ridge(value), linear_model.LogisticRegression(C=1 / value)),
        "tree": [
            grow(max_depth=value, random_state=0)
            for grow in (tree.DecisionTreeRegressor, tree.DecisionTreeClassifier)
        ],
        "svm": (scaled_svr, svm.SVC(C=value)),
    }[candidate.family][classify]


@pytest.mark.parametrize("folds", [1, 5])
@pytest.mark.parametrize("plan", PLANS, ids=["classes", "numbers"])
def test_agrees_with_grid_search(plan, folds):
    plan, classify = replace(plan, folds=folds), plan.target is None
    (rows, test), choice = plan.parts, selection.choose(plan)
    search = GridSearchCV(
        Pipeline([("scale", StandardScaler()), ("model", None)]),
        {"model": [reference(candidate, classify) for candidate in plan.candidates]},
        scoring="accuracy" if classify else "neg_mean_squared_error",
        cv=plan.splits,
    ).fit(rows.X, rows.y)
    np.testing.assert_allclose(
        choice.validation, classify - search.cv_results_["mean_test_score"], atol=1e-4
    )
    assert choice.winner == search.best_index_
    assert selection.final_losses(plan, choice).mean() == pytest.approx(
        classify - search.score(test.X, test.y), abs=1e-4
    )


@pytest.mark.parametrize("folds", [1, 5])
def test_the_test_rows_influence_nothing(folds):
    plan = replace(PLANS[0], folds=folds)
    values, codes, sealed = MOONS.values.copy(), MOONS.codes.copy(), plan.parts[1].rows
    values[sealed], codes[sealed] = 1000 * values[sealed] + 50, 1 - codes[sealed]
    other = replace(plan, data=replace(MOONS, values=values, codes=codes))
    first, second = selection.choose(plan), selection.choose(other)
    assert (first.validation == second.validation).all()
    assert first.winner == second.winner
    queries = selection.picture_grid(plan).points()
    assert (
        selection.fit_winner(plan, first).predict(queries)
        == selection.fit_winner(other, second).predict(queries)
    ).all()
    assert (
        selection.final_losses(plan, first).mean() != selection.final_losses(other, second).mean()
    )


def test_intervals_match_scipy():
    for errors in (0, 3, 44):
        expected = stats.binomtest(errors, 44).proportion_ci(0.95, "wilson")
        np.testing.assert_allclose(
            selection.interval(1.0 * (np.arange(44) < errors), 1), expected, atol=1e-12
        )
    losses = np.random.default_rng(0).exponential(size=50)
    expected = stats.t.interval(1 - 0.05 / 3, 49, losses.mean(), stats.sem(losses))
    np.testing.assert_allclose(selection.interval(losses, None, looks=3), expected)


def test_a_tiny_set_gets_a_message():
    with pytest.raises(InputError, match="at least 12"):
        selection.choose(replace(PLANS[0], data=catalogue.generate("moons", 9)))


def test_the_winner_of_pure_noise_looks_good_only_on_validation():
    validation, test = selection.winners_curse(catalogue.PURE_NOISE, 25, 300, 0).mean(axis=1)
    np.testing.assert_allclose([validation[0], *test], 0.5, atol=0.025)
    assert (np.diff(validation) <= 0).all()
    assert validation[-1] < 0.4


def test_every_run_of_the_curse_chooses_among_scikit_learns_neighbours():
    moons, rng = catalogue.mixture("moons", 1.5), np.random.default_rng(4)
    for found in selection.winners_curse(moons, 500, 3, 4).swapaxes(0, 1):  # in two batches
        (X, y), risks = moons.draw(1060, rng), []
        for metric in ("euclidean", "manhattan", "chebyshev"):
            near = NearestNeighbors(metric=metric).fit(X[:60]).kneighbors(X[60:], 39)[1]
            for k in range(1, 40, 2):
                wrong = y[near[:, :k]].mean(axis=1).round() != y[60:]
                risks.append([wrong[:500].mean(), wrong[500:].mean()])
        risks = rng.permutation(risks)
        np.testing.assert_allclose(found.T, [risks[risks[:m, 0].argmin()] for m in range(1, 61)])


def test_a_listener_sees_progress_and_can_stop_the_work():
    seen = []

    def listener(share):
        seen.append(share)
        if share > 0.1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), listening(listener):
        selection.winners_curse(catalogue.PURE_NOISE, 25, 500, 0)
    assert seen == sorted(seen)
    assert 0.1 < seen[-1] < 0.2
