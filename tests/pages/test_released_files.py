"""Files that version 0.1.0 wrote, with the links that it made on them and the risks that it showed."""

import json

import pytest

from learnlab.ui import course
from learnlab.ui.work.record import Record
from tests.stores import browser_store, keep_file
from tests.views import visit

TWO_OF_SIX_CLASSES = (
    "point id,x1,x2,class|0,8.05,8.08,A|1,5.15,2.86,A|2,0.54,3.83,A|3,4.08,0.45,A|4,0.49,9.99,A|"
    "5,6.52,2.35,A|6,4.35,9.74,C|7,8.98,8.44,C|8,3.92,4.93,C|9,6.77,0.61,C|10,5.56,2.71,C|"
    "11,8.8,0.64,C|"
)
ESCAPED_NAMES = (
    "point id,'=1+1,\"é, x\",class|0,8.0,5.07,'+b|1,5.06,2.36,'+b|2,0.15,9.33,'+b|3,0.86,8.45,'+b|"
    "4,3.68,9.51,-1|5,3.99,9.36,-1|6,5.56,2.4,-1|7,7.41,6.74,-1|8,6.84,4.64,'@a|9,2.22,6.41,'@a|"
    "10,1.07,6.92,'@a|11,6.35,3.77,'@a|"
)
CURVE = (
    "point id,x,y|0,6.79,8.7|1,2.27,8.95|2,8.72,0.19|3,7.07,0.01|4,5.03,4.37|5,2.03,3.25|"
    "6,8.06,3.16|7,1.49,6.99|8,4.49,7.99|9,2.36,3.2|"
)
QUESTIONS = {
    "beyond": "classes told useless",
    "erm": "contains data training",
    "lab": "all units zero",
    "losses": "best fewest outlier",
    "pac": "clever needed size",
    "perceptron": "monotone rate waiting",
    "regression": "flat loss sign",
    "risk": "below endless more",
    "selection": "again coins report",
    "vc": "chance every one",
}


@pytest.mark.parametrize(
    ("lines", "address", "risks"),
    [
        (TWO_OF_SIX_CLASSES, "/?label=class&check=318ff01e", (1 / 6, 4 / 6)),
        (ESCAPED_NAMES, "/?label=class&check=05b2db35", (1 / 6, 5 / 6)),
        (CURVE, "/regression?predicts=y&check=461af495", (7.51925111, 9.50538444)),
    ],
    ids=["classes", "escaped names", "curve"],
)
def test_a_downloaded_drawing_gives_the_risks_it_gave(lines, address, risks):
    content = lines.replace("|", "\r\n").encode("utf-8-sig")
    keep_file(store := browser_store(), "drawing.csv", content)
    here = visit(f"{address}&k=3&data=upload&file=drawing.csv", store)
    assert (here.facts["training_risk"], here.facts["validation_risk"]) == pytest.approx(risks)
    assert "differs" not in here.notes


def test_everything_in_a_full_progress_file_still_counts():
    done = [f"{page}/{id_}" for page, ids in QUESTIONS.items() for id_ in (*ids.split(), "task")]
    record = Record(browser_store())
    record.load(json.dumps({"learnlab_progress": 1, "seed": 4242, "done": done}, indent=1).encode())
    lessons = course.lessons()
    asked = {f"{page.name}/{question.id}" for page in lessons for question in page.questions}
    asked |= {f"{page.name}/task" for page in lessons if page.task}
    assert (record.seed, record.done & asked) == (4242, set(done))
