"""Pin what the course's links show: `python -m tests.record`.

People save links, and a link leaves out its defaults, so neither a default nor a number may change.
This adds what is new to `saved_links.json`, and never overwrites an entry. To change one on purpose,
delete it there, run this again, and say so in the changelog.
"""

import json
from pathlib import Path

import numpy as np

from learnlab.ui import course
from learnlab.ui.settings.controls import CostGrid
from tests.views import VIEWS, visit

FILE = Path(__file__).parent / "pages" / "saved_links.json"
_MOST_NUMBERS = 16  # in one fact: a confusion matrix is pinned, and a list of points is not


def addresses():
    """Of every view, scene and question."""
    found = list(VIEWS)
    for page in course.lessons():
        found += [page.address({"scene": scene.id}) for scene in page.scenes]
        found += [page.address(question.settings) for question in page.questions]
    return list(dict.fromkeys(found))


def numbers(facts):
    """The numeric facts, to six digits."""
    arrays = {name: np.ravel(fact) for name, fact in facts.items()}
    found = {
        name: [int(x) if float(x).is_integer() else float(f"{x:.6g}") for x in array.tolist()]
        for name, array in arrays.items()
        if array.dtype.kind in "biuf" and 0 < array.size <= _MOST_NUMBERS
    }
    return {name: each[0] if len(each) == 1 else each for name, each in found.items()}


def settings(here):
    """The value of every control, and of the slider."""
    found = {
        key: control.costs.ravel().tolist() if isinstance(control, CostGrid) else control.value
        for key, control in here.inputs.items()
    }
    for slider in here.sheet.every_slider:
        found[slider.key] = float(slider.values[here.shown.steps[slider.key]])
    return found


def observed(address):
    here = visit(address)
    return {"settings": settings(here) if address in VIEWS else {}, "facts": numbers(here.facts)}


def merged(pinned, new):
    """`pinned`, with whatever only `new` has."""
    if not (isinstance(pinned, dict) and isinstance(new, dict)):
        return pinned
    kept = {key: merged(value, new.get(key)) for key, value in pinned.items()}
    return kept | {key: value for key, value in new.items() if key not in pinned and value != {}}


def read():
    return json.loads(FILE.read_text(encoding="utf-8"))


def write(record):
    """One line for each link."""
    lines = (json.dumps({address: entry})[1:-1] for address, entry in record.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main():
    before = read()
    after = merged(before, {address: merged({}, observed(address)) for address in addresses()})
    write(after)
    print("Added to:", ", ".join(a for a in after if after[a] != before.get(a)) or "nothing")


if __name__ == "__main__":
    main()
