"""Mark a class. A hand-in that cannot be trusted is listed, not scored."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from id3core.data.source import Source
from id3core.data.write import csv_of_rows
from id3core.progress import Progress, quiet, tracked
from id3core.teach.homework.assignment import Assignment, Homework
from id3core.teach.homework.class_list import Student
from id3core.teach.homework.hand_in import HandIn, Remark
from id3core.teach.homework.hand_ins import read_hand_ins
from id3core.teach.homework.script import mark_script, right_answers
from id3core.teach.homework.senders import MOODLE, Sender
from id3core.teach.homework.settle import Settled, settle
from id3core.teach.marking.marker import Grade, Mark
from id3core.teach.marking.mistakes import MISTAKES
from id3core.words import counted, listed, quoted


@dataclass(frozen=True)
class Result:
    student: Student
    status: str  # "marked", or a word for what needs a look
    note: str = ""
    marks: tuple[Mark, ...] = ()  # none if nothing was scored
    assignment: Assignment | None = None
    settled: Settled | None = None

    def __str__(self) -> str:
        return f"{self.student} ({self.status}): {self.note}"

    @property
    def total(self) -> int | None:
        return sum(mark.credit for mark in self.marks) if self.marks else None

    @cached_property
    def feedback(self) -> str:
        if not (self.assignment and self.marks):
            return ""
        lines = []
        marked = zip(
            self.assignment.questions, right_answers(self.assignment), self.marks, strict=True
        )
        for number, (question, right, mark) in enumerate(marked, 1):
            if mark.verdict is not Grade.RIGHT:
                lines.append(f"Q{number}: {final_words(mark)}")
                if question.kind != "tree":
                    lines.append(f"The key has {right}.")
        return " ".join(lines) or "Every answer is right."


@dataclass(frozen=True)
class Gradebook:
    homework: Homework
    results: list[Result]  # the set's students in order, then hand-ins that belong to nobody
    notes: tuple[str, ...] = ()  # on how the hand-ins were read

    @property
    def columns(self) -> list[str]:
        return self.homework.columns

    @property
    def scored(self) -> list[Result]:
        return [result for result in self.results if result.marks]

    @property
    def to_check(self) -> list[Result]:
        return [result for result in self.results if result.status != "marked"]

    def summary(self) -> str:
        totals = [result.total or 0 for result in self.scored]
        students = len(self.homework.assignments)
        to_check = f", with {len(self.to_check):,} to check" if self.to_check else ""
        start = f"Marked {len(totals):,} of {counted(students, 'student')}{to_check}."
        if not totals:
            return start
        return f"{start} The mean is {sum(totals) / len(totals):.1f} out of {len(self.columns)}."

    def mistakes(self) -> list[tuple[str, int]]:
        """How many students made each known mistake, commonest first."""
        return Counter(
            MISTAKES[name].title
            for result in self.results
            for name in dict.fromkeys(mark.mistakes[0] for mark in result.marks if mark.mistakes)
        ).most_common()

    def csv(self) -> bytes:
        rows: list[list[object]] = [
            ["ID", "Name", "Mark", "Out of", "Status", "Note", *self.columns, "Feedback"]
        ]
        blanks = [None] * len(self.columns)
        for each in self.results:
            marks = [int(mark.credit) for mark in each.marks]
            about = each.total, len(self.columns), each.status, each.note
            rows.append([*each.student, *about, *(marks or blanks), each.feedback])
        return csv_of_rows(rows)


def mark_class(
    homework: Homework,
    *sources: Source,
    id_column: str | None = None,
    sheet: str | None = None,
    progress: Progress = quiet,
) -> Gradebook:
    hand_ins, notes = read_hand_ins(homework, sources, id_column, sheet)
    by_owner = defaultdict(list)
    for each in hand_ins:
        by_owner[each.assignment].append(each)
    strays = by_owner.pop(None, [])
    if strays and not by_owner:
        notes += ["No hand-in has an id that is in this set. Check that the two belong together."]
    results, others, withheld = [], [], []
    for assignment in tracked(homework.assignments, progress, "Marking"):
        settled = settle(assignment, by_owner[assignment])
        results.append(_result(assignment, settled))
        others += [_rival(sender, assignment) for sender in settled.rivals]
        if results[-1].marks and not settled.recipients:
            senders = (each.sender for each in by_owner[assignment] if each.sender)
            withheld += [(assignment, s) for s in senders if s.address.platform == MOODLE]
    # Two downloads of one assignment hold the same files.
    others += {(e.claimed, e.fault, e.answers, e.received): _stray(e) for e in strays}.values()
    return Gradebook(homework, results + others, (*notes, *_on_withheld(withheld)))


def _rival(sender: Sender, assignment: Assignment) -> Result:
    note = f"Their code has the id {quoted(assignment.student.id)}, which someone else used too."
    return Result(Student(str(sender.address)), "clash", note)


def _stray(hand_in: HandIn) -> Result:
    note = "This id is not in the set." if hand_in.claimed.id else "A row has no id."
    return Result(hand_in.claimed, *(hand_in.fault or ("unknown", note)))


def _on_withheld(withheld: list[tuple[Assignment, Sender]]) -> list[str]:
    """Why some students who handed in on Moodle have no page in the zip for it."""
    if not withheld:
        return []
    if all(sender.is_group for _, sender in withheld):
        why = "Moodle's file names look like those of groups, and all members would see each page"
    else:
        why = "Moodle might show it to another student"
    ids = list(dict.fromkeys(assignment.student.id for assignment, _ in withheld))
    return [
        f"There is no page to upload to Moodle for {listed(ids, 6)}: {why}. "
        "Send each of them their own page from the feedback folder."
    ]


def _result(assignment: Assignment, settled: Settled) -> Result:
    remarks, marks = list(settled.remarks), []
    if settled.answers:
        marks = mark_script(assignment, settled.answers)
        if all(mark.verdict is Grade.UNREADABLE for mark in marks):
            return Result(assignment.student, "unreadable", "None of the answers can be read.")
    unread = [
        f"Q{number} {quoted(str(answer), 20)}"
        for number, (answer, mark) in enumerate(zip(settled.answers, marks, strict=True), 1)
        if answer and mark.verdict is Grade.UNREADABLE
    ]
    if unread:
        remarks.append(Remark("unreadable", f"Cannot read {listed(unread)}, which got no mark."))
    status = next((each.status for each in remarks if each.status != "marked"), "marked")
    note = " ".join(each.words for each in remarks)
    return Result(assignment.student, status, note, tuple(marks), assignment, settled)


def final_words(mark: Mark) -> str:
    """The marker invites another try, but homework is already handed in."""
    return "No readable answer." if mark.verdict is Grade.UNREADABLE else mark.words
