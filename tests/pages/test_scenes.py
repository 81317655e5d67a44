"""What the scenes and questions of every lesson claim and offer."""

import re
import tomllib
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest

from learnlab import ROOT
from learnlab.ui import course
from learnlab.ui.course.scenes import for_board
from learnlab.ui.sheet import Chart
from tests.views import visit

LESSONS = course.lessons()
SCENES = [(page, scene) for page in LESSONS for scene in filter(None, (page.opening, *page.scenes))]
QUESTIONS = [(page, question) for page in LESSONS for question in page.questions]


def named(each):
    return getattr(each, "id", None) or each.name


def assert_true_of(page, settings, check):
    def at(change=""):
        values = settings | dict(parse_qsl(change, keep_blank_values=True))
        return SimpleNamespace(**visit(page.address(page.shortened(values))).facts)

    found = vars(at())
    assert not check or eval(check, found | {"at": at}), (check, found)


@pytest.mark.parametrize(("page", "question"), QUESTIONS, ids=named)
def test_what_a_question_claims_is_true(page, question):
    assert_true_of(page, question.settings, question.check)


@pytest.mark.parametrize(("page", "scene"), SCENES, ids=named)
def test_what_a_scene_claims_is_true_at_every_stage(page, scene):
    assert any(stage.check for stage in scene.stages)
    for number, stage in enumerate(scene.stages):
        assert_true_of(page, scene.at(number), stage.check)


def names_in(here, panels):
    """Those by which the marks in `panels` can be hidden."""
    overlay, names = here.shown.overlay, set()
    for name in panels:
        if isinstance(chart := here.panels[name], Chart):
            for mark in (*chart.marks, *(overlay.marks.get(name, ()) if overlay else ())):
                names |= {mark.name, *mark.layers}
            names |= {"regions"} if chart.raster else set()
    return names


@pytest.mark.parametrize(("page", "scene"), SCENES, ids=named)
def test_a_scene_names_only_what_its_view_has_and_each_click_shows(page, scene):
    here = visit(page.address({"scene": scene.id}))
    assert not here.notes
    assert set(scene.controls) <= {control.key for control in here.ask.controls}
    sliders = {slider.key: slider.values for slider in here.sheet.every_slider}
    for stage in scene.stages:
        assert set(stage.panels) <= here.panels.keys()
        assert stage.hidden <= names_in(here, here.panels)
        for key, value in stage.moved.items():
            assert min(sliders[key]) <= float(value) <= max(sliders[key]) * (1 + 1e-9)
    for step, stage in zip(scene.steps, scene.stages[1:], strict=True):
        assert set(step.add) <= names_in(here, stage.panels or here.panels), step.say
    captions = [stage.caption for stage in for_board(scene, here.shown).stages]
    assert len(set(captions)) == len(captions)
    assert all(len(caption) <= 170 and "[[" not in caption for caption in captions), captions


@pytest.mark.parametrize("page", LESSONS, ids=named)
def test_every_scene_builds_up_on_one_or_two_panels_and_asks_before_it_tells(page):
    assert 3 <= len(page.scenes) <= 8
    assert len({scene.id for scene in page.scenes}) == len(page.scenes)
    for scene in page.scenes:
        assert all(1 <= len(stage.panels) <= 2 for stage in scene.stages), scene.id
        assert not scene.stages[0].verdict, scene.id


def test_the_example_on_the_teachers_page_holds():
    text = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    for page, scene in re.findall(r"localhost:8501/([\w-]*)\?scene=(\w+)", text):
        assert course.pages()[page or "lab"].scene(scene)
    example = course.read_scene(
        tomllib.loads(text.split("```toml")[1].split("```")[0])["scenes"][0]
    )
    for number, stage in enumerate(example.stages):
        assert_true_of(course.pages()["lab"], example.at(number), stage.check)
