"""What the reader says. It is right, or notes what it assumed, or asks with the answers ready."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from id3core.data.source import GUESSES, ReadOptions
from id3core.errors import UserError
from id3core.words import counted

_MOST_OF_A_KIND = 6
Pointing = Literal["range", "join"]  # an option that the user can give by pointing at the table


class Kind(StrEnum):
    """What a note is about, in the order of the reader's stages."""

    ENCODING = "encoding"
    SHEET = "sheet"  # which sheet or matrix was read
    CELLS = "cells"  # which part of a sheet or a page is the table
    TITLE = "title"  # lines above the table
    SKIPPED = "skipped"  # lines in the table or below it, and rows that are not examples
    HEADER = "header"
    COLUMNS = "columns"  # where one column ends and the next begins
    TYPE = "type"
    MISSING = "missing"
    SPELLING = "spelling"  # two spellings were read as one value
    TYPO = "typo"  # only the user can correct it
    CLASS = "class"
    WEIGHT = "weight"
    LEFT_OUT = "left out"
    ID_LIKE = "ID-like"  # an attribute that may only tell the rows apart
    RANGES = "ranges"  # a number that the user has grouped
    VALIDATION = "validation"
    UNSEEN = "unseen"  # values and classes that the training rows lack


@dataclass(frozen=True)
class Note:
    """Each answer is a button's label, and the options to read with once it is clicked."""

    kind: Kind
    text: str
    answers: Mapping[str, ReadOptions] = field(default_factory=dict)  # the likeliest first
    changes_tree: bool = False  # a guess that belongs wherever the tree is shown
    columns: tuple[str, ...] = ()  # those it is about
    classes: tuple[str, ...] = ()  # every column, where the note is about which is the class
    pointing: Pointing | None = None  # a way to answer, where no list of answers could be complete

    def __str__(self) -> str:
        return self.text

    @property
    def open_answers(self) -> dict[str, tuple[str, str]]:
        """The answers that a program has to spell out: for each, the option and an example."""
        answers = {}
        if self.classes:
            answers["Another column is the class"] = "target", "NAME"
        if self.pointing == "range":
            answers["Choose the cells, for example"] = "range", "A2:E16"
        if self.pointing == "join":
            answers["Give each name or value that has several words"] = "join", "TWO WORDS"
        return answers


class Question(UserError):
    """A note that must be answered before there is a table."""

    def __init__(
        self,
        kind: Kind,
        text: str,
        answers: Mapping[str, ReadOptions],
        classes: tuple[str, ...] = (),
        pointing: Pointing | None = None,
    ) -> None:
        super().__init__(text)
        self.note = Note(kind, text, answers, True, classes=classes, pointing=pointing)

    @property
    def answers(self) -> Mapping[str, ReadOptions]:
        return self.note.answers


@dataclass
class Account:
    """The options for one reading, and the notes that its stages have made so far."""

    options: ReadOptions
    trusted: bool = False  # a bundled table, on which no guess is in doubt
    examples: bool = True  # False for a list of students, say, where one column is no surprise
    notes: list[Note] = field(default_factory=list)

    def note(
        self,
        kind: Kind,
        text: str,
        answers: Mapping[str, ReadOptions] | None = None,
        changes_tree: bool = False,
        columns: Sequence[str] = (),
        classes: Sequence[str] = (),
        pointing: Pointing | None = None,
    ) -> None:
        in_doubt = changes_tree and not self.trusted
        note = Note(kind, text, answers or {}, in_doubt, tuple(columns), tuple(classes), pointing)
        self.notes.append(note)

    def guess(
        self,
        name: str,
        kind: Kind,
        seen: str,
        done: str,
        others: Mapping[str, ReadOptions] | None = None,
        pointing: Pointing | None = None,
    ) -> bool:
        """Whether to make one of the GUESSES. Either way, a note offers the opposite."""
        make, reverse = GUESSES[name]
        if self.options.guesses(name):
            answers = others or {reverse: self.options.also(no_guess=[name])}
            self.note(kind, f"{seen}, so {done}.", answers, changes_tree=True, pointing=pointing)
            return True
        self.note(kind, f"{seen}.", {make: self.options.with_guess(name)}, pointing=pointing)
        return False

    def summary(self) -> tuple[Note, ...]:
        """The notes in the order of their kinds, with a count in place of too many of one."""
        notes = []
        for kind in Kind:
            alike = [note for note in self.notes if note.kind == kind]
            notes += alike[:_MOST_OF_A_KIND]
            if rest := alike[_MOST_OF_A_KIND:]:
                text = f"And {counted(len(rest), 'more note')} like these."
                columns = tuple(name for note in rest for name in note.columns)
                notes.append(Note(kind, text, {}, any(n.changes_tree for n in rest), columns))
        return tuple(notes)
