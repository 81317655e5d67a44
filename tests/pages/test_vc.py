import re
from itertools import product
from urllib.parse import urlencode

import numpy as np
import pytest

from learnlab.core.pac import boxes
from learnlab.core.shattering import VC_DIMENSIONS, growth
from learnlab.core.shattering.gallery import MAX_POINTS, arrangement, gallery
from learnlab.ui import course
from learnlab.ui.figures.vc import growth as growth_figures
from learnlab.ui.figures.vc.shattering import FAMILIES, PAGE, shatter, thumbnails
from tests.views import percentages, visit

TRIANGLE = "-0.5,-0.5,0.5,0.5,0.5,-0.5"


@pytest.mark.parametrize(("family", "d"), VC_DIMENSIONS.items())
def test_no_set_on_the_board_beats_the_growth_function(family, d):
    most = growth.growth(family, 12)
    sheet = growth_figures.growth(family, most, 3, np.zeros(12), 400)
    for n, sentence in enumerate(sheet.sentences, start=1):
        assert (most[n - 1] == 2**n) == (n <= d)
        assert ("at least" in sentence[0]) == (family == "rectangles" and n > 9)
        assert len(percentages(sentence)) == 2
    for shape, n in product(("circle", "nested", "line", "grid"), range(1, 7)):
        X = arrangement(shape, n)
        board = shatter(X, family, gallery(X, family))
        count, claim = board.facts["count"], board.panels["claim"].notes[0]
        assert count <= most[n - 1]
        assert ("This set is shattered" in claim) == (count == 2**n)
        assert ("neither is any other" in claim) == (most[n - 1] < 2**n)


@pytest.mark.parametrize("d", range(2, 13, 2))
def test_the_theorem_compares_with_another_dimension(d):
    epsilons = np.array([0.1, 0.05])
    measured = boxes.measured_sample_sizes(epsilons, 0.05, np.random.default_rng(0))
    for i, (_, said) in enumerate(
        growth_figures.fundamental(epsilons, 0.05, measured, d).sentences
    ):
        other, needed = map(int, re.search(r"d = (\d+) it took about (\d+)", said).groups())
        assert other != d
        assert needed == measured[other // 2 - 1, i]


def test_the_shattering_task_starts_unsolved_and_needs_rectangles():
    for seed in range(20):
        task = course.pages()["vc"].task_for(seed)
        assert not task.is_solved_by(visit(f"/vc?{urlencode(task.settings)}").facts)
    for family, n in product(FAMILIES, (3, 4, 5)):
        solved = task.is_solved_by(visit(f"/vc?family={family}&count={n}").facts)
        assert solved == (family == "rectangles" and n == 4)


def test_a_click_flips_a_label_or_adds_a_point_once_it_ends():
    here = visit(f"/vc?at={TRIANGLE}")
    for place in ((0.5, 0.5), (-0.5, 0.5)):
        assert here.point("points", place, done=False).values == {"at": TRIANGLE}
    assert here.point("points", (0.5, 0.5)).values["labeling"] == "3"
    assert here.point("points", (-0.5, -0.5)).values["labeling"] == "2"
    assert here.point("points", (-0.5, 0.5)).values["at"] == f"{TRIANGLE},-0.5,0.5"
    assert (here.facts["n"], here.facts["count"]) == (4, 14)
    full = visit(f"/vc?count={MAX_POINTS}")
    assert full.point("points", (0, 0)).facts["n"] == MAX_POINTS


def test_a_dragged_point_stays_in_the_square_and_on_the_line_of_intervals():
    here = visit(f"/vc?at={TRIANGLE}").point("points", (0.5, 0.5), (3, 0.1), done=False)
    assert here.values == {"at": "-0.5,-0.5,0.95,0.1,0.5,-0.5"}
    here.set("family", "intervals").point("points", (-0.5, 0), (-0.2, 0.7))
    assert here.values["at"] == "-0.2,-0.5,0.95,0.1,0.5,-0.5"


def test_the_gallery_picks_a_labeling_from_the_page_that_is_showing():
    here = visit("/vc?count=8")
    assert here.press("Previous page").shown.step == 256 - PAGE + 1
    here.press("Next page").press("Next page").point("gallery", thumbnails(8)[5])
    assert here.shown.step == PAGE + 5
    assert here.set("count", 3).values == {}
    assert here.button("Next page") is None


def test_points_can_be_removed_down_to_one():
    here = visit(f"/vc?at={TRIANGLE}&labeling=6").press("Remove the last point")
    assert here.values == {"at": "-0.5,-0.5,0.5,0.5", "labeling": "2"}
    assert not here.press("Remove the last point").button("Remove the last point").enabled
    assert here.press("Back to an arrangement").facts["n"] == 3
