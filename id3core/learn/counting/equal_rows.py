"""Find the nodes whose rows no attribute can separate."""

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.counting.examples import Examples
from id3core.learn.counting.level import Level


def rows_are_equal(examples: Examples, level: Level) -> Array:
    """For each node, whether no attribute has two different values among its rows."""
    equal = np.ones(len(level), bool)
    for attribute in examples.attributes:
        column = attribute.take(level.rows)
        cells, node = column.cells[~column.missing], level.node[~column.missing]
        some_value = np.zeros(len(level), cells.dtype)
        some_value[node] = cells
        equal[node[cells != some_value[node]]] = False
    return equal
