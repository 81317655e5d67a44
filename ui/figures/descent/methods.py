"""Full-batch, stochastic and momentum steps, on the original input and on the standardised one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.lessons.landscape import CLOSE, STEPS, Landscape, Problem, Run
from learnlab.ui.figures.descent import charts, steps
from learnlab.ui.sheet import Card, Chart, Mark, Sheet, marks

# The stochastic path is the busiest, so it is drawn first, under the others.
_LOOKS = {
    "stochastic": ("stochastic", "rival", "circle"),
    "momentum": ("momentum", "class3", "diamond"),
    "full": ("full batch", "model", "square"),
}


@dataclass(frozen=True, eq=False)
class Race:
    """The three methods on one landscape, with one learning rate."""

    problem: Problem
    land: Landscape
    rings: Floats
    runs: Mapping[str, Run]


def sheet(original: Race, standardised: Race) -> Sheet:
    panels: dict[str, Chart | Card] = {}
    facts: dict[str, Any] = charts.facts(original.problem, original.land)
    for name, race in (("original", original), ("standardised", standardised)):
        panels[name], panels[f"{name}-risk"] = _charts(race, f"{name.capitalize()} input")
        facts[f"{name}_eta"] = float(race.runs["full"].rates[0])
        for method, run in race.runs.items():
            facts[f"{name}_{method}_risk"] = run.risks
            facts[f"{name}_{method}_steps"] = run.steps_needed
    return Sheet(
        panels,
        ["original standardised", "original-risk standardised-risk"],
        steps.slider(STEPS, 30),
        [_sentence(original, standardised)],
        facts,
        rows=(1.6, 1),
    )


def _charts(race: Race, title: str) -> tuple[Chart, Chart]:
    land, full, every = race.land, race.runs["full"], np.arange(STEPS + 1)
    paths, curves = [], []
    for method, (name, colour, symbol) in _LOOKS.items():
        run = race.runs[method]
        look: dict[str, Any] = {"symbol": symbol, "size": 12, "layers": (name,)}
        line, dots = charts.path_marks(land, run.weights, colour, name, upto=every + 1)
        paths += [line, dots] if run is full else [line]  # more dots would hide the paths
        paths.append(marks.dot(*charts.in_reach(land, run.weights), colour, **look))
        curves.append(Mark("line", every, run.risks, colour, name))
        curves.append(marks.dot(every, run.risks, colour, **look))
    paths.append(charts.start_mark(full.weights[0]))
    with_rate = f"{title}, η = {marks.number(full.rates[0])}"
    contours = charts.contour_chart(race.problem, land, race.rings, paths, with_rate)
    risk = steps.risk_chart(race.problem, land, full, [*curves, *marks.cursor(every)], title)
    return contours, replace(risk, title=f"{title}: risk")


def _sentence(original: Race, standardised: Race) -> tuple[str, str]:
    if not original.land.has_minimum:
        return "No minimum.", "The classes do not overlap, so larger weights always do better."

    def needed(race: Race, scale: str) -> str:
        done = [
            f"{_LOOKS[method][0]} needs {marks.count(run.steps_needed, 'step')}"
            for method, run in race.runs.items()
            if run.steps_needed is not None
        ]
        return f"On the {scale} input, {marks.listed(done or [f'none does in {STEPS} steps'])}."

    return (
        f"Which methods settle within {CLOSE:.0%} of the least risk?",
        f"{needed(original, 'original')} {needed(standardised, 'standardised')}",
    )
