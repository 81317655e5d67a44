"""A start and its variants as data for `site.js`. This is the slow part of building a site."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.course.scenes import for_board
from learnlab.ui.hosts.site import prose, variants
from learnlab.ui.hosts.web_page import about, embedding
from learnlab.ui.sheet.standalone import standalone
from learnlab.ui.view import Shown


@dataclass(frozen=True)
class Pictures:
    description: dict[str, Any]
    files: dict[str, bytes]  # the sheets, by their names in the site
    explanations: set[str]  # the Markdown that its variants refer to

    def add(self, chosen: list[str], shown: Shown) -> dict[str, Any]:
        """Keeps the file of a variant's sheet, and describes the variant."""
        message = pack_sheet(standalone(shown.sheet, shown.overlay))
        name = name_of(message)
        self.files[f"data/{name}.js"] = script(name, message)
        about_it = {"notes": " ".join(shown.notes), "credit": about.short_credit(shown)}
        return {"chosen": chosen, "sheet": name, "steps": shown.steps} | about_it


def script(name: str, message: bytes) -> bytes:
    """A page opened from a file may not fetch data, but it may run a script. `data.js` gets it."""
    return f'learnlabData("{name}", "{embedding.encoded(message)}");\n'.encode()


def name_of(content: bytes) -> str:
    """A changed file has a new name, so no browser keeps a stale one."""
    return blake2b(content, digest_size=8).hexdigest()


def plain(offers: Sequence[variants.Offer]) -> list[variants.Offer]:
    """Without what only Python needs."""
    return [replace(o, options=[replace(each, changes={}) for each in o.options]) for o in offers]


def of(start: variants.Start) -> Pictures:
    page, scene = course.pages()[start.page], start.scene
    offers = variants.offers_of(page.view, start.values, start.offers)
    title = scene.name if scene and scene is not page.opening else ""
    found = Pictures({"query": start.query, "offers": plain(offers), "variants": []}, {}, set())
    for chosen, shown in variants.variants(page.view, start.values, offers):
        found.explanations.add(explanation := page.explanation(shown.settings))
        try:
            blanks = prose.blanks(explanation, shown.sheet)
        except InputError as error:
            raise InputError(f"In the prose of {page.name}.toml: {error}") from None
        words = {
            "scene": scene and for_board(scene, shown),
            "heading": title or page.heading(shown.settings),
            "explanation": name_of(explanation.encode()),
            "blanks": blanks,
        }
        found.description["variants"].append(found.add(chosen, shown) | words)
    return found
