"""The Data page in a real browser."""

import re

import pytest
from playwright.sync_api import expect

PETS = "legs,sound,pet\n4,bark,dog\n4,purr,cat\n2,tweet,bird\n"


@pytest.fixture
def data(page):
    page.goto("/data")
    expect(page.get_by_text("14 rows, 4 attributes.")).to_be_visible()
    return page


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def click(page, name):
    page.get_by_role("button", name=name).click()


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.hover()  # the list would close if the click scrolled the page
    page.wait_for_timeout(600)
    box.click()
    page.get_by_role("option", name=option, exact=True).click()


def shows(page, text):
    """Escaped text has invisible word joiners in it."""
    expect(page.get_by_test_id("stMain")).to_contain_text(
        re.compile("\u2060?".join(map(re.escape, text)))
    )


def type_in_cell(page, row, across, text):
    """The grid is a canvas, so a cell is found by its row and its share of the width."""
    canvas = page.get_by_test_id("data-grid-canvas")
    expect(page.get_by_role("button", name="Done")).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    box = canvas.bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + 50 + 28 * row, delay=50)
    expect(page.locator("[role=gridcell][aria-selected=true]")).to_have_id(re.compile(f"-{row}$"))
    page.keyboard.press("Enter")
    page.locator(".gdg-input").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".gdg-input")).to_have_count(0)


def test_day_goes_in_with_one_click_and_the_step_page_is_one_more(data):
    shows(data, "Day only names the rows, so it is left out.")
    data.get_by_text("Day", exact=True).click()
    shows(data, "14 rows, 5 attributes.")
    click(data, "Step through ID3")
    shows(data, "Step 1 of")


def test_upload_and_choose_the_class(data):
    upload(data, "pets.csv", PETS)
    shows(data, "3 rows, 2 attributes.")
    choose(data, "Class to predict", "legs")
    shows(data, "The class is legs.")
    expect(data.get_by_role("table", name="Class balance")).to_have_text(re.compile(r"4\s*2\s*67%"))


def test_a_bad_file_is_named_and_the_last_table_stays(data):
    upload(data, "bad.csv", PETS + "4,dog\n")
    shows(data, "Line 5 has 2 cells, but most rows have 3")
    shows(data, "14 rows, 4 attributes.")


def test_a_question_is_answered_in_place(data):
    upload(data, "ids.csv", "kind,id\n" + "".join(f"{'ab'[n % 2]},n{n}\n" for n in range(12)))
    shows(data, "id is different in every row.")
    choose(data, "The class is", "kind")
    shows(data, "12 rows, 1 attribute.")


def test_paste_and_overrule_the_header(data):
    click(data, "Paste")
    data.get_by_role("textbox", name="A table from").fill(PETS.replace(",", "\t"))
    click(data, "Use this table")
    shows(data, "3 rows, 2 attributes.")
    data.get_by_text("How this was read").click()
    choose(data, "First row", "Data")
    shows(data, "4 rows, 2 attributes.")


def test_text_shows_as_typed(data):
    names = [">5", "$$", "a*b*", "<b>", "![](x)", "a:b", "c\\"]
    rows = [[*names, "k"], *([*"xy"[n % 2] * len(names), name] for n, name in enumerate(names * 2))]
    upload(data, "*odd*.csv", "\n".join(map(",".join, rows)))
    shows(data, "14 rows, 7 attributes.")
    pills = data.get_by_test_id("stButtonGroup").get_by_role("button").all_inner_texts()
    assert [text.replace("\u2060", "").strip() for text in pills] == names
    expect(data.get_by_role("table", name="Class balance").locator("th")).to_have_text(names)


def test_an_edit_changes_the_tree_and_undo_changes_it_back(data):
    click(data, "Edit")
    type_in_cell(data, 0, 0.42, "Mild")
    shows(data, "The tree did not change.")
    type_in_cell(data, 2, 0.93, "No")
    shows(data, "At the root, the old tree splits on Outlook and the new one splits on Humidity.")
    data.get_by_role("link", name="Step").click()
    shows(data, "Step 1 of")
    data.get_by_role("link", name="Data").click()
    for expected in ("D3,Overcast,Hot,High,Weak,No", "D3,Overcast,Hot,High,Weak,Yes"):
        with data.expect_download() as download:
            data.get_by_test_id("stDownloadButton").get_by_role("button").click()
        rows = download.value.path().read_text().split()
        assert (rows[1], rows[3]) == ("D1,Sunny,Mild,High,Weak,No", expected)
        click(data, "Undo")
        expect(data.get_by_test_id("glide-cell-6-2")).to_have_text("Yes")
    expect(data.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_table_from_nothing(data):
    click(data, "Blank table")
    shows(data, "The tree appears once a row has a class.")
    type_in_cell(data, 0, 0.2, "sun")
    type_in_cell(data, 0, 0.9, "yes")
    shows(data, "Attribute 2 is empty")
    data.get_by_role("button", name="Columns", exact=True).click()
    data.get_by_role("textbox", name="New name").fill("Sky")
    click(data, "Give it the new name")
    expect(data.get_by_role("columnheader", name="Sky", include_hidden=True)).to_be_attached()
    click(data, "Done")
    shows(data, "1 row, 1 attribute.")
