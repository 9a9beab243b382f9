"""The parts of the Step page that Python lays out."""

from tests.pages.app import opened
from tests.pages.messages import send


def challenges(tab):
    labels = [each.proto.popover.label for each in tab.app.get("popover")]
    return [label for label in labels if label.startswith("Beat")]


def test_beat_id3_is_offered_only_while_a_split_is_the_students_own():
    tab = opened("step", dataset="greedy_trap")
    assert challenges(tab) == []

    send(tab, "stage", {"pick": "split", "name": "Dress", "step": 7})
    assert challenges(tab) == ["Beat ID3 (1)"]
    assert "You beat ID3!" in tab.open("challenge popover").text

    tab.click("Clear my splits")
    assert challenges(tab) == []


def test_the_challenge_names_the_rule_sets_own_algorithm():
    tab = opened("step", dataset="buys_computer", rules="cart")
    send(tab, "stage", {"pick": "split", "name": "income", "step": 7})
    assert challenges(tab) == ["Beat CART (1)"]
