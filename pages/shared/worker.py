"""Run long Python or Graphviz work in another process, so that it freezes nobody's steps."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

from loky import get_reusable_executor

T = TypeVar("T")
IDLE_SECONDS = 30  # an idle worker exits, and its memory goes with it


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(10)


def run(function: Callable[..., T], *arguments: Any) -> T:
    """`function(*arguments)`. The first call takes about a second, so small jobs should not."""
    executor = get_reusable_executor(max_workers=2, timeout=IDLE_SECONDS, initializer=_give_way)
    return executor.submit(function, *arguments).result()
