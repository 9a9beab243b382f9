import os
import re

import pytest

from id3core.cli import main
from id3core.paths import SITE
from id3core.teach.homework.themes import TOPICS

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
