"""The student leaves, or the connection fails, at the worst moment."""

import re

from playwright.sync_api import expect

from tests.browser import server
from tests.browser.steps import at_step, choose, go_to, opened, press, settled
from tests.browser.stored import wait_until_stored
from tests.browser.test_keeping import dataset
from tests.browser.test_practice_page import begin, keys
from tests.browser.test_table_editor import cell, click, downloaded, type_in

# What the page sends, or what it is sent, waits from `hold` until `release`.
SLOW_LINK = """{
  let holding = "";
  let awaited = "";
  const waiting = [];
  const pass = (way, action) => (holding === way ? waiting.push(action) : action());
  window.hold = (way) => (holding = way);
  window.holdFrom = (words) => (awaited = words);
  let text = "";
  window.heldText = () => text;
  window.held = () => waiting.length;
  window.release = () => ((holding = ""), waiting.splice(0).forEach((action) => action()));
  const { send, addEventListener } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    const copy = data.slice();
    pass("up", () => send.call(this, copy));
  };
  WebSocket.prototype.addEventListener = function (type, listener) {
    const slowly = (event) => {
      const words = new TextDecoder().decode(event.data);
      if (awaited && words.includes(awaited)) [holding, awaited] = ["down", ""];
      if (holding === "down") text += words;
      pass("down", () => listener(event));
    };
    addEventListener.call(this, type, type === "message" ? slowly : listener);
  };
}"""


def editing(page, address="/data"):
    page.add_init_script(SLOW_LINK)
    page.goto(address)
    click(page, "Edit")
    expect(cell(page, "Day", 1)).to_be_focused()
    return page


def two_editors(page):
    type_in(editing(page), "Outlook", 1, "Fog\n")
    wait_until_stored(page, "(edited).csv")
    return page, editing(page.context.new_page(), page.url)


def outlooks(page):
    return [line.split(",")[1] for line in downloaded(page)[1:]]


def test_back_while_typing_keeps_the_cell(page):
    go_to(opened(page), "Data")
    click(page, "Edit")
    type_in(page, "Outlook", 1, "Fog")
    page.go_back()
    expect(page.locator(".stage")).to_contain_text("Fog", use_inner_text=True)


def test_a_pick_before_the_rest_of_the_page_has_come_is_for_the_table_on_show(page):
    page.add_init_script(SLOW_LINK)
    opened(page)
    settled(page)
    page.evaluate("holdFrom('positionKey')")  # the store's update, which ends a run
    choose(page, "Dataset", "XOR")
    expect(page.locator(".stage")).not_to_contain_text("PlayTennis", use_inner_text=True)
    page.locator(".stage .count").click()
    press(page, "ArrowRight", 4)
    click(page, "Make it a leaf")
    page.wait_for_function("held()")
    page.evaluate("release()")
    expect(page.get_by_role("button", name="Beat ID3 (1)")).to_be_visible()


def test_the_last_tables_controls_do_not_change_the_next_table_on_a_slow_link(page):
    page.add_init_script(SLOW_LINK)
    page.goto("/data?dataset=hours_played")
    page.wait_for_url(re.compile("rules="))
    settled(page)
    page.evaluate("hold('down')")
    choose(page, "Dataset", "XOR")
    page.wait_for_function("heldText().includes('positionKey')")  # the run has ended
    click(page, "Paste")  # which sends "As a number" again
    page.wait_for_function("heldText().split('positionKey').length > 2")
    page.evaluate("release()")
    page.wait_for_url(re.compile("dataset=xor"))
    expect(page.locator("textarea")).to_be_visible()
    settled(page)
    expect(page.get_by_role("radio", name="As classes")).to_be_checked()
    assert "read=" not in page.url


def test_a_second_click_on_reset_does_not_bring_the_settings_back_on_a_slow_link(page):
    page.add_init_script(SLOW_LINK)
    opened(page)
    click(page, "Settings")
    depth = page.get_by_role("spinbutton", name="Maximum depth")
    depth.fill("1")
    depth.press("Enter")
    expect(page.get_by_text("You have changed")).to_be_visible()
    settled(page)
    page.evaluate("hold('down')")
    for runs in (1, 2):  # the second click sends the depth of 1 again
        click(page, "Reset the settings")
        page.wait_for_function(f"heldText().split('positionKey').length > {runs}")
    page.evaluate("release()")
    page.wait_for_function("held() === 0")
    choose(page, "Order", "Breadth first")
    page.wait_for_url(re.compile("order="))
    settled(page)
    expect(depth).to_have_value("")
    expect(page.get_by_role("button", name="Reset the settings")).to_be_disabled()


def test_the_next_tab_has_what_was_typed_as_the_last_one_closed(page):
    editing(page).evaluate("hold('up')")
    click(page, "Add row")
    type_in(page, "Outlook", 2, "Fog\tHot\tHigh\tWeak\tNo")
    after = page.context.new_page()
    page.close()
    after.goto("/")
    expect(after.locator(".stage")).to_contain_text("Fog", use_inner_text=True)
    go_to(after, "Data")
    assert outlooks(after)[:4] == ["Sunny", "Fog", "Sunny", "Overcast"]
    after.wait_for_function("!JSON.stringify(localStorage).includes('Fog')")


def test_an_open_tab_finishes_the_work_of_one_that_closed(page):
    page, other = two_editors(page)
    other.evaluate("hold('up')")
    type_in(other, "Outlook", 2, "Hail")
    with other.expect_event("close"):
        other.close(run_before_unload=True)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(cell(page, "Outlook", 2)).to_have_value("Hail")


def test_two_tabs_on_a_slow_link_keep_both_versions_and_say_so(page):
    tabs = two_editors(page)
    for tab, row, word in zip(tabs, (2, 3), ("Hail", "Snow"), strict=True):
        tab.evaluate("hold('down')")
        type_in(tab, "Outlook", row, f"{word}\n")
        tab.wait_for_function("held()")
    for tab in tabs:
        tab.evaluate("release()")
    for tab in tabs:
        expect(tab.get_by_text("Both are kept")).to_be_visible()
    expect(cell(tabs[0], "Outlook", 2)).to_have_value("Hail")
    click(tabs[0], "Show the other one")
    for tab in tabs:
        dataset(tab).to_have_value(re.compile("other version"))
    expect(tabs[0].get_by_role("cell", name="Snow", exact=True)).to_be_visible()
    expect(cell(tabs[1], "Outlook", 3)).to_have_value("Snow")


def test_what_is_done_while_the_server_is_down_is_finished_when_it_is_back(new_page):
    port = server.free_port()
    stepping = new_page(base_url=f"http://127.0.0.1:{port}")
    practising, typing = stepping.context.new_page(), stepping.context.new_page()
    with server.app(port):
        opened(stepping, "dataset=xor", step=5)
        begin(practising, "/practice?dataset=restaurant")
        editing(typing, "/data?dataset=play_tennis")
    click(stepping, "Make it a leaf")
    expect(stepping.get_by_text("No connection to the server")).to_be_visible()
    expect(stepping.locator(".asks .picks")).to_have_css("opacity", "0.5")
    practising.locator(".practice input").first.click()
    keys(practising, "6\n6\n1\n")
    type_in(typing, "Outlook", 1, "Fog")
    typing.close()
    with server.app(port):
        right = practising.locator('.field[data-verdict="right"]')
        expect(right).to_have_count(3, timeout=90_000)
        expect(stepping.get_by_role("button", name="Let ID3 choose")).to_be_visible(timeout=90_000)
        at_step(stepping, 5)
        expect(stepping.get_by_text("No connection to the server")).to_be_hidden()
        stepping.get_by_role("combobox", name="Dataset").click()
        stepping.get_by_role("option", name="play_tennis (edited).csv").click()
        expect(stepping.locator(".stage")).to_contain_text("Fog", use_inner_text=True)
