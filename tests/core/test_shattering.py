from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import linprog

from learnlab.core.errors import InputError
from learnlab.core.shattering import VC_DIMENSIONS, count_labelings, growth, labelings
from learnlab.core.shattering.gallery import arrangement, gallery
from learnlab.core.shattering.halfplanes import half_planes
from tests import oracles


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
    assert len(found) == growth.cover_count(10, 3 - through_origin)
    for labeling, plane in found.items():
        offset, *normal = plane.weights()
        assert (offset + X @ normal >= 0) @ 2 ** np.arange(10) == labeling


@pytest.mark.parametrize(("family", "d"), VC_DIMENSIONS.items())
def test_some_d_points_are_shattered_and_counts_obey_sauer(family, d):
    assert gallery(arrangement("circle", d), family).possible.all()
    for shape in ("circle", "nested", "line", "grid"):
        assert [len(arrangement(shape, n)) for n in range(1, 11)] == list(range(1, 11))
        assert not gallery(arrangement(shape, d + 1), family).possible.all()
    for n, count in enumerate(growth.growth(family, 12), start=1):
        assert count <= growth.sauer_bound(n, d)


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
    for n, most in enumerate(growth.growth("rectangles", growth.RECTANGLES_SEARCHED), start=1):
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
    assert growth.growth(family, 18) == [formula(n) for n in range(1, 19)]


@pytest.mark.parametrize("parameters", [2, 5, 8])
def test_simulated_separability_follows_cover(parameters):
    cover = [growth.cover_count(n, parameters) / 2**n for n in range(1, 19)]
    np.testing.assert_allclose(cover, stats.binom.cdf(parameters - 1, np.arange(18), 0.5))
    assert cover[2 * parameters - 1] == 0.5
    np.testing.assert_allclose(
        growth.separable_share(parameters, 18, 1500, np.random.default_rng(0)), cover, atol=0.04
    )


def test_bad_points_name_their_cause():
    for points, family, cause in [
        ([1, 2], "halfplanes", "2 coordinate"),
        ([1], "discs", "Unknown"),
        (np.ones((61, 2)), "rectangles", "limited"),
    ]:
        with pytest.raises(InputError, match=cause):
            count_labelings(points, family)
