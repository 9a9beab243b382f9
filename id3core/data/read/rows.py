"""Which rows are examples, and which of those are set apart for validation."""

import re
from dataclasses import replace

import numpy as np

from id3core.data.dataset import Array, Column
from id3core.data.notes import Account, Kind
from id3core.data.read import numerals
from id3core.data.read.categories import categories
from id3core.data.read.cells import Cells
from id3core.data.read.layout import CAPTION
from id3core.errors import UserError
from id3core.words import counted, quoted

_TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum|summe|gesamt|合计|总计")


def examples_in(table: Cells, target: Column, needed: str, account: Account) -> Array:
    """Whether each row is an example: it has a target, and is no header, total or caption."""
    keep = ~target.missing
    if not keep.all():
        text = f"Left out {counted(int((~keep).sum()), 'row')} with no {needed}."
        account.note(Kind.SKIPPED, text, changes_tree=bool(keep.mean() < 0.75))
    if target.name in target.domain:  # a table pasted from several pages repeats its header
        rows = np.flatnonzero(target.cells == target.domain.index(target.name))
        if headers := [row for row in rows[:1000] if table.row(row) == table.names]:
            keep[headers] = False
            text = f"Left out {counted(len(headers), 'repeat')} of the header."
            if titled := bool(target.missing[headers[0] - 1]):  # under a title such as "Test set"
                text += " The rows below are learned from too, even if they are another table."
            account.note(Kind.SKIPPED, text, changes_tree=titled)
    if len(table) <= 2 or not keep[-1]:
        return keep
    last = table.row(len(table) - 1)
    if _TOTAL.fullmatch(last[0]) and _last_is_new(categories(table.fields[0])):
        if all(not text or numerals.is_number(text) for text in last[1:]):
            keep[-1] = False
            account.note(Kind.SKIPPED, f"Left out the last row, “{last[0]}”.")
    elif _last_is_new(target) and _ends_in_a_caption(table, last):
        seen = f"The last row, {quoted(' '.join(last))}, looks like a caption"
        keep[-1] = not account.guess("captions", Kind.SKIPPED, seen, "it is left out")
    return keep


def _last_is_new(column: Column) -> bool:
    return bool((column.cells == column.cells[-1]).sum() == 1)


def _ends_in_a_caption(table: Cells, last: list[str]) -> bool:
    """A sentence can have as many words as the table has columns, but they are not its values."""
    if table.form.header is None:  # the format declares its rows
        return False
    if CAPTION.match(" ".join(last)) or sum(map(bool, last)) == 1 < len(last) - 1:
        return True
    columns = map(categories, table.fields) if table.form.separator == "spaces" else ()
    recurring = [column for column in columns if len(column.domain) <= len(table) / 2]
    return len(recurring) >= 3 and all(map(_last_is_new, recurring))


def ticked(numbers: Array, rows_in_file: int, account: Account) -> Array:
    """Whether the user set apart each example. `numbers` are their rows in the file, from 1."""
    chosen = account.options.validation_rows
    if beyond := [number for number in chosen if not 1 <= number <= rows_in_file]:
        raise UserError(
            f"Row {beyond[0]:,} cannot be a validation row, as the table has "
            f"{counted(rows_in_file, 'row')}."
        )
    apart = np.isin(numbers, chosen)
    if apart.all() or not apart.any():
        raise UserError("Some examples must be validation rows, and some must be training rows.")
    undo = {"Train on every row": replace(account.options, validation_rows=())}
    account.note(
        Kind.VALIDATION, f"Validation uses {counted(apart.sum(), 'row')} of this table.", undo
    )
    return apart
