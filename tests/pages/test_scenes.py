"""What the scenes and questions of every lesson claim and offer."""

import pytest

from learnlab.ui import course
from learnlab.ui.course import checking, claims
from learnlab.ui.course.scenes import for_board

LESSONS = course.lessons()
CHECKS = checking.checks(course.current())


def test_every_scene_and_question_is_checked():
    parts = [[*filter(None, [page.opening]), *page.scenes, *page.questions] for page in LESSONS]
    assert len(CHECKS) == sum(map(len, parts))


@pytest.mark.parametrize(
    ("place", "check"), CHECKS, ids=[f"{place.file} {place.part}" for place, _ in CHECKS]
)
def test_what_it_names_exists_and_what_it_claims_is_true(place, check):
    assert not checking.slips(place, check)


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.name)
def test_every_scene_builds_up_on_one_or_two_panels_and_asks_before_it_tells(page):
    assert 3 <= len(page.scenes) <= 9
    for scene in page.scenes:
        shown = claims.shown_at(page, scene.settings)
        assert not shown.notes, scene.id
        assert any(stage.check for stage in scene.stages), scene.id
        assert all(1 <= len(stage.panels) <= 2 for stage in scene.stages), scene.id
        assert not scene.stages[0].verdict, scene.id
        for step, stage in zip(scene.steps, scene.stages[1:], strict=True):
            assert set(step.add) <= checking.marks_in(shown, stage.panels), step.say
        captions = [stage.caption for stage in for_board(scene, shown).stages]
        assert len(set(captions)) == len(captions)
        assert all(len(caption) <= 170 for caption in captions), captions
