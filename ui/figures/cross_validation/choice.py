"""The value that one split chooses and the value that cross-validation chooses, shuffle by shuffle."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats, Ints
from learnlab.core.lessons.cross_validation import Folded, Shuffled, middle_range
from learnlab.core.risk import first_minimum
from learnlab.ui.figures import refits
from learnlab.ui.figures.cross_validation.folds import top
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks

SHUFFLE = "shuffle"  # the slider's key
_CLEARLY = 0.8  # one range is clearly narrower if it is less than this share of the other
_ENOUGH = 10  # shuffles, before the two ranges are compared
_COLOURS = ("rival", "model")


def sheet(experiment: Folded, found: Shuffled) -> Sheet:
    x, count = np.array(experiment.stops, dtype=float), len(found.folded)
    ways = {"One split": found.one_split, f"{experiment.folds}-fold cross-validation": found.folded}
    chosen = [np.array([first_minimum(curve) for curve in risks]) for risks in ways.values()]
    axis = refits.risk_axis(
        experiment, "validation risk", top(experiment, found.folded.mean(axis=0))
    )
    best = first_minimum(found.folded.mean(axis=0))
    tallest = max(int(np.bincount(steps).max()) for steps in chosen)
    panels: dict[str, Chart] = {}
    for name, (title, risks), steps, colour in zip(
        ("single", "folded"), ways.items(), chosen, _COLOURS, strict=True
    ):
        panels[name] = _curves(experiment, title, risks, steps, colour, axis)
    panels["choices"] = _choices(experiment, list(ways), chosen, tallest)
    names, shuffles = refits.names(experiment), np.arange(1, count + 1)
    widths = [_width(experiment, x[steps]) for steps in chosen]
    facts: dict[str, Any] = {
        SHUFFLE: shuffles,
        "shuffles": count,
        "folds": experiment.folds,
        "setting": experiment.learner.slider.name,
        "n": len(experiment.sample),
        "n_validation": -(-len(experiment.sample) // experiment.folds),
        "single_choice": [names[step] for step in chosen[0]],
        "folded_choice": [names[step] for step in chosen[1]],
        "single_range": _range_text(experiment, x[chosen[0]]),
        "folded_range": _range_text(experiment, x[chosen[1]]),
        "single_width": widths[0],
        "folded_width": widths[1],
        "best": names[best],
        "single_deviation": found.one_split[:, best].std(ddof=1),
        "folded_deviation": found.folded[:, best].std(ddof=1),
        "in_percent": marks.is_share(experiment.loss),
        "notes": tuple(refits.notes(experiment, warnings=found.warnings)),
    }
    labels = [f"{shuffle} of {count}" for shuffle in shuffles]
    return Sheet(
        panels,
        ["single folded", "choices choices"],
        Slider(SHUFFLE, "shuffle", shuffles.tolist(), count, labels),
        [_sentence(experiment, x[chosen[0][:n]], x[chosen[1][:n]]) for n in shuffles],
        facts,
        rows=(1.4, 1),
    )


def _curves(
    experiment: Folded, title: str, risks: Floats, steps: Ints, colour: str, axis: Axis
) -> Chart:
    x, count = np.array(experiment.stops, dtype=float), len(risks)
    lowest, before = risks[np.arange(count), steps], np.arange(count)
    earlier = Mark("line", *marks.strands(x, risks), colour, "earlier shuffles", width=1)
    drawn = [
        replace(earlier, opacity=0.25, upto=(len(x) + 1) * before),
        Mark("line", x, risks, colour, "this shuffle", width=3, pin=False),
        Mark("points", x[steps], lowest, "ink", size=7, upto=before, layers=("earlier shuffles",)),
        marks.dot(x[steps], lowest, "ink", "its choice", pin=False, **marks.BEST),
    ]
    subject = refits.subject(experiment)
    return Chart(title, refits.setting_axis(experiment), axis, drawn, subject=subject)


def _choices(experiment: Folded, names: list[str], chosen: list[Ints], tallest: int) -> Chart:
    """A dot for each shuffle. One split's pile up above the axis, and the others below it."""
    x, drawn = np.array(experiment.stops, dtype=float), []
    for name, steps, colour, side in zip(names, chosen, _COLOURS, (1, -1), strict=True):
        height = side * np.tril(steps[:, None] == steps).sum(axis=1)
        look: dict[str, Any] = {"size": 10, "symbol": "circle" if side > 0 else "square"}
        look["upto"] = np.arange(1, len(steps) + 1)
        drawn.append(Mark("points", x[steps], height, colour, name.lower(), **look))
    return Chart(
        "The choices: one dot for each shuffle",
        refits.setting_axis(experiment),
        marks.bare((-tallest - 1, tallest + 1)),
        [marks.horizontal(0.0, "muted", width=1), *drawn],
        summary=f"The choices that each way makes for {refits.inputs(experiment)}.",
        subject=refits.subject(experiment),
    )


def _width(experiment: Folded, choices: Floats) -> float:
    """Of the middle range, as it looks on the chart's axis."""
    low, high = middle_range(choices)
    return float(np.log(high / low)) if refits.setting_axis(experiment).log else high - low


def _range_text(experiment: Folded, choices: Floats) -> str:
    low, high = map(experiment.learner.slider.label, middle_range(choices))
    return low if low == high else f"between {low} and {high}"


def _sentence(experiment: Folded, single: Floats, folded: Floats) -> tuple[str, str]:
    setting = experiment.learner.slider
    if len(single) < _ENOUGH:
        return (
            f"Shuffle {len(single)}.",
            f"One split finds the lowest risk with {setting.label(single[-1])}, and "
            f"cross-validation finds it with {setting.label(folded[-1])}.",
        )
    one, many = (_width(experiment, choices) for choices in (single, folded))
    lead = "Both choices jump about equally." if one or many else "Both choices are steady."
    if many < _CLEARLY * one:
        lead = "Cross-validation's choice jumps less."
    elif one < _CLEARLY * many:
        lead = "Here, one split's choice jumps less."
    return lead, (
        f"In most of these {len(single)} shuffles, one split's choice is "
        f"{_range_text(experiment, single)}. Cross-validation's is {_range_text(experiment, folded)}."
    )
