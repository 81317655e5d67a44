import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from learnlab.core.splits import Scaling, split


def test_splits_are_shuffled_partitions_in_the_right_shares():
    rng = np.random.default_rng(0)
    for _ in range(200):
        classes = np.sort(rng.integers(4, size=rng.integers(60, 90)))
        share = rng.uniform(0.2, 0.9)
        for strata in (None, classes):
            learning, rest = split(len(classes), share, rng, strata)
            assert sorted([*learning, *rest]) == list(range(len(classes)))
            assert abs(len(learning) - share * len(classes)) <= 0.5
            assert (np.diff(classes[learning]) < 0).any()
        assert np.abs(np.bincount(classes[learning]) - share * np.bincount(classes)).max() < 1.5


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_lone_row_is_learned(share):
    for seed in range(20):
        learning, rest = split(
            7, share, np.random.default_rng(seed), np.array([0, 0, 0, 1, 1, 1, 2])
        )
        assert 6 in learning
        assert len(rest)


def test_a_constant_column_is_only_centred():
    X = np.column_stack([np.full(7, 0.1), np.arange(7.0)])
    np.testing.assert_allclose(Scaling.fit(X)(X), StandardScaler().fit_transform(X), atol=1e-15)
