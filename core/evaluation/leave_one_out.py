"""Leave-one-out from one fit instead of N, for the learners where that gives the same numbers.

Least squares, with or without a ridge penalty: leaving out row i turns its residual e into
e / (1 - h), where its leverage h is the weight of its own output in its fitted value.
K-nn: a row's neighbours among the other rows are its neighbours among all rows, less itself.
"""

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Sample
from learnlab.core.evaluation.model import Recipe
from learnlab.core.learners.base import Job
from learnlab.core.learners.knn import Knn
from learnlab.core.learners.linear import Linear
from learnlab.core.learners.polynomial import Polynomial
from learnlab.core.learners.weighted_sum import count_terms, expand
from learnlab.core.loops import each
from learnlab.core.losses import Squared
from learnlab.core.neighbors import path_of_the_others
from learnlab.core.splits import Scaling

_LEAST_FREEDOM = 1e-6  # of 1 - h. Below it, the division would mostly magnify rounding errors.


def has_shortcut(recipe: Recipe, sample: Sample) -> bool:
    """Each fold has its own scaling and encoding. Only a fit with no penalty is blind to them."""
    learner, same_inputs = recipe.learner, not recipe.standardise and not sample.text
    if isinstance(learner, Knn):
        return same_inputs and max(recipe.values) < len(sample)
    if not isinstance(recipe.loss, Squared):
        return False
    if learner == Linear("ridge"):
        return same_inputs or not any(recipe.values)
    return learner == Polynomial(penalty=0)


def likely_refits(recipe: Recipe, job: Job) -> int:
    """Roughly, how many rows the shortcut cannot tell. The leverages add up to the number of terms,
    so no more rows than that can have a leverage of 1."""
    if not isinstance(recipe.learner, Polynomial):
        return 0
    terms = count_terms(job.width, int(max(recipe.values)))
    return min(job.rows, terms) if 3 * terms > job.distinct else 0


def losses(recipe: Recipe, sample: Sample) -> Floats:
    """Shape (steps, n): each row's loss under the model fitted on all the others. NaN where the
    shortcut cannot tell, as for a row that alone decides one of the weights."""
    model, learner = recipe.fit(sample), recipe.learner
    X, y = model.encode(sample.X), sample.y
    if isinstance(learner, Knn):
        ks = np.array(recipe.values, dtype=int)
        return recipe.loss(
            path_of_the_others(X, y, ks.max(), recipe.loss, learner.metric)[ks - 1], y
        )
    if isinstance(learner, Polynomial):
        terms = expand(Scaling.fit(X)(X), int(max(recipe.values)))
        sizes = [count_terms(X.shape[1], int(degree)) for degree in recipe.values]
        leverage = np.array(each(lambda size: _leverage(terms[:, :size]), sizes))
    else:
        leverage = _ridge_leverage(X, np.array(recipe.values, dtype=float))
    freedom = np.where(1 - leverage > _LEAST_FREEDOM, 1 - leverage, np.nan)
    return np.asarray(((y - model.predict(sample.X)) / freedom) ** 2)


def _leverage(terms: Floats) -> Floats:
    """Of least squares with an intercept: the diagonal of the projection onto its columns."""
    standard = Scaling.fit(terms)(terms)
    u, s, _ = np.linalg.svd(standard - standard.mean(axis=0), full_matrices=False)
    return np.asarray(1 / len(terms) + (u[:, s > 1e-13 * max(s[0], 1)] ** 2).sum(axis=1))


def _ridge_leverage(X: Floats, penalties: Floats) -> Floats:
    """Shape (steps, n). A penalty λ shrinks each principal direction by s² / (s² + λ)."""
    leverage, positive = np.empty((len(penalties), len(X))), penalties > 0
    if not positive.all():
        leverage[~positive] = _leverage(X)
    u, s, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    kept = (s / np.hypot(s, np.sqrt(penalties[positive, None]))) ** 2
    leverage[positive] = 1 / len(X) + kept @ (u**2).T
    # Beside a huge singular value the small ones are inexact, which matters unless λ dwarfs them.
    leverage[positive & (np.maximum(s[-1], np.sqrt(penalties)) < 1e-8 * s[0])] = np.nan
    return leverage
