"""A smoke test of the most used pages, and of the course's file, in Firefox and in WebKit."""

import pytest

from id3core.teach.course.contents import HEADINGS, prepared
from id3core.teach.course.file import course_file
from tests.browser import other_browsers
from tests.browser.other_browsers import END, ENTER, LEFT, RIGHT, TAB


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with other_browsers.firefox(tmp_path_factory.mktemp("firefox")) as driven:
        yield driven


@pytest.fixture(params=["firefox", "webkit"])
def other(request, tmp_path):
    """A new visitor, with nothing stored."""
    if request.param == "firefox":
        visitor = request.getfixturevalue("firefox").visitor()
    else:
        visitor = other_browsers.webkit(tmp_path)
    with visitor as driven:
        yield driven
        assert not driven.value("errors")
        assert not driven.value("document.querySelector('[data-testid=stException]')?.innerText")
        assert driven.value("document.documentElement.scrollWidth <= innerWidth")


def at_step(other, number):
    other.shows(".stage .count", f"Step {number} of")


def test_step(other, address):
    other.visit(f"{address}/step?dataset=play_tennis&step=1")
    at_step(other, 1)
    other.click(".stage button", "Next")
    other.shows(".sheet .formula", "0.940")
    style = "getComputedStyle(document.querySelector('.stage {}'))".format
    assert other.value(f"{style('dfn')}.textDecorationLine") == "underline"
    digits, words = (
        other.value(f"parseFloat({style(each)}.fontSize)")
        for each in (".sheet mn", ".sheet .formula")
    )
    assert digits < words  # or the fractions of two lines would touch
    other.type(RIGHT * 2 + LEFT)
    at_step(other, 3)
    other.shows(".stage .sentence", "0.247")
    other.type(END)
    other.until("document.querySelector('.stage .tree svg').textContent.includes('Humidity')")


def test_a_held_arrow_key_loses_no_step(other, address):
    """Safari throws an error once a page has rewritten its address 100 times in 10 seconds."""
    other.visit(f"{address}/step?dataset=tic_tac_toe&step=1")
    at_step(other, 1)
    other.hold(RIGHT, 150)
    at_step(other, 151)
    other.until("location.search.includes('step=151')")
    assert not other.value("errors")
    other.visit(other.value("location.href"))
    at_step(other, 151)


def test_practice(other, address):
    other.visit(f"{address}/practice?dataset=play_tennis")
    other.until("document.activeElement.matches('.practice input')")
    other.type(f"5{ENTER}9{ENTER}0.94{ENTER}0.293{ENTER}")
    other.shows(".practice", "plain mean of the branches")
    other.type(f".247{ENTER}.029{TAB}.152{TAB}.048{ENTER}")
    other.until("document.querySelectorAll('.field[data-verdict=right]').length === 7")
    other.click(".decision button", "Outlook")
    other.shows(".practice [aria-current]", "Outlook = Sunny")


def test_leaving_in_the_middle_of_a_write_blocks_no_later_page(other, address):
    other.visit(f"{address}/data?dataset=play_tennis")
    other.value("""void (IDBObjectStore.prototype.put = function again() {
      window.writing = true;
      this.get("nothing").onsuccess = () => again.call(this);
    })""")
    other.click("button", "Temperature")
    other.until("window.writing && location.search.includes('read=')")
    other.visit(f"{address}/step")
    assert "Temperature" in other.value("new URLSearchParams(location.search).get('read')")


def test_data(other, address):
    other.visit(f"{address}/data?dataset=play_tennis")
    other.click("button", "Edit")
    other.until("document.activeElement.ariaLabel === 'Day, row 1'")
    other.click("[aria-label='PlayTennis, row 3']")
    other.type(f"No{ENTER}")
    other.shows(".st-key-page", "the new one splits on Humidity")
    other.click("button", "Done")
    other.until("location.search.includes('table=own')")
    other.click("a", "Step")
    other.shows(".stage", "8 Yes")


def test_the_course_file(other, tmp_path):
    (file := tmp_path / "course.html").write_bytes(course_file())
    other.watch(file.as_uri())
    other.click(".course-options button", "Tuesday")
    other.shows(".course-picture", "The answer is Yes")
    other.click(".course-onward", "Next")
    other.click(".course-choices button", "No")
    other.shows(".course-feedback", "Right")
    for part in HEADINGS:
        for screen in prepared(part["id"])["screens"]:
            other.value(f"location.hash = {screen['id']!r}")
            other.until(f"document.querySelector('.course').dataset.screen === {screen['id']!r}")
    other.value("location.hash = 'entropy/formula'")
    other.click(".course-typed input")
    other.type(f"0.184{ENTER}")
    other.shows(".course-feedback", "base 10")
    other.click(".course-quiet", "Show the answer")
    other.type(ENTER)
    other.shows(".course[data-screen='entropy/curve']")
    assert not other.value("errors")
    other.watch(file.as_uri())
    other.shows(".course[data-screen='entropy/curve']")
    other.click(".course-menu")
    other.shows(".course-summary", "You have solved 1 of")
