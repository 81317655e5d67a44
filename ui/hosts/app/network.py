"""The server's own address, found without asking any other host.

On `0.0.0.0`, Streamlit asks a public service for the machine's address: for its welcome message,
which `.streamlit/config.toml` turns off because it comes before any code of ours, and again when a
page from another origin connects. A student's browser is on the same origin, and needs neither.
"""

import socket

import streamlit as st
from streamlit import net_util
from streamlit.web.server.server_util import get_display_address, get_url


def stay_local() -> None:
    """Replaces Streamlit's look-ups and its welcome message."""
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    address = st.get_option("server.address") or "0.0.0.0"
    own = get_display_address(address)
    print(f"Open LearnLab at {get_url(own)}", flush=True)
    if own != address:  # it listens on every network
        name = get_url(socket.gethostname())
        print(f"Your class opens {name}, or the same with this machine's IP address.", flush=True)
