"""Marks as the files that Moodle and Canvas import.

Both hold scored students only. Moodle abandons the whole import at one unknown student, and in
either platform an empty mark would erase one that had been given by hand.
"""

import re
from collections.abc import Mapping

from id3core.data.names import folded
from id3core.data.write import csv_of_rows
from id3core.teach.homework.class_list import CANVAS_COLUMNS, LOGIN_HEADER, is_canvas, is_made_up
from id3core.teach.homework.gradebook import Gradebook, Result


def _identity(result: Result) -> Mapping[str, str]:
    assert result.assignment
    return result.assignment.identity


def _moodle_people(gradebook: Gradebook) -> dict[str, list[str]]:
    """The columns that say who each scored student is."""
    scored = gradebook.scored
    # Moodle gives a row with an empty id to the student above it, so no such column is offered.
    titles = [
        title
        for title in gradebook.homework.assignments[0].identity
        if all(_identity(each)[title] for each in scored)
    ]
    columns = {title: [_identity(each)[title] for each in scored] for title in titles}
    ids = [each.student.id for each in scored]
    if not scored or ids not in columns.values():
        columns |= {"Student id": ids, "Student name": [each.student.name for each in scored]}
    return columns


def moodle_marks(gradebook: Gradebook) -> bytes:
    """The lecturer maps the columns on import, so their names are free."""
    people, scored = _moodle_people(gradebook), gradebook.scored
    marks = [each.total for each in scored], [each.feedback for each in scored]
    header = [*people, gradebook.homework.title, "Feedback"]
    return csv_of_rows([header, *zip(*people.values(), *marks, strict=True)])


def moodle_steps(gradebook: Gradebook) -> list[str]:
    """The file cannot hold a maximum or a mapping, and Moodle's defaults for both are wrong."""
    out_of, title = len(gradebook.columns), gradebook.homework.title
    ids = [each.student.id for each in gradebook.scored]
    column = next(name for name, cells in _moodle_people(gradebook).items() if cells == ids)
    field = "ID number"
    if ids and all("@" in each for each in ids):
        field = "Email address"
    elif re.fullmatch(LOGIN_HEADER, folded(column)):
        field = "Username"
    steps = [
        f"First set the maximum grade of the assignment or grade item to {out_of}. With Moodle's "
        f"default, {out_of} out of {out_of} becomes {out_of} out of 100.",
        f"In Grades, Import, map from “{column}” to “{field}”. Do not keep “User ID”: that is "
        "Moodle's own number, and may belong to another student.",
        f"Map “{title}” to that grade item, and “Feedback” to its feedback.",
    ]
    if ids and all(map(is_made_up, ids)):
        steps.insert(
            1, f"Moodle does not know ids such as {ids[0]}. Replace each with its ID number."
        )
    return steps


def canvas_marks(gradebook: Gradebook) -> bytes:
    """Canvas goes by position: the student, the ids, the section, and then the assignments."""
    known = list(gradebook.homework.assignments[0].identity)
    if is_canvas(known):
        titles = [title for title in CANVAS_COLUMNS if title in known]
        people = [[_identity(each)[title] for title in titles] for each in gradebook.scored]
    else:
        # ID is Canvas's own number, so a student number there could match somebody else.
        titles = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        students = (each.student for each in gradebook.scored)
        people = [[each.name, "", each.id, each.id, ""] for each in students]
    points = ["Points Possible", *[""] * (len(titles) - 1), len(gradebook.columns)]
    rows = ([*who, each.total] for who, each in zip(people, gradebook.scored, strict=True))
    return csv_of_rows([[*titles, gradebook.homework.title], points, *rows])


def moodle_feedback_name(participant: str) -> str:
    """The name by which Moodle's upload of feedback files finds the student."""
    return f"Participant_{participant}_assignsubmission_file_feedback.html"
