"""Each page's first load and main actions in Chromium, until the page has finished running."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Page

from benchmarks import setup
from benchmarks.report import Row

# A page, then the (role, name) of each thing to click there.
ACTIONS: dict[str, list[tuple[str, str]]] = {
    "Step": [("button", "Beat ID3")],
    "Tree": [],
    "Evaluate": [("tab", name) for name in ("Mistakes", "Overfitting", "Learning curve")],
    "Practice": [],
    "Compare": [("radio", "Other rules")],
    "Lessons": [],
    "Teach": [("button", "Make the solution")],
    "Data": [("button", "Edit")],
}
# Notes the time at which the page last stopped running, and waits until it has stayed stopped.
_WATCH = """() => {
  const app = document.querySelector("[data-test-script-state]");
  window.settled = new Promise((done) => {
    let timer;
    new MutationObserver(() => {
      clearTimeout(timer);
      const at = Date.now();
      if (app.dataset.testScriptState === "notRunning") timer = setTimeout(() => done(at), 400);
    }).observe(app, { attributeFilter: ["data-test-script-state"] });
  });
  addEventListener("pointerdown", () => (window.pressed = Date.now()), { capture: true });
}"""


def timed(page: Page, action: Callable[[], None]) -> float:
    page.evaluate(_WATCH)
    action()
    return page.evaluate("async () => (await window.settled) - window.pressed") / 1000


def visit(page: Page, rows: int) -> dict[str, float]:
    times = {}
    with setup.app() as (address, _):
        setup.upload(page, address, setup.table(rows, 8))
        time.sleep(1)
        for title, clicks in ACTIONS.items():
            times[f"{title}: first load"] = timed(page, partial(setup.open_page, page, title))
            for role, name in clicks:
                times[f"{title}: {name}"] = timed(page, page.get_by_role(role, name=name).click)
    return times


def rows() -> Iterator[Row]:
    with setup.browser_page() as page:
        small = visit(page, 1_000)
    with setup.browser_page() as page:
        large = visit(page, 10_000)
    for work, seconds in large.items():
        yield Row(f"{work}, 10,000 rows", seconds, "1,000 rows", small[work], "in proportion")
