"""Connects a visit's `Store` to `keeper.js` in the browser.

An invisible component tells the script the visit's secret address, and when there is news. The
data itself goes over HTTP: a component's state would be sent again with every later request.
"""

import secrets
from contextlib import AbstractContextManager
from typing import Any

import streamlit as st

from learnlab.core.errors import InputError
from learnlab.core.reading.limits import MAX_BYTES, require_small
from learnlab.ui.hosts.app import address
from learnlab.ui.hosts.app.address import store
from learnlab.ui.hosts.app.assets import KEEPER
from learnlab.ui.hosts.app.keeper_routes import STORES


def mount() -> None:
    """Call this last in a run, after all changes to the store."""
    secret = st.session_state.setdefault("secret", secrets.token_urlsafe(24))
    STORES[secret] = store()

    def oversized() -> None:
        address.current().keep()
        file = st.session_state["keeper"]["oversized"]
        try:
            require_small(int(file["size"]), MAX_BYTES, f"{file['name']} is")
        except InputError as error:
            st.session_state["refusal"] = str(error)
            st.session_state["turn"] += 1  # a new uploader, without the refused file

    st.components.v2.component("keeper", js=KEEPER, isolate_styles=False)(
        key="keeper",
        data={"secret": secret, "revision": store().revision, "limit": MAX_BYTES},
        on_rerun_change=address.current().keep,
        on_oversized_change=oversized,
    )


def once_known(name: str) -> AbstractContextManager[Any]:
    """For whatever would be wrong without the browser's entries, such as "you have no tables".
    It stays out of sight for the moment that they take to arrive; if they never do, it appears after
    all. Its key must not change meanwhile, or the browser would drop an upload that is under way."""
    if not store().is_complete():
        st.html(f"<style>.st-key-{name} {{ animation: hidden 4s }}</style>")
    return st.container(key=name)


def forget_button() -> None:
    def forget() -> None:
        address.current().keep()
        store().forget_everything()

    with st.popover("Forget everything", icon=":material/delete:"):
        st.markdown(
            "This removes all your tables, drawings and answers from this browser, and cannot be "
            "undone. On a shared computer, clear the browser's history too: addresses hold drawings."
        )
        st.button("Yes, forget it all", "forget", on_click=forget, type="primary")
