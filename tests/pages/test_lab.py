"""The classification lab, and what it shares with the regression lab."""

from itertools import cycle, product
from urllib.parse import urlencode

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import Experiment, evaluate, repeat
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import CostMatrix, Squared, ZeroOne
from learnlab.ui.settings import link
from learnlab.ui.sheet import Chart, downloads
from tests.sample_tables import mixed_table
from tests.views import Visit, frame, mark, visit

WINE = catalogue.load("wine")
_NOISE = np.random.default_rng(0).normal(size=24)
EXTREMES = {
    "huge": 1e60 * np.tanh(_NOISE),
    "one huge": np.append(_NOISE[1:], -1e60),
    "tiny": 1e-60 * _NOISE,
    "constant": np.full(24, 1e60),
    "constant up to rounding": np.where(_NOISE > 0, 0.3, 0.1 + 0.2),
    "ordinary": _NOISE[::-1],
}


def named(chart, name):
    return next(each for each in chart.marks if each.name.startswith(name))


def first_rows_train(address, values, codes, classes, n_learning, monkeypatch):
    """A lab that learns from the first rows."""

    def parts(experiment):
        return [
            experiment.sample.take(rows) for rows in (slice(n_learning), slice(n_learning, None))
        ]

    monkeypatch.setattr(Experiment, "parts", property(parts))
    data = Dataset("tiny", ("a", "b"), np.array(values, float), "class", classes, np.array(codes))
    return Visit(address, data=data)


def test_the_lab_opens_on_one_nn_and_reports_its_gap():
    here = visit()
    assert here.values == {}
    assert here.facts["training_risk"] == 0
    assert f"validation risk is {here.facts['validation_risk']:.1%}" in here.sentence
    assert here.sentence.startswith("Too close to call.")
    assert "a clear gap" in here.sentence
    assert [here.panels["map"].x.title, here.panels["map"].y.title] == [
        "alcohol (% vol)",
        "flavanoids",
    ]


def test_what_is_drawn_is_what_core_computes():
    here = visit("/?k=7&seed=3&share=70&x=hue&metric=manhattan&standardise=0&stratify=1")
    experiment = Experiment(
        WINE,
        ("hue", "flavanoids"),
        ZeroOne(),
        share=0.7,
        seed=3,
        standardise=False,
        stratify=True,
        learner=Knn(metric="manhattan"),
    )
    result, panels = evaluate(experiment), here.panels
    assert here.shown.step == 6
    assert (frame(panels["map"].raster, 6) == experiment.predict_grid()[6]).all()
    np.testing.assert_allclose(mark(panels["risk"], "validation").y, result.validation.risk, 1e-6)
    counts = np.array(panels["matrix"].tables[0].cells[6], dtype=int)
    assert (counts == result.validation.confusion[6]).all()
    assert mark(panels["map"], "validation mistake").show[6].sum() == counts.sum() - counts.trace()


def test_controls_write_the_link_and_defaults_drop_out():
    here = visit()
    here.set("share", 70)
    here.press("New split")
    here.set("standardise", False)
    assert here.values == {"share": "70", "seed": "1", "standardise": "0"}
    assert here.facts["n_learning"] == 125
    here.set("share", 50)
    here.set("standardise", True)
    assert here.values == {"seed": "1"}


def test_editing_a_cost_moves_the_regions():
    def share_of_first(here):
        return (frame(here.panels["map"].raster, 14) == 0).mean()

    here = visit("/?k=15&loss=costs")
    before = share_of_first(here)
    here.change(here.control("costs").changes(1, 0, 20))
    assert here.values["costs"] == "0,5,1,20,0,1,1,5,0"
    assert share_of_first(here) > before + 0.02


def test_k_is_lowered_with_a_word():
    here = visit("/?k=80&share=20")
    assert here.facts["k"] == 36
    assert "lowered from 80 to 36" in here.notes


def test_two_classes_name_their_cells():
    here = visit("/?data=cancer&matrix=training&k=9")
    table = here.panels["matrix"].tables[0]
    assert table.head == ["benign (−)", "malignant (+)"]
    assert [[cell.split()[1] for cell in row] for row in table.cells[8]] == [
        ["TN", "FN"],
        ["FP", "TP"],
    ]
    assert sum(int(cell.split()[0]) for row in table.cells[8] for cell in row) == 285


def test_the_flipped_matrix_is_scikit_learns_and_the_choice_follows_the_visitor():
    here, data = visit("/?data=cancer&k=9&flip=1&loss=costs"), catalogue.load("cancer")
    experiment = Experiment(data, data.pair, CostMatrix([[0, 5], [1, 0]]))
    held_out = experiment.parts[1]
    counts = confusion_matrix(held_out.y, experiment.predict(held_out.X)[8])
    table, (tn, fp, fn, tp) = here.panels["matrix"].tables[0], counts.ravel()
    assert table.cells[8] == [[f"{tn} TN", f"{fp} FP"], [f"{fn} FN", f"{tp} TP"]]
    assert (table.values[8] == counts).all()
    assert (table.corner, table.over) == ("true", "predicted class")
    assert here.panels["costs"].tables[0].cells == [[["0", "1"], ["5", "0"]]]
    assert link.carried(here.values, {})["flip"] == "1"


def test_the_cost_matrix_is_on_the_board_until_the_probe_needs_its_place():
    here = visit("/?k=15&loss=costs")
    assert here.panels["costs"].tables[0].cells[0][0] == ["0", "5", "1"]
    assert "costs" not in here.point("map", (13, 2)).panels
    assert here.shown.overlay.cards.keys() <= here.panels.keys()


@pytest.mark.parametrize(("address", "panel"), [("/?k=5", "map"), ("/regression?k=5", "fit")])
def test_a_click_on_the_cross_removes_the_probe(address, panel):
    here = visit(address)
    place, other = (
        np.quantile([here.panels[panel].x.range, (1, 3)], q, axis=1) for q in (0.5, 0.7)
    )
    assert "probe" in here.point(panel, other).point(panel, place).values
    assert "probe" in here.point(panel, place, other, place).values  # a drag
    assert here.point(panel, place).values == {"k": "5"}


@pytest.mark.parametrize("address", ["/?data=moons", "/regression?data=sine"])
def test_too_many_rows_to_repeat_keep_their_picture(address):
    here = visit(f"{address}&size=10000&share=10&repeat=1")
    assert "Only one split is shown. Repeating the split is limited" in here.notes
    assert here.facts["range_over_splits"] is None


def test_all_variables_show_only_a_projection():
    here = visit("/?all=1&probe=13,2")
    chart = here.panels["map"]
    assert "2 of the 13 inputs" in chart.title
    assert chart.raster is None
    assert here.facts["validation_risk"] != visit().facts["validation_risk"]


def test_the_probe_explains_a_tie():
    card = visit("/?probe=12.8,2.2").shown.overlay.cards["probe"]
    votes = np.array(card.tables[0].cells, dtype=int)[:, 0]
    tied = (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1
    assert tied.any()
    assert ["nearest member" in note for note in card.notes] == tied.tolist()


def test_repeats_add_a_band_and_its_numbers():
    here = visit("/?repeat=1&k=5")
    runs = repeat(Experiment(WINE, WINE.pair, ZeroOne()))[:, 1, 4]
    assert f"from {runs.min():.1%} to {runs.max():.1%}" in here.sentence


def test_stratified_iris_explains_its_tie():
    said = visit("/?data=iris&stratify=1&k=75").sentence
    assert "classes tie" in said
    assert "Underfitting" not in said


def test_conflicting_duplicates_are_explained(monkeypatch):
    values = [[0, 0], [0, 0], [1, 0], [2, 0]]
    here = first_rows_train("/", values, [0, 1, 1, 1], ("a", "b"), 3, monkeypatch)
    assert here.facts["training_risk"] == pytest.approx(1 / 3)
    assert "identical inputs" in here.sentence


def test_an_absent_class_keeps_its_row_and_legend_entry(monkeypatch):
    values = [[0, 0], [1, 1], [2, 2]]
    panels = first_rows_train("/", values, [0, 2, 2], ("a", "b", "c"), 2, monkeypatch).panels
    assert panels["matrix"].tables[0].rows == ["a", "b", "c"]
    assert [mark(panels["map"], name).colour for name in "abc"] == ["class0", "class1", "class2"]


def test_unsuitable_data_is_replaced_with_a_word():
    assert "Sine (synthetic) is not for classification" in visit("/?data=sine").notes


def test_the_risk_chart_marks_the_verdict():
    experiment = Experiment(WINE, WINE.pair, ZeroOne(), seed=5)
    chart, verdict = visit("/?seed=5").panels["risk"], evaluate(experiment).verdict
    learning, held_out = experiment.parts
    majority_risk = np.mean(held_out.y != np.bincount(learning.y).argmax())
    assert named(chart, "baseline").y[0] == majority_risk < chart.y.range[1]
    boxes = named(chart, "ties with best").x.reshape(-1, 6)[:, :2]
    shaded = [k for k in range(1, 90) if any(left <= k <= right for left, right in boxes)]
    assert shaded == (np.flatnonzero(verdict.stretch) + 1).tolist()
    assert named(chart, "simplest").x == shaded[-1]


def test_a_baseline_far_above_the_curves_is_named_but_does_not_flatten_them():
    figure = visit("/?data=moons&size=2000").sheet
    chart = figure.panels["risk"]
    assert figure.facts["validation_risk"].max() > 0.6 * chart.y.range[1]
    assert [f"↑ baseline {figure.facts['baseline_risk']:.1%}"] in [m.text for m in chart.marks]
    assert figure.facts["verdict"][0] == "overfitting"  # as the prose promises


@pytest.mark.parametrize("seed", range(6))
def test_the_scenes_do_not_rest_on_their_seed(seed):
    def run(variables=WINE.pair, loss=None, **settings):
        return Experiment(WINE, variables, loss or ZeroOne(), seed=seed, **settings)

    maps, result = run().predict_grid(), evaluate(run())
    border = [
        np.count_nonzero(np.diff(maps[k - 1])) + np.count_nonzero(np.diff(maps[k - 1].T))
        for k in (1, 20)
    ]
    assert border[1] < border[0]
    assert result.training.risk[19] > 0
    assert result.verdict.stretch.sum() > 10
    costly = run(loss=CostMatrix([[0, 5, 1], [1, 0, 1], [1, 5, 0]]))
    assert (costly.predict_grid()[14] == 1).sum() > (maps[14] == 1).sum()
    raw, scaled = (evaluate(run(("flavanoids", "proline"), standardise=on)) for on in (False, True))
    assert raw.validation.risk[8] > scaled.validation.risk[8]


@pytest.mark.parametrize(
    ("address", "variables"),
    [
        ("/?x=joined&y=region", ("joined", "region")),
        ("/?x=smoker&y=region&all=1", ("smoker", "region")),
        ("/regression?input=region", ("region",)),
        ("/regression?input=joined&input2=smoker", ("joined", "smoker")),
    ],
)
def test_text_and_dates_have_their_axes_and_the_script_agrees(address, variables):
    data = mixed_table()
    here = visit(f"{address}&repeat=1&k=7", data=data)
    chart = next(iter(here.panels.values()))
    for axis, name in zip((chart.x, chart.y), variables, strict=False):
        assert (axis.levels, axis.dates) == (data.levels.get(name, ()), name == "joined")
    printed = []
    code = here.shown.view.script(here.facts)
    exec(code, {"data": data, "print": lambda *parts: printed.append(parts[-1])})
    assert [each for each in printed if np.isscalar(each)] == pytest.approx(
        [here.facts["training_risk"], here.facts["validation_risk"]]
    )


@pytest.mark.parametrize("query", ["x=age&y=region", "x=smoker&y=region&all=1"])
def test_the_probe_s_spokes_end_on_drawn_points(query):
    here = visit(f"/?{query}&probe=0.9,1.1", data=mixed_table())
    ends = here.shown.overlay.marks["map"][1]
    points = [mark(here.panels["map"], name) for name in ("basic", "full")]
    assert set(zip(ends.x, ends.y, strict=True)) == {
        p for m in points for p in zip(m.x, m.y, strict=True)
    }


def test_downloads_hold_truth_fit_and_plain_counts():
    experiment = Experiment(WINE, ("alcohol", "hue"), Squared(), "proline")
    head, *rows = downloads.panel_rows(
        visit("/regression?target=proline&input=alcohol&input2=hue").panels["fit"], 4
    )
    held_out = experiment.parts[1]
    found = [
        [row[head.index(name)] for name in ("truth", "fit")]
        for row in rows
        if row[0] == "validation"
    ]
    np.testing.assert_allclose(found, np.c_[held_out.y, experiment.predict(held_out.X)[4]])
    figure = visit("/", data=mixed_table()).sheet
    counts = [list(row[1:]) for row in downloads.panel_rows(figure.panels["matrix"], 4)][1:]
    assert counts == figure.facts["confusion"][4].tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_values_raise_nothing(name):
    losses = cycle(["squared", "ape", "expectile", "quantile&tau=0.1", "squared"])
    for other, standardise in product((name, "ordinary"), (1, 0)):
        values = np.column_stack([EXTREMES[name], np.roll(EXTREMES[other], 5), EXTREMES[name]])
        data = Dataset("t", ("a", "b", "y"), values, "c", ("u", "v"), np.arange(24) % 2)
        for address in (
            "/?" + urlencode({"probe": f"{values[0, 0]},{values[0, 1]}"}),
            f"/regression?target=y&input=b&loss={next(losses)}",
            f"/regression?target=y&input=a&input2=b&loss={next(losses)}",
        ):
            for chart in visit(f"{address}&standardise={standardise}", data=data).panels.values():
                for axis in (chart.x, chart.y) if isinstance(chart, Chart) else ():
                    assert -np.inf < axis.range[0] < axis.range[1] < np.inf


def test_the_probe_goes_where_the_pointer_ends_and_leaves_with_the_axes():
    here = visit("/?k=5")
    assert here.shown.overlay is None
    sheet = here.sheet
    here.point("map", (12, 1), (12.812345, 2.212345))
    assert here.values == {"k": "5", "probe": "12.8123,2.212"}
    assert here.sheet is sheet
    spot = here.shown.overlay.marks["map"][-1]
    assert (*np.ravel(spot.x), *np.ravel(spot.y)) == pytest.approx((12.8123, 2.212))
    assert "probe" in here.set("metric", "manhattan").values
    assert "probe" not in here.set("x", "hue").values


def test_true_risks_show_only_for_synthetic_data():
    for address in ("/?data=moons", "/regression?data=sine"):
        assert "Bayes risk is" in visit(address).sentence
    for address in ("/", "/regression"):
        assert not {"true", "Bayes risk"} & {
            mark.name for mark in visit(address).panels["risk"].marks
        }
    assert "needs a known distribution" in visit("/risk?data=wine").notes
