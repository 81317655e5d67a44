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


def sentence(
    verdict: Verdict, step: int, names: Sequence[str], loss: Loss, is_time: bool = False
) -> tuple[str, str]:
    """A lead and its reasons. `names` has one for each step, such as "K = 3" or "30 trees".
    `is_time` says that the steps are stages of one training run."""
    word = verdict.words[step]
    said = [both_risks(names[step], verdict.training[step], verdict.validation[step], loss)]
    if word == "overfitting":
        said.append("The model follows the noise.")
    elif word == "underfitting":
        said.append("It has not trained long enough." if is_time else "The model is too simple.")
    elif verdict.gap[step]:
        said.append("That is a clear gap.")
    said.append(_comparison(verdict, step, names, loss))
    return _LEADS.get(word, f"{word.capitalize()}."), " ".join(said)


def both_risks(name: str, training: float, validation: float, loss: Loss) -> str:
    return (
        f"With {name}, training risk is {marks.risk_text(loss, training)} "
        f"and validation risk is {marks.risk_text(loss, validation)}."
    )


def _comparison(verdict: Verdict, step: int, names: Sequence[str], loss: Loss) -> str:
    word, risk = verdict.words[step], verdict.validation[step]
    least, best = verdict.validation[verdict.best], names[verdict.best]
    lowest, baseline = (marks.risk_text(loss, each) for each in (least, verdict.baseline))
    ignoring = f"The baseline ignores the inputs and has {baseline}."
    examples = marks.count(verdict.size, "validation example")
    chance = f"On {examples}, the difference could be chance."
    match word:
        case "no better than the baseline":
            return ignoring
        case "not clearly better than the baseline":
            return f"{ignoring} {chance}"
        case "worse" if verdict.stretch[:step].any() and verdict.stretch[step:].any():
            return (
                f"The best model ({best}) has {lowest}. That may be chance: models on both sides "
                "of this one tie with the best."
            )
        case "overfitting" | "underfitting" | "worse":
            return f"With {best}, validation risk is clearly lower: {lowest}."
        case "possibly much worse":
            return f"The best model ({best}) has only {lowest}. {chance}"
        case "too close to call" if risk == least:
            return f"The best model ({best}) has the same validation risk."
        case "too close to call":
            return f"The best model ({best}) has {lowest}, but the difference could be chance."
        case "best":
            return _rivals(verdict, names)


def _rivals(verdict: Verdict, names: Sequence[str]) -> str:
    if verdict.stretch.sum() == 1:
        return "No model near it on the slider ties with it."
    if verdict.simplest is None:
        return "The models in the green area tie with it."
    if verdict.simplest == verdict.best:
        return "The models in the green area tie with it, and it is the simplest of them."
    simplest = names[verdict.simplest]
    return f"The models in the green area tie with it. The simplest of them has {simplest}."


def never_predicted(confusion: Ints, classes: Sequence[str]) -> str:
    """Of the classes that occur in one validation matrix, whose rows are predictions."""
    absent = (confusion.sum(axis=0) > 0) & (confusion.sum(axis=1) == 0)
    missed = [classes[code] for code in np.flatnonzero(absent).tolist()]
    if len(missed) > 2:
        return f"On the validation set, it never predicts {len(missed)} of the classes."
    return f"On the validation set, it never predicts {' or '.join(missed)}." if missed else ""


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
    star = marks.dot(x[best], risk[best], "ink", f"best: {names[best]}", **marks.BEST)
    drawn.append(replace(star, layers=("best", "landmarks")))
    if simplest is not None and simplest != best:
        name = f"simplest: {names[simplest]}"
        diamond = marks.dot(x[simplest], risk[simplest], "good", name, symbol="diamond", size=10)
        drawn.append(replace(diamond, layers=("simplest", "landmarks")))
    return drawn
