"""How a timing is taken and printed."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: float  # seconds
    beside: str = ""
    theirs: float = 0.0
    goal: str = ""

    def __str__(self) -> str:
        peer = f"{self.beside}, {duration(self.theirs)}" if self.beside else ""
        ratio = ""
        if self.theirs:
            faster = self.ours < self.theirs
            times = self.theirs / self.ours if faster else self.ours / self.theirs
            ratio = f"{times:.1f}x {'faster' if faster else 'the time'}"
        return f"| {self.work} | {duration(self.ours)} | {peer} | {ratio} | {self.goal} |"


HEADER = "| work | ID3 Lab | beside | ratio | goal |\n|---|---|---|---|---|"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def best_of(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of several runs, which is the one that other programs disturbed least."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def in_turns(
    ours: Callable[[], object], theirs: Callable[[], object], repeats: int
) -> tuple[float, float]:
    """The least processor time of each. They take turns, so that any other load is on both."""

    def timed(work: Callable[[], object]) -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    our_times, their_times = zip(
        *((timed(ours), timed(theirs)) for _ in range(repeats)), strict=True
    )
    return min(our_times), min(their_times)
