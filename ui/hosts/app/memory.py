"""Memory settings for a server that starts a thread for every run, each with large arrays."""

import ctypes
import gc
import os
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # from glibc's malloc.h
_IS_GLIBC = platform.libc_ver()[0] == "glibc"


def share_one_heap() -> None:
    """Call this before starting threads. By default glibc gives each its own heap, and these grow
    to many times the memory in use. It also maps fresh pages for every large array, which takes a
    tenth of the time of a new split."""
    if not _IS_GLIBC:
        return
    # The allocator that Arrow brings for pandas' text would be one more heap, which we cannot trim.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    libc = ctypes.CDLL(None)
    libc.mallopt(_ARENA_MAX, 1)
    libc.mallopt(_MMAP_THRESHOLD, 32 * 2**20)  # the most that it allows
    libc.mallopt(_TRIM_THRESHOLD, 128 * 2**20)


def return_free_pages() -> None:
    if _IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)


def collect_less() -> None:
    """Call this once the libraries are imported. They stay for good, so the garbage collector, which
    stops every visitor while it works, need not search them again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
