from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import linprog

from learnlab.core import pac
from learnlab.core.errors import InputError
from learnlab.core.pac import boxes
from learnlab.core.shattering import VC_DIMENSIONS, count_labelings, half_planes, labelings
from learnlab.core.shattering import growth as capacity
from learnlab.core.shattering.gallery import arrangement, gallery
from tests import oracles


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


def test_known_counts():
    general = np.random.default_rng(0).normal(size=(8, 2))
    assert [count_labelings(general[:n], "halfplanes") for n in range(1, 9)] == [
        2,
        4,
        8,
        14,
        22,
        32,
        44,
        58,
    ]
    assert count_labelings([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]], "halfplanes") == 6
    assert count_labelings(list(range(7)), "intervals") == 29
    assert count_labelings([[0, 1], [1, 0], [0, -1], [-1, 0]], "rectangles") == 16
    assert count_labelings([[0, 0], [1, 0], [0, 1], [1, 1]], "rectangles") == 10
    assert count_labelings([[0, 0]], "origin_halfplanes") == 1
    assert count_labelings([[1, 0], [-1, 0]], "origin_halfplanes") == 3
    assert count_labelings([[1, 1], [1, 1]], "halfplanes") == 2


def by_definition(X, positive, family):
    if family == "halfplanes":
        return oracles.separable(X, positive)
    if family == "origin_halfplanes":  # w·x ≥ 0 or ≤ -1, with some coordinate of w away from 0
        signed, limits = np.where(positive, -1, 1)[:, None] * X, np.where(positive, 0, -1)
        away = [[(1, None), (None, None)], [(None, -1), (None, None)]]
        return any(
            linprog([0, 0], signed, limits, bounds=b[::turn]).success
            for b in away
            for turn in (1, -1)
        )
    used = X[:, :1] if family == "intervals" else X
    sides = [list(product(np.append(column, 99), repeat=2)) for column in used.T]
    return any(
        (((used >= low) & (used <= high)).all(axis=1) == positive).all()
        for low, high in (np.transpose(box) for box in product(*sides))
    )


def in_polygon(corners, point):
    """By linear programming: is the point a mixture of the corners?"""
    if not len(corners):
        return False
    return linprog(
        np.zeros(len(corners)), A_eq=np.vstack([corners.T, np.ones(len(corners))]), b_eq=[*point, 1]
    ).success


@pytest.mark.parametrize("family", VC_DIMENSIONS)
@pytest.mark.parametrize("seed", range(6))
def test_every_answer_and_classifier_on_degenerate_points(family, seed):
    whole = np.random.default_rng(seed).integers(-1 - seed // 3, 2 + seed // 3, size=(4, 2))
    X = np.round(whole * [0.3, 0.3 * (family != "intervals")], 1)
    found, counted = gallery(X, family), labelings(X[:, 0] if family == "intervals" else X, family)
    for labeling, positive in enumerate(found.positive):
        assert (
            found.possible[labeling]
            == (labeling in counted)
            == by_definition(whole, positive, family)
        )
        if found.possible[labeling]:
            assert [in_polygon(found.regions[labeling], point) for point in X] == positive.tolist()
        elif family == "origin_halfplanes":
            assert in_polygon(found.evidence[labeling][0], [0, 0])
        elif family != "halfplanes":
            assert in_polygon(found.evidence[labeling][0], X[found.trapped[labeling]][0])


@pytest.mark.parametrize("through_origin", [False, True])
def test_every_half_plane_on_ten_points_gives_its_labeling(through_origin):
    X = np.random.default_rng(1).uniform(-1, 1, (10, 2)).round(2)
    found = half_planes(X, through_origin)
    assert len(found) == capacity.cover_count(10, 3 - through_origin)
    for labeling, plane in found.items():
        offset, *normal = plane.weights()
        assert (offset + X @ normal >= 0) @ 2 ** np.arange(10) == labeling


@pytest.mark.parametrize(("family", "d"), VC_DIMENSIONS.items())
def test_some_d_points_are_shattered_and_counts_obey_sauer(family, d):
    assert gallery(arrangement("circle", d), family).possible.all()
    for shape in ("circle", "nested", "line", "grid"):
        assert [len(arrangement(shape, n)) for n in range(1, 11)] == list(range(1, 11))
        assert not gallery(arrangement(shape, d + 1), family).possible.all()
    for n, count in enumerate(capacity.growth(family, 12), start=1):
        assert count <= capacity.sauer_bound(n, d)


def rectangle_labelings(heights):
    """For each column of distinct heights, from left to right. A labeling is one bounding box:
    a leftmost and a rightmost point, and between them at most one higher and one lower point."""
    counts = np.full(heights.shape[1], 1 + len(heights))
    for left, right in combinations(range(len(heights)), 2):
        ends, between = heights[[left, right]], heights[left + 1 : right]
        higher, lower = (between > ends.max(axis=0)).sum(0), (between < ends.min(axis=0)).sum(0)
        counts += (1 + higher) * (1 + lower)
    return counts


def test_no_arrangement_gives_rectangles_more_labelings_than_the_growth_function():
    # Only the order of the coordinates matters, and parting equal ones loses no labeling.
    for n, most in enumerate(capacity.growth("rectangles", capacity.RECTANGLES_SEARCHED), start=1):
        orders = np.array(list(permutations(range(n))), dtype=np.int8)
        counts = rectangle_labelings(orders.T.copy())
        assert counts.max() == most
        for row in np.random.default_rng(n).integers(len(orders), size=5):
            assert counts[row] == count_labelings(list(enumerate(orders[row])), "rectangles")


@pytest.mark.parametrize(
    ("family", "formula"),
    [
        ("intervals", lambda n: n * (n + 1) // 2 + 1),
        ("halfplanes", lambda n: n * n - n + 2),
        ("origin_halfplanes", lambda n: 2 * n),
    ],
)
def test_growth_functions_follow_their_formulas(family, formula):
    assert capacity.growth(family, 18) == [formula(n) for n in range(1, 19)]


def test_every_run_breaks_its_own_ties():
    """On one example most boxes tie. With a shared tie-break, the seed would choose the learner."""
    shares = [boxes.trials(6, "none", 0.2, 0.2, seed).failures[:8] for seed in range(6)]
    assert np.ptp(shares, axis=0).max() < 5 * np.sqrt(0.25 / pac.RUNS)


@pytest.mark.parametrize("parameters", [2, 5, 8])
def test_simulated_separability_follows_cover(parameters):
    cover = [capacity.cover_count(n, parameters) / 2**n for n in range(1, 19)]
    np.testing.assert_allclose(cover, stats.binom.cdf(parameters - 1, np.arange(18), 0.5))
    assert cover[2 * parameters - 1] == 0.5
    np.testing.assert_allclose(
        capacity.separable_share(parameters, 18, 1500, np.random.default_rng(0)), cover, atol=0.04
    )


def test_bad_points_name_their_cause():
    for points, family, cause in [
        ([1, 2], "halfplanes", "2 coordinate"),
        ([1], "discs", "Unknown"),
        (np.ones((61, 2)), "rectangles", "limited"),
    ]:
        with pytest.raises(InputError, match=cause):
            count_labelings(points, family)
