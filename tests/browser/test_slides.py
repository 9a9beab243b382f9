import io
import re
import struct
import zipfile

import pytest
from pypdf import PdfReader

from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.teach.solution.extent import Extent
from id3core.teach.solution.forms import solution_file
from tests.tables import bundled, dataset_of, random_table

CUT_OFF = """(slides) => slides.flatMap((slide) =>
  [slide, ...slide.querySelectorAll('.stage, .aside, .idea, .idea > section')]
    .filter((box) => box.scrollHeight > box.clientHeight + 2
      || box.scrollWidth > box.clientWidth + 2)
    .map((box) => slide.querySelector('header span').textContent + box.className))"""


@pytest.fixture
def slides(new_page):
    def opened(extent):
        page = new_page(base_url="http://127.0.0.1:9", viewport={"width": 900, "height": 600})
        page.set_content(solution_file(extent, "print").decode())
        return page.locator(".slide")

    return opened


def tennis(picks=None, **settings):
    return fit(bundled("play_tennis"), Settings(**settings), picks)


@pytest.mark.usefixtures("touch_browser")  # which is there only if a whole Chromium is
def test_the_deck_has_a_wide_page_for_each_step():
    pages = PdfReader(io.BytesIO(solution_file(Extent(tennis()), "deck"))).pages
    assert {(page.mediabox.width, page.mediabox.height) for page in pages} == {(960, 540)}
    texts = [" ".join(page.extract_text().split()) for page in pages]
    steps = [re.search(r"Step (\d+) of 30", text)[1] for text in texts]
    assert steps == [str(number) for number in range(1, 31)]
    assert all("PlayTennis" in text for text in texts)
    assert "D14" in texts[0] and "0.247" in texts[2]


@pytest.mark.usefixtures("touch_browser")
def test_the_pictures_are_named_by_their_steps():
    archive = zipfile.ZipFile(io.BytesIO(solution_file(Extent(tennis(), depth=1), "slides")))
    assert archive.namelist() == [f"png/step-{n:02}.png" for n in (1, 2, 3, 4, 5, 6, 7, 18, 19)]
    sizes = {struct.unpack(">II", archive.read(name)[16:24]) for name in archive.namelist()}
    assert sizes == {(1920, 1080)}


def test_the_tree_stays_in_place_and_shows_no_future(slides):
    shown = slides(Extent(tennis(), depth=1)).all()
    places = set()
    for slide in shown[1:]:
        root, frame = slide.locator('[data-id="n0"] > :first-child'), slide.bounding_box()
        box = root.evaluate("(shape) => shape.getBoundingClientRect().toJSON()")
        places.add((round(box["x"] - frame["x"]), round(box["y"] - frame["y"])))
    assert len(places) == 1
    trees = [slide.locator(".tree").text_content() for slide in shown]
    assert "Sunny" not in trees[5] and "Sunny" in trees[6]
    assert not any("…" in slide.inner_text() for slide in shown)


def test_the_last_slide_is_the_pruned_tree(slides):
    tree = tennis({(): Pick("Wind")}, prune="chi_square", significance=0.0001)
    assert len(tree) == 1
    last = slides(Extent(tree)).last
    assert last.locator(".node").count() == 1 and "Wind" not in last.inner_text()


def test_slides_say_that_a_split_was_changed_and_which_rows_were_held_out(slides):
    extent = Extent(tennis({(): Pick("Wind")}, prune="reduced_error"), depth=1)
    texts = slides(extent).all_inner_texts()
    assert all("changed by hand at 1 node" in text for text in texts) and "validation" in texts[0]


@pytest.mark.parametrize(
    "settings",
    [{"rules": "c45"}, {"rules": "cart", "prune": "cost_complexity"}, {"missing": "fractional"}],
    ids=str,
)
def test_nothing_is_cut_off_under_other_rules(slides, settings):
    # Under c45 this table has rows that are shared out, and a subtree that is raised.
    extent = Extent(fit(dataset_of(*random_table(4)), Settings(**settings)), depth=2)
    shown = slides(extent)
    assert shown.count() == len(extent.numbers)
    assert shown.evaluate_all(CUT_OFF) == []
