"""Score and prune a tree that is given, as the books' exercises do."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from id3core.data import encode
from id3core.data.dataset import Dataset, weighed
from id3core.explain.narration import verdict, where
from id3core.formula import PLACES, equation, rounded
from id3core.learn.fit import pruned_as_given
from id3core.learn.prune import judged
from id3core.learn.settings import Settings
from id3core.learn.tree import Tree
from id3core.words import amount

LEAF_COST = 0.5  # Tan, Steinbach and Kumar's


class Error(NamedTuple):
    """An error rate, as (mistakes + a cost for each leaf) / rows."""

    name: str
    mistakes: float
    rows: float
    leaves: int = 0

    @property
    def rate(self) -> float:
        return (self.mistakes + LEAF_COST * self.leaves) / self.rows

    def working(self, places: int = PLACES) -> str:
        top = amount(self.mistakes)
        if self.leaves:
            top = f"({top} + {self.leaves:,} × {LEAF_COST})"
        return equation(f"{top}/{amount(self.rows)}", rounded(self.rate, places))


TITLES = {
    "training": "Training error",
    "pessimistic": f"With {LEAF_COST} a leaf",
    "validation": "Validation error",
    "test": "Test error",
}


def errors(tree: Tree, others: Mapping[str, Dataset | None]) -> list[Error]:
    """On the tree's own rows, and on the "validation" and "test" rows that there are."""
    training = _error("training", tree, tree.dataset)
    found = [training, training._replace(name="pessimistic", leaves=tree.leaves)]
    return found + [_error(name, tree, rows) for name, rows in others.items() if rows]


def _error(name: str, tree: Tree, rows: Dataset) -> Error:
    wrong = tree.predict(rows.attributes) != _classes_of(rows, tree)
    return Error(name, float(weighed(wrong, rows.weights)), float(rows.class_counts.sum()))


def _classes_of(rows: Dataset, tree: Tree) -> np.ndarray:
    """Each row's true class, as the tree numbers them."""
    positive = tree.settings.positive
    if positive is not None and rows.classes != tree.dataset.classes:
        return np.array([name == positive for name in rows.classes], np.intp)[rows.target.cells]
    return encode.recode(rows.target, tree.dataset.classes)


def pruned_by(tree: Tree, settings: Settings, validation: Dataset | None) -> Tree:
    """The given tree, which keeps its way with missing values, after the settings' pruning."""
    settings = replace(settings, missing=tree.settings.missing)
    return pruned_as_given(replace(tree, settings=settings), validation)


def decisions(tree: Tree, places: int = PLACES) -> Iterator[str]:
    """A sentence for each decision that made this pruned tree."""
    if pruning := tree.pruning:
        for at in range(len(pruning.tested)):
            decision = judged(pruning, at, places)
            yield f"At {where(decision.tree, decision.node)}. {verdict(decision)}"
