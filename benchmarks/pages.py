"""Each page's first load and main actions in Chromium, until the page has finished running."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from benchmarks import setup
from benchmarks.report import Row

Action = Callable[[], object]

# Notes the time at which the page last stopped running, and waits until it has stayed stopped.
_WATCH = """() => {
  const app = document.querySelector("[data-test-script-state]");
  window.settled = new Promise((done) => {
    let timer;
    new MutationObserver(() => {
      clearTimeout(timer);
      const at = Date.now();
      if (app.dataset.testScriptState === "notRunning") timer = setTimeout(() => done(at), 300);
    }).observe(app, { attributeFilter: ["data-test-script-state"] });
  });
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (window.pressed = Date.now()), true);
}"""


def timed(page: Page, action: Action) -> float:
    page.evaluate(_WATCH)
    action()
    settled = "Promise.race([settled, new Promise((_, fail) => setTimeout(fail, 60000))])"
    seconds = page.evaluate(f"async () => (await {settled}) - window.pressed") / 1000
    assert not page.get_by_test_id("stException").count(), page.inner_text("body")
    return seconds


def actions(page: Page, data: Path, students: int) -> Iterator[tuple[str, Action]]:
    """Each is timed. What is done between them is not."""

    def opening(title: str) -> tuple[str, Action]:
        return f"{title}: first load", partial(setup.open_page, page, title)

    def clicking(title: str, role: Any, name: str) -> tuple[str, Action]:
        return f"{title}: {name}", page.get_by_role(role, name=name, exact=True).first.click

    def choosing_rules(name: str) -> tuple[str, Action]:
        page.locator("[class*=st-key-setting-rules]").get_by_role("combobox").click()
        return f"Step: the {name} rules", page.get_by_role("option", name=name).first.click

    yield opening("Step")
    for name in ("J48", "Breiman", "Mitchell"):
        yield choosing_rules(name)
    yield opening("Tree")
    yield opening("Evaluate")
    for name in ("Mistakes", "Overfitting", "Learning curve"):
        yield clicking("Evaluate", "tab", name)
    yield opening("Practice")
    for box, name in enumerate(("entropy", "gain")):
        page.locator(".practice input").nth(box).fill("0.123")
        page.wait_for_timeout(300)
        yield f"Practice: a wrong {name}", partial(page.keyboard.press, "Enter")
    yield opening("Compare")
    page.get_by_role("textbox", name="Your tree").fill(setup.printed_tree(data).read_text("utf-8"))
    yield clicking("Compare", "button", "Compare")
    for name in ("Score", "Other rules or splits"):
        yield clicking("Compare", "radio", name)
    yield opening("Calculator")
    counts = page.locator(".calculator input[inputmode]")
    for at in range(2 + students // 20):
        counts.nth(3 * at).fill(str(at + 1))
        counts.nth(3 * at + 1).fill(str(at % 4))
    page.wait_for_selector('.calculator[aria-busy="false"]')
    yield clicking("Calculator", "button", "Remove branch 1")
    yield opening("Lessons")
    yield opening("Teach")
    yield clicking("Teach", "button", "Make the solution")
    yield clicking("Teach", "tab", "Homework")
    if (box := page.get_by_role("spinbutton", name="Students")).input_value() != str(students):
        box.fill(str(students))
        timed(page, partial(page.keyboard.press, "Enter"))
    yield clicking("Teach", "button", "Make the homework")
    yield clicking("Teach", "tab", "Marking")
    for file in setup.homework(students):
        timed(page, partial(page.locator("input[type=file]").first.set_input_files, file))
    yield clicking("Teach", "button", "Mark the class")
    yield opening("Data")
    yield clicking("Data", "button", "Edit")


def walkthrough_time(page: Page) -> float:
    """Of the top three levels, since a walkthrough holds only so many steps."""
    page.goto(page.url.replace("/data?", "/step?"))
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("spinbutton", name="Maximum depth").fill("3")
    timed(page, partial(page.keyboard.press, "Enter"))
    page.keyboard.press("Escape")
    timed(page, page.get_by_role("button", name="Save or share").click)
    start = time.monotonic()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save these steps").click()
    download.value.path()
    return time.monotonic() - start


def visit(scale: int) -> dict[str, float]:
    data = setup.table(500 * scale, 8)
    with setup.app() as (address, _), setup.browser_page() as page:
        setup.upload(page, address, data)
        page.wait_for_timeout(1_000)
        times = {work: timed(page, action) for work, action in actions(page, data, 20 * scale)}
        return times | {"Step: save a walkthrough": walkthrough_time(page)}


def rows() -> Iterator[Row]:
    """The larger visit has 5,000 rows, 200 students and 12 branches in the Calculator."""
    small, large = visit(1), visit(10)
    for work, seconds in large.items():
        yield Row(work, seconds, "a tenth of the size", small[work], "in proportion")
