import numpy as np
import pytest

from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.evaluation import budget
from learnlab.core.lessons import perceptron
from tests import oracles
from tests.sample_tables import mixed_table
from tests.views import mark, visit

CLASSES, NUMBERS = mixed_table(), mixed_table(classify=False)


def test_the_drawn_line_is_the_perceptrons_and_the_bound_shows_only_where_it_holds():
    here = visit("/perceptron?step=5")
    plane, step = here.panels["plane"], here.shown.step
    region = mark(plane, "predicts +1")
    (x0, x1, *_), (y0, y1, *_) = region.x[step], region.y[step]
    wrong = 0
    for name, side in (("A (−1)", -1), ("B (+1)", 1)):
        points = mark(plane, name)
        wrong += (side * ((x1 - x0) * (points.y - y0) - (y1 - y0) * (points.x - x0)) > 0).sum()
    assert wrong == here.facts["errors"] == mark(plane, "mistake").show[step].sum()
    assert "Novikoff's bound" in here.sentence
    for query in ("mode=batch", "start=random"):
        assert "Novikoff's bound" not in visit(f"/perceptron?{query}").sentence


def test_the_perceptron_says_why_it_stopped():
    assert "never finish" in visit("/perceptron?data=xor").sentence
    assert (
        "not finished yet"
        in visit(
            "/perceptron?data=penguins&positive=Gentoo&y=body mass&x=bill depth&standardise=0"
        ).sentence
    )


def test_separable_means_that_a_line_exists_also_after_standardising():
    rng, answers = np.random.default_rng(0), set()
    for trial in range(30):
        X, codes = rng.integers(9, size=(4, 2)), np.array([0, 0, 1, 1])
        if trial % 2:  # a point of class B lies exactly between the two of class A
            X[1] = X[2] + 2 * (X[2] - X[0])
        data = Dataset("t", ("x", "y"), X / 10, "class", ("A", "B"), codes)
        sheet, separable = (
            visit("/perceptron", data=data).sheet,
            oracles.separable(X, 2 * codes - 1),
        )
        answers.add(separable)
        for (lead, _), errors in zip(sheet.sentences, sheet.facts["errors"], strict=True):
            assert lead.startswith("Not separable") != separable
            assert (lead == "Done.") == (errors == 0)
    assert answers == {True, False}


def test_a_margin_lost_in_rounding_gets_no_number():
    X = 1e20 * np.array([[1.0, 1], [2, 2], [3, 3]])
    data = Dataset("t", ("x", "y"), X, "class", ("A", "B"), np.array([0, 1, 1]))
    assert "too small to measure" in visit("/perceptron?standardise=0", data=data).facts["novikoff"]


def test_a_point_dragged_along_a_text_axis_lands_on_a_value():
    problem = perceptron.Problem(CLASSES, ("smoker", "age"), CLASSES.classes, True, 0)
    places = problem.points.copy()
    places[0] = 0.7, 0.25
    points, original = problem.dragged_to(places)
    assert (original[0, 0], points[0, 1]) == (1, pytest.approx(0.25))
    assert (points[1:] == problem.points[1:]).all()


def test_the_margin_is_refused_for_too_many_corners(monkeypatch):
    monkeypatch.setattr(budget, "MAX_SECONDS", 0.001)
    x, y = np.arange(200.0), np.resize([1, -1], 200)
    assert perceptron.best_margin(np.column_stack([x, x]), y) is None
    with pytest.raises(InputError, match="fewer rows"):
        perceptron.best_margin(np.column_stack([x, x**2]), y)


def test_dragged_points_stay_until_the_data_changes():
    here = visit("/perceptron")
    a, b = (mark(here.panels["plane"], name) for name in ("A (−1)", "B (+1)"))
    assert here.point("plane", (50, 50), (0, 0)).values == {}
    here.point("plane", (a.x[0], a.y[0]), (b.x.mean(), b.y.mean()))
    assert "never finish" in here.sentence
    here.point("plane", (a.x[1], a.y[1]), (0.25, 0.5))
    moved = mark(here.panels["plane"], "A (−1)")
    np.testing.assert_allclose(moved.x, [b.x.mean(), 0.25, *a.x[2:]], atol=1e-3)
    assert "never finish" in here.set("rate", 1.0).sentence
    assert here.press("New points").values == {"rate": "1", "seed": "1"}


@pytest.mark.parametrize("query", ["moved=0,0.3,0.3", "data=moons", "data=wine"])
def test_shuffle_changes_the_order_and_keeps_the_points(query):
    def points():
        classes = (each for each in here.panels["plane"].marks if "points" in each.layers)
        return [sorted(zip(each.x.round(9), each.y.round(9), strict=True)) for each in classes]

    here = visit(f"/perceptron?{query}")
    before, errors = points(), here.sheet.facts["errors"]
    here.press("Shuffle")
    assert points() == before
    assert not np.array_equal(here.sheet.facts["errors"], errors)


def test_after_a_shuffle_each_update_is_made_by_the_mistake_that_it_names():
    data = perceptron.separable_set(0.1, np.random.default_rng(0))
    problem = perceptron.Problem(data, data.columns, data.classes, False, 0)
    X, y = problem.points, problem.sample.y
    run = perceptron.train_in_order(X, y, problem.order(1), 0.5, False, None)
    for before, after, row in zip(run.weights, run.weights[1:], run.culprits, strict=False):
        assert (before @ [1, *X[row]] >= 0) != (y[row] > 0)
        np.testing.assert_allclose(after - before, y[row] * np.array([1, *X[row]]))
