"""A teacher's folder: what it adds, how its slips are reported, and what it cannot do."""

import re
import tomllib

import numpy as np
import pytest

from learnlab import ROOT
from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.course import claims, scene_block
from learnlab.ui.course.text import fill
from learnlab.ui.hosts import authoring, command
from tests.sample_tables import apples, as_csv
from tests.ui.hosts.app_driver import cue, open_page
from tests.views import visit

SCENE = '\n[[scenes]]\nid = "{}"\nname = "n"\nwatch = "w"\nlink = "{}"\n'


def run(monkeypatch, *arguments):
    monkeypatch.setattr("sys.argv", ["learnlab", *map(str, arguments)])
    command.main()


def test_the_example_has_no_slips_and_is_ordered_and_hidden_as_it_says(teacher):
    assert teacher.slips() == []
    names = [page.name for page in course.lessons()]
    assert names[:3] == ["exam", "lab", "regression"]
    assert "beyond" not in names
    assert visit("/beyond?seed=1").sheet  # a link to a hidden lesson still opens
    assert [stop.name for stop in course.current().lectures["week-1"].stops][1] == "exam/memorise"


def test_a_lesson_shows_the_built_in_view_on_the_folders_table(teacher):
    own, lab = visit("/exam?scene=memorise"), visit("/?data=course-exam&k=1&logk=1")
    assert own.picture == lab.picture == visit("/exam").picture
    assert own.facts["n_learning"] + own.facts["n_validation"] == 240
    for page in ("/?k=1", "/regression?k=1", "/selection?seed=1", "/data?tab=look"):
        assert "course-exam" in visit(page).control("data").options


def test_a_link_on_a_table_that_the_course_lacks_says_so():
    assert "no table “exam”" in visit("/?data=course-exam").notes


def test_scenes_on_several_pages_become_tabs_with_those_pages_prose(teacher):
    scenes = SCENE.format("a", "/regression?k=9") + SCENE.format("b", "/risk?tab=bayes&seed=2")
    teacher.write("mixed.toml", f'title = "Mixed"\n{scenes}')
    assert teacher.slips() == []
    for scene, address in (("a", "/regression?k=9"), ("b", "/risk?tab=bayes&seed=2")):
        own, theirs = visit(f"/mixed?scene={scene}"), visit(address)
        assert own.picture == theirs.picture
        assert own.page.explanation(own.ask) == theirs.page.explanation(theirs.ask)


def test_the_task_is_solved_by_the_count_in_the_students_own_matrix(teacher):
    for seed in (5, 6):
        task = course.pages()["exam"].task_for(seed)
        confusion = visit(f"/?data=course-exam&k=7&seed={seed}").facts["confusion"]
        wrong = confusion.sum() - np.trace(confusion)
        assert [task.is_solved_by(wrong + by) for by in (-1, 0, 1)] == [False, True, False]


def test_a_board_task_is_solved_by_the_boards_facts(teacher):
    teacher.edit("exam.toml", 'answer = "validation_risk * n_validation"', 'check = "k == best_k"')
    task = course.pages()["exam"].task_for(5)
    here = visit("/?data=course-exam&seed=5&k=120")
    assert not task.is_solved_by(here.facts)
    assert task.is_solved_by(here.change({"k": str(here.facts["best_k"])}).facts)
    assert not task.is_solved_by(visit("/erm").facts)


@pytest.mark.parametrize(
    ("file", "old", "new", "report"),
    [
        ("exam.toml", 'id = "tree"', 'id = "memorise"', r"line 29, scene “memorise”: An earlier"),
        ("exam.toml", "&logk=1", "&log_k=1", r"line 11, .*no setting “log_k”. Is it “logk”"),
        ("exam.toml", "training_risk <", "trainig_risk <", r"Is it “training_risk”"),
        (
            "exam.toml",
            "').validation_risk",
            "').valdation_risk",
            r"step 2.*Is it “validation_risk”",
        ),
        (
            "exam.toml",
            "gets [[validation_risk",
            "gets [[validaton_risk",
            r"Is it “validation_risk”",
        ),
        ("exam.toml", "[[n_validation:d]]", "[[n_validation:q]]", r"prose.*format"),
        ("exam.toml", "< 0.05", "> 0.05", r"is false. training_risk = 0"),
        ("exam.toml", "< 0.05", "", r"neither true nor false"),
        ("exam.toml", "exam&learner", "exams&learner", r"scene “tree”: .*no table “exams”"),
        ("exam.toml", "learner=tree", "learner=tre", r"Is it “tree”"),
        ("exam.toml", "learner=tree", "learner=tree&share=7", r"“share” cannot be 7"),
        ("exam.toml", '["map"]', '["maps"]', r"no panel “maps”. Is it “map”"),
        ("exam.toml", '["validation"]', '["validate"]', r"no mark “validate”"),
        ("exam.toml", '["seed"]', '["sed"]', r"no control “sed”"),
        ("exam.toml", '"k=15"', '"k=1500"', r"step 2: “k” runs from 1 to 120"),
        ("exam.toml", '"k=15"', '"seed=15"', r"no slider to move called “seed”"),
        ("exam.toml", "verdict =", "verdit =", r"step 2: There is no key “verdit”"),
        (
            "exam.toml",
            'panels = ["map"]',
            'panels = "map"',
            r"Expected a list, got text, in “panels”",
        ),
        ("exam.toml", "right = 2", "right = 3", r"question “zero”: .*from 1 to 2"),
        ("exam.toml", "/?data=course-exam&learner", "/lap?learner", r"Is it “lab”"),
        ("exam.toml", "* n_validation", "* n_valid", r"exam.toml, task: .*Is it “n_validation”"),
        ("exam.toml", "minutes = 10", "minutes = ", r"exam.toml: .*TOML.*line 4"),
        ("course.toml", '"beyond"', '"beyound"', r"course.toml, hide: .*Is it “beyond”"),
        ("course.toml", '"result"', '"results"', r"tables/exam.csv: .*Is it “result”"),
        ("course.toml", "tables.exam", "tables.exan", r"Is it “exam”"),
        ("course.toml", "course = 1", "course = 2", r"reads format 1"),
        ("lectures/week-1.toml", "exam/tree", "exam/trees", r"line 7, part 1: .*Is it “exam/tree”"),
    ],
)
def test_a_slip_is_reported_with_its_place_and_the_rest_goes_on(teacher, file, old, new, report):
    teacher.edit(file, old, new)
    assert re.search(report, "\n".join(teacher.slips())), teacher.slips()
    assert visit("/erm").sheet


def test_a_broken_scene_leaves_the_others_and_the_map_names_it(teacher):
    teacher.edit("exam.toml", 'watch = "Drag', 'wach = "Drag')
    assert cue(open_page("/exam?scene=memorise"))["scene"]["id"] == "exam/memorise"
    assert "wach" in open_page("/course?seed=1").warning[0].value


def test_an_edit_shows_on_the_next_run(teacher):
    app = open_page("/exam")
    text = teacher.read("exam.toml").replace("Can study and sleep", "Can effort")
    (teacher.path / "exam.toml").write_text(text, encoding="utf-8")
    assert app.run().title[0].value == "Can effort predict the result?"


def test_files_as_windows_saves_them_and_a_table_with_text_columns(teacher):
    teacher.write("exam.toml", teacher.read("exam.toml").replace("\n", "\r\n").encode("utf-8-sig"))
    teacher.write("tables/My apples.csv", as_csv(apples()))
    teacher.write("tables/~$open in Excel.xlsx", b"junk")
    assert teacher.slips() == []
    assert visit("/?data=course-My+apples").ask.datasets[0].title == "My apples"


def test_no_file_outside_the_folder_is_read(teacher, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "marks.csv").write_bytes(as_csv(apples()))
    (tmp_path / "private" / "a.toml").write_text("secret = ")
    (teacher.path / "tables" / "marks.csv").symlink_to(tmp_path / "private" / "marks.csv")
    (teacher.path / "a.toml").symlink_to(tmp_path / "private" / "a.toml")
    course.refresh()
    assert ["outside the folder" in slip for slip in teacher.slips()] == [True, True]
    assert list(course.pages()["lab"].tables) == ["course-exam"]


@pytest.mark.parametrize(
    "expression",
    [
        "open(FILE, 'w')",
        "__import__('os').mkdir(FILE)",
        "confusion.tofile(FILE)",
        "at().confusion.dump(FILE)",
        "at()._facts",
        "confusion.__class__",
        "(lambda: 1)()",
        "9 ** 9 ** 9",
        "sum(1 for n in range(10 ** 9))",
        "1 +",
    ],
)
def test_a_claim_can_only_calculate(expression, tmp_path):
    facts_at = claims.elsewhere(course.pages()["lab"], {"k": "3"})
    with pytest.raises(InputError):
        claims.value(expression.replace("FILE", repr(str(tmp_path / "made"))), facts_at)
    assert not list(tmp_path.iterdir())


def test_a_claim_cannot_change_the_shared_facts():
    facts_at = claims.elsewhere(course.pages()["lab"], {"k": "3"})
    before = facts_at("")["confusion"].copy()
    claims.value("confusion.sum(axis=0, out=confusion[0])", facts_at)
    assert (facts_at("")["confusion"] == before).all()


def test_prose_fetches_no_pictures(teacher):
    teacher.edit("exam.toml", "## An example", "![a](//host.invalid/a.png)\n```mermaid\n```")
    here = visit("/exam")
    assert not re.search(r"!\[|mermaid", fill(here.page.explanation(here.ask), here.facts))


@pytest.mark.parametrize(
    "address",
    [
        "/regression?k=9&seed=4&present=1",
        "/?scene=none",
        "/risk?tab=bayes&seed=2",
        "/exam",
        "/exam?scene=memorise&stage=2",
        "/exam?scene=memorise&seed=3",
        "/erm?scene=large",
    ],
)
def test_a_copied_scene_works_as_it_is_and_shows_the_same(teacher, address):
    here = visit(address)
    block = scene_block.of(here.page, here.shown)
    teacher.write("copy.toml", f'title = "Copy"\n{block}')
    assert teacher.slips() == []
    name, stage = tomllib.loads(block)["scenes"][0]["id"], here.values.get("stage", "0")
    assert visit(f"/copy?scene={name}&stage={stage}").picture == here.picture


def test_new_overwrites_nothing_and_check_fails_on_a_slip(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv(course.FOLDER, "")
    run(monkeypatch, "course", "new", tmp_path / "a")
    run(monkeypatch, "course", "check", tmp_path / "a")
    assert "no mistakes" in capsys.readouterr().out
    (tmp_path / "a" / "course.toml").unlink()
    (tmp_path / "a" / "exam.toml").write_text("mine")
    with pytest.raises(SystemExit, match="exists already"):
        run(monkeypatch, "course", "new", tmp_path / "a")
    with pytest.raises(SystemExit, match=r"has no course\.toml"):
        run(monkeypatch, "course", "check", tmp_path / "a")
    (tmp_path / "a" / "course.toml").write_text("learnlab_course = 1")
    course.refresh()
    with pytest.raises(SystemExit, match=r"found \d+ mistake"):
        run(monkeypatch, "course", "check", tmp_path / "a")
    assert (tmp_path / "a" / "exam.toml").read_text() == "mine"


def test_export_and_facts_take_the_course(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv(course.FOLDER, "")
    run(monkeypatch, "export", "/exam", "-o", tmp_path / "a.html", "--course", authoring.EXAMPLE)
    assert "Can study and sleep" in (tmp_path / "a.html").read_text(encoding="utf-8")
    run(monkeypatch, "course", "facts", "/?data=course-exam&k=7")
    assert "n_validation = 120" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["teaching.md", "course-folder.md"])
def test_the_scenes_in_the_docs_work(teacher, name):
    blocks = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.DOTALL)
    scenes = [block for block in blocks if block.startswith("[[scenes]]")]
    assert scenes
    teacher.write("docs.toml", 'title = "Docs"\n' + "\n".join(scenes))
    assert teacher.slips() == []
