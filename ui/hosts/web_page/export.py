"""From a link, and the table that it may need, to a saved page."""

from pathlib import Path

from learnlab.core.errors import InputError
from learnlab.core.reading import limits
from learnlab.ui import course
from learnlab.ui.course.addresses import Address
from learnlab.ui.hosts import web_page
from learnlab.ui.settings import Settings
from learnlab.ui.view import Shown
from learnlab.ui.work import drawings, tables
from learnlab.ui.work.store import Store


def save(
    address: str, output: Path, chart: str | None = None, table: Path | None = None
) -> list[str]:
    """Writes the page, and returns what the user should know about it."""
    parsed = Address.of(address)
    page, values = parsed.among(course.pages())
    parsed.require_scene(page)
    store = Store()
    store.exchange({}, confirmed=0, refused=False)  # as from a browser that keeps nothing
    if table:
        if output.exists() and output.samefile(table):
            raise InputError("The output would overwrite the table. Choose another file for -o.")
        values = _with_table(store, values, table)
    elif values.get("data") == tables.UPLOAD:
        name = f"the table “{values['file']}”" if "file" in values else "an uploaded table"
        raise InputError(f"This link was made on {name}. Give its file with --table FILE.")
    elif values.get("data") == drawings.DRAWN:
        drawings.linked(store, values.get("points"), None)  # the labs would go on with no points
    view = page.view(ask := Settings(values, store))
    shown = Shown(ask, view, view.compute())
    output.write_text(web_page.html(page, shown, chart), encoding="utf-8")
    return shown.notes + [web_page.HOLDS_YOUR_POINTS] * ask.uses_own_data


def _with_table(store: Store, values: dict[str, str], path: Path) -> dict[str, str]:
    """What the Data page does when the file is brought for a waiting link."""
    from learnlab.ui.work import table_links  # brings in pandas, which other links do without
    from learnlab.ui.work.choices import Choices

    if values.get("data") != tables.UPLOAD:
        raise InputError("This link was not made on an upload, so it cannot use --table.")
    limits.require_small(path.stat().st_size, limits.MAX_BYTES, "The file takes")
    content = path.read_bytes()
    table = tables.add(store, path.name, content, table_links.suggested(values, content))
    choices = Choices.decode(table.choices)
    reading = table_links.read(store, table, choices.format)
    table, _ = table_links.described(table, reading, choices.roles(reading.frame))
    table.save(store)
    if "table" not in values and "file" not in values:
        return values  # it means the newest table
    changes = table_links.continued(store, values, table)
    if changes is None:
        raise InputError(f"{path.name} does not have the target that this link predicts.")
    # Unlike `link.changed`, this keeps the link's variables.
    return {key: value for key, value in {**values, **changes}.items() if value is not None}
