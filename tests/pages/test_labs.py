import numpy as np
import pytest

from core import catalogue, lab
from core.data import Dataset
from core.losses import AbsolutePercentage, Squared, ZeroOne
from core.search import METRICS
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
from ui.choosers import REGRESSION_LOSSES
from ui.figures import classification, knn, regression

WINE = catalogue.load("wine")


def test_the_lab_opens_on_one_nn_and_reports_its_gap():
    app = open_page()
    assert app.query_params == {}
    assert facts(app)["training_risk"] == 0
    assert f"validation risk {facts(app)['validation_risk']:.1%}" in sentence(app)
    assert sentence(app).startswith("Too close to call.")
    assert "a wide gap" in sentence(app)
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
