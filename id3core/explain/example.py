"""Predict one example, asking only for the values that its path needs, and say why."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from id3core.data.dataset import MISSING_TEXT, Column
from id3core.data.encode import aligned
from id3core.explain.expansion import Expansion
from id3core.explain.narration import decision, where
from id3core.explain.targets import words_for
from id3core.formula import PLACES
from id3core.learn.tree import Reason, Stops, Tree
from id3core.words import capitalised, counted, listed

Answer = str | float | None  # None is not yet answered
UNSEEN = "(another value)"
MOST_CHOICES = 2_000


class ExampleField(NamedTuple):
    name: str
    choices: list[str]  # empty for a number
    answer: Answer


class Walk(NamedTuple):
    fields: list[ExampleField]
    nodes: list[int]  # all that the example has reached so far, depth first
    row: list[Column] | None  # the example as a table, once it has every value that it needs

    @property
    def lit(self) -> list[int]:
        """The nodes to light up: none until the example has gone somewhere."""
        return self.nodes if self.row or len(self.nodes) > 1 else []


def follow(tree: Tree, example: Mapping[str, Answer]) -> Walk:
    tested = tree.tested_columns or [tree.dataset.attributes[0]]  # even a lone leaf needs a cell
    fields = {column.name: _field(column, example.get(column.name)) for column in tested}
    row = [_cell(column, fields[column.name].answer) for column in tested]
    nodes = reached(tree.follow(row))
    asked: dict[str, ExampleField] = {}
    for count, node in enumerate(nodes, 1):
        if not tree.is_leaf(node):
            name = tree.column(node).name
            if asked.setdefault(name, fields[name]).answer is None:
                return Walk(list(asked.values()), nodes[:count], None)
    return Walk(list(asked.values()), nodes, row)


def reached(stops: Stops) -> list[int]:
    """Every node that a row passes, depth first. A row that is shared out takes several paths."""
    tree = stops.tree
    passed = tree.subtree_sums(np.bincount(stops.node, minlength=len(tree))) > 0
    return tree.depth_first[passed[tree.depth_first]].tolist()


def _field(column: Column, answer: Answer) -> ExampleField:
    if column.numeric:
        fits = isinstance(answer, float) or answer == MISSING_TEXT
        return ExampleField(column.name, [], answer if fits else None)
    choices = list(dict.fromkeys([*column.domain[:MOST_CHOICES], MISSING_TEXT, UNSEEN]))
    return ExampleField(column.name, choices, answer if answer in choices else None)


def _cell(column: Column, answer: Answer) -> Column:
    if column.numeric:
        return Column(column.name, np.array([answer if isinstance(answer, float) else np.nan]))
    known = answer is not None and (answer != MISSING_TEXT or answer in column.domain)
    return Column.of_texts(column.name, [str(answer) if known else None])


def prediction(tree: Tree, row: Sequence[Column], places: int = PLACES) -> str:
    """Why a table's one row gets the prediction that it does."""
    stops, words = tree.follow(row), words_for(tree.dataset)
    node, nodes = int(stops.node[0]), reached(stops)
    # Where a missing value has a branch of its own, the path already says so.
    guessed = [
        tree.column(tree.parent[child])
        for child in nodes[1:]
        if tree.branch[child] < tree.split(tree.parent[child]).branches
    ]
    lacking = list(dict.fromkeys(each.name for each in aligned(row, guessed) if each.missing[0]))
    missing = f"{listed(lacking, 4)} {'is' if len(lacking) == 1 else 'are'} missing"
    if len(stops.node) > 1:
        ends = counted(len(stops.node), "leaf", "leaves")
        if (tree.attribute[stops.node] >= 0).any():
            ends = counted(len(stops.node), "node")
        shared = f"{missing}, so the example is shared between {ends}"
        return words.shared_prediction(stops, pieces(stops), shared, places)
    label = words.leaf_name(tree, node)
    sent = f" {missing}, so the example takes the largest branch." if lacking else ""
    if not tree.is_leaf(node):
        column = aligned(row, [tree.column(node)])[0]
        return (
            f"{label}. At {where(tree, node)} there is no branch for "
            f"{'a missing' if column.missing[0] else 'this'} value of {column.name}, so the "
            f"example takes that node's {words.LEAF_RULE}.{sent}"
        )
    if not node:
        return f"{label}, because the tree is a single leaf."
    if words.leaf_value(tree, node) is None:
        label = capitalised(label)
    because = f"{label}, because {where(tree, node, most=8)}.{sent}"
    if tree.reason[node] == Reason.EMPTY:
        return f"{because} {decision(Expansion(tree, node))}"
    return f"{because} {words.leaf_holds(tree, node)}"


def pieces(stops: Stops) -> list[tuple[int, float]]:
    """Each node at which a part of one row stops, from left to right, and the size of the part."""
    order = np.argsort(np.argsort(stops.tree.depth_first)[stops.node])
    return list(zip(stops.node[order].tolist(), stops.weight[order].tolist(), strict=True))
