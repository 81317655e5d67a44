"""The lesson on trees, forests and boosting, against scikit-learn."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.tree import DecisionTreeClassifier

from learnlab.core import catalogue
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.losses import Squared, ZeroOne
from learnlab.ui import course
from learnlab.ui.sheet import Raster
from tests.pages.test_awkward_data import CLASSES, NUMBERS, awkward_tables
from tests.views import frame, mark, visit

pytestmark = pytest.mark.filterwarnings(
    "ignore:Some inputs do not have OOB", "ignore:The number of"
)

MOONS = Experiment(catalogue.generate("moons"), ("x1", "x2"), ZeroOne())
SINE = Experiment(catalogue.generate("sine"), ("x",), Squared(), "y")


def fitted(estimator, experiment):
    """The estimator, and the standardising that it was fitted behind."""
    training = experiment.parts[0]

    def scale(X):
        return (X - training.X.mean(axis=0)) / training.X.std(axis=0)

    return estimator.fit(scale(training.X), training.y), scale


def gini_after(sides):
    impurities = [1 - sum((y == code).mean() ** 2 for code in set(y)) for y in sides]
    return np.average(impurities, weights=[len(y) for y in sides])


def texts(chart, step):
    """Each label at a step, with its place."""
    return {
        text: (each.x[step, place], each.y[step, place])
        for each in chart.marks
        if each.kind == "text"
        for place, text in enumerate(np.reshape(each.text, np.shape(each.x))[step].tolist())
        if text
    }


def test_the_map_and_the_diagram_show_scikit_learns_tree():
    here, (training, held_out) = visit("/trees?splits=3"), MOONS.parts
    model = DecisionTreeClassifier(max_leaf_nodes=4).fit(training.X, training.y)
    assert here.facts["validation_risk"] == pytest.approx(1 - model.score(held_out.X, held_out.y))
    tree, labels = model.tree_, texts(here.panels["tree"], 3)
    asked = sorted(label for label in labels if "?" in label)
    in_order = sorted(np.flatnonzero(tree.feature >= 0), key=lambda node: tree.children_left[node])
    for number, node in enumerate(in_order):
        column, threshold = tree.feature[node], tree.threshold[node]
        assert asked[number] == f"{number + 1}: x{column + 1} ≤ {threshold:.4g}?".replace("-", "−")
        assert texts(here.panels["map"], 3)[str(number + 1)][column] == pytest.approx(threshold)
    assert labels.keys() >= {f"n = {n}" for n in tree.n_node_samples[tree.feature < 0]}
    area = 0
    for code, own in enumerate(each for each in here.panels["map"].marks if each.kind == "area"):
        x, y = (np.reshape(along[3], (-1, 6))[:, [0, 2]] for along in (own.x, own.y))
        x, y = x[np.isfinite(x[:, 0])], y[np.isfinite(x[:, 0])]
        assert set(model.predict(np.column_stack([x.mean(axis=1), y.mean(axis=1)]))) == {code}
        area += (np.diff(x) * np.diff(y)).sum()
    assert area == pytest.approx(np.ptp(MOONS.grid.ranges, axis=1).prod())


def test_the_first_two_leaves_give_their_gini_impurity():
    training = MOONS.parts[0]
    tree = DecisionTreeClassifier(max_depth=1).fit(training.X, training.y).tree_
    wanted = {f"n = {tree.n_node_samples[i]}, Gini {tree.impurity[i]:.3g}" for i in (1, 2)}
    assert texts(visit("/trees").panels["tree"], 1).keys() >= wanted


@pytest.mark.parametrize("data", ["moons", "sine"])
def test_the_numbers_of_cuts_keep_apart_and_the_newest_is_there(data):
    here = visit(f"/trees?data={data}")
    chart = here.panels["map"]
    for step in here.sheet.slider.values[1:]:
        numbers = texts(chart, step)
        assert str(step) in numbers
        shares = np.array(list(numbers.values())) / np.ptp([chart.x.range, chart.y.range], axis=1)
        assert (pdist(shares, "chebyshev") > 0.06).all()


def test_a_finished_tree_says_why_it_has_no_cuts_to_weigh():
    here = visit("/trees")
    last = here.sheet.slider.values[-1]
    assert list(texts(here.panels["cuts"], last)) == ["No leaf can be split any further."]
    assert not texts(here.panels["cuts"], last - 1)


def test_a_cut_runs_the_way_it_is_drawn_and_gets_its_gini_impurity():
    here, training = visit("/trees?splits=0"), MOONS.parts[0]
    for path, column, threshold in [
        ([(-1, 0.49), (2, 0.51)], 1, 0.5),
        ([(1, 0.25)], 1, 0.25),
        ([(0.74, 1), (0.76, -1)], 0, 0.75),
    ]:
        above = training.X[:, column] > threshold
        expected = gini_after([training.y[above], training.y[~above]])
        assert here.point("map", *path).values["own_cut"] == f"{column},{threshold}"
        assert mark(here.panels["cuts"], "your cut").y[0, 0] == pytest.approx(expected)
        assert f"Gini impurity of {expected:.3g}." in here.sentence
    best = mark(here.panels["cuts"], "best cut")
    assert "as good as the best" in here.point("cuts", (best.x[0, 0], 0.1)).sentence
    assert "Your cut" not in here.press("Remove your cut").sentence


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("splits=0&own_cut=0,1e9", "does not divide"),
        ("splits=0&own_cut=0,2&min_leaf=10", "too few"),
        ("splits=30&own_cut=0,0", "No leaf can be split"),
        ("splits=0&own_cut=2,0", "With 0 splits"),
    ],
)
def test_a_cut_that_cannot_be_scored(settings, said):
    assert said in visit(f"/trees?{settings}").sentence


def test_each_tree_has_scikit_learns_sample_and_map_and_the_vote_its_shade():
    here = visit("/trees?tab=forest&trees=30")
    forest, scale = fitted(RandomForestClassifier(30, oob_score=True, random_state=0), MOONS)
    step, single, held_out = here.shown.step, here.panels["single"], MOONS.parts[1]
    copies = np.bincount(forest.estimators_samples_[-1], minlength=100)
    np.testing.assert_array_equal(mark(single, "out of bag").show[step], copies == 0)
    large = [each for each in single.marks if "large: more often" in each.layers]
    assert sum(each.show[step].sum() for each in large) == (copies > 1).sum()
    cells, last = scale(MOONS.grid.points()[::7]), forest.estimators_[-1]
    np.testing.assert_array_equal(frame(single.raster, step).ravel()[::7], last.predict(cells))
    shades, classes = np.divmod(frame(here.panels["map"].raster, step).ravel()[::7], 20)
    np.testing.assert_array_equal(classes, forest.predict(cells))
    exact = (2 * forest.predict_proba(cells).max(axis=1) - 1) * Raster.SHADES
    assert np.abs(shades + 0.5 - exact).max() < 0.501
    assert here.facts["tree_risk"] == pytest.approx(1 - last.score(scale(held_out.X), held_out.y))
    assert here.facts["out_of_bag_risk"] == pytest.approx(1 - forest.oob_score_)


def test_the_out_of_bag_risk_skips_examples_that_every_tree_has_seen():
    here = visit("/trees?tab=forest&data=sine&trees=3")
    forest, _ = fitted(RandomForestRegressor(3, oob_score=True, random_state=0), SINE)
    unseen = np.setdiff1d(range(100), list(set.intersection(*map(set, forest.estimators_samples_))))
    errors = (forest.oob_prediction_ - SINE.parts[0].y)[unseen]
    assert here.facts["out_of_bag_risk"] == pytest.approx(np.mean(errors**2))
    assert f"on {len(unseen)} training examples" in here.sentence


@pytest.mark.parametrize("rounds", [1, 8])
def test_boosting_shows_the_residuals_and_the_tree_that_is_fitted_to_them(rounds):
    here, training = visit(f"/trees?tab=boosting&rounds={rounds}"), SINE.parts[0]
    settings = {"max_depth": 2, "learning_rate": 0.3, "n_estimators": rounds}
    model, scale = fitted(GradientBoostingRegressor(**settings), SINE)
    before = [training.y.mean(), *model.staged_predict(scale(training.X))][-2]
    left, step, cells = here.panels["residuals"], here.shown.step, scale(SINE.grid.points())
    np.testing.assert_allclose(mark(left, "residuals").y[step], training.y - before)
    tree = model.estimators_[-1, 0].predict(cells)
    np.testing.assert_allclose(mark(left, "new tree").y[step], tree, atol=1e-12)
    total = mark(here.panels["map"], "after this round").y[step]
    np.testing.assert_allclose(total, model.predict(cells))


def test_for_classes_boosting_shows_what_the_round_favours():
    here, training = visit("/trees?tab=boosting&data=moons&rounds=3"), MOONS.parts[0]
    settings = {"max_depth": 2, "learning_rate": 0.3, "n_estimators": 3, "random_state": 0}
    model, scale = fitted(GradientBoostingClassifier(**settings), MOONS)
    before = list(model.staged_predict_proba(scale(training.X)))[1]
    assert here.facts["residual"] == pytest.approx(1 - before[range(100), training.y].mean())
    favoured = model.estimators_[-1, 0].predict(scale(MOONS.grid.points())) > 0
    np.testing.assert_array_equal(frame(here.panels["residuals"].raster, 2).ravel(), favoured)


@pytest.mark.parametrize("name", awkward_tables())
def test_awkward_tables_give_a_picture(name):
    """The ensembles are slower, and get only the tables that could trip their own figures."""
    data = awkward_tables()[name]
    visit("/trees?own_cut=1,0", data=data)
    for tab in (
        ("tree", "forest", "boosting") if name in ("two rows", "constant target") else ("tree",)
    ):
        visit(f"/trees?tab={tab}&task=number&target=y", data=data)
    if name == "two rows":
        visit("/trees?tab=forest", data=data)
        visit("/trees?tab=boosting", data=data)


def test_text_and_dates_keep_their_names():
    here = visit("/trees?x=smoker&y=joined&splits=0", data=CLASSES)
    assert {"no", "yes"} < set(here.panels["cuts"].x.ticks.values())
    assert any(question.startswith("joined ≤ 20") for question in here.sheet.facts["question"][:5])
    assert "“smoker is no”" in visit("/trees?input=smoker&splits=0", data=NUMBERS).sentence


def test_the_task_wants_the_weighted_mean():
    for seed in range(20):
        task = course.pages()["trees"].task_for(seed)
        sides = [
            np.repeat([0, 1], [task.given[f"{side}_a"], task.given[f"{side}_b"]])
            for side in ("left", "right")
        ]
        assert task.is_solved_by(round(gini_after(sides), 3))
        assert not task.is_solved_by(gini_after([np.concatenate(sides)]))
