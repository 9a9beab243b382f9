"""The browser's storage answers late, or never."""

from playwright.sync_api import expect

from tests.browser.steps import at_step, choose, go_to, opened, press, settled, upload
from tests.browser.test_keeping import (
    TABLE,
    dataset,
    link_from,
    shows_own_table,
    split_on,
    stepping_own_table,
)
from tests.browser.test_table_editor import cell, click, type_in

HOLD_BACK = """
  const { set } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "onsuccess");
  const asked = new Promise((answer) => (window.answer = answer));
  Object.defineProperty(IDBOpenDBRequest.prototype, "onsuccess", {
    set(then) { set.call(this, () => asked.then(then)); },
  });"""
ENDLESS_WRITE = """void (IDBObjectStore.prototype.put = function again() {
  this.get("nothing").onsuccess = () => again.call(this);
})"""


def warning(page):
    return expect(page.get_by_text("storage is not answering"))


def answer(page):
    with page.expect_event("framenavigated"):  # the address is written once the work is back
        page.evaluate("answer()")


def class_is(page, name):
    expect(page.get_by_role("radio", name=name, exact=True)).to_be_checked()


def choose_class(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    expect(page.get_by_role("button", name="PlayTennis", exact=True)).to_be_visible()


def test_a_class_chosen_before_storage_answers_stays_the_students_own(page):
    opened(page, "dataset=xor").add_init_script(HOLD_BACK)
    page.goto("/data?dataset=play_tennis")
    choose_class(page, "Wind")
    answer(page)
    dataset(page).to_have_value("PlayTennis")
    class_is(page, "Wind")


def test_steps_taken_before_storage_answers_are_not_undone(page):
    opened(page, "dataset=xor").add_init_script(HOLD_BACK)
    page.goto("/step?dataset=play_tennis&step=1")
    at_step(page, 1)
    press(page, "ArrowRight", 2)
    at_step(page, 3)
    answer(page)
    assert "step=3" in page.url
    at_step(page, 3)


def test_work_on_a_reloaded_address_goes_to_the_students_own_table(page):
    split_on(opened(page, step=7), "Wind")
    page.wait_for_url("**splits=*")
    go_to(page, "Data")
    page.add_init_script(HOLD_BACK)
    page.reload()
    warning(page).to_be_visible()
    choose_class(page, "Outlook")
    answer(page)
    dataset(page).to_have_value("PlayTennis")
    class_is(page, "Outlook")


def test_the_page_goes_on_without_storage_and_joins_both_when_it_answers(page):
    stepping_own_table(page).add_init_script(HOLD_BACK)
    page.reload()
    warning(page).to_be_visible()
    at_step(page, 1)
    page.get_by_role("link", name="Data", exact=True).click()
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"a,b\nx,y\nz,w\n"}
    page.locator("input[type=file]").set_input_files(file)
    dataset(page).to_have_value("new.csv")
    answer(page)
    warning(page).to_be_hidden()
    dataset(page).to_have_value("new.csv")
    choose(page, "Dataset", "kites.csv")
    go_to(page, "Step")
    shows_own_table(page)


def test_a_link_opens_without_storage(page, new_page):
    (other := new_page()).add_init_script(HOLD_BACK)
    other.goto(link_from(stepping_own_table(page)))
    shows_own_table(other)
    answer(other)
    warning(other).to_be_hidden()
    shows_own_table(other)


def test_the_next_page_finishes_a_write_that_never_ended(page):
    upload(opened(page), "kites.csv", TABLE)
    click(page, "Edit")
    page.evaluate(ENDLESS_WRITE)
    type_in(page, "sky", 1, "foggy\n")
    warning(page).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(cell(page, "sky", 1)).to_have_value("foggy")


def test_work_done_before_storage_answers_outlasts_a_reload(page):
    stepping_own_table(page).add_init_script(HOLD_BACK)
    page.goto("/data?dataset=play_tennis")
    click(page, "Edit")
    type_in(page, "PlayTennis", 3, "No\n")
    expect(page.get_by_text("The tree changed")).to_be_visible()
    click(page, "Done")
    choose_class(page, "Wind")
    page.wait_for_function(r"/target\W+Wind/.test(JSON.stringify(localStorage))")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    dataset(page).to_have_value("PlayTennis")
    answer(page)
    dataset(page).to_have_value("play_tennis (edited).csv")
    class_is(page, "Wind")
    expect(page.locator(".data-grid tbody tr").nth(2)).to_contain_text("WeakNo")
    page.wait_for_function("!JSON.stringify(localStorage).includes('id3lab')")
    choose(page, "Dataset", "kites.csv")


def test_steps_taken_before_storage_answers_outlast_a_reload(page):
    opened(page, "dataset=xor").add_init_script(HOLD_BACK)
    page.goto("/step?dataset=play_tennis&step=1")
    at_step(page, 1)
    settled(page)
    press(page, "ArrowRight", 2)
    at_step(page, 3)
    page.reload()
    at_step(page, 1)
    answer(page)
    at_step(page, 3)
