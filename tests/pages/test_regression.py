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
