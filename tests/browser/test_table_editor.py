"""The table editor in a real browser. No edit is ever lost."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import server
from tests.browser.steps import settled
from tests.browser.test_data_page import click, shows, upload

HEIGHTS = "height,kind\n" + "".join(f"{150 + 7 * n},{'ab'[n > 3]}\n" for n in range(8))


@pytest.fixture
def editor(page):
    page.goto("/data")
    click(page, "Edit")
    expect(cell(page, "Day", 1)).to_be_focused()
    return page


def cell(page, column, row):
    return page.get_by_role("textbox", name=f"{column}, row {row}", exact=True)


def type_in(page, column, row, text):
    """Without pressing Enter."""
    cell(page, column, row).click()
    first, *others = text.split("\t")
    page.keyboard.type(first)
    for other in others:
        page.keyboard.press("Tab")
        page.keyboard.type(other)


def downloaded(page):
    with page.expect_download() as download:
        click(page, "Download")
    return download.value.path().read_text(encoding="utf-8-sig").splitlines()


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+V")


def test_an_edit_changes_the_tree_and_undo_changes_it_back(editor):
    type_in(editor, "Temperature", 1, "Mild\n")
    shows(editor, "The tree did not change.")
    type_in(editor, "PlayTennis", 3, "No")
    shows(editor, "At the root, the old tree splits on Outlook and the new one splits on Humidity.")
    click(editor, "Undo")
    expect(cell(editor, "PlayTennis", 3)).to_have_value("Yes")
    editor.keyboard.press("Control+Z")
    expect(cell(editor, "Temperature", 1)).to_have_value("Hot")
    expect(editor.get_by_role("button", name="Undo")).to_be_disabled()
    click(editor, "Redo")
    expect(cell(editor, "Temperature", 1)).to_have_value("Mild")


def test_a_cell_that_was_not_left_reaches_download_done_and_step(editor):
    for row, word, saved in ((1, "Fog", "Fog"), (4, "Brûme", "Brûme"), (5, "=Snow", "'=Snow")):
        type_in(editor, "Outlook", row, word)
        assert downloaded(editor)[row].split(",")[1] == saved
    type_in(editor, "Outlook", 2, "Hail")
    click(editor, "Done")
    expect(editor.get_by_role("cell", name="Hail", exact=True)).to_be_visible()
    click(editor, "Edit")
    for role, name, word in (("link", "Step", "Sleet"), ("button", "Step through ID3", "Dust")):
        type_in(editor, "Outlook", 3, word)
        editor.get_by_role(role, name=name).click()
        expect(editor.locator(".stage")).to_contain_text(word, use_inner_text=True)
        editor.get_by_role("link", name="Data").click()


def test_a_cell_that_was_not_left_outlasts_a_reload(editor):
    type_in(editor, "Outlook", 1, "Fog")
    editor.reload()
    expect(cell(editor, "Outlook", 1)).to_have_value("Fog")
    expect(editor.locator(".viewer")).to_contain_text("Outlook = Fog")
    type_in(editor, "Outlook", 2, "Hail\n")
    click(editor, "Remove row")
    editor.reload()
    expect(cell(editor, "Outlook", 2)).to_have_value("Hail")
    assert [line[:6] for line in downloaded(editor)[1:4]] == ["D1,Fog", "D2,Hai", "D4,Rai"]


def test_each_row_of_a_blank_table_is_its_own(page):
    page.goto("/data")
    click(page, "Blank table")
    type_in(page, "Attribute 1", 1, "sun\tdry\tyes")
    cell(page, "Class", 5).click()
    type_in(page, "Attribute 1", 6, "rain\twet\tno\tfog")
    assert downloaded(page)[1:] == ["sun,dry,yes", *[",,"] * 4, "rain,wet,no", "fog,,"]
    click(page, "Done")
    shows(page, "2 rows, 2 attributes.")


def test_a_table_with_no_class_yet_is_kept(page):
    page.goto("/data")
    click(page, "Blank table")
    type_in(page, "Attribute 1", 1, "sun\nrain")
    click(page, "Done")
    shows(page, "The table is saved as you typed it")
    settled(page)
    page.reload()
    expect(cell(page, "Attribute 1", 2)).to_have_value("rain")
    type_in(page, "Class", 1, "yes")
    shows(page, "Left out 1 row with no class.")


def test_edits_after_a_stray_letter_are_kept(page):
    page.goto("/data")
    upload(page, "heights.csv", HEIGHTS)
    shows(page, "8 rows")
    click(page, "Edit")
    type_in(page, "height", 1, "8o\n161\n162")
    click(page, "Done")
    shows(page, "height holds numbers, but row 1 has “8o”.")
    settled(page)
    page.reload()
    type_in(page, "height", 1, "80")
    assert downloaded(page)[1:4] == ["80,a", "161,a", "162,a"]


def test_keys_rows_columns_and_a_paste(editor):
    for key in ("ArrowRight", "ArrowDown", "End", "ArrowLeft"):
        editor.keyboard.press(key)
    editor.keyboard.type("Gale")
    editor.keyboard.press("Escape")
    expect(cell(editor, "Wind", 2)).to_be_focused()
    expect(cell(editor, "Wind", 2)).to_have_value("Strong")
    click(editor, "Remove column")
    click(editor, "Add column")
    expect(editor.get_by_role("textbox", name="Name of column 5")).to_have_value("Attribute 5")
    editor.keyboard.type("Mood\n")
    paste(editor, "glad\tYes\r\nsad\tYes\r\n")
    click(editor, "Add row")
    editor.keyboard.type("D0")
    assert downloaded(editor)[:4] == [
        "Day,Outlook,Temperature,Humidity,Mood,PlayTennis",
        "D1,Sunny,Hot,High,glad,Yes",
        "D0,,,,,",
        "D2,Sunny,Hot,High,sad,Yes",
    ]
    editor.get_by_role("textbox", name="Name of column 5").fill("Day")
    editor.keyboard.press("Enter")
    shows(editor, "There is already a column “Day”.")
    expect(editor.get_by_role("textbox", name="Name of column 5")).to_have_value("Mood")


def test_the_end_of_a_long_table_can_be_reached(page):
    page.goto("/data?dataset=titanic")
    click(page, "Edit")
    expect(page.locator(".data-grid input:focus")).to_have_count(1)
    page.keyboard.press("Control+End")
    page.keyboard.type("perhaps")
    expect(page.locator(".data-grid input:focus")).to_be_in_viewport()
    assert page.locator(".data-grid tr").count() < 60
    lines = downloaded(page)
    assert len(lines) == 2202 and lines[-1].endswith(",perhaps")


def test_another_page_asks_about_a_table_that_cannot_be_read_yet(page):
    page.goto("/data")
    upload(page, "heights.csv", HEIGHTS)
    shows(page, "8 rows")
    click(page, "Edit")
    type_in(page, "height", 1, "8o")
    page.get_by_role("link", name="Step", exact=True).click()
    shows(page, "cannot be read yet. height holds numbers")
    click(page, "Numbers, with text as missing")
    shows(page, "Step 1 of")


def test_two_tabs_edit_one_table(editor):
    type_in(editor, "Outlook", 1, "Fog\n")
    editor.wait_for_url("**table=*")
    other = editor.context.new_page()
    other.goto(editor.url)
    click(other, "Edit")
    type_in(other, "Outlook", 5, "Hail\n")
    editor.bring_to_front()
    expect(cell(editor, "Outlook", 5)).to_have_value("Hail")
    type_in(editor, "Outlook", 7, "Snow")
    assert [line.split(",")[1] for line in downloaded(editor)[1:8:2]] == [
        "Fog",
        "Overcast",
        "Hail",
        "Snow",
    ]


def test_a_class_keeps_its_colour_across_edits(page):
    def colours():
        rows = page.get_by_role("table", name="Class balance").locator("tr").all()
        return {
            r.locator("th").inner_text(): r.locator("i").get_attribute("style").split()[-1]
            for r in rows
        }

    page.goto("/data")
    upload(page, "heights.csv", HEIGHTS)
    shows(page, "8 rows")
    expect(page.get_by_role("table", name="Class balance").locator("th")).to_have_text(["a", "b"])
    before = colours()
    click(page, "Edit")
    type_in(page, "kind", 1, "c\nb")
    click(page, "Done")
    expect(page.get_by_role("table", name="Class balance").locator("th")).to_have_text(list("cba"))
    assert before.items() < colours().items()


def test_an_edit_outlasts_a_restart_of_the_server(new_page):
    port = server.free_port()
    page = new_page(base_url=f"http://127.0.0.1:{port}")
    with server.app(port):
        page.goto("/data")
        click(page, "Edit")
        type_in(page, "Outlook", 1, "Fog\n")
        page.wait_for_url("**table=*")
    type_in(page, "Outlook", 3, "Hail\n")
    with server.app(port):
        expect(page.locator(".data-grid")).to_have_attribute("aria-busy", "false", timeout=90_000)
        assert [line.split(",")[1] for line in downloaded(page)[1:4]] == ["Fog", "Sunny", "Hail"]


def test_an_edit_made_before_slow_storage_has_answered_stays_on_show(page):
    page.goto("/step?dataset=play_tennis&step=5")
    page.wait_for_url("**rules=*")
    page.add_init_script("""
      const { set } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "onsuccess");
      Object.defineProperty(IDBOpenDBRequest.prototype, "onsuccess", {
        set(then) { set.call(this, () => (window.answer = then)); },
      });""")
    page.goto("/data?dataset=play_tennis")
    click(page, "Edit")
    type_in(page, "PlayTennis", 3, "No\n")
    shows(page, "the new one splits on Humidity")
    page.evaluate("answer()")
    page.wait_for_url("**table=own*")
    expect(cell(page, "PlayTennis", 3)).to_have_value("No")


def test_an_edit_that_is_answered_during_a_slow_reload_is_still_on_show(editor):
    def after_the_answer(request):
        # The old page lives on meanwhile, but the browser has already chosen the address to load.
        with editor.expect_console_message(lambda message: message.text == "answered"):
            pass
        request.continue_()

    editor.route("**/data?*", after_the_answer)
    with editor.expect_event("load"):
        editor.evaluate("""() => {
          document.execCommand("insertText", false, "Monday");
          new BroadcastChannel("id3lab").onmessage = () => console.log("answered");
          location.reload();
        }""")
    expect(editor.get_by_role("combobox", name="Dataset")).to_have_value(re.compile("edited"))
