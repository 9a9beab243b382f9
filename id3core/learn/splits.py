"""Count and score the split on every categorical attribute, at every node of a level."""

from collections.abc import Iterator

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.examples import Examples
from id3core.learn.level import BATCH, Level, batches
from id3core.learn.measures import CRITERIA
from id3core.learn.settings import Settings

MOST_CELLS = 1 << 21  # in one attribute's count tables; past it, the level is taken in parts
FEW_VALUES = 32  # up to here, renumbering the values in each node costs more than it saves


def score_tables(tables: Array, settings: Settings, last_is_missing: bool) -> Array:
    if last_is_missing and settings.missing == "commonest":
        tables = join_commonest(tables)
    return CRITERIA[settings.criterion].score(tables)


def join_commonest(tables: Array) -> Array:
    """Move the last branch, of rows with the value missing, into the largest of the others.

    >>> join_commonest(np.array([[3, 0], [0, 2], [0, 1]])).tolist()
    [[3, 1], [0, 2]]
    """
    known, missing = tables[..., :-1, :], tables[..., -1:, :]
    commonest = known.sum(-1).argmax(-1)[..., None] == np.arange(known.shape[-2])
    return known + commonest[..., None] * missing


def score_categories(examples: Examples, level: Level, settings: Settings, scores: Array) -> None:
    """Fill in `scores`, attributes × nodes, for the categorical attributes."""
    candidates = np.flatnonzero(~examples.numeric & level.unused.any(0))
    if not len(candidates):
        return
    level = _with_local_classes(level)
    spare = examples.category_missing  # then every table has a last branch for missing values
    # A node cannot show more values than it has rows, so small nodes need only small tables.
    widths = np.clip(examples.arity, 1, max(level.counts.sum(1).max(), FEW_VALUES)) + spare
    classes = level.counts.shape[1]
    for nodes in batches(len(level), widths[candidates].max() * classes, MOST_CELLS):
        wanted = np.zeros(len(level), bool)
        wanted[nodes] = True
        part = level.only(wanted)
        class_and_node = part.classes.astype(np.intp) * len(part) + part.node
        for attributes in _similar_widths(widths, candidates, part):
            width = int(widths[attributes].max())
            tables = _count(examples, part, class_and_node, attributes, width)
            scores[attributes, nodes] = score_tables(tables, settings, spare)


def _count(
    examples: Examples, level: Level, class_and_node: Array, attributes: Array, width: int
) -> Array:
    """Count tables, as attributes × nodes × branches × classes."""
    cells = level.counts.size
    tables = np.empty((len(attributes), width, cells))
    for group in batches(len(attributes), 1, _counted_together(level, width)):
        branch, *others = (_branches(examples, level, each, width) for each in attributes[group])
        for codes in others:
            branch = branch * width + codes
        # Number every (branch, class, node), and one pass over the rows counts them all.
        key = np.multiply(branch, cells, dtype=np.intp)
        key += class_and_node
        joint = np.bincount(key, minlength=width ** (1 + len(others)) * cells)
        for index in range(group.start, group.stop - 1):  # peel off one attribute at a time
            joint = joint.reshape(width, -1, cells)
            tables[index], joint = joint.sum(1), joint.sum(0)
        tables[group.stop - 1] = joint.reshape(width, cells)
    # Nodes stay adjacent in memory: NumPy sums across long runs far faster than within short ones.
    return tables.reshape(len(attributes), width, -1, len(level)).transpose(0, 3, 1, 2)


def _counted_together(level: Level, width: int) -> int:
    """How many attributes can share one pass over the rows.

    Their joint table is counted, and its margins are their own tables. That pays while the joint
    table is far smaller than the rows, and its branch numbers fit in a byte.
    """
    most_branches = min(256, len(level.rows) // (2 * level.counts.size))
    return next(count for count in range(1, 9) if max(width, 2) ** (count + 1) > most_branches)


def _branches(examples: Examples, level: Level, attribute: int, width: int) -> Array:
    """Each row's branch, with the last one for a missing value."""
    codes = examples.codes[examples.place[attribute]]
    if len(level.rows) < examples.size:
        codes = codes.take(level.rows)
    arity = examples.arity[attribute]
    fits = arity + examples.category_missing <= width
    branch = codes if fits else _local_values(level, codes, arity)
    if examples.has_missing[attribute]:
        branch = np.where(codes == arity, width - 1, branch)
    return branch


def _local_values(level: Level, codes: Array, arity: int) -> Array:
    """Number afresh, in the same order, the values that each node really has."""
    pairs, number = np.unique(level.node * (arity + 1) + codes, return_inverse=True)
    return number - pairs.searchsorted(np.arange(len(level)) * (arity + 1)).take(level.node)


def _similar_widths(widths: Array, attributes: Array, level: Level) -> Iterator[Array]:
    """Batches of attributes, so that one with many values does not pad the others' tables."""
    attributes = attributes[np.argsort(-widths[attributes], kind="stable")]
    while len(attributes):
        size = max(1, BATCH // (widths[attributes[0]] * level.counts.size))
        yield attributes[:size]
        attributes = attributes[size:]


def _with_local_classes(level: Level) -> Level:
    """Number the classes afresh in each node. Deep nodes hold few, so their tables shrink."""
    if level.counts.shape[1] <= 4:
        return level
    local = (level.counts > 0).cumsum(1) - 1
    counts = np.zeros((len(level), local.max() + 1), level.counts.dtype)
    node, present = np.nonzero(level.counts)
    counts[node, local[node, present]] = level.counts[node, present]
    return Level(level.rows, local[level.node, level.classes], level.node, counts, level.unused)
