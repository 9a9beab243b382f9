"""One hand-in: a code or a row of typed answers, whose it is, and where it was found."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from id3core.teach.homework.answers import Answer, answers_in
from id3core.teach.homework.assignment import Assignment
from id3core.teach.homework.class_list import Student, id_key
from id3core.teach.homework.codes import Code
from id3core.teach.homework.register import Register
from id3core.teach.homework.senders import Sender
from id3core.words import quoted


class Remark(NamedTuple):
    status: str  # "marked", or a word for what the lecturer should check
    words: str


NO_CODE = Remark("no code", "No code was found in it.")
DAMAGED = Remark("damaged", "The code is cut or mistyped. Ask for it again.")


@dataclass(frozen=True)
class HandIn:
    assignment: Assignment | None  # whose it is, if anyone's in the set
    claimed: Student  # who it says it is from, or else the file that it came in
    answers: tuple[Answer, ...] = ()
    fault: Remark | None = None  # why it cannot be marked
    received: tuple[float, ...] = ()  # by the form's clock, for each way to read its dates
    written: int = 0  # by the student's clock
    origin: str = ""  # the file, or the platform's download, that it came in
    sender: Sender | None = None  # by the platform's name for the file

    @property
    def usable(self) -> bool:
        return not self.fault and any(self.answers)


def from_codes(
    register: Register, codes: Sequence[Code], sent_by: Assignment | None, label: str
) -> list[HandIn]:
    """For one file or row. A damaged code beside a whole one is a first try at pasting it."""
    if not codes:
        return [HandIn(sent_by, Student(label), fault=NO_CODE)]
    whole = [code for code in codes if code.answers is not None]
    owners = {id_key(code.id) for code in whole}
    others = [code for code in codes if code.id and id_key(code.id) not in owners]
    return [_from_code(register, code, sent_by, label) for code in whole + others or codes[:1]]


def _from_code(register: Register, code: Code, sent_by: Assignment | None, label: str) -> HandIn:
    owner = register.with_id(code.id)
    if code.answers is None:
        return HandIn(sent_by or owner, Student(label), fault=DAMAGED, written=code.time)
    hand_in = HandIn(sent_by or owner, Student(code.id), code.answers, written=code.time)
    if sent_by and owner is not sent_by:
        return replace(hand_in, fault=under_another_id(code.id))
    if owner is None:
        return hand_in
    if (owner.code[-6:], len(owner.questions)) != (code.digest, len(code.answers)):
        return replace(hand_in, fault=Remark("other problem", "The code is for another set."))
    answers = answers_in(code.answers, code.version, owner.questions, owner.problem)
    return replace(hand_in, answers=answers)


def under_another_id(id_: str) -> Remark:
    return Remark("other problem", f"The code was made under another id, {quoted(id_)}.")
