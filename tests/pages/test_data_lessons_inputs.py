"""The lessons that take a data set, on text, dates, extreme values and large tables."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import OneHotEncoder

from learnlab.core import catalogue, selection
from learnlab.core.data import Dataset
from learnlab.core.data.describe import explained_share
from learnlab.core.errors import InputError
from learnlab.core.evaluation import budget
from learnlab.core.lessons import perceptron, unlabelled
from learnlab.core.losses import Absolute, AbsolutePercentage, Expectile, Squared, ZeroOne
from learnlab.core.selection import Plan
from learnlab.ui.board.packing import pack
from tests import data_lessons as lessons
from tests.apps import frame
from tests.sample_tables import mixed_table

CLASSES, NUMBERS = mixed_table(), mixed_table(classify=False)


def table(values, classes=2):
    values, names = np.asarray(values, dtype=float), tuple("ABCDEFGHIJKLMNOPQRST"[:classes])
    columns = tuple("xyz"[: values.shape[1]]) + tuple(map(str, range(3, values.shape[1])))
    return Dataset("t", columns, values, "class", names, np.arange(len(values)) % classes)


def awkward_tables():
    plain = np.random.default_rng(0).normal(3, 1, (24, 2))
    rounding, spike = np.resize([0.3, 0.1 + 0.2, 0.3], 24), plain.copy()
    spike[5] = 1e60
    return {
        "huge": table(plain * 1e59),
        "tiny": table(plain * 1e-60),
        "huge on tiny": table(plain * [1e-60, 1e59]),
        "one huge row": table(np.where(spike == 1e60, spike, spike * 1e-60)),
        "constant input": table(plain * [0, 1]),
        "constant target": table(plain * [1, 0] + 0.1),
        "constant up to rounding": table(np.column_stack([rounding, rounding[::-1]])),
        "two rows": table(plain[:2]),
        "a class of one": replace(table(plain), codes=(np.arange(24) == 0).astype(int)),
        "twenty classes": table(plain, 20),
    }


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize("name", awkward_tables())
def test_awkward_values_give_a_finite_picture_or_a_message(name):
    data, pair = awkward_tables()[name], ("x", "y")
    views = [
        partial(lessons.look, data, *pair),
        partial(lessons.look, replace(data, classes=(), codes=None), *pair),
        partial(lessons.constant, data, "y", Squared()),
        partial(lessons.constant, data, "y", AbsolutePercentage()),
        partial(lessons.constant, data, "y", Expectile(0.9)),
        partial(lessons.updates, data, pair),
        partial(lessons.updates, data, pair, standardise=False, batch=True),
    ]
    sheets = [view() for view in views]
    may_refuse = [
        partial(lessons.best_lines, data, *pair),
        partial(lessons.rivals, data, *pair, Squared()),
        partial(lessons.five_steps, Plan(data, pair, ZeroOne())),
        partial(lessons.five_steps, Plan(data, ("x",), Squared(), "y")),
        partial(lessons.clusters, data, pair),
        partial(lessons.spreading, data, pair),
    ]
    for view in may_refuse:
        with suppress(InputError):
            sheets.append(view())
    for sheet in sheets:
        message = pack(replace(sheet, facts={}))
        words = message[4 : 4 + int.from_bytes(message[:4], "little")].decode()
        assert not re.findall(r"\b(?:nan|inf)\b", words + repr(sheet.facts))


@pytest.mark.parametrize("unit", [1e-60, 1e59])
def test_the_targets_unit_changes_no_candidates_rank(unit):
    sine = catalogue.generate("sine", 60)
    plan = Plan(sine, ("x",), Absolute(), "y")
    scaled = replace(plan, data=replace(sine, values=sine.values * unit))
    expected = selection.choose(plan).validation
    np.testing.assert_allclose(selection.choose(scaled).validation / unit, expected, rtol=0.01)


def test_selection_encodes_text_within_each_fold():
    plan = Plan(NUMBERS, ("region",), Squared(), "cost", ("linear",), folds=5)
    rows, risks = plan.parts[0], []
    for training, validation in plan.splits:
        one_hot = OneHotEncoder(sparse_output=False).fit(rows.X[training]).transform(rows.X)
        one_hot /= np.sqrt(one_hot[training].var(axis=0).sum())
        model = Ridge(100).fit(one_hot[training], rows.y[training])
        risks.append(np.mean((model.predict(one_hot[validation]) - rows.y[validation]) ** 2))
    assert selection.choose(plan).validation[0] == pytest.approx(np.mean(risks))


def test_text_and_date_axes_are_labelled():
    for x, levels, dates in [("smoker", ("no", "yes"), False), ("joined", (), True)]:
        pair = x, "age"
        charts = [
            lessons.best_lines(NUMBERS, x, "cost").panels["lines"],
            lessons.rivals(NUMBERS, x, "cost", Squared()).panels["model-0"],
            lessons.five_steps(Plan(NUMBERS, (x,), Squared(), "cost", ("knn",))).panels["model"],
            lessons.five_steps(Plan(CLASSES, pair, ZeroOne(), None, ("knn",))).panels["model"],
            lessons.updates(CLASSES, pair, standardise=False).panels["plane"],
            lessons.clusters(CLASSES, pair).panels["clusters"],
            lessons.spreading(CLASSES, pair).panels["map-1"],
            lessons.look(CLASSES, *pair).panels["points"],
        ]
        assert {(tuple(chart.x.levels), chart.x.dates) for chart in charts} == {(levels, dates)}
    plane = lessons.updates(CLASSES, ("smoker", "age")).panels["plane"]
    assert list(plane.x.ticks.values()) == ["no", "yes"]
    assert set(plane.x.ticks) == set(lessons.mark(plane, "full (+1)").x)


def test_a_line_on_a_text_value_joins_the_two_means():
    facts = lessons.best_lines(
        NUMBERS.one_against_the_rest("region", "north"), "region", "cost", "squared"
    ).facts
    north, cost = NUMBERS.values[:, 2] == 1, NUMBERS.values[:, 4]
    assert facts["slope"][0] == pytest.approx(cost[north].mean() - cost[~north].mean())
    assert facts["input"].startswith("1 where region is “north”")


def test_a_point_dragged_along_a_text_axis_lands_on_a_value():
    problem = perceptron.Problem(CLASSES, ("smoker", "age"), CLASSES.classes, True, 0)
    places = problem.points.copy()
    places[0] = 0.7, 0.25
    points, original = problem.dragged_to(places)
    assert (original[0, 0], points[0, 1]) == (1, pytest.approx(0.25))
    assert (points[1:] == problem.points[1:]).all()


def test_a_text_values_band_has_one_pattern_of_clusters():
    raster = lessons.clusters(CLASSES, ("smoker", "age"), k=4).panels["clusters"].raster
    for band in np.hsplit(frame(vars(raster), 0), 2):
        assert (band == band[:, :1]).all()


def test_spreading_ignores_the_order_of_text_values():
    values = CLASSES.values.copy()
    values[:, 2] = (values[:, 2] + 1) % 3
    first, second = (
        unlabelled.few_labels(*unlabelled.examples(data, ("region", "age"), 3), 3, 0).errors[..., 1]
        for data in (CLASSES, replace(CLASSES, values=values))
    )
    np.testing.assert_allclose(first, second)


def test_the_look_table_describes_text_and_dates():
    region = OneHotEncoder(sparse_output=False).fit_transform(NUMBERS.values[:, [2]])
    cost, codes = NUMBERS.values[:, 4], CLASSES.codes[:, None]
    expected = LinearRegression().fit(region, cost).score(region, cost)
    assert explained_share(NUMBERS, "cost")[2] == pytest.approx(expected)
    residuals = region - LinearRegression().fit(codes, region).predict(codes)
    expected = 1 - residuals.var(axis=0).sum() / region.var(axis=0).sum()
    assert explained_share(CLASSES, None)[2] == pytest.approx(expected)
    sheet = lessons.look(CLASSES, "age", "smoker")
    listed = sheet.panels["variables"].tables[0]
    cells = dict(zip(listed.rows, listed.cells[0], strict=True))
    assert cells["region (text, 3 values)"][:2] == ["–", "–"]
    first_day = np.datetime64("1970-01-01") + int(CLASSES.values[:, 3].min())
    assert cells["joined"][0] == str(first_day)
    assert "2 numeric variables, 2 text variables and 1 date variable" in sheet.sentences[0][0]


def test_selection_counts_folds_and_candidates_and_refuses_before_fitting(monkeypatch):
    monkeypatch.setattr(selection, "fit", lambda *_: pytest.fail("it began to fit"))
    data = table(np.zeros((5000, 100)))
    plan = Plan(data, data.columns, ZeroOne(), folds=10)
    with pytest.raises(InputError, match=r"minute.*one set instead of folds, switch off SVM"):
        selection.choose(plan)
    selection.require_feasible(replace(plan, folds=1))
    selection.require_feasible(replace(plan, families=("knn", "linear", "tree")))
    selection.require_feasible(Plan(table(np.zeros((100_000, 2))), ("x", "y"), ZeroOne(), folds=10))


def test_selection_counts_the_columns_that_text_becomes():
    data = table(np.arange(20_000)[:, None] % [2000, 7])
    data = replace(data, levels={"x": tuple(map(str, range(2000)))})
    with pytest.raises(InputError, match="cells"):
        selection.choose(Plan(data, ("x",), Squared(), "y", ("linear",)))


def test_the_margin_is_refused_for_too_many_corners(monkeypatch):
    monkeypatch.setattr(budget, "MAX_SECONDS", 0.001)
    x, y = np.arange(200.0), np.resize([1, -1], 200)
    assert perceptron.best_margin(np.column_stack([x, x]), y) is None
    with pytest.raises(InputError, match="fewer rows"):
        perceptron.best_margin(np.column_stack([x, x**2]), y)
