"""Which column is the class, which is the weight, and which only name the rows."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from id3core.data import limits
from id3core.data.dataset import Array, Column, number_text
from id3core.data.names import find
from id3core.data.notes import Account, Kind, Question
from id3core.data.read import headings, numerals
from id3core.data.read.categories import HEAD, counts_of, head_of, holds_numbers
from id3core.data.read.cells import Cells, Field, default_name
from id3core.data.read.tidying import cell_pointing
from id3core.data.source import ReadOptions
from id3core.errors import UserError
from id3core.words import listed, quoted


def weight_name(table: Cells, options: ReadOptions) -> str | None:
    if options.weight is not None:
        return find(options.weight, table.names) if options.weight else None
    return next((field.name for field in table.fields if field.role == "weight"), None)


def check_weights(column: Column) -> None:
    wrong = np.flatnonzero(~((column.cells >= 0) & (column.cells <= limits.MAX_WEIGHT)))
    if len(wrong):
        cell = column.cells[wrong[0]]
        found = "missing" if np.isnan(cell) else number_text(cell)
        raise UserError(
            f"A weight must be a number from 0 to {limits.MAX_WEIGHT:,}, but in row "
            f"{wrong[0] + 1:,} {column.name} is {found}."
        )


def weight_answers(table: Cells, options: ReadOptions, target: str) -> dict[str, ReadOptions]:
    """Options that make the weight of a column such as `count`, where there is one."""
    if options.weight is not None or weight_name(table, options):
        return {}
    for field in table.fields:
        is_count = headings.COUNT.fullmatch(field.name) and field.name not in options.ignore
        if is_count and _may_be_counts(head_of(field), len(table)):
            weighted = replace(options, weight=field.name)
            if field.name != target:
                return {f"Use {field.name} as the weight": weighted}
            return {
                f"{field.name} is the weight, and {name} the class": weighted.predicting(name)
                for name in ([] if options.target else _likely_classes(table, target))
            }
    return {}


def _may_be_counts(values: Sequence[str], rows: int) -> bool:
    """Whole numbers, but not 1, 2, 3 and so on, which number the rows."""
    numbering = rows > 3 and list(values) == [str(n) for n in range(1, min(rows, HEAD) + 1)]
    return not numbering and all(re.fullmatch(r"\d+(\.0*)?", text) for text in values)


def target_name(table: Cells, options: ReadOptions, weight: str | None) -> str:
    """The column that the user chose, or the file declares, or else the last one in use."""
    declared = [field.name for field in table.fields if field.role == "class"]
    if options.target is None and not declared:
        usable = _usable(table, options, weight)
        return (usable or [name for name in table.names if name != weight])[-1]
    name = declared[0] if options.target is None else find(options.target, table.names)
    if name == weight:
        raise UserError(f"{name} cannot be both the class and the weight.")
    return name


def _usable(table: Cells, options: ReadOptions, weight: str | None) -> list[str]:
    unused = {weight, *table.found(options.ignore)}
    return [f.name for f in table.fields if f.role is None and f.name not in unused]


def note_class(name: str, table: Cells, account: Account, weight: str | None) -> None:
    options, names = account.options, table.names
    if options.target is not None or table.field(name).role == "class":
        why = ", as the file declares" if options.target is None else ""
        account.note(Kind.CLASS, f"The class is {name}{why}.")
        return
    usable = _usable(table, options, weight)
    text = f"The class is {name}, the last column{'' if name == names[-1] else ' in use'}."
    rivals = [other for other in usable if headings.CLASS.fullmatch(other)]
    if name in rivals or account.trusted:
        rivals = []
    elif rivals:
        text += f" If you meant “{rivals[0]}”, choose it instead."
    elif table.form.header is False and names[0] in usable[:-1] and has_few(table.fields[0]):
        rivals = names[:1]  # as in many of the UCI files
    answers = _as_class(rivals[:3], options)
    account.note(Kind.CLASS, text, answers, bool(answers), classes=() if account.trusted else names)


def has_few(field: Field) -> bool:
    return 2 <= len(head_of(field, 5 * HEAD)) <= 7  # the rows may be sorted by class


def _likely_classes(table: Cells, besides: str) -> list[str]:
    """Up to three columns with few values. One called Class comes first, then the simplest."""
    fields = [field for field in (*table.fields[:-21:-1], table.fields[0]) if has_few(field)]
    fields.sort(key=lambda f: (not headings.CLASS.fullmatch(f.name), len(head_of(f, 200))))
    return list(dict.fromkeys(field.name for field in fields if field.name != besides))[:3]


def _as_class(names: Sequence[str], options: ReadOptions) -> dict[str, ReadOptions]:
    return {f"{name} is the class": options.predicting(name) for name in names}


def as_number(name: str, options: ReadOptions) -> dict[str, ReadOptions]:
    return {f"Predict {name} as a number": replace(options, regression=True)}


def as_classes(name: str, options: ReadOptions) -> dict[str, ReadOptions]:
    return {f"Use the values of {name} as classes": replace(options, regression=False)}


def other_classes(table: Cells, options: ReadOptions, target: str) -> dict[str, ReadOptions]:
    """Answers that make another column the class."""
    answers = weight_answers(table, options, target) if headings.COUNT.fullmatch(target) else {}
    return answers or _as_class(_likely_classes(table, target), options)


def class_question(
    doubt: str,
    table: Cells,
    options: ReadOptions,
    target: str,
    keep: str | None = None,
    may_be_number: bool = False,
) -> Question:
    """`keep` labels the answer that `target` is the class after all."""
    answers = weight_answers(table, options, target)
    if not answers:
        answers = as_number(target, options) if may_be_number else {}
        answers |= _as_class(_likely_classes(table, target), options)
    answers |= {keep: replace(options, target=target)} if keep else {}
    text = f"{doubt} Which column is the class?"
    return Question(Kind.CLASS, text, answers, tuple(table.names), cell_pointing(table))


def check_class(target: Column, table: Cells, account: Account) -> None:
    """Ask about a column that does not look like a class, unless the user chose it."""
    name, options = target.name, account.options
    may_be_number = options.regression is None and holds_numbers(target)
    number = as_number(name, options) if may_be_number else {}
    if doubt := _doubt_about(target, len(table)):
        if options.target is None and options.regression is None:
            raise class_question(doubt, table, options, name, f"Use {name} anyway", may_be_number)
        account.note(Kind.CLASS, doubt, number, may_be_number and options.guesses("regression"))
    elif number and options.guesses("regression") and _may_be_amounts(target):
        text = f"The numbers in {name} look like codes, so each is a class."
        account.note(Kind.CLASS, text, number, changes_tree=True)
    if len(target.domain) > limits.MAX_CLASSES:
        raise UserError(
            f"{name} has {len(target.domain):,} different values, and the limit is "
            f"{limits.MAX_CLASSES:,} classes. Choose another column as the class."
        )
    if len(target.domain) == 1 < len(target.cells):
        text = "Every row has the same class, so the tree is one leaf."
        others = {} if options.target else _as_class(_likely_classes(table, name), options)
        account.note(Kind.CLASS, text, others, bool(others), classes=table.names if others else ())
    _note_stray_classes(target, table, account)
    note_weight(table, account, name)


def _may_be_amounts(target: Column) -> bool:
    classes = len(target.domain)
    if headings.CLASS.fullmatch(target.name) and target.name.lower() != "y":
        return False
    return classes > 5 or (classes > 2 and headings.is_measure(target.name))


def note_weight(table: Cells, account: Account, target: str) -> None:
    options = account.options
    if answers := weight_answers(table, options, target):
        count = next(iter(answers.values())).weight
        answers["Each row is one example"] = replace(options, weight="")
        text = f"{count} may say how many examples each row stands for."
        account.note(Kind.WEIGHT, text, answers, changes_tree=True)


def _note_stray_classes(target: Column, table: Cells, account: Account) -> None:
    """Rare classes beside two or three common ones may be typos, or calculations."""
    counts = counts_of(target)
    rare = [value for value, count in counts.items() if count < 3]
    explained = any(target.name in note.columns for note in account.notes)
    if not rare or len(counts) - len(rare) not in (2, 3) or explained or account.trusted:
        return
    rows = sum(counts[value] for value in rare)
    if rows == 1:
        text = f"Only one row has the class {quoted(rare[0])}. Check that it is an example."
    elif all(counts[target.domain[code]] < 3 for code in target.cells[-rows:]):
        classes = listed([quoted(value) for value in rare], 3)
        text = (
            f"Only the last {rows:,} rows have {classes} as a class. Check that they are examples."
        )
    else:
        return
    pointing = cell_pointing(table) if rows > 1 else None
    account.note(Kind.TYPO, text, changes_tree=True, columns=[target.name], pointing=pointing)


def _doubt_about(target: Column, rows_in_file: int) -> str | None:
    rows, classes = len(target.cells), len(target.domain)
    if rows_in_file >= 10 and 2 * rows < rows_in_file:  # such as a column of remarks
        return f"{target.name} is filled in only {rows:,} of the {rows_in_file:,} rows."
    if rows < 10 or classes <= 5:
        return None
    if holds_numbers(target):
        numbers = numerals.parse(pa.array(target.domain), ".")
        numbered = numerals.are_whole(numbers) and np.abs(numbers).max() <= 2 * classes
        if not numbered and (classes > 10 or rows < 10 * classes):
            return f"{target.name} holds measurements ({classes:,} different numbers)."
    if classes == rows:
        return f"{target.name} is different in every row."
    if classes >= 0.8 * rows or classes > limits.MAX_CLASSES:
        return f"{target.name} has {classes:,} different values in {rows:,} rows."
    return None


def names_rows(column: Column, first: bool, table: Cells, options: ReadOptions) -> bool:
    """Whether a column only tells the rows apart, so that it would win the root and teach nothing.

    In a small table a real attribute may differ in every row too, so that alone is not enough.
    """
    rows, by_name = len(column.cells), options.guesses("row-numbers")
    if rows < 2 or (not column.numeric and len(column.domain) < 0.95 * rows):
        return False
    unnamed = table.form.header and column.name == default_name(0)  # as R and pandas write them
    serial = by_name and (unnamed or headings.SERIAL.fullmatch(column.name))
    called_so = bool(serial or headings.ID.fullmatch(column.name))
    if column.numeric:
        numbers = column.cells
    elif holds_numbers(column):
        if any(re.fullmatch(numerals.IDENTIFIER, value) for value in column.domain[:20]):
            return rows >= 10 or first
        numbers = np.append(numerals.parse(pa.array(column.domain), "."), np.nan)[column.cells]
    else:
        stems = {re.sub(r"\d+$", "#", value) for value in column.domain[:20]}
        return rows >= 10 or called_so or (first and len(stems) == 1)

    if not _whole_and_distinct(numbers[:100]) or not _whole_and_distinct(numbers):
        return False
    if called_so or rows < 3 or (by_name and headings.is_measure(column.name)):
        return called_so
    low, span, in_order = numbers.min(), np.ptp(numbers) + 1, bool((np.diff(numbers) > 0).all())
    if by_name and rows >= 5:
        same_length = low >= 1e6 and len(f"{low:.0f}") == len(f"{numbers.max():.0f}")
        if same_length and (numbers % 10).any():  # a student number or a telephone number
            return True
        if first and in_order and low in (0, 1) and span <= 2 * rows:  # a sample of numbered rows
            return True
    # Counting up by one. A row may have been deleted here and there, or the rows shuffled.
    counts_up = (low in (0, 1) and span <= 1.25 * rows) or (span == rows >= 10)
    return counts_up and ((first and (in_order or rows >= 10)) or (in_order and rows >= 10))


def _whole_and_distinct(numbers: Array) -> bool:
    return numerals.are_whole(numbers) and len(np.unique(numbers)) == len(numbers)


def attributes_among(
    columns: Sequence[Column], naming: Collection[Column], include: set[str], account: Account
) -> list[Column]:
    """The columns to learn from, with notes on the rest and on any that may mislead."""
    options = account.options
    empty = [column for column in columns if column.has_missing and column.missing.all()]
    wanted = [column for column in columns if column not in empty]
    if not wanted:
        raise UserError("No attribute is left to learn from: each one is left out or empty.")
    unwanted = [column for column in wanted if column in naming and column.name not in include]
    if len(unwanted) == len(wanted):
        unwanted.pop()  # the only attribute is never left out
    if names := [column.name for column in unwanted]:
        one = len(names) == 1
        why = "only names the rows, so it is" if one else "only name the rows, so they are"
        answers = {}
        for column in unwanted[:3]:
            used = options.also(include=[column.name])
            if column.domain and all(re.fullmatch(r"[1-9]\d?|0", v) for v in column.domain[:20]):
                used = used.also(numeric=[column.name])
            answers[f"Use {column.name} as an attribute"] = used
        account.note(Kind.LEFT_OUT, f"{listed(names, 4)} {why} left out.", answers, True, names)
    if names := [column.name for column in empty]:
        why = "is empty, so it is" if len(names) == 1 else "are empty, so they are"
        account.note(Kind.LEFT_OUT, f"{listed(names, 4)} {why} left out.")

    attributes = [column for column in wanted if column not in unwanted]
    _warn_about(attributes, include, account)
    return attributes


def _warn_about(attributes: Sequence[Column], include: set[str], account: Account) -> None:
    among_categories = sum(column.numeric for column in attributes) == 1 < len(attributes)
    signs = {c.name: sign for c in attributes if (sign := _sign_of_an_id(c, among_categories))}
    first = attributes[0]
    if len(attributes) > len(first.cells) and not first.numeric and first.name in signs:
        text = (
            "There are more columns than rows. If each column is an example, transpose the table."
        )
        account.note(Kind.COLUMNS, text, changes_tree=True)
    for name, sign in signs.items():
        leave_out = {f"Leave {name} out": account.options.also(ignore=[name])}
        answers = leave_out if len(attributes) > 1 else {}
        account.note(Kind.ID_LIKE, sign, answers, name not in include, [name])
    for column in filter(_was_merged, attributes):
        text = (
            f"{column.name} has each value once, and the empty cells are read as missing. "
            "If they were merged cells, fill them in."
        )
        account.note(Kind.MISSING, text, changes_tree=True, columns=[column.name])


def _was_merged(column: Column) -> bool:
    if not column.has_missing or column.missing[0]:
        return False
    return 1 < (~column.missing).sum() == len(column.domain) <= len(column.cells) / 2


def _sign_of_an_id(column: Column, among_categories: bool) -> str | None:
    """Decimals differ in every row as a rule, so they stand out only among categories."""
    name, rows, head = column.name, len(column.cells), column.cells[:HEAD]
    own_value = f"Nearly every row has its own value of {name}, so a split there"
    if not column.numeric:
        scattered = len(column.domain) >= max(4, 0.7 * rows)
        return f"{own_value} would only memorise the rows." if scattered else None
    distinct = len(np.unique(head)) / len(head)
    if rows < 5 or distinct < 0.7:
        return None
    if (np.diff(head) >= 0).all() and (np.diff(column.cells) >= 0).all():
        return f"{name} rises with the row order, so a split there may only reflect that order."
    stands_out = among_categories or numerals.are_whole(head)
    if rows >= 10 and distinct >= 0.95 and stands_out and not headings.is_measure(name):
        return f"{own_value} means nothing if it is an ID."
    return None
