"""Where two trees differ. They are matched by names and values, never by numbering or order."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial

import numpy as np

from id3core.data.dataset import MISSING_TEXT, Array
from id3core.explain.narration import where
from id3core.explain.targets import words_for
from id3core.learn.tree import Path, Tree
from id3core.teach.compare.audit import Audit


class Parting(Enum):
    ATTRIBUTE = "attribute"  # both split, on different attributes
    THRESHOLD = "threshold"  # both split on one attribute, at different numbers or subsets
    STOP = "stop"  # one splits where the other has a leaf
    LABEL = "label"  # two leaves with different classes
    BRANCH = "branch"  # the same split, but only one has a branch for some value


@dataclass(frozen=True, eq=False)
class Difference:
    """A place that both trees reach by the same path, and where they do different things."""

    kind: Parting
    trees: tuple[Tree, Tree]
    nodes: tuple[int, int]  # the place, in each tree
    extra: tuple[int, int] | None = None  # for BRANCH: which tree has it (0 or 1), and its node
    audit: Audit | None = None  # if the second tree is a student's: the check of its nodes
    alike: tuple[Tree, ...] = ()  # the second tree again, as further rule sets grow it

    @property
    def path(self) -> Path:
        return self.trees[0].path(self.nodes[0])

    @property
    def where(self) -> str:
        """Such as "Outlook = Sunny", or "the root"."""
        return where(self.trees[0], self.nodes[0])

    def node_to_show(self, side: int) -> int:
        """The place in one tree, or the branch that only it has."""
        return self.extra[1] if self.extra and self.extra[0] == side else self.nodes[side]

    def does(self, side: int) -> str:
        """What one of the trees does here, such as "splits on Wind" or "has the leaf Yes"."""
        tree, node = self.trees[side], self.nodes[side]
        if self.extra:
            owner, child = self.extra
            branch = f"a branch for {self.trees[owner].condition(child)}"
            if self.trees[owner].branch_name(child) == MISSING_TEXT:
                branch = f"a branch for a missing {tree.column(node).name}"
            return f"has {branch}" if side == owner else f"lacks {branch}"
        if tree.is_leaf(node):
            words = words_for(tree.dataset)
            if words.leaf_value(tree, node) is None:
                return "has a leaf with no class"
            return f"has the leaf {words.leaf_name(tree, node)}"
        return f"splits on {tree.split(node).title}"

    def words(self, first: str = "the first tree", second: str = "the second") -> str:
        """One sentence, given a name for each tree."""
        if self.extra:
            owner = self.extra[0]
            has, lacks = (second, first) if owner else (first, second)
            return f"At {self.where}, {has} {self.does(owner)} and {lacks} does not."
        return f"At {self.where}, {first} {self.does(0)} and {second} {self.does(1)}."


def first_difference(tree: Tree, other: Tree) -> Difference | None:
    """The first place where two trees part, depth first, or None if they are the same.

    Only tests and leaf classes count, so the trees may come from different versions of a table.
    For a sentence, call `.words("the old tree", "the new one")` on the result: "At Outlook = Rain,
    the old tree splits on Wind and the new one has the leaf Yes."
    """
    return next(differences(tree, other), None)


def differences(tree: Tree, other: Tree, same_rows: bool = False) -> Iterator[Difference]:
    """Every place where the trees part. Nothing below such a place is compared.

    With `same_rows`, both come from one table, and tests that part the rows alike are equal.
    """
    trees, (one, two) = (tree, other), (_Outline(tree), _Outline(other))
    pending = [(0, 0)]
    while pending:
        a, b = nodes = pending.pop()
        test, other_test = one.tests[a], two.tests[b]
        if test is None and other_test is None:
            if one.label(a) != two.label(b):
                yield Difference(Parting.LABEL, trees, nodes)
            continue
        if test != other_test:
            kind = Parting.ATTRIBUTE if test and other_test else Parting.STOP
            yield Difference(kind, trees, nodes)
            continue
        below, other_below = one.children(a), two.children(b)
        numeric = test is not None and test[1]
        by_value = not (numeric or tree.split(a).groups_values or other.split(b).groups_values)
        same_branches = below.keys() - {None} == other_below.keys() - {None}
        if by_value or same_branches or tree.threshold[a] == other.threshold[b]:
            for side, (has, lacks) in enumerate([(below, other_below), (other_below, below)]):
                for child in (child for key, child in has.items() if key not in lacks):
                    yield Difference(Parting.BRANCH, trees, nodes, (side, child))
            pending += [(below[k], other_below[k]) for k in reversed(below) if k in other_below]
        elif same_rows and (pairs := _parted_alike(trees, below, other_below)):
            pending += reversed(pairs)
        else:
            yield Difference(Parting.THRESHOLD, trees, nodes)


# What leads to a child: some values, a sign with its threshold, or None for a missing value.
Key = Hashable


def _parted_alike(
    trees: tuple[Tree, Tree], below: dict[Key, int], other_below: dict[Key, int]
) -> list[tuple[int, int]]:
    """The children in pairs, if each has the same rows as one in the other tree."""

    def overlap(key: Key, other: Key) -> bool:
        if isinstance(key, frozenset) and isinstance(other, frozenset):
            return not key.isdisjoint(other)
        if isinstance(key, tuple) and isinstance(other, tuple):
            return key[0] == other[0]
        return key == other

    def alike(counts: Array, other: Array) -> bool:
        return bool(np.allclose(np.sort(counts), np.sort(other)))  # classes may be in any order

    pairs = [(a, b) for k, a in below.items() for o, b in other_below.items() if overlap(k, o)]
    one_to_one = len(pairs) == len(below) == len(other_below) == len({a for a, _ in pairs})
    if one_to_one and all(alike(trees[0].counts[a], trees[1].counts[b]) for a, b in pairs):
        return pairs
    return []


class _Outline:
    """A tree in names rather than codes, as plain lists, which are quicker to walk than arrays."""

    def __init__(self, tree: Tree) -> None:
        # The list ends with None, which is what the code -1 then picks out.
        tests = [*((column.name, column.numeric) for column in tree.dataset.attributes), None]
        self.tree, self.branch = tree, tree.branch.tolist()
        self.tests = [tests[index] for index in tree.attribute.tolist()]
        self.label = partial(words_for(tree.dataset).leaf_value, tree)
        self.first_child = tree.parent.searchsorted(np.arange(len(tree) + 1)).tolist()

    def children(self, node: int) -> dict[Key, int]:
        split, children = self.tree.split(node), range(*self.first_child[node : node + 2])
        return {split.meaning(self.branch[child]): child for child in children}
