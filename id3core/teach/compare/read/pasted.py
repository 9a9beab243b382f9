"""A student's own tree, as their program printed it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product

from id3core.data.dataset import Dataset, number_text
from id3core.errors import UserError
from id3core.learn.given import build
from id3core.learn.measures import CRITERIA
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.teach.compare.read.encoders import (
    lost_to_pandas,
    pandas_trap,
    with_missing_as_value,
    without_one_hot,
)
from id3core.teach.compare.read.meaning import Meaning
from id3core.teach.compare.read.outline import outlines
from id3core.teach.compare.read.own import own_tree
from id3core.teach.compare.read.pairing import Coding, Names, Pair, Pairing, codings
from id3core.teach.compare.read.programs import Program, program_of
from id3core.teach.compare.read.words import Words
from id3core.teach.compare.read.written import NotRead, written_tree
from id3core.words import listed

MOST_CHARACTERS, MOST_LINES = 200_000, 20_000
_CODE = re.compile(
    r"(?:\b(?=return)|^[^\w\n]*)(return|def|elif|else)\b", re.MULTILINE | re.IGNORECASE
)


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
        return [*remarks, *self.notes, *filter(None, [self.doubt])]


def read_tree(
    text: str, dataset: Dataset, settings: Settings, pairs: Collection[Pair] = ()
) -> Pasted:
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"This text is over the limit of {MOST_CHARACTERS:,} characters.")
    if text.count("\n") > MOST_LINES:
        raise UserError(f"This text is over the limit of {MOST_LINES:,} lines.")
    program = None
    if own := own_tree(text, dataset):
        written, table = own
        if table is not dataset:
            settings = settings.changing(one_hot=not settings.one_hot)
        names = Names(written, table, Words(table), Coding(), pairs)
        meaning = Meaning(written, names, rounds=False, criterion=settings.measure)
    else:
        words = Words(dataset)
        if words.one_hot and not any(a in text or b in text for a, b in words.one_hot.items()):
            words = Words(dataset := without_one_hot(dataset))
            settings = settings.changing(one_hot=False)
        text = _uncommented(text, words)
        program = program_of(text)
        if program and program.encodes:
            text = text.replace(" class: ", " => ")  # an attribute may be called Class too
            words = Words(dataset := with_missing_as_value(dataset))
        meaning = _best_reading(text, dataset, words, pairs, program, settings)
    if program and settings.policy.own_branch:  # none of them makes a branch for missing values
        settings = settings.changing(missing=Settings(**program.settings).missing)
    return Pasted(
        build(meaning.dataset, settings, meaning.root),
        program,
        meaning.names.pairings,
        _notes(text, meaning),
        meaning.two_way or bool(program and program.two_way),
        meaning.names.read_as_nan,
        meaning.any_order,
        "" if program else meaning.written.first_doubt(),
    )


def _uncommented(text: str, words: Words) -> str:
    """Output is often kept as a run of comments, in the program or by R Markdown."""
    lines = text.splitlines()
    for mark in ("## ", "#> ", ";; ", "# ", "// ", "% "):
        marked = [f"{line} ".startswith(mark) for line in lines if line.strip()]
        is_one_run = re.fullmatch("0*11+0*", "".join(str(int(each)) for each in marked))
        is_name = any(line.startswith(mark) and words.name_length(line) > 1 for line in lines)
        if (all(marked) or (is_one_run and mark != "# ")) and not is_name:
            return re.sub(rf"(?m)^{mark}?", "", text)
    return text


def _best_reading(
    text: str,
    dataset: Dataset,
    words: Words,
    pairs: Collection[Pair],
    program: Program | None,
    settings: Settings,
) -> Meaning:
    """By the first outline that is wholly understood, or else by the first that can be read."""
    rounds = program.rounds if program else None
    is_code = not all(words.has(found[1]) for found in _CODE.finditer(text))
    for keyword, alike in (("if", "elif"), ("else", "otherwise")) if is_code else ():
        if words.has(keyword):  # in code, a line starts with the keyword and not with the name
            text = re.sub(rf"(?m)^([ \t}}]*){keyword}\b", rf"\1{alike}", text)
    # A rounded threshold is the best that prints alike, and the text does not say by what score.
    criteria = [CRITERIA["gini"], CRITERIA["gain"]] if rounds else [settings.measure]
    doubted, faults = [], []
    for outline in outlines(text, words):
        try:
            written = written_tree(outline, words, is_code)
        except UserError as fault:
            faults.append(fault)
            continue
        meanings, doubt = [], "" if program else written.first_doubt()
        for coding, criterion in product(codings(written, dataset, words), criteria):
            try:
                names = Names(written, dataset, words, coding, pairs)
                meanings.append(Meaning(written, names, rounds, criterion))
            except UserError as fault:
                # Advice on a tree that was misread would not help.
                faults.append(NotRead(doubt) if doubt else fault)
        if meanings:
            # Codes and positions can be read in several ways. The right one fits the rows.
            doubted.append(max(meanings, key=lambda each: (not each.outvoted, each.rows_right)))
            if not doubt:
                return doubted[-1]
    if not doubted:
        raise faults[0]
    return doubted[0]


def _notes(text: str, meaning: Meaning) -> list[str]:
    notes, names = [], meaning.names
    numbers = [node.line for node in meaning.written.walk()[1:]]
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
