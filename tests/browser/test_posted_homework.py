"""Students answer the posted file with no server and no network."""

import csv
import html
import json
import re
from math import log10
from pathlib import Path

import pytest
from playwright.sync_api import expect

from id3core.cli import main
from id3core.data.write import zipped
from id3core.teach.homework import set_file
from tests.browser.learning_platform import platform_with
from tests.teach.homework import plain_homework
from tests.teach.homework.test_class_list import FOLDER

FIXTURES = Path(__file__).parents[1] / "fixtures/homework"
PHONE = {"width": 390, "height": 740}


@pytest.fixture
def offline(browser):
    """A student's own browser. Any script error, or any request but for a file, fails."""
    context, faults = browser.new_context(offline=True), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    yield context
    context.close()
    assert not faults


def made(folder, *switches):
    assert main(["homework", "--out", str(folder), *switches]) == 0
    [posted] = (folder / "post").iterdir()
    return posted, set_file.from_file((folder / "homework.json").read_bytes()).assignments


def enter(page, student_id):
    page.get_by_label("Your id").fill(student_id)
    page.get_by_role("button", name="Open my problem").click()


def answer(page, answers):
    for number, each in enumerate(answers, 1):
        box = page.get_by_label(re.compile(f"^Q{number} "))
        box.select_option(each) if isinstance(each, str) else box.fill(f"{each:.3f}")


def marks(folder, hand_ins):
    assert main(["mark", str(folder), str(hand_ins), "--out", str(folder / "marks")]) == 0
    return list(csv.reader((folder / "marks/canvas.csv").read_text("utf-8").splitlines()))


def test_from_a_canvas_class_list_to_a_gradebook_with_no_cell_typed(offline, tmp_path):
    class_list = str(FOLDER / "canvas.csv")
    posted, assignments = made(
        tmp_path, "--class-list", class_list, "--seed", "1", "--title", "Week 3"
    )
    submissions = {}
    for number, each in enumerate(assignments[:3]):
        page = offline.new_page()
        page.goto(posted.as_uri())
        enter(page, "0041230")
        expect(page.get_by_role("alert")).to_contain_text("not in this class")
        enter(page, f" {each.student.id.lstrip('0')} " if number else each.student.id)
        header, rows = plain_homework.table(each)
        expect(page.get_by_role("row")).to_have_count(len(rows) + 1)
        shown = [line.split("\t")[1:] for line in page.get_by_role("row").all_inner_texts()]
        assert shown == [header, *rows]
        answers = plain_homework.solve(each)
        if number == 1:  # logarithms to base 10
            answers = [a if isinstance(a, str) else a * log10(2) for a in answers]
        answer(page, answers)
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("Every question has an answer")
        sender = f"family{number + 1}given{number + 1}_{51200 + number}"
        if number == 2:
            code = page.get_by_label("Your code", exact=True).input_value()
            submissions[f"{sender}_text.html"] = f"<p>{code}</p>".encode()
        else:
            with page.expect_download() as started:
                page.get_by_role("button", name="Download my hand-in").click()
            file = started.value
            submissions[f"{sender}_77_{file.suggested_filename}"] = file.path().read_bytes()
        page.close()
    assert "family1given1_51200_77_week-3-0041237.txt" in submissions

    (tmp_path / "submissions.zip").write_bytes(zipped(submissions))
    assert [(row[1], row[-1]) for row in marks(tmp_path, tmp_path / "submissions.zip")] == [
        *[("ID", "Week 3"), ("", "10"), ("51200", "10"), ("51201", "9"), ("51202", "10")]
    ]
    page = offline.new_page()
    page.goto((tmp_path / "marks/feedback/0041244.html").as_uri())
    expect(page.get_by_role("heading", name="Week 3: 9 out of 10")).to_be_visible()
    expect(page.get_by_text("base 10").first).to_be_visible()
    assert "0041258, Given4 Family4 (missing)" in (tmp_path / "marks/report.html").read_text(
        "utf-8"
    )


def test_two_tabs_share_the_answers_and_two_students_do_not(offline, tmp_path):
    posted, _ = made(tmp_path, "--count", "2", "--table", "play_tennis")
    first, second = offline.new_page(), offline.new_page()
    for page in (first, second):
        page.goto(posted.as_uri())
        enter(page, "S001")
    first.get_by_label("of the whole table").fill("0.940")
    expect(second.get_by_label("of the whole table")).to_have_value("0.940")
    second.get_by_role("button", name="Use another id").click()
    enter(second, "s002")
    expect(second.get_by_label("of the whole table")).to_have_value("")
    first.get_by_role("button", name="Erase my answers").click()
    first.get_by_role("button", name="Press again").click()
    assert first.evaluate("localStorage.length + sessionStorage.length") == 0


def test_it_works_in_a_frame_that_allows_only_scripts(offline, tmp_path):
    (tmp_path / "t.csv").write_text("<i>a,b,</script>\n" + "x,p,Y\nx,q,N\ny,p,N\ny,q,N\n" * 2)
    posted, _ = made(tmp_path, "--count", "1", "--table", str(tmp_path / "t.csv"))
    inner = html.escape(posted.read_text("utf-8"))
    outer = tmp_path / "platform.html"
    outer.write_text(
        f'<meta charset=utf-8><iframe sandbox=allow-scripts srcdoc="{inner}">', "utf-8"
    )
    page = offline.new_page()
    page.goto(outer.as_uri())
    frame = page.frame_locator("iframe")
    enter(frame, "s001")
    expect(frame.get_by_role("row").first).to_have_text("Row<i>ab</script>")
    answer(frame, [0.811])
    expect(frame.get_by_role("status")).to_contain_text("cannot keep your answers")
    (tmp_path / "mine.txt").write_text(frame.get_by_label("Your code", exact=True).input_value())
    assert marks(tmp_path, tmp_path / "mine.txt")[-1][-1] == "1"


def test_a_whole_tree_is_built_from_menus(offline, tmp_path):
    posted, _ = made(tmp_path, "--count", "1", "--table", "weather_numeric", "--ask", "tree")
    page = offline.new_page()
    page.goto(posted.as_uri())
    enter(page, "s001")

    def choose(branch, choice):
        page.get_by_label(re.compile(f"^{branch}", re.IGNORECASE)).select_option(label=choice)

    choose("The root", "Test outlook")
    choose("outlook = sunny", "Test humidity")
    page.get_by_label("at threshold").fill("75")  # Witten and Frank's; the midpoint is 77.5
    choose("humidity <= 75", "Leaf: yes")
    choose("humidity > 75", "Leaf: no")
    choose("outlook = overcast", "Leaf: yes")
    expect(page.get_by_role("status")).to_contain_text("Still to answer: Q1")
    page.reload()
    choose("outlook = rainy", "Test windy")
    choose("windy = true", "Leaf: no")
    choose("windy = false", "Leaf: yes")
    expect(page.get_by_role("status")).to_contain_text("Every question has an answer")
    (tmp_path / "mine.txt").write_text(page.get_by_label("Your code", exact=True).input_value())
    assert marks(tmp_path, tmp_path / "mine.txt")[-1][-1] == "1"


def test_a_cart_tree_is_built_from_subsets(offline, tmp_path):
    rows = "red,s,Y red,t,Y green,s,N green,t,N green,s,N blue,s,Y blue,t,Y pink,s,N pink,t,Y"
    (tmp_path / "t.csv").write_text("\n".join(["Colour,Size,Class", *rows.split()]))
    switches = "--table", str(tmp_path / "t.csv"), "--rules", "cart", "--ask", "tree"
    posted, _ = made(tmp_path, "--count", "1", *switches)
    page = offline.new_page()
    page.goto(posted.as_uri())
    enter(page, "s001")

    def choose(branch, choice):
        page.get_by_label(re.compile(f"^{branch}")).last.select_option(label=choice)

    # Green alone leaves a Gini index of 5/27, and green with pink 8/45, which is lower.
    choose("The root", "Test Colour")
    for value in ("green", "pink"):
        page.get_by_role("checkbox", name=value).check()
    choose("Colour in .red, blue", "Leaf: Y")
    choose("Colour in .green, pink", "Test Colour")  # it ties with Size
    choose("Colour = green", "Leaf: N")
    choose("Colour = pink", "Test Size")
    choose("Size = s", "Leaf: N")
    choose("Size = t", "Leaf: Y")
    (tmp_path / "mine.txt").write_text(page.get_by_label("Your code", exact=True).input_value())
    assert marks(tmp_path, tmp_path / "mine.txt")[-1][-1] == "1"


def opened(context, posted, student_id="s001"):
    page = context.new_page()
    page.goto(posted.as_uri())
    enter(page, student_id)
    expect(page.get_by_role("status")).to_be_visible()
    return page


def code_on(page):
    return page.get_by_label("Your code", exact=True).input_value()


def mark_of(folder, page):
    (folder / "mine.txt").write_text(code_on(page))
    return marks(folder, folder / "mine.txt")[-1][-1]


def build_mitchells_tree(page, root, values):
    for branch, choice in (
        ("The root", f"Test {root}"),
        (f"{root} = {values[0]}", "Test Humidity"),
        ("Humidity = High", "Leaf: No"),
        ("Humidity = Normal", "Leaf: Yes"),
        (f"{root} = {values[1]}", "Leaf: Yes"),
        (f"{root} = {values[2]}", "Test Wind"),
        ("Wind = Weak", "Leaf: Yes"),
        ("Wind = Strong", "Leaf: No"),
    ):
        page.get_by_label(re.compile(f"^{re.escape(branch)}")).select_option(label=choice)


@pytest.mark.parametrize(
    "table, rules, root, values",
    [
        ("family_size", "c45", "Family size", ["1-2", "3-4", "5+"]),
        ("percent_values", "textbook", "Attendance", ["<50%", "50-80%", ">80%"]),
    ],
)
def test_a_right_tree_survives_an_arrow_key_and_earns_its_mark(
    offline, tmp_path, table, rules, root, values
):
    switches = "--table", str(FIXTURES / f"{table}.csv"), "--rules", rules, "--ask", "tree"
    page = opened(offline, made(tmp_path, "--count", "1", *switches)[0])
    build_mitchells_tree(page, root, values)
    page.get_by_label("The root").press("ArrowDown")
    expect(page.get_by_label("Temperature = Hot")).to_be_visible()
    page.reload()
    page.get_by_label("The root").press("ArrowUp")
    expect(page.get_by_role("status")).to_contain_text("Every question has an answer")
    assert mark_of(tmp_path, page) == "1"


def test_what_is_not_a_number_is_not_counted_as_an_answer(offline, tmp_path):
    switches = "--table", "weather_numeric", "--ask", "impurity", "tree"
    page = opened(offline, made(tmp_path, "--count", "1", *switches)[0])
    page.get_by_label("of the whole table").fill("O.94")
    page.get_by_label("The root").select_option(label="Test humidity")
    page.get_by_label("at threshold").fill("8O")
    for sign in ("<=", ">"):
        page.get_by_label(f"humidity {sign} ?").select_option(label="Leaf: no")
    expect(page.get_by_text("This is not a number").filter(visible=True)).to_have_count(2)
    expect(page.get_by_role("status")).to_contain_text("Still to answer: Q1, Q2.")
    expect(page.get_by_text("may replace an earlier one")).to_be_visible()
    page.get_by_label("of the whole table").fill("0,94")
    page.get_by_label("at threshold").fill("<= 82,5")
    expect(page.get_by_label("humidity > 82.5")).to_have_value("leaf 0")
    expect(page.get_by_role("status")).to_contain_text("Every question has an answer")
    expect(page.get_by_text("may replace an earlier one")).to_be_hidden()


def test_a_student_goes_on_from_their_code_on_another_device(browser, offline, tmp_path):
    switches = "--table", "play_tennis", "--ask", "impurity", "root", "tree"
    posted, _ = made(tmp_path, "--count", "2", *switches)
    laptop = opened(offline, posted)
    answer(laptop, [0.5])
    build_mitchells_tree(laptop, "Outlook", ["Sunny", "Overcast", "Rain"])
    first = code_on(laptop)

    def go_on(page, code):
        page.get_by_label("Paste the code").fill(code)
        page.get_by_role("button", name="Continue from this code").click()

    with browser.new_context(viewport=PHONE) as context:
        phone = context.new_page()
        phone.clock.set_fixed_time(1_000_000)  # its clock is years slow
        phone.goto(posted.as_uri())
        phone.get_by_text("Started on another device").click()
        go_on(phone, first[:60])
        expect(phone.get_by_text("not a complete code")).to_be_visible()
        go_on(phone, f"My code:\n{first[:40].lower()}\n{first[40:]}")
        expect(phone.get_by_role("status")).to_contain_text("Still to answer: Q2.")
        assert code_on(phone) == first
        answer(phone, [0.94, "Outlook"])
        second = code_on(phone)

    (tmp_path / "both.txt").write_text(f"{second} {first}")
    assert marks(tmp_path, tmp_path / "both.txt")[-1][-1] == "3"
    laptop.get_by_text("Started on another device").click()
    go_on(laptop, second)
    expect(laptop.get_by_text("has other answers to Q1.")).to_be_visible()
    expect(laptop.get_by_label("of the whole table")).to_have_value("0.500")
    laptop.get_by_role("button", name="Replace them").click()
    expect(laptop.get_by_label("of the whole table")).to_have_value("0.940")
    classmate = opened(offline, posted, "s002")
    classmate.get_by_text("Started on another device").click()
    go_on(classmate, second)
    expect(classmate.get_by_text("made under another id")).to_be_visible()


def test_next_weeks_file_starts_empty_even_with_the_same_table(offline, tmp_path):
    page = offline.new_page()
    for title in ("Week 5", "Week 6"):
        switches = "--table", "play_tennis", "--seed", "1", "--title", title
        posted, _ = made(tmp_path / title, "--count", "1", *switches)
        page.goto(posted.as_uri())
        if title == "Week 5":  # then the tab remembers the id
            enter(page, "s001")
        expect(page.get_by_role("status")).to_contain_text("Still to answer: Q1, ")
        answer(page, [0.94])


def test_answers_that_c97ac9d_kept_in_the_browser_are_still_there(offline, tmp_path):
    switches = "--table", str(FIXTURES / "family_size.csv"), "--ask", "root", "tree"
    posted, _ = made(tmp_path, "--count", "1", "--seed", "7", *switches)
    page = offline.new_page()
    page.goto(posted.as_uri())
    stored = json.loads((FIXTURES / "c97ac9d/family_size.browser_store").read_text())
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    enter(page, "s001")
    expect(page.get_by_role("status")).to_contain_text("Every question has an answer")
    assert mark_of(tmp_path, page) == "2"


@pytest.mark.parametrize("screen", [PHONE, {"width": 1280, "height": 720}], ids=["phone", "laptop"])
def test_the_class_of_a_wide_table_is_in_view(offline, tmp_path, screen):
    page = opened(offline, made(tmp_path, "--count", "1", "--table", "restaurant")[0])
    page.set_viewport_size(screen)
    expect(page.get_by_role("columnheader", name="WillWait")).to_be_in_viewport(ratio=0.98)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_package_resumes_on_another_device_and_reports_no_score(browser, tmp_path):
    made(tmp_path, "--count", "2", "--seed", "1", "--ask", "impurity", "root")
    package = (tmp_path / "scorm/id3-homework-scorm.zip").read_bytes()
    with platform_with(package) as platform:
        with browser.new_context() as first:
            frame = platform.launch(page := first.new_page())
            enter(frame, "s002")
            answer(frame, [0.123])
            frame.get_by_role("button", name="Copy my code").click()
            expect(frame.locator("#state")).to_contain_text("that is not a hand-in")
            platform.leave(page)
        assert platform.status == "incomplete"

        with browser.new_context() as second:
            frame = platform.launch(page := second.new_page())
            expect(frame.locator("#who")).to_contain_text("Id s002")
            expect(frame.get_by_label(re.compile("^Q1 "))).to_have_value("0.123")
            frame.get_by_label(re.compile("^Q2 ")).select_option(index=1)
            assert page.evaluate("API.cmi.core.lesson_status") == "incomplete"
            with page.expect_download():
                frame.get_by_role("button", name="Download my hand-in").click()
            platform.leave(page)
        assert (platform.status, platform.score) == ("completed", "")


def test_answers_too_long_for_the_platform_are_not_sent_and_the_page_says_where_they_are(
    browser, tmp_path
):
    made(tmp_path, "--count", "1", "--seed", "1", "--ask", "impurity")
    package = (tmp_path / "scorm/id3-homework-scorm.zip").read_bytes()
    with platform_with(package) as platform, browser.new_context() as laptop:
        frame = platform.launch(page := laptop.new_page())
        enter(frame, "s001")
        answer(frame, [0.123])
        code = frame.get_by_label("Your code").input_value()
        frame.get_by_label(re.compile("^Q1 ")).evaluate("""(box) => {
          box.value = "1".repeat(3000);
          box.dispatchEvent(new Event("input", { bubbles: true }));
        }""")
        assert len(frame.get_by_label("Your code").input_value()) > 4096
        expect(frame.locator("#state")).to_contain_text("kept in this browser")
        platform.leave(page)
        assert platform.record["suspend_data"] == code
