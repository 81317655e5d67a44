"""What the trees of a forest, and the rounds of boosting, each contribute."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.model import Model
from learnlab.core.learners.base import Option
from learnlab.core.learners.ensemble import Ensemble
from learnlab.core.learners.forest import Forest
from learnlab.core.losses import ClassLoss, Loss


@dataclass(frozen=True)
class PlaneForest(Forest):
    """The labs' forest, with only those options that matter on two inputs, or in regression one."""

    def options(self, loss: Loss) -> Sequence[Option]:
        depth, inputs = super().options(loss)
        choices = {"sqrt": "One, chosen at random", "all": "Both (bagging)"}
        return [depth, replace(inputs, choices=choices)] if isinstance(loss, ClassLoss) else [depth]


def _ensemble(experiment: Experiment) -> Ensemble:
    path = experiment.model.path
    assert isinstance(path, Ensemble)
    return path


def newest_trees(experiment: Experiment) -> list[Model]:
    """At each step of a forest's path, the tree that joined last."""
    forest = _ensemble(experiment)
    return [replace(experiment.model, path=forest.alone(int(size))) for size in forest.values]


def out_of_bag(experiment: Experiment, copies: Ints) -> tuple[Floats, Ints]:
    """At each step, the mean loss when each training example is predicted only by the trees that
    have no `copies` of it; and how many examples have such a tree. With none, the risk is NaN."""
    forest, training = _ensemble(experiment), experiment.parts[0]
    steps, unseen = np.array(forest.values, dtype=int) - 1, copies == 0
    votes = forest.added(experiment.model.encode(training.X)) * unseen[..., None]
    sums, voters = votes.cumsum(axis=0)[steps], unseen.cumsum(axis=0)[steps]
    predicted = forest.decide(forest.outputs(sums / voters.clip(1)[..., None], 1))
    totals = (experiment.loss(predicted, training.y) * (voters > 0)).sum(axis=1)
    scored = np.count_nonzero(voters, axis=1)
    return totals / np.where(scored, scored, np.nan), scored


def around_each_round(experiment: Experiment, queries: Floats) -> tuple[Floats, Floats]:
    """Boosting's probabilities or numbers just before and just after each step's round, both of
    shape (steps, n, C or 1)."""
    boosted = _ensemble(experiment)
    added = boosted.added(experiment.model.encode(queries))
    sums = np.concatenate([np.zeros_like(added[:1]), added]).cumsum(axis=0)
    before, after = (
        np.array([boosted.outputs(sums[done], done) for done in np.array(boosted.values) - back])
        for back in (1, 0)
    )
    return before, after


def favoured_classes(experiment: Experiment) -> Array:
    """On the map: the class whose score each step's round of boosting raises the most."""
    boosted, grid = _ensemble(experiment), experiment.grid
    present = np.unique(experiment.parts[0].y).astype(np.uint8)

    def favoured(added: Floats, _: int) -> Array:
        if len(present) == 2:  # the first class's score stays 0
            return np.asarray(present[(added[:, 0] > 0).astype(int)])
        return np.asarray(present[added.argmax(axis=1)])

    rounds = (boosted.alone(int(number)) for number in boosted.values)
    return np.vstack([one.paint(grid, experiment.model.encode.scaling, favoured) for one in rounds])


def confident_map(experiment: Experiment) -> tuple[Array, Floats]:
    """At each step and cell of the map: the predicted class, and its probability."""
    path, place = _ensemble(experiment), (experiment.grid, experiment.model.encode.scaling)

    def confidence(sums: Floats, rounds: int) -> Array:
        probabilities = path.outputs(sums, rounds)
        return probabilities[np.arange(len(sums)), path.decide(probabilities)].astype(np.float32)

    return path.map(*place), path.paint(*place, confidence)
