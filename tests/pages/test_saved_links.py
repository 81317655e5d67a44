"""A saved link keeps showing what it showed. `tests/record.py` says how the record is kept."""

import json

import pytest

from tests import record
from tests.views import VIEWS, visit

PINNED = record.read()
RUN_IT = "Something new is not pinned yet. Run: python -m tests.record"


def test_every_view_scene_and_question_is_pinned():
    assert not set(record.addresses()) - set(PINNED), RUN_IT


@pytest.mark.parametrize("address", PINNED)
def test_a_link_has_its_pinned_defaults_and_numbers(address):
    here, pinned = visit(address), PINNED[address]
    settings, facts = record.settings(here), record.numbers(here.facts)
    assert pinned.get("settings", {}).items() <= settings.items()
    assert address not in VIEWS or settings.keys() == pinned["settings"].keys(), RUN_IT
    # Other processors and library versions round differently, and long training magnifies that.
    tolerance = 2e-3 if here.page.name == "networks" else 1e-4
    for name, expected in pinned.get("facts", {}).items():
        assert facts.get(name) == pytest.approx(expected, rel=tolerance, abs=1e-9), name


def test_recording_adds_what_is_new_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "FILE", tmp_path / "record.json")
    monkeypatch.setattr(record, "addresses", lambda: ["/", "/regression"])
    gone = {"facts": {"k": 3}}
    record.FILE.write_text(json.dumps({"/": {"facts": {"k": 7}}, "/gone": gone}))
    record.main()
    found = record.read()
    assert (found["/"]["facts"]["k"], found["/"]["facts"]["n_validation"]) == (7, 89)
    assert (found["/gone"], found["/regression"]["settings"]["share"]) == (gone, 50)


# Links that version 0.1.0 made, and the risks that it showed.
CLASSES = (
    "1.eNpNjksOhDAMQ--StYWathSynOFziar34Pi4UKTIevLCdpRa5VKBXFEaag3QQH-MLj9Gf7KRnRzk_JqISMiYUbBghX"
    "EEVWiEJlaWKaAzk-LIxAY9W0evvM5lbyhJJI5FdhdsLMxdt-l93Eu9Wms34pMwBA"
)
CURVE = (
    "1.eNpVjUEKwDAIBP_ieQm2iUn7FvEf6e-7abwUGUaXBd1lCuSRgLviUPoTnRFOVDQYOgajVhRGblJzX4x9s7HSnlzpmg"
    "0r-8NvIuIFL54dXQ"
)


@pytest.mark.parametrize(
    ("address", "training", "validation"),
    [
        ("/?k=7&seed=3&share=70&x=hue&metric=manhattan&standardise=0&stratify=1", 0.12, 0.18867925),
        ("/?data=penguins&all=1&k=11", 0.01754386, 0.029239766),
        ("/?data=moons&size=400&noise=1.3&k=4", 0.06, 0.175),
        ("/?k=15&loss=costs&costs=0,5,1,20,0,1,1,5,0", 0.29213483, 0.64044944),
        ("/?data=cancer&k=9&loss=costs", 0.24912281, 0.29929577),
        (f"/?data=drawn&k=3&points={CLASSES}", 0.0, 0.14285714),
        (f"/regression?data=drawn&k=2&points={CURVE}", 1.1875, 5.25),
        ("/regression?k=9", 0.10322831, 0.072345332),
        ("/regression?data=diabetes&loss=absolute&k=12&seed=2", 43.909502, 55.126697),
        ("/regression?data=engel&loss=expectile&tau=0.3&k=6", 3354.5334, 8284.4973),
        ("/regression?target=proline&input2=hue&loss=ape&k=5", 0.17597248, 0.27418313),
    ],
    ids=lambda each: str(each)[:40],
)
def test_released_links_to_the_labs(address, training, validation):
    facts = visit(address).facts
    assert (facts["training_risk"], facts["validation_risk"]) == pytest.approx(
        (training, validation)
    )


@pytest.mark.parametrize(
    ("address", "validation", "test"),
    [
        ("/selection?step=5&reveal=1&seed=2", 0.045454545, 0.11363636),
        ("/selection?data=iris&folds=5&all=1&step=5&reveal=1", 0.035968379, 0.027027027),
        ("/selection?data=engel&loss=quantile&svm=0&step=5&reveal=1", 19.469202, 25.044378),
        ("/selection?loss=costs&step=5&reveal=1", 0.13636364, 0.045454545),
    ],
)
def test_released_links_to_selection(address, validation, test):
    facts = visit(address).facts
    assert (facts["validation_risk"], facts["test_risk"]) == pytest.approx((validation, test))
