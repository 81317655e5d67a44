"""A link made on a table gives whoever has that table the same numbers."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlencode

import numpy as np
import pytest

from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.reading.cells import Merge
from learnlab.core.tables import Format
from learnlab.ui.work import table_links, tables
from learnlab.ui.work.choices import Choices
from tests.sample_tables import apples, as_csv, as_workbook
from tests.stores import browser_store, keep_file
from tests.views import Visit, visit

CSV, BOOK = as_csv(apples()), as_workbook(a=apples(30), b=apples())
SAVED = (
    "1.eNo9TMsKwjAQ_BWZczxY8WA9-R2hlDXZtsE0LUkrFPHfHXuQhWHn-UbRWbIsU0aNGwy8ujBKJDO8QcVrbmNIiroy"
    "0OQmH1JP282n6lIxUwbVhcKD_1N1Rm0tHMn9QBCYc9MYRJWXttPKpCUdQyn7jsXxCgpetrYLudDvJBY1WCT3-_DGGR"
    "eFhW77u2tai_pfP3g0ny8Zez5M"
)


def visit_with(address, name=None, content=None):
    store = browser_store()
    if name:
        keep_file(store, name, content)
    return Visit(address, store)


def teachers_link(name, content, choices):
    store = browser_store()
    address = f"/?all=1&k=5&{urlencode(keep_file(store, name, content, choices).settings)}"
    return address, visit(address, store).facts["confusion"].tolist()


@pytest.mark.parametrize(
    ("content", "choices"),
    [
        (BOOK, Choices(Format(sheet="b"))),
        (CSV, Choices(target="kind", unused=("step", "farm", "sugar"))),
        (CSV, Choices(target="farm", inputs=("mass", "kind"))),
        (CSV, Choices(Format(leave_out=(1, 2, 3, 60), missing=("hill",)))),
    ],
)
def test_the_link_carries_the_sheet_the_format_and_the_roles(content, choices):
    address, matrix = teachers_link("apples", content, choices)
    student = visit_with(address, "apples (1)", content)
    assert (student.facts["confusion"].tolist(), "differs" in student.notes) == (matrix, False)
    assert teachers_link("apples", content, Choices())[1] != matrix


def test_a_table_is_known_by_its_contents():
    address, matrix = teachers_link("apples.csv", CSV, Choices())
    resaved = visit_with(address, "äpfel.txt", as_csv(apples(), sep=";", decimal=","))
    assert (resaved.facts["confusion"].tolist(), resaved.notes) == (matrix, "")
    namesake = visit_with(address, "apples.csv", as_csv(apples(48)))
    assert "Your table of that name differs" in namesake.refusal


def test_another_table_can_stand_in_and_the_lab_says_so():
    store = browser_store()
    link = keep_file(browser_store(), "apples.csv", CSV, Choices(target="farm")).settings
    shorter = as_csv(apples(48))
    table = keep_file(
        store, "apples.csv", shorter, Choices.decode(table_links.suggested(link, shorter))
    )
    here = Visit(f"/?{urlencode(link)}", store).change(table_links.continued(store, link, table))
    assert "differs from the table that this link was made on" in here.notes
    assert here.panels["matrix"].tables[0].rows == ["hill", "lake", "vale"]


# Links that version 0.1.0 made, and the risks that it showed. It chose other columns to leave out
# and another sheet than are guessed now, and had no text inputs.
@pytest.mark.parametrize(
    ("address", "risk"),
    [
        ("/?all=1&k=5&file=apples.csv&label=kind&check=8bece53e", 5 / 30),
        ("/?all=1&k=5&file=apples.csv&label=kind&check=3a1c3448", 6 / 30),
        ("/?k=3&file=apples.csv&label=kind&check=0768b2af", 11 / 30),
        ("/regression?k=7&file=apples.csv&predicts=sugar&check=b8b75232", 1.4701799319727893),
        ("/selection?all=1&file=apples.csv&predicts=sugar&check=b8b75232", 1.1486136205593358),
        ("/?k=9&file=apples.xlsx&label=kind&check=786a4ea6", 2 / 30),
    ],
)
def test_links_of_version_1_give_the_numbers_they_gave(address, risk):
    name, content = ("apples.xlsx", BOOK) if "xlsx" in address else ("apples.csv", CSV)
    here = visit_with(f"{address}&data=upload", name, content)
    assert here.facts["validation_risk"] == pytest.approx(risk, rel=1e-9)
    assert "differs" not in here.notes
    if name == "apples.csv":
        assert "differs" in visit_with(f"{address}&data=upload", name, as_csv(apples(48))).notes


def test_choices_keep_their_encoding():
    form = Format(
        ";", ",", 2, "cp1252", "b", frozenset([Merge("c", "A ", "a", 3)]), (), ("-9",), False
    )
    choices = Choices(form, "y", False, None, ("id",))
    assert Choices.decode(choices.encode()) == Choices.decode(SAVED) == choices
    for cut in range(1, len(SAVED) - 8, 7):
        with pytest.raises(InputError, match="damaged"):
            Choices.decode(SAVED[:cut])


def test_every_kept_table_is_in_the_data_menu():
    store = browser_store()
    first = keep_file(store, "apples.csv", CSV)
    keep_file(store, "apples.csv", as_csv(apples(48)))
    keep_file(store, "sugar.csv", as_csv(apples(40)), Choices(target="sugar"))
    here = visit("/?x=hue", store)
    uploads = [option for option in here.control("data").options.values() if "uploaded" in option]
    assert uploads == ["apples (2).csv (uploaded)", "apples.csv (uploaded)"]
    here.set("data", f"{tables.UPLOAD}-{first.digest}")
    assert (here.values, here.facts["n_validation"]) == (first.settings, 30)


@pytest.mark.parametrize("page", ["perceptron", "selection", "beyond"])
def test_a_cut_off_drawing_is_called_damaged(page):
    assert "damaged" in Visit(f"/{page}?data=drawn&points=1.eNqLjlaq").refusal


def test_looks_at_the_test_set_are_remembered_in_a_later_visit_with():
    first = visit("/selection?reveal=1&step=5&svm=0")
    later = browser_store(first.store.under(""))
    assert "have seen a test risk" in visit("/selection?seed=1&svm=0", later).notes


def test_large_files_are_read_one_at_a_time_and_small_ones_at_once(monkeypatch):
    def ever_together(content):
        meeting = threading.Barrier(2, timeout=0.2 if len(content) > 2**20 else 60)

        def open_one(_):
            store = browser_store()
            table_links.read(store, tables.add(store, "t", content), Format())

        monkeypatch.setattr(table_links.tables, "read", lambda *_: meeting.wait())
        with ThreadPoolExecutor(2) as pool, suppress(threading.BrokenBarrierError):
            list(pool.map(open_one, range(2)))
        return not meeting.broken

    assert (ever_together(CSV), ever_together(bytes(2**21))) == (True, False)


def test_checksums_do_not_depend_on_the_blocks_that_they_are_made_in(monkeypatch):
    values = np.asfortranarray(np.random.default_rng(0).normal(size=(50_001, 3)))
    data, whole = (Dataset("t", ("a", "b", "c"), values) for _ in range(2))
    found = table_links.checksum(data), data.fingerprint
    assert len(data.blocks()) > 1
    monkeypatch.setattr(Dataset, "blocks", lambda self: [self.values])
    assert found == (table_links.checksum(whole), whole.fingerprint)
