"""C4.5 cuts a split that corrects no training row, even when it does not otherwise prune."""

import numpy as np

from id3core.data.dataset import Dataset
from id3core.formula import plain
from id3core.learn.prune.pruner import (
    Figures,
    HowTo,
    Judgement,
    Pruner,
    PruningDecision,
    amounts_apart,
    cheaper_as_leaf,
    label_of,
    reached,
)
from id3core.learn.tree import Decisions, Ground, Tree
from id3core.words import agreeing

MARGIN = 0.001  # in training mistakes


class Useless(Pruner):
    name = "useless"
    pseudocode = "then cut splits that do not reduce the training mistakes"

    @property
    def statement(self) -> str:
        return "Cut any split whose subtree makes no fewer training mistakes than a leaf would."

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        as_leaf, as_split = tree.mistakes, tree.subtree_sums(tree.mistakes_ending)
        no_better, ground = cheaper_as_leaf(as_leaf, as_split)
        cut = (tree.attribute >= 0) & (as_split >= as_leaf - MARGIN)
        ground[cut & ~no_better] = Ground.MARGIN
        nodes = np.flatnonzero(cut & reached(tree, cut))
        return tree.cut(nodes), self.decided(tree, nodes, cut, ground, leaf=as_leaf, split=as_split)

    def judgement(self, decision: PruningDecision, places: int) -> Judgement:
        split, leaf = amounts_apart(decision["split"], decision["leaf"])
        rule = "C4.5 keeps a split only if it makes fewer"
        if decision.ground is Ground.MARGIN:
            rule = f"C4.5 ignores a difference of {plain(MARGIN)} or less"
        mistakes = agreeing(decision["split"], "mistake", "mistakes")
        because = (
            f"On the training rows, the split makes {split} {mistakes} and a leaf would make "
            f"{leaf}. {rule}"
        )
        choices = [
            ["Keep the split", split],
            [f"Cut to a leaf: {label_of(decision.tree, decision.node)}", leaf],
        ]
        with_split, as_leaf = "Training mistakes with the split", "Training mistakes as a leaf"
        return Judgement(
            because,
            [Figures(["Choice", "Training mistakes"], choices)],
            compared={with_split: decision["split"], as_leaf: decision["leaf"]},
            methods={
                with_split: HowTo(["In each leaf, count the rows of other classes. Add them."]),
                as_leaf: HowTo(["Count the rows here that are not in the majority class."]),
            },
        )
