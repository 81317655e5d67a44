"""Every task is well formed. Those worked out here also have their answers checked."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from learnlab.ui import course
from learnlab.ui.course.text import fill
from tests.views import visit

LESSONS = course.lessons()


def solution(lesson, task):
    """Worked out from the task's wording, or read off the board."""
    given = SimpleNamespace(**task.given)
    board = "&".join(f"{key}={value}" for key, value in task.settings.items())
    match lesson:
        case "lab":
            here = visit(f"/?{board}")
            counts = np.array(here.panels["matrix"].tables[0].cells[here.shown.step], dtype=int)
            return here.facts["mistakes"] + (given.cost - 1) * counts[:2, 2].sum()
        case "erm":
            # A sine has variance 1/2, of which the best parabola explains 3/π².
            return round((0.3 * float(task.settings["noise"])) ** 2 + 1 / 2 - 3 / np.pi**2, 3)
        case "regression":
            outputs = eval(given.outputs)
            return min(outputs, key=lambda p: sum(abs(p - t) / t for t in outputs))
        case "losses":
            y = np.array(eval(given.values))
            return min(y, key=lambda p: np.maximum(given.tau * (y - p), given.rest * (p - y)).sum())
        case "perceptron":
            return eval(given.beta)[1] - eval(given.x)[0]
        case "risk":
            return round(
                50 * (stats.norm.sf(-1, -1, given.noise) + stats.norm.cdf(-1, 1, given.noise)), 1
            )
        case "selection":
            rows = [
                [int(word[:-1]) for word in row.split()[1::2]] for row in given.scores.split("; ")
            ]
            return min(rows)[1]
        case "compare":
            a, b = set(range(given.a)), set(range(given.a - given.both, 99)[: given.b])
            return len(a ^ b)
        case "pac":
            return np.ceil(np.log(given.models / 0.05) / given.epsilon)
        case "beyond":
            return round((given.old - 0.04 + 0.95 * given.following) / 2, 2)


@pytest.mark.parametrize(
    "lesson",
    [
        "lab",
        "erm",
        "regression",
        "losses",
        "perceptron",
        "risk",
        "selection",
        "pac",
        "beyond",
        "compare",
    ],
)
def test_tasks_accept_the_answer_and_refuse_others(lesson):
    answers = set()
    for seed in range(6):
        task = course.pages()[lesson].task_for(seed)
        answers.add(answer := solution(lesson, task))
        assert task.is_solved_by(answer)
        assert not task.is_solved_by(answer - 1)
    assert len(answers) > 1


@pytest.mark.parametrize("lesson", ["erm", "risk"])
def test_no_number_that_the_tasks_board_prints_is_its_answer(lesson):
    page = course.pages()[lesson]
    for seed in range(4):
        task = page.task_for(seed)
        here = visit(page.address(task.settings))
        printed = here.sentence + fill(page.explanation(here.ask), here.facts)
        numbers = re.findall(r"\d+(?:\.\d+)?", printed)
        assert len(numbers) > 5
        assert not [number for number in numbers if task.is_solved_by(float(number))]


def test_the_risk_tasks_board_has_the_standard_deviation_of_its_wording():
    page = course.pages()["risk"]
    for seed in range(4):
        task = page.task_for(seed)
        bayes = visit(page.address(task.settings)).facts["bayes"]
        assert bayes == pytest.approx(stats.norm.cdf(-1 / task.given["noise"]), abs=1e-3)


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.name)
def test_every_task_has_its_words_and_its_board_and_refuses_a_wild_answer(page):
    task = page.task_for(1)
    assert "[[" not in fill(page.task["ask"], task.given)
    assert page.task["hint"]
    facts = visit(page.address(task.settings)).facts
    assert not task.is_solved_by(facts if task.on_board else -1e9)
