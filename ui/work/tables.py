"""The tables that the visitor's browser keeps, and the one that a link asks for."""

import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import PurePath

from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.ui.work.store import TABLES, Store, digest

UPLOAD = "upload"  # the value of the link's `data`
# What a link says about its table. Links of version 1 have `label` or `predicts` in place of
# `table` and `reading`.
LINK_KEYS = ("file", "table", "reading", "check", "label", "predicts")


class MissingTableError(InputError):
    """The link needs a file that only an upload can bring."""


@dataclass(frozen=True)
class Table:
    digest: str  # of its file
    name: str
    size: int  # in bytes
    added: float = field(default_factory=time.time)
    choices: str = ""  # how the user wants it read (`Choices.encode`); the rest is guessed
    # Known once it has been read, so that menus and links need no file:
    reading: str = ""  # the choices in full
    check: str = ""
    has_classes: bool = False
    summary: str = ""

    @property
    def settings(self) -> dict[str, str]:
        """What a link needs to open this table as its owner reads it."""
        named = {"data": UPLOAD, "file": self.name, "table": self.digest}
        return named | {"reading": self.reading, "check": self.check}

    def save(self, store: Store) -> None:
        store.put(TABLES + self.digest, asdict(self))

    def save_description(self, store: Store) -> None:
        """Unless the user has removed the table, or changed their choices, while it was read."""
        if (store.get(TABLES + self.digest) or {}).get("choices") == self.choices:
            self.save(store)

    def remove(self, store: Store) -> None:
        store.put(TABLES + self.digest, None)


@dataclass(frozen=True)
class Opened:
    data: Dataset
    table: Table  # as the link reads it, which may not be as its owner does
    notes: tuple[str, ...]


def kept(store: Store) -> dict[str, Table]:
    """By digest, newest first."""
    known = {each.name for each in fields(Table)}
    tables = [
        Table(**{key: entry[key] for key in known & set(entry)})
        for entry in store.under(TABLES).values()
    ]
    return {table.digest: table for table in sorted(tables, key=lambda table: -table.added)}


def add(store: Store, name: str, content: bytes, choices: str = "") -> Table:
    """A file that is kept already keeps its name, and its choices unless new ones are given."""
    others = kept(store)
    same = others.pop(digest(content), None)
    for table in others.values():
        if not table.reading and not table.choices:  # unreadable, and the user has moved on
            table.remove(store)
    taken, copies, path = {table.name for table in kept(store).values()}, 1, PurePath(name)
    while name in taken:
        name = f"{path.stem} ({(copies := copies + 1)}){path.suffix}"
    if same:
        name, choices = same.name, choices or same.choices
    table = Table(digest(content), name, len(content), choices=choices)
    store.add_file(content, asdict(table))
    return table


def named_by(store: Store, link: Mapping[str, str]) -> Table | None:
    """The link's table: the same file, or one with the same contents. A link of version 1 gives
    only a name to go by, and one that gives nothing means the newest table."""
    tables = kept(store)
    if link.get("table") in tables:
        return tables[link["table"]]
    read = [table for table in tables.values() if table.reading]
    if "table" in link:
        return next((table for table in read if table.check == link.get("check")), None)
    return next((table for table in read if link.get("file", table.name) == table.name), None)


def has_classes(store: Store, link: Mapping[str, str]) -> bool:
    """Whether the link's table has classes; True if that is not known yet."""
    from learnlab.ui.work import table_links  # brings in pandas, which the first page does without

    try:
        classify = table_links.asked_by(link).classify
    except InputError:
        return True
    table = named_by(store, link)
    return table is None or (table.has_classes if classify is None else classify)


def linked(store: Store, link: Mapping[str, str]) -> Opened:
    table = named_by(store, link)
    if table is None:
        name = f"the table “{link['file']}”" if "file" in link else "a table"
        said = f"This link was made on {name}, which this browser does not keep."
        if any(each.name == link.get("file") for each in kept(store).values()):
            said += " Your table of that name differs from it."
        raise MissingTableError(f"{said} Upload it on the Data page, or choose another data set.")
    from learnlab.ui.work import table_links

    about = {key: link[key] for key in LINK_KEYS if key in link}
    found = store.held("data", (table, about), lambda: table_links.opened(store, table, about))
    store.hold_only("data")
    return found
