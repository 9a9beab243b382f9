"""Who is in the lecture hall: what each kind of student does, and how many of them there are."""

from collections.abc import Iterator
from functools import cache, partial

from playwright.sync_api import Page

from benchmarks import setup
from benchmarks.recording import Action, Student, record

KEY_EVERY, ANSWER_EVERY = 3.0, 8.0  # seconds
PRESSES = 30
# PlayTennis by hand, with two mistakes that are then put right.
ANSWERS = ("5", "9", "0.65", "0.94", "0.293", "0.247", "0.029", "0.152", "0.048")


def press(page: Page, times: int) -> Iterator[float]:
    page.wait_for_selector(".stage:not(.waiting) .sentence .spoken:not(:empty)", state="attached")
    yield KEY_EVERY
    for _ in range(times):
        page.keyboard.press("ArrowRight")
        page.wait_for_selector(".stage:not(.waiting)")
        yield KEY_EVERY


def practising(page: Page) -> Iterator[float]:
    page.wait_for_selector(".practice input")
    yield ANSWER_EVERY
    for answer in ANSWERS:
        page.keyboard.type(answer)
        page.keyboard.press("Enter")
        yield ANSWER_EVERY
    page.locator("[data-choice]", has_text="Outlook").click()
    yield ANSWER_EVERY
    for _ in range(3):
        page.locator('[data-do="hint"]').click()
        yield ANSWER_EVERY


def wandering(page: Page) -> Iterator[float]:
    """Looks at the Tree and Data pages, and at another table."""
    yield from press(page, 3)
    for title, table in (("Tree", "Restaurant"), ("Data", "Iris")):
        # A person's press comes before their click, so the stage's message goes first.
        page.get_by_role("link", name=title, exact=True).focus()
        yield 0.1
        setup.open_page(page, title)
        yield 4 * KEY_EVERY
        setup.open_page(page, "Step")
        yield from press(page, 3)
        page.get_by_role("combobox", name="Dataset").click()
        yield 1
        page.keyboard.type(table)
        page.get_by_role("option", name=table).first.click()
        yield from press(page, 4)


stepping = partial(press, times=PRESSES)
# Of every 20 seats: how many, where they come in, and what they do.
MIX: list[tuple[int, str, Student]] = [
    (6, "/", stepping),
    (4, "/step?dataset=penguins", stepping),
    (3, "/step?dataset=voting&step=40", stepping),
    (3, "/step?dataset=tic_tac_toe&step=300", stepping),
    (3, "/practice?dataset=play_tennis", practising),
    (1, "/step?dataset=play_tennis", wandering),
]


def stock_visit(address: str) -> list[Action]:
    def clicking(page: Page) -> Iterator[float]:
        page.wait_for_selector('[data-testid="stGraphVizChart"] svg')
        yield KEY_EVERY
        for _ in range(8):
            page.get_by_role("button", name="Next").click()
            yield KEY_EVERY

    with setup.chromium() as browser:
        return record(browser, address, "/", clicking)


@cache
def twenty_visits() -> list[list[Action]]:
    """Recorded on a server of their own, so that the one under test starts with empty caches."""
    with setup.app() as (address, _), setup.chromium() as browser:
        return [
            visit
            for seats, path, student in MIX
            for visit in [record(browser, address, path, student)] * seats
        ]
