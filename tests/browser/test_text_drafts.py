"""Text that is typed in a box that has not been left outlasts a reload."""

from playwright.sync_api import expect

from tests.browser.steps import settled
from tests.browser.stored import refresh_once_stored, wait_until_stored
from tests.browser.test_data_page import click
from tests.browser.test_keeping import TABLE, dataset
from tests.browser.test_slow_storage import HOLD_BACK

WIND = "{'Wind': {'Weak': 'Yes', 'Strong': 'No'}}"
HUMIDITY = "{'Humidity': {'Normal': 'Yes', 'High': 'No'}}"


def tree_box(page):
    """By role, which leaves out the hidden box that a new one has just replaced."""
    return page.get_by_role("textbox", name="Your tree")


def test_a_tree_comes_back_until_it_is_compared(page):
    page.goto("/compare")
    tree_box(page).fill(WIND)
    page.reload()
    expect(tree_box(page)).to_have_value(WIND)
    click(page, "Compare")
    refresh_once_stored(page, "'Strong'")
    expect(tree_box(page)).to_have_value(WIND)
    assert "Strong" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_tree_typed_before_storage_answers_is_not_replaced_by_the_stored_one(page):
    page.goto("/compare")
    tree_box(page).fill(WIND)
    click(page, "Compare")
    page.add_init_script(HOLD_BACK)
    refresh_once_stored(page, "'Strong'")
    tree_box(page).fill(HUMIDITY[:2])
    page.evaluate("answer()")
    page.keyboard.type(HUMIDITY[2:-2], delay=25)  # all through the change of box
    expect(page.get_by_text("Paste your tree as your program prints it")).to_be_hidden()
    settled(page)
    page.keyboard.type(HUMIDITY[-2:])
    expect(tree_box(page)).to_have_value(HUMIDITY)
    wait_until_stored(page, WIND)  # still, since the box has not been left
    click(page, "Compare")
    wait_until_stored(page, HUMIDITY)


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
