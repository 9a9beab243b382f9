"""A homework set: a problem of their own, and the questions on it, for each student."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

import numpy as np

from id3core.data.write import csv_of_rows
from id3core.errors import UserError
from id3core.teach.batches import Runner, in_turn
from id3core.teach.homework.class_list import Student, check_students, id_key
from id3core.teach.homework.problems import Problem, Recipe, generate
from id3core.teach.homework.questions import Question, questions_for

MOST_ROUNDS = 30  # of drawing again for students whose table someone else has


@dataclass(frozen=True, eq=False)
class Assignment:
    student: Student
    code: str  # on the sheet and in the spreadsheet, so answers never meet another set's table
    problem: Problem
    questions: tuple[Question, ...]


@dataclass(frozen=True, eq=False)
class Homework:
    assignments: tuple[Assignment, ...]

    @property
    def columns(self) -> list[str]:
        """The questions' columns in a spreadsheet, which are the same for every student."""
        return [f"Q{n} {each.title}" for n, each in enumerate(self.assignments[0].questions, 1)]

    def answer_sheet(self) -> bytes:
        blanks = [None] * len(self.columns)
        rows = ([*each.student, each.code, *blanks] for each in self.assignments)
        return csv_of_rows([["ID", "Name", "Problem", *self.columns], *rows])


def make_homework(
    students: Sequence[Student], recipe: Recipe, seed: int, run: Runner = in_turn
) -> Homework:
    """A problem follows from the seed and the student's id, so a late joiner changes no other."""
    check_students(students)
    made: dict[Student, Assignment] = {}
    tables: set[tuple[bytes, ...]] = set()
    for attempt in range(MOST_ROUNDS):
        waiting = [student for student in students if student not in made]
        for each in run(partial(_assign, recipe, f"{seed} {attempt}"), waiting):
            table = tuple(sorted((each.problem.source.content or b"").splitlines()))
            if table not in tables:
                tables.add(table)
                made[each.student] = each
        if len(made) == len(students):
            return Homework(tuple(made[student] for student in students))
    raise UserError(
        f"These settings give too few different tables for {len(students):,} students. "
        "Allow more rows, attributes or themes."
    )


def _assign(recipe: Recipe, seed: str, students: Sequence[Student]) -> list[Assignment]:
    assignments = []
    for student in students:
        # Ids that we made up go by position in the list, which a late joiner would shift.
        who = (student.name if re.fullmatch(r"s\d{3,4}", student.id) else "") or student.id
        own_seed = int.from_bytes(sha256(f"{seed} {id_key(who)}".encode()).digest()[:8])
        problem = generate(own_seed, **vars(recipe))
        questions = questions_for(problem.tree, np.random.default_rng(own_seed))
        digest = sha256(repr((problem.source.key, recipe.settings, questions)).encode())
        code = f"{problem.dataset.target.name.lower()}-{digest.hexdigest()[:6]}"
        problem = replace(problem, dataset=replace(problem.dataset, name=code))
        assignments.append(Assignment(student, code, problem, questions))
    return assignments
