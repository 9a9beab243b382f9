"""A tree as Python: a function that runs on its own, and a nested dictionary.

The user's text is only ever written by `repr`, so it cannot become code.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from id3core.data.dataset import MISSING_TEXT, Column
from id3core.explain.targets import words_for
from id3core.learn.tree import Tree
from id3core.render.targets import looks_for

DEEPEST_NESTING = 12  # Python allows 100 indents, and a tree can be thousands of levels deep

_START = '''\
"""A decision tree from ID3 Lab. Call {function} with a dict from column name to value."""

import math


def category(value):
    """The value as text, or None if it is missing."""
    if isinstance(value, float):
        return None if math.isnan(value) else str(value).removesuffix(".0")
    return None if value is None or {text} in {blanks} else {text}


def number(value):
    """The value as a number, or NaN if it is missing."""
    return math.nan if category(value) in (None, "", "?", "nan") else float(value)


'''
_IN_RANGE = '''\
def in_range(value, cuts, names):
    """The name of the range that a number is in, or None if it is missing."""
    value = number(value)
    return None if math.isnan(value) else names[sum(value > cut for cut in cuts)]


'''
_NODES = """\
# Each node has {}.
# A branch has its test, its child, and its share of a row that lacks the value."""


def _prediction(tree: Tree, node: int) -> str | float | None:
    return words_for(tree.dataset).leaf_value(tree, node)


def python_function(tree: Tree) -> str:
    columns, looks = tree.tested_columns, looks_for(tree.dataset)
    readers = {column.name_in_file: _reader(column) for column in columns}
    cells = [f"    {name!r}: {reader}," for name, reader in readers.items()]
    lines = ["row = {", *cells, "}"] if cells else []
    # The reader trims cells and takes ? as missing, but the estimator takes text as it comes.
    values = {value for column in columns for value in column.domain}
    values |= {c.indicates[1] for c in columns if c.indicates} - {MISSING_TEXT}
    trimmed = all(value == value.strip() for value in values)
    blanks = tuple(blank for blank in ("", MISSING_TEXT) if blank not in values)
    text = "str(value).strip()" if trimmed else "str(value)"
    start = _START.format(function=looks.FUNCTION, text=text, blanks=blanks)
    if any(column.ranges for column in columns):
        start += _IN_RANGE
    if not ((tree.missing_share > 0) & (tree.missing_share < 1)).any():
        return f"{start}def {looks.FUNCTION}(row):\n{_indented([*lines, *_body(tree)])}"
    classes = [tree.dataset.classes[index] for index in tree.class_preference]
    vote = looks.SHARED_CODE.format(classes=classes)
    nodes = f"{_NODES.format(looks.NODES_HAVE)}\nNODES = [\n{_indented(_nodes(tree))}]"
    return f"{start}{nodes}\n\n\ndef {looks.FUNCTION}(row):\n{_indented(lines)}{vote}"


def _reader(column: Column) -> str:
    """The code that takes a column's value from a row."""
    cell = f"row[{column.name_in_file!r}]"
    if column.ranges:
        return f"in_range({cell}, {column.ranges.cuts!r}, {column.ranges.names!r})"
    return f"{'number' if column.numeric else 'category'}({cell})"


def _indented(lines: Iterable[str]) -> str:
    return "".join(f"    {line}\n" for line in lines)


def _nodes(tree: Tree) -> Iterator[str]:
    for node in range(len(tree)):
        evidence = looks_for(tree.dataset).node_evidence(tree, node)
        if tree.is_leaf(node):
            yield f"({_prediction(tree, node)!r}, {evidence!r}, []),"
            continue
        # A one-hot column is 0 where its value is missing, so its own name is never missing.
        column = tree.column(node)
        yield f"({None if column.indicates else column.name!r}, {evidence!r}, ["
        for child in tree.children(node):
            share = tree.missing_share[child].item()
            yield f"    (lambda row: {_test(tree, child)}, {child}, {share!r}),"
        yield "]),"


def _body(tree: Tree) -> Iterator[str]:
    """Nested ifs. Where those would go too deep, the largest branch carries on unindented."""
    height = np.zeros(len(tree), np.intp)
    for layer in reversed(list(tree.layers())):
        np.maximum.at(height, tree.parent[layer], height[layer] + 1)
    waiting: list[str | tuple[int, str]] = [(0, "")]  # lines, and nodes with their indents
    while waiting:
        if isinstance(item := waiting.pop(), str):
            yield item
            continue
        node, indent = item
        answer = f"return {_prediction(tree, node)!r}"
        if tree.is_leaf(node):
            yield indent + answer
            continue
        answer += f"  # no branch for this value, so the {words_for(tree.dataset).LEAF_RULE} here"
        children, inner = tree.children(node), indent + "    "
        deep = height[node] > DEEPEST_NESTING
        largest = max(children, key=lambda child: tree.subtree_size[child]) if deep else None
        block: list[str | tuple[int, str]] = []
        for child in children:
            if child != largest:
                block += [f"{indent}if {_test(tree, child)}:", (child, inner)]
        if largest is None:
            block.append(indent + answer)
        else:
            block += [f"{indent}if not ({_test(tree, largest)}):", inner + answer]
            block.append((largest, indent))
        waiting += reversed(block)


def _test(tree: Tree, child: int) -> str:
    parent, branch = tree.parent[child], tree.branch[child]
    column, split = tree.column(parent), tree.split(parent)
    if column.indicates:
        name, value = column.indicates
        holds = split.branch_name(branch) == "1"
        if value == MISSING_TEXT:
            return f"row[{name!r}] {'is' if holds else 'is not'} None"
        return f"row[{name!r}] {'==' if holds else '!='} {value!r}"
    cell = f"row[{column.name!r}]"
    test, missing = split.python(branch, cell), split.python(split.branches, cell)
    return f"{test} or {missing}" if tree.missing_share[child] == 1 and test != missing else test


def nested_dict(tree: Tree) -> dict[str, Any] | str | float | None:
    """{attribute: {value: subtree}}, with a leaf as its prediction."""
    subtrees: list[Any] = [
        _prediction(tree, node) if tree.is_leaf(node) else {tree.column(node).name: {}}
        for node in range(len(tree))
    ]
    for node, parent in enumerate(tree.parent[1:].tolist(), 1):
        subtrees[parent][tree.column(parent).name][tree.branch_name(node)] = subtrees[node]
    return subtrees[0]


def nested_dict_text(tree: Tree) -> str:
    """What `print` shows of `nested_dict`, written with a loop so that any depth will do."""
    parts, depth = [], -1
    for node in tree.depth_first.tolist():
        if tree.depth[node] <= depth:
            parts.append("}}" * int(depth - tree.depth[node]) + ", ")
        depth = tree.depth[node]
        if node:
            parts.append(f"{tree.branch_name(node)!r}: ")
        leaf = tree.is_leaf(node)
        parts.append(repr(_prediction(tree, node)) if leaf else f"{{{tree.column(node).name!r}: {{")
    return "".join(parts) + "}}" * int(depth) + "\n"
