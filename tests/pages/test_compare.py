import pytest

from id3core.learn.picks import Pick
from pages.compare_parts.second_tree import CHANGES, KIND, RULES
from tests.pages.app import opened
from tests.teach.compare.read.test_pasted import WEKAS_WEATHER

BOX = "Your tree, as it is printed"


def test_id3s_own_text_is_accepted():
    tab = opened("compare", dataset="restaurant").click("Start from ID3's tree")
    assert "Your tree is right" in tab.alerts[0]


def test_unknown_names_are_paired_in_the_page():
    tab = opened("compare", dataset="play_tennis").set(BOX, WEKAS_WEATHER)
    tab.set("Wind “TRUE” is", "Strong")
    assert "Your tree has “FALSE”" in tab.alerts[0]
    tab.set("Wind “FALSE” is", "Weak")
    assert "Your tree is right" in tab.alerts[0]
    tab.set("What to do with your tree", "read")
    assert "Wind = Strong: No (2)" in tab.text


def test_one_form_makes_the_second_tree_from_rules_and_settings():
    tab = opened("compare", dataset="xor").set("Compare with", "grown")
    assert "The C4.5 tree" in tab.text
    tab.set("The second tree's rules", "weka")
    assert "The zero-gain rule" in tab.text
    tab.set("The second tree's rules", "matlab")
    assert tab.alerts == ["The two trees are the same."]
    tab.set("The second tree's rules", "textbook").open("second settings popover").set(
        "Minimum gain", 1.0
    )
    assert "A minimum gain" in tab.text
    assert tab.work.get(CHANGES) == {"min_gain": 1.0}
    tab.set("Compare with", "pasted").set("Compare with", "grown")
    assert "A minimum gain" in tab.text


def test_the_step_pages_splits_are_offered_only_once_there_are_some():
    label = "Use the splits that I chose on the Step page"
    tab = opened("compare", dataset="play_tennis").set("Compare with", "grown")
    assert label not in tab.text
    tab.work.picks = {(): Pick("Wind")}
    tab.run().set(label, True)
    assert "Wind has gain 0.048, but Outlook has 0.247" in tab.text
    tab.work.picks = {(): Pick("Humidity")}
    assert "Humidity has gain 0.152" in tab.run().text
    assert "The C4.5 tree" in tab.click("Clear my splits").text


@pytest.mark.parametrize(
    ("kind", "words"),
    [("rules", "The Weka Id3 tree"), ("settings", "A depth limit"), ("picks", "Wind has gain")],
)
def test_each_earlier_way_to_make_a_second_tree_opens_as_it_was_stored(kind, words):
    tab = opened("compare", dataset="play_tennis")
    tab.work.picks = {(): Pick("Wind")}
    for fact, value in ((KIND, kind), (RULES, "weka"), (CHANGES, {"max_depth": 1})):
        tab.work.put(fact, value)
    assert words in tab.run().text
