"""Choosing the data set, and the variables to take from it."""

from collections.abc import Callable
from typing import Literal

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.data.distributions import Mixture
from learnlab.core.drawing import Drawing
from learnlab.core.errors import InputError
from learnlab.ui.settings import Settings
from learnlab.ui.settings.link import OF_THE_DATA, Changes, key
from learnlab.ui.work import drawings, tables
from learnlab.ui.work.drawings import DRAWN
from learnlab.ui.work.tables import UPLOAD

DATA, SIZE, NOISE = (key(name, follows=True) for name in ("data", "size", "noise"))
X, Y, TARGET, INPUT, SECOND_INPUT, *_TABLE = (
    key(name, follows=True, reset_by=OF_THE_DATA)
    for name in ("x", "y", "target", "input", "input2", *tables.LINK_KEYS)
)
_X_VALUE = key("xvalue", reset_by=(*OF_THE_DATA, X, INPUT))
_Y_VALUE = key("yvalue", reset_by=(*OF_THE_DATA, Y))
# A page that the visitor comes to finds their latest drawing for itself.
POINTS = key("points", remembered=False, reset_by=OF_THE_DATA)

OF_COURSE = "course-"  # in `data`, before the name of a table in the teacher's folder

Task = Literal["classification", "regression", "either"]
SIZES = (20, 50, 100, 200, 400, 600, 1000, 2000, 5000, 10_000)
_NEEDS_CLASSES = {"classification": True, "regression": False, "either": None}


def dataset(
    ask: Settings,
    task: Task,
    default: str = "wine",
    own: tuple[str, Callable[[], Dataset]] | None = None,
    drawable: bool = False,
) -> Dataset:
    """A built-in set, one of the visitor's tables or their drawing. `own` is the title and maker of
    a default set that only this page has. A page that is `drawable` can start from no points."""
    name, table_settings = _menu(ask, task, default, {default: own[0]} if own else {})
    data = (
        own[1]() if own and name == default else _named(ask, name, table_settings, task, drawable)
    )
    ask.datasets.append(data)
    return data


def _named(
    ask: Settings, name: str, table_settings: dict[str, str], task: Task, drawable: bool
) -> Dataset:
    ask.uses_own_data = name in (UPLOAD, DRAWN)
    if name.startswith(UPLOAD):
        opened = tables.linked(ask.store, table_settings)
        ask.notes += opened.notes
        return opened.data
    if name in ask.course_tables:
        return ask.course_tables[name]
    if name == DRAWN:
        return _drawing(ask, _NEEDS_CLASSES[task], drawable).dataset()
    if name in catalogue.REAL:
        return catalogue.load(name)
    with ask.group("Size and noise"):
        examples, amount = size(ask), noise(ask)
    return catalogue.generate(name, examples, amount, ask.current_seed)


def _menu(
    ask: Settings, task: Task, default: str, own: dict[str, str]
) -> tuple[str, dict[str, str]]:
    """The chosen option and, if it is a table, the settings that name it."""
    wanted, known = ask.values.get(DATA), _built_in("either")
    any_will_do, uploads, linked = task != "classification", {}, None
    if wanted == UPLOAD:
        linked = tables.named_by(ask.store, ask.values)
        known[UPLOAD] = f"{linked.name if linked else ask.values.get('file', 'A file')} (uploaded)"
        if any_will_do or tables.has_classes(ask.store, ask.values):
            uploads[UPLOAD] = known[UPLOAD]
    other_tables: dict[str, dict[str, str]] = {}
    for table in tables.kept(ask.store).values():
        if table.reading and table != linked and (any_will_do or table.has_classes):
            option = f"{UPLOAD}-{table.digest}"
            uploads[option], other_tables[option] = f"{table.name} (uploaded)", table.settings
    known |= {name: data.title for name, data in ask.course_tables.items()}
    of_course = {
        name: data.title for name, data in ask.course_tables.items() if any_will_do or data.classes
    }
    titles = uploads | own | of_course | _built_in(task) | {DRAWN: "Your drawing"}
    implies: dict[str, Changes] = {**other_tables, DRAWN: {POINTS: ask.values.get(POINTS)}}
    name = ask.choice(DATA, "Data set", titles, default, implies=implies)
    if wanted not in titles and wanted in known:
        ask.notes.append(f"{known[wanted]} is not for {task}, so this is {titles[name]}.")
    elif wanted and wanted not in titles and wanted.startswith(OF_COURSE):
        missing = wanted.removeprefix(OF_COURSE)
        ask.notes.append(f"This course has no table “{missing}”, so this is {titles[name]}.")
    return name, other_tables.get(name, ask.values)


def _built_in(task: Task) -> dict[str, str]:
    real = {
        name: entry["title"]
        for name, entry in catalogue.REAL.items()
        if task != "classification" or "label" in entry
    }
    made = {
        name: f"{generator.title} (synthetic)"
        for name, generator in catalogue.GENERATORS.items()
        if task == "either" or generator.has_classes == (task == "classification")
    }
    return real | made


def _drawing(ask: Settings, with_classes: bool | None, drawable: bool) -> Drawing:
    """The link's drawing or else the visitor's own, which the link then holds."""
    try:
        drawing = drawings.linked(ask.store, ask.values.get(POINTS), with_classes)
    except InputError as error:
        if not drawable:
            raise
        if ask.store.is_complete() or drawings.fits_in_link(ask.values[POINTS]):
            ask.notes.append(str(error))
        return Drawing.blank(with_classes is not False)
    if drawing.points:
        ask.values[POINTS] = drawings.show(ask.store, drawing, ask.values.get(POINTS, ""))
    elif not drawable:
        raise InputError("Your drawing has no points yet. Draw some in one of the labs.")
    return drawing


def generator(ask: Settings, default: str, with_classes: bool) -> str:
    """For lessons that need the true distribution, which only synthetic data has."""
    titles = {
        name: each.title
        for name, each in catalogue.GENERATORS.items()
        if each.has_classes == with_classes
    }
    name = ask.choice(DATA, "Distribution", titles, default)
    if ask.values.get(DATA, name) != name:
        kind = "classes" if with_classes else "a numeric target"
        ask.notes.append(
            f"This view needs a known distribution with {kind}, so it uses {titles[name]}."
        )
    return name


def mixture(ask: Settings, default: str) -> Mixture:
    return catalogue.mixture(generator(ask, default, with_classes=True), noise(ask))


def size(ask: Settings) -> int:
    return ask.stops(SIZE, "Examples", SIZES, 200)


def noise(ask: Settings) -> float:
    return ask.slider(NOISE, "Noise", 0.2, 2.0, 1.0, 0.1, format="×%.1f")


def pair(ask: Settings, data: Dataset) -> tuple[str, str]:
    """Two different variables for a map."""
    if len(data.columns) < 2:
        raise InputError(f"A map needs two variables, and {data.title} has only one.")
    first, second = data.pair or data.columns[:2]
    x = ask.choice(X, "Across", data.columns, first)
    others = [name for name in data.columns if name != x]
    return x, ask.choice(Y, "Up", others, first if x == second else second)


def target_and_input(ask: Settings, data: Dataset) -> tuple[str, str]:
    if len(data.columns) < 2 or not data.numeric:
        raise InputError(
            f"Regression needs a column of numbers and an input, which {data.title} does not have."
        )
    target = ask.choice(TARGET, "Target", data.numeric, data.target)
    others = [name for name in data.columns if name != target]
    return target, ask.choice(INPUT, "Input", others, data.input)


def two_valued(ask: Settings, data: Dataset, *variables: str) -> Dataset:
    """For lessons that learn on the axes themselves, such as a line. The values of a text variable
    have no order, so the user picks one of them to set against the rest."""
    for setting, axis, name in zip((_X_VALUE, _Y_VALUE), ("across", "up"), variables, strict=False):
        if len(levels := data.levels.get(name, ())) > 2:
            level = ask.choice(setting, f"Value to set against the rest ({axis})", levels)
            data = data.one_against_the_rest(name, level)
    return data
