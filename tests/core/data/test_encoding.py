"""Text, yes/no and date inputs: their encoding, and K-nn on them."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from learnlab.core.data import Dataset
from learnlab.core.data.encoding import Encoding, encoded_width
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import Squared, ZeroOne
from learnlab.core.neighbors import compact_path
from learnlab.core.neighbors.probe import probe
from learnlab.core.neighbors.search import METRICS
from tests.sample_tables import mixed_table

DATA = mixed_table()
INPUTS = ("age", "smoker", "region", "joined")


def encoded_by_scikit_learn(training, X, standardise):
    blocks = []
    for column in range(X.shape[1]):
        seen, asked = training.X[:, [column]], X[:, [column]]
        if column in training.text:
            encoder = OneHotEncoder(drop="if_binary", handle_unknown="ignore", sparse_output=False)
            seen, asked = encoder.fit_transform(seen), encoder.transform(asked)
        scaler = StandardScaler().fit(seen)
        blocks.append((asked - scaler.mean_) / scaler.var_.sum() ** 0.5 if standardise else asked)
    return np.hstack(blocks)


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@pytest.mark.parametrize("standardise", [True, False])
def test_the_encoding_is_scikit_learns_also_for_unseen_values(standardise):
    sample = DATA.sample(INPUTS)
    for training in (sample.take(slice(60)), sample.take(sample.X[:, 2] != 1)):
        np.testing.assert_allclose(
            Encoding.fit(training, standardise)(sample.X),
            encoded_by_scikit_learn(training, sample.X, standardise),
            atol=1e-9,
        )
    assert encoded_width(sample) == Encoding.fit(sample)(sample.X).shape[1] == 6


def test_nothing_is_learned_from_validation_rows():
    experiment = Experiment(DATA, INPUTS, Squared(), "cost")
    values, levels = DATA.values.copy(), {**DATA.levels, "region": (*DATA.levels["region"], "new")}
    values[experiment.parts[1].rows] = [900, 1, 3, 0, -1e6]
    spoiled = replace(experiment, data=replace(DATA, values=values, levels=levels))
    assert np.array_equal(*(each.predict(experiment.sample.X) for each in (experiment, spoiled)))


def brute_force(experiment, queries):
    learning = experiment.parts[0]
    asked, points = (encoded_by_scikit_learn(learning, X, True) for X in (queries, learning.X))
    distances = cdist(asked, points, experiment.learner.metric.replace("manhattan", "cityblock"))
    order = np.argsort(distances.round(9), axis=1, kind="stable")[:, : len(experiment.values)]
    return (learning.y[order].cumsum(axis=1) / np.arange(1, len(experiment.values) + 1)).T


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(
    "variables", [("region",), ("cost", "region"), ("region", "smoker"), INPUTS]
)
def test_predictions_are_brute_forces(variables, metric, monkeypatch):
    monkeypatch.setattr("learnlab.core.evaluation.model._ENCODED_AT_A_TIME", 400)
    for rows in (120, 8000):  # the larger one takes the search tree
        data = mixed_table(rows=rows)
        experiment = Experiment(data, variables, Squared(), "age", learner=Knn(metric))
        queries = experiment.parts[1].X[:150]
        np.testing.assert_allclose(experiment.predict(queries), brute_force(experiment, queries))


@pytest.mark.parametrize("variables", [("region",), ("joined", "region"), ("smoker", "region")])
def test_a_map_is_the_pointwise_prediction_of_each_band(variables):
    experiment = Experiment(DATA, variables, Squared(), "cost")
    cells, grid = experiment.grid.points(), experiment.grid
    for column in experiment.sample.text:
        cells[:, column] = cells[:, column].round()
        assert np.ptp(np.bincount(cells[:, column].astype(int))) == 0  # bands are whole cells
    expected = brute_force(experiment, cells).reshape(-1, *grid.shape)
    np.testing.assert_allclose(experiment.predict_grid(), expected)


def test_two_text_inputs_take_one_search_for_each_pair_of_values(monkeypatch):
    asked, search = [], compact_path
    monkeypatch.setattr(
        "learnlab.core.learners.knn.compact_path",
        lambda *job: asked.append(len(job[2])) or search(*job),
    )
    experiment = Experiment(mixed_table(rows=5000), ("smoker", "region"), ZeroOne())
    evaluate(experiment)
    experiment.predict_grid()
    assert asked == [6, 6]


def test_the_probe_votes_as_its_band_does_up_to_the_edge():
    experiment = Experiment(DATA, ("age", "smoker"), ZeroOne())
    for place, code in [(-0.5, 0), (0.4, 0), (0.6, 1), (1.5, 1)]:
        found = probe(experiment, (40.3, place))
        assert (found.winner == experiment.predict(np.array([[40.3, code]]))[:, 0]).all()
        assert (found.neighbours.X[0, 1], found.point[1]) == (code, place)


def test_a_text_input_with_too_many_values_is_refused():
    codes = np.arange(10_000.0)
    levels = {"name": tuple(map(str, codes))}
    data = Dataset("t", ("name", "y"), np.column_stack([codes, codes]), levels=levels)
    with pytest.raises(InputError, match=r"10,000 columns.*fewer values"):
        evaluate(Experiment(data, ("name",), Squared(), "y"))
