"""`learnlab grade`: from a folder or zip of hand-ins to a table of marks."""

from itertools import count
from pathlib import Path

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.homework import collecting, marking, report
from learnlab.ui.homework.handin import HandIn
from learnlab.ui.hosts import workers
from learnlab.ui.sheet.downloads import as_csv


def grade(handins: Path, output: Path, name: str | None = None) -> None:
    found = course.current()
    for slip in found.slips:  # a question that is left out would change everybody's total
        if slip.place.file.startswith(("assignments/", "tables/", "course.toml")):
            raise InputError(f"Mend this first. {slip}")
    if output.is_dir() or not output.parent.is_dir() or output.resolve() == handins.resolve():
        raise InputError(f"The marks cannot be written to {output}. Choose another file for -o.")
    collection = collecting.collect(handins, found.assignments, name)
    files = [each for _, each in collection.kept.values()]
    marked = workers.each(_marks, files, "Marking", "hand-in")
    marks = dict(zip(collection.kept, marked, strict=True))
    for file, reason in sorted(collection.skipped):
        print(f"Not marked: {file}. {reason}")
    print(*report.summary(collection, marks), sep="\n")
    _write(output, as_csv(report.rows(collection, marks)))
    print(f"Marked {len(marks)} for “{collection.assignment.title}”. The marks are in {output}.")


def _marks(handin: HandIn) -> dict[str, marking.Mark]:
    marks = {}
    for key, problem in course.current().assignments[handin.assignment].problems.items():
        try:
            marks[key] = marking.mark(problem, handin.seed, handin.answers.get(key))
        except InputError as error:
            given = str(handin.answers.get(key))[:200]
            marks[key] = marking.Mark(None, given, mistake=f"could not be marked ({error})")
    return marks


def _write(output: Path, content: bytes) -> None:
    """The teacher may have typed marks into an earlier table, so that one is kept."""
    if output.is_file() and output.read_bytes() != content:
        names = (output.with_stem(f"{output.stem}-earlier-{number}") for number in count(1))
        kept = output.rename(next(name for name in names if not name.exists()))
        print(f"The earlier {output.name} is now {kept.name}.")
    output.write_bytes(content)
