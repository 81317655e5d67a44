"""Every option of every control on every page gives a picture, and a different one."""

import json
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

import pytest

from benchmarks.harness import views
from learnlab.core.errors import InputError
from learnlab.ui.hosts.app import lesson
from learnlab.ui.sheet import Axis, Chart, Sheet
from tests.apps import (
    board_parts,
    control,
    cue,
    draws_something,
    has_board,
    healthy,
    key_of,
    open_page,
    sheet,
    widgets,
)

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
# Each excuse is a pattern for "VIEW KEY=VALUE: FAULT".
EXCUSED = {
    "* data=drawn: no picture": "Nothing has been drawn yet.",
    "/ tool=probe: no picture": "An empty drawing has no model to probe.",
    "/ pen=?: no change": "The pen only gives the next point its class.",
    "/regression metric=*: no change": "With one input, every metric finds the same neighbours.",
    "/regression standardise=0: no change": "With one input, so does every scale.",
    "/losses?tab=constant data=*: no change": "Generated curves share their first column, x.",
}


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


def picture(app):
    return tuple(part.proto.bytes for part in board_parts(app))


def try_every_option(address):
    """Gives the options that leave no picture, and those that repeat another option's picture."""
    app, tried, odd = healthy(open_page(address), picture=True), set(), set()
    waiting = [dict(app.query_params)]
    while waiting:  # a setting may bring up further controls
        start = waiting.pop(0)

        def restart(start=start):
            if dict(app.query_params) != start:
                app.query_params.clear()
                app.query_params.update(start)
                app.run()
            return app

        new = [widget for widget in widgets(restart()) if key_of(widget) not in tried]
        tried |= {key_of(widget) for widget in new}
        for key in map(key_of, new):
            widget = control(restart(), key)
            seen, drew = {picture(app): start.get(key)}, draws_something(app)
            for setting in settings(widget):
                if control(app, key) is None or len(app.query_params) > len(start) + 1:
                    restart()
                setting(control(app, key))
                value = healthy(app.run()).query_params.get(key)
                if not has_board(app) or (drew and not draws_something(app)):
                    odd.add(f"{key}={value}: no picture")
                elif seen.setdefault(picture(app), value) != value:
                    odd.add(f"{key}={value}: no change")
                if has_board(app) and {key_of(other) for other in widgets(app)} - tried:
                    waiting.append(dict(app.query_params))
    assert tried
    return odd


@pytest.mark.parametrize("address", VIEWS)
def test_every_option(address):
    odd = [f"{address} {each}" for each in sorted(try_every_option(address))]
    assert not [each for each in odd if not any(fnmatchcase(each, excuse) for excuse in EXCUSED)]


QUICK = "/pac?tab=rare"


def refuse(*_):
    raise InputError("This cannot be shown.")


def draw_nothing(*_):
    axis = Axis("x", (0, 1))
    return Sheet({"a": Chart("Nothing", axis, axis, [])}, ["a"], None, [("All is well.", "")])


@pytest.mark.parametrize(
    ("broken", "fault"),
    [(lambda *_: None, "blank"), (refuse, "blank"), (partial(lesson.show, draw_nothing), "empty")],
    ids=["a blank page", "a warning", "bare axes"],
)
def test_a_page_without_its_picture_is_caught(broken, fault, monkeypatch):
    monkeypatch.setattr(lesson, "show", broken)
    with pytest.raises(AssertionError, match=fault):
        open_page(QUICK)


@pytest.mark.parametrize("fault", ["no change", "no picture"])
def test_a_page_that_ignores_or_refuses_its_controls_is_caught(fault, monkeypatch):
    show, calls = lesson.show, []

    def broken(*arguments):
        calls.append(arguments)
        if fault == "no picture" and arguments[1:] != calls[0][1:]:
            refuse()
        show(*calls[0])

    monkeypatch.setattr(lesson, "show", broken)
    assert {each.partition(": ")[2] for each in try_every_option(QUICK)} == {fault}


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
        healthy(app.run(), picture=True)


def test_link_keys_and_defaults_are_pinned():
    """Defaults drop out of links, so changing one changes what saved links show."""
    pinned = json.loads((Path(__file__).parent / "link_defaults.json").read_text(encoding="utf-8"))
    assert set(VIEWS) <= set(pinned)
    for address, expected in pinned.items():
        assert expected.items() <= defaults(open_page(address)).items(), address
