"""A lab's model as plain scikit-learn code, which runs without LearnLab.

Users' names and values enter only through `repr`.
"""

import pprint
import textwrap
from typing import Any

import numpy as np

from learnlab.core.data.encoding import encoded_width
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners import scikit
from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    CostMatrix,
    Expectile,
    Loss,
    Quantile,
    ZeroOne,
)
from learnlab.ui.sheet import downloads
from learnlab.ui.view import Script

_MAX_CELLS = 4000  # written into the script itself; more go into a file beside it
_FILE = "learnlab_rows.csv"


def lab(experiment: Experiment, value: float) -> Script:
    training, learner, loss = experiment.parts[0], experiment.learner, experiment.loss
    width = encoded_width(training)
    scikit.load()
    estimator = learner.scikit_learn(value, loss, len(training), width)
    caveats = [learner.differences(loss)]
    if training.text and experiment.standardise:
        caveats.append(
            "LearnLab also rescales the 0/1 columns of text inputs, which can change a number."
        )
    comment = "\n".join(
        textwrap.wrap(
            " ".join(filter(None, caveats)), 96, initial_indent="# ", subsequent_indent="# "
        )
    )
    columns, in_file = (
        _columns(experiment),
        len(experiment.sample) * (training.X.shape[1] + 1) > _MAX_CELLS,
    )
    rows = f"\n    pd.read_csv({_FILE!r})  # keep this file beside the script\n"
    if not in_file:
        rows = f"pd.DataFrame(\n{pprint.pformat(columns, compact=True, width=100, sort_dicts=False)}\n)"
    steps = [*_preparation(experiment), repr(estimator)]
    pipeline = textwrap.indent(",\n".join(steps), " " * 8)
    code = f"""{comment}
import numpy as np
import pandas as pd
{_imports(estimator, bool(training.text))}


def learn(table):
    training, validation = table[:{len(training)}], table[{len(training)}:]
    inputs = list(table.columns[:-1])
    model = make_pipeline(
{pipeline},
    )
    model.fit(training[inputs], training.iloc[:, -1])
    for name, part in [("training", training), ("validation", validation)]:
        truth = part.iloc[:, -1].to_numpy()
{textwrap.indent(_scoring(loss, learner.has_probabilities), " " * 8)}
        print(name, "risk:", losses.mean())


# The rows in the order of LearnLab's split, with the target last.
{_codes(experiment)}learn({rows})
"""
    table = [list(columns), *zip(*columns.values(), strict=True)]
    return Script(code.lstrip(), {_FILE: lambda: downloads.as_csv(table)} if in_file else {})


def _columns(experiment: Experiment) -> dict[str, list[Any]]:
    X, y = (np.concatenate([getattr(part, side) for part in experiment.parts]) for side in "Xy")
    target = experiment.target or experiment.data.label
    return {**dict(zip(experiment.variables, X.T.tolist(), strict=True)), target: y.tolist()}


def _codes(experiment: Experiment) -> str:
    data = experiment.data
    named = {name: data.levels[name] for name in experiment.variables if name in data.levels}
    named |= {data.label: data.classes} if experiment.target is None else {}
    lines = [
        f"# {name!r} holds codes: {dict(enumerate(names))!r}\n" for name, names in named.items()
    ]
    dates = [name for name in experiment.variables if name in data.dates]
    return "".join(lines + [f"# {name!r} holds days since 1970.\n" for name in dates])


def _preparation(experiment: Experiment) -> list[str]:
    if not (text := list(experiment.sample.text)):
        return ["StandardScaler()"] * experiment.standardise
    rest = "StandardScaler()" if experiment.standardise else "'passthrough'"
    encoder = "OneHotEncoder(drop='if_binary', handle_unknown='ignore', sparse_output=False)"
    return [f"make_column_transformer(\n    ({encoder}, {text}),\n    remainder={rest},\n)"]


def _imports(estimator: Any, has_text: bool) -> str:
    """Of the estimator and those inside it, and of what comes before it in the pipeline."""
    parts = [estimator, *estimator.get_params(deep=True).values()]
    kinds = {type(part) for part in parts if hasattr(part, "get_params")}
    names = {(".".join(kind.__module__.split(".")[:2]), kind.__name__) for kind in kinds}
    names |= {("sklearn.pipeline", "make_pipeline"), ("sklearn.preprocessing", "StandardScaler")}
    if has_text:
        names |= {
            ("sklearn.compose", "make_column_transformer"),
            ("sklearn.preprocessing", "OneHotEncoder"),
        }
    return "\n".join(f"from {module} import {name}" for module, name in sorted(names))


def _scoring(loss: Loss, has_probabilities: bool) -> str:
    predicted = "predicted = model.predict(part[inputs])"
    match loss:
        case CostMatrix():
            costs = f"costs = np.array({[list(row) for row in loss.costs]})  # [predicted][true]"
            if has_probabilities:
                expected = "model.predict_proba(part[inputs]) @ costs[:, model.classes_].T"
                predicted = f"predicted = ({expected}).argmin(axis=1)"
            return f"{costs}\n{predicted}\nlosses = costs[predicted, truth]"
        case ZeroOne():
            formula = "predicted != truth"
        case AbsolutePercentage():
            formula = "abs(predicted - truth) / abs(truth)"
        case Absolute():
            formula = "abs(predicted - truth)"
        case Quantile():
            formula = f"(truth - predicted) * ({loss.tau} - (truth <= predicted))"
        case Expectile():
            formula = f"(truth - predicted) ** 2 * abs({loss.tau} - (truth <= predicted))"
        case _:
            formula = "(predicted - truth) ** 2"
    return f"{predicted}\nlosses = {formula}"
