"""Memory settings for a server that starts a thread for every run, each with large arrays."""

import ctypes
import gc
import mmap
import os
import platform
from pathlib import Path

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
    libc.mallopt(_TRIM_THRESHOLD, 128 * 2**20)
    economise(False)


def economise(wanted: bool) -> None:
    """While this is on, the heap stops growing for arrays. Each gets pages of its own, which go back
    to the system as soon as it is freed. That is slower, but leaves no holes."""
    if _IS_GLIBC:
        ctypes.CDLL(None).mallopt(_MMAP_THRESHOLD, 2**18 if wanted else 2**25)  # the most allowed


def megabytes() -> float:
    """What the process holds now, or 0 where the system does not say."""
    try:
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE / 2**20
    except OSError:
        return 0


def release() -> None:
    gc.collect()  # finished runs leave cycles that hold whole tables
    if _IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)


def collect_less() -> None:
    """Call this once the libraries are imported. They stay for good, so the garbage collector, which
    stops every visitor while it works, need not search them again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
