import gc
import os

# As in app.py. Beside other test processes, NumPy's own threads only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# By default the collector keeps walking through every imported library and cached result.
gc.set_threshold(50_000)

pytest_plugins = ["tests.courses"]
