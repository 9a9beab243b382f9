"""Choosing a threshold, a subset, and what to prune, against the books' exercises."""

from dataclasses import replace

import numpy as np
import pytest

from id3core.data.dataset import Column, Dataset
from id3core.learn.options import PRUNING_METHODS
from id3core.render.formulas import formula_text
from id3core.teach.marking.marker import Grade
from id3core.teach.practice import views
from id3core.teach.practice.answers import DECISION, Box
from id3core.teach.practice.hints import hints
from id3core.teach.practice.pruning import CHOICES
from tests.teach.practice.sittings import answered, pruning_for, sitting_for

KEEP, CUT, RAISE = CHOICES.values()


def of_counts(**branches):
    """One attribute, whose values have these counts of the classes a and b."""
    rows = [(v, c) for v, counts in branches.items() for c in "a" * counts[0] + "b" * counts[1]]
    values, classes = zip(*rows, strict=True)
    return Dataset("t", (Column.of_texts("x", values),), Column.of_texts("class", classes))


def test_the_best_of_temperatures_eleven_midpoints():
    sitting, choice = sitting_for("weather_numeric"), Box("choice", "temperature")
    sheet = sitting.sheet
    assert len(sheet.ways("temperature")) == 11
    shown = views.worksheet_panel(sheet, None) + sheet.question(Box("score", "temperature"))
    assert "84" not in shown and not sheet.branches("temperature")

    assert answered(sitting, choice, "99").verdict is Grade.WRONG
    assert answered(sitting, choice, "hot").verdict is Grade.UNREADABLE
    assert answered(sitting, choice, "70.5").verdict is Grade.WRONG
    # At 70.5 the branches hold 4 and 1, and 5 and 4.
    assert answered(sitting, Box("score", "temperature"), "0.045").verdict is Grade.CARRIED
    way = Box("way", "temperature", "temperature ≤ 70.5")
    assert answered(sitting, way, "0.895").mistakes == ("remainder",)
    assert "Correct the gain of temperature ≤ 70.5" in answered(sitting, choice, "70.5").words

    assert answered(sitting, choice, "< 85").words == "Right."  # the last two values: 83 and 85
    assert answered(sitting, choice, "≤ 84").words == "Right."
    assert "same branches as temperature ≤ 84" in answered(sitting, choice, "83").words
    assert answered(sitting, Box("score", "temperature"), "0.113").verdict is Grade.RIGHT
    assert list(sitting.sheet.branches("temperature")) == ["<= 84", "> 84"]


def test_the_tree_follows_a_threshold_that_ties():
    data = Dataset("t", (Column("x", np.arange(4.0)),), Column.of_texts("class", "abba"))
    sitting = sitting_for(data)
    assert "ties with x ≤ 0.5" in answered(sitting, Box("choice", "x"), "2.5").words
    sitting.answer(DECISION, "split x")
    assert sitting.attempt.at == (("x", "<= 2.5"),)
    assert sitting.sheet.expansion.counts.tolist() == [1, 2]


def test_han_and_kambers_subsets():
    sitting = sitting_for("buys_computer", rules="cart")
    assert answered(sitting, Box("impurity"), "0.459").credit
    indices = {"{high, medium}": "0.450", "{high, low}": "0.458", "= high": "0.443"}
    for title in sitting.sheet.ways("income"):
        [index] = [index for subset, index in indices.items() if title.endswith(subset)]
        assert answered(sitting, Box("way", "income", title), index).words == "Right."
    choice = Box("choice", "age")
    for typed in ("youth, senior", "{senior, youth}", "Youth Senior", "middle_aged"):
        assert answered(sitting, choice, typed).verdict is Grade.RIGHT
    assert answered(sitting, choice, "senior").verdict is Grade.WRONG
    for typed in ("old", "youth, senior, middle_aged", "?", "{}"):
        assert answered(sitting, choice, typed).verdict is Grade.UNREADABLE
    assert answered(sitting, Box("score", "age"), "0.357").verdict is Grade.RIGHT
    sitting.answer(DECISION, "split age")
    assert sitting.attempt.at == (("age", "{youth, senior}"),)


@pytest.mark.parametrize("criterion", ["gini", "gini_index"])
def test_tans_gini_index_is_right(criterion):
    sitting = sitting_for(
        of_counts(family=(1, 3), sports=(8, 0), luxury=(1, 7)), criterion=criterion
    )
    assert answered(sitting, Box("score", "x"), "0.1625").verdict is Grade.RIGHT


@pytest.mark.parametrize("criterion", ["gini", "gini_index"])
@pytest.mark.parametrize("scored", [False, True])
def test_the_highest_gini_index_is_called_that(criterion, scored):
    sitting = sitting_for(criterion=criterion)
    indices = {"Outlook": "0.343", "Temperature": "0.440", "Humidity": "0.367", "Wind": "0.429"}
    for name, index in indices.items() if scored else ():
        assert answered(sitting, Box("score", name), index).verdict is Grade.RIGHT
    words = answered(sitting, DECISION, "split Temperature").words
    assert "the highest Gini index" in words and "lowest score" not in words


def test_gini_indices_in_place_of_gains_are_compared_as_indices():
    sitting = sitting_for("buys_computer", rules="cart", criterion="gini")
    indices = {"{high, medium}": "0.450", "{high, low}": "0.458", "= high": "0.443"}
    for title in sitting.sheet.ways("income"):
        [index] = [index for subset, index in indices.items() if title.endswith(subset)]
        sitting.answer(Box("way", "income", title), index)
    assert "highest Gini index" in answered(sitting, Box("choice", "income"), "high, low").words
    # Han's 0.357 for age, without the "1 −". 10/14 × 0.5 + 4/14 × 1 is the same number.
    sitting.answer(Box("score", "age"), "0.643")
    assert "Yours" in sitting.coach(sitting.sheet.marks(sitting.node))
    assert sitting.node.get(Box("score", "age")).mistakes == ["no-one-minus", "pure-is-one"]


def test_wittens_health_plan_is_pruned():
    sitting = pruning_for(
        of_counts(none=(4, 2), half=(1, 1), full=(4, 2)), prune="pessimistic_plain"
    )
    split, leaf = sitting.sheet.numbers
    assert answered(sitting, split, "0.51").verdict is Grade.RIGHT
    assert answered(sitting, leaf, "0.357").mistakes == ("training-error",)
    assert "Correct the estimated error rate of a leaf" in answered(sitting, DECISION, KEEP).words
    assert answered(sitting, leaf, "0.509").mistakes == ("other-choice",)
    assert "Witten" in answered(sitting, leaf, "0.46").words
    assert answered(sitting, leaf, "0.449").words == "Right."
    assert not sitting.finished
    sitting.answer(DECISION, CUT)
    assert sitting.summing_up and "1 leaf" in sitting.coach({}).striptags()


def test_the_hints_teach_c45s_estimate_for_each_leaf():
    sitting = pruning_for("play_tennis", rules="c45")  # two pure leaves, of 3 rows and 2
    split, leaf = sitting.sheet.numbers
    _, method, numbers, answer = (each.content for each in hints(sitting.sheet, split))
    assert "e = 1 − 0.25^(1/N)" in method and "N × e" in method
    lines = [formula_text(each) for each in numbers]
    pure = [1 - 0.25 ** (1 / rows) for rows in (3, 2)]
    for rows, rate in zip((3, 2), pure, strict=True):
        assert any(line.endswith(f"1 − 0.25^(1/{rows}) = {rate:.3f}") for line in lines)
    total = f"{3 * pure[0] + 2 * pure[1]:.2f}"
    assert lines[-1].endswith("= ?") and total not in "".join(lines) and total in answer
    _, method, numbers, _ = (each.content for each in hints(sitting.sheet, leaf))
    assert "z²" in method and "(2 + 0.5)/5" in formula_text(numbers[0])


def test_reduced_error_shows_the_validation_rows_and_counts_their_mistakes():
    data = replace(of_counts(p=(3, 0), q=(0, 2)), validation=of_counts(p=(1, 0), q=(1, 3)))
    sitting = pruning_for(data, prune="reduced_error")
    assert views.evidence_panel(sitting.sheet).count(">q<") == 4
    split, leaf = sitting.sheet.numbers
    assert answered(sitting, split, "1").credit and answered(sitting, leaf, "3").credit
    assert not answered(sitting, DECISION, CUT).credit
    assert answered(sitting, DECISION, KEEP).credit


@pytest.mark.parametrize("prune", [name for name in PRUNING_METHODS if name != "none"])
@pytest.mark.parametrize("rules", ["textbook", "c45", "cart"])
def test_every_pruning_can_be_worked_to_its_end(rules, prune):
    draw = np.random.default_rng(3)
    columns = [Column.of_texts(name, draw.choice(list("pqr"), 40).tolist()) for name in "abc"]
    classes = [["n", "y"][int((cell > 0) ^ (draw.random() < 0.3))] for cell in columns[0].cells]
    data = Dataset("t", tuple(columns), Column.of_texts("class", classes))
    sitting = pruning_for(data, rules=rules, prune=prune)
    for at in range(len(sitting.pruning.tested)):
        sheet = sitting.sheet
        assert (sheet.at, sitting.finished) == (at, False)
        assert views.evidence_panel(sheet) and views.decisions_panel(sheet)
        assert all(views.hints_panel(sheet, box, 4, 3) for box in (*sheet.numbers, DECISION))
        right = []
        for choice in sheet.choices:
            assert f'data-choice="{choice}"' in views.pruning_panel(sheet)
            sitting.node.edit(DECISION).typed = choice
            right += [choice] if sheet.mark(DECISION, sitting.node).credit else []
        [choice] = right
        sitting.answer(DECISION, choice)
    assert sitting.summing_up
