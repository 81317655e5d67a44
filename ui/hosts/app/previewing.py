"""One table on the Data page: how it was read, what to learn from it, and its first rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from learnlab.core.errors import InputError
from learnlab.core.reading.cells import Merge
from learnlab.core.reading.layout import SEPARATORS
from learnlab.core.reading.roles import Roles, why_unused
from learnlab.core.tables import Format, Reading, sheet_names
from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import address, navigation
from learnlab.ui.hosts.app.binding import bound
from learnlab.ui.work import table_links, tables
from learnlab.ui.work.choices import ENCODINGS, Choices
from learnlab.ui.work.tables import Table

_PREVIEW_ROWS = 5
_NAMED = 8  # unused columns that the sentence names
_TASKS = {True: "Classification", False: "Regression"}
_DATE_ORDERS = {True: "day first (31/12)", False: "month first (12/31)"}


def show(table: Table) -> None:
    store, choices = address.store(), Choices.decode(table.choices)
    sheets = store.held("sheets", table.digest, lambda: sheet_names(store.file(table.digest)))
    try:
        with st.spinner("Reading the table…"):
            reading = table_links.read(store, table, choices.format)
    except InputError as error:
        st.warning(plain(f"{table.name}: {error}"))
        _format_controls(table, choices.format, sheets, None)
        return
    roles = choices.roles(reading.frame)

    def describe() -> Table:
        return table_links.described(table, reading, roles)[0]

    try:
        table, fault = store.held("described", (table.digest, table.name, choices), describe), ""
    except InputError as error:
        fault = str(error)
    table.save_description(store)
    _role_controls(table, reading.frame, roles, can_open=not fault)
    if fault:
        st.warning(plain(fault))
    elif "reading" in (values := address.current().values) and table_links.is_waiting(
        store, values
    ):
        st.info("This table differs from the one that your link was made on.")
    st.html(_preview(table.name, reading, roles))
    _suspects(table, reading)
    _format_controls(table, reading.format, sheets, reading)
    _merges(table, reading)


def _change(table: Table, change: Callable[[Choices], Choices]) -> None:
    """From a callback. It starts from the kept table, which an earlier click may have changed."""
    store = address.store()
    address.current().keep()
    if latest := tables.kept(store).get(table.digest):
        replace(latest, choices=change(Choices.decode(latest.choices)).encode()).save(store)


def _change_format(table: Table, **changes: Any) -> None:
    def change(choices: Choices) -> Choices:
        # Lines and rows are numbered anew on another sheet, and rows below another header.
        start = Format() if "sheet" in changes else choices.format
        start = replace(start, leave_out=None) if "header_line" in changes else start
        return replace(choices, format=replace(start, **changes))

    _change(table, change)


def _bound(table: Table, name: str, value: Any, changed: Callable[[Any], None]) -> dict[str, Any]:
    return bound(f"read-{name}-{table.digest}", value, changed)


def _format_controls(
    table: Table, used: Format, sheets: Sequence[str], reading: Reading | None
) -> None:
    """Each shows what was used. Changing one fixes it, and the others are worked out again."""

    def menu(field: str, label: str, names: Mapping[Any, str]) -> None:
        value = getattr(used, field)
        st.selectbox(
            label,
            list(names),
            list(names).index(value) if value in names else None,
            names.__getitem__,
            **_bound(table, field, value, lambda new: _change_format(table, **{field: new})),
            placeholder="choose",
        )

    def several(field: str, label: str, names: Mapping[Any, str], parse: Any) -> None:
        def changed(new: list[Any]) -> None:
            _change_format(table, **{field: tuple(parse(new))})

        value = list(getattr(used, field) or ())
        st.multiselect(
            label,
            list({**names, **dict.fromkeys(value)}),
            value,
            lambda option: names.get(option, str(option)),
            **_bound(table, field, value, changed),
            placeholder="none",
            accept_new_options=True,
            help="Choose from the list, or type one and press Enter.",
        )

    def row_numbers(given: list[Any]) -> list[int]:
        return sorted({int(row) for row in map(str, given) if row.strip().isdecimal()})

    with st.container(horizontal=True, gap="xsmall"):
        if sheets:
            menu("sheet", "Sheet", {sheet: sheet for sheet in sheets})
        else:
            menu("separator", "Separator", SEPARATORS)
            menu("encoding", "Encoding", ENCODINGS)
        menu("decimal", "Decimal mark", {".": "point (1.5)", ",": "comma (1,5)"})
        lines = range(1, max(31, (used.header_line or 0) + 1))
        menu("header_line", "Column names", {0: "none"} | {line: f"line {line}" for line in lines})
        if reading is None or used.day_first is not None:
            menu("day_first", "Dates", _DATE_ORDERS)
        rows = reading.last_rows if reading else {}
        named = {row: f"{row}: {cells}" for row, cells in rows.items()}
        several("leave_out", "Rows to leave out", named, row_numbers)
        suspects = reading.suspects if reading else ()
        several("missing", "Values to read as blank", {value: value for value in suspects}, list)


def _role_controls(table: Table, frame: pd.DataFrame, roles: Roles, can_open: bool) -> None:
    """Streamlit keeps every callback until the visit ends, so none may refer to `frame`."""

    def new_target(target: str) -> None:
        _change(table, lambda choices: Choices(choices.format, target))

    def new_task(classify: bool) -> None:
        _change(table, lambda choices: replace(choices, target=roles.target, classify=classify))

    def new_unused(names: list[str]) -> None:
        chosen = replace(roles, inputs=tuple(name for name in others if name not in names))
        _change(table, lambda choices: choices.with_roles(chosen, columns))

    columns = [str(name) for name in frame.columns]
    others = [name for name in columns if name != roles.target]
    unused = _unused(frame, roles)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.selectbox(
            "Target",
            columns,
            columns.index(roles.target),
            **_bound(table, "target", roles.target, new_target),
        )
        st.selectbox(
            "Task",
            list(_TASKS),
            list(_TASKS).index(roles.classify),
            _TASKS.__getitem__,
            **_bound(table, "task", roles.classify, new_task),
        )
        st.multiselect(
            "Unused columns",
            others,
            unused,
            placeholder="none: all others are inputs",
            **_bound(table, "unused", unused, new_unused),
        )
        keep = address.current().keep
        if st.button(
            "Open in the lab", "open", on_click=keep, type="primary", disabled=not can_open
        ):
            _open(table)


def _unused(frame: pd.DataFrame, roles: Roles) -> list[str]:
    used = {roles.target, *roles.inputs}
    return [name for name in frame.columns if name not in used]


def _open(table: Table) -> None:
    store, here = address.store(), address.current()
    asked_on = st.session_state.pop("page that needs a table", None)
    changes = table_links.continued(store, here.values, table)
    here.change(table.settings if changes is None else changes)
    lab = "lab" if table.has_classes else "regression"
    navigation.go(asked_on if asked_on and changes is not None else lab)


def _suspects(table: Table, reading: Reading) -> None:
    missing = reading.format.missing
    if suspects := [value for value in reading.suspects if value not in missing]:
        with st.container(horizontal=True, gap="xsmall"):
            for value in suspects:
                st.button(
                    f"Read {plain(value)} as blank",
                    f"blank-{value}",
                    on_click=_change_format,
                    args=(table,),
                    kwargs={"missing": (*missing, value)},
                    icon=":material/help:",
                )


def _merges(table: Table, reading: Reading) -> None:
    if not reading.merges:
        return

    def toggle(merge: Merge) -> Callable[[bool], None]:
        def change(choices: Choices) -> Choices:
            return replace(
                choices, format=replace(choices.format, keep=choices.format.keep ^ {merge})
            )

        return lambda _: _change(table, change)

    with st.expander(
        f"Spellings that were corrected: {len(reading.merges)}. Untick one to keep it as written.",
        len(reading.merges) < 9,
    ):
        for place, merge in enumerate(reading.merges):
            written, merged = merge.written.replace(" ", "␣"), merge not in reading.format.keep
            label = f"{merge.column}: “{written}” is read as “{merge.into}” (rows: {merge.rows})"
            st.checkbox(
                plain(label), merged, **_bound(table, f"merge{place}", merged, toggle(merge))
            )


def _preview(name: str, reading: Reading, roles: Roles) -> str:
    frame, unused = reading.frame, _unused(reading.frame, roles)
    role = dict.fromkeys(roles.inputs, "input") | {roles.target: "target"}

    def kind(column: str) -> str:
        code = frame[column].dtype.kind
        return "number" if code in "iuf" else "date" if code == "M" else "text"

    def line(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell[:40])}</{tag}>' for cell in cells)}</tr>"

    def show(value: Any) -> str:
        if isinstance(value, pd.Timestamp):
            return str(value).removesuffix(" 00:00:00")
        return "" if pd.isna(value) else value if isinstance(value, str) else f"{value:.10g}"

    head = line("th", list(frame.columns))
    head += line(
        "td", [f"{role.get(column, 'unused')}: {kind(column)}" for column in frame.columns]
    )
    head += line("td", [f"{count:,} blank" for count in frame.isna().sum()])
    rows = frame.head(_PREVIEW_ROWS).itertuples(index=False, name=None)
    body = "".join(line("td", list(map(show, row))) for row in rows)
    said = [f"{name}: {len(frame):,} rows, {frame.shape[1]:,} columns.", *reading.notes]
    for column in unused[:_NAMED]:
        reason = why_unused(frame, column)
        said.append(f"Column “{column}” is not used{f': {reason}' if reason else ''}.")
    if len(unused) > _NAMED:
        said.append(f"Other unused columns: {len(unused) - _NAMED:,}.")
    return (
        f'<p>{escape(" ".join(said))}</p><div class="preview" tabindex="0" role="region" '
        f'aria-label="Preview"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>'
    )
