"""The course's terms, from `pages/text/glossary.toml`: in prose, beside controls, and as a list."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape

from learnlab import ROOT
from learnlab.core.errors import InputError
from learnlab.ui.course.text import BLANK, FORMULA

FILE = ROOT / "pages" / "text" / "glossary.toml"
# Markdown in which a term is left alone.
_CODE_AND_FORMULAS = rf"(?s:```.*?```|{FORMULA})|`[^`]+`|{BLANK}|\\."
_HEADINGS_AND_LINKS = r"(?m:^#.*)|\[[^\]]*\]\([^)]*\)|https?://\S+"


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    also: Sequence[str] = ()
    controls: Sequence[str] = ()


@cache
def terms() -> list[Term]:
    """In alphabetical order."""
    try:
        entries = tomllib.loads(FILE.read_text(encoding="utf-8"))
        return [Term(name, **entries[name]) for name in sorted(entries, key=str.lower)]
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise InputError(f"There is a mistake in pages/text/{FILE.name}: {error}") from error


@cache
def _by_words() -> dict[str, Term]:
    return {
        words.lower() + plural: term
        for term in terms()
        for words in (term.name, *term.also)
        for plural in ("", "s")
    }


@cache
def _finder() -> re.Pattern[str]:
    # The longest first, so that "training risk" is not read as "risk".
    ordered = sorted(_by_words(), key=len, reverse=True)
    any_term = "|".join(r"\s+".join(map(re.escape, words.split())) for words in ordered)
    whole_words = rf"(?<![\w-])(?P<term>(?ai:{any_term}))(?![\w-])"
    return re.compile(f"{_CODE_AND_FORMULAS}|{_HEADINGS_AND_LINKS}|{whole_words}")


def marked(markdown: str, write: Callable[[str, Term], str]) -> str:
    """`markdown` with the first use of each term replaced by `write(words, term)`.

    Do this before the [[facts]] are filled in, so that a user's names are never taken for terms.
    """
    seen: set[str] = set()

    def replaced(found: re.Match[str]) -> str:
        term = _named(found["term"] or "")
        if term is None or term.name in seen:
            return found[0]
        seen.add(term.name)
        return write(found[0], term)

    return _finder().sub(replaced, markdown)


def as_html(words: str, term: Term) -> str:
    """`glossary.css` shows the meaning on hover, tap and keyboard focus."""
    return (
        f'<span class="term" tabindex="0" aria-description="{escape(term.meaning)}">{words}</span>'
    )


@cache
def with_meanings(markdown: str) -> str:
    """For a renderer that allows HTML. The terms are the only HTML: any other becomes text."""
    # No tag can begin with a space or a word joiner, wherever the renderer takes a formula to be.
    parts = re.split(f"({FORMULA})", markdown, flags=re.DOTALL)
    safe = (part.replace("<", "< " if i % 2 else "<\u2060") for i, part in enumerate(parts))
    return marked("".join(safe), as_html)


def help_for(label: str) -> str | None:
    """Markdown for a control that bears a term's name, perhaps with its symbol, as in "Seed"."""
    listing = (term for term in terms() if label in term.controls)
    term = next(listing, None) or _named(re.sub(r" \S$", "", label))
    return _entry(term) if term else None


def as_markdown() -> str:
    """The whole glossary, with a paragraph for each term."""
    return "\n\n".join(map(_entry, terms()))


def _entry(term: Term) -> str:
    return f"**{term.name[0].upper()}{term.name[1:]}.** {term.meaning}"


def _named(words: str) -> Term | None:
    return _by_words().get(" ".join(words.lower().split()))
