"""The table editor, given the messages that grid_actions.mjs would send."""

import io
import random

import openpyxl
import pytest

from id3core.data.source import ReadOptions, Source
from id3core.teach.work import saved
from pages.evaluate_parts.evaluating import CHOICES, Choices
from pages.shared.outbox import CARRIER
from tests.pages.app import opened
from tests.pages.messages import message, post
from tests.pages.shared.browser import Browser


def action(tab, what, row=0, column=0, **more):
    data = tab.data("grid")
    names, rows = [each["name"] for each in data["columns"]], data["rows"]
    saw = {"version": data["version"], "names": names, "height": len(rows)}
    if 0 <= row < len(rows):
        saw["cells"] = rows[row]
    if what == "type":
        more |= {"visit": random.random(), "texts": [saw.get("cells", names)[column], more["text"]]}
    body = {"do": what, "row": row, "column": column, "saw": saw, **more}
    return message(tab, "grid", body | {"table": data["table"], "into": data["into"]})


def do(tab, *arguments, **more):
    return post(tab, action(tab, *arguments, **more))


def outlooks(work, table=None):
    lines = work.source_of(table or work.table).content.decode().splitlines()
    return [line.split(",")[1] for line in lines[1:5]]


def two_editors():
    browser = Browser()
    one = browser.keep(do(browser.visit("data").click("Edit"), "type", 0, 1, text="Fog"))
    return browser, one, browser.visit("data").click("Edit")


def test_a_batch_that_is_repeated_or_overtaken_is_done_once_and_in_order():
    tab = opened("data").click("Edit")
    first, second = action(tab, "add row", 1), action(tab, "type", 1, 1, text="Fog")
    for batch in ([first, second], [first], [first, second]):
        post(tab, *batch)
    assert outlooks(tab.work) == ["Sunny", "Fog", "Sunny", "Overcast"]
    assert list(tab.work.names.values()) == ["play_tennis (edited).csv"]


def test_a_batch_for_an_earlier_session_is_left_for_the_browser_to_send_again():
    tab = opened("data").click("Edit")
    batch = {"visit": "over", "number": 1, "messages": [action(tab, "remove row")]}
    assert (tab.send(CARRIER, batch=batch).data(CARRIER)["receipt"], tab.work.names) == ({}, {})


def test_a_closed_tabs_edit_is_made_on_any_page_and_leaves_the_table_on_show():
    typed = action(opened("data").click("Edit"), "type", 0, 1, text="Fog")
    work = post(opened("step", dataset="zoo"), typed).work
    (edited,) = work.tables
    assert (work.table, outlooks(work, edited)[0]) == ("zoo", "Fog")


def test_an_edit_finds_its_row_after_another_tab_has_moved_it():
    browser, one, other = two_editors()
    late = action(one, "type", 2, 1, text="Hail")
    browser.keep(do(other, "remove row", 0))
    post(browser.tell(one), late)
    assert (outlooks(one.work), len(one.work.names)) == (["Sunny", "Hail", "Rain", "Rain"], 1)


def test_two_tabs_that_change_one_cell_keep_both_and_say_so():
    browser, one, other = two_editors()
    late, removal = action(one, "type", 1, 1, text="Hail"), action(one, "remove row", 1)
    browser.keep(do(other, "type", 1, 1, text="Snow"))
    post(browser.tell(one), late)
    assert [outlooks(one.work, table)[1] for table in one.work.tables] == ["Snow", "Hail"]
    assert "Both are kept" in browser.keep(one).text
    assert "Both are kept" in browser.visit("step").text
    assert "Both are kept" not in one.click("OK").text
    removal["serial"] += 100
    assert "another tab" in post(one, removal).data("grid")["message"]
    assert outlooks(one.work) == ["Fog", "Hail", "Overcast", "Rain"]


def test_an_older_version_in_an_opened_file_is_offered_as_a_copy():
    tab = do(opened("data").click("Edit"), "type", 0, 1, text="Fog")
    backup = saved.to_file(tab.work)
    do(tab, "remove row", 0).open("save popover")
    tab.widget("Open saved work").set_value(("my-work.id3lab", backup, "application/gzip"))
    assert "older version" in tab.open("save popover").text
    assert outlooks(tab.work)[0] == "Sunny"
    assert outlooks(tab.click("Open the older one as a copy").work)[0] == "Fog"
    assert len(tab.work.tables) == 2 and "The file has" not in tab.text


@pytest.mark.parametrize(
    "text",
    [
        "Age Job Loan\nYoung Part time No\nOld Unemployed Yes\nOld Full time Yes\n",
        "Age Job House Credit Loan\nOld Full time Yes Very good Yes\nYoung Retired No Fair No\n",
    ],
)
def test_a_table_from_a_pdf_goes_where_the_paste_box_would_take_it(text):
    tab = do(opened("data").click("Blank table"), "paste", text=text)
    assert tab.work.source == Source("Pasted table.csv", text.encode())


def test_a_column_of_words_pasted_into_the_blank_grid_stays_there():
    tab = do(opened("data").click("Blank table"), "paste", text="sun\nrain\n")
    assert tab.data("grid")["rows"] == [["sun", "", ""], ["rain", "", ""]]


def workbook():
    book = openpyxl.Workbook()
    training = [("sunny", "red", "yes"), ("rainy", "blue", "no")] * 3
    exam = [("sunny", "blue", "yes"), ("rainy", "red", "no"), ("rainy", "red", "yes")]
    for sheet, rows in ((book.active, training), (book.create_sheet("Exam"), exam)):
        for row in [("sky", "hat", "play"), *rows]:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return Source("games.xlsx", file.getvalue())


def test_an_edited_workbook_is_still_tested_on_its_second_sheet():
    tab = opened("data")
    tab.work.use(workbook(), options := ReadOptions(ignore=("hat",)))
    original = tab.work.table
    tab.work.put(CHOICES, Choices(method="test", test="sheet Exam"))
    do(tab.run().click("Edit"), "type", 0, 0, text="foggy")
    assert tab.work.table != original and "2 of 3 right" in tab.go_to("evaluate").text
    assert tab.work.options_of(original) == options
    tab.work.remove(original)
    saved.open_work((later := opened("evaluate")).work, saved.from_file(saved.to_file(tab.work)))
    assert "2 of 3 right" in later.run().text


def test_an_edited_monks_problem_keeps_its_test_set():
    tab = do(opened("data", dataset="monks1").click("Edit"), "remove row")
    assert "of 432 right" in tab.go_to("evaluate").text
