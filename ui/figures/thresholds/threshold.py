"""One threshold, seen six ways: on the scores, the map, the matrix, two curves and the cost."""

from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.evaluation.scores import Roc
from learnlab.core.lessons.thresholds import Detection, Scored, cheapest_threshold, is_useless
from learnlab.ui.figures.labs import shared
from learnlab.ui.figures.labs.classification import confusion_table
from learnlab.ui.figures.thresholds import classes
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Raster, Sheet, Slider, marks, style

KEY = "threshold"
_SHARES = (-0.03, 1.03)
_STEPS_PER_BAR, _MANY = (2, 4), 300  # with many examples in a class, and with few
_PLOTTED, _CURVE_POINTS = 300, 1000


def sheet(detection: Detection, scored: Scored, miss: float, flipped: bool) -> Sheet:
    has_probabilities = detection.original.learner.has_probabilities
    thresholds, best = scored.thresholds, scored.best_step(miss)
    looks = classes.codes(detection)
    table = confusion_table(scored.confusion, detection.classes, flipped=flipped)
    panels: dict[str, Chart | Card] = {
        "scores": _histograms(detection, scored),
        **({"map": _map(detection, scored)} if len(detection.original.variables) > 1 else {}),
        "matrix": Card("Confusion matrix", [replace(table, head_classes=looks, row_classes=looks)]),
        "roc": _roc(scored, best),
        "precision": _precision(scored, best),
        "cost": _cost(scored, miss, has_probabilities),
    }
    return Sheet(
        panels,
        ["scores map matrix" if "map" in panels else "scores scores matrix", "roc precision cost"],
        Slider(
            KEY,
            "threshold",
            thresholds.tolist(),
            0.5 if has_probabilities else 0,
            [_label(each) for each in thresholds],
            seconds=8,
        ),
        [_sentence(detection, scored, matrix, miss, best) for matrix in scored.confusion],
        _facts(detection, scored, miss),
        columns=(1.1, 1, 1.1),
        rows=(1.15, 1),
    )


def _label(threshold: float) -> str:
    return f"{threshold + 0.0:.2f}".replace("-", "−")


def _histograms(detection: Detection, scored: Scored) -> Chart:
    """Positives above the axis and negatives below, so that the threshold cuts the picture into
    the four cells of the confusion matrix."""
    thresholds, confusion = scored.thresholds, scored.confusion
    totals = confusion[0].sum(axis=0)
    stride = _STEPS_PER_BAR[int(totals.max() < _MANY)]
    edges, firsts = thresholds[::stride], np.arange(0, len(thresholds) - 1, stride)
    drawn, tallest = [], 0.0
    for true, (name, code) in enumerate(
        zip(detection.classes, classes.codes(detection), strict=True)
    ):
        # The share of the class that reaches each threshold. The last bar holds its right edge too.
        reaching = confusion[:, 1, true] / totals[true]
        beyond = np.append(reaching[firsts[1:]], 0)
        heights = reaching[firsts] - beyond
        called = np.clip(reaching[:, None] - beyond, 0, heights)
        side, colour, tallest = 2 * true - 1, f"class{code}", max(tallest, heights.max())
        fill, outline = marks.histogram(edges, side * heights, colour, name, pin=False)
        dark = Mark("area", *marks.staircase(edges, side * called), colour, opacity=0.55)
        drawn += [replace(fill, layers=[name]), replace(dark, layers=[name, "predicted"]), outline]
    top, (low, high) = 1.32 * tallest, thresholds[[0, -1]]
    for (predicted, true), cell in np.ndenumerate([["TN", "FN"], ["FP", "TP"]]):
        drawn.append(
            Mark(
                "text",
                [(low, high)[predicted]],
                [(2 * true - 1) * 0.9 * top],
                text=[f"{n:,} {cell}" for n in confusion[:, predicted, true]],
                anchor="right" if predicted else "left",
                layers=["predicted"],
                size=9,
            )
        )
    rule = np.column_stack([thresholds, thresholds]), [-0.8 * top, 0.8 * top]  # short of the labels
    drawn.append(Mark("line", *rule, name="threshold", layers=["predicted"], width=3, pin=False))
    tick = next(t for t in (1, 0.5, 0.2, 0.1, 0.05, 0.02) if t <= top)
    margin = 0.02 * (high - low)
    is_probability = detection.original.learner.has_probabilities
    return Chart(
        "Scores",
        Axis(
            f"score: probability of “{detection.classes[1]}”" if is_probability else "score",
            (low - margin, high + margin),
        ),
        Axis(
            "share of its class", (-top, top), ticks={t: f"{abs(t):.0%}" for t in (-tick, 0, tick)}
        ),
        drawn,
        summary="Of the validation set. Positives are above the axis, and negatives below it.",
        pointer="Click or drag to move the threshold.",
        hint="Drag the threshold",
        subject=detection.original.data.title,
    )


def _map(detection: Detection, scored: Scored) -> Chart:
    validation, looks = detection.parts[1], classes.codes(detection)
    shown = validation.take(slice(_PLOTTED))
    places, size = marks.scattered(shown), 0.9 * marks.marker_size(len(shown))
    points = []
    for true, (name, code) in enumerate(zip(detection.classes, looks, strict=True)):
        x, y = places[shown.y == true].T
        points.append(Mark("points", x, y, name=name, size=size, **style.of_class(code)))
    title, regions = f"2 of the {len(detection.original.variables)} inputs, so no regions", None
    if scored.on_grid is not None:
        called = scored.on_grid >= scored.thresholds[:, None]
        title, regions = "Decision regions", Raster.of(_coloured(called, looks), scored.grid)
    if omitted := len(validation) - len(shown):
        title += f" ({len(shown)} examples)"
    return shared.data_chart(detection.experiment, title, points, omitted, regions, scored.grid)


def _coloured(called: Array, looks: tuple[int, int]) -> Array:
    """Each cell's class code. This arithmetic is much quicker than `np.where` on bytes."""
    positive = called.view(np.uint8)
    return np.asarray(positive * np.uint8(looks[1]) + (1 - positive) * np.uint8(looks[0]))


def _share(curve: Roc) -> float:
    return float(curve.precision[-1])  # at the lowest threshold, everything is predicted positive


def _curves(scored: Scored, best: int, steps: bool) -> list[Mark]:
    """The ROC curves or, as `steps`, the precision-recall curves, each with the threshold's dot."""

    def drawn(curve: Roc, colour: str, layer: str, **look: Any) -> list[Mark]:
        x, y = (curve.tpr, curve.precision) if steps else (curve.fpr, curve.tpr)
        kept = np.unique(np.linspace(0, len(x) - 1, _CURVE_POINTS).round().astype(int))
        line = x[kept], y[kept]
        if steps:  # each precision holds back to the recall before it
            line = np.repeat(line[0], 2)[1:-1], np.repeat(line[1][1:], 2)
        name = f"{_share(curve):.0%} positive" if scored.unthinned else "model"
        at = curve.points_at(scored.thresholds)
        curve_line = Mark("line", *line, colour, name, layers=[layer, "curve"], **look)
        dot = marks.dot(x[at], y[at], colour, layers=[layer, name], size=12)
        star = marks.dot(x[at[best]], y[at[best]], layers=["least cost"], **marks.BEST)
        if curve is scored.unthinned:
            return [curve_line, dot]
        under = marks.band(line[0], 0 * line[1], line[1], colour, opacity=0.08)
        return [replace(under, layers=["area", name])] * (not steps) + [curve_line, star, dot]

    before = drawn(scored.unthinned, "muted", "common", dash="dash") if scored.unthinned else []
    return before + drawn(scored.curve, "validation", "rare", width=2.5)


def _roc(scored: Scored, best: int) -> Chart:
    return Chart(
        f"ROC curve (AUC {scored.curve.auc:.2f})",
        Axis("false positive rate", _SHARES, percent=True),
        Axis("recall", _SHARES, percent=True),
        [
            Mark("line", [0, 1], [0, 1], "muted", "guessing", dash="dot", pin=False),
            *_curves(scored, best, steps=False),
        ],
    )


def _precision(scored: Scored, best: int) -> Chart:
    return Chart(
        "Precision–recall curve",
        Axis("recall", _SHARES, percent=True),
        Axis("precision", _SHARES, percent=True),
        [
            marks.horizontal(_share(scored.curve), "muted", "guessing", dash="dot", pin=False),
            *_curves(scored, best, steps=True),
        ],
    )


def _cost(scored: Scored, miss: float, has_probabilities: bool) -> Chart:
    x, costs, best = scored.thresholds, scored.costs(miss), scored.best_step(miss)
    # With a rare class, the lowest thresholds cost so much that the minimum would look flat.
    span = marks.from_zero(min(costs.max(), 2 * costs[[0, -1]].min()) or costs.max())
    drawn = [
        Mark("line", x, costs, "validation", series="cost", width=2.5),
        marks.dot(x[best], costs[best], name="least cost", **marks.BEST),
        *marks.cursor(x, validation=np.minimum(costs, span[1])),
    ]
    if has_probabilities:
        look: dict[str, Any] = {"dash": "dash", "pin": False}
        drawn.insert(0, marks.vertical(cheapest_threshold(miss), "good", "formula", **look))
    margin = 0.02 * (x[-1] - x[0])
    return Chart(
        f"Cost: 1 per FP, {miss:g} per FN",
        Axis("threshold", (x[0] - margin, x[-1] + margin)),
        Axis("mean cost", span),
        drawn,
    )


def _sentence(
    detection: Detection, scored: Scored, matrix: Ints, miss: float, best: int
) -> tuple[str, str]:
    (tn, fn), (fp, tp) = matrix.tolist()
    n, (negative, positive) = tn + fn + fp + tp, detection.classes
    accuracy, alarms = marks.percent((tn + tp) / n), marks.count(fp, "false positive")
    found = f"It finds {tp:,} of the {tp + fn:,} “{positive}” examples, with {alarms}."
    if is_useless(matrix, miss):
        rounded = f"{(tn + tp) / n:.0%}".replace("100%", "Over 99%")
        lead = f"{rounded} accurate, and useless."
        more = f"Always predicting “{negative}” is {marks.percent((tn + fp) / n)} accurate."
    else:
        lead = "Nothing is predicted positive, so precision is undefined."
        if tp + fp:
            lead = f"Recall {marks.percent(tp / (tp + fn))}, precision {marks.percent(tp / (tp + fp))}."
        cheapest = _label(scored.thresholds[best])
        more = f"Accuracy is {accuracy}, and the cost is least at threshold {cheapest}."
        if miss == 1:  # the cost is then only the share of errors
            baseline = marks.percent(max(tn + fp, tp + fn) / n)
            more = f"Accuracy is {accuracy}, against {baseline} for always predicting the larger class."
    return lead, " ".join(filter(None, [scored.warning, found, more]))


def _facts(detection: Detection, scored: Scored, miss: float) -> dict[str, Any]:
    (tn, fn), (fp, tp) = scored.confusion.transpose(1, 2, 0)
    curve, common = scored.curve, scored.unthinned or scored.curve
    at, common_at = (each.points_at(scored.thresholds) for each in (curve, common))
    costs, best = scored.costs(miss), scored.best_step(miss)

    def defined(precision: Floats) -> list[float | None]:
        return [None if np.isnan(each) else each for each in precision.tolist()]

    return {
        KEY: scored.thresholds,
        "negative": detection.classes[0],
        "positive": detection.classes[1],
        "tp": tp,
        "fp": fp,
        "fn": fn,
        "tn": tn,
        "positives": int(tp[0] + fn[0]),
        "negatives": int(fp[0] + tn[0]),
        "share": _share(curve),
        "accuracy": (tp + tn) / (tp + tn + fp + fn),
        "baseline_accuracy": 1 - _share(curve),
        "recall": curve.tpr[at],
        "fpr": curve.fpr[at],
        "precision": defined(curve.precision[at]),
        "auc": curve.auc,
        "average_precision": curve.average_precision,
        "common_recall": common.tpr[common_at],
        "common_precision": defined(common.precision[common_at]),
        "common_auc": common.auc,
        "useless": [is_useless(matrix, miss) for matrix in scored.confusion],
        "miss": miss,
        "cost": costs,
        "least_cost": float(costs[best]),
        "best_threshold": float(scored.thresholds[best]),
        "formula_threshold": cheapest_threshold(miss),
        "notes": tuple(classes.notes(detection)),
    }
