"""A decision tree. It is grown once, and cut at each depth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.learners.base import (
    Job,
    Learner,
    Option,
    Path,
    Setting,
    Training,
    Values,
    cheapest_class,
)
from learnlab.core.learners.explanation import Outline, Reason, Terms
from learnlab.core.learners.nodes import (
    TIES,
    Canvas,
    Grower,
    Nodes,
    among_all_classes,
    output_scaling,
    whole,
)
from learnlab.core.loops import each
from learnlab.core.losses import ClassLoss, CostMatrix, Loss, Squared
from learnlab.core.splits import Scaling

DEEPEST = 20  # on the slider
_LISTED = 10  # questions in the probe's table


@dataclass(frozen=True)
class Tree(Learner):
    min_leaf: int = 1

    titles = ("Tree", "Tree")
    slider = Setting("depth", "depth", default=3, flexible="last")

    def values(self, n_training: int) -> Values:
        return range(1, 1 + (12 if n_training <= 200 else DEEPEST))

    def fit(self, training: Training, values: Values) -> Path:
        X, y, loss = training.X, training.y, training.loss
        # Ties between splits depend on the depth limit, so a draft grows the whole tree too.
        deepest = max(DEEPEST, *(whole(depth, "The depth") for depth in values))
        estimator = self.scikit_learn(deepest, loss, *X.shape)
        grower = Grower(X, estimator)
        if training.classify:
            shares = among_all_classes(grower.grow(y), np.unique(y), training.classes)
            predictions = cheapest_class(shares, loss)
        else:
            grower.grow(output_scaling(y)(y))
        nodes, leaves = grower.nodes(), grower.last_leaves()
        sizes = np.array(estimator.tree_.n_node_samples)
        if training.classify:
            return TreePath(values, loss, nodes, sizes, predictions, shares)
        # Nodes are numbered depth first. So, in the order of their leaves, a node's examples
        # follow one another, and come after those of all leaves with lower numbers.
        order = np.argsort(leaves, kind="stable")
        outputs, starts = y[order], np.searchsorted(leaves[order], np.arange(len(sizes)))
        best = outputs[starts]
        mixed = np.flatnonzero(sizes > 1)
        best[mixed] = each(
            lambda node: loss.best_constant(outputs[starts[node] :][: sizes[node]]), mixed.tolist()
        )
        return TreePath(values, loss, nodes, sizes, best, None)

    def seconds(self, job: Job, values: Values) -> float:
        growing = job.rows * np.log2(job.rows + 1) * (110 * job.dimensions + 8 * job.width)
        constants = 0 if job.classes else 15_000 * min(job.rows, job.distinct) / self.min_leaf
        return float(1e-3 + 1e-9 * (growing + constants + 15 * job.queries * max(values)))

    def max_rows(self, job: Job) -> int:
        return int(4e6 / (job.dimensions + job.width / 14))

    def options(self, loss: Loss) -> Sequence[Option]:
        sizes = {size: str(size) for size in (1, 2, 5, 10, 20, 50)}
        return [Option("min_leaf", "Fewest examples in a leaf", sizes)]

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        kind = DecisionTreeClassifier if isinstance(loss, ClassLoss) else DecisionTreeRegressor
        fewest = whole(self.min_leaf, "min_leaf")
        return kind(max_depth=int(value), min_samples_leaf=fewest, random_state=0)

    def use_of_loss(self, loss: Loss) -> str:
        if isinstance(loss, ClassLoss | Squared):
            return ""
        return f"Squared loss chooses the splits, and each leaf predicts its {loss.elicits}."

    def differences(self, loss: Loss) -> str:
        if isinstance(loss, ClassLoss | Squared):
            return TIES
        return f"{TIES} Its leaves predict their mean, and LearnLab's their {loss.elicits}."

    def fit_name(self, loss: Loss) -> str:
        return f"{loss.elicits} of each leaf"

    def remark(self, value: float, y: Array, loss: Loss, training_risk: float) -> str:
        if training_risk == 0 and not isinstance(loss, CostMatrix):
            return "The tree fits every training example, so more depth changes nothing."
        return ""


@dataclass(frozen=True, eq=False)
class TreePath(Path):
    loss: Loss
    nodes: Nodes
    # For each node, as if it were a leaf:
    sizes: Ints
    predictions: Array
    shares: Floats | None  # of the classes

    def predict(self, queries: Floats) -> Array:
        return self.predictions.take(self._at_values(self._routes(queries)))

    def scores(self, queries: Floats) -> Floats | None:
        if self.shares is None:
            return None
        return self.shares.take(self._at_values(self._routes(queries)), axis=0)

    def map(self, grid: Grid, scaling: Scaling) -> Array:
        canvas = Canvas(self.nodes, grid, scaling)
        picture, by_depth = np.empty(canvas.shape, self.predictions.dtype), []
        for level in list(self.nodes.levels())[: int(max(self.values)) + 1]:
            shown = level[canvas.shows[level]]
            for box, value in zip(canvas.rectangles(shown), self.predictions[shown], strict=True):
                picture[box] = value
            by_depth.append(picture.copy())
        return canvas.on_grid(self._at_values(np.array(by_depth)))

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        route = self._routes(query[None])[:, 0]
        box = np.tile([[-np.inf], [np.inf]], len(query))
        answers: list[tuple[str, str]] = []
        by_depth = [self._reason(route[0], answers, box)]
        for node, child in pairwise(route):
            column, threshold = self.nodes.column[node], self.nodes.threshold[node]
            above = bool(query[column] > threshold)
            box[0 if above else 1, column] = threshold
            answers.append((terms.condition(column, threshold, above), f"{self.sizes[child]:,}"))
            by_depth.append(self._reason(child, answers, box))
        return list(self._at_values(np.array(by_depth)))

    def _reason(self, leaf: int, answers: list[tuple[str, str]], box: Floats) -> Reason:
        size = self.sizes[leaf]
        text = f"That is the {self.loss.elicits} of the {size:,} training examples in its leaf."
        if size == 1:
            text = "Its leaf holds only one training example."
        if len(answers) > _LISTED:
            text += f" The table shows the last {_LISTED} of {len(answers)} answers."
        low, high = box
        if len(low) == 2:
            corners = [low, (high[0], low[1]), high, (low[0], high[1]), low]
            outlines = [Outline(np.array(corners))]
        else:
            outlines = [Outline(box.copy())] if len(low) == 1 else []
        return Reason(text, ["answer", "examples left"], answers[-_LISTED:], outlines=outlines)

    def _routes(self, queries: Floats) -> Ints:
        """Shape (depths, n): each query's node at depth 0, 1, 2, ..., until all are in leaves."""
        queries, rows = np.ascontiguousarray(queries), np.arange(len(queries))
        routes: list[Ints] = [np.zeros_like(rows)]
        is_leaf = self.nodes.is_leaf
        while len(routes) <= max(self.values) and not is_leaf[routes[-1]].all():
            routes.append(self.nodes.descend(queries, routes[-1], rows))
        return np.array(routes)

    def _at_values(self, by_depth: Array) -> Array:
        return np.asarray(by_depth[np.minimum(self.values, len(by_depth) - 1).astype(int)])
