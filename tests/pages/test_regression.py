import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import Squared
from learnlab.core.neighbors.search import METRICS
from learnlab.ui.settings.choose_experiment import REGRESSION_LOSSES
from tests.views import Visit, frame, visit

WINE = catalogue.load("wine")


def first_rows_train(address, values, codes, classes, n_learning, monkeypatch):
    """A lab that learns from the first rows."""

    def parts(experiment):
        return [
            experiment.sample.take(rows) for rows in (slice(n_learning), slice(n_learning, None))
        ]

    monkeypatch.setattr(Experiment, "parts", property(parts))
    data = Dataset("tiny", ("a", "b"), np.array(values, float), "class", classes, np.array(codes))
    return Visit(address, data=data)


def test_a_residual_is_truth_minus_prediction(monkeypatch):
    here = first_rows_train(
        "/regression?target=b", [[0, 1], [5, 3]], [0, 0], ("a",), 1, monkeypatch
    )
    points = here.panels["residuals"].marks[0]
    assert (points.x.tolist(), points.y.tolist()) == ([[1]], [[2]])


def test_ape_refuses_zero_targets():
    data = Dataset("tiny", ("a", "b"), np.array([[0.0, 1], [1, 2], [2, 0]]))
    assert "zero in 1 of 3 rows" in Visit("/regression?target=b&loss=ape", data=data).refusal


def test_the_loss_changes_the_regression_fit():
    def height(loss):
        fit = visit(f"/regression?loss={loss}").panels["fit"].marks[-1]
        return fit.y[24].mean()

    heights = {loss: height(loss) for loss in REGRESSION_LOSSES}
    assert heights["ape"] < heights["absolute"] < heights["quantile"]
    assert heights["squared"] < heights["expectile"] < heights["quantile"]


@pytest.mark.parametrize("metric", METRICS)
def test_a_surface_shows_the_fit(metric):
    here = visit(f"/regression?target=proline&input2=hue&metric={metric}")
    experiment = Experiment(
        WINE, ("flavanoids", "hue"), Squared(), "proline", learner=Knn(metric=metric)
    )
    shown = frame(here.panels["fit"].raster, 4)
    assert np.corrcoef(shown.ravel(), experiment.predict_grid()[4].ravel())[0, 1] > 0.998


def test_pin_keeps_the_predictions_and_not_the_diagonal():
    chart = visit("/regression?target=proline&input=hue").panels["agreement"]
    assert {each.name: each.pin for each in chart.marks} == {"perfect": False, "validation": True}


def test_an_infinite_ape_risk_gets_words_and_no_number():
    said = visit("/regression?data=sine&loss=ape").sentence
    assert "true APE risk is infinite" in said
    assert "Bayes" not in said
