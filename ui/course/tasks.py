"""An exercise. Each page makes its own from the student's seed, and it checks the answer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Task:
    given: dict[str, Any]  # the numbers in its wording
    is_solved_by: Callable[[Any], bool]
    settings: dict[str, str] = field(default_factory=dict)  # of a view that helps
    on_board: bool = False  # the answer is the facts of the sheet on the board, not a number


def near(value: float, tolerance: float) -> Callable[[ArrayLike], bool]:
    return lambda answer: bool(abs(np.asarray(answer, dtype=float) - value) <= tolerance)
