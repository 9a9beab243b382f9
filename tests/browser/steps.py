"""What a student does on any page."""

import re

from playwright.sync_api import expect


def at_step(page, number):
    expect(page.locator(".stage .count")).to_have_text(re.compile(rf"Step {number} of"))


def opened(page, query="dataset=play_tennis", step=1):
    page.goto(f"/step?{query}&step={step}")
    at_step(page, step)
    page.wait_for_url(re.compile("rules="))  # the address is rewritten once the page has settled
    return page


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def settled(page):
    """Waits until the run has ended, and whatever it faded in is fully there."""
    page.wait_for_function(
        "document.querySelector('[data-test-script-state=notRunning]')"
        " && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')"
        " && document.getAnimations().every((each) => each.playState !== 'running')"
    )


def unfold(page, title):
    """Opens an expander. Until it has its full height, what is in it slides under the pointer."""
    summary = page.locator("summary", has_text=title)
    summary.click()
    page.wait_for_function(
        "({ parentElement: box }) => box.open && !box.style.height && !box.getAnimations().length",
        arg=summary.element_handle(),
    )


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def go_to(page, title):
    page.get_by_role("link", name=title, exact=True).click()
    page.wait_for_url(re.compile(f"/{title.lower()}\\?"))


def upload(page, name, text):
    go_to(page, "Data")
    settled(page)  # until then, the last upload's box may be there too
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_url(re.compile("table=own"))


def session_of(page):
    return page.evaluate("document.querySelector('.stage').connection.data.visit")


def wait_for_new_session(page, old, step):
    page.wait_for_function(
        "([old, step]) => { const now = document.querySelector('.stage')?.connection;"
        " return now?.data && now.data.visit !== old && now.stage.step === step; }",
        arg=[old, step],
        timeout=90_000,
    )
