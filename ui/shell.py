"""Runs around every page: the look, the menus, and clear messages for bad input."""

from pathlib import Path

import streamlit as st

from core.errors import InputError
from ui import lesson, navigation
from ui.text import plain

HERE = Path(__file__).parent

page = navigation.route()
st.set_page_config(
    f"{page.title} · LearnLab",
    (HERE / "icon.svg").read_text(encoding="utf-8"),
    layout="wide",
    initial_sidebar_state=272,
)
st.html(HERE / "shell.css")
navigation.menus()
lesson.begin()
try:
    page.run()
except InputError as error:
    st.warning(plain(str(error)))
