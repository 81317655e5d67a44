"""Widgets whose values live in the link. A missing or damaged value means the default."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from . import link

Number = TypeVar("Number", int, float)
MAX_SEED = 999_999


@contextmanager
def panel() -> Iterator[None]:
    """Where a page's controls go."""
    with st.sidebar, st.container(key="controls", gap="xsmall"):
        yield


@contextmanager
def folded(label: str = "More") -> Iterator[None]:
    with st.expander(label):
        yield


def bind(key: str, value: Any, changed: Callable[[Any], Mapping[str, str | None]]) -> dict[str, Any]:
    """Widget arguments that show `value`, and put `changed(new value)` into the link."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: link.current().set(changed(st.session_state[key]))}


def _bind(key: str, value: Any, default: Any, resets: Iterable[str] = ()) -> dict[str, Any]:
    def changed(new: Any) -> dict[str, str | None]:
        new = default if new is None else new  # an emptied field
        text = f"{new:.10g}" if isinstance(new, int | float) else new
        return dict.fromkeys(resets) | {key: None if new == default else text}

    return bind(key, value, changed)


def choice(
    key: str,
    label: str,
    options: Mapping[str, str] | Sequence[str],
    default: str | None = None,
    *,
    buttons: bool = False,
    resets: Iterable[str] = (),
    help: str | None = None,
) -> str:
    """One of `options`, which may map values to their names. `buttons` is for our own words only:
    buttons read Markdown. Choosing anew drops the link keys in `resets`."""
    names = options if isinstance(options, Mapping) else {option: option for option in options}
    if default not in names:
        default = next(iter(names))
    value = link.current().values.get(key, default)
    if value not in names:
        value = default
    shared = _bind(key, value, default, resets) | {"format_func": names.__getitem__, "help": help}
    if buttons:
        st.segmented_control(label, list(names), required=True, width="stretch", **shared)
    else:
        st.selectbox(label, list(names), **shared)
    return value


def slider(
    key: str,
    label: str,
    low: Number,
    high: Number,
    default: Number,
    step: Number,
    *,
    format: str | None = None,
    resets: Iterable[str] = (),
    help: str | None = None,
) -> Number:
    value = _within(key, low, high, default, step)
    bound = _bind(key, value, default, resets)
    st.slider(label, low, high, step=step, format=format, help=help, **bound)
    return value


def stops(
    key: str, label: str, values: Sequence[Number], default: Number, help: str | None = None
) -> Number:
    """A slider over unevenly spaced values."""
    wanted = link.current().number(key, default)
    value = next((value for value in values if value == wanted), default)
    bound = _bind(key, value, default)
    st.select_slider(label, values, format_func="{:,.10g}".format, help=help, **bound)
    return value


def switch(key: str, label: str, default: bool = False, help: str | None = None) -> bool:
    value = {"1": True, "0": False}.get(link.current().values.get(key, ""), default)
    st.toggle(label, help=help, **_bind(key, value, default))
    return value


def current_seed() -> int:
    return _within("seed", 0, MAX_SEED, 0, 1)


def seed(again: str = "New split", resets: Iterable[str] = ()) -> int:
    value = current_seed()

    def advance() -> None:
        following = (current_seed() + 1) % (MAX_SEED + 1)
        link.current().set(dict.fromkeys(resets) | {"seed": str(following)})

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        st.number_input("Seed", 0, MAX_SEED, **_bind("seed", value, 0, resets))
        st.button(again, key="next-seed", on_click=advance)
    return value


def _within(key: str, low: Number, high: Number, default: Number, step: Number) -> Number:
    wanted = link.current().number(key, default)
    if not low <= wanted <= high:
        return default
    return round(low + round((wanted - low) / step) * step, 10)
