"""The site's HTML: its one page, the course map, and what stands around each lesson's board."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from learnlab.ui import course
from learnlab.ui.course import glossary
from learnlab.ui.homework import words
from learnlab.ui.homework.assignment import ID_RULE, MOST_CHARACTERS, STUDENT_ID, Assignment
from learnlab.ui.hosts.site import prose

HERE = Path(__file__).parent


def address(page: course.Page, query: Mapping[str, str] | None = None) -> str:
    return f"#/{page.name}?{urlencode(query or {})}".removesuffix("?")


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(HERE / "templates")
    found = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    found.filters["prose"] = lambda text, **how: Markup(prose.html(text, **how))
    found.filters["inline"] = lambda text: Markup(prose.inline(text))
    found.globals["address"] = address
    return found


def index(lessons: Sequence[course.Page], **parts: Any) -> str:
    groups = {
        name: chosen
        for name, pages in course.groups().items()
        if (chosen := [page for page in pages if page in lessons])
    }
    template = _templates().get_template("index.html")
    return template.render(
        front=course.pages()["course"], groups=groups, glossary=glossary.as_markdown(), **parts
    )


def lesson(page: course.Page, following: course.Page | None) -> dict[str, str]:
    return {
        name: _templates().get_template(f"{name}.html").render(page=page, following=following)
        for name in ("scenes", "questions")
    }


def homework(assignment: Assignment) -> str:
    limits = {"id_pattern": STUDENT_ID, "id_rule": ID_RULE, "most_characters": MOST_CHARACTERS}
    template = _templates().get_template("homework.html")
    return template.render(assignment=assignment, words=words, **limits)
