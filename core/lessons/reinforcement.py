"""A slippery grid, solved by value iteration when its rules are known and by Q-learning when not."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learnlab.core.arrays import Floats, Ints
from learnlab.core.loops import report

# Top row first. An episode ends at the goal (+) or in a pit (-); # is a wall.
MAP = ("...+", ".#.-", "....", ".-..")
PRIZES = {"+": 1.0, "-": -1.0}
MOVES = ((0, 1), (1, 0), (0, -1), (-1, 0))  # up, right, down, left
DISCOUNT, STEP_REWARD, EXPLORATION = 0.95, -0.04, 0.4
EPISODES = (
    0,
    1,
    2,
    3,
    5,
    7,
    10,
    15,
    20,
    30,
    50,
    70,
    100,
    150,
    200,
    300,
    500,
    700,
    1000,
    1500,
    2000,
    3000,
    5000,
)
CELLS = {
    (x, len(MAP) - 1 - row): sign for row, line in enumerate(MAP) for x, sign in enumerate(line)
}
STATES = [place for place, sign in CELLS.items() if sign != "#"]
ACTIVE = np.array([CELLS[place] == "." for place in STATES])
REWARDS = np.array([PRIZES.get(CELLS[place], STEP_REWARD) for place in STATES])  # on arrival


@dataclass(frozen=True)
class Ice:
    slip: float  # the chance of sliding to one side or the other

    @cached_property
    def transitions(self) -> Floats:
        """[state][action][next state]. Walls and edges stop a move; nothing follows the end."""
        chances = np.zeros((len(STATES), len(MOVES), len(STATES)))
        for state in np.flatnonzero(ACTIVE).tolist():
            for action in range(len(MOVES)):
                for turn, chance in ((0, 1 - self.slip), (1, self.slip / 2), (-1, self.slip / 2)):
                    (x, y), (dx, dy) = STATES[state], MOVES[(action + turn) % 4]
                    there = STATES.index((x + dx, y + dy)) if (x + dx, y + dy) in STATES else state
                    chances[state, action, there] += chance
        return chances

    def optimal_q(self) -> Floats:
        """Value iteration: Q ← E[reward + γ max Q(next)], until it stops changing."""
        q, change = np.zeros((len(STATES), len(MOVES))), 1.0
        while change > 1e-13:
            updated = self.transitions @ (REWARDS + DISCOUNT * q.max(axis=1))
            q, change = updated, np.abs(updated - q).max()
        return q

    def value_of(self, policy: Ints) -> Floats:
        """The expected discounted reward from each state, by solving Bellman's equations."""
        chances = self.transitions[np.arange(len(STATES)), policy]
        return np.asarray(
            np.linalg.solve(np.eye(len(STATES)) - DISCOUNT * chances, chances @ REWARDS)
        )

    def q_learning(self, checkpoints: Sequence[int], rng: np.random.Generator) -> Floats:
        """Q after each number of episodes. The agent sees only where it lands and what it gets."""
        cumulative, rewards, active = (
            self.transitions.cumsum(axis=2).tolist(),
            REWARDS.tolist(),
            ACTIVE.tolist(),
        )
        starts, luck = np.flatnonzero(ACTIVE).tolist(), _uniforms(rng)
        q, visits = ([[0.0] * len(MOVES) for _ in STATES] for _ in range(2))
        snapshots = []
        for done, wanted in zip([0, *checkpoints], checkpoints, strict=False):
            for _ in range(done, wanted):
                state = starts[int(next(luck) * len(starts))]
                while active[state]:
                    here = q[state]
                    action = (
                        int(4 * next(luck)) if next(luck) < EXPLORATION else here.index(max(here))
                    )
                    landed = bisect(cumulative[state][action], next(luck) * (1 - 1e-12))
                    visits[state][action] += 1
                    surprise = rewards[landed] + DISCOUNT * max(q[landed]) - here[action]
                    here[action] += surprise * 4 / (3 + visits[state][action])
                    state = landed
            snapshots.append(np.array(q))
            report(wanted / max(checkpoints[-1], 1))
        return np.array(snapshots)


def _uniforms(rng: np.random.Generator) -> Iterator[float]:
    while True:
        yield from rng.random(4096).tolist()
