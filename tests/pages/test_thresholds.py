from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from learnlab.core import catalogue
from learnlab.core.learners import LEARNERS
from learnlab.core.lessons.thresholds import is_useless
from learnlab.core.losses import ZeroOne
from learnlab.ui import course
from tests.pages.test_awkward_data import awkward_tables
from tests.sample_tables import mixed_table
from tests.views import Visit, frame, mark, visit

CALIBRATION = "/thresholds?tab=calibration"


def by_scikit_learn(here, value):
    """The validation set's classes, and the same model refitted by scikit-learn."""
    detection = here.shown.view.compute.args[0]
    training, validation = detection.parts
    estimator = detection.original.learner.scikit_learn(value, ZeroOne(), *training.X.shape)
    return validation, make_pipeline(StandardScaler(), estimator).fit(training.X, training.y)


@pytest.mark.parametrize(
    ("link", "value"),
    [
        ("prevalence=6&threshold=0.1", 1),
        ("learner=knn&threshold=0.4", 25),
        ("data=penguins&detect=Adelie&learner=tree&threshold=0.3", 3),
        ("data=cancer&detect=benign&learner=svm&threshold=-0.6", 0.5),
    ],
)
def test_every_panel_shows_the_same_threshold(link, value):
    here = visit(f"/thresholds?miss=4&{link}")
    validation, model = by_scikit_learn(here, value)
    facts, step, truth = here.facts, here.shown.step, validation.y

    def scores_at(X):
        return model.decision_function(X) if "svm" in link else model.predict_proba(X)[:, 1]

    scores = scores_at(validation.X)
    called = scores >= facts["threshold"]
    matrix = metrics.confusion_matrix(truth, called)
    assert [facts[cell] for cell in ("tn", "fp", "fn", "tp")] == matrix.ravel().tolist()
    assert (here.panels["matrix"].tables[0].values[step] == matrix.T).all()
    assert facts["auc"] == pytest.approx(metrics.roc_auc_score(truth, scores), abs=1e-4)
    recall, precision = metrics.recall_score(truth, called), metrics.precision_score(truth, called)
    rates = called[truth == 0].mean(), recall
    for panel, place in (("roc", rates), ("precision", (recall, precision))):
        dot = here.panels[panel].marks[-1]
        assert (dot.x[step, 0], dot.y[step, 0]) == pytest.approx(place)
    assert f"Recall {recall:.1%}, precision {precision:.1%}." in here.sentence

    bars = [each for each in here.panels["scores"].marks if each.kind == "area"]
    heights = [np.atleast_2d(each.y)[step * (np.ndim(each.y) - 1)].sum() / 2 for each in bars]
    assert heights == pytest.approx([-1, -rates[0], 1, rates[1]])

    tried = scores >= here.sheet.facts["threshold"][:, None]
    costs = (tried & (truth == 0)).mean(axis=1) + 4 * (~tried & (truth == 1)).mean(axis=1)
    assert mark(here.panels["cost"], "least cost").y == pytest.approx(costs.min(), abs=2e-3)

    chart = here.panels["map"]
    cells = replace(here.shown.view.compute.args[0].experiment.grid, cells=chart.raster.shape[0])
    painted = frame(chart.raster, step).ravel()[::7]
    positive = int(mark(chart, facts["positive"]).colour.removeprefix("class"))
    agree = (painted == positive) == (scores_at(cells.points()[::7]) >= facts["threshold"])
    assert agree.mean() > 0.995


def test_a_class_keeps_its_colour_against_the_rest():
    here = visit("/thresholds?data=iris&detect=virginica")
    assert [(each.name, each.colour) for each in here.panels["map"].marks] == [
        ("not virginica", "class8"),
        ("virginica", "class2"),
    ]
    assert (here.facts["positives"], here.facts["negatives"]) == (25, 50)


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_rare_class_keeps_the_roc_curve_and_sinks_precision(seed):
    here = visit(f"/thresholds?prevalence=6&threshold=0.06&seed={seed}")
    facts, drawn = here.facts, len(mark(here.panels["map"], "ill").x)
    assert facts["share"] == pytest.approx(0.06, abs=0.001) and 8 < drawn < 30
    assert abs(facts["auc"] - facts["common_auc"]) < 0.05
    assert facts["precision"] < facts["common_precision"] / 3
    assert "94% accurate, and useless" in here.change({"threshold": None}).sentence


@pytest.mark.parametrize(
    ("matrix", "miss", "useless"),
    [
        ([[940, 60], [0, 0]], 1, True),
        ([[935, 54], [5, 6]], 1, True),
        ([[935, 54], [5, 6]], 49, False),  # the few that it finds are worth a lot
        ([[940, 50], [0, 10]], 1, False),  # clearly more accurate than the baseline
        ([[840, 20], [100, 40]], 1, False),  # it finds most
        ([[500, 500], [0, 0]], 1, False),  # not accurate
    ],
)
def test_what_is_called_accurate_and_useless(matrix, miss, useless):
    assert is_useless(np.array(matrix), miss) == useless


def test_dragging_on_the_histograms_moves_the_threshold():
    here = visit("/thresholds")
    assert here.point("scores", (0.5, 0), (0.272, 0.01), done=False).facts["threshold"] == 0.27
    assert here.point("scores", (1.02, 0)).facts["threshold"] == 1
    assert "precision is undefined" in here.sentence and not here.notes


def test_calibration_has_scikit_learns_losses():
    here = visit(f"{CALIBRATION}&penalty=100")
    validation, model = by_scikit_learn(here, 100)
    given, truth = model.predict_proba(validation.X)[:, 1], validation.y
    judges = metrics.log_loss, metrics.brier_score_loss, metrics.roc_auc_score
    assert [here.facts[name] for name in ("log_loss", "brier", "auc")] == pytest.approx(
        [judge(truth, given) for judge in judges], abs=1e-5
    )
    assert here.facts["baseline_log_loss"] == pytest.approx(np.log(2), abs=0.005)
    assert "Log loss is infinite" in here.change({"learner": "knn", "k": "1"}).sentence
    assert "not probabilities" in visit(f"{CALIBRATION}&learner=svm&data=iris").notes


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_takes_text_dates_and_blanks(learner):
    data = mixed_table(rows=60)
    data.values[:4, 0] = np.nan
    for address in (f"{CALIBRATION}&all=1", "/thresholds?y=region"):
        assert "Left out: 4 rows" in visit(f"{address}&learner={learner}", data=data).notes


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize("name", awkward_tables())
def test_awkward_values_give_a_picture_or_a_message(name):
    for address in ("/thresholds?", f"{CALIBRATION}&"):
        here = Visit(f"{address}prevalence=2", data=awkward_tables()[name])
        assert here.draws_something or name in ("two rows", "a class of one", "twenty classes")


def test_a_class_that_one_part_lacks_is_named():
    iris = catalogue.load("iris")
    lone = replace(iris, codes=(np.arange(150) == 0).astype(int), classes=("usual", "odd"))
    assert "validation set has no example of “odd”" in Visit("/thresholds", data=lone).refusal


def test_a_single_input_needs_no_map():
    table = mixed_table()
    here = visit("/thresholds", data=replace(table, columns=("cost",), values=table.values[:, 4:]))
    assert "map" not in here.panels and here.facts["auc"] == 1


def test_the_task_is_bayes_rule():
    for seed in range(6):
        task = course.pages()["thresholds"].task_for(seed)
        ill = 100 * task.given["ill"]
        tp, fp = ill * task.given["recall"] / 100, (10_000 - ill) * task.given["fpr"] / 100
        answer = 100 * tp / (tp + fp)
        assert task.is_solved_by(round(answer)) and not task.is_solved_by(answer + 1)


@pytest.mark.parametrize("panel", ["aware-matrix", "blind-matrix"])
def test_the_spam_matrices_can_have_the_true_classes_in_the_rows(panel):
    usual, flipped = (
        repr(visit(f"/thresholds?tab=costs&flip={flip}").sheet.panels[panel]) for flip in (0, 1)
    )
    assert usual != flipped


def test_a_scene_holds_with_the_confusion_matrix_flipped():
    page, values = course.locate("/thresholds?scene=recall&flip=1")
    assert (values["from"], page.shortened(values)) == ("recall", {"flip": "1", "scene": "recall"})
