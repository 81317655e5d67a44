"""Computing a view for one visitor among many, and sending it: the picture first, then the rest."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from learnlab.core.loops import listening
from learnlab.ui.cache import cached, holds
from learnlab.ui.hosts.app import address, board, footer, startup, turns
from learnlab.ui.hosts.app.heading import Heading
from learnlab.ui.settings import Settings
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Shown, View

_HEAD_START = 0.06  # seconds for the browser to draw a new picture before the rest arrives
_PATIENCE = 0.5  # seconds before a progress bar appears


def show(ask: Settings, view: View, heading: Heading) -> Shown:
    """A draft stays up while the whole is computed."""
    if view.draft and not holds(_prepare, view.compute):
        _send(ask, view, view.draft, heading)
        with _progress(heading):
            cached(_prepare, view.compute)
        st.rerun()
    return _send(ask, view, view.compute, heading)


def show_form(form: Callable[[], object], heading: Heading) -> None:
    heading.draw()
    startup.first_picture.set()
    st.session_state["sheet"] = ""  # whichever comes next is new, and gets its head start
    with st.container(key="form"):
        form()


def _prepare(compute: Callable[[], Sheet]) -> board.Prepared:
    with turns.take():  # inside the cache: those who wait for this result need no turn
        return board.Prepared.of(compute())


def _send(ask: Settings, view: View, compute: Callable[[], Sheet], heading: Heading) -> Shown:
    with _progress(heading):
        prepared = cached(_prepare, compute)
        shown = Shown(ask, view, prepared.outline)
        overlay = shown.overlay if compute is view.compute else None  # it needs the whole path
    with turns.sending:
        board.draw(prepared, shown, overlay)
    if st.session_state.get("sheet") not in (None, prepared.id):
        time.sleep(_HEAD_START)
    st.session_state["sheet"] = prepared.id
    startup.first_picture.set()
    with turns.sending:
        heading.draw()
        heading.add_notes(shown.notes)
        if shown.facts and not address.current().presenting:
            footer.show(address.current().page, shown, prepared)
    return shown


@contextmanager
def _progress(heading: Heading) -> Iterator[None]:
    """A bar for slow work. Drawing it is also where Streamlit stops a run that is out of date."""
    start, slot = time.monotonic(), st.empty()
    due = start + _PATIENCE

    def listener(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.15
            heading.draw()  # the user may want to change their mind
            slot.progress(min(share, 1.0), "Computing…")

    try:
        with listening(listener):
            yield
    finally:
        if time.monotonic() > start + _PATIENCE:
            slot.empty()
