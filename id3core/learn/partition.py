"""Send the rows of a level down the chosen splits, to make the next level."""

from dataclasses import dataclass

import numpy as np

from id3core.data.dataset import Array
from id3core.errors import UserError
from id3core.learn.examples import Examples
from id3core.learn.level import Level, first_best
from id3core.learn.settings import Settings

MAX_NODES = 3_000_000
MAX_COUNTS = 60_000_000  # nodes × classes


@dataclass(frozen=True)
class Children:
    level: Level  # every child, whether or not it will be split in turn
    parent: Array  # its parent's number within the level above
    branch: Array
    slots: Array  # for each parent in turn, the child that each branch number leads to, or -1


def partition(
    examples: Examples,
    level: Level,
    attribute: Array,
    threshold: Array,
    settings: Settings,
    nodes_so_far: int,
) -> Children:
    """Each node gets a slot per branch number, and the rules say which slots become children."""
    classes = level.counts.shape[1]
    arity = examples.arity[attribute]
    start = (arity + 2).cumsum() - (arity + 2)
    slot_count = start[-1] + arity[-1] + 2
    omit_empty = settings.rule_set.empty_branch == "omit"
    _check_size(nodes_so_far + arity.sum(), classes)

    slot = start.take(level.node) + examples.branches(level.rows, level.node, attribute, threshold)
    sizes = np.bincount(slot, minlength=slot_count)
    leads_to = np.arange(slot_count)
    missing = start + arity
    if settings.missing == "commonest":
        absent, sizes[missing] = sizes[missing], 0
        leads_to[missing] = first_best(sizes, start)
        sizes[leads_to[missing]] += absent
        slot = leads_to.take(slot)

    parent = np.repeat(np.arange(len(level)), arity + 2)
    branch = np.arange(slot_count) - start[parent]
    made = np.flatnonzero((sizes > 0) | (not omit_empty) & (branch < arity[parent]))
    if omit_empty:
        # These rules order a node's values as its own rows first show them.
        first_row = level.first_rows(slot, slot_count)[made]
        first_row[examples.numeric[attribute][parent[made]]] = 0
        made = made[np.lexsort((first_row, parent[made]))]
    child = np.full(slot_count, -1)
    child[made] = np.arange(len(made))

    node = child.take(slot)
    counts = np.bincount(node * classes + level.classes, minlength=len(made) * classes)
    unused = level.unused.copy()
    unused[np.arange(len(level)), attribute] = examples.numeric[attribute]  # numbers are reusable
    below = Level(
        level.rows, level.classes, node, counts.reshape(-1, classes), unused.take(parent[made], 0)
    )
    return Children(below, parent[made], branch[made], child[leads_to])


def _check_size(nodes: int, classes: int) -> None:
    limit = min(MAX_NODES, MAX_COUNTS // classes)
    if nodes > limit:
        raise UserError(
            f"This tree would pass the limit of {limit:,} nodes. Set a maximum depth, or leave out "
            "the attributes with very many values."
        )
