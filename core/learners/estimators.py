"""The scikit-learn models that the lessons use. They take a second to import, so the modules
that need them import this one only when they first fit something."""

from typing import Any

from sklearn import compose, linear_model, preprocessing, svm, tree
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

__all__ = ["LinearDiscriminantAnalysis", "candidate"]


def candidate(family: str, value: float, classify: bool) -> Any:
    if family == "linear" and classify:
        model = linear_model.LogisticRegression(max_iter=1000)
        # scikit-learn 1.10, which needs Python 3.12, replaced C by alpha = 1/C.
        penalty = {"alpha": value} if "alpha" in model.get_params() else {"C": 1 / value}
        return model.set_params(**penalty)
    if family == "linear":
        return linear_model.Ridge(value)
    if family == "tree":
        grow = tree.DecisionTreeClassifier if classify else tree.DecisionTreeRegressor
        return grow(max_depth=int(value), random_state=0)
    if classify:
        return svm.SVC(C=value)
    scaler = preprocessing.StandardScaler()  # C and the tube's width then suit any target's units
    return compose.TransformedTargetRegressor(svm.SVR(C=value), transformer=scaler)
