"""A tree that a student built from the posted file's menus. It is read exactly, by position.

In a code it is JSON, as web/menu_tree.mjs writes it. A node is one of:

    1                           a leaf, by its position in `Problem.class_choices`
    [2, [], ...]                a test of attribute 2 with a branch for each value, then each child
    [2, [[0, 2], [1]], ...]     the same, with a branch for each subset of the values
    [2, "77.5", ...]            the same, at a threshold as the student typed it
    "-"                         no such branch
    null                        nothing is chosen yet
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from id3core.data.dataset import Column, number_text
from id3core.errors import UserError
from id3core.learn.given import GivenNode, build
from id3core.learn.signs import CUTS, spelled
from id3core.learn.split import ByValue, Split, Subsets, Threshold
from id3core.learn.tree import NO_CLASS, Tree
from id3core.teach.homework.problems import Problem
from id3core.teach.marking.typed import read_number
from id3core.words import quoted

MOST_LEVELS = 60  # a table has at most 40 rows, so no right tree is as deep
NO_BRANCH = "-"
Reached = dict[int, tuple[int, ...]]  # by attribute, the values that the subsets above have left


@dataclass(frozen=True)
class MenuNode:
    """A leaf or a test, or neither if the student has not chosen yet."""

    leaf: int | None = None
    attribute: int | None = None
    threshold: str = ""
    subsets: tuple[tuple[int, ...], ...] = ()
    children: tuple[MenuNode | None, ...] = ()  # None where they left the branch out

    def conditions(self, column: Column) -> list[str]:
        """One for each branch."""
        if column.numeric:
            return [f"{column.name} {sign} {self.threshold or '?'}" for sign in ("≤", ">")]
        if not self.subsets:
            return [f"{column.name} = {value}" for value in column.domain]
        sides = [", ".join(column.domain[code] for code in subset) for subset in self.subsets]
        return [f"{column.name} in {{{side}}}" for side in sides]

    def split(self, attribute: int, column: Column) -> Split:
        if self.subsets:
            return Subsets(attribute, column.name, column.domain, self.subsets)
        if not column.numeric:
            return ByValue(attribute, column.name, column.domain)
        # The box is for the number alone, but "<= 55" can mean only one thing there.
        text = re.sub(f"^.*{spelled(*CUTS)}", "", self.threshold).strip()
        if plain := Threshold.parse(attribute, column, f"<= {text}"):
            return plain[0]
        if worked_out := read_number(text):
            return Threshold(attribute, column.name, worked_out.value)
        raise UserError(f"The threshold {quoted(self.threshold)} is not a number.")


@dataclass(frozen=True)
class MenuTree:
    root: MenuNode
    problem: Problem = field(compare=False)

    def __str__(self) -> str:
        """One branch a line, with a bar for each level."""
        if self.root.attribute is None:
            return self._ending(self.root).removeprefix(": ")
        return "\n".join(self._lines(self.root, ""))

    def _lines(self, node: MenuNode, bars: str) -> Iterator[str]:
        if node.attribute is None:
            return
        conditions = node.conditions(self.problem.dataset.attributes[node.attribute])
        for condition, child in zip(conditions, node.children, strict=True):
            if child:
                yield f"{bars}{condition}{self._ending(child)}"
                yield from self._lines(child, f"{bars}│\u2003")

    def _ending(self, node: MenuNode) -> str:
        if node.leaf is not None:
            return f": {self.problem.class_choices[node.leaf]}"
        return ": ?" if node.attribute is None else ""

    @property
    def finished(self) -> bool:
        return self._finished(self.root)

    def _finished(self, node: MenuNode) -> bool:
        if node.attribute is None:
            return node.leaf is not None
        if self.problem.dataset.attributes[node.attribute].numeric and not node.threshold:
            return False
        children = [child for child in node.children if child]
        return bool(children) and all(node.subsets) and all(map(self._finished, children))

    def with_rows(self) -> Tree:
        """A finished tree, with the table's counts at every node."""
        return build(self.problem.dataset, self.problem.settings, self._given(self.root))

    def _given(self, node: MenuNode) -> GivenNode:
        dataset = self.problem.dataset
        if node.attribute is None:
            labels = [*map(dataset.classes.index, sorted(dataset.classes)), NO_CLASS]
            return GivenNode(label=labels[node.leaf or 0])
        split = node.split(node.attribute, dataset.attributes[node.attribute])
        children = {at: self._given(child) for at, child in enumerate(node.children) if child}
        return GivenNode(split, children=children)


def read_menu_tree(text: str, problem: Problem) -> MenuTree | None:
    """None if the posted file of this problem could not have written the text."""
    try:
        root = _node(json.loads(text), problem, 0)
    except (ValueError, TypeError, RecursionError):
        return None
    return MenuTree(root, problem) if root else None


def _node(record: Any, problem: Problem, level: int) -> MenuNode | None:
    if record == NO_BRANCH:
        return None
    if record is None:
        return MenuNode()
    if not isinstance(record, list):
        return MenuNode(leaf=_position(record, len(problem.class_choices)))
    attribute, how, *below = record
    column = problem.dataset.attributes[_position(attribute, len(problem.dataset.attributes))]
    if level > MOST_LEVELS:
        raise ValueError
    children = tuple(_node(each, problem, level + 1) for each in below)
    if column.numeric and isinstance(how, str):
        node = MenuNode(attribute=attribute, threshold=how, children=children)
    elif not column.numeric and isinstance(how, list):
        node = MenuNode(attribute=attribute, subsets=_subsets(how, column), children=children)
    else:
        raise ValueError
    if len(children) != len(node.conditions(column)):
        raise ValueError
    return node


def _subsets(sides: list[Any], column: Column) -> tuple[tuple[int, ...], ...]:
    codes = [_position(code, len(column.domain)) for side in sides for code in side]
    if len(set(codes)) < len(codes):
        raise ValueError
    return tuple(map(tuple, sides))


def _position(number: Any, count: int) -> int:
    if type(number) is not int or not 0 <= number < count:
        raise ValueError
    return number


def key_as_json(problem: Problem) -> str:
    """What the posted file sends for the problem's own tree."""
    return json.dumps(_key_record(problem, 0, {}))


def _key_record(problem: Problem, node: int, reached: Reached) -> Any:
    tree = problem.tree
    if tree.is_leaf(node):
        name = tree.class_name(node)
        return len(tree.dataset.classes) if name is None else problem.class_choices.index(name)
    split, column = tree.split(node), tree.column(node)
    subsets = []
    if split.groups_values:
        # The menus put every value that is not ticked in the second branch, even one with no rows.
        values = reached.get(split.attribute, range(len(column.domain)))
        ticked = tuple(code for code in values if split.branch_of[code] == 0)
        subsets = [ticked, tuple(code for code in values if code not in ticked)]
    children: list[Any] = [NO_BRANCH] * split.branches
    for child in tree.children(node):
        branch = tree.branch[child]
        deeper = reached | {split.attribute: subsets[branch]} if subsets else reached
        children[branch] = _key_record(problem, child, deeper)
    return [split.attribute, number_text(split.cut) if column.numeric else subsets, *children]
