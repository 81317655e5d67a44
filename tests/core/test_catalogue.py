import numpy as np
import pytest
from sklearn import datasets, metrics

from learnlab.core import catalogue


@pytest.mark.parametrize(
    ("name", "original"),
    [
        ("wine", datasets.load_wine()),
        ("iris", datasets.load_iris()),
        ("cancer", datasets.load_breast_cancer()),
    ],
)
def test_classified_sets_are_scikit_learns(name, original):
    data = catalogue.load(name)
    np.testing.assert_allclose(data.values, original.data)
    assert metrics.adjusted_rand_score(data.codes, original.target) == 1


def test_other_sets_have_their_published_shapes():
    original = datasets.load_diabetes(scaled=False)
    np.testing.assert_allclose(
        catalogue.load("diabetes").values, np.c_[original.data, original.target]
    )
    penguins = catalogue.load("penguins")
    assert np.bincount(penguins.codes).tolist() == [152, 68, 124]
    assert len(penguins.sample(penguins.columns)) == 342
    assert len(catalogue.load("engel")) == 235
    for data in map(catalogue.load, catalogue.REAL):
        assert all([data.story, data.source, data.licence])
        assert {*data.units, *data.pair, data.input, data.target} <= set(data.columns)


@pytest.mark.parametrize("name", catalogue.GENERATORS)
def test_generators_are_seeded(name):
    data = catalogue.generate(name, 50, 0.5, 3)
    assert len(data) == 50
    assert data.fingerprint == catalogue.generate.__wrapped__(name, 50, 0.5, 3).fingerprint
    assert not np.allclose(data.values, catalogue.generate(name, 50, 0.5, 4).values)
    assert not np.allclose(data.values, catalogue.generate(name, 50, 1.5, 3).values)
