"""A tree as Python: a function that runs on its own, and a nested dictionary.

The user's text is only ever written by `repr`, so it cannot become code.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from id3core.data.dataset import MISSING_TEXT, number_text
from id3core.learn.examples import arity
from id3core.learn.tree import Tree

DEEPEST_NESTING = 12  # Python allows 100 indents, and a tree can be thousands of levels deep

_START = '''\
"""A decision tree from ID3 Lab. Call classify with a dict from column name to value."""

import math


def category(value):
    """The value as text, or None if it is missing."""
    if isinstance(value, float):
        return None if math.isnan(value) else str(value).removesuffix(".0")
    return None if value is None or {text} in {blanks} else {text}


def number(value):
    """The value as a number, or NaN if it is missing."""
    return math.nan if category(value) in (None, "", "?") else float(value)


def classify(row):
'''


def python_function(tree: Tree) -> str:
    columns = [tree.dataset.attributes[i] for i in np.unique(tree.attribute[tree.attribute >= 0])]
    readers = {
        column.indicates[0] if column.indicates else column.name: column.numeric
        for column in columns
    }
    cells = [
        f"    {name!r}: {'number' if numeric else 'category'}(row[{name!r}]),"
        for name, numeric in readers.items()
    ]
    lines = [*(["row = {", *cells, "}"] if cells else []), *_body(tree)]
    # The reader trims cells and takes ? as missing, but the estimator takes text as it comes.
    values = {value for column in columns for value in column.domain}
    values |= {c.indicates[1] for c in columns if c.indicates} - {MISSING_TEXT}
    trimmed = all(value == value.strip() for value in values)
    blanks = tuple(blank for blank in ("", MISSING_TEXT) if blank not in values)
    start = _START.format(text="str(value)" + ".strip()" * trimmed, blanks=blanks)
    return start + "".join(f"    {line}\n" for line in lines)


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
        answer = f"return {tree.class_name(node)!r}"
        if tree.is_leaf(node):
            yield indent + answer
            continue
        answer += "  # no branch for this value, so the majority here"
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
    column = tree.column(parent)
    if column.indicates:
        name, value = column.indicates
        if value == MISSING_TEXT:
            return f"row[{name!r}] {'is' if branch else 'is not'} None"
        return f"row[{name!r}] {'==' if branch else '!='} {value!r}"
    cell = f"row[{column.name!r}]"
    missing = f"math.isnan({cell})" if column.numeric else f"{cell} is None"
    if branch == arity(column):
        return missing
    if column.numeric:
        test = f"{cell} {'>' if branch else '<='} {number_text(tree.threshold[parent])}"
    else:
        test = f"{cell} == {column.domain[branch]!r}"
    takes_missing = tree.slots[tree.slot_start[parent] + arity(column)] == child
    return f"{test} or {missing}" if takes_missing else test


def nested_dict(tree: Tree) -> dict[str, Any] | str | None:
    """{attribute: {value: subtree}}, with a leaf as its class."""
    subtrees: list[Any] = [
        tree.class_name(node) if tree.is_leaf(node) else {tree.column(node).name: {}}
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
        parts.append(repr(tree.class_name(node)) if leaf else f"{{{tree.column(node).name!r}: {{")
    return "".join(parts) + "}}" * int(depth) + "\n"
