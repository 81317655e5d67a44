"""Learning curves at each step of a learner's slider, and what they say about more data."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.lessons.learning_curves import HALF, Answer, Curves, Growing, answers
from learnlab.core.risk import first_minimum
from learnlab.ui.figures import refits
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, marks

_CLEARLY = 0.85  # another step is clearly better if it has less than this share of the risk
_LEADS: dict[Answer, str] = {
    "more data": "More data would probably help.",
    "wide gap": "A wide gap, which more data may or may not close.",
    "curves have met": "More data would help little.",
}


def sheet(experiment: Growing, found: Curves) -> Sheet:
    sizes, setting = experiment.sizes, experiment.learner.slider
    training, validation = found.training.mean(axis=0), found.validation.mean(axis=0)
    x, names, said = (
        np.array(experiment.stops, dtype=float),
        refits.names(experiment),
        answers(experiment, found),
    )
    best, baseline = first_minimum(validation[-1]), experiment.baseline
    # Wild fits leave the chart, and so do the poorest steps if they are far above the best.
    highest = min(float(np.nanmax(validation)), 1.25 * baseline, 5 * validation[-1, best] or np.inf)
    axis = refits.risk_axis(experiment, "risk", max(highest, 1.25 * validation[-1, best]))
    learning = Chart(
        "Learning curves",
        Axis("training examples N", (0, 1.04 * sizes[-1])),
        axis,
        [
            marks.band(sizes.astype(float), training.T, validation.T, "rival", "gap"),
            marks.risk_line("training", sizes, training.T),
            marks.risk_line("validation", sizes, validation.T),
            Mark("points", sizes, validation.T, "validation", layers=("validation",), pin=False),
            marks.horizontal(baseline, "rival", "baseline", dash="dashdot", width=1.5, pin=False),
        ],
        summary=f"Training and validation risk against N, for {refits.inputs(experiment)}.",
        subject=refits.subject(experiment),
    )
    smaller = max(0, len(sizes) - 5)
    fewer = Mark("line", x, validation[smaller], "muted", f"N = {sizes[smaller]:,}", dash="dot")
    along = Chart(
        f"Validation risk against {setting.name}",
        refits.setting_axis(experiment),
        axis,
        [
            replace(fewer, layers=("fewer rows",)),
            marks.risk_line("validation", x, validation[-1], f"N = {sizes[-1]:,}"),
            *marks.cursor(x, validation=validation[-1]),
        ],
        subject=refits.subject(experiment),
    )
    leads = dict(_LEADS)
    if setting.up_to_n:  # the mean of K noisy neighbours is as noisy among any number of rows
        leads["more data"] = f"More data would probably help, if you choose {setting.name} again."
    notes = refits.notes(experiment, warnings=found.warnings)
    if sizes[-1] < experiment.n_training:
        notes.append(f"To be quick, the curves stop at {sizes[-1]:,} training rows.")
    return Sheet(
        {"learning": learning, "risk": along},
        ["learning risk"],
        shared.slider(experiment),
        [
            (leads[answer], _reasons(experiment, training, validation, step))
            for step, answer in enumerate(said)
        ],
        {
            setting.key: x,
            "model": names,
            "answer": said,
            "n": int(sizes[-1]),
            "half": int(sizes[HALF]),
            "runs": len(found.validation),
            "training_risk": training[-1],
            "validation_risk": validation[-1],
            "risk_at_half": validation[HALF],
            "gap": validation[-1] - training[-1],
            "best": names[best],
            "best_risk": validation[-1, best],
            "in_percent": marks.is_share(experiment.loss),
            "notes": tuple(notes),
        },
        columns=(1.4, 1),
    )


def _reasons(experiment: Growing, training: Floats, validation: Floats, step: int) -> str:
    def text(risk: float) -> str:
        return marks.risk_text(experiment.loss, risk)

    names, sizes, last = refits.names(experiment), experiment.sizes, validation[-1]
    said = (
        f"With {names[step]}, validation risk is {text(validation[HALF, step])} at "
        f"N = {sizes[HALF]:,} and {text(last[step])} at N = {sizes[-1]:,}, where training risk is "
        f"{text(training[-1, step])}."
    )
    best = first_minimum(last)
    if last[best] < _CLEARLY * last[step]:
        said += f" With {names[best]}, the same data gives {text(last[best])}."
    return said
