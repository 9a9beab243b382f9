"""The course as one file, and as a SCORM package."""

import re

import pytest
from playwright.sync_api import expect

from id3core.cli import main
from id3core.teach.course.contents import HEADINGS, prepared
from tests.browser.learning_platform import platform_with
from tests.browser.offline import PHONE, framed, offline_page

MAIN = [heading["id"] for heading in HEADINGS if heading["kind"] == "main"]
# What is wrong with the screen as it stands, if anything.
FAULTS = """() => {
  const highlighted = [...document.querySelectorAll(".course-onward")].filter((button) => {
    const { top, bottom, height } = button.getBoundingClientRect();
    const middle = document.elementFromPoint(button.offsetLeft + 20, (top + bottom) / 2);
    return height && middle === button;
  });
  const faults = {
    "the page scrolls sideways": document.documentElement.scrollWidth > 390,
    "the way onward is not one button": highlighted.length !== 1,
    "the focus is lost": document.activeElement === document.body,
  };
  return Object.keys(faults).filter((fault) => faults[fault]);
}"""
ANSWER_THE_REST = """async (root, answers) => {
  while (root.dataset.look !== "contents") {
    const open = root.querySelector('[data-outcome="open"]');
    if (open) {
      const [answer, box] = [answers[open.dataset.question], open.querySelector("input")];
      if (box) box.value = answer;
      const label = box ? "Check" : answer;
      [...open.querySelectorAll("button")].find((each) => each.textContent === label).click();
    }
    if (root.dataset.look !== "loading") root.querySelector(".course-next").click();
    await new Promise((done) => setTimeout(done));
  }
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for name in ("course.html", "course.zip"):
        assert main(["course", "--out", str(folder / name)]) == 0
    return folder


@pytest.fixture
def phone(browser, folder):
    with offline_page(browser, **PHONE) as page:
        page.goto((folder / "course.html").as_uri())
        yield page


def main_screens():
    return [screen for part in MAIN for screen in prepared(part)["screens"]]


def screen_named(name):
    (screen,) = [each for each in prepared(name.split("/")[0])["screens"] if each["id"] == name]
    return screen


def press(within, name):
    within.get_by_role("button", name=name, exact=True).tap()


def give(within, question, text):
    if question["choices"]:
        within.locator(".course-choices button").nth(question["choices"].index(text)).tap()
    else:
        within.locator(".course-typed input").fill(text)
        within.locator(".course-typed button").tap()


def at_screen(within, screen):
    expect(within.locator(".course")).to_have_attribute("data-screen", screen)


def test_the_whole_course_offline_on_a_phone(phone, folder):
    assert (folder / "course.html").stat().st_size < 2_000_000
    solved = 0
    for screen in main_screens():
        at_screen(phone, screen["id"])
        for question in screen["questions"] or [None]:
            if question:
                give(phone, question, question["answer"])
                card = phone.locator(f'[data-question="{question["id"]}"]')
                expect(card).to_have_attribute("data-outcome", "solved")
                solved += 1
            if screen is not main_screens()[0]:  # where nothing has the focus yet
                assert phone.evaluate(FAULTS) == [], screen["id"]
            phone.locator(".course-next.course-onward").tap()
    words = f"You have finished the course. You have solved {solved} of the {solved} questions."
    expect(phone.locator(".course-summary")).to_contain_text(words)


def test_a_mistake_is_named_and_progress_outlasts_a_reload_and_reaches_another_tab(phone):
    phone.goto(f"{phone.url}#entropy/formula")
    other = phone.context.new_page()
    other.goto(phone.url)
    box, feedback = phone.get_by_role("textbox"), phone.locator(".course-feedback")
    for typed, said in [
        ("", "Type a number"),
        ("1 + 1", "does not calculate"),
        ("0,184", "base 10"),
    ]:
        box.fill(typed)
        box.press("Enter")
        expect(feedback).to_contain_text(said)
    expect(other.locator(".course-feedback")).to_contain_text("base 10")
    expect(feedback).not_to_contain_text("0.610")
    press(phone, "Show the answer")
    press(phone, "Next")
    phone.goto(phone.url.split("#")[0])
    at_screen(phone, "entropy/curve")
    press(phone, "Back")
    expect(feedback).to_contain_text("The answer: 0.610")
    press(phone, "Do this screen again")
    expect(box).to_be_editable()
    expect(box).to_be_empty()


def test_progress_of_the_first_format_still_opens(phone):
    phone.evaluate("""() => {
      localStorage["id3lab course 1 place"] = '"entropy/formula"';
      localStorage["id3lab course 1 answer entropy by hand"] = '{"text":"0.61","shown":false}';
    }""")
    phone.reload()
    expect(phone.locator(".course-question")).to_have_attribute("data-outcome", "solved")


def test_the_keyboard_alone_builds_a_tree(browser, folder):
    screen = screen_named("building/tree1")
    with offline_page(browser) as page:
        page.goto(f"{(folder / 'course.html').as_uri()}#{screen['id']}")
        page.get_by_role("textbox").focus()
        for question in screen["questions"]:
            if question["choices"]:
                answer = page.locator(".course-choices button:focus", has_text=question["answer"])
                for _ in range(12):
                    if not answer.count():
                        page.keyboard.press("Tab")
            else:
                page.keyboard.type(question["answer"])
            page.keyboard.press("Enter")
            expect(page.locator(".course-feedback")).to_contain_text("Right")
            page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=2)).not_to_have_text(screen["title"])
        expect(page.get_by_role("heading", level=2)).to_be_focused()


def test_controls_terms_and_the_contents(phone):
    press(phone, "Tuesday")
    expect(phone.locator(".course-picture")).to_contain_text("The answer is Yes")
    press(phone, "Contents")
    phone.get_by_text("3. Entropy").tap()
    press(phone, screen_named("entropy/curve")["title"])
    for name in ("Contents", "Glossary", "Return to the course"):
        press(phone, name)
    phone.get_by_role("slider").press("Home")
    expect(phone.locator(".course-picture")).to_contain_text("0.000")
    phone.locator(".course-prompt dfn").first.focus()
    expect(phone.locator(".meaning")).to_be_visible()


def test_a_question_below_the_window_is_one_press_away(phone):
    phone.set_viewport_size({"width": 390, "height": 500})
    phone.goto(f"{phone.url}#trees/table")
    press(phone, "Go to the question")
    expect(phone.locator(".course-choices")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("button", name="Go to the question")).to_be_hidden()


def test_it_works_in_a_frame_that_allows_only_scripts(browser, folder):
    with offline_page(browser, **PHONE) as page:
        frame = framed(page, (folder / "course.html").read_text(encoding="utf-8"))
        for name in ("Next", "No", "Next", "Back"):
            press(frame, name)
        expect(frame.locator(".course-feedback")).to_contain_text("Right")
        expect(frame.locator(".course-warning")).to_contain_text("cannot keep your progress")


@pytest.mark.parametrize(
    "command",
    [
        "course --out {}/a.html",
        "walkthrough xor --out {}/a.html",
        "solution xor --format print --out {}/a.html",
        "homework --count 1 --title a --out {}",
    ],
)
def test_without_scripts_each_file_says_what_works(browser, tmp_path, command):
    assert main([word.format(tmp_path) for word in command.split()]) == 0
    (file,) = tmp_path.rglob("a.html")
    with offline_page(browser, **PHONE) as page:
        frame = framed(page, file.read_text(encoding="utf-8"), sandbox="")
        expect(frame.get_by_text("ask your lecturer for a link")).to_be_in_viewport()
        page.goto(file.as_uri())
        expect(page.get_by_text("does not run scripts")).to_have_count(0)


def test_slides_show_in_a_frame_that_forbids_printing_and_say_what_to_do(browser, tmp_path):
    file = tmp_path / "slides.html"
    assert main(["solution", "xor", "--format", "print", "--out", str(file)]) == 0
    with offline_page(browser) as page:
        frame = framed(page, file.read_text(encoding="utf-8"))
        expect(frame.locator(".slide").nth(1)).to_contain_text("Step 2 of")
        frame.get_by_role("button", name="Print").click()
        expect(frame.locator("nav")).to_contain_text("save this file, and print it")


def test_the_package_resumes_on_another_device_and_reports_completion_and_a_score(browser, folder):
    questions = sum(len(screen["questions"]) for screen in main_screens())
    with platform_with((folder / "course.zip").read_bytes()) as platform:
        with browser.new_context(**PHONE) as first:
            frame = platform.launch(page := first.new_page())
            for name in ("Next", "No", "Next", "Show the answer"):
                press(frame, name)
            press(frame, "Contents")
            expect(frame.locator(".course-summary")).to_contain_text(f"1 of the {questions}")
            platform.leave(page)
            assert page.evaluate("localStorage.length") == 0
        assert (platform.status, platform.score) == ("incomplete", str(100 // questions))

        with browser.new_context(**PHONE) as second:
            frame = platform.launch(page := second.new_page())
            at_screen(frame, "trees/names")
            expect(frame.locator(".course-question")).to_have_attribute("data-outcome", "shown")
            answers = {
                each["id"]: each["answer"] for s in main_screens() for each in s["questions"]
            }
            frame.locator(".course").evaluate(ANSWER_THE_REST, answers)
            platform.leave(page)
        score = 100 * (questions - 1) // questions
        assert (platform.status, platform.score) == ("completed", str(score))
        assert re.fullmatch(r"[ -~]{1,4096}", platform.record["suspend_data"])
        assert len(re.findall("[+-]", platform.record["suspend_data"].split("|")[1])) == questions

        with browser.new_context(**PHONE) as third:
            frame = platform.launch(page := third.new_page())
            at_screen(frame, main_screens()[-1]["id"])
            press(frame, "Contents")
            frame.locator("summary").first.tap()
            frame.get_by_role("button", name=screen_named("trees/follow")["title"]).tap()
            press(frame, "Do this screen again")
            press(frame, "Contents")
            solved = f"solved {questions - 2} of the {questions}"
            expect(frame.locator(".course-summary")).to_contain_text(solved)
            platform.leave(page)
        assert (platform.status, platform.score) == ("completed", str(score))


def test_the_package_reads_the_first_format_and_says_when_a_save_fails(browser, folder):
    with (
        platform_with((folder / "course.zip").read_bytes()) as platform,
        browser.new_context(**PHONE) as phone,
    ):
        platform.record = {"core": {"exit": "suspend"}, "suspend_data": "1|13r1f+|trees/follow"}
        platform.is_down = True
        frame = platform.launch(phone.new_page())
        expect(frame.locator(".course-question")).to_have_attribute("data-outcome", "solved")
        expect(frame.locator(".course-warning")).to_contain_text("has not saved")
        platform.is_down = False
        press(frame, "Next")
        expect(frame.locator(".course-warning")).to_be_empty()


def test_the_teach_page_gives_the_same_files_as_the_command(page, folder):
    page.goto("/teach")
    page.get_by_role("tab", name="Course").click()
    page.get_by_role("button", name="Make the course").click()
    for button in ("Download the web page", "Download the SCORM package"):
        with page.expect_download(timeout=120_000) as download:
            page.get_by_role("button", name=button).click(timeout=120_000)
        saved = download.value
        assert saved.path().read_bytes() == (folder / saved.suggested_filename).read_bytes()
