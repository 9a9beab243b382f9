"""Whether the target is a number to predict, or classes that may be written as numbers."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from id3core.data import limits
from id3core.data.dataset import MISSING, Array, Column
from id3core.data.notes import Account, Kind, Question
from id3core.data.read import headings, numerals, roles
from id3core.data.read.categories import HEAD
from id3core.data.read.cells import Cells
from id3core.data.read.column_types import Typer
from id3core.data.read.tidying import cell_pointing
from id3core.errors import UserError
from id3core.words import quoted


def measured(table: Cells, labels: Column, account: Account) -> Column | None:
    """The target as numbers, if it is to be predicted as one. `labels` is the same, as text."""
    options, field = account.options, table.field(labels.name)
    if options.regression is None:
        declared = field.numeric is False or labels.name in table.found(options.categorical)
        if declared or options.all_categorical or not options.guesses("regression"):
            return None
    elif not options.regression:
        return None
    head = labels.domain[:HEAD]
    if head and not (any(map(numerals.is_number, head)) or numerals.written_amounts(head)):
        if options.regression:
            text = f"{labels.name} has text such as {quoted(head[0])}, so it cannot be a number."
            raise Question(Kind.CLASS, text, roles.as_classes(labels.name, options))
        return None
    typer = Typer(table, Account(options))
    try:
        numbers = typer.column(field, numeric=True, ask=False)
    except Question:  # about numbers too long to store, which only name things
        if options.regression:
            raise
        return None
    return numbers if options.regression or _are_measurements(numbers, labels) else None


def _are_measurements(numbers: Column, labels: Column) -> bool:
    known = numbers.cells[~numbers.missing]
    words = np.count_nonzero(numbers.missing & ~_absent(labels))
    if not len(known) or words > max(1, len(known) / 10):
        return False
    if numerals.matching(pa.array(labels.domain[:HEAD]), numerals.IDENTIFIER).any():
        return False
    return not are_class_codes(np.unique(known), len(known))


def are_class_codes(distinct: Array, rows: int) -> bool:
    """Whole numbers that count the classes, or a few that many rows share.

    >>> are_class_codes(np.array([1, 2, 3]), 3), are_class_codes(np.array([200, 404, 500]), 40)
    (True, True)
    >>> are_class_codes(np.array([1, 3, 4, 8]), 4), are_class_codes(np.array([25, 30, 46]), 4)
    (False, False)
    """
    count = len(distinct)
    if not numerals.are_whole(distinct):
        return False
    if count <= 2 or (distinct[0] in (0, 1) and np.ptp(distinct) == count - 1):
        return True
    if count > 3 and count >= 0.8 * rows:
        return False
    if np.abs(distinct).max() <= max(10, 2 * count):
        return True
    rows_each = rows / count
    return (count <= 5 and rows_each >= 4) or (count <= 10 and rows_each >= 10)


def _absent(labels: Column) -> Array:
    """The rows whose cell is empty, or says that there is no measurement."""
    marks = numerals.matching(pa.array(labels.domain, pa.string()), numerals.NO_MEASUREMENT)
    return np.append(marks, True)[labels.cells]


def without_absent(labels: Column, numbers: Column, table: Cells, account: Account) -> Column:
    """Other text stays, to be refused with its row, unless the user reads such text as missing."""
    lenient = labels.name in table.found(account.options.numeric)
    absent = numbers.missing if lenient else _absent(labels)
    return replace(labels, cells=np.where(absent, MISSING, labels.cells))


def check(target: Column, table: Cells, account: Account) -> None:
    """Say that a number is predicted. Ask first if another column seems to be the class."""
    name, options = target.name, account.options
    if np.abs(target.cells).max() > limits.MAX_TARGET:
        raise UserError(f"{name} has numbers of more than 100 digits. Use a larger unit.")
    others = {}
    if options.target is None and options.regression is None:
        others = roles.other_classes(table, options, name)
    if options.regression or account.trusted:
        account.note(Kind.CLASS, f"The tree predicts {name} as a number.")
    elif others and _has_a_rival(table, name):
        text = f"{name}, the last column, holds measurements. What should the tree predict?"
        answers = roles.as_number(name, options) | others
        if roles.weight_answers(table, options, name):  # a column of counts is the likelier
            answers = others | answers
        raise Question(Kind.CLASS, text, answers, tuple(table.names), cell_pointing(table))
    else:
        text = f"{name} holds measurements, so the tree predicts it as a number."
        # Any table of categories has columns with few values, so one other answer is enough.
        answers = roles.as_classes(name, options) | dict(list(others.items())[:1])
        account.note(Kind.CLASS, text, answers, changes_tree=True)
    if not headings.COUNT.fullmatch(name):
        roles.note_weight(table, account, name)


def _has_a_rival(table: Cells, target: str) -> bool:
    """Whether the table looks like one of classes, with the class in another place."""
    first, *middle = (field for field in table.fields if field.name != target)
    if headings.CLASS.fullmatch(target):
        return False
    if headings.COUNT.fullmatch(target):
        return True
    if any(headings.CLASS.fullmatch(field.name) for field in (first, *middle)):
        return True
    if table.form.header is False:  # as in many of the UCI files
        return roles.has_few(first)
    return len(middle) > 2 and roles.has_few(first) and not any(map(roles.has_few, middle))
