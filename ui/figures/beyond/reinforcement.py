"""Q-learning beside value iteration, on the slippery grid."""

from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.lessons.reinforcement import ACTIVE, CELLS, EPISODES, STATES
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks


def _squares(centres: Any, half: Any) -> tuple[Floats, Floats]:
    x, y = np.transpose(centres)
    return marks.outlines(np.stack([x - half, x + half, y - half, y + half], axis=-1))


def _ice(title: str, q: Floats) -> Chart:
    """`q` is ([step,] state, action). A square's area is the size of the state's value."""
    places = np.array(STATES)[ACTIVE]
    values, policy = q.max(axis=-1)[..., ACTIVE], q.argmax(axis=-1)[..., ACTIVE]
    untried = ~q[..., ACTIVE, :].any(axis=-1)
    x, y = places.T
    walls, goals, pits = (
        [place for place, sign in CELLS.items() if sign == wanted] for wanted in "#+-"
    )
    lines = np.arange(5) - 0.5
    drawn = [
        Mark(
            "line",
            marks.joined(lines, lines),
            marks.joined(-0.5, 3.5 + 0 * lines),
            "muted",
            width=1,
        ),
        Mark(
            "line",
            marks.joined(-0.5, 3.5 + 0 * lines),
            marks.joined(lines, lines),
            "muted",
            width=1,
        ),
        Mark("area", *_squares(walls, 0.5), "muted", "wall", opacity=0.7),
        Mark("area", *_squares(goals, 0.5), "good", opacity=0.5),
        Mark("area", *_squares(pits, 0.5), "bad", opacity=0.4),
        Mark(
            "text",
            *np.transpose(goals + pits),
            text=["goal +1"] * len(goals) + ["pit −1"] * len(pits),
            size=10,
        ),
        Mark(
            "area",
            *_squares(places, 0.45 * np.sqrt(values.clip(0, 1))),
            "good",
            "value above 0",
            opacity=0.2,
            layers=("values",),
        ),
        Mark(
            "area",
            *_squares(places, 0.45 * np.sqrt((-values).clip(0, 1))),
            "bad",
            "value below 0",
            opacity=0.2,
            layers=("values",),
        ),
        Mark(
            "text",
            x,
            y + 0.12,
            text=np.where(untried, "?", np.array(list("↑→↓←"))[policy]).ravel().tolist(),
            size=17,
            layers=("policy",),
        ),
        Mark(
            "text",
            x,
            y - 0.25,
            text=[f"{value:z.2f}".replace("-", "−") for value in values.ravel()],
            size=9,
            layers=("values",),
        ),
    ]
    return Chart(
        title,
        marks.bare((-0.55, 3.55)),
        marks.bare((-0.55, 3.55)),
        drawn,
        equal=True,
        summary="Arrows show the policy.",
    )


def q_learning(learned: Floats, optimal: Floats, achieved: Floats) -> Sheet:
    """`achieved` is the true value of each step's policy, in each state."""
    best = optimal.max(axis=1)
    error = np.abs(learned.max(axis=2) - best)[:, ACTIVE].mean(axis=1)
    regret = (best - achieved)[:, ACTIVE].mean(axis=1).clip(0)
    is_best = optimal[np.arange(len(best)), learned.argmax(axis=2)] >= best - 1e-9
    right = (is_best & learned.any(axis=2)).sum(axis=1)  # in a cell never visited, it picks nothing
    steps = np.arange(len(EPISODES))
    ticks = {float(EPISODES.index(n)): f"{n:,}" for n in (0, 10, 100, 1000, 5000)}
    gaps = Chart(
        "Distance from the optimum (mean over the cells)",
        Axis("episodes", (-0.5, len(steps) - 0.3), ticks=ticks),
        Axis("difference", marks.from_zero(error, regret)),
        [
            Mark("line", steps, error, "model", "error of the learned values", width=2.5),
            Mark(
                "line",
                steps,
                regret,
                "rival",
                "reward lost by the learned policy",
                dash="dash",
                width=2.5,
            ),
            *marks.cursor(steps),
        ],
    )
    sentences = [
        (
            f"After {marks.count(n, 'episode')}, the agent picks a best move in {right[i]} of "
            f"{ACTIVE.sum()} cells.",
            f"The mean error of its values is {error[i]:.2f}.",
        )
        for i, n in enumerate(EPISODES)
    ]
    return Sheet(
        {
            "learned": _ice("Q-learning (? = not visited yet)", learned),
            "optimal": _ice("The best policy, by value iteration", optimal),
            "gaps": gaps,
        },
        ["learned optimal", "gaps gaps"],
        Slider("episodes", "episodes", EPISODES, 10, seconds=10),
        sentences,
        {
            "episodes": list(EPISODES),
            "error": error,
            "regret": regret,
            "right": right,
            "cells": int(ACTIVE.sum()),
        },
        rows=(2, 1),
    )
