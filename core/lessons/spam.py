"""Two classes with unequal costs, told as a spam filter. Spam is the positive class, 1."""

from dataclasses import dataclass, replace

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.catalogue import generate
from learnlab.core.data import Sample
from learnlab.core.data.grid import Grid
from learnlab.core.losses import CostMatrix, Squared
from learnlab.core.neighbors import knn_path
from learnlab.core.neighbors.maps import knn_map
from learnlab.core.risk import confusion_path
from learnlab.core.splits import Scaling

_STEPS = (1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20)
# (cost of blocking good mail, cost of letting spam through); the cheaper mistake costs 1.
PRICES = (*((1, price) for price in _STEPS[::-1]), (1, 1), *((price, 1) for price in _STEPS))
CLASSES = ("good mail", "spam")
VARIABLES = ("suspicious words (score)", "links (score)")


def threshold(false_positive: float, false_negative: float) -> float:
    """Predict spam when its probability exceeds this."""
    return false_positive / (false_positive + false_negative)


@dataclass(frozen=True, eq=False)
class Filters:
    """Row i of each array is the filter for `PRICES[i]`."""

    held_out: Sample
    votes: Ints  # for spam, among each held-out message's K neighbours
    grid: Grid
    regions: Array
    weighted_regions: Array  # the same filters, found by weighting votes
    predictions: Array
    confusion: Ints
    totals: Floats  # [prices][filter]: the total cost on the held-out messages


def mail(seed: int, n: int = 200) -> tuple[Sample, Sample]:
    """Messages to learn from, and new ones: two Gaussian clouds, turned so that both scores count."""
    data = generate("gaussians", 2 * n, 1.0, seed)
    sample = data.sample(data.columns)
    sample = replace(sample, X=5 + sample.X @ np.array([[1, 1], [-1, 1]]) / np.sqrt(2))
    return sample.take(slice(n)), sample.take(slice(n, None))


def filters(k: int, seed: int) -> Filters:
    training, held_out = mail(seed)
    grid = Grid.around(np.vstack([held_out.X, [[1, 1], [9, 9]]]), 150, margin=0.02)

    # The mean of the neighbours' 0/1 outputs is their share of spam; at K = 1, the nearest's class.
    outputs, unscaled = training.y.astype(float), Scaling.fit(training.X, standardise=False)
    on_map, on_held_out = (
        (np.rint(path[-1] * k).astype(int), path[0].astype(int))
        for path in (
            knn_map(training.X, outputs, grid, k, Squared(), "euclidean", unscaled),
            knn_path(training.X, outputs, held_out.X, k, Squared()),
        )
    )
    losses = [CostMatrix([[0, fn], [fp, 0]]) for fp, fn in PRICES]
    decisions = np.array([_decisions(loss, k) for loss in losses])
    predictions = decisions[:, on_held_out[0], on_held_out[1]]
    confusion = confusion_path(predictions, held_out.y, 2)
    totals = np.einsum("ipt,jpt->ij", [loss.costs for loss in losses], confusion)
    weighted = np.array([_by_weighted_votes(*prices, k, *on_map) for prices in PRICES])
    regions = decisions[:, on_map[0], on_map[1]]
    return Filters(
        held_out, on_held_out[0], grid, regions, weighted, predictions, confusion, totals
    )


def _decisions(loss: CostMatrix, k: int) -> Array:
    """[spam votes][the nearest's class]: only these two matter to the best constant."""
    spam_first = (np.arange(k)[:, None] < np.arange(k + 1)).astype(np.uint8)
    return np.column_stack(
        [loss.running_best(order)[-1] for order in (spam_first[::-1], spam_first)]
    )


def _by_weighted_votes(
    false_positive: float, false_negative: float, k: int, votes: Ints, nearest: Ints
) -> Array:
    """Each vote weighs what it would cost to get its own class wrong."""
    lead = votes * false_negative - (k - votes) * false_positive
    return np.where(lead == 0, nearest, lead > 0).astype(np.uint8)
