"""The marks as a table, and what the class missed."""

from collections import Counter
from collections.abc import Iterator, Mapping

from learnlab.ui.homework.collecting import Collection
from learnlab.ui.homework.marking import Mark

Marks = Mapping[str, Mapping[str, Mark]]  # by student, then by question
_MOST_MISTAKES = 4  # that are named for one question


def rows(collection: Collection, marks: Marks) -> Iterator[list[object]]:
    assignment = collection.assignment
    problems = assignment.problems
    columns = {
        key: ("points", "answer", *["right answer"] * (each.text.kind in ("choice", "number")))
        for key, each in problems.items()
    }
    yield [
        *("student", "points so far", "points left to mark", "out of"),
        *(f"{key}: {column}" for key in problems for column in columns[key]),
        *("seed", "made in", "saved", "file", "notes"),
    ]
    for student, (file, found) in sorted(collection.kept.items()):
        own = marks[student]
        cells = {
            key: ("" if mark.points is None else _tidy(mark.points), mark.given, mark.expected)
            for key, mark in own.items()
        }
        notes = [
            f"Also handed in, with other answers: {f}." for f in collection.repeats.get(student, ())
        ]
        notes += ["The questions have changed since."] * (found.edition != assignment.edition)
        notes += [f"{key}: {m.mistake}" for key, m in own.items() if m.points is None and m.mistake]
        yield [
            student,
            _tidy(sum(mark.points or 0 for mark in own.values())),
            _tidy(sum(problems[key].text.points for key in own if own[key].points is None)),
            _tidy(sum(each.text.points for each in problems.values())),
            *(cell for key in problems for cell in cells[key][: len(columns[key])]),
            *(found.seed, found.source, found.saved[:32], file, " ".join(notes)),
        ]


def _tidy(points: float) -> float:
    return round(points) if round(points, 6) == round(points) else round(points, 6)


def summary(collection: Collection, marks: Marks) -> Iterator[str]:
    """A line for each question, the most missed first."""
    mistakes = {
        key: Counter(own[key].mistake for own in marks.values() if own[key].mistake)
        for key in collection.assignment.problems
    }
    for key, counted in sorted(mistakes.items(), key=lambda item: -item[1].total()):
        is_text = collection.assignment.problems[key].text.kind == "text"
        others = len(marks) - counted.total()
        named = counted.most_common(_MOST_MISTAKES)
        parts = [f"{n} × {mistake}" for mistake, n in named]
        if rest := counted.total() - sum(n for _, n in named):
            parts.append(f"{rest} × something else")
        lead = f"{others} of {len(marks)} {'are left for you to mark' if is_text else 'right'}"
        yield "; ".join([f"{key}: {lead}", *parts])
