"""What the pitfalls' sheets share: cross-validation risks along the slider, and the learners' looks."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.learners import name_of
from learnlab.core.learners.linear import Linear
from learnlab.core.lessons.pitfalls import FOLDS, Entry, Trial
from learnlab.core.losses import ZeroOne
from learnlab.ui.sheet import Axis, Chart, Mark, marks

Look = dict[str, Any]
# These keep their lines on every tab, in colours that the first classes on a map do not have.
_LINES = {
    "K-nn": ("class7", "solid"),
    "SVM": ("class3", "dashdot"),
    "Logistic": ("class6", "dash"),
    "Lasso": ("class9", "dash"),
    "Tree": ("class13", "dot"),
}


def title(entry: Entry) -> str:
    return "Lasso" if entry.learner == Linear("lasso") else entry.learner.title(ZeroOne())


def fact_name(entry: Entry) -> str:
    return "lasso" if title(entry) == "Lasso" else name_of(entry.learner)


def looks(entries: Sequence[Entry]) -> list[Look]:
    """The first is the chosen learner, whose line is the thickest."""
    lines = [_LINES.get(title(entry), ("ink", "solid")) for entry in entries]
    return [
        {"colour": colour, "dash": dash, "width": 3 if place else 4.5}
        for place, (colour, dash) in enumerate(lines)
    ]


def chart(
    trial: Trial, along: str, labels: Sequence[str], curves: Mapping[str, tuple[Floats, Look]]
) -> Chart:
    """The slider's steps are evenly spaced, and have the `labels`."""
    x = np.arange(len(labels), dtype=float)
    baseline: Look = {"dash": "dashdot", "width": 1.5, "pin": False}
    drawn = [marks.vertical(x, width=1)]
    for name, (risks, look) in curves.items():
        drawn.append(Mark("line", x, risks, name=name, **look))
        drawn.append(marks.dot(x, risks, look["colour"], size=11, layers=[name]))
    highest = max(float(risks.max()) for risks, _ in curves.values())
    if trial.baseline <= 1.15 * highest + 0.1:  # far above the curves, it would flatten them
        drawn.append(marks.horizontal(trial.baseline, "muted", "baseline", **baseline))
        highest = max(highest, trial.baseline)
    ticks = dict(zip(x.tolist(), labels, strict=True))
    return Chart(
        f"Risk by {FOLDS}-fold cross-validation",
        Axis(along, (-0.4, len(x) - 0.6), ticks=ticks),
        marks.risk_axis(ZeroOne(), highest),
        drawn,
        subject=trial.experiment.data.title,
    )


def facts(trial: Trial, entry: Entry, says_rows: bool = True) -> dict[str, Any]:
    data, complete, used = trial.experiment.data, len(trial.experiment.sample), len(trial.sample)
    notes = marks.left_out(len(data), complete, complete)
    if says_rows and used < complete:
        notes.append(f"This uses a random {used:,} of the {complete:,} rows.")
    return {
        "rows": used,
        "learner": title(entry),
        "setting": entry.learner.slider.label(entry.value),
        "baseline_risk": trial.baseline,
        "notes": tuple(notes),
    }
