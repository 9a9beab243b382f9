"""The Evaluate page in a real browser."""

import io
import re

import numpy as np
import openpyxl
from playwright.sync_api import expect
from scipy.io import savemat

from id3core.data.source import GUESSES
from tests.browser.steps import choose, settled
from tests.browser.stored import refresh_once_stored

TEST_SET = (
    b"Wind,Outlook,Humidity,Temperature,PlayTennis\n"
    b"Weak,Sunny,High,Cool,Yes\nWeak,Overcast,High,Cool,Yes\nStrong,Rain,High,Hot,No\n"
)


def upload(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def test_an_uploaded_test_set_is_scored_explained_and_kept(page):
    page.goto("/evaluate?dataset=play_tennis")
    expect(page.locator(".headline")).to_contain_text("9 of 14, always “Yes”")
    page.get_by_role("radio", name="Test set").click()
    expect(page.get_by_text("Upload a test set: other rows")).to_be_visible()
    page.get_by_role("button", name="Upload").first.click()
    upload(page, "three.csv", TEST_SET)
    expect(page.locator(".headline")).to_contain_text("2 of 3 right")
    expect(page.get_by_role("row", name="No 1/2 = 0.500 1/1 = 1.000 0.667")).to_be_visible()
    because = "No, because Outlook = Sunny, Humidity = High."
    expect(tab(page, "Mistakes")).to_contain_text(because)
    page.get_by_role("link", name="Tree").click()
    expect(page.get_by_text("If-then rules")).to_be_visible()
    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_text(because)).to_be_visible()
    refresh_once_stored(page, "Mistakes")
    expect(page.get_by_text(because)).to_be_visible()


def test_noise_and_pruning_change_the_curves(page):
    page.goto("/evaluate?dataset=iris")
    panel = tab(page, "Overfitting")
    expect(panel.get_by_role("row", name="Only the root 1 33.3% 33.3%")).to_be_visible()
    panel.get_by_role("slider").press("End")
    expect(page.get_by_text("50% of the training classes were changed")).to_be_visible()
    settled(page)
    choose(page, "Pruning", "Chi-square")
    expect(panel).to_contain_text("After pruning")
    expect(panel.locator(".plot")).to_contain_text("Test, pruning")
    expect(tab(page, "Learning curve").get_by_role("row").last).to_contain_text("135")


def test_a_file_is_predicted_and_downloaded(page):
    page.goto("/evaluate?dataset=play_tennis")
    tab(page, "Predict a file").get_by_role("button", name="Upload").click()
    upload(page, "days.csv", b"Humidity,Wind,Outlook\nHigh,Weak,Sunny\nHigh,Weak,Rain\n")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download predictions").click()
    assert download.value.path().read_text().splitlines() == [
        "Humidity,Wind,Outlook,Predicted PlayTennis",
        "High,Weak,Sunny,No",
        "High,Weak,Rain,Yes",
    ]


def test_a_matlab_file_gets_a_steppable_tree_per_class(page):
    x = np.random.default_rng(0).integers(0, 2, (200, 5))
    savemat(file := io.BytesIO(), {"x": x, "y": 1 + x[:, :1] + x[:, 1:2]})
    page.goto("/data?rules=matlab")
    upload(page, "faces.mat", file.getvalue())
    expect(page.get_by_text("200 rows").first).to_be_visible()
    page.get_by_role("link", name="Evaluate").click()
    expect(page.locator(".headline")).to_contain_text("200 of 200 right")
    expect(page.locator(".headline")).to_contain_text("the mean of 30 trees")
    tab(page, "Class trees").get_by_role("button", name="Step through it").click()
    expect(page).to_have_url(re.compile(r"/step\?.*positive="))
    expect(page.get_by_text("Step 1 of").first).to_be_visible()


def test_the_open_tab_stays_filled_when_the_list_of_tabs_changes(page):
    page.goto("/evaluate?dataset=iris")
    panel = tab(page, "Mistakes")
    for class_trees in (1, 0, 1):
        expect(panel.get_by_text("wrong predictions")).to_be_visible()
        page.get_by_text("A tree per class", exact=True).click()
        expect(page.get_by_role("tab", name="Class trees")).to_have_count(class_trees)
        settled(page)  # until then, the browser remembers which of the old tabs was open
    expect(panel.get_by_text("wrong predictions")).to_be_visible()
    expect(tab(page, "Class trees").get_by_text("On the whole table")).to_be_visible()
    page.get_by_text("A tree per class", exact=True).click()
    expect(page.get_by_text("Confusion matrix")).to_be_visible()
    settled(page)
    page.get_by_role("radio", name="Test set").click()
    expect(page.get_by_text("Upload rows to predict.")).to_be_visible()
    expect(page.get_by_role("tab")).to_have_count(0)
    page.get_by_role("radio", name="Holdout").click()
    expect(page.get_by_text("Confusion matrix")).to_be_visible()
    page.get_by_text("A tree per class", exact=True).click()
    expect(page.get_by_text("On the whole table")).to_be_visible()


def test_other_sheets_are_the_test_set_and_the_rows_to_predict(page):
    book = openpyxl.Workbook()
    for row in [("sky", "play"), *[("sunny", "yes"), ("rainy", "no")] * 3]:
        book.active.append(row)
    for name, rows in {
        "Exam": [("sky", "play"), ("sunny", "Y"), ("rainy", "N"), ("rainy", "Y")],
        "Next week": [("sky",), ("rainy",), ("suny",)],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    page.goto("/data")
    upload(page, "games.xlsx", file.getvalue())
    expect(page.get_by_text("6 rows").first).to_be_visible()
    page.get_by_role("link", name="Evaluate").click()
    page.get_by_role("radio", name="Test set").click()
    choose(page, "Test set", "Sheet “Exam”")
    expect(page.locator(".headline")).to_contain_text("2 of 3 right")
    page.get_by_role("button", name=GUESSES["respelling"][1]).click()
    expect(page.locator(".headline")).to_contain_text("0 of 3 right")
    expect(page.get_by_text("3 rows have a class never seen in training")).to_be_visible()
    panel = tab(page, "Predict a file")
    choose(page, "Rows to predict", "Sheet “Next week”")
    expect(panel).to_contain_text("Is “suny” meant to be “sunny”?")
    refresh_once_stored(page, "Next week")
    expect(page.locator(".headline")).to_contain_text("0 of 3 right")
    expect(panel).to_contain_text("2 rows predicted from all 6 rows")
