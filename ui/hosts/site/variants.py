"""What a site can show of a lesson: its scenes, tabs and questions, each in a few settings.

Nothing is computed in the browser, so a control is a short list of options, and there is one
*variant* for every combination of them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any, Literal

import numpy as np

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.cache import cached
from learnlab.ui.course.scenes import NO_SCENE, Scene
from learnlab.ui.settings import SEED, Settings, link
from learnlab.ui.settings.choose_data import DATA
from learnlab.ui.settings.choose_learner import LEARNER
from learnlab.ui.settings.controls import Button, Choice, Field, Range, Stops
from learnlab.ui.view import Shown, View
from learnlab.ui.work.drawings import DRAWN

Asker = Callable[[Settings], View]
_MOST_OPTIONS = 7  # of one control; the Learner menu keeps all of its own
_MOST_VARIANTS = 45
_MOST_PRESSES = 2  # of a button, which then starts again: so there are three seeds


@dataclass(frozen=True)
class Start:
    """A picture that the visitor can go to."""

    page: str  # that has its view
    query: dict[str, str]  # its address in the site
    values: dict[str, str]  # its settings
    offers: Sequence[str] = ()  # the keys of its controls

    @property
    def scene(self) -> Scene | None:
        return course.pages()[self.page].scene(self.query.get("scene"))


@dataclass(frozen=True)
class Option:
    value: str  # in the address
    text: str
    changes: link.Changes


@dataclass(frozen=True)
class Offer:
    """A control. A button goes round its options, and shows the text of the present one."""

    key: str
    label: str
    kind: Literal["menu", "slider", "button"]
    options: Sequence[Option]
    first: str  # the value at the start


def starts(page: course.Page) -> list[Start]:
    """The first is what the lesson opens on."""
    # The labs are for trying things out, so they offer more than other lessons' whole boards.
    offers = (DATA, LEARNER) if page.is_lab else (SEED,)
    boards = [
        Start(page.name, {link.TAB: tab}, {link.TAB: tab}, offers)
        if tab
        else Start(page.name, {"scene": NO_SCENE}, {}, offers)
        for tab in page.views
        if not page.sources
    ]

    def of(scene: Scene) -> Start:
        return Start(page.name, {"scene": scene.id}, scene.at(0), scene.controls)

    questions = [
        Start(page.home_of(q.settings), {"question": q.id}, q.settings) for q in page.questions
    ]
    return [*map(of, filter(None, [page.opening])), *boards, *map(of, page.scenes), *questions]


def offers_of(view: Asker, values: link.Values, keys: Sequence[str]) -> list[Offer]:
    controls = _asked(view, values).controls
    offers: dict[str, Offer] = {}
    for control in (each for each in controls if each.key in keys):
        if isinstance(control, Button) and control.key not in offers:
            offers[control.key] = _button(view, values, control.key)
        elif isinstance(control, Field) and control.key != SEED:
            offers[control.key] = _field(control)
    while prod(len(offer.options) for offer in offers.values()) > _MOST_VARIANTS:
        others = (offer for offer in offers.values() if offer.key != LEARNER)
        longest = max(others, key=lambda offer: len(offer.options))
        offers[longest.key] = _thinned(longest, len(longest.options) - 1)
    return [offer for offer in offers.values() if len(offer.options) > 1]


def variants(
    view: Asker, start: link.Values, offers: Sequence[Offer]
) -> Iterator[tuple[list[str], Shown]]:
    """Each with the value of every offer. Combinations that the app would refuse are left out."""
    for options in product(*(offer.options for offer in offers)):
        values, chosen = start, [option.value for option in options]
        for offer, option in zip(offers, options, strict=True):
            if option.value != offer.first:
                values = link.changed(values, option.changes)
        try:
            asked = view(ask := Settings(dict(values)))
            shown = Shown(ask, asked, cached(asked.compute))
        except InputError:
            if chosen == [offer.first for offer in offers]:
                raise
        else:
            yield chosen, shown


def _asked(view: Asker, values: link.Values) -> Settings:
    view(ask := Settings(dict(values)))
    return ask


def _field(field: Field) -> Offer:
    values: Sequence[Any]
    match field:
        case Choice():
            values = [name for name in field.options if name != DRAWN]
        case Stops():
            values = field.values
        case Range(low=low, high=high, step=step):
            steps = range(round((high - low) / step) + 1)
            values = [round(low + n * step, 10) for n in steps]
        case _:
            values = [False, True]

    def written(value: Any) -> str:
        return value if isinstance(value, str) else f"{value:.10g}"

    options = [Option(written(v), replace(field, value=v).text, field.changes(v)) for v in values]
    kind: Literal["menu", "slider"] = "slider" if isinstance(field, Stops | Range) else "menu"
    offer = Offer(field.key, field.label, kind, options, written(field.value))
    return offer if field.key == LEARNER else _thinned(offer, _MOST_OPTIONS)


def _thinned(offer: Offer, most: int) -> Offer:
    """Options spread evenly from end to end. The start's own takes the place of the nearest."""
    if len(offer.options) <= most:
        return offer
    own = [option.value for option in offer.options].index(offer.first)
    places = np.linspace(0, len(offer.options) - 1, most).round().astype(int)
    if own not in places:
        inner = places[1:-1] if most > 2 else places
        inner[np.abs(inner - own).argmin()] = own
    return replace(offer, options=[offer.options[place] for place in sorted(places)])


def _button(view: Asker, start: link.Values, key: str) -> Offer:
    """What the button of that key does when it is pressed again and again."""
    options, changes = [], dict[str, str | None]()
    for presses in range(_MOST_PRESSES + 1):
        controls = _asked(view, link.changed(start, changes)).controls
        buttons = (each for each in controls if isinstance(each, Button) and each.key == key)
        now = next((each for each in buttons if each.enabled and not callable(each.action)), None)
        is_last = now is None or (presses == _MOST_PRESSES and key != SEED)
        value = changes.get(key) or str(presses) if presses else ""
        options.append(Option(value, "Start again" if is_last or not now else now.label, changes))
        if now is None:
            break
        changes = {**changes, **now.changes()}
    return Offer(key, "", "button", options, "")
