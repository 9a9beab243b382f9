from playwright.sync_api import expect

from tests.browser import server
from tests.browser.steps import go_to, settled, upload

START = "/practice?dataset=play_tennis"


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def coach(page):
    return page.get_by_role("status", name="Feedback")


def keys(page, text):
    for key in text:
        page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


def begin(page, address=START):
    page.goto(address)
    expect(page.locator(".practice input").first).to_be_focused()


def decide(page, choice, then):
    page.locator(".decision").get_by_role("button", name=choice, exact=True).click()
    expect(page.locator(".practice [aria-current]") if then else coach(page)).to_contain_text(
        then or "Your results"
    )


def test_solving_play_tennis_with_two_mistakes_gets_both_named(page):
    begin(page)
    keys(page, "5\n9\n0,94\n0.293\n")
    expect(coach(page)).to_contain_text("plain mean of the branches")
    expect(coach(page).locator(".differs")).to_have_count(2)
    expect(box(page, "gain of Outlook")).to_be_focused()
    keys(page, ".246\n.029\t.151\t.048\n")
    expect(page.locator('.field[data-verdict="right"]')).to_have_count(7)
    decide(page, "Outlook", "Outlook = Sunny")

    keys(page, "3\n2\n0.971\n0.540\n")
    expect(coach(page)).to_contain_text("reusing the root's value")
    expect(box(page, "gain of Temperature")).to_be_focused()
    keys(page, "0.571\n0.971\n0.02\n")
    expect(page.locator('.field[data-verdict="right"]')).to_have_count(6)
    decide(page, "Humidity", "Humidity = High")
    keys(page, "3\n0\n0\n\n")  # an entropy of 0 leads straight to the first leaf, No
    expect(page.locator(".practice [aria-current]")).to_have_text("Humidity = Normal")
    decide(page, "Yes", "Outlook = Overcast")
    decide(page, "Yes", "Outlook = Rain")
    decide(page, "Wind", "Wind = Weak")
    decide(page, "Yes", "Wind = Strong")
    decide(page, "No", None)

    expect(coach(page)).to_contain_text("8 nodes, 5 leaves")
    expect(coach(page).get_by_role("listitem")).to_contain_text(["Plain mean", "Root's value"])
    coach(page).get_by_role("button", name="Try a new problem").click()
    expect(page.locator(".practice .rows")).not_to_contain_text("Outlook")


def test_hints_working_and_jumping_from_the_keyboard(page):
    begin(page)
    page.get_by_label("Jump to a node below").select_option(label="Humidity = High")
    expect(page.locator(".practice .rows tbody tr")).to_have_count(7)
    box(page, "entropy at this node").click()
    keys(page, "???")
    expect(coach(page)).to_contain_text("With numbers")
    expect(coach(page)).not_to_contain_text("0.985")
    keys(page, "?")
    expect(coach(page)).to_contain_text("0.985")
    keys(page, "0.985\nw")
    expect(box(page, "count of No with Outlook = Sunny")).to_be_focused()


def test_answers_outlast_a_refresh_until_cleared(page):
    begin(page)
    keys(page, "5\t8\t")
    expect(coach(page)).to_contain_text("miscounting")
    page.reload()
    expect(box(page, "count of Yes at this node")).to_have_value("8")
    expect(box(page, "count of Yes at this node")).to_have_attribute("aria-invalid", "true")
    page.get_by_role("button", name="Start again").click()
    page.get_by_role("button", name="Clear my answers").click()
    expect(box(page, "count of No at this node")).to_have_value("")


def test_a_double_click_answers_one_node(page):
    begin(page)
    decide(page, "Outlook", "Outlook = Sunny")
    decide(page, "Humidity", "Humidity = High")
    leaf = page.locator(".decision").get_by_role("button", name="No", exact=True)
    leaf.click()
    expect(page.locator(".practice [aria-current]")).to_have_text("Humidity = Normal")
    leaf.hover()
    page.mouse.down(click_count=2)  # the second half, after a quick server has moved on
    page.mouse.up(click_count=2)
    box(page, "count of Yes at this node").fill("2")
    keys(page, "\n")
    expect(page.locator('.field[data-verdict="right"]')).to_have_count(1)
    expect(leaf).to_have_attribute("data-verdict", "")


def test_a_corrected_box_keeps_its_feedback_when_the_next_has_an_old_answer(page):
    begin(page)
    box(page, "gain of Outlook").click()
    keys(page, "0.293\t0.009\t")
    expect(coach(page)).to_contain_text("Gain of Temperature: 0.009")
    box(page, "gain of Outlook").fill("0.247")
    keys(page, "\n")
    expect(box(page, "gain of Temperature")).to_be_focused()
    expect(page.locator(".practice .ask")).to_contain_text("gain of Temperature")
    expect(coach(page)).to_contain_text("Gain of Outlook: 0.247")
    box(page, "gain of Temperature").click()
    expect(coach(page)).to_contain_text("Gain of Temperature: 0.009")


def test_on_a_phone_the_first_box_and_the_diagnosis_are_in_view(new_page):
    page = new_page(viewport={"width": 390, "height": 664})
    begin(page, f"{START}&rules=c45")
    expect(page.locator(".practice input").first).to_be_in_viewport(ratio=1)
    box(page, "gain ratio of Outlook").click()
    keys(page, "???")
    expect(coach(page).locator(".hints .formula")).to_be_in_viewport(ratio=1)
    keys(page, "0.186\n")  # 0.293 ÷ 1.577
    expect(coach(page).get_by_text("plain mean")).to_be_in_viewport(ratio=1)


def test_answers_given_with_the_server_down_are_marked_when_it_is_back(new_page):
    port = server.free_port()
    page = new_page(base_url=f"http://127.0.0.1:{port}")
    marks = page.locator(".practice .field")
    with server.app(port):
        begin(page)
        keys(page, "5\t")
        expect(marks.first).to_have_attribute("data-verdict", "right")
    keys(page, "8\t")
    expect(marks.nth(1)).to_have_attribute("data-verdict", "waiting")
    with server.app(port):
        expect(marks.nth(1)).to_have_attribute("data-verdict", "wrong", timeout=60_000)
    box(page, "entropy at this node").fill("0.94")
    page.locator(".decision").get_by_role("button", name="Outlook").click()
    page.goto("about:blank")
    with server.app(port):
        page.goto(START)
        expect(page.locator(".practice [aria-current]")).to_have_text("Outlook = Sunny")
        page.get_by_role("button", name="Root").click()
        for at, verdict in enumerate(["right", "wrong", "right"]):
            expect(marks.nth(at)).to_have_attribute("data-verdict", verdict)


def test_the_rows_and_the_question_fit_a_small_laptop(page):
    begin(page)
    for part in (".ask", ".rows", ".decision"):
        expect(page.locator(f".practice {part}")).to_be_in_viewport(ratio=1)


def test_long_names_and_long_values_leave_the_class_in_view(page):
    begin(page, "/practice?dataset=buys_computer")
    expect(page.locator(".practice .rows")).to_be_in_viewport(ratio=1)
    first = "Northern mountains,Agricultural worker,Postgraduate degree,yes"
    second = "Southern coastline,Software developer,Secondary school,no"
    upload(page, "loans.csv", "\n".join(["area,job,school,loan", *[first, second] * 3]))
    go_to(page, "Practice")
    expect(page.locator(".practice .rows th", has_text="loan")).to_be_in_viewport(ratio=1)


def test_finding_a_threshold_with_typed_arithmetic(page):
    begin(page, "/practice?dataset=weather_numeric")
    box(page, "best threshold of temperature").click()
    keys(page, "70.5\n")
    expect(coach(page)).to_contain_text("another threshold has a higher gain")
    expect(page.locator(".ways tbody tr")).to_have_count(11)
    expect(box(page, "best threshold of temperature")).to_be_focused()
    keys(page, "84\n0.940-13/14*0.890\n")
    expect(page.locator('.field[data-verdict="right"]')).to_have_count(2)
    page.reload()
    expect(page.locator('.field[data-verdict="right"]')).to_have_count(2)


def test_pruning_goes_on_after_a_refresh(page):
    begin(page, f"{START}&rules=c45")
    page.get_by_role("radio", name="Prune").click()
    decide(page, "Keep the split", "Decision 2 of 3")
    settled(page)
    page.reload()
    decide(page, "Keep the split", "Decision 3 of 3")
