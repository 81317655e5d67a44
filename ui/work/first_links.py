"""Links of version 1 that were made on an upload.

Such a link gives the file's name, the target, and a checksum of the data set. Only numeric columns
were inputs then, and the link says neither which sheet was read nor which columns were left out. So
we try the likely choices until one gives the checksum.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import blake2b
from itertools import combinations, islice

import numpy as np
import pandas as pd

from learnlab.core import tables, uploads
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.reading.roles import Roles
from learnlab.ui.work.choices import Choices

_SHEETS = 10
_CELLS = 2 * 10**8  # that the search may hash on one sheet: about a second's work
_TRIES = 300


def is_one(link: Mapping[str, str]) -> bool:
    return "reading" not in link and bool(link.get("label") or link.get("predicts"))


def choices(content: bytes, own: Choices, link: Mapping[str, str]) -> tuple[Choices, bool]:
    """The choices that give the link's data, and True. If none does: the visitor's `own` with the
    link's target and only numeric inputs, and False."""
    name, target = link.get("file", ""), link.get("label") or link["predicts"]
    own, fallback = replace(own, target=target, classify="label" in link), None
    for form in _formats(content, own.format):
        try:
            frame = tables.read(content, name, form).frame
            for roles in _likely_roles(frame, own) if target in frame.columns else ():
                found = Choices(form).with_roles(roles, frame.columns)
                checksum = _checksum(uploads.from_roles(frame, name, roles))
                if checksum.startswith(link.get("check", "")):
                    return found, True
                fallback = fallback or found
        except InputError:
            continue
    if fallback is None:
        raise InputError(
            f"This link predicts “{target}” from columns of numbers, and your table does not "
            "have them. Upload the right one on the Data page, or choose another data set."
        )
    return fallback, False


def _formats(content: bytes, own: tables.Format) -> Iterator[tables.Format]:
    yield own
    if own.leave_out:
        yield replace(own, leave_out=())
    for further in (1, 2) if own.header_line else ():  # it took the last of several header rows
        yield replace(own, header_line=(own.header_line or 0) + further, leave_out=())
    for sheet in tables.sheet_names(content)[:_SHEETS]:
        if sheet != own.sheet:
            yield tables.Format(sheet=sheet)


def _likely_roles(frame: pd.DataFrame, own: Choices) -> Iterator[Roles]:
    """The visitor's numeric inputs, and then those with one, two or three columns put in or left out."""
    roles = own.roles(frame)
    numeric = [name for name in uploads.numeric_columns(frame) if name != roles.target]
    chosen = set(numeric) & set(roles.inputs) - set(frame.attrs.get(uploads.WAS_TEXT, ()))
    changes = (each for size in range(4) for each in combinations(numeric, size))
    for change in islice(changes, min(_TRIES, 2 + _CELLS // (8 * frame.size))):
        wanted = chosen.symmetric_difference(change)
        if inputs := tuple(name for name in numeric if name in wanted):
            yield replace(roles, inputs=inputs)


def _checksum(data: Dataset) -> str:
    """Exactly as version 1 computed it."""
    names: object = (data.title, data.columns, data.label, data.classes, {}, None, {})
    found = blake2b(repr(names).encode(), digest_size=16)
    for array in (data.values, data.codes, data.ids):
        found.update(b"-" if array is None else np.ascontiguousarray(array).data)
    return found.hexdigest()
