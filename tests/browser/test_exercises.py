"""The exercises of docs/rules.md that need a browser, and the layout of Settings."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import at_step, choose, go_to, opened, unfold
from tests.browser.test_compare_page import paste
from tests.learn.test_exercises import EXERCISES
from tests.teach.compare.test_given import TREE


def upload(page, name):
    page.locator("input[type=file]").last.set_input_files(EXERCISES / f"{name}.csv")


def load(page, name, validation):
    page.goto("/data")
    expect(page.get_by_text("14 rows, 4 attributes.")).to_be_visible()
    upload(page, name)
    page.wait_for_url(re.compile("table=own"))
    unfold(page, "How this was read")
    page.get_by_text("Another file", exact=True).click()
    expect(page.locator("input[type=file]")).to_have_count(2)
    upload(page, validation)
    expect(page.get_by_text("Validation uses")).to_be_visible()


def stepping(page):
    go_to(page, "Step")
    at_step(page, 1)


def setting(page, label, option, in_address):
    page.get_by_role("button", name="Settings").click()
    choose(page, label, option)
    page.wait_for_url(re.compile(in_address))
    page.keyboard.press("Escape")


def step_shows(page, number, *texts, within=".stage"):
    page.get_by_role("slider", name="Step").fill(str(number))
    at_step(page, number)
    for text in texts:
        expect(page.locator(within)).to_contain_text(re.compile(text), use_inner_text=True)


def ends_with(page, text):
    page.get_by_role("slider", name="Step").press("End")
    expect(page.locator(".sentence")).to_contain_text(text)


def test_tans_given_tree_is_scored_classified_with_and_pruned(page):
    load(page, "tan_given_tree", validation="tan_given_tree_validation")
    go_to(page, "Compare")
    paste(page, TREE)
    page.get_by_role("radio", name="Score").click()
    for error in ("5/10 = 0.500", "(5 + 4 × 0.5)/10 = 0.700", "1/5 = 0.200"):
        expect(page.get_by_role("cell", name=error)).to_be_visible()
    page.get_by_role("radio", name="Prune").click()
    choose(page, "Pruning", "Reduced-error")
    expect(page.get_by_role("cell", name="0/5 = 0.000")).to_be_visible()
    expect(page.locator(".cause")).to_contain_text(["cut the split on B"])
    page.get_by_role("radio", name="Classify").click()
    choose(page, "Classify an example", "1")
    choose(page, re.compile(r"(^|\. )C$"), "1")
    expect(page.locator(".viewer .node.current")).to_contain_text("-")


def test_zhous_watermelons_before_and_after_pruning(page):
    load(page, "watermelon_train", validation="watermelon_validation")
    stepping(page)
    step_shows(page, 9, "色泽 and 脐部 tie at 0.275")
    page.get_by_role("button", name="Split on 脐部 instead").click()
    expect(page.locator(".sentence")).to_contain_text("You chose 脐部")
    ends_with(page, "3 of the 7 validation rows")
    for title, name, size in (
        ("Stop early by validation", "early_stop", "depth 1. It gets"),
        ("Reduced-error", "reduced_error", "pruned from 16 nodes"),
    ):
        setting(page, "Pruning", title, name)
        ends_with(page, size)
        ends_with(page, "5 of the 7 validation rows")
    go_to(page, "Tree")
    expect(page.get_by_text("a tie was broken by hand").first).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (390, 700)])
def test_reset_stays_in_view_and_every_rule_set_is_listed_whole(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    opened(page, "dataset=iris&rules=c45&prune=reduced_error")
    page.get_by_role("combobox", name="Rule set").click()
    expect(page.get_by_role("option").last).to_be_in_viewport(ratio=1)
    whole = "(names) => names.every((name) => name.scrollWidth <= name.clientWidth)"
    assert page.locator("[role=option] > div").evaluate_all(whole)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Settings").click()
    page.get_by_text("Then prune by reduced error").scroll_into_view_if_needed()
    reset = page.get_by_role("button", name="Reset the settings")
    expect(reset).to_be_in_viewport(ratio=1)
    reset.click()
    page.wait_for_url(lambda address: "prune=" not in address)
