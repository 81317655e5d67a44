"""The labs' sheet for a user's own model, and the notes that go under it."""

from dataclasses import replace

import numpy as np

from learnlab.core.evaluation.experiment import PLOTTED, Evaluation
from learnlab.core.exploring import Explored
from learnlab.core.exploring.parameters import Parameter
from learnlab.core.exploring.study import Problem
from learnlab.ui.figures import verdict
from learnlab.ui.figures.labs import classification, regression
from learnlab.ui.sheet import Axis, Card, Chart, Raster, Sheet, Table, marks
from learnlab.ui.sheet.standalone import standalone

_LISTED = 6  # of the inputs that a slice holds still


def lab(explored: Explored, result: Evaluation) -> Sheet:
    study, problem = explored.study, explored.problem
    assert study.answers is not None
    maps = study.answers.maps
    if study.target is None:
        regions = None if maps is None else Raster.of(maps, study.grid)
        sheet = classification.lab(study, result, regions, None, False, "validation")
    elif maps is None and len(study.variables) == 1:
        nowhere = np.full(study.grid.shape, np.nan)
        sheet = regression.lab(study, result, nowhere, None, False)
    else:
        sheet = regression.lab(study, result, maps, None, False)
    sheet = _with_picture(standalone(sheet, None), problem, maps is not None)
    if len(study.values) == 1:
        sheet = _of_one_model(sheet, explored, result)
    elif isinstance(study.learner.slider, Parameter):
        sheet = _along(sheet, study.learner.slider)
    return replace(sheet, facts={"notes": tuple(_notes(explored, result))})


def _with_picture(sheet: Sheet, problem: Problem, has_model: bool) -> Sheet:
    """The first panel is the map or the fit. Its title says what it shows, or else it goes."""
    (name, picture), *others = sheet.panels.items()
    if problem.plane is None:
        layout = [row.partition(" ")[2] for row in sheet.layout]
        return replace(sheet, panels=dict(others), layout=layout, columns=sheet.columns[1:])
    assert isinstance(picture, Chart)
    if problem.outputs.classes and len(problem.shown) == 1:
        picture = replace(picture, y=replace(picture.y, title="true class"))
    title = picture.title
    if not has_model:
        title = "The examples"
    elif problem.plane.is_slice:
        kind = "Decision regions" if problem.outputs.classes else "The fit"
        title = f"{kind}: a slice through {len(problem.shown)} of {problem.inputs.width:,} inputs"
    return replace(sheet, panels={**sheet.panels, name: replace(picture, title=title)})


def _along(sheet: Sheet, parameter: Parameter) -> Sheet:
    """A user's values can be anything: negative numbers, None, tuples or other estimators."""
    chart, places, labels = sheet.panels["risk"], list(parameter.labels), parameter.labels.values()
    assert isinstance(chart, Chart) and sheet.slider is not None
    axis, margin = chart.x, 0.03 * (places[-1] - places[0])
    if not parameter.is_numeric:
        axis = Axis(parameter.name, (-0.5, len(places) - 0.5), levels=list(labels))
    elif not parameter.log:
        axis = Axis(parameter.name, (places[0] - margin, places[-1] + margin))
    panels = {**sheet.panels, "risk": replace(chart, x=axis)}
    return replace(sheet, panels=panels, slider=replace(sheet.slider, labels=list(labels)))


def _of_one_model(sheet: Sheet, explored: Explored, result: Evaluation) -> Sheet:
    """There is no curve, and nothing to compare the model with but the baseline."""
    study, judged = explored.study, result.verdict
    risks = judged.training[0], judged.validation[0], judged.baseline
    training, validation, baseline = (marks.risk_text(study.loss, risk) for risk in risks)
    rows = ["model, on the training set", "model, on the validation set"]
    rows.append("baseline, on the validation set")
    table = Table(["risk"], rows, [[[training], [validation], [baseline]]])
    card = Card(f"Risk ({marks.loss_name(study.loss)})", [table])
    name = (
        study.learner.slider.label(study.values[0]) if study.learner.slider.name else "this model"
    )
    lead, reasons = verdict.sentence(judged, 0, [name], study.loss)
    if judged.words[0] == "best":
        lead = "Better than the baseline."
        reasons = verdict.both_risks(name, *risks[:2], study.loss)
        reasons += " That is a clear gap." * bool(judged.gap[0])
        reasons += f" The baseline, a constant, has {baseline}."
    said = [result.warnings[0], reasons]
    if result.validation.confusion is not None:
        said.append(verdict.never_predicted(result.validation.confusion[0], study.data.classes))
    return replace(
        sheet,
        panels={**sheet.panels, "risk": card},
        slider=None,
        sentences=[(lead, " ".join(filter(None, said)))],
        rows=(1, 2),
    )


def _notes(explored: Explored, result: Evaluation) -> list[str]:
    study, problem = explored.study, explored.problem
    assert study.answers is not None
    said = [
        f"The training set has {marks.count(result.training.size, 'row')} and the validation "
        f"set has {result.validation.size:,}."
    ]
    if left_out := len(problem.inputs) - len(problem.rows):
        rows = marks.count(left_out, "row")
        said.append(f"Left out: {rows} with a blank, or in neither of the given parts.")
    if problem.plane is None:
        said.append("No input is on an axis, so there is no map.")
    elif problem.plane.is_slice and study.answers.maps is not None:
        said.append(_slice(problem))
    if result.omitted:
        said.append(f"All rows are scored, but only {PLOTTED:,} of each set are drawn.")
    if blank := int(np.isnan(study.sample.X).any(axis=1).sum()):
        said.append(f"Scored but not drawn: {marks.count(blank, 'row')} with a blank on an axis.")
    return [*said, *study.answers.notes, *filter(None, [study.learner.use_of_loss(study.loss)])]


def _slice(problem: Problem) -> str:
    inputs = problem.inputs
    others = [place for place in range(inputs.width) if place not in problem.shown]
    held = "every other input stays at its median or most common value in the training set"
    if len(others) <= _LISTED:
        held += f" ({', '.join(f'{inputs.names[p]}: {_typical(problem, p)}' for p in others)})"
    return (
        f"The risks use all {inputs.width:,} inputs. In the slice, {held}. So the prediction for "
        "an example can differ from the one that is drawn at its place."
    )


def _typical(problem: Problem, place: int) -> str:
    column = problem.inputs.column(place)
    value = column.places[column.typical(problem.parts[0])]
    if np.isnan(value):
        return "blank"
    if column.levels or column.origin is not None:
        return str(column.cells(np.array([value]))[0]).removesuffix(" 00:00:00")[:40]
    return marks.number(value, 4)
