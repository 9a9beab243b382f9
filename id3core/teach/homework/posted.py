"""The one file that a lecturer posts for the whole class.

It holds each table and its questions in the clear, under a salted, slow hash of the student's id.
So the ids cannot be read off, but a guess at one can be tested: ids are too short for any hash to
stop that. The file has no name, answer, tree or seed, so the most that a right guess yields is
that the id is in the class, and which table goes with it.
"""

import re
import unicodedata
from hashlib import pbkdf2_hmac, sha256
from pathlib import Path
from typing import Any

from markupsafe import Markup

from id3core.render import html
from id3core.render.documents.blocks import whole_table
from id3core.render.scripts import joined
from id3core.teach.homework.answers import NUMBER_PATTERN
from id3core.teach.homework.assignment import Assignment, Homework
from id3core.teach.homework.class_list import is_canvas
from id3core.teach.homework.problems import TASK

ROUNDS = 10_000  # of PBKDF2: a few milliseconds an id, for us and for anyone who is guessing
_WEB = Path(__file__).parent / "web"


def lookup_key(student_id: str, salt: str) -> str:
    """web/problem.mjs does the same to what the student types."""
    plain = " ".join(unicodedata.normalize("NFKC", student_id).lower().split())
    plain = re.sub(r"^0+(?=[0-9]+$)", "", plain)
    return pbkdf2_hmac("sha256", plain.encode(), salt.encode(), ROUNDS, 8).hex()


def posted_file(homework: Homework) -> bytes:
    assignments = homework.assignments
    # Made from what the file shows anyway, so that it tells nothing more.
    salt = sha256(" ".join(sorted(each.code for each in assignments)).encode()).hexdigest()[:32]
    problems = {lookup_key(each.student.id, salt): _problem(each) for each in assignments}
    content = {
        "salt": salt,
        "rounds": ROUNDS,
        "stem": homework.file_stem,
        "number": NUMBER_PATTERN,
        "problems": dict(sorted(problems.items())),  # not in the order of the class list
    }
    script = joined([_WEB / "posted.mjs"])
    style, page = ((_WEB / f"posted.{end}").read_text(encoding="utf-8") for end in ("css", "html"))
    fields = {"title": homework.title, "hint": _hint(homework), "content": content}
    template = html.templates.from_string(page)
    return template.render(fields, script=Markup(script), style=Markup(style)).encode()


def _hint(homework: Homework) -> str:
    """Students have several ids, and must be told which one is meant."""
    ids, first = [each.student.id for each in homework.assignments], homework.assignments[0]
    if is_canvas(list(first.identity)) and first.identity["ID"] == ids[0]:
        return "Use your Canvas user number, which your lecturer can give you."
    if all("@" in each for each in ids):
        return "Use your email address, as it is in the class list."
    if all(each.isdecimal() for each in ids):
        return "Use your student number."
    return "Use the id that your lecturer gave you or asked for."


def _problem(assignment: Assignment) -> dict[str, Any]:
    problem, dataset = assignment.problem, assignment.problem.dataset
    table = whole_table(dataset)
    return {
        "code": assignment.code,
        "story": f"{problem.story} {TASK}",
        "rules": problem.rules,
        "table": [table.header, *table.rows],
        # A numeric attribute has no list of values.
        "attributes": [[column.name, list(column.domain)] for column in dataset.attributes],
        "classes": problem.class_choices,
        "subsets": problem.groups_values,
        "questions": [[each.kind, each.text] for each in assignment.questions],
    }
