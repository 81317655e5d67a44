"""The folds one by one: who is held out, the curve that each fold adds, and the choice."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data import Sample
from learnlab.core.evaluation.comparison import picture_grid
from learnlab.core.evaluation.experiment import PLOTTED
from learnlab.core.lessons.cross_validation import MAX_DRAWN_FOLDS, Folded, Validated
from learnlab.core.risk import first_minimum, standard_error
from learnlab.ui.figures import refits
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet import Axis, Chart, Mark, Raster, Sheet, Slider, marks

FOLD = "fold"  # the slider's key
_MOST_STOPS = 200


def stops(folds: int) -> Ints:
    """How many folds are done at each step. Very many folds are taken in growing strides."""
    if folds <= _MOST_STOPS:
        return np.arange(1, folds + 1)
    return np.unique(np.geomspace(1, folds, _MOST_STOPS // 2).round().astype(int))


def drawn_places(fold_of: Ints) -> Ints:
    """A random sample of the rows, with at least one from the fold of each step."""
    order = np.random.default_rng(0).permutation(len(fold_of))
    first_of_fold = order[np.unique(fold_of[order], return_index=True)[1]]
    return np.union1d(order[:PLOTTED], first_of_fold[stops(len(first_of_fold)) - 1])


def sheet(experiment: Folded, found: Validated, models: tuple[Array, Array] | None) -> Sheet:
    done, places, summary = stops(experiment.folds), drawn_places(found.fold_of), found.summary
    held = found.fold_of[places] == done[:, None] - 1
    sizes, values = np.bincount(found.fold_of), experiment.stops
    own_best = [first_minimum(risks) for risks in found.risks[done - 1]]
    labels = [f"{fold:,} of {experiment.folds:,}" for fold in done]
    names = refits.names(experiment)
    facts: dict[str, Any] = {
        FOLD: done,
        "folds": experiment.folds,
        "n": len(experiment.sample),
        "n_validation": sizes[done - 1],
        "n_training": len(experiment.sample) - sizes[done - 1],
        "setting": experiment.learner.slider.name,
        "fold_best": [names[step] for step in own_best],
        "fold_best_value": [values[step] for step in own_best],
        "best": names[summary.best],
        "best_value": values[summary.best],
        "best_risk": summary.mean[summary.best],
        "standard_error": summary.error[summary.best],
        "limit": summary.limit,
        "simplest": names[summary.simplest],
        "simplest_value": values[summary.simplest],
        "simplest_risk": summary.mean[summary.simplest],
        "fold_spread": np.ptp(found.risks[:, summary.best]),
        "baseline_risk": experiment.baseline,
        "in_percent": marks.is_share(experiment.loss),
        "notes": (*refits.notes(experiment, len(places), found.warnings), *_rare(experiment)),
    }
    return Sheet(
        {
            "map": _map(experiment, experiment.sample.take(places), held, models, facts["best"]),
            "risk": _risks(experiment, found, done),
            "rows": _rows(sizes, done),
        },
        ["map risk", "rows risk"],
        Slider(FOLD, "fold", done.tolist(), experiment.folds, labels, min(12, 1.5 * len(done))),
        [
            *(_so_far(experiment, found, fold, names) for fold in done[:-1]),
            _choice(experiment, found),
        ],
        facts,
        rows=(2.3, 1),
    )


def _map(
    experiment: Folded, shown: Sample, held: Array, models: tuple[Array, Array] | None, best: str
) -> Chart:
    size, grid, raster = marks.marker_size(len(shown)), picture_grid(experiment), None
    larger = size + (3 if experiment.folds <= MAX_DRAWN_FOLDS else 8)
    drawn = [
        *shared.examples(experiment, shown, "training", size=size, show=~held, opacity=0.6),
        *shared.examples(experiment, shown, "validation", size=larger, show=held),
    ]
    if experiment.target is None:
        drawn.append(marks.key("training", colour="muted"))
        drawn.append(marks.key("validation", colour="muted", hollow=True))
    title = "Who is held out"
    if models is not None:
        title += f" (model: {best})"
        if experiment.target is None:
            raster, wrong = Raster.of(models[0], grid), held & (models[1] != shown.y)
            ring: dict[str, Any] = {"ring": True, "size": 2 * size + 5, "width": 1.8, "show": wrong}
            x, y = marks.scattered(shown).T
            drawn.append(Mark("points", x, y, "validation", "mistake", **ring))
        else:
            drawn.append(Mark("line", grid.centres(), models[0], "model", "fit", width=2.5))
    elif len(experiment.variables) > 2:
        title += f" ({1 if experiment.target else 2} of {len(experiment.variables)} inputs)"
    omitted = len(experiment.sample) - len(shown)
    return shared.data_chart(experiment, title, drawn, omitted, raster, grid)


def _rows(sizes: Ints, done: Ints) -> Chart:
    """A bar for each step, from the top down. The rows are in the order of their folds."""
    n, count = int(sizes.sum()), len(done)
    stop = np.cumsum(sizes)[done - 1]
    start, top = stop - sizes[done - 1], count - np.arange(count)
    bottom = top - (0.85 if count <= MAX_DRAWN_FOLDS else 1)

    def bars(left: Any, right: Any, kind: str, name: str = "") -> list[Mark]:
        boxes = np.column_stack(np.broadcast_arrays(left, right, bottom, top))
        so_far = Mark("area", *marks.outlines(boxes), kind, opacity=0.3, layers=(kind,))
        now = Mark("area", *marks.outlines(boxes[:, None]), kind, name, layers=(kind,))
        return [replace(so_far, upto=6 * np.arange(count)), now]

    dots = []
    if count > MAX_DRAWN_FOLDS:  # their blocks are too small to see
        look: dict[str, Any] = {"size": 5, "upto": np.arange(count) + 1, "layers": ("validation",)}
        dots.append(Mark("points", (start + stop) / 2, top - 0.5, "validation", **look))
    return Chart(
        "One fit for each fold",
        Axis("rows, shuffled", (0, 1.03 * n), ticks={0.0: "0", float(n): f"{n:,}"}),
        marks.bare((0, count)),
        [
            *bars(0, start, "training", "training"),
            *bars(stop, n, "training"),
            *bars(start, stop, "validation", "validation"),
            *dots,
        ],
    )


def _risks(experiment: Folded, found: Validated, done: Ints) -> Chart:
    x, summary = np.array(experiment.stops, dtype=float), found.summary
    curves, few = found.risks[done - 1], len(done) <= MAX_DRAWN_FOLDS
    mean = np.array([found.risks[:fold].mean(axis=0) for fold in done])
    error = np.array([standard_error(found.risks[:fold].T) for fold in done])
    highest = min(np.quantile(curves[:, summary.best], 0.9), 3 * summary.mean[summary.best])
    axis = refits.risk_axis(experiment, "validation risk", top(experiment, summary.mean, highest))
    so_far = Mark("line", *marks.strands(x, curves), "muted", "each fold", width=1.2, pin=False)
    points_so_far = (len(x) + 1) * np.arange(1, len(done) + 1)
    last, several = (done == done[-1])[:, None], (done > 1)[:, None]
    best, simplest = ((x[step], summary.mean[step]) for step in (summary.best, summary.simplest))
    drawn = [
        replace(so_far, opacity=0.7 if few else 0.35, upto=points_so_far),
        Mark("line", x, curves, "model", "this fold", width=2 if few else 1, pin=False),
        Mark("line", x, mean, "validation", "mean", width=3.5, show=several),
        marks.band(x, mean - error, mean + error, "validation", "± standard error", 0.2),
        marks.horizontal(
            summary.limit,
            "good",
            "limit",
            dash="dash",
            width=1.5,
            show=last,
            layers=("simplest",),
            pin=False,
        ),
        marks.dot(*simplest, "good", "simplest", symbol="diamond", size=14, show=last),
        marks.dot(*best, "ink", "best", show=last, **marks.BEST),
    ]
    return Chart(
        f"Validation risk against {experiment.learner.slider.name}",
        refits.setting_axis(experiment),
        axis,
        drawn,
        subject=refits.subject(experiment),
    )


def top(experiment: Folded, mean: Floats, also: float = 0) -> float:
    """Of a risk axis that the valley of a `mean` curve fills, with its overfitting side."""
    flexible = mean[0 if experiment.learner.slider.flexible == "first" else -1]
    wanted = max(2 * mean.min(), 1.25 * min(flexible, experiment.baseline), also)
    return float(wanted or mean.max())


def _so_far(experiment: Folded, found: Validated, fold: int, names: list[str]) -> tuple[str, str]:
    held_out = int((found.fold_of == fold - 1).sum())
    own, mean = found.risks[fold - 1], found.risks[:fold].mean(axis=0)
    said = (
        f"The model is trained on {marks.count(len(found.fold_of) - held_out, 'row')} and "
        f"validated on {marks.count(held_out, 'row')}. "
    )
    if held_out > 1 or fold == 1:
        said += f"In this fold, the lowest risk is {_lowest(experiment, own, names)}. "
    if fold > 1:
        said += f"The mean of {fold:,} folds is lowest with {names[first_minimum(mean)]}."
    return f"Fold {fold:,} of {experiment.folds:,}.", said.strip()


def _lowest(experiment: Folded, risks: Floats, names: list[str]) -> str:
    step, equals = first_minimum(risks), int(np.isclose(risks, risks.min(), 1e-10, 0).sum()) - 1
    others = f" and {marks.count(equals, 'other model')}" * bool(equals)
    return f"{marks.risk_text(experiment.loss, risks[step])}, with {names[step]}{others}"


def _choice(experiment: Folded, found: Validated) -> tuple[str, str]:
    names, summary = refits.names(experiment), found.summary
    risk, error = summary.mean[summary.best], summary.error[summary.best]
    lowest, uncertainty, baseline = (
        marks.risk_text(experiment.loss, each) for each in (risk, error, experiment.baseline)
    )
    said = f"Over {experiment.folds:,} folds, the lowest mean risk is {lowest} ± {uncertainty}."
    if risk + 2 * error >= experiment.baseline:
        return (
            "No clear gain over the baseline.",
            f"{said} The baseline, a constant, has {baseline}.",
        )
    kind = "simplest" if experiment.learner.slider.flexible else "smallest"
    rule = f"The {kind} model within one standard error of it has {names[summary.simplest]}."
    if summary.simplest == summary.best:
        rule = f"It is also the {kind} model within one standard error of that."
    return f"Best: {names[summary.best]}.", f"{said} {rule}"


def _rare(experiment: Folded) -> list[str]:
    if experiment.target is not None:
        return []
    lone = [
        experiment.data.classes[c] for c in np.flatnonzero(np.bincount(experiment.sample.y) == 1)
    ]
    named = marks.listed(lone) if 0 < len(lone) <= 3 else f"{len(lone)} classes"
    said = (
        f"There is only one example of {named}. When it is held out, no model can learn its class."
    )
    return [said] * bool(lone)
