"""The Practice page, with a stand-in for its script."""

import json
from pathlib import Path

import pytest

from id3core.learn.settings import Settings
from id3core.teach.course.saved_progress import answers_in
from id3core.teach.practice.answers import DECISION, PRUNING, Box
from id3core.teach.work import saved
from tests.pages.app import opened
from tests.pages.messages import message, post, send

# Saved by release c97ac9d: answers at two nodes, one decision for each pruner, and every lesson.
RELEASED = Path(__file__).parents[1] / "fixtures" / "version_2" / "practice.id3lab"


def action(tab, do, box=None, **details):
    shown = tab.data("practice")
    return {"do": do, "stage": shown["stage"], "at": shown["at"], "box": json.dumps(box), **details}


def answer(tab, box, text):
    return send(tab, "practice", action(tab, "answer", box, text=text))


def marks(tab):
    return {
        Box(*json.loads(box)): tuple(each) for box, each in tab.data("practice")["answers"].items()
    }


def panel(tab, name):
    return tab.data("practice")["panels"][name]


def with_released_work():
    tab = opened("practice", dataset="play_tennis")
    tab.work.facts.restore(saved.from_file(RELEASED.read_bytes()).facts)
    return tab.run()


def test_answers_that_waited_for_the_server_are_marked_where_they_were_given():
    tab = opened("practice", dataset="play_tennis")
    given = [(Box("impurity"), "0.94"), (DECISION, "split Outlook"), (Box("score", "Wind"), "0.9")]
    waiting = [message(tab, "practice", action(tab, "answer", box, text=t)) for box, t in given]

    later = post(opened("tree", dataset="xor", rules="cart"), *waiting)
    later.work.turn_to("play_tennis")
    later.work.settings = Settings()
    later.go_to("practice")
    assert later.data("practice")["at"] == [["Outlook", "Sunny"]] and not marks(later)
    send(later, "practice", action(later, "go", path=[]))
    assert [verdict for _, verdict in marks(later).values()] == ["right", "right", "wrong"]


def test_answers_outlast_a_page_switch_until_they_are_cleared():
    tab = answer(opened("practice", dataset="play_tennis"), Box("count", label="Yes"), "8")
    assert "miscounting" in panel(tab, "coach")
    assert marks(tab.go_to("tree").go_to("practice")) == {Box("count", label="Yes"): ("8", "wrong")}
    tab.open("start again popover").open("start again popover")
    assert not marks(tab.click("Clear my answers"))


def test_pruning_play_tennis_as_j48_does():
    tab = opened("practice", dataset="play_tennis", rules="c45").set("Stage", "Prune")
    box = Box("pruning", label="Estimated mistakes with the split")
    # 3 × (1 − .25^(1/3)) + 2 × (1 − .25^(1/2))
    assert marks(answer(tab, box, "2.11")) == {box: ("2.11", "right")}
    for number in (1, 2, 3):
        assert f"Decision {number} of 3" in panel(tab, "trail")
        answer(tab, DECISION, "Keep the split")
    assert "4 of 4 answers right" in panel(tab, "coach")
    assert not marks(tab.set("Stage", "Grow"))


def test_the_last_releases_answers_and_lessons_open_whole():
    tab = with_released_work()
    assert marks(tab) == {Box("impurity"): ("0.971", "right")}
    send(tab, "practice", action(tab, "go", path=[]))
    assert marks(tab) == {
        Box("count", label="No"): ("5", "right"),
        Box("impurity"): ("0.283", "wrong"),
        Box("score", "Outlook"): ("0.074", "carried"),
        Box("score", "Wind"): ("0.048", "right"),
        DECISION: ("split Outlook", "right"),
    }
    assert tab.data("practice")["hints"] == [1, 4]
    assert len(answers_in(tab.work)) == 26  # tests/browser/test_lessons_page.py sees them solved
    assert tab.go_to("calculator").data("calculator")["cells"] == [
        ["", "Yes", "No"],
        ["Weak", "6", "2"],
        ["Strong", "3+", "3−"],
    ]


@pytest.mark.parametrize(
    ("settings", "typed"),
    [
        ({"rules": "c45"}, ["2.110", "3.222", "Keep the split"]),
        ({"prune": "reduced_error"}, ["0.000", "0.000", "Cut to a leaf"]),
        ({"prune": "early_stop"}, ["1.000", "2.000", "Keep the split"]),
        ({"prune": "chi_square"}, ["5.000", "Keep the split"]),
        ({"prune": "pessimistic_plain"}, ["0.159", "0.553", "Keep the split"]),
        ({"prune": "cost_complexity"}, ["1.250", "Keep the split"]),
        ({"rules": "cart", "prune": "cost_complexity"}, ["0.500", "Cut to a leaf"]),
    ],
    ids=str,
)
def test_the_last_releases_pruning_answers_open_whole(settings, typed):
    tab = with_released_work()
    tab.work.settings = Settings(**settings)
    tab.work.put(PRUNING, True)
    send(tab, "practice", action(tab.run(), "go", path=[]))
    assert sorted(marks(tab).values()) == sorted((each, "right") for each in typed)
