"""A student's own tree, as their program printed it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from id3core.data.dataset import MISSING_TEXT, Dataset, number_text
from id3core.errors import UserError
from id3core.learn.given import build
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.teach.compare.read.encoders import lost_to_pandas, pandas_trap, with_missing_as_value
from id3core.teach.compare.read.meaning import Meaning
from id3core.teach.compare.read.outline import outlines
from id3core.teach.compare.read.pairing import Coding, Names, Pair, Pairing, codings
from id3core.teach.compare.read.programs import Program, program_of
from id3core.teach.compare.read.words import Words
from id3core.teach.compare.read.written import Written, written_tree
from id3core.words import listed

MOST_CHARACTERS, MOST_LINES = 200_000, 20_000
MOST_ONE_HOT_VALUES = 200
_CODE = re.compile(r"\breturn\b|^[^\w\n]*(elif|else)\b", re.MULTILINE | re.IGNORECASE)
T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True, eq=False)
class Pasted:
    """A given tree with the table's counts at every node, and how its text was understood."""

    tree: Tree
    program: Program | None = None
    pairings: Sequence[Pairing] = ()
    notes: Sequence[str] = ()
    two_way: bool = False  # it splits categories in two, as a library for numbers must
    read_as_nan: Collection[int] = ()  # the attributes in which pandas lost a value
    any_order: bool = False  # it was a list of rules, which fits several orders of its tests
    doubt: str = ""  # a sign that the text was misread, as a sentence

    @property
    def remarks(self) -> list[str]:
        """The notes, after a sentence on the words that were paired with other names."""
        paired = [f"{each.title} as {each.name}" for each in self.pairings if not each.is_code]
        coded = dict.fromkeys(each.column for each in self.pairings if each.is_code)
        remarks = [f"This reads {listed(paired, 6)}."] if paired else []
        if coded:
            remarks.append(f"The codes of {listed(list(coded), 6)} are taken in sorted order.")
        return remarks + list(self.notes)


def read_tree(
    text: str, dataset: Dataset, settings: Settings, pairs: Collection[Pair] = ()
) -> Pasted:
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"This text is over the limit of {MOST_CHARACTERS:,} characters.")
    if text.count("\n") > MOST_LINES:
        raise UserError(f"This text is over the limit of {MOST_LINES:,} lines.")
    text = _in_own_columns(_uncommented(text), dataset)
    program = program_of(text)
    if program and program.name == "scikit-learn":
        text = text.replace(" class: ", " => ")  # an attribute may be called Class too
        dataset = with_missing_as_value(dataset)
    words = Words(dataset)
    is_code = bool(_CODE.search(text))
    read = partial(written_tree, words=words, is_code=is_code)
    written = next(_successes(read, outlines(text, words.has)))

    def meaning_under(coding: Coding) -> Meaning:
        names = Names(written, dataset, words, coding, pairs)
        return Meaning(written, names, program.rounds if program else None, settings.measure)

    # Codes and positions can be read in several ways. The right one fits the rows.
    meanings = list(_successes(meaning_under, codings(written, dataset, words)))
    meaning = max(meanings, key=lambda each: (not each.outvoted, each.rows_right))
    if program and settings.policy.own_branch:  # none of them makes a branch for missing values
        settings = settings.changing(missing=Settings(**program.settings).missing)
    return Pasted(
        build(dataset, settings, meaning.root),
        program,
        meaning.names.pairings,
        _notes(text, written, meaning),
        meaning.two_way or bool(program and program.two_way),
        meaning.names.read_as_nan,
        meaning.any_order,
        "" if program else next((node.doubt for node in written.walk() if node.doubt), ""),
    )


def _uncommented(text: str) -> str:
    """Output is often kept in the program that printed it, with every line as a comment."""
    lines = [line for line in text.splitlines() if line.strip()]
    for mark in (";; ", "# ", "// ", "% "):
        if all(f"{line} ".startswith(mark) for line in lines):
            return re.sub(rf"(?m)^{mark}?", "", text)
    return text


def _in_own_columns(text: str, dataset: Dataset) -> str:
    """Our own one-hot tree names its columns in two ways, and either may not be the table's."""
    for column in dataset.attributes:
        # As in "Wind is Weak = 1", or before the branches 0 and 1 in a dictionary, DOT or JSON.
        values = "|".join(map(re.escape, column.domain[:MOST_ONE_HOT_VALUES]))
        after = r"""(?= = [01]\b|': \{'[01]'|</b>|", "thr)"""
        if values and f"{column.name} is " in text:
            text = re.sub(rf"({re.escape(column.name)}) is ({values}){after}", r"\1_\2", text)
    # Its Python tests the columns from before the encoding.
    for column in dataset.attributes if "def classify(row):" in text else ():
        if column.indicates:
            name, value = column.indicates
            tests = f"!= {value!r}", f"== {value!r}"
            if value == MISSING_TEXT:
                tests = "is not None", "is None"
            for holds, test in enumerate(tests):
                text = text.replace(f"row[{name!r}] {test}", f"row[{column.name!r}] == '{holds}'")
    return text


def _successes(read: Callable[[T], U], ways: Iterable[T]) -> Iterator[U]:
    """If no way works, the first one's fault is raised."""
    faults, found = [], False
    for way in ways:
        try:
            yield read(way)
            found = True
        except UserError as fault:
            faults.append(fault)
    if not found:
        raise faults[0]


def _notes(text: str, written: Written, meaning: Meaning) -> list[str]:
    notes, names = [], meaning.names
    numbers = [node.line for node in written.walk()[1:]]
    lines = text.splitlines()
    if numbers and all(numbers) and any(map(str.strip, lines[max(numbers) + 1 :])):
        notes.append(f"The tree's branches are on lines {min(numbers):,} to {max(numbers):,}.")
    for attribute in sorted(names.read_as_nan):
        column = names.dataset.attributes[attribute]
        value = column.domain[lost_to_pandas(column) or 0]
        notes.append(f"Your branch nan stands for {column.name} = {value}. {pandas_trap(value)}")
    if meaning.unrounded:
        meant = [f"{printed} as {number_text(exact)}" for printed, exact in meaning.unrounded]
        notes.append(f"Thresholds are printed rounded, so this reads {listed(meant, 4)}.")
    return notes
