"""An assignment's page: the student's id, one question at a time, and the file to hand in."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from learnlab.core.errors import InputError
from learnlab.ui.course.text import plain
from learnlab.ui.homework import handin, words
from learnlab.ui.homework.assignment import (
    MOST_CHARACTERS,
    Assignment,
    Problem,
    board_answer,
    student_id,
)
from learnlab.ui.hosts.app import address, board, keeper, showing
from learnlab.ui.hosts.app.binding import bound
from learnlab.ui.hosts.app.heading import Heading
from learnlab.ui.settings import Settings
from learnlab.ui.view import Shown

QUESTION = "question"  # in the link


@dataclass(frozen=True)
class _Work:
    """One student's answers, as the browser keeps them. Several may share a computer."""

    assignment: Assignment
    student: str

    @property
    def seed(self) -> int:
        return self.assignment.seed(self.student)

    @property
    def _prefix(self) -> str:
        return f"homework/{self.assignment.name}/{self.student}/"

    @property
    def answers(self) -> dict[str, Any]:
        kept = address.store().under(self._prefix)
        return {key: kept[key] for key in self.assignment.problems if key in kept}

    def keep(self, key: str, answer: Any) -> None:
        address.store().put(self._prefix + key, None if answer == "" else answer)

    def open(self, key: str) -> None:
        """From a callback. A board is set up as the student has left it, or else as it starts."""
        board.was_asked("answer")  # it was meant for the question before
        problem, kept = self.assignment.problems.get(key), self.answers.get(key)
        start = problem.start(self.seed) if problem and problem.page else {}
        address.current().start_over((kept if isinstance(kept, dict) else start) | {QUESTION: key})


def show(assignment: Assignment, ask: Settings, heading: Heading) -> None:
    student = address.store().get("student")
    if not isinstance(student, str):
        showing.show_form(partial(_ask_for_id, assignment), heading)
        return
    work, here = _Work(assignment, student), address.current()
    if here.values.get(QUESTION) not in (*assignment.problems, words.HAND_IN):
        work.open(next(iter(assignment.problems)))
        ask.values = here.values
    key = here.values[QUESTION]
    with st.container(key="homework", gap="xsmall"):
        _navigation(work, key)
        if problem := assignment.problems.get(key):
            answer_place = _question(work, key, problem)
    if problem is None:
        showing.show_form(partial(_hand_in, work), heading)
    elif problem.page is None:
        showing.show_form(st.empty, heading)
    else:
        shown = showing.show(ask, problem.view(work.seed, ask), heading)
        if problem.text.kind == "board":
            with answer_place:
                _board_answer(work, key, problem, shown)


def _ask_for_id(assignment: Assignment) -> None:
    def start() -> None:
        address.current().start_over({})
        try:
            address.store().put("student", student_id(st.session_state["student-id"]))
        except InputError as error:
            st.session_state["id-fault"] = str(error)

    st.markdown(assignment.intro, anchors=False)
    with keeper.once_known("student"), st.form("who", width=480):
        st.text_input(words.ID_LABEL, key="student-id")
        st.caption(words.ID_HELP)
        st.form_submit_button("Start", on_click=start, type="primary")
        if fault := st.session_state.pop("id-fault", None):
            st.warning(plain(fault))


def _navigation(work: _Work, key: str) -> None:
    def leave() -> None:
        address.current().start_over({})
        address.store().put("student", None)

    labels = {each: str(number) for number, each in enumerate(work.assignment.problems, 1)}
    labels[words.HAND_IN] = words.HAND_IN
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Question",
            labels,
            default=key,
            format_func=labels.__getitem__,
            required=True,
            label_visibility="collapsed",
            **bound(QUESTION, key, work.open),
        )
        st.caption(f"You are **{plain(work.student)}**.", width="content")
        st.button(words.CHANGE_ID, on_click=leave, type="tertiary")


def _question(work: _Work, key: str, problem: Problem) -> Any:
    """Returns the place for a board's answer, which is known only once the board is."""
    text, given = problem.text, work.answers.get(key)
    st.markdown(f"{problem.wording(work.seed)} ({text.worth})", anchors=False)
    kinds: dict[str, Any] = {"choice": int, "number": int | float, "text": str, "board": dict}
    given = given if isinstance(given, kinds[text.kind]) else None  # the teacher may have edited it
    name, keep = f"{work.student}/{key}", partial(work.keep, key)
    if text.kind == "choice":
        options = dict(enumerate(text.options, 1))
        place = list(options).index(given) if given in options else None
        st.radio(words.ANSWER, options, place, options.__getitem__, **bound(name, given, keep))
    elif text.kind == "number":
        value = None if given is None else float(given)
        st.number_input(
            words.ANSWER, value=value, format="%g", step=1.0, width=340, **bound(name, given, keep)
        )
    elif text.kind == "text":
        st.text_area(
            words.ANSWER, given or "", max_chars=MOST_CHARACTERS, **bound(name, given or "", keep)
        )
    return st.container(horizontal=True, vertical_alignment="center")


def _board_answer(work: _Work, key: str, problem: Problem, shown: Shown) -> None:
    now = board_answer(problem, shown)
    if board.was_asked("answer"):
        work.keep(key, now)
    kept = work.answers.get(key)
    st.button(words.USE_BOARD, "use-board", type="primary")  # hosted.js takes its click
    if kept == now:
        st.markdown(words.SAME_BOARD)
    elif kept is not None:
        st.button("Show my saved answer", on_click=work.open, args=(key,))
        st.markdown(words.OTHER_BOARD)


def _hand_in(work: _Work) -> None:
    assignment, answers = work.assignment, work.answers
    missing = [str(n) for n, key in enumerate(assignment.problems, 1) if key not in answers]
    if missing:
        st.warning(f"{words.UNANSWERED} {', '.join(missing)}.")
    else:
        st.success(words.ALL_ANSWERED)
    st.markdown(words.HOW_TO_HAND_IN)
    st.download_button(
        words.SAVE,
        partial(handin.write, assignment, work.student, answers),
        f"{assignment.name}-{work.student}.json",
        "application/json",
        on_click="ignore",
        type="primary",
    )
    st.markdown(assignment.intro, anchors=False)
