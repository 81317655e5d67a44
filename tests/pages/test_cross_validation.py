"""The lesson's numbers against scikit-learn, and its words against its numbers."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from learnlab.core import catalogue
from learnlab.core.learners import LEARNERS
from learnlab.core.lessons import cross_validation, learning_curves
from learnlab.core.lessons.cross_validation import Folded
from learnlab.core.lessons.learning_curves import Curves, Growing
from learnlab.core.losses import Squared, ZeroOne
from learnlab.ui import course
from tests.pages.test_awkward_data import CLASSES, NUMBERS, awkward_tables, table
from tests.views import Visit, mark, visit

WINE, SINE = catalogue.load("wine"), catalogue.generate("sine", 100)
ON_WINE, ON_SINE = Folded(WINE, WINE.pair, ZeroOne()), Folded(SINE, ("x",), Squared(), "y")
PAGE = "/cross-validation"


def sine_risks(fold_of, k):
    X, y, folds = ON_SINE.sample.X, ON_SINE.sample.y, PredefinedSplit(fold_of)
    return -cross_val_score(
        KNeighborsRegressor(k), X, y, cv=folds, scoring="neg_mean_squared_error"
    )


def test_curves_mean_and_standard_error_match_scikit_learn():
    here = visit(f"{PAGE}?data=sine&size=100")
    chart, facts = here.panels["risk"], here.facts
    for k in (1, facts["best_value"], 80):
        theirs = sine_risks(ON_SINE.dealt(), k)
        assert mark(chart, "this fold").y[:, k - 1] == pytest.approx(theirs)
        assert mark(chart, "mean").y[:, k - 1] == pytest.approx(theirs.cumsum() / [1, 2, 3, 4, 5])
    best = sine_risks(ON_SINE.dealt(), facts["best_value"])
    assert (facts["best_risk"], facts["standard_error"]) == pytest.approx(
        (best.mean(), stats.sem(best))
    )
    mean = mark(chart, "mean").y[-1]
    assert facts["best_value"] == 1 + mean.argmin()
    assert facts["simplest_value"] == 1 + np.flatnonzero(mean <= best.mean() + stats.sem(best))[-1]


@pytest.mark.parametrize(("name", "simplest"), [("knn", 3), ("tree", 1), ("forest", 1)])
def test_the_rule_moves_towards_the_rigid_end(name, simplest):
    experiment = replace(ON_SINE, learner=LEARNERS[name]())
    mean = np.full(len(experiment.stops), 9.0)
    mean[:5] = 3.1, 2.9, 2, 2.9, 3.1
    found = cross_validation.summarise(experiment, np.array([mean - 1, mean + 1]))
    assert (found.best, found.limit, found.simplest) == (2, 3, simplest)


def test_the_map_holds_out_each_wine_once_and_rings_its_own_model_s_mistakes():
    here = visit(f"{PAGE}?seed=1&learner=linear")
    chart, sample, fold_of = here.panels["map"], ON_WINE.sample, replace(ON_WINE, seed=1).dealt()
    for code, hollow in enumerate(m for m in chart.marks if m.hollow and len(m.x)):
        assert (hollow.show == (fold_of[sample.y == code] == np.arange(5)[:, None])).all()
    estimator = LEARNERS["linear"]().scikit_learn(here.facts["best_value"], ZeroOne(), 142, 2)
    model = make_pipeline(StandardScaler(), estimator)
    wrong = cross_val_predict(model, sample.X, sample.y, cv=PredefinedSplit(fold_of)) != sample.y
    assert (mark(chart, "mistake").show.sum(axis=0) == wrong).all()


def test_one_split_is_the_first_fold_of_each_shuffle():
    here = visit(f"{PAGE}?tab=choice&data=sine&size=100")
    for shuffle in (0, 29):
        theirs = sine_risks(ON_SINE.dealt(shuffle), 7)
        ours = [
            mark(here.panels[name], "this shuffle").y[shuffle, 6] for name in ("single", "folded")
        ]
        assert ours == pytest.approx([theirs[0], theirs.mean()])
    for dots, fact in zip(here.panels["choices"].marks[1:], ("single", "folded"), strict=True):
        low, high = map(int, re.findall(r"\d+", here.facts[f"{fact}_range"]))
        assert (low, high) == tuple(np.sort(dots.x)[[3, -4]])


def test_a_learning_curve_ends_at_cross_validation_and_starts_where_k_fits():
    experiment = Growing(WINE, WINE.pair, ZeroOne())
    found, sample = learning_curves.curves(experiment, 5), experiment.sample
    model, fold_of = make_pipeline(StandardScaler(), KNeighborsClassifier(1)), experiment.dealt()
    theirs = 1 - cross_val_score(model, sample.X, sample.y, cv=PredefinedSplit(fold_of))
    assert found.validation[:3, -1, 0] == pytest.approx(theirs[:3])  # these train on 142 rows
    too_few = experiment.sizes[:, None] < np.array(experiment.stops)
    assert (np.isnan(found.validation[0]) == too_few).all()
    assert not found.training[:, :, 0].any()


@pytest.mark.parametrize(
    ("training", "validation", "answer"),
    [
        (1, (4, 3, 2), "more data"),
        (1, (2.02, 2.01, 2), "wide gap"),
        (1, (4, 1.9, 2), "wide gap"),
        (1.9, (2.02, 2.01, 2), "curves have met"),
        (1.9, (4, 3, 2), "curves have met"),
    ],
)
def test_answers(training, validation, answer):
    experiment = Growing(SINE, ("x",), Squared(), "y", learner=LEARNERS["tree"]())
    risks = np.tile(np.array(validation, dtype=float)[:, None], (5, 1, 1))
    assert learning_curves.answers(experiment, Curves(0 * risks + training, risks, ("",))) == [
        answer
    ]


def test_labels_without_a_pattern_are_not_said_to_beat_the_baseline():
    noise = table(np.random.default_rng(0).normal(size=(60, 2)))
    assert visit(f"{PAGE}?learner=linear", data=noise).sentence.startswith("No clear gain")


@pytest.mark.parametrize("tab", ["folds", "choice", "curves"])
def test_awkward_tables_give_a_picture_or_a_message(tab, monkeypatch):
    monkeypatch.setattr(cross_validation, "SHUFFLES", (2, 2))
    monkeypatch.setattr(learning_curves, "RUNS", (1, 1))
    for name, data in awkward_tables().items():
        for task in ("", "&task=number&target=y&learner=tree"):
            here = Visit(f"{PAGE}?tab={tab}{task}", data=data)
            assert here.draws_something or (name, tab) == ("two rows", "curves"), (
                name,
                here.refusal,
            )
    for data in (CLASSES, NUMBERS):
        visit(f"{PAGE}?tab={tab}&x=smoker&input=smoker", data=data)
        visit(f"{PAGE}?tab={tab}&all=1", data=data)


def test_a_class_of_one_is_pointed_out():
    assert "only one example of B" in visit(PAGE, data=awkward_tables()["a class of one"]).notes


def test_leave_one_out_on_many_rows_needs_the_closed_form():
    address = f"{PAGE}?data=sine&size=10000&folds=10000"
    here = visit(f"{address}&learner=polynomial")
    assert here.facts["best_risk"] == pytest.approx(0.09, rel=0.05)
    assert mark(here.panels["map"], "validation").show.sum(axis=1).tolist() == [1] * len(
        here.sheet.sentences
    )
    assert "use fewer folds" in Visit(f"{address}&learner=forest").refusal


def test_the_task_is_the_one_standard_error_rule():
    answers = set()
    for seed in range(12):
        task = course.pages()["cross-validation"].task_for(seed)
        means = {int(k): float(m) for k, m in re.findall(r"(\d+): ([\d.]+)%", task.given["means"])}
        answers.add(
            answer := max(k for k in means if means[k] <= min(means.values()) + task.given["error"])
        )
        assert [k for k in means if task.is_solved_by(k)] == [answer]
    assert len(answers) > 1
