"""From a key press to the painted step, in Chromium."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from benchmarks import setup
from benchmarks.report import Row

# Resolves after the frame in which the counter, and so the tables and the tree, have changed.
_TIMER = """(selector) => {
  const text = () => document.querySelector(selector).textContent, before = text();
  let pressed;
  addEventListener("keydown", (key) => (pressed = key.timeStamp), { once: true, capture: true });
  window.painted = new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (text() === before) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""
READING, SKIMMING = 900, 150  # milliseconds between presses. Only a reader is shown animations.


def step_time(
    page: Page, *keys: str, selector: str = ".sentence .spoken", pause: int = READING
) -> float:
    page.wait_for_selector(selector, state="attached")
    page.wait_for_timeout(1_500)
    times = []
    for press in range(21):
        page.evaluate(_TIMER, selector)
        page.keyboard.press(keys[press % len(keys)])
        times.append(page.evaluate("window.painted") / 1000)
        page.wait_for_timeout(pause + press % 7 * 3)  # out of time with the screen's frames
    return median(times)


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
