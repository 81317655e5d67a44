"""K-nn's true risk at every K, above the Bayes risk."""

from dataclasses import replace

from learnlab.core.evaluation.experiment import Evaluation, Experiment
from learnlab.core.evaluation.truth import Known
from learnlab.ui.figures.labs.classification import against_bayes
from learnlab.ui.sheet import Chart, Raster, Sheet, marks


def above_bayes(experiment: Experiment, result: Evaluation, regions: Raster, known: Known) -> Sheet:
    """The lab's two charts. The subject here is the true risk, so the training risk and the lab's
    verdict on overfitting are left out."""
    sheet = against_bayes(experiment, result, regions, known)
    chart = sheet.panels["risk"]
    assert isinstance(chart, Chart) and known.risks is not None
    curves = [mark for mark in chart.marks if not {"training", "landmarks"} & set(mark.layers)]

    def text(risk: float) -> str:
        """To the digits that the integration can vouch for."""
        is_share = marks.is_share(experiment.loss)
        return f"{risk:.{known.digits - 2}%}" if is_share else marks.number(risk, 2)

    sentences = [
        (
            f"With K = {k}, the true risk is {text(true)}.",
            f"No model can go below the Bayes risk, {text(known.bayes)}. The validation risk, "
            f"{text(estimate)}, is only an estimate, so it can be lower by luck.",
        )
        for k, true, estimate in zip(
            experiment.values, known.risks, result.validation.risk, strict=True
        )
    ]
    panels = {**sheet.panels, "risk": replace(chart, marks=curves)}
    return replace(sheet, panels=panels, sentences=sentences)
