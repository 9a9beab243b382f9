"""What makes predictions: one tree, or a tree for each class against the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import MISSING, Array, Column, Dataset
from id3core.errors import UserError
from id3core.learn.fit import fit
from id3core.learn.picks import Picks
from id3core.learn.settings import Settings
from id3core.learn.target import Target
from id3core.learn.tree import Stops, Tree
from id3core.progress import Progress, quiet, stages
from id3core.words import listed

MAX_TREES = 50
NO_BRANCH_FOR = "No branch for"


class Referee(NamedTuple):
    title: str
    rule: str  # who wins when several trees say yes, or none does


REFEREES = {
    "surest": Referee(
        "Surest leaf",
        "the one whose leaf is surest of it wins: (rows of the class + 1) / (rows + 2)",
    ),
    "shortest": Referee("Shortest path", "the yes nearest its root wins, or else the deepest no"),
    "commonest": Referee("Commonest class", "the one with the most training rows wins"),
}


class Predictions(NamedTuple):
    given: Sequence[Column]
    predicted: Column
    no_branch: Column
    target: Target

    @property
    def columns(self) -> Sequence[Column]:
        """The rows with their predictions last, after a mark on any that found no branch."""
        marked = _with_column(self.given, self.no_branch) if self.no_branch.domain else self.given
        return _with_column(marked, self.predicted)


@dataclass(frozen=True, eq=False)
class Classifier:
    trees: tuple[Tree, ...]  # without their rows
    referee: str | None = None  # a key of REFEREES, where there is a tree per class

    @property
    def classes(self) -> Sequence[str]:
        if self.referee is None:
            return self.trees[0].dataset.classes
        return [tree.dataset.classes[1] for tree in self.trees]

    def predict(self, columns: Sequence[Column]) -> Column:
        """Each row's number or class. A class is missing where a row's leaf has none."""
        return self.decide(self._stops(columns))

    def _stops(self, columns: Sequence[Column]) -> list[Stops]:
        if not columns:
            raise UserError("The table to predict has no columns.")
        return [tree.follow(columns) for tree in self.trees]

    def decide(self, stops: Sequence[Stops]) -> Column:
        """The same, from the node at which each row stops in each tree."""
        target = self.trees[0].dataset.target
        name = f"Predicted {target.name}"
        if self.referee is None:
            return Column(name, stops[0].predictions, target.values)
        yes = self.says_yes(stops)
        pairs = zip(self.trees, stops, strict=True)
        claim = np.array([claims(tree, self.referee)[stop.main] for tree, stop in pairs], float)
        claim[~yes & yes.any(0)] = -np.inf
        return Column(name, claim.argmax(0), self.classes)

    def predictions(self, columns: Sequence[Column]) -> Predictions:
        stops = self._stops(columns)
        no_branch = self.no_branch(columns, stops)
        return Predictions(columns, self.decide(stops), no_branch, self.trees[0].target)

    def no_branch(self, columns: Sequence[Column], stops: Sequence[Stops]) -> Column:
        """What stopped each row at a split, such as "Outlook = Fog". Missing at a leaf."""
        named = {column.name: column for column in columns}
        cells, code = np.full(len(columns[0].cells), MISSING), dict[str, int]()
        for tree, stop in zip(self.trees, stops, strict=True):
            tested = tree.attribute[stop.main]
            for attribute in np.unique(tested[tested >= 0]):
                model = tree.dataset.attributes[attribute]
                column = named.get(model.name) or named[model.name_in_file]
                rows = np.flatnonzero(tested == attribute)
                _, first, which = np.unique(column.cells[rows], True, True)
                texts = (f"{column.name} = {column.text(row)}" for row in rows[first])
                cells[rows] = np.array([code.setdefault(text, len(code)) for text in texts])[which]
        return Column(NO_BRANCH_FOR, cells, tuple(code))

    def says_yes(self, stops: Sequence[Stops]) -> Array:
        """Trees × rows: whether a class's tree fires."""
        return np.array([stop.predictions == 1 for stop in stops])


def claims(tree: Tree, referee: str) -> Array:
    """For each node of one class's tree, how strongly it speaks for the class."""
    if referee == "surest":
        counts = evidence(tree)
        return (counts[:, 1] + 1) / (counts.sum(1) + 2)  # Laplace: 20 of 20 is surer than 1 of 1
    if referee == "shortest":
        return np.where(tree.label == 1, -tree.depth, tree.depth)
    return np.full(len(tree), tree.counts[0, 1])


def evidence(tree: Tree) -> Array:
    """Each node's class counts. A leaf with no rows goes by its parent's."""
    return tree.counts[np.where(tree.counts.any(1), np.arange(len(tree)), tree.parent)]


def train(
    dataset: Dataset,
    settings: Settings,
    referee: str | None = None,
    picks: Picks | None = None,
    progress: Progress = quiet,
) -> Classifier:
    """One tree, or with a referee a tree per class. Picks belong to the one tree."""
    settings = settings.suited(dataset)
    if (referee := referee_for(dataset, settings, referee)) is None:
        return Classifier((_light(fit(dataset, settings, picks, progress)),))
    counts = dataset.class_counts
    # The commonest class comes first, and so wins a tie.
    names = [dataset.classes[i] for i in np.argsort(-counts, kind="stable") if counts[i]]
    trees = (
        _light(fit(dataset, replace(settings, positive=name), None, listener))
        for name, listener in stages(names, progress, "Tree")
    )
    return Classifier(tuple(trees), referee)


def referee_for(dataset: Dataset, settings: Settings, wanted: str | None) -> str | None:
    """The referee asked for, or the usual one where the rules allow no single tree."""
    if wanted is None and not needs_tree_per_class(dataset, settings):
        return None
    if wanted is not None and wanted not in list(REFEREES):
        choices = listed(list(REFEREES))
        raise UserError(f"There is no rule “{wanted}” for a tree per class. They are {choices}.")
    if not dataset.classes:
        raise UserError("A tree per class needs classes, and this tree predicts a number.")
    if len(dataset.classes) > MAX_TREES:
        raise UserError(
            f"A tree per class takes up to {MAX_TREES} classes, not {len(dataset.classes):,}."
        )
    return wanted or "surest"


def needs_tree_per_class(dataset: Dataset, settings: Settings) -> bool:
    """Whether the rules can only learn two classes, and are being given more."""
    return settings.rule_set.binary_only and settings.positive is None and len(dataset.classes) > 2


def _with_column(columns: Sequence[Column], added: Column) -> list[Column]:
    """One more column last, under a name that no other column has."""
    names = {column.name for column in columns}
    while added.name in names:
        added = replace(added, name=f"{added.name} (new)")
    return [*columns, added]


def _light(tree: Tree) -> Tree:
    """Ten folds of six trees would otherwise keep sixty copies of the table."""
    pruning = tree.pruning and replace(
        tree.pruning, grown=tree.pruning.grown.without_rows(), validation=None
    )
    return replace(tree.without_rows(), pruning=pruning)
