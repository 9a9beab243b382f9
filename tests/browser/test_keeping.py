import base64
import gzip
import json
import os
import re

from playwright.sync_api import expect

from tests.browser import server
from tests.browser.steps import (
    at_step,
    choose,
    go_to,
    opened,
    press,
    session_of,
    settled,
    upload,
    wait_for_new_session,
)
from tests.browser.stored import refresh_once_stored, wait_until_stored
from tests.browser.test_practice_page import begin, box, keys
from tests.tables import FIXTURES

TABLE = "sky,wind,kite\nclear,brisk,up\nclear,calm,down\ngrey,brisk,up\ngrey,calm,down\n"


def stepping_own_table(page, table=TABLE):
    upload(opened(page), "kites.csv", table)
    go_to(page, "Step")
    at_step(page, 1)
    press(page, "ArrowRight", 3)
    at_step(page, 4)
    page.wait_for_url(re.compile("step=4"))
    return page


def shows_own_table(page, step=4):
    at_step(page, step)
    expect(page.locator(".idea .sheet").first).to_contain_text("brisk")


def test_a_refresh_or_a_new_tab_keeps_a_table_of_several_megabytes(page):
    stepping_own_table(page, TABLE + "clear,brisk,up\n" * 400_000).reload()
    shows_own_table(page)
    (tab := page.context.new_page()).goto("/")
    shows_own_table(tab)


def test_one_tab_never_undoes_anothers_work(page):
    other = opened(page).context.new_page()
    refresh_once_stored(stepping_own_table(other), "kites.csv")
    shows_own_table(other)
    other.close()
    upload(page, "kites.csv", TABLE.replace("brisk", "gusty"))
    refresh_once_stored(page, base64.b64encode(TABLE.replace("brisk", "gusty").encode()).decode())
    expect(page.get_by_role("combobox", name="Dataset")).to_have_value("(2) kites.csv")
    choose(page, "Dataset", "kites.csv")
    go_to(page, "Step")
    shows_own_table(page)


def test_following_a_lecturers_link_keeps_the_students_table(page):
    opened(stepping_own_table(page), "dataset=zoo", step=2)
    page.get_by_role("combobox", name="Dataset").click()
    page.get_by_role("option", name="kites.csv").click()
    shows_own_table(page)


def test_another_visitor_sees_a_table_only_through_a_share_link(page, new_page):
    stepping_own_table(page)
    (other := new_page()).goto(page.url)
    expect(other.get_by_test_id("stAlert")).to_contain_text("own browser")
    expect(other.locator(".sheet .rows")).to_contain_text("Overcast")

    page.get_by_role("button", name="Save or share").click()
    link = page.get_by_test_id("stCode").inner_text().strip()
    (other := new_page()).goto(link[:-20])
    expect(other.get_by_test_id("stAlert")).to_contain_text("damaged")
    other.goto(link)
    shows_own_table(other)


def test_saved_work_opens_elsewhere_and_a_damaged_file_changes_nothing(page, new_page):
    stepping_own_table(page).get_by_role("button", name="Save or share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save all my work").click()
    content, other = download.value.path().read_bytes(), opened(new_page())
    for buffer in (content, content[:-9]):
        expect(other.get_by_text("Open saved work")).to_be_hidden()
        other.get_by_role("button", name="Save or share").click()
        file = {"name": "work.id3lab", "mimeType": "application/json", "buffer": buffer}
        other.locator("input[type=file]").set_input_files(file)
        shows_own_table(other)
    expect(other.get_by_test_id("stAlert")).to_contain_text("damaged")
    shows_own_table(other)


def test_a_link_works_on_a_new_server_and_a_restart_keeps_the_step(new_page):
    port = server.free_port()
    page = new_page(base_url=f"http://127.0.0.1:{port}")
    with server.app(port):
        stepping_own_table(page)
        visit = session_of(page)
    with server.app(port):
        wait_for_new_session(page, visit, step=4)
        shows_own_table(page)
        press(page, "ArrowRight")
        shows_own_table(page, step=5)


def menu(page):
    page.get_by_role("button", name="Save or share").click()
    expect(page.get_by_role("button", name="Save all my work")).to_be_visible()
    return page


def link_from(page):
    link = menu(page).get_by_test_id("stCode").inner_text().strip()
    press(page, "Escape")
    return link


def split_on(page, attribute):
    page.get_by_role("button", name=attribute, exact=True).click()
    page.get_by_role("button", name=f"Split on {attribute} instead").click()
    expect(page.get_by_role("button", name="Let ID3 choose")).to_be_visible()


def dataset(page):
    return expect(page.get_by_role("combobox", name="Dataset"))


def stored_text(page):
    return page.evaluate(
        """async () => {
          const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
          const database = await result(indexedDB.open("id3lab"));
          return JSON.stringify(await result(database.transaction("work").objectStore("work").getAll()));
        }"""  # noqa: E501
    )


def test_open_tabs_follow_each_other_and_a_box_not_yet_left_is_kept(page):
    begin(page)
    begin(busy := page.context.new_page())
    keys(busy, "5\n9\n0.94\n")
    expect(page.locator('.field[data-verdict="right"]')).to_have_count(3)
    box(page, "gain of Wind").click()
    keys(page, "0.04")
    page.reload()
    expect(page.locator('.field[data-verdict="right"]')).to_have_count(3)
    expect(box(page, "gain of Wind")).to_have_value("0.04")
    box(page, "gain of Wind").press("End")
    keys(page, "8\n")
    expect(box(busy, "gain of Wind")).to_have_value("0.048")


def test_a_reload_keeps_the_step_of_an_overruled_tree_and_an_address_leaves_it_mine(page):
    split_on(opened(page, step=7), "Wind")
    press(page, "ArrowRight", 13)
    at_step(page, 20)
    mine = page.locator(".stage .count").inner_text()
    refresh_once_stored(page, '["Wind",null')
    expect(page.locator(".stage .count")).to_have_text(mine)

    opened(page, "dataset=play_tennis&rules=weka", step=7)
    expect(page.get_by_test_id("stAlert")).to_contain_text("Yours is unchanged")
    expect(page.locator(".sentence")).to_contain_text("Outlook")
    page.go_back()
    expect(page.locator(".stage .count")).to_have_text(mine)
    dataset(page).to_have_value("PlayTennis")
    assert "rules=textbook" in page.url


def test_a_link_opens_its_own_page_and_copies_without_the_clipboard_api(page, new_page):
    page.add_init_script("delete Navigator.prototype.clipboard")
    begin(page)
    keys(page, "5\n")
    menu(page).get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    press(page, "Escape")
    begin(other := new_page(), pasted(page))
    expect(other.locator(".practice input").first).to_have_value("")


def pasted(page):
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    press(page, "Control+V")
    return page.evaluate("document.activeElement.value").strip()


def test_a_link_keeps_a_predicted_step_hidden(page, new_page):
    opened(page).get_by_text("Predict first").click()
    page.wait_for_url(re.compile("predict=true"))
    page.locator("[data-do=next]").click()
    page.wait_for_url(re.compile("step=2&hidden=true"))
    hidden = page.locator(".sentence").inner_text()
    (other := new_page()).goto(link_from(page))
    other.wait_for_url(re.compile("step=2&hidden=true"))
    expect(other.locator(".sentence")).to_have_text(hidden, use_inner_text=True)


def test_two_tabs_with_a_table_near_the_limit_each_are_both_restored(page):
    other = opened(page).context.new_page()
    for tab, name in ((page, "first"), (opened(other), "second")):
        upload(tab, f"{name}.csv", TABLE + f"{name * 19},brisk,up\n"[-100:] * 96_000)
    refresh_once_stored(page, "second.csv")
    dataset(page).to_have_value("first.csv")
    choose(page, "Dataset", "second.csv")
    expect(page.get_by_text("96,004 rows").first).to_be_visible()


def test_renaming_removing_and_clearing_reach_the_store_and_other_tabs(page):
    other = opened(stepping_own_table(page).context.new_page(), "dataset=xor")
    menu(page).get_by_role("button", name="Rename, remove or clear").click()
    page.get_by_role("textbox", name="Name of table 1").fill("Week 3")
    press(page, "Enter")
    dataset(page).to_have_value("Week 3")
    choose(other, "Dataset", "Week 3")
    shows_own_table(other)

    page.get_by_role("button", name="Remove", exact=True).click()
    page.get_by_role("button", name="Remove the table").click()
    dataset(other).to_have_value("PlayTennis")
    assert base64.b64encode(TABLE.encode()).decode() not in stored_text(page)

    upload(other, "secret.csv", TABLE)
    expect(page.get_by_role("textbox", name="Name of table 1")).to_have_value("secret.csv")
    page.get_by_role("button", name="Clear everything").click()
    page.get_by_role("button", name="Delete everything").click()
    dataset(other).to_have_value("PlayTennis")
    assert not re.search("secret|contents", stored_text(page))


def test_a_held_key_stays_within_webkits_limit_on_the_address(page):
    page.add_init_script(
        """const replace = history.replaceState, times = (window.addressWrites = []);
        history.replaceState = (...all) => (times.push(Date.now()), replace.apply(history, all));"""
    )
    opened(page, "dataset=zoo")
    press(page, "ArrowRight", 150)
    at_step(page, 151)
    page.wait_for_url(re.compile("step=151"))
    times = page.evaluate("addressWrites")
    assert all(last - first > 30_000 for first, last in zip(times, times[100:], strict=False))


def test_a_browser_that_cannot_store_says_so(page):
    page.add_init_script("IDBObjectStore.prototype.put = () => { throw new Error('full'); }")
    upload(opened(page), "kites.csv", TABLE)
    expect(page.get_by_text("storage is full")).to_be_visible()


def with_store(page, version, tab=None):
    page.goto("/_stcore/health")
    page.evaluate(
        """async ([entries, tab]) => {
          if (tab) sessionStorage.id3lab = tab;
          const opening = indexedDB.open("id3lab", 1);
          opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore("work", { keyPath: "key" });
            for (const entry of entries) store.put(entry);
          };
          await new Promise((done) => (opening.onsuccess = done));
          history.replaceState(null, "", "/step?dataset=restaurant&rules=weka&step=13");
        }""",
        [json.loads((FIXTURES / version / "browser.json").read_text("utf-8")), tab],
    )
    return page


def test_a_tab_that_was_open_during_the_upgrade_keeps_its_own_view(page):
    with_store(page, "version_1", "1798901283547 0.11505955610397489").reload()
    page.wait_for_url(re.compile("order=breadth"))
    at_step(page, 13)


def test_what_version_1_kept_in_the_browser_opens_whole(page):
    with_store(page, "version_1").goto("/")
    at_step(page, 10)
    wait_until_stored(page, '"table":')  # the last view, which takes the old entries' place
    assert '"answers"' not in stored_text(page)
    page.reload()
    at_step(page, 10)
    go_to(page, "Evaluate")
    expect(page.get_by_role("combobox", name="Test set")).to_have_value("kites test.csv")
    go_to(page, "Compare")
    page.get_by_role("button", name="Its settings").click()
    expect(page.get_by_role("spinbutton", name="Minimum rows to split")).to_have_value("3")
    press(page, "Escape")
    settled(page)
    page.get_by_text("My own tree", exact=True).click()
    tree = page.get_by_role("textbox", name="Your tree")
    expect(tree).to_have_value(re.compile("'Strong': 'No'"))
    page.goto("/practice?dataset=play_tennis")
    expect(page.locator('.field[data-verdict="right"] input')).to_have_value("0.971")


def test_what_version_2_kept_in_the_browser_opens_whole_on_each_visit(page):
    with_store(page, "version_2").goto("/")
    at_step(page, 6)
    wait_until_stored(page, '["format"')
    page.goto("/data?table=own&id=t-33d9ccbfe4")
    expect(page.get_by_text("26 rows, 3 attributes.")).to_be_visible()
    go_to(page, "Practice")
    expect(box(page, "entropy at this node")).to_have_value("7")


def test_back_leaves_an_address_of_the_home_page(page):
    stepping_own_table(page).goto("/?dataset=zoo&step=2")
    page.wait_for_url(re.compile(r"/step\?dataset=zoo&rules="))
    page.evaluate("history.back()")
    shows_own_table(page)


def test_a_table_too_big_for_a_link_is_shared_as_a_file_of_its_own(page, new_page):
    rows = "".join(f"clear,brisk {row * 7919 % 10007},up\n" for row in range(3000))
    upload(opened(page), "private.csv", TABLE.replace("sky", "secret"))
    upload(page, "big.csv", TABLE + rows * 2)
    dataset(page).to_have_value("big.csv")
    with page.expect_download() as download:
        menu(page).get_by_role("button", name="Save this table and step").click()
    assert b"secret" not in gzip.decompress(download.value.path().read_bytes())
    menu(other := opened(new_page())).locator("input[type=file]").set_input_files(
        download.value.path()
    )
    dataset(other).to_have_value("big.csv")


def test_a_table_too_big_to_keep_is_named_and_costs_no_other(page):
    upload(stepping_own_table(page), "huge.csv", TABLE + f"{'grey' * 25},brisk,up\n" * 100_000)
    expect(page.get_by_text("keeps no table over 10 MB")).to_contain_text("huge.csv")
    page.on("dialog", lambda dialog: dialog.accept())
    refresh_once_stored(page, "huge.csv")
    expect(page.get_by_text("Open its file again")).to_contain_text("huge.csv")
    assert "kites.csv" in stored_text(page)


def open_file(page, content):
    file = {"name": "work.id3lab", "mimeType": "application/json", "buffer": content}
    menu(page).locator("input[type=file]").set_input_files(file)


def test_version_1_answers_below_a_split_of_known_from_missing_are_shown(page):
    begin(page)
    open_file(page, (FIXTURES / "version_1" / "known_or_missing.id3lab").read_bytes())
    expect(box(page, "count of y at this node")).to_have_value("4")
    expect(page.get_by_role("navigation", name="Where you are")).to_contain_text("size is known")


def test_a_damaged_node_or_split_in_a_version_1_file_hides_no_answer(page):
    begin(page)
    keys(page, "5\n")
    expect(page.locator('.field[data-verdict="right"]')).to_have_count(1)
    record = (FIXTURES / "version_1" / "work.id3lab").read_text().replace("Outlook", "Outlouk")
    record = json.loads(record) | {"dataset": "play_tennis", "own": False, "settings": {}}
    open_file(page, json.dumps(record).encode())
    expect(box(page, "entropy at this node")).to_have_value("0.940")
    expect(page.locator(".practice input").first).to_have_value("5")


def test_tables_beyond_a_visits_memory_wait_in_the_browser_until_chosen(new_page):
    port = server.free_port()
    with server.app(port, env=os.environ | {"ID3LAB_UPLOAD_MB": "1"}):
        page = opened(new_page(base_url=f"http://127.0.0.1:{port}"))
        for count, name in enumerate("abcd", 7000):
            upload(page, f"{name}.csv", TABLE + f"{name * 90},brisk,up\n" * count)
            dataset(page).to_have_value(f"{name}.csv")
        refresh_once_stored(page, "d.csv")
        expect(menu(page).get_by_text("but not the rows")).to_be_visible()
        press(page, "Escape")
        for count, name in enumerate("abcd", 7004):
            choose(page, "Dataset", f"{name}.csv")
            expect(page.get_by_text(f"{count:,} rows").first).to_be_visible()


def test_a_step_does_not_wipe_a_link_that_is_about_to_load(page, new_page):
    link = link_from(stepping_own_table(page))
    (other := opened(new_page())).evaluate(
        """(link) => {
          location.hash = new URL(link).hash;
          document.querySelector("[data-do=next]").click();
        }""",
        link,
    )
    shows_own_table(other)


def test_an_answer_that_is_half_typed_in_one_tab_arrives_whole_in_another(page):
    begin(page)
    begin(busy := page.context.new_page())
    box(busy, "entropy at this node").click()
    keys(busy, "0.9")
    keys(page, "5\n")
    expect(page.locator('.field[data-verdict="right"]')).to_have_count(1)
    begin(late := page.context.new_page())
    keys(busy, "4\n")
    for tab in (page, late):
        expect(box(tab, "entropy at this node")).to_have_value("0.94")
        expect(tab.locator('.field[data-verdict="right"]')).to_have_count(2)
