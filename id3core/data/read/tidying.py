"""Tidy the columns that were read: keep the first table, and give each column a name."""

from dataclasses import replace

import numpy as np

from id3core.data.notes import Account, Kind, Pointing
from id3core.data.read.categories import categories, head_of
from id3core.data.read.cells import Cells, Field, default_name
from id3core.data.read.numerals import is_number
from id3core.data.read.spelling import cleaned
from id3core.words import listed


def is_blank(field: Field) -> bool:
    """Trailing separators and gaps leave columns with neither a name nor a value."""
    return not field.name.strip() and not head_of(field, 5) and not categories(field).domain


def cell_pointing(table: Cells) -> Pointing | None:
    """Whether other cells could be chosen, as they can unless the format declares the table."""
    return "range" if table.form.format in ("text", "workbook") else None


def first_table(table: Cells, account: Account) -> Cells:
    """Without a second table, or a few remarks, beyond a blank column."""
    if account.options.range is not None:
        return table
    blank = [is_blank(field) for field in table.fields]
    gaps = [at for at in range(2, len(blank)) if blank[at] and not any(blank[at - 2 : at])]
    if not gaps or all(blank[gaps[0] :]):
        return table
    left = table.fields[: gaps[0]]
    right = [table.fields[at] for at in range(gaps[0], len(blank)) if not blank[at]]
    in_left, in_right = (
        np.any([~categories(field).missing for field in side], axis=0) for side in (left, right)
    )
    shared = ({field.name for field in left} & {field.name for field in right}) - {""}
    # A blank column may only set the class apart, and then both sides have the same rows.
    level = (in_left == in_right).mean() >= (1 if len(right) > 1 else 0.5)
    unnamed = any(not field.name.strip() or is_number(field.name) for field in right)
    calculations = table.form.header and len(right) > 1 and unnamed
    if level and not shared and not (calculations and account.options.guesses("blocks")):
        return table
    beyond = f"What is to the right of the blank column {gaps[0] + 1}"
    seen = f"{beyond} looks like another table, or remarks"
    pointing = cell_pointing(table)
    leave_out = account.guess("side-tables", Kind.COLUMNS, seen, "it is left out", None, pointing)
    if not leave_out or not in_left.any():
        return table
    return replace(table, fields=left).take(np.flatnonzero(in_left))


def named(table: Cells, account: Account, keep_blank: bool) -> Cells:
    """Give every column a name of its own."""
    given = [cleaned(field.name) for field in table.fields]
    taken, seen = set(given), set()
    fields, repeats = [], []
    for position, (field, text) in enumerate(zip(table.fields, given, strict=True)):
        name = stem = text or default_name(position)
        copy = 1
        while name in seen or (name != text and name in taken):
            copy += 1
            name = f"{stem} ({copy})"
        seen.add(name)
        if keep_blank or not is_blank(field):
            fields.append(replace(field, name=name))
        if text and name != text:
            repeats.append(f"“{name}”")
    if repeats:
        text = f"Repeated column names became {listed(repeats, 4)}."
        if halves := 2 * len(repeats) >= len(fields):
            text += " If the table is in two halves, put one under the other."
        account.note(Kind.HEADER, text, changes_tree=halves)
    return replace(table, fields=tuple(fields))
