"""Frees what ended visits leave in the server's memory.

Streamlit keeps a disconnected session until another visitor displaces it, and after that until a
full garbage collection, which `memory.collect_less` makes rare. The browser holds everything that
a returning visitor needs, so nothing is lost by closing the session early.
"""

import asyncio

from streamlit.runtime import Runtime

from learnlab.ui.hosts.app import memory

EVERY = 20.0  # seconds; a session is closed when two sweeps in a row find it disconnected
RESULTS_LAST = 180.0  # seconds unused; results hold rows of the table that they came from
_CROWDED, _GROWTH = 500, 40  # MB; only large tables take the server beyond the first
_GLANCE = 0.25  # seconds


async def run() -> None:
    """Sessions may be closed only from the server's event loop, so this is a task there."""
    absent: set[str] = set()
    level = 0.0
    while True:
        for _ in range(round(EVERY / _GLANCE)):
            await asyncio.sleep(_GLANCE)
            level = _relieve(level)
        absent = _sweep(Runtime.instance(), absent)


def _relieve(level: float) -> float:
    """Uploads leave garbage faster than the sweeps come. Releasing it holds up every visitor, so it
    waits until memory is high, and has grown from its lowest `level` since the last time."""
    held = memory.megabytes()
    memory.economise(held >= _CROWDED)
    if held < max(_CROWDED, level + _GROWTH):
        return min(level, held)
    memory.release()
    return memory.megabytes()


def _sweep(runtime: Runtime, absent_before: set[str]) -> set[str]:
    from learnlab.ui import cache  # brings in NumPy, which must wait for the settings in app.py

    # Streamlit has no public list of its sessions.
    sessions = {info.session.id: info.session for info in runtime._session_mgr.list_sessions()}
    absent = {name for name in sessions if not runtime.is_active_session(name)}
    for name in absent & absent_before:
        runtime.close_session(name)
        # The earliest sessions are frozen with the libraries, and no collection would free them.
        sessions.pop(name).session_state.clear()
    cache.clear(RESULTS_LAST)
    memory.release()
    return absent
