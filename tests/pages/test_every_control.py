"""Every option of every control on every page gives a picture or a message."""

import json
from pathlib import Path

import pytest

from benchmarks.harness import views
from tests.apps import control, cue, has_board, healthy, key_of, open_page, sheet, widgets

pytestmark = pytest.mark.usefixtures("two_runs")

VIEWS = views()
DAMAGE = [
    "",
    "nan",
    "-1",
    "1e999",
    "99999999999999999999",
    "0.5",
    "<b>$x$",
    "1,2,3",
    "1e300,-1e300",
]


def settings(widget):
    """Functions that each give the widget one of its values; of a range, both ends."""
    if widget.type == "selectbox":
        return [lambda w, i=i: w.select_index(i) for i in range(len(widget.options))]
    if widget.type == "toggle":
        values = [not widget.value]
    elif widget.type in ("slider", "number_input"):
        values = [type(widget.value)(end) for end in (widget.min, widget.max)]
    elif widget.type == "select_slider":
        values = [type(widget.value)(widget.options[end].replace(",", "")) for end in (0, -1)]
    else:
        values = list(widget.format_func.__self__)
    return [lambda w, value=value: w.set_value(value) for value in values]


@pytest.mark.parametrize("address", VIEWS)
def test_every_option(address):
    app, tried = open_page(address), set()
    waiting = [dict(app.query_params)]
    while waiting:  # a setting may bring up further controls
        start = waiting.pop()

        def restart(start=start):
            app.query_params.clear()
            app.query_params.update(start)
            return app.run()

        new = [widget for widget in widgets(restart()) if key_of(widget) not in tried]
        tried |= {key_of(widget) for widget in new}
        for widget in new:
            for setting in settings(widget):
                if control(app, key_of(widget)) is None or len(app.query_params) > len(start) + 1:
                    restart()
                setting(control(app, key_of(widget)))
                healthy(app.run())
                if {key_of(other) for other in widgets(app)} - tried:
                    waiting.append(dict(app.query_params))
            restart()
    assert tried


def defaults(app):
    found = {key_of(widget): widget.value for widget in widgets(app)}
    if has_board(app) and (slider := sheet(app)["slider"]):
        found[slider["key"]] = slider["values"][cue(app)["step"]]
    return found


@pytest.mark.parametrize("address", VIEWS)
def test_damaged_links(address):
    app = open_page(address)
    keys = [*defaults(app), "costs", "probe", "tau", "size", "noise", "points"]
    for turn in range(len(DAMAGE)):
        app.query_params.update(
            {key: DAMAGE[(turn + i) % len(DAMAGE)] for i, key in enumerate(keys)}
        )
        assert has_board(healthy(app.run())), app.query_params


def test_link_keys_and_defaults_are_pinned():
    """Defaults drop out of links, so changing one changes what saved links show."""
    pinned = json.loads((Path(__file__).parent / "link_defaults.json").read_text(encoding="utf-8"))
    assert set(VIEWS) <= set(pinned)
    for address, expected in pinned.items():
        assert expected.items() <= defaults(open_page(address)).items(), address
