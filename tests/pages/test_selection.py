import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import OneHotEncoder

from learnlab.core import catalogue, selection
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.losses import Absolute, Squared, ZeroOne
from learnlab.core.selection import Plan
from tests.oracles import clearly_lower
from tests.sample_tables import mixed_table
from tests.views import visit

CLASSES, NUMBERS = mixed_table(), mixed_table(classify=False)


def table(values, classes=2):
    values, names = np.asarray(values, dtype=float), tuple("ABCDEFGHIJKLMNOPQRST"[:classes])
    columns = tuple("xyz"[: values.shape[1]]) + tuple(map(str, range(3, values.shape[1])))
    return Dataset("t", columns, values, "class", names, np.arange(len(values)) % classes)


def test_the_test_risk_is_sealed_until_revealed_and_again_after_a_change():
    here = visit("/selection?step=5")
    assert "sealed" in here.sentence
    assert here.facts["test_risk"] is None
    here.press("Reveal the test risk")
    assert re.match(r"Test risk [\d.]+%\. Its 95% interval", here.sentence)
    assert "looked" not in here.sentence
    here.set("folds", "5")
    assert "sealed" in here.sentence
    assert "worth less" in here.notes
    here.press("Reveal the test risk")
    assert "looked 2 times" in here.sentence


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
