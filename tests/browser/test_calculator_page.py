from playwright.sync_api import expect

from tests.browser import server
from tests.browser.test_practice_page import keys


def count(page, branch, label):
    return page.get_by_role("textbox", name=f"Branch {branch}, class {label}", exact=True)


def paste_counts(box, text):
    box.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    box.click()
    box.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    box.press("ControlOrMeta+v")


def result(page):
    return expect(page.get_by_role("tabpanel").first)


def test_the_grid_grows_as_counts_are_typed_and_is_kept(page):
    page.goto("/calculator")
    result(page).to_contain_text("0.247")
    page.get_by_role("button", name="Clear", exact=True).click()
    keys(page, "4\t1\t0\n2\n3\n1\n0\n1\n5")
    result(page).to_contain_text("0.623")
    expect(count(page, 3, 3)).to_be_focused()
    expect(count(page, 4, 4)).to_have_value("")
    page.reload()
    result(page).to_contain_text("0.623")
    page.get_by_role("button", name="Remove branch 1").dblclick()
    expect(count(page, 1, 1)).to_have_value("2")
    expect(count(page, 4, 1)).to_have_count(0)


def test_a_paste_lands_in_the_boxes_and_can_be_corrected(page):
    page.goto("/calculator")
    paste_counts(count(page, 1, 1), "1 2 3\n4 1 0\n2 3 1\n0 1 5")
    expect(count(page, 4, 3)).to_have_value("5")
    page.get_by_role("button", name="Names", exact=True).click()
    expect(page.get_by_role("textbox", name="Name of class 3")).to_have_value("3")
    result(page).to_contain_text("0.623")
    count(page, 1, 1).clear()
    paste_counts(count(page, 1, 1), "1,200")
    expect(page.locator(".st-key-count-table")).to_contain_text("1201/1213")


def test_on_a_phone_counts_typed_with_the_server_down_are_calculated_later(new_page):
    port = server.free_port()
    page = new_page(base_url=f"http://127.0.0.1:{port}", viewport={"width": 390, "height": 664})
    with server.app(port):
        page.goto("/calculator")
        expect(count(page, 3, 2)).to_be_in_viewport(ratio=1)
    count(page, 2, 2).fill("4")
    page.goto("about:blank")
    with server.app(port):
        page.goto("/calculator")
        result(page).to_contain_text("0.016")  # 1 − (10/18 × 0.971 + 8/18 × 1)
        expect(count(page, 2, 2)).to_have_value("4")
