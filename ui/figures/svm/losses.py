"""Hinge, logistic, perceptron and 0-1 loss side by side, and how one example moves their lines."""

from typing import Any

import numpy as np

from learnlab.core.lessons.margin_losses import LOSSES, POSITIONS, Journey
from learnlab.core.lessons.margins import UNSEEN
from learnlab.core.lessons.perceptron import Problem, extended
from learnlab.ui.figures.svm import plane
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks, style

_LOOKS: dict[str, dict[str, Any]] = {
    "0-1": {"colour": "muted", "dash": "dot"},
    "perceptron": {"colour": "class3", "dash": "dashdot"},
    "logistic": {"colour": "good", "dash": "dash"},
    "hinge": {"colour": "ink"},
}
_NEW, _FIRST = "new example", "at position 0"
_FAINT: dict[str, Any] = {"width": 7, "opacity": 0.18}


def sheet(problem: Problem, journey: Journey) -> Sheet:
    X, y, (across, up) = problem.points, problem.sample.y, journey.places.T
    drawn = [
        Mark("line", across, up, "class1", width=1, opacity=0.6, layers=(_NEW,)),
        *(
            plane.line(
                journey.weights[name][0],
                _LOOKS[name]["colour"],
                "",
                layers=(name, _FIRST),
                **_FAINT,
            )
            for name in ("logistic", "hinge")
        ),
        Mark("line", [], [], "ink", _FIRST, **_FAINT),
        *plane.examples(problem, X),
        *(plane.line(journey.weights[name], name=name, width=3, **_LOOKS[name]) for name in LOSSES),
        marks.dot(across, up, name=_NEW, size=20, **style.of_class(1)),
    ]
    facts: dict[str, Any] = {"position": np.arange(POSITIONS), "n": len(X) + 1}
    for name, loss in LOSSES.items():
        word, margins = name.replace("0-1", "zero_one"), journey.margins(name)
        scores = journey.weights[name] @ extended(X).T
        facts[f"{word}_margin"], facts[f"{word}_loss"] = margins, loss.value(margins)
        facts[f"{word}_mistakes"] = (y * scores <= 0).sum(axis=1) + (margins <= 0)
        facts[f"{word}_shift"] = np.abs(scores - scores[0]).max(axis=1)
    return Sheet(
        {
            "losses": _losses(journey),
            "plane": plane.chart(problem, "The line that each loss learns", drawn, journey.places),
        },
        ["losses plane"],
        Slider("position", "position", range(POSITIONS), 6, seconds=10),
        [_sentence(facts, step) for step in range(POSITIONS)],
        facts,
        columns=(1, 1.25),
    )


def _losses(journey: Journey) -> Chart:
    # The 0-1 loss jumps just after 0.
    x = np.sort(np.append(np.arange(-100, 101) / 10, 1e-6))
    drawn = [
        Mark("area", *marks.outlines([[-np.inf, 0, *marks.EDGES]]), "bad", opacity=0.07),
        Mark("text", [-1.6, 1.6], [4.75, 4.75], text=["wrong side", "correct side"], size=10),
    ]
    for name, loss in LOSSES.items():
        margins, colour = journey.margins(name), _LOOKS[name]["colour"]
        drawn.append(Mark("line", x, loss.value(x), name=name, width=3, **_LOOKS[name]))
        drawn.append(marks.dot(margins, loss.value(margins), colour, size=14, layers=(name, _NEW)))
    drawn.append(marks.key(_NEW, colour="muted"))
    return Chart("One example's loss", Axis("y · score", (-4, 4)), Axis("loss", (-0.15, 5)), drawn)


def _sentence(facts: dict[str, Any], step: int) -> tuple[str, str]:
    margin = facts["hinge_margin"][step]
    hinge, logistic = (
        marks.number(facts[f"{name}_loss"][step], 2) for name in ("hinge", "logistic")
    )
    if margin > 1 + UNSEEN:
        lead, paid = (
            "Outside the margin.",
            "The new example has no hinge loss, so the SVM ignores it.",
        )
    elif margin >= 1 - UNSEEN:
        lead, paid = (
            "On the edge of the margin.",
            "The new example has no hinge loss, but only just.",
        )
    else:
        lead = "Inside the margin." if margin > 0 else "On the wrong side."
        paid = f"The new example has a hinge loss of {hinge}, so it pulls on the SVM."
    mistakes = marks.count(facts["hinge_mistakes"][step], "mistake")
    return lead, (
        f"{paid} Its logistic loss is {logistic}. The SVM makes {mistakes}, and the fewest that "
        f"a line can make is {facts['zero_one_mistakes'][step]}."
    )
