"""LearnLab. Start it with `streamlit run app.py`."""

import streamlit as st

from ui.board.assets import ROUTES

app = st.App("ui/shell.py", routes=ROUTES)
