"""Building a tree by hand: what each answer does, and the tree so far."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.errors import UserError
from id3core.explain.expansion import Candidate
from id3core.learn.conditions import parse_condition
from id3core.learn.fit import prepare
from id3core.learn.picks import Pick, Picks
from id3core.learn.settings import Settings
from id3core.learn.tree import NO_CLASS, Path, Tree
from id3core.teach.marking.locate import grown_to
from id3core.teach.marking.marker import Grade, Mark
from id3core.teach.marking.typed import LONGEST
from id3core.teach.practice.answers import DECISION, LAST_HINT, Attempt, Box, NodeAnswers
from id3core.teach.practice.pruning import PruningSheet
from id3core.teach.practice.sheet import Sheet


def answer(sheet: Sheet | PruningSheet, node: NodeAnswers, box: Box, typed: str) -> Mark:
    """Record an answer and its mark."""
    entry = node.edit(box)
    entry.typed = typed if box == DECISION else typed.strip()[: LONGEST + 1]
    mark = sheet.mark(box, node)
    if entry.typed and not (entry.first or entry.slipped):
        entry.first = mark.verdict.value
    if mark.verdict is Grade.WRONG:
        entry.slipped = True
        entry.mistakes = list(dict.fromkeys([*entry.mistakes, *mark.mistakes]))
    return mark


def take_hint(sheet: Sheet | PruningSheet, node: NodeAnswers, box: Box) -> None:
    entry = node.edit(box)
    if entry.hints == LAST_HINT:
        return
    entry.hints += 1
    if entry.typed and sheet.mark(box, node).verdict is Grade.RIGHT:
        entry.late_hints += 1


class DecidedNode(NamedTuple):
    path: Path
    split: str | None
    leaf: bool
    label: str | None


def decisions(attempt: Attempt) -> tuple[DecidedNode, ...]:
    """All that the student's tree depends on."""
    decided = [node for node in attempt.nodes if node.leaf or node.split is not None]
    return tuple(DecidedNode(node.path, node.split, node.leaf, node.label) for node in decided)


def written_out(split: Candidate) -> str:
    """A threshold or a subset as a decision keeps it, with every digit."""
    return f"{split.name} = {split.branch_name(0)}"


def picks_of(decided: tuple[DecidedNode, ...], dataset: Dataset) -> Picks:
    names = {column.name for column in dataset.attributes}
    picks = {}
    for path, split, leaf, _ in decided:
        if split and not leaf:
            with suppress(UserError):  # one from a damaged file leaves its node open
                picks[path] = (
                    Pick(split) if split in names else Pick.of(*parse_condition(dataset, split))
                )
    return picks


@dataclass(frozen=True, eq=False)
class TreeSoFar:
    """The student's tree. An open node has no counts, label or children, so nothing can leak."""

    tree: Tree
    open: Array  # by node

    @classmethod
    def of(
        cls, dataset: Dataset, settings: Settings, decided: tuple[DecidedNode, ...]
    ) -> "TreeSoFar":
        picks = picks_of(decided, prepare(dataset, settings))
        tree = grown_to(dataset, settings, picks, max(map(len, picks), default=-1) + 1)
        splits = [node for path in picks if (node := tree.find(path)) is not None]
        tree = tree.cut(np.setdiff1d(np.arange(len(tree)), splits))
        is_open, label = tree.attribute < 0, tree.label.copy()
        for each in decided:
            node, classes = tree.find(each.path), tree.dataset.classes
            if each.leaf and node is not None:
                is_open[node] = False
                label[node] = classes.index(each.label) if each.label in classes else NO_CLASS
        label[is_open] = NO_CLASS
        return cls(replace(tree, label=label, counts=tree.counts * ~is_open[:, None]), is_open)

    @property
    def finished(self) -> bool:
        return not self.open.any()

    def next_open(self, path: Path) -> Path | None:
        """The first open node from here on, depth first, and then round from the top."""
        order = self.tree.depth_first
        order = np.roll(order, -int(np.flatnonzero(order == self.tree.descend(path))[0]))
        waiting = order[self.open[order]]
        return self.tree.path(int(waiting[0])) if len(waiting) else None
