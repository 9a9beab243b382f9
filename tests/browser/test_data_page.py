"""The Data page in a real browser."""

import io
import re
from contextlib import suppress

import openpyxl
import pytest
from playwright.sync_api import TimeoutError, expect

from tests.browser.steps import go_to, settled, unfold
from tests.browser.stored import refresh_once_stored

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
    wanted = page.get_by_role("option", name=option, exact=True)
    for _ in range(5):  # the list closes if the page scrolls or is redrawn under it
        box.hover()
        settled(page)
        box.click()
        with suppress(TimeoutError):
            return wanted.click(timeout=1500)
    pytest.fail(f"{label} does not offer {option}")


def shows(page, text):
    """Escaped text has invisible word joiners in it."""
    expect(page.get_by_test_id("stMain")).to_contain_text(
        re.compile("\u2060?".join(map(re.escape, text)))
    )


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
    unfold(data, "How this was read")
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


def test_numbers_show_as_typed(page):
    page.goto("/data?dataset=penguins")
    expect(page.locator(".data-grid tbody tr").nth(1)).to_contain_text("39.517.41863800")


SIZES = "size,shop,kind,note\n1.5,a,x,p\n2.5,b,y,q\n3.5,a,x,p\n4.5,b,y,p\n"


def test_choices_outlast_another_form_and_a_corrected_copy(data):
    upload(data, "sizes.csv", SIZES)
    shows(data, "4 rows, 3 attributes.")
    choose(data, "Class to predict", "kind")
    shows(data, "The class is kind.")
    data.get_by_role("button", name="note", exact=True).click()
    shows(data, "4 rows, 2 attributes.")
    unfold(data, "How this was read")
    choose(data, "Decimal mark", "Point: 1.5")
    upload(data, "sizes.csv", SIZES + "5.5,a,x,q\n")
    shows(data, "5 rows, 2 attributes.")
    shows(data, "The class is kind.")
    choose(data, "First row", "Data")
    click(data, "Categories")  # the name “size” is now among the numbers
    shows(data, "The class is Column 3.")
    shows(data, "Column 4 (left out)")


def paste(page, text):
    click(page, "Paste")
    page.get_by_role("textbox", name="A table from").fill(text)
    click(page, "Use this table")


def names(page):
    return page.locator(".data-grid thead th:not(:first-child)")


def test_a_question_has_its_answers_ready(data):
    paste(data, "City Size Visit\nNew York big yes\nRome big no\nSan Remo small yes\nPisa small no")
    shows(data, "Which words belong together?")
    click(data, "New York | big | yes")
    expect(data.get_by_role("cell", name="San Remo")).to_be_visible()


def test_two_columns_of_a_paste_are_joined(data):
    rows = ["dark red big yes", "pale blue big no", "dark blue small yes", "pale red small no"]
    paste(data, "\n".join(["Colour Shoe Fit Buy", *rows]))
    shows(data, "4 rows, 3 attributes.")
    unfold(data, "How this was read")
    choose(data, "Join two columns", "1. dark + red")
    choose(data, "And two names", "Shoe + Fit")
    data.get_by_role("button", name="Join", exact=True).click()
    expect(data.get_by_role("cell", name="pale blue")).to_be_visible()
    expect(names(data)).to_contain_text(["Colour", "Shoe Fit", "Buy"])


STRAYS = "sky,play\nSunny,no\nSunny,no\nsunny,yes\nRain,yes\nRain,yes\n"


def test_a_guess_is_shown_with_the_tree_and_reversed_in_one_click(data):
    go_to(data, "Step")
    shows(data, "Step 1 of")
    expect(data.locator(".st-key-guesses > *")).to_have_count(0)
    go_to(data, "Data")
    upload(data, "strays.csv", STRAYS)
    shows(data, "5 rows")
    go_to(data, "Step")
    shows(data, "“sunny” as “Sunny”")
    go_to(data, "Tree")
    shows(data, "2 leaves")
    click(data, "Keep them apart")
    shows(data, "3 leaves")


def test_a_guess_that_was_agreed_to_stays_away(data):
    upload(data, "strays.csv", STRAYS)
    shows(data, "5 rows")
    go_to(data, "Tree")
    click(data, "Keep it so")
    expect(data.locator(".st-key-guesses > *")).to_have_count(0)
    go_to(data, "Step")
    shows(data, "Step 1 of")
    expect(data.locator(".st-key-guesses > *")).to_have_count(0)


def test_a_notice_and_a_guess_together_leave_room_for_the_whole_step(data):
    upload(data, "strays.csv", STRAYS)
    shows(data, "5 rows")
    refresh_once_stored(data, "strays.csv")
    shows(data, "5 rows")
    data.goto("/step?dataset=nonsense")
    shows(data, "There is no bundled dataset")
    shows(data, "“sunny” as “Sunny”")
    expect(data.locator(".stage")).to_be_in_viewport(ratio=0.99)


def test_a_column_is_the_weight(data):
    upload(data, "people.csv", "job,people,rich\na,30,yes\nb,10,no\na,20,no\nb,40,no\n")
    shows(data, "4 rows")
    unfold(data, "How this was read")
    choose(data, "Weight", "people")
    shows(data, "people (weight)")
    expect(data.get_by_role("table", name="Class balance")).to_have_text(re.compile(r"30\s*30%"))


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


def test_a_names_file_goes_with_its_data_file(data):
    files = {"pods.data": b"a,yes\nb,no\na,yes\n", "pods.names": b"yes, no.\nskin: b, a.\n"}
    data.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    )
    expect(names(data)).to_have_text(["skin", "class (class)"])


def test_a_file_that_cannot_be_read_is_put_right_in_the_editor(data):
    upload(data, "pets.csv", PETS + "2,bird\n4,bark,dog\n")
    shows(data, "Line 5 has 2 cells")
    click(data, "Put it right in the editor")
    shows(data, "Left out 1 row with no class.")
    expect(data.get_by_role("button", name="Add row")).to_be_visible()
    expect(data.get_by_text("Line 5 has 2 cells")).to_have_count(0)
