"""What the scenes and questions of every lesson claim and offer."""

import re
import tomllib
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest

from learnlab import ROOT
from learnlab.ui import course
from tests.views import visit

LESSONS = course.lessons()
CLAIMS = [(page, view) for page in LESSONS for view in (*page.scenes, *page.questions)]


@pytest.mark.parametrize(
    ("page", "view"), CLAIMS, ids=lambda each: getattr(each, "id", None) or each.name
)
def test_what_a_scene_or_question_claims_is_true(page, view):
    def at(change=""):
        return SimpleNamespace(
            **visit(
                page.address(view.settings | dict(parse_qsl(change, keep_blank_values=True)))
            ).facts
        )

    found = vars(at())
    assert not view.check or eval(view.check, found | {"at": at}), found


def test_the_teachers_page_links_to_real_scenes_and_its_example_holds():
    text = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    links = re.findall(r"\[([^]]+)\]\(http://localhost:8501/(\w*)\?scene=(\w+)", text)
    assert len(links) > 5
    for name, page, scene in links:
        assert course.pages()[page or "lab"].scene(scene).name == name
    example = course.Scene(**tomllib.loads(text.split("```toml")[1].split("```")[0])["scenes"][0])
    assert eval(example.check, visit(f"/?{example.link}").facts)


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.name)
def test_every_scene_has_the_controls_that_it_offers_and_needs_no_note(page):
    assert 3 <= len(page.scenes) <= 6
    assert len({scene.id for scene in page.scenes}) == len(page.scenes)
    for scene in page.scenes:
        here = visit(page.address({"scene": scene.id}))
        assert set(scene.controls) <= {control.key for control in here.ask.controls}
        assert not here.notes
