"""Widgets whose values live in the link. A missing or damaged value means the default."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from learnlab.ui.hosts.app.binding import bound
from learnlab.ui.hosts.app.deferred import Draw, inside, later
from learnlab.ui.settings import link
from learnlab.ui.work.record import MAX_SEED

Number = TypeVar("Number", int, float)
Value = TypeVar("Value")
# The link keys that a change drops, or a function from the new value to the settings it implies.
Resets = Iterable[str] | Callable[[Any], Mapping[str, str | None]]


def panel() -> AbstractContextManager[None]:
    """Where a page's controls go: the sidebar or, when presenting, a row above the board."""
    if link.current().presenting:
        return inside(
            lambda: st.container(key="scene-controls", horizontal=True, vertical_alignment="bottom")
        )
    return inside(lambda: st.sidebar.container(key="controls", gap="xsmall"))


def folded(label: str = "More") -> AbstractContextManager[None]:
    return nullcontext() if link.current().presenting else inside(lambda: st.expander(label))


def row() -> AbstractContextManager[None]:
    if link.current().presenting:
        return nullcontext()
    return inside(
        lambda: st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False)
    )


def place(key: str, draw: Draw) -> None:
    """Put the widget for the link's `key` among the controls. A presenter gets only the scene's."""
    settings = link.current()
    if not settings.presenting or (settings.scene and key in settings.scene.controls):
        later(draw)


def bind(
    key: str, value: Any, changed: Callable[[Any], Mapping[str, str | None]]
) -> dict[str, Any]:
    """Arguments for a widget whose default is `value`. A change puts `changed(it)` into the link."""
    return bound(key, value, lambda new: link.current().set(changed(new)))


def _implied(resets: Resets, new: object) -> dict[str, str | None]:
    return dict(resets(new)) if callable(resets) else dict.fromkeys(resets)


def _control(
    key: str,
    widget: Callable[..., object],
    value: Value,
    default: Value,
    resets: Resets = (),
) -> Value:
    def changed(new: Any) -> dict[str, str | None]:
        text = f"{new:.10g}" if isinstance(new, int | float) else new
        return {key: None if new == default else text} | _implied(resets, new)

    place(key, lambda: widget(**bind(key, value, changed)))
    return value


def choice(
    key: str,
    label: str,
    options: Mapping[str, str] | Sequence[str],
    default: str | None = None,
    *,
    buttons: bool = False,
    resets: Resets = (),
    help: str | None = None,
) -> str:
    """One of `options`, which may map values to their names. `buttons` is for our own words only:
    buttons read Markdown."""
    names = options if isinstance(options, Mapping) else {option: option for option in options}
    if default is None or default not in names:
        default = next(iter(names))
    value = link.current().values.get(key, default)
    if value not in names:
        value = default
    widget: Callable[..., object] = partial(st.selectbox, index=list(names).index(value))
    if buttons:
        widget = partial(st.segmented_control, default=value, required=True, width="stretch")
    shown = partial(widget, label, list(names), format_func=names.__getitem__, help=help)
    return _control(key, shown, value, default, resets)


def slider(
    key: str,
    label: str,
    low: Number,
    high: Number,
    default: Number,
    step: Number,
    *,
    format: str | None = None,
    resets: Resets = (),
    help: str | None = None,
) -> Number:
    value = _within(key, low, high, default, step)
    shown = partial(st.slider, label, low, high, value, step, format=format, help=help)
    return _control(key, shown, value, default, resets)


def stops(
    key: str, label: str, values: Sequence[Number], default: Number, help: str | None = None
) -> Number:
    """A slider over unevenly spaced values."""
    wanted = link.current().number(key, default)
    value = next((value for value in values if value == wanted), default)
    shown = partial(
        st.select_slider, label, values, value, format_func="{:,.10g}".format, help=help
    )
    return _control(key, shown, value, default)


def switch(
    key: str, label: str, default: bool = False, help: str | None = None, resets: Resets = ()
) -> bool:
    value = {"1": True, "0": False}.get(link.current().values.get(key, ""), default)
    return _control(key, partial(st.toggle, label, value, help=help), value, default, resets)


def current_seed() -> int:
    return _within("seed", 0, MAX_SEED, 0, 1)


def seed(again: str = "New split", resets: Resets = ()) -> int:
    value = current_seed()

    def advance() -> None:
        following = (current_seed() + 1) % (MAX_SEED + 1)
        link.current().set(_implied(resets, following) | {"seed": str(following)})

    with row():
        _control("seed", partial(st.number_input, "Seed", 0, MAX_SEED, value), value, 0, resets)
        place("seed", partial(st.button, again, key="next-seed", on_click=advance))
    return value


def _within(key: str, low: Number, high: Number, default: Number, step: Number) -> Number:
    wanted = link.current().number(key, default)
    if not low <= wanted <= high:
        return default
    return round(low + round((wanted - low) / step) * step, 10)
