"""The kinds of test that a node can make. Each routes, names and parses itself.

A cell has an *outcome*: its value's code, or 0 and 1 for the two sides of a threshold. A split
says which branch each outcome takes. One more branch, "?", follows the ordinary ones.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from id3core.data.dataset import MISSING_TEXT, Array, Column, number_text
from id3core.data.names import Vocabulary
from id3core.learn.counting.subsets import Ways, best_subsets
from id3core.learn.selection import Selection
from id3core.learn.signs import NUMBER, SIGNS, spelled
from id3core.learn.target import CLASSES, MOST_VALUES, Grouping
from id3core.words import listed

NO_BRANCH = -1
MOST_DIGITS = 7  # a longer threshold is rounded where people read it
_SIDE = re.compile(rf"({spelled('<=', '>')})\s*([+-]?{NUMBER})")

Choice = tuple[float | None, tuple[str, ...] | None]  # a threshold; values to set against the rest


@dataclass(frozen=True)
class Split:
    attribute: int  # its position among the dataset's attributes
    name: str

    reusable: ClassVar[bool] = True  # whether the attribute may be tested again lower down
    groups_values: ClassVar[bool] = False  # whether one branch may take several categories
    pseudocode: ClassVar[tuple[str, str]]  # the loop over its branches, and each one's arguments
    statement: ClassVar[str] = ""

    @property
    def cut(self) -> float:
        """The number that decides a cell's outcome, or NaN where there is none."""
        return math.nan

    @property
    def neighbours(self) -> tuple[float, float] | None:
        """The values either side of its cut, where they are known."""
        return None

    @property
    def branches(self) -> int:
        """How many ordinary branches it has, which is also the number of "?"."""
        raise NotImplementedError

    @property
    def branch_of(self) -> Sequence[int]:
        """The branch that each outcome takes, or NO_BRANCH."""
        return range(self.branches)

    @property
    def title(self) -> str:
        return self.condition(0)

    @property
    def introduction(self) -> str:
        """Starts the sentence that gives its score."""
        return f"Splitting on {self.title}"

    @property
    def method(self) -> str | None:
        """How it was found, if that needs saying."""
        return None

    def _name(self, branch: int) -> str:
        raise NotImplementedError

    def _label(self, branch: int) -> str:
        return self._name(branch)

    def _relation(self, branch: int) -> str:
        return "= "

    def _python(self, branch: int, cell: str) -> str:
        raise NotImplementedError

    def branch_name(self, branch: int) -> str:
        """Exact, as paths and stored work have it: "Sunny", "<= 26", "{low, high}" or "?"."""
        return MISSING_TEXT if branch == self.branches else self._name(branch)

    def branch_label(self, branch: int) -> str:
        """As it is typeset."""
        return MISSING_TEXT if branch == self.branches else self._label(branch)

    def condition(self, branch: int) -> str:
        """Such as "Outlook = Sunny" or "degrees ≤ 26"."""
        if branch == self.branches:
            return f"{self.name} is missing"
        return f"{self.name} {self._relation(branch)}{self._label(branch)}"

    def python(self, branch: int, cell: str) -> str:
        """The condition as code. The user's text is written only by `repr`."""
        return f"{cell} is None" if branch == self.branches else self._python(branch, cell)

    def bound(self, branch: int) -> Hashable:
        """Of several conditions on a path with the same bound, one implies the others."""
        return self.attribute, self.branch_name(branch)

    def implies(self, branch: int, other: Split) -> bool:
        """Whether this branch is at least as strict as another split's with the same bound."""
        return True

    def subset(self, branch: int) -> list[str]:
        """The categories that take a branch. "?" and the branches of a number have none."""
        return []

    def meaning(self, branch: int) -> Hashable:
        """Equal for two branches that test the same, whatever kinds of split they belong to."""
        return None if branch == self.branches else self._meaning(branch)

    def _meaning(self, branch: int) -> Hashable:
        name = self._name(branch)
        return name[:1], name

    def is_branch(self, branch: int, other: Split, other_branch: int) -> bool:
        """Whether this branch is the one that a typed condition, parsed as `other`, asks for."""
        spellings = self.branch_label(branch), self.branch_name(branch)
        return other.branch_label(other_branch) in spellings

    def choice(self, branch: int | None = None) -> Choice:
        """What to ask for, besides the attribute, to get this split or just this branch of it."""
        return None, None

    def chosen(self, threshold: float | None, subset: Collection[str] | None) -> Split:
        """An attribute's best split, changed to a `choice`. What does not apply is ignored."""
        return self

    def at(self, cut: float, neighbours: tuple[float, float]) -> Split:
        """If it has a cut, the same split with that cut between these two values."""
        raise NotImplementedError

    def on(self, attribute: int, column: Column) -> Split | None:
        """The same split of another table's column, if that column can take it."""
        return replace(self, attribute=attribute)

    def ways(self, present: Array, known: Array) -> tuple[Array, Callable[[int], Split]]:
        """If it groups values, the splits that it is the best of: their tables, and the nth.

        `known` has a row for each of the values whose codes are `present`.
        """
        raise NotImplementedError

    def route(self, column: Column) -> Array:
        """The branch that each cell takes."""
        outcome = column.cells > self.cut if column.numeric else column.cells
        lookup = np.array([*self.branch_of, self.branches])
        return lookup[np.where(column.missing, -1, outcome)]


# For some nodes: the codes of the values that each has, its table, and its rows that lack a value.
NodeTables = tuple[Sequence[Array], Array, Array | None]


@dataclass(frozen=True)
class OnCategory(Split):
    """A way to split a categorical attribute, which starts from a table with a row per value."""

    values: Sequence[str]

    groups_values: ClassVar[bool] = True

    def subset(self, branch: int) -> list[str]:
        taken = zip(self.values, self.branch_of, strict=True)
        return [value for value, its_branch in taken if its_branch == branch]

    def _meaning(self, branch: int) -> Hashable:
        return frozenset(self.subset(branch))

    def is_branch(self, branch: int, other: Split, other_branch: int) -> bool:
        if branch == self.branches:
            return other_branch == other.branches
        with_no_branch = self.subset(NO_BRANCH)  # a condition may name these too
        return set(self.subset(branch)) == set(other.subset(other_branch)) - set(with_no_branch)

    def choice(self, branch: int | None = None) -> Choice:
        return None, tuple(self.subset(0))

    def chosen(self, threshold: float | None, subset: Collection[str] | None) -> Split:
        codes = [code for code, branch in enumerate(self.branch_of) if branch != NO_BRANCH]
        inside = tuple(code for code in codes if self.values[code] in (subset or ()))
        outside = tuple(code for code in codes if self.values[code] not in (subset or ()))
        return self.parting(inside, outside) if inside and outside else self

    def parting(self, some: tuple[int, ...], others: tuple[int, ...]) -> Split:
        """The split of this kind that sets some values against the others, or else this one."""
        raise NotImplementedError

    def on(self, attribute: int, column: Column) -> Split | None:
        return replace(self, attribute=attribute) if column.domain == self.values else None

    @classmethod
    def best_tables(
        cls, known: Array, absent: Array | None, selection: Selection
    ) -> tuple[Array, Array | bool]:
        """For each table of a batch: that of its best split, and whether it has one."""
        raise NotImplementedError

    @classmethod
    def best_splits(
        cls, attribute: int, column: Column, nodes: Iterable[NodeTables], selection: Selection
    ) -> list[Split]:
        """The splits themselves, where the attribute has won: one a node, or one for them all."""
        raise NotImplementedError


@dataclass(frozen=True)
class ByValue(OnCategory):
    """A branch for each value, as in ID3."""

    reusable = False
    groups_values = False
    pseudocode = "for each value v of A:", "rows of S with A = v, attributes − A"

    @property
    def branches(self) -> int:
        return len(self.values)

    @property
    def title(self) -> str:
        return self.name

    def _name(self, branch: int) -> str:
        return self.values[branch]

    def _python(self, branch: int, cell: str) -> str:
        return f"{cell} == {self.values[branch]!r}"

    def subset(self, branch: int) -> list[str]:
        return [self.values[branch]] if 0 <= branch < self.branches else []

    def choice(self, branch: int | None = None) -> Choice:
        # Under rules that group values, the branch of one value is that value against the rest.
        return None, None if branch is None else tuple(self.subset(branch)) or None

    def parting(self, some: tuple[int, ...], others: tuple[int, ...]) -> Split:
        return self

    def on(self, attribute: int, column: Column) -> Split | None:
        return replace(self, attribute=attribute, values=column.domain)

    @classmethod
    def best_tables(
        cls, known: Array, absent: Array | None, selection: Selection
    ) -> tuple[Array, Array | bool]:
        return known, True

    @classmethod
    def best_splits(
        cls, attribute: int, column: Column, nodes: Iterable[NodeTables], selection: Selection
    ) -> list[Split]:
        return [cls(attribute, column.name, column.domain)]

    @classmethod
    def parse(cls, attribute: int, column: Column, text: str) -> tuple[Split, int] | None:
        value = None if column.numeric else Vocabulary(column.domain).find(text)
        return None if value is None else (cls(attribute, column.name, column.domain), value)


@dataclass(frozen=True)
class Subsets(OnCategory):
    """A branch for each subset of the values. CART makes two."""

    subsets: tuple[tuple[int, ...], ...]  # codes into `values`; one in no subset has no branch
    grouping: Grouping = field(default=CLASSES.grouping, compare=False, repr=False)

    pseudocode = "for each of its two subsets V:", "rows of S with A in V, all attributes"
    statement = (
        "An attribute splits in two, on the best way to divide the values at the node into two "
        "subsets, and may be used again lower down."
    )

    @property
    def branches(self) -> int:
        return len(self.subsets)

    @property
    def branch_of(self) -> Sequence[int]:
        branch_of = np.full(len(self.values), NO_BRANCH)
        for branch, subset in enumerate(self.subsets):
            branch_of[list(subset)] = branch
        return branch_of.tolist()

    @property
    def title(self) -> str:
        return self.name if sum(map(len, self.subsets)) == 2 else self.condition(0)

    @property
    def introduction(self) -> str:
        return (
            super().introduction
            if self.title == self.name
            else f"The best two-way split, {self.title},"
        )

    @property
    def method(self) -> str | None:
        if (values := sum(map(len, self.subsets))) <= self.grouping.most_values:
            return None
        if values <= MOST_VALUES:
            return f"There are {values} values. {self.grouping.words}"
        return f"{values:,} values have too many subsets to try. {self.grouping.words}"

    def _label(self, branch: int) -> str:
        values = self.subset(branch)
        return self._name(branch) if len(values) <= MOST_VALUES else f"{{{listed(values, 8)}}}"

    def subset(self, branch: int) -> list[str]:
        if 0 <= branch < self.branches:  # quicker than looking through every value
            return [self.values[code] for code in self.subsets[branch]]
        return super().subset(branch)

    def _name(self, branch: int) -> str:
        values = self.subset(branch)
        return values[0] if len(values) == 1 else f"{{{', '.join(values)}}}"

    def _relation(self, branch: int) -> str:
        return "= " if len(self.subsets[branch]) == 1 else "in "

    def _python(self, branch: int, cell: str) -> str:
        return f"{cell} in {tuple(self.subset(branch))!r}"

    def parting(self, some: tuple[int, ...], others: tuple[int, ...]) -> Split:
        return replace(self, subsets=tuple(sorted([some, others])))  # the first value comes first

    def ways(self, present: Array, known: Array) -> tuple[Array, Callable[[int], Split]]:
        ways = Ways(known[None], self.grouping)

        def split(way: int) -> Split:
            first = ways.first_subset(np.array([way]))[0]
            return self.parting(tuple(present[first].tolist()), tuple(present[~first].tolist()))

        return ways.tables[0], split

    @classmethod
    def best_tables(
        cls, known: Array, absent: Array | None, selection: Selection
    ) -> tuple[Array, Array | bool]:
        return best_subsets(known, absent, selection)[:2]

    @classmethod
    def best_splits(
        cls, attribute: int, column: Column, nodes: Iterable[NodeTables], selection: Selection
    ) -> list[Split]:
        splits: list[Split] = []
        for present, known, absent in nodes:
            for codes, flags in zip(
                present, best_subsets(known, absent, selection)[2], strict=True
            ):
                first = flags[: len(codes)]
                subsets = tuple(codes[first].tolist()), tuple(codes[~first].tolist())
                split = cls(attribute, column.name, column.domain, subsets, selection.grouping)
                splits.append(split)
        return splits

    @classmethod
    def parse(cls, attribute: int, column: Column, text: str) -> tuple[Split, int] | None:
        """These values against all the others."""
        if column.numeric or text[:1] + text[-1:] != "{}":
            return None
        values, codes, waiting = Vocabulary(column.domain), set(), list[str]()
        for piece in text[1:-1].split(","):  # a value may itself hold a comma
            waiting.append(piece)
            if (code := values.find(",".join(waiting))) is not None:
                codes.add(code)
                waiting.clear()
        others = tuple(code for code in range(len(column.domain)) if code not in codes)
        if waiting or not others:
            return None
        return cls(attribute, column.name, column.domain, (tuple(sorted(codes)), others)), 0


class _OnNumber(Split):
    def python(self, branch: int, cell: str) -> str:
        return f"math.isnan({cell})" if branch == self.branches else self._python(branch, cell)

    def bound(self, branch: int) -> Hashable:
        return self.attribute, self.branch_name(branch)[:1]


@dataclass(frozen=True)
class Threshold(_OnNumber):
    """At most a number, or above it."""

    threshold: float
    between: tuple[float, float] | None = field(default=None, compare=False)  # the values beside it

    pseudocode = "for each side of its threshold:", "rows of S on that side, all attributes"
    statement = "A numeric attribute splits in two, and may be used again lower down."

    @property
    def cut(self) -> float:
        return self.threshold

    @property
    def neighbours(self) -> tuple[float, float] | None:
        return self.between

    @property
    def branches(self) -> int:
        return 2

    @property
    def introduction(self) -> str:
        return f"The best threshold, {self.title},"

    @property
    def shown(self) -> str:
        """The threshold to read. A long one is rounded, but never past a row.

        >>> Threshold(0, "x", 0.123456789, between=(0.12345, 0.1234636)).shown
        '0.12346'
        """
        if self.between and float(f"{self.threshold:.{MOST_DIGITS}g}") != self.threshold:
            whole_digits = len(f"{abs(self.threshold):.0f}")
            for digits in range(max(4, whole_digits + 1), 17):
                short = float(f"{self.threshold:.{digits}g}")
                if self.between[0] <= short < self.between[1]:
                    return number_text(short)
        return number_text(self.threshold)

    def _name(self, branch: int) -> str:
        return f"{'>' if branch else '<='} {number_text(self.threshold)}"

    def _label(self, branch: int) -> str:
        return f"{'>' if branch else '≤'} {self.shown}"

    def _relation(self, branch: int) -> str:
        return ""

    def _python(self, branch: int, cell: str) -> str:
        return f"{cell} {self._name(branch)}"

    def implies(self, branch: int, other: Split) -> bool:
        return self.threshold >= other.cut if branch else self.threshold <= other.cut

    def choice(self, branch: int | None = None) -> Choice:
        return self.threshold, None

    def at(self, cut: float, neighbours: tuple[float, float]) -> Split:
        return Threshold(self.attribute, self.name, cut, neighbours)

    def chosen(self, threshold: float | None, subset: Collection[str] | None) -> Split:
        if threshold is None or threshold == self.threshold:
            return self
        return Threshold(self.attribute, self.name, float(threshold))

    @classmethod
    def parse(cls, attribute: int, column: Column, text: str) -> tuple[Split, int] | None:
        if not (column.numeric and (side := _SIDE.fullmatch(text.replace(",", ".")))):
            return None
        return cls(attribute, column.name, float(side[2])), int(SIGNS[side[1]] == ">")


@dataclass(frozen=True)
class Known(_OnNumber):
    """Rows that have a number, against the rows that lack it, which take the branch "?"."""

    pseudocode = "for A known, and A missing:", "those rows of S, all attributes"

    @property
    def branches(self) -> int:
        return 1

    @property
    def branch_of(self) -> Sequence[int]:
        return 0, 0

    @property
    def introduction(self) -> str:
        return f"Separating the rows where {self.name} is known from those where it is missing"

    def _name(self, branch: int) -> str:
        return "known"

    def _relation(self, branch: int) -> str:
        return "is "

    def _python(self, branch: int, cell: str) -> str:
        return f"not math.isnan({cell})"

    @classmethod
    def parse(cls, attribute: int, column: Column, text: str) -> tuple[Split, int] | None:
        known = column.numeric and text.casefold() == "known"
        return (cls(attribute, column.name), 0) if known else None


KINDS = ByValue, Subsets, Threshold, Known
