"""The Data page in a real browser."""

import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.steps import unfold
from tests.browser.stored import refresh_once_stored
from tests.tables import FIXTURES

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


def shows(page, text):
    """Escaped text has invisible word joiners in it."""
    expect(page.get_by_test_id("stMain")).to_contain_text(
        re.compile("\u2060?".join(map(re.escape, text)))
    )


def test_on_a_phone_the_thing_to_do_is_on_the_first_screen(data):
    data.set_viewport_size({"width": 390, "height": 740})
    for name in ("Step through ID3", "Paste", "Upload"):
        expect(data.get_by_role("button", name=name).first).to_be_in_viewport(ratio=1)
    expect(data.get_by_role("radio", name="PlayTennis")).to_be_in_viewport(ratio=1)
    data.goto("/evaluate?dataset=play_tennis")
    expect(data.get_by_role("radio", name="Test set")).to_be_in_viewport(ratio=1)
    expect(data.locator(".headline")).to_be_in_viewport(ratio=1)


def test_text_shows_as_typed(data):
    names = [">5", "$$", "a*b*", "<b>", "![](x)", "a:b", "c\\"]
    rows = [[*names, "k"], *([*"xy"[n % 2] * len(names), name] for n, name in enumerate(names * 2))]
    upload(data, "*odd*.csv", "\n".join(map(",".join, rows)))
    shows(data, "14 rows, 7 attributes.")
    pills = data.locator("[class*=st-key-attributes]").get_by_role("button").all_inner_texts()
    assert [text.replace("\u2060", "").strip() for text in pills] == names
    expect(data.get_by_role("table", name="Class balance").locator("th")).to_have_text(names)


def test_numbers_show_as_typed(page):
    page.goto("/data?dataset=penguins")
    expect(page.locator(".data-grid tbody tr").nth(1)).to_contain_text("39.517.41863800")


def paste(page, text):
    click(page, "Paste")
    page.get_by_role("textbox", name="A table from").fill(text)
    click(page, "Use this table")


def gap(page, words):
    return page.get_by_role("button", name=f"Join {words}", exact=True).first


def test_words_are_joined_by_mouse_and_keyboard_across_a_reload(data):
    paste(data, (FIXTURES / "reading" / "paste_two_joins.txt").read_text())
    gap(data, "Part and time").click()
    joined = data.get_by_role("button", name="Join Part and time", pressed=True)
    expect(joined).to_have_count(2)
    data.keyboard.press("ArrowDown")
    expect(gap(data, "Full and time")).to_be_focused()
    data.keyboard.press("Space")
    expect(gap(data, "Full and time")).to_have_attribute("aria-pressed", "true")
    refresh_once_stored(data, "Full time")
    expect(joined).to_have_count(2)
    gap(data, "Very and good").click()
    click(data, "Done")
    expect(data.get_by_role("cell", name="Full time")).to_have_count(3)


def test_cells_are_selected_by_two_clicks_or_a_drag(data):
    data.locator("input[type=file]").set_input_files(FIXTURES / "reading" / "table_repeated.xlsx")
    click(data, "Select the cells")

    def cell(column, row):
        return data.locator(f'.pointing [data-line="{row}"] [data-column="{column}"]')

    cell("D", 11).click()
    cell("B", 2).click()
    shows(data, "The table has 8 rows and 3 columns: Light, Water and Grows.")
    cell("A", 2).drag_to(cell("D", 13))
    shows(data, "The table has 10 rows and 4 columns")
    expect(data.get_by_role("textbox", name="Or type the range")).to_have_value("A2:D13")


STRAYS = "sky,play\nSunny,no\nSunny,no\nsunny,yes\nRain,yes\nRain,yes\n"


def test_a_notice_and_a_guess_together_leave_room_for_the_whole_step(data):
    upload(data, "strays.csv", STRAYS)
    shows(data, "5 rows")
    refresh_once_stored(data, "strays.csv")
    shows(data, "5 rows")
    data.goto("/step?dataset=nonsense")
    shows(data, "There is no bundled dataset")
    shows(data, "“sunny” as “Sunny”")
    expect(data.locator(".stage")).to_be_in_viewport(ratio=0.99)


def test_ticked_rows_are_for_validation_and_outlast_an_edit_and_a_reload(data):
    unfold(data, "How this was read")
    data.get_by_text("Rows that I tick in the table", exact=True).click()
    for row in (2, 13, 14):
        data.get_by_label(f"Row {row} is for validation").check()
    shows(data, "11 rows, 4 attributes, 3 validation rows.")
    click(data, "Edit")
    click(data, "Remove row")
    click(data, "Done")
    shows(data, "10 rows, 4 attributes, 3 validation rows.")
    data.reload()
    expect(data.locator(".data-grid .ticked td:nth-child(2)")).to_have_text(["D2", "D13", "D14"])


def test_ticks_move_with_their_rows_before_the_server_has_answered(data):
    unfold(data, "How this was read")
    data.get_by_text("Rows that I tick in the table", exact=True).click()
    for row in (1, 3):
        data.get_by_label(f"Row {row} is for validation").check()
    shows(data, "2 validation rows.")
    click(data, "Edit")
    expect(data.get_by_role("textbox", name="Day, row 1", exact=True)).to_be_focused()
    ticked_after = """() => ["remove row", "add row"].map((what) => {
        document.querySelector(`[data-do="${what}"]`).click();
        const days = document.querySelectorAll(".ticked td:nth-child(2) input");
        return [...days].map((day) => day.value);
    })"""
    assert data.evaluate(ticked_after) == [["D3"], ["D3"]]


def test_validation_rows_from_a_sheet_and_from_a_file(data):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, 4), (book.create_sheet("Held"), 3)):
        for line in PETS.split()[:rows]:
            sheet.append(line.split(","))
    book.save(file)
    uploaders = data.locator("input[type=file]")
    uploaders.set_input_files({"name": "pets.xlsx", "mimeType": "", "buffer": file.getvalue()})
    shows(data, "3 rows, 2 attributes.")
    unfold(data, "How this was read")
    data.get_by_text("The sheet Held", exact=True).click()
    shows(data, "2 validation rows.")
    data.get_by_text("Another file", exact=True).click()
    held = {"name": "held.csv", "mimeType": "", "buffer": b"legs,sound,pet\n4,purr,cat\n"}
    uploaders.nth(1).set_input_files(held)
    shows(data, "Validation uses 1 row from held.csv.")
    refresh_once_stored(data, "held.csv")
    shows(data, "Validation uses 1 row from held.csv.")
