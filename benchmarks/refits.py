"""Cross-validation against scikit-learn."""

from functools import partial

from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from threadpoolctl import threadpool_limits

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.evaluation import cross_validate
from learnlab.core.losses import Squared, ZeroOne

from .report import compare, heading, timed

_FOLDS, _LARGEST_K = 5, 100


def _every_k(title: str, data: Dataset, variables: tuple[str, ...]) -> None:
    """Both sides get the same folds, and inputs that are already scaled."""
    sample = data.sample(variables)
    X, y, folds = StandardScaler().fit_transform(sample.X), sample.y, sample.rows % _FOLDS
    ks = range(1, _LARGEST_K + 1)
    search = GridSearchCV(
        KNeighborsClassifier(), {"n_neighbors": ks}, cv=PredefinedSplit(folds), refit=False
    )
    ours = timed(partial(cross_validate, "knn", X, y, ZeroOne(), folds, ks))
    work = f"K ≤ {_LARGEST_K}, {_FOLDS} folds, against `GridSearchCV`: {title}"
    compare(work, ours, timed(partial(search.fit, X, y)), "50×")


def _leave_one_out() -> None:
    sample, degrees = catalogue.generate("sine", 200).sample(["x"], "y"), range(1, 6)

    def refit_every_row() -> None:
        for degree in degrees:
            model = make_pipeline(PolynomialFeatures(degree), LinearRegression())
            cross_val_predict(model, sample.X, sample.y, cv=LeaveOneOut())

    ours = partial(cross_validate, "polynomial", sample.X, sample.y, Squared(), 200, degrees)
    compare("Leave-one-out, 200 rows, degrees 1 to 5", timed(ours), timed(refit_every_row))


def run() -> None:
    heading("`cross_validate`", "Work", "LearnLab", "scikit-learn", "Ratio", "Target")
    wine, moons = catalogue.load("wine"), catalogue.generate("moons", 5000)
    with threadpool_limits(1):
        _every_k("wine, 13 inputs", wine, wine.columns)
        _every_k("5,000 moons", moons, moons.pair)
        _leave_one_out()
