"""What a beginner needs is on the screen, and whole."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser import other_browsers
from tests.browser.steps import at_step, opened, settled

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def test_a_notice_of_two_lines_leaves_the_step_controls_in_view(new_page):
    page = new_page(viewport={"width": 1280, "height": 720})
    page.goto("/step?dataset=nonsense")
    at_step(page, 1)
    expect(page.get_by_text("There is no bundled dataset")).to_be_visible()
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_in_viewport(ratio=0.99)


def test_a_phone_names_the_whole_branch(new_page):
    heading = opened(new_page(**PHONE), step=16).locator(".idea > h2")
    expect(heading).to_contain_text("Humidity = Normal")
    assert heading.evaluate("(each) => each.scrollWidth <= each.clientWidth")


def test_on_a_phone_practice_opens_at_its_first_box_and_feedback_moves_no_box(new_page):
    page = new_page(**PHONE)
    page.goto("/practice?dataset=play_tennis")
    welcome = page.locator(".welcome").filter(visible=True)
    expect(welcome).to_have_count(1)
    box = page.get_by_role("textbox", name="count of No at this node")
    expect(box).to_be_in_viewport(ratio=1)
    box.fill("4")
    settled(page)
    top = box.evaluate("(each) => each.offsetTop")
    box.press("Enter")
    expect(page.get_by_role("status", name="Feedback")).to_contain_text("miscounting")
    assert box.evaluate("(each) => each.offsetTop") == top
    page.locator(".decision").get_by_role("button", name="Outlook").tap()
    expect(page.locator(".practice [aria-current]")).to_have_text("Outlook = Sunny")
    expect(welcome).to_have_count(0)


def test_on_a_laptop_the_finished_tree_has_its_rules_beside_it(new_page):
    page = opened(new_page(viewport={"width": 1280, "height": 720}), step=30)
    last = page.locator(".sheet").get_by_text("Wind = Strong THEN PlayTennis = No")
    expect(last).to_be_in_viewport(ratio=0.99)
    rule, controls = last.bounding_box(), page.locator(".stage .controls").bounding_box()
    assert rule["y"] + rule["height"] <= controls["y"]


def test_the_gain_lesson_explains_a_sum_that_seems_wrong(new_page):
    page = new_page()
    page.goto("/lessons?lesson=gain/remainder")
    page.get_by_role("button", name="Show the answer").click()
    # The working reads 0.464 + 0.429 = 0.892.
    expect(page.get_by_text("(0.893 if you use the rounded numbers)")).to_be_visible()


def test_firefox_wraps_the_marks_of_a_heap_evenly(address, tmp_path):
    with other_browsers.firefox(tmp_path) as firefox, firefox.visitor() as tab:
        tab.visit(f"{address}/step?dataset=play_tennis&step=2")
        tab.shows(".sheet .parent i", "D14")
        tab.value("document.querySelector('.sheet .parent').style.width = '24em'")  # room for 12
        marks = "[...document.querySelectorAll('.sheet .parent i')]"
        tops = tab.value(f"{marks}.map((each) => each.offsetTop)")
    assert list(Counter(tops).values()) == [7, 7]


def test_a_finished_tree_too_wide_for_a_phone_points_to_the_roots_branches(new_page):
    page = new_page(**PHONE)
    page.goto("/tree?dataset=titanic")
    expect(page.locator(".signposts p")).to_contain_text(["← Male", "Female →"])


def test_the_invitation_names_the_rule_sets_own_algorithm(page):
    opened(page, "dataset=buys_computer&rules=cart")
    expect(page.locator(".sentence")).to_contain_text("watch CART")
