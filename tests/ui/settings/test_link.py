"""What resets what, and what follows the visitor to another page."""

import pytest

from learnlab.ui import course
from learnlab.ui.settings import link


@pytest.fixture(autouse=True)
def every_key_declared():
    for page in course.pages().values():
        page.views  # noqa: B018 (a page declares its keys when it is imported)


def test_a_key_cannot_be_declared_in_two_ways(monkeypatch):
    monkeypatch.setattr(link, "_rules", {})
    assert link.key("a", reset_by=["b"]) == link.key("a", reset_by=["b"]) == "a"
    with pytest.raises(ValueError, match="declared twice"):
        link.key("a", follows=True)
    assert link.changed({"a": "1", "c": "1"}, {"b": "2"}) == {"b": "2", "c": "1"}


def test_a_change_can_restore_a_default_or_set_what_it_would_reset():
    values = {"k": "9", "x": "hue", "seed": "1"}
    assert link.changed(values, {"k": None, "data": "iris", "x": "a"}) == {
        "data": "iris",
        "x": "a",
        "seed": "1",
    }
    assert values == {"k": "9", "x": "hue", "seed": "1"}


OF_A_DATA_SET = (
    "x y target input input2 xvalue yvalue points costs row probe pen moved column p negative "
    "positive table reading file reveal"
)
OTHERS = "k seed size noise loss metric share step labeling from present"


@pytest.mark.parametrize(
    ("key", "resets"),
    [
        ("data", OF_A_DATA_SET),
        ("check", OF_A_DATA_SET),
        ("x", "xvalue probe moved reveal"),
        ("y", "yvalue probe moved reveal"),
        ("input", "xvalue probe reveal"),
        ("seed", "moved reveal"),
        ("standardise", "moved reveal"),
        ("sample", "p moved reveal"),
        ("count", "labeling reveal"),
        ("k", "reveal"),
        ("tab", "from"),
        ("step", ""),
        ("present", ""),
        ("from", ""),
    ],
)
def test_what_a_change_resets(key, resets):
    values = dict.fromkeys(f"{OF_A_DATA_SET} {OTHERS}".split(), "1")
    for new in ("2", None):
        assert values.keys() - link.changed(values, {key: new}).keys() - {key} == set(
            resets.split()
        )


def test_the_data_follows_the_visitor_and_a_pages_own_settings_do_not():
    following = dict.fromkeys(
        [
            "data",
            "size",
            "noise",
            "seed",
            "x",
            "y",
            "target",
            "input",
            "input2",
            "table",
            "reading",
            "check",
            "file",
            "present",
        ],
        "1",
    )
    own = dict.fromkeys(["k", "loss", "probe", "points", "tab", "from", "reveal", "moved"], "1")
    assert link.carried(following | own, {}) == following


def test_a_page_is_found_as_it_was_left_unless_the_data_has_changed():
    shared = {"data": "iris", "x": "petal width"}
    left = shared | {"k": "9", "probe": "1,2"}
    assert link.carried(shared | {"k": "3"}, left | {"reveal": "1", "points": "1.a"}) == left
    assert link.carried({"data": "iris"}, left) == {"data": "iris", "k": "9"}
    assert link.carried({}, left) == {"k": "9"}
    other = {"data": "cancer", "x": "area"}
    assert link.carried(other, left) == other | {"k": "9"}


def test_a_place_has_the_digits_that_a_pixel_can_tell_apart():
    assert link.place((1.23456, 123_456), (0.02, 300)) == "1.235,123460"
