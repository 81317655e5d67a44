import re
from dataclasses import replace
from itertools import cycle, product

import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.evaluation import experiment as lab
from learnlab.core.losses import (
    AbsolutePercentage,
    CostMatrix,
    Expectile,
    Quantile,
    Squared,
    ZeroOne,
)
from learnlab.core.neighbors.probe import probe
from learnlab.core.neighbors.search import METRICS
from learnlab.ui import scripts
from learnlab.ui.figures.labs import classification, knn, regression
from learnlab.ui.settings.choosers import REGRESSION_LOSSES
from learnlab.ui.sheet import Chart, Raster, downloads, marks
from tests.apps import (
    control,
    cue,
    facts,
    frame,
    healthy,
    mark,
    notes,
    open_page,
    sentence,
    sheet,
)
from tests.sample_tables import mixed_table

WINE = catalogue.load("wine")


def test_the_lab_opens_on_one_nn_and_reports_its_gap():
    app = open_page()
    assert app.query_params == {}
    assert facts(app)["training_risk"] == 0
    assert f"validation risk {facts(app)['validation_risk']:.1%}" in sentence(app)
    assert sentence(app).startswith("Too close to call.")
    assert "a clear gap" in sentence(app)
    assert [sheet(app)["panels"]["map"][axis]["title"] for axis in "xy"] == [
        "alcohol (% vol)",
        "flavanoids",
    ]


def test_what_is_drawn_is_what_core_computes():
    app = open_page("/?k=7&seed=3&share=70&x=hue&metric=manhattan&standardise=0&stratify=1")
    experiment = lab.Experiment(
        WINE, ("hue", "flavanoids"), ZeroOne(), None, 0.7, 3, False, True, "manhattan"
    )
    result, panels = lab.evaluate(experiment), sheet(app)["panels"]
    assert cue(app)["step"] == 6
    assert (frame(panels["map"]["raster"], 6) == experiment.predict_grid()[6]).all()
    np.testing.assert_allclose(
        mark(panels["risk"], "validation")["y"], result.validation.risk, 1e-6
    )
    counts = np.array(panels["matrix"]["tables"][0]["cells"][6], dtype=int)
    assert (counts == result.validation.confusion[6]).all()
    assert mark(panels["map"], "validation error")["show"][6].sum() == counts.sum() - counts.trace()


def test_controls_write_the_link_and_defaults_drop_out():
    app = open_page()
    control(app, "share").set_value(70).run()
    app.button(key="next-seed").click().run()
    control(app, "standardise").set_value(False).run()
    assert app.query_params == {"share": "70", "seed": "1", "standardise": "0"}
    assert facts(app)["n_learning"] == 125
    control(app, "share").set_value(50).run()
    control(app, "standardise").set_value(True).run()
    assert app.query_params == {"seed": "1"}


def test_editing_a_cost_moves_the_regions():
    def share_of_first(app):
        return (frame(sheet(app)["panels"]["map"]["raster"], 14) == 0).mean()

    app = open_page("/?k=15&loss=costs")
    before = share_of_first(app)
    healthy(control(app, "cost-1-0").set_value(20).run())
    assert app.query_params["costs"] == "0,5,1,20,0,1,1,5,0"
    assert share_of_first(app) > before + 0.02


def test_k_is_lowered_with_a_word():
    app = open_page("/?k=80&share=20")
    assert facts(app)["k"] == 36
    assert "lowered from 80 to 36" in notes(app)


def test_two_classes_name_their_cells():
    app = open_page("/?data=cancer&matrix=training&k=9")
    table = sheet(app)["panels"]["matrix"]["tables"][0]
    assert table["head"] == ["benign (−)", "malignant (+)"]
    assert [[cell.split()[1] for cell in row] for row in table["cells"][8]] == [
        ["TN", "FN"],
        ["FP", "TP"],
    ]
    assert sum(int(cell.split()[0]) for row in table["cells"][8] for cell in row) == 285


def test_all_variables_show_only_a_projection():
    app = open_page("/?all=1&probe=13,2")
    chart = sheet(app)["panels"]["map"]
    assert "projection" in chart["title"]
    assert chart["raster"] is None
    assert facts(app)["validation_risk"] != facts(open_page())["validation_risk"]


def test_the_probe_explains_a_tie():
    card = cue(open_page("/?probe=12.8,2.2"))["overlay"]["cards"]["probe"]
    votes = np.array(card["tables"][0]["cells"], dtype=int)[:, 0]
    tied = (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1
    assert tied.any()
    assert ["nearest member" in note for note in card["notes"]] == tied.tolist()


def test_repeats_add_a_band_and_its_numbers():
    app = open_page("/?repeat=1&k=5")
    runs = lab.repeat(lab.Experiment(WINE, WINE.pair, ZeroOne()))[:, 1, 4]
    assert f"from {runs.min():.1%} to {runs.max():.1%}" in sentence(app)


def test_stratified_iris_explains_its_tie():
    said = sentence(open_page("/?data=iris&stratify=1&k=75"))
    assert "classes tie" in said
    assert "Underfitting" not in said


def fixed_split(values, codes, classes, n_learning, target=None, loss=None):
    """An experiment that learns from the first rows."""
    data = Dataset("tiny", ("a", "b"), np.array(values, float), "class", classes, np.array(codes))
    experiment = lab.Experiment(data, ("a",) if target else ("a", "b"), loss or ZeroOne(), target)
    sample = experiment.sample
    vars(experiment)["parts"] = sample.take(slice(n_learning)), sample.take(slice(n_learning, None))
    return experiment, lab.evaluate(experiment)


def test_conflicting_duplicates_are_explained():
    experiment, result = fixed_split([[0, 0], [0, 0], [1, 0], [2, 0]], [0, 1, 1, 1], ("a", "b"), 3)
    assert result.training.risk[0] == pytest.approx(1 / 3)
    assert "identical inputs" in knn.sentences(experiment, result, None, None)[0][1]


def test_an_absent_class_keeps_its_row_and_legend_entry():
    experiment, result = fixed_split([[0, 0], [1, 1], [2, 2]], [0, 2, 2], ("a", "b", "c"), 2)
    panels = classification.lab(experiment, result, None, None, False, "validation").panels
    assert panels["matrix"].tables[0].rows == ["a", "b", "c"]
    colours = {mark.name: mark.colour for mark in panels["map"].marks}
    assert [colours[name] for name in "abc"] == ["class0", "class1", "class2"]


def test_a_residual_is_truth_minus_prediction():
    experiment, result = fixed_split([[0, 1], [5, 3]], [0, 0], ("a",), 1, "b", Squared())
    figure = regression.lab(experiment, result, experiment.predict_grid(), None, False)
    points = figure.panels["residuals"].marks[0]
    assert (points.x.tolist(), points.y.tolist()) == ([[1]], [[2]])


def test_ape_refuses_zero_targets():
    with pytest.raises(lab.InputError, match="zero in 1 of 3 rows"):
        fixed_split([[0, 1], [1, 2], [2, 0]], [0] * 3, ("a",), 2, "b", AbsolutePercentage())


def test_the_loss_changes_the_regression_fit():
    def height(loss):
        fit = sheet(open_page(f"/regression?loss={loss}"))["panels"]["fit"]["marks"][-1]
        return fit["y"][24].mean()

    heights = {loss: height(loss) for loss in REGRESSION_LOSSES}
    assert heights["ape"] < heights["absolute"] < heights["quantile"]
    assert heights["squared"] < heights["expectile"] < heights["quantile"]


@pytest.mark.parametrize("metric", METRICS)
def test_a_surface_shows_the_fit(metric):
    app = open_page(f"/regression?target=proline&input2=hue&metric={metric}")
    experiment = lab.Experiment(WINE, ("flavanoids", "hue"), Squared(), "proline", metric=metric)
    shown = frame(sheet(app)["panels"]["fit"]["raster"], 4)
    assert np.corrcoef(shown.ravel(), experiment.predict_grid()[4].ravel())[0, 1] > 0.998


def test_unsuitable_data_is_replaced_with_a_word():
    assert "Sine (synthetic) is not for classification" in notes(open_page("/?data=sine"))


def drawn(experiment, repeats=None):
    result, fits = lab.evaluate(experiment), None
    if len(experiment.variables) <= 2:
        fits = experiment.predict_grid()
    if experiment.target:
        return regression.lab(experiment, result, fits, repeats, False)
    regions = None if fits is None else Raster.of(fits, experiment.grid)
    return classification.lab(experiment, result, regions, repeats, False, "validation")


def named(chart, name):
    return next(each for each in chart.marks if each.name.startswith(name))


def test_the_risk_chart_marks_the_verdict():
    experiment = lab.Experiment(WINE, WINE.pair, ZeroOne(), seed=5)
    chart, verdict = drawn(experiment).panels["risk"], lab.evaluate(experiment).verdict
    learning, held_out = experiment.parts
    majority_risk = np.mean(held_out.y != np.bincount(learning.y).argmax())
    assert named(chart, "baseline").y[0] == majority_risk < chart.y.range[1]
    boxes = named(chart, "ties with best").x.reshape(-1, 6)[:, :2]
    shaded = [k for k in range(1, 90) if any(left <= k <= right for left, right in boxes)]
    assert shaded == (np.flatnonzero(verdict.stretch) + 1).tolist()
    assert named(chart, "simplest").x == shaded[-1]


def test_a_baseline_far_above_the_curves_is_named_but_does_not_flatten_them():
    data = catalogue.generate("moons", 2000)
    figure = drawn(lab.Experiment(data, data.pair, ZeroOne()))
    chart = figure.panels["risk"]
    assert figure.facts["validation_risk"].max() > 0.6 * chart.y.range[1]
    assert [f"↑ baseline {figure.facts['baseline_risk']:.1%}"] in [m.text for m in chart.marks]
    assert figure.facts["verdict"][0] == "overfitting"  # as the prose promises


def test_true_and_bayes_risk_are_rounded_alike():
    said = sentence(open_page("/risk?tab=bayes&data=xor&size=2000&k=50"))
    assert re.search(r"True risk is \d+%; Bayes risk is \d+%", said)


@pytest.mark.parametrize("seed", range(6))
def test_the_scenes_do_not_rest_on_their_seed(seed):
    def run(variables=WINE.pair, loss=None, **settings):
        return lab.Experiment(WINE, variables, loss or ZeroOne(), seed=seed, **settings)

    maps, result = run().predict_grid(), lab.evaluate(run())
    border = [
        np.count_nonzero(np.diff(maps[k - 1])) + np.count_nonzero(np.diff(maps[k - 1].T))
        for k in (1, 20)
    ]
    assert border[1] < border[0]
    assert result.training.risk[19] > 0
    assert result.verdict.stretch.sum() > 10
    costly = run(loss=CostMatrix([[0, 5, 1], [1, 0, 1], [1, 5, 0]]))
    assert (costly.predict_grid()[14] == 1).sum() > (maps[14] == 1).sum()
    raw, scaled = (
        lab.evaluate(run(("flavanoids", "proline"), standardise=on)) for on in (False, True)
    )
    assert raw.validation.risk[8] > scaled.validation.risk[8]


@pytest.mark.parametrize(
    ("variables", "target"),
    [
        (("joined", "region"), None),
        (("smoker", "region", "age", "joined", "cost"), None),
        (("region",), "cost"),
        (("joined", "smoker"), "cost"),
    ],
)
def test_text_and_dates_have_their_axes_and_the_script_agrees(variables, target):
    data = mixed_table()
    experiment = lab.Experiment(data, variables, Squared() if target else ZeroOne(), target)
    figure = drawn(experiment, lab.repeat(experiment, 3))
    chart = next(iter(figure.panels.values()))
    for axis, name in zip((chart.x, chart.y), variables, strict=False):
        assert (axis.levels, axis.dates) == (data.levels.get(name, ()), name == "joined")
    printed = []
    code = scripts.lab(experiment, 7).replace("learnlab.core", "core")
    exec(code, {"data": data, "print": lambda *parts: printed.append(parts[-1])})
    assert [each for each in printed if np.isscalar(each)] == pytest.approx(
        [figure.facts["training_risk"][6], figure.facts["validation_risk"][6]]
    )


@pytest.mark.parametrize("variables", [("age", "region"), ("smoker", "region", "age")])
def test_the_probe_s_spokes_end_on_drawn_points(variables):
    experiment = lab.Experiment(mixed_table(), variables, ZeroOne())
    found = probe(experiment, (0.9, 1.1), marks.scattered)
    ends = classification.probe_overlay(experiment, found).marks["map"][1]
    points = [m for m in drawn(experiment).panels["map"].marks if m.name in ("basic", "full")]
    assert set(zip(ends.x, ends.y, strict=True)) == {
        p for m in points for p in zip(m.x, m.y, strict=True)
    }


def test_downloads_hold_truth_fit_and_plain_counts():
    experiment = lab.Experiment(WINE, ("alcohol", "hue"), Squared(), "proline")
    head, *rows = downloads.panel_rows(drawn(experiment).panels["fit"], 4)
    held_out = experiment.parts[1]
    found = [
        [row[head.index(name)] for name in ("truth", "fit")]
        for row in rows
        if row[0] == "validation"
    ]
    np.testing.assert_allclose(found, np.c_[held_out.y, experiment.predict(held_out.X)[4]])
    figure = drawn(lab.Experiment(mixed_table(), ("age", "smoker"), ZeroOne()))
    counts = [list(row[1:]) for row in downloads.panel_rows(figure.panels["matrix"], 4)][1:]
    assert counts == figure.facts["confusion"][4].tolist()


def test_pin_keeps_the_predictions_and_not_the_diagonal():
    chart = drawn(lab.Experiment(WINE, ("hue",), Squared(), "proline")).panels["agreement"]
    assert {each.name: each.pin for each in chart.marks} == {"perfect": False, "validation": True}


_NOISE = np.random.default_rng(0).normal(size=24)
EXTREMES = {
    "huge": 1e60 * np.tanh(_NOISE),
    "one huge": np.append(_NOISE[1:], -1e60),
    "tiny": 1e-60 * _NOISE,
    "constant": np.full(24, 1e60),
    "constant up to rounding": np.where(_NOISE > 0, 0.3, 0.1 + 0.2),
    "ordinary": _NOISE[::-1],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_values_raise_nothing(name):
    losses = cycle([Squared(), AbsolutePercentage(), Expectile(0.9), Quantile(0.1), Squared()])
    for other, standardise in product((name, "ordinary"), (True, False)):
        values = np.column_stack([EXTREMES[name], np.roll(EXTREMES[other], 5), EXTREMES[name]])
        data = Dataset("t", ("a", "b", "y"), values, "c", ("u", "v"), np.arange(24) % 2)
        classify = lab.Experiment(data, ("a", "b"), ZeroOne(), standardise=standardise)
        classification.probe_overlay(classify, probe(classify, tuple(values[0, :2])))
        fits = [
            replace(classify, variables=v, loss=next(losses), target="y")
            for v in [("b",), ("a", "b")]
        ]
        for figure in map(drawn, [classify, *fits]):
            assert not re.search(r"\b(nan|inf)\b", str(figure.sentences))
            for chart in figure.panels.values():
                for axis in (chart.x, chart.y) if isinstance(chart, Chart) else ():
                    assert -np.inf < axis.range[0] < axis.range[1] < np.inf
