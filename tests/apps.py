"""Pages under AppTest, and what they send to the board."""

import json
import re
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from benchmarks.harness import ROOT
from learnlab.core.tables import Format
from learnlab.ui.work import table_links, tables
from learnlab.ui.work.choices import Choices
from learnlab.ui.work.store import Store


def browser_store(entries=None):
    """A store whose browser has answered. It never confirms a change, so files stay at hand."""
    store = Store()
    store.exchange(entries or {}, 0, False)
    return store


def keep_file(store, name, content, choices=None):
    """As the Data page does it."""
    choices = choices or Choices()
    table = tables.add(store, name, content, choices.encode())
    reading = table_links.read(store, table, choices.format)
    table, _ = table_links.described(table, reading, choices.roles(reading.frame))
    table.save(store)
    return table


def keep_dataset(store, data):
    frame = pd.DataFrame(data.values, columns=data.columns)
    for name, levels in data.levels.items():
        frame[name] = frame[name].map(dict(enumerate(levels)))
    for name in data.dates:
        frame[name] = pd.to_datetime(frame[name], unit="D")
    if data.classes:
        frame[data.label] = pd.Series(data.codes).map(dict(enumerate(data.classes)))
    target = data.label if data.classes else data.target or data.columns[-1]
    form = Format(",", ".", 1, leave_out=())
    choices = Choices(form, target, bool(data.classes), unused=())
    return keep_file(store, data.title, frame.to_csv(index=False).encode(), choices)


def open_page(address="/", state=None):
    path, _, query = address.partition("?")
    app = AppTest.from_file(ROOT / "ui" / "hosts" / "app" / "shell.py", default_timeout=120)
    app.query_params.update(parse_qsl(query, keep_blank_values=True))
    state = {"store": browser_store()} | (state or {})
    if "uploaded" in state:
        keep_dataset(state["store"], state.pop("uploaded"))
    for key, value in state.items():
        app.session_state[key] = value
    if name := path.strip("/"):
        app._page_hash = calc_hash(name)  # `switch_page` knows only pages that are files
    return healthy(app.run())


def address_of(page, query=""):
    return f"/{page.name}?{query}".replace("/lab?", "/?").removesuffix("?")


def board_parts(app):
    return [each for each in app.get("bidi_component") if each.proto.component_name == "board"]


def has_board(app):
    return len(board_parts(app)) == 2  # a sheet and its cue


def healthy(app, picture=False):
    """The page shows a picture without NaN, a form or a warning; never a traceback, and never
    nothing. A warning will not do if a `picture` is due, or if nothing at all has been set."""
    where = dict(app.query_params)
    due = picture or not where.keys() - {"tab"}
    assert not app.exception, (where, app.exception[0].message, app.exception[0].stack_trace)
    if has_board(app):
        shown = sheet(app)
        words = [*_strings(shown), *_strings(cue(app)), *(text.value for text in app.markdown)]
        assert not [text for text in words if re.search(r"\b(nan|inf)\b|\[\[\w", text)], where
        assert shown["sentences"] and all(map(any, shown["sentences"])), ("no sentence", where)
        assert draws_something(app) or not due, ("empty picture", where)
    else:
        warnings = [warning.value for warning in app.warning]
        assert not picture, ("no picture", where, warnings)
        assert _has_form(app) or (any(warnings) and not due), ("blank", where, warnings)
    return app


def draws_something(app):
    return any(
        np.isfinite(mark["x"]).any() and np.isfinite(mark["y"]).any()
        for panel in sheet(app)["panels"].values()
        for mark in panel.get("marks", ())
    )


def _has_form(app):
    """The shell's own buttons do not count: they are on every page, even a blank one."""
    forms = [node for node in app.main if getattr(node, "key", None) == "form"]
    return any(form.button or form.get("file_uploader") or form.markdown for form in forms)


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def unpack(message):
    end = 4 + int.from_bytes(message[:4], "little")

    def revive(value):
        if "$array" not in value:
            return value
        size = int(np.prod(value["shape"]))
        return np.frombuffer(message[end:], value["$array"], size, value["offset"]).reshape(
            value["shape"]
        )

    return json.loads(message[4:end], object_hook=revive)


def sheet(app):
    return unpack(board_parts(app)[0].proto.bytes[16:])["sheet"]


def cue(app):
    return unpack(board_parts(app)[1].proto.bytes[16:])


def facts(app):
    return app.session_state["facts"]


def sentence(app):
    lines = sheet(app)["sentences"]
    return " ".join(lines[min(cue(app)["step"], len(lines) - 1)])


def notes(app):
    return " ".join(block.value for block in app.html if block.value.startswith('<p role="note"'))


def mark(panel, name):
    return next(mark for mark in panel["marks"] if mark["name"] == name)


def frame(raster, step):
    """One picture of a raster, bottom row first."""
    first = raster["first_runs"]
    runs = slice(*first[min(step, len(first) - 2) :][:2])
    return np.repeat(raster["codes"][runs], raster["lengths"][runs].astype(int) + 1).reshape(
        raster["shape"]
    )


def widgets(app, where=None):
    """The controls whose values live in the link."""
    kinds = ("selectbox", "button_group", "toggle", "slider", "select_slider", "number_input")
    found = [
        widget for kind in kinds for widget in (app.sidebar if where is None else where).get(kind)
    ]
    return [widget for widget in found if not widget.disabled]


def key_of(widget):
    """A control's key in the link."""
    return widget.key.partition("--")[0]


def control(app, key):
    return next((widget for widget in widgets(app, app) if key_of(widget) == key), None)
