"""A verdict in words and as marks on a risk chart, for any learner's path of models."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats, Ints
from learnlab.core.evaluation.verdict import Verdict
from learnlab.core.losses import Loss
from learnlab.ui.sheet import Axis, Mark, marks

_LEADS = {"best": "Best on this split.", "worse": "Worse on this split."}
_BASELINE_REACH = 1.5  # times the highest curve: a baseline above that would flatten the curves
_CURVE_REACH = 4  # times the baseline


def sentence(verdict: Verdict, step: int, names: Sequence[str], loss: Loss) -> tuple[str, str]:
    """A lead and its reasons. `names` has one for each step, such as "K = 3"."""
    word = verdict.words[step]
    training, validation = (
        marks.risk_text(loss, risks[step]) for risks in (verdict.training, verdict.validation)
    )
    gap = ", a clear gap" if verdict.gap[step] and word != "underfitting" else ""
    return (
        _LEADS.get(word, f"{word.capitalize()}."),
        f"At {names[step]}, training risk is {training} and validation risk {validation}{gap}. "
        + _comparison(verdict, step, names, loss),
    )


def _comparison(verdict: Verdict, step: int, names: Sequence[str], loss: Loss) -> str:
    word, least = verdict.words[step], verdict.validation[verdict.best]
    best = f"the best ({marks.risk_text(loss, least)} at {names[verdict.best]})"
    baseline = (
        f"The baseline, which ignores the inputs, scores {marks.risk_text(loss, verdict.baseline)}"
    )
    chance = f"on {marks.count(verdict.size, 'validation row')} the difference could be chance"
    match word:
        case "overfitting":
            return f"It is clearly worse than {best}, because it follows noise."
        case "underfitting":
            return f"It is clearly worse than {best}, because it is too rigid."
        case "no better than the baseline":
            return f"{baseline}."
        case "not clearly better than the baseline":
            return f"{baseline}; {chance}."
        case "worse" if verdict.stretch[:step].any() and verdict.stretch[step:].any():
            return f"It trails {best}, perhaps by chance: models on both sides tie with the best."
        case "worse":
            return f"It is clearly worse than {best}."
        case "possibly much worse":
            times = (
                f"{marks.number(verdict.validation[step] / least, 2)} times"
                if least
                else "far above"
            )
            return f"That is {times} {best}, though {chance}."
        case "too close to call" if verdict.validation[step] == least:
            return f"That equals {best}."
        case "too close to call":
            return f"Its difference from {best} could be chance."
        case "best":
            return _rivals(verdict, names)


def _rivals(verdict: Verdict, names: Sequence[str]) -> str:
    if verdict.stretch.sum() == 1:
        return "No model near it on the slider ties with it."
    if verdict.simplest is None:
        return "The shaded models tie with it."
    if verdict.simplest == verdict.best:
        return "The shaded models tie with it, and it is the simplest of them."
    return f"The shaded models tie with it; the simplest is {names[verdict.simplest]}."


def never_predicted(confusion: Ints, classes: Sequence[str]) -> str:
    """Of the classes that occur in one validation matrix, whose rows are predictions."""
    absent = (confusion.sum(axis=0) > 0) & (confusion.sum(axis=1) == 0)
    missed = [classes[code] for code in np.flatnonzero(absent).tolist()]
    if len(missed) > 2:
        return f"On validation, {len(missed)} classes are never predicted."
    return f"On validation it never predicts {' or '.join(missed)}." if missed else ""


def risk_axis(verdict: Verdict, loss: Loss, *curves: Floats) -> Axis:
    """Fitted to the `curves`, and to the baseline too unless that is far above them. A curve that
    shoots far above the baseline, as a wild polynomial's does, leaves the chart."""
    highest = max(float(curve.max()) for curve in curves)
    highest = min(
        highest, _CURVE_REACH * max(verdict.baseline, verdict.validation.min()) or highest
    )
    near = verdict.baseline <= _BASELINE_REACH * highest
    return marks.risk_axis(loss, highest, verdict.baseline * near)


def stretch_mark(verdict: Verdict, x: Floats) -> Mark:
    """Shading behind the steps that tie with the best. `x` has each step's place."""
    ends = np.concatenate([x[:1], x, x[-1:]])
    edges = (ends[:-1] + ends[1:]) / 2
    changes = edges[np.flatnonzero(np.diff(verdict.stretch, prepend=False, append=False))]
    left, right = changes.reshape(-1, 2).T
    boxes = np.column_stack([left, right, np.tile(marks.EDGES, (len(left), 1))])
    shading = Mark("area", *marks.outlines(boxes), "good", "ties with best", opacity=0.14)
    return replace(shading, layers=("ties", "landmarks"))


def landmarks(
    verdict: Verdict, x: Floats, names: Sequence[str], loss: Loss, axis: Axis
) -> list[Mark]:
    """The baseline, the best model and the simplest that ties with it, on the risk `axis`."""
    risk, best, simplest = verdict.validation, verdict.best, verdict.simplest
    drawn = [
        marks.horizontal(
            verdict.baseline, "rival", "baseline", dash="dashdot", width=1.5, pin=False
        )
    ]
    if verdict.baseline > axis.range[1]:
        label = f"↑ baseline {marks.risk_text(loss, verdict.baseline)}"
        above = Mark("text", x[-1:], [np.inf], "rival", text=[label], anchor="right")
        drawn.append(replace(above, layers=("baseline",)))
    star = marks.dot(x[best], risk[best], "ink", f"best {names[best]}", **marks.BEST)
    drawn.append(replace(star, layers=("best", "landmarks")))
    if simplest is not None and simplest != best:
        name = f"simplest {names[simplest]}"
        diamond = marks.dot(x[simplest], risk[simplest], "good", name, symbol="diamond", size=10)
        drawn.append(replace(diamond, layers=("simplest", "landmarks")))
    return drawn
