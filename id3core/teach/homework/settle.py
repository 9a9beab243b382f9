"""Of all that was handed in under one id: which answers count, and who may see the feedback."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from id3core.teach.homework.answers import Answer, is_finished
from id3core.teach.homework.assignment import Assignment
from id3core.teach.homework.hand_in import NO_CODE, HandIn, Remark
from id3core.teach.homework.script import mark_script
from id3core.teach.homework.senders import MOODLE, Sender
from id3core.teach.marking.marker import Grade
from id3core.words import listed, quoted

DAY = 24 * 3600  # seconds; a form's clock and a student's may be in different time zones


@dataclass(frozen=True)
class Settled:
    remarks: Sequence[Remark]  # the most serious first
    answers: tuple[Answer, ...] = ()  # none if nothing can be marked
    taken_from_earlier: Sequence[str] = ()  # questions, such as Q3
    recipients: Sequence[Sender] = ()  # under whose numbers Moodle may be given the feedback
    rivals: Sequence[Sender] = ()  # who used this id, and got no mark for it


@dataclass
class _Claims:
    """The hand-ins that are taken to be the student's own."""

    hand_ins: list[HandIn]
    remarks: list[Remark] = field(default_factory=list)
    rivals: list[Sender] = field(default_factory=list)


def settle(assignment: Assignment, hand_ins: list[HandIn]) -> Settled:
    if not hand_ins:
        return Settled([Remark("missing", "Nothing was handed in under this id.")])
    claims = _own(assignment, hand_ins)
    own, remarks = claims.hand_ins, claims.remarks
    usable = _without_failed_rows(assignment, [each for each in own if each.usable])
    if not usable:
        faults = [each.fault for each in own if each.fault]
        faults.sort(key=lambda fault: fault == NO_CODE)
        blank = Remark("blank", "There are no answers.")
        return Settled([*remarks, *faults[:1]] or [blank], rivals=claims.rivals)
    last = _last(usable)
    if last is None:
        return Settled([*remarks, _none_is_last(usable)], rivals=claims.rivals)

    used, answers = _completed(last, usable)
    earlier = [f"Q{at + 1}" for at, each in enumerate(answers) if each != last.answers[at]]
    remarks += _on_faults(own, last)
    if earlier:
        words = f"The last hand-in has no answer to {listed(earlier)}, so an earlier one is used."
        remarks.append(Remark("combined", words))
    else:
        remarks += _on_repeats(own, usable, last)
    return Settled(remarks, answers, earlier, _recipients(assignment, own, used), claims.rivals)


def _by_sender(hand_ins: Sequence[HandIn]) -> dict[Sender, list[HandIn]]:
    """A sender who is in two downloads counts once."""
    first: dict[tuple[str, str], Sender] = {}
    sent = defaultdict(list)
    for each in hand_ins:
        if each.sender:
            sent[first.setdefault(each.sender.key, each.sender)].append(each)
    return sent


def _own(assignment: Assignment, hand_ins: list[HandIn]) -> _Claims:
    """Anyone can type any id, so two of a platform's senders may have used this one."""
    sent = _by_sender(hand_ins)
    unknown = [sender for sender in sent if not any(_is_identified(each) for each in sent[sender])]
    names = listed([str(sender) for sender in unknown])

    def without(rivals: list[Sender], remark: Remark) -> _Claims:
        keys = {sender.key for sender in rivals}
        kept = [each for each in hand_ins if not (each.sender and each.sender.key in keys)]
        return _Claims(kept, [remark], rivals)

    if unknown and len(unknown) < len(sent):
        return without(unknown, Remark("clash", f"{names} also used this id, and was not marked."))
    if len(unknown) < 2:
        return _Claims(hand_ins, [each for one in unknown for each in _on_sender(one, assignment)])

    work = {sender: {each.answers for each in sent[sender]} for sender in unknown}
    is_same = all(each == work[unknown[0]] for each in work.values())
    if is_same and all(sender.is_group for sender in unknown):
        return _Claims(hand_ins)  # before Moodle 4.1, each member had a copy of the group's files
    if direct := {each.answers for each in hand_ins if each.usable and not each.sender}:
        matching = [sender for sender in unknown if work[sender] & direct]
        rivals = [sender for sender in unknown if [sender] != matching]
        words = f"{names} used this id. The hand-in that was sent separately counts."
        return without(rivals, Remark("marked", words))
    if is_same:
        return _Claims(hand_ins, [Remark("clash", f"{names} sent the same code under this id.")])
    words = f"{names} used this id. Ask this student to send you their code, and add it."
    return _Claims([], [Remark("clash", words)])


def _is_identified(hand_in: HandIn) -> bool:
    return bool(hand_in.sender and hand_in.sender.student)


def _on_sender(sender: Sender, assignment: Assignment) -> list[Remark]:
    if sender.is_someone_else(assignment):
        return [Remark("clash", f"It was sent by {sender}, which is not this student's name.")]
    if sender.ids_used > 1:
        return [Remark("clash", f"{sender} sent codes under {sender.ids_used} ids.")]
    return []


def _recipients(assignment: Assignment, own: list[HandIn], used: list[HandIn]) -> list[Sender]:
    """A sender who is not identified sees only the marking of what they sent themselves."""
    sent, recipients = _by_sender(own), []
    for sender, theirs in sent.items():
        answers = {each.answers for each in theirs if each.usable}
        is_theirs = not answers or all(each.answers in answers for each in used)
        is_only_claim = len(sent) == 1 and not sender.is_someone_else(assignment)
        # A group may have the name of one of its members.
        is_one_person = not sender.is_group and sender.ids_used < 2
        may_see = is_one_person and (sender.student or (is_only_claim and is_theirs))
        if sender.address.platform == MOODLE and may_see:
            recipients.append(sender)
    return recipients


def _without_failed_rows(assignment: Assignment, usable: list[HandIn]) -> list[HandIn]:
    """Typed rows that conflict, or cannot all be read, give way to the student's own code."""
    codes = [each for each in usable if each.written]
    typed = {each.answers for each in usable if not each.written and not each.received}
    if not codes or not typed:
        return usable
    answers = typed.pop()
    marked = zip(answers, mark_script(assignment, answers), strict=True)
    unread = any(answer and mark.verdict is Grade.UNREADABLE for answer, mark in marked)
    return [each for each in usable if each.written or each.received] if typed or unread else usable


def _last(hand_ins: Sequence[HandIn]) -> HandIn | None:
    """By the form's clock, then by the student's. None if the times leave it open."""
    latest = list(hand_ins)
    if not all(each.received for each in latest):
        written = max(each.written for each in latest if not each.received)
        latest = [each for each in latest if max(each.received, default=written) + DAY > written]
    # Of one form's rows, only the last is compared with what came in other ways.
    for readings in {len(each.received) for each in latest} - {0}:
        rows = [each.received for each in latest if len(each.received) == readings]
        ends = [max(times) for times in zip(*rows, strict=True)]
        early = [times for times in rows if not any(map(float.__eq__, ends, times))]
        latest = [each for each in latest if each.received not in early]
    if all(each.written for each in latest):
        end = max(each.written for each in latest)
        latest = [each for each in latest if each.written == end]
    return latest[0] if len({each.answers for each in latest}) == 1 else None


def _none_is_last(usable: list[HandIn]) -> Remark:
    origins = listed([quoted(name) for name in dict.fromkeys(each.origin for each in usable)])
    return Remark(
        "repeated",
        f"{len(usable)} hand-ins in {origins} differ, and no time says which is the last. "
        "Keep one and mark again.",
    )


def _completed(last: HandIn, usable: list[HandIn]) -> tuple[list[HandIn], tuple[Answer, ...]]:
    """A question that the last hand-in leaves open keeps its latest answer. With those used."""
    used, answers = [last], list(last.answers)
    for at, answer in enumerate(last.answers):
        if not is_finished(answer):
            answered = [each for each in usable if is_finished(each.answers[at])]
            only_this = [replace(each, answers=(each.answers[at],)) for each in answered]
            if only_this and (latest := _last(only_this)):
                used.append(answered[only_this.index(latest)])
                answers[at] = latest.answers[0]
    return used, tuple(answers)


def _on_faults(own: list[HandIn], last: HandIn) -> list[Remark]:
    """A code that was sent again settles a fault. One that may be the earlier work does not."""
    faulty = [each for each in own if each.fault not in (None, NO_CODE)]
    copies = {each.origin for each in own if each.usable and each.answers == last.answers}

    def is_settled(failed: HandIn) -> bool:
        if len(failed.received) == len(last.received) > 0:
            return all(map(float.__lt__, failed.received, last.received))
        if failed.written and last.written and not failed.answers:
            return failed.written <= last.written
        return not copies <= {each.origin for each in faulty}

    for each in faulty:
        if each.fault and not is_settled(each):
            words = f"One hand-in was marked, and another was not. {each.fault.words}"
            return [Remark(each.fault.status, words)]
    return [Remark("marked", "It replaces a hand-in that could not be marked.")] if faulty else []


def _on_repeats(own: list[HandIn], usable: list[HandIn], last: HandIn) -> list[Remark]:
    if last.received or last.written:
        count = len({(each.answers, each.written) for each in usable})
        return [Remark("marked", f"The last of {count} hand-ins counts.")] if count > 1 else []
    count = sum(each.origin == last.origin and not each.fault for each in own)
    words = f"{count} rows have this id, and do not conflict."
    return [Remark("repeated", words)] if count > 1 else []
