from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.steps import at_step, go_to, opened
from tests.browser.stored import refresh_once_stored
from tests.browser.test_course import press, screen_named
from tests.tables import FIXTURES


def click(page, *names):
    for name in names:
        page.locator(".course").get_by_role("button", name=name, exact=True).click()


def at_screen(page, screen):
    expect(page.locator(".course")).to_have_attribute("data-screen", screen)


def test_only_this_page_loads_the_course_and_progress_outlasts_a_visit_and_a_refresh(page):
    opened(page)
    assert page.evaluate("typeof id3course") == "undefined"
    go_to(page, "Lessons")
    click(page, "Next", "No", "Next", "Show the answer")
    go_to(page, "Step")
    go_to(page, "Lessons")
    expect(page.locator(".course-feedback")).to_contain_text("The answer: 5")
    click(page, "Next")
    refresh_once_stored(page, '["lesson",""]:"trees/table"')
    at_screen(page, "trees/table")
    click(page, "PlayTennis", "Next")
    page.reload()  # before either has been sent
    at_screen(page, "trees/learn")
    click(page, "Contents")
    expect(page.locator(".course-summary")).to_contain_text("solved 2 of")
    expect(page.locator(".course-summary")).to_contain_text("asked for the answer to 1")


def test_a_screen_is_used_without_the_server(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto("/lessons?lesson=glossary")
    page.wait_for_url("**rules=*")
    click(page, "Contents")
    expect(page.locator(".course-summary")).to_contain_text("The course has")
    page.get_by_text("3. Entropy").click()
    click(page, screen_named("entropy/curve")["title"])
    page.wait_for_url("**lesson=entropy%2Fcurve*")
    sent.clear()
    for key in ("End", "ArrowLeft", "Home"):
        page.get_by_role("slider").press(key)
    expect(page.locator(".course-picture")).to_contain_text("0.000")
    assert sent == []


def test_every_lesson_that_was_solved_in_the_last_release_is_solved_here(page):
    page.goto("/step")
    page.get_by_role("button", name="Save or share").click()
    page.locator("input[type=file]").set_input_files(FIXTURES / "version_2/practice.id3lab")
    expect(page.get_by_text("Open saved work")).to_be_hidden()
    go_to(page, "Lessons")
    click(page, "Contents")
    # Its 14 lessons had 26 questions, of which the one on the code is now optional.
    expect(page.locator(".course-summary")).to_contain_text("You have solved 25 of")
    expect(page.locator("summary", has_text="Optional").get_by_label("finished")).to_be_visible()


def test_a_screen_leads_to_the_step_page(page):
    page.goto("/lessons?dataset=zoo&lesson=greedy")
    at_screen(page, "limits/greedy")
    click(page, "Show the answer", "See its tree step by step")
    at_step(page, 1)
    page.wait_for_url("**/step?dataset=greedy_trap*")


def test_on_a_phone_the_way_onward_is_on_the_first_screen_and_shows_the_heading(new_page):
    page = new_page(viewport={"width": 390, "height": 700}, has_touch=True)
    page.goto("/lessons")
    for name in ("Tuesday", "Next"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    for name in ("Next", "Skip", "Skip"):
        press(page, name)
    page.locator(".course-text dfn", has_text="class").tap()
    expect(page.locator(".meaning")).to_contain_text("The answer that we want to predict")
    for name in ("PlayTennis", "Next"):
        press(page, name)
    expect(page.locator(".course-title")).to_be_in_viewport(ratio=1)
    expect(page.locator(".course-title")).to_be_focused()


def test_all_the_tabs_fit_a_projector_with_lessons_first(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    opened(page)
    tabs = page.get_by_test_id("stTopNavLink").filter(visible=True)
    expect(tabs).to_have_count(9)
    expect(tabs.first).to_have_text("Lessons")
    expect(tabs.last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_prints_on_one_page(page, paper):
    page.goto("/lessons?lesson=formulas")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download to print").click()
    page.set_content(download.value.path().read_text(encoding="utf-8"))
    (printed,) = PdfReader(BytesIO(page.pdf(format=paper))).pages
    assert "Missing values" in printed.extract_text()
