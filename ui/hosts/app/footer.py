"""What follows the board: the explanation, self-study, downloads and the way on."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from learnlab.ui import course
from learnlab.ui.course.text import fill, plain
from learnlab.ui.hosts.app import address, keeper, navigation, study, widgets
from learnlab.ui.sheet import downloads
from learnlab.ui.view import Shown


def show(page: course.Page, shown: Shown, offers: Mapping[str, downloads.Offer]) -> None:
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
        if (box := fold("Download the numbers")).open:
            with box:
                for name, offer in offers.items():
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
