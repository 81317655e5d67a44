"""Sharing slow work with other processes. Threads stand in for them, except in the last test."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sklearn.datasets import make_moons
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC

from learnlab import explore
from learnlab.core.exploring import estimators, processes


@pytest.fixture(autouse=True)
def always_shared(monkeypatch):
    monkeypatch.setattr(processes, "WORTH_SHARING", 0)
    monkeypatch.setattr(processes, "THREADS", 2)
    monkeypatch.setattr(processes, "cpu_count", lambda: 2)


@pytest.mark.parametrize("fails_there", [False, True])
def test_results_keep_their_order_and_a_failure_elsewhere_is_made_good(monkeypatch, fails_there):
    helped, here = threading.Event(), threading.current_thread()

    def work(item):
        if threading.current_thread() is not here:
            helped.set()
            assert not fails_there
        assert item == 0 or helped.wait(60)
        return -item

    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(processes, "_pool", lambda _: pool)
        assert processes.each_in_processes(work, range(6)) == [0, -1, -2, -3, -4, -5]


def test_the_users_own_code_stays_in_this_process(monkeypatch):
    monkeypatch.setattr(estimators, "each_in_processes", None)
    own = make_pipeline(FunctionTransformer(lambda X: X), SVC())
    explore(own, *make_moons(20), "svc__C", [1, 2, 3])
    with pytest.raises(TypeError):
        explore(own[1:], *make_moons(20), "svc__C", [1, 2, 3])


def test_another_process_gives_the_same_answers(monkeypatch):
    def elsewhere(work, items):
        assert pool.submit(os.getpid).result() != os.getpid()
        return [pool.submit(processes._limited, 1, work, item).result() for item in items]

    call = SVC(), *make_moons(60, noise=0.3, random_state=0), "gamma", [1, 30]
    here = explore(*call)
    with processes._pool.__wrapped__(1) as pool:
        monkeypatch.setattr(estimators, "each_in_processes", elsewhere)
        there = explore(*call)
    assert (here.validation == there.validation).all() and (here.maps == there.maps).all()
