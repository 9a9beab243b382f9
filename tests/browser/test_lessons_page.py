from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.steps import at_step, go_to, opened
from tests.browser.stored import refresh_once_stored


def answer(page, index, text):
    question = page.locator('[class*="st-key-question-"]').nth(index)
    if text[-1].isdigit():
        question.get_by_role("textbox").fill(text)
        question.get_by_role("button", name="Check").click()
    else:
        question.get_by_text(text, exact=True).click()
    return question


def test_the_lesson_and_its_answers_outlast_a_refresh(page):
    page.goto("/lessons")
    for index, text in enumerate(["PlayTennis", "No"]):
        expect(answer(page, index, text)).to_contain_text("Right")
    page.get_by_role("button", name="Formula sheet").click()
    refresh_once_stored(page, '["lesson",""]:"formulas"')
    expect(page.locator(".formula-sheet")).to_be_visible()
    expect(page.get_by_role("button", name="✓")).to_have_text(["✓ Trees"])


def test_the_controls_recompute_and_a_lesson_leads_to_the_step_page(page):
    page.goto("/lessons")
    page.get_by_role("radio", name="Overcast").click()
    expect(page.locator(".cause")).to_contain_text("Yes, because Outlook = Overcast")
    page.get_by_role("button", name="3 Entropy").click()
    expect(page.get_by_role("slider", name="No rows")).to_be_visible()
    expect(answer(page, 1, "0.184")).to_contain_text("base 10")
    page.get_by_role("slider", name="No rows").press("Home")
    expect(page.locator(".st-key-bench-entropy .formula").first).to_contain_text("= 0.000")
    page.get_by_role("button", name="Greedy").click()
    expect(page.locator(".viewer .node")).to_have_count(19)
    page.get_by_role("radio", name="Dress").click()
    expect(page.locator(".viewer .node")).to_have_count(7)
    page.get_by_role("button", name="See its tree step by step").click()
    at_step(page, 1)
    page.wait_for_url("**/step?dataset=greedy_trap*")


def test_on_a_phone_the_controls_are_on_the_first_screen_and_next_shows_the_heading(new_page):
    page = new_page(viewport={"width": 390, "height": 700}, has_touch=True)
    page.goto("/lessons")
    expect(page.get_by_role("radio", name="Overcast")).to_be_in_viewport(ratio=1)
    page.locator(".lesson dfn", has_text="class").tap()
    expect(page.locator(".meaning")).to_contain_text("The answer that we want to predict")
    for heading in ("A good question", "Entropy measures"):
        page.get_by_role("button", name="Next:").tap()
        expect(page.get_by_role("heading", name=heading)).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("heading", name=heading)).to_be_focused()
        expect(page.locator('[data-stale="true"]')).to_have_count(0)


def test_all_the_tabs_fit_a_projector_with_lessons_first(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    opened(page)
    tabs = page.get_by_test_id("stTopNavLink").filter(visible=True)
    expect(tabs).to_have_count(9)
    expect(tabs.first).to_have_text("Lessons")
    expect(tabs.last).to_be_in_viewport(ratio=1)


def test_the_code_follows_the_students_step(page):
    go_to(opened(page, "dataset=play_tennis", 10), "Lessons")
    page.get_by_role("button", name="The code").click()
    expect(page.locator(".running > p")).to_contain_text("Outlook = Sunny")
    expect(page.locator('.listing [aria-current="true"]')).to_contain_text("gain = ")
    page.get_by_role("button", name="Next line").click()
    expect(page.locator(".running .changed")).to_have_text("bestHumidity")
    page.get_by_role("button", name="Next node").click()
    expect(page.locator(".running > p")).to_contain_text("Humidity = High")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_prints_on_one_page(page, paper):
    page.goto("/lessons")
    page.get_by_role("button", name="Formula sheet").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download to print").click()
    page.set_content(download.value.path().read_text(encoding="utf-8"))
    (printed,) = PdfReader(BytesIO(page.pdf(format=paper))).pages
    assert "Missing values" in printed.extract_text()
