from playwright.sync_api import expect

from tests.browser.steps import choose, go_to, opened
from tests.browser.stored import refresh_once_stored
from tests.teach.compare.read.test_pasted import WEKAS_WEATHER

WIND_FIRST = "{np.str_('Wind'): {'Weak': np.str_('Yes'), 'Strong': np.str_('No')}}"


def paste(page, text):
    page.get_by_role("textbox", name="Your tree").fill(text)
    page.get_by_role("button", name="Compare", exact=True).click()


def test_a_pasted_tree_is_explained_and_outlasts_a_page_switch_and_a_refresh(page):
    page.goto("/compare?dataset=play_tennis")
    paste(page, "{'Outlook': {'Sunny': 'No'")
    expect(page.get_by_role("alert")).to_contain_text("is incomplete")
    paste(page, WIND_FIRST)
    cause = page.locator(".cause")
    expect(cause).to_contain_text("Wind has gain 0.048, but Outlook has 0.247")
    expect(page.locator(".viewer .node.current")).to_have_count(2)
    go_to(page, "Tree")
    go_to(page, "Compare")
    expect(cause).to_contain_text("A lower-gain choice")
    refresh_once_stored(page, "np.str_")
    expect(page.get_by_role("textbox", name="Your tree")).to_have_value(WIND_FIRST)
    expect(cause).to_contain_text("A lower-gain choice")


def test_unknown_names_are_paired_in_the_page_and_stay_paired(page):
    page.goto("/compare?dataset=play_tennis")
    paste(page, WEKAS_WEATHER)
    choose(page, "Wind “TRUE” is", "Strong")
    expect(page.get_by_text("Your tree has “FALSE”")).to_be_visible()
    choose(page, "Wind “FALSE” is", "Weak")
    expect(page.get_by_text("Your tree is right")).to_be_visible()
    refresh_once_stored(page, "compare pair")
    expect(page.get_by_text("Your tree is right")).to_be_visible()
    page.get_by_role("radio", name="As read").click()
    expect(page.get_by_test_id("stCode")).to_contain_text("Wind = Strong: No (2)")


def test_the_second_trees_settings_outlast_a_refresh(page):
    page.goto("/compare?dataset=xor")
    page.get_by_role("radio", name="Other rules or splits").click()
    choose(page, "The second tree's rules", "Mitchell; Russell & Norvig (ID3)")
    page.get_by_role("button", name="Its settings").click()
    page.get_by_role("spinbutton", name="Minimum gain").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".cause")).to_contain_text("A minimum gain")
    refresh_once_stored(page, '"min_gain":1')
    expect(page.locator(".cause")).to_contain_text("A minimum gain")


def test_beating_id3(page):
    opened(page, "dataset=greedy_trap", step=7)
    page.locator(".gains").get_by_role("button", name="Dress").click()
    page.locator(".picks").get_by_role("button", name="Dress").click()
    page.get_by_role("button", name="Beat ID3 (1)").click()
    expect(page.get_by_text("You beat ID3!")).to_be_visible()
    page.get_by_text("Show a smallest tree").click()
    expect(page.locator(".viewer .node")).to_have_count(7)
    page.get_by_role("button", name="Clear my splits").click()
    expect(page.get_by_role("button", name="Beat ID3")).to_have_count(0)
