"""Seeded samples that keep each class's share."""

import numpy as np

from id3core.data.dataset import Array


def shuffled_by_class(classes: Array, seed: int) -> Array:
    """The rows, class by class, in a random order within each class."""
    rows = np.random.default_rng(seed).permutation(len(classes))
    return rows[np.argsort(classes[rows], kind="stable")]


def holdout(classes: Array, share: float, seed: int) -> tuple[Array, Array]:
    """The rows kept and the rows held out, each in file order. Needs two rows or more."""
    size = min(max(round(share * len(classes)), 1), len(classes) - 1)
    evenly_spaced = ((np.arange(size) + 0.5) * len(classes) / size).astype(np.intp)
    held = np.zeros(len(classes), bool)
    held[shuffled_by_class(classes, seed)[evenly_spaced]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)
