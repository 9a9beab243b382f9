"""Who gets a problem: a number of students, or a class list as a platform exports it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from id3core.data.names import find, folded
from id3core.data.notes import Kind
from id3core.data.read.cells import Cells, default_name
from id3core.data.read.numerals import plain_code
from id3core.data.source import ReadOptions, Source
from id3core.errors import UserError
from id3core.words import listed, quoted

MOST_STUDENTS = 1_000
MOST_BYTES = 5_000_000  # of a class list or an answer spreadsheet
LONGEST_ID, LONGEST_NAME = 60, 200

LOGIN_HEADER = r"user ?name|user|login|sis login id"
# Headers that mean an id, the surest first.
ID_HEADERS = [
    r"((student|sis|user|sis user|candidate|exam)[ _-]?)?(id|id ?number|number|no\.?)|sid|matri.*",
    LOGIN_HEADER,
    r"e-?mail( address)?",
]
# What Canvas writes before the marks. Its importer wants them back in this order.
CANVAS_COLUMNS = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_FULL_NAME = r"((full|student|display|candidate)('s)?[ _-]?)?names?|students?"
_GIVEN_NAME = r"(first|given|fore|vor)[ _-]?names?|prénom|nombre|nome|voornaam"
_FAMILY_NAME = (
    r"(last|family|sur|nach)[ _-]?names?|nom( de famille)?|apellido.*|(cog|sobre)nome|achternaam"
)
# What a column of ids holds, the surest first: student numbers, addresses, anything with a digit.
_ID_SHAPES = (r"[^\W\d]{0,3}\d[\d/-]{3,}\w?", r"\S+@\S+", r"\S*[\d@]\S*")
_ABOUT_THE_MARKS = ("", "points possible", "date", "points")  # rows that are under the header
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # not file names on Windows


class Student(NamedTuple):
    id: str
    name: str = ""

    def __str__(self) -> str:
        return ", ".join(filter(None, self))

    @property
    def file_name(self) -> str:
        """The id, with anything that is unsafe in a file name written as its code.

        >>> Student("007").file_name, Student("../a b").file_name
        ('007', '%2E.%2Fa%20b')
        """
        unsafe = r"^." if _DEVICE.match(self.id) else r"^[.-]"
        return re.sub(rf"{unsafe}|[^\w@.+-]", lambda sign: f"%{ord(sign[0]):02X}", self.id)


def id_key(text: str) -> str:
    """The same for every way that an id comes back: a spreadsheet turns 007 into 7.

    >>> id_key("007") == id_key("7.0"), id_key(" S001") == id_key("s001")
    (True, True)
    """
    text = plain_code(folded(text))
    return (text.lstrip("0") or "0") if text.isdecimal() else text


def numbered(count: int) -> list[Student]:
    _check_count(count)
    return [Student(f"s{number:03}") for number in range(1, count + 1)]


def is_made_up(id_: str) -> bool:
    return bool(re.fullmatch(r"s\d{3,4}", id_))


def _check_count(count: int) -> None:
    if not 1 <= count <= MOST_STUDENTS:
        raise UserError(f"A set is for 1 to {MOST_STUDENTS:,} students, not {count:,}.")


def check_students(students: Sequence[Student]) -> None:
    _check_count(len(students))
    times = Counter(id_key(student.id) for student in students)
    for student in students:
        if not student.id:
            raise UserError(f"The student {quoted(student.name)} has no id.")
        if len(student.file_name.encode()) > 3 * LONGEST_ID or len(student.id) > LONGEST_ID:
            raise UserError(f"The id {quoted(student.id)} is over {LONGEST_ID} characters long.")
        if len(student.name) > LONGEST_NAME:
            raise UserError(f"The name {quoted(student.name)} is over {LONGEST_NAME} characters.")
        if times[id_key(student.id)] > 1:
            raise UserError(
                f"The id {quoted(student.id)} is in the list more than once. "
                "Letter case and leading zeros do not count."
            )


def cells(source: Source, options: ReadOptions) -> tuple[Cells, list[list[str]]]:
    """A small spreadsheet, and its rows as they were typed."""
    if len(source.content or b"") > MOST_BYTES:
        raise UserError(f"“{source.name}” is over the limit of {MOST_BYTES // 1_000_000} MB.")
    from id3core.data.read.detect import cells_in  # a numbered class should not wait for pandas

    table = cells_in(source, options)
    if len(table) > 5 * MOST_STUDENTS or len(table.fields) > 500:
        raise UserError(f"“{source.name}” is too big: the limit is {MOST_STUDENTS:,} students.")
    return table, table.rows()


@dataclass(frozen=True)
class ClassList:
    """The list's columns, and which of them say who each student is."""

    columns: dict[str, tuple[str, ...]]
    id_column: str | None  # without one, the students are numbered
    name_columns: tuple[str, ...]
    identifying: tuple[str, ...]  # the columns that go back to the platform with the marks
    notes: tuple[str, ...] = ()

    @property
    def as_listed(self) -> list[Student]:
        spare = numbered(len(next(iter(self.columns.values()))))
        ids = self.columns[self.id_column] if self.id_column else [each.id for each in spare]
        return [Student(id_, self._name(row)) for row, id_ in enumerate(ids)]

    @property
    def students(self) -> list[Student]:
        """Refused, unless each has an id of their own."""
        check_students(students := self.as_listed)
        return students

    def _name(self, row: int) -> str:
        words = [self.columns[title][row] for title in self.name_columns]
        if self.name_columns == ("Student",) and is_canvas(list(self.columns)):
            words = words[0].split(", ", 1)[::-1]
        return " ".join(filter(None, words))

    def described(self) -> str:
        if self.id_column is None:
            return "The list has no ids. Tell each student the id that answers.csv gives them."
        return f"Students will enter their {self.id_column}."

    @property
    def identities(self) -> list[dict[str, str]]:
        rows = zip(*(self.columns[title] for title in self.identifying), strict=True)
        return [dict(zip(self.identifying, row, strict=True)) for row in rows]


def is_canvas(titles: Sequence[str]) -> bool:
    start = tuple(titles[:2]) in (("Student", "ID"), ("LastName", "FirstName"))
    return start and "ID" in titles and "Section" in titles


def read_class_list(
    source: Source, id_column: str | None = None, name_columns: Sequence[str] | None = None
) -> ClassList:
    """Ids, names, or both, with or without a header. None leaves the choice of columns to us."""
    table, rows = _rows(source)
    headed = _is_header(rows)
    for note in table.notes:
        if note.kind == Kind.SKIPPED or (note.kind == Kind.TITLE and not headed):
            raise UserError(f"A line of the class list is not like the others. {note}")
    header, rows = (rows[0], rows[1:]) if headed else ([""] * len(rows[0]), rows)
    titles = [
        title if title and title not in header[:place] else default_name(place)
        for place, title in enumerate(header)
    ]
    rows, notes = _without_other_rows(titles, rows)
    _check_count(len(rows))
    columns = dict(zip(titles, zip(*rows, strict=True), strict=True))

    names = _name_columns(titles)
    ids = _id_columns({title: each for title, each in columns.items() if title not in names})
    if not ids and not headed and len(titles) == 1 and " " not in "".join(columns[titles[0]]):
        ids = titles
    if id_column is not None:
        id_column = find(id_column, titles)
    elif ids:
        id_column = next((title for title in ids if all(columns[title])), ids[0])
        if id_column != ids[0]:
            notes.append(f"Some students have no {ids[0]}, so the id is the {id_column}.")
        elif id_column == "ID" and is_canvas(titles):
            notes.append("The only id is Canvas's own number. Tell each student theirs.")
    if name_columns is not None:
        names = [find(title, titles) for title in name_columns]
    elif not names:
        words = [title for title in titles if any(map(str.isalpha, "".join(columns[title])))]
        names = [title for title in words if title not in (id_column, *ids)][:2]
    kept = {id_column, *ids, *names, *(CANVAS_COLUMNS if is_canvas(titles) else ())}
    identifying = tuple(title for title in titles if title in kept) if headed else ()
    return ClassList(columns, id_column, tuple(names), identifying, tuple(notes))


def _rows(source: Source) -> tuple[Cells, list[list[str]]]:
    """The reader may take the space in a name for the separator, which in a list it never is."""
    try:
        table, rows = cells(source, ReadOptions(header=False))
        if "spaces" not in (table.form.separator or ""):
            return table, rows
    except UserError:
        if b"\t" in (source.content or b"") or b";" in (source.content or b""):
            raise
    return cells(source, ReadOptions(header=False, separator="comma"))


def _is_header(rows: list[list[str]]) -> bool:
    known = "|".join([*ID_HEADERS, _FULL_NAME, _GIVEN_NAME, _FAMILY_NAME])
    if _titled(rows[0], known):
        return not any(re.fullmatch(r"\d+|\S+@\S+", cell) for cell in rows[0])
    # In any language, a header is a word above a column of ids.
    id_like = re.compile(_ID_SHAPES[-1]).fullmatch
    return len(rows) > 1 and any(
        top and not id_like(top) and all(map(id_like, below))
        for top, *below in zip(*rows, strict=True)
    )


def _titled(titles: Sequence[str], pattern: str) -> list[str]:
    return [title for title in titles if re.fullmatch(pattern, folded(title))]


def _without_other_rows(
    titles: list[str], rows: list[list[str]]
) -> tuple[list[list[str]], list[str]]:
    """A gradebook has rows of due dates and points, and Canvas's has a test student."""
    ids = [titles.index(title) for title in _titled(titles, "|".join(ID_HEADERS))]
    about_people = {*ids, *map(titles.index, _name_columns(titles))} - {0}

    def is_other(row: list[str]) -> bool:
        if is_canvas(titles) and (row[0] == "Student, Test" or row[:2] == ["Student", "Test"]):
            return True
        empty = bool(about_people) and not any(row[place] for place in about_people)
        return empty and folded(row[0]) in _ABOUT_THE_MARKS

    others = [quoted(next(filter(None, row), "")) for row in rows if is_other(row)]
    notes = (
        [f"These rows are not students, so they are left out: {listed(others)}."] if others else []
    )
    return [row for row in rows if not is_other(row)], notes


def _name_columns(titles: Sequence[str]) -> list[str]:
    full, given, family = (
        _titled(titles, pattern)[:1] for pattern in (_FULL_NAME, _GIVEN_NAME, _FAMILY_NAME)
    )
    return given + family if given and family else given + full + family


def _id_columns(columns: dict[str, tuple[str, ...]]) -> list[str]:
    """The columns that could be the id, the best first. Marks repeat, and ids do not."""
    filled = {
        title: [cell for cell in each if cell] for title, each in columns.items() if any(each)
    }
    titled = [title for pattern in ID_HEADERS for title in _titled(list(filled), pattern)]
    if "Section" in columns and "ID" in titled and titled[0] == "ID":
        sis = [title for title in titled if title.startswith("SIS ")]
        titled = sis + [title for title in titled if title not in sis]  # students know these
    shaped = [
        title
        for shape in (_ID_SHAPES[1:2] if titled else _ID_SHAPES)
        for title, each in filled.items()
        if len(set(each)) == len(each) and all(re.fullmatch(shape, cell) for cell in each)
    ]
    return list(dict.fromkeys(titled + shaped))
