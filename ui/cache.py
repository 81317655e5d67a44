"""One bounded cache of results for all visitors. Each result is computed once, however many ask."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import partial
from hashlib import blake2b
from inspect import isfunction
from typing import Any, TypeVar, TypeVarTuple
from uuid import UUID, uuid4
from weakref import WeakKeyDictionary

import numpy as np

from learnlab.core.loops import report

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

MAX_BYTES = 96 * 2**20

# Each result with its size and the time of its last use, the longest unused first. For a result that
# is kept, that time is infinite.
_results: OrderedDict[bytes, tuple[Any, int, float]] = OrderedDict()
_underway: dict[bytes, threading.Event] = {}
_tokens: WeakKeyDictionary[object, UUID] = WeakKeyDictionary()
_lock = threading.Lock()


def cached(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """`function(*arguments)`. The function may depend on nothing else, and nobody may change
    its result. Arguments are told apart by `repr`, so no data set is kept alive by a key."""
    key = _key(function, *arguments)
    while True:
        with _lock:
            if key in _results:
                found: Result
                found, size, used = _results.pop(key)
                _results[key] = found, size, max(used, time.monotonic())
                return found
            finished = _underway.get(key)
            if finished is None:
                finished = _underway[key] = threading.Event()
                break
        while not finished.wait(0.2):
            report(0)  # lets a waiting visitor see that work is going on, or leave
    try:
        result = function(*arguments)
        _store(key, result)
        return result
    finally:
        with _lock:
            del _underway[key]
        finished.set()


def holds(function: Callable[[*Arguments], object], *arguments: *Arguments) -> bool:
    return _key(function, *arguments) in _results


def keep(function: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
    """That result no longer expires, and is the last to make room for others."""
    key = _key(function, *arguments)
    with _lock:
        if key in _results:
            _results[key] = *_results[key][:2], math.inf


def _key(*parts: Any) -> bytes:
    return blake2b(repr(_described(parts)).encode(), digest_size=16).digest()


def _described(part: Any) -> Any:
    """`part`, with each function in it replaced by something whose repr no other function has."""
    if isinstance(part, tuple):
        return [type(part), *map(_described, part)]
    if isinstance(part, partial):
        return _described((part.func, part.args, tuple(part.keywords.items())))
    hash(part)  # refuses arrays, whose repr leaves values out
    # A function's repr holds its address, which a later function may be given.
    return _tokens.setdefault(part, uuid4()) if isfunction(part) else part


def _store(key: bytes, result: Any) -> None:
    size = _size(result)
    with _lock:
        _results[key] = result, size, time.monotonic()
        total = sum(size for _, size, _ in _results.values())
        others = sorted(list(_results)[:-1], key=lambda other: _results[other][2] == math.inf)
        for other in others:
            if total <= MAX_BYTES:
                break
            total -= _results.pop(other)[1]


def _size(value: Any) -> int:
    """Roughly the bytes that a result holds."""
    if isinstance(value, np.ndarray):
        return 128 + (value.base if isinstance(value.base, np.ndarray) else value).nbytes
    if isinstance(value, bytes | str):
        return 64 + len(value)
    if is_dataclass(value):
        value = vars(value)
    if isinstance(value, Mapping):
        value = list(value.values())
    return 64 + (sum(map(_size, value)) if isinstance(value, list | tuple) else 0)


def clear(unused_for: float | None = None) -> None:
    """Forget the results that nobody has asked for in that many seconds, or else all."""
    with _lock:
        since = math.inf if unused_for is None else time.monotonic() - unused_for
        for key in [key for key, (*_, used) in _results.items() if used <= since]:
            del _results[key]
