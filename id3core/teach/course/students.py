"""The invented students of the second week, who are the same points in every scatter.

Since they are invented, we know the true rule and which rows break it.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from id3core.data.dataset import Array, Column, Dataset
from id3core.learn.evaluation.metrics import Confusion
from id3core.learn.fit import fit
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree

STUDY, SLEEP = (0, 10), (3, 9)  # hours: the range of each attribute
ENOUGH_STUDY, ENOUGH_SLEEP = 4, 5  # the true rule: a student with more than both passes
NOISE = 15  # percent of the rows, which have the other class
SEED = 129  # chosen so that each effect is easy to see. Tests hold what the course says of it.


def _students(count: int, noise: int, random: Random) -> Dataset:
    """More noise only adds to the changed rows. Python promises the same `random()` for ever."""
    study, sleep = (
        np.array([round(low + (high - low) * random.random(), 1) for _ in range(count)])
        for low, high in (STUDY, SLEEP)
    )
    passes = (study > ENOUGH_STUDY) & (sleep > ENOUGH_SLEEP)
    passes[: count * noise // 100] ^= True
    target = Column("Pass", passes.astype(np.int32), ("No", "Yes"))
    return Dataset("", (Column("Study", study), Column("Sleep", sleep)), target)


@cache
def training(noise: int = NOISE) -> Dataset:
    return _students(60, noise, Random(3 * SEED))


@cache
def unseen() -> Dataset:
    """The test rows."""
    return _students(100, NOISE, Random(3 * SEED + 1))


@cache
def validation() -> Dataset:
    return _students(40, NOISE, Random(3 * SEED + 2))


def by_total(hours: int) -> Dataset:
    """Other students, who pass if their study and sleep add up to more than these hours."""
    rows = _students(150, 0, Random(SEED))
    study, sleep = (column.cells for column in rows.attributes)
    passes = (study + sleep).round(1) > hours
    return replace(rows, target=replace(rows.target, cells=passes.astype(np.int32)))


@cache
def tree(depth: int | None = None, noise: int = NOISE) -> Tree:
    return fit(training(noise), Settings(max_depth=depth))


@cache
def pruned(method: str) -> Tree:
    return fit(replace(training(), validation=validation()), Settings(prune=method))


def predicted(tree: Tree, study: float, sleep: float) -> str | None:
    row = [Column("Study", np.array([study], float)), Column("Sleep", np.array([sleep], float))]
    return tree.class_name(int(tree.route(row)[0]))


def mistakes(tree: Tree, rows: Dataset) -> Array:
    """For each row, whether the tree predicts the wrong class."""
    return tree.predict(rows.attributes) != rows.target.cells


def confusion(tree: Tree, rows: Dataset) -> Confusion:
    return Confusion.of(rows.classes, rows.target.cells, tree.predict(rows.attributes))


def accuracy(tree: Tree, rows: Dataset) -> float:
    return confusion(tree, rows).accuracy


@cache
def forest(size: int) -> list[Tree]:
    """Each tree has its own sample of the training rows, drawn with replacement."""
    rows, random = training(), Random(SEED)
    samples = ([int(random.random() * len(rows)) for _ in range(len(rows))] for _ in range(size))
    return [fit(rows.take(np.array(sorted(sample)))) for sample in samples]


def vote(trees: Sequence[Tree], columns: Sequence[Column]) -> Array:
    """For each row, the class that most of an odd number of trees predict."""
    return np.mean([each.predict(columns) for each in trees], axis=0).round().astype(np.intp)
