"""The set file. It holds the tables and questions themselves, so marking needs no generator.

Lecturers keep these for years: a change to the record needs a new VERSION, and every older
version must still open. tests/fixtures/homework holds one of each.
"""

import io
import json
import zipfile
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated, Any

import numpy as np
from pydantic import Field, TypeAdapter

from id3core.data.dataset import Dataset
from id3core.errors import UserError
from id3core.teach.homework.assignment import LONGEST_TITLE, TITLE, Assignment, Homework
from id3core.teach.homework.class_list import Student, check_students
from id3core.teach.homework.problems import Problem, column_of, sheet_settings
from id3core.teach.homework.questions import HomeworkQuestion

FORMAT, VERSION = "id3lab-homework", 2
SET_FILE = "homework.json"
MOST_BYTES = 20_000_000


@dataclass(frozen=True)
class _Record:
    id: str
    name: str
    code: str
    story: str
    rules: str
    criterion: str
    columns: Annotated[list[str], Field(min_length=2, max_length=20)]  # the class is last
    numeric: list[str]
    rows: Annotated[list[list[str]], Field(min_length=2, max_length=100)]
    questions: Annotated[tuple[HomeworkQuestion, ...], Field(min_length=1, max_length=50)]
    identity: dict[str, str] = field(default_factory=dict)  # not in version 1


_records = TypeAdapter(list[_Record])


def checksum(problems: Any) -> str:
    """Of the content alone, so a change of line endings or of indentation does no harm."""
    return sha256(json.dumps(problems, sort_keys=True).encode()).hexdigest()


def to_file(homework: Homework) -> bytes:
    records = [_record(each) for each in homework.assignments]
    problems = _records.dump_python(records, mode="json", exclude_defaults=True)
    start = f'{{"format": "{FORMAT}", "version": {VERSION}, "checksum": "{checksum(problems)}"'
    start += f', "title": {json.dumps(homework.title)}, "seed": {json.dumps(homework.seed)}'
    lines = ",\n".join(map(json.dumps, problems))
    return f'{start}, "problems": [\n{lines}\n]}}\n'.encode()


def _record(assignment: Assignment) -> _Record:
    problem, dataset = assignment.problem, assignment.problem.dataset
    columns = (*dataset.attributes, dataset.target)
    return _Record(
        *assignment.student,
        assignment.code,
        problem.story,
        problem.settings.rules,
        problem.settings.criterion,
        [column.name for column in columns],
        [column.name for column in columns if column.numeric],
        [[column.text(row) for column in columns] for row in range(len(dataset))],
        assignment.questions,
        dict(assignment.identity),
    )


def from_file(content: bytes) -> Homework:
    """Open a set file, or the zip that it was downloaded in."""
    if content.startswith(b"PK") and len(content) <= MOST_BYTES:
        content = _unzipped(content)
    if len(content) > MOST_BYTES:
        raise UserError(f"That file is over {MOST_BYTES // 1_000_000} MB, so it is not a set file.")
    if FORMAT.encode() not in content.replace(b"\0", b""):  # an editor may have saved it as UTF-16
        raise UserError("That is not a homework set. Use the homework.json made with the sheets.")
    try:
        file = json.loads(content)
        if file["version"] > VERSION:
            raise UserError("That set comes from a newer ID3 Lab. Update this one to open it.")
        if file["version"] < 1 or file["checksum"] != checksum(file["problems"]):
            raise ValueError
        records = _records.validate_python(file["problems"])
        check_students([Student(record.id, record.name) for record in records])
        layouts = {(tuple(q.title for q in each.questions), *each.identity) for each in records}
        title = file.get("title", TITLE)  # version 1 has no title or seed
        if len(layouts) > 1 or not isinstance(title, str) or len(title) > LONGEST_TITLE:
            raise ValueError
        seed = None if file.get("seed") is None else int(file["seed"])
        return Homework(tuple(map(_assignment, records)), title, seed)
    except UserError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
        raise UserError(
            "That set file is damaged or has been edited. Use the original homework.json."
        ) from None


def _unzipped(content: bytes) -> bytes:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        names = [name for name in archive.namelist() if name.rpartition("/")[2] == SET_FILE]
        return archive.open(names[0]).read(MOST_BYTES + 1) if len(names) == 1 else b""
    except Exception:  # each method of compression has errors of its own
        raise UserError(f"That zip cannot be opened. Use the {SET_FILE} from it.") from None


def _assignment(record: _Record) -> Assignment:
    *attributes, target = (
        column_of(name, texts, name in record.numeric)
        for name, texts in zip(record.columns, zip(*record.rows, strict=True), strict=True)
    )
    sound = len(target.domain) > 1 and len(set(record.columns)) == len(record.columns)
    if not sound or not all(np.isfinite(column.cells).all() for column in attributes):
        raise ValueError
    if not any(len(np.unique(column.cells)) > 1 for column in attributes):
        raise ValueError
    for question in record.questions:
        if question.attribute not in (None, *record.columns[:-1]):
            raise ValueError
        if question.row is not None and not 0 <= question.row < len(record.rows):
            raise ValueError
        if question.example or question.kind == "class":
            for column, text in zip(attributes, question.example, strict=True):
                column_of(column.name, (text,), column.numeric)
    dataset = Dataset(record.code, tuple(attributes), target)
    problem = Problem(dataset, sheet_settings(record.rules, record.criterion), record.story)
    student = Student(record.id, record.name)
    return Assignment(student, record.code, problem, record.questions, record.identity)
