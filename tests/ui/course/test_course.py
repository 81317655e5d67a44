import re

import pytest

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.course.addresses import view_at
from learnlab.ui.course.text import LESSON_LINK

WINES = {"x": "alcohol", "y": "proanthocyanins"}


def test_a_slip_in_a_scene_file_is_named(tmp_path, monkeypatch):
    (tmp_path / "lab.toml").write_text(
        'title = "t"\nquestion = "q"\n[[scenes]]\nid = "a"\nname = "n"\n'
    )
    (tmp_path / "course.toml").write_text("learnlab_course = 1")
    monkeypatch.setattr(course, "TEXT", tmp_path)
    with pytest.raises(InputError, match=r"lab\.toml, line 3, scene “a”.*watch"):
        course.built_in.__wrapped__()


@pytest.mark.parametrize(
    ("address", "page", "values"),
    [
        ("", "lab", WINES | {"logk": "1", "from": "opening"}),
        ("/?scene=none", "lab", {}),
        ("/?k=9&input2=", "lab", {"k": "9", "input2": ""}),
        ("regression?x=colour+intensity", "regression", {"x": "colour intensity"}),
        ("http://localhost:8501/regression/?k=9", "regression", {"k": "9"}),
        ("https://example.org/learnlab/erm", "erm", {}),
        ("https://example.org/learnlab/?k=9", "lab", {"k": "9"}),
        ("/?scene=everyone&seed=2", "lab", WINES | {"k": "20", "from": "everyone", "seed": "2"}),
        ("/?scene=everyone&k=3", "lab", WINES | {"k": "3", "from": "everyone"}),
        ("/?scene=unknown", "lab", {}),
    ],
)
def test_a_link_or_its_end_is_located(address, page, values):
    assert course.locate(address) == (course.pages()[page], values)


def test_an_address_without_a_view_gets_a_message():
    with pytest.raises(InputError, match=r"no page “regresion”.*regression"):
        course.locate("/regresion?k=9")
    for address in ("/course", "/data?tab=upload"):
        with pytest.raises(InputError, match="no picture"):
            course.show(address)


def test_every_link_in_the_prose_leads_to_a_view():
    texts = [text for page in course.pages().values() for text in page.prose.values()]
    texts += [topic["prose"] for topic in course.pages()[course.HOME].topics.values()]
    links = list(re.finditer(LESSON_LINK, "\n".join(texts)))
    assert links
    for found in links:
        view_at(f"/{found['page']}{found['query']}", course.pages())


def test_a_view_is_shown_at_the_step_in_its_link():
    shown = course.show("/regression?k=9")
    assert (shown.step, shown.facts["k"], shown.notes) == (8, 9, [])
    assert shown.facts["validation_risk"] == shown.sheet.facts["validation_risk"][8]


def test_only_an_unchanged_scene_is_shortened_to_its_name():
    for page in course.lessons():
        for scene in page.scenes:
            short = {"present": "1", "scene": scene.id}
            located, values = course.locate(page.address(short))
            assert (located, page.shortened(values)) == (page, short)
            assert page.shortened(values | {"seed": "77"}) == values | {"seed": "77"}


@pytest.mark.parametrize("address", ["/?scene=scale&data=iris", "/?data=iris&from=scale&stage=1"])
def test_a_link_on_other_data_leaves_the_scene_whose_words_would_be_false(address):
    values = course.locate(address)[1]
    assert (values["data"], values.keys() & {"from", "stage"}) == ("iris", set())
