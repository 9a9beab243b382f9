"""Simulated students get the marks and the diagnosis that the manual promises.

ID3LAB_PROBLEMS sets how many problems of each kind every student answers.
"""

import os
from collections import Counter
from functools import cache

import pytest

from id3core.teach.homework.assignment import make_homework
from id3core.teach.homework.class_list import numbered
from id3core.teach.homework.generator import Recipe
from id3core.teach.homework.script import mark_script
from tests.teach.homework.students import Student

PROBLEMS = int(os.environ.get("ID3LAB_PROBLEMS", 4))
RECIPES = [Recipe(), Recipe(tie=True), Recipe(numeric=True), Recipe(empty_branch=True)]
METHODS = [
    *("unweighted-sum", "unweighted-mean", "count-weights", "root-weights", "pure-is-one"),
    *("added", "remainder", "even-is-half", "root-entropy", "whole-table"),
]


@cache
def problems(seed):
    sets = [make_homework(numbered(PROBLEMS), recipe, seed) for recipe in RECIPES]
    return [assignment for each in sets for assignment in each.assignments]


@cache
def keys(assignment):
    return [Student(tie=tie).hand_in(assignment)[0] for tie in (0, -1)]


def scripts(student, seed=1, every=1):
    """For each problem: the marks, and which of them the stated rules take away."""
    chosen = problems(seed)[::every]
    handed_in = [(each, work) for each in chosen if (work := student.hand_in(each))]
    assert len(handed_in) > 0.5 * len(chosen)
    for assignment, (answers, lost) in handed_in:
        marks = mark_script(assignment, answers)
        # In a tree of their own, a student may still hit on the key's answer.
        for key in keys(assignment):
            lost = [
                each and theirs != right
                for each, theirs, right in zip(lost, answers, key, strict=True)
            ]
        yield marks, lost, (assignment.code, answers)


@pytest.mark.parametrize(
    "student",
    [
        Student(),
        Student(tie=-1),
        Student(places=2),
        Student(places=6),
        Student(working=2),
        Student(working=2, places=2),
        Student(working=3, shares=3),
        Student(working=2, shares=2),
        Student(working=2, shares=2, places=2),
        Student(working=3, cuts=True),
        Student(working=2, places=2, cuts=True),
    ],
    ids=repr,
)
def test_rounding_and_ties_cost_nothing_and_nobody_is_blamed(student):
    for marks, _, case in scripts(student):
        assert [(mark.credit, mark.mistakes) for mark in marks] == [(True, ())] * 10, case


@pytest.mark.parametrize("tie", [0, -1])
@pytest.mark.parametrize("mistake", ["log10", "ln", "lost-minus"])
def test_a_wrong_base_or_a_lost_sign_costs_one_mark(mistake, tie):
    for marks, _, case in scripts(Student(mistake, tie=tie)):
        assert [mark.credit for mark in marks] == [False] + [True] * 9, case
        assert [mark.mistakes for mark in marks] == [(mistake,)] + [()] * 9, case


TWO_PLACES = [
    {"working": 2},
    {"working": 2, "shares": 2, "places": 2},
    {"working": 2, "places": 2, "cuts": True},
]


@pytest.mark.parametrize("rounding", TWO_PLACES, ids=str)
@pytest.mark.parametrize("mistake", ["log10", "ln", "lost-minus"])
def test_with_rounding_to_two_places_it_still_costs_one_mark(mistake, rounding):
    for marks, _, case in scripts(Student(mistake, **rounding), every=4):
        assert [mark.credit for mark in marks] == [False] + [True] * 9, case
        assert mistake in marks[0].mistakes, case


@pytest.mark.parametrize("rounding", [{}, TWO_PLACES[1]], ids=str)
@pytest.mark.parametrize("base", ["log10", "ln"])
def test_a_wrong_base_and_a_lost_sign_together_cost_one_mark(base, rounding):
    for marks, _, case in scripts(Student("lost-minus", base, **rounding), every=4):
        assert [mark.credit for mark in marks] == [False] + [True] * 9, case
        assert f"{base}-lost-minus" in marks[0].mistakes, case


@pytest.mark.parametrize(
    "student",
    [
        Student(habit="log10", root=1),
        Student(habit="lost-minus", root=1),
        Student("unweighted-mean", working=2, places=2),
        Student("remainder", working=2, places=2),
    ],
    ids=repr,
)
def test_two_habits_cost_no_more_than_each_does(student):
    for marks, lost, case in scripts(student, every=4):
        lost[0] |= bool(student.habit)
        assert all(mark.credit or may for mark, may in zip(marks, lost, strict=True)), case
        assert marks[0].credit != bool(student.habit), case


@pytest.mark.parametrize("mistake, habit", [("added", "log10"), ("unweighted-sum", "lost-minus")])
def test_a_second_mistake_on_top_of_a_habit_is_named_and_costs_no_more(mistake, habit):
    for marks, lost, case in scripts(Student(mistake, habit), every=4):
        assert marks[0].mistakes == (habit,), case
        for mark, may in zip(marks[1:], lost[1:], strict=True):
            assert mark.credit or (may and mistake in mark.mistakes), case


@pytest.mark.parametrize("mistake", METHODS)
def test_another_mistake_costs_a_mark_each_time_and_is_the_only_one_named(mistake):
    made = 0
    for marks, lost, case in scripts(Student(mistake)):
        assert [not mark.credit for mark in marks] == lost, case
        assert all(mistake in mark.mistakes for mark in marks if not mark.credit), case
        made += sum(lost)
    assert made


@pytest.mark.parametrize("tie", [0, -1])
def test_a_wrong_root_costs_one_mark_whichever_way_its_ties_are_taken(tie):
    for marks, lost, case in scripts(Student(root=1, tie=tie)):
        assert [not mark.credit for mark in marks] == lost, case


def test_a_gain_that_fits_base_10_earns_nothing_once_the_entropy_shows_base_2():
    for each in problems(1)[:PROBLEMS]:
        right, common = Student().hand_in(each)[0], Student("log10").hand_in(each)[0]
        marks = mark_script(each, [right[0], *common[1:5], *right[5:]])
        assert [mark.credit for mark in marks[1:5]] == [float(g) == 0 for g in right[1:5]]


def test_few_students_share_their_first_answer():
    homework = make_homework(numbered(60), Recipe(), 2)
    answers = Counter(Student().hand_in(each)[0][0] for each in homework.assignments)
    assert len(answers) >= 9
    assert sum(count for _, count in answers.most_common(2)) < 0.4 * answers.total()
