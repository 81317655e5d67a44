"""A start and its variants as data for `site.js`. This is the slow part of building a site."""

from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

from learnlab.ui import course
from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.course.scenes import for_board
from learnlab.ui.hosts.site import prose, variants
from learnlab.ui.hosts.web_page import about, embedding
from learnlab.ui.sheet.standalone import standalone


@dataclass(frozen=True)
class Pictures:
    description: dict[str, Any]
    files: dict[str, bytes]  # the sheets, by their names in the site
    explanations: set[str]  # the Markdown that its variants refer to


def script(name: str, message: bytes) -> bytes:
    """A page opened from a file may not fetch data, but it may run a script. `data.js` gets it."""
    return f'learnlabData("{name}", "{embedding.encoded(message)}");\n'.encode()


def name_of(content: bytes) -> str:
    """A changed file has a new name, so no browser keeps a stale one."""
    return blake2b(content, digest_size=8).hexdigest()


def of(start: variants.Start) -> Pictures:
    page, offers = course.pages()[start.page], variants.offers_of(start)
    scene = start.scene
    title = scene.name if scene and scene is not page.opening else ""
    described, files, explanations = [], {}, set()
    for chosen, shown in variants.variants(start, offers):
        message = pack_sheet(standalone(shown.sheet, shown.overlay))
        name, explanation = name_of(message), page.explanation(shown.settings)
        files[f"data/{name}.js"] = script(name, message)
        explanations.add(explanation)
        described.append(
            {
                "chosen": chosen,
                "sheet": name,
                "steps": shown.steps,
                "scene": scene and for_board(scene, shown),
                "heading": title or page.heading(shown.settings),
                "notes": " ".join(shown.notes),
                "credit": about.short_credit(shown),
                "explanation": name_of(explanation.encode()),
                "blanks": prose.blanks(explanation, shown.sheet),
            }
        )
    plain = [
        replace(offer, options=[replace(option, changes={}) for option in offer.options])
        for offer in offers
    ]
    return Pictures(
        {"query": start.query, "offers": plain, "variants": described}, files, explanations
    )
