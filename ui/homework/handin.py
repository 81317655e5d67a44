"""The file that a student hands in. It holds what they did, and no marks."""

import json
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

import msgspec

from learnlab.core.errors import InputError
from learnlab.ui.homework.assignment import Assignment, Source, student_id

FORMAT = 1
MOST_BYTES = 2**18


@dataclass(frozen=True)
class HandIn:
    """homework.js writes the same fields."""

    learnlab_handin: int
    assignment: str
    edition: str
    student: str
    source: Source
    seed: int
    saved: str  # by the clock of the server or, on a site, of the student
    # By question: an option's number from 1, a number, a text, or a board's settings.
    answers: dict[str, Any]


def write(assignment: Assignment, student: str, answers: dict[str, Any]) -> bytes:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    seed = assignment.seed(student)
    made = HandIn(FORMAT, assignment.name, assignment.edition, student, "app", seed, now, answers)
    return json.dumps(asdict(made), indent=1).encode()


def read(content: bytes) -> HandIn:
    if len(content) > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES // 1024} kB, which no hand-in is.")
    try:
        table = json.loads(content)
    except (ValueError, RecursionError):
        table = None
    match table:
        case {"learnlab_handin": int(version)} if version > FORMAT:
            raise InputError("It comes from a newer LearnLab.")
        case {"learnlab_handin": _}:
            pass
        case _ if b"learnlab_handin" not in content:
            raise InputError("It is not a LearnLab hand-in.")
    try:
        json.dumps(table, ensure_ascii=False).encode()  # refuses halves of characters
        found = msgspec.convert(table, HandIn)
        if student_id(found.student) == found.student:
            return found
    except (msgspec.ValidationError, ValueError, RecursionError):
        pass
    raise InputError("It is a damaged hand-in.")
