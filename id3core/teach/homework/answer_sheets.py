"""Hand-ins from a spreadsheet: a form's export with codes in it, or answers that were typed in."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

import pandas as pd

from id3core.data.names import find, folded
from id3core.data.notes import Kind
from id3core.data.read.cells import Cells
from id3core.data.read.spelling import cleaned
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.teach.homework.assignment import Assignment
from id3core.teach.homework.class_list import ID_HEADERS, Student, cells, id_key
from id3core.teach.homework.codes import Code, codes_in
from id3core.teach.homework.hand_in import HandIn, Remark, from_codes
from id3core.teach.homework.register import Register
from id3core.words import listed, quoted

_TIME = re.compile(r"(?=.{8,50}$)(?=.*\d{4}|.*\d:\d\d).*(\d[/.-]\d+[/.-]\d|[a-zA-Z]{3}.*\d:\d\d).*")


@dataclass(frozen=True)
class AnswerSheet:
    name: str  # of its file
    table: Cells
    rows: list[list[str]]

    @property
    def titles(self) -> list[str]:
        return [cleaned(each.name) for each in self.table.fields]

    @property
    def has_answers(self) -> bool:
        typed = (row[place] for place in _asking(self.titles, 1) for row in self.rows)
        return any(typed) or any(codes_in(cell) for row in self.rows for cell in row)

    @property
    def is_gradebook(self) -> bool:
        """One of our own has a column for each question too, but those hold marks."""
        return self.titles[:5] == ["ID", "Name", "Mark", "Out of", "Status"]


def open_sheet(source: Source, chosen: str | None) -> AnswerSheet:
    """The chosen sheet, if this workbook has it, or else its first sheet with answers."""

    def opened(sheet: str | None) -> AnswerSheet:
        return AnswerSheet(source.name, *cells(source, ReadOptions(header=True, sheet=sheet)))

    found = opened(None)
    sheets = found.table.form.sheets
    if name := named(chosen, sheets):
        return opened(name)
    for other in sheets:  # a workbook may hold the class list, or the marks, before the answers
        if found.has_answers:
            break
        with suppress(UserError):
            found = opened(other)
    return found


def named(chosen: str | None, names: Sequence[str]) -> str | None:
    """The lecturer's choice, among the sheets or columns of one of several spreadsheets."""
    with suppress(UserError):
        return None if chosen is None else find(chosen, names)
    return None


def from_sheet(
    register: Register, sheet: AnswerSheet, id_column: str | None
) -> tuple[list[HandIn], list[str]]:
    """With notes. Columns are found by their headers and contents, so they may be moved."""
    titles, rows, form = sheet.titles, sheet.rows, sheet.table.form
    if sheet.is_gradebook:
        raise UserError(f"“{sheet.name}” is a gradebook: it holds marks, not answers.")
    codes_by_row = [[code for cell in row for code in codes_in(cell)] for row in rows]
    if top := codes_in("\t".join(titles)):  # a bare list of codes, with no header
        return from_codes(register, list(chain(top, *codes_by_row)), None, sheet.name), []
    coded = any(codes_by_row)
    asked = _question_places(titles, len(register.homework.columns), sheet.name, coded)
    place, index = _id_place(register, titles, rows, codes_by_row, asked, named(id_column, titles))
    if place is None and not coded:
        raise UserError(
            f"“{sheet.name}” has no column for ID: none holds this set's ids. "
            "Check that the two belong together, or choose the column."
        )

    def under(row: list[str], title: str) -> str:
        return next((row[at] for at in _places(titles, title)), "")

    items = []
    for number, (row, codes, times) in enumerate(
        zip(rows, codes_by_row, _row_times(rows), strict=True), 2
    ):
        id_ = "" if place is None else row[place]
        student = index.get(id_key(id_))
        if codes or not asked:
            found = from_codes(register, codes, student, id_ or f"Row {number:,}")
        else:
            answers, problem = tuple(row[at] for at in asked), under(row, "problem")
            found = [HandIn(student, Student(id_, under(row, "name")), answers)]
            if student and any(answers) and problem and folded(problem) != student.code:
                note = f"The row is for {quoted(problem)}, but this student had {student.code}."
                found = [replace(found[0], fault=Remark("other problem", note))]
        items += [replace(each, received=times) for each in found]
    notes = [note.text for note in sheet.table.notes if note.kind != Kind.SHEET]
    if len(form.sheets) > 1:
        notes.append(f"The answers are from the sheet {quoted(form.sheet or '')}.")
    if place is not None and titles[place] != "ID":
        notes.append(f"The ids are from the column {quoted(titles[place])}.")
    return items, notes


def _places(titles: Sequence[str], pattern: str) -> list[int]:
    return [place for place, title in enumerate(titles) if re.fullmatch(pattern, folded(title))]


def _asking(titles: Sequence[str], number: int) -> list[int]:
    return _places(titles, rf"(q|question) ?{number}(\D.*)?")


def _question_places(titles: Sequence[str], count: int, name: str, coded: bool) -> list[int]:
    """Where each question's answers are. A sheet of codes need have no such columns."""
    asked = {f"Q{number}": _asking(titles, number) for number in range(1, count + 1)}
    if coded and any(len(found) != 1 for found in asked.values()):
        return []
    if lacking := [question for question, found in asked.items() if not found]:
        raise UserError(
            f"“{name}” holds no hand-in code, and has no column for {listed(lacking)}. "
            "For typed answers, fill in the answers.csv of this set, and keep its header."
        )
    if twice := [question for question, found in asked.items() if len(found) > 1]:
        raise UserError(f"“{name}” has more than one column for {listed(twice)}.")
    if _asking(titles, count + 1):
        raise UserError(f"“{name}” has more questions than this set's {count}.")
    return [place for (place,) in asked.values()]


def _id_place(
    register: Register,
    titles: list[str],
    rows: list[list[str]],
    codes_by_row: list[list[Code]],
    asked: list[int],
    chosen: str | None,
) -> tuple[int | None, dict[str, Assignment]]:
    """The column that names the most students, and the students by what it holds."""
    places = [place for place in range(len(titles)) if place not in asked]
    if chosen is not None:
        places = [titles.index(chosen)]
    headed = [place for pattern in ("id", *ID_HEADERS) for place in _places(titles, pattern)]
    keys = {place: [id_key(row[place]) for row in rows] for place in places}
    owners = [{register.with_id(code.id) for code in codes} for codes in codes_by_row]

    def worth(place: int, index: dict[str, Assignment]) -> tuple[float, bool]:
        found = [
            (index[k], each) for k, each in zip(keys[place], owners, strict=True) if k in index
        ]
        # A form's own counter, or a score, can equal a short id by chance.
        agreeing = {student for student, each in found if student in each or not each - {None}}
        counter = keys[place] == [str(number) for number in range(1, len(rows) + 1)]
        if 2 * len(agreeing) < len({student for student, _ in found}):
            return 0, False
        return min(len(agreeing), 0.5) if counter else len(agreeing), place in headed

    options = [(place, index) for place in places for index in register.indexes()]
    best = max(options, key=lambda option: worth(*option), default=None)
    coded = any(codes_by_row)
    if best and (chosen is not None or worth(*best)[0] >= (1 if coded else 0.5)):
        return best
    return headed[0] if headed and not coded else None, register.by_id


def _row_times(rows: list[list[str]]) -> list[tuple[float, ...]]:
    """Each row's latest time. 02/01 is read both ways, unless another date rules one out."""
    filled = (list(column) for column in zip(*rows, strict=True) if any(column))
    columns = [each for each in filled if all(_TIME.fullmatch(cell) for cell in each if cell)]
    starts = [re.match(r"(\d\d?)[/.-](\d\d?)[/.-]", cell) for each in columns for cell in each]
    pairs = [(int(start[1]), int(start[2])) for start in starts if start]
    day_first = [False] if all(first <= 12 for first, _ in pairs) else []
    day_first += [True] if pairs and all(second <= 12 for _, second in pairs) else []
    if not columns or not day_first:
        return [()] * len(rows)
    readings = [pd.DataFrame([_seconds(each, way) for each in columns]).max() for way in day_first]
    return [() if pd.isna(list(times)).any() else times for times in zip(*readings, strict=True)]


def _seconds(texts: list[str], day_first: bool) -> pd.Series:
    # pandas knows few zones by name, and a form gives all its times in one.
    clock = pd.Series([re.sub(r" (?![AP]M)[A-Z]{2,5}([+-].*)?$", "", text) for text in texts])
    times = pd.to_datetime(clock, errors="coerce", format="mixed", dayfirst=day_first, utc=True)
    return (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
