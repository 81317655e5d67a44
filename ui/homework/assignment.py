"""An assignment and its questions. Each student's id gives them their own seed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import blake2b
from typing import Any, Literal

from learnlab.core.errors import InputError
from learnlab.ui.cache import cached
from learnlab.ui.course.page import Page
from learnlab.ui.course.scenes import Claim
from learnlab.ui.course.text import fill
from learnlab.ui.settings import SEED, Settings, link
from learnlab.ui.sheet import Sheet, standalone
from learnlab.ui.view import Shown, View
from learnlab.ui.work.record import MAX_SEED

STUDENT_ID = r"[A-Za-z0-9._@\-]{1,64}"  # a browser reads this pattern too
ID_RULE = "An id has up to 64 letters (a to z), digits and the signs . _ @ -, and no spaces."
MOST_CHARACTERS = 2000  # in a text answer
SITE_SEEDS = 5

Source = Literal["app", "site"]


@dataclass(frozen=True, kw_only=True)
class Exercise(Claim):
    """One question of an assignment, as its file gives it."""

    kind: Literal["choice", "number", "text", "board"]
    ask: str
    points: float = 1
    options: Sequence[str] = ()
    right: int = 0  # of a choice, counted from 1
    answer: str | float = ""  # a number, or an expression for one
    tolerance: float = 0
    # What the student sees of the view at its link:
    controls: Sequence[str] = ()
    panels: Sequence[str] = ()
    hide: Sequence[str] = ()
    verdict: bool = False

    @property
    def worth(self) -> str:
        return f"{self.points:g} point{'' if self.points == 1 else 's'}"


@dataclass(frozen=True)
class Problem:
    """An exercise and, if it has a board, the page and settings that its link leads to."""

    text: Exercise
    page: Page | None = None
    given: Mapping[str, str] = field(default_factory=dict)

    def start(self, seed: int) -> dict[str, str]:
        return {SEED: str(seed), **self.given}

    def settings(self, seed: int, chosen: link.Values) -> dict[str, str]:
        """Of what the student has `chosen`, only the offered controls count."""
        offered = self.text.controls
        fixed = {key: value for key, value in self.start(seed).items() if key not in offered}
        return fixed | {key: value for key, value in chosen.items() if key in offered}

    def whole_view(self, seed: int, ask: Settings) -> View:
        """`ask` holds the student's choices, from which `Shown` takes the sliders' places."""
        assert self.page is not None
        view = self.page.view(inner := Settings(self.settings(seed, ask.values)))
        for control in inner.controls:
            if control.key in self.text.controls:
                ask.add(control)
        ask.notes, ask.datasets = inner.notes, inner.datasets
        if inner.uses_own_data:
            raise InputError("Homework cannot use your own data. Choose another data set.")
        return view

    def view(self, seed: int, ask: Settings) -> View:
        """What a student gets. Whatever it leaves out never reaches their browser."""
        text, whole = self.text, self.whole_view(seed, ask).compute
        return View(partial(_trimmed, whole, tuple(text.panels), tuple(text.hide), text.verdict))

    def wording(self, seed: int) -> str:
        """Markdown. Computing a view is slow, so that is done only if the words quote it."""
        quotes_facts = self.page and re.search(r"\[\[(?!seed[:\]])", self.text.ask)
        facts = self.shown(seed, self.start(seed)).facts if quotes_facts else {}
        return fill(self.text.ask, {**facts, "seed": seed})

    def shown(self, seed: int, chosen: link.Values) -> Shown:

        view = self.whole_view(seed, ask := Settings(dict(chosen)))
        return Shown(ask, view, cached(view.compute))


def _trimmed(
    compute: Callable[[], Sheet], panels: Sequence[str], hide: Sequence[str], verdict: bool
) -> Sheet:
    sheet = standalone.without_marks(standalone.only(compute(), panels), hide)
    if not verdict:
        sheet = replace(sheet, sentences=[("", "")], endings=((), ()))
    return replace(standalone.standalone(sheet, None), facts={})


def board_answer(problem: Problem, shown: Shown) -> dict[str, str]:
    """What is handed in of a board: the offered controls' settings, and every slider's."""
    chosen = {k: v for k, v in shown.settings.values.items() if k in problem.text.controls}
    sliders = shown.sheet.every_slider
    return chosen | {each.key: f"{each.values[shown.steps[each.key]]:.12g}" for each in sliders}


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    intro: str
    problems: Mapping[str, Problem]  # by id

    def seed(self, student: str, source: Source = "app") -> int:
        """A site has computed its pictures for only a few seeds. homework.js picks among them alike."""
        if source == "site":
            return self.site_seeds[sum(student.encode()) % SITE_SEEDS]
        return _seed(self.name, student)

    @property
    def site_seeds(self) -> list[int]:
        return [_seed(self.name, f"site {number}") for number in range(SITE_SEEDS)]

    @property
    def edition(self) -> str:
        """It changes with what students are shown, and says nothing about the right answers."""
        shown: list[Any] = [
            (key, each.text.kind, each.text.ask, list(each.text.options), each.text.link)
            for key, each in self.problems.items()
        ]
        return blake2b(repr(shown).encode(), digest_size=4).hexdigest()


def _seed(*words: str) -> int:
    """Hand-ins are marked with this, so it must never change."""
    digest = blake2b("\n".join(words).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") % (MAX_SEED + 1)


def student_id(typed: str) -> str:
    if not re.fullmatch(STUDENT_ID, typed.strip()):
        raise InputError(ID_RULE)
    return typed.strip().lower()
