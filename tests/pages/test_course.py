import re
import tomllib
from types import SimpleNamespace

import pytest

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.course import tasks
from learnlab.ui.course.text import fill
from learnlab.ui.work.record import Record
from tests.apps import address_of, browser_store, control, facts, key_of, notes, open_page, widgets

LESSONS = course.lessons()
CLAIMS = [(page, view) for page in LESSONS for view in (*page.scenes, *page.questions)]


@pytest.mark.parametrize(
    ("page", "view"), CLAIMS, ids=lambda each: getattr(each, "id", None) or each.name
)
def test_what_a_scene_or_question_claims_is_true(page, view):
    def at(change=""):
        return SimpleNamespace(**facts(open_page(address_of(page, f"{view.link}&{change}"))))

    found = vars(at())
    assert not view.check or eval(view.check, found | {"at": at}), found


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.name)
def test_presenting_shows_only_each_scenes_controls(page):
    assert 3 <= len(page.scenes) <= 6
    assert len({scene.id for scene in page.scenes}) == len(page.scenes)
    app = open_page(address_of(page, "present=1"))
    for scene in page.scenes:
        app.button(key="scene-next").click().run()
        assert app.query_params == {"present": "1", "scene": scene.id}
        offered = {key_of(widget) for widget in widgets(app, app.main)} | {
            "reveal" for b in app.button if b.key == "unseal"
        }
        assert offered == set(scene.controls)
        assert not (app.sidebar.children or app.markdown or notes(app))


def test_a_scene_can_be_left_at_any_point_and_the_path_crosses_lessons():
    app = open_page("/?scene=scale")
    control(app, "standardise").set_value(True).run()
    assert app.query_params == {"k": "9", "x": "flavanoids", "y": "proline", "from": "scale"}
    app.button(key="scene-previous").click().run()
    assert (app.query_params, facts(app)["k"]) == ({"scene": "everyone"}, 89)
    app.button(key="scene-leave").click().run()
    assert app.query_params == {"k": "89"}
    app = open_page("/?scene=luck").button(key="scene-next").click().run()
    assert app.title[0].value == course.pages()["regression"].question


def test_a_slip_in_a_scene_file_is_named(tmp_path, monkeypatch):
    (tmp_path / "text").mkdir()
    (tmp_path / "text" / "lab.toml").write_text(
        'title = "t"\nquestion = "q"\n[[scenes]]\nid = "a"\nname = "n"\n'
    )
    monkeypatch.setattr(course, "PAGES", tmp_path)
    with pytest.raises(InputError, match=r"lab\.toml.*watch"):
        course._page("lab")


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.name)
def test_every_option_has_its_own_feedback_and_the_task_opens(page):
    assert len(page.questions) >= 3
    app = open_page(address_of(page), {"fold-Predict, then see": True})
    question = page.questions[0]
    for number, (_, feedback) in enumerate(question.options, start=1):
        app.session_state["fold-Predict, then see"] = True
        app.radio[0].set_value(number).run()
        assert feedback in (app.success if number == question.right else app.info)[0].value
    assert Record(app.session_state["store"]).done == {f"{page.name}/{question.id}"}
    app.session_state["fold-Predict, then see"] = True
    app.button(key=f"show-{page.name}/{question.id}").click().run()
    assert app.query_params == question.settings
    assert all(
        len({feedback for _, feedback in each.options}) == len(each.options)
        for each in page.questions
    )
    assert "[[" not in fill(page.task["ask"], tasks.task(page.name, 1).given)


def test_solved_items_show_on_the_course_map_and_with_their_answers():
    question = course.pages()["lab"].questions[0]
    store = browser_store({f"done/lab/{question.id}": True, "done/lab/task": True})
    captions = [caption.value for caption in open_page("/course", {"store": store}).caption]
    assert "20 minutes · questions 1/3 · task solved" in captions
    app = open_page("/", {"store": store, "fold-Predict, then see": True})
    assert [radio.value for radio in app.radio] == [question.right, None, None]


def test_the_teachers_page_links_to_real_scenes_and_its_example_holds():
    text = (course.PAGES.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
    links = re.findall(r"\[([^]]+)\]\(http://localhost:8501/(\w*)\?scene=(\w+)", text)
    assert len(links) > 5
    for name, page, scene in links:
        assert course.pages()[page or "lab"].scene(scene).name == name
    example = course.Scene(**tomllib.loads(text.split("```toml")[1].split("```")[0])["scenes"][0])
    assert eval(example.check, facts(open_page(f"/?{example.link}")))
