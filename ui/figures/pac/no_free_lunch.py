"""No free lunch: four learners on every target of a small domain."""

from typing import Any

import numpy as np

from learnlab.core.pac import NoFreeLunch
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Sheet, Slider, Table, marks, style


def no_free_lunch(found: NoFreeLunch) -> Sheet:
    n_targets, n_points = found.targets.shape
    unseen, steps = int((~found.seen).sum()), np.arange(1, n_targets + 1)
    labels = np.concatenate([found.targets[None], found.predictions]).transpose(1, 0, 2)
    row, column = np.divmod(np.arange(labels[0].size), n_points)
    flat, seen = labels.reshape(n_targets, -1), np.flatnonzero(found.seen)
    wrong: dict[str, Any] = {
        "ring": True,
        "size": 28,
        "show": (labels != labels[:, :1]).reshape(n_targets, -1),
    }
    columns = np.column_stack([seen - 0.45, seen + 0.45, 0 * seen - 4.4, 0 * seen + 0.4])
    names = ["the target", *found.names]
    table = Chart(
        "One target, and four predictions",
        Axis(
            "input", (-3.6, n_points - 0.3), ticks={float(i): str(i + 1) for i in range(n_points)}
        ),
        marks.bare((-4.6, 0.6)),
        [
            Mark("area", *marks.outlines(columns), "muted", "training set", opacity=0.18),
            Mark("text", [-0.7] * 5, -np.arange(5), text=names, anchor="right", size=9),
            *(
                Mark(
                    "points",
                    column,
                    -row,
                    name=sign,
                    size=15,
                    show=flat == code,
                    **style.of_class(code),
                )
                for code, sign in enumerate(style.SIGNS)
            ),
            Mark("points", column, -row, "bad", "mistake", **wrong),
        ],
    )
    means = found.errors.cumsum(axis=1) / steps / unseen
    running = Chart(
        "Mean error on unseen inputs",
        Axis("targets so far, the smoothest first", (0, n_targets + 3)),
        Axis("error", (-0.03, 1.03), percent=True),
        [
            *(
                Mark("line", steps, mean, colour, name, dash=dash)
                for mean, name, (colour, dash) in zip(means, found.names, style.MODELS, strict=True)
            ),
            *marks.cursor(steps),
        ],
    )
    wins = (found.errors == found.errors.min(axis=0)).cumsum(axis=1)
    cells = [
        [[str(found.errors[j, t]), f"{means[j, t]:.1%}", str(wins[j, t])] for j in range(4)]
        for t in range(n_targets)
    ]
    scores = Table(
        ["mistakes here", "mean error", "best or tied on"],
        found.names,
        cells,
        corner="learner",
        values=np.stack([found.errors, means, wins]).transpose(2, 1, 0),
    )
    sentences = []
    for t in range(n_targets):
        best = [
            name
            for name, errors in zip(found.names, found.errors[:, t], strict=True)
            if errors == found.errors[:, t].min()
        ]
        averages = marks.listed(
            [f"{mean:.1%} for {name}" for mean, name in zip(means[:, t], found.names, strict=True)]
        )
        lead = f"Best on this target: {marks.listed(best)}."
        if t + 1 == n_targets:
            lead = "Over all targets, no learner is ahead."
        elif len(best) == len(found.names):
            lead = "All the learners tie on this target."
        sentences.append(
            (
                lead,
                f"After {marks.count(t + 1, 'target')}, the mean error is {averages}.",
            )
        )
    return Sheet(
        {"target": table, "means": running, "scores": Card("Scores", [scores])},
        ["target means", "target scores"],
        Slider("world", "target", steps.tolist(), 6),
        sentences,
        {
            "unseen": unseen,
            "nn_errors": found.errors[0],
            "nn_mean": means[0],
            "best_other_mean": means[1:].min(axis=0),
            "lowest_mean": means.min(axis=0),
            "highest_mean": means.max(axis=0),
        },
        rows=(2.4, 1),
    )
