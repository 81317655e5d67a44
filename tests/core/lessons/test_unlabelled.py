import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.semi_supervised import LabelSpreading

from learnlab.core import catalogue
from learnlab.core.data.grid import Grid
from learnlab.core.lessons import unlabelled

WINE = catalogue.load("wine").sample(["alcohol", "flavanoids"])
GRID, SCALER = Grid.around(WINE.X, 30), StandardScaler().fit(WINE.X)
X, CELLS = SCALER.transform(WINE.X), SCALER.transform(GRID.points())


@pytest.mark.parametrize("k", [2, 3, 6])
def test_k_means_matches_scikit_learn_from_the_same_start(k):
    found = unlabelled.k_means(WINE, k, GRID, np.random.default_rng(k))
    model = KMeans(k, init=SCALER.transform(found.centres[0]), n_init=1, tol=0).fit(X)
    assert (found.members[-1] == model.labels_).all()
    assert (found.regions[-1].ravel() == model.predict(CELLS)).all()
    assert found.inertia[-1] == pytest.approx(model.inertia_ / 178)
    assert (np.diff(found.inertia) <= 1e-12).all()


def test_the_density_matches_scikit_learn():
    density, outliers = unlabelled.density(WINE, GRID)
    model = KernelDensity(bandwidth="scott").fit(X)
    np.testing.assert_allclose(density.ravel(), np.exp(model.score_samples(CELLS)), atol=1e-9)
    assert model.score_samples(X[outliers]).max() < model.score_samples(X[~outliers]).min()


@pytest.mark.parametrize(("seed", "step"), [(0, 2), (1, 0), (2, 7)])
def test_few_labels_match_scikit_learn(seed, step):
    found = unlabelled.few_labels(WINE, GRID, 1, seed)
    known, hidden = np.split(found.order, [found.counts[step]])
    given = WINE.y.copy()
    given[hidden] = -1
    models = (
        KNeighborsClassifier(1).fit(X[known], WINE.y[known]),
        LabelSpreading(gamma=8, alpha=0.8, max_iter=2000, tol=1e-14).fit(X, given),
    )
    guesses = models[0].predict(X[hidden]), models[1].transduction_[hidden]
    np.testing.assert_allclose(
        found.errors[0, step], [np.mean(guess != WINE.y[hidden]) for guess in guesses]
    )
    for model, regions in zip(models, found.regions[step], strict=True):
        assert (regions.ravel() == model.predict(CELLS)).all()
