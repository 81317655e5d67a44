"""A copied link shows its receiver what its sender saw."""

import numpy as np
import pytest

from learnlab.core.drawing import Drawing
from learnlab.ui.settings import sharing, sketching
from tests.sample_tables import apples, as_csv
from tests.stores import browser_store, keep_file
from tests.views import Visit, visit


def share(here):
    return sharing.of(here.page, here.ask)


def drawn(n):
    xy = np.random.default_rng(0).uniform(0, 10, (n, 2))
    here = visit("/?k=3")
    return here.change(
        sketching.start(here.store, Drawing.blank(True).added(xy[::2], 0).added(xy[1::2], 1))
    )


@pytest.mark.parametrize(
    ("address", "query"),
    [
        ("/?k=9&present=1", "k=9"),
        ("/?scene=everyone&present=1", "scene=everyone"),
        ("/?scene=everyone&k=3", "x=alcohol&y=proanthocyanins&k=3&from=everyone"),
        ("/erm?data=upload&file=private.csv&check=1234&table=ab&n=50", "n=50"),
        ("/?data=iris&points=1.abc", "data=iris"),
    ],
)
def test_a_link_leaves_out_presenting_and_data_that_is_not_on_show(address, query):
    assert share(visit(address)) == sharing.Share(query)


def test_a_small_drawing_travels_in_the_link():
    sent = share(sender := drawn(20))
    assert not (sent.file or sent.warning)
    assert visit(f"/?{sent.query}").picture == sender.picture


def test_a_table_is_named_and_must_be_sent():
    store, content = browser_store(), as_csv(apples())
    table = keep_file(store, "apples.csv", content)
    sent = share(sender := visit("/?data=upload&k=3", store))
    assert (sent.name, sent.file) == ("apples.csv", table.digest)
    assert "Send the file apples.csv" in sent.warning
    assert "apples.csv" in Visit(f"/?{sent.query}").refusal
    keep_file(theirs := browser_store(), "apples.csv", content)
    assert visit(f"/?{sent.query}", theirs).picture == sender.picture


def test_a_large_drawing_travels_as_a_file():
    sent = share(sender := drawn(1000))
    assert "points" not in sent.query
    keep_file(theirs := browser_store(), sent.name, sender.store.file(sent.file))
    received = visit(f"/?{sent.query}", theirs)
    assert (received.facts["confusion"] == sender.facts["confusion"]).all()
