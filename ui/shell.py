"""Runs around every page: the look, the menus, and clear messages for bad input."""

from pathlib import Path

import streamlit as st

from core.errors import InputError
from ui import deferred, lesson, link, navigation
from ui.text import plain

HERE = Path(__file__).parent


def frame() -> None:
    icon = (HERE / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(f"{page.title} · LearnLab", icon, "wide", initial_sidebar_state=272)
    st.html(HERE / "shell.css")
    link.current().publish()
    navigation.menus()


page = navigation.route()
deferred.begin()
deferred.later(frame)
lesson.begin()
try:
    page.run()
except InputError as error:
    deferred.flush()
    st.warning(plain(str(error)))
    if "Data page" in str(error):
        navigation.link_to("data", "Go to the Data page")
except Exception:
    deferred.flush()  # even after a fault of ours, the controls lead back to a working view
    raise
deferred.flush()
