import numpy as np
import pytest
from scipy import stats

from learnlab.core import pac
from learnlab.core.errors import InputError
from learnlab.core.pac import boxes


def test_sample_sizes():
    assert pac.sample_size(1000, 0.1, 0.05) == 100
    assert pac.sample_size(1000, 0.1, 0.05, realizable=False) == 2120
    assert pac.sample_size(2**5000, 0.5, 0.5) == 6933
    assert pac.rectangle_sample_size(0.1, 0.05) == 176
    for arguments in [(0, 0.1, 0.1), (5, 0, 0.1), (5, 0.1, 1), (5, float("nan"), 0.1)]:
        with pytest.raises(InputError):
            pac.sample_size(*arguments)


def test_the_rare_point_is_missed_as_the_formula_says():
    found = pac.rare_point(0.05, np.random.default_rng(0))
    np.testing.assert_allclose(found.formula, stats.binom.pmf(0, found.sizes, 0.05))
    np.testing.assert_allclose(found.missed.mean(axis=1), found.formula, atol=0.035)


@pytest.mark.parametrize("n_seen", range(1, 8))
def test_no_free_lunch(n_seen):
    found = pac.no_free_lunch(n_seen)
    assert len(np.unique(found.targets, axis=0)) == 256
    assert found.seen.sum() == n_seen
    assert (found.errors.mean(axis=1) == (8 - n_seen) / 2).all()
    assert (found.errors == 0).any(axis=1).all()


@pytest.mark.parametrize(
    ("cells", "trouble"),
    [(3, "none"), (6, "none"), (10, "none"), (None, "none"), (4, "noise"), (6, "outside")],
)
@pytest.mark.parametrize(("epsilon", "delta"), [(0.05, 0.01), (0.3, 0.2)])
def test_failures_stay_within_delta_at_the_bound(cells, trouble, epsilon, delta):
    found = boxes.trials(cells, trouble, epsilon, delta, 0)
    assert (found.failures[found.sizes >= found.bound] <= delta).all()
    assert found.enough(delta) <= found.bound
    assert (found.oracle == 0) == (trouble == "none")


@pytest.mark.parametrize("trouble", ["none", "noise", "outside"])
def test_the_shown_run_is_erm_and_risks_are_areas(trouble):
    found = boxes.trials(4, trouble, 0.2, 0.2, 1)
    X, y = found.world.draw((200_000,), np.random.default_rng(2))
    for i in (3, 12, 20):
        n, pick = found.sizes[i], found.picks[i]
        errors = (boxes.contains(boxes.grid_boxes(4)[:, None], found.X[:n]) != found.y[:n]).sum(
            axis=1
        )
        assert (boxes.contains(pick, found.X[:n]) != found.y[:n]).sum() == errors.min()
        assert found.survivors[i] == (errors == 0).sum()
        assert found.risks[i, 0] == pytest.approx((boxes.contains(pick, X) != y).mean(), abs=0.005)
        noise = found.world.noise
        wrong_area = boxes.area(found.world.disagreement(pick).reshape(-1, 4)).sum()
        assert noise + (1 - 2 * noise) * wrong_area == pytest.approx(found.risks[i, 0])


def test_drawing_counts_is_like_drawing_points():
    found, rng, candidates = (
        boxes.trials(4, "noise", 0.3, 0.2, 0),
        np.random.default_rng(3),
        boxes.grid_boxes(4),
    )
    risks = []
    for _ in range(600):
        (X, y), shuffled = found.world.draw((found.sizes[25],), rng), rng.permutation(candidates)
        risks.append(
            found.world.risk(
                shuffled[(boxes.contains(shuffled[:, None], X) != y).sum(axis=1).argmin()]
            )
        )
    assert found.risks[25].mean() == pytest.approx(np.mean(risks), abs=0.015)


def test_with_noise_the_tightest_rectangle_gets_worse_and_has_no_bound():
    found = boxes.trials(None, "noise", 0.1, 0.05, 0)
    assert found.bound is None
    assert found.risks[-1].mean() > found.risks[8].mean() + 0.1


def test_measured_sample_sizes_match_the_closed_form_for_intervals():
    epsilons = np.array([0.1, 0.02])
    measured = boxes.measured_sample_sizes(epsilons, 0.1, np.random.default_rng(0), runs=3000)
    # The two uncovered ends of an interval together are distributed as two of N + 1 spacings.
    exact = [next(n for n in range(2, 999) if stats.beta.sf(e, 2, n - 1) <= 0.1) for e in epsilons]
    np.testing.assert_allclose(measured[0], exact, rtol=0.06)
    assert (np.diff(measured, axis=0) > 0).all()


def test_every_run_breaks_its_own_ties():
    """On one example most boxes tie. With a shared tie-break, the seed would choose the learner."""
    shares = [boxes.trials(6, "none", 0.2, 0.2, seed).failures[:8] for seed in range(6)]
    assert np.ptp(shares, axis=0).max() < 5 * np.sqrt(0.25 / pac.RUNS)
