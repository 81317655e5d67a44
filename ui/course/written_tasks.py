"""A task as a lesson's file gives it. A built-in lesson has its solution in Python instead."""

from dataclasses import dataclass
from typing import Any

from learnlab.core.errors import InputError
from learnlab.ui.course.page import Page
from learnlab.ui.course.scenes import Claim
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.settings import SEED


@dataclass(frozen=True, kw_only=True)
class WrittenTask(Claim):
    """The student types the number `answer`, or else sets up the board so that `check` is true."""

    id: str = "task"
    ask: str
    hint: str = ""
    answer: str = ""
    tolerance: float = 0

    def checked(self, needs_solution: bool) -> "WrittenTask":
        if needs_solution and bool(self.answer) == bool(self.check):
            raise InputError("A task needs either “answer”, for a number, or “check”.")
        return self

    def for_student(self, page: Page, seed: int) -> Task:
        from learnlab.ui.course import claims  # only a teacher's task needs the evaluator

        values = {SEED: str(seed)} | self.settings
        facts_at = claims.elsewhere(page, values)
        given = {**facts_at(""), "seed": int(claims.shown_at(page, values).settings.current_seed)}
        if self.answer:
            right = claims.number(self.answer, facts_at)
            return Task(given, near(right, self.tolerance + 1e-9 * abs(right)), values)

        def is_solved_by(facts: dict[str, Any]) -> bool:
            """Its names are the board's facts, and `at` starts from the task's own settings."""
            try:
                return claims.holds(self.check, lambda query: facts_at(query) if query else facts)
            except InputError:  # the board shows another view, which lacks a fact
                return False

        return Task(given, is_solved_by, values, on_board=True)
