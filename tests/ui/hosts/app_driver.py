"""The Streamlit host under AppTest. To test a view, use `tests/views.py`, which is much quicker."""

from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from benchmarks.harness import with_defaults
from learnlab import ROOT
from learnlab.ui.sheet import Lookup
from tests.stores import browser_store
from tests.views import unpack

WIDGETS = ("selectbox", "button_group", "toggle", "slider", "select_slider", "number_input")


def open_page(address="/", state=None):
    path, _, query = with_defaults(address).partition("?")
    app = AppTest.from_file(ROOT / "ui" / "hosts" / "app" / "shell.py", default_timeout=120)
    app.query_params.update(parse_qsl(query, keep_blank_values=True))
    for key, value in ({"store": browser_store()} | (state or {})).items():
        app.session_state[key] = value
    if name := path.strip("/"):
        app._page_hash = calc_hash(name)  # `switch_page` knows only pages that are files
    return healthy(app.run())


def healthy(app):
    """The page shows a board, a form or a warning; never a traceback, and never nothing.
    A warning will not do if nothing at all has been set."""
    where = dict(app.query_params)
    assert not app.exception, (where, app.exception[0].message, app.exception[0].stack_trace)
    warned = any(warning.value for warning in app.warning) and where.keys() - {"tab"}
    assert has_board(app) or _has_form(app) or warned, ("blank", where)
    return app


def _has_form(app):
    """The shell's own buttons do not count: they are on every page, even a blank one."""
    forms = [node for node in app.main if getattr(node, "key", None) == "form"]
    return any(form.button or form.get("file_uploader") or form.markdown for form in forms)


def _board_parts(app):
    return [each for each in app.get("bidi_component") if each.proto.component_name == "board"]


def has_board(app):
    return len(_board_parts(app)) == 3  # the board, a sheet and its cue


def has_draft(app):
    return len(_board_parts(app)[0].proto.bytes) > 1


def sheet(app):
    return unpack(_board_parts(app)[1].proto.bytes[17:])["sheet"]


def cue(app):
    return unpack(_board_parts(app)[2].proto.bytes[1:])


def sentence(app):
    shown, steps = sheet(app), cue(app)["steps"]
    lines, words = shown["sentences"], []
    step = steps[shown["slider"]["key"]] if shown["slider"] else 0
    for part, endings in zip(lines[min(step, len(lines) - 1)], shown["endings"], strict=True):
        words += [part, *filter(None, (Lookup(**each).at(steps) for each in endings))]
    return " ".join(words)


def notes(app):
    return " ".join(block.value for block in app.html if block.value.startswith('<p role="note"'))


def widgets(block):
    """The enabled widgets in an app or a part of it, by their key in the link."""
    found = (widget for kind in WIDGETS for widget in block.get(kind) if not widget.disabled)
    return {widget.key.partition("--")[0]: widget for widget in found}
