"""Before a set is given out: does its key, entered in the posted file, earn every mark?"""

import re

from id3core.errors import UserError
from id3core.teach.homework import codes
from id3core.teach.homework.answers import NUMBER_PATTERN, answers_in, right_field
from id3core.teach.homework.assignment import Assignment
from id3core.teach.homework.script import mark_script
from id3core.words import quoted


def check_key(assignment: Assignment) -> None:
    problem, questions = assignment.problem, assignment.questions
    fields = [right_field(question, problem) for question in questions]
    marks = mark_script(assignment, answers_in(fields, codes.VERSION, questions, problem))
    for question, field, mark in zip(questions, fields, marks, strict=True):
        is_number = question.kind in ("impurity", "score")
        if not mark.credit or (is_number and not re.fullmatch(NUMBER_PATTERN, field)):
            raise UserError(
                f"The set was not made, because the right answer to {quoted(question.text)} would "
                "not get its mark. Leave that question out, or give the table's columns and values "
                "simpler names."
            )
