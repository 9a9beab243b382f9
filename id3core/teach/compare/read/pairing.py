"""Pair a printout's words with the table's names: where that is certain, or as the student says."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from id3core.data.dataset import MISSING, MISSING_TEXT, Column, Dataset
from id3core.data.names import Vocabulary, folded, loose
from id3core.errors import UserError
from id3core.learn.tree import NO_CLASS
from id3core.teach.compare.read.encoders import (
    dummy_values,
    is_numerals,
    lost_to_pandas,
    sorted_values,
)
from id3core.teach.compare.read.words import TRUTH, Test, Words
from id3core.teach.compare.read.written import NotRead, Written
from id3core.words import quoted

MOST_CODES = 30  # of one column, that are offered for pairing
_POSITION = re.compile(
    r"(?i)(?:(?:feat(?:ure)?|col(?:umn)?|attr?|var|[xvfa])[ _]?|\w+\[)?(\d{1,5})\]?"
)
_TRUTH = TRUTH | {Decimal(0): False, Decimal(1): True}


class Pair(NamedTuple):
    """The student's word for one of the table's names."""

    word: str
    name: str
    column: str | None = None  # whose value it is: "" for an attribute, and None for any


@dataclass(frozen=True)
class Pairing:
    word: str
    column: str  # whose value it is, or "" for an attribute
    choices: Sequence[str]
    name: str | None  # None until the student says
    is_code: bool = False  # paired by the order in which an encoder numbers values

    @property
    def title(self) -> str:
        return f"{self.column} {quoted(self.word)}" if self.column else quoted(self.word)

    def question(self) -> str:
        choices = Vocabulary(self.choices)
        if not self.column:
            start = f"Your tree splits on {quoted(self.word)}, which is not in the table."
            return start + choices.advice(self.word, "attributes")
        start = f"Your tree has {quoted(self.word)} for {self.column}, which has no such value."
        return start + choices.advice(self.word, "values")


class Unpaired(UserError):
    def __init__(self, pairings: Sequence[Pairing], message: str = "") -> None:
        super().__init__(message or next(e for e in pairings if e.name is None).question())
        self.pairings = pairings


class Coding(NamedTuple):
    """What the student's program may have done to the table before it learned."""

    columns: str = "plain"  # or "dummies", or "dummies but the first"
    first: int = 0  # the number of the first column
    numerals_coded: bool = False  # categories that are numbers were numbered afresh, from 0
    classes_coded: bool = False
    none_is_missing: bool = False  # pandas read the value None as missing


class ColumnMeant(NamedTuple):
    """The column behind a word. A dummy column also stands for one value."""

    attribute: int
    value: int | None = None


def codings(root: Written, dataset: Dataset, words: Words) -> Iterator[Coding]:
    """Those that could change how this tree is read, the plainest first."""
    tests = [node.test for node in root.walk()[1:]]
    by_position = any(
        not words.attributes.look_up(t.attribute) and _position(t.attribute) is not None
        for t in tests
    )
    cuts = any(test.is_cut for test in tests)
    categorical = [column for column in dataset.attributes if not column.numeric]
    either = (False, True)
    may_be_dummies = by_position and cuts and categorical
    for options in product(
        ("plain", "dummies", "dummies but the first") if may_be_dummies else ("plain",),
        (0, 1) if by_position else (0,),
        either if cuts and any(map(is_numerals, categorical)) else (False,),
        either if cuts and is_numerals(dataset.target) else (False,),
        either if cuts and any(map(lost_to_pandas, categorical)) else (False,),
    ):
        yield Coding(*options)


def _position(word: str) -> int | None:
    found = _POSITION.fullmatch(word)
    return int(found[1]) if found else None


class Names:
    """Every word of one tree, paired. Raises Unpaired if the student must be asked."""

    def __init__(
        self, root: Written, dataset: Dataset, words: Words, coding: Coding, pairs: Collection[Pair]
    ) -> None:
        self.dataset, self.words, self.coding, self.pairs = dataset, words, coding, pairs
        self.pairings: list[Pairing] = []
        self.read_as_nan: set[int] = set()  # the attributes whose None the student's program lost
        self.free: dict[str, int] = {}  # by column: how many of its values no word stands for
        nodes = root.walk()
        tests: dict[str, list[Test]] = defaultdict(list)
        for node in nodes[1:]:
            tests[node.test.attribute].append(node.test)
        self.sources = self._attributes(tests)
        self.values: dict[str, dict[str, int]] = {}
        self.codes: dict[str, dict[int, float]] = {}  # the number that stands for each value
        self.cut_at_ranges: set[str] = set()  # the words whose thresholds are ends of ranges
        for word, source in self.sources.items():
            column = dataset.attributes[source.attribute]
            if source.value is None and not column.numeric:
                self.values[word] = self._values(source.attribute, _listed_values(tests[word]))
                if ends := _range_ends(column, tests[word]):
                    self.codes[word] = ends
                    self.cut_at_ranges.add(word)
                elif any(test.is_cut for test in tests[word]):
                    self.codes[word] = self._codes(column)
        self.classes = self._classes([n.label or "" for n in nodes if not n.branches])
        unknown = [each for each in self.pairings if each.name is None]
        for each in unknown:
            if not self._can_pair(each, tests):
                raise NotRead(f"No name in the table is left for {each.title}.")
        if unknown:
            raise Unpaired(self.pairings)

    def lists_ranges(self, tests: list[Test]) -> bool:
        """Whether these are like <= 30, = 31..40 and > 40: one split, with two thresholds."""
        word = tests[0].attribute
        if word not in self.cut_at_ranges or any(test.attribute != word for test in tests):
            return False
        named = [test.values[0] for test in tests if test.sign == "="]
        return len(set(tests)) == len(tests) and not all(map(self.words.no_value, named))

    def _can_pair(self, asked: Pairing, tests: dict[str, list[Test]]) -> bool:
        """Whether the table has room for the word. If not, asking for its name would not help."""
        if Vocabulary(asked.choices).nearest(asked.word):
            return True
        unknown = sum(e.name is None and e.column == asked.column for e in self.pairings)
        if asked.column:
            return unknown <= self.free[asked.column]
        taken = {each.attribute for each in self.sources.values() if each.value is None}
        free = [column for at, column in enumerate(self.dataset.attributes) if at not in taken]
        values = [v for v in _listed_values(tests[asked.word]) if not self.words.no_value(v)]
        return unknown <= len(free) and any(len(values) <= len(each.domain) for each in free)

    def _pair(self, asked: Pairing) -> str | None:
        """The name that the student gave, or else the likely one. It is kept to be shown."""
        for pair in self.pairs:
            applies = pair.column in (None, asked.column) and loose(pair.word) == loose(asked.word)
            if applies and (given := Vocabulary(asked.choices).name(pair.name)) is not None:
                asked = replace(asked, name=given, is_code=False)
        self.pairings.append(asked)
        return asked.name

    # Attributes

    def _attributes(self, tests: dict[str, list[Test]]) -> dict[str, ColumnMeant]:
        names = self.words.attributes.names
        sources = {word: source for word in tests if (source := self._named(word))}
        for word in [word for word in tests if word not in sources]:
            self._refuse_other_columns(word)
            free = [i for i in range(len(names)) if ColumnMeant(i) not in sources.values()]
            likely = self._likely(word, tests[word], free)
            guess = names[likely.attribute] if likely else None
            if likely and likely.value is not None:
                sources[word] = likely
            elif name := self._pair(Pairing(word, "", names, guess)):
                sources[word] = ColumnMeant(names.index(name))
        return sources

    def _named(self, word: str) -> ColumnMeant | None:
        """A prefix, as in row.Wind or cat__Wind, is dropped only if the whole word is no name."""
        for spelling in (word, re.sub(r"^\w+?(__|\.)", "", word)):
            spelling = self.words.one_hot.get(spelling, spelling)
            if (attribute := self.words.attributes.find(spelling)) is not None:
                return ColumnMeant(attribute)
            if dummy := self._dummy(spelling):
                return dummy
        return None

    def _dummy(self, word: str) -> ColumnMeant | None:
        for cut in re.finditer("_", word):
            start, value = word[: cut.start()], word[cut.end() :]
            attribute = self.words.attributes.find(start)
            if attribute is None and re.fullmatch(r"x\d{1,4}", start):  # OneHotEncoder's x0_Sunny
                attribute = int(start[1:])
            if attribute is not None and attribute < len(self.dataset.attributes):
                column = self.dataset.attributes[attribute]
                if (found := self.words.values(column.name).find(value)) is not None:
                    return ColumnMeant(attribute, found)
                if value == "nan" and not column.numeric:
                    return ColumnMeant(attribute, self._missing(attribute, value))
        return None

    def _refuse_other_columns(self, word: str) -> None:
        start, labels = f"Your tree splits on {quoted(word)}", self.dataset.labels
        if self.words.target.look_up(word):
            raise UserError(f"{start}, which is the class. Leave it out of the attributes.")
        if labels and loose(labels.name) in (loose(word), loose(word.rpartition("_")[0])):
            raise UserError(
                f"{start}, which only names the rows. Every branch is then pure, so its gain is "
                "the highest, but it says nothing about a new row. Leave it out of the attributes."
            )

    def _likely(self, word: str, tests: list[Test], free: list[int]) -> ColumnMeant | None:
        """The one column that the word's spelling, its values or its number points to."""
        columns, values = self.dataset.attributes, _listed_values(tests)
        names = [columns[i].name for i in free]
        if (alike := _alike(word, names)) is not None:
            return ColumnMeant(free[alike])
        holding = [i for i in free if all(map(self.words.values(columns[i].name).look_up, values))]
        if len(values) > 1 and len(holding) == 1:
            return ColumnMeant(holding[0])
        position, layout = _position(word), self._layout()
        if position is not None and 0 <= position - self.coding.first < len(layout):
            return layout[position - self.coding.first]
        return None

    def _layout(self) -> list[ColumnMeant]:
        """The program's columns, left to right. `get_dummies` puts its own after the numbers."""
        kept, dummies = [], []
        for index, column in enumerate(self.dataset.attributes):
            is_truth = set(map(folded, column.domain)) <= {"true", "false"}
            if self.coding.columns == "plain" or is_truth or is_numerals(column):
                kept.append(ColumnMeant(index))
                continue
            values = dummy_values(column, self.coding.none_is_missing)
            start = self.coding.columns != "dummies"
            dummies += [ColumnMeant(index, value) for value in values[start:]]
        return kept + dummies

    # Values and classes

    def _values(self, attribute: int, used: list[str]) -> dict[str, int]:
        column = self.dataset.attributes[attribute]
        known = self.words.values(column.name)
        gaps = [w for w in used if known.find(w) is None and self.words.no_value(w)]
        found = self._matched(column, [word for word in used if word not in gaps], coded=False)
        return found | {word: self._missing(attribute, word) for word in gaps}

    def _missing(self, attribute: int, word: str) -> int:
        column = self.dataset.attributes[attribute]
        if MISSING_TEXT in column.domain:
            return column.domain.index(MISSING_TEXT)
        lost = lost_to_pandas(column)
        if lost is None or folded(word) not in ("nan", "<na>"):
            return MISSING
        self.read_as_nan.add(attribute)
        return lost

    def _classes(self, labels: list[str]) -> dict[str, int]:
        used, known = list(dict.fromkeys(labels)), Vocabulary(self.dataset.classes)
        blank = [w for w in used if known.find(w) is None and self.words.no_class.look_up(w)]
        named = [word for word in used if word not in blank]
        found = self._matched(self.dataset.target, named, self.coding.classes_coded)
        return found | dict.fromkeys(blank, NO_CLASS)

    def _matched(self, column: Column, used: list[str], coded: bool) -> dict[str, int]:
        known, domain = Vocabulary(column.domain), column.domain
        order = [value for value in sorted_values(column) if value != MISSING]
        by_code = {Decimal(code): domain[value] for code, value in enumerate(order)}
        found = {word: value for word in used if (value := known.find(word)) is not None}
        coded = (coded or len(found) < len(used)) and all(loose(word) in by_code for word in used)
        if coded:
            found = {}
        free = [name for value, name in enumerate(domain) if value not in found.values()]
        for word in [word for word in used if word not in found]:
            alike = _alike(word, free)
            name = None if alike is None else free[alike]
            if is_code := coded and (alike is None or is_numerals(column)):
                name = by_code[Decimal(loose(word))]
            if (name := self._pair(Pairing(word, column.name, domain, name, is_code))) is not None:
                found[word] = domain.index(name)
        self.free[column.name] = len(domain) - len(set(found.values()))
        return found

    def _codes(self, column: Column) -> dict[int, float]:
        if is_numerals(column) and not self.coding.numerals_coded:
            return {value: float(loose(name)) for value, name in enumerate(column.domain)}
        order = sorted_values(column, self.coding.none_is_missing)
        for code, value in enumerate(order[:MOST_CODES]):
            if value != MISSING:
                usual = Pairing(str(code), column.name, column.domain, column.domain[value], True)
                order[code] = column.domain.index(self._pair(usual))
        if len(set(order)) < len(order):
            raise Unpaired(self.pairings, f"Two codes of {column.name} are paired with one value.")
        return {value: float(code) for code, value in enumerate(order)}


def _listed_values(tests: list[Test]) -> list[str]:
    return list(dict.fromkeys(v for test in tests if not test.is_cut for v in test.values))


def _range_ends(column: Column, tests: list[Test]) -> dict[int, float]:
    """Each range's upper end, if the tests name ranges by their cut points, as in "<= 30"."""
    cuts = [test for test in tests if test.is_cut]
    if not column.ranges or not cuts:
        return {}
    ends = column.ranges.cuts
    if all(test.sign in ("<=", ">") and float(test.values[0]) in ends for test in cuts):
        return dict(enumerate([*ends, math.inf]))
    return {}


def _alike(word: str, names: Sequence[str]) -> int | None:
    """The one name that differs only in punctuation, says yes or no alike, or starts alike.

    >>> _alike("Fri.Sat", ["Fri/Sat"]), _alike("0.0", ["TRUE", "FALSE"]), _alike("rainy", ["Rain"])
    (0, 1, 0)
    """
    bare, *others = (re.sub(r"[\W_]", "", folded(each)) for each in (word, *names))
    truth = _TRUTH.get(loose(word))
    is_word = bare[:1].isalpha() and not bare[-1].isdigit()
    for fits in (
        [other == bare and bare[:1].isalpha() for other in others],
        [truth is not None and _TRUTH.get(loose(name)) is truth for name in names],
        [is_word and other.startswith(bare) for other in others],
        [
            is_word and len(other) > 3 and bare.startswith(other) and len(bare) < len(other) + 4
            for other in others
        ],
    ):
        if sum(fits) == 1:
            return fits.index(True)
    return None
