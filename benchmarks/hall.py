"""A lecture hall: recorded visits, replayed many times over on loopback, with replies checked."""

import asyncio
import gc
import os
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import psutil
import websockets

from benchmarks import setup, students
from benchmarks.recording import PATIENCE, Action, Replay, connect, fetch
from benchmarks.report import Row, duration
from pages.server import limits

SESSIONS, TIMES_STOCK = int(os.environ.get("SESSIONS", "1000")), 30
JOINING, TIMED = 50.0, 40.0  # seconds; together no longer than a recorded visit
SETTLING = 3.0  # the first of the timed seconds, in which the last to come are still loading


@dataclass
class Result:
    arrivals: list[float] = field(default_factory=list)  # until all files and replies have come
    replies: list[float] = field(default_factory=list)  # to messages, once everybody has arrived
    actions: int = 0  # in that time, whether or not they sent a message
    failed: int = 0
    megabytes: int = 0
    busy: float = 0.0  # the share of a core that the server used in that time

    def __str__(self) -> str:
        return (
            f"{len(self.replies):,} messages for {self.actions:,} actions, "
            f"median {duration(np.median(self.replies or [PATIENCE]))}, "
            f"worst {duration(max(self.replies, default=PATIENCE))}, {self.failed} failed, "
            f"{self.busy:.0%} of a core, peak {self.megabytes:,} MB"
        )


def p95(seconds: list[float]) -> float:
    return float(np.percentile(seconds or [PATIENCE], 95))


async def hall(
    server: tuple[str, int],
    visits: list[list[Action]],
    sessions: int,
    joining: float = JOINING,
    timed: float = TIMED,
) -> Result:
    """Students arrive at random, each with an empty cache, and stay until the end."""
    address, pid = server
    result, start = Result(), time.monotonic() + joining
    end = start + timed
    limits.allow_sockets(sessions)

    async def attend(seat: int) -> None:
        rng = random.Random(seat)
        arrival, *actions = visits[seat % len(visits)]
        await asyncio.sleep(rng.uniform(0, joining))
        came = time.monotonic()
        await fetch(address, arrival.files)
        async with connect(address) as socket:
            replay = Replay(socket)
            for message in arrival.messages:
                await replay.send(message)
            result.arrivals.append(time.monotonic() - came)
            due = time.monotonic() + arrival.pause
            for action in actions:
                if due > end:
                    break
                await asyncio.sleep(due - time.monotonic())
                replies = [await replay.send(message) for message in action.messages]
                await fetch(address, action.files)
                if due >= start + SETTLING:
                    result.replies += replies
                    result.actions += 1
                due += action.pause * rng.uniform(0.8, 1.2)
            await asyncio.sleep(end - time.monotonic())

    async def watch() -> None:
        process = psutil.Process(pid)
        await asyncio.sleep(joining)
        process.cpu_percent()
        while time.monotonic() < end - 1:
            megabytes = await asyncio.to_thread(setup.megabytes, pid)
            result.megabytes = max(result.megabytes, megabytes)
            await asyncio.sleep(1)
        result.busy = process.cpu_percent() / 100

    gc.disable()  # a pause of this process would be charged to the server
    outcomes = await asyncio.gather(watch(), *map(attend, range(sessions)), return_exceptions=True)
    gc.enable()
    for error in filter(None, outcomes):
        if not isinstance(error, OSError | EOFError | ValueError | websockets.WebSocketException):
            raise error
        result.failed += 1
        print(f"A session failed: {error!r}"[:300], file=sys.stderr)
    return result


def rows() -> Iterator[Row]:
    few = SESSIONS // TIMES_STOCK
    with setup.peer("stock", collecting=True) as server:
        stock = asyncio.run(hall(server, [students.stock_visit(server[0])], few, 5, 15))
    visits = students.twenty_visits()
    with setup.app() as server:
        full = asyncio.run(hall(server, visits, SESSIONS))
    work, beside = (
        f"p95 reply, {SESSIONS:,} sessions ({full})",
        f"a stock page with {few} ({stock})",
    )
    yield Row(work, p95(full.replies), beside, p95(stock.replies), "under 100 ms")
