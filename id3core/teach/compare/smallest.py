"""The smallest tree that gets every training row right, by exact search.

The best subtree for a node depends only on the rows that reach it. So list every set of rows that
splits can lead to, and solve them from the smallest set up. The problem is NP-hard, and the list
can grow exponentially: the search gives up after a fixed amount of work.

A set of rows is an integer with one bit per row.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import MISSING, Array, Column, Dataset
from id3core.errors import UserError
from id3core.explain.tree_notes import rows_wrong
from id3core.learn.fit import prepare
from id3core.learn.grow import grow
from id3core.learn.missing import MissingPolicy
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.learn.split import ByValue
from id3core.learn.tree import Path, Tree
from id3core.words import counted

MOST_ROWS = 3_000
MOST_VALUES = 100  # over all the attributes
MOST_BRANCHES = 250_000  # looked at before giving up


class NoSmallest(UserError):
    """There is no such tree, or it is out of the search's reach. The message says which."""


class _Split(NamedTuple):
    column: Column
    parts: dict[int, int]  # the rows of each branch that becomes a node, by branch number


def smallest_tree(dataset: Dataset, settings: Settings) -> Tree:
    """Fewest nodes, then least depth. Empty branches count if the rule set makes them."""
    dataset = prepare(dataset, settings)
    if any(column.numeric for column in dataset.attributes):
        raise NoSmallest(
            "The search for the smallest tree needs every attribute to be categorical."
        )
    if len(dataset) > MOST_ROWS or sum(len(c.domain) for c in dataset.attributes) > MOST_VALUES:
        raise NoSmallest(
            f"The search for the smallest tree takes up to {MOST_ROWS:,} rows and {MOST_VALUES} "
            "attribute values."
        )
    everything = (1 << len(dataset)) - 1
    options = _options(dataset, settings, everything)

    cost: dict[int, tuple[float, int]] = {}  # (nodes, depth) of the best subtree

    def cost_of(split: _Split) -> tuple[float, int]:
        nodes, depths = zip(*(cost[part] for part in split.parts.values()), strict=True)
        return 1 + sum(nodes), 1 + max(depths)

    for rows in sorted(options, key=int.bit_count):
        splits = options[rows]
        cost[rows] = (1, 0) if splits is None else min(map(cost_of, splits), default=(math.inf, 0))
    if cost[everything][0] == math.inf:
        raise NoSmallest("No tree gets every row right: some rows differ only in their class.")

    picks: dict[Path, Pick] = {}
    waiting: list[tuple[Path, int]] = [((), everything)]
    for path, rows in waiting:
        if splits := options[rows]:
            column, parts = min(splits, key=cost_of)
            picks[path] = Pick(column.name)
            name_of = ByValue(0, column.name, column.domain).branch_name
            waiting += [((*path, (column.name, name_of(b))), part) for b, part in parts.items()]
    return grow(dataset, settings.changing(max_depth=None), picks)


def _bits(chosen: Array) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def _options(
    dataset: Dataset, settings: Settings, everything: int
) -> dict[int, list[_Split] | None]:
    """For each set of rows within reach, the splits that part it, or None if it is a leaf."""
    classes = [_bits(dataset.target.cells == index) for index in range(len(dataset.classes))]
    class_of = [classes[index] for index in dataset.target.cells]
    columns = {
        column: [_bits(column.cells == value) for value in (*range(len(column.domain)), MISSING)]
        for column in dataset.attributes
    }
    branches = sum(map(len, columns.values()))
    options: dict[int, list[_Split] | None] = {}
    waiting, looked_at = [everything], 0
    while waiting:
        if (rows := waiting.pop()) in options:
            continue
        if not rows & ~class_of[rows.bit_length() - 1]:  # all are of the last one's class
            options[rows] = None
            continue
        if (looked_at := looked_at + branches) > MOST_BRANCHES:
            raise NoSmallest("This table has too many possible trees, so the exact search stopped.")
        splits = [_Split(c, _parts(rows, values, settings)) for c, values in columns.items()]
        # A split that leaves all the rows together only adds nodes.
        options[rows] = useful = [split for split in splits if rows not in split.parts.values()]
        waiting += [part for split in useful for part in split.parts.values()]
    return options


@lru_cache(4096)  # the search meets the same small branch sizes again and again
def _branch_for_missing(policy: MissingPolicy, sizes: tuple[int, ...]) -> int:
    return int(policy.shares(np.array(sizes), starts=np.array([0])).argmax())


def _parts(rows: int, values: list[int], settings: Settings) -> dict[int, int]:
    *parts, missing = (rows & value for value in values)
    if missing and parts and not (settings.policy.own_branch or settings.policy.shares_rows):
        parts[_branch_for_missing(settings.policy, tuple(map(int.bit_count, parts)))] |= missing
    elif missing:
        parts.append(missing)
    keep_empty = settings.rule_set.empty_branch != "omit"
    return {branch: part for branch, part in enumerate(parts) if part or keep_empty}


def standing(own: Tree, id3: Tree, smallest: Tree) -> str:
    """How a student's tree is doing against ID3's and the smallest."""
    wrong, goal = rows_wrong(own), counted(len(smallest), "node")
    name = id3.settings.rule_set.algorithm
    if not own.picks:
        if wrong:
            return f"{name} stops with {counted(wrong, 'row')} wrong. Get them all right in {goal}."
        if len(id3) == len(smallest):
            return f"{name} cannot be beaten: no tree of fewer than {goal} fits every row."
        return (
            f"{name} needs {len(id3):,} nodes, but {len(smallest):,} are enough. Can you find them?"
        )
    if wrong:
        return f"Your tree gets {counted(wrong, 'row')} wrong. Get all of them right in {goal}."
    if len(own) == len(smallest):
        if len(own) < len(id3) or rows_wrong(id3):
            return f"You beat {name}! No tree that fits every row is smaller than yours."
        return "No tree that fits every row is smaller than yours."
    spare = counted(len(own) - len(smallest), "node")
    if len(own) < len(id3):
        return f"You beat {name}, but your tree has {spare} more than it needs."
    return f"Your tree has {spare} more than it needs."
