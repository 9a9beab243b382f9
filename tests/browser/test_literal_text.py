"""Awkward names and values show as typed on every page, and nothing fetches or runs them."""

from playwright.sync_api import expect

from tests.browser.steps import go_to, opened, press, upload

VALUES = [">5", "$$", "a*b*", "<b>", "![](x)", "a:b", "end\\"]
NAME = "*![](x)* <i>"
TABLE = f"{NAME},other,$class$\n" + "".join(
    f"{value},{'pq'[copy]},{VALUES[index % 2 + 3]}\n"
    for index, value in enumerate(VALUES)
    for copy in range(2)
)


def test_on_every_page(page):
    upload(opened(page), "odd.csv", TABLE)
    shown = page.locator(".st-key-page")
    wanted = {
        "Step": [NAME, *VALUES],
        "Tree": [NAME, *VALUES],
        "Evaluate": VALUES[3:5],
        "Practice": [NAME, *VALUES],
        "Compare": [NAME, *VALUES],
        "Teach": [NAME, *VALUES],
        "Data": [NAME, *VALUES[3:5]],
    }
    for title, texts in wanted.items():
        go_to(page, title)
        for text in texts:
            expect(shown).to_contain_text(text)
        if title == "Step":
            press(page, "ArrowRight", 4)
            expect(page.locator(".sentence")).to_contain_text(f"{NAME} has the highest gain")
        assert shown.locator("img, em, .katex").count() == 0, title
