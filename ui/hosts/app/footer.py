"""What follows the board: the explanation, self-study, downloads and the way on."""

from functools import partial
from typing import Any

import streamlit as st

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.course import glossary
from learnlab.ui.course.text import fill, plain
from learnlab.ui.hosts import web_page
from learnlab.ui.hosts.app import address, keeper, navigation, study, widgets
from learnlab.ui.hosts.app.board import Prepared
from learnlab.ui.sheet import downloads
from learnlab.ui.view import Script, Shown

_READ_ON = '<a class="read-on" href="#explanation">↓ Read the explanation below</a>'


def prose(markdown: str, facts: dict[str, Any]) -> None:
    """With its facts filled in, and its terms explained."""
    st.markdown(
        fill(glossary.with_meanings(markdown), facts), unsafe_allow_html=True, anchors=False
    )


def show(page: course.Page, shown: Shown, prepared: Prepared) -> None:
    facts = shown.facts

    def numbers(name: str) -> bytes:
        panel = shown.view.compute().panels[name]  # only a download needs the whole sheet again
        return downloads.as_csv(downloads.panel_rows(panel, shown.step_of(name), shown.steps))

    def fold(label: str) -> Any:
        return st.expander(label, key=f"fold-{label}", on_change=address.current().keep)

    st.container(key="read-on").html(_READ_ON)
    below = st.container(key="prose", gap=None)
    below.html('<div id="explanation"></div>')
    left, right = below.columns([3, 2], gap="medium")
    with left:
        prose(page.explanation(shown.settings), facts)
    with right:
        if page.questions and (box := fold("Predict, then see")).open:
            with box:
                study.questions(page)
        if page.task and (box := fold("Your task")).open:
            with box, keeper.once_known("task"):
                study.task(page, facts)
        if (box := fold("Save as a web page")).open:
            with box:
                _save(page, shown)
        if (box := fold("Download the numbers")).open:
            with box:
                for name, offer in prepared.offers.items():
                    file_name = f"{page.name}-{offer.file_name}"
                    widgets.download(
                        plain(offer.label), partial(numbers, name), file_name, "text/csv"
                    )
            box.caption("For a picture, point at a chart, or tap Enlarge, and choose PNG or SVG.")
        if shown.view.script and (box := fold("Python for this view")).open:
            with box:
                _scripts(page, shown)
        if (box := fold("Copy as a scene")).open:
            with box:
                _scene_block(page, shown)
        later = (each for each in course.lessons() if each.place > page.place)
        following = next(later, course.pages()["course"])
        navigation.link_to(following.name, f"Next: {plain(following.title)}")


def _scene_block(page: course.Page, shown: Shown) -> None:
    from learnlab.ui.course import scene_block  # only teachers need its library

    try:
        block = scene_block.of(page, shown)
    except InputError as error:
        st.info(plain(str(error)))
    else:
        st.caption("For teachers: paste this at the end of a lesson's file in your course folder.")
        st.code(block, "toml", wrap_lines=True)


def _scripts(page: course.Page, shown: Shown) -> None:
    view, kinds = shown.view, ["LearnLab", "scikit-learn"]
    kind = view.scikit_script and st.segmented_control(
        "Written with",
        kinds,
        default=kinds[0],
        required=True,
        key="library",
        on_change=address.current().keep,
    )
    if view.scikit_script and kind == "scikit-learn":
        script, name = view.scikit_script(shown.facts), f"scikit_learn_{page.name}.py"
    elif view.script:
        script, name = Script(view.script(shown.facts), {}), f"learnlab_{page.name}.py"
    st.code(script.code, height=480 if script.code.count("\n") > 30 else "content")
    widgets.download("Download the script", script.code.encode, name, "text/x-python")
    for name, content in script.files.items():
        widgets.download("Download its data", content, name, "text/csv")


def _save(page: course.Page, shown: Shown) -> None:
    def content(chart: str | None) -> bytes:
        # `shown` holds only an outline, and perhaps of a draft.
        whole = Shown(shown.settings, shown.view, shown.view.compute())
        return web_page.html(page, whole, chart).encode()

    st.caption("One file for slides or a course page. Its slider works offline, with no server.")
    if shown.settings.uses_own_data:
        st.warning(web_page.HOLDS_YOUR_POINTS)
    widgets.download(
        "The whole board", partial(content, None), f"learnlab-{page.name}.html", "text/html"
    )
    for name, title in shown.sheet.charts.items():
        file_name = f"learnlab-{page.name}-{name}.html"
        widgets.download(
            f"One chart: {plain(title)}", partial(content, name), file_name, "text/html"
        )
