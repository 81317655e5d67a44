"""The labs' tree, grown one split at a time, and the impurity of every cut that it could make.

Impurity is the variance of the outputs. For classes, each output is a row of 0s with a 1 for its
class, and the sum of these columns' variances is the Gini impurity, Σ p(1 − p).
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.learners.base import Path, Setting, Training, Values
from learnlab.core.learners.tree import Tree, TreePath

MOST_SPLITS = 30


def impurity(outputs: Floats) -> float:
    """Of outputs of shape (n, columns)."""
    return float(outputs.var(axis=0).sum())


def impurity_after(outputs: Floats, above: Array) -> float:
    """The mean impurity of a cut's two sides, weighted by their sizes."""
    sides = [side for side in (outputs[~above], outputs[above]) if len(side)]
    return sum(len(side) * impurity(side) for side in sides) / len(outputs)


def every_cut(x: Floats, outputs: Floats, min_leaf: int) -> tuple[Floats, Floats]:
    """The thresholds halfway between neighbouring values of `x`, and `impurity_after` each.

    If the first k of n centred outputs sum to S, the rest sum to −S. Giving each side its own mean
    then removes S²/k + S²/(n − k) from the sum of squares.
    """
    order, n = np.argsort(x), len(x)
    x, sums = x[order], np.cumsum(outputs[order] - outputs.mean(axis=0), axis=0)[:-1]
    k = np.arange(1, n)
    after = impurity(outputs) - (sums**2).sum(axis=1) / (k * (n - k))
    allowed = (x[:-1] < x[1:]) & (np.minimum(k, n - k) >= min_leaf)
    return ((x[:-1] + x[1:]) / 2)[allowed], after.clip(0)[allowed]


@dataclass(frozen=True, eq=False)
class Node:
    rows: Ints  # of the training set
    box: Floats  # (inputs, 2): the low and high end along each; infinite where nothing bounds it
    depth: int
    prediction: float  # while it is a leaf


@dataclass(frozen=True, eq=False)
class Split:
    node: Node
    column: int
    threshold: float
    children: tuple[Node, Node]  # at most the threshold, and above it
    before: float  # the node's impurity
    after: float

    @property
    def gain(self) -> float:
        return len(self.node.rows) * (self.before - self.after)


@dataclass(frozen=True)
class Growing(Tree):
    """It always splits the leaf that gains the most, as scikit-learn does with `max_leaf_nodes`."""

    splits: int = MOST_SPLITS

    slider = Setting("splits", "splits", default=1, flexible="last", unit="split")

    def values(self, n_training: int) -> Values:
        return range(self.splits + 1)

    def fit(self, training: Training, values: Values) -> Path:
        tree, X, y = super().fit(training, [MOST_SPLITS + 1]), training.X, training.y
        assert isinstance(tree, TreePath)
        outputs = np.eye(training.classes)[y] if training.classify else y[:, None]
        everywhere = np.tile([-np.inf, np.inf], (X.shape[1], 1))
        root = Node(np.arange(len(y)), everywhere, 0, tree.predictions[0].item())
        best_first = _best_first(tree, X, outputs, root)
        splits = [split for _, split in zip(range(self.splits + 1), best_first, strict=False)]
        return Growth(values, X, outputs, root, splits)

    def remark(self, value: float, y: Array, loss: object, training_risk: float) -> str:
        return ""


def _best_first(tree: TreePath, X: Floats, outputs: Floats, root: Node) -> Iterator[Split]:
    """All the splits of a whole `tree`. Each comes after its parent's."""
    nodes, is_leaf = tree.nodes, tree.nodes.is_leaf

    def split(number: int, node: Node) -> Split:
        column, threshold = int(nodes.column[number]), float(nodes.threshold[number])
        above, own = X[node.rows, column] > threshold, outputs[node.rows]

        def child(side: int) -> Node:
            box, prediction = node.box.copy(), tree.predictions[nodes.children[number, side]]
            box[column, 1 - side] = threshold
            return Node(node.rows[above == side], box, node.depth + 1, prediction.item())

        children = child(0), child(1)
        return Split(node, column, threshold, children, impurity(own), impurity_after(own, above))

    waiting = {} if is_leaf[0] else {0: split(0, root)}
    while waiting:
        number = max(waiting, key=lambda each: waiting[each].gain)
        yield (best := waiting.pop(number))
        for below, node in zip(nodes.children[number].tolist(), best.children, strict=True):
            if not is_leaf[below]:
                waiting[below] = split(below, node)


@dataclass(frozen=True, eq=False)
class Growth(Path):
    """Step s is the tree after s splits. `splits[s]` comes next, if any leaf can still be split."""

    X: Floats
    outputs: Floats  # as `impurity` takes them
    root: Node
    splits: list[Split]

    def leaves(self) -> list[list[Node]]:
        """At each step, from the left of the diagram to its right."""
        by_step = [[self.root]]
        for split in self.splits:
            leaves = by_step[-1]
            place = leaves.index(split.node)
            by_step.append([*leaves[:place], *split.children, *leaves[place + 1 :]])
        return [by_step[min(int(step), len(self.splits))] for step in self.values]

    def predict(self, queries: Floats) -> Array:
        rows = {self.root: np.arange(len(queries))}
        by_step = [np.full(len(queries), self.root.prediction)]
        for split in self.splits:
            own, predicted = rows.pop(split.node), by_step[-1].copy()
            above = queries[own, split.column] > split.threshold
            for child, side in zip(split.children, (own[~above], own[above]), strict=True):
                rows[child], predicted[side] = side, child.prediction
            by_step.append(predicted)
        return np.array([by_step[min(int(step), len(self.splits))] for step in self.values])

    def candidates(self, split: Split, column: int, min_leaf: int) -> tuple[Floats, Floats]:
        """`every_cut` of one input, in the leaf that `split` divides."""
        return every_cut(self.X[split.node.rows, column], self.outputs[split.node.rows], min_leaf)

    def score(self, split: Split, column: int, threshold: float) -> tuple[float, int]:
        """Of another cut in the same leaf: the impurity after it, and its smaller side's size."""
        above = self.X[split.node.rows, column] > threshold
        smaller = min(np.count_nonzero(above), np.count_nonzero(~above))
        return impurity_after(self.outputs[split.node.rows], above), int(smaller)
