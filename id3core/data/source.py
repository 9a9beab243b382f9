"""What is read, and the user's say in how. Both are hashable, so they can key a cache."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

# Runs of tabs or spaces line up columns for the eye, so they count as one separator.
SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "spaces": " ",
    "tabs": "\t+",
    "wide-spaces": r"\s{2,}|\t",
}
SPACES = ("spaces", "wide-spaces")  # the separators that may also be inside a value

# Guesses that `ReadOptions.no_guess` can turn off, with the labels that turn each on and off.
GUESSES = {
    "captions": ("Leave the caption out", "Keep it as a row"),
    "markdown": ("Remove the marks", "Keep the marks"),
    "joins": ("Join the words", "Keep every word apart"),
    "side-tables": ("Read the first table only", "Read them as one table"),
    "flags": ("Follow Orange's flags", "Keep the header as typed"),
    "dashes": ("Read it as missing", "Keep it as a value"),
    "amounts": ("Read it as numbers", "Read it as categories"),
    "row-numbers": ("Use the column's name too", "Use only the numbers"),
    "blocks": ("Read only the first block", "Read all the rows"),
    "regression": ("Predict it as a number", "Use its values as classes"),
    "respelling": ("Use the training spellings", "Keep the spellings as typed"),
}
_OPPOSITES = {"ignore": "include", "numeric": "categorical"}
_OPPOSITES |= {one: other for other, one in _OPPOSITES.items()}


@dataclass(frozen=True)
class Source:
    """A file's bytes, or with no bytes the bundled dataset of that name. Never a path."""

    name: str
    content: bytes | None = field(default=None, repr=False)

    @property
    def bundled(self) -> bool:
        return self.content is None

    @cached_property
    def key(self) -> str:
        """A short name for the content."""
        return self.name if self.content is None else sha256(self.content).hexdigest()[:32]


@dataclass(frozen=True)
class ReadOptions:
    """The user's choices. None or empty leaves the decision to the reader."""

    encoding: str | None = None
    separator: str | None = None  # a key of SEPARATORS, or any one character
    header: bool | None = None
    sheet: str | None = None
    decimal: str | None = None  # "." or ","
    target: str | None = None  # a name, or a position from 1
    ignore: tuple[str, ...] = ()
    include: tuple[str, ...] = ()  # row-naming columns to use as attributes all the same
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    all_categorical: bool = False
    keep_case: bool = False  # leave a word in a stray letter case as a value of its own
    orders: tuple[tuple[str, tuple[str, ...]], ...] = ()  # a column, and its values in order
    join_values: tuple[int, ...] = ()  # columns, from 1, that take one more word of a long row
    join_names: tuple[int, ...] = ()  # the same for the header
    unnamed_column: str | None = None  # "first" or "last", where the header is one name short
    missing_marks: tuple[str, ...] = ()  # what else means a missing value, such as NA
    no_guess: tuple[str, ...] = ()  # keys of GUESSES
    weight: str | None = None  # a column; "" for none, whatever the file declares
    validation_set: Source | None = None
    validation_sheet: str | None = None  # of `validation_set`, or else of the table's own workbook
    validation_rows: tuple[int, ...] = ()  # from 1, under the header
    colour_order: tuple[str, ...] = ()  # as `Dataset` has it; this changes no result
    range: str | None = None  # the cells that are the table, such as A2:E16
    bins: tuple[tuple[str, str], ...] = ()  # a column, and its rule as read/ranges.py takes it
    join: tuple[str, ...] = ()  # words that make one cell, as `JoinedWords` takes them
    regression: bool | None = None  # whether the target is a number to predict, or else classes

    def predicting(self, name: str) -> Self:
        """With another target. What was said of the kind of the old one no longer holds."""
        return replace(self, target=name, regression=None)

    def guesses(self, name: str) -> bool:
        return name not in self.no_guess

    def with_guess(self, name: str) -> Self:
        return replace(self, no_guess=tuple(other for other in self.no_guess if other != name))

    def also(self, **additions: Iterable[str]) -> Self:
        """With more names in some lists, and without them in the lists that say the opposite.

        >>> options = ReadOptions(ignore=("Day", "Wind")).also(include=["Day"])
        >>> options.ignore, options.include
        (('Wind',), ('Day',))
        """
        changes: dict[str, Any] = {}
        for name, added in additions.items():
            changes[name] = tuple(dict.fromkeys([*getattr(self, name), *added]))
            if opposite := _OPPOSITES.get(name):
                changes[opposite] = tuple(n for n in getattr(self, opposite) if n not in added)
        return replace(self, **changes)

    def for_any_table(self) -> Self:
        """Only the choices that do not depend on a table's file, layout or columns."""
        kept = ("decimal", "all_categorical", "keep_case", "missing_marks", "no_guess", "join")
        return type(self)(**{name: getattr(self, name) for name in kept})
