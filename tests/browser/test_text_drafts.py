"""Text that is typed in a box that has not been left outlasts a reload."""

from playwright.sync_api import expect

from tests.browser.stored import refresh_once_stored
from tests.browser.test_keeping import TABLE, dataset


def test_a_tree_comes_back_until_it_is_compared(page):
    tree = "{'Wind': {'Weak': 'Yes', 'Strong': 'No'}}"
    page.goto("/compare")
    page.locator("textarea").fill(tree)
    page.reload()
    expect(page.locator("textarea")).to_have_value(tree)
    page.get_by_role("button", name="Compare", exact=True).click()
    refresh_once_stored(page, "'Strong'")
    expect(page.locator("textarea")).to_have_value(tree)
    assert "Strong" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_pasted_table_comes_back_until_it_is_used(page):
    page.goto("/data")
    page.get_by_role("button", name="Paste").click()
    page.locator("textarea").fill(TABLE)
    page.reload()
    page.get_by_role("button", name="Paste").click()
    expect(page.locator("textarea")).to_have_value(TABLE)
    page.get_by_role("button", name="Use this table").click()
    dataset(page).to_have_value("Pasted table.csv")
    assert "brisk" not in page.evaluate("JSON.stringify(localStorage)")
