"""Widgets that show a value which is kept elsewhere.

Every request carries all widgets' values. One sent before the last answer arrived still has the
old ones, and Streamlit would take them for the user's own changes. So a widget is never given
another value: a new widget takes its place, and what the old one still reports is ignored.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import isclose
from typing import Any

import streamlit as st

from learnlab.ui.hosts.app import address

_GONE = object()  # Streamlit has forgotten the widget, so we cannot tell what it said


@dataclass
class _Shown:
    page: str
    value: Any
    generation: int = 0


def bound(name: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget whose default is `value`. The user's changes go to `on_change`."""
    widgets: dict[str, _Shown] = st.session_state.setdefault("shown", {})
    here = address.current()
    shown = widgets.setdefault(name, _Shown(here.page.name, value))
    if shown.page != here.page.name or not _same(shown.value, value):
        shown = widgets[name] = _Shown(here.page.name, value, shown.generation + 1)
    key = f"{name}--{shown.generation}"

    def changed() -> None:
        new = st.session_state.get(key, _GONE)
        if not _same(shown.value, new):
            here.keep()
            if widgets[name] is shown and new is not _GONE:
                shown.value = new
                on_change(new)

    return {"key": key, "on_change": changed}


def _same(a: object, b: object) -> bool:
    return isclose(a, b) if isinstance(a, float) and isinstance(b, float) else a == b
