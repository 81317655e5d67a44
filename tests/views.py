"""Views as functions: open a link, use its controls and the pointer, and read what it shows."""

import json
import re
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from hashlib import blake2b
from unittest.mock import patch

import numpy as np

from benchmarks.harness import with_defaults
from learnlab.core.errors import InputError
from learnlab.core.lessons import consistency, unlabelled
from learnlab.core.pac import boxes
from learnlab.ui import course
from learnlab.ui.board.packing import pack
from learnlab.ui.cache import cached
from learnlab.ui.course.text import fill
from learnlab.ui.figures.pac import guarantee
from learnlab.ui.settings import Settings, choose_data, link
from learnlab.ui.settings.controls import MAX_COST, Button, Choice, CostGrid, Field, Range, Stops
from learnlab.ui.sheet import Chart, Sheet
from learnlab.ui.view import Gesture, Shown
from tests.stores import browser_store

VIEWS = [
    page.address({link.TAB: tab} if tab else {})
    for page in course.pages().values()
    for tab in page.views
]
DAMAGE = ["", "nan", "-1", "1e999", "9" * 20, "0.5", "<b>$x$", "1,2,3", "1e300,-1e300"]


class Visit:
    """One visitor on one page. After every change, the view must give a sound sheet or a refusal.

    `data` takes the place of whatever the data menu would give. With `brief`, the longest
    simulations make fewer runs. An address without a query gives the defaults, not the opening.
    """

    def __init__(self, address, store=None, *, data=None, brief=False):
        self.page, values = course.locate(with_defaults(address))
        self.store, self._data, self._brief = store or browser_store(), data, brief
        self.open(values)

    def open(self, values):
        self.values, self.shown, self.refusal, self.picture = dict(values), None, None, None
        self.ask = Settings(self.values, self.store)
        given = patch.object(choose_data, "dataset", lambda *_, **__: self._data)
        try:
            with nullcontext() if self._data is None else given:
                view = self.page.view(self.ask)
            computed = cached(_computed, view.compute, self._brief)
            shown = Shown(self.ask, view, computed.sheet)
            cue = pack([shown.steps, shown.overlay])
        except InputError as error:
            self.refusal = str(error)
            assert self.refusal, ("a refusal without words", self.address)
            return self
        self.shown, self.picture = shown, (computed.digest, cue)
        prose = fill(self.page.explanation(self.ask), shown.facts) if shown.facts else ""
        faults = [*computed.faults, *_unfit(prose, *shown.notes, *_words(cue))]
        assert not faults, (self.address, faults)
        return self

    def change(self, changes):
        return self.open(link.changed(self.values, changes))

    def set(self, key, value):
        return self.change(self.control(key).changes(value))

    def press(self, label):
        assert self.button(label).enabled
        return self.change(self.button(label).changes())

    def point(self, panel, *path, done=True):
        """A click or, with several places, a drag, on a chart of 500 by 500 pixels."""
        chart = self.panels[panel]
        pixel = np.array([np.ptp(axis.range) / 500 for axis in (chart.x, chart.y)])
        gesture = Gesture(1, panel, np.array(path, dtype=float), pixel, done)
        return self.change(self.shown.view.on_pointer(gesture))

    def control(self, key):
        return self.inputs[key]

    def button(self, label):
        buttons = (each for each in self.ask.controls if isinstance(each, Button))
        return next((each for each in buttons if each.label == label), None)

    @property
    def inputs(self):
        """The controls that hold a value, by their key in the link."""
        return {c.key: c for c in self.ask.controls if isinstance(c, Field | CostGrid)}

    @property
    def address(self):
        return self.page.address(self.values)

    @property
    def sheet(self):
        assert self.shown, ("no picture", self.address, self.refusal)
        return self.shown.sheet

    @property
    def panels(self):
        return self.sheet.panels

    @property
    def facts(self):
        """At the slider's step. `sheet.facts` has them for every step."""
        assert self.sheet
        return self.shown.facts

    @property
    def sentence(self):
        lines = self.sheet.sentences
        parts = zip(lines[min(self.shown.step, len(lines) - 1)], self.sheet.endings, strict=True)
        return " ".join(
            " ".join([part, *filter(None, (each.at(self.shown.steps) for each in endings))])
            for part, endings in parts
        )

    @property
    def notes(self):
        return " ".join(self.shown.notes)

    @property
    def draws_something(self):
        return self.shown is not None and any(
            np.isfinite(each.x).any() and np.isfinite(each.y).any()
            for panel in self.panels.values()
            if isinstance(panel, Chart)
            for each in panel.marks
        )


def visit(address="/", store=None, **options):
    """A visit that must begin with a picture."""
    found = Visit(address, store, **options)
    assert found.sheet and found.draws_something, ("empty picture", address)
    return found


@dataclass(frozen=True)
class _Computed:
    sheet: Sheet
    digest: bytes  # of what the board is sent
    faults: list[str]


@contextmanager
def _fewer_runs():
    grow, few_labels = consistency.grow, unlabelled.few_labels

    def grow_twice(truth, learners, sizes, runs, cells, seed):
        return grow(truth, learners, sizes, min(runs, 2), min(cells, 16), seed)

    with (
        patch.object(consistency, "grow", grow_twice),
        patch.object(unlabelled, "few_labels", lambda *job: few_labels(*job[:2], 2, *job[3:])),
        patch.object(boxes, "RUNS", 100),
        patch.object(guarantee, "RUNS", 100),
    ):
        yield


def _computed(compute, brief):
    with _fewer_runs() if brief else nullcontext():
        sheet = compute()
    message = pack(replace(sheet, facts={}))
    silent = not (sheet.sentences and all(map(any, sheet.sentences)))
    faults = _unfit(*_words(message)) + ["no sentence"] * silent
    return _Computed(sheet, blake2b(message).digest(), faults)


def _words(message):
    """Every text in a message to the board."""
    description = message[4 : 4 + int.from_bytes(message[:4], "little")].decode()
    return json.loads(f"[{','.join(set(re.findall(_JSON_TEXT, description)))}]")


_JSON_TEXT = r'"[^"\\]*(?:\\.[^"\\]*)*"'


def _unfit(*texts):
    """Those with a number that is not one, or a blank that was not filled in."""
    unfit = re.compile(r"\b(nan|inf)\b|\[\[\w")
    return [text for text in texts if unfit.search(text)]


def options(control):
    """The changes that give a control each of its values; of a range, both ends."""
    match control:
        case CostGrid(classes=classes, row=row):
            return [
                control.changes(predicted, true, cost)
                for predicted, true in np.argwhere(1 - np.eye(len(classes)))
                for cost in (0, MAX_COST)
                if row in (None, predicted)
            ]
        case Choice():
            values = control.options
        case Range():
            values = control.low, control.high
        case Stops():
            values = control.values[0], control.values[-1]
        case _:
            values = [not control.value]
    return [control.changes(value) for value in values]


def mark(chart, name):
    return next(each for each in chart.marks if each.name == name)


def frame(raster, step):
    """One picture of a raster, bottom row first."""
    first = raster.first_runs
    runs = slice(*first[min(step, len(first) - 2) :][:2])
    return np.repeat(raster.codes[runs], raster.lengths[runs].astype(int) + 1).reshape(raster.shape)


def unpack(message):
    """What the board reads from a message."""
    end = 4 + int.from_bytes(message[:4], "little")

    def revive(value):
        if "$array" not in value:
            return value
        size = int(np.prod(value["shape"]))
        array = np.frombuffer(message[end:], value["$array"], size, value["offset"])
        return array.reshape(value["shape"])

    return json.loads(message[4:end], object_hook=revive)


def percentages(sentence):
    """The percentages in a sentence, which must all be rounded alike."""
    found = re.findall(r"([\d.]+)%", " ".join(sentence))
    assert len({len(number.partition(".")[2]) for number in found}) == 1, sentence
    return [float(number) for number in found]
