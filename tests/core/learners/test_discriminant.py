"""LDA, QDA and naive Bayes, against scikit-learn and SciPy's Gaussian densities."""

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal

from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.learners import fit_path
from learnlab.core.learners.base import Training
from learnlab.core.learners.discriminant import Discriminant
from learnlab.core.learners.explanation import Column, Terms
from learnlab.core.losses import Squared, ZeroOne
from learnlab.core.splits import Scaling

RNG = np.random.default_rng(0)
Y = np.repeat([0, 1, 2], [30, 12, 18])
X = np.einsum("ni,nij->nj", RNG.normal(size=(60, 3)), RNG.normal(size=(3, 3, 3))[Y]) + Y[:, None]
QUERIES = RNG.normal(1, 1.5, size=(50, 3))
both_shapes = pytest.mark.parametrize("diagonal", [False, True])


def gaussians(inputs, own, diagonal):
    separate = np.array([np.cov(inputs[code == Y].T, bias=True) for code in range(3)])
    mixed = own * separate + (1 - own) * np.average(separate, 0, np.bincount(Y))
    mixed *= np.eye(inputs.shape[1]) if diagonal else 1
    return [multivariate_normal(inputs[c == Y].mean(axis=0), mixed[c]) for c in range(3)]


@pytest.mark.parametrize(("own", "diagonal"), [(0, False), (1, False), (1, True)])
def test_the_ends_are_scikit_learns(own, diagonal):
    ours = fit_path("discriminant", X, Y, ZeroOne(), [own], diagonal=diagonal).scores(QUERIES)[0]
    model = Discriminant(diagonal).scikit_learn(own, ZeroOne(), *X.shape).fit(X, Y)
    np.testing.assert_allclose(ours, model.predict_proba(QUERIES), atol=1e-6)


@both_shapes
def test_every_step_is_bayes_rule_in_any_units(diagonal):
    units = [1e-9, 1, 1e9]
    path = fit_path("discriminant", X * units, Y, ZeroOne(), diagonal=diagonal)
    assert not any(path.warnings)
    for own, ours in zip(path.values, path.scores(QUERIES * units), strict=True):
        logs = np.transpose([each.logpdf(QUERIES) for each in gaussians(X, own, diagonal)])
        np.testing.assert_allclose(ours, softmax(logs + np.log(np.bincount(Y)), axis=1), atol=1e-9)


@pytest.mark.parametrize(("extra", "diagonal"), [(0, False), (0, True), (1, False)])
def test_a_constant_or_repeated_input_changes_nothing(extra, diagonal):
    wider = np.column_stack([X, 0.1 + extra * X[:, 0]])
    plain, path = (fit_path("discriminant", x, Y, ZeroOne(), diagonal=diagonal) for x in (X, wider))
    np.testing.assert_allclose(path.scores(wider), plain.scores(X), atol=1e-9)
    assert not any(path.warnings)


@both_shapes
def test_only_a_covariance_with_no_inverse_is_warned_of(diagonal):
    path = fit_path("discriminant", X[:43], Y[:43], ZeroOne(), [0, 0.95, 1], diagonal=diagonal)
    assert [bool(warning) for warning in path.warnings] == [False, False, True]


@both_shapes
def test_an_input_that_gives_the_class_away_is_used(diagonal):
    inputs = np.column_stack([X, Y])
    path = fit_path("discriminant", inputs, Y, ZeroOne(), [0, 1], diagonal=diagonal)
    assert (path.predict(inputs) == Y).all()
    assert all(path.warnings)


@both_shapes
@pytest.mark.parametrize("stretch", [1, 0])
def test_a_map_equals_the_predictions(diagonal, stretch):
    path = Discriminant(diagonal).fit(Training(X[:, :2] * [stretch, 1], Y, ZeroOne()), [0, 0.4, 1])
    grid, scaling = Grid(((-3, 9), (0, 4)), 60), Scaling(np.array([3, 2]), np.array([2, 0.5]))
    expected = path.predict(scaling(grid.points()))
    np.testing.assert_array_equal(path.map(grid, scaling).reshape(3, -1), expected)


@both_shapes
def test_the_probe_shows_the_densities_and_their_ellipses(diagonal):
    inputs, query = X[:, :2], np.array([0.5, 1])
    terms = Terms([Column("a"), Column("b")], Scaling.fit(inputs), "xyz")
    path = Discriminant(diagonal).fit(Training(inputs, Y, ZeroOne()), [0, 0.3])
    reason, truth = path.explain(query, terms)[1], gaussians(inputs, 0.3, diagonal)
    highest = max(each.pdf(query) for each in truth)
    for code, (row, ring, each) in enumerate(zip(reason.rows, reason.outlines, truth, strict=True)):
        squared = 2 * (each.logpdf(each.mean) - each.logpdf([query, *ring.points]))
        np.testing.assert_allclose(squared[1:], 4)
        expected = np.mean(code == Y), np.sqrt(squared[0]), each.pdf(query) / highest
        np.testing.assert_allclose([*map(float, row[1:])], expected, 5e-3)
        assert ring.code == code


def test_senseless_settings_are_refused():
    for loss, own, settings, cause in [
        (ZeroOne(), 1.5, {}, "between 0 and 1"),
        (ZeroOne(), 1, {"diagonal": "no"}, "True or False"),
        (Squared(), 1, {}, "only classes"),
    ]:
        with pytest.raises(InputError, match=cause):
            fit_path("discriminant", X, Y, loss, [own], **settings)
