"""The tables of a teacher's folder, read as an upload would be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, Literal
from weakref import WeakValueDictionary

from learnlab.core import tables
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError, unknown
from learnlab.core.reading.limits import MAX_BYTES
from learnlab.core.uploads import from_roles
from learnlab.ui import scripts
from learnlab.ui.course.folder import Folder, Place, Slip, converted
from learnlab.ui.settings.choose_data import OF_COURSE
from learnlab.ui.work.choices import Choices
from learnlab.ui.work.store import digest

# An edit to a lesson must not have every table read again.
_read: WeakValueDictionary[str, Dataset] = WeakValueDictionary()


@dataclass(frozen=True, kw_only=True)
class _Options:
    """What is None is guessed, as on the Data page."""

    title: str = ""
    target: str | None = None
    classify: bool | None = None
    inputs: Sequence[str] | None = None
    unused: Sequence[str] | None = None
    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    header_line: int | None = None
    day_first: bool | None = None
    missing: Sequence[str] = ()
    source: str = ""
    licence: str = ""


def read(folder: Folder, options: Mapping[str, Any]) -> dict[str, Dataset]:
    """By their value of the link's `data`. `options` are those of course.toml, by table."""
    found, files = {}, folder.files("tables/*")
    names = [PurePath(file).stem for file in files]
    for name in options.keys() - set(names):
        slip = unknown("file in tables/ called", name, names)
        folder.slips.append(Slip(Place("course.toml", f"tables.{name}"), str(slip)))
    for name, file in zip(names, files, strict=True):
        given = None
        with folder.noting(Place("course.toml", f"tables.{name}")):
            given = converted(options.get(name, {}), _Options)
        with folder.noting(Place(file)):
            if names.count(name) > 1:
                raise InputError(f"Another table is called “{name}” too.")
            if given:
                content = folder.content(file, MAX_BYTES)
                key = repr((file, digest(content), given))
                data = _read.get(key) or _dataset(PurePath(file).name, content, given)
                found[OF_COURSE + name] = _read[key] = data
    return found


def _dataset(name: str, content: bytes, given: _Options) -> Dataset:
    form = tables.Format(
        decimal=given.decimal,
        header_line=given.header_line,
        sheet=given.sheet,
        missing=tuple(given.missing),
        day_first=given.day_first,
    )
    reading = tables.read(content, name, form)
    for column in filter(None, (given.target, *(given.inputs or ()), *(given.unused or ()))):
        if column not in reading.frame:
            raise unknown("column", column, reading.frame.columns)
    inputs, unused = (
        None if each is None else tuple(each) for each in (given.inputs, given.unused)
    )
    target = given.target or tables.guess_roles(reading.frame).target
    roles = Choices(form, target, given.classify, inputs, unused).roles(reading.frame)
    left_out = [each for each in reading.frame if each not in (roles.target, *roles.inputs)]
    notes = reading.notes + [f"Not used: {', '.join(map(str, left_out))}."] * bool(left_out)
    return replace(
        from_roles(reading.frame, given.title or PurePath(name).stem, roles),
        story=" ".join(notes),
        source=given.source,
        licence=given.licence,
        recipe=scripts.upload(name, reading.format, roles),
    )
