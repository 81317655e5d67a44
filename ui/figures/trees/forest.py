"""A random forest, tree by tree: the newest tree on its bootstrap sample, the vote, the risks."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.learners.forest import bootstrap_samples
from learnlab.core.lessons import ensembles
from learnlab.core.risk import risk_path
from learnlab.ui.figures import model_panel
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet import Chart, Mark, Raster, Sheet, marks

# The least and the most copies in a bootstrap sample, and the size of such an example's dot.
_COPIES = {"small: drawn once": (1, 1, 1.0), "large: more often": (2, np.inf, 1.7)}


def sheet(experiment: Experiment, result: Evaluation) -> Sheet:
    (training, held_out), sizes = experiment.parts, np.array(experiment.values)
    copies, trees = bootstrap_samples(sizes[-1], len(training)), ensembles.newest_trees(experiment)
    maps = np.concatenate([tree.map(experiment.grid) for tree in trees])
    predicted = np.concatenate([tree.predict(held_out.X) for tree in trees])
    alone = risk_path(experiment.loss, predicted, held_out.y)
    out_of_bag, scored = ensembles.out_of_bag(experiment, copies)
    left_out = (copies[sizes - 1] == 0).mean(axis=1)

    def sentence(step: int) -> tuple[str, str]:
        forest, tree, estimate = (
            marks.risk_text(experiment.loss, risks[step])
            for risks in (result.validation.risk, alone, out_of_bag)
        )
        lead = f"With {marks.count(sizes[step], 'tree')}, the validation risk is {forest}."
        said = [f"Tree {sizes[step]} alone scores {tree}."] * (step > 0)
        if scored[step]:
            said.append(
                f"The out-of-bag risk is {estimate}, on "
                f"{marks.count(scored[step], 'training example')} that some tree did not see."
            )
        return lead, " ".join(said)

    return Sheet(
        {
            "single": _single(experiment, result, maps, copies[sizes - 1]),
            "map": _vote(experiment, result, maps),
            "risk": _risks(experiment, result, alone, out_of_bag),
        },
        ["single map", "risk risk"],
        shared.slider(experiment),
        [sentence(step) for step in range(len(sizes))],
        shared.facts(experiment, result, None, None)
        | {
            "tree_risk": alone,
            "mean_tree_risk": float(alone.mean()),
            "out_of_bag_risk": [None if np.isnan(risk) else risk for risk in out_of_bag],
            "left_out": left_out,
        },
        rows=(1.5, 1),
    )


def _single(experiment: Experiment, result: Evaluation, maps: Array, copies: Ints) -> Chart:
    shown, size = result.training.shown, model_panel.point_size(result)
    copies, places = copies[:, : len(shown)], marks.scattered(shown)
    drawn = []
    for name, (least, most, scale) in _COPIES.items():
        show = (least <= copies) & (copies <= most)
        dots = model_panel.examples(experiment, result, "training", size=scale * size, show=show)
        drawn += [replace(each, name="", series=each.name, layers=(name,)) for each in dots]
        drawn.append(marks.key(name, colour="muted", size=scale * size))
    up = shown.y if experiment.target else places[:, 1]
    look = {"symbol": "x", "size": size, "opacity": 0.7, "show": copies == 0}
    drawn.append(Mark("points", places[:, 0], up, "ink", "out of bag", **look))
    title, omitted = "The newest tree, and its bootstrap sample", result.training.size - len(shown)
    if experiment.target:
        drawn.append(model_panel.curve(experiment, maps, "tree", width=2))
    regions = None if experiment.target else Raster.of(maps, experiment.grid)
    return shared.data_chart(experiment, title, drawn, omitted, regions)


def _vote(experiment: Experiment, result: Evaluation, trees: Array) -> Chart:
    if not experiment.target:
        found = ensembles.confident_map(experiment)
        return model_panel.regions(
            experiment, result, "The vote (stronger colour is surer)", *found
        )
    x, y = marks.strands(experiment.grid.centres(), trees)
    upto = len(x) // len(trees) * np.arange(1, len(trees) + 1)
    faint = Mark("line", x, y, "model", "some of the trees", width=1, opacity=0.25, upto=upto)
    mean = model_panel.curve(experiment, experiment.predict_grid(), "forest")
    return model_panel.fit(experiment, result, "The mean of the trees", [faint, mean])


def _risks(experiment: Experiment, result: Evaluation, alone: Floats, out_of_bag: Floats) -> Chart:
    """More trees do not make a forest more flexible, so no step is marked as the best."""
    x = np.array(experiment.values, dtype=float)
    risks = {"training": result.training.risk, "validation": result.validation.risk}
    return replace(
        shared.risk_chart(experiment, result, None, True, None),
        y=marks.risk_axis(experiment.loss, *risks.values(), alone, np.nan_to_num(out_of_bag)),
        marks=[
            *(marks.risk_line(kind, x, risk) for kind, risk in risks.items()),
            Mark("line", x, out_of_bag, "good", "out-of-bag risk", dash="dashdot", width=2.5),
            Mark("points", x, alone, "validation", "newest tree alone", hollow=True, size=6),
            *marks.cursor(x, **risks),
        ],
    )
