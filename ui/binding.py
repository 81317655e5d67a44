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

from . import link


@dataclass
class _Shown:
    value: Any
    generation: int = 0


def bound(name: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget whose default is `value`. The user's changes go to `on_change`."""
    shown = st.session_state.setdefault("shown", {}).setdefault(name, _Shown(value))
    if not _same(shown.value, value):
        shown.value, shown.generation = value, shown.generation + 1
    generation = shown.generation
    key = f"{name}--{generation}"

    def changed() -> None:
        link.current().keep()
        new = st.session_state.get(key, shown.value)
        if shown.generation == generation and not _same(shown.value, new):
            shown.value = new
            on_change(new)

    return {"key": key, "on_change": changed}


def _same(a: object, b: object) -> bool:
    return isclose(a, b) if isinstance(a, float) and isinstance(b, float) else a == b
