"""The rule set picker and the Settings form."""

import pytest

from id3core.learn.options import OPTIONS
from id3core.learn.rules import RULE_SETS
from id3core.learn.settings import Settings
from tests.pages.app import opened


def with_settings_open(**query):
    return opened("tree", **query).open("settings popover")


def test_a_table_that_brings_its_own_rule_set_says_so():
    tab = opened("tree", dataset="play_tennis").set("Dataset", "xor").set("Rule set", "tan")
    tab.set("Dataset", "buys_computer")
    assert (tab.work.settings.rules, tab.alerts) == ("tan", [])
    tab.set("Dataset", "play_tennis")
    assert tab.work.settings.rules == "textbook"
    assert tab.alerts == [
        "The rule set changed from Tan to Textbook, which you last used with this table."
    ]


def test_the_picker_lists_books_then_programs_then_scripts():
    entries = opened("tree", dataset="xor").widget("Rule set").options
    names = "Mitchell Han Breiman Tan Witten Zhou Id3 J48 rpart scikit-learn id3.r decision_tree.m"
    for entry, name in zip(entries, names.split(), strict=True):
        assert name in entry
    for name in ("Tan", "Witten", "Zhou", "rpart", "R's", "J48"):
        assert sum(name in entry for entry in entries) == 1


def test_an_entry_sets_what_its_source_needs_and_keeps_other_changes():
    tab = opened("tree", dataset="xor", criterion="error", prune="chi_square", min_gain=0.1)
    assert tab.set("Rule set", "rpart").work.settings == Settings("rpart", min_gain=0.1)
    assert tab.set("Rule set", "sklearn").work.settings == Settings("sklearn", min_gain=0.1)
    assert tab.set("Rule set", "textbook").work.settings == Settings(min_gain=0.1)


def test_each_setting_has_a_line_of_help_and_reset_comes_before_them():
    tab = with_settings_open(dataset="xor", max_depth=1)
    for name in OPTIONS.keys() - {"rules", "positive"}:
        if tab.work.settings.uses(name):
            assert f"{OPTIONS[name].label}\n{OPTIONS[name].help}" in tab.text
    assert tab.text.index("Reset the settings") < tab.text.index("Criterion")
    assert "You have changed: Maximum depth." in tab.text
    assert tab.click("Reset the settings").work.settings == Settings()


@pytest.mark.parametrize(
    ("rules", "tried", "locked"),
    [
        ("textbook", "class_changes", False),
        ("tan", "all", False),
        ("c45", "Between all neighbouring values", True),
        ("rpart", "Every midpoint", True),
    ],
)
def test_the_thresholds_shown_are_those_that_are_tried(rules, tried, locked):
    tab = with_settings_open(dataset="weather_numeric", rules=rules)
    assert (tab.widget("Thresholds").value, tab.widget("Thresholds").disabled) == (tried, locked)
    assert RULE_SETS[rules].limits in tab.text


def test_a_setting_that_an_entry_turns_on_can_be_turned_off():
    tab = with_settings_open(dataset="play_tennis", rules="sklearn")
    tab.set("One-hot encode the attributes", False).set("Dataset", "xor")
    assert not tab.set("Dataset", "play_tennis").work.settings.one_hot


def test_a_number_to_predict_is_offered_only_what_applies_to_it():
    tab = with_settings_open(dataset="hours_played", rules="c45", criterion="gini", max_depth=1)
    assert tab.widget("Rule set").value == "textbook"
    assert not any("J48" in entry or "script" in entry for entry in tab.widget("Rule set").options)
    assert tab.widget("Criterion").value == "sdr" and len(tab.widget("Criterion").options) == 3
    assert "Chi-square" not in tab.widget("Pruning").options
    assert "You have changed: Maximum depth." in tab.text
    assert "Tie rule for classes" not in tab.text
    tab.set("Minimum coefficient of variation", 0.1).set("Criterion", "variance").set(
        "Dataset", "xor"
    )
    assert (
        tab.widget("Criterion").value == "gain"
        and "Minimum coefficient of variation" not in tab.text
    )
    assert "You have changed: Maximum depth." in tab.text
