"""Seeded small tables for the tests of comparing and of the smallest tree."""

import random

import numpy as np

from id3core.data.dataset import Column, Dataset
from tests.tables import dataset_of


def table(text):
    """From lines of words, the first being the header and the class last."""
    names, *rows = (line.split() for line in text.strip().splitlines())
    return dataset_of(names, rows)


def random_table(seed, numbers=False, gaps=False, values="abc", rows=14):
    chance = random.Random(seed)
    size = chance.randint(3, rows)
    columns = []
    for name in "ABCD"[: chance.randint(2, 4)]:
        if numbers and chance.random() < 0.5:
            cells = [chance.choice([np.nan] * gaps + [-1.5, 0, 1, 2, 3.25, 7]) for _ in range(size)]
            columns.append(Column(name, np.array(cells, float)))
        else:
            offered = [None] * gaps + list(values[: chance.randint(2, len(values))]) * 2
            cells = [values[0], *chance.choices(offered, k=size - 1)]
            columns.append(Column.of_texts(name, cells))
    classes = chance.choices(["Yes", "No", "Maybe"][: chance.randint(2, 3)], k=size)
    return Dataset("random", tuple(columns), Column.of_texts("Class", classes))
