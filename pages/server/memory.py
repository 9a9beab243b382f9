"""The server's own memory: how full it is, and giving back that of students who have left."""

import ctypes
import gc
import platform
import sys
import threading
import time
from functools import cache

import psutil
import pyarrow

from id3core.data.limits import MEGABYTE
from pages.server import limits, streamlit_internals

COLLECT_EVERY = 15  # seconds
COLLECTING_SHARE = 0.005  # of the time, at most, until memory is full
BUSY_SHARE = 0.2  # of a core, which some hundreds of students use
FULL_SHARE = 0.7  # of the memory limit: past it, the students' tables leave no room for a worker
FULL = "The server's memory is full of open tables. Try again in a minute or two."


def in_use() -> int:
    return psutil.Process().memory_info().rss


def is_full(extra: int = 0, most: limits.Limits | None = None) -> bool:
    return in_use() + extra > FULL_SHARE * (most or limits.of_host()).memory_mb * MEGABYTE


@cache
def start_collecting() -> None:
    # A step needs the interpreter for moments; do not make it wait 5 ms for each of them.
    sys.setswitchinterval(0.001)
    # Python's own full collections come every few seconds in a crowd, and each stops everybody.
    gc.set_threshold(*gc.get_threshold()[:2], 10**9)
    threading.Thread(target=_collect_for_ever, daemon=True).start()


def _collect_for_ever() -> None:
    pause = 0.0
    while True:
        wait = COLLECT_EVERY if is_full() else max(COLLECT_EVERY, pause / COLLECTING_SHARE)
        start = time.process_time()
        time.sleep(wait)
        pause = collect(busy=(time.process_time() - start) / wait) or pause


def may_pause(busy: float, most: limits.Limits | None = None) -> bool:
    """A collection stops everybody, so a crowd is spared it until memory is half full."""
    return busy < BUSY_SHARE or is_full(extra=in_use(), most=most)


def collect(busy: float = 0.0) -> float:
    """Returns the seconds for which it stopped everybody: none, if it was put off."""
    streamlit_internals.drop_expired_sessions()
    if not may_pause(busy):
        return 0.0
    start = time.thread_time()
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":  # which otherwise keeps freed memory for itself
        ctypes.CDLL(None).malloc_trim(0)
    return time.thread_time() - start
