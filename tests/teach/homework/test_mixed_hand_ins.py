"""Any mix of hand-ins gives one gradebook, and later ones settle or complete earlier ones."""

import io
from itertools import permutations

import openpyxl
import pytest

from id3core.data.source import Source
from id3core.data.write import zipped
from id3core.errors import UserError
from id3core.teach.homework.assignment import make_homework
from id3core.teach.homework.class_list import Student
from id3core.teach.homework.generator import Recipe
from id3core.teach.homework.gradebook import mark_class
from id3core.teach.homework.platforms import moodle_steps
from id3core.teach.homework.reports import marked_files
from tests.teach.homework.test_gradebook import HEADER, sheet
from tests.teach.homework.test_hand_ins import (
    MOODLE,
    answers,
    archive,
    code,
    code_of,
    outcomes,
    set_for,
)
from tests.teach.homework.test_senders import (
    FOUR,
    LATER,
    NAMES,
    ONE,
    SET,
    THREE,
    TWO,
    path,
    recipients,
)

RIGHT = ("marked", 10)


def file(text, name="mail.txt"):
    return Source(name, text.encode())


def workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def test_a_zip_a_form_a_sheet_and_a_file_in_any_order_or_in_one_zip():
    blank = [[each.student.id, *[""] * 10] for each in (ONE, TWO, FOUR)]
    form = workbook([["Timestamp", "Code"], ["2027-01-02 10:00", code(TWO)]])
    sources = [
        archive({path(NAMES[0], 71): code(ONE)}),
        Source("form.xlsx", form),
        sheet([HEADER, *blank, [THREE.student.id, *answers(THREE, True)]]),
        file(code(FOUR)),
    ]
    packed = Source("all.zip", zipped({each.name: each.content for each in sources}))
    for given in (*list(permutations(sources))[::8], [packed]):
        gradebook = mark_class(SET, *given)
        assert outcomes(gradebook) == [RIGHT, RIGHT, ("marked", 9), RIGHT]
        assert recipients(gradebook) == {71: "41000"}


def test_a_choice_of_column_applies_to_the_spreadsheets_that_have_it():
    typed = sheet([["Who", *HEADER[1:]], [ONE.student.id, *answers(ONE)]])
    form = Source("form.csv", sheet([["Name", "Code"], ["x", code(TWO)]]).content)
    assert outcomes(mark_class(SET, typed, form, id_column="who"))[:2] == [RIGHT, RIGHT]
    with pytest.raises(UserError, match="no column “Login”"):
        mark_class(SET, typed, form, id_column="Login")


def test_a_spreadsheet_that_holds_no_answers_is_listed_and_stops_nothing():
    earlier = Source("gradebook.csv", mark_class(SET, file(code(TWO))).csv())
    key = Source("set/keys/key.csv", sheet([HEADER, ["41002", *answers(THREE)]]).content)
    own = Source("my gains.xlsx", workbook([["Attribute", "Gain"], ["Sky", 0.2]]))
    gradebook = mark_class(SET, file(code(ONE)), earlier, key, own)
    assert outcomes(gradebook) == [RIGHT, *[("missing", None)] * 3, *[("unreadable", None)] * 2]
    assert "is a gradebook" in gradebook.results[4].note and "the key" in gradebook.notes[0]


def test_a_students_own_zip_or_workbook_is_searched_and_a_broken_one_stops_nothing():
    sent = {
        path(NAMES[0], 71, "work.zip"): zipped({"a.txt": (code(ONE) + " " * 500).encode()}),
        path(NAMES[1], 72, "work.xlsx"): workbook([["My code", code(TWO)]]),
        path(NAMES[2], 73, "work.zip"): b"PK broken",
    }
    gradebook = mark_class(SET, Source("all.zip", zipped(sent)))
    assert outcomes(gradebook)[:2] == [RIGHT, RIGHT] and gradebook.results[-1].status == "no code"


def test_a_second_download_adds_the_late_hand_ins_and_repeats_nothing():
    first = {path("Participant", 71): code(ONE), path("Participant", 79, "a.pdf"): "%PDF"}
    second = first | {path("Participant", 72): code(TWO)}
    assert mark_class(SET, archive(first), archive(second)).csv() == (
        mark_class(SET, archive(second)).csv()
    )


@pytest.mark.parametrize("label", [NAMES[0], "Participant"])
@pytest.mark.parametrize(
    "failed",
    [
        code(ONE)[:70],
        code(ONE)[:80] + code(ONE)[81:],
        code_of(ONE, ["0.5"], time=1_700_000_000),
    ],
    ids=["cut", "mistyped", "another set"],
)
def test_a_code_that_is_sent_again_settles_the_student_everywhere(label, failed):
    sent = archive({path(label, 71): failed})
    assert mark_class(SET, sent).results[0].total is None
    gradebook = mark_class(SET, sent, file(code(ONE)))
    assert outcomes(gradebook) == [RIGHT, *[("missing", None)] * 3]
    assert recipients(gradebook) == {71: "41000"}


def test_an_older_code_does_not_settle_newer_work_that_was_cut():
    sent = archive({path(NAMES[0], 71): code(ONE, time=LATER)[:70]})
    assert outcomes(mark_class(SET, sent, file(code(ONE))))[0] == ("damaged", 10)


@pytest.mark.parametrize(
    "rows, outcome",
    [
        ([["04-Jan", *answers(ONE)[1:]]], RIGHT),
        ([answers(ONE, True), ["0.1", *answers(ONE)[1:]]], RIGHT),
        ([answers(ONE, True)], ("repeated", None)),  # nothing says which of the two is later
    ],
)
def test_a_code_beside_typed_rows(rows, outcome):
    typed = sheet([HEADER, *(["41000", *row] for row in rows)])
    assert outcomes(mark_class(SET, typed, file(code(ONE))))[0] == outcome


def test_a_code_written_days_after_a_forms_row_is_the_later():
    form = sheet([["When", *HEADER], ["2027-01-02 09:00", "41000", *answers(ONE, True)]])
    assert outcomes(mark_class(SET, form, file(code(ONE))))[0] == RIGHT  # written on 15 January


def test_a_later_partial_hand_in_loses_no_earlier_answer_and_both_sides_are_told():
    partial = code_of(ONE, [""] * 9 + answers(ONE)[9:], LATER)
    gradebook = mark_class(SET, file(code(ONE, True)), file(partial))
    assert outcomes(gradebook)[0] == ("combined", 10)
    files = marked_files(gradebook)
    for name in ("report.html", "feedback/41000.html"):
        assert b"last hand-in has no answer to Q1, Q2, Q3" in files[name]


@pytest.mark.parametrize(
    "homework, mapping",
    [
        (set_for("moodle_french"), "from “Numéro d’identification” to “ID number”"),
        (MOODLE, "from “Email address” to “Email address”"),
        (make_homework([Student("s001")], Recipe(), 1), "does not know ids such as s001"),
    ],
)
def test_the_lecturer_is_told_moodles_maximum_and_mapping(homework, mapping):
    steps = " ".join(moodle_steps(mark_class(homework, file(code(homework.assignments[0])))))
    assert "grade item to 10." in steps and mapping in steps and "not keep “User ID”" in steps
