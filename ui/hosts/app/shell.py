"""Runs around every page: the look, the menus, and clear messages for bad input."""

from pathlib import Path

import streamlit as st

from learnlab.core.errors import InputError
from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import assets, deferred, keeper, lesson, navigation, scenes
from learnlab.ui.settings import link
from learnlab.ui.work.store import FileOnItsWay
from learnlab.ui.work.tables import MissingTableError


def frame() -> None:
    st.set_page_config(f"{page.title} · LearnLab", assets.ICON, "wide", initial_sidebar_state=272)
    link.current().publish()
    presenting = link.current().presenting
    key = "presenting" if presenting else "menus"
    with st.container(key=key, horizontal=True, vertical_alignment="center", gap="xsmall"):
        if presenting:
            st.html(Path(__file__).with_name("presenting.css"))
            if not scenes.caption():
                st.title(lesson.page().question, anchor=False, width="stretch")
        else:
            navigation.menus()
        scenes.buttons()


try:
    page = navigation.route()
except InputError as error:  # a teacher's slip in pages/text
    st.warning(plain(str(error)))
    st.stop()
deferred.begin()
deferred.later(frame)
lesson.begin()
try:
    page.run()
except FileOnItsWay:
    deferred.flush()
    st.caption("Opening your table…")
except InputError as error:
    deferred.flush()
    with keeper.once_known("refusal") if link.current().shows_own_data else st.container():
        st.warning(plain(str(error)))
        if isinstance(error, MissingTableError):
            keeper.store().session["page that needs a table"] = link.current().page
            navigation.link_to("data", "Go to the Data page")
except Exception:
    deferred.flush()  # even after a fault of ours, the controls lead back to a working view
    raise
deferred.flush()
with deferred.keeper_slot():
    keeper.mount()
