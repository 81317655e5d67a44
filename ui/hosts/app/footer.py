"""What follows the board: the explanation, self-study, downloads and the way on."""

from functools import partial
from typing import Any

import streamlit as st

from learnlab.ui import course
from learnlab.ui.course.text import fill, plain
from learnlab.ui.hosts import web_page
from learnlab.ui.hosts.app import address, keeper, navigation, study, widgets
from learnlab.ui.hosts.app.board import Prepared
from learnlab.ui.sheet import downloads
from learnlab.ui.view import Shown


def show(page: course.Page, shown: Shown, prepared: Prepared) -> None:
    facts, script = shown.facts, shown.view.script

    def numbers(name: str) -> bytes:
        panel = shown.view.compute().panels[name]  # only a download needs the whole sheet again
        return downloads.as_csv(downloads.panel_rows(panel, shown.step))

    def fold(label: str) -> Any:
        return st.expander(label, key=f"fold-{label}", on_change=address.current().keep)

    left, right = st.container(key="prose").columns([3, 2], gap="medium")
    left.markdown(fill(page.explanation(shown.settings.values), facts), anchors=False)
    with right:
        if page.questions and (box := fold("Predict, then see")).open:
            with box:
                study.questions(page)
        if page.task and (box := fold("Your task")).open:
            with box, keeper.once_known("task"):
                study.task(page, facts)
        if (box := fold("Save as a web page")).open:
            with box:
                _save(page, shown, prepared)
        if (box := fold("Download the numbers")).open:
            with box:
                for name, offer in prepared.offers.items():
                    file_name = f"{page.name}-{offer.file_name}"
                    widgets.download(
                        plain(offer.label), partial(numbers, name), file_name, "text/csv"
                    )
            box.caption("For a picture, point at a chart and choose PNG or SVG.")
        if script and (box := fold("Python for this view")).open:
            code = script(facts)
            box.code(code)
            box.download_button(
                "Download the script", code, f"learnlab_{page.name}.py", on_click="ignore"
            )
        later = list(course.pages().values())[list(course.pages()).index(page.name) + 1 :]
        following = next((each for each in later if each.scenes), course.pages()["course"])
        navigation.link_to(following.name, f"Next: {following.title}")


def _save(page: course.Page, shown: Shown, prepared: Prepared) -> None:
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
    for name, title in prepared.charts.items():
        file_name = f"learnlab-{page.name}-{name}.html"
        widgets.download(
            f"One chart: {plain(title)}", partial(content, name), file_name, "text/html"
        )
