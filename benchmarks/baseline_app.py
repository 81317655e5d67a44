"""The usual Streamlit + scikit-learn app, done fairly: the wine lab's data, grid and three views.

It refits for each K, caches every result, and draws with `st.plotly_chart`. With
`?learner=NAME` it refits that learner's scikit-learn estimator at each stop of LearnLab's slider.
"""

import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray
from sklearn.datasets import load_wine
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

Array = NDArray[np.float64]
Codes = NDArray[np.uint8]
Settings = tuple[str, str, int, int, str, str]
COSTS = {"0-1": 1 - np.eye(3), "Cost matrix": np.array([[0, 5, 1], [1, 0, 1], [1, 5, 0]])}


@st.cache_data
def load() -> tuple[dict[str, Array], Codes]:
    wine = load_wine()
    names = [name.replace("_", " ") for name in wine.feature_names]
    return dict(zip(names, wine.data.T, strict=True)), wine.target


@st.cache_data
def split(settings: Settings) -> tuple[Array, Array, Codes, Codes]:
    (across, up, share, seed, *_), (columns, y) = settings, load()
    X = np.column_stack([columns[across], columns[up]])
    return tuple(train_test_split(X, y, train_size=share / 100, random_state=seed))


def path(settings: Settings) -> tuple[Callable[[float], Any], Sequence[float], float]:
    """The estimator at a value of the slider, the slider's stops, and its default."""
    name, rows = settings[-2], len(split(settings)[0])
    if name == "knn":
        return KNeighborsClassifier, range(1, rows + 1), 1
    if (root := str(Path(__file__).parent.parent)) not in sys.path:
        sys.path.append(root)
    from learnlab.core.learners import LEARNERS
    from learnlab.core.losses import ZeroOne

    learner = LEARNERS[name]()
    return (
        lambda value: learner.scikit_learn(value, ZeroOne(), rows, 2),
        learner.stops(rows, 2),
        learner.slider.default,
    )


def predict(settings: Settings, k: float, queries: Array) -> Codes:
    X, _, y, _ = split(settings)
    scaler = StandardScaler().fit(X)
    model = path(settings)[0](k).fit(scaler.transform(X), y)
    if not hasattr(model, "predict_proba"):
        return np.asarray(model.predict(scaler.transform(queries)), dtype=np.uint8)
    expected_cost = model.predict_proba(scaler.transform(queries)) @ COSTS[settings[-1]].T
    return np.asarray(expected_cost.argmin(axis=1), dtype=np.uint8)


@st.cache_data
def curves(settings: Settings) -> Array:
    X, held_X, y, held_y = split(settings)
    both, truth = np.vstack([X, held_X]), np.concatenate([y, held_y])
    losses = np.array(
        [COSTS[settings[-1]][predict(settings, k, both), truth] for k in path(settings)[1]]
    )
    return np.array([losses[:, : len(X)].mean(axis=1), losses[:, len(X) :].mean(axis=1)])


@st.cache_data
def regions(settings: Settings, k: float) -> tuple[Array, Array, Codes]:
    both = np.vstack(split(settings)[:2])
    xs, ys = np.linspace(both.min(axis=0), both.max(axis=0), 300).T
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    return xs, ys, predict(settings, k, grid).reshape(300, 300)


def next_seed() -> None:
    st.session_state["seed"] += 1


warnings.filterwarnings("ignore", module="sklearn")  # a network stops where the slider does
st.set_page_config(layout="wide")
st.session_state.setdefault("seed", int(st.query_params.get("seed", 0)))
with st.sidebar:
    names = list(load()[0])
    settings = (
        st.selectbox("Across", names, 0),
        st.selectbox("Up", names, 6),
        st.slider("Training share", 10, 90, 50, 5),
        int(st.number_input("Seed", 0, key="seed")),
        st.query_params.get("learner", "knn"),
        st.segmented_control("Loss", list(COSTS), default="0-1") or "0-1",
    )
    st.button("New split", on_click=next_seed)
X, held_X, y, held_y = split(settings)
_, stops, default = path(settings)
is_knn = settings[-2] == "knn"
k = st.slider("K", 1, len(X), 1) if is_knn else st.select_slider("Setting", stops, default)

xs, ys, classes = regions(settings, k)
region_map = go.Figure(go.Heatmap(x=xs, y=ys, z=classes, opacity=0.3, showscale=False))
for points, labels, symbol in ((X, y, "circle"), (held_X, held_y, "circle-open")):
    marker = {"color": labels, "symbol": symbol}
    region_map.add_scatter(x=points[:, 0], y=points[:, 1], mode="markers", marker=marker)
risks = go.Figure([go.Scatter(x=np.array(stops), y=risk) for risk in curves(settings)])
risks.add_vline(k)
counts = confusion_matrix(held_y, predict(settings, k, held_X)).T
matrix = go.Figure(go.Heatmap(z=counts, texttemplate="%{z}", showscale=False))
for column, figure in zip(st.columns(3), (region_map, risks, matrix), strict=True):
    column.plotly_chart(figure.update_layout(title=f"K = {k}, {settings}"))
