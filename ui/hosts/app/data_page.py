"""The Data page's two forms."""

import streamlit as st

from learnlab.core.drawing import MAX_POINTS, Drawing
from learnlab.ui.course.text import fill
from learnlab.ui.hosts.app import address, navigation
from learnlab.ui.settings import sketching
from learnlab.ui.sheet import marks
from learnlab.ui.work import drawings


def upload_form() -> None:
    from learnlab.ui.hosts.app import uploading  # brings in pandas, which no other page needs

    uploading.form()


def drawing_form() -> None:
    here, store = address.current(), address.store()
    st.markdown(fill(here.page.prose["draw"], {"limit": MAX_POINTS}))
    for label, lab in (("Draw classes", "lab"), ("Draw a curve", "regression")):
        with st.container(horizontal=True):
            if st.button(label, f"draw-{lab}", type="primary"):
                here.change(sketching.start(store, Drawing.blank(lab == "lab")))
                navigation.go(lab)
            if (kept := drawings.latest(store, lab == "lab")) and kept.points:
                size = marks.count(len(kept.points), "point")
                if st.button(f"Continue your drawing of {size}", f"resume-{lab}"):
                    here.change(sketching.resume(store, kept))
                    navigation.go(lab)
