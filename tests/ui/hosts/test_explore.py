"""`learnlab.explore` against scikit-learn, on tables of every kind, and on bad input."""

import json
import pickle
import re
import threading
from html import unescape

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_moons
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import confusion_matrix, make_scorer, mean_pinball_loss
from sklearn.model_selection import validation_curve
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from learnlab import explore
from learnlab.core.errors import InputError
from learnlab.core.learners import LEARNERS, fit_path
from learnlab.core.losses import CostMatrix, Quantile, ZeroOne
from learnlab.ui.hosts.notebook import kernel, output, progress
from tests.ui.hosts.test_web_page import NASTY, model_of

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

X, Y = make_moons(200, noise=0.3, random_state=0)
RNG = np.random.default_rng(0)
WIDE = np.column_stack([RNG.normal(size=200), X, RNG.integers(3, size=200)])
AMOUNT = 5 + X[:, 0] ** 2 + X[:, 1] + RNG.normal(0, 0.2, 200)
TREE = DecisionTreeClassifier(random_state=0)
TABLE = pd.DataFrame(
    {
        "a": X[:, 0],
        "b": np.where(np.arange(200) % 10, X[:, 1], np.nan),
        "town": RNG.choice(["Oslo", "Pisa", "Pisa", None], 200),
        "floor": RNG.integers(1, 4, 200),
    },
    index=RNG.permutation(200) + 1000,
)
LABELS = pd.Series(np.where(Y, "no", "yes"), index=TABLE.index, name="sold")
ENCODE = make_column_transformer((OneHotEncoder(), ["town", "floor"]), remainder=SimpleImputer())
PIPELINE = Pipeline([("encode", ENCODE), ("tree", TREE)])


def refitted(estimator, found, param, X, y):
    rows = found.parts[0]
    X, y = (each.iloc[rows] if hasattr(each, "iloc") else each[rows] for each in (X, y))
    changes = [{param: value} if param else {} for value in found.values]
    return [clone(estimator).set_params(**change).fit(X, y) for change in changes]


def curves(estimator, found, param, X, y, scoring=None):
    options = {"param_name": param, "param_range": found.values, "scoring": scoring}
    return np.array(validation_curve(estimator, X, y, cv=[found.parts], **options))[..., 0]


def notes(found):
    return " ".join(found._shown.notes)


def picture(found):
    return next(iter(found._shown.sheet.panels.values()))


@pytest.mark.parametrize(
    ("estimator", "param", "values"),
    [
        (SVC(), "gamma", [0.1, 1000]),
        (RandomForestClassifier(random_state=0), "n_estimators", [1, 8, 3]),
        (
            make_pipeline(StandardScaler(), RandomForestClassifier(random_state=0)),
            "randomforestclassifier__n_estimators",
            [2, 5],
        ),
        (MLPClassifier(max_iter=30, random_state=0), "hidden_layer_sizes", [(3,), (20, 5)]),
        (TREE, "max_depth", [1, None]),
    ],
)
def test_risks_matrices_and_maps_are_scikit_learns(estimator, param, values):
    before = pickle.dumps(estimator)
    found = explore(estimator, X, Y, param, values)
    assert pickle.dumps(estimator) == before
    expected = 1 - curves(estimator, found, param, X, Y)
    assert np.allclose([found.training, found.validation], expected, rtol=0, atol=1e-12)
    assert found.best == values[expected[1].argmin()]
    held_out = found.parts[1]
    for step, model in enumerate(refitted(estimator, found, param, X, Y)):
        matrix = confusion_matrix(Y[held_out], model.predict(X[held_out]))
        assert (found.confusion[step] == matrix.T).all()
        assert (model.predict(found.grid.points()) == found.maps[step].ravel()).mean() >= 0.995


@pytest.mark.parametrize(
    ("loss", "scoring", "width"),
    [
        (None, "neg_mean_squared_error", 1),
        ("absolute", "neg_mean_absolute_error", 2),
        ("ape", "neg_mean_absolute_percentage_error", 1),
        (Quantile(0.9), make_scorer(mean_pinball_loss, alpha=0.9, greater_is_better=False), 2),
    ],
)
def test_regression_under_each_loss(loss, scoring, width):
    forest, inputs = RandomForestRegressor(random_state=0), X[:, :width]
    found = explore(forest, inputs, AMOUNT, "n_estimators", [1, 3], loss=loss)
    expected = -curves(forest, found, "n_estimators", inputs, AMOUNT, scoring)
    assert np.allclose([found.training, found.validation], expected)
    model = refitted(forest, found, "n_estimators", inputs, AMOUNT)[0]
    assert np.allclose(found.maps[0].ravel(), model.predict(found.grid.points()))
    assert ("only scores" in notes(found)) == (loss is not None)


def test_costs_follow_the_sorted_classes():
    found = explore(TREE, X, LABELS, loss=CostMatrix([[0, 5], [1, 0]]))
    said = refitted(TREE, found, None, X, LABELS)[0].predict(X[found.parts[1]])
    wrong = said != LABELS.iloc[found.parts[1]]
    assert found.classes == ("no", "yes")
    assert found.validation[0] == pytest.approx(np.mean(wrong * np.where(said == "no", 5, 1)))


def test_a_pipeline_gets_text_and_blanks_untouched_and_the_map_is_a_slice():
    before, param = TABLE.copy(), "tree__max_depth"
    found = explore(PIPELINE, TABLE, LABELS, param, [2, 9], inputs=["b", "a"])
    pd.testing.assert_frame_equal(TABLE, before)
    expected = 1 - curves(PIPELINE, found, param, TABLE, LABELS)
    assert np.allclose([found.training, found.validation], expected)
    floor = TABLE["floor"].iloc[found.parts[0]].mode()[0]
    cells = pd.DataFrame(found.grid.points(), columns=["b", "a"]).assign(town="Pisa", floor=floor)
    said = refitted(PIPELINE, found, param, TABLE, LABELS)[1].predict(cells[TABLE.columns])
    assert (np.array(found.classes)[found.maps[1].ravel()] == said).mean() >= 0.995
    assert "a slice through 2 of 4 inputs" in picture(found).title
    assert f"town: Pisa, floor: {floor}" in notes(found)
    assert "not drawn: 20 rows" in notes(found)


def test_categories_are_bands_also_when_they_are_numbers():
    y = (TABLE["town"] == "Oslo") | (TABLE["floor"] == 3)
    found = explore(PIPELINE, TABLE, y, inputs=["town", "floor"])
    assert (picture(found).x.levels, picture(found).y.levels) == (("Oslo", "Pisa"), ("1", "2", "3"))
    assert found.maps[0, 50::100, 75::150].tolist() == [[1, 0], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        pd.DataFrame,
        sparse.csr_matrix,
        sparse.coo_array,
        lambda X: X.astype(object),
        lambda X: pd.DataFrame(X).convert_dtypes(),
    ],
)
def test_every_form_of_table_gives_the_slice_through_the_medians(form):
    model = (
        LinearRegression(tol=1e-12) if hasattr(LinearRegression(), "tol") else LinearRegression()
    )
    found = explore(model, form(WIDE), AMOUNT.tolist(), inputs=[1, 2])
    typical = np.quantile(WIDE[found.parts[0]], 0.5, axis=0, method="lower")
    cells = np.tile(typical, (found.grid.cells**2, 1))
    cells[:, 1:3] = found.grid.points()
    expected = refitted(model, found, None, WIDE, AMOUNT)[0].predict(cells)
    assert np.allclose(found.maps.ravel(), expected, atol=1e-4)


def test_the_axes_default_to_the_two_most_telling_inputs():
    assert explore(TREE, WIDE, Y).inputs == ("x1", "x2")


def test_one_input_has_the_true_class_on_its_second_axis():
    found = explore(LogisticRegression(), X[:, 1], LABELS)
    model = refitted(LogisticRegression(), found, None, X[:, 1:], LABELS)[0]
    said = model.predict(found.grid.centres()[:, None])
    assert (np.array(found.classes)[found.maps[0]] == said).all()
    assert (picture(found).y.title, picture(found).y.levels) == ("true class", ("no", "yes"))


def test_dates_reach_the_pipeline_as_dates():
    days = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=200, tz="Asia/Tokyo")})
    since = FunctionTransformer(lambda X: (X - days["day"][0]) / pd.Timedelta(days=1))
    found = explore(make_pipeline(since, LinearRegression()), days, np.arange(200.0))
    assert picture(found).x.dates
    assert np.allclose(found.maps[0], found.grid.centres() - (18262 - 9 / 24), atol=1e-4)


def test_documents_have_risks_but_no_map():
    texts = [f"{'good' if y else 'bad'} film {i}" for i, y in enumerate(Y)]
    found = explore(make_pipeline(CountVectorizer(), LogisticRegression()), texts, Y)
    assert (found.validation[0], found.maps) == (0, None)
    assert list(found._shown.sheet.panels) == ["risk", "matrix"]


def test_a_model_that_refuses_part_of_the_map_keeps_its_risks():
    positive = np.exp(3 * X)
    found = explore(make_pipeline(FunctionTransformer(np.log), Ridge()), positive, AMOUNT)
    assert np.isfinite(found.maps).all() and "margins" in notes(found)
    for inputs in positive[:, :1], positive:
        only_seen = make_pipeline(
            FunctionTransformer(lambda X: X[: len(X) * (len(X) <= 200)]), Ridge()
        )
        found = explore(only_seen, inputs, AMOUNT)
        assert found.maps is None and "could not predict" in notes(found)
        assert found._repr_html_()


@pytest.mark.parametrize("name", LEARNERS)
def test_our_learners_by_name_are_fit_paths_on_scaled_inputs(name):
    slider = LEARNERS[name]().slider
    values = sorted(LEARNERS[name]().values(100)[:2])
    found = explore(name, X, LABELS, slider.key, values)
    (training, held_out), codes = found.parts, 1 - Y
    scale = StandardScaler().fit(X[training]).transform
    path = fit_path(name, scale(X[training]), codes[training], ZeroOne(), values)
    assert np.allclose(
        found.validation, (path.predict(scale(X[held_out])) != codes[held_out]).mean(1)
    )
    cells = found.grid.points()[::7]
    assert (path.predict(scale(cells)) == found.maps.reshape(2, -1)[:, ::7]).mean() >= 0.995


def test_our_learners_take_settings_slices_and_text_and_leave_out_blanks():
    found = explore("knn", WIDE, Y, k=5, metric="manhattan", standardise=False)
    training = found.parts[0]
    cells = np.tile(np.quantile(WIDE[training], 0.5, axis=0, method="lower"), (300**2, 1))
    cells[:, 1:3] = found.grid.points()
    path = fit_path("knn", WIDE[training], Y[training], ZeroOne(), [5], metric="manhattan")
    assert (path.predict(cells[::7]) == found.maps.ravel()[::7]).mean() >= 0.995
    found = explore("tree", TABLE, AMOUNT, "depth", inputs=["town", "a"])
    assert found.values == list(range(1, 13)) and not found.classes
    assert sorted(np.concatenate(found.parts)) == np.flatnonzero(TABLE.notna().all(axis=1)).tolist()
    assert f"Left out: {TABLE.isna().any(axis=1).sum()} rows" in notes(found)


def test_the_split_and_the_seed():
    def run(y=Y, **options):
        return explore(DecisionTreeClassifier(splitter="random"), X, y, inputs=0, **options)

    assert (run().maps == run().maps).all()
    assert (run(seed=1).parts[0] != run().parts[0]).any()
    assert np.bincount(Y[run(share=0.8, stratify=True).parts[0]]).tolist() == [80, 80]
    assert [part.tolist() for part in run(parts=([5, 1, 9], range(2, 5))).parts] == [
        [5, 1, 9],
        [2, 3, 4],
    ]
    assert sorted(np.concatenate(run([None, *LABELS[1:]]).parts)) == list(range(1, 200))


def test_the_verdict_names_a_cause_only_if_the_flexible_end_is_known():
    call = *make_moons(600, noise=0.3, random_state=0), "gamma", [0.001, 1, 3000]
    assert explore(SVC(), *call).verdicts == ("underfitting", "best", "overfitting")
    call = *call[:3], [0.001, "auto", 3000]
    assert not {"underfitting", "overfitting"} & set(explore(SVC(), *call).verdicts)
    assert explore(SVC(), *call, flexible="last").verdicts[::2] == ("underfitting", "overfitting")


def test_one_model_has_no_slider_and_is_compared_with_the_baseline():
    found, constant = explore(SVC(), X, Y), explore(DummyClassifier(), X, Y)
    assert found._shown.sheet.slider is None and len(found.validation) == 1
    assert found.baseline == constant.validation[0]
    assert "Better than the baseline." in repr(found) and f"{found.baseline:.1%}" in repr(found)
    assert "No better than the baseline." in repr(constant)
    assert "before it converged" in repr(explore(MLPClassifier(max_iter=1), X, Y))


@pytest.mark.parametrize(
    ("call", "options", "message"),
    [
        ((PIPELINE, TABLE, Y, "max_depth", [1]), {}, "Did you mean 'tree__max_depth'"),
        ((TREE, X, Y, "zzz", [1]), {}, "no parameter 'zzz'. Its parameters are: ccp_alpha"),
        ((TREE, X, Y, "max_depth"), {}, "go together"),
        ((TREE, X, Y), {"values": [1]}, "go together"),
        ((TREE, X, Y, "max_depth", []), {}, "values is empty"),
        ((TREE, X, Y, "max_depth", 3), {}, "must be a list"),
        ((TREE, X, Y, "max_depth", [1, -1]), {}, "with max_depth = -1 failed to fit. The 'max_d"),
        ((SVC(), TABLE, Y), {}, "SVC failed to fit. could not convert string"),
        ((SVC, X, Y), {}, "write SVC()"),
        ((KMeans(), X, Y), {}, "KMeans is neither"),
        ((None, X, Y), {}, "is neither"),
        ((TREE, X, Y[1:]), {}, "X has 200 rows, but y has 199"),
        ((TREE, X, X), {}, "one output for each example"),
        ((TREE, TABLE, "town"), {}, "not a name"),
        ((TREE, [[1, 2], [3]], [0, 1]), {}, "same length"),
        ((TREE, X[:0], Y[:0]), {}, "its shape is (0, 2)"),
        ((TREE, X, AMOUNT), {}, "use a regressor"),
        ((Ridge(), X, LABELS), {}, "must be numbers"),
        ((Ridge(), X, Y), {"loss": "ape"}, "APE divides"),
        ((TREE, X, Y), {"loss": "squared"}, "predicts classes"),
        ((TREE, X, Y), {"loss": "hinge"}, "cannot be 'hinge'"),
        ((TREE, X, Y), {"loss": CostMatrix(1 - np.eye(3))}, "has 3 classes, not 2"),
        ((TREE, X, Y), {"share": 70}, "between 0 and 1"),
        ((TREE, X, Y), {"seed": -1}, "seed must be"),
        ((Ridge(), X, Y), {"stratify": True}, "only for classes"),
        ((TREE, X, Y), {"parts": ([0, 1], [1, 2])}, "Row 1 is in both"),
        ((TREE, X, Y), {"parts": ([0], [200])}, "from 0 to 199"),
        ((TREE, X, Y), {"inputs": ["x0", "age"]}, "no input 'age'"),
        ((TREE, X, Y), {"inputs": [0, 0]}, "two different ones"),
        ((TREE, X, Y), {"flexible": "up"}, "'first' or 'last'"),
        ((TREE, X, Y), {"cv": 5}, "no option 'cv'"),
        (("oak", X, Y), {}, "no learner 'oak'"),
        (("tree", X, Y, "max_depth", [1]), {}, "is 'depth'"),
        (("tree", X, Y), {"leaves": 3}, "no setting 'leaves'"),
        (("knn", X, Y, "k", [3, 1, 2]), {}, "rising or falling"),
        (("knn", X, Y, "k", ["1"]), {}, "different numbers"),
        ((Ridge(), X, AMOUNT * 1e200), {}, "too large"),
        (("knn", X, Y, "k", [500]), {}, "500"),
        (("discriminant", X, AMOUNT), {}, "only classes"),
    ],
)
def test_bad_input_is_named(call, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        explore(*call, **options)


def test_names_stay_text_in_the_output_and_in_the_saved_page(tmp_path):
    table = pd.DataFrame(WIDE[:, :3], columns=[NASTY, "a", "b"])
    found = explore(TREE, table, np.where(Y, NASTY, "b"), "max_depth", [1, 4, 30])
    found.save(file := tmp_path / "board.html")
    saved = file.read_text(encoding="utf-8")
    for html in saved, found._repr_html_():
        assert NASTY not in html and NASTY in unescape(html)
    assert model_of(saved)["steps"] == {"value": found.values.index(found.best)}


def test_one_output_carries_plotly_through_reruns_and_restarts(tmp_path, monkeypatch):
    def carried(*runs):
        carrier = output.Carrier()  # as in a new kernel
        return [carrier.takes(kernel.Run(*run)) for run in runs]

    monkeypatch.setenv("JPY_SESSION_NAME", str(file := tmp_path / "saved.ipynb"))
    assert carried("a1", "a1", "b2", "a3", "b4") == [True, False, False, True, False]
    assert carried(("", "1"), ("", "2")) == [True, False]
    cells = [{"id": "a", "source": output.HAS_PLOTLY}, {"id": "b", "outputs": [output.HAS_PLOTLY]}]
    file.write_text(json.dumps({"cells": cells}), encoding="utf-8")
    assert carried("a1", "b2", "c3") == [False, True, False]


def test_ten_boards_weigh_less_than_two_first_ones(monkeypatch):
    monkeypatch.setattr(output, "_carrier", output.Carrier())
    monkeypatch.setattr(kernel, "current_run", lambda: kernel.Run("a", "1"))
    found = explore(TREE, X, Y, "max_depth", range(1, 13))
    sizes = [len(found._repr_html_()) for _ in range(10)]
    assert sum(sizes) < 1.5 * sizes[0]


def test_long_work_shows_a_bar_and_removes_it(monkeypatch):
    drawn, halfway = [], threading.Event()
    monkeypatch.setattr(progress, "PACE", 0.001)
    monkeypatch.setattr(
        progress,
        "_in_a_terminal",
        lambda share: (drawn.append(share), share == 0.5 and halfway.set()),
    )

    class Slow(DecisionTreeClassifier):
        def fit(self, X, y):
            assert self.max_depth == 1 or halfway.wait(60)
            return super().fit(X, y)

    explore(Slow(), X, Y, "max_depth", [1, 2])
    assert drawn[-1] is None and drawn[:-1] == sorted(drawn[:-1])
