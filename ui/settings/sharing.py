"""What "Copy link" copies, and the file that must be sent with it."""

from dataclasses import dataclass
from urllib.parse import urlencode

from learnlab.ui.course import Page
from learnlab.ui.settings import Settings, link
from learnlab.ui.sheet import downloads
from learnlab.ui.work import drawings, tables
from learnlab.ui.work.store import Store


@dataclass(frozen=True)
class Share:
    query: str
    warning: str = ""
    file: str = ""  # the digest of a kept table
    name: str = ""


def of(page: Page, ask: Settings) -> Share:
    """`ask` has been through the page's view."""
    values = {key: value for key, value in ask.values.items() if key != link.PRESENT}
    table = _table_to_send(ask.store, values) if ask.uses_own_data else None
    if table or not ask.uses_own_data:
        values = without_own_data(values)
    if table is None:
        return Share(urlencode(page.shortened(values)))
    return Share(
        urlencode(values | table.settings),
        f"The link does not hold the data. Send the file {table.name} with it.",
        table.digest,
        table.name,
    )


def without_own_data(values: link.Values) -> dict[str, str]:
    own = values.get("data") in (tables.UPLOAD, drawings.DRAWN)
    left_out = (*tables.LINK_KEYS, "points", *["data"] * own)
    return {key: value for key, value in values.items() if key not in left_out}


def _table_to_send(store: Store, values: dict[str, str]) -> tables.Table | None:
    if values.get("data") == tables.UPLOAD:
        return tables.linked(store, values).table
    if drawings.fits_in_link(values.get("points", "")):
        return None
    # A drawing that is too large for a link is shared as a table: its CSV file.
    from learnlab.ui.work import table_links  # brings in pandas, which the first page does without
    from learnlab.ui.work.choices import Choices

    rows = drawings.linked(store, values["points"], None).rows()
    table = tables.add(store, "drawing.csv", downloads.as_csv(rows))
    reading = table_links.read(store, table, Choices().format)
    table, _ = table_links.described(table, reading, Choices().roles(reading.frame))
    table.save(store)
    return table
