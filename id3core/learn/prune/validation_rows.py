"""The validation rows behind one decision, with what the split and a leaf predict for each."""

import numpy as np

from id3core.data.dataset import Array, Column, Dataset
from id3core.learn.prune.loss_words import loss_words
from id3core.learn.prune.pruner import MOST_LISTED, NOISE, Figures, PruningDecision
from id3core.words import amount

MOST_COLUMNS = 4  # of the attributes that the split and its subtree test
_SHARED = (
    "A row with a missing value is shared between the branches. Each part has its own line, and "
    "counts by its weight."
)


def rows_table(
    decision: PruningDecision, totals: tuple[str, str], places: int
) -> tuple[Figures, list[str]]:
    """The table, and any notes that it needs."""
    tree, validation = decision.tree, decision.pruning.validation
    assert validation is not None
    rows, ends, weights = _arrivals(decision)
    notes = [_SHARED] if (weights < 1 - NOISE).any() or len(np.unique(rows)) < len(rows) else []
    if validation.weights is not None:
        weights = weights * validation.weights[rows]
    loss, actual = loss_words(tree.settings), validation.target.cells[rows]
    with_split = tree.target.losses(tree.label[ends], actual)
    as_leaf = tree.target.losses(tree.label[decision.node], actual)
    notes += loss.notes()

    listed = np.arange(len(rows))
    if len(rows) > MOST_LISTED:
        listed = np.lexsort(loss.deciding_first(with_split, as_leaf))
        notes.append(loss.listed_first)
    listed, rest = listed[:MOST_LISTED], listed[MOST_LISTED:]

    columns = [validation.row_labels, *_tested(decision, validation), validation.target]
    header = ["Validation row", *(column.name for column in columns[1:])]
    lines = [[column.text(row) for column in columns] for row in rows[listed]]
    more = [f"{len(rest):,} more", *[""] * (len(columns) - 1)]
    if not np.allclose(weights, 1):
        header.append("Weight")
        for line, weight in zip(lines, weights[listed], strict=True):
            line.append(amount(weight))
        more.append(amount(weights[rest].sum()))
    total = [loss.name.capitalize(), *[""] * (len(header) - 1), *totals]

    for name, nodes, losses in (
        ("Split predicts", ends, with_split),
        ("Leaf predicts", np.full_like(ends, decision.node), as_leaf),
    ):
        header.append(name)
        for line, at in zip(lines, listed, strict=True):
            line.append(loss.prediction(tree, nodes[at], losses[at], places))
        more.append(loss.of_others(float(weights[rest] @ losses[rest]), places))
    return Figures(header, [*lines, more] if len(rest) else lines, total=total), notes


def _nodes_that_predict(decision: PruningDecision) -> Array:
    """The node and its subtree. A split that is judged as it is made has only its children."""
    tree, node = decision.tree, decision.node
    return np.array([node, *tree.children(node)]) if decision.pruning.early else tree.subtree(node)


def _arrivals(decision: PruningDecision) -> tuple[Array, Array, Array]:
    """The rows that reach the node, in order; where each ends; and how much of it ends there."""
    grown, stops = decision.pruning.grown, decision.pruning.validation_stops
    nodes = _nodes_that_predict(decision)
    # A row that ends lower down in the grown tree now ends at the nearest of these nodes above.
    end = np.full(len(grown), -1)
    end[decision.tree.origin[nodes]] = nodes
    for layer in grown.layers():
        end[layer] = np.where(end[layer] < 0, end[grown.parent[layer]], end[layer])
    here = np.flatnonzero(end[stops.node] >= 0)
    key = stops.row[here] * len(grown) + end[stops.node[here]]
    distinct, line = np.unique(key, return_inverse=True)
    rows, ends = np.divmod(distinct, len(grown))
    return rows, ends, np.bincount(line, stops.weight[here])


def _tested(decision: PruningDecision, validation: Dataset) -> list[Column]:
    """The validation rows' own columns for the highest splits here."""
    tree = decision.tree
    below = np.sort(_nodes_that_predict(decision))[1:]
    attributes = dict.fromkeys(tree.attribute[tree.parent[below]].tolist())
    tested = [tree.dataset.attributes[attribute] for attribute in attributes]
    named = {column.name: column for column in validation.attributes}
    columns = (named.get(column.name) or named[column.name_in_file] for column in tested)
    return list(dict.fromkeys(columns))[:MOST_COLUMNS]
