"""The two leaks. Each sheet sets the wrong way to cross-validate beside the right one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.lessons.pitfalls import Entry, Trial
from learnlab.core.lessons.pitfalls.leakage import CANDIDATES, NOISE, Copies, Leak, projections
from learnlab.ui.figures.labs import shared
from learnlab.ui.figures.pitfalls import risks
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks

_LEADS = {
    -1: "Leakage makes the estimated risk clearly lower.",
    0: "Here the two risks are too close to call.",
    1: "Here leakage happens to make the estimated risk higher.",
}
_VERDICTS = {-1: "lower", 0: "too close to call", 1: "higher"}
_REACH = 3.2  # standard deviations that a projection shows


def _risk_chart(
    trial: Trial,
    entry: Entry,
    leak: Leak,
    along: str,
    labels: Sequence[str],
    names: tuple[str, str],
) -> Chart:
    leaky = {"colour": "ink", "dash": "dash", "width": 3}
    honest = {"colour": "validation", "width": 3}
    curves = {names[0]: (leak.leaky, leaky), names[1]: (leak.honest, honest)}
    title = f"Cross-validation of {risks.title(entry)}, {entry.learner.slider.label(entry.value)}"
    return replace(risks.chart(trial, along, labels, curves), title=title)


def _sentences(leak: Leak, reasons: Sequence[str]) -> list[tuple[str, str]]:
    steps = zip(leak.difference.tolist(), leak.warnings, reasons, strict=True)
    return [(_LEADS[sign], f"{warning} {reason}".strip()) for sign, warning, reason in steps]


def _facts(leak: Leak) -> dict[str, Any]:
    verdicts = [_VERDICTS[sign] for sign in leak.difference.tolist()]
    return {"leaky_risk": leak.leaky, "honest_risk": leak.honest, "verdict": verdicts}


def _two_sets(trial: Trial, places: Floats, y: Array, held: Array, **look: Any) -> list[Mark]:
    """The first fold's training set, and over it its validation set, which is hollow."""
    classes, size, drawn = trial.experiment.data.classes, marks.marker_size(len(y)), []
    for name, own in (("training", ~held), ("validation", held)):
        hollow = name == "validation"
        shown = {key: value[:, own] for key, value in look.items()}
        shown |= {"hollow": hollow, "size": size + 5 * hollow, "pin": False}
        points = marks.class_points(places[..., own, :], y[own], classes, not hollow, **shown)
        drawn += [replace(each, layers=[*each.layers, name]) for each in points]
    return [*drawn, marks.key("validation", colour="muted", hollow=True)]


def chosen_inputs(trial: Trial, entry: Entry, kept: Sequence[int], leak: Leak) -> Sheet:
    def picture(title: str, places: Floats) -> Chart:
        inside = np.clip(places, -0.97 * _REACH, 0.97 * _REACH)
        return Chart(
            title,
            Axis("main direction of the kept inputs", (-_REACH, _REACH)),
            Axis("second direction", (-_REACH, _REACH)),
            _two_sets(trial, inside, trial.sample.y, trial.fold_of == 0),
        )

    before, inside = projections(trial, kept)
    is_noise, labels = trial.experiment.data.title == NOISE, [str(count) for count in kept]
    truth = " All inputs are noise, so the true risk is 50%." * is_noise
    reasons = [
        f"The risk is {marks.percent(leaky)} if the {count} inputs are chosen before the folds, "
        f"and {marks.percent(honest)} if inside them.{truth}"
        for count, leaky, honest in zip(kept, leak.leaky, leak.honest, strict=True)
    ]
    along = f"inputs kept, out of {max(CANDIDATES, trial.sample.X.shape[1]):,}"
    return Sheet(
        {
            "before": picture("Inputs chosen before the folds", before),
            "inside": picture("Inputs chosen inside the fold", inside),
            "risk": _risk_chart(
                trial, entry, leak, along, labels, ("chosen before", "chosen inside")
            ),
        },
        ["before risk", "inside risk"],
        Slider("kept", "inputs kept", kept, 100, labels, seconds=7),
        _sentences(leak, reasons),
        risks.facts(trial, entry, says_rows=not is_noise) | _facts(leak) | {"kept": list(kept)},
    )


def repeated_rows(trial: Trial, entry: Entry, percentages: Sequence[int], leak: Leak) -> Sheet:
    copies = Copies.of(trial, percentages)
    rows, held = trial.sample.take(copies.original), copies.fold_of == 0
    places, exists = marks.scattered(rows), np.arange(len(rows)) < copies.sizes[:, None]
    seen = np.zeros_like(exists)
    for step, size in enumerate(copies.sizes.tolist()):
        seen[step, :size] = copies.seen(size)
    x, y = places[held].T
    drawn = [
        *_two_sets(trial, places, rows.y, held, show=exists),
        Mark("points", x, y, "ink", "also in training", show=seen[:, held], size=6),
    ]
    shares, labels = seen.sum(axis=1) / copies.sizes, [f"{each}%" for each in percentages]
    reasons = [
        f"The risk is {marks.percent(leaky)} with random folds, and {marks.percent(honest)} with "
        f"copies kept together. With random folds, {share:.0%} of the validation rows have a copy "
        "in training."
        for leaky, honest, share in zip(leak.leaky, leak.honest, shares, strict=True)
    ]
    sentences = _sentences(leak, reasons)
    sentences[0] = (
        "No row is repeated, so nothing leaks.",
        f"The risk is {marks.percent(leak.honest[0])}.",
    )
    names = "random folds", "copies together"
    return Sheet(
        {
            "map": shared.data_chart(trial.experiment, "One of the random folds", drawn, 0),
            "risk": _risk_chart(
                trial, entry, leak, "copies added (% of the rows)", [*map(str, percentages)], names
            ),
        },
        ["map risk"],
        Slider("copies", "copies added", percentages, 100, labels, seconds=7),
        sentences,
        risks.facts(trial, entry) | _facts(leak) | {"copies": list(percentages), "seen": shares},
    )
