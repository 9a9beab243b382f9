"""What every pruner is: a way to judge splits, and to say how it judged each one.

`prune` records the numbers that each decision compared and the rule that settled it. `judgement`
only puts that record into words: it decides nothing again, so the two cannot disagree.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.formula import Formula, apart, rounded
from id3core.learn.settings import Settings
from id3core.learn.tree import Decisions, Ground, Pruning, Tree, Verdict
from id3core.words import amount

NOISE = 1e-9  # numbers this close are equal, so that sums of fractional rows decide nothing
MOST_LISTED = 12  # lines of a table; one more line stands for the rest


@dataclass(frozen=True)
class PruningDecision:
    """One entry of a pruner's record, with the tree as it stood just before."""

    pruning: Pruning
    record: Decisions
    at: int
    tree: Tree

    @cached_property
    def node(self) -> int:
        return self.standing(self.record.node[self.at])

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.record.verdict[self.at])

    @property
    def ground(self) -> Ground:
        return Ground(self.record.ground[self.at])

    @property
    def noise(self) -> float:
        """Training losses at this node that are this close were taken as equal."""
        return float(self.tree.target.noise(self.tree.mistakes[self.node]))

    def __getitem__(self, name: str) -> float:
        return self.record.numbers[name][self.at].item()

    def standing(self, grown_node: float) -> int:
        """The number in `tree` of a node of the grown tree."""
        return int(np.flatnonzero(self.tree.origin == grown_node)[0])


@dataclass(frozen=True)
class Figures:
    """A small table. With `counts`, a column for each class goes after the first."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    counts: Array | None = None  # rows × classes
    remarks: Sequence[Sequence[str]] = ()  # rows × classes: said beside each count
    total: Sequence[str] = ()


class HowTo(NamedTuple):
    """How to find one of the numbers that a decision compares."""

    steps: Sequence[str]  # in words, with no result
    formulas: Sequence[Formula] = ()  # the last one gives the number


@dataclass(frozen=True)
class Judgement:
    """One decision, with its calculation."""

    because: str  # the sentence up to ", so we keep the split"
    tables: Sequence[Figures] = ()  # the most important comes first
    formulas: Sequence[Formula] = ()  # those that give the numbers in the sentence
    # The numbers that decide it. Practice stores its answers under these names, so they must stay.
    compared: dict[str, float] = field(default_factory=dict)
    notes: Sequence[str] = ()  # what the letters and constants are
    details: Sequence[Formula] = ()  # where the numbers in the tables come from
    methods: Mapping[str, HowTo] = field(default_factory=dict)  # by the names in `compared`


@dataclass(frozen=True)
class Pruner:
    settings: Settings

    name = ""
    needs_validation = False
    early = False  # it judges a split as it is made

    @property
    def pseudocode(self) -> str:
        raise NotImplementedError

    @property
    def statement(self) -> str:
        """Enough for a student to do the same by hand."""
        raise NotImplementedError

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        raise NotImplementedError

    def judgement(self, decision: PruningDecision, places: int) -> Judgement:
        raise NotImplementedError

    def decided(
        self, tree: Tree, nodes: Array, cut: Array, ground: Array, **numbers: Array
    ) -> Decisions:
        """Decisions on these nodes, in this order. The other arrays are by node of the tree."""
        verdict = np.where(cut[nodes], Verdict.CUT, Verdict.KEEP)
        by_decision = {name: values[nodes] for name, values in numbers.items()}
        return Decisions(self.name, tree.origin[nodes], verdict, ground[nodes], by_decision)


# Deciding


def cheaper_as_leaf(
    as_leaf: Array, as_split: Array, tie_cuts: bool = True, noise: Array | float = NOISE
) -> tuple[Array, Array]:
    """Whether to cut, given the cost of each choice, and on what ground."""
    tied = np.abs(as_leaf - as_split) <= noise
    cut = np.where(tied, tie_cuts, as_leaf < as_split)
    return cut, np.where(tied, Ground.TIE, Ground.NUMBERS)


def deepest_first(tree: Tree, wanted: Array) -> Array:
    nodes = np.flatnonzero(wanted)
    return nodes[np.argsort(-tree.depth[nodes], kind="stable")]


def best_below(tree: Tree, as_leaf: Array, own: Array) -> Array:
    """Each subtree's cost once it is pruned: every child passes up the better of its two costs.

    `own` is the cost of the rows that have no branch at a split.
    """
    as_subtree = own.copy()
    for layer in reversed(list(tree.layers())):
        best = np.where(
            tree.attribute[layer] < 0, as_leaf[layer], np.minimum(as_leaf[layer], as_subtree[layer])
        )
        np.add.at(as_subtree, tree.parent[layer], best)
    return as_subtree


def reached(tree: Tree, cut: Array) -> Array:
    """The splits that are judged from the root down: those with no cut above them."""
    below_cut = tree.at_or_below(cut)[tree.parent]
    below_cut[0] = False
    return (tree.attribute >= 0) & ~below_cut


# Describing


def leaves_under(tree: Tree, node: int) -> Array:
    """In the order that they are drawn."""
    nodes = tree.subtree(node)
    return nodes[tree.attribute[nodes] < 0]


def label_of(tree: Tree, node: int) -> str:
    return tree.class_name(node) or "no class"


def amounts_apart(one: float, other: float) -> tuple[str, str]:
    """Two numbers of rows, which look equal only if they are.

    >>> amounts_apart(2, 3.5), amounts_apart(1.502, 1.5)
    (('2', '3.5'), ('1.502', '1.500'))
    """
    if abs(one - other) <= NOISE:
        return amount(one), amount(one)
    if _value(amount(one)) == _value(amount(other)):
        return apart(one, other, places=3)
    return amount(one), amount(other)


def places_against(number: float, limit: float, places: int, noise: float = NOISE) -> int:
    """The fewest places at which a number is printed on its own side of a limit, or on it.

    >>> places_against(0.0504, limit=0.05, places=3), places_against(0.125, 0.125, places=1)
    (4, 3)
    """

    def side(value: float) -> int:
        return 0 if abs(value - limit) <= noise else 1 if value > limit else -1

    while 10.0**-places > noise * 1.5 and side(_value(rounded(number, places))) != side(number):
        places += 1
    return places


def _value(printed: str) -> float:
    return float(printed.replace(",", "").replace("−", "-").replace("∞", "inf"))
