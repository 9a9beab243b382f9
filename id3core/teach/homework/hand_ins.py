"""Find what each student handed in: in a platform's zip, loose files, or a spreadsheet."""

from __future__ import annotations

import re
from collections import defaultdict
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
from id3core.teach.homework.archives import files_in, is_archive, text_of
from id3core.teach.homework.assignment import Assignment, Homework
from id3core.teach.homework.class_list import ID_HEADERS, Student, cells, id_key, is_canvas
from id3core.teach.homework.codes import Code, codes_in
from id3core.words import listed, quoted

_SPREADSHEET = re.compile(r"(?i)\.(csv|tsv|xlsx?|ods)$")
# How each platform names a file in its zip of submissions.
_CANVAS_FILE = re.compile(r"[^_]*_(?:LATE_)?(\d+)_(?:\d+_.*|text\.html)")
_MOODLE_FILE = re.compile(r"([^_]*)_(\d+)_assignsubmission_.*")
_TIME = re.compile(r"(?=.{8,50}$)(?=.*\d{4}|.*\d:\d\d).*(\d[/.-]\d+[/.-]\d|[a-zA-Z]{3}.*\d:\d\d).*")


@dataclass(frozen=True)
class HandIn:
    assignment: Assignment | None  # whose it is, if anyone's in the set
    claimed: Student  # who it says it is from, or else the file that it came in
    answers: tuple[str, ...] = ()
    fault: tuple[str, str] | None = None  # why it cannot be scored: a status, and a sentence
    received: tuple[float, ...] = ()  # by the form's clock, for each way to read its dates
    written: int = 0  # by the student's clock
    participant: str = ""  # the number by which Moodle knows the sender in this assignment


class _Register:
    """The set's students, by anything that the class list knows them by."""

    def __init__(self, homework: Homework) -> None:
        self.homework = homework
        self.by_id: dict[str, Assignment] = {}
        self.by_name: dict[frozenset[str], list[Assignment]] = defaultdict(list)
        self.by_column: dict[str, dict[str, Assignment]] = defaultdict(dict)
        for each in homework.assignments:
            self.by_id[id_key(each.student.id)] = each
            self.by_name[_words(each.student.name)].append(each)
            for title, cell in each.identity.items():
                if not _words(cell) <= _words(each.student.name):  # a name is no id
                    self.by_column[title][id_key(cell)] = each

    def indexes(self) -> list[dict[str, Assignment]]:
        """The id, then each other column that tells all the students apart."""
        others = [each for each in self.by_column.values() if len(each) == len(self.by_id)]
        return [self.by_id, *others]

    def sender(self, path: str) -> tuple[Assignment | None, str]:
        """Who the platform says sent a file, and their number in Moodle."""
        titles = list(self.homework.assignments[0].identity)
        for name in path.split("/"):
            if found := _MOODLE_FILE.fullmatch(name):
                named = self.by_name.get(_words(found[1]), [])
                return named[0] if len(named) == 1 else None, found[2]
            if (found := _CANVAS_FILE.fullmatch(name)) and is_canvas(titles):
                return self.by_column["ID"].get(id_key(found[1])), ""
        return None, ""

    def hand_ins(self, codes: list[Code], sender: Assignment | None, label: str) -> list[HandIn]:
        """A damaged code beside a whole one is the student's own first try at pasting."""
        if not codes:
            return [HandIn(sender, Student(label), fault=("no code", "No code was found in it."))]
        whole = [code for code in codes if code.answers is not None]
        owners = {id_key(code.id) for code in whole}
        others = [code for code in codes if code.id and id_key(code.id) not in owners]
        return [self._hand_in(code, sender, label) for code in whole + others or codes[:1]]

    def _hand_in(self, code: Code, sender: Assignment | None, label: str) -> HandIn:
        owner = self.by_id.get(id_key(code.id))
        if code.answers is None:
            fault = "damaged", "The code is cut or mistyped. Ask for it again."
            return HandIn(sender or owner, Student(label), fault=fault)
        hand_in = HandIn(sender or owner, Student(code.id), code.answers, written=code.time)
        if sender and owner is not sender:
            note = f"The code was made under another id, {quoted(code.id)}."
            return replace(hand_in, fault=("other problem", note))
        if owner and (owner.code[-6:], len(owner.questions)) != (code.digest, len(code.answers)):
            return replace(hand_in, fault=("other problem", "The code is for another set."))
        return hand_in


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", folded(name)))


def read_hand_ins(
    homework: Homework, sources: Sequence[Source], id_column: str | None, sheet: str | None
) -> tuple[list[HandIn], list[str]]:
    """With notes on how they were read. `id_column` and `sheet` are the lecturer's say in that."""
    register, files = _Register(homework), files_in(sources)
    if _is_spreadsheet(files, sources):
        return _from_sheet(register, files[0], id_column, sheet)
    items = []
    for file in files:
        sender, participant = register.sender(file.name)
        found = register.hand_ins(codes_in(text_of(file)), sender, file.name[-80:])
        items += [replace(each, participant=participant) for each in found]
    return items, []


def sheets_and_columns(
    sources: Sequence[Source], sheet: str | None = None
) -> tuple[tuple[str, ...], list[str]]:
    """What the lecturer can choose from. Hand-ins that are not a spreadsheet have neither."""
    if not _is_spreadsheet(files := files_in(sources), sources):
        return (), []
    table, _ = _answer_cells(files[0], sheet)
    return table.form.sheets, [cleaned(each.name) for each in table.fields]


def _is_spreadsheet(files: list[Source], sources: Sequence[Source]) -> bool:
    """Among hand-ins, a spreadsheet is a student's, and must not set anybody else's marks."""
    file, names = files[0], files[0].name.split("/")
    submitted = any(_MOODLE_FILE.fullmatch(name) or _CANVAS_FILE.fullmatch(name) for name in names)
    if len(files) > 1 or (submitted and file is not sources[0]):
        return False
    return bool(_SPREADSHEET.search(file.name)) or not (is_archive(file) or codes_in(text_of(file)))


def _answer_cells(source: Source, sheet: str | None) -> tuple[Cells, list[list[str]]]:
    table, rows = cells(source, ReadOptions(header=True, sheet=sheet))
    if sheet is None:  # a workbook may hold the class list, or the marks, before the answers
        for other in table.form.sheets:
            if _has_answers([each.name for each in table.fields], rows):
                break
            with suppress(UserError):
                table, rows = cells(source, ReadOptions(header=True, sheet=other))
    return table, rows


def _from_sheet(
    register: _Register, source: Source, id_column: str | None, sheet: str | None
) -> tuple[list[HandIn], list[str]]:
    """Columns are found by their headers and contents, so they may be moved, and others added."""
    table, rows = _answer_cells(source, sheet)
    titles = [cleaned(each.name) for each in table.fields]
    codes_by_row = [[code for cell in row for code in codes_in(cell)] for row in rows]
    if top := codes_in("\t".join(titles)):  # a bare list of codes, with no header
        return register.hand_ins(list(chain(top, *codes_by_row)), None, source.name), []
    coded = any(codes_by_row)
    asked = _question_places(titles, len(register.homework.columns), source.name, coded)
    place, index = _id_place(register, titles, rows, codes_by_row, asked, id_column)
    if place is None and not coded:
        raise UserError(
            f"“{source.name}” has no column for ID: none holds this set's ids. "
            "Check that the two belong together, or choose the column."
        )

    def under(row: list[str], title: str) -> str:
        return next((row[at] for at in _places(titles, title)), "")

    items = []
    for number, (row, codes, times) in enumerate(
        zip(rows, codes_by_row, _row_times(rows), strict=True), 2
    ):
        id_ = "" if place is None else row[place]
        sender = index.get(id_key(id_))
        if codes or not asked:
            found = register.hand_ins(codes, sender, id_ or f"Row {number:,}")
        else:
            answers, problem = tuple(row[at] for at in asked), under(row, "problem")
            found = [HandIn(sender, Student(id_, under(row, "name")), answers)]
            if sender and any(answers) and problem and folded(problem) != sender.code:
                note = f"The row is for {quoted(problem)}, but this student had {sender.code}."
                found = [replace(found[0], fault=("other problem", note))]
        items += [replace(each, received=times) for each in found]
    notes = [note.text for note in table.notes if note.kind != Kind.SHEET]
    if len(table.form.sheets) > 1:
        notes.append(f"Took the answers from the sheet {quoted(table.form.sheet or '')}.")
    if place is not None and titles[place] != "ID":
        notes.append(f"Took the ids from the column {quoted(titles[place])}.")
    return items, notes


def _places(titles: Sequence[str], pattern: str) -> list[int]:
    return [place for place, title in enumerate(titles) if re.fullmatch(pattern, folded(title))]


def _asking(titles: Sequence[str], number: int) -> list[int]:
    return _places(titles, rf"(q|question) ?{number}(\D.*)?")


def _has_answers(titles: Sequence[str], rows: list[list[str]]) -> bool:
    typed = (row[place] for place in _asking(titles, 1) for row in rows)
    return any(typed) or any(codes_in(cell) for row in rows for cell in row)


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
    register: _Register,
    titles: list[str],
    rows: list[list[str]],
    codes_by_row: list[list[Code]],
    asked: list[int],
    chosen: str | None,
) -> tuple[int | None, dict[str, Assignment]]:
    """The column that names the most students, and the students by what it holds."""
    places = [place for place in range(len(titles)) if place not in asked]
    if chosen is not None:
        places = [titles.index(find(chosen, titles))]
    headed = [place for pattern in ("id", *ID_HEADERS) for place in _places(titles, pattern)]
    keys = {place: [id_key(row[place]) for row in rows] for place in places}
    owners = [{register.by_id.get(id_key(code.id)) for code in codes} for codes in codes_by_row]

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
