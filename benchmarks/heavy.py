"""The lecture hall again, while one student works on huge tables in a real browser."""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import Page

from benchmarks import setup, students
from benchmarks.hall import JOINING, SESSIONS, TIMED, hall, p95
from benchmarks.report import Row


def heavy_student(address: str, big: str, deep: str) -> None:
    """Step through, practise on and export a million rows; then the same with a very deep tree."""
    start = time.monotonic()
    if sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    with setup.chromium() as browser:
        give_way()
        time.sleep(max(0, start + JOINING - time.monotonic()))
        while time.monotonic() < start + JOINING + TIMED - 5:
            with browser.new_context() as context:  # a new session, with nothing cached
                page = context.new_page()
                page.set_default_timeout(120_000)
                work_on(page, address, Path(big), "JSON")
                work_on(page, address, Path(deep), "PDF")


def give_way() -> None:
    """A real student's browser would not be on the server's cores.

    `nice` would not do: Chromium sets its own, and Linux weighs it as a session apart.
    """
    for process in psutil.Process().children(recursive=True):
        group = Path(f"/proc/{process.pid}/autogroup")
        if group.exists() and os.getsid(process.pid) == process.pid:
            group.write_text("19")


def work_on(page: Page, address: str, file: Path, export: str) -> None:
    setup.upload(page, address, file)
    setup.open_page(page, "Step")
    for _ in students.press(page, 12):
        pass
    setup.open_page(page, "Practice")
    page.wait_for_selector(".practice input")
    setup.open_page(page, "Tree")
    page.get_by_role("button", name="Download").click()
    with page.expect_download():
        page.get_by_role("button", name=export).click()


def rows() -> Iterator[Row]:
    visits = students.twenty_visits()
    files = [str(setup.table(1_000_000)), str(setup.alternating(5_000))]
    with setup.app() as server:
        command = [sys.executable, "-m", "benchmarks.heavy", server[0], *files]
        with subprocess.Popen(command) as heavy:
            result = asyncio.run(hall(server, visits, SESSIONS))
        assert heavy.returncode == 0, "the heavy student did not finish"
    work = f"p95 reply, {SESSIONS:,} sessions beside a heavy user ({result})"
    yield Row(work, p95(result.replies), goal="under 100 ms")


if __name__ == "__main__":
    heavy_student(*sys.argv[1:])
