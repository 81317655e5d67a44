"""All that stands above the board: the menus, the title, the tabs, the controls and the notes.

A control knows its value from the link before its widget exists. So a run reserves this place,
sends its picture first, and fills the place afterwards: the browser has nothing else to do meanwhile.
"""

from html import escape
from pathlib import Path

import streamlit as st

from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import address, assets, navigation, scenes, widgets
from learnlab.ui.hosts.app.binding import bound
from learnlab.ui.settings import Settings, link

_REFUSED = (
    "This browser refuses to store your work, perhaps because it is full or set to block site "
    "data. Everything still works, but new answers, drawings and tables end with this tab."
)


class Heading:
    def __init__(self, ask: Settings) -> None:
        self._ask, self._place, self._is_drawn = ask, st.container(gap=None), False

    def draw(self) -> None:
        """Only the first call in a run draws."""
        if self._is_drawn:
            return
        self._is_drawn, here = True, address.current()
        title, question = f"{here.page.title} · LearnLab", here.page.heading(self._ask)
        with self._place:
            st.set_page_config(title, assets.ICON, "wide", initial_sidebar_state=272)
            here.publish()
            _top_row(here, question, self._ask)
            if not here.presenting:
                st.title(plain(question), anchor=False)
            if here.page.tabs and not (here.presenting and here.scene):
                _tabs(here)
            if not here.presenting:
                scenes.title()
                self.add_notes([_REFUSED] * self._ask.store.refused)
                widgets.draw(self._ask)

    def add_notes(self, notes: list[str]) -> None:
        if notes:
            self._place.html(f'<p role="note" class="note">{escape(" ".join(notes))}</p>')


def _top_row(here: address.OpenPage, question: str, ask: Settings) -> None:
    key = "presenting" if here.presenting else "menus"
    with st.container(key=key, horizontal=True, vertical_alignment="center", gap="xsmall"):
        if here.presenting:
            st.html(Path(__file__).parent / "static" / "presenting.css")
            if not scenes.title():
                st.title(plain(question), anchor=False, width="stretch")
            widgets.draw(ask)
        else:
            navigation.menus()
        if here.presenting or not here.page.is_homework:
            scenes.buttons()


def _tabs(here: address.OpenPage) -> None:
    first, *_ = titles = list(map(plain, here.page.tabs.values()))
    keys = dict(zip(titles, here.page.tabs, strict=True))

    def changed(title: str) -> None:
        # Changing tab resets n, whose range differs between tabs.
        address.current().change({link.TAB: None if title == first else keys[title], "n": None})

    shown = plain(here.page.tabs[here.page.tab(here.values)])
    st.tabs(titles, default=shown, **bound(link.TAB, shown, changed))
