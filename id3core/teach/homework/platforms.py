"""Marks as the files that Moodle and Canvas import.

Both hold scored students only. Moodle abandons the whole import at one unknown student, and in
either platform an empty mark would erase one that had been given by hand.
"""

from collections.abc import Mapping

from id3core.data.write import csv_of_rows
from id3core.teach.homework.class_list import CANVAS_COLUMNS, is_canvas
from id3core.teach.homework.gradebook import Gradebook, Result


def _identity(result: Result) -> Mapping[str, str]:
    assert result.assignment
    return result.assignment.identity


def moodle_marks(gradebook: Gradebook) -> bytes:
    """The lecturer maps the columns on import, so their names are free."""
    scored = gradebook.scored
    # Moodle gives a row with an empty id to the student above it, so no such column is offered.
    titles = [
        title
        for title in gradebook.homework.assignments[0].identity
        if all(_identity(each)[title] for each in scored)
    ]
    listed = bool(scored) and scored[0].student.id in map(_identity(scored[0]).get, titles)
    header = [*titles, *(() if listed else ("Student id", "Student name"))]
    rows = []
    for each in scored:
        who = [*map(_identity(each).get, titles), *(() if listed else each.student)]
        rows.append([*who, each.total, each.feedback])
    return csv_of_rows([[*header, gradebook.homework.title, "Feedback"], *rows])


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
