"""Nobody is marked as someone else, or is sent someone else's feedback.

The file names follow Moodle's mod/assign/classes/downloader.php and its PARAM_FILE.
"""

import io
import random
import re
import zipfile

import pytest

from id3core.cli import main
from id3core.data.source import Source
from id3core.teach.homework import set_file
from id3core.teach.homework.assignment import make_homework
from id3core.teach.homework.class_list import Student
from id3core.teach.homework.generator import Recipe
from id3core.teach.homework.gradebook import mark_class
from id3core.teach.homework.reports import marked_files
from tests.teach.homework.test_hand_ins import archive, code, outcomes

NAMES = ["Siobhan O'Brien", "Ann D’Arcy", "Li Wei", "Wei Li"]
STUDENTS = [Student(f"4100{number}", name) for number, name in enumerate(NAMES)]
SET = make_homework(STUDENTS, Recipe(), 1)
NAMELESS = make_homework([Student(each.id) for each in STUDENTS], Recipe(), 1)
ONE, TWO, THREE, FOUR = SET.assignments
LATER = 1_900_000_000
MISSING = ("missing", None)


def path(label, number, file="a.txt"):
    label = re.sub(r"""[&<>"`|':\\/]""", "", label.replace("_", " "))
    return f"{label}_{number}_assignsubmission_file/{file}"


def pages(gradebook):
    """By the number that Moodle delivers each one to."""
    if not (content := marked_files(gradebook).get("moodle-feedback.zip")):
        return {}
    inside = zipfile.ZipFile(io.BytesIO(content))
    return {int(name.split("_")[1]): inside.read(name).decode() for name in inside.namelist()}


def recipients(gradebook):
    return {
        int(sender.address.number): each.student.id
        for each in gradebook.scored
        for sender in each.settled.recipients
    }


def test_a_name_that_moodle_has_stripped_still_says_who_sent_a_file():
    sent = {path(NAMES[0], 71): code(ONE), path("Ann D'Arcy", 72): code(ONE, True, LATER)}
    gradebook = mark_class(SET, archive(sent))
    assert outcomes(gradebook)[:2] == [("marked", 10), ("other problem", None)]
    [(number, page)] = pages(gradebook).items()
    assert number == 71 and "41000, Siobhan O&#39;Brien" in page


@pytest.mark.parametrize("label", ["Participant", "Teilnehmer/in"])
def test_two_blind_participants_under_one_id_get_no_mark_and_no_page(label):
    sent = {
        path(label, 71): code(ONE),
        path(label, 72): code(ONE, True, LATER),
        path(label, 73): code(THREE),
    }
    gradebook = mark_class(SET, archive(sent))
    assert outcomes(gradebook) == [("clash", None), MISSING, ("marked", 10), MISSING]
    assert re.search("71.* and .*72", gradebook.results[0].note)
    [(number, page)] = pages(gradebook).items()
    assert number == 73 and THREE.code in page
    assert "Li Wei" not in page and "41002" not in page  # the id may not be the sender's own


def test_her_own_code_settles_a_clash():
    sent = {path("Participant", 71): code(ONE), path("Participant", 72): code(ONE, True, LATER)}
    gradebook = mark_class(SET, archive(sent), Source("mail.txt", code(ONE).encode()))
    assert outcomes(gradebook)[0] == ("marked", 10)
    assert recipients(gradebook) == {71: "41000"}
    assert str(gradebook.results[-1]).startswith("Participant 72 (clash)")


def test_a_blind_participant_does_not_see_what_somebody_sent_in_another_way():
    sent = archive({path("Participant", 72): code(ONE, True)})
    gradebook = mark_class(SET, sent, Source("mail.txt", code(ONE, time=LATER).encode()))
    assert outcomes(gradebook)[0] == ("marked", 10) and not recipients(gradebook)
    assert "no page to upload to Moodle for 41000" in gradebook.notes[-1]


def test_somebody_who_is_not_in_the_list_does_not_replace_a_named_student():
    sent = {
        path(NAMES[0], 71): code(ONE),
        path(NAMES[1], 72): code(TWO),
        path("Zed Quinn", 79): code(ONE, True, LATER),
    }
    gradebook = mark_class(SET, archive(sent))
    assert outcomes(gradebook) == [("clash", 10), ("marked", 10), MISSING, MISSING, ("clash", None)]
    assert recipients(gradebook) == {71: "41000", 72: "41001"}


def test_namesakes_are_told_apart_by_number():
    honest = {path(NAMES[2], 73): code(THREE), path(NAMES[3], 74): code(FOUR, True)}
    assert recipients(mark_class(SET, archive(honest))) == {73: "41002", 74: "41003"}
    clash = mark_class(SET, archive(honest | {path(NAMES[3], 74): code(THREE, True, LATER)}))
    assert outcomes(clash)[2] == ("clash", None) and not recipients(clash)
    other = mark_class(SET, archive(honest | {path(NAMES[3], 74): code(ONE)}))
    assert outcomes(other)[0] == MISSING and recipients(other) == {73: "41002"}


@pytest.mark.parametrize("homework", [SET, NAMELESS], ids=["names", "ids only"])
@pytest.mark.parametrize(
    "sent",
    [
        {path("Group A", 5): ONE, path("Group A", 5, "b.txt"): TWO},
        {path("Red Pandas", 5): ONE, path("Red Pandas", 5, "b.txt"): TWO},
        {path("Group A", 5): ONE, path("Gruppe 2", 6): TWO},  # each group has other members
        {path(NAMES[0], 5): ONE, path("Team B", 6): TWO},
        {"Default group_assignsubmission_file/a.txt": ONE, path("Red Pandas", 6): TWO},
        # Before Moodle 4.1, each member has a copy of all the group's files.
        {
            path(f"Reds-{name}", 71 + at, file): each
            for at, name in enumerate(NAMES[:2])
            for file, each in (("a.txt", ONE), ("b.txt", TWO))
        },
    ],
)
def test_a_groups_members_are_marked_and_no_page_goes_to_the_group(homework, sent):
    codes = {name: code(each, each is TWO) for name, each in sent.items()}
    gradebook = mark_class(homework, archive(codes))
    assert outcomes(gradebook) == [("marked", 10), ("marked", 9), MISSING, MISSING]
    assert not recipients(gradebook) and "groups" in gradebook.notes[-1]


def test_a_group_that_has_a_members_name_gets_no_page():
    sent = {path(NAMES[0], 5): code(ONE), path(NAMES[0], 5, "b.txt"): code(TWO)}
    gradebook = mark_class(SET, archive(sent))
    assert outcomes(gradebook)[0] == ("other problem", 10) and not recipients(gradebook)


def test_a_class_list_of_ids_alone_still_gets_pages_for_moodle():
    sent = {path(NAMES[0], 71): code(ONE), path(NAMES[1], 72): code(TWO)}
    assert recipients(mark_class(NAMELESS, archive(sent))) == {71: "41000", 72: "41001"}


def test_canvas_senders_are_told_apart_without_a_canvas_class_list():
    sent = {"ab_501_9_a.txt": code(ONE), "cd_502_10_a.txt": code(ONE, True, LATER)}
    assert outcomes(mark_class(SET, archive(sent)))[0] == ("clash", None)


def test_whoever_uses_whichever_id_a_page_shows_only_what_its_recipient_sent():
    chance = random.Random(0)
    codes = {(each, wrong): code(each, wrong) for each in SET.assignments for wrong in (0, 1)}
    delivered = 0
    for _ in range(16):
        blind, sent, files = chance.random() < 0.5, {}, {}
        for number, own in enumerate(SET.assignments, 71):
            used = own if chance.random() < 0.6 else chance.choice(SET.assignments)
            sent[number] = used, chance.randrange(2)
            files[path("Participant" if blind else own.student.name, number)] = codes[sent[number]]
        for each in mark_class(SET, archive(files)).scored:
            for sender in each.settled.recipients:
                used, wrong = sent[number := int(sender.address.number)]
                assert (each.assignment, each.total) == (used, 10 - wrong)
                assert not sender.student or used is SET.assignments[number - 71]
                delivered += 1
    assert delivered > 25


@pytest.mark.parametrize("pattern", [".", "*", "*/*"])
def test_the_command_sees_the_clash_in_an_unpacked_zip(tmp_path, pattern):
    (tmp_path / "homework.json").write_bytes(set_file.to_file(SET))
    for number, text in ((71, code(ONE)), (72, code(ONE, True, LATER))):
        (file := tmp_path / "in" / path("Participant", number)).parent.mkdir(parents=True)
        file.write_text(text)
    given = [tmp_path / "in"] if pattern == "." else (tmp_path / "in").glob(pattern)
    assert main(["mark", str(tmp_path), *map(str, given), "--out", str(tmp_path / "out")]) == 0
    assert b",,10,clash," in (tmp_path / "out/gradebook.csv").read_bytes()
    assert not (tmp_path / "out/moodle-feedback.zip").exists()
