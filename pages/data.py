"""Bring a table, start a drawing, or look over the built-in sets."""

import streamlit as st

from learnlab.core.data import Dataset
from learnlab.core.data.describe import explained_share
from learnlab.core.drawing import MAX_POINTS, Drawing
from learnlab.ui.course.text import fill
from learnlab.ui.figures.labs import explore
from learnlab.ui.hosts.app import keeper, lesson, navigation
from learnlab.ui.settings import choosers, controls, link, sketching
from learnlab.ui.sheet import Sheet, marks
from learnlab.ui.work import drawings


def upload() -> None:
    from learnlab.ui.hosts.app import uploading  # brings in pandas, which no other page needs

    with lesson.without_board():
        uploading.form()


def draw() -> None:
    with lesson.without_board():
        st.markdown(fill(lesson.page().prose("draw"), {"limit": MAX_POINTS}))
        for label, page in (("Draw classes", "lab"), ("Draw a curve", "regression")):
            with st.container(horizontal=True):
                if st.button(label, key=f"draw-{page}", type="primary"):
                    sketching.start(Drawing.blank(page == "lab"))
                    navigation.go(page)
                kept = drawings.latest(keeper.store(), page == "lab")
                again = (
                    f"Continue your drawing of {marks.count(len(kept.points), 'point')}"
                    if kept
                    else ""
                )
                if kept and kept.points and st.button(again, key=f"resume-{page}"):
                    sketching.resume(kept)
                    navigation.go(page)


def overview(data: Dataset, x: str, y: str) -> Sheet:
    sample = data.sample([x, y]) if data.classes else data.sample([x], y)
    return explore.overview(
        data, x, y, sample.shuffled(), explained_share(data, None if data.classes else y)
    )


def look() -> None:
    with controls.panel():
        data = choosers.dataset("either")
        if data.classes:
            (x, y), page = choosers.pair(data), "lab"
        else:
            (y, x), page = choosers.target_and_input(data), "regression"
        settings = link.current().towards(page)
        controls.place("data", lambda: navigation.link_to(page, "Open in the lab", settings))
    lesson.show(overview, data, x, y)


{"upload": upload, "draw": draw, "look": look}[lesson.tab()]()
