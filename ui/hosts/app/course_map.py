"""The course map: what each lesson asks, and how far the student has come."""

import streamlit as st

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.course import glossary
from learnlab.ui.course.text import plain, without_pictures
from learnlab.ui.hosts.app import address, footer, keeper, navigation
from learnlab.ui.work.record import Record

_MOST_SLIPS = 10
_ACROSS = 5  # cards in a row


def card(page: course.Page, progress: Record) -> None:
    navigation.link_to(page.name, f"**{plain(page.title)}**")
    objectives = "".join(f"\n- {without_pictures(objective)}" for objective in page.objectives)
    if page.is_homework:
        return
    question = plain(page.question) * (page.question != page.title)
    st.markdown(f"{question}\n{objectives}")
    said = [f"{page.minutes} minutes"] * bool(page.minutes)
    if page.questions:
        right = sum(f"{page.name}/{question.id}" in progress.done for question in page.questions)
        said.append(f"questions {right}/{len(page.questions)}")
    if page.task:
        said.append("task solved" if f"{page.name}/task" in progress.done else "task open")
    st.caption(" · ".join(said))


def load() -> None:
    address.current().keep()
    try:
        if file := st.session_state["progress-file"]:
            Record(address.store()).load(file.getvalue())
    except InputError as error:
        st.session_state["progress-fault"] = str(error)


def form() -> None:
    progress, prose = Record(address.store()), address.current().page.prose
    if slips := course.current().slips:
        listed = "".join(f"\n- {plain(str(slip))}" for slip in slips[:_MOST_SLIPS])
        st.warning(f"Parts of the course's folder have mistakes, and are left out.\n{listed}")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        footer.prose(prose["opening"], {})
    with right.container(border=True), keeper.once_known("progress"):
        items = {
            f"{page.name}/{name}"
            for page in course.lessons()
            for name in ["task"] * bool(page.task) + [q.id for q in page.questions]
        }
        st.markdown(
            f"**Your progress: {len(items & progress.done)} of {len(items)}** questions and tasks"
        )
        st.caption(
            f"This browser keeps your answers, and your tasks use seed {progress.seed}. To go on "
            "at another computer, take your progress there as a file."
        )
        with st.container(horizontal=True, gap="xsmall"):
            file = progress.to_file()
            st.download_button(
                "Save my progress as a file", file, "learnlab-progress.json", on_click="ignore"
            )
            keeper.forget_button()
        st.file_uploader(
            "Load saved progress", key="progress-file", on_change=load, max_upload_size=1
        )
        if fault := st.session_state.pop("progress-fault", None):
            st.warning(fault)
    for group, pages in list(course.groups().items())[1:]:
        st.header(plain(group), anchor=False)
        for first in range(0, len(pages), _ACROSS):
            for column, page in zip(st.columns(_ACROSS), pages[first:], strict=False):
                with column.container(border=True, height="stretch", gap="xsmall"):
                    card(page, progress)
    st.markdown(prose["notation"], anchors=False)
    st.header("Glossary", anchor=False)
    st.markdown(glossary.as_markdown())
