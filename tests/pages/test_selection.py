import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from learnlab.core import catalogue, selection
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.evaluation import candidates
from learnlab.core.learners import LEARNERS, fit_path
from learnlab.core.losses import Absolute, Squared, ZeroOne
from learnlab.core.selection import Plan
from learnlab.ui.view import Gesture
from tests.oracles import clearly_lower
from tests.sample_tables import mixed_table
from tests.views import frame, visit

CLASSES, NUMBERS = mixed_table(), mixed_table(classify=False)


def table(values, classes=2):
    values, names = np.asarray(values, dtype=float), tuple("ABCDEFGHIJKLMNOPQRST"[:classes])
    columns = tuple("xyz"[: values.shape[1]]) + tuple(map(str, range(3, values.shape[1])))
    return Dataset("t", columns, values, "class", names, np.arange(len(values)) % classes)


def test_the_test_risk_is_sealed_until_revealed_and_again_after_a_change():
    here = visit("/selection?step=5")
    assert "hidden" in here.sentence
    assert here.facts["test_risk"] is None
    here.press("Reveal the test risk")
    assert re.match(r"The test risk is [\d.]+%\. Its 95% confidence", here.sentence)
    assert "looked" not in here.sentence
    here.set("folds", "5")
    assert "hidden" in here.sentence
    assert "less reliable" in here.notes
    here.press("Reveal the test risk")
    assert "looked 2 times" in here.sentence


def test_a_scenes_next_step_keeps_the_test_risk_revealed():
    here = visit("/selection?scene=test&stage=1").press("Reveal the test risk")
    assert here.change(here.page.scene("test").towards(2, ["step"])).facts["test_risk"] is not None


@pytest.mark.parametrize("folds", [1, 5])
def test_the_choice_names_its_ties_the_baseline_and_ignored_classes(folds):
    seen = set()
    for seed in range(6):
        data = catalogue.generate("moons", 160, 1.0, seed)
        if seed % 2:  # a rare class that the inputs say nothing about
            data = replace(data, codes=(np.arange(160) % 9 == 0).astype(int))
        plan = Plan(data, data.pair, ZeroOne(), None, ("knn",), folds, seed)
        rows, guesses, constants = plan.parts[0], [], []
        for training, fold in plan.splits:
            guesses.append(
                plan.fit("knn", plan.shortlist["knn"], rows.take(training)).predict(rows.X[fold])
            )
            constants += [np.bincount(rows.y[training]).argmax()] * len(fold)
        guesses, winner = np.hstack(guesses), selection.choose(plan).winner
        truth = rows.y[-len(constants) :]
        address = f"/selection?linear=0&tree=0&svm=0&folds={folds}&seed={seed}"
        wrong, said = 1.0 * (guesses != truth), visit(address, data=data).sheet.sentences[2][1]
        ties = sum(not clearly_lower(wrong[winner], other) for other in wrong) - 1
        assert (f"does not clearly beat {ties} of" if ties else "beats each") in said
        beats = clearly_lower(wrong[winner], 1.0 * (truth != constants))
        assert ("does not clearly beat the baseline" in said) != beats
        assert ("never predicts B" in said) == (truth.any() and not guesses[winner].any())
        seen.add((beats, "never predicts" in said))
    assert seen >= {(True, False), (False, True)}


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


def test_selection_counts_folds_and_candidates_and_refuses_before_fitting(monkeypatch):
    monkeypatch.setattr(Plan, "fit", lambda *_: pytest.fail("it began to fit"))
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


def click_row(here, name):
    rows = here.panels["leaders"].tables[0].cells[here.shown.step]
    place = [[here.shown.step, [row[0] for row in rows].index(name)]]
    click = Gesture(1, "leaders", np.array(place, float), np.ones(2), True)
    return here.change(here.shown.view.on_pointer(click))


@pytest.mark.parametrize("step", [1, 3, 5])
def test_a_click_on_a_row_shows_that_model_and_keeps_the_test_risk(step):
    here, wine = visit(f"/selection?reveal=1&step={step}"), catalogue.load("wine")
    before, winner = here.facts["test_risk"], here.picture
    click_row(here, "Tree, depth = 2")
    assert (here.values["model"], here.shown.step, here.facts["test_risk"]) == ("tree-2", 2, before)
    plan = Plan(wine, wine.pair, ZeroOne())
    training, cells = plan.parts[0].take(plan.splits[0][0]), selection.picture_grid(plan).points()
    scale = StandardScaler().fit(training.X).transform
    tree = DecisionTreeClassifier(max_depth=2, random_state=0).fit(scale(training.X), training.y)
    assert (frame(here.panels["model"].raster, 2).ravel() == tree.predict(scale(cells))).all()
    table = here.panels["leaders"].tables[0]
    assert table.cells[2][table.pressed[2]][0] == "Tree, depth = 2"
    click_row(here, "Tree, depth = 2")
    assert "model" not in here.values
    assert (here.picture == winner) == (step == 3)


def test_every_learner_can_compete_as_it_is_in_the_labs():
    assert set(candidates.VALUES) == set(LEARNERS)
    data, others = catalogue.generate("moons", 40), set(LEARNERS) - set(candidates.USUAL)
    plan = Plan(data, data.pair, ZeroOne(), families=tuple(sorted(others)))
    training, held_out = map(plan.parts[0].take, plan.splits[0])
    scale = StandardScaler().fit(training.X).transform
    paths = (
        fit_path(name, scale(training.X), training.y, ZeroOne(), candidates.VALUES[name])
        for name in plan.families
    )
    wrong = np.vstack([path.predict(scale(held_out.X)) for path in paths]) != held_out.y
    np.testing.assert_allclose(selection.choose(plan).validation, wrong.mean(axis=1))


def test_under_costs_the_linear_candidates_are_only_scored_and_the_page_says_so():
    here, data = visit("/selection?data=moons&loss=costs"), catalogue.generate("moons")
    assert "Logistic, Tree and SVM: Fitted without regard to your loss" in here.notes
    assert not visit("/selection?data=moons").notes
    plan = Plan(data, data.pair, ZeroOne())
    training, held_out = map(plan.parts[0].take, plan.splits[0])
    scale = StandardScaler().fit(training.X).transform
    said = LogisticRegression().fit(scale(training.X), training.y).predict(scale(held_out.X))
    table = here.panels["leaders"].tables[0]
    row = [cells[0] for cells in table.cells[2]].index("Logistic, penalty = 1")
    costs = (said != held_out.y) * np.where(held_out.y == 1, 5, 1)
    assert table.values[2, row, 2] == pytest.approx(costs.mean())
