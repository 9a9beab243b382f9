"""The colour of a number: one scale for a tree's leaves, its rectangles and its rows."""

from weakref import WeakKeyDictionary

import numpy as np

from id3core.data.dataset import Array
from id3core.learn.tree import Tree
from id3core.render.colours import LOW_TO_HIGH

_CHANNELS = np.array([list(bytes.fromhex(colour[1:])) for colour in LOW_TO_HIGH]).T
_stops: WeakKeyDictionary[Tree, Array] = WeakKeyDictionary()


def stops(tree: Tree) -> Array:
    """The number at each colour of the scale, from the lowest mean to the highest.

    They are quantiles, since a few very high values would leave all the others one colour.
    """
    if tree not in _stops:
        means = tree.grown.label
        if not np.ptp(means):  # a single leaf still has rows of different values
            means = means[0] + np.sqrt(tree.mistakes[0] / tree.sizes[0]) * np.array([-1, 1])
        _stops[tree] = np.quantile(means, np.linspace(0, 1, len(LOW_TO_HIGH)))
    return _stops[tree]


def shades(tree: Tree, numbers: Array) -> list[str]:
    red, green, blue = (np.interp(numbers, stops(tree), each).astype(int) for each in _CHANNELS)
    return [f"#{code:06x}" for code in (red << 16 | green << 8 | blue).tolist()]
