"""Find what each student handed in, in any mix of platforms' zips, spreadsheets and files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from id3core.data.names import find
from id3core.data.source import Source
from id3core.errors import UserError
from id3core.teach.homework.answer_sheets import AnswerSheet, from_sheet, open_sheet
from id3core.teach.homework.archives import files_in, text_of
from id3core.teach.homework.assignment import Assignment, Homework
from id3core.teach.homework.class_list import Student
from id3core.teach.homework.codes import Code, codes_in
from id3core.teach.homework.hand_in import NO_CODE, HandIn, Remark, from_codes, under_another_id
from id3core.teach.homework.register import Register
from id3core.teach.homework.senders import Address, Sender, address_of, addresses_of, senders_of

_SPREADSHEET = re.compile(r"(?i)\.(csv|tsv|xls[xm]?|ods)$")
_FIRST_QUESTION = re.compile(r"(?i)\b(q|question) ?1\b")
_KEY = "keys/key.csv"
LONGEST_LABEL = 80  # characters from the end of a file's path


def read_hand_ins(
    homework: Homework, sources: Sequence[Source], id_column: str | None, sheet: str | None
) -> tuple[list[HandIn], list[str]]:
    """With notes on how they were read. `id_column` and `sheet` are the lecturer's say in that."""
    register, files = Register(homework), files_in(sources)
    alone = len(files) == 1
    submitted: dict[Address, list[Source]] = defaultdict(list)
    spreadsheets, hand_ins, notes = [], [], []
    addresses = addresses_of([file.name for file in files], register)
    for file, address in zip(files, addresses, strict=True):
        if address:  # even a spreadsheet here is one student's, and sets nobody else's marks
            submitted[address].append(file)
        elif file.name.endswith(_KEY) and not alone:
            notes.append(f"“{file.name}” was left out, because it is the key.")
        elif _is_spreadsheet(file, alone):
            spreadsheets.append(file)
        else:
            found = from_codes(register, codes_in(text_of(file)), None, _label(file))
            hand_ins += [replace(each, origin=file.name) for each in found]
    hand_ins += _from_platforms(register, submitted)

    opened = []
    for file in spreadsheets:
        try:
            opened.append(open_sheet(file, sheet))
            if alone:
                _check_choices(opened, id_column, sheet)
            found, remarks = from_sheet(register, opened[-1], id_column)
        except UserError as error:
            if alone:
                raise
            # It may be a student's calculations, which must not stop the marking of the class.
            fault = Remark("unreadable", str(error))
            found, remarks = [HandIn(None, Student(_label(file)), fault=fault)], []
        hand_ins += [replace(each, origin=file.name) for each in found]
        notes += remarks if alone else [f"{file.name}: {remark}" for remark in remarks]
    _check_choices(opened, id_column, sheet)
    return hand_ins, notes


def sheets_and_columns(
    sources: Sequence[Source], sheet: str | None = None
) -> tuple[list[str], list[str]]:
    """What the lecturer can choose from, in all the spreadsheets."""
    files, opened = files_in(sources), []
    for file in files:
        is_submitted = "/" in file.name and address_of(file.name)
        if not is_submitted and _is_spreadsheet(file, alone=len(files) == 1):
            with suppress(UserError):  # marking says what is wrong with it
                opened.append(open_sheet(file, sheet))
    return _choices(opened)


def _choices(opened: Sequence[AnswerSheet]) -> tuple[list[str], list[str]]:
    sheets = (name for each in opened for name in each.table.form.sheets)
    columns = (title for each in opened for title in each.titles)
    return list(dict.fromkeys(sheets)), list(dict.fromkeys(columns))


def _check_choices(opened: Sequence[AnswerSheet], id_column: str | None, sheet: str | None) -> None:
    """A choice applies to the spreadsheets that have it. It is a mistake if none does."""
    sheets, columns = _choices(opened)
    if sheet is not None and sheets:
        find(sheet, sheets, "sheet")
    if id_column is not None and columns:
        find(id_column, columns)


def _is_spreadsheet(file: Source, alone: bool) -> bool:
    if _SPREADSHEET.search(file.name):
        return True
    text = text_of(file)
    if file.name.lower().endswith(".zip") or codes_in(text):
        return False
    is_text = file.name.lower().endswith(".txt")
    return alone or (is_text and bool(_FIRST_QUESTION.search(text.replace("\0", ""))))


def _label(file: Source) -> str:
    return file.name[-LONGEST_LABEL:]


def _from_platforms(register: Register, submitted: dict[Address, list[Source]]) -> list[HandIn]:
    codes = {
        address: [codes_in(text_of(file)) for file in files] for address, files in submitted.items()
    }
    owners = {address: _owners(register, by_file) for address, by_file in codes.items()}
    hand_ins = []
    for address, sender in senders_of(owners, register).items():
        # A photo of the calculations beside a code is not a hand-in.
        for in_file in [each for each in codes[address] if each] or [[]]:
            for each in from_codes(register, in_file, sender.student, str(address)):
                each = replace(each, origin=address.download, sender=sender)
                hand_ins.append(_attributed(each, sender, owners[address]))
    return hand_ins


def _owners(register: Register, by_file: Iterable[list[Code]]) -> set[Assignment]:
    whole = (code for codes in by_file for code in codes if code.answers is not None)
    return {owner for code in whole if (owner := register.with_id(code.id))}


def _attributed(hand_in: HandIn, sender: Sender, owners: set[Assignment]) -> HandIn:
    """Whose it is, given what else is known of a sender who is not identified."""
    owner = hand_in.assignment
    if owner and sender.namesakes and owner not in sender.namesakes:
        fault = under_another_id(owner.student.id)
        return replace(hand_in, assignment=None, claimed=Student(str(sender.address)), fault=fault)
    is_cut_short = hand_in.fault not in (None, NO_CODE) and owner is None
    if is_cut_short and len(owners) == 1 and not sender.is_group and not sender.namesakes:
        return replace(hand_in, assignment=next(iter(owners)))
    return hand_in
