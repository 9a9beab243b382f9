import json
import re

from playwright.sync_api import expect

from tests.browser.steps import choose, go_to, opened, upload
from tests.tables import FIXTURES


def test_an_example_lights_its_path(page):
    page.goto("/tree?dataset=play_tennis")
    choose(page, "Outlook", "Rain")
    choose(page, "Wind", "Strong")
    expect(page.get_by_text(re.compile("No.*because Outlook"))).to_be_visible()
    expect(page.locator(".node.lit")).to_have_count(3)


def test_a_wide_tree_folds_opens_and_zooms(page):
    upload(opened(page), "wide.csv", (FIXTURES / "faults" / "14_wide_tree.csv").read_text())
    go_to(page, "Tree")
    page.get_by_role("button", name="8 below").last.press("Enter")
    expect(page.locator(".viewer .node")).to_have_count(9)
    width = page.locator(".canvas > svg").bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert page.locator(".canvas > svg").bounding_box()["width"] > width * 1.2
    page.get_by_role("button", name="Back").click()
    expect(page.get_by_text("73 nodes, 64 leaves")).to_be_visible()


def test_downloads_of_a_big_tree(page):
    page.goto("/tree?dataset=tic_tac_toe")
    page.get_by_role("button", name="Download").click()
    files = {}
    for title in ("PNG", "JSON"):
        with page.expect_download() as download:
            page.get_by_role("button", name=title).click()
        files[title] = download.value.path().read_bytes()
    assert files["PNG"].startswith(b"\x89PNG")
    assert json.loads(files["JSON"])["nodes"][0]["counts"] == {"yes": 626, "no": 332}
