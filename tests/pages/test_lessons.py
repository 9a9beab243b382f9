"""The Lessons page: every lesson can be played with and finished."""

import pytest

from id3core.teach.lessons.course import lessons
from tests.pages.app import opened

ANSWERS = {
    "Trees": ["PlayTennis", "No"],
    "Splits": ["Outlook", "4 Yes, 4 No"],
    "Entropy": ["6", "0.61"],
    "Gain": ["0.94", "0.247"],
    "PlayTennis": ["0.020", "Wind"],
    "The code": ["best ="],
    "XOR": ["0", "2"],
    "ID column": ["0.94", "Day"],
    "Greedy": ["7"],
    "Thresholds": ["8", "≤ 82.5"],
    "Gini": ["0.255", "0.429"],
    "Missing values": ["38.5%", "Less"],
    "Noise": ["100", "It rises"],
    "C4.5 and CART": ["22 of 24", "2"],
}


def buttons(tab):
    return [each.label for each in tab.app.button]


def test_every_lesson_can_be_finished_and_leaves_the_students_table_alone():
    tab = opened("lessons", dataset="zoo", rules="weka")
    for lesson in lessons().values():
        assert lesson.heading.replace("'", "&#39;") in tab.data("lesson")["html"]
        for question, answer in zip(lesson.questions, ANSWERS[lesson.title], strict=True):
            tab.widget(question.prompt).set_value(answer)
        tab.run()
        assert [each[:5] for each in tab.alerts] == ["Right"] * len(lesson.questions)
        assert f"✓ {lesson.title}" in buttons(tab)
        tab.click(next(label for label in buttons(tab) if label.startswith("Next:")))
    assert "How mixed is a node?" in tab.text
    assert (tab.work.source.name, tab.work.settings.rules) == ("zoo", "weka")


@pytest.mark.parametrize(
    ("lesson", "label", "value", "shown"),
    [
        ("trees", "Outlook", "Overcast", "Yes, because Outlook = Overcast"),
        ("entropy", "No rows", 0, "= 0.000"),
        ("greedy", "Root", "Dress", "7 nodes"),
        ("thresholds", "Threshold on temperature", 84.0, "0.940 − 0.827 = 0.113"),
        ("missing", "What to do with D12", "fractional", "0.199"),
    ],
)
def test_a_control_changes_what_is_shown(lesson, label, value, shown):
    tab = opened("lessons", lesson=lesson)
    assert shown not in tab.text
    assert shown in tab.set(label, value).text


def test_a_mistake_is_named_and_the_answer_can_be_shown():
    tab = opened("lessons", lesson="entropy")
    peak, by_hand = lessons()["entropy"].questions
    tab.set(peak.prompt, "6").set(by_hand.prompt, "0.184")
    assert "base 10" in tab.alerts[1] and "0.610" not in tab.text
    assert "The answer: 0.610" in tab.click("Show the answer").alerts[2]


def test_the_code_lesson_uses_play_tennis_if_it_cannot_follow_the_students_table():
    assert "so this is PlayTennis" in opened("lessons", dataset="iris", lesson="source").text
