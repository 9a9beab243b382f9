"""Judge each split by its mistakes on rows that the tree was not grown on."""

import numpy as np

from id3core.data.dataset import Array, Dataset
from id3core.learn.prune.pruner import (
    HowTo,
    Judgement,
    Pruner,
    PruningDecision,
    amounts_apart,
    best_below,
    cheaper_as_leaf,
    deepest_first,
    label_of,
    reached,
)
from id3core.learn.prune.validation_rows import rows_table
from id3core.learn.tree import Decisions, Ground, Reason, Tree, Verdict, mistakes
from id3core.words import agreeing, amount, counted

_WITH_SPLIT, _AS_LEAF = "Validation mistakes with the split", "Validation mistakes as a leaf"
_METHODS = {
    _WITH_SPLIT: HowTo(
        [
            "Send each validation row that reaches this node down the split, to a leaf.",
            "Count the rows whose class is not that leaf's class.",
        ]
    ),
    _AS_LEAF: HowTo(
        [
            "The leaf takes the majority class of the training rows here.",
            "Count the validation rows that reach this node and have another class.",
        ]
    ),
}


class ReducedError(Pruner):
    name = "reduced_error"
    pseudocode = "last, from the leaves up, keep or cut each split by its validation mistakes"
    needs_validation = True

    @property
    def tie_cuts(self) -> bool:
        return self.settings.prune_tie == "cut"

    @property
    def statement(self) -> str:
        return (
            "Then prune by reduced error: from the leaves up, cut a split if a leaf would make "
            f"{'no more' if self.tie_cuts else 'fewer'} mistakes on the validation rows."
        )

    def prune(self, tree: Tree, validation: Dataset | None) -> tuple[Tree, Decisions]:
        reaching, stopping = _validation_counts(tree, validation)
        as_leaf = mistakes(reaching, tree.label)
        as_split = self._as_split(tree, as_leaf, own=mistakes(stopping, tree.label))
        cut, ground = cheaper_as_leaf(as_leaf, as_split, self.tie_cuts)
        cut &= tree.attribute >= 0
        numbers = {"rows": reaching.sum(1), "leaf": as_leaf, "split": as_split}
        decisions = self.decided(tree, self._order(tree, cut), cut, ground, **numbers)
        reason = Reason.STOPPED_EARLY if self.early else Reason.PRUNED
        return tree.cut(np.flatnonzero(cut), reason), decisions

    def _as_split(self, tree: Tree, as_leaf: Array, own: Array) -> Array:
        """`own` is the mistakes on rows that find no branch."""
        return best_below(tree, as_leaf, own)

    def _order(self, tree: Tree, cut: Array) -> Array:
        return deepest_first(tree, tree.attribute >= 0)

    def judgement(self, decision: PruningDecision, places: int) -> Judgement:
        tree, node = decision.tree, decision.node
        split, leaf = amounts_apart(decision["split"], decision["leaf"])
        tables, notes = [], list[str]()
        because = "No validation row reaches this node: the split and a leaf both make 0 mistakes"
        if decision["rows"]:
            table, notes = rows_table(decision, totals=(split, leaf))
            tables.append(table)
            because = (
                f"On the {counted(decision['rows'], 'validation row')} here, the split makes "
                f"{split} {agreeing(decision['split'], 'mistake', 'mistakes')} and a leaf would "
                f"make {leaf}"
            )
        if decision.ground is Ground.TIE:
            winner = "leaf" if decision.verdict is Verdict.CUT else "split"
            because += f". A tie goes to the {winner}"
        rows = tree.counts[node].sum()
        note = (
            f"A leaf here would predict {label_of(tree, node)}, the class of "
            f"{amount(rows - tree.mistakes[node])} of its {counted(rows, 'training row')}."
        )
        compared = {_WITH_SPLIT: decision["split"], _AS_LEAF: decision["leaf"]}
        return Judgement(because, tables, compared=compared, notes=[note, *notes], methods=_METHODS)


class EarlyStop(ReducedError):
    """Zhou's pre-pruning. To grow the whole tree and cut it from the top gives the same one."""

    name = "early_stop"
    pseudocode = "if the split, with leaves below, is no better on validation rows: leaf"
    early = tie_cuts = True

    @property
    def statement(self) -> str:
        return (
            "Make a split only if, with a leaf on each branch, it makes fewer mistakes on the "
            "validation rows than one leaf would."
        )

    def _as_split(self, tree: Tree, as_leaf: Array, own: Array) -> Array:
        return own + np.bincount(tree.parent[1:], as_leaf[1:], len(tree))

    def _order(self, tree: Tree, cut: Array) -> Array:
        return np.flatnonzero(reached(tree, cut))


def _validation_counts(tree: Tree, validation: Dataset | None) -> tuple[Array, Array]:
    """The rows that reach each node, and that stop there. A last class is for those never seen."""
    assert validation is not None
    stops, width = tree.follow(validation.attributes), len(tree.dataset.classes) + 1
    classes = np.minimum(validation.target.cells.astype(np.intp), width - 1)[stops.row]
    weight = stops.weight * (1 if validation.weights is None else validation.weights[stops.row])
    stopping = np.bincount(stops.node * width + classes, weight, len(tree) * width)
    stopping = stopping.reshape(-1, width)
    return tree.subtree_sums(stopping), stopping
