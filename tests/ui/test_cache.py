import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from learnlab.ui import cache


def test_a_result_is_computed_once_however_many_ask():
    calls, together = [], threading.Barrier(8)

    def slow(x):
        calls.append(x)
        time.sleep(0.05)
        return x + 1

    def ask(_):
        together.wait()
        return cache.cached(slow, 1)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(8))) == [2] * 8
    assert calls == [1]


def test_functions_of_one_name_do_not_share_a_result():
    def closure(n):
        def add(x):
            return x + n

        return add

    def with_default(n):
        def add(x, n=n):
            return x + n

        return add

    def apply(function, x):
        return function(x)

    for make in (closure, with_default, lambda n: partial(closure(n))):
        assert [cache.cached(make(n), 1) for n in range(20)] == list(range(1, 21))
        assert [cache.cached(apply, make(n), 1) for n in range(20)] == list(range(1, 21))
    assert [cache.cached(each, 3) for each in (lambda x: x + 1, lambda x: x * 2)] == [4, 6]
    cache.cached(apply, partial(max, 2), 1)
    assert cache.holds(apply, partial(max, 2), 1)  # as when a view makes its `compute` anew


def test_the_cache_forgets_its_oldest_results(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 250_000)
    cache.clear()
    calls = []

    def large(x):
        calls.append(x)
        return np.zeros(100_000, dtype=np.uint8)

    for x in (1, 2, 1, 3, 1, 2):
        cache.cached(large, x)
    assert calls == [1, 2, 3, 2]


def test_a_kept_result_outlasts_the_others_but_not_the_limit(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 250_000)
    cache.clear()

    def large(_, size=100_000):
        return np.zeros(size, dtype=np.uint8)

    cache.cached(large, "scene")
    cache.keep(large, "scene")
    for name in ("scene", 1, 2, 3):
        cache.cached(large, name)
    assert [cache.holds(large, name) for name in ("scene", 1, 2, 3)] == [True, False, False, True]
    cache.clear(unused_for=0)
    assert [cache.holds(large, name) for name in ("scene", 3)] == [True, False]
    cache.cached(large, 4, 200_000)
    assert not cache.holds(large, "scene")
