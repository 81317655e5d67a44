"""The curse of dimensionality: distances bunch up, and some learners fail with them."""

from collections.abc import Mapping, Sequence

import numpy as np

from learnlab.core.lessons.pitfalls import Entry, HeldOut, Trial, clear_difference
from learnlab.core.lessons.pitfalls.dimensions import EDGES, Distances
from learnlab.ui.figures.pitfalls import risks
from learnlab.ui.sheet import Axis, Chart, Sheet, Slider, marks

_VERDICTS = {1: "worse", 0: "too close to call", -1: "better"}
_LEADS = {
    "worse": "{name}: {count} junk inputs make it clearly worse.",
    "too close to call": "{name}: {count} junk inputs make no clear difference.",
    "better": "{name}: {count} junk inputs happen to make it better.",
}


def sheet(
    trial: Trial, counts: Sequence[int], apart: Distances, results: Mapping[Entry, HeldOut]
) -> Sheet:
    """The first of the `results` is the chosen learner's."""
    (chosen, own), labels = next(iter(results.items())), [str(count) for count in counts]
    verdicts = [_VERDICTS[sign] for sign in clear_difference(own.wrong, own.wrong[:1]).tolist()]
    curves = {
        risks.title(entry): (results[entry].risk, look)
        for entry, look in zip(results, risks.looks(list(results)), strict=True)
    }
    name, start, sentences = risks.title(chosen), marks.percent(own.risk[0]), []
    for step, count in enumerate(counts):
        lead, change = f"{name}: without junk inputs, its risk is {start}.", ""
        if count:
            lead = _LEADS[verdicts[step]].format(name=name, count=count)
            change = f"Its risk goes from {start} to {marks.percent(own.risk[step])}."
        ratio = (
            f"On average, an example's nearest neighbour is {apart.nearest_to_farthest[step]:.0%} "
            "as far away as its farthest."
        )
        sentences.append((lead, " ".join(filter(None, [own.warnings[step], change, ratio]))))
    return Sheet(
        {"distances": _distances(apart), "risk": risks.chart(trial, "junk inputs", labels, curves)},
        ["distances risk"],
        Slider("junk", "junk inputs", counts, 0, labels, seconds=7),
        sentences,
        risks.facts(trial, chosen)
        | {f"{risks.fact_name(entry)}_risk": result.risk for entry, result in results.items()}
        | {
            "junk": list(counts),
            "real": trial.sample.X.shape[1],
            "verdict": verdicts,
            "nearest_to_farthest": apart.nearest_to_farthest,
            "settings": "; ".join(
                f"{risks.title(entry)}, {entry.learner.slider.label(entry.value)}"
                for entry in results
            ),
        },
    )


def _distances(apart: Distances) -> Chart:
    same, different = (
        pairs / np.maximum(pairs.sum(axis=1, keepdims=True), 1)
        for pairs in (apart.same, apart.different)
    )
    # The peak grows many times over as the distances bunch up, so each step fills the chart.
    peak = np.maximum(same, different).max(axis=1, keepdims=True)
    return Chart(
        "Distances between two examples",
        Axis("distance, where the mean is 1", (0, EDGES[-1])),
        Axis("how common", (0, 1.05), ticks={}),
        [
            *marks.histogram(EDGES, same / peak, "good", "same class"),
            *marks.histogram(EDGES, different / peak, "muted", "different classes", dash="dash"),
        ],
    )
