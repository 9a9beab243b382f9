"""Send rows down the splits of many nodes at once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

import numpy as np

from id3core.data.dataset import Array
from id3core.errors import UserError
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.level import Level, ranges, starts_of
from id3core.learn.settings import Settings
from id3core.learn.split import NO_BRANCH, Split

MAX_NODES = 3_000_000
MAX_COUNTS = 60_000_000  # nodes × classes
MAX_PIECES = 20_000_000  # fractions of rows at one depth
SHARED = -2  # in place of a child: the row goes down several branches


class Splits:
    """A split for each of many nodes. Thousands of nodes may share one, so each is listed once.

    Nodes that test one number share a split too, which `placed` moves to each one's own cut.
    """

    def __init__(
        self, distinct: Sequence[Split], number: Array, placed: Array | None = None
    ) -> None:
        self.distinct = distinct
        self.number = number  # by node: its place in `distinct`, or -1 at a leaf
        # By node: its cut and the values beside it, or NaN to take the split as it is.
        self.placed = np.full((len(number), 3), np.nan) if placed is None else placed

    def __getitem__(self, node: int) -> Split:
        split = self.distinct[self.number[node]]
        cut, lower, upper = self.placed[node].tolist()
        return split if math.isnan(cut) else split.at(cut, (lower, upper))

    def take(self, nodes: Array) -> Splits:
        """The splits of some nodes, none of which is a leaf."""
        used, number = np.unique(self.number[nodes], return_inverse=True)
        return Splits([self.distinct[each] for each in used.tolist()], number, self.placed[nodes])

    def each(self, name: str, at_leaf: float = -1) -> Array:
        """One property of every node's split."""
        return np.array([*map(attrgetter(name), self.distinct), at_leaf]).take(self.number)

    @cached_property
    def attribute(self) -> Array:
        """-1 at a leaf."""
        return self.each("attribute")

    @property
    def cut(self) -> Array:
        """NaN where there is none."""
        own = self.placed[:, 0]
        return np.where(np.isnan(own) | (self.number < 0), self.each("cut", np.nan), own)


@dataclass(frozen=True)
class Children:
    level: Level  # every child, whether or not it will be split in turn
    parent: Array  # its parent's number within the level above
    branch: Array
    missing_share: Array  # how much it gets of a row that lacks its parent's attribute
    had_missing: Array  # whether any such training row came
    slot_start: Array  # by parent: slots[slot_start[parent] + outcome] is where a row goes
    slots: Array  # a child, NO_BRANCH or SHARED


def partition(
    examples: Examples,
    level: Level,
    splits: Splits,
    settings: Settings,
    wanted: Array | None = None,
    nodes_so_far: int = 0,
) -> Children:
    """Divide each node's rows by its split. The rules, or else `wanted`, say which branches exist.

    Every node's branches, with "?" last, are numbered end to end, and so are its outcomes.
    """
    classes, policy = level.counts.shape[1], settings.policy
    attribute, ordinary = splits.attribute, splits.each("branches")
    _check_size(nodes_so_far + int(ordinary.sum()), classes)
    with_question_mark = ordinary + 1
    first = starts_of(with_question_mark)
    parent, question_mark = np.arange(len(level)).repeat(with_question_mark), first + ordinary
    branch = np.arange(len(parent)) - first[parent]
    is_ordinary = branch < ordinary[parent]

    slot_start, leads_to = _slots(examples, splits, first, len(parent))
    cut = splits.cut if len(examples.numbers) else None
    slot = slot_start.take(level.node) + examples.outcomes(level.rows, level.node, attribute, cut)
    omit_empty = settings.rule_set.empty_branch == "omit" and wanted is None
    lacks_values = np.count_nonzero(examples.has_missing[attribute])
    if wanted is None and policy.own_branch and not (omit_empty or lacks_values):
        # Plain ID3: every ordinary branch exists, and every row has one.
        made = is_ordinary.nonzero()[0]
        slots = _numbered(made, len(parent))[leads_to]
        below = level.regrouped(slots.take(slot), len(made))
        share, had_missing = np.zeros(len(made)), np.zeros(len(made), bool)
        return Children(below, parent[made], branch[made], share, had_missing, slot_start, slots)

    sizes = np.bincount(leads_to, level.count(slot, len(leads_to)), len(parent) + 1)[:-1]
    exists = wanted
    if exists is None:
        exists = np.where(
            is_ordinary, (sizes > 0) | (not omit_empty), (sizes > 0) & policy.own_branch
        )

    # A row that lacks the value takes "?" where there is one. Otherwise the policy says.
    share = np.zeros(len(parent))
    if not policy.own_branch:
        known = np.append((sizes * exists)[is_ordinary], 0)  # a split may have no ordinary branch
        share[is_ordinary] = policy.shares(known, starts_of(ordinary))[:-1]
    share[exists[question_mark][parent]] = 0
    share[question_mark] = exists[question_mark]
    had_missing = (share > 0) & (sizes[question_mark] > 0)[parent]

    made = (exists | (had_missing & omit_empty)).nonzero()[0]
    if omit_empty:
        # These rules order a node's values as its own rows first show them.
        first_row = level.first_rows(leads_to.take(slot), len(parent) + 1)[:-1]
        first_row = np.minimum(
            first_row, np.where(had_missing, first_row[question_mark][parent], len(slot))
        )
        first_row[examples.numeric[attribute][parent]] = 0
        made = made[np.lexsort((first_row[made], parent[made]))]

    child = _numbered(made, len(parent))
    parent, share = parent[made], share[made]
    takers = share.nonzero()[0]
    child[question_mark[parent[takers]]] = np.where(share[takers] == 1, takers, SHARED)
    slots = child[leads_to]

    node = slots.take(slot)
    if node.min(initial=0) < 0:
        pieces, node, fraction = share_out(level.node, node, parent, share)
        level = level.take(pieces)
        if (fraction < 1).any():
            level = replace(
                level, weights=fraction * (1 if level.weights is None else level.weights)
            )
    below = level.regrouped(node, len(made))
    return Children(below, parent, branch[made], share, had_missing[made], slot_start, slots)


def _numbered(made: Array, branches: int) -> Array:
    """For each branch, and one more that stands for none: its child, or NO_BRANCH."""
    child = np.full(branches + 1, NO_BRANCH)
    child[made] = np.arange(len(made))
    return child


def _slots(examples: Examples, splits: Splits, first: Array, nowhere: int) -> tuple[Array, Array]:
    """Where each node's outcomes start, and the branch that each outcome leads to."""
    lookups, lookup_starts = list[int](), []
    for split in splits.distinct:
        lookup_starts.append(len(lookups))
        lookups += *split.branch_of, split.branches, NO_BRANCH  # the last is for a value never seen
    width = examples.arity[splits.attribute] + 2
    branch = np.array(lookups)[ranges(np.array(lookup_starts)[splits.number], width)]
    leads_to = branch + first.repeat(width)
    leads_to[branch < 0] = nowhere
    return starts_of(width), leads_to


def share_out(node: Array, child: Array, parent: Array, share: Array) -> tuple[Array, Array, Array]:
    """Break the rows whose `child` is SHARED into pieces, and let go of those with no branch.

    Returns, for each piece, the position of its row, its child, and its fraction of the row.
    """
    takers = np.flatnonzero(share)
    shared = np.flatnonzero(child == SHARED)
    start = parent[takers].searchsorted(node[shared])
    copies = (child >= 0).astype(np.intp)
    copies[shared] = parent[takers].searchsorted(node[shared], "right") - start
    if copies.sum() > MAX_PIECES:
        raise UserError(
            f"Sharing the rows with missing values between branches would make more than "
            f"{MAX_PIECES:,} pieces. Set a maximum depth or a minimum number of rows, or treat "
            "missing values another way."
        )
    pieces = np.arange(len(child)).repeat(copies)
    child, fraction = child.take(pieces), np.ones(len(pieces))
    broken = child == SHARED
    child[broken] = takers[ranges(start, copies[shared])]
    fraction[broken] = share[child[broken]]
    return pieces, child, fraction


def _check_size(nodes: int, classes: int) -> None:
    limit = min(MAX_NODES, MAX_COUNTS // classes)
    if nodes > limit:
        raise UserError(
            f"This tree would be above the limit of {limit:,} nodes. Set a maximum depth, or leave "
            "out the attributes with very many values."
        )
