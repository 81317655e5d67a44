"""One bounded cache of results for all visitors. Each result is computed once, however many ask."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from hashlib import blake2b
from inspect import isfunction
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

from core.progress import report

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

MAX_BYTES = 96 * 2**20

_results: OrderedDict[bytes, tuple[Any, int]] = OrderedDict()
_underway: dict[bytes, threading.Event] = {}
_lock = threading.Lock()


def cached(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """`function(*arguments)`. The function may depend on nothing else, and nobody may change
    its result. Arguments are told apart by `repr`, so no data set is kept alive by a key."""
    key = _key(function, *arguments)
    while True:
        with _lock:
            if key in _results:
                _results.move_to_end(key)
                found: Result = _results[key][0]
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


def _key(*parts: Any) -> bytes:
    hash(parts)  # refuses arrays, whose repr leaves values out
    # A page defines its functions anew on each run, so they go by name.
    named = [
        (part.__code__.co_filename, part.__qualname__) if isfunction(part) else part
        for part in parts
    ]
    return blake2b(repr(named).encode(), digest_size=16).digest()


def _store(key: bytes, result: Any) -> None:
    size = _size(result)
    with _lock:
        _results[key] = result, size
        total = sum(size for _, size in _results.values())
        while total > MAX_BYTES and len(_results) > 1:
            total -= _results.popitem(last=False)[1][1]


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


def clear() -> None:
    with _lock:
        _results.clear()
