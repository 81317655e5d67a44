"""Two to four learners, each with its own slider, above their risks and the paired answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Array
from learnlab.core.evaluation import comparison
from learnlab.core.evaluation.comparison import Entrant
from learnlab.core.evaluation.experiment import PLOTTED, Experiment
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet import (
    Axis,
    Card,
    Chart,
    Lookup,
    Mark,
    Raster,
    Sheet,
    Slider,
    Table,
    marks,
)

LETTERS = "ABCD"
# In the order of `comparison.outcomes`.
_ANSWERS = ("too close to call", "better", "worse", "possibly much better", "possibly much worse")
_REPLIES = (
    "A and {} are too close to call.",
    *(f"A is {each} than {{}}." for each in _ANSWERS[1:]),
)
_PARTS = ("training", "validation")
Outcomes = Mapping[tuple[int, int], Array]  # of the earlier slot against the later


@dataclass(frozen=True)
class Slot:
    place: int
    experiment: Experiment
    entrant: Entrant

    @property
    def letter(self) -> str:
        return LETTERS[self.place]

    @property
    def name(self) -> str:
        return f"{self.letter}: {self.experiment.learner.title(self.experiment.loss)}"

    @property
    def key(self) -> str:
        return f"{self.experiment.learner.slider.key}{self.place + 1}"

    @property
    def slider(self) -> Slider:
        values = self.entrant.values
        labels = [f"{value:g}" for value in values]
        whole = shared.slider(self.experiment)
        return replace(whole, key=self.key, values=values, labels=labels, owner=self.name)

    def each_step(self, entries: Any) -> Lookup:
        return Lookup((self.key,), list(entries))

    def risk_texts(self, part: str) -> list[str]:
        return [marks.risk_text(self.experiment.loss, r) for r in getattr(self.entrant, part)]


def sheet(slots: Sequence[Slot], outcomes: Outcomes, disagree: bool) -> Sheet:
    first, n = slots[0], len(slots)
    baseline = comparison.baseline([slot.experiment for slot in slots])
    n_validation = len(first.experiment.parts[1])

    def answer(i: int, j: int, words: Sequence[str] = _ANSWERS) -> Lookup:
        return Lookup(
            (slots[i].key, slots[j].key), words, outcomes[i, j], (0, 0.8, -0.8, 0.3, -0.3)
        )

    answers = {pair: answer(*pair) for pair in outcomes}
    scale = 0.9 if n == 2 else 0.7  # of the markers
    charts = {
        slot.letter: _model(
            slot, [other for other in slots if disagree and other is not slot], scale
        )
        for slot in slots
    }
    for letter, chart in charts.items():
        # Four charts in a row have room for numbers up the side of only the first.
        bare = n == 4 and letter != first.letter and not chart.y.levels
        y = replace(chart.y, ticks={}) if bare else chart.y
        charts[letter] = replace(chart, y=y, shares_legend=True)
    lead = [
        answer(0, j, [reply.format(x) for reply in _REPLIES]) for j, x in enumerate(LETTERS[1:n], 1)
    ]
    warnings = [
        slot.each_step(said and f"{slot.letter}: {said}" for said in slot.entrant.warnings)
        for slot in slots
    ]
    reasons = (
        f"The test uses the same {marks.count(n_validation, 'validation example')} for each learner. "
        "If you tune a slider on them, that learner looks better than it is."
    )
    facts: dict[str, Any] = {
        f"{part}_risk_{slot.letter}": slot.each_step(getattr(slot.entrant, part))
        for slot in slots
        for part in _PARTS
    }
    facts |= {f"{LETTERS[i]}_against_{LETTERS[j]}": each for (i, j), each in answers.items()}
    facts |= {slot.key: slot.each_step(slot.entrant.values) for slot in slots}
    if first.experiment.target is None:
        facts |= _unshared_mistakes(*slots[:2])
    facts |= {
        "baseline_risk": baseline[1],
        "n_validation": n_validation,
        "pairs": len(outcomes),
        "level": comparison.level(n),
        "notes": tuple(_notes(slots)),
    }
    # Twelve columns divide evenly among two, three or four learners.
    top = " ".join(letter for letter in charts for _ in range(12 // n))
    width = 4 if n == 4 else 5
    return Sheet(
        {
            **charts,
            "risks": _risks(slots, baseline[1]),
            "answers": _table(slots, answers, baseline),
        },
        [top, " ".join(["risks"] * width + ["answers"] * (12 - width))],
        None,
        [("What does the paired test say?", reasons)],
        facts,
        rows=(1.85, 1),
        sliders={slot.letter: slot.slider for slot in slots},
        endings=(lead, warnings),
    )


def _unshared_mistakes(a: Slot, b: Slot) -> dict[str, Lookup]:
    """For each of the two, on how many validation examples it alone is wrong."""
    truth = a.experiment.parts[1].y
    wrong_a, wrong_b = ((slot.entrant.predictions != truth).astype(float) for slot in (a, b))
    alone = {a.letter: wrong_a @ (1 - wrong_b).T, b.letter: (1 - wrong_a) @ wrong_b.T}
    return {
        f"only_{letter}_wrong": Lookup((a.key, b.key), range(len(truth) + 1), counts.astype(int))
        for letter, counts in alone.items()
    }


def _model(slot: Slot, rivals: Sequence[Slot], scale: float) -> Chart:
    experiment, entrant = slot.experiment, slot.entrant
    training, held_out = (part.take(slice(PLOTTED)) for part in experiment.parts)
    omitted = sum(map(len, experiment.parts)) - len(training) - len(held_out)
    size = scale * marks.marker_size(len(training) + len(held_out))
    if experiment.target and entrant.maps is None:
        span = experiment.data.span(experiment.target, experiment.sample.y)
        drawn = [
            Mark("line", span, span, "muted", "perfect", width=1),
            Mark("points", entrant.drawn, held_out.y, "validation", "validation", size=size),
        ]
        omitted = len(experiment.parts[1]) - len(held_out)
        return Chart(
            slot.name, Axis("prediction", span), Axis("truth", span), drawn, omitted=omitted
        )
    grid, raster = comparison.picture_grid(experiment), None
    drawn = [
        *shared.examples(experiment, training, "training", size=size),
        *shared.examples(experiment, held_out, "validation", size=size),
    ]
    # A class that is called A must not be mistaken for learner A.
    drawn = [replace(m, name=f"class {m.name}") if m.name in set(LETTERS) else m for m in drawn]
    if experiment.target is None:
        x, y = marks.scattered(held_out).T
        look: dict[str, Any] = {"ring": True, "size": 2 * size + 1, "width": 1.5}
        wrong = entrant.drawn != held_out.y
        look |= {"show": wrong, "layers": ("validation", "mistakes")}
        drawn.append(Mark("points", x, y, "validation", "validation mistake", **look))
        drawn.append(marks.key("training", colour="muted", layers=("validation",)))
        drawn.append(marks.key("validation", colour="muted", hollow=True))
        raster = None if entrant.maps is None else Raster.of(entrant.maps, grid)
    else:
        others = ["the other fits"]
        for place, other in enumerate(rivals):
            name = others[0] * (place == 0)
            drawn.append(_curve(other, "rival", name, width=1.2, follows=other.key, layers=others))
        drawn.append(_curve(slot, "model", "fit", width=2.5))
    chart = shared.data_chart(experiment, slot.name, drawn, omitted, raster, grid)
    return replace(chart, rivals=[other.letter for other in rivals if raster])


def _curve(slot: Slot, colour: str, name: str, **look: Any) -> Mark:
    x = comparison.picture_grid(slot.experiment).centres()
    return Mark("line", x, np.asarray(slot.entrant.maps), colour, name, series=slot.name, **look)


def _risks(slots: Sequence[Slot], baseline: float) -> Chart:
    """A pair of bars for each learner. The axis holds still, so a wild fit runs off its top."""
    loss, drawn = slots[0].experiment.loss, []
    for slot in slots:
        for part, left in zip(_PARTS, slot.place + np.array([-0.32, 0]), strict=True):
            risk = getattr(slot.entrant, part)[:, None]
            x, y = left + np.array([0, 0, 0.32, 0.32]), risk * [0, 1, 1, 0]
            name, series = part * (slot.place == 0), f"{slot.name}, {part}"
            bar = Mark("area", x, y, part, name, series=series, follows=slot.key, layers=(part,))
            drawn.append(bar)
    drawn.append(marks.horizontal(baseline, "ink", "baseline", dash="dot", width=1.5))
    highest = max(max(s.entrant.training.max(), s.entrant.validation.max()) for s in slots)
    return Chart(
        f"Risks ({marks.loss_name(loss)})",
        Axis("", (-0.5, len(slots) - 0.5), ticks={slot.place: slot.letter for slot in slots}),
        marks.risk_axis(loss, baseline, min(highest, 2 * baseline or highest)),
        drawn,
        summary="The table beside it has the same numbers.",
    )


def _table(
    slots: Sequence[Slot], answers: Mapping[tuple[int, int], Lookup], baseline: Sequence[float]
) -> Card:
    later, loss = slots[1:], slots[0].experiment.loss
    cells: list[list[str | Lookup]] = [
        [
            *(slot.each_step(slot.risk_texts(part)) for part in _PARTS),
            *(answers.get((slot.place, other.place), "") for other in later),
        ]
        for slot in slots
    ]
    cells.append([*(marks.risk_text(loss, risk) for risk in baseline), *[""] * len(later)])
    head = [*_PARTS, *(f"against {other.letter}" for other in later)]
    table = Table(head, [*(slot.name for slot in slots), "Baseline"], [cells], even=True)
    return Card("Risks, and the result of each test", [table])


def _notes(slots: Sequence[Slot]) -> list[str]:
    first = slots[0].experiment
    used = len(first.sample)
    drawn = sum(min(len(part), PLOTTED) for part in first.parts)
    said = marks.left_out(len(first.data), used, used)
    if drawn < used:
        said.append("All validation rows are scored; the charts draw a random sample.")
    if first.target is None and not comparison.can_be_drawn(first):
        said.append(
            f"Only 2 of the {len(first.variables)} inputs are shown, so there are no regions."
        )
    for slot in slots:
        experiment, size = slot.experiment, len(slot.experiment.parts[0])
        own = [*experiment.learner.notes(size), experiment.learner.use_of_loss(experiment.loss)]
        own.append(shared.sampled(experiment))
        said += [f"{slot.letter}: {' '.join(filter(None, own))}"] * any(own)
    return said
