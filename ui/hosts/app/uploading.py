"""The upload tab: taking a file, and the list of tables that the browser keeps."""

from functools import partial

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from learnlab.core.reading import limits
from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import address, keeper, previewing
from learnlab.ui.work import table_links, tables

PASTED = "pasted cells.tsv"


def form() -> None:
    store, values = address.store(), address.current().values
    turn = st.session_state.setdefault("turn", 0)  # new widgets take the place of those just used
    left, right = st.columns(2)
    left.container(key="table-file").file_uploader(
        f"A CSV, text, Excel, ODS or ARFF file of up to {limits.MAX_BYTES // 2**20} MB",
        key=f"file-{turn}",
        on_change=partial(_take_file, f"file-{turn}"),
    )
    right.text_area(
        "Or paste cells from a spreadsheet",
        placeholder="Copy the cells with their column names, and paste them here.",
        key=f"paste-{turn}",
        on_change=partial(_take_paste, f"paste-{turn}"),
        height="stretch",
    )
    if refusal := st.session_state.pop("refusal", None):
        st.warning(plain(refusal))
    with keeper.once_known("tables"):
        if table := tables.kept(store).get(values.get("open", "")):
            previewing.show(table)
        else:
            waiting = "file" in values and table_links.is_waiting(store, values)
            st.caption(
                (f"**Your link needs the file {plain(values['file'])}.** " if waiting else "")
                + f"A table can have up to {limits.MAX_ROWS:,} rows, {limits.MAX_COLUMNS:,} "
                f"columns and {limits.MAX_CLASSES} classes. This browser keeps your table. The server "
                "holds a copy only while you use it, and no other visitor can see it."
            )
        _kept_tables()


def _take(name: str, content: bytes) -> None:
    store, here = address.store(), address.current()
    st.session_state["turn"] += 1
    waiting = table_links.is_waiting(store, here.values)
    choices = table_links.suggested(here.values, content) if waiting else ""
    here.change({"open": tables.add(store, name, content, choices).digest})


def _take_file(key: str) -> None:
    address.current().keep()
    if file := st.session_state.get(key):
        _take(file.name, file.getvalue())
        # Streamlit would hold its own copy until the visit ends.
        context = get_script_run_ctx()
        assert context is not None
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]


def _take_paste(key: str) -> None:
    address.current().keep()
    if text := st.session_state.get(key):
        _take(PASTED, text.encode())


def _remove(table: tables.Table) -> None:
    store, here = address.store(), address.current()
    in_use = here.values.get("data") == tables.UPLOAD
    if in_use and tables.named_by(store, here.values) == table:
        here.change({"data": None})
    here.change({"open": None} if here.values.get("open") == table.digest else {})
    table.remove(store)


def _kept_tables() -> None:
    store, here = address.store(), address.current()
    with st.container(key="kept", border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**Kept in this browser**", width="stretch")
            keeper.forget_button()
        if not (kept := tables.kept(store)):
            st.caption("No tables yet. Your answers and drawings are kept here too.")
        for table in kept.values():
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                about = f"{table.summary or 'not read yet'}; {table.size / 1024:,.1f} kB"
                st.markdown(f"{plain(table.name)} ({plain(about)})", width="stretch")
                st.button(
                    "Show",
                    f"show-{table.digest}",
                    on_click=here.change,
                    args=({"open": table.digest},),
                    disabled=here.values.get("open") == table.digest,
                    size="small",
                )
                st.button(
                    "Remove",
                    f"remove-{table.digest}",
                    on_click=_remove,
                    args=(table,),
                    size="small",
                )
