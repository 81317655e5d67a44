"""The five steps of model selection."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Array
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.candidates import learner
from learnlab.core.evaluation.experiment import PLOTTED
from learnlab.core.selection import MAX_SVM_ROWS, Choice, Plan, Revealed
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Prompt, Raster, Sheet, Slider, Table, marks

_STEPS = ("1: split", "2: fit and score", "3: choose", "4: refit", "5: test")
_BASELINE = "Baseline: the best constant"
_STEP = np.arange(1, 6)[:, None]
SHOWS_THE_PICK = (1, 2)  # places on the slider: after the split, and before the winner's refit


def listed_at(step: int, choice: Choice) -> list[int]:
    """The leaderboard's candidates. Before they are scored, they are in no order of merit."""
    return choice.ranking if step else list(range(len(choice.validation)))


def five_steps(
    plan: Plan,
    choice: Choice,
    grid: Grid,
    fits: Array | None,
    test: Revealed | None,
    picked: int | None = None,
) -> Sheet:
    """`fits` holds two models on `grid`: the `picked` candidate or else the winner, as first
    fitted, and the winner after its refit."""
    names = [candidate.name(plan.loss) for candidate in plan.candidates]
    rows, held_back = plan.parts

    def text(risk: float) -> str:
        return marks.risk_text(plan.loss, risk)

    order = choice.ranking
    risks = np.vstack(
        [np.column_stack([choice.training, choice.validation])[order], choice.baseline]
    )
    listed = [*(names[i] for i in order), _BASELINE]
    scores = [[name, *map(text, pair)] for name, pair in zip(listed, risks, strict=True)]
    tint, values = np.zeros((5, len(listed), 3)), np.full((5, len(listed), 3), np.nan)
    tint[2:, :-1] = 0.25 * choice.ties[order, None]
    tint[2:, 0], values[1:, :, 1:] = 0.8, risks
    table = Table(
        ["candidate", "training", "validation"],
        [*(str(i + 1) for i in range(len(names))), "–"],
        [[[name, "", ""] for name in (*names, _BASELINE)], *[scores] * 4],
        tint=tint,
        values=values,
    )
    title = f"The {len(names)} candidates' risks ({marks.loss_name(plan.loss)})"
    if fits is not None:
        row = -1 if picked is None else order.index(picked)
        table = replace(
            table,
            buttons=[*(f"Show the model in row {i + 1}" for i in range(len(names))), ""],
            pressed=[row if step in SHOWS_THE_PICK else -1 for step in range(5)],
        )
    hint = [Prompt("Click a row to see that model.")] * (fits is not None)
    winner, best = names[choice.winner], choice.validation[choice.winner]
    training, validation = map(len, plan.splits[0])
    if plan.folds == 1:
        split = f"The training set has {training:,} rows, and the validation set {validation:,}."
        fitted = "is fitted on the training set, and scored on the validation set"
    else:
        split = f"The {plan.folds} folds share {len(rows):,} rows."
        fitted = f"is fitted {plan.folds} times, and scored each time on the fold that was left out"
    sentences = [
        ("Split the data.", f"{split} The test set has {len(held_back):,}, and is put away."),
        ("Fit and score.", f"Each of the {len(names)} candidates {fitted}."),
        (f"The winner is {winner}.", _chosen(plan, choice)),
        ("Refit the winner.", f"It now learns from all {len(rows):,} rows outside the test set."),
        _verdict(plan, test, text(best)),
    ]
    pick = "" if picked is None else names[picked]
    model, used = _model(plan, grid, fits, test is not None, pick), len(rows) + len(held_back)
    notes = marks.left_out(len(plan.data), used, used)
    if model.omitted:
        notes.append(f"All {used:,} rows are used; the chart draws a random sample of them.")
    if "svm" in plan.families and len(rows) > MAX_SVM_ROWS:
        notes.append(f"SVMs are left out: they are limited to {MAX_SVM_ROWS:,} rows.")
    notes += _on_fitting(plan, choice)
    return Sheet(
        {
            "model": model,
            "rows": _rows(plan, test is not None),
            "leaders": Card(title, [table], hint),
        },
        ["model rows", "model leaders"],
        Slider("step", "step", range(1, 6), 3, _STEPS, seconds=10),
        sentences,
        {
            "winner": winner,
            "validation_risk": best,
            "validation_risk_text": text(best),
            "n_validated": sum(len(fold) for _, fold in plan.splits),
            "touches_test": _touches_test(test is not None)[:, 0],
            "candidates": len(names),
            "test_risk": test and test.risk,
            "interval": test and test.interval,
            "n_training": training,
            "n_test": len(held_back),
            "notes": tuple(notes),
        },
        rows=(1, 2.1),
    )


def _on_fitting(plan: Plan, choice: Choice) -> list[str]:
    """How the families use the loss, and which fits failed. Each sentence is said once."""
    about: dict[str, list[str]] = {}
    for each in map(learner, plan.shortlist):
        about.setdefault(each.use_of_loss(plan.loss), []).append(each.title(plan.loss))
    for candidate, warning in zip(plan.candidates, choice.warnings, strict=True):
        about.setdefault(warning, []).append(candidate.name(plan.loss))
    return [f"{marks.listed(names)}: {said}" for said, names in about.items() if said]


def _chosen(plan: Plan, choice: Choice) -> str:
    best, baseline = (
        marks.risk_text(plan.loss, risk)
        for risk in (choice.validation[choice.winner], choice.baseline[1])
    )
    ties, others = int(choice.ties.sum()) - 1, len(choice.ties) - 1
    rivals = f"It clearly beats each of the other {others} candidates."
    if ties or choice.unclear:
        rivals = f"It does not clearly beat {ties + choice.unclear} of the other {others}"
        far = f": {ties} tie with it (shaded), and {choice.unclear} may be much worse."
        rivals += far if choice.unclear else " (shaded)."
    beats = "It beats" if choice.beats_baseline else "It does not clearly beat"
    said = f"Its validation risk is {best}. {rivals} {beats} the baseline, which has {baseline}."
    if ignored := [plan.data.classes[code] for code in choice.never_predicted]:
        which = marks.listed(ignored) if len(ignored) <= 3 else f"{len(ignored)} of the classes"
        said += f" On the validation set it never predicts {which}."
    return said


def _touches_test(revealed: bool) -> Array:
    return np.asarray((_STEP == 1) | ((_STEP == 5) & revealed))


def _verdict(plan: Plan, test: Revealed | None, validation: str) -> tuple[str, str]:
    if test is None:
        return "The test risk is still hidden.", Prompt("Reveal it only after your last choice.")
    risk, low, high, lower, higher = (
        marks.risk_text(plan.loss, each) for each in (test.risk, *test.interval, *test.widened)
    )
    said = f"Its 95% confidence interval is {low} to {high}. The validation risk was {validation}."
    if plan.target is not None:
        said += " Rare large losses can make this interval too narrow."
    if test.looks > 1:
        said += (
            f" You have looked {test.looks} times. If you keep the best result, the interval "
            f"widens: {lower} to {higher}."
        )
    return f"The test risk is {risk}.", said


def _rows(plan: Plan, revealed: bool) -> Chart:
    """One bar for each split, solid where the step reads those rows."""
    n, total, height = len(plan.parts[0]), sum(map(len, plan.parts)), len(plan.splits)
    low = np.arange(height)[::-1] + 0.06
    start, stop = np.array([(fold[0], fold[-1] + 1) for _, fold in plan.splits]).T

    def bars(
        left: Any, right: Any, part: str, named: bool, active: Array, opacity: float = 0.9
    ) -> Mark:
        boxes = np.column_stack(np.broadcast_arrays(left, right, low, low + 0.88))
        look: dict[str, Any] = {"opacity": opacity, "show": active, "layers": (part,)}
        return Mark("area", *marks.outlines(boxes), part, part * named, **look)

    parts = [
        (0, start, "training", True, _STEP <= 2),
        (stop, n, "training", False, _STEP <= 2),
        (start, stop, "validation", True, _STEP <= 3),
        (n, total, "test", True, _touches_test(revealed)),
    ]
    drawn = [
        bars(left, right, part, False, (_STEP != 4) | (part == "test"), 0.15)
        for left, right, part, _, _ in parts
    ]
    drawn += [bars(*part) for part in parts] + [bars(0, n, "training", False, _STEP == 4)]
    locked: dict[str, Any] = {"show": ~_touches_test(revealed), "layers": ("test",)}
    drawn.append(Mark("text", [(n + total) / 2], [height / 2], text=["put away"], **locked))
    ticks = {float(row): f"{row:,}" for row in (0, n, total, *start[: height == 1])}
    return Chart(
        "The rows that this step uses (dark)",
        Axis("rows, shuffled", (0, 1.03 * total), ticks=ticks),
        marks.bare((0, height)),
        drawn,
        summary="Each bar is one split: training rows, validation rows, and the test rows last.",
    )


def _model(plan: Plan, grid: Grid, fits: Array | None, revealed: bool, pick: str) -> Chart:
    rows, drawn = plan.parts[0], list[Mark]()
    size, omitted = marks.marker_size(len(rows)), 0
    for name, positions in zip(("training", "validation"), plan.splits[0], strict=True):
        shown = rows.take(positions[: PLOTTED * len(positions) // len(rows) + 1])
        omitted += len(positions) - len(shown)
        drawn += shared.examples(plan.experiment, shown, name, size=size)
        if plan.target is None:
            drawn.append(marks.key(name, colour="muted", hollow=name == "validation"))
    if revealed:
        test = plan.parts[1].take(slice(PLOTTED))
        places, omitted = marks.scattered(test), omitted + len(plan.parts[1]) - len(test)
        up = places[:, 1] if plan.target is None else test.y
        drawn.append(
            Mark("points", places[:, 0], up, "test", "test", symbol="x", size=size, show=_STEP == 5)
        )
    title, raster = f"A projection of {len(plan.variables)} inputs", None
    if fits is not None:
        title = "The first fold, and the winner" if plan.folds > 1 else "The data, and the winner"
        staged, chosen = fits[[0, 0, 0, 1, 1]], _STEP >= 3  # the refit comes at step 4
        if pick:
            title, chosen = f"{pick} (the winner from step 4)", _STEP >= 2
        if plan.target is None:
            raster = Raster.of(np.where(chosen[..., None], staged, Raster.EMPTY), grid)
        else:
            drawn.append(
                Mark("line", grid.centres(), staged, "model", "fit", width=2.5, show=chosen)
            )
    return shared.data_chart(plan.experiment, title, drawn, omitted, raster, grid)
