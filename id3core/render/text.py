"""A tree as indented text, if-then rules and JSON."""

import json
import re
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from id3core.explain.targets import words_for
from id3core.learn.split import Split
from id3core.learn.tree import Tree

DEEPEST_INDENT = 40  # below this the depth is a number, so that the text grows with the nodes alone
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def one_line(text: str) -> str:
    """With a space for each control character, which a terminal would obey and XML cannot hold."""
    return _CONTROL.sub(" ", text)


def _outcome(tree: Tree, node: int) -> str:
    return words_for(tree.dataset).outcome(tree, node)


def tree_lines(tree: Tree) -> Iterator[str]:
    """In Weka's style. A leaf ends with (rows) or (rows/mistakes)."""
    if tree.is_leaf(0):
        yield f": {_outcome(tree, 0)}"
    for node in tree.depth_first[1:]:
        depth = tree.depth[node] - 1
        indent = "|  " * depth if depth <= DEEPEST_INDENT else f"{'|  ' * DEEPEST_INDENT}[{depth}] "
        outcome = f": {_outcome(tree, node)}" if tree.is_leaf(node) else ""
        yield f"{indent}{tree.condition(node)}{outcome}"


def _rule_condition(tree: Tree, node: int) -> str:
    """A rule stands alone, so it must say if it also takes the rows that lack the value."""
    split, condition = tree.split(tree.parent[node]), tree.condition(node)
    joined = tree.had_missing[node] and tree.missing_share[node] == 1
    if joined and tree.branch[node] < split.branches:
        return f"({condition} or missing)"
    return condition


def rule_lines(tree: Tree) -> Iterator[str]:
    """A rule for each leaf. Of several bounds on one side of a number, the strictest is enough."""
    above: list[dict[Hashable, tuple[Split, str]]] = [{}]  # the conditions at each depth
    for node in tree.depth_first:
        if node:
            del above[tree.depth[node] :]
            split, branch = tree.split(tree.parent[node]), tree.branch[node]
            conditions, bound = dict(above[-1]), split.bound(branch)
            if bound not in conditions or split.implies(branch, conditions[bound][0]):
                conditions[bound] = split, _rule_condition(tree, node)
            above.append(conditions)
        if tree.is_leaf(node):
            joined = " AND ".join(condition for _, condition in above[-1].values())
            test = f"IF {joined} THEN" if node else "ALWAYS"
            yield f"{test} {tree.dataset.target.name} = {_outcome(tree, node)}"


def _node_records(tree: Tree) -> Iterator[dict[str, Any]]:
    """The nodes depth first, numbered in that order."""
    number = np.argsort(tree.depth_first).tolist()
    parents, words = tree.parent.tolist(), words_for(tree.dataset)
    for node in tree.depth_first.tolist():
        column = None if tree.is_leaf(node) else tree.column(node)
        yield {
            "id": number[node],
            "parent": number[parents[node]] if node else None,
            "branch": tree.branch_name(node) if node else None,
            **_subset(tree, node),
            "attribute": column.name if column else None,
            "threshold": None if np.isnan(tree.threshold[node]) else float(tree.threshold[node]),
            **words.node_record(tree, node),
        }


def _subset(tree: Tree, node: int) -> dict[str, list[str]]:
    """The values that lead to a node, which cannot be told from a name if they hold commas."""
    split = tree.split(tree.parent[node]) if node else None
    if split and split.groups_values and tree.branch[node] < split.branches:
        return {"values": split.subset(tree.branch[node])}
    return {}


def tree_json(tree: Tree, note: str = "") -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    nodes = ",\n".join(map(encode, _node_records(tree)))
    end = f', "note": {encode(note)}' if note else ""
    return f'{{"version": 1, "nodes": [\n{nodes}\n]{end}}}\n'
