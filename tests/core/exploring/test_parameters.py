"""A parameter's values as a slider."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from learnlab.core.exploring.parameters import as_slider, flexibility, listed


@pytest.mark.parametrize(
    ("estimator", "name", "values", "end", "is_time"),
    [
        (SVC(), "gamma", [1, 10], "last", False),
        (SVC(), "C", [10, 1], "first", False),
        (SVC(), "C", [1, 10, 5], None, False),
        (SVC(), "kernel", ["linear", "rbf"], None, False),
        (make_pipeline(Ridge()), "ridge__alpha", [1, 10], "first", False),
        (KNeighborsClassifier(), "n_neighbors", [1, 5], "first", False),
        (RandomForestRegressor(), "max_depth", [1, 5, None], "last", False),
        (RandomForestRegressor(), "n_estimators", [1, 5], None, False),
        (GradientBoostingRegressor(), "n_estimators", [1, 5], "last", True),
        (GradientBoostingRegressor(), "alpha", [0.1, 0.9], None, False),
        (MLPClassifier(), "hidden_layer_sizes", [(2,), (8, 8)], "last", False),
    ],
)
def test_the_flexible_end(estimator, name, values, end, is_time):
    assert flexibility(estimator, name, values) == (end, is_time)


@pytest.mark.parametrize(
    ("values", "places", "labels", "log"),
    [
        (range(1, 13), range(1, 13), map(str, range(1, 13)), False),
        (np.logspace(-1, 3, 3) / 3, None, ["0.0333", "3.33", "333"], True),
        ([1.0001, 1.0002], None, ["1.0001", "1.0002"], False),
        ([0, 0.1, 1000.0], None, ["0", "0.1", "1000"], False),
        ([2, None], [0, 1], ["2", "None"], False),
        ([5, 1, 3], [0, 1, 2], "513", False),
        ([False, True], [0, 1], ["False", "True"], False),
    ],
)
def test_places_and_labels(values, places, labels, log):
    slider = as_slider("p", listed(values), None, False)
    assert list(slider.labels) == list(places or values)
    assert (list(slider.labels.values()), slider.log) == (list(labels), log)
