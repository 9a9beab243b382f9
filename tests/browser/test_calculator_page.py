from playwright.sync_api import expect


def test_counts_are_worked_out_and_kept(page):
    page.goto("/calculator")
    expect(page.get_by_role("tabpanel").first).to_contain_text("0.247")
    page.get_by_role("textbox").fill("5 2\n3")
    page.get_by_role("button", name="Work it out").click()
    expect(page.get_by_role("alert")).to_contain_text("Branch 2 has 1 count")
    page.get_by_role("textbox").fill("5 2\n3 3")
    page.get_by_role("button", name="Work it out").click()
    expect(page.get_by_role("tabpanel").first).to_contain_text("0.035")
    page.wait_for_url("**counts=5+2%0A3+3&*")
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("5 2\n3 3")
