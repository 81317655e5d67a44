"""The menus at the top. Their links carry the settings, which Streamlit's own menu would drop."""

import streamlit as st

from learnlab.ui import course
from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import address


def route() -> None:
    """Arrive at the page that the address asks for."""
    course.refresh()
    # Streamlit only routes: the shell draws every page, so theirs have nothing to run.
    pages = {
        name: st.Page(lambda: None, title=page.title, url_path=name, default=name == course.HOME)
        for name, page in course.pages().items()
    }
    st.session_state["pages"] = pages
    chosen = st.navigation(list(pages.values()), position="hidden")
    address.arrive(course.pages()[chosen.url_path or course.HOME])
    here = address.current()
    # After a click, the settings are newer than the address.
    for query in (here.values, st.query_params.to_dict()):
        if (home := here.page.home_of(query)) != here.page.name:
            here.start_over({})
            go(home, query)


def link_to(name: str, label: str | None = None) -> None:
    settings = address.current().towards(name)
    label = label or plain(course.pages()[name].title)
    st.page_link(st.session_state["pages"][name], label=label, query_params=settings)


def menus() -> None:
    here = address.current().page.name
    for group, pages in course.groups().items():
        if len(pages) == 1:
            link_to(pages[0].name, plain(group))
            continue
        current = "-current" if here in (page.name for page in pages) else ""
        # A new key on each page closes the menu that led there.
        key = f"menu{current}-{group}-{here}"
        menu = st.popover(plain(group), type="tertiary", key=key, on_change=address.current().keep)
        if menu.open:
            with menu:
                for page in pages:
                    link_to(page.name)


def go(name: str, settings: dict[str, str] | None = None) -> None:
    settings = address.current().towards(name) if settings is None else settings
    st.switch_page(st.session_state["pages"][name], query_params=settings)
