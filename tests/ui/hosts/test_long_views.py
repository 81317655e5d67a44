import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from learnlab import ROOT
from learnlab.core import loops
from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.hosts.app import long_views
from learnlab.ui.settings import Settings
from tests.views import VIEWS


@pytest.fixture(scope="module", autouse=True)
def no_process_is_left():
    yield
    long_views.stop()


@pytest.fixture
def visitors(monkeypatch):
    monkeypatch.setattr(loops, "THREADS", 2)
    monkeypatch.setattr(long_views, "_last_seen", {})
    return lambda count: [long_views.note_visitor(each) for each in range(count)]


def test_only_a_class_gets_a_second_process(visitors, monkeypatch):
    for _ in range(10):
        visitors(4)
    assert long_views.compute(os.getpid) == os.getpid()
    visitors(5)
    assert long_views.compute(os.getpid) != os.getpid()
    monkeypatch.setattr(long_views, "_LATELY", 0)  # the others have left
    visitors(1)
    assert long_views.compute(os.getpid) == os.getpid()


def test_a_draft_of_every_long_view_is_the_same_from_either_process(visitors):
    visitors(5)
    views = [page.view(Settings(values)) for page, values in map(course.locate, VIEWS)]
    drafts = [view.draft for view in views if view.is_long]  # as the whole, with fewer runs
    assert drafts
    for draft in drafts:
        assert pack_sheet(long_views.compute(draft)) == pack_sheet(draft())


def test_a_refusal_comes_back_and_an_ended_process_is_replaced(visitors):
    visitors(5)
    with pytest.raises(InputError, match="nowhere"):
        long_views.compute(partial(course.locate, "/nowhere"))
    os.kill(first := long_views.compute(os.getpid), signal.SIGTERM)
    answers = [long_views.compute(os.getpid) for _ in range(3)]
    assert answers[-1] not in (first, os.getpid())


KILLED_SERVER = """
import os
from learnlab.ui.hosts.app import long_views

print(long_views._pool().submit(str, "started").result(), flush=True)
os._exit(0)
"""


@pytest.mark.skipif(os.name != "posix", reason="It ends once it is idle.")
def test_the_second_process_ends_with_a_killed_server():
    # The output ends only when every process that shares it has ended.
    command = [sys.executable, "-c", KILLED_SERVER]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=60, check=True)
    assert done.stdout.split() == [b"started"]
