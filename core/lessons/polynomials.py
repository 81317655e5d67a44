"""ERM over polynomials of each degree, under squared loss, where the truth is known.

Powers of x become nearly equal columns by degree 10. Legendre polynomials span the same class
and are orthonormal for x uniform on [0, 1], which keeps the fits stable and the oracle simple.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander

from learnlab.core.arrays import Floats
from learnlab.core.data.distributions import Curve
from learnlab.core.evaluation.truth import bayes_risk, nodes
from learnlab.core.losses import Squared

MAX_DEGREE = 20
PENALTIES = (0.0, 0.0001, 0.001, 0.01, 0.1, 1.0)


def basis(x: Floats) -> Floats:
    """Shape (n, MAX_DEGREE + 1)."""
    return np.asarray(legvander(2 * x - 1, MAX_DEGREE) * np.sqrt(2 * np.arange(MAX_DEGREE + 1) + 1))


def fit_degrees(x: Floats, y: Floats, ridge: float) -> Floats:
    """Row d holds the coefficients that minimise R̂ + ridge · Σ c_j², for j ≥ 1, up to degree d.

    That penalty is the variance of the fitted curve. The first d + 1 columns of one QR
    factorisation solve degree d, so one factorisation serves every degree.
    """
    penalty = np.sqrt(ridge * len(x)) * np.eye(MAX_DEGREE + 1)[1:]
    q, r = np.linalg.qr(np.vstack([basis(x), penalty]))
    projected = y @ q[: len(x)]
    return np.linalg.solve(r, np.triu(np.tile(projected[:, None], MAX_DEGREE + 1))).T


@dataclass(frozen=True, eq=False)
class Study:
    """Row d of each array belongs to degree d."""

    x: Floats
    y: Floats
    fits: Floats  # (1 + others, degrees, coefficients): the first is this sample's
    unpenalised: Floats  # (degrees, coefficients): this sample's fits without a penalty
    oracles: Floats
    training: Floats
    true: Floats
    by_penalty: Floats  # (PENALTIES, degrees): the true risks of fits to this sample
    oracle: Floats
    bayes: float


def study(truth: Curve, n: int, ridge: float, seed: int, others: int = 12) -> Study:
    samples = [truth.draw(n, np.random.default_rng([seed, run])) for run in range(1 + others)]
    fits = np.array([fit_degrees(X[:, 0], y, ridge) for X, y in samples])
    at, weights = nodes(np.array([0.0, 1.0]), 48)  # exact for polynomials up to degree 95
    # The best polynomial is the projection of the true mean onto the class.
    oracles = np.tril(np.tile((weights * truth.mean(at)) @ basis(at), (MAX_DEGREE + 1, 1)))
    terms = basis(at).T

    def risk(coefficients: Floats) -> Floats:
        return truth.conditional_risk(Squared(), coefficients @ terms, at) @ weights

    x, y = samples[0][0][:, 0], samples[0][1]
    penalised = np.array([fit_degrees(x, y, each) for each in PENALTIES])
    training = Squared()(fits[0] @ basis(x).T, y).mean(axis=1)
    return Study(
        x,
        y,
        fits,
        penalised[0],
        oracles,
        training,
        risk(fits[0]),
        risk(penalised),
        risk(oracles),
        bayes_risk(truth, Squared()),
    )
