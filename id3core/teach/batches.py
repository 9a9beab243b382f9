"""Long jobs say what to do with a batch of items, and the caller says where it runs.

The command line runs them in turn. A page sends each batch to another process and shows progress.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
Job = Callable[[Sequence[Any]], list[Any]]
Runner = Callable[[Job, Sequence[Any]], list[Any]]  # gives all the results, in order


def in_turn(job: Job, items: Sequence[Any]) -> list[Any]:
    return job(items)


def once(run: Runner, task: Callable[[], T]) -> T:
    """A job that does not come in pieces."""
    return run(_call_each, [task])[0]


def _call_each(tasks: Sequence[Callable[[], Any]]) -> list[Any]:
    return [task() for task in tasks]
