import json
import re
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from id3core.learn.fit import fit
from id3core.render.export import export
from tests.browser.steps import choose, go_to, opened, upload
from tests.browser.stored import refresh_once_stored
from tests.tables import FIXTURES, bundled


def test_an_example_lights_its_path(page):
    page.goto("/tree?dataset=play_tennis")
    choose(page, "Outlook", "Rain")
    choose(page, "Wind", "Strong")
    expect(page.get_by_text(re.compile("No.*because Outlook"))).to_be_visible()
    expect(page.locator(".node.lit")).to_have_count(3)


def test_a_wide_tree_folds_opens_and_zooms(page):
    upload(opened(page), "wide.csv", (FIXTURES / "faults" / "14_wide_tree.csv").read_text())
    go_to(page, "Tree")
    page.get_by_role("button", name="8 below").last.press("Enter")
    expect(page.locator(".viewer .node")).to_have_count(33)
    width = page.locator(".canvas > svg").bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert page.locator(".canvas > svg").bounding_box()["width"] > width * 1.2
    page.locator('.node[aria-expanded="true"]').last.press("Enter")
    expect(page.locator(".viewer .node")).to_have_count(25)
    page.get_by_role("button", name="Open all").click()
    expect(page.locator(".viewer .node")).to_have_count(73)


def test_downloads_of_a_big_tree(page):
    page.goto("/tree?dataset=tic_tac_toe")
    page.get_by_role("button", name="Download").click()
    files = {}
    for title in ("PNG", "JSON"):
        with page.expect_download() as download:
            page.get_by_role("button", name=title).click()
        files[title] = download.value.path().read_bytes()
    assert files["PNG"].startswith(b"\x89PNG")
    assert json.loads(files["JSON"])["nodes"][0]["counts"] == {"yes": 626, "no": 332}


def test_a_deep_example_lights_its_whole_path_from_the_root(page):
    page.goto("/tree?dataset=tic_tac_toe")
    fields = page.locator('[class*="st-key-example-value"]')
    for depth, value in enumerate("xxoo"):
        fields.nth(depth).get_by_role("combobox").click()
        page.get_by_role("option", name=value, exact=True).click()
        expect(page.locator(".edge.lit")).to_have_count(depth + 1)
    expect(page.locator('.node.lit[data-id="n0"]')).to_be_in_viewport()


def test_a_missing_number_is_shared_out_and_the_leaves_vote(page):
    page.goto("/tree?dataset=iris&rules=c45")
    page.get_by_text("Missing", exact=True).click()
    page.get_by_role("spinbutton").nth(1).fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("shared between 3 leaves")).to_be_visible()
    expect(page.locator(".node.current")).to_have_count(3)


def test_the_scatter_is_linked_to_the_nodes_and_keeps_its_axes(page):
    page.goto("/tree?dataset=iris")
    page.locator('.node[data-id="n1"]').hover()
    expect(page.locator('[data-node="n1"][data-linked]')).to_have_count(1)
    page.get_by_role("combobox", name="y-axis").click()
    page.get_by_role("option").first.click()
    scatter = page.get_by_role("img", name=re.compile("The rows by .* and sepal", re.I))
    expect(scatter).to_be_visible()
    refresh_once_stored(page, "sepal")
    expect(scatter).to_be_visible()


def test_an_overruled_tree_says_so_until_it_is_cleared(page):
    opened(page, step=7)
    page.locator(".stage").get_by_role("button", name=re.compile("Make it a leaf")).click()
    page.wait_for_url(re.compile("splits="))
    go_to(page, "Tree")
    expect(page.get_by_text("This is not ID3's tree").first).to_be_visible()
    page.get_by_role("button", name="Clear my splits").click()
    expect(page.locator(".viewer .node")).to_have_count(8)
    expect(page.get_by_text("This is not ID3's tree")).to_have_count(0)


@pytest.mark.parametrize("font", ["DejaVu Sans", "DejaVu Serif", "monospace"])
def test_labels_stay_in_their_boxes_whatever_font_the_visitor_has(page, font):
    page.goto("/tree?dataset=restaurant")
    logo = b64decode(page.locator("img.stLogo").first.get_attribute("src").split(",")[1]).decode()
    svg = export(fit(bundled("iris")), "svg", places=3).decode()
    page.goto("about:blank")
    page.set_content(f"<style>text {{ font-family: {font} }}</style>{logo}{svg}")
    spilt = page.evaluate("""() => [...document.querySelectorAll('.node text, svg > text')]
        .filter((text) => {
          const around = text.closest('.node')?.querySelector('polygon, path') ?? text.parentNode;
          const [inner, outer] = [text, around].map((each) => each.getBoundingClientRect());
          return inner.left < outer.left || inner.right > outer.right;
        }).map((text) => text.textContent)""")
    assert "ID3 Lab" in logo and spilt == []


def test_a_big_tree_is_folded_until_it_can_be_read_beside_the_scatter(page):
    rows = [f"{n % 16},{n // 16},{'ab'[(n * n // 7) % 2]}" for n in range(256)]
    upload(
        opened(page), "plane.csv", "\n".join(["household_income,years_in_this_work,class", *rows])
    )
    go_to(page, "Tree")
    expect(page.get_by_role("switch", name="Scatter")).to_be_checked()
    nodes = page.locator(".viewer .node")
    expect(nodes.first).to_be_visible()
    beside = nodes.count()
    for node in nodes.all():
        expect(node).to_be_in_viewport()
    assert nodes.first.locator("text").first.bounding_box()["height"] >= 13
    page.get_by_text("Scatter", exact=True).click()
    expect(nodes.nth(beside)).to_be_attached()


def test_a_wrapped_rule_is_indented_under_its_if(new_page):
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto("/tree?dataset=play_tennis")
    rule = page.locator("code > span", has_text="Strong")  # the last, which ends with no line break
    first, *_, last = rule.evaluate("(each) => [...each.getClientRects()].map((line) => line.x)")
    assert last > first + 10
