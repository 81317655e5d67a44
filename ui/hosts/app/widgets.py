"""A view's controls as Streamlit's own widgets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from learnlab.ui.course import glossary
from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import address, navigation
from learnlab.ui.hosts.app.binding import bound
from learnlab.ui.settings import Settings
from learnlab.ui.settings.controls import (
    MAX_COST,
    Button,
    Choice,
    Control,
    CostGrid,
    Download,
    Field,
    Group,
    PageLink,
    Range,
    Stops,
)


def draw(ask: Settings) -> None:
    """In the sidebar or, when presenting, the scene's own controls in a row above the board."""
    here = address.current()
    if not here.presenting:
        if ask.layout:
            with st.sidebar.container(key="controls", gap="xsmall"):
                _draw_all(ask.layout)
    elif offered := [
        each for each in ask.controls if here.scene and each.key in here.scene.controls
    ]:
        with st.container(key="scene-controls", horizontal=True, vertical_alignment="bottom"):
            _draw_all(offered)


def _draw_all(controls: Sequence[Control | Group]) -> None:
    for control in controls:
        match control:
            case Group(label=""):
                with st.container(
                    horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False
                ):
                    _draw_all(control.controls)
            case Group():
                with st.expander(control.label):
                    _draw_all(control.controls)
            case Field():
                _field(control)
            case CostGrid():
                _cost_grid(control)
            case Button():
                st.button(
                    control.label,
                    f"{control.key}: {control.label}",
                    control.help,
                    partial(_press, control.label),
                    type="primary" if control.primary else "secondary",
                    disabled=not control.enabled,
                    width="stretch" if control.primary else "content",
                )
            case Download():
                download(control.label, control.content, control.file_name, "text/csv")
            case PageLink():
                navigation.link_to(control.page, control.label)


def download(label: str, content: Callable[[], bytes], file_name: str, mime: str) -> None:
    """`content` runs only when the button is pressed."""
    icon = ":material/download:"
    st.download_button(label, content, file_name, mime, file_name, on_click="ignore", icon=icon)


def _field(field: Field) -> None:
    label, value = field.label, field.value
    widget: Callable[..., object]
    match field:
        case Choice(options=names):
            widget = partial(st.selectbox, index=list(names).index(value))
            if field.buttons:
                widget = partial(
                    st.segmented_control, default=value, required=True, width="stretch"
                )
            widget = partial(widget, label, list(names), format_func=names.__getitem__)
        case Range(typed=True):
            widget = partial(st.number_input, label, field.low, field.high, value)
        case Range():
            widget = partial(
                st.slider, label, field.low, field.high, value, field.step, field.format
            )
        case Stops():
            widget = partial(st.select_slider, label, field.values, value, "{:,.10g}".format)
        case _:
            widget = partial(st.toggle, label, value)

    def changed(new: Any) -> None:
        address.current().change(field.changes(new))

    widget(help=field.help or glossary.help_for(label), **bound(field.key, value, changed))


def _latest_controls() -> list[Control]:
    address.current().keep()
    return address.current().ask_again()[0].controls


def _press(label: str) -> None:
    for control in _latest_controls():
        if isinstance(control, Button) and control.label == label and control.enabled:
            address.current().change(control.changes())


def _set_cost(predicted: int, true: int, cost: float | None) -> None:
    for grid in _latest_controls():
        if isinstance(grid, CostGrid) and max(predicted, true) < len(grid.classes):
            address.current().change(grid.changes(predicted, true, cost or 0))


def _cost_grid(grid: CostGrid) -> None:
    classes, n = list(map(plain, grid.classes)), len(grid.classes)

    def cell(p: int, t: int) -> None:
        cost = float(grid.costs[p, t])
        st.number_input(
            f"Cost of predicting {classes[p]} when the true class is {classes[t]}",
            0.0,
            MAX_COST,
            cost,
            step=1.0,
            format="%g",
            disabled=p == t,
            label_visibility="collapsed" if grid.row is None else "visible",
            **bound(f"cost-{p}-{t}", cost, partial(_set_cost, p, t)),
        )

    if grid.row is not None:
        for t in range(n):
            cell(grid.row, t)
        return
    st.caption("The cost of each mistake. A row is the predicted class, a column the true class.")
    with st.container(key="costs", gap="xxsmall"):
        for p in [None, *range(n)]:
            first, *columns = st.columns(
                [1.25] + [1] * n, gap="xxsmall", vertical_alignment="center"
            )
            if p is not None:
                first.caption(classes[p])
            for t, column in enumerate(columns):
                with column:
                    st.caption(classes[t]) if p is None else cell(p, t)
