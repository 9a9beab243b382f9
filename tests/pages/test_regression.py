"""The pages and commands, on a table whose target is a number."""

import pytest

from id3core.cli import main
from tests.pages.app import opened


def test_one_click_on_data_makes_the_target_classes_and_one_more_a_number():
    tab = opened("data", dataset="hours_played")
    assert "Mean 39.786, standard deviation 9.321." in tab.text
    assert "Class to predict" in tab.set("Predict it as", "As classes").text
    assert "Target to predict" in tab.set("Predict it as", "As a number").text
    assert "Predict it as" not in opened("data", dataset="play_tennis").text


def test_a_setting_in_the_units_of_a_number_does_not_prune_a_tree_of_classes():
    tab = opened("tree", dataset="hours_played", prune="cost_complexity", alpha=100, max_depth=5)
    assert "8 nodes, 5 leaves" in tab.set("Dataset", "play_tennis").text  # Mitchell, figure 3.1
    assert any("“Cost of a leaf” went back to the default" in each for each in tab.alerts)
    assert tab.work.settings.max_depth == 5
    assert tab.set("Dataset", "hours_played").work.settings.alpha == 100
    assert tab.go_to("data").set("Predict it as", "As classes").work.settings.alpha == 0.5


def test_a_cost_in_mistakes_stays_for_another_table_of_classes():
    tab = opened("tree", dataset="play_tennis", prune="cost_complexity", alpha=2)
    assert tab.set("Dataset", "xor").work.settings.alpha == 2


def test_a_rule_set_for_classes_does_not_give_way_unnoticed():
    tab = opened("tree", dataset="play_tennis", rules="c45").set("Dataset", "hours_played")
    assert "The C4.5 rules predict only classes, so the rule set is now Textbook." in tab.alerts
    assert tab.work.settings.rules == "textbook"
    assert tab.set("Dataset", "play_tennis").work.settings.rules == "c45"


def test_nor_does_one_that_an_address_names():
    tab = opened("step", dataset="hours_played", rules="c45")
    assert "The C4.5 rules predict only classes, so the rule set is now Textbook." in tab.alerts
    assert tab.work.settings.rules == "textbook"


def test_tree_predicts_an_example():
    tab = opened("tree", dataset="hours_played", max_depth=1)
    tab.set("**Predict an example:** Outlook", "Overcast")
    assert "46.25, because Outlook = Overcast. That is the mean of the leaf's 4 rows." in tab.text


@pytest.mark.parametrize("page", ["practice", "compare", "calculator"])
def test_a_page_for_classes_says_so(page):
    assert "works only with classes" in opened(page, dataset="hours_played").text


@pytest.mark.parametrize("command", ["check", "compare", "score"])
def test_a_command_for_classes_says_so(command, tmp_path, capsys):
    (tree := tmp_path / "tree.txt").write_text("{'Windy': {'TRUE': 30, 'FALSE': 40}}")
    more = ["--entropy", "1"] if command == "check" else [str(tree)]
    assert main([command, "hours_played", *more]) != 0
    assert "works only with classes" in capsys.readouterr().err
