"""The step numbers and branch names of version 1, in today's trees.

Its trees differed in three ways. It parted known from missing numbers with a threshold at the
largest one, so the branch "known" was named "<= largest", and an empty leaf, "> largest", came
after it. It tried thresholds only where the class changes, under every policy. And a student's
split overruled the maximum depth.
"""

import numpy as np

from id3core.data.dataset import Dataset
from id3core.data.encode import one_hot
from id3core.errors import UserError
from id3core.explain.steps import Steps
from id3core.learn.conditions import parse_branch
from id3core.learn.grow import grow
from id3core.learn.missing import Commonest, MissingPolicy
from id3core.learn.picks import Pick, Picks
from id3core.learn.prune import pruned
from id3core.learn.settings import Settings
from id3core.learn.split import Known
from id3core.learn.tree import Path, Tree


class _CommonestThen(Commonest):
    moves_with_threshold = False


class _SettingsThen(Settings):
    @property
    def policy(self) -> MissingPolicy:
        return _CommonestThen() if super().policy.moves_with_threshold else super().policy


class _PickThen(Pick):
    def overrules(self, reason: int) -> bool:
        return True


def renumbered(steps: Steps, number: int, picks: Picks, order: str) -> int:
    """The step at the same node and beat or, if that node is gone, at the decision that changed."""
    tree = _as_grown_then(steps.final, picks)
    if tree is steps.final:
        return _less_empty_leaves(steps, number)
    then = Steps(tree, order)
    return steps.nearest(*then.at(min(max(_less_empty_leaves(then, number), 1), len(then))).place)


def _as_grown_then(tree: Tree, picks: Picks) -> Tree:
    settings, rows = tree.settings, tree.grown.dataset
    gaps = any(column.numeric and column.has_missing for column in rows.attributes)
    too_deep = any(len(path) == settings.max_depth for path in picks)
    if not (too_deep or (gaps and settings.policy.moves_with_threshold)):
        return tree
    picks_then = {path: _PickThen(*pick) for path, pick in picks.items()}
    grown = grow(rows, _SettingsThen(**vars(settings)), picks_then)
    return pruned(grown, tree.pruning.validation if tree.pruning else None)


def _less_empty_leaves(steps: Steps, number: int) -> int:
    """They took a step each."""
    tree = steps.tree
    if tree.settings.rule_set.empty_branch == "omit":
        return number
    # Version 1 gave every split of a number two sides, even that of known from missing values.
    missing = [
        tree.children(node)[-1]
        for node in tree.split_nodes.tolist()
        if tree.dataset.attributes[tree.attribute[node]].numeric and tree.split(node).branches == 1
    ]
    gone = np.sort(steps.first[missing]) + np.arange(len(missing))  # each came just before these
    return number - int((gone < number).sum())


def renamed(dataset: Dataset, path: Path) -> Path:
    """A path with today's names. One that does not fit the table stays as it is."""
    try:
        if dict(path).keys() - {column.name for column in dataset.attributes}:
            dataset = one_hot(dataset)
        splits = [parse_branch(dataset, dataset.index(name), branch) for name, branch in path]
    except UserError:
        return path
    here, today = np.ones(len(dataset), bool), []
    for (name, was), (split, branch) in zip(path, splits, strict=True):
        column = dataset.attributes[split.attribute]
        largest = column.cells[here & ~column.missing].astype(float).max(initial=-np.inf)
        known = branch == 0 and split.cut == largest
        today.append((name, Known(split.attribute, name).branch_name(0) if known else was))
        here &= split.route(column) == branch
    return tuple(today)
