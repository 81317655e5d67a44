"""Short Python scripts that reproduce what a lab shows. Users' names enter only through `repr`."""

from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners import name_of
from learnlab.core.losses import Loss
from learnlab.core.selection import Plan


def _script(data: Dataset, loss: Loss, imports: list[str], body: str) -> str:
    """`imports` are those of the `body`, from `learnlab.core`. The data's recipe has its own."""
    imports = sorted([*imports, f"losses import {type(loss).__name__}"])
    lines = ["import numpy as np", *(f"from learnlab.core.{each}" for each in imports)]
    return "\n".join([*lines, data.recipe, f"loss = {loss!r}", body])


def upload(name: str, form: object, roles: object) -> str:
    """The recipe of an uploaded data set, from its `Format` and `Roles`."""
    return f"""from learnlab.core.reading.cells import Merge
from learnlab.core.reading.roles import Roles
from learnlab.core.tables import Format, read
from learnlab.core.uploads import from_roles
from pathlib import Path

name = {name!r}  # keep this file beside the script
form = {form!r}
frame = read(Path(name).read_bytes(), name, form).frame
data = from_roles(frame, name, {roles!r})"""


def _columns(data: Dataset, variables: tuple[str, ...]) -> str:
    """Many variables are named by rule, to keep the script short."""
    if len(variables) <= 4:
        return repr(variables)
    given = variables[:2]
    left_out = (*given, *(name for name in data.columns if name not in variables))
    return f"({given[0]!r}, {given[1]!r}, *(c for c in data.columns if c not in {left_out!r}))"


def lab(experiment: Experiment, value: float) -> str:
    data, target, learner = experiment.data, experiment.target, experiment.learner
    settings = "".join(f", {name}={setting!r}" for name, setting in vars(learner).items())
    preparing = f"encode = Encoding.fit(training, standardise={experiment.standardise})"
    if experiment.unused:
        size = len(experiment.parts[0])
        preparing = f"training = training.take(slice({size}))  # a random sample\n{preparing}"
    splitter, rows = "split", "len(sample)"
    strata = ", classes=sample.y" if experiment.stratify and target is None else ""
    if data.ids is not None:
        splitter, rows, strata = "split_by_id", "data.ids[sample.rows]", ""
    scores = "empirical_risk" if target else "confusion_matrix, empirical_risk"
    columns = _columns(data, experiment.variables) + (f", target={target!r}" if target else "")
    body = f"""
sample = data.sample({columns})
rng = np.random.default_rng({experiment.seed})
training, validation = map(sample.take, {splitter}({rows}, {experiment.share}, rng{strata}))
{preparing}  # on the training set alone
path = fit_path({name_of(learner)!r}, encode(training.X), training.y, loss, [{value:.12g}]{settings})

for name, part in [("training", training), ("validation", validation)]:
    predicted = path.predict(encode(part.X))[0]
    print(name, "risk:", empirical_risk(loss, predicted, part.y))
"""
    if target is None:
        body += "    print(confusion_matrix(predicted, part.y, len(data.classes)))  # rows are predictions\n"
    imports = [
        "data.encoding import Encoding",
        "learners import fit_path",
        f"risk import {scores}",
        f"splits import {splitter}",
    ]
    return _script(data, experiment.loss, imports, body)


def selection(plan: Plan, revealed: bool) -> str:
    body = f"""
plan = Plan(  # step 1
    data,
    variables={_columns(plan.data, plan.variables)},
    loss=loss,
    target={plan.target!r},
    families={plan.families!r},
    folds={plan.folds},
    seed={plan.seed},
)
choice = choose(plan)  # steps 2 and 3
for row in np.argsort(choice.validation, kind="stable"):
    print(plan.candidates[row].name(loss), choice.training[row], choice.validation[row])
print("winner:", plan.candidates[choice.winner].name(loss))
print("validation risk:", choice.validation[choice.winner])
"""
    if not revealed:
        return _script(plan.data, plan.loss, ["selection import Plan, choose"], body)
    body += """
losses = final_losses(plan, choice)  # steps 4 and 5
print("test risk:", losses.mean())
print("95% interval:", *interval(losses, ceiling(plan)))
"""
    imports = ["selection import Plan, ceiling, choose, final_losses, interval"]
    return _script(plan.data, plan.loss, imports, body)
