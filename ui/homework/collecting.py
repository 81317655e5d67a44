"""Finding the hand-ins in what a course platform gives: a folder or a zip, in any layout."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, is_zipfile

from learnlab.core.errors import InputError, unknown
from learnlab.ui.homework import handin
from learnlab.ui.homework.assignment import Assignment
from learnlab.ui.homework.handin import HandIn

MOST_FILES = 10_000
Opener = Callable[[], IO[bytes]]


@dataclass
class Collection:
    assignment: Assignment
    kept: dict[str, tuple[str, HandIn]] = field(
        default_factory=dict
    )  # each student's, with its file
    skipped: list[tuple[str, str]] = field(default_factory=list)  # files, and why
    repeats: dict[str, list[str]] = field(default_factory=dict)  # each student's differing files


def collect(path: Path, assignments: Mapping[str, Assignment], name: str | None) -> Collection:
    """Without a `name`, the assignment is the one that most of the files are for."""
    if name is not None and name not in assignments:
        raise unknown("assignment", name, assignments)
    found, skipped = [], []
    for file, opener in _files(path):
        try:
            found.append((file, handin.read(_start_of(opener))))
        except InputError as error:
            skipped.append((file, str(error)))
    known = Counter(each.assignment for _, each in found if each.assignment in assignments)
    if not known:
        examples = "".join(f"\n{file}: {reason}" for file, reason in skipped[:5])
        raise InputError(f"{path} has no hand-in for an assignment of this course.{examples}")
    collection = Collection(assignments[name or known.most_common(1)[0][0]], skipped=skipped)
    for file, each in sorted(found, key=lambda pair: pair[1].saved, reverse=True):
        try:
            _add(collection, file, each)
        except InputError as error:
            skipped.append((file, str(error)))
    return collection


def _add(collection: Collection, file: str, found: HandIn) -> None:
    assignment = collection.assignment
    is_alien = found.answers and not found.answers.keys() & assignment.problems.keys()
    if found.assignment != assignment.name or is_alien:
        raise InputError(f"It is for another assignment, {found.assignment[:64]!r}.")
    if found.seed != assignment.seed(found.student, found.source):
        raise InputError(f"Its seed is not that of the id {found.student}, so it has been changed.")
    latest_file, latest = collection.kept.setdefault(found.student, (file, found))
    if latest is not found and (latest.answers, latest.seed) == (found.answers, found.seed):
        raise InputError(f"It repeats {latest_file}.")
    if latest is not found:
        collection.repeats.setdefault(found.student, []).append(file)
        raise InputError(f"It has the id {found.student}, as has {latest_file}, which is no older.")


def _start_of(opener: Opener) -> bytes:
    """Never more than a hand-in can hold, whatever a zip says about its size."""
    try:
        with opener() as file:
            return file.read(handin.MOST_BYTES + 1)
    except Exception as error:  # each way of compressing has its own
        raise InputError("It cannot be opened.") from error


def _files(path: Path) -> Iterator[tuple[str, Opener]]:
    if path.is_dir():
        files = (each for each in path.rglob("*") if each.is_file() and not each.is_symlink())
        yield from _wanted({f.relative_to(path).as_posix(): _opener(f) for f in files})
    elif is_zipfile(path):
        try:
            archive = ZipFile(path)
        except BadZipFile as error:
            raise InputError(f"{path} is a damaged zip file.") from error
        with archive:
            entries = (each for each in archive.infolist() if not each.is_dir())
            yield from _wanted({each.filename: partial(archive.open, each) for each in entries})
    elif path.is_file():
        yield path.name, _opener(path)
    else:
        raise InputError(f"There is no folder or zip file {path}.")


def _opener(path: Path) -> Opener:
    return lambda: path.open("rb")


def _wanted(files: Mapping[str, Opener]) -> Iterator[tuple[str, Opener]]:
    """Without what macOS adds. A name may hold anything, so it is made safe to print."""
    if len(files) > MOST_FILES:
        raise InputError(f"There are {len(files):,} files, and the limit is {MOST_FILES:,}.")
    for name in sorted(files):
        if PurePosixPath(name).name != ".DS_Store" and not PurePosixPath(name).name.startswith(
            "._"
        ):
            yield "".join(sign if sign.isprintable() else "?" for sign in name), files[name]
