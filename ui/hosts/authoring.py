"""The `learnlab course` commands, for a teacher who writes a folder."""

import shutil
import sys
from pathlib import Path

import numpy as np
from tqdm import tqdm

from learnlab import ROOT
from learnlab.core.errors import InputError
from learnlab.core.wording import number
from learnlab.ui import course
from learnlab.ui.course import checking, claims
from learnlab.ui.settings.controls import Field
from learnlab.ui.sheet.marks import count

EXAMPLE = ROOT / "pages" / "example_course"


def new(path: Path) -> None:
    files = [file.relative_to(EXAMPLE) for file in sorted(EXAMPLE.rglob("*")) if file.is_file()]
    if taken := [file for file in files if (path / file).exists() or (path / file).is_symlink()]:
        raise InputError(f"{path / taken[0]} exists already, so nothing was written.")
    for file in files:
        (path / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(EXAMPLE / file, path / file)
    print(*(f"Wrote {path / file}" for file in files), sep="\n")
    print(f'To see it, run: learnlab --course "{path}"')


def warn_of_slips() -> None:
    for slip in course.current().slips:
        print(f"Left out: {slip}", file=sys.stderr)


def check() -> None:
    found = course.current()
    for name, data in found.pages[course.HOME].tables.items():
        task = f"the class “{data.label}”" if data.classes else f"the number “{data.target}”"
        print(f"data={name}: {count(len(data), 'row')}, to predict {task}. {data.story}".strip())
    slips, checks = list(found.slips), checking.checks(found)
    for place, each in tqdm(checks, "Checking", unit="part", leave=False, disable=None):
        slips += checking.slips(place, each)
    print(*slips, sep="\n", end="\n" * bool(slips))
    checked = f"Checked {count(len(checks), 'part')}"
    if slips:
        sys.exit(f"{checked}, and found {count(len(slips), 'mistake')}.")
    print(f"{checked}, and found no mistakes.")


def facts(address: str) -> None:
    page, values = course.locate(address)
    shown = claims.shown_at(page, values)
    print(*shown.notes, "Facts, for claims and for [[name]] in text:", sep="\n")
    for name, fact in shown.facts.items():
        written = number(fact) if isinstance(fact, float) else repr(np.asarray(fact).tolist())
        print(f"  {name} = {written if len(written) <= 70 else written[:70] + '…'}")
    print("Panels, each with its marks:")
    for name, panel in shown.sheet.panels.items():
        print(f"  {name} ({panel.title}): {', '.join(sorted(checking.marks_in(shown, [name])))}")
    print("Sliders, for move:", ", ".join(slider.key for slider in shown.sheet.every_slider))
    labels = {each.key: each.label for each in shown.settings.controls if isinstance(each, Field)}
    print("Settings, for links and controls:")
    for key in sorted(checking.settings_read(page, shown)):
        print(f"  {key} ({labels[key]})" if key in labels else f"  {key}")
