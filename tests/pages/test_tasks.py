from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from learnlab.core.shattering.gallery import arrangement, gallery
from learnlab.ui import course
from learnlab.ui.course import tasks
from learnlab.ui.figures.vc.shattering import FAMILIES, shatter
from learnlab.ui.work.record import Record
from tests.apps import facts, open_page

LESSONS = course.lessons()


def solution(lesson, task):
    """Worked out from the task's wording, or read off the board."""
    given = SimpleNamespace(**task.given)
    board = "&".join(f"{key}={value}" for key, value in task.settings.items())
    match lesson:
        case "lab":
            return facts(open_page(f"/?{board}"))["best_k"]
        case "erm":
            return facts(open_page(f"/erm?{board}"))["best_degree"]
        case "regression":
            outputs = eval(given.outputs)
            return min(outputs, key=lambda p: sum(abs(p - t) / t for t in outputs))
        case "losses":
            return round(given.fp / (given.fp + given.fn), 2)
        case "perceptron":
            return eval(given.beta)[1] - eval(given.x)[0]
        case "risk":
            return round(100 * stats.norm.cdf(-1 / given.noise), 1)
        case "selection":
            rows = [
                [int(word[:-1]) for word in row.split()[1::2]] for row in given.scores.split("; ")
            ]
            return min(rows)[1]
        case "pac":
            return np.ceil(np.log(given.models / 0.05) / given.epsilon)
        case "beyond":
            return round((given.old - 0.04 + 0.95 * given.following) / 2, 2)


@pytest.mark.parametrize("lesson", [page.name for page in LESSONS if page.name != "vc"])
def test_tasks_accept_the_answer_and_refuse_others(lesson):
    answers = set()
    for seed in range(6):
        task = tasks.task(lesson, seed)
        answers.add(answer := solution(lesson, task))
        assert task.is_solved_by(answer)
        assert not task.is_solved_by(answer - 1)
    assert len(answers) > 1


def board_facts(points, family):
    return shatter(points, family, gallery(points, family)).facts


def test_the_shattering_task_starts_unsolved_and_needs_rectangles():
    for seed in range(20):
        task = tasks.task("vc", seed)
        start = np.array(task.settings["at"].split(","), float).reshape(4, 2)
        assert not task.is_solved_by(board_facts(start, task.settings["family"]))
    for family, n in product(FAMILIES, (3, 4, 5)):
        solved = task.is_solved_by(board_facts(arrangement("circle", n), family))
        assert solved == (family == "rectangles" and n == 4)


@pytest.mark.parametrize(
    ("query", "done"),
    [
        ("count=4", set()),
        ("tab=growth&family=rectangles&n=4", set()),
        ("family=rectangles&at=0,0.5,0.5,0,0,-0.5,-0.5,0", {"vc/task"}),
    ],
)
def test_the_shattering_task_reads_the_board(query, done):
    app = open_page(f"/vc?{query}", {"fold-Your task": True})
    app.session_state["fold-Your task"] = True
    app.button(key="task-check").click().run()
    assert Record(app.session_state["store"]).done == done
