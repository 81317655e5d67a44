"""Why K-nn predicts what it does at one point."""

from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import ROUNDING, Array, Bools, Floats
from learnlab.core.data import Sample
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.probe import Places, locate
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import ClassLoss
from learnlab.core.losses.running import count_votes
from learnlab.core.neighbors.search import NeighbourSearch, distances


@dataclass(frozen=True, eq=False)
class Probe:
    """Row k-1 of each array belongs to the k-th neighbour, or to K = k."""

    point: Floats  # its place on the map
    neighbours: Sample  # nearest first
    distances: Floats  # in the units that the search uses
    votes: Array  # (k_max, C)
    totals: Floats  # (k_max, C): the loss on the K neighbours of predicting each class
    tied: Bools  # (k_max, C): the classes of least total
    winner: Array
    tied_with_next: Bools  # the next neighbour is equally far, and lost by its row


def probe(
    experiment: Experiment,
    at: tuple[float, float],
    drawn_at: Places = lambda sample: sample.X[:, :2],
) -> Probe:
    """The vote at `at`. On more than two variables: at the example that is drawn nearest to it."""
    loss, n_classes = experiment.loss, len(experiment.data.classes)
    if not isinstance(loss, ClassLoss) or not isinstance(experiment.learner, Knn):
        raise InputError("Only classes can vote, and only in K-nn.")
    training, k_max, metric = experiment.parts[0], len(experiment.values), experiment.learner.metric
    point, asked = locate(experiment, at, drawn_at)
    encode = experiment.model.encode
    inputs, query = encode(training.X), encode(asked)
    search = NeighbourSearch(inputs, min(k_max + 1, len(inputs)), metric, np.abs(query).max())
    order = search.nearest(query[None])[0]
    away = np.append(distances(inputs[order], query, metric), np.inf)
    neighbours = training.take(order[:k_max])
    votes = count_votes(neighbours.y[:, None], n_classes)
    return Probe(
        point,
        neighbours,
        away[:k_max],
        votes[..., 0],
        votes[..., 0] @ loss.matrix(n_classes).T,
        loss.cheapest(votes)[..., 0],
        loss.running_best(neighbours.y[:, None])[:, 0],
        away[1 : k_max + 1] <= away[:k_max] * (1 + ROUNDING),
    )
