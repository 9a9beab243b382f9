"""The tables, trees and experiments that the course is about. None is the student's own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from id3core.data.dataset import MISSING, Column, Dataset
from id3core.data.read.reader import read
from id3core.data.source import ReadOptions, Source
from id3core.explain.expansion import Candidate, Expansion
from id3core.explain.narration import class_counts
from id3core.learn.fit import fit
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.learn.tree import Path, Tree

GAP_DAY = "D12"  # whose Outlook is missing, as in Quinlan's own example


@cache
def table(name: str, include: tuple[str, ...] = ()) -> Dataset:
    return read(Source(name), ReadOptions(include=include)).dataset


def small_table(text: str) -> Dataset:
    """A table with spaces between its cells, the names on its first line and the class last."""
    columns = []
    for name, *cells in zip(*(line.split() for line in text.strip().splitlines()), strict=True):
        if all(cell.isdecimal() for cell in cells):
            columns.append(Column(name, np.array(cells, float)))
        else:
            columns.append(Column.of_texts(name, cells))
    return Dataset("", tuple(columns[:-1]), columns[-1])


@cache
def tree(name: str, rules: str = "textbook", first: str | None = None) -> Tree:
    return fit(table(name), Settings(rules), {(): Pick(first)} if first else None)


@cache
def node(name: str, path: Path = ()) -> Expansion:
    return Expansion(tree(name), tree(name).descend(path))


def root(tree: Tree) -> Expansion:
    return Expansion(tree, 0)


def candidate(expansion: Expansion, name: str) -> Candidate:
    return next(each for each in expansion.candidates if each.name == name)


def branch_counts(split: Candidate) -> str:
    """Such as "Weak: 6 Yes, 2 No; Strong: 3 Yes, 3 No"."""
    counts = (class_counts(split.expansion.tree, row) for row in split.table)
    return "; ".join(f"{split.branch_label(at)}: {words}" for at, words in enumerate(counts))


def split_of(
    branches: Mapping[str, Sequence[int]], criterion: str = "gain", name: str = "A"
) -> Candidate:
    """A split with these (No, Yes) counts in each branch. There must be a row in all."""
    counts = np.array(list(branches.values()))
    branch, label = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), 2)
    attribute, target = Column(name, branch, tuple(branches)), Column("Class", label, ("No", "Yes"))
    settings = Settings(criterion=criterion, max_depth=0)
    return root(fit(Dataset("", (attribute,), target), settings)).candidates[0]


def node_of(no: int, yes: int, criterion: str = "gain") -> Expansion:
    return split_of({"All": (no, yes)}, criterion).expansion


@cache
def with_day(criterion: str) -> Tree:
    """PlayTennis, with the column that names its rows let in as an attribute."""
    return fit(table("play_tennis", ("Day",)), Settings(criterion=criterion))


def top_split(data: Dataset, settings: Settings, name: str) -> Tree:
    """One split on this attribute, and nothing below it."""
    return fit(data, settings.changing(max_depth=1), {(): Pick(name)})


def one_row(example: Mapping[str, str]) -> list[Column]:
    return [Column.of_texts(name, [value]) for name, value in example.items()]


def leaf_of(tree: Tree, example: Mapping[str, str]) -> int:
    return int(tree.route(one_row(example))[0])


@cache
def outlook_with_gap(missing: str) -> Candidate:
    """Outlook at the root of PlayTennis when one day lacks it, under a missing-value policy."""
    data = table("play_tennis")
    outlook, *others = data.attributes
    gap = [data.row_labels.text(row) == GAP_DAY for row in range(len(data))]
    outlook = replace(outlook, cells=np.where(gap, MISSING, outlook.cells))
    grown = fit(replace(data, attributes=(outlook, *others)), Settings(missing=missing))
    return candidate(root(grown), outlook.name)
