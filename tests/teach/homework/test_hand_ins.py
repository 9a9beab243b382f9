import base64
import csv
import io
import random
import re
import zipfile
import zlib

import numpy as np
import openpyxl
import pytest

from id3core.cli import main
from id3core.data.source import Source
from id3core.data.write import zipped
from id3core.errors import UserError
from id3core.teach.homework import archives, set_file
from id3core.teach.homework.assignment import make_homework
from id3core.teach.homework.class_list import Student, numbered, read_class_list
from id3core.teach.homework.codes import codes_in
from id3core.teach.homework.generator import Recipe
from id3core.teach.homework.gradebook import mark_class
from id3core.teach.homework.posted import posted_file
from id3core.teach.homework.reports import marked_files
from tests.teach.homework import plain_homework
from tests.teach.homework.test_class_list import exported
from tests.teach.homework.test_gradebook import RIGHT, SET, sheet, typed


def set_for(name):
    listed = read_class_list(exported(name))
    made = make_homework(listed.students, Recipe(), 3, title="Week 3", identities=listed.identities)
    return set_file.from_file(set_file.to_file(made))


CANVAS, MOODLE = set_for("canvas"), set_for("moodle_one_blank_id")


def answers(assignment, wrong_class=False):
    *start, last = typed(plain_homework.solve(assignment))
    return [*start, {"Yes": "No", "No": "Yes"}[last] if wrong_class else last]


def code(assignment, wrong_class=False, time=1_800_000_000):
    return code_of(assignment, answers(assignment, wrong_class), time)


def code_of(assignment, fields, time=1_800_000_000, version=2):
    """Written from the format's description."""
    start = [assignment.student.id, assignment.code[-6:], np.base_repr(time, 36).lower()]
    body = "\t".join([*start, *fields]).encode()
    letters = base64.b32encode(body + zlib.crc32(body).to_bytes(4)).decode().rstrip("=")
    return f"ID3-{version}-{letters}-END"


def archive(files):
    return Source("submissions.zip", zipped({name: text.encode() for name, text in files.items()}))


def outcomes(gradebook):
    return [(each.status, each.total) for each in gradebook.results]


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_code_survives_what_text_boxes_do_to_it():
    first = CANVAS.assignments[0]
    whole = code(first)
    for text in (
        f"Here is my ID3 homework: {whole.lower()}. Thanks",
        f"<p>{whole[:30]}<br>\n{whole[30:61]}&nbsp;<wbr></p><p>{whole[61:]}</p>",
        f"{whole[:40]} sorry, again: {whole}",
    ):
        assert codes_in(text)[-1].answers == tuple(answers(first))
    assert codes_in("ID3-1-ish notes on the ID3 algorithm")[0].answers is None
    assert codes_in("Notes on the ID3 algorithm") == []


def test_no_cut_or_mistyped_code_gives_other_answers():
    whole, chance = code(CANVAS.assignments[0]), random.Random(0)
    [right], end = codes_in(whole), len(whole) - len("-END")
    for place in range(16, end - 1):
        other = chance.choice([sign for sign in "ABCXYZ0127" if sign != whole[place]])
        for text in (
            whole[:place],
            whole[:place] + whole[place + 1 :],
            whole[:place] + other + whole[place + 1 :],
        ):
            assert [each.answers for each in codes_in(text)] == [None]
    assert [each.answers for each in codes_in(whole[20:])] == [None]
    assert codes_in(whole[:end]) == [right]


def test_a_canvas_zip_is_marked_by_who_sent_each_file():
    one, two, three, four = CANVAS.assignments
    gradebook = mark_class(
        CANVAS,
        archive(
            {
                "family1given1_51200_901_week-3.txt": code(one, True, 1_700_000_000),
                "family1given1_51200_902_week-3-1.txt": code(one),
                "family1given1_51200_903_working.jpg": "a photo",
                "family2given2_LATE_51201_text.html": f"<div><p>{code(two, True)}</p></div>",
                # Later than the first student's own, under that student's id.
                "family3given3_51202_904_week-3.txt": code(one, True, 1_900_000_000),
                "family4given4_51203_text.html": code(four)[:70],
                "__MACOSX/._junk": "x",
            }
        ),
    )
    assert outcomes(gradebook) == [
        ("marked", 10),
        ("marked", 9),
        ("other problem", None),
        ("damaged", None),
    ]
    files = marked_files(gradebook)
    assert rows_of(files["canvas.csv"]) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3"],
        ["Points Possible", "", "", "", "", "10"],
        ["Family1, Given1", "51200", "0041237", "u41231", "ML Lecture", "10"],
        ["Family2, Given2", "51201", "0041244", "u41232", "ML Lecture", "9"],
    ]
    assert three.student.id.encode() in files["report.html"]
    assert [name for name in files if name.startswith("feedback/")] == [
        "feedback/0041237.html",
        "feedback/0041244.html",
    ]


def test_moodles_import_has_no_stranger_and_no_empty_id():
    one, _, three, _ = MOODLE.assignments
    document = zipped({"[Content_Types].xml": b"", "word/document.xml": code(three).encode()})
    submissions = {
        "Given1 Family1_71_assignsubmission_onlinetext/onlinetext.html": code(one).encode("utf-16"),
        "Given3 Family3_73_assignsubmission_file_/homework.docx": document,
        "Given4 Family4_74_assignsubmission_file/scan.pdf": b"%PDF",
        "Given9 Family9_79_assignsubmission_file/a.txt": code(CANVAS.assignments[0]).encode(),
    }
    gradebook = mark_class(MOODLE, Source("all.zip", zipped(submissions)))
    assert [each.status for each in gradebook.results] == [
        *("marked", "missing", "marked", "no code", "unknown")
    ]
    files = marked_files(gradebook)
    assert rows_of(files["moodle.csv"]) == [
        ["First name", "Last name", "Email address", "Week 3", "Feedback"],
        ["Given1", "Family1", "u41231@uni.example", "10", "Every answer is right."],
        ["Given3", "Family3", "u41233@uni.example", "10", "Every answer is right."],
    ]
    assert b"0041237 (unknown)" in files["report.html"]
    # Canvas would take a number under ID for its own, and mark somebody else.
    assert {row[1] for row in rows_of(files["canvas.csv"])[1:]} == {""}
    names = zipfile.ZipFile(io.BytesIO(files["moodle-feedback.zip"])).namelist()
    assert [name.split("_")[1:] for name in names] == [
        [number, "assignsubmission", "file", "feedback.html"] for number in ("71", "73")
    ]


def test_a_forms_own_counter_is_not_taken_for_the_ids():
    homework = make_homework([Student(id_) for id_ in ("3", "1", "2", "40")], Recipe(), 1)
    header = ["ID", "Completion time", "Email", "Who are you?"]
    start = [
        [number, f"1/2/27 9:0{number}:00", "anonymous", each.student.id]
        for number, each in enumerate(homework.assignments, 1)
    ]
    pairs = list(zip(start, homework.assignments, strict=True))
    for rows in (
        [[*header, *(f"Q{n}" for n in range(1, 11))], *(row + answers(a) for row, a in pairs)],
        [[*header, "Paste it"], *([*row, code(each)] for row, each in pairs)],
        [[*header[:3], "Paste it"], *([*row[:3], code(each)] for row, each in pairs)],
        [[code(each)] for each in homework.assignments],
    ):
        assert outcomes(mark_class(homework, sheet(rows))) == [("marked", 10)] * 4
    chosen = mark_class(
        homework, sheet([[*header, "Code"], [*start[0], code(pairs[0][1])]]), id_column="id"
    )
    assert chosen.results[1].status == "other problem"


@pytest.mark.parametrize(
    "later, earlier, outcome",
    [
        ("2027-01-02 09:00:00", "2027-01-01 23:00:00", ("marked", 10)),
        ("2027/01/02 1:05:00 PM GMT+1", "2027/01/02 11:05:00 AM GMT+1", ("marked", 10)),
        ("01/02/2027 09:00", "31/01/2027 10:00", ("marked", 10)),
        ("2/1/27 9:00", "1/31/27 10:00", ("marked", 10)),
        ("2 February 2027  9:00 AM", "31 January 2027  10:00 AM", ("marked", 10)),
        ("01/02/2027 09:00", "02/01/2027 09:00", ("repeated", None)),
        ("", "", ("repeated", None)),
    ],
)
def test_the_last_hand_in_counts_where_the_times_say_which_it_is(later, earlier, outcome):
    header = ["When", "Number", *(f"Q{number}" for number in range(1, 11))]
    rows = [[later, "007", *RIGHT], [earlier, "7", *RIGHT[:-1], "No"]]
    for order in (rows, rows[::-1]):
        assert outcomes(mark_class(SET, sheet([header, *order])))[0] == outcome


def test_a_forms_clock_outranks_the_students_and_its_address_names_the_sender():
    one, two, *_ = MOODLE.assignments
    rows = [
        ["Timestamp", "Username", "Code"],
        ["2027-01-02 10:00", one.student.id, code(one, time=1_000_000_000)],
        ["2027-01-02 09:00", one.student.id, code(one, True)],
        ["2027-01-02 11:00", two.student.id, code(one, True)],
    ]
    export = Source("form.csv.zip", zipped({"form.csv": sheet(rows).content}))
    assert outcomes(mark_class(MOODLE, export))[:2] == [("marked", 10), ("other problem", None)]


def test_another_sheet_of_a_workbook_can_hold_the_answers():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for each in CANVAS.assignments * 3:
        book.active.append([*each.student, "a class list"])
    for name, wrong in (("First try", True), ("Resit", False)):
        book.create_sheet(name).append(["Student number", "Code"])
        book[name].append([41237, code(CANVAS.assignments[0], wrong)])
    book.save(content)
    source = Source("unit.xlsx", content.getvalue())
    found = mark_class(CANVAS, source)
    assert found.results[0].total == 9 and "“First try”" in found.notes[0]
    assert mark_class(CANVAS, source, sheet="resit").results[0].total == 10


def test_a_code_from_another_set_is_not_scored():
    other = make_homework([each.student for each in CANVAS.assignments], Recipe(), 4)
    source = Source("mine.txt", code(other.assignments[0]).encode())
    assert outcomes(mark_class(CANVAS, source))[0] == ("other problem", None)


def test_a_students_spreadsheet_sets_nobodys_marks():
    rows = [["ID", *(f"Q{n}" for n in range(1, 11))], ["0041244", *answers(CANVAS.assignments[1])]]
    source = archive({"family1given1_51200_901_marks.csv": sheet(rows).content.decode()})
    assert outcomes(mark_class(CANVAS, source))[:2] == [("no code", None), ("missing", None)]
    lecturers = Source("week_3_2027_answers.csv", sheet(rows).content)
    assert outcomes(mark_class(CANVAS, lecturers))[1] == ("marked", 10)


def test_bad_archives_are_refused(monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 10_000)
    for source, message in (
        (archive({"a.txt": " " * 20_000}), "over the limit"),
        (Source("a.zip", archive({"a.txt": "x"}).content[:40]), "damaged"),
        (archive({}), "no files"),
    ):
        with pytest.raises(UserError, match=message):
            mark_class(CANVAS, source)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_zip_is_refused_however_it_was_compressed(method):
    with zipfile.ZipFile(whole := io.BytesIO(), "w", method) as packed:
        packed.writestr("homework.json", "abcdefgh" * 500)
    damaged = whole.getvalue()[:54] + b"\xff" * 8 + whole.getvalue()[62:]
    with pytest.raises(UserError, match="damaged"):
        mark_class(CANVAS, Source("a.zip", damaged))
    with pytest.raises(UserError, match="cannot be opened"):
        set_file.from_file(damaged)


def test_feedback_gives_their_answer_the_right_one_the_mistake_and_the_working():
    rows = [["ID", *(f"Q{n}" for n in range(1, 11))], ["007", "0.562", *RIGHT[1:-1], "<b>No"]]
    page = marked_files(mark_class(SET, sheet(rows)))["feedback/007.html"].decode()
    assert re.search(r"You wrote 0.562. .*natural log.* The key has 0.811", page)
    assert "<mn>9</mn><mn>12</mn>" in page and "&lt;b&gt;No" in page and "<b>No" not in page


def test_the_posted_file_holds_no_id_name_answer_or_seed():
    listed = read_class_list(exported("canvas"))
    made = make_homework(listed.students, Recipe(), 987654, identities=listed.identities)
    page = posted_file(made).decode()
    secrets = [cell for each in listed.identities for cell in each.values()]
    assert not [text for text in (*secrets, "41237", "Given", "987654") if text in page]
    assert not re.search(r"\d\.\d{3}", page)
    backwards = make_homework(listed.students[::-1], Recipe(), 987654)
    assert posted_file(backwards).decode() == page  # so the order tells nothing


def test_the_command_marks_a_folder(tmp_path, capsys):
    homework = make_homework(numbered(2), Recipe(), 1)
    (tmp_path / "homework.json").write_bytes(set_file.to_file(homework))
    for each in homework.assignments:
        (folder := tmp_path / "in" / each.student.id).mkdir(parents=True)
        (folder / "mine.txt").write_text(code(each))
        (folder / ".DS_Store").write_text("x")
    assert main(["mark", str(tmp_path), str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0
    assert "Marked 2 of 2 students. The mean is 10.0" in capsys.readouterr().err
    assert rows_of((tmp_path / "out/moodle.csv").read_bytes())[1][:3] == ["s001", "", "10"]
