"""Mark a class. A hand-in that cannot be trusted is listed, not scored."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from id3core.data.source import Source
from id3core.data.write import csv_of_rows
from id3core.progress import Progress, quiet, tracked
from id3core.teach.homework.assignment import Assignment, Homework
from id3core.teach.homework.class_list import Student
from id3core.teach.homework.hand_ins import HandIn, read_hand_ins
from id3core.teach.homework.script import mark_script, right_answers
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
    hand_in: HandIn | None = None  # the one that was scored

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
                    lines.append(f"ID3 gives {right}.")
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
    assignments = tracked(homework.assignments, progress, "Marking")
    results = [_result(each, by_owner[each]) for each in assignments]
    for each in strays:
        note = "This id is not in the set." if each.claimed.id else "A row has no id."
        results.append(Result(each.claimed, *(each.fault or ("unknown", note))))
    return Gradebook(homework, results, tuple(notes))


def _result(assignment: Assignment, hand_ins: list[HandIn]) -> Result:
    student = assignment.student
    filled = [each for each in hand_ins if not each.fault and any(each.answers)]
    # A photo of the working beside a code is no fault.
    faults = [each.fault for each in hand_ins if each.fault]
    serious = [fault for fault in faults if fault[0] != "no code"]
    if not hand_ins:
        return Result(student, "missing", "Nothing was handed in under this id.")
    if not filled:
        return Result(student, *(serious or faults or [("blank", "There are no answers.")])[0])
    last = _last(filled)
    if last is None:
        note = f"{len(filled)} hand-ins differ, and none is the last. Keep one and mark again."
        return Result(student, "repeated", note)
    marks = mark_script(assignment, last.answers)
    if all(mark.verdict is Grade.UNREADABLE for mark in marks):
        return Result(student, "unreadable", "None of the answers can be read.")

    doubts = [
        (status, f"One hand-in was scored, and another was not. {why}")
        for status, why in serious[:1]
    ]
    unread = [
        f"Q{number} {quoted(typed, 20)}"
        for number, (typed, mark) in enumerate(zip(last.answers, marks, strict=True), 1)
        if typed and mark.verdict is Grade.UNREADABLE
    ]
    if unread:
        doubts.append(("unreadable", f"Cannot read {listed(unread)}, which earned nothing."))
    if (count := len(hand_ins) - len(faults)) > 1:
        if last.received or last.written:
            doubts.append(("marked", f"The last of {count} hand-ins counts."))
        else:
            doubts.append(("repeated", f"{count} rows have this id, and do not conflict."))
    status, note = doubts[0][0] if doubts else "marked", " ".join(why for _, why in doubts)
    return Result(student, status, note, tuple(marks), assignment, last)


def _last(hand_ins: Sequence[HandIn]) -> HandIn | None:
    """By the form's clock, then by the student's. None if the times leave it open."""
    latest = list(hand_ins)
    if all(each.received for each in latest):
        ends = [max(times) for times in zip(*(each.received for each in latest), strict=True)]
        latest = [each for each in latest if any(map(float.__eq__, ends, each.received))]
    if all(each.written for each in latest):
        end = max(each.written for each in latest)
        latest = [each for each in latest if each.written == end]
    return latest[0] if len({each.answers for each in latest}) == 1 else None


def final_words(mark: Mark) -> str:
    """The marker invites another try, but homework is already handed in."""
    return "No readable answer." if mark.verdict is Grade.UNREADABLE else mark.words
