"""The script that Streamlit runs for every page: a view or a form, and clear messages for bad input."""

import streamlit as st

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import (
    address,
    course_map,
    data_page,
    homework,
    keeper,
    navigation,
    showing,
)
from learnlab.ui.hosts.app.heading import Heading
from learnlab.ui.settings import Settings
from learnlab.ui.work.store import FileOnItsWay
from learnlab.ui.work.tables import MissingTableError

FORMS = {
    ("course", ""): course_map.form,
    ("data", "upload"): data_page.upload_form,
    ("data", "draw"): data_page.drawing_form,
}

try:
    navigation.route()
except InputError as error:  # a slip in pages/text
    st.warning(plain(str(error)))
    st.stop()
page, store = address.current().page, address.store()
store.begin_run()
ask = Settings(address.current().values, store)
heading = Heading(ask)
keeper_place = st.container(key="keeper-slot")  # the same on every page, so it stays mounted
try:
    if page.is_homework:
        homework.show(course.current().assignments[page.name], ask, heading)
    elif form := FORMS.get((page.name, page.tab(ask.values))):
        showing.show_form(form, heading)
    else:
        showing.show(ask, page.view(ask), heading)
except FileOnItsWay:
    heading.draw()
    st.caption("Opening your table…")
except InputError as error:
    heading.draw()
    with keeper.once_known("refusal") if ask.uses_own_data else st.container():
        st.warning(plain(str(error)))
        if isinstance(error, MissingTableError):
            st.session_state["page that needs a table"] = page.name
            navigation.link_to("data", "Go to the Data page")
except Exception:
    heading.draw()  # even after a fault of ours, the controls lead back to a working view
    raise
with keeper_place:
    keeper.mount()
