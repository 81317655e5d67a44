import json
from itertools import pairwise

import numpy as np
import pytest

from learnlab.core.drawing import Drawing
from learnlab.core.errors import InputError
from learnlab.ui.work import drawings
from learnlab.ui.work.record import Record
from learnlab.ui.work.store import TABLES, FileOnItsWay, Store, digest
from tests.stores import browser_store


class Browser:
    """What keeper.js does, on two dictionaries."""

    def __init__(self):
        self.entries, self.files = {}, {}

    def visit(self):
        self.confirmed = 0
        store = Store()
        self.sync(store, dict(self.entries))
        return store

    def sync(self, store, entries=None):
        news = store.exchange(entries, self.confirmed, False)
        if news["wanted"]:
            store.receive_file(news["wanted"], self.files.get(news["wanted"], b""))
        for key, value in json.loads(json.dumps(news["changes"])).items():
            self.entries[key] = value
            if value is None:
                del self.entries[key]
            elif key.startswith(TABLES):
                name = key.removeprefix(TABLES)
                self.files[name] = self.files.get(name) or store.outgoing_file(name)
        self.confirmed = news["revision"]
        if news["changes"]:
            self.sync(store)


@pytest.mark.parametrize("seed", range(20))
def test_no_change_is_lost_however_answers_are_dropped(seed):
    rng, browser, expected = np.random.default_rng(seed), Browser(), {}
    store = browser.visit()
    for _ in range(60):
        key, value = f"k{rng.integers(4)}", [None, 1, 2][rng.integers(3)]
        store.put(key, value)
        expected[key] = value
        match rng.integers(5):
            case 0:
                browser.sync(store)
            case 1:
                store.exchange(None, browser.confirmed, False)  # the answer never arrives
            case 2:
                browser.sync(store, dict(browser.entries))  # as after a change in another tab
    browser.sync(store)
    assert browser.visit().under("") == {k: v for k, v in expected.items() if v is not None}


def test_a_page_runs_again_only_if_it_read_something_that_changed():
    def reruns(read, entries):
        read(store := Store())
        return store.exchange(entries, 0, False)["rerun"]

    assert not reruns(lambda store: store.under("table/"), {"seed": 4})
    assert reruns(lambda store: store.under("table/"), {"table/a": {}})
    assert reruns(Store.is_complete, {})


def test_the_browsers_seed_wins_over_a_provisional_one():
    for entries in ({"seed": 77_777}, {}):
        record = Record(Store())
        provisional = record.seed
        changes = record.store.exchange(entries, 0, False)["changes"]
        assert record.seed == entries.get("seed", provisional)
        assert changes == ({} if entries else {"seed": provisional})


def test_a_file_leaves_the_server_only_once_the_browser_has_it():
    browser, name = Browser(), digest(b"one")
    store = browser.visit()
    store.add_file(b"one", {})
    store.hold_only("data")
    assert store.file(name) == b"one"
    browser.sync(store)
    store.hold_only("data")
    with pytest.raises(FileOnItsWay):
        store.file(name)
    browser.sync(store)
    assert store.file(name) == b"one"

    browser.files[name] = b"damaged"
    store = browser.visit()
    with pytest.raises(FileOnItsWay):
        store.file(name)
    browser.sync(store)
    assert not store.under(TABLES)


def test_progress_files_of_both_versions_load_and_lose_nothing():
    record = Record(browser_store({"seed": 1, "done/pac/task": True}))
    record.load(b'{"learnlab_progress": 1, "seed": 42, "done": ["lab/zero", "lab/task"]}')
    assert (record.seed, record.done) == (42, {"pac/task", "lab/zero", "lab/task"})
    record.set_answer("erm/task", 3.5)
    for damaged in (b"", b"\xff", b"[1]", record.to_file()[:-5], b'{"learnlab_progress": 3}'):
        with pytest.raises(InputError):
            record.load(damaged)
    (again := Record(browser_store())).load(record.to_file())
    assert again.store.under("") == record.store.under("")


def sprayed(n, with_classes=True):
    return Drawing.blank(with_classes).added(np.random.default_rng(n).uniform(0, 10, (n, 2)), 0)


def test_the_largest_drawing_and_a_curve_both_outlast_a_visit():
    browser, large, curve = Browser(), sprayed(1000), sprayed(5, with_classes=False)
    store = browser.visit()
    for drawing in (curve, large):
        drawings.save(store, drawing)
    token = drawings.show(store, large)
    assert not drawings.fits_in_link(token)
    browser.sync(store)
    store = browser.visit()
    assert drawings.linked(store, token, True) == drawings.linked(store, None, True) == large
    assert drawings.linked(store, None, False) == curve
    with pytest.raises(InputError, match="does not keep"):
        drawings.linked(browser_store(), token, True)


def test_undo_goes_back_through_edits_and_stops_at_the_start():
    store, versions = browser_store(), [sprayed(n) for n in range(1, drawings.UNDO_DEPTH + 5)]
    drawings.save(store, Drawing.blank(True))
    drawings.save(store, versions[0])
    assert not drawings.can_undo(store, versions[0])  # a copy does not undo to an empty plane
    for before, after in pairwise(versions):
        drawings.save(store, after, before)
    undone = [versions[-1]]
    while drawings.can_undo(store, undone[-1]):
        undone.append(drawings.undo(store, undone[-1]))
    assert undone == versions[::-1][: drawings.UNDO_DEPTH + 1]
