"""A homework set: a problem of their own, and the questions on it, for each student."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

import numpy as np

from id3core.data.write import csv_of_rows, file_stem
from id3core.errors import UserError
from id3core.progress import Progress, quiet, tracked
from id3core.teach.homework.class_list import Student, check_students, id_key, is_made_up
from id3core.teach.homework.generator import Recipe
from id3core.teach.homework.own_table import OwnTable
from id3core.teach.homework.problems import Problem
from id3core.teach.homework.questions import HomeworkQuestion, questions_for
from id3core.teach.homework.themes import USUAL_TOPICS

MOST_ROUNDS = 30  # of drawing again for students whose table someone else has
TITLE, LONGEST_TITLE = "ID3 homework", 80


@dataclass(frozen=True, eq=False)
class Assignment:
    student: Student
    code: str  # on the sheet and in every hand-in, so answers never meet another set's table
    problem: Problem
    questions: tuple[HomeworkQuestion, ...]
    identity: Mapping[str, str] = field(default_factory=dict)  # from the class list, by column


@dataclass(frozen=True, eq=False)
class Homework:
    assignments: tuple[Assignment, ...]
    title: str = TITLE
    seed: int | None = None  # to make the set again with a late joiner

    @property
    def file_stem(self) -> str:
        return file_stem(self.title)

    @property
    def columns(self) -> list[str]:
        """The questions' columns in a spreadsheet, which are the same for every student."""
        return [f"Q{n} {each.title}" for n, each in enumerate(self.assignments[0].questions, 1)]

    def answer_sheet(self) -> bytes:
        blanks = [None] * len(self.columns)
        rows = ([*each.student, each.code, *blanks] for each in self.assignments)
        return csv_of_rows([["ID", "Name", "Problem", *self.columns], *rows])


def fresh_seed() -> int:
    """With a seed that everyone knows, a student could make their own key, and next week's."""
    return secrets.randbelow(10**9)


def make_homework(
    students: Sequence[Student],
    recipe: Recipe | OwnTable,
    seed: int,
    progress: Progress = quiet,
    *,
    title: str = TITLE,
    topics: Collection[str] = USUAL_TOPICS,
    identities: Sequence[Mapping[str, str]] = (),
) -> Homework:
    """A problem follows from the seed and the student's id, so a late joiner changes no other."""
    check_students(students)
    title = " ".join(title.split()) or TITLE
    if len(title) > LONGEST_TITLE:
        raise UserError(f"The title is over {LONGEST_TITLE} characters long.")
    shared = isinstance(recipe, OwnTable) and recipe.rows is None
    assignments: list[Assignment] = []
    tables: set[tuple[bytes, ...]] = set()
    for place, student in enumerate(tracked(students, progress, "Making the problems")):
        for attempt in range(MOST_ROUNDS):
            each = _assign(student, recipe, f"{seed} {attempt}", topics)
            table = tuple(sorted((each.problem.source.content or b"").splitlines()))
            if shared or table not in tables:
                break
        else:
            raise UserError(
                f"These settings give too few different tables for {len(students):,} students. "
                "Allow more rows, attributes or themes, or sample fewer rows from your own table."
            )
        tables.add(table)
        assignments.append(replace(each, identity=identities[place]) if identities else each)
    return Homework(tuple(assignments), title, seed)


def _assign(
    student: Student, recipe: Recipe | OwnTable, seed: str, topics: Collection[str]
) -> Assignment:
    # Ids that we made up go by position in the list, which a late joiner would shift.
    who = (student.name if is_made_up(student.id) else "") or student.id
    own_seed = int.from_bytes(sha256(f"{seed} {id_key(who)}".encode()).digest()[:8])
    problem = recipe.problem(own_seed)
    questions = questions_for(problem, np.random.default_rng(own_seed), topics)
    rules = problem.settings.rules, problem.settings.criterion
    digest = sha256(repr((problem.source.key, rules, [*map(vars, questions)])).encode())
    code = f"{file_stem(problem.dataset.target.name)[:20]}-{digest.hexdigest()[:6]}"
    return Assignment(student, code, problem, questions)
