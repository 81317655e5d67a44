"""A growing tree as a diagram. It is laid out afresh at each step, to fill the unit square."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.lessons.tree_growth import Growth, Node, impurity
from learnlab.ui.sheet import Chart, Mark, marks, ragged, style

NEXT = "next leaf to split"
NEXT_COLOUR = "test"
_LETTER = 0.021  # roughly, the width of one letter on a narrow chart
_LABELLED_LEAVES = 7
_SCORED_LEAVES = 2  # have room for their impurity too

Label = tuple[float, float, str]


def diagram(growth: Growth, questions: Sequence[str], classes: Sequence[str]) -> Chart:
    """`questions` has one for each split. Without `classes`, the leaves predict numbers."""
    by_step = growth.leaves()
    places = [_places(growth, leaves) for leaves in by_step]
    edges = [_edges(growth, step, at) for step, at in enumerate(places)]
    asked = [_questions(growth, questions[:step], at) for step, at in enumerate(places)]
    told = [_under_leaves(growth, *each, classes) for each in zip(by_step, places, strict=True)]
    following = [[at[split.node]] for at, split in zip(places, growth.splits, strict=False)]
    following += [[]] * (len(places) - len(following))
    drawn = [
        Mark("line", *_moving(edges), "muted", width=1.5, series="branches"),
        labels(asked),
        labels(told, "muted"),
    ]
    for code in range(len(classes) or 1):
        own = [
            [at[leaf] for leaf in leaves if not classes or leaf.prediction == code]
            for leaves, at in zip(by_step, places, strict=True)
        ]
        look = style.of_class(code) if classes else {"colour": "model"}
        drawn.append(Mark("points", *_moving(own), size=12, series="leaves", pin=False, **look))
    ring = Mark("points", *_moving(following), NEXT_COLOUR, ring=True, size=25, layers=(NEXT,))
    return Chart(
        "The tree: yes goes left, no goes right",
        marks.bare((0, 1)),
        marks.bare((-0.14, 1.08)),
        [*drawn, ring],
        summary=f"Its first questions are: {'; '.join(questions[:3]) or 'none'}.",
    )


def labels(by_step: Sequence[Sequence[Label]], colour: str = "ink") -> Mark:
    """Texts that change with the step."""
    x, y = _moving([[label[:2] for label in step] for step in by_step])
    padded = ([label[2] for label in step] + [""] * (x.shape[1] - len(step)) for step in by_step)
    texts = [text for step in padded for text in step]
    return Mark("text", x, y, colour, text=texts)


def _moving(by_step: Sequence[Sequence[tuple[float, float]]]) -> tuple[Floats, Floats]:
    x, y = (ragged([[point[axis] for point in step] for step in by_step]) for axis in (0, 1))
    return x, y


def _places(growth: Growth, leaves: Sequence[Node]) -> dict[Node, tuple[float, float]]:
    """The leaves are evenly spaced, and each parent is halfway between its children."""
    across = {leaf: (place + 0.5) / len(leaves) for place, leaf in enumerate(leaves)}
    for split in reversed(growth.splits[: len(leaves) - 1]):
        across[split.node] = sum(across[child] for child in split.children) / 2
    deepest = max(1.5, *(leaf.depth for leaf in leaves))
    return {node: (x, 1 - node.depth / deepest) for node, x in across.items()}


def _edges(
    growth: Growth, step: int, at: dict[Node, tuple[float, float]]
) -> list[tuple[float, float]]:
    """They stop short of the nodes, to leave room for the questions."""
    points = []
    for split in growth.splits[:step]:
        for (x, y), (to_x, to_y) in ((at[split.node], at[child]) for child in split.children):
            gap = min(0.05, 0.3 * (y - to_y))
            points += [(x, y - gap), (to_x, to_y + gap), (np.nan, np.nan)]
    return points


def _questions(
    growth: Growth, questions: Sequence[str], at: dict[Node, tuple[float, float]]
) -> list[Label]:
    """Each split's number and, where its neighbours in the row leave room, its question."""
    taken = {node: (x - _LETTER, x + _LETTER) for node, (x, _) in at.items()}
    found = []
    for number, (split, question) in enumerate(zip(growth.splits, questions, strict=False), 1):
        (x, y), text = at[split.node], f"{number}: {question}?"
        half = min(0.5, _LETTER * len(text) / 2)
        centre = min(max(x, half), 1 - half)
        wider = taken | {split.node: (centre - half, centre + half)}
        row = sorted(span for node, span in wider.items() if node.depth == split.node.depth)
        if all(left[1] <= right[0] for left, right in pairwise(row)):
            taken = wider
            found.append((centre, y, text))
        else:
            found.append((x, y, str(number)))
    return found


def _under_leaves(
    growth: Growth,
    leaves: Sequence[Node],
    at: dict[Node, tuple[float, float]],
    classes: Sequence[str],
) -> list[Label]:
    def text(leaf: Node) -> str:
        if not classes:
            return marks.number(leaf.prediction)
        size = f"n = {len(leaf.rows):,}"
        if len(leaves) > _SCORED_LEAVES or not len(leaf.rows):
            return size
        return f"{size}, Gini {marks.number(impurity(growth.outputs[leaf.rows]))}"

    shown = leaves if len(leaves) <= _LABELLED_LEAVES else []
    return [(at[leaf][0], at[leaf][1] - 0.1, text(leaf)) for leaf in shown]
