"""The exercises that courses set, done in the browser as docs/rules.md says."""

import re

from playwright.sync_api import expect

from id3core.learn.rules import RULE_SETS
from tests.browser.steps import at_step, choose, go_to, opened, unfold
from tests.browser.test_compare_page import paste
from tests.browser.test_data_page import choose as choose_patiently
from tests.learn.test_exercises import EXERCISES
from tests.teach.compare.test_given import TREE


def upload(page, name):
    page.locator("input[type=file]").last.set_input_files(EXERCISES / f"{name}.csv")


def load(page, name, answer=None, validation=False):
    page.goto("/data")
    expect(page.get_by_text("14 rows, 4 attributes.")).to_be_visible()
    upload(page, name)
    if answer:
        page.get_by_role("button", name=answer).click()
    page.wait_for_url(re.compile("table=own"))
    if validation:
        unfold(page, "How this was read")
        page.get_by_text("Another file", exact=True).click()
        expect(page.locator("input[type=file]")).to_have_count(2)
        upload(page, validation)
        expect(page.get_by_text("Validation uses")).to_be_visible()


def stepping(page):
    go_to(page, "Step")
    at_step(page, 1)


def setting(page, label, option, in_address, folded=False):
    page.get_by_role("button", name="Settings").click()
    if folded:
        unfold(page, "Ties, thresholds and more")
    (choose_patiently if folded else choose)(page, label, option)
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


def test_hans_rows_stand_for_many_people(page):
    load(page, "han_counts", answer="count is the weight, and status the class")
    stepping(page)
    setting(page, "Decimal places", "4", "places=4")
    step_shows(page, 2, "0.8990", within=".sentence")
    step_shows(page, 6, r"salary\s*0.5375", r"age\s*0.4247", r"department\s*0.0486")
    expect(page.locator(".sentence")).to_contain_text("salary has the highest gain")


def test_an_exam_gives_only_counts(page):
    page.goto("/calculator")
    page.get_by_role("textbox").fill("[5, 2]\n[3, 3]")
    page.get_by_role("button", name="Work it out").click()
    expect(page.get_by_role("tabpanel").first).to_contain_text("0.961 − 0.926 = 0.035")


def test_tans_gini_index(page):
    load(page, "tan_gini")
    stepping(page)
    setting(page, "Criterion", "Gini index, lowest wins", "gini_index")
    setting(page, "Decimal places", "4", "places=4")
    step_shows(page, 6, r"Gender\s*0.4800", r"Shirt Size\s*0.4914", "lowest Gini index .0.1625")


def test_hans_two_way_splits(page):
    choose(opened(page, "dataset=buys_computer"), "Rule set", RULE_SETS["cart"].choice)
    expect(page.get_by_role("button", name="Beat CART")).to_be_visible()
    expect(page.locator(".sentence")).to_contain_text("watch CART")
    step_shows(page, 2, "0.459", within=".sentence")
    ways = r"{medium, low}[^{]*0.443", r"{high, low}[^{]*0.458", r"{high, medium}[^{]*0.450"
    step_shows(page, 4, *ways, within=".sheet .alternatives")
    step_shows(page, 7, r"age in {youth, senior} has the lowest Gini index .0.357")


def test_wittens_health_plan(page):
    load(page, "witten_health_plan")
    stepping(page)
    setting(page, "Pruning", "Pessimistic (Witten)", "pessimistic_plain")
    ends_with(page, "1 node")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page.locator(".sentence")).to_contain_text("0.509, and a leaf's would be 0.449")
    expect(page.locator(".stage")).to_contain_text(
        re.compile("0.474.*0.719.*0.474", re.DOTALL), use_inner_text=True
    )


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
    expect(page.locator(".cause")).to_contain_text("cut the split on B")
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


def test_zhous_missing_values(page):
    load(page, "watermelon_gaps")
    stepping(page)
    setting(page, "Missing values", "Share the row between the branches", "fractional")
    step_shows(page, 6, "7/15 down 清晰, 5/15 down 稍糊 and 3/15 down 模糊")
    gains = "色泽 0.252", "根蒂 0.171", "敲声 0.145", "纹理 0.424", "脐部 0.289", "触感 0.006"
    step_shows(page, 9, *(gain.replace(" ", r"\s*") for gain in gains), within=".gains")


def test_every_midpoint_of_temperature(page):
    opened(page, "dataset=weather_numeric", step=4)
    rows = page.locator(".sheet .alternatives tbody tr")
    expect(rows).to_have_count(11)
    expect(rows.first).to_contain_text("64.5")
    expect(rows.last).to_contain_text(re.compile("84.*0.113.*best", re.DOTALL))


def test_a_tied_vote_goes_to_the_last_label_in_the_alphabet(page):
    page.goto("/data")
    votes = b"vote,party\ny,democrat\ny,republican\nn,democrat\n"
    page.locator("input[type=file]").set_input_files(
        {"name": "votes.csv", "mimeType": "text/csv", "buffer": votes}
    )
    page.wait_for_url(re.compile("table=own"))
    stepping(page)
    setting(page, "Tie rule for classes", "Last alphabetically", "alphabetical_last", folded=True)
    ends_with(page, "finished")
    expect(page.locator(".stage")).to_contain_text(
        re.compile("vote = y THEN.*republican"), use_inner_text=True
    )
