"""The upload form: a file, how it was read, and what to learn from it."""

from dataclasses import replace
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from core import tables, uploads
from core.errors import InputError
from core.reading import limits
from core.reading.cells import Merge
from core.reading.layout import SEPARATORS

from . import choosers, link, navigation, own_data, scripts
from .binding import bound
from .text import plain

PASTED = "pasted cells"
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
_PREVIEW_ROWS = 5


def form() -> None:
    left, right = st.columns(2)
    left.file_uploader("A CSV, TSV, text or Excel file", key="file", on_change=_take_file)
    right.text_area(
        "Or paste cells from a spreadsheet", key="paste", on_change=_take_paste, height="stretch"
    )
    if "source" not in st.session_state:
        needed = link.current().values.get("file")
        st.caption(
            f"{f'Your link needs {plain(needed)}. ' if needed else ''}Up to "
            f"{limits.MAX_BYTES // 2**20} MB, {limits.MAX_ROWS:,} rows, {limits.MAX_COLUMNS:,} "
            f"columns and {limits.MAX_CLASSES} classes. Your data stays in the server's memory, "
            "and no other visitor can see it."
        )
        return
    name, content = st.session_state["source"]
    reading, failure = _read(name, content, _chosen_format())
    _format_controls(reading)
    if reading is None:
        raise InputError(f"{name}: {failure}")
    _roles(name, reading)
    _merges(reading)
    st.html(_preview(name, reading))


def _take(name: str, content: bytes) -> None:
    """A new source starts from fresh guesses. The data in use stays until another is opened."""
    for key in [key for key in st.session_state if str(key).startswith("read-")]:
        del st.session_state[key]
    st.session_state["source"] = name, content
    st.session_state["turn"] = st.session_state.get("turn", 0) + 1


def _take_file() -> None:
    if file := st.session_state["file"]:
        _take(file.name, file.getvalue())


def _take_paste() -> None:
    if text := st.session_state["paste"]:
        _take(PASTED, text.encode())


def _key(name: str) -> dict[str, Any]:
    return {"key": f"{name}-{st.session_state['turn']}", "persist_state": "session"}


def _chosen_format() -> tables.Format:
    chosen: tables.Format = st.session_state.get("read-format", tables.Format())
    return chosen


def _read(name: str, content: bytes, chosen: tables.Format) -> tuple[tables.Reading | None, str]:
    """Only the latest reading is kept: a large one would crowd the cache that everyone shares."""
    if st.session_state.get("read-result", (None,))[0] != chosen:
        try:
            with st.spinner("Reading…"):
                st.session_state["read-result"] = chosen, tables.read(content, name, chosen), ""
        except InputError as error:
            st.session_state["read-result"] = chosen, None, str(error)
    _, reading, failure = st.session_state["read-result"]
    if reading:
        st.session_state["read-sheets"] = reading.sheets
    return reading, failure


def _format_controls(reading: tables.Reading | None) -> None:
    """Each shows what was used. Changing one fixes it, and the others are worked out again."""
    chosen = _chosen_format()
    used = reading.format if reading else chosen

    def control(field: str, label: str, names: dict[Any, str]) -> None:
        def changed(new: Any) -> None:
            st.session_state["read-format"] = replace(_chosen_format(), **{field: new})

        value = getattr(used, field)
        st.selectbox(
            label,
            list(names),
            list(names).index(value) if value in names else None,
            names.__getitem__,
            **bound(f"read-{field}", value, changed),
            placeholder="not found",
        )

    with st.container(horizontal=True, gap="xsmall"):
        if sheets := st.session_state.get("read-sheets"):
            control("sheet", "Sheet", {sheet: sheet for sheet in sheets})
        else:
            control("separator", "Separator", SEPARATORS)
            control("encoding", "Encoding", ENCODINGS)
        control("decimal", "Decimal mark", {".": "point (1.5)", ",": "comma (1,5)"})
        lines = range(1, max(31, (used.header_line or 0) + 1))
        control("header_line", "Header", {0: "none"} | {line: f"line {line}" for line in lines})


def _roles(name: str, reading: tables.Reading) -> None:
    frame = reading.frame
    settings, columns = link.current().values, [str(column) for column in frame.columns]
    asked = (
        settings.get("label") or settings.get("predicts") if settings.get("file") == name else None
    )
    guess = asked if asked in columns else uploads.guess_target(frame)
    shape = hash(tuple(columns))  # other columns call for other guesses
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        target = st.selectbox("Target", columns, columns.index(guess), **_key(f"target{shape}"))
        classes = (
            "label" in settings if target == asked else uploads.looks_like_classes(frame[target])
        )
        tasks = ["Classification", "Regression"]
        task = st.selectbox(
            "Task", tasks, 0 if classes else 1, **_key(f"task{shape}{hash(target)}")
        )
        numeric, counters = uploads.numeric_columns(frame), uploads.counters(frame)
        ignored = st.multiselect(
            "Not variables", numeric, counters, placeholder="none", **_key(f"ignored{shape}")
        )
        blanks: list[str] = []
        if doubtful := uploads.doubtful_labels(frame[target]):
            key = _key(f"blanks{shape}{hash(target)}")
            blanks = st.multiselect("Labels that mean a blank", doubtful, placeholder="none", **key)
        opened = st.button("Open in the lab", type="primary", key="open")
    try:
        data = uploads.to_dataset(frame, name, target, task == tasks[0], ignored, blanks)
    except InputError as error:
        st.warning(plain(str(error)))
        return
    if opened:
        roles = target, task == tasks[0], ignored, blanks
        st.session_state["uploaded"] = replace(
            data, recipe=scripts.upload(name, reading.format, roles)
        )
        wanted = own_data.upload_settings(data)
        if settings.get("check") != wanted["check"]:  # else this is the file that the link needs
            link.current().set(dict.fromkeys(choosers.OF_THE_DATA) | wanted)
        navigation.go("lab" if data.classes else "regression")


def _merges(reading: tables.Reading) -> None:
    if not reading.merges:
        return
    kept = _chosen_format().keep

    def toggle(merge: Merge) -> None:
        chosen = _chosen_format()
        st.session_state["read-format"] = replace(chosen, keep=chosen.keep ^ {merge})

    with st.expander(
        f"Labels merged: {len(reading.merges)}. Untick one to undo it.", len(reading.merges) < 9
    ):
        for merge in reading.merges:
            written = merge.written.replace(" ", "␣")
            label = f"{merge.column}: “{written}” is read as “{merge.into}” (rows: {merge.rows})"
            st.checkbox(
                plain(label),
                merge not in kept,
                f"read-merge{hash(merge)}",
                on_change=toggle,
                args=(merge,),
            )


def _preview(name: str, reading: tables.Reading) -> str:
    frame = reading.frame
    blanks = frame.isna().sum()

    def kind(column: str) -> str:
        return "number" if frame[column].dtype.kind in "iuf" else "text"

    def line(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell[:40])}</{tag}>' for cell in cells)}</tr>"

    def show(value: Any) -> str:
        return "" if pd.isna(value) else value if isinstance(value, str) else f"{value:.10g}"

    head = line("th", list(frame.columns))
    head += line("td", [kind(column) for column in frame.columns])
    head += line("td", [f"{count:,} blank" for count in blanks])
    rows = frame.head(_PREVIEW_ROWS).itertuples(index=False, name=None)
    body = "".join(line("td", list(map(show, row))) for row in rows)
    said = [f"{name}: {len(frame):,} rows, {frame.shape[1]:,} columns.", *reading.notes]
    return (
        f'<p>{escape(" ".join(said))}</p><div class="preview" tabindex="0" role="region" '
        f'aria-label="Preview"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>'
    )
