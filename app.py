"""LearnLab. Start it with `streamlit run app.py`."""

import os

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware

from learnlab.core.reading.limits import MAX_BYTES
from learnlab.ui.hosts.app import keeper_routes, memory, network
from learnlab.ui.hosts.app.assets import ROUTES, with_our_files
from learnlab.ui.hosts.app.startup import lifespan

# The app shares out the cores itself, so NumPy's own threads would only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
memory.share_one_heap()
network.stay_local()

# Starlette would write any upload of over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES

app = st.App(
    "ui/hosts/app/shell.py",
    routes=ROUTES + keeper_routes.ROUTES,
    middleware=[Middleware(with_our_files)],
    lifespan=lifespan,
)
