"""A sheet for a host without Python, where nothing can answer a gesture or a control."""

from collections.abc import Sequence
from dataclasses import replace

from learnlab.core.errors import InputError
from learnlab.ui.sheet import Card, Chart, Overlay, Prompt, Sheet


def standalone(sheet: Sheet, overlay: Overlay | None, chart: str | None = None) -> Sheet:
    """`sheet` with its overlay built in, and no invitation to click or drag; or only one `chart`."""
    overlay = overlay or Overlay({}, {})
    if chart is not None:
        if chart not in sheet.charts:
            names = ", ".join(f"{name} ({title})" for name, title in sheet.charts.items())
            raise InputError(f"This view has no chart “{chart}”. Its charts are: {names}.")
        sheet = only(sheet, [chart])
    panels: dict[str, Chart | Card] = {}
    layout = sheet.layout
    for name, panel in sheet.panels.items():
        if isinstance(panel, Chart):
            marks = [*panel.marks, *overlay.marks.get(name, ())]
            panels[name] = replace(panel, marks=marks, pointer="", hint="", subject="")
            continue
        card = overlay.cards.get(name, panel)
        notes = [_unless_prompt(note) for note in card.notes]
        tables = [replace(table, buttons=()) for table in card.tables]
        if tables or any(notes):
            panels[name] = replace(card, notes=notes, tables=tables)
        else:
            layout = _without(layout, name)
    sentences = [(_unless_prompt(lead), _unless_prompt(rest)) for lead, rest in sheet.sentences]
    return replace(sheet, panels=panels, layout=layout, sentences=sentences)


def only(sheet: Sheet, names: Sequence[str]) -> Sheet:
    """These panels, side by side. It keeps every slider, since the sentence depends on them all."""
    panels = {name: sheet.panels[name] for name in names if name in sheet.panels}
    if not panels:
        return sheet
    for name, chart in panels.items():
        if isinstance(chart, Chart):
            panels[name] = replace(chart, rivals=(), shares_legend=False)
    return replace(sheet, panels=panels, layout=[" ".join(panels)], columns=(), rows=())


def without_marks(sheet: Sheet, names: Sequence[str]) -> Sheet:
    """What a scene hides in the browser, taken out for good."""
    panels = dict(sheet.panels)
    for name, chart in panels.items():
        if isinstance(chart, Chart):
            marks = [mark for mark in chart.marks if not {mark.name, *mark.layers} & {*names}]
            raster = None if "regions" in names else chart.raster
            # Its summary for screen readers may speak of them.
            panels[name] = (
                replace(chart, marks=marks, raster=raster, summary="") if names else chart
            )
    return replace(sheet, panels=panels)


def _unless_prompt(text: str) -> str:
    return "" if isinstance(text, Prompt) else text


def _without(layout: Sequence[str], name: str) -> list[str]:
    """The panel on the left takes the place of `name`, if both span the same rows."""
    grid = [row.split() for row in layout]
    first = next(row for row in grid if name in row)
    left = first[max(first.index(name) - 1, 0)]
    heir = left if left != name and all((left in row) == (name in row) for row in grid) else "."
    return [" ".join(heir if cell == name else cell for cell in row) for row in grid]
