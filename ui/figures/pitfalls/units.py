"""Scaling: one input changes its unit, on a map that keeps the original one."""

from collections.abc import Mapping, Sequence

import numpy as np

from learnlab.core.arrays import Ints
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.comparison import picture_grid
from learnlab.core.learners.boosting import Boosting
from learnlab.core.learners.forest import Forest
from learnlab.core.learners.tree import Tree
from learnlab.core.lessons.pitfalls import Entry, HeldOut, Trial, units
from learnlab.ui.figures.labs import shared
from learnlab.ui.figures.pitfalls import risks
from learnlab.ui.sheet import Chart, Mark, Raster, Sheet, Slider, marks

_TREES = Tree, Forest, Boosting
_ROUNDING = "Only rounding differs, for examples that lie exactly on a split."
_RING = 0.3  # of the map's width or height, whichever it reaches first


def sheet(
    trial: Trial, factors: Sequence[float], results: Mapping[Entry, HeldOut], standardised: HeldOut
) -> Sheet:
    """The first of the `results` is the chosen learner's, which is also run on standardised inputs."""
    chosen, looks = next(iter(results)), risks.looks(list(results))
    variable, name = trial.experiment.variables[units.rescaled(trial)], risks.title(chosen)
    curves = {
        risks.title(entry): (results[entry].risk, look)
        for entry, look in zip(results, looks, strict=True)
    }
    curves["standardised"] = (
        standardised.risk,
        looks[0] | {"width": 8, "opacity": 0.3, "dash": "solid"},
    )
    original = list(factors).index(1)

    def changes(result: HeldOut) -> Ints:
        return np.asarray((result.predictions != result.predictions[original]).sum(axis=1))

    changed = {entry: changes(result) for entry, result in results.items()}
    own, sentences = results[chosen], []
    for step, factor in enumerate(factors):
        count = f"{changed[chosen][step]:,}" if changed[chosen][step] else "none"
        lead = f"{name}: the new unit changes {count} of the {len(trial.sample):,} predictions."
        numbers = (
            f"Its risk is {marks.percent(own.risk[step])} on the raw numbers, and "
            f"{marks.percent(standardised.risk[step])} on standardised inputs."
        )
        differs = changed[chosen][step] or own.risk[step] != standardised.risk[step]
        rounding = _ROUNDING if differs and isinstance(chosen.learner, _TREES) else ""
        reasons = " ".join(filter(None, [own.warnings[step], numbers, rounding]))
        sentences.append((f"{name}, in the original units." if factor == 1 else lead, reasons))
    ticks = [f"{factor:g}" for factor in factors]
    return Sheet(
        {
            "map": _map(trial, chosen, factors),
            "risk": risks.chart(trial, f"{variable} is multiplied by", ticks, curves),
        },
        ["map risk"],
        Slider("factor", "unit factor", factors, 1, [f"×{each:g}" for each in factors], seconds=7),
        sentences,
        risks.facts(trial, chosen)
        | {f"{risks.fact_name(entry)}_risk": result.risk for entry, result in results.items()}
        | {f"{risks.fact_name(entry)}_changed": counts for entry, counts in changed.items()}
        | {
            "factor": list(factors),
            "input": variable,
            "standardised_risk": standardised.risk,
            "standardised_changed": changes(standardised),
        },
    )


def _map(trial: Trial, entry: Entry, factors: Sequence[float]) -> Chart:
    experiment, sample = trial.experiment, trial.sample
    grid, size = picture_grid(experiment), marks.marker_size(len(sample))
    drawn = marks.class_points(
        marks.scattered(sample), sample.y, experiment.data.classes, size=size
    )
    if not sample.text:
        drawn += _ring(trial, factors, grid)
    regions = Raster.of(units.regions(trial, entry, factors, grid), grid)
    title = f"{risks.title(entry)}, drawn in the original units"
    return shared.data_chart(experiment, title, drawn, 0, regions, grid)


def _ring(trial: Trial, factors: Sequence[float], grid: Grid) -> list[Mark]:
    """A circle in the new units, which is an ellipse in the original ones."""
    centre, spans = np.mean(grid.ranges, axis=1), np.ptp(grid.ranges, axis=1)
    radii = 1 / units.multipliers(trial, factors)
    radii *= _RING * (spans / radii).min(axis=1, keepdims=True)
    angles = np.linspace(0, 2 * np.pi, 61)
    x, y = centre[0] + radii[:, :1] * np.cos(angles), centre[1] + radii[:, 1:] * np.sin(angles)
    name = "equally far from +"
    return [
        Mark("line", x, y, name=name, layers=["ring"], pin=False),
        marks.dot(centre[0], centre[1], layers=["ring", name], symbol="cross", size=11),
    ]
