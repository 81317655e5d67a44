import re

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from learnlab.ui import course
from learnlab.ui.course import glossary
from learnlab.ui.course.text import fill
from tests.views import visit

RENDERER = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, double_inline=True)


def bracketed(markdown):
    return glossary.marked(markdown, lambda words, term: f"{{{words}={term.name}}}")


@pytest.mark.parametrize(
    ("prose", "marked"),
    [
        ("Risks, and the risk.", "{Risks=risk}, and the risk."),
        ("The training\nrisk is a risk.", "The {training\nrisk=training risk} is a {risk=risk}."),
        ("**It overfits.** Overfitting", "**It {overfits=overfitting}.** Overfitting"),
        ("cross-validation is risky", "{cross-validation=cross-validation} is risky"),
        ("## Risk\n$risk$ `risk` [[risk]] risk", "## Risk\n$risk$ `risk` [[risk]] {risk=risk}"),
        ("$$\n\\text{risk}\n$$ [risk](/risk)", "$$\n\\text{risk}\n$$ [risk](/risk)"),
    ],
)
def test_only_the_first_use_in_running_text_is_marked(prose, marked):
    assert bracketed(prose) == marked


def test_no_word_belongs_to_two_terms_and_every_meaning_is_short_plain_text():
    for term in glossary.terms():
        for words in (term.name, *term.also):
            assert bracketed(words) == f"{{{words}={term.name}}}"
        assert re.fullmatch(r"[^$*_`|<>\[\]\\]{20,160}\.", term.meaning), term.name
        assert term.meaning in glossary.as_markdown()


@pytest.mark.parametrize("page", course.pages().values(), ids=lambda page: page.name)
def test_marking_leaves_a_pages_markdown_as_it_was(page):
    for prose in page.prose.values():
        html = RENDERER.render(glossary.marked(prose, glossary.as_html))
        unmarked = re.sub(r'(?s)<span class="term"[^>]*>(.*?)</span>', r"\1", html)
        assert unmarked == RENDERER.render(prose)


def test_the_terms_are_the_only_html_and_a_users_name_is_no_term():
    prose = "<b>A</b> risk, <[[name]] and $5 or <i>6</i> $7 for [[name]].\n\n<div>x</div>"
    filled = fill(glossary.with_meanings(prose), {"name": "img src=x> <u>seed</u>"})
    for renderer in (RENDERER, MarkdownIt("commonmark")):
        html = renderer.render(filled)
        assert set(re.findall(r"<(\w+)", html)) == {"p", "span"}
        assert html.count('class="term"') == 1


def test_controls_get_their_help_from_the_glossary():
    assert glossary.help_for("Learning rate η").startswith("**Learning rate.** The number")
    assert glossary.help_for("Class to draw") is None
    controls = visit("/").inputs
    for key in ("x", "learner", "loss", "share", "seed", "standardise", "stratify", "metric"):
        assert glossary.help_for(controls[key].label), key
