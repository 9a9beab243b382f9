"""Who sent a file, as far as its name in a platform's zip can tell.

Moodle writes `Label_NUMBER_assignsubmission_…`. The label is a student's name, or “Participant”
under blind marking, or a group's name. Nothing says which, and in the last case the number is the
group's: a feedback file with that number goes to every member. So a number counts as one person's
only where the whole download shows that it is.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from id3core.teach.homework.assignment import Assignment
from id3core.teach.homework.register import Register, name_words
from id3core.words import quoted

MOODLE, CANVAS = "Moodle", "Canvas"
_MOODLE_FILE = re.compile(r"([^_]*)(?:_(\d+))?_assignsubmission_.*")  # Default group has no number
_CANVAS_FILE = re.compile(r"([^_]*)_(?:LATE_)?(\d+)_(?:\d+_.*|text\.html)")
_BLIND = "Participant"
_LIKE_A_GROUP = re.compile(r"(?i)\d|\b(gr[ou]+p+[aeo]?|team|équipe|equipo)\b|\s[a-z]$")


class Address(NamedTuple):
    download: str  # the path of the zip or folder that holds the platform's files
    platform: str
    label: str
    number: str

    def __str__(self) -> str:
        return f"{self.label} {self.number}".strip()


@dataclass(frozen=True)
class Sender:
    address: Address
    student: Assignment | None = None  # if the platform and the class list agree on just one
    namesakes: tuple[Assignment, ...] = ()  # or else those whom the label may name
    is_group: bool = False
    is_blind: bool = False
    ids_used: int = 1  # how many of the set's ids their codes were made under

    def __str__(self) -> str:
        return quoted(str(self.address))

    @property
    def key(self) -> tuple[str, str]:
        """The same in every download of an assignment."""
        return self.address.platform, self.address.number

    def is_someone_else(self, assignment: Assignment) -> bool:
        """Whether Moodle names them, with no word of this student's name."""
        if self.student or self.is_group or self.is_blind or self.address.platform != MOODLE:
            return False
        return not _may_name(self.address.label, assignment)


def is_moodle_name(name: str) -> bool:
    return bool(_MOODLE_FILE.fullmatch(name))


def address_of(path: str) -> Address | None:
    """The outermost name counts, since a student chooses the names inside it."""
    parts = path.split("/")
    for at, part in enumerate(parts):
        for platform, pattern in ((MOODLE, _MOODLE_FILE), (CANVAS, _CANVAS_FILE)):
            is_folder = at < len(parts) - 1 and not part.lower().endswith(".zip")
            if (found := pattern.fullmatch(part)) and not (platform == CANVAS and is_folder):
                return Address("/".join(parts[:at]), platform, found[1], found[2] or "")
    return None


def addresses_of(paths: list[str], register: Register) -> list[Address | None]:
    """A lecturer's week_3_2027_answers.csv looks like Canvas's, but has no others beside it."""
    addresses = list(map(address_of, paths))
    numbers = defaultdict(set)
    for each in filter(None, addresses):
        numbers[each.download].add(each.number)

    def is_real(each: Address) -> bool:
        if each.platform == MOODLE or register.with_canvas_number(each.number):
            return True
        return each.download.lower().endswith(".zip") or len(numbers[each.download]) > 1

    return [each if each and is_real(each) else None for each in addresses]


def senders_of(
    owners: Mapping[Address, set[Assignment]], register: Register
) -> dict[Address, Sender]:
    """`owners` has the students under whose ids each sender's codes were made."""
    senders = {}
    downloads: dict[str, dict[Address, set[Assignment]]] = defaultdict(dict)
    for address, students in owners.items():
        if address.platform == MOODLE:
            downloads[address.download][address] = students
        else:
            student = register.with_canvas_number(address.number)
            senders[address] = Sender(address, student, ids_used=len(students))
    for download in downloads.values():
        senders |= {each.address: each for each in _moodle_senders(download, register)}
    return senders


def _moodle_senders(owners: Mapping[Address, set[Assignment]], register: Register) -> list[Sender]:
    labels = Counter(name_words(each.label) for each in owners)
    # In another language the word differs, but it is still everybody's label.
    all_alike = len(labels) == 1 and len(owners) > 1
    named = {each: register.with_name(each.label) for each in owners}
    blind = {each for each in owners if not named[each] and (all_alike or each.label == _BLIND)}
    people = sum(bool(named[each]) or each in blind for each in owners)
    by_person = 2 * people > len(owners) or _look_like_people(owners)
    if not by_person or not all(each.number for each in owners):
        return [Sender(each, is_group=True) for each in owners]
    senders = []
    for address, students in named.items():
        sender = Sender(address, is_blind=address in blind, ids_used=len(owners[address]))
        if len(students) == labels[name_words(address.label)] == 1:
            senders.append(replace(sender, student=students[0]))
        else:
            senders.append(replace(sender, namesakes=tuple(students)))
    return senders


def _look_like_people(owners: Mapping[Address, set[Assignment]]) -> bool:
    """For a class list that has no names, or spells them in another way."""
    for address, students in owners.items():
        if len(students) > 1 or _LIKE_A_GROUP.search(address.label):
            return False
        if not all(_may_name(address.label, each) for each in students):
            return False
    full_names = sum(len(name_words(each.label)) > 1 for each in owners)
    return 2 * full_names > len(owners)


def _may_name(label: str, assignment: Assignment) -> bool:
    name = name_words(assignment.student.name)
    return not name or not name.isdisjoint(name_words(label))
