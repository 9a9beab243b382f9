"""A seeded mix of table, weights, settings, picks and given tree."""

import random
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Column, Dataset
from id3core.explain.expansion import Expansion
from id3core.learn.fit import fit, prepare, pruned_as_given
from id3core.learn.given import GivenNode, build
from id3core.learn.options import OPTIONS
from id3core.learn.picks import Pick
from id3core.learn.settings import Settings
from id3core.learn.split import ByValue, Threshold
from id3core.learn.tree import Tree

NUMBERS = [0, 1, 2, 3, 4, 5], [-3.5, -1, 0.25, 7, 1200], [0.1, 0.100001, 0.2, 0.200005], [2, 2, 9]
WEIGHTS = [1, 2, 3], [0, 1, 1, 40], [0.1, 0.35, 0.96, 1.5], [0.001, 0.004, 0.07], [1 / 3, 1, 1.001]
LIMITS = {
    "max_depth": [0, 1, 2],
    "min_rows": [1, 3, 5],
    "min_gain": [0.02, 0.1, 0.25, 0.5],
    "min_branch": [0, 1, 2, 3],
    "alpha": [0, 0.25, 1, 2],
    "cp": [0, 0.1, 0.25],
    "confidence": [0.05, 0.5],
    "significance": [0.0001, 0.3, 0.9],
    "z": [0, 1.96],
    "one_hot": [True],
}


class Case(NamedTuple):
    dataset: Dataset
    settings: Settings
    picks: dict
    tree: Tree
    places: int


def table(rng, settings):
    """Few distinct values, so that ties, empty branches and equal numbers are common."""
    size, binary = rng.choice([3, 6, 9, 12, 12, 16, 24]), settings.rule_set.binary_only
    columns = []
    for name in "ABCD"[: rng.randint(1, 4)]:
        numeric = not binary and rng.random() < 0.35
        pool = rng.choice(NUMBERS) if numeric else "pqrstu"[: rng.choice([1, 2, 2, 3, 3, 6])]
        lacking = 0 if binary and settings.policy.own_branch else rng.choice([0, 0, 0.15, 0.5])
        cells = rng.choices(pool[:2] if binary else pool, k=size)
        cells[1:] = [None if rng.random() < lacking else cell for cell in cells[1:]]
        columns.append(
            Column(name, np.array(cells, float)) if numeric else Column.of_texts(name, cells)
        )
    classes = ["Yes", "No", "Maybe", "Later", "Never"][: 2 if binary else rng.choice([2, 2, 3, 5])]
    # A class that partly follows one attribute gives the pruners something to keep.
    follows = np.nan_to_num(rng.choice(columns).cells.astype(float)).astype(int) % len(classes)
    noise = rng.choice([0.2, 1])
    target = [rng.choice(classes) if rng.random() < noise else classes[at] for at in follows]
    dataset = Dataset("random", tuple(columns), Column.of_texts("Class", target))
    if rng.random() < 0.3:
        weights = [1, *rng.choices(rng.choice(WEIGHTS), k=size - 1)]
        dataset = replace(dataset, weight=Column("w", np.array(weights, float)))
    return dataset


def large_table(rng):
    """More values, thresholds and classes than a page lists."""
    size = 70
    numbers = [rng.choice([None, *[round(rng.gauss(0, 1e4), 2)] * 9]) for _ in range(size)]
    values = rng.choices("abcdefghijklmnop", k=size)
    classes = rng.choices("CDEFGHIJKLMNOP"[: rng.choice([2, 14])], k=size)
    columns = Column("A", np.array(numbers, float)), Column.of_texts("B", values)
    return Dataset("random", columns, Column.of_texts("Class", classes))


def settings_of(rng):
    """Each choice is the rule set's own about half of the time. The engine's limits less often."""
    chosen = {"rules": rng.choice([*OPTIONS["rules"].choices, "c45", "c45"])}
    for name, option in OPTIONS.items():
        if option.choices and name != "rules" and rng.random() < (0.2 if option.rare else 0.55):
            chosen[name] = rng.choice(list(option.choices))
        elif name in LIMITS and rng.random() < (0.4 if option.pruners else 0.12):
            chosen[name] = rng.choice(LIMITS[name])
    settings = Settings(**chosen)
    # Some programs need more rows to split than these tables have.
    if settings.min_rows > 5:
        settings = settings.changing(min_rows=4, min_branch=2)
    return settings


def with_a_pick(rng, tree):
    """The tree's picks and one more, at any of its nodes."""
    grown = tree.grown
    node = rng.choice([0, rng.randrange(len(grown))])
    candidates = [each for each in Expansion(grown, node).candidates if each.possible]
    pick = Pick(None)
    if candidates and rng.random() < 0.75:
        column = rng.choice(candidates).column
        threshold = rng.choice([None, 0.15, 1.5, 4.2]) if column.numeric else None
        subset = None if column.numeric else rng.choice([None, (rng.choice(column.domain),)])
        pick = Pick(column.name, threshold, subset)
    return {**tree.picks, grown.path(node): pick}


def given_node(rng, dataset, depth=0):
    """Any splits, even useless ones, with some branches lacking and any class at a leaf."""
    if depth == 3 or rng.random() < 0.3 * depth:
        return GivenNode(label=rng.choice([None, None, rng.randrange(len(dataset.classes))]))
    attribute = rng.randrange(len(dataset.attributes))
    column = dataset.attributes[attribute]
    if column.numeric:
        split = Threshold(attribute, column.name, rng.choice([0.15, 1.5, 4.2]))
    else:
        split = ByValue(attribute, column.name, column.domain)
    branches = [branch for branch in range(min(split.branches, 3)) if rng.random() < 0.9]
    return GivenNode(split, None, {each: given_node(rng, dataset, depth + 1) for each in branches})


def case(seed):
    rng = random.Random(seed)
    settings = settings_of(rng)
    dataset = table(rng, settings)
    if rng.random() < 0.03 and not settings.rule_set.binary_only:
        dataset, settings = large_table(rng), settings.changing(max_depth=rng.choice([1, 2]))
    if rng.random() < 0.15:
        rows = np.array(rng.choices(range(len(dataset)), k=5))
        dataset = replace(dataset, validation=dataset.take(rows))
    if rng.random() < 0.1:
        settings = settings.changing(positive=dataset.classes[0])
    tree = fit(dataset, settings)
    for _ in range(rng.choice([0, 0, 1, 2])):
        tree = fit(dataset, settings, with_a_pick(rng, tree))
    return Case(dataset, settings, tree.picks, tree, rng.choice([2, 3, 3, 3, 4, 6]))


def given_tree(seed, case):
    """A tree that a student might paste, pruned by the case's settings."""
    rng, dataset = random.Random(seed), prepare(case.dataset, case.settings)
    tree = build(dataset, case.settings, given_node(rng, dataset))
    validation = dataset.take(np.array(rng.choices(range(len(dataset)), k=6)))
    return pruned_as_given(tree, validation)
