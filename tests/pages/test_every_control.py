"""Every option of every control on every view gives a picture, and a different one."""

from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial

import pytest

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.settings import link
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet
from learnlab.ui.view import View
from tests.views import DAMAGE, VIEWS, options, visit

# Each excuse is a pattern for "VIEW KEY=VALUE: FAULT".
EXCUSED = {
    "* data=drawn: no picture": "Nothing has been drawn yet.",
    "/ tool=probe: no picture": "An empty drawing has no model to probe.",
    "/ pen=?: no change": "The pen only gives the next point its class.",
    "/regression metric=*: no change": "With one input, every metric finds the same neighbours.",
    "/regression standardise=0: no change": "With one input, so does every scale.",
    "/losses?tab=constant data=*: no change": "Generated curves share their first column, x.",
    "/compare?tab=sides depth?=8: no change": "On wine, deeper trees change no prediction.",
    "/compare?tab=sides inputs_per_split?=one: no change": "The square root of 2 rounds to one.",
    "/compare?tab=sides min_leaf?=20: no change": "On wine, 10 and 20 give the same regions.",
    "/ inputs_per_split=one: no change": "The square root of 2 rounds to one.",
    "/ min_leaf=20: no change": "On wine, 10 and 20 give the same regions.",
    "/regression inputs_per_split=*: no change": "With one input, a split has none to choose among.",
    "/cross-validation* inputs_per_split=one: no change": "The square root of 2 rounds to one.",
    "/cross-validation* depth=8: no change": "On wine, deeper trees change no prediction.",
    "/thresholds?tab=calibration x=flavanoids: no change": "The two inputs only change places.",
    "/bias-variance* inputs_per_split=*: no change": "One input leaves none to choose among.",
}


def try_every_option(address):
    """Gives the options that leave no picture, and those that repeat another option's picture."""
    here, tried, odd = visit(address, brief=True), set(), set()
    waiting = [here.values]
    while waiting:  # a setting may bring up further controls
        start = waiting.pop(0)
        new = {key: each for key, each in here.open(start).inputs.items() if key not in tried}
        first, drew = here.picture, here.draws_something
        tried |= new.keys()
        for key, control in new.items():
            seen = {first: start.get(key)}
            for changes in options(control):
                value = here.open(link.changed(start, changes)).values.get(key)
                if here.refusal or (drew and not here.draws_something):
                    odd.add(f"{key}={value}: no picture")
                elif seen.setdefault(here.picture, value) != value:
                    odd.add(f"{key}={value}: no change")
                if here.shown and here.inputs.keys() - tried:
                    waiting.append(here.values)
    assert tried
    return odd


@pytest.mark.parametrize("address", VIEWS)
def test_every_option(address):
    odd = [f"{address} {each}" for each in sorted(try_every_option(address))]
    assert not [each for each in odd if not any(fnmatchcase(each, excuse) for excuse in EXCUSED)]


@pytest.mark.parametrize("address", VIEWS)
def test_damaged_links(address):
    here = visit(address, brief=True)
    start, slider = here.values, [each.key for each in here.sheet.every_slider]
    keys = [*here.inputs, *slider, "costs", "probe", "tau", "size", "noise", "points"]
    for turn in range(len(DAMAGE)):
        damage = {key: DAMAGE[(turn + i) % len(DAMAGE)] for i, key in enumerate(keys)}
        assert here.open(start | damage).draws_something, (here.address, here.refusal)


QUICK = "/pac?tab=rare"


def refuse():
    raise InputError("This cannot be shown.")


def one_chart(points, sentence):
    axis, marks = Axis("x", (0, 1)), [Mark("points", points, points)]
    return Sheet({"a": Chart("A chart", axis, axis, marks)}, ["a"], None, [(sentence, "")])


@pytest.mark.parametrize(
    ("compute", "fault"),
    [
        (refuse, "no picture"),
        (partial(one_chart, (), "All is well."), "empty picture"),
        (partial(one_chart, (0.5,), ""), "no sentence"),
        (partial(one_chart, (0.5,), "The risk is −inf."), "The risk is"),
        (partial(one_chart, (0.5,), 'The "risk" is nan%.'), "is nan"),
        (partial(one_chart, (0.5,), "The risk is [[risk]]."), "The risk is"),
    ],
)
def test_a_view_without_a_sound_picture_is_caught(compute, fault, monkeypatch):
    monkeypatch.setattr(course.Page, "view", lambda *_: View(compute))
    with pytest.raises(AssertionError, match=fault):
        visit(QUICK)


@pytest.mark.parametrize("fault", ["no change", "no picture"])
def test_a_view_that_ignores_or_refuses_its_controls_is_caught(fault, monkeypatch):
    first, view = visit(QUICK), course.Page.view

    def broken(page, ask):
        refuses = fault == "no picture" and ask.values != first.values
        return replace(view(page, ask), compute=refuse if refuses else first.shown.view.compute)

    monkeypatch.setattr(course.Page, "view", broken)
    assert {each.partition(": ")[2] for each in try_every_option(QUICK)} == {fault}
