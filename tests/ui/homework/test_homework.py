"""Assignments: each student's own numbers, what is kept from them, and marking."""

import csv
import json
import zipfile

import numpy as np
import pytest

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.homework import handin, marking
from learnlab.ui.homework.assignment import student_id
from learnlab.ui.hosts import grading
from learnlab.ui.hosts.site import homework as site_homework
from learnlab.ui.settings import Settings
from tests.views import visit

FILE = "assignments/homework-1.toml"


def assignment():
    return course.current().assignments["homework-1"]


def right_answers(seed):
    """Read off the lab, as a student would."""
    lab = visit(f"/?data=course-exam&k=5&seed={seed}")
    (_, missed), (_, found) = lab.facts["confusion"]
    best = 1 + int(np.argmin(lab.sheet.facts["validation_risk"]))
    recall = round(100 * found / (found + missed), 1)
    return {"choose": 2, "recall": recall, "best": {"k": str(best)}, "why": "It memorises."}


def file_of(student, changes=None, **fields):
    answers = right_answers(assignment().seed(student)) | (changes or {})
    return json.dumps(json.loads(handin.write(assignment(), student, answers)) | fields).encode()


def graded(tmp_path, files, capsys):
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    grading.grade(tmp_path / "all.zip", tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}, capsys.readouterr().out


def test_an_id_gives_the_same_seed_however_it_is_typed_and_in_every_release(teacher):
    assert assignment().seed(student_id(" AB123 ")) == assignment().seed("ab123") == 590832
    assert assignment().seed("ab123", "site") == 18555
    assert len({assignment().seed(f"s{number}") for number in range(120)}) == 120
    for typed in ("", "a b", "=1+1", "é", "a" * 65):
        with pytest.raises(InputError):
            student_id(typed)


def test_a_hand_in_of_version_1_is_read():
    content = (
        b'{"learnlab_handin": 1, "assignment": "a", "edition": "00", "student": "x", "seed": 7, '
        b'"source": "site", "saved": "2027-01-02T10:00:00+00:00", "answers": {"q": {"k": "3"}}}'
    )
    assert handin.read(content).answers == {"q": {"k": "3"}}


def test_marks_from_a_zip_as_moodle_and_canvas_give_it(teacher, tmp_path, capsys):
    recall = right_answers(assignment().seed("bo"))["recall"]
    wrong = {"choose": 1, "recall": recall / 100, "best": {"k": "120"}, "why": "=cmd|' /C calc'!A0"}
    files = {
        "Ann Lee_101_assignsubmission_file_/homework-1-ann.json": file_of("ann"),
        "bobo_7_99_homework-1-bo-1.json": file_of("bo", wrong, points=100, marks={"choose": 9}),
        "cy.json": file_of("cy", answers={}),
        "__MACOSX/._cy.json": b"\0",
    }
    rows, said = graded(tmp_path, files, capsys)
    totals = {k: (row["points so far"], row["points left to mark"]) for k, row in rows.items()}
    assert totals == {"ann": ("5", "3"), "bo": ("0", "3"), "cy": ("0", "0")}
    assert (rows["ann"]["why: points"], rows["ann"]["out of"]) == ("", "8")
    assert rows["bo"]["why: answer"].startswith("'=")
    assert "choose: 1 of 3 right; 1 × " in said
    assert "chose “The training risk.”" in said
    assert "off by a factor of 100" in said
    assert "Not marked" not in said


def test_bad_files_are_named_and_the_others_are_still_marked(teacher, tmp_path, capsys):
    good = file_of("ann")
    bad = {
        "cut.json": (good[:-20], "damaged"),
        "essay.pdf": (b"%PDF-1.7\xff", "not a LearnLab hand-in"),
        "progress.json": (b'{"learnlab_progress": 2}', "not a LearnLab hand-in"),
        "deep.json": (b"[" * 100_000, "not a LearnLab hand-in"),
        "huge.json": (b" " * 50_000_000, "larger than"),
        "newer.json": (file_of("di", learnlab_handin=2), "newer"),
        "other.json": (file_of("di", assignment="homework-9"), "another assignment"),
        "seed.json": (file_of("di", seed=assignment().seed("ann")), "has been changed"),
        "id.json": (file_of("di").replace(b'"di"', b'"=di"'), "damaged"),
        "half.json": (file_of("di", {"why": "\ud800"}), "damaged"),
        "z-copy.json": (good, "repeats"),
        "older.json": (file_of("ann", {"choose": 1}, saved="2001"), "has the id ann"),
    }
    rows, said = graded(tmp_path, {"good.json": good} | {k: v for k, (v, _) in bad.items()}, capsys)
    assert [(key, row["points so far"]) for key, row in rows.items()] == [("ann", "5")]
    assert "older.json" in rows["ann"]["notes"]
    for name, (_, reason) in bad.items():
        assert any(f"{name}. " in line and reason in line for line in said.splitlines()), name


def test_an_earlier_table_of_marks_is_kept(teacher, tmp_path, capsys):
    (tmp_path / "marks.csv").write_text("typed by hand")
    graded(tmp_path, {"a.json": file_of("ann")}, capsys)
    assert (tmp_path / "marks-earlier-1.csv").read_text() == "typed by hand"


def test_a_class_in_a_folder_is_marked_on_several_processes(teacher, tmp_path):
    (tmp_path / "in").mkdir()
    for number in range(6):
        (tmp_path / "in" / f"{number}.json").write_bytes(file_of(f"s{number}"))
    grading.grade(tmp_path / "in", tmp_path / "marks.csv")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["points so far"] for row in rows] == ["5"] * 6
    assert len({row["recall: right answer"] for row in rows}) > 1


def test_nothing_is_marked_while_the_assignment_has_a_slip(teacher, tmp_path, capsys):
    files = {"a.json": file_of("ann")}
    teacher.edit(FILE, "right = 2", "right = 7")
    with pytest.raises(InputError, match="Mend this first"):
        graded(tmp_path, files, capsys)


@pytest.mark.parametrize(
    "answer", [True, [2], "2", {"k": 3}, {"k": ["1"]}, float("nan"), float("inf"), 10**400, -1]
)
def test_an_odd_answer_gets_no_points(teacher, answer):
    for key in ("choose", "recall", "best"):
        assert marking.mark(assignment().problems[key], 1, answer).points == 0


def test_a_board_counts_only_what_the_question_offers(teacher):
    teacher.edit(FILE, "validation_risk == best_risk", "validation_risk < 0.02")
    problem, easy = (
        assignment().problems["best"],
        {"data": "iris", "all": "1", "k": "5", "seed": "2"},
    )
    assert "k=5'" in marking.mark(problem, 1, easy).mistake
    teacher.edit(FILE, '< 0.02"', '< 0.3"\ncontrols = ["learner"]')
    problem, seed = assignment().problems["best"], 1
    assert marking.mark(problem, seed, {"k": "120"}).points == 0
    assert marking.mark(problem, seed, {"learner": "tree", "depth": "3"}).points == 2


def test_students_are_sent_neither_the_verdict_nor_hidden_marks_nor_a_key(teacher):
    problem = assignment().problems["best"]
    sent = pack_sheet(problem.view(1, Settings(problem.start(1))).compute())
    whole = pack_sheet(problem.shown(1, problem.start(1)).sheet)
    for giveaway in (b"best: K", b"simplest", b"validation risk is", b"Confusion"):
        assert (giveaway in whole, giveaway in sent) == (True, False)


def test_a_site_is_the_same_whatever_the_right_answers_are(teacher):
    def built():
        seed = assignment().site_seeds[0]
        jobs = (site_homework.Job("homework-1", key, seed) for key in assignment().problems)
        return site_homework.about(assignment()), list(map(site_homework.pictures_of, jobs))

    before = built()
    teacher.edit(FILE, "right = 2", "right = 1")
    teacher.edit(FILE, 'answer = "100 *', 'answer = "7 *')
    teacher.edit(FILE, "validation_risk == best_risk", "k == 3")
    assert built() == before
    teacher.edit(FILE, "k == 3", "k == 0")
    with pytest.raises(InputError, match="has no solution"):
        built()


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ('"why"', '"best"', "An earlier one"),
        ('kind = "text"', 'kind = "essay"', "essay"),
        ("right = 2", "", "needs “right”"),
        ("100 * confusion", "100 * confusions", "Is it “confusion”"),
        ('"matrix"]', '"matrx"]', "Is it “matrix”"),
        ("== best_risk", ">= best_risk", "from the start"),
        ("== best_risk", "< best_risk", "no place of the slider"),
    ],
)
def test_a_slip_in_an_assignment_is_reported(teacher, old, new, report):
    teacher.edit(FILE, old, new)
    assert any(FILE in slip and report in slip for slip in teacher.slips()), teacher.slips()
