"""Self-study beside a lesson's text: predict-then-see questions, and one task."""

from functools import partial
from typing import Any

import streamlit as st

from learnlab.ui import course
from learnlab.ui.course.text import fill
from learnlab.ui.hosts.app import address
from learnlab.ui.hosts.app.binding import bound
from learnlab.ui.work.record import Record


def _set_board(settings: dict[str, str]) -> None:
    address.current().start_over(settings)
    st.session_state["lift"] = st.session_state.get("lift", 0) + 1  # scrolls back up to it


def questions(page: course.Page) -> None:
    progress = Record(address.store())
    for question in page.questions:
        key, answers = f"{page.name}/{question.id}", [answer for answer, _ in question.options]
        options = dict(enumerate(answers, start=1))
        # A progress file of version 1 says only which questions were answered rightly.
        given = progress.answer(key) or (question.right if key in progress.done else None)
        number = next((option - 1 for option in options if option == given), None)
        st.radio(
            question.ask,
            options,
            number,
            options.__getitem__,
            **bound(key, given, partial(progress.set_answer, key)),
        )
        if number is None:
            continue
        feedback = question.feedback(number + 1)
        if number + 1 == question.right:
            progress.solve(key)
            st.success(feedback)
        else:
            st.info(feedback)
        st.button(
            "Show me on the board", f"show-{key}", on_click=_set_board, args=(question.settings,)
        )


def task(page: course.Page, facts: dict[str, Any]) -> None:
    progress, key, keep = Record(address.store()), f"{page.name}/task", address.current().keep
    found = page.task_for(progress.seed)
    st.markdown(fill(page.task["ask"], found.given))
    if found.settings:
        st.button("Set up the board", "task-board", on_click=_set_board, args=(found.settings,))
    with st.container(key="answer", horizontal=True, vertical_alignment="bottom"):
        answer: Any = facts
        if not found.on_board:
            given = progress.answer(key)
            answer = st.number_input(
                "Your answer",
                value=None if given is None else float(given),
                format="%g",
                step=1.0,
                **bound(key, given, partial(progress.set_answer, key)),
            )
        checked = st.button("Check", "task-check", on_click=keep)
    if checked and answer is None:
        st.info("Type a number first.")
    elif checked and found.is_solved_by(answer):
        progress.solve(key)
        st.success("**Solved.**")
    elif checked:
        st.info(f"**Not yet.** {page.task['hint']}")
    elif key in progress.done:
        st.caption("You have solved this task.")
    if st.toggle("Hint", key=f"hint-{key}", on_change=keep):
        st.markdown(page.task["hint"])
