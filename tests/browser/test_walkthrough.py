"""The Step page as one file: from the command, the button and a notebook."""

import pytest
from playwright.sync_api import expect

import id3core
from id3core.cli import main
from tests.browser.steps import at_step, opened, press

AWKWARD = "</script><img src=//example.invalid/x>"


@pytest.fixture
def offline(browser):
    """A page with no network. A script error, or any request but for the file itself, fails."""
    context, faults = browser.new_context(offline=True), []
    context.on("request", lambda ask: ask.is_navigation_request() or faults.append(ask.url))
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    context.close()
    assert not faults


def written(tmp_path, *arguments):
    file = tmp_path / "steps.html"
    assert main(["walkthrough", *arguments, "--out", str(file)]) == 0
    return file


def test_the_file_steps_predicts_and_presents_offline(offline, tmp_path):
    file = written(tmp_path, "play_tennis")
    assert file.stat().st_size < 200_000
    offline.goto(file.as_uri())
    at_step(offline, 1)
    press(offline, "ArrowRight", 6)
    offline.get_by_role("button", name="Wind", exact=True).click()
    expect(offline.locator(".sheet .formula").last).to_contain_text("0.940 − 0.892 = 0.048")
    expect(offline.get_by_role("button", name="Split on Wind")).to_have_count(0)
    offline.get_by_label("Predict first").check()
    press(offline, "ArrowRight")
    offline.reload()
    at_step(offline, 8)
    expect(offline.locator(".sentence")).to_contain_text("How many rows")
    press(offline, "P")
    expect(offline.locator(".stage.presenting")).to_be_visible()


def test_marks_move_for_a_reader_unless_motion_is_reduced(offline, tmp_path):
    offline.goto(written(tmp_path, "play_tennis").as_uri())
    at_step(offline, 1)
    moving = "(step) => (stage.jump(step), document.getAnimations().length)"
    skimming = f"() => [3, 5].map({moving})"
    first, straight_after = offline.evaluate(skimming)
    assert first >= 14 and straight_after == 0
    offline.wait_for_timeout(450)  # a reader's pace
    assert offline.evaluate(moving, 6) >= 14
    offline.wait_for_timeout(450)
    offline.emulate_media(reduced_motion="reduce")
    assert offline.evaluate(moving, 4) == 0


def test_it_works_in_a_notebook_or_a_platforms_sandboxed_frame(offline, tmp_path):
    table = tmp_path / "own.csv"
    table.write_text(f"{AWKWARD},class\n{AWKWARD},{AWKWARD}\nother,no\nother,no\n")
    cell = id3core.grow(table, header=True).steps()._repr_html_()
    offline.set_content(cell.replace("<iframe", '<iframe sandbox="allow-scripts"', 1))
    frame = offline.frame_locator("iframe")
    expect(frame.locator(".count")).to_contain_text("Step 1 of")
    for _ in range(3):
        frame.get_by_role("button", name="Next", exact=True).click()
    expect(frame.locator(".sentence")).to_contain_text(f"{AWKWARD} is the only candidate")
    expect(frame.locator("img")).to_have_count(0)


def test_the_button_saves_the_table_and_settings_on_show(page, offline, tmp_path):
    opened(page, "dataset=restaurant&rules=weka")
    page.get_by_role("button", name="Save or share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save these steps").click()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert file.name == "restaurant-walkthrough.html"
    offline.goto(file.as_uri())
    expect(offline.get_by_role("heading", level=1)).to_contain_text("Weka")
    at_step(offline, 1)


def test_a_walkthrough_does_not_pass_on_the_names_of_people(offline, tmp_path):
    table = tmp_path / "marks.csv"
    people = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
    rows = [f"{name},{'yes,pass' if at % 2 else 'no,fail'}\n" for at, name in enumerate(people)]
    table.write_text("Name,Revised,Result\n" + "".join(rows))
    offline.goto(written(tmp_path, str(table)).as_uri())
    expect(offline.locator(".sheet .rows")).to_contain_text("Revised")
    expect(offline.locator(".stage")).not_to_contain_text("Flo")


def test_too_many_steps_are_refused(tmp_path, capsys):
    table = tmp_path / "long.csv"
    table.write_text("x,class\n" + "".join(f"{row}.5,{'ab'[row % 2]}\n" for row in range(500)))
    arguments = ["walkthrough", str(table), "--out", str(tmp_path / "long.html")]
    assert main(arguments) == 1
    assert "at most 2,000" in capsys.readouterr().err
    assert not (tmp_path / "long.html").exists()
