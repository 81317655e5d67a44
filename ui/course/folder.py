"""Reading a course's files. A folder is only data, and nothing outside it is ever read.

A mistake is noted as a `Slip`, and costs only the part that has it.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from learnlab.core.errors import InputError, unknown

Kind = TypeVar("Kind")
MOST_TEXT = 2**20  # bytes in one TOML file
NAME = re.compile(r"[a-z0-9]+([-_][a-z0-9]+)*")  # of a file or an id, since it goes into addresses
_KINDS = {"str": "text", "int": "a whole number", "float": "a number", "bool": "true or false"}
_KINDS |= {"array": "a list", "object": "a table"}


@dataclass(frozen=True)
class Place:
    file: str  # within the folder
    part: str = ""  # such as: scene “vote”
    line: int = 0  # where the part begins
    text: Sequence[str] = field(default=(), repr=False)  # the part's lines


@dataclass(frozen=True)
class Slip:
    place: Place
    message: str

    @property
    def line(self) -> int:
        """The first in its part that has what the message quotes, or else the part's first."""
        quoted = re.search(r"“(.+?)”", self.message)
        whole_word = quoted and re.compile(rf"(?<!\w){re.escape(quoted[1])}(?!\w)")
        lines = enumerate(self.place.text, self.place.line)
        return next(
            (n for n, line in lines if whole_word and whole_word.search(line)), self.place.line
        )

    def __str__(self) -> str:
        where = self.place.file, f"line {self.line}" * bool(self.line), self.place.part
        return f"{', '.join(filter(None, where))}: {self.message}"


def require_name(name: str) -> None:
    if not NAME.fullmatch(name):
        raise InputError(f"“{name}” goes into links, so use only a to z, digits and hyphens.")


def converted(table: Any, kind: type[Kind]) -> Kind:
    """A TOML table as the dataclass `kind`. A misspelt key would otherwise go unnoticed."""
    known = [each.name for each in fields(kind)]  # type: ignore[arg-type]
    for key in table if isinstance(table, Mapping) else ():
        if key not in known:
            raise unknown("key", key, known)
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        said = re.sub(r"`(\w+)`", lambda name: _KINDS.get(name[1], f"“{name[1]}”"), str(error))
        said = re.sub(r" - at `\$\.?(.*)`", r", in “\1”", said)
        said = re.sub(r"Object missing required field (\S+)", r"The key \1 is missing", said)
        raise InputError(f"{said}.") from None


def signature(path: Path) -> object:
    """It changes with any edit."""
    files = (file for pattern in ("*", "*/*") for file in path.glob(pattern))
    return tuple(sorted((str(file), *_stamp(file)) for file in files))


def _stamp(file: Path) -> tuple[int, int]:
    try:
        return (found := file.lstat()).st_mtime_ns, found.st_size
    except OSError:  # an editor has just replaced it
        return 0, 0


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.slips: list[Slip] = []
        self._lines: dict[str, list[str]] = {}

    @contextmanager
    def noting(self, place: Place) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.slips.append(Slip(place, str(error)))

    def files(self, pattern: str) -> list[str]:
        """Without those that editors and operating systems leave about."""
        found = (file for file in self.path.glob(pattern) if not file.name.startswith((".", "~")))
        return sorted(file.relative_to(self.path).as_posix() for file in found)

    def content(self, name: str, most_bytes: int) -> bytes:
        file = self.path / name
        try:
            if not file.resolve().is_relative_to(self.path):
                raise InputError("It is a link to a file outside the folder, so it is not read.")
            if not file.is_file():
                raise InputError("There is no such file.")
            if file.stat().st_size > most_bytes:
                raise InputError(f"It is larger than {most_bytes / 2**20:g} MB.")
            return file.read_bytes()
        except (OSError, RuntimeError) as error:  # the second is a loop of links
            raise InputError("It cannot be opened.") from error

    def toml(self, name: str) -> dict[str, Any]:
        try:
            text = self.content(name, MOST_TEXT).decode("utf-8-sig")
            self._lines[name] = text.splitlines()
            return tomllib.loads(text)
        except UnicodeDecodeError:
            raise InputError("Save it with the encoding UTF-8.") from None
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(
                f"It is not valid TOML: {error}. Look for a missing quote, comma or bracket."
            ) from None

    def each(self, file: str, key: str, tables: list[Any]) -> Iterator[tuple[Place, Any]]:
        """The `[[key]]` blocks of a file, each with its place."""
        header = re.compile(rf"\s*\[\[\s*{key}\s*\]\]")
        text = self._lines[file]
        starts = [number for number, line in enumerate(text) if header.match(line)]
        for number, table in enumerate(tables):
            given = table.get("id") if isinstance(table, Mapping) else None
            place = Place(file, f"{key.removesuffix('s')} {f'“{given}”' if given else number + 1}")
            if len(starts) == len(tables):
                start, end = [*starts, len(text)][number : number + 2]
                place = replace(place, line=start + 1, text=text[start:end])
            yield place, table
