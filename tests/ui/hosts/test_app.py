"""What only the Streamlit host can show: widgets, the address, presenting, folds and warnings."""

import pytest

from learnlab.core.errors import InputError
from learnlab.ui import cache, course
from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import showing, turns
from learnlab.ui.work.record import Record
from tests.stores import browser_store
from tests.ui.hosts.app_driver import (
    cue,
    has_board,
    has_draft,
    healthy,
    notes,
    open_page,
    sentence,
    sheet,
    widgets,
)
from tests.views import DAMAGE, visit

QUESTIONS, TASK = "fold-Predict, then see", "fold-Your task"
FORMS = ["/course", "/data?tab=upload", "/data?tab=draw"]
FIRST_VIEWS = [
    page.address({"tab": next(iter(page.views))}) for page in course.pages().values() if page.views
]


def use(app, widget, value=None, fold=None):
    """Set a widget, or click a button. AppTest forgets an open fold unless it is told again."""
    if fold:
        app.session_state[fold] = True
    return healthy((widget.click() if value is None else widget.set_value(value)).run())


def button(app, label):
    return next(each for each in app.button if each.label == label)


@pytest.mark.parametrize("address", [*FIRST_VIEWS, "/risk?tab=lda"])  # this one has a draft
def test_each_page_shows_its_view_with_its_controls_and_folds(address):
    app, here = open_page(address, {QUESTIONS: True, TASK: True}), visit(address)
    assert (app.title[0].value, sentence(app)) == (plain(here.page.question), here.sentence)
    shown = {key: widget.value for key, widget in widgets(app.sidebar).items()}
    assert shown == {key: control.value for key, control in here.inputs.items()}
    assert len(app.radio) == len(here.page.questions)
    assert not [text.value for text in app.markdown if "[[" in text.value]


@pytest.mark.parametrize("address", FORMS)
def test_each_form_opens(address):
    app = open_page(address)
    assert not (has_board(app) or app.warning)


def test_a_draft_is_sent_only_while_it_saves_a_wait(monkeypatch):
    monkeypatch.setattr(turns, "is_crowded", lambda: False)
    assert [has_draft(open_page("/?seed=8151")) for _ in range(2)] == [True, False]
    assert not has_draft(open_page("/?learner=svm&seed=8151"))
    monkeypatch.setattr(turns, "is_crowded", lambda: True)
    monkeypatch.setattr(turns, "_LONGEST_WAIT", 0)
    app = open_page("/?learner=svm&seed=8152")
    assert has_draft(app) and sentence(app) == visit("/?learner=svm&seed=8152").sentence


def test_a_scene_is_computed_once_but_a_visitors_change_to_it_expires():
    scene = "/?scene=luck"
    cache.clear()
    for address in (scene, f"{scene}&seed=8153"):
        assert has_draft(open_page(address))
    cache.clear(unused_for=0)
    assert [has_draft(open_page(each)) for each in (scene, f"{scene}&seed=8153")] == [False, True]


def refuse(*_):
    raise InputError("This cannot be shown.")


@pytest.mark.parametrize("broken", [lambda *_: None, refuse], ids=["nothing", "a warning"])
def test_a_page_without_its_picture_is_caught(broken, monkeypatch):
    monkeypatch.setattr(showing, "show", broken)
    with pytest.raises(AssertionError, match="blank"):
        open_page("/pac?tab=rare")


@pytest.mark.parametrize(
    ("address", "key", "kind", "value", "text"),
    [
        ("/", "metric", "selectbox", "manhattan", "manhattan"),
        ("/", "matrix", "button_group", "training", "training"),
        ("/", "standardise", "toggle", False, "0"),
        ("/", "share", "slider", 70, "70"),
        ("/", "seed", "number_input", 3, "3"),
        ("/erm", "noise", "slider", 0.3, "0.3"),
        ("/erm", "n", "select_slider", 1000, "1000"),
    ],
)
def test_each_kind_of_control_writes_the_address_and_its_default_drops_out(
    address, key, kind, value, text
):
    app = open_page(address)
    widget, before = widgets(app)[key], sheet(app)
    assert widget.type == kind
    default = widget.value
    assert use(app, widget, value).query_params == {key: text}
    assert repr(sheet(app)) != repr(before)
    assert sentence(app) == visit(f"{address}?{key}={text}").sentence
    assert use(app, widgets(app)[key], default).query_params in ({}, {"scene": "none"})
    assert repr(sheet(app)) == repr(before)


def test_buttons_and_costs_write_the_address_and_the_cue_follows_it():
    app = open_page("/?k=15&loss=costs&probe=13,2")
    use(app, widgets(app)["cost-1-0"], 20)
    assert app.query_params["costs"] == "0,5,1,20,0,1,1,5,0"
    assert use(app, button(app, "New split")).query_params["seed"] == "1"
    assert widgets(app)["seed"].value == 1
    assert cue(app)["steps"] == {"k": 14}
    assert "probe" in cue(app)["overlay"]["cards"]
    use(app, widgets(app)["data"], "iris")
    assert app.query_params == {"k": "15", "loss": "costs", "seed": "1", "data": "iris"}


def test_a_damaged_address_leaves_every_widget_usable():
    app = open_page("/?data=moons&loss=costs")
    keys = [*widgets(app).keys() - {"data", "loss"}, "k", "costs", "probe"]
    for damage in DAMAGE:
        app.query_params.update(dict.fromkeys(keys, damage))
        assert has_board(healthy(app.run()))


def test_notes_and_refusals_reach_the_page_and_the_controls_lead_back():
    assert "lowered from 80 to 36" in notes(open_page("/?k=80&share=20"))
    app = open_page("/perceptron?data=drawn&points=1.eNqLjlaq")
    assert "damaged" in app.warning[0].value
    assert has_board(use(app, widgets(app)["data"], "xor"))


def test_the_script_and_the_downloads_are_in_their_folds():
    folds = {"fold-Python for this view": True, "fold-Download the numbers": True}
    app, here = open_page("/?k=7", folds), visit("/?k=7")
    assert app.code[0].value == here.shown.view.script(here.facts).strip()
    assert here.panels["risk"].title.split()[0] in str(
        [b.proto.label for b in app.get("download_button")]
    )


@pytest.mark.parametrize("name", ["lab", "selection", "vc"])
def test_presenting_shows_only_each_scenes_controls(name):
    page = course.pages()[name]
    app = open_page(page.address({"present": "1"}))
    use(app, app.button(key="scene-next"))
    assert app.query_params == {"present": "1", "scene": page.scenes[0].id}
    for scene in page.scenes:
        app = open_page(page.address({"present": "1", "scene": scene.id}))
        buttons = {each.key.partition(": ")[0] for each in app.button if ": " in each.key}
        cells = {key for key in widgets(app.main) if key.startswith("cost-")}
        assert (widgets(app.main).keys() - cells) | buttons | {"costs" for _ in cells} == set(
            scene.controls
        )
        assert not (app.sidebar.children or app.markdown or notes(app))


def test_a_scene_outlasts_its_own_controls_and_is_left_by_any_other_or_by_its_button():
    scene = course.pages()["lab"].scene("scale")
    app = open_page("/?scene=scale")
    use(app, widgets(app)["standardise"], True)
    assert cue(app)["scene"]["id"] == "lab/scale"
    use(app, widgets(app)["learner"], "tree")
    assert (cue(app)["scene"], app.query_params["x"]) == (None, scene.settings["x"])
    app = open_page("/?scene=scale&stage=0")
    assert use(app, app.button(key="scene-leave")).query_params == scene.settings


@pytest.mark.parametrize("name", ["lab", "losses"])
def test_each_answer_gets_its_feedback_and_can_be_seen_on_the_board(name):
    page = course.pages()[name]
    app, question = open_page(page.address({"seed": "1"}), {QUESTIONS: True}), page.questions[0]
    for number, (_, feedback) in enumerate(question.options, start=1):
        use(app, app.radio[0], number, QUESTIONS)
        assert feedback in (app.success if number == question.right else app.info)[0].value
    assert Record(app.session_state["store"]).done == {f"{name}/{question.id}"}
    use(app, button(app, "Show me on the board"), fold=QUESTIONS)
    assert app.query_params == question.settings


def test_solved_items_show_on_the_course_map_and_with_their_answers():
    question = course.pages()["lab"].questions[0]
    store = browser_store({f"done/lab/{question.id}": True, "done/lab/task": True})
    captions = [caption.value for caption in open_page("/course", {"store": store}).caption]
    assert "20 minutes · questions 1/3 · task solved" in captions
    app = open_page("/", {"store": store, QUESTIONS: True})
    assert [radio.value for radio in app.radio] == [question.right, None, None]


def test_a_task_sets_up_the_board_and_checks_a_number():
    app = open_page("/erm", {TASK: True})
    record = Record(app.session_state["store"])
    use(app, button(app, "Set up the board"), fold=TASK)
    assert app.query_params == course.pages()["erm"].task_for(record.seed).settings
    facts = visit(course.pages()["erm"].address(app.query_params)).facts
    for answer, done in ((-1, set()), (facts["bayes"] + facts["approximation"], {"erm/task"})):
        use(app, widgets(app)["erm/task"], float(answer), TASK)
        use(app, button(app, "Check"), fold=TASK)
        assert record.done == done


@pytest.mark.parametrize(
    ("query", "done"),
    [
        ("count=4", set()),
        ("tab=growth&family=rectangles&n=4", set()),
        ("family=rectangles&at=0,0.5,0.5,0,0,-0.5,-0.5,0", {"vc/task"}),
    ],
)
def test_the_shattering_task_reads_the_board(query, done):
    app = open_page(f"/vc?{query}", {TASK: True})
    use(app, button(app, "Check"), fold=TASK)
    assert Record(app.session_state["store"]).done == done


@pytest.mark.parametrize("query", ["tab=costs&ratio=10", "scene=spam&present=1"])
def test_a_link_to_a_tab_that_has_moved_leads_to_its_new_page(query):
    app, here = open_page(f"/losses?{query}"), visit(f"/thresholds?{query}")
    assert visit(f"/losses?{query}").picture == here.picture
    assert sentence(app) == here.sentence
