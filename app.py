"""LearnLab. Start it with `streamlit run app.py`."""

import os

import streamlit as st

from ui.board_assets import ROUTES
from ui.startup import lifespan

# The app shares out the cores itself, so NumPy's own threads would only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

app = st.App("ui/shell.py", routes=ROUTES, lifespan=lifespan)
