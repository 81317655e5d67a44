"""The menus at the top. Their links carry the settings, which Streamlit's own menu would drop."""

from copy import copy
from functools import cache
from typing import Any

import streamlit as st

from learnlab.ui import course
from learnlab.ui.settings import link

HOME = "lab"


@cache
def _page(name: str) -> Any:
    page = course.pages()[name]
    script = course.PAGES / f"{page.name}.py"
    return st.Page(script, title=page.title, url_path=page.name, default=page.name == HOME)


def route() -> Any:
    """The page that the address asks for."""
    pages = {name: copy(_page(name)) for name in course.pages()}  # navigating marks a page
    st.session_state["pages"] = pages
    chosen = st.navigation(list(pages.values()), position="hidden")
    link.arrive(chosen.url_path or HOME)
    return chosen


def link_to(name: str, label: str | None = None, settings: dict[str, str] | None = None) -> None:
    settings = link.current().towards(name) if settings is None else settings
    st.page_link(st.session_state["pages"][name], label=label, query_params=settings)


def menus() -> None:
    here = link.current().page
    for group, pages in course.groups().items():
        if len(pages) == 1:
            link_to(pages[0].name, group)
            continue
        current = "-current" if here in (page.name for page in pages) else ""
        # A new key on each page closes the menu that led there.
        key = f"menu{current}-{group}-{here}"
        menu = st.popover(group, type="tertiary", key=key, on_change=link.current().keep)
        if menu.open:
            with menu:
                for page in pages:
                    link_to(page.name)


def go(name: str, settings: dict[str, str] | None = None) -> None:
    settings = link.current().towards(name) if settings is None else settings
    st.switch_page(st.session_state["pages"][name], query_params=settings)
