import numpy as np
import pytest

from learnlab.ui.sheet.marks import from_zero


def test_an_axis_from_zero_holds_its_values_with_little_room_to_spare():
    for highest in 10 ** np.random.default_rng(0).uniform(-9, 9, 500):
        low, top = from_zero([0, highest])
        assert low < 0
        assert 1.029 * highest < top < 1.36 * highest


def test_an_axis_for_a_risk_of_100_percent_does_not_reach_110():
    assert from_zero([0.2, 1.0])[1] == pytest.approx(1.03)
