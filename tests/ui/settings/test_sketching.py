"""Drawing in the labs: every tool, and the buttons beside them."""

import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.drawing import Drawing
from tests.sample_tables import mixed_table
from tests.views import Visit, visit

POINTS = [[2, 2], [2, 8], [8, 8], [8, 2]]
LABS = pytest.mark.parametrize(("lab", "panel"), [("/", "map"), ("/regression", "fit")])


def drawing(here):
    return Drawing.decode(here.values["points"])


def four_points(lab="/", panel="map"):
    here = Visit(f"{lab}?data=drawn")
    assert here.sentence.startswith("Draw some points.")
    for point in POINTS:
        here.point(panel, point)
    return here


@LABS
def test_points_are_added_moved_and_erased_and_each_step_can_be_undone(lab, panel):
    here = four_points(lab, panel)
    assert (drawing(here).xy.tolist(), here.facts["n_validation"]) == (POINTS, 2)
    here.set("tool", "move").point(panel, (5, 5), (6, 6))  # there is nothing to grab
    here.point(panel, (2.1, 2), (3.1, 4))
    moved = [[3, 4], *POINTS[1:]]
    assert drawing(here).xy.tolist() == moved
    here.set("tool", "erase").point(panel, (1, 8), (9, 8))
    assert drawing(here).xy.tolist() == [[3, 4], [8, 2]]
    assert not drawing(here.press("Clear")).points
    for expected in ([[3, 4], [8, 2]], moved, POINTS, POINTS[:3], POINTS[:2], POINTS[:1], []):
        assert drawing(here.press("Undo")).xy.tolist() == expected
    assert not here.button("Undo").enabled


@LABS
def test_spraying_follows_the_stroke_which_is_one_step_to_undo(lab, panel):
    here = four_points(lab, panel).set("tool", "spray")
    start = here.values
    so_far = drawing(here.point(panel, (3, 5), (5, 5), done=False))
    whole = drawing(here.open(start).point(panel, (3, 5), (5, 5), (7, 5)))
    assert 4 < len(so_far.points) < len(whole.points)
    assert whole.points[: len(so_far.points)] == so_far.points
    np.testing.assert_allclose(whole.xy[4:].mean(axis=0), (4.7, 5), atol=0.4)
    assert drawing(here.press("Undo")).xy.tolist() == POINTS


def test_the_pen_gives_the_class_and_swapped_axes_are_swapped_back():
    here = four_points().set("pen", "C").set("x", "x2").point("map", (1, 6))
    assert drawing(here).points[-1][1:] == (6, 1, 2)


def test_the_probe_tool_draws_nothing():
    here = four_points().set("tool", "probe").point("map", (5, 6))
    assert (drawing(here).xy.tolist(), here.values["probe"]) == (POINTS, "5,6")
    assert here.shown.overlay.cards["probe"].tables


@pytest.mark.parametrize(
    ("lab", "columns"),
    [("/", ("alcohol", "flavanoids")), ("/regression", ("flavanoids", "total phenols"))],
)
def test_a_copy_has_the_points_on_show(lab, columns):
    here = visit(lab).press("Draw on a copy")
    assert (here.values["data"], drawing(here).columns) == ("drawn", columns)
    np.testing.assert_allclose(drawing(here).xy, catalogue.load("wine").select(columns))
    assert here.button("Draw on a copy") is None


def test_undo_brings_back_the_drawing_that_a_copy_replaced():
    here = visit("/", four_points().store).press("Draw on a copy").press("Undo")
    assert drawing(here).xy.tolist() == POINTS


def test_text_and_large_data_cannot_be_copied():
    for here in (visit("/", data=mixed_table()), visit("/?data=moons&size=2000")):
        assert not here.button("Draw on a copy").enabled


def test_another_page_finds_the_latest_drawing():
    here = four_points()
    assert visit("/data?tab=look&data=drawn", here.store).values["points"] == here.values["points"]
