"""On a laptop, a projector and a phone, each step shows all that it needs, and little else."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import at_step, go_to, opened, press, upload
from tests.browser.test_step_page import predicting

FIXTURES = Path(__file__).parents[1] / "fixtures" / "layout"
LAPTOP, PROJECTOR, PHONE = (1280, 720), (1024, 768), (390, 760)
# Every step of PlayTennis, and the root's of the others: its rows, entropy, attributes, decision.
LAST_STEPS = {
    "play_tennis": 30,
    "restaurant": 13,
    "zoo": 19,
    "iris": 7,
    "four_classes.csv": 7,
    "long_names.csv": 6,
}
NEEDED = ".sentence, .idea > h2, .idea .sheet :is(figure, .formula, .gains tr), .aside tr"
# The text of each element that is partly outside the screen or a box, or that may be cut short.
CUT_OFF = """([selector, mayScroll]) => {
  const isOutside = (box, frame) =>
    box.left < frame.left - 1 || box.right > frame.right + 1 ||
    box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
  const stage = document.querySelector(".stage");
  const bottom = mayScroll ? Infinity : innerHeight;
  const isCutOff = (element) => {
    const frames = [{ left: 0, right: innerWidth, top: -Infinity, bottom }];
    for (let above = element.parentElement; above !== stage; above = above.parentElement) {
      const clips = getComputedStyle(above).overflow !== "visible";
      if (clips) frames.push(above.getBoundingClientRect());
    }
    return frames.some((frame) => isOutside(element.getBoundingClientRect(), frame));
  };
  const shown = (selector) =>
    [...stage.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const shortened = shown("*").filter((each) => getComputedStyle(each).textOverflow !== "clip");
  return [...shown(selector).filter(isCutOff), ...shortened].map((each) => each.textContent);
}"""
# A drop-down and its arrow are one control. The rows of the table of gains are its content.
CONTROLS = ":is(button, input, select, summary, a):not([role=combobox] ~ button, .gains *)"


def at_the_start_of(page, table):
    if table.endswith(".csv"):
        upload(opened(page), table, (FIXTURES / table).read_text())
        go_to(page, "Step")
        at_step(page, 1)
    else:
        opened(page, f"dataset={table}")
    page.emulate_media(reduced_motion="reduce")
    return page


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def cut_off_in_steps(page, last, selector, may_scroll=False):
    found = {}
    press(page, "Home")
    for step in range(1, last + 1):
        at_step(page, step)
        if texts := page.evaluate(CUT_OFF, [selector, may_scroll]):
            found[step] = texts
        press(page, "ArrowRight")
    return found


@pytest.mark.parametrize(("table", "last"), LAST_STEPS.items())
def test_nothing_that_a_step_needs_is_cut_off(page, table, last):
    at_the_start_of(page, table)
    assert not cut_off_in_steps(page, last, f"{NEEDED}, .controls")

    resize(page, PHONE)
    assert not cut_off_in_steps(page, last, NEEDED, may_scroll=True)

    resize(page, PROJECTOR)
    press(page, "p")
    assert not cut_off_in_steps(page, last, f"{NEEDED}, .idea .sheet :is(tr, p), .aside figure")
    press(page, "Escape")

    resize(page, LAPTOP)
    page.get_by_role("slider", name="Step").fill("3")
    page.get_by_role("button", name="Show the full calculation").click()
    assert not cut_off_in_steps(page, last, ".idea .sheet .formula")


def test_a_candidate_has_at_most_twenty_decimal_numbers(page):
    text = opened(page, step=3).locator(".stage").inner_text()
    numbers = re.findall(r"\d\.\d+", text)
    assert {"0.940", "0.971", "0.000", "0.694", "0.247"} <= set(numbers)
    assert len(numbers) <= 20


def test_no_step_has_more_than_twelve_controls(page):
    controls = opened(page).get_by_test_id("stMain").locator(CONTROLS).filter(visible=True)
    expect(page.get_by_text("Predict first")).to_be_visible()
    for step in range(1, 31):
        at_step(page, step)
        assert 9 <= controls.count() <= 12, controls.all_inner_texts()
        press(page, "ArrowRight")


def test_a_phone_has_one_row_of_tools_and_next_on_its_first_screen(page):
    resize(page, PHONE)
    opened(page)
    assert page.locator(".st-key-toolbar").bounding_box()["height"] < 50
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_in_viewport(ratio=1)
    predicting(page)
    press(page, "ArrowRight")
    expect(page.get_by_role("button", name="Reveal")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("table", "step"), [("zoo", 19), ("titanic", 11)])
def test_a_signpost_is_outside_the_drawing_of_the_tree(page, table, step):
    opened(page, f"dataset={table}", step)
    for size in (LAPTOP, PROJECTOR, PHONE):
        resize(page, size)
        signs = page.locator(".signposts p").all()
        drawing = page.locator(".stage .canvas").bounding_box()
        assert signs
        for sign in signs:
            assert sign.bounding_box()["y"] >= drawing["y"] + drawing["height"] - 0.5
