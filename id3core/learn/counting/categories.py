"""Count the table of every categorical attribute, at every node of a level."""

from collections.abc import Iterator

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.level import BATCH, Level, batches

MOST_CELLS = 1 << 21  # in one attribute's count tables; past it, the level is taken in parts
SMALL = 2 * BATCH  # cells; up to here, a NumPy call for each attribute costs more than its counting
FEW_VALUES = 32  # up to here, renumbering the values in each node costs more than it saves


def count_tables(
    examples: Examples, level: Level, candidates: Array
) -> Iterator[tuple[Array, slice, Array, Array | None]]:
    """In batches: some attributes, some nodes, their tables, and the counts of missing values.

    A table may skip values that its node lacks, but it keeps the others in order.
    """
    spare = bool(examples.has_missing[candidates].any())  # a last branch, for missing values
    most_values = max(int(examples.arity[candidates].max()), 1)
    if len(candidates) * max(len(level.rows), (most_values + spare) * level.counts.size) <= SMALL:
        tables = _count_side_by_side(examples, level, candidates, most_values + spare, spare)
        yield candidates, slice(0, len(level)), *_known_and_absent(tables, spare)
        return
    # A node cannot show more values than it has rows, so small nodes need only small tables.
    if most_values > FEW_VALUES:
        most_values = max(np.bincount(level.node).max(), FEW_VALUES)
    widths = np.minimum(np.maximum(examples.arity, 1), most_values) + spare
    classes = level.counts.shape[1]
    for nodes in batches(len(level), widths[candidates].max() * classes, MOST_CELLS):
        part = level.within(nodes)
        for attributes in _similar_widths(widths, candidates, part):
            tables = _count_jointly(
                examples, part, attributes, int(widths[attributes].max()), spare
            )
            yield attributes, nodes, *_known_and_absent(tables, spare)


def _known_and_absent(tables: Array, spare: bool) -> tuple[Array, Array | None]:
    """From attributes × branches × classes × nodes, to attributes × nodes × branches × classes."""
    # Nodes stay adjacent in memory: NumPy sums across long runs far faster than within short ones.
    tables = tables.transpose(0, 3, 1, 2)
    return (tables[..., :-1, :], tables[..., -1, :]) if spare else (tables, None)


def _count_side_by_side(
    examples: Examples, level: Level, attributes: Array, width: int, spare: bool
) -> Array:
    """For a small level: all the attributes' branches are numbered end to end, in one count."""
    cells = (examples.place[attributes] * examples.size)[:, None] + level.rows
    branch = examples.codes.take(cells)
    if spare:
        branch[branch == examples.arity[attributes, None]] = width - 1
    branch = branch + np.arange(0, len(attributes) * width, width)[:, None]
    tables = level.tables(branch, len(attributes) * width)
    return tables.reshape(len(attributes), width, -1, len(level))


def _count_jointly(
    examples: Examples, level: Level, attributes: Array, width: int, spare: bool
) -> Array:
    """A few attributes share each pass over the rows."""
    cells = level.counts.size
    tables = np.empty((len(attributes), width, cells), level.counts.dtype)
    for group in batches(len(attributes), 1, _counted_together(level, width)):
        branch, *others = (
            _branches(examples, level, each, width, spare) for each in attributes[group]
        )
        branches = width ** (1 + len(others))
        branch = branch.astype(np.min_scalar_type(branches), copy=False)
        for codes in others:
            branch = branch * width + codes
        joint = level.tables(branch, branches)
        for index in range(group.start, group.stop - 1):  # peel off one attribute at a time
            joint = joint.reshape(width, -1, cells)
            tables[index], joint = joint.sum(1), joint.sum(0)
        tables[group.stop - 1] = joint.reshape(width, cells)
    return tables.reshape(len(attributes), width, -1, len(level))


def _counted_together(level: Level, width: int) -> int:
    """How many attributes can share one pass over the rows.

    Their joint table is counted, and its margins are their own tables. That pays while the joint
    table is far smaller than the rows, and fits in the processor's cache.
    """
    most_branches = min(len(level.rows) // 2, BATCH // 2) // level.counts.size
    return next(count for count in range(1, 17) if max(width, 2) ** (count + 1) > most_branches)


def _branches(examples: Examples, level: Level, attribute: int, width: int, spare: bool) -> Array:
    """Each row's branch, with the last one for a missing value."""
    codes = examples.codes[examples.place[attribute]]
    if len(level.rows) < examples.size or level.weights is not None:
        codes = codes.take(level.rows)
    arity = examples.arity[attribute]
    fits = arity + spare <= width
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
        size = max(1, BATCH // (int(widths[attributes[0]]) * level.counts.size))
        if len(level.rows) > BATCH // 8:  # then a call costs little beside the counting
            size = min(size, int(np.sum(widths[attributes] == widths[attributes[0]])))
        yield attributes[:size]
        attributes = attributes[size:]
