"""A lesson's Markdown as HTML, with its formulas as MathML and a place for each quoted fact."""

import re
from collections.abc import Collection
from dataclasses import replace
from html import unescape
from typing import Any
from xml.etree.ElementTree import tostring

import numpy as np
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from learnlab.core.errors import unknown
from learnlab.ui import course
from learnlab.ui.course import glossary
from learnlab.ui.course.text import BLANK, LESSON_LINK, fill_plain
from learnlab.ui.sheet import Lookup, Sheet

_PLACE = "\ue000{}\ue001"  # private characters, which neither Markdown nor TeX gives a meaning
_TERM = "\ue002{}\ue003"
_PLACES = re.compile(_PLACE.format(r"(\d+)"))


def html(markdown: str, explain_terms: bool = True) -> str:
    """Each [[fact]] becomes an empty element. `data-blank` is its place among `blanks`."""
    order = _quoted(markdown)
    terms: list[str] = []

    def set_aside(words: str, term: glossary.Term) -> str:
        terms.append(glossary.as_html(words, term))
        return _TERM.format(len(terms) - 1)

    marked = glossary.marked(markdown, set_aside) if explain_terms else markdown
    marked = re.sub(BLANK, lambda blank: _PLACE.format(order.index(blank[0])), marked)
    made = _PLACES.sub(r'<span data-blank="\1"></span>', _MARKDOWN.render(marked))
    return re.sub(_TERM.format(r"(\d+)"), lambda term: terms[int(term[1])], made)


def linked_within(markdown: str, lessons: Collection[str]) -> str:
    """A link to a lesson leads into the site, or is plain text if the site lacks that lesson."""

    def linked(found: re.Match[str]) -> str:
        if found["page"] not in course.pages():
            return found[0]
        if found["page"] not in lessons:
            return found["words"]
        return f"[{found['words']}](#/{found['page']}{found['query']})"

    return re.sub(LESSON_LINK, linked, markdown)


def inline(markdown: str) -> str:
    return str(_MARKDOWN.renderInline(markdown))


def blanks(markdown: str, sheet: Sheet) -> list[Lookup]:
    """The text of each quoted fact, at every step of the sliders."""
    return [_at_every_step(blank, sheet) for blank in _quoted(markdown)]


def _quoted(markdown: str) -> list[str]:
    return list(dict.fromkeys(blank[0] for blank in re.finditer(BLANK, markdown)))


def _at_every_step(blank: str, sheet: Sheet) -> Lookup:
    name = re.findall(BLANK, blank)[0][0]
    if name not in sheet.facts:
        raise unknown("fact", name, sheet.facts)
    fact = sheet.facts[name]
    if isinstance(fact, np.ndarray | list) and sheet.slider:
        fact = Lookup((sheet.slider.key,), list(fact))
    elif not isinstance(fact, Lookup):
        fact = Lookup((), [fact[0] if isinstance(fact, np.ndarray | list) else fact], 0)
    texts = [fill_plain(blank, {**sheet.facts, name: entry}) for entry in fact.entries]
    return replace(fact, entries=texts)


def _formula(tex: str, options: dict[str, Any]) -> str:
    tex = _PLACES.sub(lambda place: rf"{{\text{{{place[0]}}}}}", tex)
    tex = re.sub(r"\\arg\b", r"\\operatorname{arg}", tex)  # the converter lacks it
    formula = convert_to_element(tex, display="block" if options["display_mode"] else "inline")
    for element in formula.iter():
        element.attrib.pop("href", None)
        element.text = unescape(element.text or "")  # the converter writes signs as entities
    return tostring(formula, encoding="unicode", short_empty_elements=False)


# With `html` off, markup in the text stays text.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable("image")
    .use(dollarmath_plugin, renderer=_formula, double_inline=True, allow_labels=False)
)
