"""An assignment as data for `homework.js`: its words and its boards for a few seeds, and no answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.homework import handin, marking
from learnlab.ui.homework.assignment import Assignment, Problem, board_answer
from learnlab.ui.hosts.site import pictures, prose, variants
from learnlab.ui.view import Shown


@dataclass(frozen=True)
class Job:
    assignment: str
    question: str
    seed: int


def jobs(assignment: Assignment) -> Iterator[Job]:
    for seed in assignment.site_seeds:
        yield from (Job(assignment.name, key, seed) for key in assignment.problems)


def about(assignment: Assignment) -> dict[str, Any]:
    """What every hand-in begins with, and the seeds."""
    head = {
        "learnlab_handin": handin.FORMAT,
        "assignment": assignment.name,
        "edition": assignment.edition,
    }
    return {"head": head, "seeds": assignment.site_seeds, "questions": list(assignment.problems)}


def pictures_of(job: Job) -> pictures.Pictures:
    problem = course.current().assignments[job.assignment].problems[job.question]
    described: dict[str, Any] = {
        "query": {"question": job.question, "seed": str(job.seed)},
        "ask": prose.html(f"{problem.wording(job.seed)} ({problem.text.worth})"),
        "offers": [],
        "variants": [],
    }
    found = pictures.Pictures(described, {}, set())
    if problem.page is None:
        return found
    view, start = partial(problem.view, job.seed), problem.start(job.seed)
    offers = variants.offers_of(view, start, problem.text.controls)
    boards = list(variants.variants(view, start, offers))
    if problem.text.kind == "board" and not any(_solves(problem, job.seed, s) for _, s in boards):
        raise InputError(
            f"In assignments/{job.assignment}.toml, the question “{job.question}” has no solution "
            f"for the seed {job.seed} among the few settings that a site can offer."
        )
    described["offers"] = pictures.plain(offers)
    for chosen, shown in boards:
        answer = {"answer": board_answer(problem, shown)}
        described["variants"].append(found.add(chosen, shown) | answer)
    return found


def _solves(problem: Problem, seed: int, shown: Shown) -> bool:
    return next(marking.solutions(problem, seed, shown.settings.values), None) is not None
