import os
import re

import pytest

from id3core.cli import main
from id3core.paths import SITE
from id3core.teach.course.contents import HEADINGS, prepared
from id3core.teach.course.file import course_file
from id3core.teach.homework.themes import TOPICS
from tests.browser.offline import PHONE, offline_page
from tests.programs import lacking

AXE = SITE / "node_modules" / "axe-core" / "axe.min.js"
PAGES = [
    "step?dataset=play_tennis&step=7",
    "step?dataset=penguins&step=4",
    *(
        f"{name}?dataset=restaurant"
        for name in ("data", "evaluate", "practice", "compare", "lessons", "teach")
    ),
    "tree?dataset=tic_tac_toe",
]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault(page, theme):
    if not AXE.exists():
        missing = "axe-core is not installed; run `npm install --no-save --prefix . axe-core`"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    faults = []
    for path in PAGES:
        page.goto(f"/{path}")
        page.wait_for_url("**rules=*")
        page.wait_for_selector('[data-test-script-state="notRunning"]')
        page.wait_for_selector('[data-look="loading"]', state="detached")
        page.wait_for_timeout(700)  # Streamlit fades elements in, which would confuse the contrast
        page.add_script_tag(path=AXE)
        found = page.evaluate("axe.run('.st-key-page').then((result) => result.violations)")
        faults += [
            (path, fault["id"], node["html"][:150], node["failureSummary"][:250])
            for fault in found
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_nor_in_the_posted_homework(browser, theme, tmp_path):
    if not AXE.exists():
        pytest.skip("axe-core is not installed")
    assert main(["homework", "--count", "1", "--ask", *TOPICS, "--out", str(tmp_path)]) == 0
    with browser.new_context(color_scheme=theme) as context:
        page = context.new_page()
        page.goto((tmp_path / "post/id3-homework.html").as_uri())
        page.get_by_label("Your id").fill("s001")
        page.keyboard.press("Enter")
        page.get_by_label(re.compile("^The root")).select_option(index=1)
        page.add_script_tag(path=AXE)
        assert page.evaluate("axe.run().then((result) => result.violations)") == []


# Opens a screen, and answers its first question as a student might: wrongly, and then by asking.
_CHECK_SCREEN = """async (id) => {
  const find = (selector) => document.querySelector(selector);
  location.hash = id;
  while (find(".course").dataset.screen !== id) await new Promise(requestAnimationFrame);
  if (find(".course-typed input")) find(".course-typed input").value = "0.123";
  find(".course-choices button, .course-typed button")?.click();
  if (id.length % 2) find('[data-outcome="open"] > .course-quiet')?.click();
  for (const folded of document.querySelectorAll("details")) folded.open = true;
  return (await axe.run()).violations;
}"""


@pytest.mark.parametrize(("theme", "device"), [("light", PHONE), ("dark", {})])
def test_nor_on_any_screen_of_the_course(browser, theme, device, tmp_path):
    if not AXE.exists():
        lacking("axe-core is not installed")
    (file := tmp_path / "course.html").write_bytes(course_file())
    screens = [screen["id"] for part in HEADINGS for screen in prepared(part["id"])["screens"]]
    with offline_page(browser, color_scheme=theme, **device) as page:
        page.goto(file.as_uri())
        page.add_script_tag(path=AXE)
        found = {screen: page.evaluate(_CHECK_SCREEN, screen) for screen in screens}
        page.get_by_role("button", name="Contents").first.click()
        page.wait_for_selector(".course-summary:has-text('questions')")
        found["contents"] = page.evaluate("axe.run().then((result) => result.violations)")
    faults = [
        (screen, fault["id"], fault["nodes"][0]["html"][:150])
        for screen, violations in found.items()
        for fault in violations
    ]
    assert not faults, "\n".join(map(str, faults))
