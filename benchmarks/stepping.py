"""From a key press to the painted step, in Chromium."""

import json
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from benchmarks import setup
from benchmarks.report import Row

# Marks the key press, and the frame in which the counter, and so the tables and the tree, change.
_MARKER = """(selector) => {
  const text = () => document.querySelector(selector).textContent, before = text();
  const pressed = (key) => performance.mark("pressed", { startTime: key.timeStamp });
  addEventListener("keydown", pressed, { once: true, capture: true });
  window.changed = new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (text() === before) return;
      watcher.disconnect();
      requestAnimationFrame(() => done(void performance.mark("changed")));
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""
READING, SKIMMING = 1000, 150  # milliseconds between presses. Only a reader is shown animations.


def step_time(
    page: Page, *keys: str, selector: str = ".sentence .spoken", pause: int = READING
) -> float:
    page.wait_for_selector(selector, state="attached")
    page.wait_for_timeout(1_500)
    browser = page.context.browser
    assert browser
    browser.start_tracing(page=page, categories=["devtools.timeline", "blink.user_timing"])
    for press in range(21):
        page.evaluate(_MARKER, selector)
        page.keyboard.press(keys[press % len(keys)])
        page.evaluate("window.changed")
        page.wait_for_timeout(pause + press % 7 * 3)  # out of time with the screen's frames
    return median(until_presented(browser.stop_tracing()))


def until_presented(trace: bytes) -> Iterator[float]:
    """In Chromium's trace, a flow runs from each frame's start to its arrival on the screen."""
    pressed, latest, awaited = 0, None, None
    for event in sorted(json.loads(trace)["traceEvents"], key=lambda event: event["ts"]):
        match event["name"], event["ph"]:
            case "pressed", _:
                pressed = event["ts"]
            case "AnimationFrame", "s":
                latest = event["id"]
            case "changed", _:
                awaited = latest
            case "AnimationFrame", "f" if event["id"] == awaited:
                yield (event["ts"] - pressed) / 1e6


def rows() -> Iterator[Row]:
    with setup.browser_page() as page:
        with setup.peer("near_empty", collecting=False) as (address, _):
            page.goto(address)
            empty = step_time(page, "ArrowRight", selector='[data-testid="stText"]')
        with setup.app() as (address, _):
            times = {}
            for name in ("play_tennis", "penguins", "tic_tac_toe&max_depth=6"):
                page.goto(f"{address}/step?dataset={name}&step=1")
                times[name] = step_time(page, "ArrowRight")
                nodes = page.locator(".node").count()
                work = f"Key to painted step, {name.split('&')[0]}, {nodes} nodes"
                yield Row(work, times[name], "a near-empty page", empty, "as fast")
                back = step_time(page, "ArrowLeft", pause=SKIMMING)
                yield Row("The same, skimming back", back, "a near-empty page", empty, "as fast")
            for name in ("play_tennis", "penguins"):
                page.goto(f"{address}/step?dataset={name}&step=1")
                jump = step_time(page, "End", "Home", "ArrowDown", "ArrowDown", "ArrowDown")
                yield Row(f"A jump, {name}", jump, "a near-empty page", empty, "as fast")
            setup.upload(page, address, setup.table(1_000_000))
            setup.open_page(page, "Step")
            work, tennis = "Key to painted step, 1,000,000 rows x 20", times["play_tennis"]
            yield Row(work, step_time(page, "ArrowRight"), "PlayTennis", tennis, "within 3x")
