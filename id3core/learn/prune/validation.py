"""Judge each split by its mistakes or squared error on rows that the tree was not grown on."""

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.prune.loss_words import loss_words
from id3core.learn.prune.pruner import (
    Judgement,
    Pruner,
    PruningDecision,
    best_below,
    cheaper_as_leaf,
    deepest_first,
    reached,
)
from id3core.learn.prune.validation_rows import rows_table
from id3core.learn.tree import Decisions, Ground, Reason, Tree, Verdict
from id3core.words import counted


class ReducedError(Pruner):
    name = "reduced_error"
    needs_validation = True

    @property
    def pseudocode(self) -> str:
        loss = loss_words(self.settings)
        return f"last, from the leaves up, keep or cut each split by its validation {loss.name}"

    @property
    def tie_cuts(self) -> bool:
        return self.settings.prune_tie == "cut"

    @property
    def statement(self) -> str:
        loss = loss_words(self.settings)
        return (
            "Then prune by reduced error: from the leaves up, cut a split if a leaf would "
            f"{loss.verb} {'no more' if self.tie_cuts else loss.less} {loss.on_validation}."
        )

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        rows, as_leaf, stopping = _validation_losses(tree, validation)
        as_split = self._as_split(tree, as_leaf, own=stopping)
        noise = tree.target.noise(as_leaf + tree.mistakes)
        cut, ground = cheaper_as_leaf(as_leaf, as_split, self.tie_cuts, noise)
        cut &= tree.attribute >= 0
        numbers = {"rows": rows, "leaf": as_leaf, "split": as_split, "noise": noise}
        decisions = self.decided(tree, self._order(tree, cut), cut, ground, **numbers)
        reason = Reason.STOPPED_EARLY if self.early else Reason.PRUNED
        return tree.cut(np.flatnonzero(cut), reason), decisions

    def _as_split(self, tree: Tree, as_leaf: Array, own: Array) -> Array:
        """`own` is the loss on rows that find no branch."""
        return best_below(tree, as_leaf, own)

    def _order(self, tree: Tree, cut: Array) -> Array:
        return deepest_first(tree, tree.attribute >= 0)

    def judgement(self, decision: PruningDecision, places: int) -> Judgement:
        loss, losses = loss_words(self.settings), (decision["split"], decision["leaf"])
        places = loss.places([max(losses)], places)
        split, leaf = loss.apart(*losses, places, decision["noise"])
        tables, notes = [], list[str]()
        because = (
            f"No validation row reaches this node: the split and a leaf both {loss.verb} 0 "
            f"{loss.name}"
        )
        if decision["rows"]:
            table, notes = rows_table(decision, (split, leaf), places)
            tables.append(table)
            because = (
                f"On the {counted(decision['rows'], 'validation row')} here, the split "
                f"{loss.made(decision['split'], split)} and a leaf would {loss.verb} {leaf}"
            )
        if decision.ground is Ground.TIE:
            winner = "leaf" if decision.verdict is Verdict.CUT else "split"
            because += f". A tie goes to the {winner}"
        names = f"Validation {loss.name} with the split", f"Validation {loss.name} as a leaf"
        return Judgement(
            because,
            tables,
            compared=dict(zip(names, losses, strict=True)),
            notes=[loss.leaf_note(decision.tree, decision.node, places), *notes],
            methods=dict(zip(names, (loss.with_split, loss.as_leaf), strict=True)),
        )


class EarlyStop(ReducedError):
    """Zhou's pre-pruning. To grow the whole tree and cut it from the top gives the same one."""

    name = "early_stop"
    pseudocode = "if the split, with leaves below, is no better on validation rows: leaf"
    early = tie_cuts = True

    @property
    def statement(self) -> str:
        loss = loss_words(self.settings)
        return (
            f"Make a split only if, with a leaf on each branch, it {loss.verbs} {loss.less} "
            f"{loss.on_validation} than one leaf would."
        )

    def _as_split(self, tree: Tree, as_leaf: Array, own: Array) -> Array:
        return own + np.bincount(tree.parent[1:], as_leaf[1:], len(tree))

    def _order(self, tree: Tree, cut: Array) -> Array:
        return np.flatnonzero(reached(tree, cut))


def _validation_losses(tree: Tree, validation: Dataset | None) -> tuple[Array, Array, Array]:
    """By node: the rows that reach it, its loss on them as a leaf, and on those that stop there."""
    assert validation is not None
    stops = tree.follow(validation.attributes)
    weight = stops.weight * (1 if validation.weights is None else validation.weights[stops.row])
    rows = tree.subtree_sums(np.bincount(stops.node, weight, len(tree)))
    node, actual = stops.node, validation.target.cells[stops.row]
    losses = weight * tree.target.losses(tree.label[node], actual)
    stopping = np.bincount(node, losses, len(tree))
    as_leaf = stopping.copy()
    while len(climbing := np.flatnonzero(node)):  # each row meets every node above its own
        node, actual, weight = tree.parent[node[climbing]], actual[climbing], weight[climbing]
        np.add.at(as_leaf, node, weight * tree.target.losses(tree.label[node], actual))
    return rows, as_leaf, stopping
