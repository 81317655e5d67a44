"""From a link and a kept file to the data set that the link was made on.

A link of version 2 names the file (`table`), says how it was read (`reading`), and has a checksum of
the resulting data (`check`). `first_links.py` works out the same for a link of version 1.
"""

import threading
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from hashlib import blake2b

import numpy as np

from learnlab.core import tables, uploads
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.reading.roles import Roles
from learnlab.ui import scripts
from learnlab.ui.settings.link import differences
from learnlab.ui.work import first_links
from learnlab.ui.work.choices import Choices
from learnlab.ui.work.store import Store, digest
from learnlab.ui.work.tables import LINK_KEYS, UPLOAD, Opened, Table, named_by

# Reading takes several times a file's size in memory, so large files wait for one another.
_LARGE = 2**20  # bytes
_reading_a_large_file = threading.Lock()


def checksum(data: Dataset) -> str:
    """Of the contents alone: the file's name and format do not count."""
    names = data.columns, data.label, data.classes, sorted(data.levels.items())
    found = blake2b(repr(names).encode(), digest_size=6)
    for block in data.blocks():
        found.update(np.nan_to_num(block + 0.0, nan=np.inf).astype("<f8").tobytes())  # −0 is 0
    found.update(b"" if data.codes is None else data.codes.astype("<i2").tobytes())
    return found.hexdigest()


def read(store: Store, table: Table, form: tables.Format) -> tables.Reading:
    def work() -> tables.Reading:
        content = store.file(table.digest)
        with _reading_a_large_file if len(content) > _LARGE else nullcontext():
            return tables.read(content, table.name, form)

    return _previewed(store, table, form) or store.held("reading", (table.digest, form), work)


def _previewed(store: Store, table: Table, form: tables.Format) -> tables.Reading | None:
    """The preview asks with its guesses left open, and the lab with what they came to."""
    match store.last_held("reading"):
        case (table.digest, _), tables.Reading() as reading if reading.format == form:
            return reading
    return None


def described(table: Table, reading: tables.Reading, roles: Roles) -> tuple[Table, Dataset]:
    """The table with what menus and links need to know of this reading, and its data set."""
    data = uploads.from_roles(reading.frame, table.name, roles)
    task = "classification" if roles.classify else "regression"
    table = replace(
        table,
        reading=Choices(reading.format).with_roles(roles, reading.frame.columns).encode(),
        check=checksum(data),
        has_classes=roles.classify,
        summary=f"{len(data):,} rows, {task} of {roles.target}",
    )
    return table, replace(data, recipe=scripts.upload(table.name, reading.format, roles))


def asked_by(link: Mapping[str, str]) -> Choices:
    """As much as the link says about reading its table."""
    if first_links.is_one(link):
        return Choices(target=link.get("label") or link["predicts"], classify="label" in link)
    return Choices.decode(link.get("reading", ""))


def opened(store: Store, table: Table, link: Mapping[str, str]) -> Opened:
    choices, notes = Choices.decode(table.reading), list[str]()
    if link.get("table") == table.digest and "reading" in link:
        choices = asked_by(link)
    is_same = False
    if first_links.is_one(link):
        choices, is_same = first_links.choices(store.file(table.digest), choices, link)
    reading = read(store, table, choices.format)
    roles = choices.roles(reading.frame)
    table, data = described(table, reading, roles)
    if not is_same and link.get("check", table.check) != table.check:
        notes.append(
            f"Your {table.name} differs from the table that this link was made on, so your "
            "numbers may differ too."
        )
    if first_links.is_one(link) and len(roles.inputs) + 1 < reading.frame.shape[1]:
        notes.append(
            "This link leaves out some of the table's columns. To use them, open the table again "
            "from the Data page."
        )
    return Opened(data, table, tuple(notes))


def is_waiting(store: Store, link: Mapping[str, str]) -> bool:
    """Whether the link needs a table that the visitor has yet to bring."""
    return link.get("data") == UPLOAD and named_by(store, link) is None


def suggested(link: Mapping[str, str], content: bytes) -> str:
    """The choices with which a file starts, if it is brought for a waiting link."""
    try:
        asked = asked_by(link)
    except InputError:
        return ""
    if link.get("table") != digest(content):
        # Another file may have other separators, and its rows may be elsewhere.
        form = asked.format
        sheet = form.sheet if form.sheet in tables.sheet_names(content) else None
        asked = replace(asked, format=tables.Format(sheet=sheet, missing=form.missing))
    return asked.encode()


def continued(store: Store, link: Mapping[str, str], table: Table) -> dict[str, str | None] | None:
    """The changes that make `table` the link's table, so that the link's other settings stay.
    None if the link is about something else."""
    try:
        asked, chosen = asked_by(link), Choices.decode(table.reading)
    except InputError:
        return None
    if (asked.target, asked.classify) != (chosen.target, chosen.classify):
        return None
    if link.get("data") != UPLOAD or named_by(store, link) not in (None, table):
        return None
    settings = dict.fromkeys(LINK_KEYS) | table.settings
    if link.get("table") == table.digest:
        return differences(link, settings)
    if first_links.is_one(link):
        return {"table": table.digest}
    # The link keeps its checksum, so that the lab says if the contents differ.
    return differences(link, settings | {"check": link.get("check")})
