"""What the classification and regression labs share: the K slider, risk curves and the sentence."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.evaluation.experiment import ALL_K_UP_TO, Evaluation, Experiment
from learnlab.core.evaluation.truth import Known
from learnlab.core.losses import CostMatrix
from learnlab.ui.figures import verdict
from learnlab.ui.sheet import Axis, Chart, Mark, Slider, marks


def k_slider(experiment: Experiment, default: int = 1) -> Slider:
    return Slider("k", "K", range(1, experiment.k_max + 1), default)


def _names(experiment: Experiment) -> list[str]:
    return [f"K = {k}" for k in range(1, experiment.k_max + 1)]


def risk_chart(
    experiment: Experiment,
    result: Evaluation,
    repeats: Floats | None,
    log: bool,
    known: Known | None,
) -> Chart:
    ks = np.arange(1.0, experiment.k_max + 1)
    risks = {"training": result.training.risk, "validation": result.validation.risk}
    drawn, extent = [], list(risks.values())
    if repeats is not None:
        for kind, runs in zip(risks, repeats.transpose(1, 0, 2), strict=True):
            band = marks.band(ks, runs.min(axis=0), runs.max(axis=0), kind)
            drawn.append(replace(band, series=f"{kind}, range"))
            drawn.append(
                Mark(
                    "line",
                    ks,
                    runs.mean(axis=0),
                    kind,
                    series=f"{kind}, mean",
                    width=6,
                    opacity=0.35,
                )
            )
        drawn.append(Mark("line", [], [], "muted", "mean", width=6, opacity=0.5))
        drawn.append(marks.band(ks[:0], ks[:0], ks[:0], "ink", f"range of {len(repeats)} splits"))
        extent.append(repeats)
    if known and known.risks is not None:
        risks["true"] = known.risks
        drawn.append(marks.bayes_level(known.bayes))
        extent.append(known.risks)
    axis = verdict.risk_axis(result.verdict, experiment.loss, *extent)
    drawn = [
        verdict.stretch_mark(result.verdict, ks),
        *(marks.risk_line(kind, ks, risk) for kind, risk in risks.items()),
        *drawn,
        *verdict.landmarks(result.verdict, ks, _names(experiment), experiment.loss, axis),
        *marks.cursor(ks, **risks),
    ]
    last = max(experiment.k_max, 2)
    if experiment.data.frame:  # in a drawing, the axis should not move with every point
        last += -last % (10 if last < 60 else 25)
    span = (0.92, last * 1.08) if log else (1 - 0.02 * last, 1.02 * last)
    return Chart(
        f"Risk against K ({marks.loss_name(experiment.loss)})",
        Axis("K (log scale)" if log else "K", span, log=log),
        axis,
        drawn,
        subject=f"{experiment.data.title} {experiment.target} {experiment.loss.name}",
    )


def sentences(
    experiment: Experiment, result: Evaluation, repeats: Floats | None, known: Known | None
) -> list[tuple[str, str]]:
    """For each K: the verdict, the numbers behind it, and whatever would surprise a student."""

    def text(risk: float) -> str:
        return marks.risk_text(experiment.loss, risk)

    names, lines = _names(experiment), []
    for row in range(experiment.k_max):
        lead, reasons = verdict.sentence(result.verdict, row, names, experiment.loss)
        parts = [reasons, _surprise(experiment, result, row)]
        if (confusion := result.validation.confusion) is not None:
            parts.append(verdict.never_predicted(confusion[row], experiment.data.classes))
        if known:
            parts.append(_true_risk(experiment, known, row))
        if repeats is not None:
            runs = repeats[:, 1, row]
            parts.append(
                f"Over {len(runs)} splits, validation risk runs from {text(runs.min())} to "
                f"{text(runs.max())} (mean {text(runs.mean())})."
            )
        lines.append((lead, " ".join(filter(None, parts))))
    return lines


def _true_risk(experiment: Experiment, known: Known, row: int) -> str:
    if known.risks is None:
        return "The true APE risk is infinite, because the target can come arbitrarily near 0."

    def text(risk: float) -> str:
        if experiment.target is not None:
            return marks.risk_text(experiment.loss, risk)
        if marks.is_share(experiment.loss):
            return f"{risk:.{known.digits - 2}%}"
        return marks.number(risk, 2)

    return f"True risk is {text(known.risks[row])}; Bayes risk is {text(known.bayes)}."


def _surprise(experiment: Experiment, result: Evaluation, row: int) -> str:
    learning = experiment.parts[0]
    if experiment.target is None and learning.y.min() == learning.y.max():
        return "The training set has only one class."
    if row == 0 and result.conflicts:
        return "Training risk is not 0 because identical inputs carry different outputs."
    if isinstance(experiment.loss, CostMatrix):
        return "With one neighbour the costs have no effect: raise K." if row == 0 else ""
    if experiment.target is None and row == 1:
        return "Two neighbours that disagree tie and the nearer wins, so K = 2 is K = 1."
    if experiment.target is None and row + 1 == len(learning):
        sizes = np.bincount(learning.y)
        if np.count_nonzero(sizes == sizes.max()) > 1:
            return "With every point voting, the largest classes tie and the nearest one decides."
    return ""


def notes(experiment: Experiment, result: Evaluation) -> list[str]:
    """What was left out, and why."""
    used = len(experiment.sample)
    said = marks.left_out(len(experiment.data), used, used - result.omitted)
    if experiment.k_max < result.training.size:
        said.append(
            f"K stops at {experiment.k_max} on training sets of more than {ALL_K_UP_TO} rows."
        )
    return said


def facts(
    experiment: Experiment, result: Evaluation, repeats: Floats | None, known: Known | None
) -> dict[str, Any]:
    return {
        "k": np.arange(1, experiment.k_max + 1),
        "training_risk": result.training.risk,
        "validation_risk": result.validation.risk,
        "validation_total": result.validation.risk * result.validation.size,
        "verdict": list(result.verdict.words),
        "n_tied": int(result.verdict.stretch.sum()),
        "baseline_risk": result.verdict.baseline,
        "range_over_splits": None if repeats is None else np.ptp(repeats[:, 1], axis=0),
        "true_risk": known and known.risks,
        "bayes": known and known.bayes,
        "best_k": result.best_k,
        "best_risk": result.validation.risk[result.best_k - 1],
        "n_learning": result.training.size,
        "n_validation": result.validation.size,
        "loss": marks.loss_name(experiment.loss),
        "elicits": experiment.loss.elicits,
        "notes": tuple(notes(experiment, result)),
    }
