import io
import re
import zipfile

import pytest
import streamlit

from id3core.data.source import Source
from id3core.teach.homework import set_file
from tests.pages.app import opened
from tests.teach.homework.test_gradebook import HEADER, sheet
from tests.teach.homework.test_hand_ins import answers, archive, code
from tests.teach.homework.test_menu_tree import FIXTURES
from tests.teach.homework.test_senders import LATER, ONE, SET, TWO, path


@pytest.fixture
def downloads(monkeypatch):
    """What each download button was last given, by its label."""
    given, button = {}, streamlit.download_button

    def noting(label, content, *others, **options):
        given[label] = content
        return button(label, content, *others, **options)

    monkeypatch.setattr(streamlit, "download_button", noting)
    return given


def at(name, **query):
    tab = opened("teach", **query)
    run = tab.run

    def run_in_the_tab(**states):  # AppTest does not send back which tab is open
        tab.app.session_state["teach tab"] = name
        return run(**states)

    tab.run = run_in_the_tab
    return tab.run()


def upload(tab, label, *sources):
    files = [(each.name, each.content, "") for each in sources]
    return tab.set(label, files if "and-ins" in label else files[0])


def test_next_weeks_set_has_new_problems_and_last_weeks_can_be_made_again(downloads):
    tab = at("Homework").set("Students", 1)

    def made(title):
        tab.set("Title", title).click("Make the homework")
        return set_file.from_file(downloads["Download the set"]).assignments[0].code

    first = made("Week 5")
    assert made("Week 6") != first == made("week 5")


def test_a_seed_that_is_typed_before_the_title_stays():
    tab = at("Homework").open("homework popover").set("Seed", 42).set("Title", "Week 5")
    assert "Seed 42." in tab.text


def test_late_hand_ins_are_added_and_a_code_settles_a_clash(downloads):
    tab = at("Marking")
    tab.set("Homework set", ("homework.json", set_file.to_file(SET), ""))
    blind = {path("Participant", 71): code(ONE), path("Participant", 72): code(ONE, True, LATER)}
    upload(tab, "Hand-ins", archive(blind)).click("Mark the class")
    assert re.search("41000 Siobhan O'Brien – clash “Participant 71” and", tab.text)

    typed = sheet([HEADER, [TWO.student.id, *answers(TWO)]])
    upload(tab, "Add more hand-ins", typed)
    tab.set("Add more hand-ins", [("mail.txt", code(ONE).encode(), "")]).click("Mark the class")
    assert "Marked 2 of 4 students" in tab.text and "Siobhan O'Brien 10 marked" in tab.text
    assert "grade item to 10." in tab.text and "to “ID number”" in tab.text
    made = zipfile.ZipFile(io.BytesIO(downloads["Download the marks and feedback"]))
    for_moodle = zipfile.ZipFile(made.open("moodle-feedback.zip")).namelist()
    assert for_moodle == ["Participant_71_assignsubmission_file_feedback.html"]


def test_a_big_tree_starts_at_a_depth_that_fits():
    tab = opened("teach", dataset="tic_tac_toe")
    assert "choose a subtree to go" in tab.text and not tab.widget("Make the solution").disabled


def test_bad_input_gets_a_message():
    tab = at("Homework").open("homework popover").set("Rows", 6)
    assert "needs 7 rows" in tab.alerts[0]
    tab = at("Marking").set("Homework set", ("wrong.json", b"{}", ""))
    tab.set("Hand-ins", [("a.csv", b"ID\n1\n", "")]).click("Mark the class")
    assert "not a homework set" in tab.alerts[0]


def test_a_handout_hides_a_left_out_column_of_names(downloads):
    rows = (FIXTURES / "family_size.csv").read_text().splitlines()
    names = ["Name", *(f"Zq{letter} Smith" for letter in "abcdefghijklmn")]
    table = "\n".join(map(",".join, zip(names, rows, strict=True)))
    tab = opened("teach")
    tab.work.use(Source("class.csv", table.encode()))
    tab.run().click("Make the solution")
    handout = downloads["Download the solution"]
    assert b"Family size" in handout and b"Zq" not in handout


def test_the_posted_homework_also_comes_as_a_package(downloads):
    at("Homework").set("Students", 1).click("Make the homework")
    inside = zipfile.ZipFile(io.BytesIO(downloads["The same as SCORM"])).read("index.html")
    assert inside.replace(b"<html data-scorm", b"<html") == downloads["Download the file to post"]
