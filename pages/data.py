"""A look at any data set. The other two tabs are forms, in `ui/hosts/app/data_page.py`."""

from functools import partial

from learnlab.core.data import Dataset
from learnlab.core.data.describe import explained_share
from learnlab.ui.figures.labs import explore
from learnlab.ui.settings import Settings, choose_data
from learnlab.ui.settings.controls import PageLink
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View


def overview(data: Dataset, x: str, y: str) -> Sheet:
    sample = data.sample([x, y]) if data.classes else data.sample([x], y)
    return explore.overview(
        data, x, y, sample.shuffled(), explained_share(data, None if data.classes else y)
    )


def look(ask: Settings) -> View:
    data = choose_data.dataset(ask, "either")
    if data.classes:
        (x, y), page = choose_data.pair(ask, data), "lab"
    else:
        (y, x), page = choose_data.target_and_input(ask, data), "regression"
    ask.add(PageLink(choose_data.DATA, "Open in the lab", page))
    return View(partial(overview, data, x, y))


VIEWS = {"look": look}
