"""The files of a homework set."""

from collections.abc import Sequence

from markupsafe import Markup

from id3core.data.write import csv_of_rows
from id3core.progress import Progress, quiet, tracked
from id3core.render import html
from id3core.render.documents.blocks import Document, Passage, Section, whole_table
from id3core.render.documents.html_file import to_html
from id3core.render.scorm.package import scorm_package
from id3core.render.tables import TextTable
from id3core.teach.homework import moodle, posted, set_file
from id3core.teach.homework.assignment import Assignment, Homework
from id3core.teach.homework.key_check import check_key
from id3core.teach.homework.problems import TASK
from id3core.teach.homework.script import right_answers
from id3core.teach.solution.document import working


def posted_name(homework: Homework) -> str:
    return f"post/{homework.file_stem}.html"


def package_name(homework: Homework) -> str:
    return f"scorm/{homework.file_stem}-scorm.zip"


def homework_files(homework: Homework, progress: Progress = quiet) -> dict[str, bytes]:
    """By path. Whatever gives an answer away is in keys/, and the class gets post/ or scorm/."""
    files, sheets, gaps, checked = {}, [], [], set()
    key = [["ID", "Name", "Problem", *homework.columns]]
    for each in tracked(homework.assignments, progress, "Writing the sheets and keys"):
        if each.code not in checked:  # everyone may have the same problem
            check_key(each)
            checked.add(each.code)
        answers = right_answers(each)
        name = each.student.file_name
        sheets.append(_sheet(each, homework.title))
        gaps.append(moodle.cloze(each))
        key.append([*each.student, each.code, *answers])
        files[f"problems/{name}.csv"] = each.problem.source.content or b""
        files[f"sheets/{name}.html"] = to_html(sheets[-1:])
        files[f"keys/{name}.html"] = to_html([_key(each, answers)])
    if any(each.kind != "tree" for each in homework.assignments[0].questions):
        category = f"ID3 homework {homework.assignments[0].code}"
        files["keys/moodle.xml"] = moodle.quiz(gaps, category)
    page = posted.posted_file(homework)
    return files | {
        posted_name(homework): page,
        package_name(homework): scorm_package(page, homework.title),
        set_file.SET_FILE: set_file.to_file(homework),
        "answers.csv": homework.answer_sheet(),
        "sheets.html": to_html(sheets, homework.title),
        "keys/key.csv": csv_of_rows(key),
    }


def _questions(assignment: Assignment, answers: Sequence[str]) -> Passage:
    rows = []
    for number, (question, answer) in enumerate(zip(assignment.questions, answers, strict=True), 1):
        if question.kind == "tree":
            answer = "drawn at the end" if answer else "draw it on the back"
        rows.append([f"Q{number}", question.text, answer])
    return Passage(rows=TextTable(["", "Question", "Answer"], rows))


def table_passage(assignment: Assignment, task: str = "") -> Passage:
    problem = assignment.problem
    return Passage(f"{problem.story} {task}".strip(), rows=whole_table(problem.dataset))


def _sheet(assignment: Assignment, title: str) -> Document:
    sections = [
        Section("The table", [table_passage(assignment, TASK)]),
        Section("The rules", [Passage(points=assignment.problem.rules)]),
        Section("The questions", [_questions(assignment, [""] * len(assignment.questions))]),
    ]
    return Document(f"{title}: {assignment.student}", f"Problem {assignment.code}", sections)


def preview(assignment: Assignment) -> Markup:
    """The table and the questions of a sheet, to show inside a page."""
    return Markup('<div class="handout"><p>{} {}</p><div>{}</div><ol>{}</ol></div>').format(
        assignment.problem.story,
        TASK,
        html.table_panel(whole_table(assignment.problem.dataset)),
        Markup().join(Markup("<li>{}</li>").format(each.text) for each in assignment.questions),
    )


def _key(assignment: Assignment, answers: Sequence[str]) -> Document:
    steps = working(assignment.problem.extent, partial_trees=False)
    sections = [Section("The answers", [_questions(assignment, answers)]), *steps]
    return Document(f"Key: {assignment.student}", f"Problem {assignment.code}", sections)
