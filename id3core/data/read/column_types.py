"""Give a column its type: categories with one spelling each, or numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.data.dataset import Array, Column
from id3core.data.notes import Account, Kind, Question
from id3core.data.read import headings, numerals, spelling
from id3core.data.read.categories import (
    HEAD,
    categories,
    counts_of,
    head_of,
    respelled,
    rough_counts,
)
from id3core.data.read.cells import Cells, Field
from id3core.errors import UserError
from id3core.words import listed, quoted

_MOST_SPELLINGS = 10_000  # a column with more values than this holds names, not categories
_MAYBE_MISSING = {*spelling.DASHES, "NA", "N/A", "n/a", "n.a.", "#N/A", "NaN", "nan"}
_MAYBE_MISSING |= {"null", "NULL", "??", "???", "？"}


class Typer:
    """Types the columns of one table. What it decides about several, `report` says once."""

    def __init__(self, table: Cells, account: Account) -> None:
        self.table, self.account, self.options = table, account, account.options
        self._codes: dict[str, int] = {}  # columns of numbers that were read as so many categories
        self._amounts: list[str] = []  # columns that could have been codes, read as numbers
        self._few_amounts: list[str] = []  # columns such as 5 mg, 10 mg, read as categories
        self._mixed_units: list[str] = []  # columns such as 1 m, 80 cm, which can only be that
        self._dashed: list[str] = []  # columns in which a dash looks like a missing value
        self._marks: dict[str, list[str]] = defaultdict(list)  # such as NA, and where it is a value
        self._decimal_comma = False

    def column(
        self, source: Field, numeric: bool | None, ask: bool = True, strict: bool = False
    ) -> Column:
        """With `numeric` None, numbers are numeric unless they are codes.

        If `strict`, text among numbers is an error, unless the user allows it.
        """
        if marks := self.options.missing_marks:
            source = replace(source, missing_marks=(*source.missing_marks, *marks))
        elif numeric is not False and (measured := self._plain_measurements(source, numeric)):
            return measured
        column = categories(source)
        if source.values and not numeric:
            return column
        head, guessing = column.domain[:HEAD], ask and numeric is None
        scaled = self.options.guesses("amounts") and bool(numeric or len(head) > 5)
        unit = numerals.unit_of(head) if scaled and numeric is not False else None
        scaled = scaled and (bool(unit) or any(map(numerals.is_scaled, head)))
        if not numeric and not scaled and not any(map(numerals.is_number, head)):
            if guessing:
                self._note_units(column)
            return self._spelled(column)

        texts = pa.array(column.domain, pa.string())
        if unit:
            texts = pc.replace_substring_regex(texts, f" ?{unit}$", "")
            head = texts[:HEAD].to_pylist()
        # Categories keep their text, so their decimal mark is never worth a question.
        mark = self._decimal_mark(source.name, head, ask and numeric is not False)
        numbers = numerals.parse(texts, mark)
        if scaled:
            numbers = np.fmax(numbers, numerals.parse_scaled(texts))
        words = ~np.isfinite(numbers) & ~numerals.matching(texts, numerals.NO_MEASUREMENT)
        if numeric is None and words.any():
            if ask and _measures(column, texts, numbers, words):
                raise self._stray_question(column, words)
        elif numeric is None:
            numeric = self._is_numeric(column, texts, numbers, scaled, noted=ask)
        if not numeric:
            if guessing and column.name not in self._codes:
                self._note_units(column)
            return self._spelled(_codes(column, texts, numbers))
        if merged := _merged(column, numbers):
            answers = {"Categories": self.options.also(categorical=[column.name])}
            raise Question(Kind.TYPE, f"{merged} Subtract a constant, or use categories.", answers)
        if words.any() and strict and source.name not in self.options.numeric:
            raise UserError(_stray_text(column, words) + " Correct that cell, or empty it.")
        if words.any():
            strays = listed([quoted(text) for text in texts.filter(words)[:1000].to_pylist()], 3)
            text = f"In {source.name}, text that is not a number is read as missing: {strays}."
            self.account.note(Kind.MISSING, text)
        by_code = np.append(np.where(np.isfinite(numbers), numbers, np.nan), np.nan)
        return Column(source.name, by_code[column.cells])

    def _is_numeric(
        self, column: Column, texts: pa.Array, numbers: Array, scaled: bool, noted: bool
    ) -> bool:
        """Whether a column of nothing but numbers holds amounts rather than codes."""
        plainly = _measures(column, texts, numbers, np.zeros(len(numbers), bool))
        numeric = plainly or (self.options.guesses("amounts") and _amounts(column, texts, numbers))
        if noted and numeric and (scaled or not plainly):
            self._amounts.append(column.name)
        elif noted and not numeric and 2 < len(column.domain) < len(column.cells):
            self._codes[column.name] = len(column.domain)
        return numeric

    def _note_units(self, column: Column) -> None:
        """For a column that stays categories. Two amounts split the same way as either type."""
        amounts = numerals.written_amounts(column.domain[:HEAD])
        if len(amounts) > 2 and self.options.guesses("amounts"):
            unitless = all(numerals.is_scaled(text) or numerals.is_number(text) for text in amounts)
            alike = unitless or numerals.unit_of(amounts)
            (self._few_amounts if alike else self._mixed_units).append(column.name)

    def weights(self, source: Field) -> Column:
        head = head_of(source, 50)
        if head and not any(map(numerals.is_number, head)):
            raise UserError(f"A weight must be a number, but {source.name} has {quoted(head[0])}.")
        return self.column(source, numeric=True, strict=True)

    def report(self) -> None:
        account, options = self.account, self.options
        if self._decimal_comma:
            account.note(Kind.TYPE, "Commas in numbers are read as decimal commas.")
        if names := self._amounts:
            which = listed(names, 4)
            text = f"The values of {which} look like amounts, so they are read as numbers."
            answers = {"Read them as categories": options.also(categorical=names)}
            account.note(Kind.TYPE, text, answers, True, names)
        if (names := list(self._codes)) and not account.trusted:
            which = listed(names, 4)
            text = f"The numbers in {which} look like codes, so each gets its own branch."
            answers = {"Read them as numbers": options.also(numeric=names)}
            account.note(Kind.TYPE, text, answers, max(self._codes.values()) > 3, names)
        if names := self._few_amounts:
            text = (
                f"The amounts in {listed(names, 4)} are read as categories, each with its branch."
            )
            answers = {"Read them as numbers": options.also(numeric=names)}
            account.note(Kind.TYPE, text, answers, True, names)
        if names := self._mixed_units:
            text = (
                f"The amounts in {listed(names, 4)} do not all have the same unit, so each gets "
                "its own branch. Write them in one unit to have them read as numbers."
            )
            account.note(Kind.TYPE, text, changes_tree=True, columns=names)
        if self._dashed:
            seen = f"In {listed(self._dashed, 4)}, a dash seems to stand for no value"
            account.guess("dashes", Kind.MISSING, seen, "it is read as missing")
        for mark, names in self._marks.items():
            text = f"In {listed(names, 4)}, “{mark}” is read as a value like any other."
            answers = {f"Read “{mark}” as missing": options.also(missing_marks=[mark])}
            account.note(Kind.MISSING, text, answers, True, names)

    def _plain_measurements(self, source: Field, numeric: bool | None) -> Column | None:
        """A short cut for numbers with many values, which would be slow to list."""
        if pa.types.is_dictionary(source.cells.type):
            return None
        if pa.types.is_string(source.cells.type):
            head = head_of(source)
            if len(head) <= 10 or not all(map(numerals.is_number, head[:: len(head) // 10])):
                return None
            if not numeric and _any(pa.array(head), numerals.IDENTIFIER):
                return None
            numbers = numerals.parse(source.cells, self._decimal_mark(source.name, head, False))
            odd = ~np.isfinite(numbers)
            if any("," in text for text in head) and not self._table_mark:
                return None
            if (np.abs(numbers) >= numerals.EXACT_BELOW).any():
                return None
            if odd.any():
                texts = pc.utf8_trim_whitespace(source.cells.filter(odd).drop_null().unique())
                if not numerals.matching(texts, numerals.NO_MEASUREMENT).all():
                    return None
        else:
            numbers = source.cells.to_numpy()
            if np.isinf(numbers).any() or (not numeric and len(np.unique(numbers[:HEAD])) <= 11):
                return None
        return Column(source.name, numbers)

    @cached_property
    def _table_mark(self) -> str | None:
        """The decimal mark that the user chose, or that the table as a whole points to."""
        if self.options.decimal:
            return self.options.decimal
        texts = [source for source in self.table.fields if source.cells.type != pa.float64()]
        marks = numerals.decimal_marks(text for source in texts for text in head_of(source, 50))
        if self.table.form.format == "workbook":  # its true numbers say nothing about its text
            marks.discard(".")
        if not marks and self.table.form.separator == "semicolon":
            return "," if any("," in text for s in texts for text in head_of(s, 50)) else None
        return marks.pop() if len(marks) == 1 else None

    def _decimal_mark(self, name: str, head: Sequence[str], ask: bool) -> str:
        marked = [text for text in head if "," in text or "." in text]
        if not marked or self.options.decimal:
            return self.options.decimal or "."
        marks = numerals.decimal_marks(marked[:100])
        mark = marks.pop() if len(marks) == 1 else self._table_mark
        commas = [text for text in marked if "," in text and numerals.is_number(text)]
        if mark is None and commas and ask and not marks and all(map(numerals.is_number, marked)):
            answers = {"A decimal comma": ",", "It separates thousands": "."}
            raise Question(
                Kind.TYPE,
                f"In {name}, is the comma in {quoted(commas[0])} a decimal comma?",
                {label: replace(self.options, decimal=mark) for label, mark in answers.items()},
            )
        self._decimal_comma |= mark == "," and bool(commas)
        return mark or "."

    def _stray_question(self, column: Column, words: Array) -> Question:
        text = f"{_stray_text(column, words)} Correct that cell, or say how to read the column."
        answers = {
            "Numbers, with text as missing": self.options.also(numeric=[column.name]),
            "Categories": self.options.also(categorical=[column.name]),
        }
        return Question(Kind.TYPE, text, answers)

    def _spelled(self, column: Column) -> Column:
        """Join stray spellings to the usual ones, and point out what may be a typo."""
        if len(column.domain) > _MOST_SPELLINGS:
            return column
        column = self._without_dashes(column)
        counts, where = rough_counts(column), f"In {column.name},"
        usual, codes = spelling.strays(counts)
        if usual and not self.options.keep_case:
            pairs = [
                f"{quoted(stray)}{' with extra spaces' if quoted(stray) == quoted(value) else ''} "
                f"as {quoted(value)}"
                for stray, value in usual.items()
            ]
            undo = {"Keep them apart": replace(self.options, keep_case=True)}
            self.account.note(Kind.SPELLING, f"{where} read {listed(pairs, 3)}.", undo, True)
            column = respelled(column, usual)
            counts = rough_counts(column)
        for group in codes[:3]:
            alike = listed([quoted(value) for value in group], 4)
            text = f"{where} {alike} differ only in letter case, and are kept apart."
            self.account.note(Kind.SPELLING, text)
        if len(counts) <= 40:
            for rare, common in list(spelling.typos(counts).items())[:3]:
                text = f"{where} {quoted(rare)} may be a typo for {quoted(common)}."
                self.account.note(Kind.TYPO, text, changes_tree=True, columns=[column.name])
        return column

    def _without_dashes(self, column: Column) -> Column:
        """A dash among words is missing. Beside +, x and o, or one word alone, it is a value."""
        marks = [value for value in column.domain if value in _MAYBE_MISSING]
        others = [value for value in column.domain if value not in _MAYBE_MISSING]
        if not marks or any(re.fullmatch(r"[+±]+|\+/-", value) for value in others):
            return column
        dashes = [mark for mark in marks if mark in spelling.DASHES]
        if dashes and len(others) > 1 and not all(len(v) == 1 and v.isascii() for v in others):
            self._dashed.append(column.name)
            marks = [mark for mark in marks if mark not in dashes]
            if self.options.guesses("dashes"):
                column = respelled(column, dict.fromkeys(dashes))
        for mark in marks:
            self._marks[mark].append(column.name)
        return column


def _any(texts: pa.Array, pattern: str) -> bool:
    return bool(numerals.matching(texts, pattern).any())


def _stray_text(column: Column, words: Array) -> str:
    code = int(words.argmax())
    row = int((column.cells == code).argmax()) + 1
    return f"{column.name} holds numbers, but row {row:,} has {quoted(column.domain[code])}."


def _measures(column: Column, texts: pa.Array, numbers: Array, words: Array) -> bool:
    """Whether a column is measurements, give or take a few cells with text in them."""
    rows = np.array(list((counts_of if words.any() else rough_counts)(column).values()))
    distinct = np.unique(numbers[np.isfinite(numbers)])
    with_number, with_word = rows[np.isfinite(numbers)].sum(), rows[words].sum()
    if with_word > (max(1, with_number / 10) if len(distinct) > 3 else 0):
        return False
    if _any(texts, numerals.IDENTIFIER):
        return False
    return not numerals.are_codes(distinct, with_number)


def _amounts(column: Column, texts: pa.Array, numbers: Array) -> bool:
    """Whether numbers that pass for codes are amounts after all, by their writing or their name."""
    name, distinct = column.name, np.unique(numbers[np.isfinite(numbers)])
    if any(hint.fullmatch(name) for hint in (headings.CODE, headings.ID, headings.SERIAL)):
        return False
    each_once, measure = len(distinct) == len(column.cells), headings.is_measure(name)
    if len(distinct) < 4 or np.abs(distinct).max() >= numerals.EXACT_BELOW:
        return False
    if _any(texts, "0[0-9]+"):  # codes run on, or all have much the same length
        spread = np.ptp(distinct) > 2 * len(distinct) and _any(texts, "00[0-9]+")
        return len(distinct) > 5 if measure else len(distinct) > 10 and spread and not each_once
    if each_once:
        return measure
    return len(distinct) > 5 and _any(texts, r"-?[0-9]+[.,]0+")


def _merged(column: Column, numbers: Array) -> str | None:
    """Two whole numbers that are too long for a float to tell apart, if there are any."""
    seen: dict[float, str] = {}
    for code in np.flatnonzero(np.abs(numbers) >= numerals.EXACT_BELOW).tolist():
        text = column.domain[code]
        if re.fullmatch(r"-?[1-9][0-9]*", text) and seen.setdefault(numbers[code], text) != text:
            return (
                f"In {column.name}, {quoted(seen[numbers[code]])} and {quoted(text)} have too many "
                "digits to be stored as different numbers."
            )
    return None


def _codes(column: Column, texts: pa.Array, numbers: Array) -> Column:
    """Numbers used as categories: NA among them is missing, and 1.0 is 1."""
    unavailable = numerals.matching(texts, numerals.NOT_AVAILABLE)
    if not (np.isfinite(numbers) | unavailable).all():
        return column
    spellings: dict[str, str | None] = dict.fromkeys(texts.filter(unavailable).to_pylist())
    if numerals.are_whole(numbers[~unavailable]):
        floats = texts.filter(~unavailable & ~numerals.matching(texts, "[0-9]+")).to_pylist()
        spellings |= {text: numerals.plain_code(text) for text in floats}
    return respelled(column, spellings)
