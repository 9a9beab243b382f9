"""The Step page as one file: from the command, the button and a notebook."""

import pytest
from playwright.sync_api import expect

import id3core
from id3core.cli import main
from id3core.data.write import zipped
from tests.browser.learning_platform import platform_with
from tests.browser.offline import PHONE, framed, offline_page
from tests.browser.steps import at_step, opened, press

AWKWARD = "</script><img src=//example.invalid/x>"


@pytest.fixture
def offline(browser):
    with offline_page(browser) as page:
        yield page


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


def test_the_glossary_closes_by_touch_in_a_frame_that_allows_only_scripts(browser, tmp_path):
    with offline_page(browser, **PHONE) as page:
        frame = framed(page, written(tmp_path, "play_tennis").read_text(encoding="utf-8"))
        expect(frame.locator(".count")).to_contain_text("Step 1 of")
        frame.get_by_role("button", name="More").tap()
        frame.get_by_role("button", name="Glossary").tap()
        expect(frame.get_by_role("dialog")).to_contain_text("remainder")
        frame.get_by_role("button", name="Close").tap()
        expect(frame.get_by_role("dialog")).to_be_hidden()


def test_a_package_resumes_on_another_device_and_is_completed_at_the_last_step(browser, tmp_path):
    file = tmp_path / "steps.zip"
    assert main(["walkthrough", "play_tennis", "--out", str(file)]) == 0
    with platform_with(file.read_bytes()) as platform:
        with browser.new_context() as laptop:
            frame = platform.launch(page := laptop.new_page())
            for _ in range(3):
                frame.get_by_role("button", name="Next", exact=True).click()
            expect(frame.locator(".count")).to_contain_text("Step 4 of")
            platform.leave(page)
        assert (platform.status, platform.score) == ("incomplete", "")
        with browser.new_context(**PHONE) as phone:
            frame = platform.launch(page := phone.new_page())
            expect(frame.locator(".count")).to_contain_text("Step 4 of")
            for name in ("More", "Last step", "Back"):
                frame.get_by_role("button", name=name).tap()
            platform.leave(page)
        assert (platform.status, platform.score) == ("completed", "")


def test_a_plain_file_inside_another_package_leaves_that_packages_record_alone(browser, tmp_path):
    page = written(tmp_path, "play_tennis").read_bytes()
    manifest = b'<manifest><resources><resource href="steps.html"/></resources></manifest>'
    package = zipped({"imsmanifest.xml": manifest, "steps.html": page})
    with platform_with(package) as platform, browser.new_context() as laptop:
        frame = platform.launch(page := laptop.new_page())
        expect(frame.locator(".count")).to_contain_text("Step 1 of")
        assert page.evaluate("API.isNotInitialized()")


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
