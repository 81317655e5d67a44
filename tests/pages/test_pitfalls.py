from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC

from learnlab.core import catalogue
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners import LEARNERS
from learnlab.core.learners.knn import Knn
from learnlab.core.lessons.pitfalls import (
    Entry,
    Trial,
    clear_difference,
    dimensions,
    leakage,
    units,
)
from learnlab.core.losses import ZeroOne
from learnlab.ui import course
from tests.pages.test_awkward_data import awkward_tables, table
from tests.sample_tables import mixed_table
from tests.views import Visit, frame, mark, visit

TABS = [f"/pitfalls?tab={tab}" for tab in ("choosing", "repeats", "curse", "scaling")]
ONE_NN = Entry(Knn(), 1)


def trial_of(here):
    return here.shown.view.compute.args[0]


def trial_on(data, seed=0, rows=200):
    return Trial(Experiment(data, data.columns, ZeroOne(), seed=seed), rows)


def risk(X, y, fold_of, *steps):
    predicted = cross_val_predict(make_pipeline(*steps), X, y, cv=PredefinedSplit(fold_of))
    return np.mean(predicted != y)


@pytest.mark.parametrize("link", ["kept=100", "data=wine&kept=20"])
def test_choosing_inputs_matches_a_scikit_learn_pipeline(link):
    here = visit(f"/pitfalls?{link}")
    trial, best = trial_of(here), SelectKBest(f_classif, k=here.facts["kept"])
    rows, model = leakage.among_noise(trial), (StandardScaler(), KNeighborsClassifier(1))
    assert rows.X.shape == (50, 5000)
    chosen_before = best.fit_transform(rows.X, rows.y)
    assert here.facts["leaky_risk"] == risk(chosen_before, rows.y, trial.fold_of, *model)
    assert here.facts["honest_risk"] == risk(rows.X, rows.y, trial.fold_of, best, *model)


def test_on_noise_the_leak_gives_about_2_percent_and_the_honest_way_about_50():
    trials = [trial_on(leakage.pure_noise(seed), seed, 50) for seed in range(12)]
    leaks = [leakage.chosen_inputs(trial, ONE_NN, [100]) for trial in trials]
    assert np.mean([each.leaky for each in leaks]) == pytest.approx(0.02, abs=0.02)
    assert np.mean([each.honest for each in leaks]) == pytest.approx(0.5, abs=0.06)
    assert all(each.difference == -1 for each in leaks)
    # The pictures: validation rows land on their class's side only if they helped to choose.
    sides = []
    for trial in trials:
        held = trial.fold_of == 0
        places = np.array(leakage.projections(trial, [100]))[:, 0, held, 0]
        sides.append(((places > 0) == trial.sample.y[held]).mean(axis=1))
    assert np.mean(sides, axis=0) == pytest.approx([1, 0.5], abs=0.12)


def test_repeated_rows_match_scikit_learn_and_the_leaks_are_marked():
    here = visit("/pitfalls?tab=repeats&data=gaussians&copies=150")
    trial, step = trial_of(here), here.shown.step
    copies = leakage.Copies.of(trial, leakage.COPIES)
    original, fold_of = copies.original[:500], copies.fold_of[:500]
    rows, model = trial.sample.take(original), (StandardScaler(), KNeighborsClassifier(1))
    assert here.facts["leaky_risk"] == risk(rows.X, rows.y, fold_of, *model)
    assert here.facts["honest_risk"] == risk(rows.X, rows.y, trial.fold_of[original], *model)
    seen = (
        (pairwise_distances(rows.X, metric="cityblock") == 0) & (fold_of[:, None] != fold_of)
    ).any(1)
    assert here.facts["seen"] == seen.mean()
    rings = mark(here.panels["map"], "also in training")
    assert (rings.x[rings.show[step]] == rows.X[seen & (fold_of == 0), 0]).all()


def test_junk_inputs_match_scikit_learn():
    here = visit("/pitfalls?tab=curse&k=1&junk=50")
    trial = trial_of(here)
    X, y = dimensions.with_junk(trial, 50).X, trial.sample.y
    assert here.facts["knn_risk"] == risk(
        X, y, trial.fold_of, StandardScaler(), KNeighborsClassifier(1)
    )
    apart = np.sort(pairwise_distances(scale(X)))
    assert here.facts["nearest_to_farthest"] == pytest.approx((apart[:, 1] / apart[:, -1]).mean())
    pairs = np.triu(y[:, None] == y, 1)
    relative = pairwise_distances(scale(X))[pairs] / apart[:, 1:].mean()
    counts = np.histogram(relative, dimensions.EDGES)[0]
    drawn = mark(here.panels["distances"], "same class").y[here.shown.step, 1:-1:2]
    np.testing.assert_allclose(drawn / drawn.sum(), counts / counts.sum())


def test_a_new_unit_matches_scikit_learn_on_the_curve_and_on_the_map():
    here = visit("/pitfalls?tab=scaling&learner=svm&factor=10")
    trial, model, raster = trial_of(here), SVC(gamma=0.5), here.panels["map"].raster
    X, y = trial.sample.X * [10, 1], trial.sample.y
    assert here.facts["svm_risk"] == risk(X, y, trial.fold_of, model)
    assert here.facts["standardised_risk"] == risk(X, y, trial.fold_of, StandardScaler(), model)
    cells = replace(trial.experiment.grid, cells=raster.shape[0]).points()[::7] * [10, 1]
    painted = frame(raster, here.shown.step).ravel()[::7]
    assert (painted == model.fit(X, y).predict(cells)).mean() > 0.995
    ring, step = mark(here.panels["map"], "equally far from +"), here.shown.step
    across, up = (each[step] - each[step, :-1].mean() for each in (ring.x, ring.y))
    assert np.ptp(np.hypot(10 * across, up)) < 1e-9


@pytest.mark.parametrize("name", LEARNERS)
def test_the_prose_is_right_about_which_learners_care(name):
    """These values are not rounded, so no example lies exactly on a tree's split."""
    learner, trial = LEARNERS[name](), trial_on(catalogue.generate("moons", 60))
    entry = Entry(learner, 3 if name == "forest" else learner.slider.default)
    found = units.new_units(trial, entry, [0.01, 1], False).predictions
    assert (found[0] != found[1]).any() == (name in ("knn", "svm", "linear", "network"))


def test_a_difference_is_clear_only_beyond_chance():
    reference = np.arange(100) < 20
    mistakes = np.array([np.arange(100) < n for n in (5, 18, 20, 23, 40)])
    assert clear_difference(mistakes, reference[None]).tolist() == [-1, 0, 0, 0, 1]


@pytest.mark.usefixtures("brief_pitfalls")
@pytest.mark.parametrize("address", TABS)
def test_text_blanks_a_rare_class_and_many_rows(address):
    data = mixed_table(rows=3000)
    data.values[:4, 0] = np.nan
    data = replace(data, classes=(*data.classes, "rare"), codes=np.append(data.codes[:-2], [2, 2]))
    here = visit(f"{address}&x=region&y=age", data=data)
    assert "Left out: 4 rows" in here.notes and "of the 2,996 rows" in here.notes
    assert 2 in trial_of(here).sample.y


@pytest.mark.usefixtures("brief_pitfalls")
@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize("name", awkward_tables())
def test_awkward_values_give_a_picture_or_a_message(name):
    for address in TABS:
        here = Visit(address, data=awkward_tables()[name])
        assert here.draws_something or (name == "two rows" and "at least 10" in here.refusal)


def test_what_cannot_be_shown_is_refused_in_words():
    assert "Text has no unit" in Visit(f"{TABS[3]}&x=region&y=smoker", data=mixed_table()).refusal
    wide = table(np.random.default_rng(0).normal(size=(2000, 200)), 20)
    assert (
        "use fewer rows"
        in Visit(f"{TABS[2]}&rows=2000&learner=boosting&rounds=200", data=wide).refusal
    )


@pytest.mark.usefixtures("brief_pitfalls")
def test_a_slow_rival_is_left_out(monkeypatch):
    monkeypatch.setattr("learnlab.core.learners.penalised.fitting_seconds", lambda *_: 100)
    here = visit(TABS[2], data=table(np.random.default_rng(0).normal(size=(40, 3)), 2))
    assert "Lasso is left out" in here.notes and "tree_risk" in here.facts


def test_the_task_asks_for_the_side_of_a_cube():
    assert dimensions.cube_side(0.01, 10) == pytest.approx(0.63, abs=0.005)
    for seed in range(6):
        task = course.pages()["pitfalls"].task_for(seed)
        held = (np.arange(1001) / 1000) ** task.given["inputs"]
        side = np.abs(100 * held - task.given["share"]).argmin() / 10
        assert task.is_solved_by(side) and not task.is_solved_by(side + 1)
