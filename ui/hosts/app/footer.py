"""What follows the board: the explanation, self-study, downloads and the way on."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from learnlab.ui import course
from learnlab.ui.course.text import fill, plain
from learnlab.ui.hosts.app import keeper, navigation, study
from learnlab.ui.settings import link
from learnlab.ui.sheet import Sheet, downloads

Script = Callable[[dict[str, Any]], str]


def show(
    page: course.Page,
    prose: str,
    facts: dict[str, Any],
    offers: Mapping[str, downloads.Offer],
    sheet: Callable[[], Sheet],
    step: int,
    script: Script | None,
) -> None:
    """`sheet` builds the figure again, which only a download needs."""

    def numbers(name: str) -> bytes:
        return downloads.as_csv(downloads.panel_rows(sheet().panels[name], step))

    def fold(label: str) -> Any:
        return st.expander(label, key=f"fold-{label}", on_change=link.current().keep)

    left, right = st.container(key="prose").columns([3, 2], gap="medium")
    left.markdown(fill(prose, facts), anchors=False)
    with right:
        if page.questions and (box := fold("Predict, then see")).open:
            with box:
                study.questions(page)
        if page.task and (box := fold("Your task")).open:
            with box, keeper.once_known("task"):
                study.task(page, facts)
        if (box := fold("Download the numbers")).open:
            for name, offer in offers.items():
                box.download_button(
                    plain(offer.label),
                    partial(numbers, name),
                    f"{page.name}-{offer.file_name}",
                    "text/csv",
                    on_click="ignore",
                    key=f"csv-{name}",
                    icon=":material/download:",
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
