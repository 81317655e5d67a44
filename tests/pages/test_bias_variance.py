"""The three parts against closed forms, and double descent against NumPy and scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor

from learnlab.core import catalogue
from learnlab.core.data.distributions import Curve
from learnlab.core.learners import LEARNERS
from learnlab.core.learners.polynomial import Polynomial
from learnlab.core.lessons import bias_variance, double_descent
from learnlab.core.lessons.bias_variance import Fits, Resampled, X
from learnlab.core.losses import Squared
from learnlab.ui import course
from tests.views import mark, visit

PAGE, SINE = "/bias-variance", Curve("sine", 0.3)


def resampled(name="sine", n=40, **settings):
    return Resampled(catalogue.generate(name, n), ("x",), Squared(), "y", **settings)


def test_knn_on_fixed_inputs_has_variance_sigma_squared_over_k():
    facts = visit(f"{PAGE}?even=1").sheet.facts
    assert facts["variance"] == pytest.approx(0.09 / np.array(facts["k"]), rel=0.2)


def test_least_squares_has_variance_p_sigma_squared_over_n_and_a_line_its_known_bias():
    experiment = resampled(n=20, learner=Polynomial(), evenly_spaced=True)
    at_inputs = np.isin(X.round(3), experiment.draw(0).X.round(3)) / 20
    found = bias_variance.fits(experiment, 100)
    assert found.parts(at_inputs).variance == pytest.approx(0.09 * np.arange(2, 14) / 20, rel=0.2)
    assert found.parts().bias_squared[0] == pytest.approx(1 / 2 - 3 / np.pi**2, rel=0.01)


@pytest.mark.parametrize("name", ["sine", "growing", "skewed"])
def test_the_parts_add_up_to_the_loss_on_new_examples(name):
    experiment = resampled(name)
    inputs, outputs = experiment.curve.draw(20_000, np.random.default_rng(0))
    models = (KNeighborsRegressor(3).fit(s.X, s.y) for s in map(experiment.draw, range(4)))
    loss = np.mean([(model.predict(inputs) - outputs) ** 2 for model in models])
    assert bias_variance.fits(experiment, 4).parts().total[2] == pytest.approx(loss, rel=0.04)


def test_one_wild_fit_is_variance_and_a_shared_miss_is_bias():
    predictions = np.tile(SINE.mean(X), (100, 2, 1))
    predictions[0, 0] += 1000
    predictions[:, 1] += 2
    parts = Fits(SINE, predictions, ("", "")).parts()
    assert [*parts.bias_squared, *parts.variance] == pytest.approx([0, 4, 10_000, 0], abs=1e-6)


def test_a_click_chooses_x_and_the_histogram_counts_the_fits_there():
    here = visit(f"{PAGE}?k=5").point("fits", (0.748, 0))
    assert (here.facts["x"], here.facts["truth_at_x"]) == pytest.approx((0.75, -1))
    bars = mark(here.panels["spread"], "fits")
    counts, centres = bars.x[4, 1:-1:2], (bars.y[1:-1:2] + bars.y[2::2]) / 2
    assert counts.sum() == 100
    assert counts @ centres / 100 == pytest.approx(here.facts["mean_at_x"], abs=0.02)
    assert here.point("fits", (0.5, 0), (7, 0)).facts["x"] == 1


@pytest.mark.parametrize(
    ("address", "first", "last"),
    [
        ("learner=knn", "overfitting", "underfitting"),
        ("learner=tree", "underfitting", "overfitting"),
    ],
)
def test_verdicts_at_both_ends(address, first, last):
    verdicts = visit(f"{PAGE}?{address}").sheet.facts["verdict"]
    assert verdicts[0] == first
    assert verdicts[-1] == last
    assert "near the best" in verdicts


def test_random_features_are_fitted_by_the_shortest_weights_or_by_ridge():
    sample, counts = bias_variance.draw(SINE, 10, 0, 0), double_descent.feature_counts(10)
    features = double_descent.random_features(np.random.default_rng(0))
    ours = double_descent.FeatureFits.fit(features, 0.1, sample).predict(X[:, None])
    design, asked = (double_descent.cosines(x) @ features for x in (sample.X, X[:, None]))
    y = sample.y - sample.y.mean()
    for p in (3, 10, 500):
        shortest = np.linalg.lstsq(design[:, :p], y, rcond=None)[0]
        ridge = Ridge(0.1 * p, fit_intercept=False).fit(design[:, :p], y).coef_
        theirs = sample.y.mean() + np.array([shortest, ridge]) @ asked[:, :p].T
        assert ours[counts.index(p) :: len(counts)] == pytest.approx(theirs, abs=1e-7)


@pytest.mark.parametrize(("n", "name"), [(10, "skewed"), (15, "growing"), (30, "sine")])
def test_the_peak_is_at_n_and_the_penalty_removes_it(n, name):
    facts = visit(f"{PAGE}?tab=descent&n={n}&data={name}&ridge=0.1&seed={n}").sheet.facts
    at_n = facts["p"].index(n)
    assert facts["peak"] == n
    assert facts["penalised_risk"][at_n] < facts["true_risk"][at_n] / 2
    assert facts["training_risk"][:at_n].all() and not facts["training_risk"][at_n:].any()


def test_the_task_asks_for_the_expected_loss():
    for seed in range(12):
        task = course.pages()["bias-variance"].task_for(seed)
        predictions = np.array(task.given["predictions"].split(", "), dtype=float)
        answer = task.given["noise"] + np.mean((predictions - task.given["truth"]) ** 2)
        assert task.is_solved_by(answer)
        assert not task.is_solved_by(answer - task.given["noise"])


@pytest.mark.parametrize(("name", "samples"), [("forest", 90), ("boosting", 57)])
def test_a_quicker_learner_leaves_a_link_its_number_of_samples(name, samples):
    assert bias_variance.affordable_samples(resampled(learner=LEARNERS[name]())) == samples
