"""A visitor's store, and tables kept in it."""

import pandas as pd

from learnlab.core.tables import Format
from learnlab.ui.work import table_links, tables
from learnlab.ui.work.choices import Choices
from learnlab.ui.work.store import Store


def browser_store(entries=None):
    """A store whose browser has answered. It never confirms a change, so files stay at hand."""
    store = Store()
    store.exchange(entries or {}, 0, False)
    return store


def keep_file(store, name, content, choices=None):
    """As the Data page does it."""
    choices = choices or Choices()
    table = tables.add(store, name, content, choices.encode())
    reading = table_links.read(store, table, choices.format)
    table, _ = table_links.described(table, reading, choices.roles(reading.frame))
    table.save(store)
    store.hold_only("data")  # so that its link must read the file anew, as in a later visit
    return table


def keep_dataset(store, data):
    frame = pd.DataFrame(data.values, columns=data.columns)
    for name, levels in data.levels.items():
        frame[name] = frame[name].map(dict(enumerate(levels)))
    for name in data.dates:
        frame[name] = pd.to_datetime(frame[name], unit="D")
    if data.classes:
        frame[data.label] = pd.Series(data.codes).map(dict(enumerate(data.classes)))
    target = data.label if data.classes else data.target or data.columns[-1]
    form = Format(",", ".", 1, leave_out=())
    choices = Choices(form, target, bool(data.classes), unused=())
    return keep_file(store, data.title, frame.to_csv(index=False).encode(), choices)


def store_with(data):
    keep_dataset(store := browser_store(), data)
    return store
