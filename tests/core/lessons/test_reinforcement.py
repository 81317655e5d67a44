import numpy as np
import pytest
from scipy.optimize import linprog

from learnlab.core.lessons.reinforcement import ACTIVE, DISCOUNT, REWARDS, STATES, Ice


@pytest.mark.parametrize("slip", [0, 0.2, 0.6])
def test_q_learning_approaches_the_linear_programs_values(slip):
    ice, n = Ice(slip), len(STATES)
    np.testing.assert_allclose(ice.transitions[ACTIVE].sum(axis=2), 1)
    bellman = (DISCOUNT * ice.transitions - np.eye(n)[:, None]).reshape(-1, n)
    best = linprog(np.ones(n), bellman, -(ice.transitions @ REWARDS).ravel(), bounds=(None, None)).x
    np.testing.assert_allclose(ice.optimal_q().max(axis=1), best, atol=1e-8)
    np.testing.assert_allclose(ice.value_of(ice.optimal_q().argmax(axis=1)), best, atol=1e-8)
    early, late = np.abs(
        ice.q_learning([10, 5000], np.random.default_rng(0)).max(axis=2) - best
    ).mean(axis=1)
    assert late < 0.04 < early
