"""The published answers of three regression exercises, as a student reaches them."""

import re

from playwright.sync_api import expect

from tests.browser.steps import go_to, opened
from tests.browser.test_exercises import setting, step_shows, stepping, upload


def load(page, name):
    page.goto("/data")
    expect(page.get_by_text("14 rows, 4 attributes.")).to_be_visible()
    upload(page, name)
    page.wait_for_url(re.compile("table=own"))
    expect(page.get_by_text("so the tree predicts it as a number")).to_be_visible()


def rules_have(page, *endings):
    go_to(page, "Tree")
    for ending in endings:
        expect(page.locator("code")).to_contain_text(ending)


def test_hours_played_by_standard_deviation_reduction(page):
    opened(page, "dataset=hours_played&min_cv=0.1&min_rows=4")
    step_shows(page, 2, r"mean 39\.786", r"standard deviation is 9\.321")
    expect(page.locator(".sheet .parent .marks i")).to_have_count(14)
    step_shows(page, 3, r"Overcast\s+4\s+46\.25\s+3\.491")
    reductions = r"Outlook[^.]*1\.662", r"Temperature[^.]*0\.480", r"Windy[^.]*0\.282"
    step_shows(page, 7, *reductions, r"Humidity[^.]*0\.272", within=".sheet .ranking")
    rules_have(
        page,
        "Outlook = Overcast THEN Hours played = 46.25 (4)",
        "Rainy AND Windy = FALSE THEN Hours played = 47.667 (3)",
        "Rainy AND Windy = TRUE THEN Hours played = 26.5 (2)",
        "Sunny AND Temperature = Hot THEN Hours played = 27.5 (2)",
        "Sunny AND Temperature = Mild THEN Hours played = 41.5 (2)",
        "Sunny AND Temperature = Cool THEN Hours played = 38 (1)",
    )


def test_bike_rentals_by_the_lowest_weighted_variance(page):
    load(page, "bike_rentals")
    stepping(page)
    setting(page, "Criterion", "Weighted variance, lowest wins", "criterion=variance")
    step_shows(page, 5, r"Season has the lowest .*1,379,331\.333, against 2,551,813\.333 for Work")


def test_lis_least_squares_tree(page):
    load(page, "li_least_squares")
    stepping(page)
    setting(page, "Criterion", "Squared error, lowest wins", "criterion=squared_error")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("spinbutton", name="Maximum depth").fill("2")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("max_depth=2"))
    page.keyboard.press("Escape")
    step_shows(page, 2, r"squared error is 27\.632")
    step_shows(page, 3, r"x ≤ 5\.5", r"1\.058\s+\+ 2\.301")
    rules_have(
        page,
        "x ≤ 3.5 THEN y = 4.72 (3)",
        "x > 3.5 THEN y = 5.57 (2)",
        "x ≤ 7.5 THEN y = 7.475 (2)",
        "x > 7.5 THEN y = 8.643 (3)",
    )
    expect(page.locator(".plot figcaption")).to_contain_text("the tree's prediction")
