from collections import Counter

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit
from sklearn.calibration import calibration_curve

from learnlab.core.lessons.calibration import Reliability


def forecast(seed, n, boldness=1.0, shift=0.0):
    rng = np.random.default_rng(seed)
    odds = rng.normal(0, 1.5, n)
    return expit(boldness * odds + shift), rng.random(n) < expit(odds)


def test_the_groups_and_their_intervals():
    given, truth = forecast(0, 30, 0.5)
    groups = Reliability.of(given, truth)
    used = groups.sizes > 0
    assert not used.all()
    expected = calibration_curve(truth, given, n_bins=10)
    np.testing.assert_allclose([groups.observed[used], groups.predicted[used]], expected)
    counts = zip(groups.positives[used], groups.sizes[used], strict=True)
    intervals = [stats.binomtest(k, n).proportion_ci() for k, n in counts]
    np.testing.assert_allclose(np.transpose(groups.interval())[used], intervals, atol=1e-9)


@pytest.mark.parametrize(
    ("n", "boldness", "shift", "word"),
    [
        (3000, 1, 0, "calibrated"),
        (30, 1, 0, "unclear"),
        (30_000, 1.32, 0, "slightly off"),
        (3000, 3, 0, "overconfident"),
        (3000, 0.3, 0, "underconfident"),
        (3000, 1, 1.0, "not calibrated"),
    ],
)
def test_the_verdict_names_the_fault_that_was_put_in(n, boldness, shift, word):
    groups = [Reliability.of(*forecast(seed, n, boldness, shift)) for seed in range(40)]
    assert Counter(each.verdict()[0] for each in groups)[word] >= 36
    if word.endswith("confident"):  # the group that the sentence quotes must show the fault
        for each in groups:
            group = each.verdict()[1]
            predicted, observed = each.predicted[group], each.observed[group]
            assert ((observed - predicted) * (0.5 - predicted) > 0) == (boldness > 1)
