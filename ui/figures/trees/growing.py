"""One tree, split by split: its cuts on the map, its diagram, the cuts that it weighs, its risks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learnlab.core.arrays import ROUNDING, Floats
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.learners.explanation import Column, Terms
from learnlab.core.lessons.tree_growth import Growing, Growth, Node, Split
from learnlab.ui.figures import model_panel, verdict
from learnlab.ui.figures.labs import shared
from learnlab.ui.figures.trees import cuts
from learnlab.ui.figures.trees.cuts import BEST, YOURS, Cut
from learnlab.ui.figures.trees.diagram import NEXT, NEXT_COLOUR, Label, diagram, labels
from learnlab.ui.sheet import Chart, Mark, Sheet, marks, ragged

_NUMBERED = 7  # cuts on the map, besides the newest
_DISC = (0.07, 0.11)  # the room that a cut's number takes, as shares of a small map's sides
_ALONG = np.linspace(0.08, 0.92, 13)  # the places on a cut where its number may go


def sheet(experiment: Experiment, result: Evaluation, own: Cut | None) -> Sheet:
    """The inputs must not be standardised: thresholds are drawn as they are."""
    tree, growth = experiment.learner, experiment.model.path
    assert isinstance(tree, Growing) and isinstance(growth, Growth)
    questions, splits = _questions(experiment, growth), growth.splits
    scored = [growth.score(split, *own) for split in splits] if own else []
    scores = [score if smaller else np.nan for score, smaller in scored]
    classes = () if experiment.target else experiment.data.classes

    def by_step(values: Sequence[object]) -> list[object]:
        return [*values, *[None] * (len(growth.values) - len(values))]

    return Sheet(
        {
            "map": _map(experiment, result, growth, own),
            "tree": diagram(growth, questions, classes),
            "cuts": cuts.chart(experiment, growth, tree.min_leaf, own, scores),
            "risk": shared.risk_chart(experiment, result, None, False, None),
        },
        ["map tree", "cuts risk"],
        shared.slider(experiment),
        _sentences(experiment, result, splits, questions, scored, tree.min_leaf),
        shared.facts(experiment, result, None, None)
        | {
            "leaves": [len(leaves) for leaves in growth.leaves()],
            "question": by_step(questions),
            "before": by_step([split.before for split in splits]),
            "after": by_step([split.after for split in splits]),
            "yours": by_step([score for score, _ in scored]),
        },
        rows=(1.35, 1),
    )


def _questions(experiment: Experiment, growth: Growth) -> list[str]:
    """The answer is yes below the threshold, where a text input has its first value."""
    data, names = experiment.data, experiment.variables
    columns = [Column(name, is_date=name in data.dates) for name in names]
    terms = Terms(columns, experiment.model.encode.scaling, ())
    return [
        f"{name} is {data.levels[name][0]}"
        if (name := names[split.column]) in data.levels
        else terms.condition(split.column, split.threshold, above=False)
        for split in growth.splits
    ]


def _sentences(
    experiment: Experiment,
    result: Evaluation,
    splits: Sequence[Split],
    questions: Sequence[str],
    scored: Sequence[tuple[float, int]],
    min_leaf: int,
) -> list[tuple[str, str]]:
    lines, name = [], cuts.impurity_name(experiment)
    for step in range(len(experiment.values)):
        risks = result.training.risk[step], result.validation.risk[step]
        lead = verdict.both_risks(marks.count(step, "split"), *risks, experiment.loss)
        if step >= len(splits):
            lines.append((lead, cuts.FINISHED))
            continue
        split = splits[step]
        if scored:
            lead = _your_cut(split, *scored[step], min_leaf, name)
        before, after = marks.number(split.before), marks.number(split.after)
        change = f"lowers its {name} from {before} to {after}"
        if before == after:
            change = f"leaves its {name} at about {before}"
        lines.append(
            (lead, f"In the outlined leaf, the best cut is “{questions[step]}”. It {change}.")
        )
    return lines


def _your_cut(split: Split, score: float, smaller: int, min_leaf: int, name: str) -> str:
    if not smaller:
        return "Your cut does not divide the examples in the outlined leaf."
    if smaller < min_leaf:
        return f"Your cut leaves {marks.count(smaller, 'example')} on one side, which is too few."
    if score <= split.after + ROUNDING * split.before:
        return "Your cut is as good as the best one."
    return f"Your cut leaves a {name} of {marks.number(score)}."


def _map(experiment: Experiment, result: Evaluation, growth: Growth, own: Cut | None) -> Chart:
    """Leaves are rectangles, so they are drawn exactly, without a raster."""
    frame = shared.data_chart(experiment, "The tree's cuts", [], result.omitted)
    edges, by_step = np.array([frame.x.range, frame.y.range]), growth.leaves()

    def box(node: Node, cut: Cut | None = None) -> Floats:
        """Left, right, bottom and top; of a `cut` through the node, if one is given."""
        sides = edges.copy()
        sides[: len(node.box)] = node.box
        if cut:
            sides[cut[0]] = cut[1]
        return np.asarray(sides.clip(edges[:, :1], edges[:, 1:]).ravel())

    def rectangles(boxes: Sequence[Sequence[Floats]]) -> list[Floats]:
        outlines = [marks.outlines(np.reshape(step, (-1, 4))) for step in boxes]
        return [ragged([each[axis] for each in outlines]) for axis in (0, 1)]

    boxes = {leaf: box(leaf) for leaves in by_step for leaf in leaves}
    drawn = []
    for code in range(0 if experiment.target else len(experiment.data.classes)):
        x, y = rectangles([[boxes[n] for n in step if n.prediction == code] for step in by_step])
        name = experiment.data.classes[code]
        drawn.append(
            Mark("area", x, y, f"class{code}", opacity=0.15, layers=("regions",), series=name)
        )
    following = [[boxes[split.node]] for split in growth.splits]
    x, y = rectangles([*following, *[[]] * (len(by_step) - len(following))])
    drawn.append(Mark("line", x, y, NEXT_COLOUR, NEXT, width=4, pin=False))
    made = np.reshape([box(s.node, (s.column, s.threshold)) for s in growth.splits], (-1, 4))
    x, y = marks.joined(made[:, 0], made[:, 1]), marks.joined(made[:, 2], made[:, 3])
    upto = 3 * np.arange(len(by_step))
    cut_lines = Mark("line", x, y, series="cuts", layers=("cuts",), width=1.5, upto=upto)
    # In regression they cross the whole chart, and must not hide the fit.
    drawn.append(replace(cut_lines, width=1, opacity=0.35) if experiment.target else cut_lines)
    coming = np.vstack([made, np.full((len(by_step) - len(made), 4), np.nan)])
    x, y = coming[:, :2], coming[:, 2:]
    drawn.append(Mark("line", x, y, "good", BEST, dash="dot", width=3, pin=False))
    if own:
        rule = marks.horizontal if own[0] else marks.vertical
        drawn.append(rule(own[1], "ink", YOURS, dash="dash", width=2.5, pin=False))
    if experiment.target:
        x = ragged([np.ravel([boxes[leaf][:2] for leaf in leaves]) for leaves in by_step])
        y = ragged([np.repeat([leaf.prediction for leaf in leaves], 2) for leaves in by_step])
        name = experiment.learner.fit_name(experiment.loss)
        drawn.append(Mark("line", x, y, "model", name, width=3, layers=("regions",)))
    hint = "Click" if experiment.target else "Draw a line across or down the map"
    return replace(
        frame,
        marks=[
            *drawn,
            *model_panel.both_parts(experiment, result),
            *_numbers(made, edges, len(by_step)),
        ],
        pointer=f"{hint} to place your own cut, and see how it scores.",
        hint=f"{'Click' if experiment.target else 'Draw a line'} to try your own",
    )


def _numbers(made: Floats, edges: Floats, steps: int) -> list[Mark]:
    """They tie each cut to its question in the diagram. Each takes the first free place on its cut."""
    size = _DISC * np.ptp(edges, axis=1)
    places: list[Floats] = []

    def is_free(place: Floats, others: Sequence[Floats]) -> bool:
        return all((np.abs(place - other) >= size).any() for other in others)

    for left, right, bottom, top in made:
        along = np.column_stack([left + _ALONG * (right - left), top + _ALONG * (bottom - top)])
        places.append(next((p for p in along if is_free(p, places[:_NUMBERED])), along[0]))

    def at(step: int) -> list[Label]:
        """Where short cuts leave no room, the newest comes first, and then the oldest."""
        shown: list[int] = []
        for n in [*range(step)[-1:], *range(min(step - 1, _NUMBERED))]:
            if is_free(places[n], [places[other] for other in shown]):
                shown.append(n)
        return [(places[n][0], places[n][1], str(n + 1)) for n in sorted(shown)]

    numbers = labels([at(step) for step in range(steps)])
    discs = Mark("points", numbers.x, numbers.y, hollow=True, size=19, pin=False)
    return [replace(each, layers=("cuts",)) for each in (discs, numbers)]
